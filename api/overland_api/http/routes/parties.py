"""Saved parties."""

from typing import Annotated

from fastapi import APIRouter

from overland.models import Model, Name
from overland_api.http.dependencies import TheStore, examples
from overland_api.storage.records import PARTIES, PartySheet
from overland_api.storage.store import Document

router = APIRouter(prefix="/v1/parties", tags=["parties"])


class PartyEdit(PartySheet):
    revision: Name


class SavedParty(PartyEdit):
    id: str


class PartyList(Model):
    parties: list[SavedParty]


@router.get("")
def list_parties(store: TheStore) -> PartyList:
    """Oldest first."""
    return PartyList(parties=[_saved(document) for document in store.all(PARTIES)])


@router.post("", status_code=201)
def create_party(
    body: Annotated[
        PartySheet, examples({"name": "Drifters", "party": {"size": 5}, "vehicle": {"tank": 40}})
    ],
    store: TheStore,
) -> SavedParty:
    """Keep a party to plan for again."""
    return _saved(store.add(PARTIES, body))


@router.get("/{id}")
def get_party(id: str, store: TheStore) -> SavedParty:
    """One saved party."""
    return _saved(store.get(PARTIES, id))


@router.put("/{id}")
def edit_party(id: str, body: PartyEdit, store: TheStore) -> SavedParty:
    """Replace a party, unless it has changed since `revision`."""
    sheet = PartySheet(**{key: getattr(body, key) for key in PartySheet.model_fields})
    return _saved(store.put(PARTIES, id, sheet, body.revision))


@router.delete("/{id}", status_code=204)
def delete_party(id: str, store: TheStore) -> None:
    """Forget a party."""
    store.delete(PARTIES, id)


def _saved(document: Document[PartySheet]) -> SavedParty:
    return SavedParty(**dict(document.value), id=document.id, revision=document.revision)
