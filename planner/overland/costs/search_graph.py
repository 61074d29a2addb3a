"""The graph as one trip may use it, and parts of that."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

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
    transport: int | None = None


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
    def transport(self) -> Ints:
        """By kind."""
        return np.array([it.transport for it in self.edge_classes], np.int32)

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

    def following(self, origin: int, goal: int, graph_edges: list[int]) -> "tuple[SearchGraph, int] | int":
        """Every way to make these steps of the map, by any transport, and the node at which those end.

        Where none gets to the goal, it gives how many of the steps can be made.
        """
        first, heads = self.adjacency.first, self.adjacency.head
        states, found = [(0, origin)], list[tuple[int, int, int]]()
        numbers = {states[0]: 0}
        for tail, (made, node) in enumerate(states):
            start = first.item(node)
            for edge, own in enumerate(self.graph_edge[start : first.item(node + 1)].tolist(), start):
                if own == NONE or own in graph_edges[made : made + 1]:
                    if (state := (made + (own != NONE), heads.item(edge))) not in numbers:
                        numbers[state] = len(states)
                        states.append(state)
                    found.append((edge, tail, numbers[state]))
        if (end := numbers.get((len(graph_edges), goal))) is None:
            return max(made for made, _ in states)
        edges, tails, ends = np.array(found, np.int64).reshape(-1, 3).T
        nodes = np.array([node for _, node in states], np.int32)
        return self._part(nodes, edges, tails.astype(np.int32), ends), end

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
        is_done = np.zeros_like(is_near)
        for _ in range(radius):
            rim, is_done = np.flatnonzero(is_near > is_done), is_near.copy()
            is_near[self.adjacency.head[self._steps_from(rim)]] = True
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
