"""What a GM would name a route or a leg after: places, named roads, and points of the compass."""

import math
from functools import lru_cache
from typing import NamedTuple

from overland.limits import LIMITS
from overland.maps import geometry
from overland.maps.atlas import NONE, Atlas
from overland.maps.graph import Graph
from overland.planning.trip import Trip

_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Landmarks(NamedTuple):
    """By node of the graph."""

    places: dict[int, str]
    roads: dict[int, str]


@lru_cache(maxsize=2 * LIMITS.cached_maps)
def landmarks_of(graph: Graph, atlas: Atlas) -> Landmarks:
    places = {node: name for node, name in graph.node_places.items() if not atlas.places[name].junction}
    roads = {
        y * atlas.width + x: path.name
        for path, tiles in zip(reversed(atlas.file.paths), reversed(atlas.path_tiles), strict=True)
        if path.kind == "road" and path.name and not path.hidden
        for x, y in tiles
    }
    return Landmarks(places, roads)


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
