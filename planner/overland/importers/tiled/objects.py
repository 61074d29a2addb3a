"""Tiled's objects, as places and paths."""

import posixpath
from itertools import pairwise
from math import cos, radians, sin
from typing import Any

import numpy as np

from overland.importers.draft import Draft, Entry, tidy
from overland.importers.drawings import Pen, Point, tile_at
from overland.importers.secrecy import is_hidden_by, says_secret
from overland.importers.terrain.words import line_kind
from overland.importers.tiled.layout import Layout, Pixels
from overland.importers.tiled.linked import LinkedFiles, class_of
from overland.importers.tiled.tilesets import Tile, Tilesets
from overland.importers.tiled.tmx import is_shown

_FLAGS = ("fuel", "hostile", "lodging", "station")


class Objects:
    def __init__(self, layout: Layout, tilesets: Tilesets, draft: Draft) -> None:
        self.layout, self.tilesets, self.draft = layout, tilesets, draft
        self.files: LinkedFiles = tilesets.files
        self.pen = Pen(layout.grid(*draft.origin))

    def add(self, own: Entry, layer: Entry) -> None:
        template, tile, is_whole = self._sources(own)
        found = template | {key: value for key, value in own.items() if value not in ("", None)}
        name = tidy(found.get("name") or found.get("text", {}).get("text") or "")
        kind = tidy(class_of(own) or class_of(template) or class_of(tile.entry if tile else {}))
        stated = self.files.inherited(kind, tile.entry if tile else {}, template, own)
        hidden = not is_shown(found) or layer["hidden"] or is_hidden_by(stated) or says_secret(kind)
        if not (hidden or is_whole):
            what = "Objects are hidden in case their template or tileset, which was not read, hides them"
            self.draft.note_one("assumed", what, name or kind or layer["name"])
            hidden = True
        corners = [
            [float(at["x"]), float(at["y"])] for at in found.get("polyline") or found.get("polygon") or []
        ]
        if "polyline" in found or (corners and line_kind(f"{kind} {layer['name']}")):
            if line := self.draft.line_kind(kind, layer["name"], name):
                steps = np.array(corners + corners[:1] * ("polygon" in found)).reshape(-1, 2)
                points = self._points(found, layer, steps @ self.layout.to_screen.T)
                self.draft.add_path(line, self.pen.trace(list(pairwise(points))), name, hidden)
            return
        middle = self.layout.to_screen @ np.mean(corners, axis=0) if corners else self._middle(found, tile)
        at = tile_at(self.pen.grid, self._points(found, layer, middle[None])[0])
        keys: dict[str, Any] = {flag: str(stated.get(flag)).lower() == "true" for flag in _FLAGS}
        keys |= {"hidden": hidden, "note": str(stated.get("note") or stated.get("description") or "")}
        if name:
            self.draft.add_place(name, at, **keys)
        else:
            self.draft.add_feature(kind or layer["name"], at, **keys)

    def _sources(self, own: Entry) -> tuple[Entry, Tile | None, bool]:
        """The template and the tile that an object inherits from, and whether all of them could be read."""
        source = own.get("template")
        file = self.files.open(source, "Templates") if source else {}
        template, tile = (file or {}).get("object", {}), None
        if own.get("gid"):
            tile = self.tilesets.tile(int(own["gid"]))
        elif file and source and template.get("gid"):
            # A template numbers its tile in a tileset of its own, whose path starts at the template.
            path = posixpath.join(posixpath.dirname(source), file["tileset"]["source"])
            tileset = self.files.open(posixpath.normpath(path), "Tilesets")
            tile = Tile.of(tileset, int(template["gid"]), int(file["tileset"]["firstgid"]))
        return template, tile, file is not None and (tile is None or tile.tileset is not None)

    def _middle(self, found: Entry, tile: Tile | None) -> Pixels:
        """From an object's position to its middle, on the screen."""
        tileset = (tile and tile.tileset) or {}
        size = np.array(
            [float(found.get(key) or tileset.get(f"tile{key}", 0)) for key in ("width", "height")]
        )
        if tile is None:
            return np.asarray((size if "text" in found else self.layout.to_screen @ size) / 2)
        anchor = tileset.get("objectalignment", "unspecified")
        if anchor == "unspecified":
            anchor = "bottom" if self.layout.orientation == "isometric" else "bottomleft"
        towards = [("left" in anchor) - ("right" in anchor), ("top" in anchor) - ("bottom" in anchor)]
        offset = [float(tileset.get("tileoffset", {}).get(axis, 0)) for axis in "xy"]
        return np.asarray(size / 2 * towards + offset)

    def _points(self, found: Entry, layer: Entry, steps: Pixels) -> list[Point]:
        """Steps on the screen from an object's position, before it is rotated, as points on the map."""
        turn = radians(float(found.get("rotation", 0)))
        turned = steps @ np.array([[cos(turn), sin(turn)], [-sin(turn), cos(turn)]])
        position = np.array([float(found.get("x", 0)), float(found.get("y", 0))])
        points = self.layout.points(position + self.layout.from_screen(turned + layer["offset"]))
        return [(x, y) for x, y in (points - self.draft.origin).tolist()]
