"""What route modules ask for."""

from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote

import anyio
from fastapi import Body, Depends, Path, Request, Response

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.models import AnyModel
from overland_api.http.access import PLAYERS
from overland_api.http.lanes import Turn
from overland_api.http.service import Service
from overland_api.storage.maps.serving import Maps
from overland_api.storage.store import Document, Kind, Store

ZIP = "application/zip"
MapId = Annotated[str, Path(description="A map's id.", examples=["arizona"])]


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


TheService = Annotated[Service, Depends(_service)]


async def _store(service: TheService) -> Store:
    return service.store


async def _maps(service: TheService) -> Maps:
    return service.maps


async def _turn(request: Request, service: TheService) -> Turn:
    is_player = request.scope["path"].startswith(PLAYERS)
    return Turn(service.players_lane if is_player else service.gm_lane, request)


Heavy = Annotated[Turn, Depends(_turn)]


async def _map(map: MapId, service: TheService, heavy: Heavy) -> Map:
    # Building one is heavy work, and those who wait for it must not hold the light requests' threads.
    built = await anyio.to_thread.run_sync(service.maps.if_built, map)
    return built or await heavy.run(lambda: service.maps.get(map))


def dead_link() -> OverlandError:
    return OverlandError("not_found", "This link does not work, or no longer does. Ask the GM for a new one.")


@dataclass(frozen=True)
class PlayersLink:
    """A link that works, and is within its rate."""

    kind: str
    id: str
    store: Store

    def open(self, kind: Kind[AnyModel]) -> Document[AnyModel]:
        if self.kind != kind.name or (document := self.store.find(kind, self.id)) is None:
            raise dead_link()
        return document


async def _linked(
    link: Annotated[str, Path(description="What follows the # in a players' link.")], service: TheService
) -> PlayersLink:
    # On a thread of its own, so that guessing at links cannot take up the GM's.
    opened = await anyio.to_thread.run_sync(service.store.opened_by, link, limiter=service.link_lookups)
    if opened is None:
        raise dead_link()
    service.link_rates.count(link)
    return PlayersLink(*opened, service.store)


TheStore = Annotated[Store, Depends(_store)]
TheMaps = Annotated[Maps, Depends(_maps)]
TheMap = Annotated[Map, Depends(_map)]
Linked = Annotated[PlayersLink, Depends(_linked)]


def examples(*bodies: dict[str, Any]) -> Any:
    """Marks the JSON body, with examples that work on the bundled map."""
    return Body(openapi_examples={f"example {n}": {"value": body} for n, body in enumerate(bodies, 1)})


def files(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """The `responses` of a call that gives a file."""
    return {200: {"description": "The file.", "content": {media_type: {} for media_type in media_types}}}


def upload(description: str) -> dict[str, Any]:
    """The `openapi_extra` of a call whose body is a file."""
    content = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    return {"requestBody": {"description": description, "required": True, "content": content}}


def download(content: bytes | str, filename: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
