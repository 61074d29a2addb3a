"""A workbook: telling what each sheet is, and reading them in the order in which they lean on each other."""

import re
from collections.abc import Callable, Collection
from functools import partial
from itertools import product
from typing import get_args

import numpy as np

from overland.errors import FieldFault, OverlandError, located
from overland.importers.draft import Draft, counted, halves, some
from overland.importers.models import PathKind
from overland.importers.opening import unreadable
from overland.importers.secrecy import says_secret
from overland.importers.spreadsheet import hex_key, links
from overland.importers.spreadsheet.columns import ROLES, Table, find_table, is_no, lettered
from overland.importers.spreadsheet.factions import paint_factions, paint_zones
from overland.importers.spreadsheet.lists import SheetLists, read_factions
from overland.importers.spreadsheet.matrix import Matrix, find_matrix, layer_over, read_terrain
from overland.importers.spreadsheet.settings import keep_exported_legend, read_legend, read_settings
from overland.importers.spreadsheet.sheets import Sheet, column_letters
from overland.importers.spreadsheet.tiles import Locator, guess_places
from overland.importers.terrain.words import families_in, likely_families, line_kind
from overland.names import fold, pick

# What a sheet's name says that it holds. The first that fits holds.
_TOPICS = {
    "settings": r"settings",
    "legend": r"legend|key$|codes",
    "factions": r"faction|territor|control|realm",
    "zones": r"zone",
    "known": r"^known$",
    "mistakes": r"^mistakes$",
    "places": r"place|location|settlement|town|cities|site|landmark|poi\b|points of interest|node",
    "routes": r"route",
    "lines": r"road|highway|trail|river|rail|path",
    "terrain": r"terrain|map|world|grid|hex|tile",
}
_LISTS: dict[str, Callable[[Collection[str]], bool]] = {
    "factions": lambda roles: bool({"faction", "name"} & {*roles}) and len(roles) > 1,
    "zones": lambda roles: bool({"name", "symbol"} & {*roles}) and len(roles) > 1,
    "places": lambda roles: "name" in roles and len(roles) > 1,
    "routes": lambda roles: {"from", "to", "via"} <= {*roles} or {"from", "to", "follow"} <= {*roles},
    "lines": lambda roles: "tiles" in roles,
    "mistakes": lambda roles: "tiles" in roles,
}


def read(sheets: list[Sheet], draft: Draft) -> None:
    if not sheets:
        raise unreadable(
            f"{draft.label} has no text in its cells. Their colours are not read: type the terrains."
        )
    book = _Workbook(sheets, draft)
    for sheet in book.take("settings"):
        read_settings(sheet, draft)
    book.read_ground()
    book.read_the_rest()
    if not draft.grid and not draft.places:
        raise unreadable(f"{draft.label} has no terrain, no hex key and no links.")


def _topic(sheet: Sheet) -> str:
    name = fold(sheet.name)
    if re.search(r"(hex|map) ?key", name) or (name.endswith("key") and hex_key.guess_columns(sheet)):
        return "terrain"
    return next((topic for topic, words in _TOPICS.items() if re.search(rf"\b(?:{words})", name)), "")


