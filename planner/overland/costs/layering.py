"""A search graph with a copy of the map's for each leg and each transport."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.costs.days.calendar import HOUR
from overland.costs.search_graph import Leg, Overlaid, SearchGraph
from overland.costs.transport.transfers import Transfers
from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.maps.graph import CHAIN, Graph
from overland.search.arrays import Adjacency, Flags, Ints, Longs, offsets


class Layering:
    """Node n of a leg's layer is (leg * layers + layer) * graph.size + n, and the nodes of stays come last.

    Reaching a stop moves the party to the next leg's copy. A change of transport is part of the step that
    follows it. The edge classes start with the map's own, once for each transport.
    """

    def __init__(self, graph: Graph, overlaid: Overlaid, transfers: Transfers, windows: list[int]) -> None:
        self._graph, self._overlaid, self._transfers, self._windows = graph, overlaid, transfers, windows
        self._layers, self._edge_classes = transfers.layers, list[EdgeClass]()
        self._shifts: dict[tuple[object, ...], int] = {}
        self._kinds: dict[EdgeClass, int] = {}
        self._parts: list[tuple[NDArray[Any], ...]] = []
        self._stays: list[tuple[int, int]] = []
        for transport in range(len(windows)):
            self._shift(transport, None)
        self._admitted = [
            transfers.admits(it, overlaid.edge_classes)[overlaid.kind] for it in range(len(windows))
        ]

    def laid(
        self,
        legs: list[Leg],
        has_goal: bool,
        start: tuple[int, Fraction | None],
        pump: Flags,
        bare: EdgeClass,
    ) -> SearchGraph:
        """`start` is the origin, with the boarding that the party's first step begins with."""
        graph, layers = self._graph, self._layers
        advice = "Use fewer stops." if len(layers) == 1 else "Use fewer stops or ways of travelling."
        require_within(
            len(legs) * len(layers) * len(graph.head), LIMITS.search_edges, "steps to search", advice
        )
        changes, self._legs = list(self._transfers.changes()), legs
        for number, leg in enumerate(legs):
            onward = [self._onward(number, layer, has_goal) for layer in range(len(layers))]
            for source, target, nodes in (*((it, it, None) for it in range(len(layers))), *changes):
                transport = layers[target].transport
                if leg.transport not in (None, transport):
                    continue
                edges = self._edges(leg, transport, nodes, onward[target] is not None)
                heads = graph.head[edges] + self._first_node(number, target)
                if (node := onward[target]) is not None:
                    heads[graph.head[edges] == leg.to] = node
                kinds = self._overlaid.kind[edges] + self._shift(transport, leg.paces)
                tails = graph.tail[edges]
                if source != target:
                    for boards, hours in self._transfers.boardings(transport, tails):
                        kinds[boards] = self._boarded(kinds[boards], hours)
                elif number == source == 0 and start[1] is not None:
                    kinds[tails == start[0]] = self._boarded(kinds[tails == start[0]], start[1])
                tails += self._first_node(number, source)
                self._parts.append((tails, heads, kinds, graph.heading[edges], edges))
        return self._joined(pump, bare)

    def _first_node(self, leg: int, layer: int) -> int:
        return (leg * len(self._layers) + layer) * self._graph.size

    def _shift(self, transport: int, paces: tuple[str, ...] | None) -> int:
        if (transport, paces) not in self._shifts:
            self._shifts[transport, paces] = len(self._edge_classes)
            self._edge_classes += [
                it._replace(transport=transport, paces=paces) for it in self._overlaid.edge_classes
            ]
        return self._shifts[transport, paces]

    def _kind(self, edge_class: EdgeClass) -> int:
        if edge_class not in self._kinds:
            self._kinds[edge_class] = len(self._edge_classes)
            self._edge_classes.append(edge_class)
        return self._kinds[edge_class]

    def _edges(self, leg: Leg, transport: int, nodes: Flags | None, ends: bool) -> Longs:
        graph, wanted = self._graph, self._admitted[transport]
        wanted = wanted if leg.open_edges is None else wanted & leg.open_edges
        wanted = wanted if nodes is None else wanted & nodes[graph.tail]
        if ends and not self._transfers.can_stop(transport)[leg.to]:
            wanted = wanted & (graph.head != leg.to)
        return np.flatnonzero(wanted)

    def _onward(self, number: int, layer: int, has_goal: bool) -> int | None:
        """Where reaching the end of a leg in this layer leads. A trip's goal is one node, however it came."""
        leg, transport = self._legs[number], self._layers[layer].transport
        if number + 1 == len(self._legs):
            return self._first_node(number, 0) + leg.to if has_goal else None
        onward = self._first_node(number + 1, layer) + leg.to
        if not leg.stay:
            return onward
        # The hours at a stop are a step from a node of their own, on the ground of the stop.
        shared, kind, site = self._overlaid
        there = next(
            (shared[it] for it in (site[leg.to], *kind[self._graph.head == leg.to]) if it != NONE), None
        )
        hours = leg.stay + leg.days * Fraction(self._windows[transport] - max(self._windows), HOUR)
        stop = self._first_node(len(self._legs), 0) + len(self._stays)
        self._stays.append((leg.to, layer))
        if there is not None:
            stay = self._kind(there._replace(transport=transport, stay=hours, noise=leg.noise))
            self._parts.append(tuple(np.array([[stop], [onward], [stay], [CHAIN], [NONE]], np.int32)))
        return stop

    def _boarded(self, kinds: Ints, hours: Fraction) -> Ints:
        different, inverse = np.unique(kinds, return_inverse=True)
        boarded = [self._kind(self._edge_classes[it]._replace(boarding=hours)) for it in different.tolist()]
        return np.array(boarded, np.int32)[inverse]

    def _joined(self, pump: Flags, bare: EdgeClass) -> SearchGraph:
        graph, site, shared = self._graph, self._overlaid.site, len(self._overlaid.edge_classes)
        tails, heads, kinds, headings, edges = (
            np.concatenate(column, dtype=np.int32) for column in zip(*self._parts, strict=True)
        )
        stays, layers = np.array(self._stays, np.int32).reshape(-1, 2).T

        def by_node(by_layer: list[NDArray[Any]]) -> NDArray[Any]:
            rows = np.array(by_layer)
            return np.concatenate([np.tile(rows.ravel(), len(self._legs)), rows[layers, stays]])

        nodes = by_node([np.arange(graph.size, dtype=np.int32)] * len(self._layers))
        sites = by_node([np.where(site == NONE, site, site + it.transport * shared) for it in self._layers])
        is_sorted = (tails[:-1] <= tails[1:]).all()
        order = slice(None) if is_sorted else np.argsort(tails, kind="stable")
        adjacency = Adjacency(
            offsets(tails, len(nodes)),
            heads[order],
            kinds[order],
            headings[order].astype(np.int8),
            sites,
            by_node(self._transfers.pumps(pump)),
        )
        return SearchGraph(adjacency, (*self._edge_classes, bare), nodes, edges[order])
