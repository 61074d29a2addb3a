"""The days of a trip: when the party may move, and the light and weather at each moment."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from overland.costs.request import Travel
from overland.errors import OverlandError
from overland.names import fold, pick
from overland.rules.schema import Ruleset

HOUR, DAY = 60, 1440


class Conditions(NamedTuple):
    light: str
    weather: str
    closures: int = 0
    """A bit for each of the request's closures that is in force."""


def minutes_of(time_of_day: str) -> int:
    hours, minutes = time_of_day.split(":")
    return int(hours) * HOUR + int(minutes)


@lru_cache(maxsize=4096)
def clock_text(minute: float) -> str:
    return "{:02}:{:02}".format(*divmod(math.floor(minute + 0.5) % DAY, HOUR))


def weather_named(name: str, ruleset: Ruleset) -> str:
    """Its key, or one of the alternatives in a description such as "Rain or a dust storm"."""
    for key, weather in ruleset.weather.items() if name not in ruleset.weather else ():
        if fold(name) in re.split(r" or (?:an? )?", fold(weather.about or key)):
            return key
    return pick(name, ruleset.weather, "weather")


class Calendar:
    """Times are minutes from midnight before day 1. Window 0 is the first that the party can use."""

    def __init__(self, ruleset: Ruleset, travel: Travel) -> None:
        schedule = ruleset.schedule
        self.runs = travel.clock
        self.length = round(Fraction(travel.window.hours or schedule.hours) * HOUR)
        opens = minutes_of(travel.window.start or schedule.start)
        self.depart = (travel.depart.day - 1) * DAY + (
            minutes_of(travel.depart.time) if travel.depart.time else opens
        )
        self.first_opens = (
            opens + DAY * ((self.depart - opens - self.length) // DAY + 1) if self.runs else self.depart
        )
        self._lights = sorted((minutes_of(start), light) for light, start in ruleset.light.items())
        self.weather_changes = sorted(map(minutes_of, schedule.weather_changes))
        self._usual = Conditions(
            "day" if "day" in ruleset.light else self._lights[0][1], next(iter(ruleset.weather))
        )
        self.forecast = [self._day_of_weather(ruleset, entry) for entry in travel.weather]
        while self.forecast and set(self.forecast[-1]) == {self._usual.weather}:
            self.forecast.pop()
        self._closures = [(closure.first_day, closure.last_day) for closure in travel.closures]
        changes = (
            {start for start, _ in self._lights}
            | {*self.weather_changes}
            | ({0} if self._closures else set())
        )
        offsets = {(change - opens) % DAY for change in changes} if self.runs else set()
        self.periods = sorted({0} | {offset for offset in offsets if offset < self.length})
        """Minutes into the window at which conditions may change."""
        slots = ruleset.checks.slots.items() if self.runs else ()
        self.slots = sorted(((minutes_of(time) - opens) % DAY, name) for name, time in slots)
        """Minutes after the window opens, and the slot's name."""

    def _day_of_weather(self, ruleset: Ruleset, entry: str | list[str]) -> list[str]:
        parts = len(self.weather_changes)
        names = [entry] * parts if isinstance(entry, str) else entry
        if len(names) != parts:
            changes = " and ".join(map(clock_text, self.weather_changes))
            raise OverlandError(
                "invalid_request", f"Weather changes at {changes}: give each day one, or {parts}."
            )
        return [weather_named(name, ruleset) for name in names]

    def opens(self, window: int) -> int:
        return self.first_opens + window * DAY

    @property
    def windows_until_steady(self) -> int:
        """How many windows there are before every day is like the next."""
        if not self.runs:
            return 0
        last_change = max([0, *((last or first - 1) * DAY for first, last in self._closures)])
        if self.forecast:
            last_change = max(last_change, len(self.forecast) * DAY + self.weather_changes[0])
        return max(0, math.ceil((last_change - self.first_opens) / DAY))

    def at(self, minute: float) -> Conditions:
        if not self.runs:
            return self._usual._replace(closures=self._in_force(self.depart // DAY + 1))
        day, time = divmod(math.floor(minute), DAY)
        light = next((name for start, name in reversed(self._lights) if start <= time), self._lights[-1][1])
        changes = len(self.weather_changes)
        spell = day * changes + sum(change <= time for change in self.weather_changes) - 1
        forecast_day, part = divmod(max(0, spell), changes)
        weather = (
            self.forecast[forecast_day][part] if forecast_day < len(self.forecast) else self._usual.weather
        )
        return Conditions(light, weather, self._in_force(day + 1))

    def _in_force(self, day: int) -> int:
        return sum(
            1 << bit for bit, (first, last) in enumerate(self._closures) if first <= day <= (last or day)
        )

    def text(self, minute: float) -> str:
        return f"day {math.floor(minute + 0.5) // DAY + 1}, {clock_text(minute)}"
