"""What the time of year means for a trip: its light, and the season and month that rules can test."""

from collections.abc import Iterator
from typing import NamedTuple

from overland.costs.days.times_of_day import DAY, minutes_of
from overland.maps.atlas import Atlas
from overland.maps.dates import Date
from overland.maps.schema import Month
from overland.names import fold
from overland.rules.climates import times_tested
from overland.rules.schema.ruleset import Ruleset

Lights = tuple[tuple[int, str], ...]
"""The minute at which each phase of the light starts, in order."""


class TimeOfYear(NamedTuple):
    """A season or month that nothing asks about is "", so that days which cannot differ are equal."""

    lights: Lights
    season: str = ""
    month: str = ""


def lights_in(ruleset: Ruleset, month: Month | None) -> Lights:
    """The phases that follow the night move with the month's dawn; the dusk and the night, with its dusk."""
    phases = sorted((minutes_of(start), light) for light, start in ruleset.light.items())
    names = [light for _, light in phases]
    if month is None or not (month.dawn and month.dusk) or "night" not in names or len(names) == 1:
        return tuple(phases)
    morning = names.index("night") + 1
    phases, names = phases[morning:] + phases[:morning], names[morning:] + names[:morning]
    evening = names.index("dusk" if "dusk" in names[1:] else "night")
    dawn, dusk = minutes_of(month.dawn), minutes_of(month.dusk)
    starts = {}
    for index, (start, light) in enumerate(phases):
        moved, was, ends = (dawn, phases[0], dusk) if index < evening else (dusk, phases[evening], dawn + DAY)
        if (start := moved + (start - was[0]) % DAY) < ends:
            starts[start % DAY] = light
    return tuple(sorted(starts.items()))


def months_from(first: Date, days: int) -> list[int]:
    """The month of each of so many days."""

    def runs(date: Date, left: int) -> Iterator[list[int]]:
        while left > 0:
            length = date.almanac.days_in(date.month, date.year) - date.day + 1
            yield [date.month] * min(left, length)
            date, left = date + length, left - length

    return [month for run in runs(first, days) for month in run]


def times_of_year(ruleset: Ruleset, atlas: Atlas) -> list[TimeOfYear]:
    """For each month."""
    if not atlas.almanac:
        return []
    asked = {*map(fold, atlas.closed_times), *times_tested(ruleset)}
    return [
        TimeOfYear(
            lights_in(ruleset, month),
            *(name if fold(name) in asked else "" for name in (month.season or "", month.name)),
        )
        for month in atlas.almanac.months
    ]
