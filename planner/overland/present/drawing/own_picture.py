"""The GM's own picture as it may be shown. Every pixel on a page, a sheet or an export comes from here."""

import hashlib
import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from overland.errors import OverlandError
from overland.maps import geometry
from overland.maps.atlas import Atlas
from overland.models import Model
from overland.present.drawing.layout import Point

_BLANK = "#f3ecd9"


class DrawnPicture(Model):
    """The GM's own picture. `origin` and `step` are as in the map file."""

    width: int
    height: int
    origin: Point
    step: Point
    version: str
    """It changes whenever the pixels may have."""


def drawn_picture(atlas: Atlas) -> DrawnPicture | None:
    """None where the map has no picture, or its file cannot be read."""
    placed, file, grid = atlas.file.picture, atlas.picture, atlas.file.grid
    if placed is None or file is None or file.problem():
        return None
    size, origin, step = file.size(), np.array(placed.origin or (0, 0)), np.array(placed.step or (1, 1))
    if grid and placed.origin is None:
        scale = np.divide(size, geometry.extent(grid, atlas.width, atlas.height))
        origin, step = scale * geometry.centre(grid, 0, 0), scale * geometry.pitch(grid)
    version = hashlib.sha256(file.source if isinstance(file.source, bytes) else bytes(file.source))
    if (known := atlas.pictured) is not None:
        version.update(repr((grid, known.shape, placed.origin, placed.step)).encode() + known.tobytes())
    where = {"origin": origin.tolist(), "step": step.tolist()}
    return DrawnPicture(width=size[0], height=size[1], **where, version=version.hexdigest()[:16])


def picture_part(atlas: Atlas, box: Sequence[int] | None, most: tuple[int, int]) -> bytes:
    """A JPG of a box of the picture, or of all of it, made no larger than `most`."""
    placed = drawn_picture(atlas)
    if placed is None or atlas.picture is None:
        raise OverlandError("not_found", "This map has no picture of its own.")
    image = atlas.picture.opened()
    # Fog comes first, since shrinking and compressing mix each pixel with its neighbours.
    if (known := atlas.pictured) is not None:
        image.paste(_BLANK, mask=_fog_mask(atlas, placed, known))
    image = image.crop((box[0], box[1], box[2], box[3])) if box else image
    image.thumbnail(most, Image.Resampling.LANCZOS)
    return as_jpeg(image)


def as_jpeg(image: Image.Image) -> bytes:
    image.convert("RGB").save(content := io.BytesIO(), "JPEG", quality=88)
    return content.getvalue()


def _fog_mask(atlas: Atlas, placed: DrawnPicture, known: NDArray[np.bool_]) -> Image.Image:
    """All but the known tiles. The margins go too, since a key or a title there may tell of the rest."""
    grid = atlas.file.grid or "square"
    scale = np.divide(placed.step, geometry.pitch(grid))
    corners = np.multiply(geometry.corners(grid), scale)

    def outlines(chosen: NDArray[np.bool_]) -> list[list[float]]:
        centres = [geometry.centre(grid, x - 1, y - 1) for y, x in np.argwhere(chosen).tolist()]
        pixels = (np.reshape(centres, (-1, 1, 2)) - geometry.centre(grid, 0, 0)) * scale + placed.origin
        closed = pixels + np.vstack([corners, corners[:1]]) - 0.5
        points: list[list[float]] = np.rint(closed).reshape(len(centres), 2 * len(corners) + 2).tolist()
        return points

    mask = Image.new("1", (placed.width, placed.height), 1)
    pen = ImageDraw.Draw(mask)
    known = np.pad(known, 1)  # with a ring of the tiles that would lie just off the map
    for tile in outlines(known):
        pen.polygon(tile, 0, 0)
    # A pixel that lies partly on an unknown tile goes with that tile.
    beside_known = np.lib.stride_tricks.sliding_window_view(np.pad(known, 1), (3, 3)).any(axis=(2, 3))
    for tile in outlines(beside_known & ~known):
        pen.line([*tile, *tile[2:4]], 1, 3, "curve")
    return mask
