"""A JPG, PNG or WebP: flat colours become tiles, and a painted map lies under its tiles."""

import re
from pathlib import PureWindowsPath

import numpy as np
from PIL import Image

from overland.importers.draft import Draft, counted
from overland.importers.picture import flat
from overland.importers.picture.looks import group_tiles
from overland.importers.picture.placing import drawn_grid, measured, place_tiles, rounded_pair
from overland.limits import LIMITS
from overland.maps.picture import PictureFile

_WORKING_SIDE = 2_400
_POINTCRAWL_ACROSS = 20  # units of position, where no distance is given


def read(content: bytes, draft: Draft) -> None:
    options = draft.options
    is_placed = options.tiles or options.step or options.points or options.distance or options.pointcrawl
    file = PictureFile(draft.label, content)
    picture, size, kind = file.decoded(_WORKING_SIDE), file.size(), file.suffix()
    may_be_flat = kind == "png" and not is_placed and size[0] * size[1] <= LIMITS.picture_pixels
    pixels = flat.packed(picture) if may_be_flat else None
    block = None if pixels is None else options.block or flat.block_of(pixels)
    if pixels is not None and block and (block > 1 or options.block):
        return flat.read(pixels, block, draft)
    picture = _reduced(picture)
    found = None if options.pointcrawl else drawn_grid(picture, size, kind != "png", draft)
    # Flat colours with no grid drawn on them have a pixel for each tile.
    if pixels is not None and block and not found and pixels.size <= LIMITS.tiles:
        return flat.read(pixels, block, draft)
    draft.settings["picture"] = {"file": _file_name(draft.label, kind), "hidden": options.hide_picture}
    if not options.hide_picture:
        draft.note("assumed", "The picture has no secrets on it, so players may see it.", "hide_picture")
    draft.note("read", f"A picture of {size[0]:,} by {size[1]:,} pixels, which is shown as the map.")
    if options.pointcrawl:
        return _start_pointcrawl(size, draft)
    lattice = place_tiles(picture, size, found, draft)
    codes, groups = group_tiles(picture, lattice.scaled(picture.width / size[0], picture.height / size[1]))
    draft.set_terrain(codes, [group.name for group in groups])
    draft.set_grid(lattice.grid)
    draft.colours |= {group.name: group.colour for group in groups}
    draft.settings["picture"] |= {"origin": rounded_pair(lattice.origin, 2), "step": lattice.step}
    if options.distance:
        # Rules that count tiles would ignore the distance.
        draft.suggested_ruleset = "fifth-edition"
    text = f"The tiles fall into {counted(len(groups), 'terrain')} by their look, and the names are guesses."
    return draft.note("guessed", text, "rename")


def _reduced(picture: Image.Image) -> Image.Image:
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((_WORKING_SIDE, _WORKING_SIDE), Image.Resampling.LANCZOS)
    return picture


def _file_name(label: str, kind: str) -> str:
    """The picture's own name, if any system can keep it and its ending is true."""
    path = PureWindowsPath(label)
    endings = (".jpg", ".jpeg") if kind == "jpg" else (f".{kind}",)
    stem = re.sub(r'[<>:"/\\|?*]', "_", path.stem).strip(". ")[:100] or "map"
    return stem + (path.suffix if path.suffix.lower() in endings else endings[0])


def _start_pointcrawl(size: tuple[int, int], draft: Draft) -> None:
    """A map cannot be empty, so it starts with two places, at the marked points if there are any."""
    per_pixel, unit = measured(draft) or (_POINTCRAWL_ACROSS / max(size), "")
    width, height = size
    ends = np.reshape(draft.options.points or (width / 3, height / 2, 2 * width / 3, height / 2), (2, 2))
    draft.settings["picture"] |= {"origin": (0, 0), "step": [float(f"{1 / per_pixel:.6g}")] * 2}
    for name, end in zip(("Start", "Goal"), ends * per_pixel, strict=True):
        draft.add_place(name, position=rounded_pair(end, 3))
    length = float(f"{np.linalg.norm(ends[1] - ends[0]) * per_pixel:.6g}")
    draft.links.append({"from": "Start", "to": "Goal", **({unit: length} if unit else {"days": 1})})
    draft.note("assumed", "The pointcrawl starts with two places. Rename them, and add your own.")
