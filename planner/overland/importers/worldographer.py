"""Worldographer (.wxx): tiles, features, labels, notes, and drawn roads and rivers."""

import html
import re
from collections import Counter
from xml.etree.ElementTree import Element

import numpy as np

from overland.importers.draft import Draft, counted, require_tiles_within, tidy
from overland.importers.drawings import Pen, Point, tile_at
from overland.importers.opening import unreadable
from overland.importers.terrain.colours import describe
from overland.maps.schema import SCALE, Grid
from overland.models import Tile
from overland.names import fold, pick

_GRIDS: dict[str, Grid] = {"COLUMNS": "hex-odd-q", "ROWS": "hex-odd-r", "SQUARE": "square"}
_TILE = 300
_HEX_PITCH = 225
_DIGITS = {"NONE": 1, "DOUBLE_ZERO": 2, "TRIPLE_ZERO": 3}


def read(root: Element, draft: Draft) -> None:
    levels = {tiles.get("viewLevel", "WORLD"): tiles for tiles in root.findall("tiles")}
    if not levels:
        raise unreadable(f"{draft.label} is damaged: it has no tiles.")
    last_viewed = root.get("lastViewLevel", "")
    level = pick(draft.options.layer, levels, "level") if draft.options.layer else last_viewed
    level = level if level in levels else next(iter(levels))
    for other in sorted(levels.keys() - {level}):
        draft.note_one("left_out", "Other levels", other, "layer")
    grid = _GRIDS[root.attrib["hexOrientation"].upper()]
    draft.set_grid(grid)
    _read_tiles(root, levels[level], draft)
    _read_key(root, draft)
    canvas = _Canvas(draft, grid, level)
    canvas.read_places(root)
    kinds = Counter(canvas.read_shape(shape) for shape in root.iterfind("shapes/shape"))
    shapes = "".join(f", {counted(count, f'{kind} shape')}" for kind, count in kinds.items() if kind)
    draft.note("read", f"Worldographer: the {level.lower()} level{shapes}.")


def _read_tiles(root: Element, tiles: Element, draft: Draft) -> None:
    width, height = int(tiles.attrib["tilesWide"]), int(tiles.attrib["tilesHigh"])
    require_tiles_within(width, height)
    pairs = (root.findtext("terrainmap") or "").strip().split("\t")
    names = {int(code): name.rpartition("/")[2] for name, code in zip(pairs[::2], pairs[1::2], strict=False)}
    columns = [(column.text or "").strip().splitlines() for column in tiles.iterfind("tilerow")]
    if len(columns) != width or any(len(column) != height for column in columns):
        raise unreadable(
            f"{draft.label} is damaged: it does not hold the {width} by {height} tiles it states."
        )
    ids = np.array([[int(line.split(None, 1)[0]) for line in column] for column in columns]).T
    used, codes = np.unique(ids, return_inverse=True)
    unnamed = {code: f"terrain {code}" for code in used.tolist() if code not in names}
    draft.hints |= dict.fromkeys(unnamed.values(), "")
    draft.set_terrain(codes.reshape(ids.shape), [names.get(code) or unnamed[code] for code in used.tolist()])
    if draft.names == ["Blank"]:
        draft.hints["Blank"] = ""
    if secret := sum(line.split()[3:4] == ["1"] for column in columns for line in column):
        draft.note("left_out", f"The GM-only flag of {counted(secret, 'tile')}: terrain is never secret.")


def _read_key(root: Element, draft: Draft) -> None:
    if (numbers := root.find("gridandnumbering")) is not None:
        origin = int(numbers.get("numberFirstCol", 0)), int(numbers.get("numberFirstRow", 0))
        digits = _DIGITS.get(numbers.get("numberPrePad", ""), 2)
        draft.set_numbering(origin, digits, dotted=digits == 1 or bool(numbers.get("numberSeparator")))
        if numbers.get("numberOrder") == "ROW_COL":
            draft.note("assumed", "Tile numbers give the column first, though the file shows the row first.")
    key = root.find("mapkey")
    scale = "" if key is None else tidy(key.get("scaleText", "")).rpartition("=")[2].strip(" .")
    if SCALE.fullmatch(scale):
        draft.settings["scale"] = scale
    elif re.search(r"\d", scale):
        draft.note("left_out", f'The scale "{scale}", which is not in miles, km or days.', "scale")


def _text(label: Element | None) -> str:
    return "" if label is None else tidy("".join(label.itertext()).replace("\\n", " "))


