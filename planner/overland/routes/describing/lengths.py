"""The one way of writing how long a trip takes: days and hours, such as "6 days 3 h"."""

import math
from typing import NamedTuple

from overland.costs.days.calendar import HOUR, Calendar
from overland.words import counted, duration, number

_JUST = 1e-6
_NEARLY_A_DAY = 0.8


def trip_length(calendar: Calendar, hours: float) -> str:
    """A last day that is marched to its end counts whole, so three full marches are "3 days"."""
    days, rest = _days_and_hours(calendar, hours)
    if not days:
        return duration(rest + _JUST)
    return f"{counted(days, 'day')} {number(rest)} h" if rest else counted(days, "day")


def arrival(calendar: Calendar, hours: float) -> str | None:
    return calendar.text(calendar.depart + hours * HOUR) if calendar.runs else None


def days_of_travel(calendar: Calendar, hours: float) -> float:
    """The last day counts for the share of its window that was used."""
    days, rest = divmod(hours, _day(calendar))
    return days + min(1.0, rest * HOUR / calendar.length)


class Gap(NamedTuple):
    words: str
    is_mostly_a_night: bool
    """The trips arrive further apart than their lengths suggest, as "3 days" and "3 days 1 h" do."""


def time_between(calendar: Calendar, sooner: float, later: float) -> Gap:
    """In days of travel if it is about one or more, and otherwise on the clock."""
    if (marches := days_of_travel(calendar, later) - days_of_travel(calendar, sooner)) >= _NEARLY_A_DAY:
        return Gap(rough_days(marches), False)
    (days, rest), (more_days, more_rest) = (_days_and_hours(calendar, hours) for hours in (sooner, later))
    written = (more_days - days) * _day(calendar) + more_rest - rest
    return Gap(roughly(calendar, later - sooner), written + 1 < later - sooner)


def roughly(calendar: Calendar, hours: float) -> str:
    """A span of time as it is said aloud: "40 minutes", "9 hours", "a day and a half"."""
    if hours >= _NEARLY_A_DAY * _day(calendar):
        return rough_days(hours / _day(calendar))
    if hours < 0.9:
        return counted(max(1, round(hours * HOUR)), "minute")
    said = round(hours * 2) / 2 if hours < 2 else round(hours)
    return {1: "an hour", 1.5: "an hour and a half"}.get(said, f"{said:g} hours")


def rough_days(days: float) -> str:
    said = max(0.5, round(days * 2) / 2) if days < 2 else round(days)
    return {0.5: "half a day", 1: "a day", 1.5: "a day and a half"}.get(said, f"{number(said)} days")


def _day(calendar: Calendar) -> float:
    """Without the clock there are no nights, so a day is its window."""
    return 24 if calendar.runs else calendar.length / HOUR


def _days_and_hours(calendar: Calendar, hours: float) -> tuple[int, float]:
    """After the first day, hours are rounded up."""
    days, rest = divmod(hours + _JUST, _day(calendar))
    shown, window = math.ceil(rest - 2 * _JUST) if days else rest - _JUST, calendar.length / HOUR
    leaves_at_dawn = calendar.depart == calendar.first_opens
    if calendar.daylight and calendar.has_camps:
        window = (calendar.march(int(days))[1] - calendar.depart) / HOUR - 24 * days
        leaves_at_dawn = calendar.depart == calendar.march(0)[0]
    is_full = leaves_at_dawn and rest - 2 * _JUST <= window <= shown + _JUST
    return (int(days) + 1, 0) if is_full or shown >= _day(calendar) else (int(days), max(0, shown))
