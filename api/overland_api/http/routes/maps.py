"""Looking at maps."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from overland.models import Model
from overland.players.sketch import sketch_of
from overland.present.checking.check import Checkup, check
from overland.present.drawing.model import Drawing, DrawnPlace, drawing_of, drawn_places
from overland.present.drawing.picture import draw
from overland_api.http.dependencies import Heavy, MapId, TheMap, TheMaps
from overland_api.http.pictures import (
    OWN_PICTURE,
    PICTURES,
    OwnPictureQuery,
    PictureQuery,
    own_picture,
    picture,
)
from overland_api.storage.maps.serving import MapSummary

router = APIRouter(prefix="/v1/maps", tags=["maps"])


class MapList(Model):
    maps: list[MapSummary]


class PlaceList(Model):
    places: list[DrawnPlace]


class ViewQuery(Model):
    view: Literal["gm", "party"] = "gm"
    """With the secrets, or as the party knows it."""


class MapPictureQuery(ViewQuery, PictureQuery):
    pass


@router.get("")
def list_maps(maps: TheMaps) -> MapList:
    """The files that the server was given, then the stored maps, then the bundled ones."""
    return MapList(maps=maps.summaries())


@router.get("/{map}")
def get_map(map: MapId, maps: TheMaps) -> MapSummary:
    """A map's size, ruleset and revision."""
    return maps.summary(map)


@router.get("/{map}/places")
def list_places(world: TheMap) -> PlaceList:
    """A map's places, hidden ones included."""
    return PlaceList(places=drawn_places(world.atlas))


@router.get("/{map}/drawing", response_model=Drawing)
async def get_drawing(world: TheMap, query: Annotated[ViewQuery, Query()], heavy: Heavy) -> Response:
    """All that a page needs to draw a map."""
    if query.view == "party":
        return await heavy.json(lambda: drawing_of(sketch_of(world)))
    return await heavy.json(lambda: drawing_of(world.atlas, world))


@router.get("/{map}/picture", response_class=Response, responses=PICTURES)
async def get_picture(world: TheMap, query: Annotated[MapPictureQuery, Query()], heavy: Heavy) -> Response:
    """A map with its legend."""

    def drawn() -> bytes:
        shown = world if query.view == "gm" else sketch_of(world)
        return draw(shown, format=query.format, secrets=query.view == "gm", size=query.size)

    return picture(await heavy.run(drawn), query)


@router.get("/{map}/own-picture", response_class=Response, responses=OWN_PICTURE)
async def get_own_picture(
    world: TheMap, query: Annotated[OwnPictureQuery, Query()], heavy: Heavy
) -> Response:
    """The GM's own picture of a map, upright and as a JPG."""
    return await heavy.run(lambda: own_picture(world.atlas, query))


@router.get("/{map}/check", response_model=Checkup)
async def check_map(world: TheMap, heavy: Heavy) -> Response:
    """Places that cannot be reached, choke points, and parts of the map that do nothing."""
    return await heavy.json(lambda: check(world))
