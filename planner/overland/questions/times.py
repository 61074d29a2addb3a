"""How far is everything?"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from overland.costs.request import Travel
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.models import Spot, validated
from overland.questions.reply import Times
from overland.questions.request import TimesRequest
from overland.questions.spreading import hours_of, hurried_trip, spread
from overland.questions.trips import label_of, warnings_of
from overland.routes.describing.lengths import trip_length
from overland.routes.finding.fastest import soonest
from overland.routes.finding.searcher import Effort, Searcher
from overland.routes.planner import assumptions
from overland.search.arrays import TIME, Floats
from overland.words import counted

_FEW = 5
"""With a tank or rations to count, this many searches with a goal cost less than one without."""


def times(world: Map, request: TimesRequest | Mapping[str, Any] | None = None) -> Times:
    """The hours and days of the fastest route from each place to each other, as a plan gives them.

    >>> from overland import load_map
    >>> times(load_map("three-roads")).days[0][0]
    0
    """
    request = validated(TimesRequest, request or {})
    spots: Sequence[Spot] = request.places or list(world.graph(request.secrets).place_nodes)
    require_within(len(spots), LIMITS.table_places, "places", "Name the ones that you want.")
    if len(spots) < 2:
        raise OverlandError("invalid_request", "A table of travel times needs two places or tiles, or more.")
    trip = Trip(world, request, spots[0], None)
    names, hours = (
        [label_of(trip, spot) for spot in spots],
        hours_between(world, request, spots, spots, Effort()),
    )
    rows = [[None if cell == np.inf else cell for cell in row] for row in hours.tolist()]
    return Times(
        verdict=_verdict(trip, names, hours),
        warnings=warnings_of(trip),
        assumes=assumptions(trip),
        places=names,
        hours=rows,
        days=[[None if cell is None else _days(trip, cell) for cell in row] for row in rows],
        takes=[[None if cell is None else trip_length(trip.calendar, cell) for cell in row] for row in rows],
    )


def hours_between(
    world: Map, travel: Travel, origins: Sequence[Spot], ends: Sequence[Spot], effort: Effort
) -> Floats:
    """[origin, end]; infinite where there is no route."""
    first = hurried_trip(world, travel, origins[0])
    travel, nodes = first.profile.travel, [first.areas.node(end) for end in ends]
    steps = len(origins) * len(first.graph.head)
    require_within(steps, LIMITS.table_steps, "steps to search", "On a map this large, use fewer places.")
    singly, hours = _avoided(first, nodes), np.empty((len(origins), len(ends)))
    if (first.profile.reserve or first.rationed) and len(ends) <= _FEW:
        singly = list(range(len(ends)))
    for row, origin in zip(hours, origins, strict=True):
        if len(singly) < len(ends):
            trip = Trip(world, travel, origin, None)
            try:
                row[:] = hours_of(trip, spread(trip, effort)[nodes])
            except OverlandError:
                # There are too many ways to try for the whole map, but a search with a goal tries fewer.
                singly = list(range(len(ends)))
        for column in singly:
            row[column] = _hours_of_one(Trip(world, travel, origin, ends[column]), effort)
    return hours


def _hours_of_one(trip: Trip, effort: Effort) -> float:
    try:
        path = soonest(Searcher(trip, effort))
    except OverlandError as error:
        advice = "Use fewer places, or leave out the tank or the party's rations."
        raise OverlandError(error.code, f"There are too many ways to try. {advice}") from None
    return np.inf if path is None else trip.hours(path.costs[TIME]) if len(path.steps) else 0.0


def _avoided(trip: Trip, nodes: list[int]) -> list[int]:
    """Which of these the party enters only as the end of a trip, so that each needs a search of its own."""
    passing, ending = trip.areas.open_edges([]), trip.areas.open_edges(nodes)
    if passing is None or ending is None:
        return []
    return np.flatnonzero(np.isin(nodes, trip.graph.head[passing != ending])).tolist()


def _days(trip: Trip, hours: float) -> int:
    tick = trip.last_tick(hours)
    if not trip.calendar.runs:
        return -(-tick // trip.ticks(trip.calendar.length))
    return tick // (trip.clock.window + 1) + 1 if hours else 0


def _verdict(trip: Trip, names: list[str], hours: Floats) -> str:
    known = np.where(np.isfinite(hours), hours, 0)
    origin, end = np.unravel_index(known.argmax(), known.shape)
    if not known.any():
        return "No route leads from any of these places to another."
    takes = trip_length(trip.calendar, known.max())
    longest = f"The longest trip is from {names[origin]} to {names[end]}: {takes}."
    missing = int(np.isinf(hours).sum())
    return f"{longest} There is no route for {counted(missing, 'trip')}." if missing else longest
