"""What a map says of transport that cannot work as it stands."""

from collections import Counter
from collections.abc import Iterator

from overland.costs.world import Map
from overland.names import fold, not_among
from overland.present.checking.ways import Ways
from overland.words import spoken


def _listings(world: Map) -> Iterator[tuple[str, str]]:
    """Each place with each transport that can be had there."""
    file = world.atlas.file
    yield from ((place.name, name) for place in file.places for name in place.transport)
    yield from ((end, name) for it in file.links for end in (it.origin, it.to) for name in it.transport)


def reached_by_vessel(ways: Ways) -> set[str]:
    """The places whose part of the map shares a transport with the main part, or with one that does."""
    nodes, pieces = ways.graph.place_nodes, dict[str, set[int]]()
    for place, name in _listings(ways.world):
        if place in nodes:
            pieces.setdefault(fold(name), set()).add(ways.piece.item(nodes[place]))
    reached = {ways.piece.item(node) for node in ways.joined.values()}
    for _ in pieces:
        reached = reached.union(*(served for served in pieces.values() if served & reached))
    return {name for name, node in ways.places.items() if ways.piece[node] in reached} - ways.joined.keys()


def transport_warnings(world: Map) -> Iterator[str]:
    known = {fold(name): it for name, it in world.rules.transport.items()}
    listed = dict.fromkeys((place, fold(name)) for place, name in _listings(world))
    for name, count in Counter(name for _, name in listed).items():
        place = next(place for place, other in listed if other == name)
        if name not in known:
            yield f"At {place}: {not_among(name, world.rules.transport, 'transport')}"
        elif count == 1 and known[name].left != "anywhere":
            yield f"Only {place} lists the {spoken(name)}, so it has nowhere to go. List it at another place."
    for number, path in enumerate(world.atlas.file.paths, 1):
        if path.current and path.kind != "river":
            yield f"{path.name or f'Path {number}'} has a current, but is not a river."
