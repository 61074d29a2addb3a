"""Which pairs of steps are never worth making, because one step of the same kind does as well.

On a grid that halves what every search must try: after a step east, only three of the eight neighbours
could not have been entered from the tile before.
"""

import numpy as np

from overland.search.arrays import Adjacency, Flags, Ints, Masks, Reversed
from overland.search.jit import kernel

MASKED = 16
"""A mask has a bit for each of a node's first edges. Those beyond are always tried."""


def forwards(adjacency: Adjacency) -> Masks:
    """By edge: which of the edges that leave its head are needless after it."""
    masks = np.zeros(len(adjacency.head), np.uint16)
    seen = np.full((len(adjacency.site), 2), -1, np.int32)
    _mark(adjacency.first, adjacency.head, adjacency.kind, adjacency.pump, True, seen, masks)
    return masks


def backwards(adjacency: Adjacency, edges: Reversed) -> Masks:
    """By entry of `edges`: which of the edges that enter its tail are needless before it."""
    masks = np.zeros(len(edges.tail), np.uint16)
    seen = np.full((len(adjacency.site), 2), -1, np.int32)
    _mark(edges.first, edges.tail, edges.kind, adjacency.pump, False, seen, masks)
    return masks


@kernel
def _mark(
    first: Ints, other: Ints, kind: Ints, pump: Flags, is_forwards: bool, seen: Ints, masks: Masks
) -> None:
    """A detour by a pump can pay, unless it sets out from one."""
    for node in range(len(first) - 1):
        for edge in range(first[node], first[node + 1]):
            seen[other[edge], 0], seen[other[edge], 1] = node, kind[edge]
        for edge in range(first[node], first[node + 1]):
            start = first[other[edge]]
            for bit in range(min(MASKED, first[other[edge] + 1] - start)):
                end, last_kind = other[start + bit], kind[start + bit if is_forwards else edge]
                if pump[node if is_forwards else end] or not pump[other[edge]]:
                    masks[edge] |= (
                        end == node or (seen[end, 0] == node and seen[end, 1] == last_kind)
                    ) << bit
