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
    RISK,
    TIME,
    TURN,
    USE,
    Clock,
    Longs,
    Network,
    Record,
    Tariff,
)
from overland.search.covering import as_entry, can_rest, coverer, front_of, is_kept, meets_twin, site_of
from overland.search.detours import MASKED
from overland.search.jit import helper, kernel, unsigned, whole
from overland.search.query import ALL, BEST, FIRST, RING, TWINS, Bounds, Query, Room
from overland.search.sweep import NEED, VALUE
from overland.search.timing import next_start, pass_time, step_end


@helper
def _cost(label: Record, column: int) -> int:
    return int(label.fuel if column == FUEL else label.risk if column == RISK else label.exposure)


@helper
def _is_hopeful(query: Query, bounds: Bounds, label: Record, promise: Longs) -> bool:
    """Whether a label can still reach the goal within the caps."""
    promise[TIME], promise[FUEL] = label.time, label.fuel
    promise[RISK], promise[EXPOSURE] = label.risk, label.exposure
    is_plain, node = bounds.table.shape[3] == 1, unsigned(label.node)
    for bound in range(len(bounds.column)):
        column, rest = bounds.column[bound], FAR
        for level in range(bounds.table.shape[2]):
            value = bounds.table[bound, node, level, VALUE]
            if is_plain or value == FAR or bounds.table[bound, node, level, NEED] <= label.tank:
                rest = value
                break
        if rest == FAR or (column == TIME and label.time + rest > query.caps[TIME]):
            return False
        if column != TIME:
            credit = bounds.credit[bound, unsigned((label.time - query.start) >> bounds.shift)]
            least = _cost(label, column) + whole((rest - credit) / bounds.factor[bound] + 0.999)
            if least > query.caps[column]:
                return False
            promise[column] = max(promise[column], least)
    caps = query.caps
    return bool((label.fuel <= caps[FUEL]) & (label.risk <= caps[RISK]) & (label.exposure <= caps[EXPOSURE]))


@helper
def _is_outdone(query: Query, room: Room) -> bool:
    """Whether a route already found is within the tolerance of the promise."""
    slack = 1.0 + query.tolerance
    fuel, risk, exposure = (
        room.promise[FUEL] * slack,
        room.promise[RISK] * slack,
        room.promise[EXPOSURE] * slack,
    )
    for index in range(room.queue[0].goals - 1, -1, -1):
        room.queue[0].work += index % 4 == 0
        found = room.labels[room.goals[index]]
        if (found.risk <= risk) & (found.fuel <= fuel) & (found.exposure <= exposure):
            return True
    return False


@helper
def _offer(query: Query, bounds: Bounds, room: Room, parent: int) -> None:
    """Queue a copy of the scratch label, unless it is hopeless."""
    child, queue = room.labels[0], room.queue[0]
    due = child.time + query.ahead[unsigned(child.node)]
    if due > query.caps[TIME] or child.tank < 0 or not _is_hopeful(query, bounds, child, room.promise):
        return
    if queue.free >= 0:
        index, queue.free = queue.free, room.labels[unsigned(queue.free)].next
    else:
        index, queue.labels = queue.labels, queue.labels + 1
    child.parent, child.covered, child.next = parent, 0, room.ring[due & RING - 1]
    room.labels[unsigned(index)], room.ring[due & RING - 1] = child, index
    if not child.waited:
        room.offered[unsigned(child.node), unsigned(child.time % TWINS)] = index
    queue.queued += 1


@helper
def _needless(network: Network, query: Query, room: Room, arrived: int, dawn: int) -> int:
    """The steps that the party could have made from the tile before, at no cost in waiting there."""
    label = room.labels[arrived]
    if label.edge < 0 or not len(query.needless):
        return 0
    camps = query.camps_so_far[-1, site_of(network, query, room.labels[label.parent])]
    return int(query.needless[label.edge]) if label.start >= dawn or camps[RISK] + camps[EXPOSURE] == 0 else 0


