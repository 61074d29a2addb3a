"""Tiles as a spreadsheet names them: 0101, 12.34, a column and a row, or a cell such as C7."""

import re

from overland.importers.draft import Draft, halves
from overland.importers.sheet_matrix import Matrix
from overland.importers.sheets import column_index
from overland.models import Tile

_JOINED = re.compile(r"(?:hex ?|#|')?(\d{1,6})", re.I)
_PAIR = re.compile(r"(?:hex ?|[(#'])?\s*(-?\d{1,7})\s*[.,;:/x -]\s*(-?\d{1,7})\s*\)?", re.I)
_LETTERED = re.compile(r"([A-Za-z]{1,2})[ -]?(\d{1,5})")
_OUR_OWN = re.compile(r"\[\s*(\d{1,7})\s*,\s*(\d{1,7})\s*\]")
_WHOLE = re.compile(r"-?\d{1,7}(?:[.,]0+)?")


def key_numbers(key: str, digits: int = 2) -> Tile | None:
    """The column and row in a tile's number. Spreadsheets drop leading zeros, so 101 is 0101."""
    if joined := _JOINED.fullmatch(key):
        return divmod(int(joined[1]), 10 ** (3 if len(joined[1]) > 4 else digits))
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


class Locator:
    """Finds the tiles that the other sheets of a workbook speak of."""

    def __init__(self, draft: Draft, matrix: Matrix | None) -> None:
        self.draft, self.matrix = draft, matrix
        if draft.numbering is None and draft.options.numbering:
            self._number_from(draft.options.numbering)

    def _number_from(self, numbering: str) -> None:
        column, row = halves(numbering)
        self.draft.origin, self.draft.numbering = (int(column), int(row)), numbering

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
