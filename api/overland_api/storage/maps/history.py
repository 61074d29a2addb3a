"""The edits of a map that can be undone and redone. They stay on this machine, out of the campaign file."""

import secrets

from overland.editing.renaming import Rename
from overland.models import Model, Text
from overland_api.storage.store import Kind, Store

MOST_STEPS = 100
MOST_CHARACTERS = 32 * 2**20


class Edit(Model):
    title: Text
    renames: list[Rename] = []
    """Those that taking this step makes."""


class Step(Edit):
    text_id: str
    """The document that holds the map file on the other side of the step."""
    characters: int


class History(Model):
    revision: str
    """Of the map. If that has been replaced in some other way, the steps no longer apply."""
    undo: list[Step] = []
    redo: list[Step] = []
    """In both lists, the next to take is the last."""


class MapText(Model):
    text: str


HISTORIES = Kind("map history", History)
MAP_TEXTS = Kind("map text", MapText)


def history_of(store: Store, map_id: str, revision: str) -> History:
    found = store.find(HISTORIES, map_id)
    return found.value if found and found.value.revision == revision else History(revision=revision)


def step_back(store: Store, map_id: str, edit: Edit, text: str) -> Step:
    """The step that takes an edit back, to the map's `text` from before it."""
    renames = [rename.undone() for rename in reversed(edit.renames)]
    kept = store.put(MAP_TEXTS, f"{map_id}/{secrets.token_hex(6)}", MapText(text=text), None)
    return Step(title=edit.title, renames=renames, text_id=kept.id, characters=len(text))


def keep_history(store: Store, map_id: str, history: History) -> None:
    """Without its oldest steps, if there are too many. The newest is kept whatever its size."""
    undo = history.undo[-MOST_STEPS:]
    while len(undo) > 1 and sum(step.characters for step in undo) > MOST_CHARACTERS:
        undo = undo[1:]
    store.put(
        HISTORIES, map_id, history.model_copy(update={"undo": undo}), store.revision_of(HISTORIES, map_id)
    )
    _keep_texts(store, map_id, {step.text_id for step in (*undo, *history.redo)})


def forget_history(store: Store, map_id: str) -> None:
    _keep_texts(store, map_id, set())
    if store.revision_of(HISTORIES, map_id):
        store.delete(HISTORIES, map_id)


def _keep_texts(store: Store, map_id: str, ids: set[str]) -> None:
    for id in store.revisions(MAP_TEXTS).keys() - ids:
        if id.startswith(f"{map_id}/"):
            store.delete(MAP_TEXTS, id)
