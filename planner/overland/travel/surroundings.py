"""What the engine needs to know of a way besides its steps: their dice, and the ways back to it."""

import numpy as np

from overland.maps.graph import CHAIN, Graph
from overland.search.arrays import Flags, Ints
from overland.travel.engine.state import NONE, ON_THE_WAY, Records

_FARTHEST_ASTRAY = 4
"""In tiles from the way. A party that would drift further finds its bearings."""


def salt(graph: Graph, steps: Records) -> list[int]:
    """What makes each step's dice its own, whatever else the map gains. A stay has the next step's."""
    salts = [0]
    for edge in reversed(steps["edge"].tolist()):
        if edge == NONE:
            salts.append(salts[-1])
        elif (chain := graph.chain.item(edge)) == NONE:
            salts.append(graph.head.item(edge) + 1)
        else:
            behind = graph.along[tail][1] if (tail := graph.tail.item(edge)) in graph.along else 0
            salts.append(graph.chains[chain].token << 20 | behind)
    return salts[:0:-1]


def in_stretches(steps: Records) -> Records:
    """A change of transport ends a leg too, so that a party that strays never skips one."""
    steps, changes = steps.copy(), np.diff(steps["transport"]) != 0
    steps["leg"][1:] += np.cumsum(changes)
    steps["ends_leg"][:-1] |= changes
    return steps


def homeward(graph: Graph, is_open: list[Flags], steps: Records) -> Ints:
    """A breadth-first search from each leg, so that no stop is skipped. Ties go to the later step.

    `is_open` has the edges of each transport.
    """
    open_edges = [np.flatnonzero(flags & (graph.heading != CHAIN)) for flags in is_open]
    ways_back = np.full((steps["leg"].max() + 1, graph.size), NONE, np.int32)
    for leg, home in enumerate(ways_back):
        numbers = np.flatnonzero((steps["leg"] == leg) & (steps["edge"] != NONE))
        joins, edges = np.full(graph.size, NONE), open_edges[steps["transport"][numbers].max(initial=0)]
        joins[steps["to"][numbers]] = numbers
        home[joins != NONE] = ON_THE_WAY - joins[joins != NONE]
        for _ in range(_FARTHEST_ASTRAY):
            is_reached = joins != NONE
            ring = edges[is_reached[graph.head[edges]] & ~is_reached[graph.tail[edges]]]
            ring = ring[np.argsort(joins[graph.head[ring]], kind="stable")]
            home[graph.tail[ring]], joins[graph.tail[ring]] = ring, joins[graph.head[ring]]
    return ways_back
