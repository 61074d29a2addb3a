"""The route that the party would take by its own map. Players see a journey's way, so that is the default."""

from overland.costs.party_map import differs, party_request
from overland.costs.request import Limits, PlanRequest, PriceRequest
from overland.costs.trip import Underway
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.play.routes import Chosen, is_id, plan_fields, route_called
from overland.routes.planner import on_partys_map, planned, priced


def partys_way(
    world: Map, asked: PlanRequest, wanted: str | None, origin: Underway | None = None
) -> Chosen | None:
    """Its timeline is on the true map, or on the party's if the true ground will stop the party.

    None leaves it to the GM's own plan: the GM has named a route, or the request draws on a secret.
    """
    request = PlanRequest(**plan_fields(asked, steps=False))
    theirs, is_asked_for = party_request(world, request), request.view == "party"
    told = [closure for closure in request.closures if not closure.hidden]
    is_secret = request.secrets or (theirs.avoid, theirs.closures) != (request.avoid, told)
    may_be_stopped = world.atlas.has_fog or told != request.closures
    is_usual = (
        wanted is None and not is_secret and differs(world, request.model_copy(update={"view": "both"}))
    )
    # An id may be one that the players voted for, which leads into a lake that they do not know of.
    may_be_shut = wanted is not None and is_id(wanted) and may_be_stopped
    if not (is_asked_for or is_usual or may_be_shut):
        return None
    try:
        known, start = on_partys_map(world, request, origin)
        if wanted and is_id(wanted):
            found, number = priced(known, PriceRequest(**dict(theirs), route=wanted), start), 0
        else:
            found = planned(known, theirs, start)
            number = route_called(wanted or "1", found.plan)
    except OverlandError:
        if is_asked_for:
            raise
        return None
    route = found.plan.routes[number]
    try:
        true = priced(world, PriceRequest(**plan_fields(request, limits=Limits(), route=route.id)), origin)
    except OverlandError:
        return Chosen(route, found.timelines[number]) if may_be_stopped else None
    if not (is_asked_for or is_usual):
        return None
    return Chosen(true.plan.routes[0].model_copy(update={"name": route.name}), true.timelines[0])
