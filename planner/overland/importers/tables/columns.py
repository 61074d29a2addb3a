"""A block's columns as tables: which hold rolls, which hold entries, and which only add to an entry."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from overland.importers.spreadsheet.sheets import Sheet, cell
from overland.importers.tables.blocks import Block, SheetRow
from overland.importers.tables.headings import Role, dice_in, role_of, subject_of
from overland.importers.tables.rolls import DASH, dice_for, first_number, is_date, ranges_of
from overland.limits import require_within

_MOST_COLUMNS = 100
_NONE = re.compile(rf"{DASH}*|n/?a", re.I)


@dataclass
class Line:
    number: int
    """The row of the file."""
    roll: str
    entries: list[str]
    mark: str = ""
    """What a column of kinds says of it."""


@dataclass
class Listing:
    """One table, in the file's own words."""

    label: str
    sheet: str
    titles: list[str]
    """The lines above it, the nearest first."""
    heading: str
    is_column: bool
    """Whether it is one of several that share their rolls or their entries."""
    dice: str | None
    lines: list[Line] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    joined: list[int] = field(default_factory=list)
    """Rows with no roll, taken as further entries of the row above."""


class Columns:
    def __init__(self, block: Block, sheet: Sheet, names_a_table: Callable[[str], bool]) -> None:
        self._block, self._sheet, self._names_a_table = block, sheet, names_a_table
        self._width = max(len(row.cells) for row in block.rows)
        require_within(self._width, _MOST_COLUMNS, f"columns in {sheet.label}", "Keep only the table's.")
        above = block.above
        has_headings = bool(above) and (len(above[-1].filled) > 1 or not above[-1].cells[0])
        self._headings = above[-1].cells if has_headings else []
        self._titles = (above[:-1] if has_headings else above)[::-1][:4]

    def listings(self) -> list[Listing]:
        used = [x for x in range(self._width) if self._values(x) or self._role(x) == "entry"]
        rolls: list[int] = []
        for x in used:
            if self._holds_rolls(x, is_first=not rolls):
                rolls.append(x)
        starts = [x for x in rolls if not (x - 1 in rolls and self._role(x) == "until")]
        texts = [x for x in used if x not in rolls]
        groups = [(x, [at for at in texts if x < at < end]) for x, end in pairwise([*starts, self._width])]
        leading = [x for x in texts if starts and x < starts[0] and self._role(x)]
        if not all(own for _, own in groups) or "entry" in map(self._role, leading):
            # One column of entries has a column of rolls for each terrain.
            several = len(starts) > 1
            return [self._listing(x, texts, x if several else None, 0) for x in starts if texts]
        listings: list[Listing] = []
        for x, own in groups:
            for listing in self._beside(x, [*leading, *own], x if len(groups) > 1 else 0):
                if listings and _continues(listings[-1], listing):
                    listings[-1].lines += listing.lines
                else:
                    listings.append(listing)
        return listings

    def _beside(self, roll: int, texts: list[int], left: int) -> Iterator[Listing]:
        """The tables whose entries stand to the right of one column of rolls."""
        headed = [x for x in texts if self._heading(x) and self._role(x) in (None, "entry")]
        is_one = not headed or self._role(headed[0]) == "entry"
        if len(headed) < 2 or (is_one and not any(self._names_a_table(self._heading(x)) for x in headed)):
            yield self._listing(roll, texts, None, left)
            return
        # A heading that stands only once, such as Kind, serves all the tables.
        headings = [self._heading(x) for x in texts]
        shared = [
            x for x in texts if x not in headed and self._heading(x) and headings.count(self._heading(x)) == 1
        ]
        for x, end in pairwise([*headed, self._width]):
            yield self._listing(roll, sorted({*shared, *(at for at in texts if x <= at < end)}), x, left)

    def _listing(self, roll: int, texts: list[int], named_by: int | None, left: int) -> Listing:
        roles = {x: self._role(x) for x in texts}
        main = next((x for x in texts if roles[x] in ("entry", None)), texts[0])
        mark = next((x for x in texts if roles[x] == "kind" and x != main), None)
        count = next((x for x in texts if roles[x] == "count" and x != main), None)
        details = [x for x in texts if x not in (main, mark, count) and roles[x] != "odds"]
        titles = [title for row in self._titles if (title := _title(row, left))]
        heading = self._heading(main if named_by is None else named_by)
        dice = dice_in(self._heading(roll), heading, *titles, self._sheet.name)
        listing = Listing(self._sheet.label, self._sheet.name, titles, heading, named_by is not None, dice)
        for row in self._block.rows:
            text, rolled = self._entry(row, main, count, details), self._roll(row, roll)
            if named_by == roll and _NONE.fullmatch(rolled):
                continue
            if not rolled and text and listing.lines:
                listing.lines[-1].entries.append(text)
                listing.joined.append(row.number)
            elif len(row.filled) == 1 and rolled and not re.search(r"\d", rolled):
                listing.skipped.append(row.number)
            elif rolled or text:
                listing.lines.append(Line(row.number, rolled, [text] * bool(text), cell(row.cells, mark)))
        return listing

    def _roll(self, row: SheetRow, x: int) -> str:
        until = cell(row.cells, x + 1) if self._role(x + 1) == "until" else ""
        return "-".join(filter(None, (cell(row.cells, x), until)))

    def _entry(self, row: SheetRow, main: int, count: int | None, details: list[int]) -> str:
        text, number = cell(row.cells, main), cell(row.cells, count)
        said = [
            (self._heading(x), value) for x in details if not _NONE.fullmatch(value := cell(row.cells, x))
        ]
        # Cells under no heading come of commas that were typed in an entry.
        text = ", ".join(filter(None, [text, *(value for heading, value in said if not heading)]))
        if text and number != "1" and not _NONE.fullmatch(number):
            text = f"{_as_dice(number)} {text}"
        notes = "; ".join(
            value if _is_prose(heading) else f"{heading}: {value}" for heading, value in said if heading
        )
        return f"{text} ({notes})" if text and notes else text or notes

    def _holds_rolls(self, x: int, is_first: bool) -> bool:
        values = [text for text in self._values(x) if not _NONE.fullmatch(text)]
        numbers = [first_number(text) for text in values if ranges_of(text)]
        heading = self._heading(x)
        if 2 * len(numbers) < len(values) or not numbers:
            return False
        if self._role(x) in ("count", "odds") and "roll" in map(role_of, self._headings):
            return False
        if is_first or role_of(heading) in ("roll", "until") or self._names_a_table(heading):
            return True
        rises = all(one < other or not other for one, other in pairwise(numbers))
        return role_of(heading) is None and len(numbers) > 1 and rises

    def _role(self, x: int) -> Role | None:
        return role_of(self._heading(x))

    def _heading(self, x: int) -> str:
        return cell(self._headings, x)

    def _values(self, x: int) -> list[str]:
        return [text for row in self._block.rows if (text := cell(row.cells, x))]


def _title(row: SheetRow, left: int) -> str:
    """Of tables side by side, each has the title that starts above it."""
    return next(filter(None, row.cells[left : left + 2]), "") if left else row.filled[0]


def _as_dice(count: str) -> str:
    """Older books give a number appearing as 2-8, which means 2d4."""
    if len(spans := ranges_of(count)) != 1 or spans[0][0] == spans[0][1]:
        return count
    throws = dice_for([count]) if spans[0][0] else []
    return str(throws[0]) if len(throws) == 1 else "{}-{}".format(*spans[0]) if is_date(count) else count


def _is_prose(heading: str) -> bool:
    return subject_of(heading).startswith(("note", "description", "detail", "comment", "remark"))


def _continues(before: Listing, listing: Listing) -> bool:
    """A long table is often printed in two halves, side by side."""
    if not (before.lines and listing.lines and before.heading == listing.heading):
        return False
    last, first = before.lines[-1].roll, listing.lines[0].roll
    return bool(ranges_of(last) and ranges_of(first)) and first_number(first) > first_number(last)
