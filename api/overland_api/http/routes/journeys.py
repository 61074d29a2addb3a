"""The GM's side of a journey."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from overland.costs.world import Map
from overland.models import Model, Name
from overland.names import fold
from overland.play.journeys.journey import Journey
from overland.play.journeys.reply import JourneyView
from overland.play.journeys.request import Advance, Change, Halt, JourneyRequest, Replan, Split, Undo
from overland.present.documents.journey_log import journey_log
from overland.routes.reply import Plan
from overland_api.http.dependencies import Heavy, TheMap, TheService, TheStore, download, examples, files
from overland_api.http.sharing import Share, share_of
from overland_api.storage import journeys, knowledge
from overland_api.storage.journeys import JOURNEYS, JourneySummary, Saved

router = APIRouter(prefix="/v1", tags=["journeys"])


class NewJourney(JourneyRequest):
    after: Name | None = None
    """The id of an earlier journey. It hands on its unused encounters, and what the party found."""


class JourneyNow(JourneyView):
    id: str
    revision: str
    share: Share | None
    """None after the link is revoked."""


class JourneyHalves(Model):
    journeys: list[JourneyNow]
    """Those who stay, then those who leave."""


class JourneyList(Model):
    journeys: list[JourneySummary]


class JourneyQuery(Model):
    map: Name | None = None


class ForgetQuery(Model):
    forget: bool = False
    """Whether the party forgets what it found and saw on it."""


class RevisionQuery(Model):
    revision: Name | None = None
    """Refuse, if the journey has changed since this."""


@dataclass(frozen=True)
class _Desk:
    """What every call on a journey works with."""

    request: Request
    service: TheService
    heavy: Heavy

    def open(self, id: str) -> tuple[Map, Saved]:
        document = self.service.store.get(JOURNEYS, id)
        return self.service.maps.get(document.value.map), document

    def shown(self, world: Map, document: Saved) -> JourneyNow:
        link = self.service.store.link_of(JOURNEYS, document.id)
        return JourneyNow(
            **dict(Journey(world, document.value).view()),
            id=document.id,
            revision=document.revision,
            share=share_of(self.service.settings, self.request, link) if link else None,
        )

    def acted(
        self, id: str, query: RevisionQuery, action: Callable[[Journey], Journey | None]
    ) -> list[JourneyNow]:
        world, document = self.open(id)
        written = journeys.act(self.service.store, world, document, action, query.revision)
        world = self.service.maps.get(world.id)  # The party may know more now, or after an undo less.
        return [self.shown(world, document) for document in written]

    async def act(self, id: str, query: RevisionQuery, action: Callable[[Journey], None]) -> Response:
        return await self.heavy.json(lambda: self.acted(id, query, action)[0])


async def _desk(request: Request, service: TheService, heavy: Heavy) -> _Desk:
    return _Desk(request, service, heavy)


Desk = Annotated[_Desk, Depends(_desk)]
Revision = Annotated[RevisionQuery, Query()]
_TRIP = {"from": "Enclave Sentius", "to": "Phoenix", "route": "Congress", "only": ["Congress"], "seed": 7}


@router.post("/maps/{map}/journeys", status_code=201, response_model=JourneyNow)
async def start_journey(world: TheMap, body: Annotated[NewJourney, examples(_TRIP)], desk: Desk) -> Response:
    """Set out on a route, and make the players' link."""

    def started() -> JourneyNow:
        store = desk.service.store
        after = Journey(world, store.get(JOURNEYS, body.after).value) if body.after else None
        return desk.shown(world, journeys.add(store, Journey.start(world, body, after)))

    return await desk.heavy.json(started, 201)


@router.get("/journeys")
def list_journeys(query: Annotated[JourneyQuery, Query()], store: TheStore) -> JourneyList:
    """Oldest first; with `map`, only those on that map."""
    found = map(journeys.summary_of, store.all(JOURNEYS))
    return JourneyList(journeys=[it for it in found if fold(query.map or it.map) == fold(it.map)])