def _is_secret(*elements: Element | None) -> bool:
    return any(element is not None and element.get("isGMOnly") == "true" for element in elements)


class _Canvas:
    """What is drawn over the tiles of one level."""

    def __init__(self, draft: Draft, grid: Grid, level: str) -> None:
        self.draft, self.level, self.pen = draft, level, Pen(grid)
        self.pitch = [_HEX_PITCH if grid.endswith(axis) else _TILE for axis in "qr"]

    def point(self, x: str, y: str) -> Point:
        return (float(x) - _TILE / 2) / self.pitch[0], (float(y) - _TILE / 2) / self.pitch[1]

    def is_here(self, level: str | None, name: str) -> bool:
        if level not in (None, "null", self.level):
            self.draft.note_one("left_out", "Things placed on another level", name, "layer")
        return level in (None, "null", self.level)

    def tile(self, element: Element, name: str) -> Tile | None:
        location = element.find("location")
        if location is None or not self.is_here(location.get("viewLevel"), name):
            return None
        return tile_at(self.pen.grid, self.point(location.attrib["x"], location.attrib["y"]))

    def read_places(self, root: Element) -> None:
        notes = {note.get("parent") or note.get("key"): note for note in root.iterfind("notes/note")}
        for feature in root.iterfind("features/feature"):
            label, kind = feature.find("label"), feature.get("type", "feature").rpartition("/")[2]
            if (tile := self.tile(feature, _text(label) or kind)) is None:
                continue
            keys = {
                "hidden": _is_secret(feature, label),
                "note": _note_text(notes.pop(feature.get("uuid"), None)),
            }
            if name := _text(label):
                self.draft.add_place(name, tile, **keys)
            elif "coast" in fold(kind):
                self.draft.note_one("left_out", "Decorations", "coastlines")
            else:
                self.draft.add_feature(kind, tile, **keys)
        for label in root.iterfind("labels/label"):
            if (name := _text(label)) and (tile := self.tile(label, name)):
                self.draft.add_place(name, tile, hidden=_is_secret(label))
        for note in notes.values():
            title, where = tidy(note.get("title", "")) or "note", note.get("key", "").split(",")
            if not self.draft.options.features or len(where) != 3:
                self.draft.note_one("left_out", "Notes that belong to no feature", title, "features")
            elif self.is_here(where[0], title):
                tile = tile_at(self.pen.grid, self.point(*where[1:]))
                self.draft.add_place(title, tile, note=_note_text(note), hidden=_is_secret(note))

    def read_shape(self, shape: Element) -> str | None:
        tags = shape.get("tags", "").strip()
        if shape.get("type", "Path") != "Path":
            self.draft.note_one("left_out", "Shapes that are no line", tags or shape.attrib["type"])
            return None
        if not self.is_here(shape.get("currentShapeViewLevel"), tags or "line"):
            return None
        clues = [tags] if tags else ["untagged", shape.get("mapLayer", ""), _colour_clue(shape)]
        if (kind := self.draft.line_kind(*clues)) is None:
            return None
        strokes: list[list[list[Point]]] = []
        for step in shape.iterfind("p"):
            end = self.point(step.attrib["x"], step.attrib["y"])
            if step.get("type") == "m" or not strokes:
                strokes.append([[end]])
                continue
            pulls = [(step.get(f"cx{n}"), step.get(f"cy{n}")) for n in "12" if step.get("type") in ("c", "q")]
            strokes[-1].append([strokes[-1][-1][-1], *(self.point(x, y) for x, y in pulls if x and y), end])
        for stroke in strokes:
            if len(stroke) == 1:
                self.draft.note_one("left_out", "Lines of one point", kind)
            else:
                self.draft.add_path(kind, self.pen.trace(stroke[1:]), hidden=_is_secret(shape))
        return kind


def _colour_clue(shape: Element) -> str:
    shares = shape.get("strokeColor", "").split(",")[:3]
    colour = describe(*(round(float(share) * 255) for share in shares))[0] if len(shares) == 3 else ""
    return {"blue": "blue, as a river", "brown": "brown, as a road"}.get(colour, "")


def _note_text(note: Element | None) -> str:
    markup = "" if note is None else note.findtext("notetext") or ""
    text = re.sub(r"<[^<>]*>", "", re.sub(r"</(p|h\d|li|div)>|<br ?/?>", "\n", markup))
    return "\n".join(filter(None, map(str.strip, html.unescape(text).splitlines())))
