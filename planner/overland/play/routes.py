"""The routes that a request asks about, each with its timeline."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from overland.costs.request import PlanRequest, PriceRequest
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.models import Objective
from overland.names import close_names, fold, not_among
from overland.play.request import CompareRequest, PrepRequest
from overland.routes.describing.naming import free_name
from overland.routes.planner import Planned, planned, priced
from overland.routes.reply import Advice, Plan, Route, Unavailable
from overland.routes.route_ids import read_id
from overland.travel.timeline import Timeline

_WINNERS: dict[str, Objective] = {
    "fastest": "hours",
    "safest": "risk",
    "least exposed": "exposure",
    "least fuel": "fuel",
}
_ADVISED = ("advised", "balanced")
_One = TypeVar("_One")


class Chosen(NamedTuple):
    route: Route
    timeline: Timeline

    @property
    def heading(self) -> dict[str, Any]:
        route = self.route
        return {"id": route.id, "name": route.name, "planned": route.totals, "takes": route.takes}


def plan_fields(request: PlanRequest, **changes: Any) -> dict[str, Any]:
    """The fields of a plan request. A route is planned for fair weather when the weather is to be rolled."""
    fields = {name: getattr(request, name) for name in PlanRequest.model_fields}
    return fields | ({"weather": []} if fields["weather"] == "roll" else {}) | changes


def one_route(world: Map, request: PlanRequest, wanted: str | None) -> tuple[Chosen, list[str]]:
    """With the plan's warnings. A route that is played at the table keeps the plan's name for it."""
    if isinstance(request, PrepRequest):
        routes, plan = on_offer(world, request, [wanted or "1"])
        return _only(routes), plan.warnings
    if wanted is None:
        found = planned(world, PlanRequest(**plan_fields(request, routes=1, steps=False)))
    elif is_id(wanted):
        found = _priced(world, request, wanted)
    else:
        found = planned(world, PlanRequest(**plan_fields(request, steps=False)))
        return _chosen(found, route_called(wanted, found.plan)), found.plan.warnings
    return _chosen(found, 0), found.plan.warnings


def for_the_session(world: Map, request: PrepRequest) -> tuple[list[Chosen], Plan]:
    """Unless `only` says otherwise, the GM's own routes where there are any. The plan then says so."""
    if not request.only and request.view == "gm":
        request = request.model_copy(update={"view": "both"})  # So that it holds the handout's routes.
    routes, plan = on_offer(world, request, request.only)
    own = [chosen for chosen in routes if chosen.route.named]
    if request.only or len(own) in (0, len(routes)):
        return routes, plan
    others = "; ".join(chosen.route.name for chosen in routes if not chosen.route.named)
    plan.warnings.append(
        f"Only the map's own routes are rolled. The plan also proposes: {others}. "
        'Ask for any by name, or for "all".'
    )
    return own, plan


def on_offer(
    world: Map, request: PrepRequest | CompareRequest, only: Sequence[str]
) -> tuple[list[Chosen], Plan]:
    """`only` holds what `routes_called` takes, or any route's id. If it is empty, all are taken."""
    found = planned(world, PlanRequest(**plan_fields(request, steps=False)))
    routes = [chosen for wanted in only for chosen in _among(found, world, request, wanted, request.names)]
    routes = routes or list(map(Chosen, found.plan.routes, found.timelines))
    different = list({chosen.route.id: chosen for chosen in routes}.values())
    require_within(len(different), 2 * LIMITS.routes, "routes", "Name the ones that you want in `only`.")
    offered, taken = {route.id for route in found.plan.routes}, {fold(it.name) for it in found.plan.routes}
    for route in (chosen.route for chosen in different if chosen.route.id not in offered):
        route.name = route.way = free_name([route.name], taken)
    return different, found.plan


def routes_called(
    wanted: str,
    routes: Sequence[Route],
    unavailable: Sequence[Unavailable] = (),
    advice: Advice | None = None,
) -> list[int]:
    """Where they are in `routes`: by id, name or number from 1; "advised", "safest" and so on; or "all"."""
    folded = fold(wanted[:300])
    for matches in (
        [route.id == wanted for route in routes],
        [fold(route.name) == folded for route in routes],
        [_WINNERS.get(folded) in route.best_for for route in routes],
        [folded in _ADVISED and advice is not None and route.id == advice.route for route in routes],
        [str(index + 1) == folded for index in range(len(routes))],
    ):
        if any(matches):
            return [matches.index(True)]
    if folded == "all":
        return list(range(len(routes)))
    for closed in unavailable:
        if fold(closed.name) == folded:
            raise OverlandError("no_route", f"{closed.name} cannot be taken. {closed.why}")
    known = [route.name for route in routes]
    raise OverlandError("unknown_route", not_among(wanted, known, "route"), close_names(wanted, known))


def route_called(wanted: str, plan: Plan) -> int:
    return _only(routes_called(wanted, plan.routes, plan.unavailable, plan.advice))


def _only(routes: Sequence[_One]) -> _One:
    if len(routes) > 1:
        raise OverlandError("invalid_request", "This takes one route. Give its name, number or id.")
    return routes[0]


def _among(
    found: Planned, world: Map, request: PlanRequest, wanted: str, names: Mapping[str, str]
) -> list[Chosen]:
    """An id need not be one of the plan's."""
    plan = found.plan
    try:
        return [
            _chosen(found, it) for it in routes_called(wanted, plan.routes, plan.unavailable, plan.advice)
        ]
    except OverlandError as error:
        if error.code != "unknown_route" or not is_id(wanted):
            raise
    given = _chosen(_priced(world, request, wanted), 0)
    given.route.name = names.get(wanted, given.route.name)
    return [next((_chosen(found, n) for n, it in enumerate(plan.routes) if it.id == given.route.id), given)]


def _priced(world: Map, request: PlanRequest, id: str) -> Planned:
    return priced(world, PriceRequest(**plan_fields(request, route=id, steps=False)))


def _chosen(found: Planned, index: int) -> Chosen:
    return Chosen(found.plan.routes[index], found.timelines[index])


def is_id(text: str) -> bool:
    try:
        read_id(text)
    except OverlandError:
        return False
    return True
