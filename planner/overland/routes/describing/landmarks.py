"""What a GM would name a route or a leg after: places, named roads, and points of the compass."""

import math
from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.maps import geometry
from overland.maps.atlas import NONE, Atlas
from overland.maps.edge_class import EdgeClass
from overland.maps.graph import Graph
from overland.names import fold
from overland.search.arrays import Ints, Longs
from overland.words import number, spoken

_NEAR = 4
_COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Landmarks(NamedTuple):
    """By node of the graph."""

    places: dict[int, str]
    roads: dict[int, str]
    nearest: Ints
    """For each tile, the node of a place within a few tiles, or NONE."""
    towns: Longs
    """The places that stand on tiles."""
    cubes: Longs
    """[axis, town]: where they stand, in coordinates whose largest difference is the distance."""
    bearings: dict[int, str]
    """Of the tiles that have been asked about: "3 tiles north of Aguila"."""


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
    towns = np.array([node for node in reversed(places) if node < atlas.terrain.size], np.int64)
    made = Landmarks(places, roads, _nearest_towns(atlas, towns), towns, np.array(_cube(atlas, towns)), {})
    return _known.setdefault(graph, made)


def _cube(atlas: Atlas, tile: geometry.Whole) -> tuple[geometry.Whole, ...]:
    grid, width = atlas.file.grid or "square", max(1, atlas.width)
    q, r = geometry.to_axial(grid, tile % width, tile // width)
    return (q, r) if grid == "square" else (q, r, q + r)


def _nearest_towns(atlas: Atlas, towns: Longs) -> Ints:
    grid, nearest = atlas.file.grid or "square", np.full(atlas.terrain.size, NONE, np.int32)
    q, r = geometry.to_axial(grid, towns % max(1, atlas.width), towns // max(1, atlas.width))
    steps = [
        (max(abs(a), abs(b), abs(a + b) * (grid != "square")), a, b)
        for a, b in product(range(-_NEAR, _NEAR + 1), repeat=2)
    ]
    for _, across, down in sorted((step for step in steps if step[0] <= _NEAR), reverse=True):
        x, y = geometry.from_axial(grid, q + across, r + down)
        inside = (x >= 0) & (x < atlas.width) & (y >= 0) & (y < atlas.height)
        nearest[(y * atlas.width + x)[inside]] = towns[inside]
    return nearest


def whereabouts(trip: Trip, node: int, at: str = "at") -> str:
    """Such as "at Aguila", "at 0203, north of Aguila" or, with no tile numbers, "just north of Aguila"."""
    known = landmarks_of(trip.graph, atlas := trip.world.atlas)
    if node in known.places or node >= len(known.nearest) or not len(known.towns):
        return f"{at} {trip.areas.label(node)}"
    if atlas.file.numbering is not None:
        there, town = f"{at} {trip.areas.label(node)}", known.nearest.item(node)
        return there if town == NONE else f"{there}, {bearing(trip, town, node)} of {known.places[town]}"
    return known.bearings.get(node) or known.bearings.setdefault(node, _from_nearest_town(trip, known, node))


def _from_nearest_town(trip: Trip, known: Landmarks, node: int) -> str:
    atlas = trip.world.atlas
    steps = np.maximum.reduce(abs(known.cubes - np.array(_cube(atlas, node))[:, None]))
    town = known.towns.item(nearest := steps.argmin())
    return f"{how_far(trip.world, steps.item(nearest))} {bearing(trip, town, node)} of {known.places[town]}"


def how_far(world: Map, tiles: int) -> str:
    """What goes before "north of Aguila"."""
    if tiles == 1:
        return "just"
    if world.rules.ruleset.measure.unit == "tiles":
        return f"{tiles} {'tiles' if world.atlas.file.grid == 'square' else 'hexes'}"
    return f"{number(tiles * world.measurer.tile_length * world.measurer.per_unit, 1)} {world.measurer.unit}"


def has_a_name(trip: Trip, node: int) -> bool:
    """Whether `label` gives words or the GM's own number, and not the planner's coordinates."""
    atlas, known = trip.world.atlas, landmarks_of(trip.graph, trip.world.atlas)
    return node in known.places or atlas.file.numbering is not None or not len(known.towns)


def road_of(trip: Trip, edge: int) -> str | None:
    """The name of the road, link or railway that an edge of the graph is on.

    A route may share a tile with a road that the party avoids, but is not said to follow it.
    """
    graph, atlas = trip.graph, trip.world.atlas
    if (index := graph.chain.item(edge)) == NONE:
        name, avoided = landmarks_of(graph, atlas).roads.get(graph.head.item(edge)), trip.profile.travel.avoid
        return None if name and avoided.links and fold(name) in map(fold, avoided.links) else name
    chain = graph.chains[index]
    return chain.name if chain.link is None else atlas.file.links[chain.link].name


def zone_of(trip: Trip, node: int) -> str | None:
    """A hidden zone has no name here, since a route's name may be read out."""
    atlas = trip.world.atlas
    if node >= atlas.zone.size or (index := atlas.zone.item(node)) == NONE:
        return None
    return None if atlas.file.zones[index].hidden else atlas.file.zones[index].name


def terrain_of(trip: Trip, node: int, edge_class: EdgeClass, edge: int | None = None) -> str:
    """In the GM's own words, where the map has them. `edge` is the one that leads to the node."""
    atlas, graph = trip.world.atlas, trip.graph
    if edge is not None and (index := graph.chain.item(edge)) != NONE:
        link = graph.chains[index].link
        return spoken((link is not None and atlas.file.links[link].terrain) or edge_class.terrain)
    own = atlas.terrain_names[atlas.terrain.item(node)] if node < atlas.terrain.size else None
    return spoken(own or edge_class.terrain)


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
