"""A picture of a map and of routes on it, as PNG or SVG."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.maps.atlas import Atlas
from overland.present.drawing.canvas import Canvas, PngCanvas, SvgCanvas, caption
from overland.present.drawing.features import Features
from overland.present.drawing.ground import Band, Ground
from overland.present.drawing.labels import Labels
from overland.present.drawing.legend import Frame
from overland.present.drawing.tracing import DrawnRoute, trace
from overland.present.drawing.trails import Trails
from overland.present.drawing.view import view_of
from overland.routes.reply import Route

__all__ = ["Band", "DrawnRoute", "Format", "draw", "draw_routes", "format_of"]

Format = Literal["png", "svg"]

SMALLEST, LARGEST = 200, 3000


def draw(
    atlas: Atlas,
    routes: Sequence[DrawnRoute] = (),
    format: Format = "png",
    *,
    secrets: bool = False,
    crop: bool = False,
    bands: Sequence[Band] = (),
    title: str | None = None,
    size: int = 1800,
) -> bytes:
    """The map with its legend. The same arguments give the same picture.

    Without `secrets`, nothing hidden is drawn, nor a zone's activity. `crop` shows only the surroundings of
    the routes and bands. `size` is the most pixels that the map's longer side may take.
    """
    if format not in ("png", "svg"):
        raise OverlandError("invalid_request", f'A picture is "png" or "svg", not "{format}".')
    if not SMALLEST <= size <= LARGEST:
        raise OverlandError("invalid_request", f"A picture's size is from {SMALLEST} to {LARGEST} pixels.")
    points = [point for route in routes for point in route.points]
    view = view_of(atlas, secrets, size, points, [tile for band in bands for tile in band.tiles], crop)
    ground, features, trails = Ground(view, bands), Features(view), Trails(view, routes)
    shades, terrains, areas = ground.keys()
    keys = [*trails.keys(), shades, terrains + features.link_terrains(), areas, features.keys()]
    title = caption(title or atlas.file.name, 100)
    frame = Frame(view, title, keys)
    canvas: Canvas = (
        PngCanvas(frame.width, frame.height)
        if format == "png"
        else SvgCanvas(frame.width, frame.height, title)
    )
    labels = Labels(canvas, view)
    ground.draw(canvas)
    features.draw_ways(canvas)
    trails.draw(canvas, labels)
    features.draw_places(canvas, labels)
    trails.mark(canvas, labels)
    features.label_places(labels, trails.starts | trails.ends)
    ground.label(labels)
    features.label_ways(labels)
    frame.draw(canvas)
    return canvas.finish()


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
    drawn = [trace(world.atlas, route) for route in routes]
    return draw(world.atlas, drawn, format, secrets=secrets, crop=crop, title=title, size=size)


def format_of(path: PurePath) -> Format:
    """The format that a file's name asks for."""
    if path.suffix.lower() not in (".png", ".svg"):
        raise OverlandError("invalid_request", f"End the name of {path.name} in .png or .svg.")
    return "png" if path.suffix.lower() == ".png" else "svg"
