"""A map file as the party knows it. Two that differ only in their secrets give equal ones."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.errors import OverlandError
from overland.maps.atlas import NONE, Atlas
from overland.maps.fog import layer_text
from overland.maps.schema import Faction, Layers, Link, MapFile, NamedRoute, Place, TilePath, Zone
from overland.models import Model, Spot
from overland.names import fold

# What the party may know of each part. A key that is added to the format is secret until it is listed here.
_PUBLIC: dict[type[Model], tuple[str, ...]] = {
    MapFile: ("format", "name", "ruleset", "grid", "scale", "numbering", "calendar", "climate"),
    Faction: ("name", "stance", "colour"),
    Place: (
        *("name", "at", "position", "fuel", "refills", "hostile", "lodging", "station", "junction"),
        *("transport", "boarding_hours", "fuel_price"),
    ),
    Link: (
        *("name", "origin", "to", "segments", "days", "miles", "km", "terrain"),
        *("one_way", "road", "off_road", "off_road_for", "rumour", "transport", "current", "closed"),
    ),
    NamedRoute: ("name", "origin", "to", "via", "follow", "rumour"),
    TilePath: ("kind", "name", "tiles", "current", "closed"),
    Zone: ("name", "climate", "closed"),
}
_LISTS = ("places", "links", "paths", "zones", "routes")
_FIRST_SYMBOL = 0x4E00  # a long run of printable letters


def name_of(part: Any) -> str:
    """What a place, link, path, zone or route is revealed by."""
    return part.called if isinstance(part, Link) else part.name or ""


def names_on(atlas: Atlas) -> set[str]:
    """Of all its places, links, paths, zones, routes and factions."""
    parts = (part for key in _LISTS for part in getattr(atlas.file, key))
    return {*map(name_of, parts), *map(atlas.faction_name, atlas.file.factions)} - {""}


def revealed(file: MapFile, found: Iterable[str]) -> MapFile:
    """The file with the things that have these names no longer hidden."""
    wanted = set(map(fold, found)) - {""}

    def shown(part: Any, *names: str) -> Any:
        is_found = part.hidden and not wanted.isdisjoint(map(fold, names))
        return part.model_copy(update={"hidden": False}) if is_found else part

    lists = {key: [shown(part, name_of(part)) for part in getattr(file, key)] for key in _LISTS}
    factions = {key: shown(faction, key, faction.name or "") for key, faction in file.factions.items()}
    return file.model_copy(update={**lists, "factions": factions})


def known_file(atlas: Atlas, seen: NDArray[np.bool_] | None = None) -> MapFile:
    """The file without what is hidden, and without notes, ratings, encounter tables and house rules.

    Under fog, `seen` is the tiles that the party truly knows, which leaves out those that it has wrong.
    """
    file = atlas.file
    factions = [key for key, faction in file.factions.items() if not faction.hidden]
    zones = [index for index, zone in enumerate(file.zones) if zone.name and not zone.hidden]
    zone = np.where(True if seen is None else seen, _open_zones(atlas, zones), NONE)
    paths = [path for path in file.paths if not path.hidden]
    names = {place.name for place in file.places if not place.hidden}
    links = [link for link in file.links if not link.hidden and {link.origin, link.to} <= names]
    # A layer holds one zone on a tile, so where they overlap each also lists its tiles.
    land = {index: atlas.zone_tiles(index) & (True if seen is None else seen) for index in zones}
    is_shared = sum(land.values(), np.zeros_like(zone)) > 1
    if seen is not None:
        crossed = {link.zone for link in links}
        zones = [index for index in zones if land[index].any() or file.zones[index].name in crossed]
        # A faction whose land is all under fog has not been heard of.
        met = {key for index, key in enumerate(file.factions) if (atlas.faction == index).any()}
        factions = [key for key in factions if key in met or any(link.faction == key for link in links)]
    joined = {end for link in links for end in (link.origin, link.to)}
    # A junction with no known way through it would mark where the hidden ones meet.
    places = [p for p in file.places if p.name in names and (p.name in joined or not p.junction)]
    ways = {name for name in (*(path.name for path in paths), *(link.name for link in links)) if name}
    standing = {place.name for place in places}
    routes = [
        route
        for route in file.routes
        if not route.hidden
        and ways.issuperset(route.follow)
        and all(is_on_map(atlas, stop, standing) for stop in (route.origin, *route.via, route.to))
    ]
    legend, zone_names = _legend(atlas), {file.zones[index].name for index in zones}
    known = {
        **_public(file),
        **_terrains(atlas, links, legend),
        "factions": {key: _public(file.factions[key], symbol=_symbol(n)) for n, key in enumerate(factions)},
        "zones": [
            _public(
                file.zones[index], symbol=_symbol(n), tiles=np.argwhere((land[index] & is_shared).T).tolist()
            )
            for n, index in enumerate(zones)
        ],
        "places": [_public(place) for place in places],
        "links": [
            _public(
                link,
                faction=link.faction if link.faction in factions else None,
                zone=link.zone if link.zone in zone_names else None,
            )
            for link in links
        ],
        "routes": [_public(route) for route in routes],
        "paths": [_public(path) for path in paths],
    }
    if file.layers:
        keys = list(file.factions)
        known["layers"] = Layers(
            terrain=layer_text(
                np.array([legend.get(n, ".") for n in range(len(atlas.terrain_names))])[atlas.terrain]
            ),
            roads=layer_text(np.where(atlas.roads, "=", ".")),
            factions=_layer(atlas.faction, len(keys), map(keys.index, factions)),
            zones=_layer(zone, len(file.zones), zones),
            known=None if atlas.known is None else layer_text(np.where(atlas.known, "x", ".")),
        )
    elif not places:
        known["places"] = [Place(name="Somewhere", junction=True)]  # A map cannot be empty.
    return MapFile.model_validate(known)


def for_players(known: Atlas, true: Atlas) -> Atlas:
    """The party's atlas, with as much of the GM's own picture as it may see."""
    placed, known = true.file.picture, replace(known, days_passed=true.days_passed)
    if placed is None or placed.hidden or true.picture is None:
        return replace(known, for_players=True)
    pictured = np.ones_like(true.roads)
    for mask in (true.known, true.pictured):
        pictured &= True if mask is None else mask
    # Where the party's map is wrong, the picture would put it right.
    for mistake in true.file.mistakes:
        truly = true.place_tiles.get(mistake.place or "")
        for x, y in (*map(true.tile, mistake.tiles), *([truly] if truly else [])):
            pictured[y, x] = False
    name = "map.jpg"  # The file's own name may tell something.
    return replace(
        known,
        file=known.file.model_copy(update={"picture": placed.model_copy(update={"file": name})}),
        picture=replace(true.picture, name=name),
        pictured=None if pictured.all() else pictured,
        for_players=True,
    )


def is_on_map(atlas: Atlas, spot: Spot, places: Collection[str] | None = None) -> bool:
    """Whether a spot is one of the map's tiles or places; if `places` is given, one of those."""
    try:
        found = atlas.locate(spot)
    except OverlandError:
        return False
    return places is None or not isinstance(found, Place) or found.name in places


