"""The file's tables as the rules need them: with dice, kinds, and the tables that rows lead to."""

from collections.abc import Sequence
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
        self._rolls_straight = not shelf.world.rules.ruleset.modifiers.get("die") and shelf.uses.usual
        # Of "forest" and "forest at night", the word forest means the shorter.
        self._names = {stem_of(name): name for name in sorted(shelf.tables, key=len, reverse=True)}
        for subject in subjects:
            self._names |= {
                stem_of(it): self._day_name(subject) for it in (subject.name, subject.words) if it
            }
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

    def _keeps_rate(self, subject: Subject) -> bool:
        return bool(self._options.usual_rate and self._rolls_straight and subject.areas)

    def _day_name(self, subject: Subject) -> str:
        """Where the usual table is to say how often, its copy takes the subject's own name."""
        is_behind = self._keeps_rate(subject) and "day" in subject.listings
        return f"{subject.name} encounters" if is_behind else subject.name

    def _tables_of(self, subject: Subject) -> list[WrittenTable]:
        """The first is the one that the subject's areas get."""
        shelf, name = self._shelf, subject.name
        before = shelf.written(name) if name in shelf.tables else None
        if "day" in subject.listings:
            tables = self._day_and_night(subject)
            self._note_rate(subject, tables)
            if self._keeps_rate(subject):
                tables.insert(0, self._usual_before(tables[0], name))
                tables[0].night = before.night if before and "night" not in subject.listings else None
        else:
            tables = [self._night(subject, name)]
            self._note_rate(subject, tables)
            if self._keeps_rate(subject):
                tables.insert(0, self._usual_before(tables[0], f"{name} night checks"))
            so_far = shelf.uses.given[subject.areas[0]] if subject.areas else None
            by_day = before or _leading_to(name, so_far or shelf.uses.usual)
            tables.insert(0, by_day.model_copy(update={"night": tables[0].name}))
        new = tables if "day" in subject.listings else tables[1:]
        if replaced := [_quoted(table.name) for table in new if table.name in shelf.tables]:
            self._note("read", f"This replaces what the map had as {either(replaced, 'and')}.")
        areas = dict.fromkeys([*(it.area for it in (before.applies if before else ())), *subject.areas])
        tables[0].applies = [TableArea(kind=area.kind, name=area.name) for area in areas]
        return tables

    def _night(self, subject: Subject, day_name: str) -> WrittenTable:
        name = f"{subject.name} at night"
        self._leads.setdefault(day_name, set()).add(name)
        return self._table(name, subject, subject.listings["night"])

    def _day_and_night(self, subject: Subject) -> list[WrittenTable]:
        name = self._day_name(subject)
        day = self._table(name, subject, subject.listings["day"])
        if "night" not in subject.listings:
            day.night = self._shelf.tables[name].night if name in self._shelf.tables else None
            return [day]
        night, by_day = self._night(subject, name), f"{subject.name} by day"
        tables = [day, night]
        if any(row.table == by_day or f"[[{by_day}]]" in "".join(row.entries) for row in night.rows):
            # At night the table's own name means the night's, so the day's needs another.
            tables = [_leading_to(name, by_day), day.model_copy(update={"name": by_day}), night]
        tables[0].night = night.name
        return tables

    def _note_rate(self, subject: Subject, tables: Sequence[WrittenTable]) -> None:
        """Some rules first roll whether anything is met. Others leave that to the table."""
        is_ever_quiet = any(row.kind == NOTHING for table in tables for row in table.rows)
        if subject.areas and not self._rolls_straight:
            self._note("read", "These rules first roll whether anything is met. The table then says what.")
        elif subject.areas and not (self._options.usual_rate or is_ever_quiet):
            text = (
                "Every check will meet something: no row says otherwise, and these rules have no die for it."
            )
            self._note("assumed", text, "usual_rate")

    def _usual_before(self, table: WrittenTable, name: str) -> WrittenTable:
        """A copy of the usual table, whose encounters lead to this one."""
        usual, kinds = self._shelf.tables[self._shelf.uses.usual or ""], self._shelf.world.rules.kinds
        rows = written_rows(usual)
        for row in rows:
            if row.kind and kinds[row.kind].encounter and not kinds[row.kind].discovery:
                row.table, row.entries = table.name, []
        return WrittenTable(name=name, dice=usual.dice, rows=rows)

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
        hostile, peaceful = (it.for_table(names, subject.is_inner) for it in (self._hostile, self._peaceful))
        rows = []
        for line, own in zip(lines, totals, strict=True):
            kind, entries = self._kinds.stated(line.entries, line.mark)
            if self._hostile.picks(hostile, own, line.entries):
                kind = self._kinds.marked(kind, is_hostile=True)
            if self._peaceful.picks(peaceful, own, line.entries):
                kind = self._kinds.marked(kind, is_hostile=False)
            row = WrittenRow(roll=line.roll, kind=kind)
            rows.append(self._with_entries(row, entries, name, subject, _place(listing, line)))
        self._give_kinds(rows, bool(hostile))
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
        about, light, day = subject_of(words), light_of(words), self._day_name(subject)
        if about == THIS_TABLE:
            return name
        table = self._names.get(stem_of(words)) if about else day if light else None
        if table != day or "night" not in subject.listings:
            return table
        if light == "night":
            return f"{subject.name} at night"
        return f"{subject.name} by day" if name != day and "day" in subject.listings else table

    def _reaches(self, start: str, goal: str) -> bool:
        found = [start]
        for name in found:
            found += self._leads.get(name, set()).difference(found)
        return goal in found

    def _give_kinds(self, rows: list[WrittenRow], is_asked: bool) -> None:
        """A row is hostile unless something says otherwise, so that no plan calls a way safer than it is."""
        stated = {self._kinds.is_hostile(row.kind) for row in rows if row.kind and row.kind != NOTHING}
        are_hostile_listed = is_asked or stated == {True}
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
