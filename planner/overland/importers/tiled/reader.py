"""Tiled (.tmx and .tmj): tile layers, and objects as places and paths."""

from base64 import b64decode
from collections.abc import Iterator
from itertools import pairwise
from math import cos, radians, sin
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from overland.importers.draft import MOST_TERRAINS, Draft, Entry, counted, require_tiles_within, some, tidy
from overland.importers.drawings import Pen, Point, tile_at
from overland.importers.opening import inflate, inflate_zstandard, require_unpacked_within, unreadable
from overland.importers.terrain.words import families_in, line_kind
from overland.importers.tiled.tilesets import Tilesets, properties
from overland.limits import require_within
from overland.maps.atlas import NONE
from overland.maps.schema import SCALE, Grid
from overland.names import fold, pick

_WITHOUT_FLIPS = 0x0FFFFFFF
_FLAGS = ("fuel", "hidden", "hostile", "lodging", "station")
Numbers = NDArray[np.int64]
Painted = tuple[str, Numbers, Numbers, Numbers]
"""A layer's name, and the x, y and tile number of each cell that is painted in it."""


def read(document: Entry, draft: Draft, folder: Path | None) -> None:
    if document.get("type") == "tileset":
        raise unreadable(f"{draft.label} is a Tiled tileset. Import the map that uses it (.tmx or .tmj).")
    layers = list(_flattened(document["layers"], {}))
    painted = _painted([layer for layer in layers if layer["type"] == "tilelayer"], draft)
    if not painted:
        raise unreadable(f"{draft.label} has no visible layer with painted tiles.")
    left, top, width, height = 0, 0, int(document["width"]), int(document["height"])
    if document.get("infinite"):
        x, y = (np.concatenate([layer[axis] for layer in painted]) for axis in (1, 2))
        left, top, width, height = int(x.min()), int(y.min()), int(np.ptp(x)) + 1, int(np.ptp(y)) + 1
    require_tiles_within(width, height)
    painted = [(name, x - left, y - top, tiles) for name, x, y, tiles in painted]
    grid = _grid(document, left, top)
    draft.set_grid(
        grid, "the nearest to staggered diamonds" if document["orientation"] == "staggered" else None
    )
    _paint(painted, Tilesets(document.get("tilesets") or [], draft, folder), (height, width), draft)
    if left or top:
        draft.set_numbering((left, top), digits=1, dotted=True)
    if SCALE.fullmatch(scale := str(properties(document).get("scale"))):
        draft.settings["scale"] = scale
    objects = _Objects(document, grid, draft)
    for layer in layers:
        if layer["type"] == "imagelayer":
            draft.note_one("left_out", "Picture layers", layer["name"])
        for found in layer.get("objects") or []:
            objects.add(found, layer)
    cells = counted(int((draft.terrain != NONE).sum()), "painted cell")
    draft.note("read", f"Tiled: {cells}, from {some(layer[0] for layer in painted)}.", "layer")


def _flattened(layers: list[Entry], group: Entry) -> Iterator[Entry]:
    for layer in layers:
        layer = {**layer, "name": tidy(layer.get("name", "")) or "unnamed layer"}
        layer["visible"] = layer.get("visible", True) and group.get("visible", True)
        for offset in ("offsetx", "offsety"):
            layer[offset] = float(layer.get(offset, 0)) + group.get(offset, 0)
        yield from _flattened(layer["layers"], layer) if layer["type"] == "group" else [layer]


def _grid(document: Entry, left: int, top: int) -> Grid:
    if document["orientation"] not in ("hexagonal", "staggered"):
        return "square"
    by_columns = document.get("staggeraxis") == "x"
    is_odd = (document.get("staggerindex", "odd") == "odd") != bool((left if by_columns else top) % 2)
    if by_columns:
        return "hex-odd-q" if is_odd else "hex-even-q"
    return "hex-odd-r" if is_odd else "hex-even-r"


def _painted(layers: list[Entry], draft: Draft) -> list[Painted]:
    chosen = draft.options.layer and pick(draft.options.layer, [layer["name"] for layer in layers], "layer")
    painted, cells = [], 0
    for layer in layers:
        name = layer["name"]
        if name != chosen and not (layer["visible"] and (not chosen or line_kind(name))):
            draft.note_one("left_out", "Other layers" if chosen else "Hidden layers", name, "layer")
            continue
        parts = []
        for chunk in layer.get("chunks") or ([{**layer, "x": 0, "y": 0}] if layer.get("data") else []):
            width, height = int(chunk["width"]), int(chunk["height"])
            require_tiles_within(width, height)
            cells += width * height
            require_unpacked_within(4 * cells, draft.label)
            tiles = _tiles(
                chunk["data"], layer.get("compression"), width * height, f'{draft.label}, layer "{name}",'
            )
            y, x = np.nonzero(tiles.reshape(height, width))
            parts.append(np.stack([x + int(chunk["x"]), y + int(chunk["y"]), tiles[tiles > 0]]))
        if parts and (joined := np.concatenate(parts, axis=1)).size:
            painted.append((name, joined[0], joined[1], joined[2]))
    return painted


