"""What a players' link opens. Every answer is worked out from the party's knowledge alone."""

from collections.abc import Callable, Hashable
from hashlib import sha256
from threading import Lock
from typing import Annotated, Any, TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache, cached
from fastapi import APIRouter, Query, Response

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.models import Model, Name
from overland.names import pick
from overland.players.choice import Choice, preview
from overland.players.journey import PlayersJourney, players_journey
from overland.players.sketch import sketch_of
from overland.present.drawing.model import Drawing, drawing_of
from overland.present.drawing.picture import DrawnRoute, draw
from overland_api.http.dependencies import Heavy, Linked, PlayersLink, TheMaps
from overland_api.http.pictures import (
    OWN_PICTURE,
    PICTURES,
    FormatQuery,
    OwnPictureQuery,
    own_picture,
    picture,
)
from overland_api.storage.journeys import JOURNEYS, Saved
from overland_api.storage.maps.serving import Maps
from overland_api.storage.records import BALLOTS, OFFERS, Ballot, KeyedVote, Vote

router = APIRouter(prefix="/v1/players/{link}", tags=["players"])

Answer = TypeVar("Answer")
_ANSWERS_KEPT = 24
_answers: WeakKeyDictionary[Map, LRUCache[Hashable, Any]] = WeakKeyDictionary()


class LinkTarget(Model):
    kind: str
    """Either offer or journey."""


class PaceQuery(Model):
    pace: Name | None = None
    """Travel the same ways at this pace."""


class OwnVote(Model):
    vote: Vote | None
    """None also once the GM has removed it, or another vote has taken its name."""


class MapVersion(Model):
    version: str
    """It changes when the map that the link opens does, and at no other time."""


class PlayersPictureQuery(PaceQuery, FormatQuery):
    pass


@router.get("")
async def open_link(linked: Linked) -> LinkTarget:
    """What kind of thing a link opens."""
    return LinkTarget(kind=linked.kind)


@router.get("/map", response_model=Drawing)
async def get_players_map(linked: Linked, maps: TheMaps, heavy: Heavy) -> Response:
    """The map of an offer, as the party knows it."""
    return await heavy.json(lambda: _drawing(_map(maps, linked.open(OFFERS).value.map)))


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
        world, choice = _choice(linked, maps, query.pace)
        routes = [
            DrawnRoute(it.name, it.points, it.camps, it.refuels, stages=it.stages) for it in choice.options
        ]
        return _remembered(
            world,
            (query.format, choice.model_dump_json()),
            lambda: draw(sketch_of(world), routes, query.format, crop=True, title=choice.title),
        )

    return picture(await heavy.run(drawn), query)


@router.get("/own-picture", response_class=Response, responses=OWN_PICTURE)
async def get_players_own_picture(
    linked: Linked, query: Annotated[OwnPictureQuery, Query()], maps: TheMaps, heavy: Heavy
) -> Response:
    """The GM's own picture of the map, blank wherever the party does not know it."""
    return await heavy.run(lambda: own_picture(sketch_of(_linked_map(linked, maps)), query))


@router.post("/votes", response_model=Vote)
async def vote(linked: Linked, body: KeyedVote, maps: TheMaps, heavy: Heavy) -> Response:
    """Vote for an option, or change a vote."""
    return await heavy.json(lambda: _vote(linked, maps, body))


@router.get("/votes/{voter}", response_model=OwnVote)
async def get_own_vote(linked: Linked, voter: str, heavy: Heavy) -> Response:
    """The vote that was cast with this key."""

    def found() -> OwnVote:
        ballot = linked.store.find(BALLOTS, linked.open(OFFERS).id)
        votes = ballot.value.votes if ballot else []
        return OwnVote(vote=next((it for it in votes if it.voter == voter), None))

    return await heavy.json(found)