@helper
def _expand(
    network: Network, clock: Clock, tariff: Tariff, query: Query, bounds: Bounds, room: Room, current: int
) -> None:
    """Offer every step from a label, and the wait for its next chance."""
    label, child, entry, queue = room.labels[current], room.labels[0], room.entries[0], room.queue[0]
    day_length, last_row, paces = clock.window + 1, len(clock.condition) - 1, tariff.step.shape[2]
    day, site, period = label.time // day_length, site_of(network, query, label), 0
    offset, parent = label.time - day * day_length, label.parent if label.waited else current
    while period + 1 < len(clock.period_start) and clock.period_start[period + 1] <= offset:
        period += 1
    condition, is_blocked = clock.condition[min(day, last_row), period], offset == clock.window
    is_committed = clock.daily_pace and label.pace < paces
    first, skipped = network.first[label.node], _needless(network, query, room, parent, day * day_length)
    for edge in range(first, 0 if is_blocked else network.first[label.node + 1]):
        head, kind = unsigned(network.head[edge]), unsigned(network.kind[edge])
        if skipped >> min(edge - first, MASKED) & 1 or query.ahead[head] == FAR:
            continue
        for pace in range(label.pace if is_committed else 0, label.pace + 1 if is_committed else paces):
            cost = tariff.step[unsigned(condition), kind, unsigned(pace)]
            arrival = step_end(clock, tariff.span[kind], label.time, offset, cost[TIME])
            if arrival < 0:
                is_blocked |= tariff.ever_open[kind]
                continue
            child.node, child.edge, child.pace, child.waited = head, edge, pace, 0
            child.time, child.start, child.carry = label.time, label.time, label.carry
            child.fuel, child.risk = label.fuel + cost[FUEL], label.risk + cost[RISK]
            child.exposure, child.tank = label.exposure + cost[EXPOSURE], label.tank
            nights = arrival - label.time - cost[TIME]
            if clock.daily_pace:
                child.tank -= tariff.dawn_use[pace] * (nights + (not is_committed))
            if clock.interval:
                checks, child.carry = divmod(label.carry + cost[TIME], clock.interval)
                child.risk += checks * tariff.interval[condition, kind, pace, RISK]
                child.exposure += checks * tariff.interval[condition, kind, pace, EXPOSURE]
            if nights or len(clock.slot_tick):
                pass_time(
                    clock,
                    tariff,
                    child,
                    arrival,
                    site if tariff.span[kind] == BANK else whole(kind),
                    pace,
                    True,
                )
            if child.tank < max(0, cost[USE]):
                continue
            child.time = arrival
            child.tank = query.capacity if network.pump[head] else min(query.capacity, child.tank - cost[USE])
            if clock.whole_days and head == query.goal:
                pass_time(clock, tariff, child, (day + nights + 1) * day_length, whole(kind), pace, False)
                child.time -= 1
            child.heading = network.heading[edge]
            child.wobble = label.wobble + tariff.wobble[kind] + tariff.heading_wobble[unsigned(child.heading)]
            child.wobble += TURN * (child.heading != label.heading) + CHANGE_OF_PACE * (pace != label.pace)
            queue.work += 1
            if meets_twin(network, clock, query, room, parent):
                continue
            as_entry(network, clock, query, child, day + nights, entry)
            front = front_of(room, child.node, entry.mode)
            queue.work += front.length // 4
            if coverer(room, front, entry) < 0:
                _offer(query, bounds, room, parent)

    until = next_start(clock, query, day, period)
    # Once the days repeat, a wait of a whole day shows nothing new.
    is_new = until < max(room.labels[parent].time, last_row * day_length) + day_length
    if is_new if clock.may_wait else is_blocked:
        room.labels[0] = label
        child.waited = 1
        pass_time(clock, tariff, child, until, site, label.pace if clock.daily_pace else paces, True)
        if clock.daily_pace and until == (day + 1) * day_length:
            child.tank -= 0 if is_committed else tariff.dawn_use[paces]
            child.pace = paces
        _offer(query, bounds, room, parent)


@helper
def _release(room: Room, index: int) -> None:
    room.labels[index].next, room.queue[0].free = room.queue[0].free, index


@helper
def _begin(query: Query, room: Room, paces: int) -> None:
    for node in range(len(room.fronts)):
        room.earliest[node] = -1
        for place in range(TWINS):
            room.offered[node, place] = 1
        for front in room.fronts[node]:
            front.at, front.length, front.room = 0, 0, 0
    for index in range(RING):
        room.ring[index] = -1
    # The first label and the first entry are scratch.
    root, queue = room.labels[1], room.queue[0]
    root.node, root.time, root.tank, root.pace = query.origin, query.start, query.tank, paces
    root.fuel, root.risk, root.exposure, root.carry, root.wobble = 0, 0, 0, 0, 0
    root.parent, root.next, root.edge, root.heading, root.waited, root.covered = -1, -1, -1, NO_HEADING, 0, 0
    queue.now, queue.labels, queue.entries = query.start + query.ahead[query.origin], 2, 1
    queue.free, queue.goals, queue.work, queue.queued = -1, 0, 0, queue.now <= query.caps[TIME]
    queue.longest, room.ring[queue.now % RING] = 0, 1


@kernel
def search(network: Network, clock: Clock, tariff: Tariff, query: Query, bounds: Bounds, room: Room) -> int:
    """Returns a status. The routes found end at `room.goals`; `room.queue` counts them, and the work."""
    labels, queue, paces = room.labels, room.queue[0], tariff.step.shape[2]
    _begin(query, room, paces)
    later = -1  # labels in this bucket that are due on a later turn of the ring
    while queue.queued:
        bucket = queue.now % RING
        if room.ring[bucket] < 0:
            if queue.goals and query.mode == FIRST:
                break
            room.ring[bucket], later = later, -1
            queue.now += 1
            continue
        # Settle the whole bucket before expanding any of it, so that only the best of each tie goes on.
        following, ready, room.ring[bucket] = room.ring[bucket], -1, -1
        while following >= 0:
            current, label = following, labels[following]
            following = label.next
            if label.time + query.ahead[label.node] != queue.now:
                label.next, later = later, current
                continue
            if queue.entries + 2 * queue.longest + 1 > len(room.entries):
                return OUT_OF_ROOM
            queue.queued -= 1
            if is_kept(network, clock, query, room, current):
                label.next, ready = ready, current
            else:
                _release(room, current)
        while ready >= 0:
            current, label = ready, labels[ready]
            ready = label.next
            if label.covered or (queue.goals and not _is_hopeful(query, bounds, label, room.promise)):
                continue
            if query.mode == ALL and _is_outdone(query, room):
                continue
            if queue.work > query.work or queue.goals == len(room.goals):
                return OUT_OF_WORK
            if label.node == query.goal and can_rest(network, query, label):
                room.goals[queue.goals] = current
                queue.goals += 1
                if query.mode == BEST:
                    reached = _cost(label, query.primary)
                    query.caps[query.primary] = whole(np.ceil(reached / (1.0 + query.tolerance))) - 1
                continue
            edges = network.first[label.node + 1] - network.first[label.node]
            if queue.labels + paces * edges >= len(labels):
                return OUT_OF_ROOM
            _expand(network, clock, tariff, query, bounds, room, current)
            if label.waited and clock.may_wait:
                _release(room, current)
    return DONE
