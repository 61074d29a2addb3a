"""A pointcrawl: a row for each link, or a table of distances between places."""

import re
from collections.abc import Collection

from overland.importers.draft import Draft, Entry, counted, tidy
from overland.importers.opening import unreadable
from overland.importers.spreadsheet.columns import Table, is_no, is_number
from overland.importers.spreadsheet.lists import SheetLists, checked, items
from overland.importers.spreadsheet.sheets import Sheet, cell
from overland.importers.terrain.words import families_in, lines_in
from overland.limits import LIMITS, require_within
from overland.maps.schema import Link
from overland.names import fold

_LENGTHS = ("miles", "km", "days", "segments", "leagues", "hours", "length")
_UNIT_WORDS = {
    **{"mi|miles?": "miles", "kms?|kilomet(er|re)s?": "km", "d|days?": "days"},
    **{"h|hrs?|hours?": "hours", "leagues?": "leagues", "segments?|hex(es)?": "segments"},
}
_CONVERTED = {"hours": ("days", 1 / 8, "eight hours to a day"), "leagues": ("miles", 3.0, "three miles each")}
_DETAILS = (
    "name",
    "terrain",
    "activity",
    "table",
    "faction",
    "one_way",
    "off_road",
    "hidden",
    "rumour",
    "note",
)
OPEN_GROUND = "Open ground"


def is_link_list(roles: Collection[str]) -> bool:
    return "from" in roles and "to" in roles


def guess_table(sheet: Sheet) -> Table | None:
    """Links under no known header: two columns of names and then numbers, or a square table."""
    rows = [(y, row) for y, row in sheet.filled() if sum(map(bool, row)) > 1]
    if len(rows) > 2 and [fold(row[0]) for _, row in rows[1:]] == list(map(fold, rows[0][1][1:])):
        names, distances = rows[0][1], [text for _, row in rows[1:] for text in row[1:] if not is_no(text)]
        if not any(map(is_number, names[1:])) and all(map(is_number, distances)):
            return _pairs(sheet, names, [row for _, row in rows[1:]])
    has_header = len(rows) > 1 and not is_number(cell(rows[0][1], 2))
    body = [row for _, row in rows[has_header:]]
    if not body or not all(is_number(cell(row, 2)) and not any(map(is_number, row[:2])) for row in body):
        return None
    columns = {"from": 0, "to": 1, "length": 2}
    if any(families_in(cell(row, 3)) for row in body[:100]):
        columns["terrain"] = 3
    return Table(sheet, rows[0][0] if has_header else None, columns)


def _pairs(sheet: Sheet, names: list[str], rows: list[list[str]]) -> Table:
    found: dict[tuple[str, str, str], None] = {}
    for origin, row in zip(names[1:], rows, strict=True):
        for to, length in zip(names[1:], row[1:], strict=False):
            if origin != to and not is_no(length) and (to, origin, length) not in found:
                found[origin, to, length] = None
    return Table(
        Sheet(sheet.name, sheet.label, list(map(list, found)), hidden=sheet.hidden),
        None,
        {"from": 0, "to": 1, "length": 2},
    )


def read_links(table: Table, lists: SheetLists) -> None:
    draft, before = lists.draft, len(lists.draft.links)
    require_within(len(table.body()), LIMITS.links, "links", "Import a smaller map.")
    lengths = [role for role in _LENGTHS if role in table.columns]
    marks = {role: table.decimal_mark(role) or ("." if draft.exported else None) for role in lengths}
    seen: set[str] = set()
    for y, record in table.records("from", "to", "road", *_DETAILS, *lengths):
        if not (tidy(record.get("from", "")) and tidy(record.get("to", ""))):
            draft.note_one("left_out", "Rows without two ends", f"row {y + table.sheet.first_row}")
            continue
        link = lists.entry(table, y, {role: record[role] for role in _DETAILS if role in record})
        link |= {end: lists.place_called(record[end]) for end in ("from", "to")}
        link["road"] = not is_no(record.get("road", "")) or (
            not draft.exported and "road" in lines_in(link.get("terrain", ""))
        )
        given = [role for role in lengths if role in record]
        for role in given[1:]:
            what = f"Second lengths of links, beside {table.heading(table.columns[given[0]])}"
            draft.note_one("left_out", what, table.heading(table.columns[role]), "column")
        if given:
            link |= _length(table, y, given[0], record[given[0]], marks[given[0]], link, draft)
        else:
            draft.note_one(
                "assumed", "Links without a length take one day", f"{link['from']} - {link['to']}", "column"
            )
            link["days"] = 1
        if not (draft.exported or link.get("one_way")):
            back = link | {"from": link["to"], "to": link["from"]}
            back |= {"segments": link["segments"][::-1]} if "segments" in link else {}
            if repr(sorted(back.items())) in seen:
                draft.note_one(
                    "left_out", "Rows that repeat a link backwards", f"row {y + table.sheet.first_row}"
                )
                continue
            seen.add(repr(sorted(link.items())))
        draft.links.append(checked(Link, link, table, y, draft))
    if len(draft.links) == before and not draft.exported:
        raise unreadable(f"{table.sheet.label} has no row that names both ends of a link.")
    if bare := sum(not (link.get("terrain") or link.get("segments")) for link in draft.links[before:]):
        draft.note("assumed", f"Links that name no terrain ({bare:,}) have the ruleset's easiest.", "column")
    draft.note("read", f"A list of {counted(len(draft.links) - before, 'link')}.")


def _length(table: Table, y: int, role: str, text: str, mark: str | None, link: Entry, draft: Draft) -> Entry:
    if role == "segments" and not is_number(text):
        return {"segments": [tidy(name) for name in items(text)]}
    amount, word = table.number(y, text, mark)
    unit = next((unit for words, unit in _UNIT_WORDS.items() if re.fullmatch(words, word, re.I)), None)
    if word and not unit:
        raise unreadable(f'{table.sheet.at(y)}: "{text}" should be in miles, km, days, hours or segments.')
    unit = unit or (draft.options.unit if role == "length" else role)
    if unit is None:
        unit = "days" if "time" in fold(table.heading(table.columns[role])) else "miles"
        draft.note_one("assumed", f"Lengths without a unit are {unit}", text, "unit")
    if unit in _CONVERTED:
        draft.note_one("assumed", f"{unit.title()}, at {_CONVERTED[unit][2]}", text)
        unit, amount = _CONVERTED[unit][0], amount * _CONVERTED[unit][1]
    if unit != "segments":
        return {unit: amount}
    if not (amount.is_integer() and 1 <= amount <= 10_000):
        raise unreadable(
            f'{table.sheet.at(y)}: "{text}" should be a whole number of segments, from 1 to 10,000.'
        )
    draft.segments += int(amount)
    require_within(draft.segments, LIMITS.link_segments, "link segments", "Shorten some links.")
    return {"segments": [link.pop("terrain", OPEN_GROUND)] * int(amount)}
