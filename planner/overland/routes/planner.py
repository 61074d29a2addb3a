"""The way in: plan a trip, or price a way that is already chosen."""

import time
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from overland.costs.days.calendar import DAY, clock_text
from overland.costs.party_map import differs, in_view, party_map
from overland.costs.request import PlanRequest, PriceRequest, Travel
from overland.costs.trip import Trip, Underway
from overland.costs.world import Map, load_map
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.models import validated
from overland.names import either
from overland.routes.advising.advice import advise
from overland.routes.candidates import Candidate
from overland.routes.choosing import Choice, with_given
from overland.routes.describing.figures import describe
from overland.routes.finding.limiting import broken_limits
from overland.routes.finding.other_transport import out_of_reach
from overland.routes.finding.searcher import Effort, Searcher
from overland.routes.given import along, over, path_edges
from overland.routes.party_routes import annotate, as_the_party_would, found, on_other_map
from overland.routes.reply import Assumptions, Plan, Search, Unavailable
from overland.routes.route_ids import paces_in, steps_of, transport_in
from overland.search.timed.paths import Path
from overland.travel.timeline import Timeline, play
from overland.words import counted, spoken


class Planned(NamedTuple):
    plan: Plan
    timelines: list[Timeline]
    """One for each of the plan's routes."""


def plan(world: Map, request: PlanRequest | Mapping[str, Any]) -> Plan:
    """A few really different routes, fastest first.

    The fastest is exactly optimal. Each other objective's best route, within the stretch and the limits,
    is there to within the tolerance. Ties settle by hours, fuel, risk, exposure. Raises `OverlandError`.

    On a map that hides something, the routes are those that the party would find, priced on the true map.
    Any winner that they leave out is added as `gm_only`, after those that take the same time.

    >>> trip = {"from": "Enclave Sentius", "to": "Phoenix"}
    >>> "hours" in plan(load_map("arizona"), trip).routes[0].best_for
    True
    """
    return planned(*in_view(world, validated(PlanRequest, request))).plan


def price(world: Map, request: PriceRequest | Mapping[str, Any]) -> Plan:
    """A plan with the one route that the request gives, by its id or as a path.

    With `compare`, the plan's own routes are there too, and `given` says which is the request's.
    """
    return priced(*in_view(world, validated(PriceRequest, request))).plan


def planned(world: Map, request: PlanRequest, origin: int | Underway | None = None) -> Planned:
    """`origin`, a node of the graph, stands in for the request's: a party may be part-way along a link.

    The routes are priced on `world`. With the party's view, they are only those that the party would find.
    """
    return _planned(world, request, origin, time.perf_counter())


def _planned(
    world: Map,
    request: PlanRequest,
    origin: int | Underway | None,
    began: float,
    given: Candidate | None = None,
) -> Planned:
    trip = Trip(world, request, request.origin if origin is None else origin, request.to, request.via)
    searcher, known, shut = Searcher(trip, Effort()), None, list[Unavailable]()
    if differs(world, request):
        known, shut = as_the_party_would(trip, request, origin)
    if known and request.view == "party":
        choice, unavailable = known, shut
    else:
        choice, unavailable = found(searcher, request, known)
        unavailable += shut
    if given is not None:
        choice, given = with_given(choice, given)
    reply = _reply(trip, request, choice, unavailable, began, given)
    if searcher.has_open_ties:
        reply.plan.warnings.append(
            "Too many routes are as quick as the fastest to compare, so one may be safer."
        )
    return reply


def on_partys_map(
    world: Map, request: PlanRequest, origin: Underway | None
) -> tuple[Map, int | Underway | None]:
    """The party's map, and `origin` on it."""
    known = party_map(world)
    return known, origin and on_other_map(origin, world.graph(request.secrets), known.graph())


def priced(world: Map, request: PriceRequest, origin: int | Underway | None = None) -> Planned:
    began, keeps_timing = time.perf_counter(), request.route is not None and not request.retime
    if request.route is not None and request.transport is None:
        request = request.model_copy(
            update={"transport": transport_in(request.route, world.rules.transport) or None}
        )
    asked = request
    if request.route is not None and keeps_timing and request.pace is None:
        request = request.model_copy(
            update={"pace": paces_in(request.route, list(world.rules.ruleset.paces)) or None}
        )
    trip = Trip(world, request, request.origin if origin is None else origin, request.to, request.via)
    if request.route is None:
        candidate = over(trip, path_edges(trip, request.path or []), request, Effort())
    elif keeps_timing:
        steps = np.array(steps_of(trip, request.route, True), np.int64).reshape(-1, 3)
        candidate = Candidate(trip, Path((0, 0, 0, 0), steps))
        if broken := broken_limits(candidate.timeline.totals, request.limits):
            raise OverlandError("no_route", f"That route breaks a limit: {broken}.")
    else:
        edges = [edge for edge, _, _ in steps_of(trip, request.route, False)]
        candidate = along(trip, edges, request, Effort())
    candidate.is_given = True
    if request.compare:
        return _planned(world, asked, origin, began, candidate)
    return _reply(trip, request, Choice([candidate], 0.0), [], began, candidate)


def warm_up() -> None:
    """Compile the kernels, or load them, so that the first real request is quick."""
    plan(load_map("arizona"), {"from": "Enclave Sentius", "to": "Phoenix"})


