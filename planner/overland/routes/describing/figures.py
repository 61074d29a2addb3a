"""Chosen routes as the reply's models. Every figure is read off a route's timeline."""

from collections.abc import Iterable

from overland.costs.trip import Trip
from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE
from overland.models import OBJECTIVES, Objective
from overland.routes.candidates import Candidate, dominated
from overland.routes.describing.fuel import fuel_bill
from overland.routes.describing.itinerary.days import itinerary
from overland.routes.describing.lengths import arrival, trip_length
from overland.routes.describing.naming import Called, names_for
from overland.routes.describing.sums import Sums, sums_of
from overland.routes.reply import Effect, Route, Step
from overland.travel.timeline import Timeline
from overland.travel.trials import days_lost


def describe(
    trip: Trip, candidates: list[Candidate], with_steps: bool, reserved: Iterable[str] = ()
) -> list[Route]:
    """`candidates` are in order, fastest first. No proposal gets one of the `reserved` names."""
    if with_steps:
        steps = sum(len(candidate.path.steps) for candidate in candidates)
        require_within(
            steps, LIMITS.reply_steps, "steps in all", 'Ask with "steps": false, or for fewer routes.'
        )
    lowest = [min(column) for column in zip(*(candidate.point for candidate in candidates), strict=True)]
    best_for = [
        [
            name
            for name, own, low in zip(OBJECTIVES, candidate.point, lowest, strict=True)
            if own == low and name in trip.objectives
        ]
        for candidate in candidates
    ]
    sums = sums_of([candidate.timeline for candidate in candidates])
    rows = zip(
        candidates, sums, names_for(candidates, reserved), best_for, dominated(candidates), strict=True
    )
    routes = [_route(*row, with_steps) for row in rows]
    for route, candidate in zip(routes, candidates, strict=True) if len(routes) <= 2 * LIMITS.routes else ():
        route.expected.days_lost = days_lost(candidate.timeline)
    return routes


def _route(
    candidate: Candidate,
    sums: Sums,
    called: Called,
    best_for: list[Objective],
    is_dominated: bool,
    with_steps: bool,
) -> Route:
    line, trip = candidate.timeline, candidate.trip
    return Route(
        id=sums.id,
        name=called.name,
        way=called.way,
        variant=called.variant,
        takes=trip_length(trip.calendar, line.hours),
        arrives=arrival(trip.calendar, line.hours),
        summary="",
        named=candidate.name is not None,
        rumour=candidate.rumour,
        best_for=best_for,
        dominated=is_dominated,
        gm_only=candidate.gm_only,
        totals=line.totals,
        expected=sums.expected,
        distance=sums.distance,
        movement=sums.movement,
        supplies=_supplies(line),
        faction_hours=sums.faction_hours,
        effects=_effects(line),
        legs=sums.legs,
        stages=sums.stages,
        start=trip.areas.position(trip.origin),
        steps=_steps(line) if with_steps else None,
        itinerary=itinerary(line) if with_steps else None,
    )


def as_played(route: Route, line: Timeline) -> Route:
    """The route with the steps and figures of another playing of it."""
    played = {
        "totals": line.totals,
        "takes": trip_length(line.trip.calendar, line.hours),
        "arrives": arrival(line.trip.calendar, line.hours),
        "supplies": _supplies(line),
        "steps": _steps(line),
        "itinerary": itinerary(line),
    }
    return route.model_copy(update=played)


def _steps(line: Timeline) -> list[Step]:
    trip, ledger = line.trip, line.ledger
    graph, position, profile, cells = trip.graph, trip.areas.position, trip.profile, line.stage.tables.cells
    own = (ledger.route == line.row) & (ledger.edge != NONE)
    columns = (
        ledger.cell[own],
        graph.chain[ledger.edge[own]],
        ledger.node[own],
        ledger.start[own],
        ledger.end[own],
    )
    manners = {
        cell: (profile.pace_of(it.edge_class, it.pace or ""), profile.transport_of(it.edge_class))
        for cell in set(columns[0].tolist())
        if (it := cells[cell])
    }
    return [
        Step(
            to=position(node),
            pace=manners[cell][0],
            transport=manners[cell][1],
            start=start,
            end=end,
            link=None if chain == NONE else graph.chains[chain].link,
        )
        for cell, chain, node, start, end in zip(*(column.tolist() for column in columns), strict=True)
    ]


def _supplies(line: Timeline) -> dict[str, float]:
    trip = line.trip
    supplies = line.to_bring
    if trip.profile.drives:
        supplies["fuel"] = line.totals.fuel
        if bill := fuel_bill(line):
            supplies["money for fuel"] = bill
    return supplies


def _effects(line: Timeline) -> list[Effect]:
    return [
        Effect(name=name, count=round(count), text=rule.text)
        for name, rule in line.trip.ruleset.effects.items()
        if (count := line.tally.get(f"event.{name}"))
    ]
