"""Where a map says that each transport can be had."""

from collections.abc import Iterable

from overland.maps.schema import Link, Place
from overland.names import fold


def listings(places: Iterable[Place], links: Iterable[Link]) -> list[tuple[str, str]]:
    """Each place with the folded name of each transport that it lists, or that one of its links does."""
    own = [(place.name, name) for place in places for name in place.transport]
    linked = [(end, name) for link in links for end in (link.origin, link.to) for name in link.transport]
    return list(dict.fromkeys((place, fold(name)) for place, name in (*own, *linked)))
