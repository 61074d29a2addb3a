"""Maps and routes as networkx graphs. A node is (x, y) for a tile, or the name of a place with no tile."""

from collections.abc import Iterator, Sequence
from typing import Any

import networkx as nx
import numpy as np

from overland.costs.request import Travel
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.maps.atlas import NONE, Atlas
from overland.maps.edge_class import EdgeClass
from overland.maps.positions import OnLink
from overland.models import Tile
from overland.routes.reply import Route

Node = Tile | str
Data = dict[str, Any]
_PLACE_FLAGS = ("fuel", "hidden", "hostile", "lodging", "station", "junction")


def map_to_networkx(world: Map, travel: Travel | None = None) -> "nx.MultiDiGraph[Node]":
    """Every step that the party can take, with its `hours` in clear daylight at its fastest pace.

    A link or a stretch of railway is one edge each way. A static graph knows no nights, camps, forecast or
    fuel: its shortest path takes as long as a plan with `clock=False`. Hidden places and links are there
    only with `travel.secrets`.

    >>> from overland.costs.world import load_map
    >>> graph = map_to_networkx(load_map("three-roads"))
    >>> nx.has_path(graph, "Enclave Sentius", "Phoenix")
    True
    """
    travel = (travel or Travel()).model_copy(update={"clock": False})
    trip, atlas = Trip(world, travel, 0, None), world.atlas
    graph = _empty(world)
    nodes: dict[int, Node] = {}
    for number, code in enumerate(atlas.terrain.ravel().tolist()):
        nodes[number] = tile = (number % atlas.width, number // atlas.width)
        graph.add_node(tile, terrain=atlas.terrain_names[code], number=atlas.number(tile))
    for name, number in reversed(trip.graph.place_nodes.items()):
        graph.add_node(nodes.setdefault(number, name), **_place(atlas, name))
    graph.add_edges_from((nodes[tail], nodes[head], data) for tail, head, data in _edges(trip))
    return graph


def routes_to_networkx(world: Map, routes: Sequence[Route]) -> "nx.MultiDiGraph[Node]":
    """The routes' steps, on the nodes of `map_to_networkx`. Each edge names its `route`, and has its `pace`,
    its `transport`, and its `start` and `end` in hours since departure.
    `graph["routes"]` has each route's totals."""
    graph, atlas = _empty(world), world.atlas
    graph.graph["routes"] = [{"name": r.name, "id": r.id, **r.totals.model_dump()} for r in routes]
    for route in routes:
        here, start = None if isinstance(route.start, OnLink) else route.start, None
        graph.add_nodes_from([] if here is None else [here])
        for step in route.steps or []:
            start = step.start if start is None else start
            if not isinstance(step.to, OnLink):
                if here is not None:
                    own = step.model_dump(include={"pace", "transport", "end"})
                    graph.add_edge(here, step.to, route=route.name, start=start, **own)
                here, start = step.to, None
    for place in reversed(atlas.file.places):
        node = atlas.place_tiles.get(place.name, place.name)
        if node in graph and not (place.hidden and place.at is not None):
            graph.add_node(node, **_place(atlas, place.name))
    return graph


def _empty(world: Map) -> "nx.MultiDiGraph[Node]":
    return nx.MultiDiGraph(name=world.name, ruleset=world.rules.id, unit=world.rules.ruleset.measure.unit)


def _place(atlas: Atlas, name: str) -> Data:
    place = atlas.places[name]
    position = {"position": place.position} if place.position else {}
    return {"place": name, **position, **{flag: True for flag in _PLACE_FLAGS if getattr(place, flag)}}


def _edges(trip: Trip) -> Iterator[tuple[int, int, Data]]:
    graph, search_graph, per_hour = trip.graph, trip.search_graph, trip.tables.ticks_per_hour
    ticks = np.full(len(graph.head), NONE, np.int64)
    ticks[search_graph.graph_edge] = trip.tables.quickest[0][search_graph.adjacency.kind]
    described = [_described([ground]) for ground in graph.edge_classes]
    steps = np.flatnonzero((ticks > 0) & (graph.chain == NONE))
    columns = (column[steps].tolist() for column in (graph.tail, graph.head, graph.kind, ticks))
    for tail, head, ground, cost in zip(*columns, strict=True):
        yield tail, head, {"hours": cost / per_hour, **described[ground]}
    for chain in graph.chains:
        if (ticks[chain.edges] > 0).all():
            data = _described([graph.edge_classes[ground] for ground in graph.kind[chain.edges]])
            hours = int(ticks[chain.edges].sum()) / per_hour
            yield chain.nodes[0], chain.nodes[-1], {"hours": hours, **data, "link": chain.name}


def _described(grounds: list[EdgeClass]) -> Data:
    first = grounds[0]
    marks = {"road": first.road, "river": first.river, "rail": first.rail, "faction": first.faction}
    return {
        "length": float(sum(ground.length for ground in grounds)),
        "terrain": ", ".join(dict.fromkeys(ground.terrain for ground in grounds)),
        **{key: value for key, value in marks.items() if value},
    }
