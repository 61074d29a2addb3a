"""The names that a map gives, and the keys under which maps, requests, offers and journeys use them."""

from collections.abc import Iterator
from typing import Literal

from overland.maps.schema import MapFile
from overland.names import fold

NameKind = Literal["place", "way", "route", "faction", "zone", "terrain"]
"""A way is a link, road, river or railway."""

_KEYS: dict[NameKind, tuple[str, ...]] = {
    "place": (
        *("from", "to", "via", "place", "tiles"),
        *("at", "came_from", "believed", "between", "rolled_today", "found"),
    ),
    "route": ("route",),
    "way": ("link", "links", "follow", "found", "route"),
    "faction": ("faction", "factions", "stances", "found"),
    "zone": ("zone", "zone_weather", "found"),
    "terrain": ("terrain", "segments", "refill_at"),
}
KINDS_UNDER = {
    key: tuple(kind for kind, keys in _KEYS.items() if key in keys) for keys in _KEYS.values() for key in keys
}
"""What a name under each key may be, likeliest first. A new field under such a key follows renames too."""
TABLES_BY_NAME = ("stances", "zone_weather")
"""Keys whose table has names for its own keys."""


def names_in(file: MapFile) -> dict[NameKind, set[str]]:
    """Folded."""
    names: dict[NameKind, list[str | None]] = {
        "place": [place.name for place in file.places],
        "way": [*(link.called for link in file.links), *(path.name for path in file.paths)],
        "route": [route.name for route in file.routes],
        "faction": [*file.factions, *(faction.name for faction in file.factions.values())],
        "zone": [zone.name for zone in file.zones],
        "terrain": [*file.legend.values(), *file.terrains],
    }
    return {kind: {fold(name) for name in given if name} for kind, given in names.items()}


def names_used(data: object, key: str = "") -> Iterator[tuple[NameKind, str]]:
    """Each name in JSON data, folded, with each kind that it may be of."""
    if isinstance(data, str):
        yield from ((kind, fold(data)) for kind in KINDS_UNDER.get(key, ()))
    elif isinstance(data, dict) and key not in TABLES_BY_NAME:
        for inner, value in data.items():
            yield from names_used(value, inner)
    elif isinstance(data, list | dict):
        for item in data:
            yield from names_used(item, key)
