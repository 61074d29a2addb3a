"""A map's encounter tables as a GM writes them, with each row's chance and where each is rolled."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field, StringConstraints

from overland.costs.world import Map
from overland.models import Model, Name, Text
from overland.names import either, fold, pick
from overland.present.checking.table_uses import EVERYWHERE, Area, AreaKind, TableUses
from overland.rules.dice import NOTHING, leads_of, spans_of
from overland.rules.rulebook import Rulebook
from overland.rules.schema.tables import Table

RollText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
_MOST_AREAS_NAMED = 8


class TableArea(Model):
    """What can be given a table. The kind "map" is all ground that has no other."""

    kind: AreaKind
    name: Annotated[str, StringConstraints(max_length=410)]

    @property
    def area(self) -> Area:
        return Area(self.kind, self.name)


class WrittenRow(Model):
    roll: RollText
    """Such as "7", "2-4" or "96-00"."""
    entries: list[Text] = Field([], max_length=200)
    """What is met. Several take turns."""
    kind: Name | None = None
    table: Name | None = None
    """Roll again on this one."""


class WrittenTable(Model):
    name: Name
    dice: Name | None = None
    """Without it, one die with as many sides as the highest roll."""
    rows: list[WrittenRow] = Field(min_length=1, max_length=1_000)
    night: Name | None = None
    """The table to use instead at night."""
    applies: list[TableArea] = Field([], max_length=1_000)
    """What has it for its own. A table with a terrain's name is that terrain's in any case."""


class ShownTable(Model):
    table: WrittenTable
    dice: str
    ways: list[int]
    """For each row, how many of the `outcomes` give it."""
    outcomes: int
    hostile: float
    """The chance that a roll on it gives something hostile, through any tables that it leads to."""
    where: str
    """Where it is rolled, or why it never is."""
    rolled: bool
    own: bool
    """Whether it is in the map's house rules."""


class MapTables(Model):
    tables: list[ShownTable]
    """The map's own first."""
    areas: list[TableArea]
    hostile_kind: str
    peaceful_kind: str
    """The kinds for a row of which nothing is known but whether it is hostile."""


def map_tables(world: Map, name: str | None = None) -> MapTables:
    shelf = TableShelf(world)
    names = shelf.names() if name is None else [pick(name, shelf.tables, "table")]
    areas = [TableArea(kind=kind, name=called) for kind, called in shelf.uses.given]
    return MapTables(
        tables=[shelf.shown(each) for each in names],
        areas=areas,
        hostile_kind=hostile_kind(world.rules),
        peaceful_kind=peaceful_kind(world.rules),
    )


def hostile_kind(rules: Rulebook) -> str:
    return next((name for name, kind in rules.kinds.items() if kind.hostile), peaceful_kind(rules))


def peaceful_kind(rules: Rulebook, *stances: str) -> str:
    """A kind of encounter that is not hostile: if there is one, that named for one of the stances."""
    calm = {
        name: fold(f"{name} {kind.label or ''}")
        for name, kind in rules.kinds.items()
        if kind.encounter and not (kind.hostile or kind.discovery)
    }
    named = (name for stance in (*stances, "neutral") for name, words in calm.items() if stance in words)
    return next(named, next(iter(calm), NOTHING))


def roll_text(lowest: int, highest: int) -> str:
    return str(lowest) if lowest == highest else f"{lowest}-{highest}"


def written_rows(table: Table) -> list[WrittenRow]:
    return [
        WrittenRow(roll=roll_text(lowest, highest), entries=row.entries, kind=row.kind, table=row.table)
        for row, lowest, highest, _ in spans_of(table)
    ]


def own_tables(world: Map) -> set[str]:
    sections = [value for key, value in world.atlas.file.rules.items() if fold(key) == "tables"]
    own = {fold(name) for section in sections for name in section}
    return {name for name in world.rules.ruleset.tables if fold(name) in own}


class TableShelf:
    """The tables of one map."""

    def __init__(self, world: Map) -> None:
        self.world, self.uses, self.tables = world, TableUses(world), world.rules.ruleset.tables
        self.own = own_tables(world)
        self._leads = {name: leads_of(table, self.tables) for name, table in self.tables.items()}
        named = {table for area, table in self.uses.given.items() if area.kind in ("terrain", "map")}
        self.stand_ins = {
            name: table.stands_for
            for name, table in self.tables.items()
            if name in self.own and name in named and table.stands_for and not table.night
        }
        """A terrain shares another's table through one of its own name, which only leads there."""

    def names(self) -> list[str]:
        """The map's own first."""
        return sorted(
            (name for name in self.tables if name not in self.stand_ins), key=lambda it: it not in self.own
        )

    def written(self, name: str) -> WrittenTable:
        table, given = self.tables[name], self.uses.given.items()
        areas = [area for area, its in given if its and self.stand_ins.get(its, its) == name]
        return WrittenTable(
            name=name,
            dice=table.dice,
            rows=written_rows(table),
            night=table.night,
            applies=[TableArea(kind=kind, name=called) for kind, called in areas],
        )

    def shown(self, name: str) -> ShownTable:
        table, rules = self.tables[name], self.world.rules
        spans, hostile = list(spans_of(table)), Fraction(0)
        for span in spans:
            kinds = rules.tables.row_kinds(span.row, False, NOTHING, name)
            hostile += span.ways * sum(share for kind, share in kinds.items() if rules.kinds[kind].hostile)
        return ShownTable(
            table=self.written(name),
            dice=str(table.throw),
            ways=[span.ways for span in spans],
            outcomes=table.throw.outcomes,
            hostile=float(hostile / table.throw.outcomes),
            where=self._where(name),
            rolled=name in self.uses.reached,
            own=name in self.own,
        )

    def _where(self, name: str) -> str:
        if why := self.uses.why_idle(name):
            return f"Nothing rolls on it. {why}"
        names = [name, *(other for other, target in self.stand_ins.items() if target == name)]
        areas = [area for each in names for area in self.uses.rolled_in.get(each, ())]
        words = [_in_words(area) for area in areas[:_MOST_AREAS_NAMED]]
        if more := len(areas) - len(words):
            words.append(f"in {more:,} more")
        if not words and name in self.uses.named_by_rules:
            words.append("where the rules call for it")
        for other in self.tables:
            if other in self.uses.reached and other not in names and name in self._leads[other]:
                is_night = self.tables[other].night == name
                words.append(f'at night in place of "{other}"' if is_night else f'from "{other}"')
        return f"Rolled {either(words or ['where the rules call for it'], 'and')}."


def _in_words(area: Area) -> str:
    if area == EVERYWHERE:
        return "wherever no other table applies"
    before = {"zone": "in the zone", "faction": "in the land of", "link": "on the link"}
    return f"{before.get(area.kind, 'in')} {area.name}"