def _tiles(data: str | list[int], compression: str | None, count: int, label: str) -> Numbers:
    if isinstance(data, str):
        packed = b64decode(data)
        if compression:
            packed = (inflate_zstandard if compression == "zstd" else inflate)(packed, label, 4 * count)
        tiles = np.frombuffer(packed, "<u4", len(packed) // 4).astype(np.int64)
    else:
        tiles = np.array(data, np.int64)
    if tiles.shape != (count,):
        raise unreadable(f"{label} is damaged: it has {tiles.size:,} tiles, and should have {count:,}.")
    return tiles & _WITHOUT_FLIPS


def _paint(painted: list[Painted], tilesets: Tilesets, shape: tuple[int, int], draft: Draft) -> None:
    """From the bottom layer up. A tile covers the one below only if its name or its layer's is a terrain."""
    codes = np.full(shape, NONE, np.int32)
    names: dict[str, int] = {}
    lines = []
    for index, (layer, x, y, tiles) in enumerate(painted):
        if index and (line_kind(layer) or fold(layer) in map(fold, draft.options.path)):
            marked = np.zeros(shape, bool)
            marked[y, x] = True
            lines.append((draft.line_kind(layer), marked))
            continue
        used, which = np.unique(tiles, return_inverse=True)
        by_layer = layer if families_in(layer) else None
        require_within(len(used), 50 * MOST_TERRAINS, "different tiles", "Is this a map of terrain?")
        own = [tilesets.names.get(tile) or by_layer or tilesets.unnamed(tile) for tile in used.tolist()]

        covers = np.array([name not in draft.hints and bool(families_in(name)) for name in own])[which] | (
            codes[y, x] == NONE
        )
        numbers = np.array([names.setdefault(name, len(names)) for name in own])
        codes[y[covers], x[covers]] = numbers[which][covers]
        if hidden := int((~covers).sum()):
            text = f'Tiles of the layer "{layer}" that lie over others and name no terrain ({hidden:,}).'
            draft.note("left_out", text, "layer")
    draft.set_terrain(codes, list(names))
    for kind, marked in lines:
        if kind:
            draft.add_marked(kind, marked)


class _Objects:
    def __init__(self, document: Entry, grid: Grid, draft: Draft) -> None:
        self.draft, self.pen = draft, Pen(grid)
        self.size = [float(document["tilewidth"]), float(document["tileheight"])]
        if document["orientation"] == "isometric":
            self.size[0] = self.size[1]
        side = float(document.get("hexsidelength", 0))
        self.pitch = [
            (size + side) / 2 if grid.endswith(axis) else size
            for size, axis in zip(self.size, "qr", strict=True)
        ]

    def point(self, found: Entry, layer: Entry, dx: float, dy: float) -> Point:
        """A point of an object, given from the object's own corner."""
        turn = radians(float(found.get("rotation", 0)))
        x = float(found.get("x", 0)) + layer["offsetx"] + dx * cos(turn) - dy * sin(turn)
        y = float(found.get("y", 0)) + layer["offsety"] + dx * sin(turn) + dy * cos(turn)
        left, top = self.draft.origin
        return (x - self.size[0] / 2) / self.pitch[0] - left, (y - self.size[1] / 2) / self.pitch[1] - top

    def add(self, found: Entry, layer: Entry) -> None:
        own = properties(found)
        name = tidy(found.get("name") or found.get("text", {}).get("text") or "")
        kind = tidy(found.get("class") or found.get("type") or "")
        flags = {flag: str(own.get(flag)).lower() == "true" for flag in _FLAGS}
        flags["hidden"] |= not (found.get("visible", True) and layer["visible"])
        corners = [
            (float(at["x"]), float(at["y"])) for at in found.get("polyline") or found.get("polygon") or []
        ]
        if "polyline" in found:
            if line := self.draft.line_kind(kind, layer["name"], name):
                points = [self.point(found, layer, *corner) for corner in corners]
                self.draft.add_path(line, self.pen.trace(list(pairwise(points))), name, flags["hidden"])
            return
        # A tile object hangs from its bottom left corner; any other from its top left.
        up = -1 if "gid" in found else 1
        corners = corners or [(float(found.get("width", 0)) / 2, up * float(found.get("height", 0)) / 2)]
        tile = tile_at(self.pen.grid, self.point(found, layer, *np.mean(corners, axis=0).tolist()))
        note = str(own.get("note") or own.get("description") or "")
        if name:
            self.draft.add_place(name, tile, note=note, **flags)
        else:
            self.draft.add_feature(kind or layer["name"], tile, note=note, **flags)
