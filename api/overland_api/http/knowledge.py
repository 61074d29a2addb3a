"""All that the party knows: its map, the rules without the GM's own encounters, and its sketch."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from overland.costs.world import Map, parse_map
from overland.errors import OverlandError
from overland.maps.atlas import Atlas
from overland.maps.schema import Place
from overland.maps.secrets import known_file
from overland.maps.writing import map_text
from overland.present.drawing.layout import place_positions
from overland.rules.loading import parse_ruleset
from overland.rules.rulebook import Rulebook
from overland.rules.schema import QUANTITIES
from overland_api.storage.kept_rules import ruleset_text
from overland_api.storage.maps import Maps

_ENCOUNTER_SECTIONS = ("tables", "kinds", "procedure")
_ENCOUNTER_QUANTITIES = QUANTITIES[QUANTITIES.index("rolls") :]
_NO_LENGTH = dict.fromkeys(("segments", "days", "miles", "km", "terrain"))
_KEPT_PER_MAP, _ANSWERS_KEPT = 2, 24
Answer = TypeVar("Answer")


class Knowledge:
    def __init__(self, map: Map) -> None:
        self.map = map
        """To price on."""
        self._answers: LRUCache[Hashable, Any] = LRUCache(_ANSWERS_KEPT)
        self._lock = Lock()

    def remembered(self, key: Hashable, work: Callable[[], Answer]) -> Answer:
        """A table of players all ask the same things."""
        with self._lock:
            answer: Answer | None = self._answers.get(key)
        if answer is None:
            answer = work()
            with self._lock:
                self._answers[key] = answer
        return answer

    @cached_property
    def sketch(self) -> Atlas:
        """To draw. Links have no lengths, and a pointcrawl's positions tell direction but not distance."""
        atlas = self.map.atlas
        places = atlas.file.places if atlas.file.grid else _evenly_spread(atlas.file.places)
        positions = place_positions(_redrawn(atlas, places, {**_NO_LENGTH, "days": 1}))
        placed = [place.model_copy(update={"position": positions[place.name]}) for place in places]
        return _redrawn(atlas, placed, _NO_LENGTH)


_known: WeakKeyDictionary[Map, LRUCache[frozenset[str], Knowledge]] = WeakKeyDictionary()
_known_lock = Lock()


def knowledge_of(world: Map, found: frozenset[str] = frozenset()) -> Knowledge:
    """`found` names the hidden things that the party has discovered."""
    with _known_lock:
        kept = _known.setdefault(world, LRUCache(_KEPT_PER_MAP))
        knowledge = kept.get(found)
    if knowledge is None:
        text = map_text(known_file(world.atlas, found))
        knowledge = Knowledge(parse_map(text, world.id, rules=_by_the_book(world.rules)))
        with _known_lock:
            knowledge = kept.setdefault(found, knowledge)
    return knowledge


def knowledge_for_players(maps: Maps, map_id: str, found: frozenset[str] = frozenset()) -> Knowledge:
    """As `knowledge_of`, but a fault in the GM's map is not told, since it may quote a secret."""
    try:
        return knowledge_of(maps.get(map_id), found)
    except OverlandError:
        raise OverlandError(
            "conflict", "The map cannot be shown just now. Ask the GM to look at it."
        ) from None


def _by_the_book(rules: Rulebook) -> Rulebook:
    """House rules on movement and supplies hold. Those on what is met, and how, are the GM's secret."""
    if not rules.house_rules:
        return rules
    house, book = rules.document, rules.base_document
    document: dict[str, Any] = {key: value for key, value in house.items() if key not in _ENCOUNTER_SECTIONS}
    document |= {key: book[key] for key in _ENCOUNTER_SECTIONS if key in book}
    document["modifiers"] = {
        quantity: source["modifiers"][quantity]
        for quantity in QUANTITIES
        if quantity in (source := book if quantity in _ENCOUNTER_QUANTITIES else house)["modifiers"]
    }
    document["terrain"] = {
        name: {key: value for key, value in terrain.items() if key != "table"}
        | {key: value for key, value in book["terrain"].get(name, {}).items() if key == "table"}
        for name, terrain in house["terrain"].items()
    }
    return parse_ruleset(ruleset_text(document), rules.id)


def _evenly_spread(places: list[Place]) -> list[Place]:
    """Each keeps only its rank from west to east, and from north to south."""
    given = [place.position for place in places if place.position]
    across, down = ({at: rank for rank, at in enumerate(sorted({p[axis] for p in given}))} for axis in (0, 1))
    return [
        place.model_copy(update={"position": (float(across[at[0]]), float(down[at[1]]))})
        if (at := place.position)
        else place
        for place in places
    ]


def _redrawn(atlas: Atlas, places: list[Place], length: dict[str, Any]) -> Atlas:
    links = [link.model_copy(update=length) for link in atlas.file.links]
    return replace(atlas, file=atlas.file.model_copy(update={"places": places, "links": links}))