@router.get("/journey", response_model=PlayersJourney)
async def get_players_journey(linked: Linked, maps: TheMaps, heavy: Heavy) -> Response:
    """Where the party believes it is."""

    def viewed() -> PlayersJourney:
        journey = _journey(linked)
        world = _map(maps, journey.value.map)
        return _remembered(world, journey.revision, lambda: players_journey(world, journey.value))

    return await heavy.json(viewed)


@router.get("/journey/map", response_model=Drawing)
async def get_players_journey_map(linked: Linked, maps: TheMaps, heavy: Heavy) -> Response:
    """The map as the party knows it, with what it has found."""
    return await heavy.json(lambda: _drawing(_map(maps, _journey(linked).value.map)))


@router.get("/map-version")
async def get_players_map_version(linked: Linked, maps: TheMaps, heavy: Heavy) -> MapVersion:
    """A few bytes to poll in place of the map of an offer or a journey."""
    drawn = get_players_map if linked.kind == OFFERS.name else get_players_journey_map
    return MapVersion(version=sha256((await drawn(linked, maps, heavy)).body).hexdigest())


def _map(maps: Maps, id: str) -> Map:
    """A fault in the GM's map is not told, since it may quote a secret."""
    try:
        return maps.get(id)
    except OverlandError:
        raise OverlandError(
            "conflict", "The map cannot be shown just now. Ask the GM to look at it."
        ) from None


def _linked_map(linked: PlayersLink, maps: Maps) -> Map:
    shared = _journey(linked) if linked.kind == JOURNEYS.name else linked.open(OFFERS)
    return _map(maps, shared.value.map)


def _remembered(world: Map, key: Hashable, work: Callable[[], Answer]) -> Answer:
    """A table of players all ask the same things. Their lane has one thread, so this needs no lock."""
    answers = _answers.setdefault(world, LRUCache(_ANSWERS_KEPT))
    if key not in answers:
        answers[key] = work()
    answer: Answer = answers[key]
    return answer


@cached(LRUCache(4), key=lambda it: (it.kind, it.id, it.store.revisions(JOURNEYS).get(it.id)), lock=Lock())
def _journey(linked: PlayersLink) -> Saved:
    """A whole table polls, and a long log is slow to read."""
    return linked.open(JOURNEYS)


def _drawing(world: Map) -> Drawing:
    return _remembered(world, "drawing", lambda: drawing_of(sketch_of(world)))


def _choice(linked: PlayersLink, maps: Maps, pace: str | None) -> tuple[Map, Choice]:
    offer = linked.open(OFFERS)
    world = _map(maps, offer.value.map)

    def at(pace: str | None) -> Choice:
        return _remembered(world, (offer.revision, pace), lambda: preview(world, offer.value, pace).players)

    # The pace is looked up first, so that made-up ones cause no work.
    return world, at(pace and pick(pace, [other.name for other in at(None).paces], "pace"))


def _vote(linked: PlayersLink, maps: Maps, asked: KeyedVote) -> Vote:
    revision = linked.open(OFFERS).revision
    _, choice = _choice(linked, maps, None)
    if not choice.open:
        raise OverlandError("conflict", "The GM has closed this vote.")
    option = pick(asked.option, [option.name for option in choice.options], "option", "unknown_route")
    pace = asked.pace and pick(asked.pace, [other.name for other in choice.paces], "pace")
    cast = KeyedVote(player=asked.player, option=option, pace=pace, voter=asked.voter)
    with linked.store.transaction() as store:
        if store.get(OFFERS, linked.id).revision != revision:
            raise OverlandError("conflict", "The GM has just changed the offer. Look again, then vote.")
        ballot = store.find(BALLOTS, linked.id)
        others = [it for it in (ballot.value.votes if ballot else []) if not cast.replaces(it)]
        require_within(
            len(others) + 1, LIMITS.votes_per_offer, "votes", "Vote under a name that you used before."
        )
        store.put(BALLOTS, linked.id, Ballot(votes=[*others, cast]), ballot.revision if ballot else None)
    return Vote(**cast.model_dump(exclude={"voter"}))
