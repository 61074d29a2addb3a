"""What the dice are likely to do to the routes between which the advice must choose."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from overland.costs.days.calendar import HOUR, Calendar
from overland.costs.request import Limits, PlanRequest
from overland.costs.trip import Trip
from overland.limits import LIMITS
from overland.routes.advising.weighing import HeldUp, Prospect, best
from overland.routes.candidates import Candidate
from overland.routes.describing.lengths import days_of_travel
from overland.travel.trials import arrivals, days_lost

_TRIALS, _SEED = 300, 0
_SHORT_LIST = 6
_WORST_WEATHER = 0.4
"""The share by which weather might lengthen a trip. If the advice holds even then, no weather is rolled."""
_NEVER, _JUST = 3, 1e-9
"""A trial that never arrives counts as this many times the planned days."""
_HELD_UP, _SELDOM = 7, 0.05
"""A trip is held up if it takes this many days more than twice what was planned."""


def contenders(
    trip: Trip, request: PlanRequest, prospects: list[Prospect], candidates: Mapping[Prospect, Candidate]
) -> list[Prospect]:
    """Those among which to choose. Trials are run on them only where the choice can turn on the dice."""
    if prospects[0].route.expected.days_lost is None:
        prospects = _short_list(prospects, request)
        for prospect in prospects:
            prospect.lost = days_lost(candidates[prospect].timeline)
    if not trip.calendar.runs or not prospects[0].planned:
        return prospects
    deadline = _deadline(trip.calendar, request.limits)
    if deadline is None and not _may_be_shut_out(trip, request):
        if len(rivals := _in_good_and_bad_weather(trip, request, prospects)) < 2:
            return prospects
        prospects = rivals
    for prospect in prospects:
        hours = arrivals(candidates[prospect].timeline, _TRIALS, _SEED, roll_weather=True)
        allow_for(prospect, trip.calendar, hours, deadline)
    return prospects


def allow_for(
    prospect: Prospect, calendar: Calendar, hours: NDArray[np.float64], deadline: float | None
) -> None:
    """Takes the prospect's delay and its chance of being in time from some trials' hours."""
    times, trials = np.unique(hours, return_counts=True)
    never = _NEVER * prospect.planned
    days = [days_of_travel(calendar, it) if it < np.inf else never for it in times.tolist()]
    prospect.delayed = max(0.0, float(np.average(days, weights=trials)) - prospect.planned - prospect.lost)
    extra = np.array(days) - prospect.planned
    is_late = (times < np.inf) & (extra > prospect.planned + _HELD_UP)
    late = extra[is_late].repeat(trials[is_late])
    is_likely = len(late) >= _SELDOM * len(hours)
    prospect.held_up = HeldUp(len(late) / len(hours), float(np.median(late))) if is_likely else None
    prospect.in_time = None if deadline is None else float(np.mean(hours <= deadline + _JUST))


def _may_be_shut_out(trip: Trip, request: PlanRequest) -> bool:
    """If a way closes on some later day, an hour lost can cost a season."""
    return bool(trip.world.atlas.closed_times) or any(it.first_day > 1 for it in request.closures)


def _deadline(calendar: Calendar, limits: Limits) -> float | None:
    """In hours from departure."""
    last_day = limits.days and (calendar.opens(limits.days - 1) + calendar.length - calendar.depart) / HOUR
    return min((hours for hours in (limits.hours, last_day) if hours is not None), default=None)


def _short_list(prospects: list[Prospect], request: PlanRequest) -> list[Prospect]:
    """Of a front: the best on paper, the GM's own, and a few from the fastest up to the best."""
    first = prospects.index(best(prospects, request.prefer))
    spread = np.linspace(0, first, _SHORT_LIST).astype(int).tolist()
    own = [index for index, it in enumerate(prospects) if it.route.named][: LIMITS.routes]
    return [prospects[index] for index in sorted({*spread, *own})]


def _in_good_and_bad_weather(trip: Trip, request: PlanRequest, prospects: list[Prospect]) -> list[Prospect]:
    is_forecast = len(request.weather) > max(it.route.totals.days for it in prospects)
    if request.prefer != "balanced" or len(trip.ruleset.weather) < 2 or is_forecast:
        return []
    slowed = [replace(it, delayed=it.planned * _WORST_WEATHER) for it in prospects]
    winners = (best(prospects).route, best(slowed).route)
    return [it for it in prospects if any(it.route is winner for winner in winners)]
