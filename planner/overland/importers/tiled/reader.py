"""Tiled (.tmx and .tmj): its layers, and the terrain that they paint."""

from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from overland.errors import located
from overland.importers.draft import MOST_TERRAINS, Draft, Entry, counted, require_tiles_within, some, tidy
from overland.importers.opening import inflate, inflate_zstandard, require_unpacked_within, unreadable
from overland.importers.secrecy import is_hidden_by, says_secret
from overland.importers.terrain.words import families_in, line_kind
from overland.importers.tiled.layout import Layout, Numbers
from overland.importers.tiled.linked import LinkedFiles, properties
from overland.importers.tiled.objects import Objects
from overland.importers.tiled.tilesets import WITHOUT_FLIPS, Tilesets
from overland.importers.tiled.tmx import is_shown
from overland.limits import require_within
from overland.maps.atlas import NONE
from overland.names import fold, pick


@dataclass(frozen=True)
class Painted:
    """The cells that are painted in one layer."""

    name: str
    hidden: bool
    x: Numbers
    y: Numbers
    tiles: Numbers

    def only(self, kept: NDArray[np.bool_]) -> "Painted":
        return replace(self, x=self.x[kept], y=self.y[kept], tiles=self.tiles[kept])


def read(document: Entry, draft: Draft, folder: Path | None) -> None:
    if document.get("type") == "tileset":
        raise unreadable(f"{draft.label} is a Tiled tileset. Import the map that uses it (.tmx or .tmj).")
    layout, files = Layout.of(document), LinkedFiles(draft, folder)
    layers = list(_flattened(document["layers"], {"hidden": False, "offset": np.zeros(2)}, files))
    painted = _painted([layer for layer in layers if layer["type"] == "tilelayer"], layout, draft)
    if not painted:
        raise unreadable(f"{draft.label} has no visible layer with painted tiles.")
    left, top, width, height = 0, 0, int(document["width"]), int(document["height"])
    if document.get("infinite"):
        x, y = np.concatenate([(layer.x, layer.y) for layer in painted], axis=1)
        left, top, width, height = int(x.min()), int(y.min()), int(np.ptp(x)) + 1, int(np.ptp(y)) + 1
    require_tiles_within(width, height)
    painted = [replace(layer, x=layer.x - left, y=layer.y - top) for layer in painted]
    doubt = "the nearest to staggered diamonds" if layout.orientation == "staggered" else None
    draft.set_grid(layout.grid(left, top), doubt)
    tilesets = Tilesets(document.get("tilesets") or [], files)
    lines = _paint(painted, tilesets, (height, width), draft)
    if left or top:
        draft.set_numbering((left, top), digits=1, dotted=True)
    for layer in lines:
        _add_line(layer, tilesets, draft)
    draft.set_scale(str(properties(document).get("scale", "")))
    objects = Objects(layout, tilesets, draft)
    for entry in layers:
        if entry["type"] == "imagelayer":
            draft.note_one("left_out", "Picture layers", entry["name"])
        for found in entry.get("objects") or []:
            objects.add(found, entry)
    cells = counted(int((draft.terrain != NONE).sum()), "painted cell")
    draft.note("read", f"Tiled: {cells}, from {some(layer.name for layer in painted)}.", "layer")


def _flattened(layers: list[Entry], group: Entry, files: LinkedFiles) -> Iterator[Entry]:
    """Each layer, with what it inherits from the groups around it."""
    for layer in layers:
        name, kind = tidy(layer.get("name", "")) or "unnamed layer", layer.get("class", "")
        is_secret = says_secret(f"{name} {kind}") or is_hidden_by(files.inherited(kind, layer))
        offset = group["offset"] + [float(layer.get(key, 0)) for key in ("offsetx", "offsety")]
        hidden = group["hidden"] or is_secret or not is_shown(layer)
        layer = {**layer, "name": name, "hidden": hidden, "offset": offset}
        yield from _flattened(layer["layers"], layer, files) if layer["type"] == "group" else [layer]


