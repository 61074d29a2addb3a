"""Which pairs of steps are never worth making, because one step of the same kind does as well.

On a grid that halves what every search must try: after a step east, only three of the eight neighbours
could not have been entered from the tile before.
"""

import numpy as np

from overland.search.arrays import Adjacency, Flags, Ints, Longs, Masks, Reversed
from overland.search.jit import kernel, unsigned

MASKED = 16
"""A mask has a bit for each of a node's first edges. Those beyond are always tried."""


def forwards(adjacency: Adjacency) -> Masks:
    """By edge: which of the edges that leave its head are needless after it."""
    masks = np.zeros(len(adjacency.head), np.uint16)
    seen = np.full(len(adjacency.site), -1, np.int64)
    _mark(adjacency.first, adjacency.head, adjacency.kind, adjacency.pump, True, seen, masks)
    return masks


def backwards(adjacency: Adjacency, edges: Reversed) -> Masks:
    """By entry of `edges`: which of the edges that enter its tail are needless before it."""
    masks = np.zeros(len(edges.tail), np.uint16)
    seen = np.full(len(adjacency.site), -1, np.int64)
    _mark(edges.first, edges.tail, edges.kind, adjacency.pump, False, seen, masks)
    return masks


@kernel
def _mark(
    first: Ints, other: Ints, kind: Ints, pump: Flags, is_forwards: bool, seen: Longs, masks: Masks
) -> None:
    """A detour by a pump can pay, unless it sets out from one. `seen` has the last edge's tail and kind."""
    for node in range(len(first) - 1):
        for edge in range(unsigned(first[node]), unsigned(first[node + 1])):
            seen[unsigned(other[edge])] = node << 32 | kind[edge]
        for edge in range(unsigned(first[node]), unsigned(first[node + 1])):
            middle, mask = unsigned(other[edge]), 0
            start, is_dry = first[middle], not pump[middle]
            for bit in range(min(MASKED, first[unsigned(middle + 1)] - start)):
                end = unsigned(other[unsigned(start + bit)])
                last_kind = kind[unsigned(start + bit) if is_forwards else edge]
                is_needless = (end == node) | (seen[end] == node << 32 | last_kind)
                mask |= (is_needless and (is_dry or pump[unsigned(node) if is_forwards else end])) << bit
            masks[edge] = mask
