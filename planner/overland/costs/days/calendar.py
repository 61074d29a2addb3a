"""The days of a trip: when the party may move, and the light and weather at each moment."""

import math
from collections.abc import Callable
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from overland.costs.days.daylight import keeping_to_the_light
from overland.costs.days.forecast import GivenWeather
from overland.costs.days.seasons import TimeOfYear, lights_in, months_from, times_of_year
from overland.costs.days.times_of_day import DAY as DAY
from overland.costs.days.times_of_day import HOUR as HOUR
from overland.costs.days.times_of_day import clock_text as clock_text
from overland.costs.days.times_of_day import minutes_of as minutes_of
from overland.costs.request import Travel, Window
from overland.costs.transport.means import daily_windows
from overland.costs.transport.timetables import timetables
from overland.errors import located
from overland.limits import LIMITS, require_within
from overland.maps.atlas import Atlas
from overland.maps.dates import Date, no_calendar
from overland.rules.schema.ruleset import Ruleset
from overland.search.arrays import Longs

Row = TypeVar("Row")
_MOST_PERIODS = 36


class Conditions(NamedTuple):
    light: str
    weather: str
    closures: int = 0
    """A bit for each of the request's closures that is in force."""
    season: str = ""
    month: str = ""
    """Each is "" unless a rule or a closed way names it."""
    zones: tuple[tuple[str, str], ...] = ()
    """Those with a forecast of their own, and their weather."""
    unboardable: int = 0
    """A bit for each of the trip's transports that has a timetable, and does not leave now."""


def numbered(rows: list[tuple[Conditions, ...]], numbers: dict[Conditions, int]) -> Longs:
    """The rows of `by_window` as a table."""
    runs = [list(run) for _, run in groupby(rows, id)]
    table = np.array([[numbers[now] for now in run[0]] for run in runs], np.int64)
    return table.repeat([len(run) for run in runs], axis=0)


def day_of(minute: float) -> int:
    return math.floor(minute + 0.5) // DAY + 1


def moment_text(minute: float, date: Date | str | None = None) -> str:
    return f"{date or f'day {day_of(minute)}'}, {clock_text(minute)}"


