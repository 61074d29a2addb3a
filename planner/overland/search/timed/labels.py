"""The label search: A* over time, with fuel, risk, exposure and the tank carried in each label.

Labels leave the queue in order of time plus a per-node lower bound, so at any node they settle earliest
first.
"""

import numpy as np

from overland.search.arrays import (
    BANK,
    CHANGE_OF_PACE,
    DONE,
    EXPOSURE,
    FAR,
    FUEL,
    NO_HEADING,
    OUT_OF_ROOM,
    OUT_OF_WORK,
    PAUSED,
    RISK,
    TIME,
    TURN,
    USE,
    USE2,
    Adjacency,
    Clock,
    CostArrays,
    Longs,
    Record,
)
from overland.search.detours import MASKED
from overland.search.jit import helper, kernel, unsigned, whole
from overland.search.reference import by_reference
from overland.search.timed.dominance import (
    as_entry,
    can_rest,
    dominator,
    front_of,
    is_kept,
    meets_twin,
    site_of,
    twin_slot,
)
from overland.search.timed.promise import is_hopeful, is_outdone, spent, still_to_pay, swept_to_goal
from overland.search.timed.query import ALL, BEST, FIRST, RING, Bounds, Query, Workspace
from overland.search.timed.timing import (
    hours_of,
    is_for_rest,
    marching_ticks,
    next_start,
    pass_time,
    step_end,
)


@helper
def _offer(clock: Clock, query: Query, bounds: Bounds, workspace: Workspace, parent: int) -> None:
    """Queue a copy of the scratch label, unless it is hopeless."""
    child, queue = workspace.labels[0], workspace.queue[0]
    due = child.time + query.ahead[unsigned(child.node)]
    if due > query.caps[TIME] or min(child.tank, child.tank2) < 0:
        return
    if not is_hopeful(query, bounds, child, workspace.promise):
        return
    if queue.free >= 0:
        index, queue.free = queue.free, workspace.labels[unsigned(queue.free)].next
    else:
        index, queue.labels = queue.labels, queue.labels + 1
    child.parent, child.dominated, child.next = parent, 0, workspace.ring[due & RING - 1]
    workspace.labels[unsigned(index)], workspace.ring[due & RING - 1] = child, index
    if not child.waited:
        workspace.offered[twin_slot(clock, workspace, child)] = index
    queue.queued += 1


@helper
def _needless(adjacency: Adjacency, query: Query, workspace: Workspace, arrived: int, dawn: int) -> int:
    """The steps that the party could have made from the tile before, at no cost in waiting there."""
    label = workspace.labels[arrived]
    if label.edge < 0 or not len(query.needless):
        return 0
    camps = query.camps_so_far[-1, site_of(adjacency, query, workspace.labels[label.parent])]
    return int(query.needless[label.edge]) if label.start >= dawn or camps[RISK] + camps[EXPOSURE] == 0 else 0


@helper
def _eat_at_dawn(cost_arrays: CostArrays, query: Query, label: Record, pace: int, days: int) -> None:
    label.tank -= cost_arrays.dawn_use[pace] * days
    if len(query.pump2):
        label.tank2 -= cost_arrays.dawn_use2[pace] * days


@helper
def _spare_the_tanks(adjacency: Adjacency, query: Query, before: Record, after: Record) -> None:
    """Time that is spent at a pump takes nothing out of its tank."""
    if adjacency.pump[before.node]:
        after.tank = before.tank
    if len(query.pump2) and query.pump2[before.node]:
        after.tank2 = before.tank2


@helper
def _draw_on_the_tanks(adjacency: Adjacency, query: Query, label: Record, cost: Longs) -> bool:
    """For a step that has reached the label's node. Returns whether they last."""
    node, lasts = unsigned(label.node), label.tank >= max(0, cost[USE])
    label.tank = query.capacity if adjacency.pump[node] else min(query.capacity, label.tank - cost[USE])
    if len(query.pump2):
        lasts &= label.tank2 >= max(0, cost[USE2])
        label.tank2 = query.capacity2 if query.pump2[node] else min(query.capacity2, label.tank2 - cost[USE2])
    return bool(lasts)


