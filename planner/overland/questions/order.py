"""In which order?"""

import math
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from overland.costs.request import Stop, Travel
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.models import Spot, validated
from overland.questions.reply import Order, TriedOrder, Visit
from overland.questions.request import OrderRequest
from overland.questions.times import hours_between
from overland.questions.trips import label_of, route_of, warnings_of, when
from overland.routes.candidates import Candidate
from overland.routes.describing.lengths import trip_length
from overland.routes.finding.fastest import NO_CAPS, polished, soonest
from overland.routes.finding.refusals import why_no_route
from overland.routes.finding.searcher import Effort, Searcher
from overland.routes.planner import assumptions
from overland.search.arrays import TIME
from overland.search.timed.paths import Path
from overland.words import duration

Permutation = tuple[int, ...]
_FEWEST_PRICED, _MOST_PRICED = 2, 24
_STEPS_PRICED = 3_000_000
"""Between those counts, as many orders are priced exactly as come to this many steps to search."""


class _Priced(NamedTuple):
    hours: float
    """With the hours at the last stop, so that putting a long one last is no gain."""
    permutation: Permutation
    searcher: Searcher
    path: Path


def order(world: Map, request: OrderRequest | Mapping[str, Any]) -> Order:
    """The quickest order found for some stops, and its route with the clock and the tank carried through.

    Every order is ranked on clock-free times. The best few, and the order given, are then priced exactly.

    >>> from overland import load_map
    >>> errands = {"from": "Enclave Sentius", "stops": ["Phoenix", "Congress"]}
    >>> [visit.place for visit in order(load_map("arizona"), errands).visits]
    ['Congress', 'Phoenix']
    """
    request, effort = validated(OrderRequest, request), Effort()
    stops = [stop if isinstance(stop, Stop) else Stop(place=stop) for stop in request.stops]
    start = Trip(world, request, request.origin, None)
    steps = (len(stops) + (request.to is not None)) * len(start.graph.head)
    require_within(steps, LIMITS.search_edges, "steps to search", "On a map this large, use fewer stops.")
    names, given = _names(start, request, stops), tuple(range(len(stops)))
    ranked, hours, best = _ranked(start, request, stops, effort), dict[Permutation, float | None](), None
    enough = min(max(_STEPS_PRICED // max(1, steps), _FEWEST_PRICED), _MOST_PRICED)
    for permutation in dict.fromkeys([given, *ranked]):
        if best and len(hours) > enough:
            break
        priced = _priced(world, request, stops, permutation, effort)
        hours[permutation] = priced.hours if priced else None
        if priced and (best is None or priced.hours < best.hours):
            best = priced
    if best is None:
        searcher = Searcher(Trip(world, request, request.origin, *_ends(request, stops, given)), effort)
        problem = "No order that was tried can be travelled. In the order given"
        why = why_no_route(searcher)
        raise OverlandError("no_route", f"{problem}: {why.detail}", why.suggestions)
    trip, (to, via) = best.searcher.trip, _ends(request, stops, best.permutation)
    way = Candidate(trip, polished(best.searcher, best.path, NO_CAPS))
    visits = _visits(
        way, [stops[index].place for index in best.permutation] + [to] * (request.to is not None)
    )
    is_approximate = len(hours) < math.factorial(len(stops))
    return Order(
        verdict=_verdict(trip_length(trip.calendar, best.hours), visits, best.hours, hours[given]),
        warnings=[*warnings_of(trip), *[_APPROXIMATE.format(len(hours))] * is_approximate],
        assumes=assumptions(trip),
        visits=visits,
        via=via,
        to=to,
        route=route_of(way, request.steps),
        approximate=is_approximate,
        tried=[
            TriedOrder(
                places=[names[index] for index in permutation],
                hours=hours[permutation],
                as_given=permutation == given,
            )
            for permutation in sorted(hours, key=lambda permutation: hours[permutation] or math.inf)
        ],
    )


_APPROXIMATE = (
    "The order is approximate: all were ranked without the clock, and {} then priced exactly. "
    "With nights, weather and fuel, another may be a little quicker."
)


def _names(trip: Trip, request: OrderRequest, stops: list[Stop]) -> list[str]:
    taken = {trip.origin, *([] if request.to is None else [trip.areas.node(request.to)])}
    for stop in stops:
        if (node := trip.areas.node(stop.place)) in taken:
            problem = f"{label_of(trip, stop.place)} is already the start, the end or another stop."
            raise OverlandError("invalid_request", f"{problem} List each stop once.")
        taken.add(node)
    return [label_of(trip, stop.place) for stop in stops]


def _ranked(start: Trip, request: OrderRequest, stops: list[Stop], effort: Effort) -> list[Permutation]:
    """The most promising orders. Each leg sets out with a full tank, and no closure that ends is counted."""
    lasting = [it for it in request.closures if it.last_day is None and it.first_day <= request.depart.day]
    changes: dict[str, Any] = {"clock": False, "closures": lasting}
    changes["vehicle"] = request.vehicle and request.vehicle.model_copy(update={"fuel": None})
    ends = stops if request.to is None else [*stops, Stop(place=request.to)]
    paces, origins = [start.profile.leg_paces(end.pace) for end in ends], [it.place for it in stops]
    legs = np.zeros((len(stops) + 1, len(stops) + 1))
    for pace in dict.fromkeys(paces):
        columns = [column for column, own in enumerate(paces) if own == pace]
        travel: Travel = request.model_copy(update={**changes, "pace": list(pace)})
        spots = [ends[column].place for column in columns]
        legs[:, columns] = hours_between(start.world, travel, [*origins, request.origin], spots, effort)
    # The last row is the start and the last column the end, which costs nothing if it is left open.
    orders = np.array(list(permutations(range(len(stops)))))
    tours = np.pad(orders, ((0, 0), (1, 1)), constant_values=len(stops))
    totals = legs[tours[:, :-1], tours[:, 1:]].sum(axis=1)
    best = np.argsort(totals, kind="stable")[:_MOST_PRICED]
    return list(map(tuple, orders[best[np.isfinite(totals[best])]].tolist()))


def _ends(request: OrderRequest, stops: list[Stop], permutation: Permutation) -> tuple[Spot, list[Stop]]:
    """A plan's `to` and `via`. A trip ends on reaching its last stop, which stays in `via` for its leg."""
    *via, last = (stops[index] for index in permutation)
    if request.to is not None:
        return request.to, [*via, last]
    return last.place, [
        *via,
        Stop(place=last.place, pace=last.pace, transport=last.transport),
    ] if last.pace or last.transport else via


def _priced(
    world: Map, request: OrderRequest, stops: list[Stop], permutation: Permutation, effort: Effort
) -> _Priced | None:
    searcher = Searcher(Trip(world, request, request.origin, *_ends(request, stops, permutation)), effort)
    if (path := soonest(searcher)) is None:
        return None
    last = stops[permutation[-1]]
    stay = last.hours + 24 * last.days if request.to is None else 0
    return _Priced(searcher.trip.hours(path.costs[TIME]) + stay, permutation, searcher, path)


def _visits(way: Candidate, spots: Sequence[Spot]) -> list[Visit]:
    trip, moves, visits = way.trip, iter(way.timeline.moves), []
    for number, spot in enumerate(spots, 1):
        node = trip.areas.node(spot)
        end = next(move.end for move in moves if move.node == node)
        hours = way.timeline.hours if number == len(spots) else end
        visits.append(Visit(place=label_of(trip, spot), arrives=when(trip.calendar, hours), hours=hours))
    return visits


def _verdict(takes: str, visits: list[Visit], hours: float, as_given: float | None) -> str:
    text = f"Go to {', then '.join(visit.place for visit in visits)}: {takes} in all."
    if as_given is None:
        return f"{text} The order given cannot be travelled."
    return f"{text} That saves {duration(as_given - hours)} on the order given." if as_given > hours else text
