"""What a deletion takes with it."""

from collections.abc import Iterator

from overland.editing.names import names_in
from overland.maps.schema import Link, MapFile, NamedRoute
from overland.names import either, fold


def without_dependents(before: MapFile, after: MapFile) -> tuple[MapFile, list[str]]:
    """`after`, less whatever needs something that only `before` has; and a sentence for each such loss."""
    file = after.model_copy(deep=True)
    had, has = names_in(before), names_in(after)
    places, factions = had["place"] - has["place"], had["faction"] - has["faction"]
    losses = [*_prune_links(file, places, factions, had["zone"] - has["zone"])]
    # A link that has lost its name goes by its ends, and no route can keep to it by those.
    ways = (_followable(before) | {fold(link.called) for link in file.links}) - _followable(file)
    losses += [*_prune_routes(file, places, ways), *_clear_land(before, file)]
    return file, losses


def _followable(file: MapFile) -> set[str]:
    names = [*(link.name for link in file.links), *(path.name for path in file.paths)]
    return {fold(name) for name in names if name}


def _among(names: set[str], *spots: object) -> list[str]:
    return [spot for spot in spots if isinstance(spot, str) and fold(spot) in names]


def _called(link: Link) -> str:
    return f"The link {link.name}" if link.name else f"The link from {link.origin} to {link.to}"


def _prune_links(file: MapFile, places: set[str], factions: set[str], zones: set[str]) -> Iterator[str]:
    kept = []
    for link in file.links:
        if _among(places, link.origin, link.to):
            yield f"{_called(link)} is deleted."
            continue
        if _among(factions, link.faction):
            yield f"{_called(link)} is held by no one."
            link.faction = None
        if _among(zones, link.zone):
            yield f"{_called(link)} is in no zone."
            link.zone = None
        kept.append(link)
    file.links = kept


def _prune_routes(file: MapFile, places: set[str], ways: set[str]) -> Iterator[str]:
    kept: list[NamedRoute] = []
    for route in file.routes:
        if _among(places, route.origin, route.to):
            yield f"The named route {route.name} is deleted."
            continue
        if stops := _among(places, *route.via):
            yield f"The named route {route.name} no longer goes by {either(stops, 'or')}."
            route.via = [spot for spot in route.via if spot not in stops]
        if followed := _among(ways, *route.follow):
            yield f"The named route {route.name} no longer keeps to {either(followed, 'or')}."
            route.follow = [name for name in route.follow if name not in followed]
        kept.append(route)
    file.routes = kept


def _clear_land(before: MapFile, file: MapFile) -> Iterator[str]:
    for layer, fate in (("factions", "held by no one"), ("zones", "in no zone")):
        for symbol in _symbols(before, layer) - _symbols(file, layer):
            rows = getattr(file.layers, layer, None) or ""
            if tiles := rows.count(symbol):
                yield f"Its {tiles:,} tiles are {fate}." if tiles > 1 else f"Its one tile is {fate}."
                setattr(file.layers, layer, rows.replace(symbol, "."))


def _symbols(file: MapFile, layer: str) -> set[str]:
    owners = file.factions.values() if layer == "factions" else file.zones
    return {owner.symbol for owner in owners if owner.symbol}