@helper
def _expand(
    adjacency: Adjacency,
    clock: Clock,
    cost_arrays: CostArrays,
    query: Query,
    bounds: Bounds,
    workspace: Workspace,
    current: int,
) -> None:
    """Offer every step from a label, and the wait for its next chance."""
    label, child, entry, queue = (
        workspace.labels[current],
        workspace.labels[0],
        workspace.entries[0],
        workspace.queue[0],
    )
    day_length, last_row, paces = clock.window + 1, len(clock.condition) - 1, cost_arrays.step.shape[2]
    day, site, period = label.time // day_length, site_of(adjacency, query, label), 0
    offset, parent = label.time - day * day_length, label.parent if label.waited else current
    while period + 1 < len(clock.period_start) and clock.period_start[period + 1] <= offset:
        period += 1
    condition, is_blocked = clock.condition[min(day, last_row), period], offset == clock.window
    is_committed = clock.daily_pace and label.pace < paces
    first, skipped = (
        adjacency.first[label.node],
        _needless(adjacency, query, workspace, parent, day * day_length),
    )
    tightest = bounds.column[0] if len(bounds.column) else TIME
    allowed = query.caps[tightest] - spent(label, tightest)
    for edge in range(first, 0 if is_blocked else adjacency.first[label.node + 1]):
        head, kind = unsigned(adjacency.head[edge]), unsigned(adjacency.kind[edge])
        if skipped >> min(edge - first, MASKED) & 1 or query.ahead[head] == FAR:
            continue
        rest_every = clock.rest_every * (not cost_arrays.staying[kind])
        for pace in range(label.pace if is_committed else 0, label.pace + 1 if is_committed else paces):
            cost = cost_arrays.step[unsigned(condition), kind, unsigned(pace)]
            ticks, has_overtime = whole(cost[TIME]), len(cost_arrays.both_speeds) > 0
            opens, closes = hours_of(clock, kind, day)
            if has_overtime and ticks and offset < closes:
                speeds, usual = cost_arrays.both_speeds[condition, kind, pace], clock.usual_march
                ticks = marching_ticks(
                    speeds[0], speeds[1], usual - label.moved, closes - offset, closes - opens, usual
                )
            arrival = step_end(clock, kind, cost_arrays.span[kind], day, offset, ticks, rest_every)
            if arrival < 0:
                is_blocked |= cost_arrays.ever_open[kind]
                continue
            # Nearly half of all steps fail the first bound, and are spared the rest.
            if arrival + query.ahead[head] > query.caps[TIME]:
                continue
            if tightest != TIME:
                tank = query.capacity if adjacency.pump[head] else label.tank - cost[USE]
                least = still_to_pay(query, bounds, 0, swept_to_goal(bounds, 0, head, tank), arrival, tank)
                if least + cost[tightest] * (tightest != USE) > allowed:
                    continue
            child.node, child.edge, child.pace, child.waited = head, edge, pace, 0
            child.time, child.start, child.carry = label.time, label.time, label.carry
            child.fuel, child.risk = label.fuel + cost[FUEL], label.risk + cost[RISK]
            child.exposure, child.tank, child.tank2 = label.exposure + cost[EXPOSURE], label.tank, label.tank2
            nights, child.moved = 0 if arrival == label.time + ticks else arrival // day_length - day, 0
            if has_overtime:
                last_day = arrival % day_length - hours_of(clock, kind, day + nights)[0]
                marched = (last_day if nights else ticks) * (not cost_arrays.staying[kind])
                child.moved = marched if nights else label.moved + marched
            if clock.daily_pace:
                _eat_at_dawn(cost_arrays, query, child, pace, whole(not is_committed))
                for later in range(day + 1, day + 1 + nights):
                    is_resting = is_for_rest(later, clock.first_rest, rest_every)
                    _eat_at_dawn(cost_arrays, query, child, paces if is_resting else pace, whole(1))
            if clock.interval and not cost_arrays.indoors[kind]:
                checks, child.carry = divmod(label.carry + ticks, clock.interval)
                child.risk += checks * cost_arrays.interval[condition, kind, pace, RISK]
                child.exposure += checks * cost_arrays.interval[condition, kind, pace, EXPOSURE]
            if nights or len(clock.slot_tick):
                pass_time(
                    clock,
                    cost_arrays,
                    child,
                    arrival,
                    site if cost_arrays.span[kind] == BANK else whole(kind),
                    pace,
                    True,
                )
            if (nights or clock.daily_pace) and query.in_place[kind]:
                _spare_the_tanks(adjacency, query, label, child)
            if not _draw_on_the_tanks(adjacency, query, child, cost):
                continue
            child.time = arrival
            if clock.whole_days and head == query.goal:
                pass_time(
                    clock, cost_arrays, child, (day + nights + 1) * day_length, whole(kind), pace, False
                )
                child.time -= 1
            child.heading = adjacency.heading[edge]
            child.turn_penalty = (
                label.turn_penalty
                + cost_arrays.turn_penalty[kind]
                + cost_arrays.heading_penalty[unsigned(child.heading)]
            )
            child.turn_penalty += TURN * (child.heading != label.heading) + CHANGE_OF_PACE * (
                pace != label.pace
            )
            queue.work += 1
            if meets_twin(adjacency, clock, query, workspace, parent):
                continue
            as_entry(adjacency, clock, query, child, day + nights, entry)
            front = front_of(workspace, child.node, entry.mode)
            queue.work += front.length // 4
            if dominator(workspace, front, entry) < 0:
                _offer(clock, query, bounds, workspace, parent)

    until = next_start(clock, query, day, period)
    # Once the days repeat, a wait of a whole day, or from one rest to the next, shows nothing new.
    is_new = until < max(workspace.labels[parent].time, last_row * day_length) + day_length * (
        1 + clock.rest_every
    )
    if is_new if clock.may_wait else is_blocked:
        workspace.labels[0] = label
        child.waited, child.moved = 1, label.moved * (until < (day + 1) * day_length)
        pass_time(clock, cost_arrays, child, until, site, label.pace if clock.daily_pace else paces, True)
        if clock.daily_pace and until == (day + 1) * day_length:
            _eat_at_dawn(cost_arrays, query, child, paces, whole(not is_committed))
            child.pace = paces
        _spare_the_tanks(adjacency, query, label, child)
        _offer(clock, query, bounds, workspace, parent)


