"""A whole campaign as one file."""

from typing import Annotated, Any, Literal

import orjson
from pydantic import Field, StringConstraints

from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.models import Model, validated
from overland.names import either, fold, pick
from overland_api.storage.journeys import JOURNEYS
from overland_api.storage.json_text import parse_json
from overland_api.storage.map_sources import MAPS, MapSource
from overland_api.storage.maps import Maps
from overland_api.storage.records import BALLOTS, OFFERS, PARTIES
from overland_api.storage.store import Kind, Store

_EVERY_KIND: tuple[Kind[Any], ...] = (BALLOTS, JOURNEYS, MAPS, OFFERS, PARTIES)
KINDS = {kind.name: kind for kind in _EVERY_KIND}
"""A campaign file may hold these and no others."""
_MOST_NAMED = 5


class _Entry(Model):
    kind: str
    id: Annotated[str, StringConstraints(pattern=r"^[^/\x00-\x1f]{1,255}$")]
    data: dict[str, Any]
    link: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{22,64}$")] | None = None


class _Campaign(Model):
    overland_campaign: Literal[1]
    documents: list[_Entry] = Field(max_length=100_000)


class CampaignImport(Model):
    """How many maps, parties, offers and other documents were in each state."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0


def export_campaign(store: Store, maps: Maps) -> bytes:
    """Everything stored, with its players' links, and the map files being served. Never the GM's token."""
    with store.transaction(writing=False) as moment:
        entries = [
            _Entry(kind=name, id=it.id, data=_portable(kind, it.value), link=moment.link_of(kind, it.id))
            for name, kind in KINDS.items()
            for it in moment.all(kind)
        ]
    stored = {entry.id for entry in entries if entry.kind == MAPS.name}
    for id, original in maps.originals.items():
        if original.where == "file" and id not in stored:
            revision, source = original.read()
            data = {**source.model_dump(mode="json"), "copy_of": revision}
            entries.append(_Entry(kind=MAPS.name, id=id, data=data))
    content = orjson.dumps(_Campaign(overland_campaign=1, documents=entries).model_dump())
    advice = "Delete maps that you no longer need, or copy the data folder instead."
    require_within(len(content), LIMITS.file_bytes, "bytes of campaign", advice)
    return content


def import_campaign(store: Store, maps: Maps, content: bytes, *, replace: bool) -> CampaignImport:
    """Add all of a campaign, or none of it. Without `replace`, nothing that differs is overwritten."""
    documents = _read(content)
    counts, clashes = CampaignImport(), []
    with store.transaction() as moment:
        spelled = {fold(id): id for id in (*maps.originals, *moment.revisions(MAPS))}
        for kind, entry, value in documents:
            id = spelled.setdefault(fold(entry.id), entry.id) if kind is MAPS else entry.id
            there = moment.find(kind, id)
            present = there.value if there else _served_file(maps, id) if kind is MAPS else None
            if present is not None and _content(kind, present) == _content(kind, value):
                counts.unchanged += 1
                continue
            if present is None:
                counts.added += 1
            else:
                counts.replaced += 1
                clashes.append(f'{kind.name} "{getattr(value, "title", getattr(value, "name", id))}"')
            ours = {name: getattr(present, name) for name in kind.local if present is not None}
            moment.put(kind, id, value.model_copy(update=ours), there.revision if there else None)
            # A link that was revoked here stays revoked.
            if entry.link and present is None and moment.opened_by(entry.link) is None:
                moment.share(kind, id, entry.link)
        if clashes and not replace:
            named = clashes[:_MOST_NAMED] + [f"{len(clashes) - _MOST_NAMED} more"] * (
                len(clashes) > _MOST_NAMED
            )
            raise OverlandError(
                "conflict",
                f"The campaign has another version of {either(named, 'and')}. Nothing was imported. "
                "Import with the replace option to overwrite yours.",
            )
    return counts


def _read(content: bytes) -> list[tuple[Kind[Any], _Entry, Any]]:
    data = parse_json(content, "The campaign file", "invalid_file")
    if not isinstance(data, dict) or "overland_campaign" not in data:
        raise OverlandError("invalid_file", "This is not a campaign file that Overland exported.")
    if data["overland_campaign"] != 1:
        raise OverlandError("invalid_file", "This campaign file needs a newer Overland.")
    documents = []
    for entry in validated(_Campaign, data, "invalid_file").documents:
        kind = KINDS[pick(entry.kind, KINDS, "kind of document", "invalid_file")]
        try:
            value = validated(
                kind.model, {key: it for key, it in entry.data.items() if key not in kind.local}
            )
            if isinstance(value, MapSource):
                value.proved(entry.id)
        except OverlandError as error:
            problem = f'The campaign\'s {kind.name} "{entry.id}" is damaged. {error.detail}'
            raise OverlandError("invalid_file", problem) from None
        documents.append((kind, entry, value))
    return documents


def _served_file(maps: Maps, id: str) -> MapSource | None:
    original = maps.originals.get(id)
    return original.read()[1] if original and original.where == "file" else None


def _content(kind: Kind[Any], value: Model) -> object:
    return value.digest() if isinstance(value, MapSource) else _portable(kind, value)


def _portable(kind: Kind[Any], value: Model) -> dict[str, Any]:
    return value.model_dump(mode="json", exclude=set(kind.local))