def warm_up_engine() -> None:
    """The same for the engine alone, by playing a trip of no steps."""
    trip = Trip(load_map("three-roads"), Travel(), "Phoenix", "Phoenix")
    play(trip, np.empty((0, 3), np.int64))


def _reply(
    trip: Trip,
    request: PlanRequest,
    choice: Choice,
    unavailable: list[Unavailable],
    began: float,
    given: Candidate | None,
) -> Planned:
    routes = describe(trip, choice.candidates, request.steps, [closed.name for closed in unavailable])
    advice = advise(trip, request, choice.candidates, routes)
    for route, candidate in zip(routes, choice.candidates, strict=True):
        annotate(route, candidate)
    reply = Plan(
        routes=routes,
        advice=advice,
        given=given and routes[choice.candidates.index(given)].id,
        unavailable=unavailable,
        warnings=_warnings(trip, request, choice),
        objectives=trip.objectives,
        distance_unit=trip.world.measurer.unit,
        assumes=assumptions(trip),
        search=Search(tolerance=choice.tolerance, milliseconds=(time.perf_counter() - began) * 1000),
    )
    return Planned(reply, [candidate.timeline for candidate in choice.candidates])


def _weather_assumed(trip: Trip, is_rolled: bool) -> str:
    given = trip.calendar.given

    def told(spells: list[str]) -> list[str]:
        return [either(dict.fromkeys(map(spoken, day)), "then") for day in given.by_day(spells)]

    days, later = told(given.everywhere), "rolled" if is_rolled else spoken(given.usual)
    while days and days[-1] == later:
        days.pop()
    everywhere = f"{', '.join(days)}; {later} from day {len(days) + 1}" if days else later
    zones = (f"; in {zone}: {', '.join(told(spells))}" for zone, spells in given.zones.items() if spells)
    return everywhere + " throughout" * (not days and not is_rolled) + "".join(zones)


def assumptions(trip: Trip, rolls_weather: bool = False) -> Assumptions:
    calendar, usual = trip.calendar, spoken(next(iter(trip.ruleset.weather)))
    weather = _weather_assumed(trip, rolls_weather and trip.world.has_weather)
    waits = (
        calendar.first_opens > calendar.depart
        and not calendar.daylight
        and trip.profile.travel.window.start is None
        and not trip.underway
    )
    return Assumptions(
        ruleset=trip.ruleset.name,
        house_rules=trip.world.rules.house_rules,
        paces=list(trip.paces) if any(it.paces for it in trip.cost_model.transports) else [],
        transport=[it.name for it in trip.profile.means] if trip.profile.travel.transport else [],
        depart=calendar.text(calendar.depart),
        weather=weather if calendar.runs else f"{usual} daylight, with no clock and no camps",
        window_at_departure=trip.profile.travel.window.model_copy(
            update={"start": clock_text(calendar.depart)}
        )
        if waits
        else None,
    )


def waiting_warnings(trip: Trip) -> list[str]:
    calendar = trip.calendar
    if assumptions(trip).window_at_departure is None:
        return []
    leaving, opening = clock_text(calendar.depart), calendar.text(calendar.first_opens)
    return [
        f"{leaving} is outside the usual hours of travel, so the party waits until {opening}. "
        f"To leave at once, start the daily window at {leaving}."
    ]


def tank_warnings(trip: Trip) -> list[str]:
    reserve = trip.profile.reserve
    if trip.profile.drives and reserve is None:
        return ["No tank was given, so the vehicle never runs dry. Give its tank to plan refuelling."]
    if reserve and trip.profile.burns_fuel(0) and reserve.start < reserve.capacity and trip.pump[trip.origin]:
        return [
            f"{trip.areas.label(trip.origin)} has fuel, so the party sets out from there with a full tank."
        ]
    return []


def _warnings(trip: Trip, request: PlanRequest, choice: Choice) -> list[str]:
    warnings = [*waiting_warnings(trip), *trip.world.measurer.warnings]
    if (
        trip.calendar.runs
        and trip.calendar.camps_after == DAY
        and any(it.hours is None for it in trip.cost_model.transports)
        and (nights := choice.candidates[0].timeline.days - 1) > 0
    ):
        warnings.append(
            f"In a 24-hour window the party never camps: the fastest route misses {counted(nights, 'rest')}."
        )
    warnings += tank_warnings(trip)
    if len(trip.profile.means) > 1 and (useless := out_of_reach(trip)):
        warnings.append(useless)
    if choice.tolerance > request.tolerance + 1e-9:
        warnings.append(
            "The search was cut short, so a safer or thriftier route than these may exist. "
            "Fewer paces or stops, a lower stretch or a higher tolerance would let it finish."
        )
    if not request.clock and any(closure.last_day or closure.first_day > 1 for closure in request.closures):
        warnings.append("Without the clock no days pass: what is closed on the day of leaving stays closed.")
    calendar, longest = trip.calendar, max(candidate.timeline.days for candidate in choice.candidates)
    if calendar.runs and calendar.has_seasons and calendar.day_of_window(longest - 1) > calendar.last_day:
        warnings.append(
            f"The seasons are followed for {LIMITS.forecast_days} days, and then stand still. "
            "Plan the trip in parts."
        )
    if trip.tables.is_rounded and not len(trip.tables.arrays.both_speeds):
        warnings.append("Some steps take odd fractions of an hour, and were rounded up to the second.")
    warnings += trip.profile.stores.warnings(it.timeline.to_bring for it in choice.candidates)
    return warnings
