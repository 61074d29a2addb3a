"""The file's tables as the rules need them: with dice, kinds, and the tables that rows lead to."""

from collections.abc import Iterator, Sequence
from functools import partial

from overland.errors import FieldFault, OverlandError
from overland.importers.models import ImportNote, NoteKind
from overland.importers.opening import unreadable
from overland.importers.tables.choosing import Subject, stem_of
from overland.importers.tables.columns import Line, Listing
from overland.importers.tables.headings import light_of, subject_of
from overland.importers.tables.kinds import Kinds, Marks
from overland.importers.tables.leads import THIS_TABLE, led
from overland.importers.tables.models import TableOptions
from overland.importers.tables.rolls import dice_for, fitted, is_date, numbers_in, ranges_of, runs_text
from overland.limits import require_within
from overland.models import MOST_FAULTS
from overland.names import either
from overland.present.tables import TableArea, TableShelf, WrittenRow, WrittenTable, written_rows
from overland.rules.dice import NOTHING
from overland.rules.notation import HIGHEST_TOTAL, Throw, table_throw


class Drafter:
    def __init__(self, shelf: TableShelf, subjects: Sequence[Subject], options: TableOptions) -> None:
        self._shelf, self._subjects, self._options = shelf, subjects, options
        self._kinds = Kinds(shelf.world.rules)
        self._hostile, self._peaceful = Marks("hostile", options.hostile), Marks("peaceful", options.peaceful)
        self._names = {stem_of(name): name for name in shelf.tables}
        self._names |= {stem_of(text): it.name for it in subjects for text in (it.name, it.words) if text}
        replaced = {subject.name for subject in subjects if "day" in subject.listings}
        self._leads = {
            name: set(filter(None, (table.night, *(row.table for row in table.rows if name not in replaced))))
            for name, table in shelf.tables.items()
        }
        self.notes: list[ImportNote] = []

    def tables(self) -> list[WrittenTable]:
        tables = [table for subject in self._subjects for table in self._tables_of(subject)]
        self._hostile.require_all_used()
        self._peaceful.require_all_used()
        return tables

    def _note(self, kind: NoteKind, text: str, option: str | None = None) -> None:
        if (note := ImportNote(kind=kind, text=text, option=option)) not in self.notes:
            self.notes.append(note)

    def _tables_of(self, subject: Subject) -> Iterator[WrittenTable]:
        shelf, name, listings = self._shelf, subject.name, subject.listings
        before = shelf.written(name) if name in shelf.tables else None
        night = None
        if "night" in listings:
            self._leads.setdefault(name, set()).add(f"{name} at night")
            night = self._table(f"{name} at night", subject, listings["night"])
        if "day" in listings:
            main = self._table(name, subject, listings["day"])
        else:
            so_far = shelf.uses.given[subject.areas[0]] if subject.areas else None
            main = before or _leading_to(name, so_far or shelf.uses.usual)
        replaced = [
            it.name for it in (main if "day" in listings else None, night) if it and it.name in shelf.tables
        ]
        if replaced:
            self._note("read", f"This replaces what the map had as {either(map(_quoted, replaced), 'and')}.")
        inner = []
        if (
            night
            and any(row.table == f"{name} by day" for row in night.rows)
            and main.rows[0].table != f"{name} by day"
        ):
            # At night the table's own name means the night's, so the day's needs another.
            inner.append(main.model_copy(update={"name": f"{name} by day", "night": None, "applies": []}))
            main = _leading_to(name, inner[0].name)
        main.night = night.name if night else before.night if before else None
        if subject.areas and "day" in listings:
            main = self._at_its_rate(main, inner)
        areas = dict.fromkeys([*(it.area for it in (before.applies if before else ())), *subject.areas])
        main.applies = [TableArea(kind=area.kind, name=area.name) for area in areas]
        yield from (main, *inner, *filter(None, [night]))

    def _at_its_rate(self, table: WrittenTable, inner: list[WrittenTable]) -> WrittenTable:
        """Some rules first roll whether anything is met. Others leave that to the table."""
        shelf, rules = self._shelf, self._shelf.world.rules
        if rules.ruleset.modifiers.get("die") or not shelf.uses.usual:
            self._note("read", "These rules first roll whether anything is met. The table then says what.")
            return table
        if not self._options.usual_rate:
            if not any(row.kind == NOTHING for it in (table, *inner) for row in it.rows):
                text = "Every check will meet something: these rules leave that to the table."
                self._note("assumed", text, "usual_rate")
            return table
        inner.insert(0, table.model_copy(update={"name": f"{table.name} encounters"}))
        usual = shelf.tables[shelf.uses.usual]
        rows = written_rows(usual)
        for row in rows:
            if row.kind and rules.kinds[row.kind].encounter and not rules.kinds[row.kind].discovery:
                row.table, row.entries = inner[0].name, []
        return WrittenTable(name=table.name, dice=usual.dice, rows=rows)

    def _table(self, name: str, subject: Subject, listing: Listing) -> WrittenTable:
        lines = listing.lines
        require_within(len(lines), HIGHEST_TOTAL, f"rows in a table of {listing.label}", "Split it in two.")
        if all(line.roll.strip(".") == "1" for line in lines):
            # Markdown numbers a list itself, whatever was typed.
            lines = [Line(it.number, str(at), it.entries, it.mark) for at, it in enumerate(lines, 1)]
        throw = self._throw(name, listing, lines, None if subject.is_inner else self._options.dice)
        totals, misfits = fitted(
            [line.roll for line in lines], [f"row {line.number}" for line in lines], throw
        )
        blank = 'There is no entry. Write one, or "nothing".'
        faults = [
            *misfits,
            *((at, blank) for at, line in enumerate(lines) if not line.entries and totals[at]),
        ]
        if faults:
            told = [f"{_place(listing, lines[at])}: {text}" for at, text in sorted(faults)[:MOST_FAULTS]]
            raise unreadable(
                "\n".join(told + [f"And {len(faults) - len(told)} more."] * (len(faults) > len(told)))
            )
        self._note_liberties(listing)
        names = (name, subject.name, subject.words, listing.heading)
        rows = []
        for line, own in zip(lines, totals, strict=True):
            kind, entries = self._kinds.stated(line.entries, line.mark)
            for marks, marked in (
                (self._hostile, self._kinds.hostile),
                (self._peaceful, self._kinds.peaceful),
            ):
                if marks.picks(names, own, line.entries) and kind != NOTHING:
                    is_so = kind and self._kinds.is_hostile(kind) == (marks is self._hostile)
                    kind = kind if is_so else marked
            row = WrittenRow(roll=line.roll, kind=kind)
            rows.append(self._with_entries(row, entries, name, subject, _place(listing, line)))
        self._give_kinds(rows)
        return WrittenTable(name=name, dice=str(throw), rows=rows)

    def _throw(self, name: str, listing: Listing, lines: Sequence[Line], asked: str | None) -> Throw:
        if stated := asked or listing.dice:
            try:
                return table_throw(stated)
            except ValueError as error:
                raise _about_dice(f'"{stated}" {error}.') from None
        for line in lines:
            if not ranges_of(line.roll):
                advice = "Write a number, or a range such as 2-4."
                raise unreadable(f'{_place(listing, line)}: "{line.roll[:60]}" is not a roll. {advice}')
        rolls = [line.roll for line in lines]
        throws, numbers = dice_for(rolls), numbers_in(rolls)
        span = f"run from {numbers[0]} to {numbers[-1]}"
        if len(throws) != 1:
            rows = f"{_place(listing, lines[0])} to row {lines[-1].number}"
            cause = (
                f"as those of {either(map(str, throws), 'and')} both do"
                if throws
                else "so a row may be missing"
            )
            raise _about_dice(f"{rows}: the rolls {span}, {cause}. Say which dice it is rolled with.")
        self._note("guessed", f"{_quoted(name)} is rolled with {throws[0]}, since its rolls {span}.", "dice")
        return throws[0]

    def _with_entries(
        self, row: WrittenRow, entries: list[str], name: str, subject: Subject, place: str
    ) -> WrittenRow:
        for entry in entries:
            text, table, unknown = led(entry, partial(self._table_for, name, subject))
            if unknown:
                self._note(
                    "left_out", f'{place}: there is no table "{unknown}", so the entry stays as words.'
                )
            if table and len(entries) == 1 and not self._reaches(table, name):
                row.table = table
                self._leads.setdefault(name, set()).add(table)
            else:
                row.entries.append(text)
                if table and len(entries) == 1:
                    why = "leads back to its own table, so it counts as the kind shown, whatever is rolled"
                    self._note("assumed", f"{place} {why}.")
        return row

    def _table_for(self, name: str, subject: Subject, words: str) -> str | None:
        about, light = subject_of(words), light_of(words)
        if about == THIS_TABLE:
            return name
        table = self._names.get(stem_of(words)) if about else subject.name if light else None
        if table == subject.name and name != table and light != "night":
            return f"{table} by day"
        if table == subject.name and light == "night" and "night" in subject.listings:
            return f"{table} at night"
        return table

    def _reaches(self, start: str, goal: str) -> bool:
        found = [start]
        for name in found:
            found += self._leads.get(name, set()).difference(found)
        return goal in found

    def _give_kinds(self, rows: list[WrittenRow]) -> None:
        """A row is hostile unless something says otherwise, so that no plan calls a way safer than it is."""
        stated = {self._kinds.is_hostile(row.kind) for row in rows if row.kind and row.kind != NOTHING}
        are_hostile_listed = self._hostile.is_given or stated == {True}
        unmarked = [row for row in rows if not (row.kind or row.table)]
        for row in unmarked:
            row.kind = self._kinds.peaceful if are_hostile_listed else self._kinds.hostile
        if unmarked and are_hostile_listed:
            self._note("assumed", "Only the rows that are marked as hostile count as hostile.")
        elif unmarked:
            text = "Every row counts as hostile, unless it is marked otherwise or says that nothing happens."
            self._note("assumed", text, "hostile")

    def _note_liberties(self, listing: Listing) -> None:
        for line in listing.lines:
            if is_date(line.roll):
                low, high = ranges_of(line.roll)[0]
                self._note(
                    "guessed",
                    f"{_place(listing, line)}: {line.roll} looks like a date, and is read as {low}-{high}.",
                )
        if listing.joined:
            text = f"Rows with no roll are further entries for the row above: {runs_text(listing.joined)}."
            self._note("guessed", text)
        if listing.skipped:
            self._note("left_out", f"Rows with neither a roll nor an entry: {runs_text(listing.skipped)}.")


def _leading_to(name: str, other: str | None) -> WrittenTable:
    return WrittenTable(
        name=name, dice="d1", rows=[WrittenRow(roll="1", table=other, kind=None if other else NOTHING)]
    )


def _place(listing: Listing, line: Line) -> str:
    column = f', column "{listing.heading}"' if listing.is_column else ""
    return f"{listing.label}{column}, row {line.number}"


def _quoted(name: str) -> str:
    return f'"{name}"'


def _about_dice(text: str) -> OverlandError:
    return OverlandError("invalid_file", text, faults=[FieldFault(("dice",), text)])
