"""Plain Dijkstra from one node, for the many sweeps that need neither a tank nor a deadline.

A bucket is as wide as the lightest edge, so that the nodes in it can settle in any order.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import FAR, Ints, Longs, Masks, Reversed, scratch
from overland.search.detours import MASKED
from overland.search.jit import kernel, lowest_bit, unsigned, whole

_RING = 1024
_ENTRY = np.dtype([(name, np.int32) for name in ("index", "value", "parent", "next")])


class Spread(NamedTuple):
    source: int
    target: int
    weight: Longs
    """By kind, negative where closed."""
    budget: int
    head_start: Ints
    """A node is left out when its value and its head start together pass the budget; or empty."""
    toll: Ints
    """By node, in sixteenths of the weight of entering it; or empty."""
    stop_at_target: bool
    """Nodes further away than the target may then be left at FAR."""


def spread(edges: Reversed, needless: Masks, query: Spread, value: Ints) -> Longs:
    """Fill `value`. Returns the edges between the target and the source, starting at the target."""
    entries = scratch("spread_entries", len(edges.tail) + 2, _ENTRY)
    path = scratch("spread_path", len(value), np.int64)
    room = value, entries, scratch("spread_ring", _RING, np.int32), path
    length = _spread(*(*edges, needless, *query, *room))
    return path[:length].copy()


@kernel
def _spread(
    first: Ints,
    tail: Ints,
    kind: Ints,
    edge: Ints,
    needless: Masks,
    source: int,
    target: int,
    weight: Longs,
    budget: int,
    head_start: Ints,
    toll: Ints,
    stop_at_target: bool,
    value: Ints,
    entries: NDArray[Any],
    ring: Ints,
    path: Longs,
) -> int:
    """Takes its arguments loose: numba types a named tuple slowly, and this kernel is short."""
    lightest, shift = FAR, 0
    for each in weight:
        lightest = min(lightest, each if each >= 0 else FAR)
    while 2 << shift <= lightest:
        shift += 1
    if len(head_start):
        for node in range(len(value)):
            value[node] = max(0, budget + 1 - head_start[node])
    else:
        for node in range(len(value)):
            value[node] = budget + 1
    for bucket in range(_RING):
        ring[bucket] = -1
    entries[0].index, entries[0].value, entries[0].next = -1, 0, -1
    value[source], ring[0] = 0, 0
    used, done, now, found, last = 1, 0, 0, 0, FAR
    later = -1  # entries in this bucket that are due on a later turn of the ring
    while done < used and now <= last:
        current, ring[now & _RING - 1] = ring[now & _RING - 1], -1
        while current >= 0:
            entry, parent = entries[current], current
            current, reached = entry.next, entry.value
            if reached >> shift != now:
                entry.next, later = later, parent
                continue
            done += 1
            at = tail[unsigned(entry.index)] if entry.index >= 0 else source
            if reached != value[unsigned(at)]:
                continue
            value[unsigned(at)] = ~reached
            if at == target:
                found, last = parent, now if stop_at_target else FAR
            start, extra = first[unsigned(at)], toll[at] if len(toll) else 0
            count = first[unsigned(at + 1)] - start
            skipped = whole(needless[unsigned(entry.index)]) if entry.index >= 0 else 0
            for block in range(0, count, MASKED):
                wanted, skipped = ((1 << min(MASKED, count - block)) - 1) & ~skipped, 0
                while wanted:
                    index = unsigned(start + block + lowest_bit(wanted))
                    wanted &= wanted - 1
                    step, other = weight[unsigned(kind[index])], unsigned(tail[index])
                    offer = reached + step + (step * extra >> 4)
                    # Written without a branch, which could not be predicted.
                    is_better = (offer < value[other]) & (step >= 0)
                    bucket, child = unsigned(offer >> shift & _RING - 1), entries[unsigned(used)]
                    child.index, child.value, child.parent, child.next = index, offer, parent, ring[bucket]
                    value[other] += (offer - value[other]) * is_better
                    ring[bucket] += (used - ring[bucket]) * is_better
                    used += is_better
        if ring[now & _RING - 1] < 0:
            ring[now & _RING - 1], later = later, -1
            now += 1
    for node in range(len(value)):
        value[node] = ~value[node] if value[node] < 0 else FAR
    length = 0
    while found:
        path[length], found = edge[entries[found].index], entries[found].parent
        length += 1
    return length
