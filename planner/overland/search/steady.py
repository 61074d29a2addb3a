"""The Pareto front where costs do not depend on the clock: lexicographic multi-objective A*.

Labels settle in order of time, so a node's front need only hold fuel, risk and exposure. Those three are
packed into one integer with a guard bit above each, which makes dominance a subtraction and a mask.
Within a tick, those furthest from the goal go first, since their steps may lead to the others' nodes.

With a tolerance, queued labels at one node merge, as in A*pex (Zhang et al., 2022): a label stands for
the least of each cost among them, and keeps the one real path that is within the tolerance of that.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import (
    CHANGE_OF_PACE,
    DONE,
    OUT_OF_ROOM,
    OUT_OF_WORK,
    TURN,
    Ints,
    Longs,
    Masks,
    Network,
)
from overland.search.detours import MASKED
from overland.search.jit import helper, kernel, lowest_bit, unsigned, whole

SHIFTS = np.array([48, 15, 0])
"""Of fuel, risk and exposure."""
MOST = np.array([2**14 - 1, 2**32 - 1, 2**14 - 1])
GUARDS = 1 << 62 | 1 << 47 | 1 << 14
RING = 1024
MERGEABLE = 16
QUEUED = np.dtype(
    [("packed", np.int64), ("real", np.int64)]
    + [
        (name, np.int32)
        for name in ("due", "real_due", "node", "edge", "pace", "parent", "wobble", "next", "rival", "level")
    ]
)
"""Costs include the least still to come. `node` is -1 once a label has merged into another."""
SETTLED = np.dtype([(name, np.int32) for name in ("edge", "pace", "parent")])
SHELF = np.dtype([(name, np.int32) for name in ("at", "length", "room", "open", "rivals")])
OPEN = np.dtype(
    [
        ("packed", np.int64),
        ("floor", np.int64),
        *((name, np.int32) for name in ("due", "due_floor", "label")),
    ],
    align=True,
)
"""A queued label as its node sees it. Its real path is within the tolerance of any costs over its floors."""
STATE = np.dtype(
    [(name, np.int64) for name in ("waiting", "taken", "free", "settled", "shelved", "goals", "work")]
)
Record = Any


class Steady(NamedTuple):
    origin: int
    goal: int
    ticks: Longs
    """[kind, pace]; 0 forbids the step."""
    packed: Longs
    wobble: Ints
    ahead: Longs
    """[node, 2]: the least ticks to the goal, and the least of each other cost, packed."""
    shortest_step: int
    most_ticks: int
    caps: int
    """Packed."""
    tolerance: float
    work: int


class Shelves(NamedTuple):
    queued: NDArray[Any]
    settled: NDArray[Any]
    fronts: NDArray[Any]
    entries: Longs
    open: NDArray[Any]
    """[MERGEABLE, node], or no nodes if labels may not merge."""
    ring: Ints
    levels: Ints
    """The labels of the tick in hand, by how far they have to go, in units of the shortest step."""
    safest: Longs
    """[extra fuel, extra exposure]: the least risk of any route found with no more of those."""
    goals: Longs
    """[route, 3]: its settled label, its ticks and its packed costs."""
    state: NDArray[Any]


@helper
def _is_covered(entries: Longs, front: Record, packed: int) -> bool:
    raised, start, covered = packed | GUARDS, unsigned(front.at), 0
    for index in range(unsigned(front.length)):
        covered += (raised - entries[start + unsigned(index)]) & GUARDS == GUARDS
    return covered > 0


@helper
def _shelve(entries: Longs, front: Record, packed: int, used: int) -> int:
    kept = unsigned(front.at)
    for index in range(front.at, front.at + front.length):
        entries[kept] = entry = entries[unsigned(index)]
        kept += unsigned(((entry | GUARDS) - packed) & GUARDS != GUARDS)
    front.length = whole(kept) - front.at
    if front.length == front.room:
        for index in range(front.length):
            entries[used + index] = entries[front.at + index]
        front.at, front.room = used, 2 * front.room + 4
        used += front.room
    entries[front.at + front.length] = packed
    front.length += 1
    return used


@helper
def _is_beaten(safest: Longs, extra: int) -> bool:
    fuel, exposure = min(extra >> 48, len(safest) - 1), min(extra & 0x3FFF, safest.shape[1] - 1)
    return bool(safest[unsigned(fuel), unsigned(exposure)] <= extra >> 15 & 0xFFFFFFFF)


@helper
def _fields(packed: int) -> tuple[int, int, int]:
    return packed >> 48, packed >> 15 & 0xFFFFFFFF, packed & 0x3FFF


@helper
def _floor(packed: int, shrink: float) -> int:
    """The least costs that these are within the tolerance of."""
    fuel, risk, exposure = _fields(packed)
    return (
        whole(np.ceil(fuel * shrink)) << 48
        | whole(np.ceil(risk * shrink)) << 15
        | whole(np.ceil(exposure * shrink))
    )


@helper
def _is_within(low: int, high: int) -> bool:
    return ((high | GUARDS) - low) & GUARDS == GUARDS


@helper
def _record(safest: Longs, floor: int, ideal: int) -> None:
    found, least = _fields(floor), _fields(ideal)
    for fuel in range(max(0, found[0] - least[0]), len(safest)):
        for exposure in range(max(0, found[2] - least[2]), safest.shape[1]):
            if safest[fuel, exposure] <= found[1] - least[1]:
                break
            safest[fuel, exposure] = found[1] - least[1]


@helper
def _excess(label: Record, due: int, least: tuple[int, int, int]) -> float:
    """The ratio of a label's real path to these costs, at worst."""
    fuel, risk, exposure = _fields(label.real)
    return float(
        max(
            label.real_due / due,
            fuel / (least[0] + 1e-9),
            risk / (least[1] + 1e-9),
            exposure / (least[2] + 1e-9),
        )
    )


