"""What a reader gathers from a foreign file, on the way to a map."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from overland.errors import FieldFault, OverlandError
from overland.importers.drawings import chains
from overland.importers.models import ImportNote, ImportOptions, NoteKind, PathKind, TilePicture
from overland.importers.opening import UNPRINTABLE, unreadable
from overland.importers.scales import in_known_unit
from overland.importers.secrecy import is_marked_secret
from overland.importers.terrain.words import line_kind
from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE
from overland.maps.schema import NUMBERING, SCALE, Grid
from overland.models import Spot, Tile
from overland.names import either, fold

MOST_TERRAINS = 2_000
Entry = dict[str, Any]
Harbour = Literal["sea", "river"]


def tidy(name: object) -> str:
    """A name on one line, short enough for the map file with a tile's number after it."""
    return " ".join(UNPRINTABLE.sub(" ", normalize("NFC", str(name)[:2_000])).split())[:200].strip()


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def some(names: Iterable[str], most: int = 6) -> str:
    """The first few of a list, for a sentence."""
    unique = [name if len(name) <= 60 else name[:57] + "..." for name in dict.fromkeys(map(tidy, names))]
    more = [f"{len(unique) - most:,} more"] if len(unique) > most else []
    return either([*unique[:most], *more], "and")


def require_tiles_within(width: int, height: int) -> None:
    require_within(width * height, LIMITS.tiles, f"tiles ({width:,} by {height:,})", "Crop the map.")


def halves(number: str) -> tuple[str, str]:
    """The column and row of a tile number."""
    if not (match := NUMBERING.fullmatch(number)):
        fault = FieldFault(("numbering",), 'This should be a tile such as "0101".')
        detail = f'numbering: "{number}" should be a tile such as "0101".'
        raise OverlandError("invalid_request", detail, faults=[fault])
    column, row = (half for half in match.groups() if half is not None)
    return column, row


