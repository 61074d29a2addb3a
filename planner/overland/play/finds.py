"""Hidden places that a route happens to enter. A sheet or a trial finds them, as a journey does."""

from overland.costs.request import Limits, PlanRequest, PriceRequest
from overland.play.journeys.knowledge import Knowledge, knowing
from overland.play.routes import Chosen, plan_fields
from overland.routes.planner import priced
from overland.travel.timeline import Timeline


def with_finds(chosen: Chosen, request: PlanRequest) -> tuple[Timeline, list[str]]:
    """The route's timeline with their pumps and beds in use, and their names."""
    trip = chosen.timeline.trip
    atlas = trip.world.atlas
    secret = {
        y * atlas.width + x: name
        for name, (x, y) in atlas.place_tiles.items()
        if name not in trip.graph.place_nodes
    }
    entered = [trip.origin, *(move.node for move in chosen.timeline.moves)] if secret else []
    found = [secret[node] for node in dict.fromkeys(entered) if node in secret]
    if not found:
        return chosen.timeline, []
    again = PriceRequest(
        **plan_fields(request, route=chosen.route.id, limits=Limits(), steps=False, view="gm")
    )
    return priced(knowing(trip.world, Knowledge(found=frozenset(found))), again).timelines[0], found
