"""Who gets there first?"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from overland.costs.days.calendar import HOUR, Calendar
from overland.costs.party_map import in_view
from overland.costs.request import Departure, Limits, PlanRequest
from overland.costs.world import Map
from overland.errors import OverlandError, located
from overland.limits import LIMITS
from overland.maps.atlas import NONE
from overland.maps.graph import Graph
from overland.maps.positions import OnLink
from overland.models import validated
from overland.play.request import seed_or_new
from overland.play.statistics import chance_of, percent
from overland.questions.reply import CutOff, Race, Runner
from overland.questions.request import RaceRequest
from overland.questions.spreading import hours_of, hurried_trip, spread
from overland.questions.trips import as_plan, quickest, required, route_of, trip_of, warnings_of, when
from overland.routes.candidates import Candidate
from overland.routes.finding.fastest import NO_CAPS
from overland.routes.finding.searcher import Effort, capped
from overland.routes.planner import assumptions
from overland.search.arrays import TIME, Floats
from overland.travel.trials import arrivals, require_few_enough
from overland.words import duration

_JUST = 1e-9


class _Group(NamedTuple):
    name: str
    request: PlanRequest
    way: Candidate

    @property
    def departs(self) -> float:
        """In hours on the calendar, as are the other times here."""
        return self.way.trip.calendar.depart / HOUR

    @property
    def arrives(self) -> float:
        return self.departs + self.way.timeline.hours


def race(world: Map, request: RaceRequest | Mapping[str, Any]) -> Race:
    """Two groups, each on the fastest route of its own plan: who wins, the odds, and where they can meet.

    A cut-off assumes that the other group keeps to its route and is not delayed.

    >>> from overland import load_map
    >>> rival = {"from": "Enclave Sentius", "vehicle": {}}
    >>> race(load_map("arizona"), {"from": "Enclave Sentius", "to": "Phoenix", "rival": rival}).winner
    'The rivals'
    """
    (world, request), effort = in_view(world, validated(RaceRequest, request)), Effort()
    require_few_enough(request.trials, [])
    groups, seed = _groups(world, request, effort), seed_or_new(request.seed)
    rolls_weather, zero = (
        request.weather == "roll" or request.roll_weather,
        min(group.departs for group in groups),
    )
    ours, theirs = (
        group.departs + arrivals(group.way.timeline, request.trials, seed, rolls_weather, stream)
        for stream, group in enumerate(groups)
    )
    firsts = ours < theirs - _JUST, theirs < ours - _JUST
    calendar = min(groups, key=lambda group: group.departs).way.trip.calendar
    runners = [
        Runner(
            name=group.name,
            route=route_of(group.way, request.steps),
            departs=when(calendar, group.departs - zero),
            arrives=when(calendar, group.arrives - zero),
            arrives_hours=group.arrives - zero,
            first=chance_of(first),
            cut_off=_cut_off(group, other, effort),
            window_at_departure=assumptions(group.way.trip).window_at_departure,
        )
        for group, other, first in zip(groups, groups[::-1], firsts, strict=True)
    ]
    lead = abs(groups[0].arrives - groups[1].arrives)
    winner = min(runners, key=lambda runner: runner.arrives_hours) if lead > _JUST else None
    odds = "; ".join(f"{runner.name}, {percent(runner.first.chance)}" for runner in runners)
    planned = f"First: {winner.name}, by {duration(lead)}." if winner else "A dead heat."
    return Race(
        verdict=f"{planned} The chance of being first once the dice are rolled: {odds}.",
        warnings=[f"{group.name}: {text}" for group in groups for text in warnings_of(group.way.trip)],
        assumes=assumptions(groups[0].way.trip),
        groups=runners,
        winner=winner.name if winner else None,
        lead_hours=lead if winner else 0.0,
        tie=chance_of(np.isfinite(ours) & ~firsts[0] & ~firsts[1]),
        trials=request.trials,
        seed=seed,
    )


def _rivals_departure(world: Map, ours: PlanRequest, theirs: Departure | None) -> Departure:
    """On the party's count of days, so that the two share their weather."""
    if theirs is None:
        return ours.depart
    calendar = Calendar(world.rules.ruleset, ours, world.atlas)
    with located("rival", "depart", "date"):
        day = theirs.day + (calendar.day_dated(theirs.date) - 1 if theirs.date else 0)
        leaves, today = world.atlas.date(theirs.date or ours.depart.date), world.atlas.today
        first = calendar.date(1)
        is_earlier = leaves and first and today and leaves.days_after(today) < first.days_after(today)
        if is_earlier or not 1 <= day <= LIMITS.trip_days:
            advice = "Give the party the date on which the first of the two leaves, and a later day."
            raise OverlandError(
                "invalid_request", f"{theirs.date} is not a day of the party's trip. {advice}"
            )
    return Departure(date=ours.depart.date, day=day, time=theirs.time)


