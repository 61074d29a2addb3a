"""What a map says of transport that cannot work as it stands."""

from collections import Counter
from collections.abc import Iterator

from overland.costs.transport.listings import listings
from overland.costs.world import Map
from overland.names import fold, not_among
from overland.present.checking.ways import Ways
from overland.words import spoken


def reached_by_vessel(ways: Ways) -> set[str]:
    """The places whose part of the map shares a transport with the main part, or with one that does."""
    file, nodes, pieces = ways.world.atlas.file, ways.graph.place_nodes, dict[str, set[int]]()
    for place, name in listings(file.places, file.links):
        if place in nodes:
            pieces.setdefault(name, set()).add(ways.piece.item(nodes[place]))
    reached = {ways.piece.item(node) for node in ways.joined.values()}
    for _ in pieces:
        reached = reached.union(*(served for served in pieces.values() if served & reached))
    return {name for name, node in ways.places.items() if ways.piece[node] in reached} - ways.joined.keys()


def transport_warnings(world: Map) -> Iterator[str]:
    known = {fold(name): it for name, it in world.rules.transport.items()}
    listed = listings(world.atlas.file.places, world.atlas.file.links)
    for name, count in Counter(name for _, name in listed).items():
        place = next(place for place, other in listed if other == name)
        if name not in known:
            yield f"At {place}: {not_among(name, world.rules.transport, 'transport')}"
        elif count == 1 and known[name].left != "anywhere":
            yield f"Only {place} lists the {spoken(name)}, so it has nowhere to go. List it at another place."
    for number, path in enumerate(world.atlas.file.paths, 1):
        if path.current and path.kind != "river":
            yield f"{path.name or f'Path {number}'} has a current, but is not a river."
