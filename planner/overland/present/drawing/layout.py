"""Where places and links are drawn. On a grid, the unit is that of `geometry.centre`."""

import math
from collections import defaultdict
from collections.abc import Mapping
from statistics import median
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from overland.maps import geometry
from overland.maps.atlas import Atlas
from overland.maps.schema import Link

if TYPE_CHECKING:
    from networkx import Graph

Point = tuple[float, float]

_MOST_RELAXED = 200  # networkx's layouts take time by the square of the places
_PIVOTS = 12
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


class _Layout(NamedTuple):
    positions: dict[str, Point]
    bows: list[float]
    """Each link's lane among those between the same two places; 0 is straight."""
    spacing: float


_layouts: WeakKeyDictionary[Atlas, _Layout] = WeakKeyDictionary()


def place_positions(atlas: Atlas) -> Mapping[str, Point]:
    """Every place: on its tile, at its `position`, or laid out by its links, the same way each time."""
    return _layout(atlas).positions


def link_curve(atlas: Atlas, link_index: int) -> list[Point]:
    """The line of a link, from its `from` to its `to`. Links between the same two places bow apart."""
    positions, bows, spacing = _layout(atlas)
    link, bow = atlas.file.links[link_index], bows[link_index]
    start, end = complex(*positions[link.origin]), complex(*positions[link.to])
    if start != end and bow == 0:
        return [positions[link.origin], positions[link.to]]
    share = np.linspace(0, 1, 25)[1:-1]
    if start == end:
        curve = start + 0.15 * spacing * np.exp(1j * (bow - math.pi / 2)) * (1 - np.exp(2j * np.pi * share))
    else:
        curve = start + (end - start) * (share + 0.8j * bow * share * (1 - share))
    return [positions[link.origin], *((float(z.real), float(z.imag)) for z in curve), positions[link.to]]


def _layout(atlas: Atlas) -> _Layout:
    if atlas not in _layouts:
        file = atlas.file
        positions = {place.name: place.position for place in file.places if place.position is not None}
        if file.grid:
            positions |= {name: geometry.centre(file.grid, *at) for name, at in atlas.place_tiles.items()}
        spacing = 3.0 if file.grid else _spacing(file.links, positions)
        if len(positions) < len(file.places):
            _lay_out_the_rest(atlas, positions, spacing)
        _layouts[atlas] = _Layout(positions, _bows(file.links), spacing)
    return _layouts[atlas]


def _spacing(links: list[Link], positions: dict[str, Point]) -> float:
    """The usual distance between neighbouring places."""
    ends = [(positions.get(link.origin), positions.get(link.to)) for link in links]
    if lengths := [math.dist(start, end) for start, end in ends if start and end and start != end]:
        return median(lengths)
    spread = float(np.ptp(list(positions.values()), axis=0).max()) if positions else 0
    return spread / math.sqrt(len(positions)) if spread else 1.0


def _bows(links: list[Link]) -> list[float]:
    parallel: dict[frozenset[str], list[int]] = defaultdict(list)
    for index, link in enumerate(links):
        parallel[frozenset((link.origin, link.to))].append(index)
    bows = [0.0] * len(links)
    for group in parallel.values():
        # A hidden link takes an outer lane, so that no gap among the others gives it away.
        known = [index for index in group if not links[index].hidden]
        for rank, index in enumerate(known + [index for index in group if links[index].hidden]):
            lane = (rank - (len(known) - 1) / 2 if known else rank) * min(1, 4 / len(group))
            bows[index] = lane if links[index].origin <= links[index].to else -lane
    return bows


