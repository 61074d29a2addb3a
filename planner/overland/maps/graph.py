"""Tiles, links and railways as one directed graph without costs."""

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.limits import LIMITS, require_within
from overland.maps.atlas import IMPASSABLE, NONE, Atlas
from overland.maps.edge_class import EdgeClass
from overland.maps.rivers import with_currents
from overland.maps.schema import Link
from overland.maps.tiles import Reading, grid_edges, place_marks, tile_classes
from overland.models import Tile
from overland.names import fold

Ints = NDArray[np.int32]
CHAIN = 8
"""The heading of an edge that belongs to a link or a railway."""


class Segment(NamedTuple):
    """A piece of a link."""

    terrain: str
    length: Fraction | int
    """As the rules count it, which may be rounded up."""
    distance: float
    """As the map has it."""
    table: str | None
    off_road: bool


Cutter = Callable[[Link], list[Segment]]


class Chain(NamedTuple):
    """One direction of a link, or of a railway between two stations."""

    name: str
    link: int | None
    forwards: bool
    nodes: list[int]
    """From end to end."""
    edges: list[int]
    token: int
    """Names it in a route's id, and survives edits elsewhere on the map."""


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes are the tiles, row by row; then the places with no tile; then points along chains."""

    first: Ints
    """The edges that leave node n are first[n] to first[n + 1]."""
    head: Ints
    kind: Ints
    """For each edge, an index into `edge_classes`."""
    heading: NDArray[np.int8]
    edge_classes: list[EdgeClass]
    site: Ints
    """For each node, the edge class that a camp stands on; NONE for that of the edge just travelled."""
    tile: Ints
    """For each node, y * width + x, or NONE."""
    pump: NDArray[np.bool_]
    place_nodes: dict[str, int]
    """The places that routes may use."""
    chains: list[Chain]
    chain: Ints
    """For each edge, an index into `chains`, or NONE."""
    distance: NDArray[np.float64]
    """For each edge, in the ruleset's unit."""

    @property
    def size(self) -> int:
        return len(self.site)

    @cached_property
    def tail(self) -> Ints:
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.first))

    @cached_property
    def node_places(self) -> dict[int, str]:
        return {node: name for name, node in reversed(self.place_nodes.items())}

    @cached_property
    def is_place(self) -> NDArray[np.bool_]:
        return np.isin(np.arange(self.size), list(self.node_places))

    @cached_property
    def along(self) -> dict[int, tuple[Chain, int]]:
        """For each point along a chain, how many segments lie behind it."""
        return {node: (chain, k) for chain in self.chains for k, node in enumerate(chain.nodes[1:-1], 1)}


def compile_graph(atlas: Atlas, reading: Reading, cut: Cutter, secrets: bool) -> Graph:
    builder = _Builder(atlas, reading, secrets)
    links, segments = [], 0
    for index, link in enumerate(atlas.file.links):
        if (secrets or not link.hidden) and {link.origin, link.to} <= builder.place_nodes.keys():
            links.append((index, link, cut(link)))
            segments += len(links[-1][2])
            require_within(segments, LIMITS.link_segments, "link segments", "Shorten some links.")
    # Hidden links come last, so that an open one has the same token with or without secrets.
    for entry in sorted(links, key=lambda entry: entry[1].hidden):
        builder.add_link(*entry)
    for path, tiles in zip(atlas.file.paths, atlas.path_tiles, strict=True):
        if reading.rail and path.kind == "rail" and (secrets or not path.hidden):
            builder.add_railway(path.as_railway, tiles)
    return builder.graph()


