"""What the party has learned, and messages for its chat."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from overland.models import Model
from overland.players.chat import day_for_chat, routes_for_chat
from overland.players.choice import preview
from overland_api.http.dependencies import Heavy, TheMap, TheMaps, TheStore
from overland_api.storage.journeys import JOURNEYS
from overland_api.storage.knowledge import forget_deleted_journeys, knowledge_on
from overland_api.storage.records import OFFERS

router = APIRouter(prefix="/v1", tags=["players"])


class Learned(Model):
    found: list[str]
    """The hidden things that journeys on this map have revealed."""
    visited: int
    """How many tiles the party has stood on."""


class ChatMessage(Model):
    text: str
    """At most 2,000 characters, with no mention that pings."""


class DayQuery(Model):
    day: int | None = None
    """By default, the latest."""


@router.get("/maps/{map}/knowledge")
def get_knowledge(world: TheMap, store: TheStore) -> Learned:
    """What the party has learned on its journeys. Plans, offers, handouts and journeys all share it."""
    known = knowledge_on(store, world.id)
    return Learned(found=sorted(known.found), visited=len({at for at, _ in known.vantages}))


@router.delete("/maps/{map}/knowledge", status_code=204)
def forget_knowledge(world: TheMap, store: TheStore) -> None:
    """Forget what was learned on journeys that have since been deleted."""
    forget_deleted_journeys(store, world.id)


@router.get("/offers/{id}/chat", response_model=ChatMessage)
async def get_offer_for_chat(id: str, store: TheStore, maps: TheMaps, heavy: Heavy) -> Response:
    """The options that players see, to paste into a chat."""

    def written() -> ChatMessage:
        offer = store.get(OFFERS, id).value
        choice = preview(maps.get(offer.map), offer).players
        return ChatMessage(text=routes_for_chat(choice.title, choice.options))

    return await heavy.json(written)


@router.get("/journeys/{id}/chat", response_model=ChatMessage)
async def get_day_for_chat(
    id: str, query: Annotated[DayQuery, Query()], store: TheStore, maps: TheMaps, heavy: Heavy
) -> Response:
    """One day of a journey as the party lived it, to paste into a chat."""

    def written() -> ChatMessage:
        record = store.get(JOURNEYS, id).value
        return ChatMessage(text=day_for_chat(maps.get(record.map), record, query.day))

    return await heavy.json(written)
