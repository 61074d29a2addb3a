"""Chosen routes as the reply's models. Every figure is read off a route's timeline."""

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from overland.costs.calendar import HOUR
from overland.costs.trip import Trip
from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE
from overland.models import OBJECTIVES, Objective
from overland.routes.candidates import Candidate, dominated
from overland.routes.describing.itinerary import itinerary
from overland.routes.describing.lengths import arrival, trip_length
from overland.routes.describing.naming import Called, names_for
from overland.routes.describing.sentences import distance_of, distance_unit
from overland.routes.reply import Amount, Effect, Expected, Leg, Route, Step
from overland.routes.route_ids import route_id
from overland.travel.timeline import Timeline
from overland.travel.trials import days_lost
from overland.words import number, spoken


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
    rows = zip(candidates, names_for(candidates, reserved), best_for, dominated(candidates), strict=True)
    routes = [_route(*row, with_steps) for row in rows]
    for route, candidate in zip(routes, candidates, strict=True):
        route.expected.days_lost = days_lost(candidate.timeline) if len(routes) <= 2 * LIMITS.routes else None
    return routes


def _route(
    candidate: Candidate, called: Called, best_for: list[Objective], is_dominated: bool, with_steps: bool
) -> Route:
    line, trip = candidate.timeline, candidate.trip
    travelled = [move for move in line.moves if move.edge_class.stay is None]
    return Route(
        id=route_id(line),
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
        expected=expected(line),
        distance=_total((distance_of(trip, move) for move in travelled), distance_unit(trip)),
        movement=_total((move.quote.step.cost for move in travelled), trip.ruleset.measure.movement),
        supplies=_supplies(line),
        faction_hours=_faction_hours(line),
        effects=_effects(line),
        legs=_legs(line),
        start=trip.areas.position(trip.origin),
        steps=_steps(line) if with_steps else None,
        itinerary=itinerary(line) if with_steps else None,
    )


def _total(parts: Iterable[Fraction | int], unit: str) -> Amount:
    return Amount(amount=round(math.fsum(part.numerator / part.denominator for part in parts), 9), unit=unit)


def expected(line: Timeline) -> Expected:
    kinds, by_kind, unsurprised = line.trip.world.rules.kinds, defaultdict[str, float](float), 1.0
    for check, rolls in line.checks.items():
        unsurprised *= (1 - float(check.surprise)) ** rolls
        for kind, share in check.kinds.items():
            by_kind[kind] += float(share) * rolls
    met = {kind: by_kind[kind] for kind in kinds if kinds[kind].encounter and by_kind[kind]}
    return Expected(
        encounters=math.fsum(met.values()),
        hostile=math.fsum(count for kind, count in met.items() if kinds[kind].hostile),
        by_kind={kinds[kind].label or spoken(kind): count for kind, count in met.items()},
        chance_of_surprise=1 - unsurprised,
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
    graph, position, steps = line.trip.graph, line.trip.areas.position, []
    for move in line.moves:
        if move.edge != NONE:
            link = None if (chain := graph.chain.item(move.edge)) == NONE else graph.chains[chain].link
            steps.append(
                Step(to=position(move.node), pace=move.pace, start=move.start, end=move.end, link=link)
            )
    return steps


def _legs(line: Timeline) -> list[Leg]:
    trip, calendar, start, legs = line.trip, line.trip.calendar, line.trip.origin, []
    for moves in line.legs():
        end = line.hours if moves[-1] is line.moves[-1] else moves[-1].end
        legs.append(
            Leg(
                origin=trip.areas.label(start),
                to=trip.areas.label(start := moves[-1].node),
                distance=trip.distance([move.edge for move in moves]),
                hours=end - moves[0].start,
                end=end,
                arrives=calendar.text(calendar.depart + end * HOUR) if calendar.runs else f"{number(end)} h",
            )
        )
    return legs


def _supplies(line: Timeline) -> dict[str, float]:
    trip, rules = line.trip, line.trip.ruleset.supplies
    supplies = dict.fromkeys(rules.names, line.to_bring)
    if trip.profile.drives:
        supplies["fuel"] = line.totals.fuel
        if rules.fuel_price:
            supplies["money for fuel"] = float(rules.fuel_price * line.totals.fuel)
    return supplies


def _faction_hours(line: Timeline) -> dict[str, float]:
    """From starting into a faction's tile until starting into the next, so waits and camps count."""
    trip, hours = line.trip, defaultdict[str, float](float)
    for move, until in zip(line.moves, [*(move.start for move in line.moves[1:]), line.hours], strict=False):
        if (move.edge_class.faction or move.edge_class.closures) and (
            key := trip.cost_model.local(move.edge_class, move.conditions)[1]
        ):
            hours[key] += until - move.start
    return {trip.world.atlas.faction_name(key): total for key, total in hours.items()}


def _effects(line: Timeline) -> list[Effect]:
    return [
        Effect(name=name, count=round(count), text=rule.text)
        for name, rule in line.trip.ruleset.effects.items()
        if (count := line.tally.get(f"event.{name}"))
    ]
