"""The maps that a server has: stored ones, then files that it was given, then the bundled ones."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from threading import Condition
from typing import Literal, NamedTuple

from cachetools import LRUCache, cached

import overland_data
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.names import either, fold, not_among, pick
from overland_api.storage.knowledge import forget_deleted_journeys, known
from overland_api.storage.maps.history import forget_history
from overland_api.storage.maps.pictures import Pictures
from overland_api.storage.maps.sources import MAPS, MapOutline, MapSource, Original, outline_of
from overland_api.storage.store import Document, Store, changed_meanwhile

_LARGE_MAPS_CACHED = 3
_OUTLINES_CACHED = 1_000


class MapSummary(MapOutline):
    id: str
    revision: str
    stored: bool
    """Whether it is in the server's store: uploaded, made there, or edited."""
    original: Literal["bundled", "file"] | None
    """The file that has this id. If the map is also stored, the edited copy is what is served."""
    original_changed: bool
    """Whether that file has changed since the copy was made."""


class Served(NamedTuple):
    world: Map
    revision: str
    source: MapSource
    stored: bool


def _room_for(served: Served) -> int:
    fullness = max(
        served.world.atlas.terrain.size / LIMITS.tiles, len(served.source.text) / LIMITS.file_bytes
    )
    return max(1, int(min(fullness, 1) * LIMITS.cached_maps / _LARGE_MAPS_CACHED))


class Maps:
    def __init__(self, store: Store, files: Sequence[Path] = (), pictures: Pictures | None = None) -> None:
        self._store, self.pictures = store, pictures or Pictures(store.home)
        ours = overland_data.bundled(overland_data.MAPS)
        given: dict[str, Path] = {}
        for path in files:
            if fold(str(path)) in map(fold, ours) and not path.is_file():
                continue
            if not path.exists():
                raise OverlandError("unknown_map", not_among(str(path), ours, "map file or bundled map"))
            if not given.setdefault(fold(path.stem), path).samefile(path):
                other = given[fold(path.stem)]
                raise OverlandError("invalid_request", f"{other} and {path} would have one id. Rename one.")
        self.originals = {path.stem: Original(path, "file", self.pictures) for path in given.values()}
        self.originals |= {
            id: Original(path, "bundled", self.pictures) for id, path in ours.items() if fold(id) not in given
        }
        # Both are keyed by revision, so an edit by another process is never served stale.
        self._cache: LRUCache[object, Served] = LRUCache(LIMITS.cached_maps, _room_for)
        self._building = Condition()
        build = partial(_build, self.pictures)
        self._built = cached(self._cache, key=lambda *found: found[:2], condition=self._building)(build)
        self._summary = cached(LRUCache(_OUTLINES_CACHED), condition=Condition())(self._summarise)

    def get(self, name: str) -> Map:
        """With all that the party has learned on its journeys."""
        return known(self._store, self.served(name).world)

    def if_built(self, name: str) -> Map | None:
        id, revision, _ = self._find(name)
        with self._building:
            served = self._cache.get((id, revision))
        return known(self._store, served.world) if served else None

    def served(self, name: str) -> Served:
        return self._built(*self._find(name))

    def summary(self, name: str) -> MapSummary:
        revisions = self._store.revisions(MAPS)
        id = pick(name, {**revisions, **self.originals}, "map", "unknown_map")
        return self._summary(id, revisions.get(id), self._original_revision(id))

    def summaries(self) -> list[MapSummary]:
        """Of all that can be read. A file that is being edited may have a fault for a while."""
        files = [id for id, original in self.originals.items() if original.where == "file"]
        found = []
        for id in dict.fromkeys([*files, *self._store.revisions(MAPS), *self.originals]):
            with suppress(OverlandError):
                found.append(self.summary(id))
        return found

    def add(self, text: str, name: str) -> MapSummary:
        """Store a map under an id that is made from `name` and is not taken."""
        stem = "-".join(re.findall(r"\w+", fold(name)))[:60] or "map"
        source = MapSource(text=text)
        world = source.proved(stem, self.pictures)
        with self._store.transaction() as store:
            taken = {fold(id) for id in (*store.revisions(MAPS), *self.originals)}
            ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            document = store.put(MAPS, next(id for id in ids if fold(id) not in taken), source, None)
        world.id = document.id
        return self._written(world, document)

    def served_at(self, name: str, revision: str | None) -> Served:
        served = self.served(name)
        if revision not in (None, served.revision):
            raise changed_meanwhile("map")
        return served

    def replace(self, before: Served, text: str, alongside: Callable[[Store, Map, str], None]) -> MapSummary:
        """Replace a map's text, if it is still as it was `before`. No file is ever written.

        `alongside` runs in the same transaction, with the new map and its revision.
        """
        id, copy_of = before.world.id, before.source.copy_of if before.stored else before.revision
        source = before.source.model_copy(update={"text": text, "copy_of": copy_of})
        world = source.proved(id, self.pictures)
        with self._store.transaction() as store:
            document = store.put(MAPS, id, source, before.revision if before.stored else None)
            alongside(store, world, document.revision)
        return self._written(world, document)

    def delete(self, name: str) -> None:
        with self._store.transaction() as store:
            stored = store.revisions(MAPS)
            id = pick(name, {**stored, **self.originals}, "map", "unknown_map")
            if id not in stored:
                raise OverlandError("conflict", f'"{id}" is served from a file, and has no edits to delete.')
            if id not in self.originals and (users := Counter(store.on_map(id))):
                counts = [f"{number} {kind}{'s' * (number > 1)}" for kind, number in users.items()]
                raise OverlandError("conflict", f"First delete the {either(counts, 'and')} on this map.")
            store.delete(MAPS, id)
            forget_history(store, id)
            if id not in self.originals:
                forget_deleted_journeys(store, id)

    def _find(self, name: str) -> tuple[str, str, Store | MapSource]:
        """Its id, its revision, and where to get its text."""
        revisions = self._store.revisions(MAPS)
        id = pick(name, {**revisions, **self.originals}, "map", "unknown_map")
        return (id, revisions[id], self._store) if id in revisions else (id, *self.originals[id].read())

    def _written(self, world: Map, document: Document[MapSource]) -> MapSummary:
        """The summary of this write, even if another has already followed it."""
        served = Served(world, document.revision, document.value, True)
        return self._describe(self._built(world.id, document.revision, served))

    def _original_revision(self, id: str) -> str | None:
        with suppress(OverlandError, KeyError):
            return self.originals[id].read()[0]
        return None

    def _summarise(self, id: str, *_revisions: str | None) -> MapSummary:
        return self._describe(self.served(id))

    def _describe(self, served: Served) -> MapSummary:
        id = served.world.id
        original = self.originals.get(id)
        changed = (
            served.stored and original is not None and self._original_revision(id) != served.source.copy_of
        )
        state = {
            "stored": served.stored,
            "original": original and original.where,
            "original_changed": changed,
        }
        return MapSummary.model_validate(
            {**outline_of(served.world), "id": id, "revision": served.revision, **state}
        )


def _build(pictures: Pictures, id: str, revision: str, origin: Store | MapSource | Served) -> Served:
    if isinstance(origin, Served):
        return origin
    if isinstance(origin, MapSource):
        return Served(origin.build(id, pictures), revision, origin, False)
    document = origin.get(MAPS, id)
    return Served(document.value.build(id, pictures), document.revision, document.value, True)