@helper
def _merge(room: Shelves, index: int, shrink: float) -> bool:
    """Let a new label absorb one that is queued at its node. False if one there already stands for it."""
    child = room.queued[index]
    front, floor, due_floor = (
        room.fronts[unsigned(child.node)],
        _floor(child.real, shrink),
        whole(np.ceil(child.real_due * shrink)),
    )
    place = whole(front.open)
    for other in range(front.open - 1, -1, -1):
        rival = room.open[unsigned(other), unsigned(child.node)]
        keeps_own = (due_floor <= rival.due) & _is_within(floor, rival.packed)
        keeps_rivals = (rival.due_floor <= child.due) & _is_within(rival.floor, child.packed)
        if keeps_own | keeps_rivals:
            if (rival.due <= child.due) & _is_within(rival.packed, child.packed):
                return False
            one, two, old = _fields(child.packed), _fields(rival.packed), room.queued[rival.label]
            due, least = (
                min(child.due, rival.due),
                (min(one[0], two[0]), min(one[1], two[1]), min(one[2], two[2])),
            )
            if keeps_rivals and not (keeps_own and _excess(child, due, least) < _excess(old, due, least)):
                room.queued[index], floor, due_floor = old, rival.floor, rival.due_floor
            child.due, child.packed = due, least[0] << 48 | least[1] << 15 | least[2]
            old.node, place = -1, other
            break
    if place < MERGEABLE:
        front.open, own = max(front.open, place + 1), room.open[unsigned(place), unsigned(child.node)]
        own.packed, own.floor, own.due, own.due_floor, own.label = (
            child.packed,
            floor,
            child.due,
            due_floor,
            index,
        )
    return True


@helper
def _close(room: Shelves, index: int) -> None:
    """Nothing may merge with a label once it has left the queue."""
    node = unsigned(room.queued[unsigned(index)].node)
    front = room.fronts[node]
    for place in range(front.open):
        if room.open[unsigned(place), node].label == index:
            front.open -= 1
            room.open[unsigned(place), node] = room.open[unsigned(front.open), node]
            break


@helper
def _outlasts_rivals(room: Shelves, index: int) -> bool:
    """Rivals reach one node at one tick. Those that this label beats lose their node."""
    label = room.queued[unsigned(index)]
    front = room.fronts[unsigned(label.node)]
    other = front.rivals - 1
    while other >= 0:
        rival = room.queued[unsigned(other)]
        if _is_within(rival.packed, label.packed) and (
            rival.packed != label.packed or rival.wobble <= label.wobble
        ):
            return False
        if _is_within(label.packed, rival.packed):
            rival.node = -1
        other = rival.rival
    label.rival, front.rivals = front.rivals - 1, index + 1
    return True


@helper
def _is_needless(room: Shelves, node: int, packed: int, ideal: int) -> bool:
    return _is_beaten(room.safest, packed - ideal) or _is_covered(
        room.entries, room.fronts[unsigned(node)], packed
    )


