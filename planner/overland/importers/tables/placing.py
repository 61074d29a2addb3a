"""Putting written tables into a map's house rules, and taking them out."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import groupby
from typing import Any

from overland.costs.world import Map, parse_map
from overland.errors import FieldFault, OverlandError, located
from overland.importers.tables.rolls import fitted, numbers_in
from overland.maps.schema import Faction, Link, MapFile, Zone
from overland.maps.writing import map_text
from overland.models import Model, as_sentence
from overland.names import either, fold, pick
from overland.present.checking.table_uses import Area, link_area, zone_area
from overland.present.tables import TableShelf, WrittenTable
from overland.rules.entries import TABLE_IN_TEXT
from overland.rules.house_rules import in_lower_case
from overland.rules.notation import HIGHEST_TOTAL, Throw, one_die, table_throw
from overland.rules.rulebook import Rulebook

Document = dict[str, Any]


class RowOdds(Model):
    dice: str
    ways: list[int]
    """For each row, how many of the `outcomes` give it."""
    outcomes: int
    faults: list[tuple[int, str]]
    """Gaps and overlaps, each with its row, counted from 0."""


def row_odds(dice: str | None, rolls: Sequence[str]) -> RowOdds:
    throw = _throw(dice, rolls)
    totals, misfits = fitted(rolls, _row_names(rolls), throw)
    ways = [sum(throw.ways[total] for total in own) for own in totals]
    return RowOdds(dice=str(throw), ways=ways, outcomes=throw.outcomes, faults=list(misfits))


def _row_names(rolls: Sequence[str]) -> list[str]:
    return [f"row {number}" for number in range(1, len(rolls) + 1)]


def _throw(dice: str | None, rolls: Sequence[str]) -> Throw:
    try:
        return table_throw(dice) if dice else one_die(min(max([1, *numbers_in(rolls)]), HIGHEST_TOTAL))
    except ValueError as error:
        raise _refusal([FieldFault(("dice",), as_sentence(str(error)))]) from None


def _refusal(faults: list[FieldFault]) -> OverlandError:
    told = (f"Row {int(at[1]) + 1}: {text}" if at[:1] == ("rows",) else text for at, text in faults)
    return OverlandError("invalid_request", "\n".join(told), faults=faults)


class TableChanges:
    """A copy of a map's file, whose tables are being changed."""

    def __init__(self, shelf: TableShelf) -> None:
        self._shelf, self._file = shelf, shelf.world.atlas.file.model_copy(deep=True)
        self._key = next((key for key in self._file.rules if fold(key) == "tables"), "tables")
        self._own: dict[str, Document] = in_lower_case(deepcopy(self._file.rules.get(self._key, {})), [])
        self._put: list[str] = []
        atlas, file = shelf.world.atlas, self._file
        self._holders: list[tuple[Area, Zone | Faction | Link]] = [
            *((zone_area(zone, index), zone) for index, zone in enumerate(file.zones)),
            *((Area("faction", atlas.faction_name(key)), faction) for key, faction in file.factions.items()),
            *((link_area(link), link) for link in file.links),
        ]

    def put(self, tables: Sequence[WrittenTable], renames: Mapping[str, str]) -> None:
        """Each replaces the table of its name. `renames` has the new name of any that had another."""
        for before, after in renames.items():
            with located("renames"):
                self._rename(pick(before, self._shelf.tables, "table"), after.lower())
        names = [table.name.lower() for table in tables]
        known = [*names, *self._own, *(name for name in self._shelf.tables if name not in self._shelf.own)]
        for index, (name, table) in enumerate(zip(names, tables, strict=True)):
            with located("tables", index):
                if fold(name) in map(fold, names[:index]):
                    raise _refusal([FieldFault(("name",), f'Two tables are called "{name}". Rename one.')])
                self._own[self._spelled(name)] = self._document(table, known, renames)
                self._put.append(name)
        for index, (name, table) in enumerate(zip(names, tables, strict=True)):
            with located("tables", index, "applies"):
                self._apply(self._spelled(name), [area.area for area in table.applies])

    def remove(self, name: str) -> None:
        """A table that the ruleset also has goes back to the ruleset's."""
        name = pick(name, self._own, "table of this map's own")
        del self._own[name]
        if name in self._shelf.world.rules.base_document["tables"]:
            return
        self._apply(name, [])
        for table in self._own.values():
            if fold(table.get("night", "")) == fold(name):
                del table["night"]
        if users := [other for other, table in self._own.items() if _leads_to(table, name)]:
            advice = f"First change the rows that lead to it, in {either(users, 'and')}."
            raise OverlandError("conflict", f'The table "{name}" is still needed. {advice}')

    def finished(self) -> Map:
        """The map as it now is, if its rules hold together."""
        file: MapFile = self._file
        file.rules = {**file.rules, self._key: self._own}
        if not self._own:
            del file.rules[self._key]
        # The map's rules are laid on again, over all but its own old tables.
        old, own = self._shelf.world.rules, self._shelf.own
        tables = {name: table for name, table in old.document["tables"].items() if name not in own}
        document = {**old.document, "tables": old.base_document["tables"] | tables}
        beneath = Rulebook(old.id, old.ruleset, document, old.base_document, [])
        try:
            world = parse_map(map_text(file), self._shelf.world.id, None, beneath)
        except OverlandError as error:
            # Its line numbers are those of a file that nobody has seen.
            told = [
                f'The table "{at[2]}": {text}' if at[1:2] == ("tables",) and at[2:] else text
                for at, text in error.faults
            ]
            raise OverlandError(error.code, "\n".join(told) or error.detail) from None
        shelf = TableShelf(world)
        for name in shelf.uses.rolled_in:
            for night in (False, True):
                world.rules.tables.kinds(name, night, 0, 0, 1, None)
        return world

    def _spelled(self, name: str) -> str:
        return next(
            (own for own in self._own if fold(own) == fold(name)), self._shelf.uses.called(name) or name
        )

    def _document(self, table: WrittenTable, known: list[str], renames: Mapping[str, str]) -> Document:
        rolls = [row.roll for row in table.rows]
        throw = _throw(table.dice, rolls)
        totals, misfits = fitted(rolls, _row_names(rolls), throw)
        if misfits:
            raise _refusal([FieldFault(("rows", index, "roll"), text) for index, text in misfits])
        rows: list[Document] = []
        for index, row in enumerate(table.rows):
            with located("rows", index, "kind"):
                kind = row.kind and pick(row.kind, self._shelf.world.rules.kinds, "kind")
            with located("rows", index, "table"):
                leads = row.table and self._spelled(pick(row.table, known, "table"))
            entries = [text for entry in row.entries if (text := entry.strip())]
            for before, after in renames.items():
                entries = [_renamed_in(entry, before, after) for entry in entries]
            rows.append(
                {key: it for key, it in (("kind", kind), ("table", leads), ("entries", entries)) if it}
            )
        owners = {total: index for index, own in enumerate(totals) for total in own}
        # A row with rolls that lie apart, such as "2, 12", is written once for each run.
        runs = [
            {"upto": list(run)[-1], **rows[index]} for index, run in groupby(throw.ways, owners.__getitem__)
        ]
        with located("night"):
            night = table.night and self._spelled(pick(table.night, known, "table"))
        dice = str(throw) if table.dice and throw.outcomes > 1 else None
        return {key: it for key, it in (("dice", dice), ("night", night), ("rows", runs)) if it}

    def _apply(self, name: str, areas: Sequence[Area]) -> None:
        uses = self._shelf.uses
        for area in areas:
            if area not in uses.given:
                pick(
                    area.name,
                    [it.name for it in uses.given if it.kind == area.kind and it != area],
                    area.kind,
                )
                raise OverlandError(
                    "invalid_request", f'Spell the {area.kind} "{area.name}" as the map does.'
                )
        for area, holder in self._holders:
            if area in areas:
                holder.table = name
            elif fold(holder.table or "") == fold(name):
                holder.table = None
        for area in (area for area in uses.given if area.kind in ("terrain", "map")):
            key = self._spelled(area.name.lower() if area.kind == "terrain" else uses.usual or "")
            stand_in, there = {"rows": [{"upto": 1, "table": name}]}, self._own.get(key)
            if key == name or (there == stand_in) == (area in areas):
                continue
            if area not in areas:
                if key not in self._put:
                    del self._own[key]
            elif there is None or (key in self._shelf.stand_ins and key not in self._put):
                self._own[key] = stand_in
            else:
                advice = "Rename or delete that one first."
                raise OverlandError(
                    "invalid_request", f'The table "{key}" is already for {area.name}. {advice}'
                )

    def _rename(self, before: str, after: str) -> None:
        if fold(before) == fold(after):
            return
        if (taken := self._shelf.uses.called(after)) and taken not in self._shelf.stand_ins:
            raise OverlandError("invalid_request", f'There is a table called "{taken}" already.')
        if self._own.pop(self._spelled(before), None) is None:
            return
        for _, holder in self._holders:
            holder.table = after if fold(holder.table or "") == fold(before) else holder.table
        for table in self._own.values():
            for part in (table, *table.get("rows", ())):
                part.update(
                    {key: after for key in ("night", "table") if fold(part.get(key, "")) == fold(before)}
                )
                if "entries" in part:
                    part["entries"] = [_renamed_in(entry, before, after) for entry in part["entries"]]


def _renamed_in(entry: str, before: str, after: str) -> str:
    def renamed(found: re.Match[str]) -> str:
        return f"[[{after}]]" if fold(found[1]) == fold(before) else found[0]

    return TABLE_IN_TEXT.sub(renamed, entry)


def _leads_to(table: Document, name: str) -> bool:
    rows = table.get("rows", ())
    in_text = (
        found for row in rows for entry in row.get("entries", ()) for found in TABLE_IN_TEXT.findall(entry)
    )
    return fold(name) in map(fold, (*(row.get("table", "") for row in rows), *in_text))
