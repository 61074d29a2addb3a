"""A journey while one action works on it. Nothing reaches the stored record unless the action succeeds."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any
from weakref import WeakKeyDictionary

from overland.costs.calendar import DAY, Calendar
from overland.costs.request import Travel
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.play.journeys.chart import Chart
from overland.play.journeys.outlook import Outlook, exactly, window_at
from overland.play.journeys.record import Course, JourneyRecord, Line, LineKind, Moment, Stride
from overland.play.rolling import rolled_forecast

Weather = list[str | list[str]]
_DAYS_AHEAD = 30
_SEEDS_KEPT = 8
_YEARS: WeakKeyDictionary[Map, Callable[[int], Weather]] = WeakKeyDictionary()
"""Each map's weather by seed, for as long as something else holds the map."""


def _rolled_year(world: Map, seed: int) -> Weather:
    if world not in _YEARS:
        year = partial(rolled_forecast, world.rules.ruleset, days=LIMITS.forecast_days)
        _YEARS[world] = lru_cache(_SEEDS_KEPT)(year)
    return _YEARS[world](seed)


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

    def hold(self) -> None:
        """What has changed must not let the next stride start in the past."""
        if self.state.set_out is None:
            self.state.not_before = max(self.state.not_before or 0, self.state.minute)

    @property
    def is_committed(self) -> bool:
        """Whether a stride is under way. Points banked towards a hex can still be spent on another."""
        state = self.state
        return state.set_out is not None and (state.halting or self.ruleset.schedule.steps != "bank")

    @property
    def is_drifting(self) -> bool:
        state = self.state
        return (state.believed is not None and not state.lead) or (
            state.veer is not None and not state.unsure
        )

    @property
    def is_lost(self) -> bool:
        state = self.state
        return self.is_drifting or state.believed is not None or any(halt.astray for halt in state.halts)

    @property
    def is_there(self) -> bool:
        state = self.state
        return state.taken >= len(self.way) and not state.halts and state.believed is None

    @property
    def opens(self) -> int:
        """When the present window opened."""
        calendar = Calendar(self.ruleset, self.course.travel)
        return window_at(calendar, exactly(self.state.minute), self.state.done)

    @property
    def is_camped(self) -> bool:
        """Or waiting for its first window to open."""
        return f"{self.opens // DAY} camp" in self.state.done or self.state.since > self.state.minute

    @property
    def today(self) -> int:
        """The calendar day, from 1, on which the party next moves."""
        return self.opens // DAY + 2 if self.is_camped else max(0, math.floor(self.state.minute)) // DAY + 1

    def weather(self, days: int) -> Weather:
        """For at least this many days, as far as the limit."""
        known = self.course.travel.weather
        if self.record.roll_weather and len(self.ruleset.weather) > 1:
            return [*known, *_rolled_year(self.world, self.record.seed)[len(known) : days]]
        return [*known, *[next(iter(self.ruleset.weather))] * (min(days, LIMITS.forecast_days) - len(known))]

    def travel(self, days_ahead: int = _DAYS_AHEAD) -> Travel:
        return self.course.travel.model_copy(update={"weather": self.weather(self.today + days_ahead)})

    def coming(self) -> list[Stride]:
        """The strides that the party will truly make."""
        state, way = self.state, self.way[self.state.taken :]
        way = self._drifted(way) if self.is_drifting else way
        first = int(state.set_out is not None and not state.halting)
        return [*way[:first], *state.halts, *way[first:]]

    def outlook(self, whole: bool = False) -> Outlook:
        """Of the next stride, or of the whole way."""
        strides, is_arriving = self.coming(), self.is_there and "arrive" not in self.state.done

        def over(days: int) -> Outlook:
            return Outlook(
                self.chart, self.travel(days), self.state, strides, len(strides) if whole else 1, is_arriving
            )

        try:
            near = over(_DAYS_AHEAD)
            outruns_the_weather = near.player.now >= (_DAYS_AHEAD - 1) * near.player.day_length
            return over(LIMITS.forecast_days) if outruns_the_weather else near
        except OverlandError as error:
            raise OverlandError(error.code, f"The journey no longer fits its map. {error.detail}") from None

    def _drifted(self, way: list[Stride]) -> list[Stride]:
        """The same headings from the wrong tile, until the party would notice."""
        state, grid, strides = self.state, self.chart.atlas.file.grid, list[Stride]()
        here, seems = state.at, state.believed or state.at
        for stride in way:
            to = stride.to
            if not (grid and isinstance(to, tuple) and isinstance(here, tuple) and isinstance(seems, tuple)):
                break
            (q, r), (from_q, from_r), (to_q, to_r) = (
                geometry.to_axial(grid, *at) for at in (here, seems, to)
            )
            if state.veer is not None and not state.unsure and not strides:
                there = geometry.neighbour(grid, *here, state.veer % len(geometry.headings(grid)))
            else:
                there = geometry.from_axial(grid, q + to_q - from_q, r + to_r - from_r)
            if stride.along or min(there) < 0:
                break
            strides.append(stride.model_copy(update={"to": there}))
            here, seems = there, to
        return strides