@helper
def _expand(network: Network, needless: Masks, query: Steady, room: Shelves, label: Record) -> bool:
    """Queue every step from the label last settled. False when a cost outgrows its field."""
    state, ahead, node = room.state[0], query.ahead, unsigned(label.node)
    skipped, heading = (
        (whole(needless[unsigned(label.edge)]), whole(network.heading[unsigned(label.edge)]))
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
        network.first[node],
        network.first[unsigned(node + 1)] - network.first[node],
        ahead[query.origin, 1],
    )
    state.work += count
    for block in range(0, count, MASKED):
        wanted, skipped = ((1 << min(MASKED, count - block)) - 1) & ~skipped, 0
        while wanted:
            edge = unsigned(start + block + lowest_bit(wanted))
            wanted &= wanted - 1
            head, kind = unsigned(network.head[edge]), unsigned(network.kind[edge])
            for pace in range(query.ticks.shape[1]):
                due, offer = (
                    time + query.ticks[kind, pace] + ahead[head, 0],
                    spent + query.packed[kind, pace] + ahead[head, 1],
                )
                if (query.ticks[kind, pace] == 0) | (due > query.most_ticks):
                    continue
                if (offer | offer + dear) & GUARDS:
                    return False
                if not _is_within(offer, query.caps) or _is_needless(room, head, offer, ideal):
                    continue
                index = state.free if state.free >= 0 else state.taken
                child = room.queued[unsigned(index)]
                state.free, state.taken = (child.next, state.taken) if state.free >= 0 else (-1, index + 1)
                child.packed, child.real, child.due, child.real_due = offer, offer + dear, due, due + late
                child.node, child.edge, child.pace, child.parent = head, edge, pace, state.settled - 1
                child.wobble = label.wobble + query.wobble[kind] + TURN * (network.heading[edge] != heading)
                child.wobble += CHANGE_OF_PACE * (pace != label.pace)
                child.level = unsigned(ahead[head, 0]) // unsigned(query.shortest_step)
                if room.open.shape[1] and not _merge(room, index, 1 / (1 + query.tolerance)):
                    child.next, state.free = state.free, index
                elif child.due == label.due:
                    child.next, room.levels[unsigned(child.level)] = room.levels[unsigned(child.level)], index
                else:
                    child.next, room.ring[child.due & RING - 1] = room.ring[child.due & RING - 1], index
                    state.waiting += 1
    return True


@helper
def _take_tick(room: Shelves, now: int) -> int:
    """Sort the labels due now into levels. Returns the highest."""
    following, room.ring[now & RING - 1], highest = room.ring[now & RING - 1], -1, -1
    while following >= 0:
        current, label = following, room.queued[unsigned(following)]
        following = label.next
        if label.due == now:
            label.next, room.levels[unsigned(label.level)] = room.levels[unsigned(label.level)], current
            highest = max(highest, label.level)
            room.state[0].waiting -= 1
        else:
            label.next, room.ring[now & RING - 1] = room.ring[now & RING - 1], current
    return highest


@helper
def _take_level(room: Shelves, level: int, ideal: int) -> int:
    """Drop the needless labels of a level. Returns the first of the rest."""
    following, room.levels[level], kept, state = room.levels[level], -1, -1, room.state[0]
    while following >= 0:
        current, label = following, room.queued[unsigned(following)]
        following = label.next
        if room.open.shape[1] and label.node >= 0:
            _close(room, current)
        if (
            label.node < 0
            or _is_needless(room, label.node, label.packed, ideal)
            or not _outlasts_rivals(room, current)
        ):
            label.next, state.free = state.free, current
        else:
            label.next, kept = kept, current
    return kept


@kernel
def search(network: Network, needless: Masks, query: Steady, room: Shelves) -> int:
    """Returns a status; OUT_OF_WORK also when a cost outgrows its field."""
    now, ideal, root, state = (
        query.ahead[query.origin, 0],
        query.ahead[query.origin, 1],
        room.queued[0],
        room.state[0],
    )
    root.packed, root.real, root.due, root.real_due, root.node = ideal, ideal, now, now, query.origin
    root.edge, root.pace, root.parent, root.wobble, root.next, root.level = (
        -1,
        0,
        -1,
        0,
        -1,
        now // query.shortest_step,
    )
    room.ring[now & RING - 1], state.waiting, state.taken, state.free = 0, 1, 1, -1
    while state.waiting:
        for level in range(_take_tick(room, now), -1, -1):
            following = _take_level(room, level, ideal)
            while following >= 0:
                current, label = following, room.queued[unsigned(following)]
                following = label.next
                if label.node >= 0:
                    front, steps = (
                        room.fronts[unsigned(label.node)],
                        network.first[label.node + 1] - network.first[label.node],
                    )
                    if state.work > query.work or state.goals == len(room.goals):
                        return OUT_OF_WORK
                    is_full = state.settled == len(room.settled) or state.shelved + 2 * front.room + 4 > len(
                        room.entries
                    )
                    if is_full or state.taken + steps * query.ticks.shape[1] > len(room.queued):
                        return OUT_OF_ROOM
                    state.shelved, front.rivals = _shelve(room.entries, front, label.packed, state.shelved), 0
                    step = room.settled[unsigned(state.settled)]
                    step.edge, step.pace, step.parent = label.edge, label.pace, label.parent
                    state.settled, state.work = state.settled + 1, state.work + front.length // 4
                    if label.node == query.goal:
                        found, state.goals = room.goals[state.goals], state.goals + 1
                        found[0], found[1], found[2] = state.settled - 1, label.real_due, label.real
                        _record(room.safest, _floor(label.real, 1 / (1 + query.tolerance)), ideal)
                    elif not _expand(network, needless, query, room, label):
                        return OUT_OF_WORK
                label.next, state.free = state.free, current
        now += 1
    return DONE