def _public(part: Model, **more: object) -> dict[str, object]:
    return {key: getattr(part, key) for key in _PUBLIC[type(part)]} | more


def _symbol(number: int) -> str:
    return chr(_FIRST_SYMBOL + number)


def _legend(atlas: Atlas) -> dict[int, str]:
    """A symbol for each terrain on the tiles, in an order that owes nothing to the GM's own legend."""
    used, first = np.unique(atlas.terrain, return_index=True)
    return {index: _symbol(number) for number, index in enumerate(used[np.argsort(first)].tolist())}


def _terrains(atlas: Atlas, links: list[Link], symbols: dict[int, str]) -> dict[str, object]:
    """Only those in sight: a terrain's name may be all about a hidden link."""
    file, legend = atlas.file, {symbol: atlas.terrain_names[index] for index, symbol in symbols.items()}
    seen = {fold(name) for name in (*legend.values(), *_link_terrains(links))}
    return {
        "legend": legend,
        "terrains": {name: ruled for name, ruled in file.terrains.items() if fold(name) in seen},
        "colours": {name: colour for name, colour in file.colours.items() if fold(name) in seen},
    }


def _link_terrains(links: list[Link]) -> Iterator[str]:
    for link in links:
        yield from link.segments or ()
        yield from [link.terrain] if link.terrain else ()


def _open_zones(atlas: Atlas, known: list[int]) -> NDArray[np.int32]:
    """The zone of each tile, had the others never been drawn: they must leave no holes in these."""
    zone = np.full_like(atlas.zone, NONE)
    for index in known:
        zone[atlas.zone_tiles(index)] = index
    return zone


def _layer(owners: NDArray[np.int32], count: int, known: Iterable[int]) -> str:
    symbols = np.full(count + 1, ".")  # NONE indexes the last
    for number, index in enumerate(known):
        symbols[index] = _symbol(number)
    return layer_text(symbols[owners])
