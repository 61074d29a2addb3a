"""Worldographer (.wxx): tiles, features, labels, notes, and drawn roads and rivers."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from overland.errors import located
from overland.importers.draft import Draft, counted, require_tiles_within, tidy
from overland.importers.drawings import Pen, Point, tile_at
from overland.importers.opening import plain_text, unreadable
from overland.importers.secrecy import says_secret
from overland.importers.terrain.colours import describe
from overland.importers.terrain.words import families_in
from overland.maps.schema import Grid
from overland.models import Tile
from overland.names import fold, pick

_GRIDS: dict[str, Grid] = {"COLUMNS": "hex-odd-q", "ROWS": "hex-odd-r", "SQUARE": "square"}
_NOT_OVERLAND = {
    "SETTLEMENT": ("a town plan", "50 feet"),
    "BATTLEMAT": ("a battle map", "5 feet"),
    "COSMIC": ("a star map", None),
}
_TILE = 300
_HEX_PITCH = 225
_DIGITS = {"NONE": 1, "DOUBLE_ZERO": 2, "TRIPLE_ZERO": 3}


def read(root: Element, draft: Draft) -> None:
    levels = {tiles.get("viewLevel", "WORLD"): tiles for tiles in root.findall("tiles")}
    if not levels:
        raise unreadable(f"{draft.label} is damaged: it has no tiles.")
    last_viewed = root.get("lastViewLevel", "")
    with located("layer"):
        level = pick(draft.options.layer, levels, "level") if draft.options.layer else last_viewed
    level = level if level in levels else next(iter(levels))
    for other in sorted(levels.keys() - {level}):
        draft.note_one("left_out", "Other levels", other, "layer")
    grid = _GRIDS[root.attrib["hexOrientation"].upper()]
    draft.set_grid(grid)
    canvas = _Canvas(root, draft, grid, level)
    _read_tiles(root, levels[level], canvas)
    _read_key(root, draft)
    _note_kind(root, draft)
    canvas.read_places(root)
    kinds = Counter(canvas.read_shape(shape) for shape in root.iterfind("shapes/shape"))
    shapes = "".join(f", {counted(count, f'{kind} shape')}" for kind, count in kinds.items() if kind)
    draft.note("read", f"Worldographer: the {level.lower()} level{shapes}.")


def _read_tiles(root: Element, tiles: Element, canvas: "_Canvas") -> None:
    draft = canvas.draft
    width, height = int(tiles.attrib["tilesWide"]), int(tiles.attrib["tilesHigh"])
    require_tiles_within(width, height)
    pairs = (root.findtext("terrainmap") or "").strip().split("\t")
    own = {int(code): name for name, code in zip(pairs[::2], pairs[1::2], strict=False)}
    columns = [(column.text or "").strip().splitlines() for column in tiles.iterfind("tilerow")]
    if len(columns) != width or any(len(column) != height for column in columns):
        raise unreadable(
            f"{draft.label} is damaged: it does not hold the {width} by {height} tiles it states."
        )
    # A tile's line holds its terrain, its elevation, whether it is icy, and whether it is for the GM only.
    rows = [[(*line.split(None, 4), "0", "0", "0")[:4] for line in column] for column in columns]
    keys = np.array([[2 * int(tile[0]) + (tile[2] == "1") for tile in column] for column in rows]).T
    secret = np.array([[tile[3] == "1" for tile in column] for column in rows]).T
    used, codes = np.unique(keys, return_inverse=True)
    codes = codes.reshape(keys.shape)
    names = [_terrain(own.get(key // 2, f"terrain {key // 2}"), key % 2) for key in used.tolist()]
    draft.hints |= {name: "" for name, key in zip(names, used, strict=True) if key // 2 not in own}
    for (x, y), name in canvas.extra_terrain(root):
        if 0 <= x < width and 0 <= y < height and name:
            codes[y, x] = len(names)
            names.append(name)
    if not any(names):
        names, draft.hints["Blank"] = ["Blank"] * len(names), ""
    draft.set_terrain(codes, names)
    if secret.any():
        draft.layers["known"] = np.where(secret, ".", "x")
        draft.note("read", f"Fog hides {counted(int(secret.sum()), 'GM-only tile')} from the players.")
    canvas.secret_tiles = {(x, y) for y, x in np.argwhere(secret).tolist()}
    draft.note("left_out", "The tiles' elevations and resources.")


def _terrain(name: str, is_icy: bool) -> str:
    """A terrain without its icon set's name, or "" for a tile that was never painted."""
    name = name.rpartition("/")[2]
    if name in ("Blank", "Empty"):
        return ""
    # What comes before a comma decides, so that icy water stays water.
    return name if not is_icy else f"{name}, icy" if families_in(name)[:1] == ("water",) else f"Icy {name}"


