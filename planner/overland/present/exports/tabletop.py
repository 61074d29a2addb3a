"""A map for a virtual tabletop: a picture that ends at the edges of its grid, and a Foundry VTT scene."""

from typing import Any, NamedTuple

import numpy as np

from overland.maps import geometry
from overland.maps.atlas import Atlas
from overland.maps.schema import read_scale
from overland.present.drawing.model import Drawing
from overland.present.drawing.painting import Bare, Job, jpeg_of, png_of, svg_of

FOUNDRY_FOLDER = "overland"
# Foundry begins its unshifted lines with half a hex, and the picture begins them with a whole one. So the
# picture's odd layout is Foundry's even one, and the other way round.
_GRID_TYPES = {None: 0, "square": 1, "hex-even-r": 2, "hex-odd-r": 3, "hex-even-q": 4, "hex-odd-q": 5}
_LEAST_CELL, _LARGEST_CELL = 50, 140
_GRIDLESS_CELL, _PAINTED_SIDE = 100, 1_400


class Board(NamedTuple):
    """The part of the map that the picture shows, and how large."""

    corner: tuple[float, float]
    size: tuple[int, int]
    scale: float
    """Pixels to one of the map's units: on a grid, between the centres of two neighbours."""
    zoom: int
    """It is painted this many times smaller, so that its lettering and lines are not too fine."""


def board_of(drawing: Drawing, most: int) -> Board:
    """`most` is the most pixels that its longer side may take, so long as a tile has two."""
    if drawing.grid:
        low, span = np.zeros(2), np.array(geometry.extent(drawing.grid, drawing.width, drawing.height))
        cell = min(int(most / span.max()), _LARGEST_CELL)
        zoom = 2 if cell >= 40 else 1
        scale: float = max(2, cell - cell % (2 * zoom))  # Half a hex is then a whole number of pixels.
    else:
        low, span = _surroundings(drawing)
        zoom = max(1, most // _PAINTED_SIDE)
        scale = (most - most % zoom) / span.max()
    width, height = (np.maximum(np.rint(span * scale / zoom), 1).astype(int) * zoom).tolist()
    return Board((float(low[0]), float(low[1])), (width, height), scale, zoom)


def _surroundings(drawing: Drawing) -> tuple[Any, Any]:
    points = np.array([*(it.point for it in drawing.places), *(p for it in drawing.links for p in it.points)])
    margin = 0.1 * (np.ptp(points, axis=0).max() or 1)
    if picture := drawing.picture:
        corners = (np.array([(0, 0), (picture.width, picture.height)]) - picture.origin) / picture.step
        points, margin = np.vstack([points, corners]), 0
    return points.min(axis=0) - margin, np.ptp(points, axis=0) + 2 * margin


def board_picture(atlas: Atlas, drawing: Drawing, board: Board) -> tuple[bytes, str]:
    """The file's content and suffix."""
    (left, top), (width, height) = board.corner, board.size
    box = (left, top, left + width / board.scale, top + height / board.scale)
    job = Job(
        drawing=drawing,
        title=drawing.name,
        bare=Bare(box=box, scale=board.scale / board.zoom),
        density=board.zoom,
    )
    png = png_of(svg_of(atlas, job), board.zoom)
    return (jpeg_of(png), "jpg") if drawing.picture else (png, "png")


def foundry_scene(drawing: Drawing, board: Board, picture_name: str, unit: str) -> dict[str, Any]:
    """`unit` is that of a scale that the map gives as a bare number."""
    # Foundry stretches the picture over the scene, and wants cells of at least 50 pixels.
    stretch = int(np.ceil(_LEAST_CELL / board.scale)) if drawing.grid else 1
    distance, units = cell_distance(drawing, unit)
    background = {"src": f"{FOUNDRY_FOLDER}/{picture_name}"}
    cell = round(board.scale * stretch) if drawing.grid else _GRIDLESS_CELL
    pins = [
        (
            place.name,
            np.rint(np.subtract(place.point, board.corner) * board.scale * stretch).astype(int).tolist(),
        )
        for place in drawing.places
        if not place.junction
    ]
    return {
        "name": drawing.name,
        "width": board.size[0] * stretch,
        "height": board.size[1] * stretch,
        "padding": 0,
        # Versions 10 to 13 read the first of these, and version 14 the second.
        "background": background,
        "levels": [{"_id": "defaultLevel0000", "name": drawing.name, "background": background}],
        "grid": {"type": _GRID_TYPES[drawing.grid], "size": cell, "distance": distance, "units": units},
        "tokenVision": False,
        "notes": [{"x": x, "y": y, "text": name, "iconSize": 32, "global": True} for name, (x, y) in pins],
    }


def cell_distance(drawing: Drawing, unit: str) -> tuple[float, str]:
    """How far it is across one cell, and in what."""
    if not drawing.grid:
        return 1, ""
    if isinstance(drawing.scale, str) and (given := read_scale(drawing.scale)):
        amount, its_unit = given
        return amount, "mi" if its_unit == "miles" else its_unit
    return (drawing.scale, unit) if isinstance(drawing.scale, float) else (1, "tiles")
