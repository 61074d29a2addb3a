"""A whole campaign as one file."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Annotated, Any, Literal

import orjson
from pydantic import Field, StringConstraints

from overland.errors import FieldFault, OverlandError
from overland.limits import LIMITS, require_within
from overland.models import Model, validated
from overland.names import either, fold, pick
from overland_api.storage.journeys import JOURNEYS
from overland_api.storage.json_text import parse_json
from overland_api.storage.knowledge import KNOWLEDGE
from overland_api.storage.maps.pictures import require_whole
from overland_api.storage.maps.serving import Maps
from overland_api.storage.maps.sources import MAPS, MapSource
from overland_api.storage.records import BALLOTS, OFFERS, PARTIES
from overland_api.storage.store import Damaged, Kind, Store

_EVERY_KIND: tuple[Kind[Any], ...] = (BALLOTS, JOURNEYS, KNOWLEDGE, MAPS, OFFERS, PARTIES)
KINDS = {kind.name: kind for kind in _EVERY_KIND}
"""A campaign file may hold these and no others."""
_MOST_NAMED = 5
_LINK = r"^[A-Za-z0-9_-]{22,64}$"


class _Entry(Model):
    kind: str
    id: Annotated[str, StringConstraints(pattern=r"^[^/\x00-\x1f]{1,255}$")]
    data: dict[str, Any]
    link: Annotated[str, StringConstraints(pattern=_LINK)] | None = None


class _Campaign(Model):
    overland_campaign: Literal[1]
    documents: list[_Entry] = Field(max_length=100_000)
    pictures: dict[str, str] = {}
    """The pictures that its maps lie over, by name, in base 64."""
    warnings: list[str] = []
    """What was left out of it, and why."""


class CampaignImport(Model):
    """How many maps, parties, offers and other documents were in each state."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0


class CampaignCheck(Model):
    warnings: list[str]
    """What a backup would leave out, and why."""


def check_campaign(store: Store, maps: Maps) -> CampaignCheck:
    return CampaignCheck(warnings=_gathered(store, maps).warnings)


def export_campaign(store: Store, maps: Maps) -> tuple[bytes, list[str]]:
    """All that is whole, with its pictures, players' links and the map files being served; and warnings.

    The GM's token is never in it.
    """
    campaign = _gathered(store, maps)
    empty = {key for key in ("pictures", "warnings") if not getattr(campaign, key)}
    content = orjson.dumps(campaign.model_dump(exclude=empty))
    advice = "Delete maps that you no longer need, or copy the data folder instead."
    require_within(len(content), LIMITS.campaign_bytes, "bytes of campaign", advice)
    return content, campaign.warnings


def _gathered(store: Store, maps: Maps) -> _Campaign:
    entries, warnings = [], []
    with store.transaction(writing=False) as moment:
        for name, kind in KINDS.items():
            for it in moment.read_all(kind):
                if isinstance(it, Damaged):
                    warnings.append(it.warning)
                else:
                    link = moment.link_of(kind, it.id)
                    link = link if re.fullmatch(_LINK, link or "") else None  # A damaged one opens nothing.
                    entries.append(_Entry(kind=name, id=it.id, data=_portable(kind, it.value), link=link))
        stored = moment.revisions(MAPS)
    for id, original in maps.originals.items():
        if original.where == "file" and id not in stored:
            try:
                revision, source = original.read()
                maps.get(id).graph(secrets=True)  # One map with a fault would make an import refuse them all.
            except OverlandError as error:
                warnings.append(f'The map "{id}" is left out. {error.detail}')
            else:
                data = {**source.model_dump(mode="json"), "copy_of": revision}
                entries.append(_Entry(kind=MAPS.name, id=id, data=data))
    known = {fold(id) for id in (*stored, *maps.originals)}
    for id in dict.fromkeys(entry.data["map"] for entry in entries if "map" in entry.data):
        if fold(id) not in known:
            warnings.append(f'The map "{id}" is left out: it is not stored, and its file was not given.')
    pictures = {}
    for entry in entries:
        try:
            if entry.kind == MAPS.name and (name := MapSource(**entry.data).stored_picture(entry.id) or ""):
                require_whole(name, content := maps.pictures.file(name).content())
                pictures[name] = b64encode(content).decode()
        except OverlandError as error:
            warnings.append(f'The picture of the map "{entry.id}" is left out. {error.detail}')
    return _Campaign(overland_campaign=1, documents=entries, pictures=pictures, warnings=warnings)


def import_campaign(store: Store, maps: Maps, content: bytes, *, replace: bool) -> CampaignImport:
    """Add all of a campaign, or none of it. Without `replace`, nothing that differs is overwritten."""
    documents, pictures = _read(content)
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
            moment.put(kind, id, value.model_copy(update=ours), moment.revision_of(kind, id))
            # A link that was revoked here stays revoked.
            if entry.link and present is None and moment.opened_by(entry.link) is None:
                moment.share(kind, id, entry.link)
        if clashes and not replace:
            named = clashes[:_MOST_NAMED] + [f"{len(clashes) - _MOST_NAMED} more"] * (
                len(clashes) > _MOST_NAMED
            )
            clash = f"The campaign has another version of {either(named, 'and')}."
            advice = "Nothing was imported. Import with the replace option to overwrite yours."
            raise OverlandError("conflict", f"{clash} {advice}", faults=[FieldFault((), clash)])
        for name, picture in pictures.items():
            maps.pictures.restore(name, picture)
    return counts


def _read(content: bytes) -> tuple[list[tuple[Kind[Any], _Entry, Any]], dict[str, bytes]]:
    data = parse_json(content, "The campaign file", "invalid_file")
    if not isinstance(data, dict) or "overland_campaign" not in data:
        raise OverlandError("invalid_file", "This is not a campaign file that Overland exported.")
    if data["overland_campaign"] != 1:
        raise OverlandError("invalid_file", "This campaign file needs a newer Overland.")
    campaign, documents, pictures = validated(_Campaign, data, "invalid_file"), [], {}
    for name, text in campaign.pictures.items():
        with suppress(ValueError):
            pictures[name] = b64decode(text)
        require_whole(name, pictures.get(name, b""))
    for entry in campaign.documents:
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
    return documents, pictures


def _served_file(maps: Maps, id: str) -> MapSource | None:
    original = maps.originals.get(id)
    with suppress(OverlandError):  # A file that is lost or has a fault is what a backup is for.
        return original.read()[1] if original and original.where == "file" else None
    return None


def _content(kind: Kind[Any], value: Model) -> object:
    return value.digest() if isinstance(value, MapSource) else _portable(kind, value)


def _portable(kind: Kind[Any], value: Model) -> dict[str, Any]:
    return value.model_dump(mode="json", exclude=set(kind.local))
