"""A journey while one action works on it. Nothing reaches the stored record unless the action succeeds."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from overland.costs.calendar import DAY, Calendar
from overland.costs.request import Travel
from overland.costs.world import Map
from overland.limits import LIMITS, require_within
from overland.play.journeys import first_release
from overland.play.journeys.chart import Chart
from overland.play.journeys.record import Course, JourneyRecord, Line, LineKind, Moment, Pause, Stride
from overland.play.rolling import weather_die
from overland.travel.stage import weather_face

Weather = list[str | list[str]]
_FINEST_MINUTE = 1_000_000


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
        self.record = record.model_copy(update={"moments": list(record.moments)})
        self.state, self.course, self.way = (
            record.state.model_copy(deep=True),
            record.course,
            record.way,
        )
        self.found, self.turn = record.found, record.moments[-1].turn + 1
        self.lines: list[Line] = []
        """Of the moment that is being made."""
        self._stored: tuple[Course, list[Stride]] = self.course, self.way
        self.redraw()
        self.state.pause = self.pause

    def redraw(self) -> None:
        self.chart = Chart(self.world, self.found, self.course.travel.secrets)

    def say(self, kind: LineKind, text: str, **more: Any) -> None:
        at = self.state.at
        self.lines.append(
            Line(kind=kind, minute=self.state.minute, at=at, place=self.chart.label(at), text=text, **more)
        )

    def commit(self) -> None:
        """End the moment."""
        advice = "Start another journey after this one."
        require_within(len(self.record.moments) + 1, LIMITS.journey_moments, "moments in one journey", advice)
        course, way = self._stored
        moment = Moment(
            turn=self.turn,
            lines=self.lines,
            state=self.state.model_copy(deep=True),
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
        return Calendar(self.ruleset, self.course.travel.model_copy(update={"weather": []}), self.world.atlas)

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

    def weather(self, days: int) -> Weather:
        """For at least this many days, as far as the limit."""
        record, known, die = self.record, self.course.travel.weather, weather_die(self.ruleset)
        later, parts = (
            range(len(known), min(days, LIMITS.forecast_days)),
            len(self.ruleset.schedule.weather_changes),
        )
        if not record.roll_weather or len(self.ruleset.weather) == 1:
            return [*known, *[next(iter(self.ruleset.weather))] * len(later)]

        def face(day: int, part: int) -> int:
            if record.weather_dice == 1:
                return first_release.weather_face(record.seed, day + 1, part, len(die))
            return weather_face(record.seed, day * parts + part, len(die))

        return [*known, *([die[face(day, part)] for part in range(parts)] for day in later)]

    def spells(self) -> list[str] | None:
        """The weather, where it is not what the engine would roll."""
        if self.record.weather_dice == 1 and self.record.roll_weather:
            return Calendar(self.ruleset, self.travel(LIMITS.forecast_days), self.world.atlas).spells
        return None

    def travel(self, days_ahead: int) -> Travel:
        return self.course.travel.model_copy(update={"weather": self.weather(self.today + days_ahead)})
