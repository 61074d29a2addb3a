"""An edit of a map, with all that it touches: its history, and the offers and journeys on it."""

from collections.abc import Iterator
from typing import Any, Literal

from tomlkit.exceptions import TOMLKitError

from overland.costs.world import Map
from overland.editing.deleting import without_dependents
from overland.editing.following import Following
from overland.editing.renaming import with_renames
from overland.errors import FieldFault, OverlandError
from overland.maps.schema import MapFile
from overland.maps.writing import map_text
from overland.models import AnyModel, validated
from overland.names import fold
from overland.play.journeys.viewing import has_arrived
from overland_api.storage.journeys import JOURNEYS
from overland_api.storage.knowledge import KNOWLEDGE
from overland_api.storage.maps.history import MAP_TEXTS, Edit, History, history_of, keep_history, step_back
from overland_api.storage.maps.serving import Maps, MapSummary
from overland_api.storage.records import BALLOTS, OFFERS
from overland_api.storage.store import Document, Kind, Store, changed_meanwhile

OnDelete = Literal["leave", "refuse", "cascade"]
_MOST_LOSSES_TOLD = 12


def edit_map(
    maps: Maps, name: str, revision: str, file: MapFile, edit: Edit, on_delete: OnDelete
) -> MapSummary:
    before = maps.served_at(name, revision)
    id, old = before.world.id, before.world.atlas.file
    file, losses = with_renames(old, file, edit.renames), list[str]()
    if on_delete != "leave":
        file, losses = without_dependents(old, file)

    def alongside(store: Store, world: Map, written: str) -> None:
        following = Following(before.world, world, edit.renames)
        if on_delete == "refuse" and (told := [*_broken(store, id, following), *losses]):
            raise _in_use(told)
        _follow(store, id, following)
        undo = [*history_of(store, id, revision).undo, step_back(store, id, edit, before.source.text)]
        keep_history(store, id, History(revision=written, undo=undo))

    return maps.replace(before, _text_of(file), alongside)


def take_step(
    maps: Maps, store: Store, name: str, revision: str | None, direction: Literal["undo", "redo"]
) -> MapSummary:
    before = maps.served_at(name, revision)
    id, opposite = before.world.id, "redo" if direction == "undo" else "undo"
    history = history_of(store, id, before.revision)
    if not getattr(history, direction):
        return maps.summary(id)
    *rest, step = getattr(history, direction)
    if (kept := store.find(MAP_TEXTS, step.text_id)) is None:
        raise changed_meanwhile("map")

    def alongside(store: Store, world: Map, written: str) -> None:
        _follow(store, id, Following(before.world, world, step.renames))
        back = [*getattr(history, opposite), step_back(store, id, step, before.source.text)]
        keep_history(store, id, History(revision=written, **{direction: rest, opposite: back}))

    return maps.replace(before, kept.value.text, alongside)


def _text_of(file: MapFile) -> str:
    try:
        return map_text(file)
    except TOMLKitError:
        raise OverlandError("invalid_map", "rules: a map file cannot hold null. Leave the key out.") from None


def _in_use(losses: list[str]) -> OverlandError:
    told = losses[:_MOST_LOSSES_TOLD]
    if more := len(losses) - len(told):
        told.append(f"And {more:,} more.")
    detail = f'This would take more with it. {" ".join(told)} To go ahead, send "on_delete": "cascade".'
    return OverlandError("in_use", detail, faults=[FieldFault((), text) for text in told])


def _on_map(store: Store, kind: Kind[Any], id: str, following: Following) -> list[Document[Any]]:
    return [it for it in store.all(kind) if fold(it.value.map) == fold(id)] if following.matters else []


def _broken(store: Store, id: str, following: Following) -> Iterator[str]:
    for offer in _on_map(store, OFFERS, id, following):
        if following.breaks(offer.value.model_dump(mode="json")):
            yield f'The offer "{offer.value.title}" may lose routes.'
    for journey in _on_map(store, JOURNEYS, id, following):
        record = journey.value
        ahead = [record.course, record.state, *record.way[record.state.taken :]]
        if not has_arrived(record) and following.breaks({"": [it.model_dump(mode="json") for it in ahead]}):
            yield f'The journey "{record.name}" will need a new plan.'


def _follow(store: Store, id: str, following: Following) -> None:
    if following.matters and (kept := store.find(KNOWLEDGE, id)):
        _put(store, KNOWLEDGE, kept, following.follow(kept.value.model_dump(mode="json")))
    for journey in _on_map(store, JOURNEYS, id, following):
        _put(store, JOURNEYS, journey, following.follow(journey.value.model_dump(mode="json")))
    for offer in _on_map(store, OFFERS, id, following):
        data = following.follow(offer.value.model_dump(mode="json"))
        # An option that goes by its route's name follows it, with its votes, unless another has the new one.
        names, taken = {}, {fold(option.name) for option in offer.value.options}
        for old, new in zip(offer.value.options, data["options"], strict=True):
            if old.named and old.name == old.route and fold(new["route"]) not in taken - {fold(old.name)}:
                names[old.name] = new["name"] = new["route"]
        _put(store, OFFERS, offer, data)
        if ballot := store.find(BALLOTS, offer.id):
            votes = ballot.value.model_dump(mode="json")
            for vote in votes["votes"]:
                vote["option"] = names.get(vote["option"], vote["option"])
            _put(store, BALLOTS, ballot, votes)


def _put(store: Store, kind: Kind[AnyModel], document: Document[AnyModel], data: dict[str, Any]) -> None:
    if (value := validated(kind.model, data)) != document.value:
        store.put(kind, document.id, value, document.revision)
