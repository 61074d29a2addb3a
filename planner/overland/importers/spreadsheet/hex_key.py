"""A hex key: a row for each hex, or several."""

import re
from collections import Counter
from collections.abc import Callable, Collection

import numpy as np

from overland.importers.draft import Draft, counted, require_tiles_within, tidy
from overland.importers.models import PathKind
from overland.importers.opening import unreadable
from overland.importers.secrecy import says_secret
from overland.importers.spreadsheet.columns import Table, is_no, is_number
from overland.importers.spreadsheet.factions import paint_factions
from overland.importers.spreadsheet.sheets import Sheet, cell
from overland.importers.spreadsheet.tiles import axis_numbers, from_axial, is_axial, key_numbers
from overland.importers.terrain.words import families_in, is_land
from overland.maps.schema import Grid
from overland.models import Tile
from overland.names import fold

PLACE_FLAGS = ("fuel", "hidden", "hostile", "lodging", "station")
NO_TERRAIN = "No terrain"
_LINES: tuple[PathKind, ...] = ("road", "river", "rail")


def has_tiles(roles: Collection[str]) -> bool:
    return "at" in roles or ("x" in roles and "y" in roles)


def is_hex_key(roles: Collection[str]) -> bool:
    return has_tiles(roles) and "from" not in roles and len(set(roles) - {"at", "x", "y"}) > 0


def guess_columns(sheet: Sheet) -> dict[str, int]:
    """What the columns of a hex key hold, going by its rows. Empty if they are not a hex key's."""
    rows = [row[:30] for _, row in sheet.filled() if sum(map(bool, row)) > 1][:400]
    columns = [[cell(row, x) for row in rows] for x in range(max(map(len, rows), default=0))]

    def mostly(values: list[str], test: Callable[[str], object]) -> bool:
        return sum(bool(test(value)) for value in values) >= 0.8 * len(values) - (len(values) > 2)

    def is_distinct(*keys: list[str]) -> bool:
        return len(set(zip(*keys, strict=True))) >= max(2, 0.5 * len(rows))

    words = [
        x for x, values in enumerate(columns) if not mostly(values, lambda text: not text or is_number(text))
    ]
    numbers = [x for x, values in enumerate(columns) if mostly(values, re.compile(r"-?\d{1,3}").fullmatch)]
    keyed = re.compile(r"\d{4}|\d{6}|\d{2,3}\.\d{2,3}|[1-9][0-4]\d").fullmatch
    found: dict[str, int] = {}
    if key := [x for x, values in enumerate(columns[:6]) if mostly(values, keyed) and is_distinct(values)]:
        found["at"] = key[0]
        pairs = [axis_numbers({"x": row[0], "y": row[1]}) == key_numbers(cell(row, key[0])) for row in rows]
        found |= {"x": 0, "y": 1} if key[0] > 1 and sum(pairs) >= 0.8 * len(rows) else {}
    elif numbers[:2] == [0, 1] and is_distinct(*columns[:2]):
        found = {"x": 0, "y": 1}
    if not found or not words or min(words) < min(found.values()):
        return {}
    filled = {
        x: [text for text in columns[x] if text] for x in range(len(columns)) if x > max(found.values())
    }
    length = {x: sum(map(len, texts)) / len(texts) for x, texts in filled.items() if texts}
    short = [x for x in length if length[x] <= 40 and not is_number(filled[x][0])]
    ground = {x: sum(bool(families_in(text)) for text in filled[x]) for x in short}
    # Invented terrains name no ground, but neither do the authors' names further along the row.
    if terrains := [
        x
        for x in short
        if ground[x] >= 0.25 * len(rows) or (x == min(filled) and len(filled[x]) >= 0.5 * len(rows))
    ]:
        found["terrain"] = max(terrains, key=ground.__getitem__)
    if names := [x for x in short if x != found.get("terrain")]:
        found["name"] = names[0]
    if prose := [x for x in length if length[x] > 40]:
        found["note"] = max(prose, key=lambda x: len(filled[x]))
    return found


