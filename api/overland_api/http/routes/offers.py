"""The GM's side of an offer: the routes that players may choose from, its link, and the tally."""

import io
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response

from overland.models import Model, Name
from overland.names import fold
from overland.players.choice import OfferPreview, preview
from overland.players.offers import NewOffer, OfferedRoute, OfferTerms, StoredOffer, checked_offer
from overland_api.http.dependencies import Heavy, TheMaps, TheService, TheStore, dead_link, examples, files
from overland_api.http.routes.players import PaceQuery
from overland_api.http.service import Service
from overland_api.http.sharing import Share, share_of
from overland_api.storage.records import BALLOTS, OFFERS, Ballot, Vote
from overland_api.storage.store import Document

router = APIRouter(prefix="/v1", tags=["offers"])

_EXAMPLE = {
    "map": "arizona",
    "title": "Which way to Phoenix?",
    "trip": {"from": "Enclave Sentius", "to": "Phoenix"},
    "options": [{"route": "Congress"}, {"route": "Interstate 10", "rumour": "Said to be quiet."}],
}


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


class OfferQuery(Model):
    map: Name | None = None


class VoteQuery(Model):
    player: Name


@router.get("/offers")
def list_offers(request: Request, query: Annotated[OfferQuery, Query()], service: TheService) -> OfferList:
    """Oldest first; with `map`, only those on that map."""
    found = [it for it in service.store.all(OFFERS) if fold(query.map or it.value.map) == fold(it.value.map)]
    return OfferList(offers=[_offer(service, request, document) for document in found])


@router.post("/offers", status_code=201, response_model=Offer)
async def create_offer(
    request: Request, body: Annotated[NewOffer, examples(_EXAMPLE)], service: TheService, heavy: Heavy
) -> Response:
    """Offer some of a plan's routes to the players, and make their link."""

    def created() -> Offer:
        offer = checked_offer(service.maps.get(body.map), body)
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
        offer = checked_offer(service.maps.get(body.map), body, before)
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


@router.delete("/offers/{id}/votes", status_code=204)
def remove_vote(id: str, query: Annotated[VoteQuery, Query()], store: TheStore) -> None:
    """Remove the vote under a name, if there is one."""
    with store.transaction() as moment:
        if ballot := moment.find(BALLOTS, moment.get(OFFERS, id).id):
            kept = [vote for vote in ballot.value.votes if fold(vote.player) != fold(query.player)]
            moment.put(BALLOTS, id, Ballot(votes=kept), ballot.revision)


@router.get("/offers/{id}/preview", response_model=OfferPreview)
async def preview_offer(
    id: str, query: Annotated[PaceQuery, Query()], store: TheStore, maps: TheMaps, heavy: Heavy
) -> Response:
    """What players see, and what is kept from them."""

    def previewed() -> OfferPreview:
        offer = store.get(OFFERS, id).value
        return preview(maps.get(offer.map), offer, query.pace)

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
        votes=[*votes],
        share=share_of(service.settings, request, link) if link else None,
    )
