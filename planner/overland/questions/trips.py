"""What the questions share: one trip's fastest route, and its moments in words."""

from typing import Any

from overland.costs.days.calendar import DAY, HOUR, Calendar, minutes_of
from overland.costs.request import PlanRequest, Travel
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.errors import OverlandError, located
from overland.limits import LIMITS, require_within
from overland.models import Spot
from overland.questions.request import Deadline
from overland.routes.advising.advice import summed_up
from overland.routes.candidates import Candidate
from overland.routes.describing.figures import describe
from overland.routes.finding.fastest import fastest_within
from overland.routes.finding.limiting import caps_of, why_not_within
from overland.routes.finding.searcher import Effort, Searcher
from overland.routes.given import along
from overland.routes.planner import tank_warnings, waiting_warnings
from overland.routes.reply import Route
from overland.routes.route_ids import route_id, steps_of
from overland.words import duration


def as_plan(request: Travel, **changes: Any) -> PlanRequest:
    """The plan request within a question, with some fields changed."""
    own = {name: value for name, value in request if name in PlanRequest.model_fields}
    return PlanRequest.model_construct(**{**own, **changes})


def trip_of(world: Map, request: PlanRequest) -> Trip:
    return Trip(world, request, request.origin, request.to, request.via)


def quickest(trip: Trip, request: PlanRequest, effort: Effort) -> Candidate | str:
    """The first route of the request's plan, or why there is none."""
    searcher = Searcher(trip, effort)
    if (path := fastest_within(searcher, caps_of(trip, request.limits))) is None:
        return why_not_within(searcher, request.limits).detail
    return Candidate(trip, path)


def same_way(trip: Trip, way: Candidate, request: PlanRequest, effort: Effort) -> Candidate | str:
    """The ground of a route of another trip, timed afresh on this one."""
    try:
        edges = [edge for edge, _, _ in steps_of(trip, route_id(way.timeline), False)]
        return along(trip, edges, request, effort)
    except OverlandError as error:
        if error.code != "no_route":
            raise
        return error.detail


def required(found: Candidate | str, whose: str = "") -> Candidate:
    if isinstance(found, str):
        raise OverlandError("no_route", f"{whose}{found}")
    return found


def route_of(candidate: Candidate, with_steps: bool) -> Route:
    route = describe(candidate.trip, [candidate], with_steps)[0]
    route.summary = summed_up(candidate.trip, route)
    return route


def when(calendar: Calendar, hours: float) -> str:
    """This many hours after departure, on the clock if there is one."""
    return calendar.text(calendar.depart + hours * HOUR) if calendar.runs else f"{duration(hours)} out"


def minute_due(calendar: Calendar, deadline: Deadline) -> int:
    with located("deadline", "date"):
        day = deadline.day or calendar.day_dated(deadline.date or "")
        require_within(day, LIMITS.trip_days, "days until the deadline", "Set an earlier one.")
    return (day - 1) * DAY + minutes_of(deadline.time)


def nightfall(calendar: Calendar) -> int:
    """The minute at which night next falls; in rules that have no night, at which the window closes."""
    today = calendar.depart // DAY
    nights = (
        day * DAY + start
        for day in (today, today + 1)
        for start, light in calendar.time_of_year(day + 1).lights
        if calendar.runs and light == "night"
    )
    return next((it for it in nights if it > calendar.depart), calendar.first_opens + calendar.length)


def label_of(trip: Trip, spot: Spot) -> str:
    """A place keeps its own name, though another may share its tile."""
    return getattr(trip.world.atlas.locate(spot), "name", None) or trip.areas.label(trip.areas.node(spot))


def warnings_of(trip: Trip) -> list[str]:
    return [*waiting_warnings(trip), *trip.world.measurer.warnings, *tank_warnings(trip)]