@dataclass
class Draft:
    """Tiles count from 0 at the top left; `origin` is the file's own number for that tile."""

    label: str
    options: ImportOptions
    settings: Entry = field(default_factory=dict)
    """Top-level keys of the map file that the foreign file states."""
    exported: bool = False
    """Overland wrote the file, so nothing is to be read into it."""
    suggested_ruleset: str | None = None
    grid: Grid | None = None
    origin: Tile = (0, 0)
    numbering: str | None = None
    terrain: NDArray[np.int32] = field(default_factory=lambda: np.zeros((0, 0), np.int32))
    """An index into `names`, or NONE for a hole."""
    names: list[str] = field(default_factory=list)
    symbols: dict[int, str] = field(default_factory=dict)
    counts_as: dict[str, str] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)
    """The family of a terrain whose name does not tell; "" where nothing does."""
    colours: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, TilePicture] = field(default_factory=dict)
    beside: Mapping[str, bytes] = field(default_factory=dict)
    """Files that were uploaded with this one, by name."""
    missing_files: list[str] = field(default_factory=list)
    layers: dict[str, NDArray[np.str_]] = field(default_factory=dict)
    factions: dict[str, Entry] = field(default_factory=dict)
    places: dict[str, Entry] = field(default_factory=dict)
    """By folded name."""
    lists_places: bool = False
    links: list[Entry] = field(default_factory=list)
    segments: int = 0
    paths: list[Entry] = field(default_factory=list)
    drawn_rivers: list[tuple[Entry, list[Tile], bool]] = field(default_factory=list)
    """Those of `paths` whose flow the file does not state, their tiles, and whether it orders those."""
    flowing: list[Entry] = field(default_factory=list)
    """The paths and links that are rivers, and are known to flow in the order that they now have."""
    ports: dict[str, Harbour] = field(default_factory=dict)
    """By the place's name."""
    routes: list[Entry] = field(default_factory=list)
    zones: list[Entry] = field(default_factory=list)
    mistakes: list[Entry] = field(default_factory=list)
    notes: list[ImportNote] = field(default_factory=list)
    _listed: dict[tuple[NoteKind, str, str | None], list[str]] = field(default_factory=dict)
    _standing: dict[tuple[str, Tile | None], Entry] = field(default_factory=dict)
    _repeats: dict[str, int] = field(default_factory=dict)

    def note(self, kind: NoteKind, text: str, option: str | None = None) -> None:
        self.notes.append(ImportNote(kind=kind, text=UNPRINTABLE.sub(" ", text), option=option))

    def note_one(self, kind: NoteKind, what: str, example: str, option: str | None = None) -> None:
        """One of many like things, which are reported together."""
        self._listed.setdefault((kind, what, option), []).append(example)

    def all_notes(self) -> list[ImportNote]:
        listed = [
            ImportNote(kind=kind, text=f"{what} ({len(examples):,}): {some(examples)}.", option=option)
            for (kind, what, option), examples in self._listed.items()
        ]
        secrets = [part["name"] for part in self.places.values() if part.get("hidden")]
        secrets += [part.get("name") or f"a {part['kind']}" for part in self.paths if part.get("hidden")]
        if secrets and not self.exported:
            text = f"Hidden from the players ({len(secrets):,}): {some(secrets)}."
            listed.append(ImportNote(kind="read", text=text))
        order = ["read", "guessed", "assumed", "left_out"]
        return sorted([*self.notes, *listed], key=lambda note: order.index(note.kind))

    def set_grid(self, grid: Grid, doubt: str | None = None) -> None:
        """`doubt` says why this grid is assumed, when the file does not state it."""
        self.grid = self.options.grid or self.settings.get("grid") or grid
        if doubt and not (self.options.grid or "grid" in self.settings):
            self.note("assumed", f"The grid is {grid}: {doubt}.", "grid")

    def set_scale(self, text: str) -> None:
        """The distance across a tile as the file words it, such as "1 hex = 2 leagues"."""
        scale = in_known_unit(tidy(text).rpartition("=")[2].strip(" ."))
        if SCALE.fullmatch(scale):
            self.settings["scale"] = scale
        elif re.search(r"\d", scale):
            self.note("left_out", f'The scale "{scale}", which is not in miles, km or days.', "scale")

    def set_numbering(self, origin: Tile, digits: int = 2, dotted: bool = False) -> None:
        """The file's own numbers. Call it once the terrain is set."""
        self.origin = origin
        last = max(start + size - 1 for start, size in zip(origin, self.terrain.shape[::-1], strict=True))
        dotted = dotted or min(origin) < 0 or last >= 10**digits
        self.numbering = ("." if dotted else "").join(f"{start:0{digits}d}" for start in origin)

    def set_terrain(self, codes: NDArray[np.integer[Any]], names: Sequence[str]) -> None:
        """Spellings of one name become one terrain, under the commonest; an empty name is a hole."""
        require_tiles_within(codes.shape[1], codes.shape[0])
        counts = np.bincount(codes[codes >= 0], minlength=len(names))
        used = [index for index in np.argsort(-counts, kind="stable").tolist() if counts[index]]
        kept: dict[str, int] = {}
        merged = np.full(len(names) + 1, NONE, np.int32)
        for index in used:
            if key := fold(name := tidy(names[index])):
                if key not in kept:
                    kept[key] = len(self.names)
                    self.names.append(name)
                merged[index] = kept[key]
            require_within(len(kept), MOST_TERRAINS, "different terrains", "Is this a map of terrain?")
        if not kept:
            raise unreadable(f"{self.label} has no painted tiles.")
        self.terrain = merged[codes]

    def set_cells(self, cells: Mapping[Tile, str], digits: int = 2, dotted: bool = False) -> None:
        """Terrain by the file's own column and row numbers."""
        columns, rows = np.array(list(cells)).T
        left, top = int(columns.min()), int(rows.min())
        width, height = int(columns.max()) - left + 1, int(rows.max()) - top + 1
        require_tiles_within(width, height)
        names = {name: index for index, name in enumerate(dict.fromkeys(cells.values()))}
        codes = np.full((height, width), NONE, np.int32)
        codes[rows - top, columns - left] = [names[name] for name in cells.values()]
        self.set_terrain(codes, list(names))
        self.set_numbering((left, top), digits, dotted)

    def holds(self, tile: Tile) -> bool:
        return bool(0 <= tile[0] < self.terrain.shape[1] and 0 <= tile[1] < self.terrain.shape[0])

    def tile(self, column: int, row: int) -> Tile:
        return column - self.origin[0], row - self.origin[1]

    def spot(self, tile: Tile) -> Spot:
        """A tile as the map file will write it."""
        if not (numbering := self.options.numbering or self.numbering):
            return tile
        column, row = (
            f"{int(half) + step:0{len(half)}d}" for half, step in zip(halves(numbering), tile, strict=True)
        )
        return (
            column + row if numbering.isdigit() and len(column + row) == len(numbering) else f"{column}.{row}"
        )

    def number(self, tile: Tile) -> str:
        spot = self.spot(tile)
        return spot if isinstance(spot, str) else str(list(spot))

    def add_place(self, name: str, tile: Tile | None = None, **keys: Any) -> str:
        """Add a place, and give the name that it got: a repeated name gains its tile or a count."""
        name = tidy(name)
        if is_marked_secret(name) and not self.exported:
            keys["hidden"] = True
        if tile is not None:
            if not self.holds(tile):
                self.note_one("left_out", "Places off the map", name)
                return name
            keys.setdefault("at", self.spot(tile))
        if note := keys.pop("note", None):
            if len(note) > 20_000:
                self.note_one("left_out", "Notes' ends, past 20,000 characters", name)
            keys["note"] = UNPRINTABLE.sub("", note)[:20_000]
        if tile is not None and (twin := self._standing.get((fold(name), tile))):
            notes = dict.fromkeys(entry["note"] for entry in (twin, keys) if "note" in entry)
            # What either of the two says holds, so that a second mention never uncovers a secret.
            twin.update({key: value for key, value in keys.items() if value is not False})
            twin.update({"note": "\n\n".join(notes)[:20_000]} if notes else {})
            return str(twin["name"])
        self._standing[fold(name), tile] = keys
        if fold(name) in self.places:
            stem = name[:170]
            name = f"{stem} ({self.number(tile).strip('[]')})" if tile else name
            while fold(name) in self.places:
                self._repeats[stem] = self._repeats.get(stem, 1) + 1
                name = f"{stem} ({self._repeats[stem]})"
            self.note_one("assumed", "Repeated place names, told apart as", name)
        keys["name"] = name
        self.places[fold(name)] = keys
        require_within(len(self.places), LIMITS.places, "places", "Import a smaller map.")
        return name

    def add_feature(self, what: str, tile: Tile, **keys: Any) -> None:
        """Something on the map that has no name, and so is a place only if the GM asks."""
        if self.options.features:
            self.add_place(f"{tidy(what)[:170]} {self.number(tile)}", tile, **keys)
        else:
            self.note_one("left_out", "Features without a name", what, "features")

    def line_kind(self, *descriptions: str) -> PathKind | None:
        """What a drawn line is, by the first description that tells. One that is no path is reported."""
        chosen = {fold(tag): kind for tag, kind in self.options.path.items()}
        for description in descriptions:
            if kind := chosen.get(fold(description)):
                return None if kind == "none" else kind
        for description in descriptions:
            if guess := line_kind(description):
                if fold(description) != guess:
                    self.note_one("guessed", f"Lines taken for {guess}s", description, "path")
                return guess
        tag = next(filter(None, descriptions), "untagged")
        self.note_one("left_out", "Lines that are no road, river or railway", tag, "path")
        return None

    def add_path(
        self,
        kind: PathKind,
        tiles: Iterable[Tile],
        name: str = "",
        hidden: bool = False,
        in_order: bool = True,
    ) -> None:
        """Touching tiles. A path that leaves the map and comes back becomes two."""
        runs: list[list[Tile]] = [[]]
        hidden = hidden or is_marked_secret(name)
        for tile in tiles:
            if self.holds(tile):
                runs[-1].append(tile)
            elif runs[-1] or len(runs) == 1:
                runs.append([])
        if len(runs) > 1:
            self.note_one("left_out", "Stretches of path beyond the map's edge", name or kind)
        for run in filter(None, runs):
            spots = list(map(self.spot, run))
            self.paths.append({"kind": kind, "name": tidy(name) or None, "tiles": spots, "hidden": hidden})
            if kind == "river":
                self.drawn_rivers.append((self.paths[-1], run, in_order))
        require_within(len(self.paths), LIMITS.links, "paths", "Draw fewer.")

    def add_marked(self, kind: PathKind, marked: NDArray[np.bool_], hidden: bool = False) -> None:
        """Tiles that hold a road, a river or a railway, in no order."""
        if kind == "road" and not hidden:
            self.layers["roads"] = np.where(marked, "=", self.layers.get("roads", "."))
            return
        for chain in chains(self.grid or "square", marked):
            self.add_path(kind, chain, hidden=hidden, in_order=False)
