"""The terrain names that Tiled's tilesets give their tiles."""

import re
from collections import Counter
from pathlib import Path, PureWindowsPath
from typing import Any

from overland.errors import OverlandError
from overland.importers.draft import Draft, Entry, tidy
from overland.importers.opening import json_of, xml_of
from overland.importers.terrain.words import families_in
from overland.importers.tiled.tmx import from_xml
from overland.names import fold
from overland.tomlfile import read_bytes


def properties(thing: Entry) -> dict[str, Any]:
    found = thing.get("properties") or []
    pairs = found.items() if isinstance(found, dict) else ((each["name"], each["value"]) for each in found)
    return {fold(name): value for name, value in pairs}


class Tilesets:
    def __init__(self, references: list[Entry], draft: Draft, folder: Path | None) -> None:
        self.draft = draft
        self.names: dict[int, str] = {}
        """By the tiles' numbers in the map."""
        self.titles: dict[int, str] = {}
        for reference in references:
            first, source = int(reference["firstgid"]), reference.get("source")
            tileset = _external(source, draft, folder) if source else reference
            self.names |= {first + tile: name for tile, name in _names(tileset).items()}
            title = tidy(tileset.get("name") or PureWindowsPath(source or "").stem)[:100]
            self.titles[first] = f"{title} {first}" if title in self.titles.values() else title

    def unnamed(self, tile: int) -> str:
        """A tile that names no terrain, by the ID that Tiled shows for it."""
        first = max((first for first in self.titles if first <= tile), default=1)
        name = f"tile {tile - first}" + (f" of {self.titles.get(first)}" if len(self.titles) > 1 else "")
        self.draft.hints[name] = ""
        return name


def _external(source: str, draft: Draft, folder: Path | None) -> Entry:
    path = PureWindowsPath(source)
    if folder is None:
        advice = "Tilesets in other files, which may name the terrain; embed them in Tiled, and save again"
        draft.note_one("left_out", advice, source)
        return {}
    if path.anchor or ":" in source or path.suffix.lower() not in (".tsx", ".tsj", ".json", ".xml"):
        draft.note_one("left_out", "Tilesets that are not files beside the map", source)
        return {}
    try:
        content = read_bytes(folder.joinpath(*path.parts), "invalid_file")
    except OverlandError:
        draft.note_one("left_out", "Tilesets that are missing, and may name the terrain", source)
        return {}
    if path.suffix.lower() in (".tsj", ".json"):
        return dict(json_of(content, path.name))
    return from_xml(xml_of(content, path.name))


def _names(tileset: Entry) -> dict[int, str]:
    """A tile's terrain property or class; else the terrain brush that covers most of it; else its picture."""
    names = {}
    tiles = tileset.get("tiles") or []
    if isinstance(tiles, dict):  # before Tiled 1.2
        tiles = [{**tile, "id": number} for number, tile in tiles.items()]
    for tile in tiles:
        picture = re.sub(r"[\W\d_]+", " ", PureWindowsPath(tile.get("image") or "").stem).strip()
        if families_in(picture):
            names[int(tile["id"])] = picture
        if corners := [int(corner) for corner in tile.get("terrain") or [] if int(corner) >= 0]:
            names[int(tile["id"])] = tileset["terrains"][Counter(corners).most_common()[0][0]]["name"]
    for wangset in tileset.get("wangsets") or []:
        for tile in wangset.get("wangtiles", []) if wangset.get("colors") else []:
            if corners := sorted(int(corner) for corner in tile["wangid"] if int(corner)):
                names[int(tile["tileid"])] = wangset["colors"][Counter(corners).most_common()[0][0] - 1][
                    "name"
                ]
    for tile in tiles:
        own = properties(tile)
        stated = [own.get("terrain"), own.get("biome"), tile.get("class"), tile.get("type")]
        if name := next(filter(None, [*stated, own.get("type"), own.get("name")]), None):
            names[int(tile["id"])] = name
    return {tile: tidy(name) for tile, name in names.items() if tidy(name)}
