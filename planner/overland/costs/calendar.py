"""The days of a trip: when the party may move, and the light and weather at each moment."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from overland.costs.request import Travel
from overland.errors import OverlandError, located
from overland.maps.atlas import Atlas
from overland.maps.dates import Date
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


def day_of(minute: float) -> int:
    return math.floor(minute + 0.5) // DAY + 1


def moment_text(minute: float) -> str:
    return f"day {day_of(minute)}, {clock_text(minute)}"


def weather_named(name: str, ruleset: Ruleset) -> str:
    """Its key, or one of the alternatives in a description such as "Rain or a dust storm"."""
    for key, weather in ruleset.weather.items() if name not in ruleset.weather else ():
        if fold(name) in re.split(r" or (?:an? )?", fold(weather.about or key)):
            return key
    return pick(name, ruleset.weather, "weather")


class Calendar:
    """Times are minutes from midnight before day 1. Window 0 is the first that the party can use."""

    def __init__(self, ruleset: Ruleset, travel: Travel, atlas: Atlas | None = None) -> None:
        schedule = ruleset.schedule
        with located("depart", "date"):
            self._first_date = atlas.date(travel.depart.date) if atlas else None
        self.runs = travel.clock
        self.length = round(Fraction(travel.window.hours or schedule.hours) * HOUR)
        opens = minutes_of(travel.window.start or schedule.start)
        self.depart = (travel.depart.day - 1) * DAY + (
            minutes_of(travel.depart.time) if travel.depart.time else opens
        )
        self.first_opens = (
            opens + DAY * ((self.depart - opens - self.length) // DAY + 1) if self.runs else self.depart
        )
        self.has_camps = self.length < DAY
        """A 24-hour window has no edge: its days follow one another with no rest."""
        usual = round(schedule.hours * HOUR)
        self.usual_march = usual if self.runs and usual < self.length else None
        """The minutes of march after which it is overtime, if the window is longer than that."""
        self._to_camps_light = (DAY - self.length) // 2 * (ruleset.checks.camp_light == "middle")
        self._lights = sorted((minutes_of(start), light) for light, start in ruleset.light.items())
        self.weather_changes = sorted(map(minutes_of, schedule.weather_changes))
        self._usual = Conditions(
            "day" if "day" in ruleset.light else self._lights[0][1], next(iter(ruleset.weather))
        )
        self.forecast = [self._day_of_weather(ruleset, entry) for entry in travel.weather]
        self.spells = [name for day in self.forecast for name in day]
        """The weather of each spell that the request gives."""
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

    def date(self, day: int) -> Date | None:
        """Of a day of the trip, counted from 1. None on a map without a calendar."""
        return self._first_date and self._first_date + (day - 1)

    def hours_until(self, window: int) -> float:
        """From departure until it opens."""
        return (self.opens(window) - self.depart) / HOUR

    def day_of_window(self, window: int) -> int:
        """The calendar day on which it opens, or on which the party sets out in it."""
        return max(self.opens(window), self.depart) // DAY + 1

    def spell_at(self, minute: float) -> int:
        """Spells of weather count from 0, at day 1's first change."""
        day, time = divmod(math.floor(minute), DAY)
        return day * len(self.weather_changes) + sum(change <= time for change in self.weather_changes) - 1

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
        forecast_day, part = divmod(max(0, self.spell_at(minute)), len(self.weather_changes))
        weather = (
            self.forecast[forecast_day][part] if forecast_day < len(self.forecast) else self._usual.weather
        )
        return Conditions(light, weather, self._in_force(day + 1))

    def in_camp(self, window: int) -> Conditions:
        """For the check of the camp that follows a window."""
        closes = self.opens(window) + self.length
        return self.at(closes)._replace(light=self.at(closes + self._to_camps_light).light)

    @property
    def rests_first(self) -> bool:
        """Whether the party waits out at least half of a night before its first window opens."""
        return self.runs and 2 * (self.first_opens - self.depart) >= DAY - self.length > 0

    def _in_force(self, day: int) -> int:
        return sum(
            1 << bit for bit, (first, last) in enumerate(self._closures) if first <= day <= (last or day)
        )

    def text(self, minute: float) -> str:
        date = self.date(day_of(minute))
        return f"{date.short}, {clock_text(minute)}" if date else moment_text(minute)
