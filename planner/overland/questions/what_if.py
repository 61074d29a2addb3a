"""What if this is closed?"""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from overland.costs.days.calendar import HOUR
from overland.costs.party_map import in_view
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE
from overland.models import validated
from overland.questions.reply import Recourse, WhatIf
from overland.questions.request import WhatIfRequest
from overland.questions.trips import (
    as_plan,
    quickest,
    required,
    route_of,
    same_way,
    trip_of,
    warnings_of,
    when,
)
from overland.routes.candidates import Candidate
from overland.routes.finding.searcher import Effort
from overland.routes.planner import assumptions
from overland.search.arrays import Ints
from overland.words import duration, number

Outcome = Literal["unaffected", "waits", "goes_round", "goes_through", "no_route"]
_FOR_GOOD = {"first_day": 1, "last_day": None, "weather": None, "faction": None}
_TOTALS = {"fuel": "Fuel goes", "risk": "Surprises to expect go", "exposure": "Rolls in hostile land go"}
_SAYS = {
    "unaffected": "It makes no difference: the party",
    "waits": "The party waits until it is over, and",
    "goes_round": "The party goes round, and",
    "goes_through": "The party goes through it, and",
}


def what_if(world: Map, request: WhatIfRequest | Mapping[str, Any]) -> WhatIf:
    """The fastest route without the closures and with them; and what keeping on, or going round, would take.

    >>> from overland import load_map
    >>> trip = {"from": "Enclave Sentius", "to": "Phoenix", "closures": [{"place": "Phoenix", "last_day": 9}]}
    >>> what_if(load_map("arizona"), trip).outcome
    'waits'
    """
    (world, request), effort = in_view(world, validated(WhatIfRequest, request)), Effort()
    trip = trip_of(world, request)
    covered = trip.areas.covered()
    assert covered is not None
    tiles = np.flatnonzero(covered.nodes[: world.atlas.terrain.size])
    require_within(len(tiles), LIMITS.reach_tiles, "tiles closed", "Close a smaller area.")
    unclosed = as_plan(request, closures=[])
    before = required(quickest(trip_of(world, unclosed), unclosed, effort), "Even with nothing closed: ")
    after = quickest(trip, request, effort)
    shut = as_plan(request, closures=[closure.model_copy(update=_FOR_GOOD) for closure in request.closures])
    ways = {
        "Nothing closed": before,
        "The quickest now": after,
        "The same way": same_way(trip, before, request, effort),
        "Keeping clear of it": _way_round(
            trip, quickest(trip_of(world, shut), shut, effort), request, effort
        ),
    }
    usual, best, kept_to, way_round = (_recourse(*way, before, request.steps) for way in ways.items())
    outcome: Outcome = "no_route" if isinstance(after, str) else _outcome(before, after, covered.edges)
    unused = [bit + 1 for bit in range(len(request.closures)) if not (covered.edges >> bit & 1).any()]
    y, x = np.divmod(tiles, max(1, world.atlas.width))
    return WhatIf(
        verdict=after if isinstance(after, str) else _verdict(outcome, before, after),
        warnings=[
            *warnings_of(trip),
            *(f"Closure {it} covers nothing that the party can use." for it in unused),
        ],
        assumes=assumptions(trip),
        outcome=outcome,
        before=usual,
        after=best,
        same_way=kept_to,
        way_round=way_round,
        tiles=list(zip(x.tolist(), y.tolist(), strict=True)),
    )


def _way_round(trip: Trip, way: Candidate | str, request: WhatIfRequest, effort: Effort) -> Candidate | str:
    return "There is no way round." if isinstance(way, str) else same_way(trip, way, request, effort)


def _recourse(name: str, way: Candidate | str, before: Candidate, with_steps: bool) -> Recourse:
    if isinstance(way, str):
        return Recourse(name=name, route=None, why_not=way, arrives=None, delay_hours=None)
    return Recourse(
        name=name,
        route=route_of(way, with_steps),
        why_not=None,
        arrives=when(way.trip.calendar, way.timeline.hours),
        delay_hours=way.timeline.hours - before.timeline.hours,
    )


def _outcome(before: Candidate, after: Candidate, bits: Ints) -> Outcome:
    calendar, met, crossed, is_inside = after.trip.calendar, 0, 0, False
    for move in before.timeline.moves:
        if move.edge != NONE:
            met |= bits.item(move.edge) & calendar.at(calendar.depart + move.start * HOUR + 1e-6).closures
    for move in after.timeline.moves:
        crossed |= move.edge_class.closures
        is_inside |= bool(move.edge_class.closures & move.conditions.closures)
    if not met and after.point == before.point:
        return "unaffected"
    return "goes_through" if is_inside else "waits" if met & crossed else "goes_round"


def _verdict(outcome: Outcome, before: Candidate, after: Candidate) -> str:
    old, new = before.timeline.totals, after.timeline.totals
    delay = new.hours - old.hours
    change = (
        f"{duration(abs(delay))} {'later' if delay > 0 else 'sooner'}" if abs(delay) > 1e-9 else "on time"
    )
    others = [
        f" {_TOTALS[name]} from {number(getattr(old, name))} to {number(getattr(new, name))}."
        for name in after.trip.objectives
        if name != "hours" and number(getattr(old, name)) != number(getattr(new, name))
    ]
    return f"{_SAYS[outcome]} arrives {change} ({when(after.trip.calendar, new.hours)}).{''.join(others)}"
