"""The one fastest route where costs do not depend on the clock: A* with a bucket queue.

Ties settle by the costs as `packed` holds them, and then by turn penalty.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import FAR, TURN, Adjacency, Ints, Longs, Masks, scratch
from overland.search.detours import MASKED
from overland.search.jit import kernel, lowest_bit, unsigned, whole
from overland.search.static.packed import GUARDS, MOST, SHIFTS
from overland.search.timed.paths import Path

_RING = 256
_NODE = np.dtype(
    [("packed", np.int64), *((name, np.int32) for name in ("turn_penalty", "edge", "tail", "is_queued"))]
)
_ENTRY = np.dtype([(name, np.int32) for name in ("node", "due", "next")])
_FIELDS = list(zip(SHIFTS.tolist(), MOST.tolist(), strict=True))
RATE_UNIT = 256


class Prices(NamedTuple):
    kinds: Longs
    """[kind, 4], at the best pace: ticks (FAR where closed), packed costs, turn penalty, and that pace."""
    spots: Ints
    """[node, 3]: coordinates whose largest difference is a distance."""
    rate: int
    """No step takes fewer ticks than this, over RATE_UNIT, for each unit of that distance."""
    is_square: int
    """1 on a square grid, where the odd headings are diagonals, which add to the turn penalty."""


def shortest(adjacency: Adjacency, needless: Masks, prices: Prices, origin: int, goal: int) -> Path | None:
    """None if there is no route, or if its costs outgrow their fields."""
    size = len(adjacency.site)
    ticks, nodes = scratch("shortest_ticks", size, np.int32), scratch("shortest_nodes", size, _NODE)
    entries, ring = (
        scratch("shortest_entries", len(needless) + 2, _ENTRY),
        scratch("shortest_ring", _RING, np.int32),
    )
    steps = scratch("shortest_steps", 3 * size, np.int64)
    length, packed = _search(
        *adjacency[:4], needless, *prices, origin, goal, ticks, nodes, entries, ring, steps
    )
    if length < 0:
        return None
    fuel, risk, exposure = (packed >> shift & most for shift, most in _FIELDS)
    return Path((ticks.item(goal), fuel, risk, exposure), steps[: 3 * length].reshape(-1, 3)[::-1].copy())


@kernel
def _search(
    first: Ints,
    head: Ints,
    kind: Ints,
    heading: NDArray[np.int8],
    needless: Masks,
    kinds: Longs,
    spots: Ints,
    rate: int,
    is_square: int,
    origin: int,
    goal: int,
    ticks: Ints,
    nodes: NDArray[Any],
    entries: NDArray[Any],
    ring: Ints,
    steps: Longs,
) -> tuple[int, int]:
    for node in range(len(ticks)):
        ticks[node] = FAR
    for bucket in range(_RING):
        ring[bucket] = -1
    x, y, z, root = spots[goal, 0], spots[goal, 1], spots[goal, 2], nodes[origin]
    now = (
        max(abs(spots[origin, 0] - x), abs(spots[origin, 1] - y), abs(spots[origin, 2] - z))
        * rate
        // RATE_UNIT
    )
    ticks[origin], root.packed, root.turn_penalty, root.edge, root.is_queued = 0, 0, 0, -1, 1
    entries[0].node, entries[0].due, entries[0].next, ring[now & _RING - 1] = origin, now, -1, 0
    used, done, later, every_cost = 1, 0, -1, 0
    while done < used and now <= ticks[goal]:
        current, ring[now & _RING - 1] = ring[now & _RING - 1], -1
        while current >= 0:
            entry = entries[unsigned(current)]
            if entry.due != now:
                entry.next, later, current = later, current, entry.next
                continue
            at, current, done = unsigned(entry.node), entry.next, done + 1
            here, time, start = nodes[at], ticks[at], first[at]
            if not here.is_queued:
                continue
            count, here.is_queued, every_cost = first[unsigned(at + 1)] - start, 0, every_cost | here.packed
            if used + count > len(entries):
                return -1, 0
            skipped, facing = (
                (whole(needless[unsigned(here.edge)]), whole(heading[unsigned(here.edge)]))
                if here.edge >= 0
                else (0, -1)
            )
            for block in range(0, count, MASKED):
                wanted, skipped = ((1 << min(MASKED, count - block)) - 1) & ~skipped, 0
                while wanted:
                    edge = unsigned(start + block + lowest_bit(wanted))
                    wanted &= wanted - 1
                    other, step = unsigned(head[edge]), unsigned(kind[edge])
                    arrival = time + kinds[step, 0]
                    if arrival > ticks[other] or arrival >= FAR:
                        continue
                    there, packed = nodes[other], here.packed + kinds[step, 1]
                    turn_penalty = (
                        here.turn_penalty
                        + kinds[step, 2]
                        + (heading[edge] & is_square)
                        + TURN * (heading[edge] != facing)
                    )
                    is_sooner = arrival < ticks[other]
                    if not (
                        is_sooner
                        | (packed < there.packed)
                        | ((packed == there.packed) & (turn_penalty < there.turn_penalty))
                    ):
                        continue
                    there.packed, there.turn_penalty, there.edge, there.tail = packed, turn_penalty, edge, at
                    if is_sooner or not there.is_queued:
                        apart = max(
                            abs(spots[other, 0] - x), abs(spots[other, 1] - y), abs(spots[other, 2] - z)
                        )
                        due, child = arrival + apart * rate // RATE_UNIT, entries[unsigned(used)]
                        child.node, child.due, child.next = other, due, ring[due & _RING - 1]
                        ticks[other], there.is_queued, ring[due & _RING - 1], used = (
                            arrival,
                            1,
                            used,
                            used + 1,
                        )
        if ring[now & _RING - 1] < 0:
            ring[now & _RING - 1], later = later, -1
            now += 1
    if ticks[goal] == FAR or every_cost & GUARDS:
        return -1, 0
    length, node = 0, goal
    while node != origin:
        last = nodes[node]
        steps[3 * length], steps[3 * length + 1], steps[3 * length + 2] = (
            last.edge,
            kinds[kind[last.edge], 3],
            ticks[last.tail],
        )
        length, node = length + 1, last.tail
    return length, nodes[goal].packed
