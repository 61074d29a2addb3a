"""Rules that load, but cannot be what their writer meant."""

from collections.abc import Iterator
from itertools import pairwise

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.names import either
from overland.rules.climates import times_tested
from overland.rules.schema.ruleset import Ruleset


def rule_slips(world: Map) -> Iterator[str]:
    ruleset = world.rules.ruleset
    yield from _rows_without_faces(ruleset)
    yield from _chances_as_percentages(ruleset)
    yield from _misspelt_seasons(world)
    checks = ruleset.checks
    if ruleset.tables and not (checks.enter or checks.every_hours or checks.slots or checks.camp):
        yield "No encounter is rolled on the way. Say when under [checks], as with daily = true."


def _rows_without_faces(ruleset: Ruleset) -> Iterator[str]:
    for name, table in ruleset.tables.items():
        for number, (before, row) in enumerate(pairwise(() if table.like else table.rows), 2):
            if row.upto == before.upto:
                yield f'Row {number} of the table "{name}" never comes up. Give it a higher upto.'


def _chances_as_percentages(ruleset: Ruleset) -> Iterator[str]:
    for quantity in ("notice", "noticed"):
        for modifier in ruleset.modifiers.get(quantity, ()):
            if isinstance(modifier.set, int | float) and modifier.set > 1:
                problem = (
                    f'The modifier "{modifier.name}" sets {quantity} to {modifier.set}, which is certain.'
                )
                yield f'{problem} A chance runs from 0 to 1, such as "2/3".'


def _misspelt_seasons(world: Map) -> Iterator[str]:
    """A ruleset may name seasons that this map lacks, so only a near miss is told."""
    for name in dict.fromkeys(times_tested(world.rules.ruleset)) if world.atlas.file.calendar else ():
        try:
            world.atlas.time_of_year(name)
        except OverlandError as error:
            if error.suggestions:
                yield f'The rules test for "{name}". Did you mean {either(error.suggestions)}?'
