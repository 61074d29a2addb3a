"""Between a journey's plain positions and the graph of the map as it is today."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.maps import geometry
from overland.maps.atlas import NONE, Atlas
from overland.maps.graph import Chain
from overland.maps.positions import OnLink, Position
from overland.maps.schema import Place
from overland.maps.secrets import name_of, revealed
from overland.models import Spot, Tile
from overland.play.journeys.record import Midway, Passage, Stride, Where
from overland.routes.describing.landmarks import compass, how_far
from overland.words import number

_last_revealed: WeakKeyDictionary[Map, tuple[frozenset[str], Map | None]] = WeakKeyDictionary()


def _revealed(world: Map, found: Collection[str]) -> Map:
    """The map with what the party has found no longer hidden."""
    before, shown = _last_revealed.get(world, (frozenset(), None))
    if (names := frozenset(found)) != before:
        file = revealed(world.atlas.file, names)
        shown = (
            None if file == world.atlas.file else Map(world.id, replace(world.atlas, file=file), world.rules)
        )
        _last_revealed[world] = names, shown
    return shown or world


def twins(atlas: Atlas, name: str, origin: Spot, to: Spot) -> list[tuple[int, bool]]:
    """The links with this name between these ends: the index of each, and whether that is forwards."""
    return [
        (index, forwards)
        for index, link in enumerate(atlas.file.links)
        for forwards, ends in ((True, (link.origin, link.to)), (False, (link.to, link.origin)))
        if ends == (origin, to) and name_of(link) == name
    ]


class Chart:
    def __init__(self, world: Map, found: Collection[str], secrets: bool) -> None:
        self.world = _revealed(world, found)
        self.atlas, self.graph = self.world.atlas, self.world.graph(secrets)
        self._chains: dict[tuple[object, ...], Chain | None] = {}
        self._passages: dict[int, Passage] = {}

    def tile(self, node: int) -> Tile | None:
        tile = self.graph.tile.item(node)
        return None if tile == NONE else (tile % self.atlas.width, tile // self.atlas.width)

    def where(self, node: int) -> Where:
        if node in self.graph.along:
            chain, behind = self.graph.along[node]
            return Midway(along=self.passage(chain), segment=behind, segments=len(chain.edges))
        return self.tile(node) or self.graph.node_places[node]

    def passage(self, chain: Chain) -> Passage:
        if (key := chain.edges[0]) not in self._passages:
            ends: list[Any] = [self.tile(chain.nodes[0]), self.tile(chain.nodes[-1])]
            twin = 0
            if chain.link is not None:
                link = self.atlas.file.links[chain.link]
                ends = [link.origin, link.to] if chain.forwards else [link.to, link.origin]
                twin = twins(self.atlas, chain.name, *ends).index((chain.link, chain.forwards))
            self._passages[key] = Passage(name=chain.name, origin=ends[0], to=ends[1], twin=twin)
        return self._passages[key]

    def chain(self, along: Passage) -> Chain | None:
        if (key := (along.name, along.origin, along.to, along.twin)) not in self._chains:
            named = (chain for chain in self.graph.chains if chain.name == along.name)
            self._chains[key] = next((chain for chain in named if self.passage(chain) == along), None)
        return self._chains[key]

    def find(self, where: Where) -> int | None:
        """Its node, if the map still has it. On a link of another length, the point as far along."""
        if isinstance(where, Midway):
            if (chain := self.chain(where.along)) is None:
                return None
            return chain.nodes[min(where.segment, where.segments) * len(chain.edges) // where.segments]
        if isinstance(where, str):
            return self.graph.place_nodes.get(where)
        x, y = where
        return y * self.atlas.width + x if x < self.atlas.width and y < self.atlas.height else None

    def node(self, where: Where) -> int:
        if (node := self.find(where)) is None:
            problem = f"{self.label(where)} is no longer on the map, or is hidden."
            raise OverlandError("unknown_place", f'{problem} Put the party somewhere else with "at".')
        return node

    def opposite(self, node: int) -> int | None:
        """Each direction of a link has its own points: this is the same spot, facing the other way."""
        if node not in self.graph.along:
            return None
        chain, behind = self.graph.along[node]
        ends = (chain.name, chain.link, not chain.forwards, chain.nodes[-1], chain.nodes[0])
        backs = (
            it
            for it in self.graph.chains
            if (it.name, it.link, it.forwards, it.nodes[0], it.nodes[-1]) == ends
        )
        return next((back.nodes[-1 - behind] for back in backs), None)

    def edge(self, node: int, stride: Stride) -> int | None:
        graph, there = self.graph, None if stride.to is None else self.find(stride.to)
        chain = stride.along and self.chain(stride.along)
        if node in graph.along and graph.along[node][0] is not chain:
            node = node if (turned := self.opposite(node)) is None else turned
        for edge in range(*graph.first[node : node + 2].tolist()):
            number = graph.chain.item(edge)
            is_its_way = stride.along is None if number == NONE else graph.chains[number] is chain
            if is_its_way and graph.head.item(edge) == there:
                return edge
        return None

    def stride(self, edge: int, pace: str) -> Stride:
        chain = self.graph.chain.item(edge)
        along = None if chain == NONE else self.passage(self.graph.chains[chain])
        return Stride(to=self.where(self.graph.head.item(edge)), along=along, pace=pace)

    def link(self, along: Passage | None) -> int | None:
        chain = along and self.chain(along)
        return chain.link if chain else None

    def position(self, where: Where) -> Position | None:
        if (node := self.find(where)) is None:
            return None
        if node not in self.graph.along or self.tile(node):
            return self.tile(node) or self.graph.node_places[node]
        chain, behind = self.graph.along[node]
        share = behind / len(chain.edges)
        along = share if chain.forwards else 1 - share
        return OnLink(link=chain.name, segment=behind, index=chain.link or 0, along=along)

    @cached_property
    def _standing(self) -> dict[Spot, list[Place]]:
        standing: dict[Spot, list[Place]] = {}
        for place in self.atlas.file.places:
            standing.setdefault(self.atlas.place_tiles.get(place.name, place.name), []).append(place)
        return standing

    def places(self, where: Where | None) -> list[Place]:
        """Hidden ones too."""
        return [] if where is None or isinstance(where, Midway) else self._standing.get(where, [])

    def is_landmark(self, where: Where | None) -> bool:
        return any(not place.hidden for place in self.places(where))

    def label(self, where: Where) -> str:
        if isinstance(where, Midway):
            if (chain := self.chain(where.along)) is None:
                return f"a point along {where.along.name}"
            lengths = [self.graph.edge_classes[kind].length for kind in self.graph.kind[chain.edges].tolist()]
            behind = sum(lengths[: where.segment * len(lengths) // where.segments])
            unit = self.world.rules.ruleset.measure.unit
            return f"{chain.name}, {number(behind, 1)} of {number(sum(lengths), 1)} {unit}"
        known = (place.name for place in self.places(where) if not place.hidden)
        return next(known, where if isinstance(where, str) else self.atlas.number(where))

    def whereabouts(self, where: Where, aloud: bool = False) -> str:
        """The label, and for a bare tile its bearing from the nearest place that the party knows.

        Coordinates let the GM find a tile, but `aloud` they give way to its distance.
        """
        atlas, grid = self.atlas, self.atlas.file.grid
        shown = [it for it in atlas.file.places if it.at is not None and not (it.hidden or it.junction)]
        if not (isinstance(where, tuple) and grid and shown) or self.is_landmark(where):
            return self.label(where)
        tiles = {it.name: int(geometry.distance(grid, *where, atlas.place_tiles[it.name])) for it in shown}
        name = min(tiles, key=tiles.__getitem__)
        is_numbered = atlas.file.numbering is not None or not aloud
        lead = f"{self.label(where)}," if is_numbered else how_far(self.world, tiles[name])
        return f"{lead} {self.bearing(atlas.place_tiles[name], where)} of {name}"

    def bearing(self, here: Where, there: Where) -> str:
        if not (isinstance(here, tuple) and isinstance(there, tuple) and self.atlas.file.grid):
            return ""
        (x, y), (to_x, to_y) = (geometry.centre(self.atlas.file.grid, *at) for at in (here, there))
        return compass(to_x - x, to_y - y)


def tiles_around(atlas: Atlas, where: Where, radius: int) -> list[Tile]:
    if not isinstance(where, tuple) or (grid := atlas.file.grid) is None:
        return []
    across, down = (
        range(max(0, middle - radius), min(size, middle + radius + 1))
        for middle, size in zip(where, (atlas.width, atlas.height), strict=True)
    )
    return [(x, y) for y in down for x in across if geometry.distance(grid, x, y, where) <= radius]
