"""The GM's side of an offer: the routes that players may choose from, its link, and the tally."""

import io
from itertools import count
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from overland.errors import OverlandError
from overland.models import Model, Name, Text, validated
from overland.names import fold
from overland.planning import planner
from overland.planning.request import PriceRequest, RouteId
from overland.planning.world import Map
from overland_api.http import choices
from overland_api.http.dependencies import Heavy, TheMaps, TheService, TheStore, dead_link, files
from overland_api.http.knowledge import knowledge_of
from overland_api.http.service import Service
from overland_api.http.sharing import Share, share_of
from overland_api.storage.maps import Maps
from overland_api.storage.records import (
    BALLOTS,
    MOST_OPTIONS,
    OFFERS,
    OfferedRoute,
    OfferTerms,
    StoredOffer,
    Vote,
)
from overland_api.storage.store import Document

router = APIRouter(prefix="/v1", tags=["offers"])


class NewOption(Model):
    route: RouteId
    name: Name | None = None
    """By default it is named from the party's map, since a plan's names draw on secrets."""
    rumour: Text | None = None
    """By default, the map's own."""


class NewOffer(OfferTerms):
    options: list[NewOption] = Field(min_length=1, max_length=MOST_OPTIONS)


class OfferEdit(NewOffer):
    revision: Name


class CountedOption(OfferedRoute):
    votes: int


class Offer(OfferTerms):
    id: str
    revision: str
    options: list[CountedOption]
    votes: list[Vote]
    share: Share | None
    """None after the link is revoked."""


class OfferList(Model):
    offers: list[Offer]


class OfferPreview(Model):
    players: choices.Choice
    """Exactly what the players' link gives."""
    withheld: list[choices.Withheld]
    """The options that they do not see, such as those that use something hidden."""


class OfferQuery(Model):
    map: Name | None = None


@router.get("/offers")
def list_offers(request: Request, query: Annotated[OfferQuery, Query()], service: TheService) -> OfferList:
    """Oldest first; with `map`, only those on that map."""
    found = [it for it in service.store.all(OFFERS) if fold(query.map or it.value.map) == fold(it.value.map)]
    return OfferList(offers=[_offer(service, request, document) for document in found])


@router.post("/offers", status_code=201, response_model=Offer)
async def create_offer(request: Request, body: NewOffer, service: TheService, heavy: Heavy) -> Response:
    """Offer some of a plan's routes to the players, and make their link."""

    def created() -> Offer:
        offer = _checked(service.maps, body)
        with service.store.transaction() as store:
            document = store.add(OFFERS, offer)
            store.share(OFFERS, document.id)
        return _offer(service, request, document)

    return await heavy.json(created, 201)


@router.get("/offers/{id}")
def get_offer(request: Request, id: str, service: TheService) -> Offer:
    """An offer with its tally."""
    return _offer(service, request, service.store.get(OFFERS, id))


@router.put("/offers/{id}", response_model=Offer)
async def edit_offer(
    request: Request, id: str, body: OfferEdit, service: TheService, heavy: Heavy
) -> Response:
    """Replace an offer, unless it has changed since `revision`. Its link and its routes' votes stay."""

    def edited() -> Offer:
        before = service.store.get(OFFERS, id).value
        offer = _checked(service.maps, body, before)
        names = {option.route: option.name for option in offer.options}
        renamed = {option.name: names[option.route] for option in before.options if option.route in names}
        with service.store.transaction() as store:
            document = store.put(OFFERS, id, offer, body.revision)
            if ballot := store.find(BALLOTS, id):
                kept = [vote for vote in ballot.value.votes if vote.option in renamed]
                ballot.value.votes = [
                    vote.model_copy(update={"option": renamed[vote.option]}) for vote in kept
                ]
                store.put(BALLOTS, id, ballot.value, ballot.revision)
        return _offer(service, request, document)

    return await heavy.json(edited)


@router.delete("/offers/{id}", status_code=204)
def delete_offer(id: str, store: TheStore) -> None:
    """Delete an offer, with its votes and its link."""
    with store.transaction() as moment:
        moment.delete(OFFERS, id)
        if moment.find(BALLOTS, id):
            moment.delete(BALLOTS, id)


@router.get("/offers/{id}/preview", response_model=OfferPreview)
async def preview_offer(
    id: str, query: Annotated[choices.PaceQuery, Query()], store: TheStore, maps: TheMaps, heavy: Heavy
) -> Response:
    """What players see, and what is kept from them."""

    def previewed() -> OfferPreview:
        offer = store.get(OFFERS, id).value
        return OfferPreview(**choices.preview(knowledge_of(maps.get(offer.map)), offer, query.pace)._asdict())

    return await heavy.json(previewed)


@router.post("/offers/{id}/link")
def renew_offer_link(request: Request, id: str, service: TheService) -> Offer:
    """Make a new link. The old one stops working."""
    service.store.share(OFFERS, id)
    return _offer(service, request, service.store.get(OFFERS, id))


@router.delete("/offers/{id}/link", status_code=204)
def revoke_offer_link(id: str, store: TheStore) -> None:
    """Stop the link from working. The votes stay."""
    store.unshare(OFFERS, id)


@router.get("/links/{link}/qr", response_class=Response, responses=files("image/svg+xml"))
def get_link_qr(request: Request, link: str, service: TheService) -> Response:
    """A players' link as a QR code."""
    if service.store.opened_by(link) is None:
        raise dead_link()
    content = io.BytesIO()
    code = segno.make_qr(share_of(service.settings, request, link).url, error="m")
    code.save(content, kind="svg", scale=8, light="#fff", title="The players' link")
    return Response(content.getvalue(), media_type="image/svg+xml")


def _checked(maps: Maps, body: NewOffer, before: StoredOffer | None = None) -> StoredOffer:
    world = maps.get(body.map)
    # A route that an edit of the map has since broken must not keep the GM from closing the vote.
    standing = (
        {it.route for it in before.options}
        if before and (before.map, before.trip) == (world.id, body.trip)
        else set()
    )
    taken = {fold(option.name) for option in body.options if option.name}
    options = []
    for option in body.options:
        if option.route not in standing:
            planner.price(world, PriceRequest(**dict(body.trip), route=option.route))
        name = option.name or _free_name(_name_as_known(world, body, option.route), taken)
        options.append({**dict(option), "name": name})
    terms = {key: getattr(body, key) for key in OfferTerms.model_fields}
    return validated(StoredOffer, {**terms, "map": world.id, "options": options})


def _name_as_known(world: Map, offer: NewOffer, route: str) -> str:
    try:
        return choices.price_as_known(knowledge_of(world).map, offer.trip, route).name[:190]
    except OverlandError:
        return "Newly found way"


def _free_name(name: str, taken: set[str]) -> str:
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    free = next(candidate for candidate in names if fold(candidate) not in taken)
    taken.add(fold(free))
    return free


def _offer(service: Service, request: Request, document: Document[StoredOffer]) -> Offer:
    offer = document.value
    with service.store.transaction(writing=False) as store:
        ballot, link = store.find(BALLOTS, document.id), store.link_of(OFFERS, document.id)
    votes = ballot.value.votes if ballot else []
    options = [
        CountedOption(**dict(option), votes=sum(vote.option == option.name for vote in votes))
        for option in offer.options
    ]
    return Offer(
        **{**dict(offer), "options": options},
        id=document.id,
        revision=document.revision,
        votes=votes,
        share=share_of(service.settings, request, link) if link else None,
    )