def _is_line(name: str, draft: Draft) -> bool:
    return bool(line_kind(name)) or fold(name) in map(fold, draft.options.path)


def _painted(layers: list[Entry], layout: Layout, draft: Draft) -> list[Painted]:
    with located("layer"):
        chosen = draft.options.layer and pick(
            draft.options.layer, [layer["name"] for layer in layers], "layer"
        )
    painted, cells = [], 0
    for layer in layers:
        name = layer["name"]
        if name != chosen and (chosen or layer["hidden"]) and not _is_line(name, draft):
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
            x, y = layout.moved(joined[0], joined[1], layer["offset"])
            painted.append(Painted(name, layer["hidden"] and name != chosen, x, y, joined[2]))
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
    return tiles & WITHOUT_FLIPS


def _paint(painted: list[Painted], tilesets: Tilesets, shape: tuple[int, int], draft: Draft) -> list[Painted]:
    """Set the terrain from the bottom layer up, and give back the layers that are roads, rivers or railways.

    A tile covers the one below only if it, or its layer, names a terrain: the rest are decorations.
    """
    codes = np.full(shape, NONE, np.int32)
    names: dict[str, int] = {}
    stated = {fold(name) for name in (*tilesets.terrains, *draft.options.terrain)}
    lines = []
    for layer in painted:
        inside = (layer.x >= 0) & (layer.x < shape[1]) & (layer.y >= 0) & (layer.y < shape[0])
        if not inside.all():
            draft.note_one("left_out", "Tiles that a layer's offset moves off the map", layer.name)
        layer = layer.only(inside)
        if _is_line(layer.name, draft) and (names or layer.hidden):
            lines.append(layer)
            continue
        layer = _without_secrets(layer, tilesets, codes, draft)
        used, which = np.unique(layer.tiles, return_inverse=True)
        by_layer = layer.name if families_in(layer.name) or fold(layer.name) in stated else None
        require_within(len(used), 50 * MOST_TERRAINS, "different tiles", "Is this a map of terrain?")
        own = [tilesets.names.get(tile) or by_layer or tilesets.unnamed(tile) for tile in used.tolist()]
        is_ground = [
            fold(name) in stated or (name not in draft.hints and bool(families_in(name))) for name in own
        ]
        covers = np.array(is_ground, bool)[which] | (codes[layer.y, layer.x] == NONE)
        numbers = np.array([names.setdefault(name, len(names)) for name in own], np.int32)
        codes[layer.y[covers], layer.x[covers]] = numbers[which][covers]
        if not covers.all():
            text = f'Tiles of the layer "{layer.name}" that lie over others and name no terrain'
            examples = some(name for name, ground in zip(own, is_ground, strict=True) if not ground)
            draft.note("left_out", f"{text} ({(~covers).sum():,}): {examples}.", "layer")
    draft.set_terrain(codes, list(names))
    return lines


def _without_secrets(layer: Painted, tilesets: Tilesets, below: NDArray[np.int32], draft: Draft) -> Painted:
    """Terrain is never secret, so a hidden tile that lies over another is not painted."""
    secret = tilesets.are_hidden(layer.tiles) & (below[layer.y, layer.x] != NONE)
    if secret.any():
        draft.note_one("left_out", "Hidden tiles that lie over others, in the layers", layer.name)
    return layer.only(~secret)


def _add_line(layer: Painted, tilesets: Tilesets, draft: Draft) -> None:
    if kind := draft.line_kind(layer.name):
        secret = tilesets.are_hidden(layer.tiles) | layer.hidden
        for hidden in np.unique(secret).tolist():
            part, marked = layer.only(secret == hidden), np.zeros(draft.terrain.shape, bool)
            marked[part.y, part.x] = True
            draft.add_marked(kind, marked, hidden)
