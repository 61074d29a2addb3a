"""What a ruleset makes of the time of year: which weather die is rolled, and which seasons it tests."""

from collections.abc import Collection, Iterator

from overland.names import fold
from overland.rules.modifiers import Condition
from overland.rules.schema.modifiers import Case
from overland.rules.schema.procedure import parts_of
from overland.rules.schema.ruleset import Ruleset

TIMES = ("season", "month")


def weather_die(
    ruleset: Ruleset, climate: str | None = None, times: Collection[str] = (), before: str | None = None
) -> list[str]:
    """The weather on each face. `times` are the season and the month, and `before` is the last weather."""
    faces, now = {name: weather.faces for name, weather in ruleset.weather.items()}, set(map(fold, times))
    for row in ruleset.climates[climate] if climate else ():
        is_then = not row.season or not now.isdisjoint(map(fold, row.season))
        if is_then and (not row.after or fold(before or "") in map(fold, row.after)):
            given = {fold(name): count for name, count in row.faces.items()}
            faces = {name: given.get(fold(name), 0) for name in ruleset.weather}
    return [name for name, count in faces.items() for _ in range(count)]


def times_tested(ruleset: Ruleset) -> Iterator[str]:
    """The seasons and months that its conditions name, folded."""
    rules: list[Case] = [
        *(modifier for modifiers in ruleset.modifiers.values() for modifier in modifiers),
        *ruleset.effects.values(),
        *(part for _, part in parts_of(ruleset.procedure) if isinstance(part, Case)),
    ]
    for rule in rules:
        if any(key.partition(".")[0] in TIMES for key in (*rule.when, *rule.unless)):
            condition = Condition(rule)
            for test in (*condition.when, *condition.unless):
                if test.attribute in TIMES and isinstance(test.wanted, tuple):
                    yield from (name for name in test.wanted if isinstance(name, str))
