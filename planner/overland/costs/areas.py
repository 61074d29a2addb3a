"""From the names in a request to nodes and edges: stops, things to avoid, closures, paths to follow."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from overland.costs.profile import Profile
from overland.costs.search_graph import Overlaid, SearchGraph
from overland.errors import OverlandError
from overland.maps import geometry
from overland.maps.atlas import IMPASSABLE, NONE
from overland.maps.graph import Graph
from overland.maps.positions import OnLink, Position
from overland.maps.regions import LONGEST_BRIDGE
from overland.maps.schema import Place
from overland.models import Spot
from overland.names import fold, pick
from overland.search.arrays import EMPTY, FAR, Flags, Ints, Longs
from overland.search.bounds.distances import Spread, spread


class Covered(NamedTuple):
    """The bits of the closures that lie on each edge and each node."""

    edges: Ints
    nodes: Ints


class Areas:
    def __init__(self, profile: Profile, graph: Graph) -> None:
        self._profile, self._graph, self._atlas = profile, graph, profile.world.atlas

    def node(self, spot: Spot) -> int:
        """A node that the party can stand on."""
        found = self._atlas.locate(spot)
        if isinstance(found, Place):
            if found.name not in self._graph.place_nodes:
                advice = "Let the trip use hidden places, or reveal it on the map."
                raise OverlandError("unknown_place", f"{found.name} is hidden from the party. {advice}")
            return self._graph.place_nodes[found.name]
        return found[1] * self._atlas.width + found[0]

    def label(self, node: int) -> str:
        """A node as a GM would name it."""
        graph = self._graph
        if node in graph.node_places:
            return graph.node_places[node]
        if (tile := int(graph.tile[node])) != NONE:
            return self._atlas.number((tile % self._atlas.width, tile // self._atlas.width))
        return f"a point along {graph.along[node][0].name}"

    def position(self, node: int) -> Position:
        graph = self._graph
        if (tile := graph.tile.item(node)) != NONE:
            return tile % self._atlas.width, tile // self._atlas.width
        if node in graph.node_places:
            return graph.node_places[node]
        chain, behind = graph.along[node]
        share = behind / len(chain.edges)
        return OnLink(
            link=chain.name,
            segment=behind,
            index=chain.link or 0,
            along=share if chain.forwards else 1 - share,
        )

    def around(self, spot: Spot, radius: int) -> Flags:
        """The nodes within this many tiles of a place; off the grid, this many segments."""
        graph, atlas, found = self._graph, self._atlas, self._atlas.locate(spot)
        tile = atlas.place_tiles.get(found.name) if isinstance(found, Place) else found
        if tile is not None and atlas.file.grid is not None:
            y, x = np.divmod(graph.tile.astype(np.int64), atlas.width)
            return np.asarray(
                (geometry.distance(atlas.file.grid, x, y, tile) <= radius) & (graph.tile != NONE)
            )
        nodes = np.zeros(graph.size, np.bool_)
        if isinstance(found, Place) and found.name in graph.place_nodes:
            nodes[graph.place_nodes[found.name]] = True
        for _ in range(radius):
            touching = nodes[graph.tail] | nodes[graph.head]
            nodes[graph.head[touching]] = nodes[graph.tail[touching]] = True
        return nodes

    def on_ways(self, names: list[str], crossings: bool = True) -> Flags:
        """The edges of these named links, and those that enter these named paths.

        Without `crossings`, only steps along a road count, so that to close one builds no wall.
        """
        graph, atlas = self._graph, self._atlas
        known = [part.name for parts in (atlas.file.paths, atlas.file.links) for part in parts if part.name]
        wanted = {fold(pick(name, dict.fromkeys(known), "path or link")) for name in names}
        entered, followed = np.zeros((2, graph.size), np.bool_)
        for path, tiles in zip(atlas.file.paths, atlas.path_tiles, strict=True):
            if path.kind != "rail" and fold(path.name or "") in wanted:
                is_long_road = path.kind == "road" and len(tiles) > LONGEST_BRIDGE
                (followed if is_long_road and not crossings else entered)[
                    [y * atlas.width + x for x, y in tiles]
                ] = True
        chains = np.array([fold(chain.name) in wanted for chain in graph.chains], np.bool_)
        on_tiles = entered.take(graph.head) | (followed.take(graph.head) & followed.take(graph.tail))
        on_chains = np.flatnonzero(graph.chain != NONE)
        on_tiles[on_chains] = chains[graph.chain[on_chains]]
        return np.asarray(on_tiles)

    def open_edges(self, stops: list[int]) -> Flags | None:
        """The edges that the request does not avoid, or None if that is all of them."""
        avoid, graph, atlas = self._profile.travel.avoid, self._graph, self._atlas
        if not (avoid.tiles or avoid.near or avoid.terrain or avoid.factions or avoid.links):
            return None
        nodes = np.zeros(graph.size, np.bool_)
        for found in map(atlas.locate, avoid.tiles):
            tile = atlas.place_tiles.get(found.name) if isinstance(found, Place) else found
            if tile is not None:
                nodes[tile[1] * atlas.width + tile[0]] = True
            elif isinstance(found, Place) and found.name in graph.place_nodes:
                nodes[graph.place_nodes[found.name]] = True
        for near in avoid.near:
            nodes |= self.around(near.place, near.tiles)
        ruled = self._profile.ruleset.terrain
        names = dict.fromkeys([*ruled, *(name for name in atlas.terrain_names if name != IMPASSABLE)])
        terrains = {pick(name, names, "terrain") for name in avoid.terrain}
        own = np.array([name in terrains for name in atlas.terrain_names], np.bool_)
        nodes[: atlas.terrain.size] |= own[atlas.terrain.ravel()]
        factions = set(map(self._profile.faction, avoid.factions))
        edge_classes = np.array(
            [
                edge_class.terrain in terrains or edge_class.faction in factions
                for edge_class in graph.edge_classes
            ],
            np.bool_,
        )
        is_stop = np.isin(graph.head, stops)
        shut = (nodes[graph.head] & ~is_stop) | (
            edge_classes[graph.kind] & ~(is_stop & (graph.chain == NONE))
        )
        shut |= self.on_ways(avoid.links, crossings=False) if avoid.links else False
        diagonals, one, other = self._corners
        is_entered = np.bincount(graph.head[~shut], minlength=graph.size) > 0
        is_wall = ~is_entered & (graph.site != NONE)
        shut[diagonals] |= ~is_entered[one] & ~is_entered[other] & (is_wall[one] | is_wall[other])
        return np.asarray(~shut)

    @cached_property
    def _corners(self) -> tuple[Longs, Ints, Ints]:
        """The diagonal steps, and the two tiles that each passes between."""
        graph, width = self._graph, max(1, self._atlas.width)
        has_corners = self._atlas.file.grid == "square" and self._profile.ruleset.measure.corners
        diagonals = np.flatnonzero((graph.heading % 2 == 1) & has_corners)
        tail, head = graph.tail[diagonals], graph.head[diagonals]
        return diagonals, tail - tail % width + head % width, head - head % width + tail % width

    def overlaid(self, allowed: Flags | None) -> Overlaid | None:
        """None where the trip meets the map as it is."""
        graph, covered, roadless = self._graph, self.covered(), self._on_avoided_roads()
        if covered is None and not roadless.any():
            return None
        covered = covered or Covered(np.zeros_like(graph.head), np.zeros_like(graph.site))
        closures, (diagonals, one, other) = self._profile.travel.closures, self._corners
        shut = covered.nodes & sum(
            1 << bit for bit, it in enumerate(closures) if not (it.weather or it.faction)
        )
        is_wall = (
            np.bincount(graph.head if allowed is None else graph.head[allowed], minlength=graph.size) == 0
        )
        sides = np.zeros((2, len(graph.head)), np.int64)
        sides[:, diagonals] = (
            np.where(is_wall[one], shut[other], shut[one]),
            np.where(is_wall[other], shut[one], shut[other]),
        )
        sides *= sides.all(axis=0)
        nodes, none = np.flatnonzero(graph.site != NONE), np.zeros((graph.site != NONE).sum(), np.int64)
        parts: list[Any] = [
            np.concatenate(pair)
            for pair in (
                (graph.kind, graph.site[nodes]),
                (roadless[graph.head] & (graph.chain == NONE), roadless[nodes]),
                (covered.edges, covered.nodes[nodes]),
                *((side, none) for side in sides),
            )
        ]
        sizes = (len(graph.edge_classes), 2, *[1 << len(closures)] * 3)
        codes, kinds = np.unique(np.ravel_multi_index(parts, sizes), return_inverse=True)
        edge_classes = []
        for kind, is_avoided, bits, *between in np.transpose(np.unravel_index(codes, sizes)).tolist():
            it = graph.edge_classes[kind]._replace(closures=bits, between=tuple(between))
            terrain = it.under_road or it.terrain
            edge_classes.append(it._replace(road=False, off_road=True, terrain=terrain) if is_avoided else it)
        site = graph.site.copy()
        site[nodes] = kinds[len(graph.kind) :]
        return Overlaid(edge_classes, kinds[: len(graph.kind)].astype(np.int32), site)

    def _on_avoided_roads(self) -> Flags:
        """By node. A tile that another road crosses keeps that one."""
        atlas, avoided = self._atlas, set(map(fold, self._profile.travel.avoid.links))
        on_road = np.zeros((2, self._graph.size), np.bool_)
        for path, tiles in zip(atlas.file.paths, atlas.path_tiles, strict=True) if avoided else ():
            if path.kind == "road" and (self._profile.travel.secrets or not path.hidden):
                on_road[int(fold(path.name or "") in avoided), [y * atlas.width + x for x, y in tiles]] = True
        return np.asarray(on_road[1] & ~on_road[0])

    def covered(self) -> Covered | None:
        graph, closures = self._graph, self._profile.travel.closures
        if not closures:
            return None
        bits = Covered(np.zeros(len(graph.head), np.int32), np.zeros(graph.size, np.int32))
        for bit, closure in enumerate(closures):
            nodes = np.zeros(graph.size, np.bool_)
            if closure.place is not None:
                nodes = self.around(closure.place, closure.tiles)
            elif closure.area is not None:
                (left, right), (top, bottom) = map(
                    sorted, zip(*map(self._atlas.tile, closure.area), strict=True)
                )
                y, x = np.divmod(graph.tile, self._atlas.width)
                nodes = (graph.tile != NONE) & (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
            edges = (
                nodes[graph.head]
                if closure.link is None
                else self.on_ways([closure.link], crossings=bool(closure.weather or closure.faction))
            )
            nodes[graph.head[edges & (graph.chain == NONE)]] = True
            bits.edges[edges] |= 1 << bit
            bits.nodes[nodes] |= 1 << bit
        return bits

    def keeping_to(
        self, plain: SearchGraph, names: list[str], allowed: Flags | None
    ) -> Callable[[int, int], Flags]:
        """For a start and an end: the edges of every way that takes the fewest steps off these paths."""
        graph, astray = self._graph, ~self.on_ways(names)
        is_open = np.ones_like(astray) if allowed is None else allowed
        kinds, weight = np.where(is_open, astray, np.int32(2)), np.array([0, 1, -1])
        outwards, inwards = (it._replace(kind=kinds.take(it.edge)) for it in (plain.mirrored, plain.reversed))

        def between(start: int, end: int) -> Flags:
            behind, ahead = np.empty((2, graph.size), np.int32)
            for edges, ends, value in ((outwards, (start, end), behind), (inwards, (end, start), ahead)):
                query = Spread(*ends, weight, FAR - 1, EMPTY, EMPTY, stop_at_target=True)
                spread(edges, np.zeros(len(kinds), np.uint16), query, value)
            is_least = behind.take(graph.tail) + astray == behind[end] - ahead.take(graph.head)
            return np.asarray(is_open & is_least)

        return between
