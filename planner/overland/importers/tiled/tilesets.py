"""What Tiled's tilesets say of their tiles."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PureWindowsPath

import numpy as np
from numpy.typing import NDArray

from overland.importers.draft import Entry, tidy
from overland.importers.models import TilePicture
from overland.importers.secrecy import is_hidden_by
from overland.importers.terrain.words import families_in
from overland.importers.tiled.linked import LinkedFiles, class_of

WITHOUT_FLIPS = 0x0FFFFFFF


@dataclass(frozen=True)
class Tile:
    tileset: Entry | None
    """None if its file could not be read."""
    entry: Entry

    @classmethod
    def of(cls, tileset: Entry | None, number: int, first: int) -> "Tile":
        own = (number & WITHOUT_FLIPS) - first
        return cls(tileset, next((tile for tile in _tiles(tileset or {}) if int(tile["id"]) == own), {}))


class Tilesets:
    def __init__(self, references: list[Entry], files: LinkedFiles) -> None:
        self.files, self.draft = files, files.draft
        self.names: dict[int, str] = {}
        """By the tiles' numbers in the map."""
        self.terrains: set[str] = set()
        """The names that the file gives as terrain, which a class or a picture's name need not be."""
        self.titles: dict[int, str] = {}
        self._tilesets: dict[int, Entry | None] = {}
        self._tiles: dict[int, Tile] = {}
        self._hidden: list[int] = []
        for reference in references:
            first, source = int(reference["firstgid"]), reference.get("source")
            self._tilesets[first] = files.open(source, "Tilesets") if source else reference
            tileset = self._tilesets[first] or {}
            self.names |= {first + tile: name for tile, name in self._names(tileset).items()}
            self._hidden += [
                first + int(tile["id"])
                for tile in _tiles(tileset)
                if is_hidden_by(files.inherited(class_of(tile), tile))
            ]
            title = tidy(tileset.get("name") or PureWindowsPath(source or "").stem)[:100]
            self.titles[first] = f"{title} {first}" if title in self.titles.values() else title

    def _first(self, number: int) -> int:
        return max((first for first in self.titles if first <= number & WITHOUT_FLIPS), default=1)

    def tile(self, number: int) -> Tile:
        if number not in self._tiles:
            first = self._first(number)
            self._tiles[number] = Tile.of(self._tilesets.get(first, {}), number, first)
        return self._tiles[number]

    def are_hidden(self, numbers: NDArray[np.int64]) -> NDArray[np.bool_]:
        return np.isin(numbers, self._hidden)

    def unnamed(self, tile: int) -> str:
        """A tile that names no terrain, by the ID that Tiled shows for it."""
        first = self._first(tile)
        name = f"tile {tile - first}" + (f" of {self.titles.get(first)}" if len(self.titles) > 1 else "")
        self.draft.hints[name] = ""
        if picture := _picture(self.tile(tile), tile - first):
            self.draft.pictures[name] = picture
        return name

    def _names(self, tileset: Entry) -> dict[int, str]:
        """A tile's terrain property or class; else its terrain brush; else its picture's name."""
        names, brushes = {}, _brushes(tileset)
        for tile in _tiles(tileset):
            picture = re.sub(r"[\W\d_]+", " ", PureWindowsPath(tile.get("image") or "").stem).strip()
            own = self.files.inherited(class_of(tile), tile)
            stated = own.get("terrain") or own.get("biome")
            name = (
                stated or class_of(tile) or own.get("type") or own.get("name") or brushes.get(int(tile["id"]))
            )
            names[int(tile["id"])] = tidy(name or (picture if families_in(picture) else ""))
            self.terrains.add(tidy(stated or ""))
        self.terrains.update(brushes.values())
        return {tile: name for tile, name in (brushes | names).items() if name}


def _tiles(tileset: Entry) -> list[Entry]:
    tiles = tileset.get("tiles") or []
    # Before Tiled 1.2 they were kept by their numbers.
    return [{**tile, "id": number} for number, tile in tiles.items()] if isinstance(tiles, dict) else tiles


def _picture(tile: Tile, number: int) -> TilePicture | None:
    """A tile has a picture of its own, or a cell of its tileset's."""
    tileset = tile.tileset or {}
    file = tidy(PureWindowsPath(tile.entry.get("image") or tileset.get("image") or "").name)
    if tile.entry.get("image"):
        return TilePicture(file=file, box=None)
    keys = ("tilewidth", "tileheight", "margin", "spacing", "imagewidth", "columns")
    width, height, margin, gap, across, columns = (int(tileset.get(key) or 0) for key in keys)
    if not file or width < 1 or gap < 0:
        return None
    row, column = divmod(number, max(1, columns or (across - margin + gap) // (width + gap)))
    left, top = margin + column * (width + gap), margin + row * (height + gap)
    return TilePicture(file=file, box=(left, top, width, height))


def _brushes(tileset: Entry) -> dict[int, str]:
    """The terrain brush that covers most of each tile."""
    names = {}
    for tile in _tiles(tileset):
        if corners := [int(corner) for corner in tile.get("terrain") or [] if int(corner) >= 0]:
            names[int(tile["id"])] = tileset["terrains"][Counter(corners).most_common()[0][0]]["name"]
    for wangset in tileset.get("wangsets") or []:
        for tile in wangset.get("wangtiles", []) if wangset.get("colors") else []:
            if corners := sorted(int(corner) for corner in tile["wangid"] if int(corner)):
                colour = wangset["colors"][Counter(corners).most_common()[0][0] - 1]
                names[int(tile["tileid"])] = colour["name"]
    return {tile: tidy(name) for tile, name in names.items()}
