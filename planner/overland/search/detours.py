"""Which pairs of steps are never worth making, because one step of the same kind does as well.

On a grid that halves what every search must try: after a step east, only three of the eight neighbours
could not have been entered from the tile before.
"""

import numpy as np

from overland.search.arrays import Adjacency, Ints, Masks, Reversed
from overland.search.jit import kernel

MASKED = 16
"""A mask has a bit for each of a node's first edges. Those beyond are always tried."""


def forwards(adjacency: Adjacency) -> Masks:
    """By edge: which of the edges that leave its head are needless after it."""
    masks = np.zeros(len(adjacency.head), np.uint16)
    _mark(
        adjacency.first,
        adjacency.head,
        adjacency.kind,
        True,
        np.full((len(adjacency.site), 2), -1, np.int32),
        masks,
    )
    masks[adjacency.pump[adjacency.head]] = 0
    return masks


def backwards(adjacency: Adjacency, edges: Reversed) -> Masks:
    """By entry of `edges`: which of the edges that enter its tail are needless before it."""
    masks = np.zeros(len(edges.tail), np.uint16)
    _mark(edges.first, edges.tail, edges.kind, False, np.full((len(adjacency.site), 2), -1, np.int32), masks)
    masks[adjacency.pump[edges.tail]] = 0
    return masks


@kernel
def _mark(first: Ints, other: Ints, kind: Ints, is_forwards: bool, seen: Ints, masks: Masks) -> None:
    for node in range(len(first) - 1):
        for edge in range(first[node], first[node + 1]):
            seen[other[edge], 0], seen[other[edge], 1] = node, kind[edge]
        for edge in range(first[node], first[node + 1]):
            start = first[other[edge]]
            for bit in range(min(MASKED, first[other[edge] + 1] - start)):
                end, last_kind = other[start + bit], kind[start + bit if is_forwards else edge]
                masks[edge] |= (end == node or (seen[end, 0] == node and seen[end, 1] == last_kind)) << bit
