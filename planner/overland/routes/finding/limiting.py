"""A request's limits: as caps for the search, and in words when no route keeps to them."""

import math

from overland.costs.request import Limits
from overland.costs.trip import Trip
from overland.errors import FieldFault, OverlandError
from overland.models import OBJECTIVES
from overland.names import either
from overland.routes.candidates import Candidate
from overland.routes.finding.fastest import NO_CAPS, fastest_within
from overland.routes.finding.refusals import why_no_route
from overland.routes.finding.searcher import NO_CAP, Searcher, capped, limited
from overland.routes.finding.winners import winner
from overland.search.arrays import TIME
from overland.search.timed.paths import Costs
from overland.travel.totals import Totals
from overland.words import counted, number

_TOTALS = {
    "hours": "it takes {} hours",
    "days": "it takes {} days",
    "fuel": "it burns {} fuel",
    "risk": "it has {} surprises to expect",
    "exposure": "it has {} rolls in hostile land",
}


def caps_of(trip: Trip, limits: Limits) -> Costs:
    def whole(limit: float | None, unit: int = 1) -> int:
        return NO_CAP if limit is None else math.floor(limit * unit + 1e-6)

    time = NO_CAP if limits.hours is None else max(trip.start, trip.last_tick(limits.hours))
    if limits.days is not None:
        calendar = trip.calendar
        time = min(time, limits.days * (trip.ticks(calendar.length) + calendar.runs) - calendar.runs)
    return time, whole(limits.fuel), whole(limits.risk, trip.tables.risk_unit), whole(limits.exposure)


def broken_limits(totals: Totals, limits: Limits) -> str:
    """Empty if none is."""
    over = [
        f"{_TOTALS[name].format(number(getattr(totals, name), 3))}, over the {number(limit, 3)} allowed"
        for name, limit in limits
        if limit is not None and getattr(totals, name) > limit + 1e-6
    ]
    return either(over, "and") if over else ""


def why_not_within(searcher: Searcher, limits: Limits) -> OverlandError:
    trip, caps = searcher.trip, caps_of(searcher.trip, limits)
    if (fastest := fastest_within(searcher, NO_CAPS)) is None:
        return why_no_route(searcher)
    hours = trip.hours(fastest.costs[TIME])
    if fastest.costs[TIME] > caps[TIME]:
        days = Candidate(trip, fastest).timeline.days
        unit, limit, taken = (
            ("day", limits.days, days)
            if limits.days and days > limits.days
            else ("hour", limits.hours or 0, hours)
        )
        advice = f"The fastest takes {counted(taken, unit)}: raise the limit to that, or travel faster."
        detail = f"No route arrives within {counted(limit, unit)}. {advice}"
        return OverlandError("no_route", detail, faults=[FieldFault(("limits", f"{unit}s"), detail)])
    deadline = trip.last_tick(hours * 2) if caps[TIME] == NO_CAP else caps[TIME]
    for column in limited(caps):
        best = Candidate(trip, winner(searcher, column, capped(NO_CAPS, TIME, deadline), 0.02, fastest).path)
        name, least = OBJECTIVES[column], best.point[column]
        if least > (most := getattr(limits, name)) + 1e-9:
            advice = f"A limit of {number(math.ceil(least * 1000) / 1000, 3)} would do."
            fault = FieldFault(("limits", name), f"No route keeps within {number(most, 3)}. {advice}")
            problem = f"No route keeps {name} within {number(most, 3)}."
            return OverlandError("no_route", f"{problem} {advice}", faults=[fault])
    return OverlandError(
        "no_route", "No one route keeps to all of these limits together. Loosen one of them."
    )