def _lay_out_the_rest(atlas: Atlas, positions: dict[str, Point], spacing: float) -> None:
    import networkx as nx

    links = atlas.file.links
    lengths = [link.days or link.miles or link.km or len(link.segments or ()) for link in links]
    usual = median(lengths) if lengths else 1
    whole: Graph[str] = nx.Graph()
    whole.add_nodes_from(atlas.places)
    for link, length in zip(links, lengths, strict=True):
        if link.origin != link.to:
            whole.add_edge(link.origin, link.to, weight=min(max(math.sqrt(length / usual), 0.6), 1.8))
    islands = []
    for members in nx.connected_components(whole):
        # Sets of names have no fixed order, and the layouts depend on it.
        names = sorted(members)
        part: Graph[str] = nx.Graph()
        part.add_nodes_from(names)
        part.add_edges_from(whole.edges(names, data=True))
        if not any(name in positions for name in names):
            islands.append(_by_distances(part))
        elif not all(name in positions for name in names):
            _grow_from_the_placed(part, positions, spacing)
    corners = [*positions.values(), *([(0, 0), (atlas.width, atlas.height + 1)] if atlas.file.grid else [])]
    _shelve(islands, corners, positions, spacing)


def _by_distances(part: "Graph[str]") -> dict[str, Point]:
    """Pivot MDS, which is quick at any size, then Kamada-Kawai where that is affordable."""
    import networkx as nx

    names = list(part)
    if len(names) < 3:
        return {name: (float(index), 0.0) for index, name in enumerate(names)}
    pivot, columns = names[0], []
    for _ in range(min(_PIVOTS, len(names))):
        reached = nx.single_source_dijkstra_path_length(part, pivot)
        columns.append([reached[name] for name in names])
        pivot = names[int(np.min(columns, axis=0).argmax())]
    squared = np.array(columns, float).T ** 2
    centred = squared - squared.mean(0) - squared.mean(1)[:, None] + squared.mean()
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    points = axes[:, :2] * np.sqrt(weights[:2])
    points *= np.max(columns) / np.ptp(points, axis=0).max()
    points += np.random.default_rng(0).normal(0, 0.15, points.shape)
    if len(names) <= _MOST_RELAXED:
        relaxed = nx.kamada_kawai_layout(part, pos=dict(zip(names, points.tolist(), strict=True)))
        usual = median(math.dist(relaxed[start], relaxed[end]) for start, end in part.edges)
        points = np.array([relaxed[name] for name in names]) / usual
    return {name: (x, y) for name, (x, y) in zip(names, points.tolist(), strict=True)}


def _grow_from_the_placed(part: "Graph[str]", positions: dict[str, Point], spacing: float) -> None:
    import networkx as nx

    placed = [name for name in part if name in positions]
    rest = [name for layer in list(nx.bfs_layers(part, placed))[1:] for name in sorted(layer)]
    for count, name in enumerate(rest):
        near = [complex(*positions[other]) for other in part[name] if other in positions]
        point = sum(near) / len(near) + spacing / len(near) ** 2 * np.exp(1j * _GOLDEN_ANGLE * (count + 1))
        positions[name] = (float(point.real), float(point.imag))
    if len(part) <= _MOST_RELAXED:
        start = {name: np.array(positions[name]) / spacing for name in part}
        relaxed = nx.spring_layout(part, k=0.6, pos=start, fixed=placed, weight=None, seed=0)
        positions.update({n: (float(relaxed[n][0] * spacing), float(relaxed[n][1] * spacing)) for n in rest})


def _shelve(
    islands: list[dict[str, Point]], corners: list[Point], positions: dict[str, Point], spacing: float
) -> None:
    """Put groups that nothing ties down in rows, under all the rest."""
    left = min((x for x, _ in corners), default=0.0)
    top = max((y + spacing for _, y in corners), default=0.0)
    room = max([1.5 * spacing * math.sqrt(sum(map(len, islands))), *(x - left for x, _ in corners)])
    across = tallest = 0.0
    for island in sorted(islands, key=len, reverse=True):
        points = np.array(list(island.values())) * spacing
        points -= points.min(0)
        width, height = (points.max(0) + spacing).tolist()
        if across and across + width > room:
            top, across, tallest = top + tallest, 0.0, 0.0
        for name, (x, y) in zip(island, points.tolist(), strict=True):
            positions[name] = (left + across + x, top + y)
        across, tallest = across + width, max(tallest, height)