class _Builder:
    def __init__(self, atlas: Atlas, reading: Reading, secrets: bool) -> None:
        self.atlas, self.reading, self.secrets = atlas, reading, secrets
        self.sites, self.tile_site = tile_classes(atlas, reading, secrets)
        self.index: dict[EdgeClass, int] = {}
        tails, heads, kinds, headings = grid_edges(atlas, reading, self.sites, self.tile_site, self.number)
        if reading.boats:
            kinds = with_currents(atlas, tails, heads, kinds, list(self.index), self.number)
        self.grid_edges = tails, heads, kinds, headings
        self.extra_tiles: list[int] = []
        self.place_nodes: dict[str, int] = {}
        for place in atlas.file.places:
            if secrets or not place.hidden:
                tile = atlas.place_tiles.get(place.name)
                self.place_nodes[place.name] = self.new_node(NONE) if tile is None else self.node_of(tile)
        self.chains: list[Chain] = []
        self.chain_edges: list[tuple[int, int, int, int]] = []
        self.distances: list[float] = []
        self.repeats: Counter[str] = Counter()

    def number(self, edge_class: EdgeClass) -> int:
        require_within(len(self.index), LIMITS.ground_kinds, "kinds of ground", "Round the lengths of links.")
        return self.index.setdefault(edge_class, len(self.index))

    def node_of(self, tile: Tile) -> int:
        return tile[1] * self.atlas.width + tile[0]

    def new_node(self, tile: int) -> int:
        self.extra_tiles.append(tile)
        return len(self.tile_site) + len(self.extra_tiles) - 1

    def add_link(self, index: int, link: Link, segments: list[Segment]) -> None:
        if any(segment.terrain == IMPASSABLE for segment in segments):
            return
        for forwards in (True,) if link.one_way else (True, False):
            origin, to = (link.origin, link.to) if forwards else (link.to, link.origin)
            start = self.place_nodes[origin]
            ordered = segments if forwards else segments[::-1]
            behind = (
                self.sites[self.tile_site[start]].terrain if start < len(self.tile_site) else ordered[0][0]
            )
            edge_classes, only_for = [], tuple(map(fold, link.transport))
            flow = None if link.current is None else Fraction(link.current).limit_denominator(100)
            for terrain, length, _, table, off_road in ordered:
                shared = EdgeClass(terrain, length, link.road, False, link.faction, link.activity, link.table)
                shared = shared._replace(current=flow if forwards or flow is None else -flow)
                came_from = behind if self.reading.from_terrain else None
                edge_classes.append(
                    shared._replace(
                        off_road=off_road, terrain_table=table, from_terrain=came_from, only_for=only_for
                    )
                )
                behind = terrain
            edge_classes[-1] = edge_classes[-1]._replace(**place_marks([self.atlas.places[to]], self.secrets))
            nodes = [start, *(self.new_node(NONE) for _ in edge_classes[1:]), self.place_nodes[to]]
            self.distances += [segment.distance for segment in ordered]
            name = link.called
            self.add_chain(
                Chain(name, index, forwards, nodes, [], self.token(name, origin, to)), edge_classes
            )

    def add_railway(self, name: str, tiles: list[Tile]) -> None:
        served = [
            place
            for place in map(self.atlas.place, self.place_nodes)
            if self.atlas.place_tiles.get(place.name) in tiles
        ]
        stations = {
            self.atlas.place_tiles[place.name] for place in [p for p in served if p.station] or served
        }
        for start, end in pairwise(k for k, tile in enumerate(tiles) if tile in stations):
            stretch = [self.node_of(tile) for tile in tiles[start : end + 1]]
            for forwards, line in ((True, stretch), (False, stretch[::-1])):
                # The line runs on past whatever walkers cannot enter.
                passed = [self.sites[self.tile_site[node]] for node in line[1:]]
                edge_classes = [
                    site._replace(rail=True, off_road=False, river=False)
                    if site.terrain != IMPASSABLE
                    else EdgeClass(self.reading.default_terrain, site.length, rail=True)
                    for site in passed
                ]
                self.distances += [float(site.length) for site in passed]
                nodes = [line[0], *map(self.new_node, line[1:-1]), line[-1]]
                self.add_chain(
                    Chain(name, None, forwards, nodes, [], self.token(name, line[0], line[-1])), edge_classes
                )

    def token(self, *identity: object) -> int:
        self.repeats[key := repr(identity)] += 1
        return zlib.crc32(f"{key}{self.repeats[key]}".encode(errors="replace"))

    def add_chain(self, chain: Chain, edge_classes: list[EdgeClass]) -> None:
        for (tail, head), edge_class in zip(pairwise(chain.nodes), edge_classes, strict=True):
            self.chain_edges.append((tail, head, self.number(edge_class), len(self.chains)))
        self.chains.append(chain)
        require_within(
            len(self.chain_edges) // 2, LIMITS.link_segments, "link segments", "Shorten some links."
        )

    def graph(self) -> Graph:
        tails, heads, edge_classes, headings = self.grid_edges
        extra = np.array(self.chain_edges, np.int32).reshape(-1, 4).T
        tail = np.concatenate([tails, extra[0]])
        order = np.argsort(tail, kind="stable")
        chain = np.concatenate([np.full(len(tails), NONE, np.int32), extra[3]])[order]
        for edge in np.argsort(order)[len(tails) :].tolist() if self.chains else ():
            self.chains[chain[edge]].edges.append(edge)
        tiles, size = len(self.tile_site), len(self.tile_site) + len(self.extra_tiles)
        camps = [
            NONE
            if site.terrain == IMPASSABLE
            else self.number(site._replace(river=False, indoors=site.lodging))
            for site in self.sites
        ]
        site = np.full(size, NONE, np.int32)
        site[:tiles] = np.array(camps, np.int32)[self.tile_site]
        known = list(self.index)
        for _, head, kind, _ in self.chain_edges:
            if head >= tiles and known[kind].lodging and site[head] == NONE:
                site[head] = self.number(known[kind]._replace(indoors=True))
        pump = np.zeros(size, np.bool_)
        pump[[node for name, node in self.place_nodes.items() if self.atlas.places[name].fuel]] = True
        return Graph(
            first=np.concatenate([[0], np.cumsum(np.bincount(tail, minlength=size))]).astype(np.int32),
            head=np.concatenate([heads, extra[1]])[order],
            kind=np.concatenate([edge_classes, extra[2]])[order],
            heading=np.concatenate([headings, np.full(extra.shape[1], CHAIN, np.int8)])[order],
            edge_classes=list(self.index),
            site=site,
            tile=np.concatenate([np.arange(tiles), self.extra_tiles]).astype(np.int32),
            pump=pump,
            place_nodes=self.place_nodes,
            chains=self.chains,
            chain=chain,
            distance=np.concatenate([np.full(len(tails), float(self.reading.tile_length)), self.distances])[
                order
            ],
        )
