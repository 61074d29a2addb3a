"""A journey while one action works on it. Nothing reaches the stored record unless the action succeeds."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from overland.costs.days.calendar import DAY, Calendar, day_of, moment_text
from overland.costs.request import Travel
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps.dates import Date
from overland.names import fold
from overland.play.journeys import first_release
from overland.play.journeys.chart import Chart
from overland.play.journeys.record import Course, JourneyRecord, Line, LineKind, Moment, Pause, Stride
from overland.rules.climates import weather_die
from overland.travel.skies import Skies

Weather = list[str | list[str]]
_FINEST_MINUTE = 1_000_000


@lru_cache(maxsize=4096)
def exactly(amount: float) -> Fraction:
    """A stored time or amount as the fraction that it was."""
    return Fraction(amount).limit_denominator(_FINEST_MINUTE)


def window_at(calendar: Calendar, minute: float, done: Sequence[str]) -> int:
    """When the window opened that this minute is in, or that it follows."""
    opens = calendar.first_opens + int((minute - calendar.first_opens) // DAY) * DAY
    # A window of 24 hours closes at the very minute at which the next one opens.
    is_closing = opens == minute and f"{opens // DAY - 1} dawn" in done and f"{opens // DAY} dawn" not in done
    return opens - DAY * (is_closing and not calendar.has_camps)


class Draft:
    def __init__(self, world: Map, record: JourneyRecord) -> None:
        self.world, self.ruleset = world, world.rules.ruleset
        self.record, self.found = record, record.found
        self.state, self.course, self.way = record.state.copied(), record.course, record.way
        self.begin_turn()
        self.lines: list[Line] = []
        """Of the moment that is being made."""
        self._stored: tuple[Course, list[Stride]] = self.course, self.way
        self._calendar: tuple[Travel, Calendar] | None = None
        self._forget_what_is_gone()
        self.redraw()
        self.state.pause = self.pause

    def begin_turn(self) -> None:
        """For the next action, which must leave the record of the last as it is."""
        self.record = self.record.model_copy(update={"moments": list(self.record.moments)})
        self.turn = self.record.moments[-1].turn + 1

    def redraw(self) -> None:
        self.chart = Chart(self.world, self.found, self.course.travel.secrets)

    def say(self, kind: LineKind, text: str, **more: Any) -> None:
        at, minute = self.state.at, self.state.minute
        date = str(self.date_at(minute) or "") or None
        self.lines.append(
            Line(kind=kind, minute=minute, date=date, at=at, place=self.chart.label(at), text=text, **more)
        )

    def commit(self) -> None:
        """End the moment."""
        advice = "Start another journey after this one."
        require_within(len(self.record.moments) + 1, LIMITS.journey_moments, "moments in one journey", advice)
        course, way = self._stored
        moment = Moment(
            turn=self.turn,
            lines=self.lines,
            state=self.state.copied(),
            course=None if self.course is course else self.course,
            way=None if self.way is way else self.way,
        )
        self.record.moments.append(moment)
        self.lines, self._stored = [], (self.course, self.way)

    def retravel(self, **changes: Any) -> None:
        self.course = self.course.model_copy(update={"travel": self.course.travel.model_copy(update=changes)})

    @property
    def calendar(self) -> Calendar:
        """Without the forecast, which may name weather that the rules no longer have."""
        if self._calendar is None or self._calendar[0] is not self.course.travel:
            travel = self.course.travel.model_copy(update={"weather": [], "zone_weather": {}})
            atlas = self.world.atlas if travel.window.daylight else None
            self._calendar = self.course.travel, Calendar(self.ruleset, travel, atlas)
        return self._calendar[1]

    def date_at(self, minute: float) -> Date | None:
        first = self.world.atlas.date(self.course.travel.depart.date)
        return first and first + (day_of(minute) - 1)

    def clock_at(self, minute: float) -> str:
        return moment_text(minute, self.date_at(minute))

    def _forget_what_is_gone(self) -> None:
        """A first day that the calendar no longer has becomes today, and a deleted zone has no forecast."""
        travel, zones = self.course.travel, {fold(zone.name or "") for zone in self.world.atlas.file.zones}
        try:
            self.world.atlas.date(travel.depart.date)
        except OverlandError:
            self.retravel(depart=travel.depart.model_copy(update={"date": None}))
        if len(kept := {it: days for it, days in travel.zone_weather.items() if fold(it) in zones}) < len(
            travel.zone_weather
        ):
            self.retravel(zone_weather=kept)

    @property
    def pause(self) -> Pause:
        if self.state.pause is None:
            self.state.pause = first_release.paused(
                self.record, self.state, self.calendar, self.chart, self.opens
            )
        return self.state.pause

    def release(self) -> None:
        """Give up the stride under way. Points that were banked towards a hex can be spent on another."""
        pause, self.state.set_out = self.pause, None
        is_banked = self.ruleset.schedule.steps == "bank" and not (pause.towards and pause.towards.hours)
        pause.towards, pause.needed, pause.spent = None, 0, pause.spent * is_banked

    @property
    def is_committed(self) -> bool:
        """Whether a stride of the way is under way, and must be finished."""
        towards = self.pause.towards if self.pause.spent and not self.is_off_the_way else None
        return towards is not None and (bool(towards.hours) or self.ruleset.schedule.steps != "bank")

    @property
    def is_adrift(self) -> bool:
        """Whether the party keeps to its headings from the wrong tile."""
        return self.state.believed is not None and not self.state.lead

    @property
    def is_off_the_way(self) -> bool:
        return self.is_adrift or self.pause.rejoining

    @property
    def is_lost(self) -> bool:
        state = self.state
        return (
            state.believed is not None
            or self.pause.astray > 0
            or (state.veer is not None and not state.unsure)
        )

    @property
    def is_there(self) -> bool:
        return self.state.taken >= len(self.way) and not self.pause.owed

    @property
    def has_arrived(self) -> bool:
        return "arrive" in self.state.done

    @property
    def opens(self) -> int:
        """When the present window opened."""
        return window_at(self.calendar, max(self.state.minute, self.state.since), self.state.done)

    @property
    def is_camped(self) -> bool:
        """Or waiting for its first window to open."""
        return f"{self.opens // DAY} camp" in self.state.done or self.state.since > self.state.minute

    @property
    def today(self) -> int:
        """The calendar day, from 1, on which the party next moves."""
        if self.state.since > self.state.minute:
            return self.opens // DAY + 1
        return self.opens // DAY + 2 if self.is_camped else max(0, math.floor(self.state.minute)) // DAY + 1

    def skies(self) -> Skies:
        seed = self.record.seed if self.record.roll_weather else None
        calendar = Calendar(self.ruleset, self.course.travel, self.world.atlas)
        return Skies(self.world, calendar, seed, self.spells())

    def weather(self, days: int, zone: str | None = None) -> Weather:
        """On the map or in a zone, for at least this many days, as far as the limit."""
        travel, skies = self.course.travel, self.skies()
        own = (it for name, it in travel.zone_weather.items() if fold(name) == fold(zone or ""))
        known, zones = next(own, []) if zone else travel.weather, (zone,) if zone else ()
        parts, is_rolled = len(self.ruleset.schedule.weather_changes), self.record.roll_weather
        later = (
            [skies.spell(day * parts + part, zones).weather for part in range(parts)]
            for day in range(len(known), min(days, LIMITS.forecast_days))
        )
        return [*known, *(day if is_rolled or len(set(day)) > 1 else day[0] for day in later)]

    def weather_so_far(self) -> dict[str, Any]:
        """As a request's fields."""
        zones = {zone: self.weather(self.today, zone) for zone in self.skies().zones}
        return {"weather": self.weather(self.today), "zone_weather": zones}

    def spells(self) -> list[str] | None:
        """The weather, where it is not what the engine would roll."""
        if self.record.weather_dice != 1 or not self.record.roll_weather:
            return None
        die, parts = weather_die(self.ruleset), range(len(self.ruleset.schedule.weather_changes))
        return [
            die[first_release.weather_face(self.record.seed, day + 1, part, len(die))]
            for day in range(LIMITS.forecast_days)
            for part in parts
        ]