def read_hex_key(table: Table, legend: dict[str, str], draft: Draft) -> None:
    rows = _numbered_rows(table, draft)
    cells: dict[Tile, str] = {}
    for numbers, _, record in rows:
        name = record.get("terrain", "") if "terrain" in table.columns else NO_TERRAIN
        name, first = legend.get(name, name), cells.get(numbers)
        if first and name and fold(tidy(name)) != fold(tidy(first)):
            draft.note_one(
                "left_out", "Second terrains of a hex", f"{name} at {numbers[0]:02d}{numbers[1]:02d}"
            )
        cells[numbers] = first or name
    if any(cells.values()) and "terrain" in table.columns:
        # A hex that has a row is on the map, whether or not its terrain has been typed in.
        if blank := sum(not name for name in cells.values()):
            commonest = Counter(filter(families_in, cells.values())).most_common()
            usual = (found for name, _ in commonest if is_land(found := families_in(name)))
            draft.hints[NO_TERRAIN] = " ".join(next(usual, ["plains"]))
            text = f'Hexes with an empty terrain cell ({blank:,}) are called "{NO_TERRAIN}"'
            draft.note("assumed", f"{text}, and count as the commonest land.", "terrain")
    else:
        draft.hints[NO_TERRAIN] = ""
    cells = {numbers: name or NO_TERRAIN for numbers, name in cells.items()}
    keys = [record["at"] for _, _, record in rows if "at" in record]
    digits = 3 if any(key.isdigit() and len(key) > 4 for key in keys) else 2
    draft.set_cells(cells, digits, dotted=any("." in key for key in keys))
    _set_grid(table, draft)
    for kind in _LINES:
        marked = np.zeros((2, *draft.terrain.shape), bool)
        for numbers, y, record in rows:
            # On a row with a name it is the place that is hidden: a gap in the road would point to it.
            is_bare = "name" not in record and "note" not in record
            hidden = (
                says_secret(record.get(kind, "")) or table.columns.get(kind) in table.sheet.hidden_columns
            )
            hidden |= is_bare and table.flag(y, "hidden", record.get("hidden", ""))
            marked[int(hidden), *draft.tile(*numbers)[::-1]] |= not is_no(record.get(kind, ""))
        for hidden, tiles in zip((False, True), marked, strict=True):
            if tiles.any():
                draft.add_marked(kind, tiles, hidden)
    owners, codes = {"": 0}, np.zeros(draft.terrain.shape, np.int32)
    for numbers, y, record in rows:
        tile = draft.tile(*numbers)
        if "faction" in record:
            codes[tile[::-1]] = owners.setdefault(record["faction"], len(owners))
        flags = {flag: table.flag(y, flag, record[flag]) for flag in PLACE_FLAGS if flag in record}
        if not is_no(name := tidy(record.get("name", "").replace("[[", "").replace("]]", ""))):
            draft.add_place(name, tile, note=record.get("note"), **flags)
        elif "note" in record and draft.options.features:
            draft.add_feature("Hex", tile, note=record["note"], **flags)
        elif "note" in record:
            draft.note_one("left_out", "Descriptions of hexes without a name", draft.number(tile), "features")
    is_secret = table.sheet.hidden or table.columns.get("faction") in table.sheet.hidden_columns
    paint_factions(codes, list(owners), draft, is_secret)
    draft.note("read", f"A hex key of {counted(len(cells), 'hex', 'hexes')}.")


def _numbered_rows(table: Table, draft: Draft) -> list[tuple[Tile, int, dict[str, str]]]:
    require_tiles_within(1, len(table.sheet.rows) - 100)
    records = list(table.records("at", "x", "y", "terrain", "name", "note", "faction", *_LINES, *PLACE_FLAGS))
    keys = [record.get("at", "") for _, record in records]
    digits = 3 if sum(key.isdigit() and len(key) > 4 for key in keys) > len(keys) / 2 else 2
    # Kept as a number, 01.10 turns into 1.1, while 01.01 still shows that rows have two digits.
    is_decimal = any(re.fullmatch(r"[1-9]\d*[.,]0\d", key) for key in keys)
    rows, axial = [], is_axial(table, draft)
    if any(re.fullmatch(r"[A-Za-z]{1,2}[ -]?\d+", key) for key in keys):
        draft.note("assumed", "Lettered columns get numbers: B3 is 0203.", "numbering")
    for (y, record), key in zip(records, keys, strict=True):
        key += "0" * bool(is_decimal and re.fullmatch(r"\d+[.,]\d", key))
        if numbers := axis_numbers(record) or key_numbers(key, digits):
            rows.append((from_axial(numbers) if axial else numbers, y, record))
        else:
            draft.note_one("left_out", "Rows without a hex's number", f"row {y + table.sheet.first_row}")
    if not rows:
        raise unreadable(f"{table.sheet.label} has no row with a hex's number, such as 0101.")
    if table.header is None and len(rows) < len(records) / 2:
        raise unreadable(f"{table.sheet.label} is no hex key: most rows lack a hex's number, such as 0101.")
    return rows


def _set_grid(table: Table, draft: Draft) -> None:
    heading = fold(table.heading(table.columns["at"])) if "at" in table.columns else ""
    if re.match("tile|square", heading):
        draft.set_grid("square", f"the key calls each a {heading.split()[0]}")
        return
    if is_axial(table, draft):
        draft.set_grid(
            "hex-even-q" if draft.origin[0] % 2 else "hex-odd-q", "axial hexes do not say which way is up"
        )
        draft.note(
            "guessed", "q and r are axial: a hex's column is q, and its row r plus half of q.", "column"
        )
        return
    # Maps numbered from 00 and from 01 both have their second column lower.
    left = draft.origin[0]
    grid: Grid = "hex-odd-q" if left % 2 or left == 0 else "hex-even-q"
    draft.set_grid(
        grid, f"flat tops with {'odd' if left == 0 else 'even'}-numbered columns lower, as is usual"
    )
