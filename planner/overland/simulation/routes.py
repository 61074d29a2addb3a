"""The routes that a request asks about, each with its timeline."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.names import fold, not_among
from overland.planning.planner import Planned, planned, priced
from overland.planning.reply import Plan, Route
from overland.planning.request import PlanRequest, PriceRequest
from overland.planning.route_ids import read_id
from overland.planning.timeline import Timeline
from overland.planning.world import Map


class Chosen(NamedTuple):
    route: Route
    timeline: Timeline

    @property
    def heading(self) -> dict[str, Any]:
        return {"id": self.route.id, "name": self.route.name, "planned": self.route.totals}


def trip_of(request: PlanRequest, **changes: Any) -> dict[str, Any]:
    """The fields of a plan request. A route is planned for fair weather when the weather is to be rolled."""
    fields = {name: getattr(request, name) for name in PlanRequest.model_fields}
    return fields | ({"weather": []} if fields["weather"] == "roll" else {}) | changes


def one_route(world: Map, request: PlanRequest, wanted: str | None) -> tuple[Chosen, list[str]]:
    """With the plan's warnings."""
    if wanted is None:
        found = planned(world, PlanRequest(**trip_of(request, routes=1, steps=False)))
    elif _is_id(wanted):
        found = priced(world, PriceRequest(**trip_of(request, route=wanted, steps=False)))
    else:
        (chosen,), plan = on_offer(world, request, [wanted])
        return chosen, plan.warnings
    return Chosen(found.plan.routes[0], found.timelines[0]), found.plan.warnings


def on_offer(world: Map, request: PlanRequest, only: Sequence[str]) -> tuple[list[Chosen], Plan]:
    """`only` holds ids, names, or places in the plan's list from 1. If it is empty, all are taken."""
    found = planned(world, PlanRequest(**trip_of(request, steps=False)))
    routes = [_among(found, world, request, wanted) for wanted in only] or list(
        map(Chosen, found.plan.routes, found.timelines)
    )
    different = list({chosen.route.id: chosen for chosen in routes}.values())
    require_within(len(different), 2 * LIMITS.routes, "routes", "Name the ones that you want in `only`.")
    given = [chosen.route for chosen in different if chosen.route.name == "As given"]
    for number, route in enumerate(given if len(given) > 1 else (), 1):
        route.name += f" ({number})"
    return different, found.plan


def _among(found: Planned, world: Map, request: PlanRequest, wanted: str) -> Chosen:
    routes = found.plan.routes
    for names in (
        [route.id for route in routes],
        [fold(route.name) for route in routes],
        [fold(route.name.partition(",")[0]) for route in routes],
        [str(number + 1) for number in range(len(routes))],
    ):
        for name, route, timeline in zip(names, routes, found.timelines, strict=True):
            if name in (wanted, fold(wanted[:300])):
                return Chosen(route, timeline)
    for closed in found.plan.unavailable:
        if fold(closed.name) == fold(wanted[:300]):
            raise OverlandError("no_route", f"{closed.name} cannot be taken. {closed.why}")
    if not _is_id(wanted):
        raise OverlandError("unknown_route", not_among(wanted, [route.name for route in routes], "route"))
    return one_route(world, request, wanted)[0]


def _is_id(text: str) -> bool:
    try:
        read_id(text)
    except OverlandError:
        return False
    return True
