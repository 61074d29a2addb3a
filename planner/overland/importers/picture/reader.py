"""A JPG, PNG or WebP: flat colours become tiles, and a painted map lies under its tiles."""

import io
import re
from pathlib import PureWindowsPath

import numpy as np
from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from overland.importers.draft import Draft, counted
from overland.importers.opening import unreadable
from overland.importers.picture import flat
from overland.importers.picture.looks import group_tiles
from overland.importers.picture.placing import drawn_grid, measured, place_tiles
from overland.limits import LIMITS, require_within

_WORKING_SIDE = 2_400
_POINTCRAWL_ACROSS = 20  # units of position, where no distance is given


def read(content: bytes, draft: Draft) -> None:
    options = draft.options
    is_placed = options.tiles or options.step or options.points or options.distance or options.pointcrawl
    picture, size, kind = _opened(content, draft.label)
    pixels = flat.packed(picture) if kind == "PNG" and not is_placed else None
    block = None if pixels is None else options.block or flat.block_of(pixels)
    if pixels is not None and block and (block > 1 or options.block):
        return flat.read(pixels, block, draft)
    picture = _reduced(picture)
    found = None if options.pointcrawl else drawn_grid(picture, size, kind != "PNG", draft)
    # Flat colours with no grid drawn on them have a pixel for each tile.
    if pixels is not None and block and not found and pixels.size <= LIMITS.tiles:
        return flat.read(pixels, block, draft)
    draft.settings["picture"] = {"file": _file_name(draft.label, kind)}
    draft.note("read", f"A picture of {size[0]:,} by {size[1]:,} pixels, which is shown as the map.")
    if options.pointcrawl:
        return _start_pointcrawl(size, draft)
    lattice = place_tiles(picture, size, found, draft)
    codes, groups = group_tiles(picture, lattice.scaled(picture.width / size[0], picture.height / size[1]))
    draft.set_terrain(codes, [group.name for group in groups])
    draft.set_grid(lattice.grid)
    draft.colours |= {group.name: group.colour for group in groups}
    draft.settings["picture"] |= {"origin": _rounded(lattice.origin, 2), "step": _rounded(lattice.step, 4)}
    if options.distance:
        # Rules that count tiles would ignore the distance.
        draft.suggested_ruleset = "fifth-edition"
    text = f"The tiles fall into {counted(len(groups), 'terrain')} by their look, and the names are guesses."
    return draft.note("guessed", text, "rename")


def _opened(content: bytes, label: str) -> tuple[Image.Image, tuple[int, int], str]:
    """The upright picture, which for a JPG may be smaller than it is; its full size; and its kind."""
    readers = {b"\x89P": PngImagePlugin.PngImageFile, b"\xff\xd8": JpegImagePlugin.JpegImageFile}
    reader = readers.get(content[:2], WebPImagePlugin.WebPImageFile)
    try:
        image = reader(io.BytesIO(content))
        width, height = image.size
        require_within(width * height, LIMITS.picture_pixels, "pixels", "Scale the picture down.")
        image.draft("RGB", (max(1, width * _WORKING_SIDE // max(image.size)), max(1, height * _WORKING_SIDE // max(image.size))))
        stored = image.size
        ImageOps.exif_transpose(image, in_place=True)
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise unreadable(f"{label} is a damaged {reader.format}: {error}.") from None
    plain = image.point(lambda level: level / 257).convert("L") if image.mode.startswith("I") else image
    return plain, (width, height) if image.size == stored else (height, width), str(reader.format)


def _reduced(picture: Image.Image) -> Image.Image:
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((_WORKING_SIDE, _WORKING_SIDE), Image.Resampling.LANCZOS)
    return picture


def _file_name(label: str, kind: str) -> str:
    """The picture's own name, if any system can keep it and its ending is true."""
    path = PureWindowsPath(label)
    endings = (".jpg", ".jpeg") if kind == "JPEG" else (f".{kind.lower()}",)
    stem = re.sub(r'[<>:"/\\|?*]', "_", path.stem).strip(". ")[:100] or "map"
    return stem + (path.suffix if path.suffix.lower() in endings else endings[0])


def _rounded(pair: tuple[float, float], digits: int) -> list[float]:
    return [round(float(half), digits) for half in pair]


def _start_pointcrawl(size: tuple[int, int], draft: Draft) -> None:
    """A map cannot be empty, so it starts with two places, at the marked points if there are any."""
    per_pixel, unit = measured(draft) or (_POINTCRAWL_ACROSS / max(size), "")
    width, height = size
    ends = np.reshape(draft.options.points or (width / 3, height / 2, 2 * width / 3, height / 2), (2, 2))
    draft.settings["picture"] |= {"origin": (0, 0), "step": [float(f"{1 / per_pixel:.6g}")] * 2}
    for name, end in zip(("Start", "Goal"), ends * per_pixel, strict=True):
        draft.add_place(name, position=_rounded(end, 3))
    length = float(f"{np.linalg.norm(ends[1] - ends[0]) * per_pixel:.6g}")
    draft.links.append({"from": "Start", "to": "Goal", **({unit: length} if unit else {"days": 1})})
    draft.note("assumed", "The pointcrawl starts with two places. Rename them, and add your own.")
