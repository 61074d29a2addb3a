"""The map and the rules as the party knows them. What is worked out from them alone gives no secret away."""

from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import tomlkit
from cachetools import cached

from overland.costs.request import PlanRequest, Stop
from overland.costs.world import Map
from overland.maps.fog import believed
from overland.maps.reading import Faults, atlas_of
from overland.maps.schema import Faction, Place
from overland.maps.secrets import for_players, is_on_map, known_file, name_of
from overland.models import Spot
from overland.names import fold
from overland.rules.loading import parse_ruleset
from overland.rules.rulebook import Rulebook
from overland.rules.schema.modifiers import QUANTITIES

_ENCOUNTER_SECTIONS = ("tables", "kinds", "procedure")
_ENCOUNTER_KEYS = ("table", "activity", "checks")
_ENCOUNTER_QUANTITIES = QUANTITIES[QUANTITIES.index("rolls") :]
Request = TypeVar("Request", bound=PlanRequest)


@cached(WeakKeyDictionary(), key=lambda world: world)
def party_map(world: Map) -> Map:
    """Two maps that differ only in their secrets give equal ones."""
    atlas, terrain = world.atlas, world.rules.terrain
    ground = {fold(name) for name, kind in terrain.items() if not kind.barrier}
    names = [*atlas.terrain_names, *(mistake.terrain for mistake in atlas.file.mistakes if mistake.terrain)]
    passable = [name for name in names if fold(atlas.counts_as(name)) in ground]
    file = known_file(believed(atlas, passable, next(iter(terrain))), atlas.known)
    known = for_players(atlas_of(file, Faults()), atlas)
    return Map(world.id, known, _by_the_book(world.rules))


def hides_costs(world: Map, secrets: bool) -> bool:
    """Whether something that is hidden, under fog or mistaken can change a route."""
    atlas, file = world.atlas, world.atlas.file
    parts: list[Any] = [*file.factions.values(), *file.zones]
    if secrets:
        parts += [*file.places, *file.links, *file.paths, *file.routes]
    else:
        parts += [*(it for it in file.places if it.hostile), *(it for it in file.paths if it.kind == "river")]
    has_fog = atlas.known is not None and not atlas.known.all()
    return not atlas.for_players and (has_fog or bool(file.mistakes) or any(part.hidden for part in parts))


def differs(world: Map, request: PlanRequest) -> bool:
    """Whether the request's plan is to start from the party's own."""
    file = world.atlas.file
    rated: list[Any] = [*file.zones, *file.links]
    has_ratings = (
        bool(world.rules.house_rules)
        or any(it.table or it.entrenchment != Faction().entrenchment for it in file.factions.values())
        or any(it.table or it.activity is not None for it in rated)
    )
    return (
        request.view == "party"
        or hides_costs(world, request.secrets)
        or any(closure.hidden for closure in request.closures)
        or (request.view == "both" and has_ratings)
    )


def in_view(world: Map, request: Request) -> tuple[Map, Request]:
    """The map that the request's `view` names, and the request to put to it."""
    return (party_map(world), party_request(world, request)) if request.view == "party" else (world, request)


def party_request(world: Map, request: Request) -> Request:
    """A request to put to the party's map: without what it avoids, closes or befriends in secret.

    A stop at a place that lies under fog becomes a stop at its tile.
    """

    def known(spot: Spot, is_there: bool = False) -> Spot:
        place = world.atlas.locate(spot) if is_on_map(world.atlas, spot) else None
        if not isinstance(place, Place) or place.hidden or place.at is None:
            return spot
        tile, theirs = world.atlas.place_tiles[place.name], atlas.place_tiles.get(place.name)
        return tile if theirs is None or (is_there and theirs != tile) else spot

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
        if not closure.hidden
        and (closure.place is None or is_on_map(atlas, closure.place))
        and (closure.link is None or fold(closure.link) in ways)
        and (closure.faction is None or fold(closure.faction) in factions)
    ]
    stances = {name: stance for name, stance in request.stances.items() if fold(name) in factions}
    zones = {fold(zone.name or "") for zone in atlas.file.zones}
    forecasts = {name: days for name, days in request.zone_weather.items() if fold(name) in zones}
    changes = {
        "zone_weather": forecasts,
        "avoid": avoid.model_copy(update=avoided),
        "closures": closures,
        "stances": stances,
    }
    via = [
        it.model_copy(update={"place": known(it.place)}) if isinstance(it, Stop) else known(it)
        for it in request.via
    ]
    stops = {
        "parked": {
            name: known(at, is_there=True)
            for name, at in request.parked.items()
            if is_on_map(atlas, known(at))
        },
        "origin": known(request.origin, is_there=True),
        "via": via,
        "to": request.to and known(request.to),
    }
    return request.model_copy(update={**changes, **stops, "secrets": False, "view": "gm"})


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
    for name, transport in document.get("transport", {}).items():
        known = {
            key: it for key, it in book.get("transport", {}).get(name, {}).items() if key in _ENCOUNTER_KEYS
        }
        own = {key: it for key, it in transport.items() if key not in _ENCOUNTER_KEYS}
        document["transport"] = {**document["transport"], name: own | known}
    return parse_ruleset(tomlkit.dumps(document), rules.id)
