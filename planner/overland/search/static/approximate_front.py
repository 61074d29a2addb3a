"""The clock-free front within a tolerance, as in A*pex (Zhang et al., 2022).

Queued labels at one node merge: a label stands for the least of each cost among them, and keeps the one
real path that is within the tolerance of that.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import (
    CHANGE_OF_PACE,
    DONE,
    OUT_OF_ROOM,
    OUT_OF_WORK,
    TURN,
    Adjacency,
    Masks,
    Record,
)
from overland.search.detours import MASKED
from overland.search.jit import helper, kernel, lowest_bit, unsigned, whole
from overland.search.static.packed import (
    GUARDS,
    RING,
    Shelves,
    StaticQuery,
    floor_of,
    is_beaten,
    is_covered,
    is_within,
    record_route,
    shelve,
    unpacked,
)
from overland.search.static.simd import LANES, prefetch

MERGEABLE = 16
QUEUED = np.dtype(
    [("packed", np.int64), ("real", np.int64)]
    + [
        (name, np.int32)
        for name in ("due", "real_due", "node", "edge", "pace", "parent", "turn_penalty", "next", "level")
    ]
)
"""A queued label. Its costs include the lower bound to the goal; `node` is -1 once it has merged."""
OPEN = np.dtype(
    [
        ("packed", np.int64),
        ("floor", np.int64),
        *((name, np.int32) for name in ("due", "due_floor", "label")),
    ],
    align=True,
)
"""A label that others at its node may merge with, if the merged costs stay above its floors."""


@helper
def _excess(label: Record, due: int, least: tuple[int, int, int]) -> float:
    """The ratio of a label's real path to these costs, at worst."""
    fuel, risk, exposure = unpacked(label.real)
    return float(
        max(
            label.real_due / due,
            fuel / (least[0] + 1e-9),
            risk / (least[1] + 1e-9),
            exposure / (least[2] + 1e-9),
        )
    )


@helper
def _is_stood_for(room: Shelves, opened: NDArray[Any], node: int, due: int, packed: int) -> bool:
    found = False
    for other in range(room.fronts[node].queued):
        rival = opened[unsigned(other), node]
        found |= (rival.due <= due) & is_within(rival.packed, packed)
    return found


@helper
def _merge(room: Shelves, opened: NDArray[Any], index: int, shrink: float) -> None:
    """Let a new label absorb one that is queued at its node."""
    child = room.queued[index]
    front, floor, due_floor = (
        room.fronts[unsigned(child.node)],
        floor_of(child.real, shrink),
        whole(np.ceil(child.real_due * shrink)),
    )
    place = whole(front.queued)
    for other in range(front.queued - 1, -1, -1):
        rival = opened[unsigned(other), unsigned(child.node)]
        keeps_own = (due_floor <= rival.due) & is_within(floor, rival.packed)
        keeps_rivals = (rival.due_floor <= child.due) & is_within(rival.floor, child.packed)
        if keeps_own | keeps_rivals:
            one, two, old = unpacked(child.packed), unpacked(rival.packed), room.queued[rival.label]
            due, least = (
                min(child.due, rival.due),
                (min(one[0], two[0]), min(one[1], two[1]), min(one[2], two[2])),
            )
            if keeps_rivals and not (keeps_own and _excess(child, due, least) <= _excess(old, due, least)):
                room.queued[index], floor, due_floor = old, rival.floor, rival.due_floor
            child.due, child.packed = due, least[0] << 48 | least[1] << 15 | least[2]
            old.node, place = -1, other
            break
    if place < MERGEABLE:
        front.queued, own = max(front.queued, place + 1), opened[unsigned(place), unsigned(child.node)]
        own.packed, own.floor, own.due, own.due_floor, own.label = (
            child.packed,
            floor,
            child.due,
            due_floor,
            index,
        )


@helper
def _close(room: Shelves, opened: NDArray[Any], index: int) -> None:
    """Nothing may merge with a label once it has left the queue."""
    node = unsigned(room.queued[unsigned(index)].node)
    front = room.fronts[node]
    for place in range(front.queued):
        if opened[unsigned(place), node].label == index:
            front.queued -= 1
            opened[unsigned(place), node] = opened[unsigned(front.queued), node]
            break


@helper
def _is_needless(room: Shelves, node: int, packed: int, ideal: int) -> bool:
    return is_beaten(room.safest, packed - ideal) or is_covered(
        room.entries, room.fronts[unsigned(node)], packed
    )


