"""The weather that a request gives, for the whole map and for its zones."""

import re

from overland.costs.days.times_of_day import clock_text, minutes_of
from overland.costs.request import Travel
from overland.errors import OverlandError, located
from overland.names import fold, pick
from overland.rules.schema.ruleset import Ruleset


def weather_named(name: str, ruleset: Ruleset) -> str:
    """Its key, or one of the alternatives in a description such as "Rain or a dust storm"."""
    for key, weather in ruleset.weather.items() if name not in ruleset.weather else ():
        if fold(name) in re.split(r" or (?:an? )?", fold(weather.about or key)):
            return key
    return pick(name, ruleset.weather, "weather")


class GivenWeather:
    """By spell. Spells count from 0, at the first change of weather on day 1."""

    def __init__(self, ruleset: Ruleset, travel: Travel, zone_names: list[str]) -> None:
        self._ruleset, self.usual = ruleset, next(iter(ruleset.weather))
        self.changes = sorted(map(minutes_of, ruleset.schedule.weather_changes))
        """The minutes of each day at which a spell starts."""
        self.everywhere = self._spells(travel.weather)
        self.zones: dict[str, list[str]] = {}
        for name, days in travel.zone_weather.items():
            with located("zone_weather", name):
                self.zones[pick(name, dict.fromkeys(zone_names), "zone")] = self._spells(days)

    def _spells(self, days: list[str | list[str]]) -> list[str]:
        parts = len(self.changes)
        each = [[day] * parts if isinstance(day, str) else day for day in days]
        if any(len(day) != parts for day in each):
            changes = " and ".join(map(clock_text, self.changes))
            raise OverlandError(
                "invalid_request", f"Weather changes at {changes}: give each day one, or {parts}."
            )
        return [weather_named(name, self._ruleset) for day in each for name in day]

    @property
    def days(self) -> int:
        """Until the weather is the usual one everywhere, for good."""
        unusual = (spell + 1 for spell, name in enumerate(self.everywhere) if name != self.usual)
        return -(-max([0, *unusual, *map(len, self.zones.values())]) // len(self.changes))

    def by_day(self, spells: list[str]) -> list[list[str]]:
        return [
            spells[first : first + len(self.changes)] for first in range(0, len(spells), len(self.changes))
        ]

    def on_the_map(self, spell: int) -> str:
        return self.everywhere[spell] if spell < len(self.everywhere) else self.usual

    def in_zones(self, spell: int) -> tuple[tuple[str, str], ...]:
        """Each zone whose own forecast runs this far, with its weather."""
        return tuple((zone, spells[spell]) for zone, spells in self.zones.items() if spell < len(spells))

    def where(self, zones: tuple[str, ...]) -> list[str]:
        """On ground that lies in these zones. A later one's forecast goes before an earlier one's."""
        spells = self.everywhere
        for own in filter(None, map(self.zones.get, zones)):
            spells = [*own, *spells[len(own) :]]
        return spells
