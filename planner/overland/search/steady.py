"""The Pareto front where costs do not depend on the clock: lexicographic multi-objective A*.

Labels settle in order of time, so a node's front need only hold fuel, risk and exposure. Those three are
packed into one integer with a guard bit above each, which makes dominance a subtraction and a mask.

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
from overland.search.jit import helper, kernel, unsigned, whole

SHIFTS = np.array([48, 15, 0])
"""Of fuel, risk and exposure."""
MOST = np.array([2**14 - 1, 2**32 - 1, 2**14 - 1])
GUARDS = 1 << 62 | 1 << 47 | 1 << 14
RING = 1024
MERGEABLE = 16
QUEUED = np.dtype(
    [("packed", np.int64), ("real", np.int64)]
    + [(name, np.int32) for name in ("due", "real_due", "node", "edge", "pace", "parent", "wobble", "next")]
)
"""Costs include the least still to come. `node` is -1 once a label has merged into another."""
SETTLED = np.dtype([(name, np.int32) for name in ("edge", "pace", "parent")])
SHELF = np.dtype([(name, np.int32) for name in ("at", "length", "room", "open")])
OPEN = np.dtype(
    [
        ("packed", np.int64),
        ("floor", np.int64),
        *((name, np.int32) for name in ("due", "due_floor", "label")),
    ],
    align=True,
)
"""A queued label as its node sees it. Its real path is within the tolerance of any costs over its floors."""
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
    heap: Longs
    """[place, 2]: the labels of the tick in hand, by their packed costs and then their wobble."""
    ring: Ints
    safest: Longs
    """[extra fuel, extra exposure]: the least risk of any route found with no more of those."""
    goals: Longs
    """[route, 3]: its settled label, its ticks and its packed costs."""
    counts: Longs
    """Of routes, and of work."""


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
def _dequeue(room: Shelves, index: int, free: int) -> int:
    """Returns the new head of the free list."""
    label = room.queued[unsigned(index)]
    if room.open.shape[1] and label.node >= 0:
        node, front = unsigned(label.node), room.fronts[unsigned(label.node)]
        for place in range(front.open):
            if room.open[unsigned(place), node].label == index:
                front.open -= 1
                room.open[unsigned(place), node] = room.open[unsigned(front.open), node]
                break
    label.next = free
    return index


@helper
def _push(heap: Longs, size: int, packed: int, tie: int) -> None:
    while size and (heap[size - 1 >> 1, 0], heap[size - 1 >> 1, 1]) > (packed, tie):
        heap[size, 0], heap[size, 1] = heap[size - 1 >> 1, 0], heap[size - 1 >> 1, 1]
        size = size - 1 >> 1
    heap[size, 0], heap[size, 1] = packed, tie


@helper
def _pop(heap: Longs, size: int) -> int:
    """`size` is what will be left. Sinks the hole to the bottom, which takes no unpredictable branch."""
    top, hole = heap[0, 1], 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        gap = heap[child, 0] - heap[child + 1, 0]
        child += (gap > 0) | ((gap == 0) & (heap[child, 1] > heap[child + 1, 1]))
        heap[hole, 0], heap[hole, 1], hole = heap[child, 0], heap[child, 1], child
    _push(heap, hole, heap[size, 0], heap[size, 1])
    return int(top & 0xFFFFFFFF)


@helper
def _is_needless(room: Shelves, node: int, packed: int, ideal: int) -> bool:
    return _is_beaten(room.safest, packed - ideal) or _is_covered(
        room.entries, room.fronts[unsigned(node)], packed
    )


@kernel
def search(network: Network, needless: Masks, query: Steady, room: Shelves) -> int:
    """Returns a status; OUT_OF_WORK also when a cost outgrows its field."""
    queued, heap, ring, ahead = room.queued, room.heap, room.ring, query.ahead
    now, ideal, paces = ahead[query.origin, 0], ahead[query.origin, 1], query.ticks.shape[1]
    root, shrink = queued[0], 1 / (1 + query.tolerance)
    root.packed, root.real, root.due, root.real_due, root.node = ideal, ideal, now, now, query.origin
    root.edge, root.pace, root.parent, root.wobble = -1, 0, -1, 0
    heap[0, 0], heap[0, 1] = ideal, 0
    in_hand, waiting, taken, free, settled, shelved = 1, 0, 1, -1, 0, 0
    while in_hand or waiting:
        if not in_hand:
            now += 1
            following, ring[now & RING - 1] = ring[now & RING - 1], -1
            while following >= 0:
                current, label = following, queued[following]
                following = label.next
                if label.due != now:
                    label.next, ring[now & RING - 1] = ring[now & RING - 1], current
                    continue
                waiting -= 1
                if label.node < 0 or _is_needless(room, label.node, label.packed, ideal):
                    free = _dequeue(room, current, free)
                else:
                    _push(heap, in_hand, label.packed, whole(label.wobble) << 32 | current)
                    in_hand += 1
            continue
        in_hand -= 1
        current = _pop(heap, in_hand)
        label = queued[current]
        node, packed, last, pace, wobble = label.node, label.packed, label.edge, label.pace, label.wobble
        late, dear = label.real_due - now, label.real - packed
        free = _dequeue(room, current, free)
        if node < 0 or _is_needless(room, node, packed, ideal):
            continue
        start, end, front = network.first[node], network.first[node + 1], room.fronts[node]
        room.counts[1] += end - start + front.length // 4
        if room.counts[1] > query.work or room.counts[0] == len(room.goals):
            return OUT_OF_WORK
        is_full = settled == len(room.settled) or shelved + 2 * front.room + 4 > len(room.entries)
        if is_full or taken + (end - start) * paces > len(queued):
            return OUT_OF_ROOM
        shelved, step = _shelve(room.entries, front, packed, shelved), room.settled[settled]
        step.edge, step.pace, step.parent = last, pace, label.parent
        settled += 1
        if node == query.goal:
            found = room.goals[room.counts[0]]
            found[0], found[1], found[2] = settled - 1, now + late, packed + dear
            room.counts[0] += 1
            _record(room.safest, _floor(packed + dear, shrink), ideal)
            continue
        skipped, heading = (whole(needless[last]), whole(network.heading[last])) if last >= 0 else (0, -1)
        time, spent = now - ahead[node, 0], packed - ahead[node, 1]
        for edge in range(start, end):
            if skipped >> min(edge - start, MASKED) & 1:
                continue
            head, kind = unsigned(network.head[edge]), unsigned(network.kind[edge])
            for option in range(paces):
                due = time + query.ticks[kind, option] + ahead[head, 0]
                offer = spent + query.packed[kind, option] + ahead[head, 1]
                if query.ticks[kind, option] == 0 or due > query.most_ticks:
                    continue
                if (offer | offer + dear) & GUARDS:
                    return OUT_OF_WORK
                if not _is_within(offer, query.caps) or _is_needless(room, head, offer, ideal):
                    continue
                if free >= 0:
                    index, free = free, queued[free].next
                else:
                    index, taken = taken, taken + 1
                child = queued[index]
                child.packed, child.real, child.due, child.real_due = offer, offer + dear, due, due + late
                child.node, child.edge, child.pace, child.parent = head, edge, option, settled - 1
                child.wobble = wobble + query.wobble[kind] + TURN * (network.heading[edge] != heading)
                child.wobble += CHANGE_OF_PACE * (option != pace)
                if room.open.shape[1] and not _merge(room, index, shrink):
                    child.next, free = free, index
                elif child.due == now:
                    _push(heap, in_hand, child.packed, whole(child.wobble) << 32 | index)
                    in_hand += 1
                else:
                    child.next, ring[child.due & RING - 1] = ring[child.due & RING - 1], index
                    waiting += 1
    return DONE
