"""A picture of a map and of routes on it, as PNG or SVG."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Literal, NamedTuple

import numpy as np

from overland.costs.party_map import party_map
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.maps import geometry
from overland.maps.atlas import NONE, Atlas
from overland.models import Tile
from overland.present.drawing.layout import place_positions
from overland.present.drawing.model import Drawing, drawing_of, runs_of
from overland.present.drawing.painting import Job, png_of, svg_of
from overland.present.drawing.tracing import DrawnRoute, trace
from overland.routes.reply import Route

__all__ = ["Band", "DrawnRoute", "Format", "draw", "draw_routes", "format_of"]

Format = Literal["png", "svg"]

SMALLEST, LARGEST = 200, 3000


class Band(NamedTuple):
    """Tiles to shade alike, such as those reached on one day. A tile in several bands has the first."""

    name: str
    tiles: Sequence[Tile]


def draw(
    map: Map | Atlas,
    routes: Sequence[DrawnRoute] = (),
    format: Format = "png",
    *,
    secrets: bool = False,
    crop: bool = False,
    bands: Sequence[Band] = (),
    title: str | None = None,
    size: int = 1800,
    show_tiles: bool = False,
) -> bytes:
    """The map with its legend. The same arguments give the same picture.

    Without `secrets` it is the map as the party knows it. `crop` shows only the surroundings of the routes
    and bands. `size` is the most pixels that the map's longer side may take. `show_tiles` draws the grid and
    the terrain over the GM's own picture.
    """
    if format not in ("png", "svg"):
        raise OverlandError("invalid_request", f'A picture is "png" or "svg", not "{format}".')
    if not SMALLEST <= size <= LARGEST:
        raise OverlandError("invalid_request", f"A picture's size is from {SMALLEST} to {LARGEST} pixels.")
    atlas, drawing = shown(map, secrets)
    shaded = np.full(atlas.terrain.shape, NONE, np.int32)
    for index, band in reversed(list(enumerate(bands))):
        across, down = np.array(band.tiles, np.int64).reshape(-1, 2).T
        shaded[down, across] = index
    focus = [point for route in routes for point in route.points]
    if len(tiles := np.argwhere(shaded != NONE)):
        corners = (tiles.min(axis=0).tolist(), tiles.max(axis=0).tolist())
        focus += [geometry.centre(atlas.file.grid or "square", x, y) for y, x in corners]
    job = Job(
        drawing=drawing,
        title=title or atlas.file.name,
        size=size,
        density=2 if format == "svg" else 1,  # An SVG is for printing, or for zooming into.
        focus=focus if crop and focus else None,
        tiles=show_tiles,
        routes=list(routes),
        bands=[band.name for band in bands],
        shaded=runs_of(shaded),
    )
    svg = svg_of(atlas, job)
    return svg.encode() if format == "svg" else png_of(svg)


def shown(map: Map | Atlas, secrets: bool) -> tuple[Atlas, Drawing]:
    """The map with or without its secrets. An atlas has no rules to work out the party's map by."""
    if isinstance(map, Atlas):
        if not (secrets or map.for_players):
            raise ValueError("Only a whole Map can be drawn without its secrets.")
        return map, drawing_of(map)
    atlas = map.atlas if secrets else party_map(map).atlas
    if not secrets:
        # Places with no tile stay where the GM's routes pass through them.
        positions = place_positions(map.atlas)
        places = [it.model_copy(update={"position": positions.get(it.name)}) for it in atlas.file.places]
        atlas = replace(atlas, file=atlas.file.model_copy(update={"places": places}))
    return atlas, drawing_of(atlas, map)


def draw_routes(
    world: Map,
    routes: Sequence[Route],
    format: Format = "png",
    *,
    secrets: bool = False,
    crop: bool = True,
    title: str | None = None,
    size: int = 1800,
) -> bytes:
    """The routes of a plan on their part of the map, numbered from 1 in the order given."""
    drawn = [trace(world, route) for route in routes]
    return draw(world, drawn, format, secrets=secrets, crop=crop, title=title, size=size)


def format_of(path: PurePath) -> Format:
    """The format that a file's name asks for."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise OverlandError("invalid_request", f"End the name of {path.name} in .png or .svg.")
    return "png" if path.suffix.lower() == ".png" else "svg"