@router.get("/journeys/{id}", response_model=JourneyNow)
async def get_journey(id: str, desk: Desk) -> Response:
    """Where the party is, what is due next, and the log."""
    return await desk.heavy.json(lambda: desk.shown(*desk.open(id)))


@router.delete("/journeys/{id}", status_code=204)
def delete_journey(id: str, query: Annotated[ForgetQuery, Query()], store: TheStore) -> None:
    """Delete a journey, with its link."""
    knowledge.delete_journey(store, id, query.forget)


@router.post("/journeys/{id}/advance", response_model=JourneyNow)
async def advance_journey(
    id: str,
    body: Annotated[Advance, examples({"until": "camp"}, {"rolls": [{"dice": [17]}]})],
    query: Revision,
    desk: Desk,
) -> Response:
    """Go on by a step, or to the next encounter, the next camp or the end."""
    return await desk.act(id, query, lambda journey: journey.advance(body))


@router.post("/journeys/{id}/halt", response_model=JourneyNow)
async def halt_journey(
    id: str, body: Annotated[Halt, examples({"hours": 2}, {})], query: Revision, desk: Desk
) -> Response:
    """Spend some hours here, or make camp early."""
    return await desk.act(id, query, lambda journey: journey.halt(body))


@router.post("/journeys/{id}/change", response_model=JourneyNow)
async def change_journey(
    id: str,
    body: Annotated[Change, examples({"weather": ["rain"], "rations": 12})],
    query: Revision,
    desk: Desk,
) -> Response:
    """Change the pace, weather, fuel, supplies or party; scout; reveal; or add a note."""
    return await desk.act(id, query, lambda journey: journey.change(body))


@router.post("/journeys/{id}/routes", response_model=Plan)
async def plan_from_journey(id: str, body: Annotated[Replan, examples({})], desk: Desk) -> Response:
    """The routes from here and now. It changes nothing."""

    def planned() -> Plan:
        world, document = desk.open(id)
        return Journey(world, document.value).routes(body)

    return await desk.heavy.json(planned)


@router.post("/journeys/{id}/replan", response_model=JourneyNow)
async def replan_journey(
    id: str, body: Annotated[Replan, examples({"to": "Congress"})], query: Revision, desk: Desk
) -> Response:
    """Take one of the routes from here and now."""
    return await desk.act(id, query, lambda journey: journey.replan(body))


@router.post("/journeys/{id}/split", status_code=201, response_model=JourneyHalves)
async def split_journey(
    id: str, body: Annotated[Split, examples({"size": 1, "name": "The scout"})], query: Revision, desk: Desk
) -> Response:
    """Some of the party leave, on a journey of their own."""
    return await desk.heavy.json(
        lambda: JourneyHalves(journeys=desk.acted(id, query, lambda journey: journey.split(body))), 201
    )


@router.post("/journeys/{id}/undo", response_model=JourneyNow)
async def undo_journey(id: str, body: Annotated[Undo, examples({})], query: Revision, desk: Desk) -> Response:
    """Take back the last action, or everything from a moment of the log."""
    return await desk.act(id, query, lambda journey: journey.undo(body))


@router.get("/journeys/{id}/log", response_class=Response, responses=files("text/markdown"))
async def get_journey_log(id: str, store: TheStore, heavy: Heavy) -> Response:
    """The log as Markdown. It needs no map."""

    def written() -> Response:
        record = store.get(JOURNEYS, id).value
        return download(journey_log(record), f"{record.name[:100]}.md", "text/markdown")

    return await heavy.run(written)


@router.post("/journeys/{id}/link", response_model=JourneyNow)
async def renew_journey_link(id: str, desk: Desk) -> Response:
    """Make a new link. The old one stops working."""

    def renewed() -> JourneyNow:
        opened = desk.open(id)
        desk.service.store.share(JOURNEYS, id)
        return desk.shown(*opened)

    return await desk.heavy.json(renewed)


@router.delete("/journeys/{id}/link", status_code=204)
def revoke_journey_link(id: str, store: TheStore) -> None:
    """Stop the link from working."""
    store.unshare(JOURNEYS, id)
