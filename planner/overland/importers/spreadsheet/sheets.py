"""A sheet as rows of text, and delimited text as sheets."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from overland.importers.opening import unreadable
from overland.importers.secrecy import says_secret
from overland.limits import LIMITS, require_within
from overland.present.exports.csv_files import NEEDS_GUARD

MOST_CELLS = 8 * LIMITS.tiles
MOST_SHEETS = 100
_SEPARATORS = ",;\t|"
_RULE = re.compile(r"(:?-{2,}:?)?")
_HEADING = re.compile(r"\[([a-z ]{3,30})\]|(legend|places|links|terrain key):?", re.I)


@dataclass(frozen=True)
class Sheet:
    """Rows keep their places and may be ragged. Cells have no spaces around them."""

    name: str
    label: str
    rows: list[list[str]]
    first_row: int = 1
    hidden: bool = False
    """The workbook hides the sheet, or its name says that it is secret."""
    hidden_rows: frozenset[int] = frozenset()
    """By the numbers that the workbook shows."""
    hidden_columns: frozenset[int] = frozenset()

    def hides(self, y: int) -> bool:
        return self.hidden or y + self.first_row in self.hidden_rows

    def at(self, y: int) -> str:
        return f"{self.label}, row {y + self.first_row}"

    def filled(self) -> list[tuple[int, list[str]]]:
        return [(y, row) for y, row in enumerate(self.rows) if row]


def trimmed(cells: Iterable[str]) -> list[str]:
    row = list(map(str.strip, cells))
    while row and not row[-1]:
        row.pop()
    return row


def cell(row: list[str], x: int | None) -> str:
    return row[x] if x is not None and x < len(row) else ""


def column_letters(x: int) -> str:
    return (column_letters(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


@lru_cache(maxsize=2048)
def column_index(letters: str) -> int:
    return (column_index(letters[:-1]) + 1) * 26 + ord(letters[-1].upper()) - ord("A") if letters else -1


def require_cells_within(count: int, label: str) -> None:
    require_within(count, MOST_CELLS, f"cells in {label}", "Delete what lies far from the map, or crop it.")


def sheets_of_text(text: str, label: str) -> list[Sheet]:
    """CSV and its kin. A row that holds only a heading such as [Places] starts another sheet."""
    stated = re.match(r'"?sep=(.)"?\r?\n', text)
    separator = stated[1] if stated else _separator(text)
    require_cells_within(text.count(separator) + max(text.count("\n"), text.count("\r")), label)
    csv.field_size_limit(max(csv.field_size_limit(), LIMITS.file_bytes))
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        rows = [trimmed(row) for row in reader]
    except csv.Error as error:
        if "end of data" in str(error):
            raise unreadable(f"{label} is cut short, or a quotation mark in it is never closed.") from None
        # People type quotation marks inside cells without doubling them.
        lines = io.StringIO(text, newline=None)
        rows = [trimmed(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True)]
    if stated:
        rows[0] = []
    if separator == "|":
        # The rule under a Markdown table's header is no row.
        rows = [[] if all(map(_RULE.fullmatch, row)) and "--" in "".join(row) else row for row in rows]
    sheets = sections(Sheet("", label, rows))
    if "'" in text:
        for sheet in sheets:
            # A spreadsheet marks text that looks like a formula with an apostrophe.
            sheet.rows[:] = [
                [each[1:] if each[:1] == "'" and NEEDS_GUARD.match(each) else each for each in row]
                for row in sheet.rows
            ]
    return sheets


def is_regular(sheet: Sheet) -> bool:
    """Whether it looks like a table, and not like prose or code that happens to hold commas."""
    widths = [len(row) for _, row in sheet.filled()]
    alone = widths.count(1)
    return alone <= min(0.1 * len(widths) + 3, len(widths) / 2)


def is_exported(sheet: Sheet) -> bool:
    return any(row == ["format", "1"] for _, row in sheet.filled()[:5])


def sections(sheet: Sheet) -> list[Sheet]:
    headings, is_ours = [(-1, sheet.name)], is_exported(sheet)
    for y, row in sheet.filled():
        if not any(row[:-1]) and (heading := _HEADING.fullmatch(row[-1])) and (heading[1] or not is_ours):
            headings.append((y, heading[1] or heading[2]))
    require_within(len(headings), MOST_SHEETS, f"sections in {sheet.label}", "Keep only the map's.")
    ends = [y for y, _ in headings[1:]] + [len(sheet.rows)]
    parts = [
        replace(
            sheet,
            name=name,
            rows=sheet.rows[start + 1 : end],
            first_row=start + 2,
            hidden=sheet.hidden or (says_secret(name) and not is_ours),
        )
        for (start, name), end in zip(headings, ends, strict=True)
    ]
    return [part for part in parts if any(part.rows)]


def _separator(text: str) -> str:
    """The one that cuts most rows into as many cells. Commas also stand inside cells, so lose ties."""

    def agreement(separator: str) -> tuple[int, bool]:
        lines = io.StringIO(text[:100_000], newline=None)
        rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0), separator != ","

    return max(_SEPARATORS, key=agreement)
