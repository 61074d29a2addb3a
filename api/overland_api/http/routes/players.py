"""What a players' link opens. Every answer is worked out from the party's knowledge alone."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.models import Model
from overland.names import fold, pick
from overland.present.drawing.picture import DrawnRoute, draw
from overland_api.http import choices
from overland_api.http.choices import Choice, PaceQuery
from overland_api.http.dependencies import Heavy, Linked, PlayersLink, TheMaps
from overland_api.http.drawing import Drawing, party_drawing
from overland_api.http.knowledge import Knowledge, knowledge_for_players
from overland_api.http.pictures import PICTURES, FormatQuery, picture
from overland_api.storage.maps import Maps
from overland_api.storage.records import BALLOTS, OFFERS, Ballot, Vote

router = APIRouter(prefix="/v1/players/{link}", tags=["players"])


class LinkTarget(Model):
    kind: str
    """Either offer or journey."""


class PlayersPictureQuery(PaceQuery, FormatQuery):
    pass


@router.get("")
async def open_link(linked: Linked) -> LinkTarget:
    """What kind of thing a link opens."""
    return LinkTarget(kind=linked.kind)


@router.get("/map", response_model=Drawing)
async def get_players_map(linked: Linked, maps: TheMaps, heavy: Heavy) -> Response:
    """The map of an offer, as the party knows it."""

    def drawn() -> Drawing:
        knowledge = knowledge_for_players(maps, linked.open(OFFERS).value.map)
        return knowledge.remembered("drawing", lambda: party_drawing(knowledge))

    return await heavy.json(drawn)


@router.get("/options", response_model=Choice)
async def get_players_options(
    linked: Linked, query: Annotated[PaceQuery, Query()], maps: TheMaps, heavy: Heavy
) -> Response:
    """The routes on offer; with `pace`, the same ways at that pace."""
    return await heavy.json(lambda: _choice(linked, maps, query.pace)[1])


@router.get("/picture", response_class=Response, responses=PICTURES)
async def get_players_picture(
    linked: Linked, query: Annotated[PlayersPictureQuery, Query()], maps: TheMaps, heavy: Heavy
) -> Response:
    """The routes on offer, on the party's map."""

    def drawn() -> bytes:
        knowledge, choice = _choice(linked, maps, query.pace)
        routes = [DrawnRoute(it.name, it.points, it.camps, it.refuels) for it in choice.options]
        return knowledge.remembered(
            (query.format, choice.model_dump_json()),
            lambda: draw(knowledge.sketch, routes, query.format, crop=True, title=choice.title),
        )

    return picture(await heavy.run(drawn), query)


@router.post("/votes", response_model=Vote)
async def vote(linked: Linked, body: Vote, maps: TheMaps, heavy: Heavy) -> Response:
    """Vote for an option, or change a vote."""
    return await heavy.json(lambda: _vote(linked, maps, body))


def _choice(linked: PlayersLink, maps: Maps, pace: str | None) -> tuple[Knowledge, Choice]:
    offer = linked.open(OFFERS)
    knowledge = knowledge_for_players(maps, offer.value.map)

    def at(pace: str | None) -> Choice:
        key = (offer.revision, pace)
        return knowledge.remembered(key, lambda: choices.preview(knowledge, offer.value, pace).players)

    # The pace is looked up first, so that made-up ones cause no work.
    return knowledge, at(pace and pick(pace, [other.name for other in at(None).paces], "pace"))


def _vote(linked: PlayersLink, maps: Maps, asked: Vote) -> Vote:
    revision = linked.open(OFFERS).revision
    _, choice = _choice(linked, maps, None)
    if not choice.open:
        raise OverlandError("conflict", "The GM has closed this vote.")
    option = pick(asked.option, [option.name for option in choice.options], "option", "unknown_route")
    pace = asked.pace and pick(asked.pace, [other.name for other in choice.paces], "pace")
    cast = Vote(player=asked.player, option=option, pace=pace)
    with linked.store.transaction() as store:
        if store.get(OFFERS, linked.id).revision != revision:
            raise OverlandError("conflict", "The GM has just changed the offer. Look again, then vote.")
        ballot = store.find(BALLOTS, linked.id)
        others = [it for it in (ballot.value.votes if ballot else []) if fold(it.player) != fold(cast.player)]
        require_within(
            len(others) + 1, LIMITS.votes_per_offer, "votes", "Vote under a name that you used before."
        )
        store.put(BALLOTS, linked.id, Ballot(votes=[*others, cast]), ballot.revision if ballot else None)
    return cast
