"""The graph as one trip may use it: a copy for each leg, less what it avoids."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.maps.graph import CHAIN, Graph
from overland.search import detours
from overland.search.arrays import Adjacency, Flags, Ints, Longs, Masks, Reversed, offsets, reverse


class Leg(NamedTuple):
    to: int
    paces: tuple[str, ...] | None = None
    stay: Fraction = Fraction(0)
    noise: int = 0
    open_edges: Flags | None = None
    days: int = 0
    """The whole days among the hours of `stay`."""


class Overlaid(NamedTuple):
    """The map's own graph as one trip meets it: with its closures, and without the roads that it avoids."""

    edge_classes: list[EdgeClass]
    kind: Ints
    """By edge."""
    site: Ints
    """By node."""


@dataclass(frozen=True, eq=False)
class SearchGraph:
    """A search graph, with the way back from it to the map."""

    adjacency: Adjacency
    edge_classes: tuple[EdgeClass, ...]
    """By kind. The last is bare ground, for a camp at a start that has no tile."""
    graph_node: Ints
    graph_edge: Ints
    """NONE for the hours spent at a stop."""

    @cached_property
    def reversed(self) -> Reversed:
        return reverse(self.adjacency)

    @cached_property
    def mirrored(self) -> Reversed:
        """The graph as a sweep must see it to measure from the origin."""
        adjacency = self.adjacency
        return Reversed(
            adjacency.first, adjacency.head, adjacency.kind, np.arange(len(adjacency.head), dtype=np.int32)
        )

    @cached_property
    def needless_after(self) -> Masks:
        return detours.forwards(self.adjacency)

    @cached_property
    def needless_before(self) -> Masks:
        return detours.backwards(self.adjacency, self.reversed)

    def along(self, origin: int, edges: Longs) -> "SearchGraph":
        """Only these edges, one after another. Its nodes and edges point into this search graph."""
        nodes = np.concatenate([[origin], self.adjacency.head[edges]]).astype(np.int32)
        steps = np.arange(len(edges), dtype=np.int32)
        return self._part(nodes, edges, steps, steps + 1)

    def around(self, origin: int, edges: Longs, radius: int) -> "SearchGraph":
        """These edges, and the tiles within a few steps. Its nodes and edges point into this search graph."""
        adjacency, nodes = self.adjacency, self.nodes_around(origin, edges, radius)
        edges = np.sort(np.concatenate([edges, self._steps_from(nodes)]))
        heads = np.searchsorted(nodes, adjacency.head[edges])
        kept = (nodes.take(heads, mode="clip") == adjacency.head[edges]) & (np.diff(edges, prepend=-1) > 0)
        tails = np.searchsorted(adjacency.first[nodes], edges[kept], side="right") - 1
        return self._part(nodes, edges[kept], tails.astype(np.int32), heads[kept])

    def nodes_around(self, origin: int, edges: Longs, radius: int) -> Ints:
        is_near = np.zeros(len(self.graph_node), np.bool_)
        is_near[origin] = is_near[self.adjacency.head[edges]] = True
        for _ in range(radius):
            is_near[self.adjacency.head[self._steps_from(np.flatnonzero(is_near))]] = True
        return np.flatnonzero(is_near).astype(np.int32)

    def _steps_from(self, nodes: Ints | Longs) -> Longs:
        """The edges from tile to tile that leave these nodes."""
        first = self.adjacency.first
        counts = first[nodes + 1] - first[nodes]
        edges = np.repeat(first[nodes] - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        return np.asarray(edges[self.adjacency.heading[edges] != CHAIN])

    def _part(self, nodes: Ints, edges: Longs, tails: Ints, heads: Ints | Longs) -> "SearchGraph":
        whole = self.adjacency
        part = Adjacency(
            offsets(tails, len(nodes)),
            heads.astype(np.int32),
            whole.kind[edges],
            whole.heading[edges],
            whole.site[nodes],
            whole.pump[nodes],
        )
        return SearchGraph(part, self.edge_classes, nodes, edges.astype(np.int32))


_plain: WeakKeyDictionary[Graph, dict[bool, SearchGraph]] = WeakKeyDictionary()


def plain_search_graph(graph: Graph, bare: EdgeClass, refuels: bool) -> SearchGraph:
    search_graphs = _plain.setdefault(graph, {})
    if refuels not in search_graphs:
        adjacency = Adjacency(
            graph.first, graph.head, graph.kind, graph.heading, graph.site, graph.pump & refuels
        )
        nodes, edges = np.arange(graph.size, dtype=np.int32), np.arange(len(graph.head), dtype=np.int32)
        search_graphs[refuels] = SearchGraph(adjacency, (*graph.edge_classes, bare), nodes, edges)
    return search_graphs[refuels]


def layered_search_graph(
    plain: SearchGraph, graph: Graph, legs: list[Leg], overlaid: Overlaid
) -> SearchGraph:
    """Node n of leg k is k * graph.size + n. Reaching a stop moves the party to the next leg's copy."""
    require_within(len(legs) * len(graph.head), LIMITS.search_edges, "steps to search", "Use fewer stops.")
    shared, kind, site = overlaid
    edge_classes, size = list(shared), graph.size
    shifts: dict[tuple[str, ...] | None, int] = {None: 0}
    stays: list[int] = []
    parts: list[tuple[NDArray[Any], ...]] = []
    for number, leg in enumerate(legs):
        if leg.paces not in shifts:
            shifts[leg.paces] = len(edge_classes)
            edge_classes += [edge_class._replace(paces=leg.paces) for edge_class in shared]
        edge = plain.graph_edge if leg.open_edges is None else np.flatnonzero(leg.open_edges)
        head, onward = graph.head[edge] + number * size, min(number + 1, len(legs) - 1) * size + leg.to
        if leg.stay:
            # The hours at a stop are a step from a node of their own, on the ground of the stop.
            kinds_there = [site[leg.to], *kind[graph.head == leg.to]]
            there = next((shared[it] for it in kinds_there if it != NONE), plain.edge_classes[-1])
            stop = len(legs) * size + len(stays)
            parts.append(tuple(np.array([[stop], [onward], [len(edge_classes)], [CHAIN], [NONE]], np.int32)))
            edge_classes.append(there._replace(stay=leg.stay, noise=leg.noise))
            stays.append(leg.to)
            onward = stop
        head[graph.head[edge] == leg.to] = onward
        parts.append(
            (
                graph.tail[edge] + number * size,
                head,
                kind[edge] + shifts[leg.paces],
                graph.heading[edge],
                edge,
            )
        )
    tails, heads, kinds, headings, edges = (
        np.concatenate(column).astype(np.int32) for column in zip(*parts, strict=True)
    )
    order = np.argsort(tails, kind="stable")
    nodes = np.concatenate([np.tile(plain.graph_node, len(legs)), stays]).astype(np.int32)
    first, pump = offsets(tails, len(nodes)), plain.adjacency.pump[nodes]
    adjacency = Adjacency(
        first, heads[order], kinds[order], headings[order].astype(np.int8), site[nodes], pump
    )
    return SearchGraph(adjacency, (*edge_classes, plain.edge_classes[-1]), nodes, edges[order])
