"""The questions around a route."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from overland.models import Model
from overland.present.drawing.answers import draw_reach
from overland.present.exports.times import times_csv
from overland.questions.departures import departures
from overland.questions.order import order
from overland.questions.race import race
from overland.questions.reach import reach
from overland.questions.reply import Departures, Order, Race, Reach, Times, WhatIf
from overland.questions.request import (
    DeparturesRequest,
    OrderRequest,
    RaceRequest,
    ReachRequest,
    TimesRequest,
    WhatIfRequest,
)
from overland.questions.times import times
from overland.questions.what_if import what_if
from overland_api.http.dependencies import Heavy, TheMap, download, examples, files
from overland_api.http.pictures import PICTURES, PictureQuery, picture

router = APIRouter(prefix="/v1/maps/{map}", tags=["questions"])

_START = {"from": "Enclave Sentius"}
_TRIP = {**_START, "to": "Phoenix"}
_STORM = {**_TRIP, "weather": ["clear", "heavy_storm"], "days": 3, "deadline": {"day": 8}}
_CHASE = {**_TRIP, "rival": {"name": "Raiders", "from": "Congress", "depart": {"day": 3}}, "seed": 7}
_ERRANDS = {**_START, "stops": ["Phoenix", "Congress"], "to": "Enclave Sentius"}
_CLOSED = {**_TRIP, "closures": [{"place": "Congress", "tiles": 2, "first_day": 2, "last_day": 4}]}
Range = Annotated[
    ReachRequest,
    examples({**_START, "hours": 16}, {**_START, "vehicle": {"tank": 12}, "until": "empty_tank"}),
]
Places = Annotated[TimesRequest, examples({"places": ["Enclave Sentius", "Congress", "Phoenix"]})]


class TimesQuery(Model):
    format: Literal["json", "csv"] = "json"


@router.post("/reach", response_model=Reach)
async def find_reach(world: TheMap, body: Range, heavy: Heavy) -> Response:
    """How far the party can get by nightfall, in some hours or days, or on this tank."""
    return await heavy.json(lambda: reach(world, body))


@router.post("/reach/picture", response_class=Response, responses=PICTURES)
async def draw_bands(
    world: TheMap, body: Range, query: Annotated[PictureQuery, Query()], heavy: Heavy
) -> Response:
    """The reach, as bands on the map."""

    def drawn() -> bytes:
        return draw_reach(world, reach(world, body), query.format, secrets=body.secrets, size=query.size)

    return picture(await heavy.run(drawn), query)


@router.post("/departures", response_model=Departures)
async def compare_departures(
    world: TheMap, body: Annotated[DeparturesRequest, examples(_STORM)], heavy: Heavy
) -> Response:
    """When to leave: the next days, by night, sitting out a storm, pushing on, and the latest start."""
    return await heavy.json(lambda: departures(world, body))


@router.post("/race", response_model=Race)
async def run_race(world: TheMap, body: Annotated[RaceRequest, examples(_CHASE)], heavy: Heavy) -> Response:
    """Which of two groups gets there first, the odds, and where each can cut the other off."""
    return await heavy.json(lambda: race(world, body))


@router.post("/order", response_model=Order)
async def order_stops(
    world: TheMap, body: Annotated[OrderRequest, examples(_ERRANDS)], heavy: Heavy
) -> Response:
    """The quickest order found for some stops, and its route."""
    return await heavy.json(lambda: order(world, body))


@router.post("/times", response_model=Times, responses=files("text/csv"))
async def tabulate_times(
    world: TheMap, body: Places, query: Annotated[TimesQuery, Query()], heavy: Heavy
) -> Response:
    """The travel time from each place to each other."""
    if query.format == "json":
        return await heavy.json(lambda: times(world, body))
    return download(await heavy.run(lambda: times_csv(times(world, body))), "times.csv", "text/csv")


@router.post("/what-if", response_model=WhatIf)
async def try_closures(
    world: TheMap, body: Annotated[WhatIfRequest, examples(_CLOSED)], heavy: Heavy
) -> Response:
    """The trip without and with some closures: whether the party waits or goes round, and what it costs."""
    return await heavy.json(lambda: what_if(world, body))
