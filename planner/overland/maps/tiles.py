"""The ground of each tile, and the steps between tiles."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.maps.atlas import IMPASSABLE, NONE, Atlas
from overland.maps.edge_class import EdgeClass
from overland.maps.schema import Place
from overland.models import Tile
from overland.names import fold

Ints = NDArray[np.int32]


class Reading(NamedTuple):
    """How a ruleset reads the map: what its terrains are, and which details it tells apart."""

    terrain: list[str]
    """The ruleset's name for each of the atlas's terrains."""
    tables: list[str | None]
    """The encounter table of each of them."""
    default_terrain: str
    tile_length: Fraction | int
    barriers: frozenset[str]
    corners: bool
    river_terrain: str | None
    river_table: str | None
    road_terrain: str | None
    rail: bool
    boats: bool
    """Whether some transport follows rivers."""
    diagonal: bool
    from_terrain: bool


def place_marks(places: list[Place], secrets: bool) -> dict[str, Any]:
    """What places add to the ground that they stand on. A hidden lair is still there."""
    usable = [place for place in places if secrets or not place.hidden]
    return {
        "place": any(not place.hostile and not place.junction for place in usable),
        "hostile_place": any(place.hostile for place in places),
        "pump": any(place.fuel for place in usable),
        "lodging": any(place.lodging for place in usable),
    }


def tile_classes(atlas: Atlas, reading: Reading, secrets: bool) -> tuple[list[EdgeClass], Ints]:
    """The different edge classes, and which each tile has. `river` marks any tile that one runs through."""
    roads, rivers = atlas.on_paths("road", secrets=secrets), atlas.on_paths("river")
    layers = (atlas.terrain, roads, rivers, atlas.faction + 1, atlas.zone + 1)
    sizes = (len(atlas.terrain_names) + 1, 2, 2, len(atlas.file.factions) + 1, len(atlas.file.zones) + 1)
    codes, site = np.unique(
        np.ravel_multi_index([layer.ravel() for layer in layers], sizes), return_inverse=True
    )
    require_within(len(codes), LIMITS.ground_kinds, "kinds of tile", "Use fewer zones, factions or terrains.")
    factions, edge_classes = [None, *atlas.file.factions], []
    for own, road, river, faction, zone in np.transpose(np.unravel_index(codes, sizes)).tolist():
        terrain = roadless = reading.terrain[own]
        if terrain != IMPASSABLE:
            roadless = (river and reading.river_terrain) or terrain
            terrain = (river and reading.river_terrain) or (road and reading.road_terrain) or terrain
        edge_class = EdgeClass(
            terrain, reading.tile_length, bool(road), bool(river), factions[faction], off_road=not road
        )
        edge_class = edge_class._replace(
            terrain_table=reading.river_table if river and reading.river_terrain else reading.tables[own],
            under_road=roadless if roadless != terrain else None,
        )
        if zone:
            edge_class = edge_class._replace(
                activity=atlas.file.zones[zone - 1].activity, table=atlas.file.zones[zone - 1].table
            )
        edge_classes.append(edge_class)
    standing: dict[Tile, list[Place]] = {}
    for name, tile in atlas.place_tiles.items():
        standing.setdefault(tile, []).append(atlas.places[name])
    index = {edge_class: number for number, edge_class in enumerate(edge_classes)}
    for (x, y), places in standing.items():
        listed = {fold(name) for it in places if secrets or not it.hidden for name in it.transport}
        marked = edge_classes[site[y * atlas.width + x]]._replace(
            **place_marks(places, secrets), port_of=tuple(sorted(listed))
        )
        if marked not in index:
            index[marked] = len(edge_classes)
            edge_classes.append(marked)
        site[y * atlas.width + x] = index[marked]
    return edge_classes, site.astype(np.int32)


def grid_edges(
    atlas: Atlas, reading: Reading, sites: list[EdgeClass], site: Ints, number: Callable[[EdgeClass], int]
) -> tuple[Ints, Ints, Ints, NDArray[np.int8]]:
    """The tail, head, edge class and heading of every step from tile to tile."""
    grid, width = atlas.file.grid or "square", max(1, atlas.width)
    names = sorted({edge_class.terrain for edge_class in sites})
    terrain = np.array([names.index(edge_class.terrain) for edge_class in sites], np.int64)[site]
    river = np.array([edge_class.river for edge_class in sites], np.bool_)[site]
    is_open = np.array([name != IMPASSABLE for name in names], np.bool_)[terrain]
    barrier = np.array([name in reading.barriers for name in names], np.bool_)[terrain]
    blocks = barrier | ~is_open
    starts = np.flatnonzero(is_open).astype(np.int64)
    parts = []
    for heading in range(len(geometry.headings(grid))):
        x, y = geometry.neighbour(grid, starts % width, starts // width, heading)
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < atlas.height)
        tail, head = starts[inside], (y * width + x)[inside]
        allowed, crossing = is_open[head], river[head] & ~river[tail]
        diagonal = grid == "square" and heading % 2 == 1
        if diagonal:
            one, other = tail - tail % width + head % width, head - head % width + tail % width
            crossing |= river[one] & river[other] & ~river[tail]
            if reading.corners:
                allowed &= ~(blocks[one] & blocks[other]) | barrier[tail] | barrier[head]
        tail, head = tail[allowed], head[allowed]
        behind = terrain[tail] if reading.from_terrain else 0
        codes = (site[head].astype(np.int64) * len(names) + behind) * 2 + crossing[allowed]
        different, inverse = np.unique(codes, return_inverse=True)
        numbers = [
            number(
                sites[code // 2 // len(names)]._replace(
                    river=bool(code % 2),
                    diagonal=diagonal and reading.diagonal,
                    from_terrain=names[code // 2 % len(names)] if reading.from_terrain else None,
                )
            )
            for code in different.tolist()
        ]
        edge_class = np.array([*numbers, NONE], np.int32)[inverse]
        parts.append(
            (tail.astype(np.int32), head.astype(np.int32), edge_class, np.full(len(tail), heading, np.int8))
        )
    tails, heads, edge_classes, headings = map(np.concatenate, zip(*parts, strict=True))
    return tails, heads, edge_classes, headings
