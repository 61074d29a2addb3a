"""Exact odds of encounter tables and detection tests."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from overland.errors import OverlandError
from overland.rules.entries import tables_in
from overland.rules.notation import HIGHEST_TOTAL
from overland.rules.schema.ruleset import Ruleset
from overland.rules.schema.tables import Row, Table

Odds = dict[str, Fraction]
NOTHING = "nothing"


class Span(NamedTuple):
    row: Row
    lowest: int
    highest: int
    ways: int
    """How many of the throw's `outcomes` give the row."""


def spans_of(table: Table, highest: int = HIGHEST_TOTAL) -> Iterator[Span]:
    """Each row that a roll of at most `highest` can give."""
    ways, below = table.throw.ways, -1
    for row in table.rows:
        if totals := [total for total in range(below + 1, min(row.upto, highest) + 1) if total in ways]:
            yield Span(row, totals[0], totals[-1], sum(ways[total] for total in totals))
        below = row.upto


def leads_of(table: Table, tables: Mapping[str, Table]) -> set[str]:
    """The tables that a roll on this one can lead to, by day or by night."""
    rows = [span.row for span in spans_of(table)]
    in_text = (name for row in rows for entry in row.entries for name in tables_in(entry, tables))
    return {name for name in (table.night, *(row.table for row in rows), *in_text) if name}


class Tables:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._kinds: dict[tuple[str, bool, str | None], Odds] = {}
        self.kinds = lru_cache(maxsize=4096)(self._kinds_of_check)

    def table(self, name: str, night: bool) -> Table:
        table = self._ruleset.tables[name]
        table = self._ruleset.tables[table.night] if night and table.night else table
        return self.table(table.stands_for, night) if table.stands_for else table

    def reads_first_die(self, table: Table) -> bool:
        """Whether the die that decides whether anything happens also picks this table's row."""
        return self._ruleset.checks.same_die and table.dice is None

    def _kinds_of_check(
        self, name: str, night: bool, die: int, chance: int, dice: int, keep: str | None
    ) -> Odds:
        """The odds of each kind for one check.

        With a `die`, the table is reached only on `chance` or under. Of several `dice`, the first that
        lands on a row of the kind to `keep` counts, or else the first.
        """
        table = self.table(name, night)
        reached = Fraction(min(max(chance, 0), die), die) if die else Fraction(1)
        if die and self.reads_first_die(table):
            rows = [(span.row, Fraction(span.ways, die)) for span in spans_of(table, min(chance, die))]
        else:
            rows = [(span.row, reached * span.ways / table.throw.outcomes) for span in spans_of(table)]
        rows.append((Row(upto=0, kind=NOTHING), 1 - sum((share for _, share in rows), Fraction(0))))
        preferred = sum((share for row, share in rows if row.kind == keep), Fraction(0)) if keep else 0
        odds: Odds = {}
        for row, share in rows:
            if preferred and row.kind == keep:
                share *= (1 - (1 - preferred) ** dice) / preferred
            else:
                share *= (1 - preferred) ** (dice - 1)
            for kind, part in self.row_kinds(row, night, None, name).items():
                if share * part:
                    odds[kind] = odds.get(kind, Fraction(0)) + share * part
        return odds

    def row_kinds(self, row: Row, night: bool, inherited: str | None, table_name: str) -> Odds:
        kind = row.kind or inherited
        if row.table is None:
            if kind is None:
                raise OverlandError("invalid_ruleset", f"tables.{table_name}: each row needs a kind.")
            return {kind: Fraction(1)}
        if (key := (row.table, night, kind)) not in self._kinds:
            table, odds = self.table(row.table, night), Odds()
            for inner, _, _, ways in spans_of(table):
                for name, part in self.row_kinds(inner, night, kind, row.table).items():
                    odds[name] = odds.get(name, Fraction(0)) + part * ways / table.throw.outcomes
            self._kinds[key] = odds
        return self._kinds[key]


@lru_cache(maxsize=4096)
def test_odds(
    die: int, extra_die: int, needed: int, testers: int, naturals: bool
) -> tuple[Fraction, Fraction, Fraction, Fraction]:
    """(Critical success, success, failure, fumble) when one tester reaching `needed` will do."""
    extras = range(1, extra_die + 1) if extra_die else range(1)
    failing = Counter(
        face
        for face in range(1, die + 1)
        for extra in extras
        if (naturals and face == 1) or (face + extra < needed and not (naturals and face == die))
    )
    rolls = die * len(extras)
    fails = Fraction(failing.total(), rolls) ** testers
    if not naturals:
        return Fraction(0), 1 - fails, fails, Fraction(0)
    crit = 1 - Fraction(die - 1, die) ** testers
    plain_failure = Fraction(failing.total() - failing[1], rolls) ** testers
    return crit, 1 - fails - crit, plain_failure, fails - plain_failure


def opposed_odds(notice: Fraction, noticed: Fraction) -> tuple[Fraction, Fraction, Fraction, Fraction]:
    """Only the party notices, both do, neither does, only the others do."""
    return notice * (1 - noticed), notice * noticed, (1 - notice) * (1 - noticed), (1 - notice) * noticed