@helper
def _release(workspace: Workspace, index: int) -> None:
    workspace.labels[index].next, workspace.queue[0].free = workspace.queue[0].free, index


@helper
def _begin(query: Query, workspace: Workspace, paces: int) -> None:
    for node in range(len(workspace.fronts)):
        workspace.earliest[node] = -1
        for front in workspace.fronts[node]:
            front.at, front.length, front.capacity = 0, 0, 0
    for index in range(len(workspace.offered)):
        workspace.offered[index] = 1
    for index in range(RING):
        workspace.ring[index] = -1
    # The first label and the first entry are scratch.
    root, queue = workspace.labels[1], workspace.queue[0]
    root.node, root.time, root.tank, root.pace = query.origin, query.start, query.tank, paces
    root.fuel, root.risk, root.exposure, root.turn_penalty = 0, 0, 0, 0
    root.carry, root.moved, root.tank2 = query.carry, query.moved, query.tank2
    root.parent, root.next, root.edge, root.heading, root.waited, root.dominated = (
        -1,
        -1,
        -1,
        NO_HEADING,
        0,
        0,
    )
    queue.now, queue.labels, queue.entries = query.start + query.ahead[query.origin], 2, 1
    queue.free, queue.goals, queue.work, queue.queued = -1, 0, 0, queue.now <= query.caps[TIME]
    queue.longest, queue.later, workspace.ring[queue.now % RING] = 0, -1, 1


@kernel
def search(
    graph: Adjacency, times: Clock, costs: CostArrays, asked: Query, lower: Bounds, room: Workspace
) -> int:
    """Returns a status. The routes found end at `room.goals`; its `queue` counts them, and the work.

    If the queue has labels, the search goes on from where it paused.
    """
    adjacency, clock, cost_arrays = by_reference(graph), by_reference(times), by_reference(costs)
    query, bounds, workspace = by_reference(asked), by_reference(lower), by_reference(room)
    labels, queue, paces = workspace.labels, workspace.queue[0], cost_arrays.step.shape[2]
    if not queue.labels:
        _begin(query, workspace, paces)
    later = queue.later  # labels in this bucket that are due on a later turn of the ring
    while queue.queued:
        bucket = queue.now % RING
        if workspace.ring[bucket] < 0:
            if queue.goals and query.mode == FIRST:
                break
            workspace.ring[bucket], later = later, -1
            queue.now += 1
            continue
        if workspace.can_grow and 8 * max(queue.labels, queue.entries) > 7 * len(labels):
            queue.later = later
            return PAUSED
        # Settle the whole bucket before expanding any of it, so that only the best of each tie goes on.
        following, ready, workspace.ring[bucket] = workspace.ring[bucket], -1, -1
        while following >= 0:
            current, label = following, labels[following]
            following = label.next
            if label.time + query.ahead[label.node] != queue.now:
                label.next, later = later, current
                continue
            if queue.entries + 2 * queue.longest + 1 > len(workspace.entries):
                return OUT_OF_ROOM
            queue.queued -= 1
            if is_kept(adjacency, clock, query, workspace, current):
                label.next, ready = ready, current
            else:
                _release(workspace, current)
        while ready >= 0:
            current, label = ready, labels[ready]
            ready = label.next
            if label.dominated or (queue.goals and not is_hopeful(query, bounds, label, workspace.promise)):
                continue
            if query.mode == ALL and is_outdone(query, workspace):
                continue
            if queue.work > query.work or queue.goals == len(workspace.goals):
                return OUT_OF_WORK
            if label.node == query.goal and can_rest(adjacency, query, label):
                workspace.goals[queue.goals] = current
                queue.goals += 1
                if query.mode == BEST:
                    reached = spent(label, query.primary)
                    query.caps[query.primary] = whole(np.ceil(reached / (1.0 + query.tolerance))) - 1
                continue
            edges = adjacency.first[label.node + 1] - adjacency.first[label.node]
            if queue.labels + paces * edges >= len(labels):
                return OUT_OF_ROOM
            _expand(adjacency, clock, cost_arrays, query, bounds, workspace, current)
            if label.waited and clock.may_wait:
                _release(workspace, current)
    return DONE
