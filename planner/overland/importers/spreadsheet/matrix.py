"""A sheet with a cell for each tile: the terrain, or a layer that lies over it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from overland.importers.draft import Draft, require_tiles_within
from overland.importers.opening import unreadable
from overland.importers.spreadsheet.sheets import Sheet, cell, column_index
from overland.importers.terrain.words import families_in
from overland.models import Tile

_LABELLED = re.compile(r"(?:[a-z]{1,6} ?)?(-?\d{1,7})", re.I)


@dataclass
class Matrix:
    sheet: Sheet
    rows: list[int]
    """Which of the sheet's rows are the map's."""
    columns: range
    first: tuple[int | None, int | None]
    """The first column's and first row's numbers, where they are written along the edges."""
    captions: list[int]

    def coded(self) -> tuple[NDArray[np.int32], list[str]]:
        """A number for each cell, and the text that each number stands for. 0 is an empty cell."""
        require_tiles_within(len(self.columns), len(self.rows))
        texts = {"": 0}
        codes = np.zeros((len(self.rows), len(self.columns)), np.int32)
        for line, y in zip(codes, self.rows, strict=True):
            row = (
                self.sheet.rows[y][self.columns.start : self.columns.stop] if y < len(self.sheet.rows) else []
            )
            line[: len(row)] = [texts.setdefault(text, len(texts)) for text in row]
        return codes, list(texts)

    def tile(self, x: int, y: int) -> Tile | None:
        """The tile in a cell of the sheet."""
        return (x - self.columns.start, self.rows.index(y)) if x in self.columns and y in self.rows else None


def find_matrix(sheet: Sheet) -> Matrix:
    """The block of tiles, without titles, footnotes, empty rows, or the numbers along its top and left."""
    counts = Counter(text for row in sheet.rows for text in row)
    rows = [y for y, _ in sheet.filled()]
    widest = max(sum(map(bool, row)) for row in sheet.rows)

    def is_caption(y: int) -> bool:
        texts = list(filter(None, sheet.rows[y]))
        is_ground = all(
            len(text) < 3 or (text.isdigit() and len(text) < 4) or counts[text] > 1 or _is_one_terrain(text)
            for text in texts
        )
        return len(texts) <= min(3, widest // 2) and not is_ground

    captions: list[int] = []
    for end in (0, -1):
        while len(rows) > 1 and is_caption(rows[end]) and len(captions) < 100:
            captions.append(rows.pop(end))
    left = min(next(x for x, text in enumerate(sheet.rows[y]) if text) for y in rows)
    top, side = sheet.rows[rows[0]], [cell(sheet.rows[y], left) for y in rows]
    column = row = None
    if len(rows) > 1 and (row := _ruler(side[1:])) is not None:
        column = _ruler(top[left + 1 :])
        # Under an empty corner or a label, even one number is a ruler; under a tile, it takes more.
        if side[0].isdigit() or (column is not None and side[0] and counts[side[0]] > 1 and len(rows) < 4):
            column = None
    if column is None:
        column = _ruler(top[left:]) if len(rows) > 1 and _stands_apart(top[left:], counts) else None
        side = side[column is not None :]
        row = _ruler(side) if widest > 1 and _stands_apart(side, counts) else None
        column = column + 1 if column is not None and row is not None else column
    rows, left = rows[column is not None :], left + (row is not None)
    right = max(len(sheet.rows[y]) for y in (*rows, *([rows[0] - 1] if column is not None else [])))
    right = max(right, len(top)) if column is not None else right
    return Matrix(sheet, rows, range(left, right), (column, row), sorted(captions))


def _is_one_terrain(text: str) -> bool:
    return " " not in text and bool(families_in(text))


def _ruler(texts: list[str]) -> int | None:
    """The first number of 1, 2, 3 or of A, B, C."""
    if texts and all(matches := [_LABELLED.fullmatch(text) for text in texts]):
        numbers = [int(match[1]) for match in matches if match]
        return numbers[0] if numbers == list(range(numbers[0], numbers[0] + len(numbers))) else None
    is_lettered = all(
        re.fullmatch("[A-Za-z]{1,3}", text) and column_index(text) == x for x, text in enumerate(texts)
    )
    return 1 if texts and is_lettered else None


def _stands_apart(texts: Iterable[str], counts: Counter[str]) -> bool:
    """Whether these are unlike the rest: terrain codes 1, 2, 3 turn up again and again."""
    uses = [counts[text] for text in texts]
    return len(uses) > 1 and sum(uses) <= 2 * len(uses) and any(not text.isdigit() for text in counts if text)


def read_terrain(matrix: Matrix, legend: dict[str, str], draft: Draft) -> None:
    sheet, (codes, texts) = matrix.sheet, matrix.coded()
    if draft.exported:
        legend = legend | {name: name for name in legend.values()}
    folded = {symbol.casefold(): name for symbol, name in legend.items()}
    draft.set_terrain(codes, [legend.get(text) or folded.get(text.casefold()) or text for text in texts])
    draft.set_grid("square", "a matrix does not say")
    column, row = matrix.first
    if not draft.exported and (column is not None or row is not None):
        origin = (column if column is not None else row or 0, row if row is not None else column or 0)
        draft.set_numbering(origin, digits=2)
    for y in matrix.captions:
        draft.note_one("left_out", "Titles and footnotes", next(filter(None, sheet.rows[y])))
    for y in sorted(set(range(matrix.rows[0], matrix.rows[-1])) - set(matrix.rows)):
        draft.note_one("left_out", "Empty rows", f"row {y + sheet.first_row}")


def layer_over(terrain: Matrix, sheet: Sheet) -> tuple[NDArray[np.int32], list[str]]:
    """A sheet that marks some of the terrain's tiles, coded in the terrain's shape."""
    own, (width, height) = find_matrix(sheet), (len(terrain.columns), len(terrain.rows))
    if (len(own.columns), len(own.rows)) == (width, height):
        return own.coded()
    marks = [(x, y) for y in own.rows for x in own.columns if cell(sheet.rows[y], x)]
    corner = (own.columns.start, own.rows[0]) if None not in own.first else (0, 0)
    layouts = [(terrain.columns, terrain.rows)]
    layouts.insert(
        None in own.first, (range(corner[0], corner[0] + width), [*range(corner[1], corner[1] + height)])
    )
    for columns, rows in layouts:
        inside = set(rows)
        if all(x in columns and y in inside for x, y in marks):
            return Matrix(sheet, rows, columns, own.first, []).coded()
    raise unreadable(
        f"{sheet.label} does not line up with the terrain's {width} by {height} tiles. "
        "Put each mark in the same cell as its tile."
    )
