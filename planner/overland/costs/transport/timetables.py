"""When a transport that leaves at set hours, or on set days, can be boarded."""

from typing import NamedTuple

from overland.costs.days.times_of_day import minutes_of
from overland.costs.request import Travel
from overland.costs.transport.means import transports_asked
from overland.errors import OverlandError
from overland.maps.dates import Almanac, Date
from overland.names import either, pick
from overland.rules.schema.properties import Transport
from overland.rules.schema.ruleset import Ruleset
from overland.words import spoken


class Timetable(NamedTuple):
    transport: int
    minutes: frozenset[int]
    """Of the day. If there are none, it leaves at any time."""
    days: frozenset[str | int]
    """Weekdays, and days of the month."""

    def leaves(self, minute: int, date: Date | None) -> bool:
        """With no date, every day will do."""
        is_its_day = date is None or not self.days or not self.days.isdisjoint((date.weekday, date.day))
        return is_its_day and (not self.minutes or minute in self.minutes)


def timetables(ruleset: Ruleset, travel: Travel, almanac: Almanac | None) -> list[Timetable]:
    found = []
    for number, (name, own) in enumerate(transports_asked(ruleset, travel).items()):
        if own and (own.departs or own.days):
            if own.days and almanac is None:
                problem = f"The {spoken(name)} leaves on set days, and this map has no calendar."
                raise OverlandError("invalid_request", f"{problem} Give it one.")
            week = almanac.weekdays if almanac else []
            days = (pick(it, week, "weekday") if isinstance(it, str) else it for it in own.days)
            found.append(Timetable(number, frozenset(map(minutes_of, own.departs)), frozenset(days)))
    return found


def leaving(name: str, transport: Transport) -> str:
    """Such as "the ferry leaves only at 08:00 on Monday"."""
    days = [it if isinstance(it, str) else f"day {it} of the month" for it in transport.days]
    parts = [
        f"{word} {either(times, 'and')}" for word, times in (("at", transport.departs), ("on", days)) if times
    ]
    return f"the {spoken(name)} leaves only {' '.join(parts)}"
