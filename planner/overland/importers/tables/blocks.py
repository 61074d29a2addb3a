"""Finding the tables on a sheet, one under another, each with the lines above it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from overland.importers.spreadsheet.sheets import Sheet, cell
from overland.importers.tables.headings import role_of
from overland.importers.tables.rolls import first_number, is_date, ranges_of


class SheetRow(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))


@dataclass
class Block:
    above: list[SheetRow]
    """Its title and headings, and any prose."""
    rows: list[SheetRow] = field(default_factory=list)
    latest: dict[int, int] = field(default_factory=dict)
    """The last roll in each column."""


def blocks_of(sheet: Sheet) -> tuple[list[Block], list[SheetRow]]:
    """Also the rows under the last table, which belong to none."""
    rows = [SheetRow(y + sheet.first_row, cells) for y, cells in sheet.filled()]
    counts = Counter(x for row in rows for x, text in enumerate(row.cells) if ranges_of(text))
    columns = sorted(x for x, count in counts.items() if count > 1 or count == max(counts.values()))
    rolls = [_first_roll(row, columns) for row in rows]
    blocks: list[Block] = []
    between: list[SheetRow] = []
    for at, (row, roll) in enumerate(zip(rows, rolls, strict=True)):
        if roll is None or (not blocks and _is_numbered_title(row, roll, rolls[at + 1 : at + 4])):
            between.append(row)
            continue
        if not blocks or (between and _starts_anew(blocks[-1], between, *roll)):
            blocks.append(Block(_after_tail(blocks[-1], between) if blocks else between))
        else:
            headings = [above.cells for above in blocks[-1].above]
            blocks[-1].rows += [other for other in between if other.cells not in headings]
        between = []
        blocks[-1].rows.append(row)
        blocks[-1].latest |= {x: first_number(row.cells[x]) for x in columns if ranges_of(cell(row.cells, x))}
    return blocks, _after_tail(blocks[-1], between) if blocks else between


def _first_roll(row: SheetRow, columns: list[int]) -> tuple[int, int] | None:
    """Its column and its number. A row of headings has none, even if some of them are numbers."""
    if _is_heading(row):
        return None
    return next(((x, first_number(row.cells[x])) for x in columns if ranges_of(cell(row.cells, x))), None)


def _is_heading(row: SheetRow) -> bool:
    return role_of(row.filled[0]) == "roll" and (bool(row.cells[0]) or len(row.filled) > 1)


def _is_numbered_title(row: SheetRow, roll: tuple[int, int], following: list[tuple[int, int] | None]) -> bool:
    """Such as "100 things in a forest", above a row 1 and a row 2."""
    numbers = [number for _, number in filter(None, following)]
    is_single = row.cells[roll[0]].isdigit() or is_date(row.cells[roll[0]])
    return (
        is_single
        and len(numbers) > 1
        and numbers[0] <= 2
        and numbers[0] < numbers[1]
        and roll[1] > numbers[1]
    )


def _starts_anew(block: Block, between: list[SheetRow], column: int, number: int) -> bool:
    # A lone 0 at the foot of a table is the highest face, and no new start.
    if column not in block.latest or 0 < number <= block.latest[column]:
        return (
            any(row.cells[: min(block.latest) + 1][-1] or _is_heading(row) for row in between) or number <= 2
        )
    headings = [above.cells for above in block.above]
    return any(row.cells not in headings and (_is_heading(row) or row.filled[0][0] == "#") for row in between)


def _after_tail(block: Block, between: list[SheetRow]) -> list[SheetRow]:
    """Rows that touch the foot of a table are its own, if their roll is missing or only mistyped."""
    for at, row in enumerate(between):
        roll = cell(row.cells, min(block.latest))
        is_own = not roll or (roll[0].isdigit() and len(row.filled) > 1)
        if row.number != block.rows[-1].number + 1 or not is_own or _is_heading(row):
            return between[at:]
        block.rows.append(row)
    return []
