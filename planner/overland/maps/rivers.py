"""Which steps a boat can make on rivers, and how the water flows along each."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from overland.maps.atlas import NONE, Atlas
from overland.maps.edge_class import EdgeClass
from overland.maps.tiles import Ints

_NO_RIVER, _ACROSS_A_BEND, _JOINING, _ALONG = range(4)


def with_currents(
    atlas: Atlas,
    tails: Ints,
    heads: Ints,
    kinds: Ints,
    known: list[EdgeClass],
    number: Callable[[EdgeClass], int],
) -> Ints:
    """The steps' classes, told apart by their current.

    A boat keeps to a river's own course. It enters one from anywhere else, but from another river only where
    one of the two begins or ends.
    """
    size, currents = atlas.terrain.size, [Fraction(0)] * _ALONG
    river, is_end = np.full(size, NONE), np.zeros(size, np.bool_)
    courses, flows = [], []
    for index, (path, tiles) in enumerate(zip(atlas.file.paths, atlas.path_tiles, strict=True)):
        if path.kind == "river":
            nodes = np.array(tiles, np.int64) @ (1, atlas.width)
            river[nodes], is_end[nodes[[0, -1]]] = index, True
            for way, sign in ((nodes, 1), (nodes[::-1], -1)):
                courses.append(way[:-1] * size + way[1:])
                flows.append(np.full(len(way) - 1, len(currents)))
                currents.append(sign * Fraction(path.current).limit_denominator(100))
    if not courses:
        return kinds
    edges = np.flatnonzero(river[heads] != NONE)
    tail, head = tails[edges].astype(np.int64), heads[edges]
    joins = (river[tail] == NONE) | is_end[tail] | is_end[head]
    flow = np.select([river[tail] == river[head], joins], [_ACROSS_A_BEND, _JOINING], _NO_RIVER)
    _, along, course = np.intersect1d(tail * size + head, np.concatenate(courses), return_indices=True)
    flow[along] = np.concatenate(flows)[course]
    pairs, inverse = np.unique(kinds[edges].astype(np.int64) * len(currents) + flow, return_inverse=True)

    def marked(kind: int, how: int) -> EdgeClass:
        if how == _ACROSS_A_BEND:
            return known[kind]._replace(port_of=())  # Or a port there would be a way round the current.
        return known[kind] if how == _NO_RIVER else known[kind]._replace(current=currents[how])

    kinds = kinds.copy()
    kinds[edges] = np.array([number(marked(*divmod(it, len(currents)))) for it in pairs.tolist()])[inverse]
    return kinds
