"""Tiles as a spreadsheet names them: 0101, 12.34, a column and a row, or a cell such as C7."""

import re

from overland.importers.draft import Draft, halves
from overland.importers.spreadsheet.columns import Table
from overland.importers.spreadsheet.matrix import Matrix
from overland.importers.spreadsheet.sheets import Sheet, cell, column_index
from overland.models import Tile

_JOINED = re.compile(r"(?:hex ?|#|')?(\d{1,6})", re.I)
_PAIR = re.compile(r"(?:hex ?|[(#'])?\s*(-?\d{1,7})\s*[.,;:/x -]\s*(-?\d{1,7})\s*\)?", re.I)
_LETTERED = re.compile(r"([A-Za-z]{1,2})[ -]?(\d{1,5})")
_OUR_OWN = re.compile(r"\[\s*(\d{1,7})\s*,\s*(\d{1,7})\s*\]")
_WHOLE = re.compile(r"-?\d{1,7}(?:[.,]0+)?")


def key_numbers(key: str, digits: int = 2) -> Tile | None:
    """The column and row in a tile's number. Spreadsheets drop leading zeros, so 101 is 0101."""
    if joined := _JOINED.fullmatch(key):
        return divmod(int(joined[1]), int(10 ** (3 if len(joined[1]) > 4 else digits)))
    if pair := _PAIR.fullmatch(key) or _OUR_OWN.fullmatch(key):
        return int(pair[1]), int(pair[2])
    if lettered := _LETTERED.fullmatch(key):
        return column_index(lettered[1]) + 1, int(lettered[2])
    return None


def axis_numbers(record: dict[str, str]) -> Tile | None:
    x, y = record.get("x", ""), record.get("y", "")
    if not _WHOLE.fullmatch(y) or not (_WHOLE.fullmatch(x) or re.fullmatch("[A-Za-z]{1,2}", x)):
        return None
    return column_index(x) + 1 if x.isalpha() else int(re.split("[.,]", x)[0]), int(re.split("[.,]", y)[0])


def is_axial(table: Table, draft: Draft) -> bool:
    """Whether the columns are q and r. Choosing them as x and y says that they are plain columns and rows."""
    headings = [table.heading(table.columns[axis]).lower() for axis in "xy" if axis in table.columns]
    return (
        table.header is not None and headings == ["q", "r"] and not draft.options.column.keys() & {"x", "y"}
    )


def from_axial(numbers: Tile) -> Tile:
    """The column and row, with odd columns lower."""
    return numbers[0], numbers[1] + numbers[0] // 2


def guess_places(sheet: Sheet) -> Table | None:
    """Places under no header: a name on each row, and then its x and y, or its tile's number."""
    rows = [row for _, row in sheet.filled() if len(row) > 1]
    if not rows or any(not row[0] or row[0].isdigit() for row in rows):
        return None
    if all(cell(row, 1).isdigit() and cell(row, 2).isdigit() for row in rows):
        return Table(sheet, None, {"name": 0, "x": 1, "y": 2})
    return Table(sheet, None, {"name": 0, "at": 1}) if all(key_numbers(row[1]) for row in rows) else None


class Locator:
    """Finds the tiles that the other sheets of a workbook speak of."""

    def __init__(self, draft: Draft, matrix: Matrix | None) -> None:
        self.draft, self.matrix = draft, matrix
        if draft.numbering is None and draft.options.numbering:
            self._number_from(draft.options.numbering)

    def _number_from(self, numbering: str) -> None:
        column, row = halves(numbering)
        self.draft.origin, self.draft.numbering = (int(column), int(row)), numbering

    def count_from_one_if_needed(self, positions: list[Tile]) -> None:
        """On a map without numbers, positions count from 0 unless only counting from 1 fits them all."""
        draft = self.draft
        fits = [all(draft.holds((x - first, y - first)) for x, y in positions) for first in (0, 1)]
        if draft.numbering is None and fits == [False, True]:
            draft.set_numbering((1, 1))
            draft.note(
                "guessed", "Positions count from 1 at the top left, as they fit the map so.", "numbering"
            )

    def tile(self, text: str) -> Tile | None:
        draft = self.draft
        if pair := _OUR_OWN.fullmatch(text):
            return int(pair[1]), int(pair[2])
        if (
            not draft.grid
            or (numbers := key_numbers(text, len(halves(draft.numbering or "0101")[1]))) is None
        ):
            return None
        if draft.numbering is None and self.matrix and _LETTERED.fullmatch(text):
            return self.matrix.tile(numbers[0] - 1, numbers[1] - self.matrix.sheet.first_row) or (-1, -1)
        if draft.numbering is None and _JOINED.fullmatch(text):
            self._number_from("0101")
            draft.note("assumed", "The top left tile is 0101.", "numbering")
        return self.numbered(numbers)

    def numbered(self, numbers: Tile) -> Tile:
        if self.draft.numbering is None:
            what = "Positions that count from 0 at the top left"
            self.draft.note_one("assumed", what, f"{numbers[0]}/{numbers[1]}", "numbering")
        return self.draft.tile(*numbers)