@helper
def _expand(
    adjacency: Adjacency,
    needless: Masks,
    query: StaticQuery,
    room: Shelves,
    opened: NDArray[Any],
    label: Record,
) -> bool:
    """Queue every step from the label last settled. False when a cost outgrows its field."""
    state, ahead, node = room.state[0], query.ahead, unsigned(label.node)
    skipped, heading = (
        (whole(needless[unsigned(label.edge)]), whole(adjacency.heading[unsigned(label.edge)]))
        if label.edge >= 0
        else (0, -1)
    )
    time, spent, late, dear = (
        label.due - ahead[node, 0],
        label.packed - ahead[node, 1],
        label.real_due - label.due,
        label.real - label.packed,
    )
    start, count, ideal = (
        adjacency.first[node],
        adjacency.first[unsigned(node + 1)] - adjacency.first[node],
        ahead[query.origin, 1],
    )
    state.work += count
    for block in range(0, count, MASKED):
        wanted, skipped = ((1 << min(MASKED, count - block)) - 1) & ~skipped, 0
        while wanted:
            edge = unsigned(start + block + lowest_bit(wanted))
            wanted &= wanted - 1
            head, kind = unsigned(adjacency.head[edge]), unsigned(adjacency.kind[edge])
            for pace in range(query.ticks.shape[1]):
                due, offer = (
                    time + query.ticks[kind, pace] + ahead[head, 0],
                    spent + query.packed[kind, pace] + ahead[head, 1],
                )
                if (query.ticks[kind, pace] == 0) | (due > query.most_ticks):
                    continue
                if (offer | offer + dear) & GUARDS:
                    return False
                if _is_needless(room, head, offer, ideal) or _is_stood_for(room, opened, head, due, offer):
                    continue
                index = state.free if state.free >= 0 else state.taken
                child = room.queued[unsigned(index)]
                state.free, state.taken = (child.next, state.taken) if state.free >= 0 else (-1, index + 1)
                child.packed, child.real, child.due, child.real_due = offer, offer + dear, due, due + late
                child.node, child.edge, child.pace, child.parent = head, edge, pace, state.settled - 1
                child.turn_penalty = (
                    label.turn_penalty
                    + query.turn_penalty[kind]
                    + TURN * (adjacency.heading[edge] != heading)
                )
                child.turn_penalty += CHANGE_OF_PACE * (pace != label.pace)
                child.level = unsigned(ahead[head, 0]) // unsigned(query.shortest_step)
                _merge(room, opened, index, 1 / (1 + query.tolerance))
                if child.due == label.due:
                    child.next, room.levels[unsigned(child.level)] = room.levels[unsigned(child.level)], index
                else:
                    child.next, room.ring[child.due & RING - 1] = room.ring[child.due & RING - 1], index
                    state.waiting += 1
    return True


@helper
def _take_tick(room: Shelves, now: int) -> int:
    """Sort the labels due now into levels. Returns the highest."""
    following, room.ring[now & RING - 1], highest = room.ring[now & RING - 1], -1, -1
    state = room.state[0]
    while following >= 0:
        current, label = following, room.queued[unsigned(following)]
        following = label.next
        if label.node < 0:
            label.next, state.free, state.waiting = state.free, current, state.waiting - 1
        elif label.due == now:
            prefetch(room.entries, room.fronts[unsigned(label.node)].at)
            label.next, room.levels[unsigned(label.level)] = room.levels[unsigned(label.level)], current
            highest, state.waiting = max(highest, label.level), state.waiting - 1
        else:
            label.next, room.ring[now & RING - 1] = room.ring[now & RING - 1], current
    return highest


@helper
def _take_level(room: Shelves, opened: NDArray[Any], level: int, ideal: int) -> int:
    """Drop the needless labels of a level. Returns the first of the rest."""
    following, room.levels[level], kept, state = room.levels[level], -1, -1, room.state[0]
    while following >= 0:
        current, label = following, room.queued[unsigned(following)]
        following = label.next
        if label.node >= 0:
            _close(room, opened, current)
        if label.node < 0 or _is_needless(room, label.node, label.packed, ideal):
            label.next, state.free = state.free, current
        else:
            label.next, kept = kept, current
    return kept


@kernel
def search(
    adjacency: Adjacency, needless: Masks, query: StaticQuery, room: Shelves, opened: NDArray[Any]
) -> int:
    """`opened` is [MERGEABLE, node]. Returns a status; OUT_OF_WORK also when a cost outgrows its field."""
    now, ideal = query.ahead[query.origin, 0], query.ahead[query.origin, 1]
    root, state = room.queued[0], room.state[0]
    root.packed, root.real, root.due, root.real_due, root.node = ideal, ideal, now, now, query.origin
    root.edge, root.pace, root.parent, root.turn_penalty, root.next = -1, 0, -1, 0, -1
    root.level = now // query.shortest_step
    room.ring[now & RING - 1], state.waiting, state.taken, state.free = 0, 1, 1, -1
    while state.waiting:
        for level in range(_take_tick(room, now), -1, -1):
            following = _take_level(room, opened, level, ideal)
            while following >= 0:
                current, label = following, room.queued[unsigned(following)]
                following = label.next
                if label.node >= 0:
                    front, steps = (
                        room.fronts[unsigned(label.node)],
                        adjacency.first[label.node + 1] - adjacency.first[label.node],
                    )
                    if state.work > query.work or state.goals == len(room.goals):
                        return OUT_OF_WORK
                    is_full = state.settled == len(
                        room.settled
                    ) or state.shelved + 2 * front.room + LANES > len(room.entries)
                    if is_full or state.taken + steps * query.ticks.shape[1] > len(room.queued):
                        return OUT_OF_ROOM
                    state.shelved = shelve(room.entries, front, label.packed, state.shelved)
                    step = room.settled[unsigned(state.settled)]
                    step.edge, step.pace, step.parent = label.edge, label.pace, label.parent
                    state.settled, state.work = state.settled + 1, state.work + front.length // 4
                    if label.node == query.goal:
                        found, state.goals = room.goals[state.goals], state.goals + 1
                        found[0], found[1], found[2] = state.settled - 1, label.real_due, label.real
                        record_route(room.safest, floor_of(label.real, 1 / (1 + query.tolerance)), ideal)
                    elif not _expand(adjacency, needless, query, room, opened, label):
                        return OUT_OF_WORK
                label.next, state.free = state.free, current
        now += 1
    return DONE
