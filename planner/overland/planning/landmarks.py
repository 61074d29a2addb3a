"""What a GM would name a route or a leg after: places, named roads, and points of the compass."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from overland.maps import geometry
from overland.maps.atlas import NONE, Atlas
from overland.maps.graph import Graph
from overland.planning.trip import Trip
from overland.search.arrays import Longs

_NEAR = 4
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Landmarks(NamedTuple):
    """By node of the graph."""

    places: dict[int, str]
    roads: dict[int, str]
    towns: Longs
    """The places that are on tiles."""


_known: WeakKeyDictionary[Graph, Landmarks] = WeakKeyDictionary()


def landmarks_of(graph: Graph, atlas: Atlas) -> Landmarks:
    if known := _known.get(graph):
        return known
    places = {node: name for node, name in graph.node_places.items() if not atlas.places[name].junction}
    roads = {
        y * atlas.width + x: path.name
        for path, tiles in zip(reversed(atlas.file.paths), reversed(atlas.path_tiles), strict=True)
        if path.kind == "road" and path.name and not path.hidden
        for x, y in tiles
    }
    towns = np.array([node for node in places if node < atlas.terrain.size], np.int64)
    return _known.setdefault(graph, Landmarks(places, roads, towns))


def whereabouts(trip: Trip, node: int) -> str:
    """A place by its name; a tile by its number, and by the place that it is near."""
    atlas, label = trip.world.atlas, trip.areas.label(node)
    places, _, towns = landmarks_of(trip.graph, atlas)
    if node in places or node >= atlas.terrain.size or atlas.file.grid is None or not len(towns):
        return label
    steps = geometry.distance(
        atlas.file.grid, towns % atlas.width, towns // atlas.width, (node % atlas.width, node // atlas.width)
    )
    town = towns.item(steps.argmin())
    return f"{label}, {bearing(trip, town, node)} of {places[town]}" if steps.min() <= _NEAR else label


def centre_of(trip: Trip, node: int) -> tuple[float, float] | None:
    atlas, tile = trip.world.atlas, trip.graph.tile.item(node)
    if tile == NONE or atlas.file.grid is None:
        return None
    return geometry.centre(atlas.file.grid, tile % atlas.width, tile // atlas.width)


def compass(east: float, south: float) -> str:
    return _COMPASS[round(math.atan2(south, east) / (math.pi / 4)) % 8]


def bearing(trip: Trip, start: int, end: int) -> str:
    """Empty where the map does not say."""
    here, there = centre_of(trip, start), centre_of(trip, end)
    return compass(there[0] - here[0], there[1] - here[1]) if here and there and here != there else ""
