"""Deciding where the tiles lie on a picture, and how far apart they are."""

import re
from math import dist, log

import numpy as np
from PIL import Image, ImageChops

from overland.errors import FieldFault, OverlandError
from overland.importers.draft import Draft, require_tiles_within
from overland.importers.opening import refused
from overland.importers.picture.detection import find_grid
from overland.importers.picture.lattice import ASPECTS, GRIDS, Box, Lattice, shape_of
from overland.importers.scales import length_of, scale_text
from overland.maps.schema import Grid

_USUAL_GRID: Grid = "hex-odd-q"
_USUAL_ACROSS = 50
_ROUND = (0.1, 0.25, 0.5, 1, 2, 3, 6, 10, 12, 20, 24, 30, 50, 100, 200, 500)


def measured(draft: Draft) -> tuple[float, str] | None:
    """The distance that a pixel stands for, and its unit, if the GM marked two points."""
    points, distance = draft.options.points, draft.options.distance
    if points is None and distance is None:
        return None
    if points is None or distance is None or (pixels := dist(points[:2], points[2:])) < 1:
        raise OverlandError(
            "invalid_request",
            "Give two different points of the picture, in pixels from its top left corner, and the distance "
            'between them: --points 120,340,900,410 --distance "150 miles".',
            faults=[FieldFault(("distance",), "Mark two different points.")],
        )
    amount, unit = length_of(distance, "distance")
    return amount / pixels, unit


def drawn_grid(picture: Image.Image, size: tuple[int, int], is_lossy: bool, draft: Draft) -> Lattice | None:
    """The grid on a picture, in the pixels of its full `size`, unless the GM has placed or measured it."""
    if draft.options.step or (draft.options.points and not draft.options.tiles):
        return None
    grid = draft.options.grid
    found = find_grid(
        picture, [shape_of(grid)] if grid else list(GRIDS), is_lossy * 8 * picture.width / size[0]
    )
    return found and found.scaled(size[0] / picture.width, size[1] / picture.height)


def place_tiles(picture: Image.Image, size: tuple[int, int], found: Lattice | None, draft: Draft) -> Lattice:
    options, per_pixel = draft.options, measured(draft)
    columns, rows = _counts(options.tiles)
    if (options.origin is None) != (options.step is None):
        raise OverlandError("invalid_request", "Give both origin and step, or neither.")
    if options.origin and options.step:
        lattice = Lattice.from_origin(options.grid or _USUAL_GRID, options.origin, options.step, size)
        lattice = lattice.with_counts(columns, rows)
    elif found and columns in (None, found.columns) and rows in (None, found.rows):
        lattice = found.restaggered(options.grid or found.grid)
        across = f"{lattice.spacing:.1f} pixels apart"
        draft.note("guessed", f"The picture has a grid of {_words(lattice)}, {across}.", "tiles")
    elif columns:
        box = found.box if found else _inside_margins(picture, size)
        grid = options.grid or (found.grid if found else _best_fitting(box, columns, rows))
        lattice = Lattice.filling(grid, box, columns, rows)
        draft.note("assumed", f"The {_words(lattice)} fill the picture inside its margins.", "grid")
    else:
        lattice = _made_up(size, per_pixel, draft)
    require_tiles_within(lattice.columns, lattice.rows)
    # The map file's own figures then give the same tiles again.
    rounded = Lattice.from_origin(
        lattice.grid, rounded_pair(lattice.origin, 2), rounded_pair(lattice.step, 4), size
    )
    lattice = rounded.with_counts(lattice.columns, lattice.rows)
    if per_pixel:
        draft.set_scale(scale_text(lattice.spacing * per_pixel[0], per_pixel[1]))
        draft.note("read", f"By the two points, a tile is {draft.settings.get('scale')} across.", "distance")
    return lattice


def rounded_pair(pair: tuple[float, float], digits: int) -> tuple[float, float]:
    return round(float(pair[0]), digits), round(float(pair[1]), digits)


def _made_up(size: tuple[int, int], per_pixel: tuple[float, str] | None, draft: Draft) -> Lattice:
    """For a picture with no grid: tiles of the GM's scale, or of a round distance, or a usual number."""
    spacing = max(size) / _USUAL_ACROSS
    if per_pixel and draft.options.scale:
        amount, unit = length_of(draft.options.scale, "scale")
        if unit != per_pixel[1]:
            raise refused("scale", f"Give it in {per_pixel[1]}, as the distance is.")
        spacing = amount / per_pixel[0]
    elif per_pixel:
        wanted = spacing * per_pixel[0]
        nearest = min(_ROUND, key=lambda amount: abs(log(amount / wanted)))
        spacing = nearest / per_pixel[0] if 0.5 < nearest / wanted < 2 else spacing
    lattice = Lattice.covering(draft.options.grid or _USUAL_GRID, (0, 0, *size), spacing)
    if not per_pixel:
        text = f"No grid was found, so {_words(lattice)} were laid over the picture."
        draft.note(
            "assumed", f"{text} Say how many tiles it has, or give two points and their distance.", "tiles"
        )
    return lattice


def _words(lattice: Lattice) -> str:
    return f"{lattice.columns} by {lattice.rows} {'squares' if lattice.grid == 'square' else 'hexes'}"


def _counts(tiles: str | None) -> tuple[int | None, int | None]:
    if tiles is None:
        return None, None
    if not (
        found := re.fullmatch(r"0*([1-9]\d{0,6})(?: ?(?:[x*,\u00d7]|by) ?0*([1-9]\d{0,6}))?", tiles.lower())
    ):
        raise refused("tiles", "Give a count such as 40x30, or 40 across.")
    return int(found[1]), int(found[2]) if found[2] else None


def _best_fitting(box: Box, columns: int, rows: int | None) -> Grid:
    """The shape whose tiles come out the most regular."""

    def stretch(grid: Grid) -> float:
        across, down = Lattice.filling(grid, box, columns, rows).step
        return abs(log(across / down / ASPECTS[shape_of(grid)]))

    return min((grids[0] for grids in GRIDS.values()), key=stretch) if rows else _USUAL_GRID


def _inside_margins(picture: Image.Image, size: tuple[int, int]) -> Box:
    """The picture without a border of plain paper. A plain border of any other colour may be the sea."""
    colours = picture.convert("RGB")
    paper = colours.crop((0, 0, 1, 1))
    if np.ptp(np.array(paper)) > 60:
        return 0, 0, *size
    marked = (
        ImageChops.difference(colours, paper.resize(colours.size)).convert("L").point(lambda gap: gap > 24)
    )
    left, top, right, bottom = marked.getbbox() or (0, 0, *picture.size)
    across, down = size[0] / picture.width, size[1] / picture.height
    return left * across, top * down, right * across, bottom * down
