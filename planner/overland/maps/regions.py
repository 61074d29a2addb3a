"""Lays a map's named zones, and what closes in some season, on its graph."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE, Atlas
from overland.maps.dates import Almanac
from overland.maps.graph import Graph, Ints

LONGEST_BRIDGE = 3
"""In tiles. A longer road that is closed can still be crossed, so that it builds no wall."""
Names = tuple[str, ...]


class _Marks:
    """Some names for each edge or node, held as an index into the different `lists` of them."""

    def __init__(self, size: int) -> None:
        self.index, self._numbers = np.zeros(size, np.int64), dict[Names, int]({(): 0})

    @property
    def lists(self) -> list[Names]:
        return list(self._numbers)

    def add(self, where: NDArray[np.bool_] | NDArray[np.int64] | list[int], names: Iterable[str]) -> None:
        (olds, inverse), lists = np.unique(self.index[where], return_inverse=True), self.lists
        news = (tuple(dict.fromkeys((*lists[old], *names))) for old in olds.tolist())
        numbers = [self._numbers.setdefault(new, len(self._numbers)) for new in news]
        self.index[where] = np.array(numbers, np.int64)[inverse]

    def spread(self, sources: Ints) -> "_Marks":
        """Each takes the names of its source."""
        marks = _Marks(0)
        marks.index, marks._numbers = self.index[sources], dict(self._numbers)
        return marks


def with_regions(graph: Graph, atlas: Atlas, secrets: bool) -> Graph:
    """The graph, with the `zones` and `closed` of its edge classes filled in."""
    file = atlas.file
    if not any(zone.name for zone in file.zones) and not atlas.closed_times:
        return graph
    tiles = _Marks(atlas.terrain.size + 1)  # NONE indexes the last
    for index, zone in enumerate(file.zones):
        if zone.name:
            tiles.add(np.flatnonzero(atlas.zone_tiles(index)), [zone.name])
    nodes = tiles.spread(graph.tile)
    zones = nodes.spread(graph.head)
    for chain in graph.chains:
        if chain.link is not None and (name := file.links[chain.link].zone):
            zones.add(chain.edges, [name])
            nodes.add([node for node in chain.nodes[1:] if not nodes.index[node]], [name])
    closed = _closed(graph, atlas, secrets)
    sites = np.flatnonzero(graph.site != NONE)
    zone_lists, closed_lists = [*zones.lists, *nodes.lists], closed.lists
    columns = (
        np.concatenate([graph.kind, graph.site[sites]]),
        np.concatenate([zones.index, nodes.index[sites] + len(zones.lists)]),
        np.concatenate([closed.index, np.zeros_like(sites)]),
    )
    sizes = len(graph.edge_classes), len(zone_lists), len(closed_lists)
    codes, inverse = np.unique(np.ravel_multi_index(columns, sizes), return_inverse=True)
    marked = [
        graph.edge_classes[kind]._replace(zones=zone_lists[zone], closed=closed_lists[times])
        for kind, zone, times in np.transpose(np.unravel_index(codes, sizes)).tolist()
    ]
    numbers = {edge_class: number for number, edge_class in enumerate(dict.fromkeys(marked))}
    require_within(len(numbers), LIMITS.ground_kinds, "kinds of ground", "Use fewer zones.")
    kinds, site = np.array([numbers[it] for it in marked], np.int32)[inverse], graph.site.copy()
    site[sites] = kinds[len(graph.kind) :]
    return replace(graph, edge_classes=list(numbers), kind=kinds[: len(graph.kind)], site=site)


def _closed(graph: Graph, atlas: Atlas, secrets: bool) -> _Marks:
    """For each edge, the seasons and months in which it is closed."""
    file, tiles = atlas.file, _Marks(atlas.terrain.size + 1)
    if atlas.almanac is None or not atlas.closed_times:
        return _Marks(len(graph.head))
    for index, zone in enumerate(file.zones):
        if zone.closed:
            tiles.add(np.flatnonzero(atlas.zone_tiles(index)), zone.closed)
    paths = [
        (path, np.array([y * atlas.width + x for x, y in line], np.int64))
        for path, line in zip(file.paths, atlas.path_tiles, strict=True)
        if path.closed and (secrets or not path.hidden or path.kind == "river")
    ]
    edges, on_grid = tiles.spread(graph.tile[graph.head]), graph.chain == NONE
    is_bridged = atlas.on_paths("road", secrets=secrets).ravel()
    for path, line in paths:
        if path.kind == "rail":
            for chain in graph.chains:
                is_named = chain.link is None and chain.name == path.as_railway
                if is_named and np.isin(graph.tile[chain.nodes], line).all():
                    edges.add(chain.edges, path.closed)
        elif path.kind == "road" and len(line) > LONGEST_BRIDGE:
            edges.add(on_grid & np.isin(graph.head, line) & np.isin(graph.tail, line), path.closed)
        else:
            line = line[~is_bridged[line]] if path.kind == "river" else line
            edges.add(on_grid & np.isin(graph.head, line), path.closed)
            tiles.add(line, path.closed)
    for chain in graph.chains:
        if chain.link is not None:
            link = file.links[chain.link]
            around = (
                name for zone in file.zones if link.zone and zone.name == link.zone for name in zone.closed
            )
            if times := [*link.closed, *around]:
                edges.add(chain.edges, times)
    if file.grid == "square":
        _close_corners(graph, atlas.width, atlas.almanac, tiles, edges)
    return edges


def _close_corners(graph: Graph, width: int, almanac: Almanac, tiles: _Marks, edges: _Marks) -> None:
    """No diagonal squeezes between two tiles while each is closed or impassable."""
    diagonals, lists = np.flatnonzero((graph.heading % 2 == 1) & (graph.chain == NONE)), tiles.lists
    tail, head = graph.tail[diagonals], graph.head[diagonals]
    one, other = tail - tail % width + head % width, head - head % width + tail % width
    is_wall = np.bincount(graph.head, minlength=graph.size) == 0
    pairs = tiles.index[np.where(is_wall[one], other, one)], tiles.index[np.where(is_wall[other], one, other)]
    codes = (pairs[0] * len(lists) + pairs[1]) * (pairs[0] > 0) * (pairs[1] > 0)
    for code in np.unique(codes[codes > 0]).tolist():
        first, second = (lists[index] for index in divmod(code, len(lists)))
        both = almanac.months_in(first) & almanac.months_in(second)
        edges.add(diagonals[codes == code], [it for it in first + second if almanac.months_in([it]) <= both])