def _groups(world: Map, request: RaceRequest, effort: Effort) -> list[_Group]:
    ours = as_plan(request, weather=[] if request.weather == "roll" else request.weather)
    own = {name: value for name, value in request.rival if name != "name"}
    defaults = {
        "to": request.rival.to or request.to,
        "depart": _rivals_departure(world, ours, request.rival.depart),
    }
    theirs, groups = as_plan(ours, **{**own, **defaults}, limits=Limits()), []
    for name, asked in ((request.name, ours), (request.rival.name, theirs)):
        try:
            groups.append(_Group(name, asked, required(quickest(trip_of(world, asked), asked, effort))))
        except OverlandError as error:
            faults = [fault._replace(at=("rival", *fault.at)) if groups else fault for fault in error.faults]
            raise OverlandError(error.code, f"{name}: {error.detail}", error.suggestions, faults) from None
    return groups


def _cut_off(chaser: _Group, quarry: _Group, effort: Effort) -> CutOff | None:
    """The chaser drops its own stops and limits, and makes straight for the point."""
    line, request = quarry.way.timeline, chaser.request
    if quarry.arrives < chaser.departs:
        return None
    trip = hurried_trip(line.trip.world, request, request.origin, request.to)
    caps = capped(NO_CAPS, TIME, max(trip.start, trip.last_tick(quarry.arrives - chaser.departs)))
    there = chaser.departs + hours_of(trip, spread(trip, effort, caps))
    moves = [move for move in line.moves if move.edge != NONE]
    nodes = [line.trip.origin, *(move.node for move in moves)]
    comes = [0.0, *(move.end for move in moves[:-1]), *([line.hours] if moves else [])]
    goes = [*(move.start for move in moves), line.hours]
    for node, come, go in zip(nodes, comes, goes, strict=True):
        soonest = _soonest_at(there, trip.graph, line.trip.graph, node)
        if (spare := quarry.departs + go - soonest) < -_JUST:
            continue
        first = min(chaser, quarry, key=lambda group: group.departs)
        hours, at = max(soonest, quarry.departs + come) - first.departs, line.trip.areas.position(node)
        way = None
        if not isinstance(at, OnLink) and node not in line.trip.graph.along:
            direct = as_plan(request, to=at, via=[], limits=Limits())
            way = quickest(trip_of(trip.world, direct), direct, effort)
        return CutOff(
            at=at,
            place=line.trip.areas.label(node),
            time=when(first.way.trip.calendar, hours),
            hours=hours,
            spare_hours=max(0.0, spare),
            route=route_of(way, request.steps) if isinstance(way, Candidate) else None,
        )
    return None


def _soonest_at(times: Floats, own: Graph, other: Graph, node: int) -> float:
    """For a node of the other group's graph, which differs if only one of them knows the secrets.

    A point along a link is two nodes, one for each direction.
    """
    if node in other.along:
        chain, behind = other.along[node]
        same = [
            it.nodes[behind if it.forwards == chain.forwards else -1 - behind]
            for it in own.chains
            if it.token == chain.token or (it.link is not None and it.link == chain.link)
        ]
    elif other.tile[node] != NONE:
        same = [node]
    else:
        same = [at for name, at in own.place_nodes.items() if name == other.node_places[node]]
    return float(times[same].min(initial=np.inf))