class _Workbook:
    def __init__(self, sheets: list[Sheet], draft: Draft) -> None:
        self.draft, self.chosen = draft, draft.options.column
        self.unread = [(_topic(sheet) if len(sheets) > 1 else "", sheet) for sheet in sheets]
        if draft.options.layer:
            with located("layer"):
                name = pick(draft.options.layer, [sheet.name for sheet in sheets if sheet.name], "sheet")
            self.unread = [
                ("terrain" if sheet.name == name else topic.replace("terrain", ""), sheet)
                for topic, sheet in self.unread
            ]
        self.matrix: Matrix | None = None
        self.tables: list[Table] = []
        self.links: list[Table] = []
        self.routes: list[Table] = []

    def take(self, topic: str) -> list[Sheet]:
        taken = [sheet for own, sheet in self.unread if own == topic]
        self.unread = [(own, sheet) for own, sheet in self.unread if own != topic]
        return taken

    def take_tables(self, topics: Collection[str], find: Callable[[Sheet], Table | None]) -> list[Table]:
        found = [(topic, sheet, find(sheet) if topic in topics else None) for topic, sheet in self.unread]
        self.unread = [(topic, sheet) for topic, sheet, table in found if table is None]
        self.tables += (tables := [table for _, _, table in found if table])
        return tables

    def listed(self, topic: str) -> list[Table]:
        return self.take_tables([topic], partial(find_table, is_enough=_LISTS[topic], chosen={}))

    def read_ground(self) -> None:
        """The one sheet that holds the terrain, if there is one."""
        draft = self.draft
        legend = {
            code: name for sheet in self.take("legend") for code, name in read_legend(sheet, draft).items()
        }
        self.routes = self.listed("routes")
        self.links = self.take_tables([*_TOPICS, ""], self._link_table)
        for table in self.listed("factions"):
            read_factions(table, draft)
        candidates = [pair for pair in self.unread if pair[0] in ("terrain", "")]
        candidates.sort(
            key=lambda pair: (
                pair[1].hidden and not draft.options.layer,
                pair[0] != "terrain",
                -sum(map(len, pair[1].rows)),
            )
        )
        if not self.links:
            # A sheet called "Realm" or "Locations" may be the map itself.
            candidates += [
                pair for pair in self.unread if pair[0] not in ("terrain", "") and _names_ground(pair[1])
            ]
        for topic, sheet in candidates:
            if self._read_tiles(sheet, legend, is_named=topic == "terrain"):
                self.unread.remove((topic, sheet))
                if len(candidates) > 1:
                    draft.note("guessed", f'The terrain is on the sheet "{sheet.name}".', "layer")
                break
        if numbering := draft.settings.get("numbering"):
            draft.origin, draft.numbering = (int(halves(numbering)[0]), int(halves(numbering)[1])), numbering

    def _link_table(self, sheet: Sheet) -> Table | None:
        if self.draft.exported and fold(sheet.name) != "links":
            return None
        if table := find_table(sheet, links.is_link_list, self.chosen):
            return table
        if _topic(sheet) in ("places", "factions", "zones") or find_table(
            sheet, hex_key.has_tiles, self.chosen
        ):
            return None
        table = links.guess_table(sheet)
        return table and self._guessed(table)

    def _guessed(self, table: Table) -> Table:
        table.columns = lettered(self.chosen, table.columns)
        held = some((f"{role} in {column_letters(x)}" for role, x in table.columns.items()), 9)
        self.draft.note("guessed", f"No header names the columns, which hold {held}.", "column")
        return table

    def _read_tiles(self, sheet: Sheet, legend: dict[str, str], is_named: bool) -> bool:
        draft = self.draft
        table = None if draft.exported else find_table(sheet, hex_key.is_hex_key, self.chosen)
        if table and "terrain" not in table.columns:
            if (len(self.unread) > 1 or self.links) and not is_named:
                return False
            body = Sheet(sheet.name, sheet.label, [row for _, row in table.body()])
            x = hex_key.guess_columns(body).get("terrain")
            if x is not None and table.columns.get("name") != x:
                table.columns["terrain"] = x
                draft.note("guessed", f"The terrain is in the column {table.heading(x)}.", "column")
        matrix = find_matrix(sheet)
        if not table and not draft.exported and matrix.first[0] is None:
            columns = lettered(self.chosen, hex_key.guess_columns(sheet))
            if hex_key.has_tiles(columns) and (matrix.first[1] is None or len(matrix.columns) < 12):
                table = self._guessed(Table(sheet, None, columns))
        if table:
            hex_key.read_hex_key(table, legend, draft)
            self.tables.append(table)
            return True
        if not (draft.exported or legend or draft.options.terrain or _looks_like_ground(matrix)):
            if len(self.unread) > 1 or self.links:
                return False
            problem = (
                f"{sheet.label} is not a map that Overland can make out. It should have a terrain in each "
                "cell; or a row for each hex, under headings such as Hex and Terrain; or a row for each "
                "link, under From, To and Miles."
            )
            fault = FieldFault(("column",), f"{problem} If the terrain is under another heading, name it.")
            raise unreadable(f"{problem} Other headings can be named with --column.", fault)
        if self.links and not is_named and not _looks_like_ground(matrix):
            return False
        self.matrix = matrix
        read_terrain(matrix, legend, draft)
        if draft.exported:
            keep_exported_legend(legend, draft)
        draft.note("read", f"A matrix of {len(matrix.columns):,} by {len(matrix.rows):,} cells.")
        return True

    def read_the_rest(self) -> None:
        draft = self.draft
        lists = SheetLists(draft, Locator(draft, self.matrix))
        is_list = (lambda roles: "name" in roles) if draft.exported or not draft.grid else _LISTS["places"]
        places = self.take_tables(["places"], partial(find_table, is_enough=is_list, chosen={}))
        places += self.take_tables(["", "terrain"], partial(find_table, is_enough=_is_located, chosen={}))
        places += map(self._guessed, self.take_tables(["places"], guess_places))
        for table in places:
            lists.read_places(table)
        for table in self.listed("zones"):
            lists.read_zones(table)
        for table in self.listed("mistakes"):
            lists.read_mistakes(table)
        for table in self.listed("lines"):
            lists.read_paths(table)
        for topic, sheet in self.unread:
            if self.matrix and topic in ("lines", "factions", "zones", "places", "known"):
                self._read_layer(self.matrix, topic, sheet)
            else:
                draft.note_one("left_out", "Sheets", sheet.name or "the first rows", "layer")
        for table in self.links:
            links.read_links(table, lists)
        for table in self.routes:
            lists.read_routes(table)
        for table in self.tables:
            table.note_unread(draft)
        self._check_chosen_columns()

    def _read_layer(self, matrix: Matrix, topic: str, sheet: Sheet) -> None:
        draft, (codes, texts) = self.draft, layer_over(matrix, sheet)
        marked = np.array([not is_no(text) for text in texts])[codes]
        if topic == "factions":
            paint_factions(codes, texts, draft, sheet.hidden)
        elif topic == "zones":
            paint_zones(codes, texts, draft, sheet.hidden)
        elif topic == "known":
            draft.layers["known"] = np.where(marked, "x", ".")
        elif topic == "places":
            for y, x in np.argwhere(marked).tolist():
                draft.add_place(texts[codes[y, x]], (x, y), hidden=sheet.hidden)
        else:
            # A dash means none, unless the sheet draws its lines with strokes.
            if "-" in texts and ({"|", "/", "+"} & {*texts} or not marked.any()):
                marked |= codes == texts.index("-")
            usual = line_kind(sheet.name) or "road"
            sorts = [(line_kind(text) or usual, sheet.hidden or says_secret(text)) for text in texts]
            for kind, hidden in product(get_args(PathKind), (False, True)):
                if (own := marked & np.array([sort == (kind, hidden) for sort in sorts])[codes]).any():
                    draft.add_marked(kind, own, hidden)
        draft.note("read", f'The sheet "{sheet.name}" marks {counted(int(marked.sum()), "tile")}.')

    def _check_chosen_columns(self) -> None:
        for role, heading in self.chosen.items():
            if not any(pick(role, ROLES, "kind of column") in table.columns for table in self.tables):
                raise OverlandError("invalid_request", f'{self.draft.label} has no column "{heading}".')


def _names_ground(sheet: Sheet) -> bool:
    rows = [row[:100] for _, row in sheet.filled()[:50]]
    return (
        sum(any(set(families_in(text)) - {"road", "river"} for text in row) for row in rows) > len(rows) / 2
    )


def _is_located(roles: Collection[str]) -> bool:
    return "name" in roles and hex_key.has_tiles(roles)


def _looks_like_ground(matrix: Matrix) -> bool:
    """Whether most cells name a terrain, or the same few words or codes turn up in many columns."""
    codes, texts = matrix.coded()
    counts = np.bincount(codes.ravel(), minlength=len(texts))
    commonest = np.argsort(-counts[1:], kind="stable")[:50] + 1
    named = sum(counts[code] for code in commonest if len(texts[code]) < 60 and likely_families(texts[code]))
    spread = sum(counts[code] for code in commonest if (codes == code).any(axis=0).sum() > 1)
    return bool(max(named, spread) > 0.5 * counts[1:].sum())