def _note_kind(root: Element, draft: Draft) -> None:
    if root.get("mapProjection", "FLAT").upper() != "FLAT":
        projection = tidy(root.attrib["mapProjection"]).lower()
        draft.note("left_out", f"The {projection} projection: edges that meet on the globe are not joined.")
    if kind := _NOT_OVERLAND.get(root.get("type", "").upper()):
        what, usual = kind
        text = f"This is {what}, which is not at overland scale."
        if usual:
            draft.suggested_ruleset = "fifth-edition"
        if usual and not (draft.options.scale or draft.settings.get("scale")):
            draft.set_scale(usual)
            text += f" A tile is taken to be {usual} across."
        draft.note("assumed", text, "scale")


def _read_key(root: Element, draft: Draft) -> None:
    if (numbers := root.find("gridandnumbering")) is not None:
        origin = int(numbers.get("numberFirstCol", 0)), int(numbers.get("numberFirstRow", 0))
        digits = _DIGITS.get(numbers.get("numberPrePad", ""), 2)
        draft.set_numbering(origin, digits, dotted=digits == 1 or bool(numbers.get("numberSeparator")))
        if numbers.get("numberOrder") == "ROW_COL":
            draft.note("assumed", "Tile numbers give the column first, though the file shows the row first.")
    key = root.find("mapkey")
    draft.set_scale("" if key is None else key.get("scaleText", ""))


def _text(label: Element | None) -> str:
    return "" if label is None else tidy("".join(label.itertext()).replace("\\n", " "))


def _is_shown(element: Element, switch: str) -> bool:
    return element.get(switch) != "false" and float(element.get("opacity", 1)) > 0


class _Canvas:
    """What is drawn over the tiles of one level."""

    def __init__(self, root: Element, draft: Draft, grid: Grid, level: str) -> None:
        self.draft, self.level, self.pen = draft, level, Pen(grid)
        self.pitch = [_HEX_PITCH if grid.endswith(axis) else _TILE for axis in "qr"]
        self.secret_tiles: set[Tile] = set()
        self.unseen_layers = {
            layer.get("name") for layer in root.iterfind("maplayer") if not _is_shown(layer, "isVisible")
        }

    def is_secret(self, element: Element | None, label: Element | None = None) -> bool:
        """Whether it is for the GM only, or its layer or this level does not show it."""
        if element is None:
            return False
        layer = element.get("mapLayer", "")
        return (
            any(part.get("isGMOnly") == "true" for part in (element, label) if part is not None)
            or not _is_shown(element, f"is{self.level.title()}")
            or layer in self.unseen_layers
            or says_secret(f"{layer} {element.get('tags', '')}")
        )

    def extra_terrain(self, root: Element) -> Iterator[tuple[Tile, str]]:
        """The terrain on further layers, from the bottom up. Each tile is placed by its top left corner."""
        order = {layer.get("name"): -index for index, layer in enumerate(root.iterfind("maplayer"))}
        layers = root.findall("extraTerrain/mapLayer")
        for layer in sorted(layers, key=lambda layer: order.get(layer.get("name"), 0)):
            title = layer.get("name", "")
            for found in layer.iterfind("terrainAndLocation"):
                name = _terrain(found.attrib["name"], found.get("icy") == "true")
                if found.get("gmOnly") == "true" or title in self.unseen_layers or says_secret(title):
                    self.draft.note_one("left_out", "Hidden terrain on further layers", name)
                    continue
                x, y = (float(half) for half in found.attrib["location"].split(","))
                yield tile_at(self.pen.grid, (x / self.pitch[0], y / self.pitch[1])), name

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
            note = notes.pop(feature.get("uuid"), None)
            is_unseen = label is not None and label.get("mapLayer") in self.unseen_layers
            hidden = self.is_secret(feature, label) or is_unseen or tile in self.secret_tiles
            keys = {"hidden": hidden, "note": _note_text(note)}
            if name := _text(label):
                self.draft.add_place(name, tile, **keys)
            elif "coast" in fold(kind):
                self.draft.note_one("left_out", "Decorations", "coastlines")
            else:
                self.draft.add_feature(kind, tile, **keys)
        for label in root.iterfind("labels/label"):
            if (name := _text(label)) and (tile := self.tile(label, name)):
                self.draft.add_place(name, tile, hidden=self.is_secret(label) or tile in self.secret_tiles)
        for note in notes.values():
            title, where = tidy(note.get("title", "")) or "note", note.get("key", "").split(",")
            if not self.draft.options.features or len(where) != 3:
                self.draft.note_one("left_out", "Notes that belong to no feature", title, "features")
            elif self.is_here(where[0], title):
                tile = tile_at(self.pen.grid, self.point(*where[1:]))
                self.draft.add_place(
                    title,
                    tile,
                    note=_note_text(note),
                    hidden=self.is_secret(note) or tile in self.secret_tiles,
                )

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
                self.draft.add_path(kind, self.pen.trace(stroke[1:]), hidden=self.is_secret(shape))
        return kind


def _colour_clue(shape: Element) -> str:
    shares = shape.get("strokeColor", "").split(",")[:3]
    colour = describe(*(round(float(share) * 255) for share in shares))[0] if len(shares) == 3 else ""
    return {"blue": "blue, as a river", "brown": "brown, as a road"}.get(colour, "")


def _note_text(note: Element | None) -> str:
    return plain_text("" if note is None else note.findtext("notetext") or "")
