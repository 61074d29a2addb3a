"""The map and the rules as the party knows them. What is worked out from them alone gives no secret away."""

from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import tomlkit
from cachetools import cached

from overland.costs.request import PlanRequest
from overland.costs.world import Map
from overland.maps.reading import Faults, atlas_of
from overland.maps.secrets import is_on_map, known_file, name_of
from overland.names import fold
from overland.rules.loading import parse_ruleset
from overland.rules.rulebook import Rulebook
from overland.rules.schema import QUANTITIES

_ENCOUNTER_SECTIONS = ("tables", "kinds", "procedure")
_ENCOUNTER_QUANTITIES = QUANTITIES[QUANTITIES.index("rolls") :]
Request = TypeVar("Request", bound=PlanRequest)


@cached(WeakKeyDictionary(), key=lambda world: world)
def party_map(world: Map) -> Map:
    """Two maps that differ only in their secrets give equal ones."""
    return Map(world.id, atlas_of(known_file(world.atlas), Faults()), _by_the_book(world.rules))


def party_request(world: Map, request: Request) -> Request:
    """A request to put to the party's map: without what it avoids, closes or befriends in secret."""
    atlas, avoid = party_map(world).atlas, request.avoid
    ways = {fold(name_of(way)) for way in (*atlas.file.paths, *atlas.file.links)}
    factions = {fold(name) for key in atlas.file.factions for name in (key, atlas.faction_name(key))}
    terrains = set(map(fold, (*atlas.terrain_names, *world.rules.terrain)))
    avoided = {
        "tiles": [spot for spot in avoid.tiles if is_on_map(atlas, spot)],
        "near": [near for near in avoid.near if is_on_map(atlas, near.place)],
        "links": [name for name in avoid.links if fold(name) in ways],
        "factions": [name for name in avoid.factions if fold(name) in factions],
        "terrain": [name for name in avoid.terrain if fold(name) in terrains],
    }
    closures = [
        closure
        for closure in request.closures
        if (closure.place is None or is_on_map(atlas, closure.place))
        and (closure.link is None or fold(closure.link) in ways)
        and (closure.faction is None or fold(closure.faction) in factions)
    ]
    stances = {name: stance for name, stance in request.stances.items() if fold(name) in factions}
    changes = {"avoid": avoid.model_copy(update=avoided), "closures": closures, "stances": stances}
    return request.model_copy(update={**changes, "secrets": False})


def _by_the_book(rules: Rulebook) -> Rulebook:
    """House rules on movement and supplies hold. Those on what is met, and how, are the GM's secret."""
    if not rules.house_rules:
        return rules
    house, book = rules.document, rules.base_document
    document: dict[str, Any] = {
        key: value for key, value in house.items() if key not in (*_ENCOUNTER_SECTIONS, "extends")
    }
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
    return parse_ruleset(tomlkit.dumps(document), rules.id)