class Calendar:
    """Times are minutes from midnight before day 1. Window 0 is the first that the party can use."""

    def __init__(self, ruleset: Ruleset, travel: Travel, atlas: Atlas | None = None) -> None:
        schedule = ruleset.schedule
        with located("depart", "date"):
            self._first_date = atlas.date(travel.depart.date) if atlas else None
        self.runs, self._known = travel.clock, dict[int, Conditions]()
        self._times = (atlas and times_of_year(ruleset, atlas)) or [TimeOfYear(lights_in(ruleset, None))]
        self.last_day = travel.depart.day - 1 + LIMITS.forecast_days
        """The last to have its own time of year, which then holds for ever."""
        self.months = months_from(self._first_date + -1, self.last_day + 1) if self._first_date else [0]
        """By day, from the one before day 1."""
        opens = self._set_windows(ruleset, travel)
        self.camps_after = min(self.lengths)
        """Minutes into the day, for the light and the weather of a camp."""
        begins, ends = self._hours_on(travel.depart.day, 0)
        self.depart = (travel.depart.day - 1) * DAY + (
            minutes_of(travel.depart.time) if travel.depart.time else opens + begins
        )
        self.first_opens = (
            opens + DAY * ((self.depart - opens - ends) // DAY + 1) if self.runs else self.depart
        )
        self.rest_every = (
            schedule.rest_every if travel.rest_every is None else travel.rest_every
        ) * self.runs
        self.has_camps = self.length < DAY
        """A 24-hour window has no edge: its days follow one another with no rest."""
        usual = round(schedule.hours * HOUR)
        self.usual_march = usual if self.runs and usual < max(self.lengths) else None
        """The minutes of march after which it is overtime, if the window is longer than that."""
        self._to_camps_light = (DAY - self.camps_after) // 2 * (ruleset.checks.camp_light == "middle")
        zones = [zone.name for zone in atlas.file.zones if zone.name] if atlas else []
        self.given = GivenWeather(ruleset, travel, zones)
        self.weather_changes = self.given.changes
        self._broad_day = "day" if "day" in ruleset.light else lights_in(ruleset, None)[0][1]
        self._closures = [(closure.first_day, closure.last_day) for closure in travel.closures]
        self._timetables = timetables(ruleset, travel, atlas.almanac) if atlas and self.runs else []
        self._has_set_days = any(it.days for it in self._timetables)
        changes = (
            {start for month in set(self.months) for start, _ in self._times[month].lights}
            | {*self.weather_changes}
            | ({0} if self._closures or self.has_seasons or self._has_set_days else set())
            | {minute + after for it in self._timetables for minute in it.minutes for after in (0, 1)}
        )
        offsets = {(change - opens) % DAY for change in changes} if self.runs else set()
        offsets |= {begins for begins, _ in self.daylight}
        self.periods = sorted({0} | {offset for offset in offsets if offset < self.length})
        """Minutes into the window at which conditions may change."""
        advice = "Round the months' dawn and dusk to the hour, or give fewer times of leaving."
        require_within(len(self.periods), _MOST_PERIODS, "times of day at which something changes", advice)
        slots = ruleset.checks.slots.items() if self.runs else ()
        self.slots = sorted(((minutes_of(time) - opens) % DAY, name) for name, time in slots)
        """Minutes after the window opens, and the slot's name."""

    def _set_windows(self, ruleset: Ruleset, travel: Travel) -> int:
        """Returns the time of day at which they open."""
        start, self.lengths = daily_windows(ruleset, travel)
        """Of each transport's window. They all open together."""
        self.length, self.keeps_to_light = max(self.lengths), [False] * len(self.lengths)
        self.daylight: list[tuple[int, int]] = []
        """By month: how far into the window those that keep to the light set out, and night falls."""
        if not (travel.window.daylight and self.runs):
            return minutes_of(start)
        _, own = daily_windows(ruleset, travel.model_copy(update={"window": Window(hours=1)}))
        self.keeps_to_light = [length < DAY for length in own]  # A ship sails on through the night.
        pairs = list(zip(self.lengths, self.keeps_to_light, strict=True))
        longest = max((length for length, keeps in pairs if keeps), default=0)
        if not longest:
            return minutes_of(start)
        light = keeping_to_the_light([it.lights for it in self._times], minutes_of(start), longest)
        self.lengths = [min(it, light.longest, light.length) if keeps else it for it, keeps in pairs]
        self.length, self.daylight = max(light.length, *self.lengths), light.by_month
        return light.opens

    def _hours_on(self, day: int, transport: int) -> tuple[int, int]:
        if not (self.daylight and self.keeps_to_light[transport]):
            return 0, self.lengths[transport]
        begins, night = self.daylight[self.month_of(day)]
        return begins, min(begins + self.lengths[transport], night)

    def march(self, window: int, transport: int = 0) -> tuple[int, int]:
        """The minutes from which, and until which, a transport moves in a window."""
        begins, ends = self._hours_on(self.opens(window) // DAY + 1, transport)
        return self.opens(window) + begins, self.opens(window) + ends

    def daylight_by_window(self) -> Longs:
        """As far as the steady one; empty unless the party keeps to the light."""
        first = self.first_opens // DAY + 1
        days = range(first, first + self.windows_until_steady + 1) if self.daylight else ()
        return np.array([self.daylight[self.month_of(day)] for day in days], np.int64).reshape(-1, 2)

    @cached_property
    def has_seasons(self) -> bool:
        """Whether the time of year changes anything that a plan reckons with."""
        return len({self._times[month] for month in set(self.months)}) > 1

    @property
    def is_uneven(self) -> bool:
        """Whether a season, a timetable or a transport's shorter day can hold a party up for long."""
        return self.has_seasons or bool(self._timetables) or self.camps_after < self.length

    def month_of(self, day: int) -> int:
        return self.months[max(0, min(day, len(self.months) - 1))]

    def time_of_year(self, day: int) -> TimeOfYear:
        return self._times[self.month_of(day)]

    def date(self, day: int) -> Date | None:
        """Of a day of the trip, counted from 1. None on a map without a calendar."""
        return self._first_date + (day - 1) if self._first_date else None

    def day_dated(self, text: str) -> int:
        """The day of the trip that has this date; without a year, the first that does."""
        if self._first_date is None:
            raise no_calendar(text)
        return self._first_date.almanac.read(text, self._first_date).days_after(self._first_date) + 1

    def date_text(self, day: int) -> str | None:
        return str(self.date(day) or "") or None

    def hours_until(self, window: int) -> float:
        """From departure until the party can move in it."""
        return ((self.march(window)[0] if self.has_camps else self.opens(window)) - self.depart) / HOUR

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
    def first_rest(self) -> int:
        """The first window that opens on a day of rest. No day before day 1 is one."""
        day = self.first_opens // DAY + 1
        return -day % self.rest_every or self.rest_every * (day < 1) if self.rest_every else 0

    def is_for_rest(self, window: int) -> bool:
        return bool(self.rest_every) and window in range(self.first_rest, window + 1, self.rest_every)

    @property
    def windows_until_steady(self) -> int:
        """How many windows there are before every day is like the next."""
        if not self.runs:
            return 0
        last_change = max([0, *((last or first - 1) * DAY for first, last in self._closures)])
        if days := self.given.days:
            last_change = max(last_change, days * DAY + self.weather_changes[0])
        if self.has_seasons:
            last_change = max(last_change, self.months_change_on[-1] * DAY - DAY)
        last_change = max(last_change, self.last_day * DAY * self._has_set_days)
        return max(0, math.ceil((last_change - self.first_opens) / DAY))

    @cached_property
    def months_change_on(self) -> list[int]:
        """The days that differ by the time of year from the day before."""
        firsts = (day for day, pair in enumerate(pairwise(self.months), 1) if pair[0] != pair[1])
        return [day for day in firsts if self.time_of_year(day) != self.time_of_year(day - 1)]

    def by_window(self, row_of: Callable[[int], Row]) -> list[Row]:
        """For each window up to the steady one. Windows that lie in one stretch of like days share a row."""
        bounds = {day for first, last in self._closures for day in (first, (last or 0) + 1)}
        bounds |= {*range(self.given.days + 3), *self.months_change_on}
        first, rows = self.first_opens // DAY + 1, list[Row]()
        for window in range(self.windows_until_steady + 1):
            # A window and its camp lie in two days.
            is_new = (
                not rows or self._has_set_days or first + window in bounds or first + window + 1 in bounds
            )
            rows.append(row_of(window) if is_new else rows[-1])
        return rows

    def at(self, minute: float) -> Conditions:
        minute = math.floor(minute) if self.runs else self.depart
        return self._known.get(minute) or self._known.setdefault(minute, self._conditions_at(minute))

    def _conditions_at(self, minute: int) -> Conditions:
        day, time = divmod(minute, DAY)
        (lights, season, month), closures = self.time_of_year(day + 1), self._in_force(day + 1)
        if not self.runs:
            return Conditions(self._broad_day, self.given.usual, closures, season, month)
        light = next((name for start, name in reversed(lights) if start <= time), lights[-1][1])
        spell = max(0, self.spell_at(minute))
        date = self.date(day + 1) if self._has_set_days and day < self.last_day else None
        unboardable = sum(1 << it.transport for it in self._timetables if not it.leaves(time, date))
        weather, zones = self.given.on_the_map(spell), self.given.in_zones(spell)
        return Conditions(light, weather, closures, season, month, zones, unboardable)

    def in_camp(self, window: int) -> Conditions:
        """For the check of the camp that follows a window."""
        closes = self.opens(window) + self.camps_after
        return self.at(closes)._replace(light=self.at(closes + self._to_camps_light).light)

    @property
    def rests_first(self) -> bool:
        """Whether the party waits out at least half of a night before its first window opens."""
        return self.runs and 2 * (self.first_opens - self.depart) >= DAY - self.lengths[0] > 0

    def _in_force(self, day: int) -> int:
        return sum(
            1 << bit for bit, (first, last) in enumerate(self._closures) if first <= day <= (last or day)
        )

    def text(self, minute: float) -> str:
        date = self.date(day_of(minute))
        return moment_text(minute, date and date.short)
