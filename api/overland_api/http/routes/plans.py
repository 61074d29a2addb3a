"""Planning a trip, and pricing a way that is already chosen."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from overland.costs.party_map import in_view
from overland.costs.request import PlanRequest, PriceRequest, RouteId
from overland.costs.world import Map
from overland.limits import LIMITS
from overland.models import Name
from overland.present.drawing.picture import draw_routes
from overland.routes import planner
from overland.routes.reply import Plan, Route
from overland_api.http.dependencies import Heavy, TheMap, examples
from overland_api.http.pictures import PICTURES, PictureQuery, picture

router = APIRouter(prefix="/v1/maps/{map}", tags=["planning"])

_TRIP = {"from": "Enclave Sentius", "to": "Phoenix"}
_DRIVE = {**_TRIP, "vehicle": {"tank": 40}, "weather": ["clear", "rain"], "limits": {"hours": 72}}
Trip = Annotated[PlanRequest, examples(_TRIP, _DRIVE)]


class PlanWithPicks(PlanRequest):
    picked: dict[RouteId, Name] = Field({}, max_length=LIMITS.routes)
    """Further routes to put after the plan's own: what to call each, by its id."""

    def all_routes(self, world: Map) -> list[Route]:
        trip = {key: getattr(self, key) for key in PlanRequest.model_fields}
        routes = planner.plan(world, PlanRequest(**trip)).routes
        for id, name in self.picked.items():
            route = planner.price(world, PriceRequest(**trip, route=id)).routes[0]
            routes.append(route.model_copy(update={"name": name}))
        return routes


@router.post("/plan", response_model=Plan)
async def plan(world: TheMap, body: Trip, heavy: Heavy) -> Response:
    """A few really different routes, fastest first."""
    return await heavy.json(lambda: planner.plan(world, body))


@router.post("/plan/picture", response_class=Response, responses=PICTURES)
async def draw_plan(
    world: TheMap,
    body: Annotated[PlanWithPicks, examples(_TRIP, _DRIVE)],
    query: Annotated[PictureQuery, Query()],
    heavy: Heavy,
) -> Response:
    """A plan's routes on their part of the map."""

    def drawn() -> bytes:
        routes = body.all_routes(world)
        return draw_routes(
            in_view(world, body)[0], routes, query.format, secrets=body.secrets, size=query.size
        )

    return picture(await heavy.run(drawn), query)


@router.post("/price", response_model=Plan)
async def price(
    world: TheMap,
    body: Annotated[PriceRequest, examples({"from": "Enclave Sentius", "to": [62, 52], "path": [[61, 52]]})],
    heavy: Heavy,
) -> Response:
    """One route, given by its `id` or as a path."""
    return await heavy.json(lambda: planner.price(world, body))
