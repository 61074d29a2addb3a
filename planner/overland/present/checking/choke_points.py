"""The bridges, passes, places and links that every way to some place must use."""

from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from overland.costs.world import Map
from overland.maps import geometry
from overland.maps.graph import CHAIN, Graph

MOST_NARROWS = 150_000


class Cut(NamedTuple):
    node: int
    """A node of the graph; or, past the last node, a chain's index."""
    places: list[str]
    """Those on its lesser side."""


def narrows(world: Map, graph: Graph, is_open: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The only nodes that can be choke points: ends of chains, and tiles whose neighbours are not one arc."""
    count = len(geometry.headings(world.atlas.file.grid or "square"))
    steps = is_open & (graph.heading != CHAIN)
    ring = np.zeros((count, graph.size), np.bool_)
    ring[graph.heading[steps], graph.tail[steps]] = True
    narrow: NDArray[np.bool_] = (ring & ~np.roll(ring, 1, axis=0)).sum(axis=0) > 1
    narrow[[node for chain in graph.chains for node in (chain.nodes[0], chain.nodes[-1])]] = True
    return narrow


def find_cuts(
    graph: Graph, is_open: NDArray[np.bool_], narrow: NDArray[np.bool_], places: dict[str, int], most: int
) -> list[Cut]:
    """The choke points that cut off most of `places`, which must all be joined. One of each row."""
    sketch, stands_for = _sketch(graph, is_open, narrow)
    held: dict[int, list[str]] = {}
    for name, node in places.items():
        held.setdefault(int(stands_for[node]), []).append(name)
    sketch.add_nodes_from(held)
    sketch.remove_nodes_from(set(sketch) - nx.node_connected_component(sketch, next(iter(held))))

    def preference(node: int) -> tuple[bool, ...]:
        is_link = node >= graph.size
        return is_link, not is_link and _is_bridge(graph, node), node in held

    rows: dict[tuple[int, int], tuple[int, tuple[bool, ...], int]] = {}
    for node, row, count in _cut_nodes(sketch, held):
        if count and (node >= graph.size or narrow[node]):
            rows[row] = max(rows.get(row, (0, (), 0)), (count, preference(node), node))
    cuts = []
    for *_, node in sorted(rows.values(), reverse=True)[:most]:
        parts = nx.connected_components(nx.restricted_view(sketch, [node], []))
        sides = sorted((sorted(name for at in part for name in held.get(at, ())) for part in parts), key=len)
        cuts.append(Cut(node, sorted(name for side in sides[:-1] for name in side)))
    return cuts


def _is_bridge(graph: Graph, node: int) -> bool:
    return bool(graph.site[node] >= 0 and graph.edge_classes[graph.site[node]].road)


def _sketch(
    graph: Graph, is_open: NDArray[np.bool_], narrow: NDArray[np.bool_]
) -> "tuple[nx.Graph[int], NDArray[np.int64]]":
    """A graph small enough for networkx: each stretch of open country is one node, and so is each link."""
    steps = is_open & (graph.heading != CHAIN)
    tail, head = graph.tail[steps], graph.head[steps]
    wide = ~narrow[tail] & ~narrow[head]
    country = sparse.csr_array((wide[wide], (tail[wide], head[wide])), (graph.size, graph.size))
    _, piece = csgraph.connected_components(country, directed=False)
    stands_for = np.unique(piece, return_index=True)[1][piece]
    sketch: nx.Graph[int] = nx.Graph()
    sketch.add_edges_from(
        zip(stands_for[tail[~wide]].tolist(), stands_for[head[~wide]].tolist(), strict=True)
    )
    first_of: dict[object, int] = {}
    for index, chain in enumerate(graph.chains):
        if is_open[chain.edges].all():
            ends = frozenset((chain.nodes[0], chain.nodes[-1]))
            node = graph.size + first_of.setdefault((chain.link, chain.name, ends), index)
            sketch.add_edges_from((node, end) for end in ends)
    return sketch, stands_for


def _cut_nodes(
    sketch: "nx.Graph[int]", held: dict[int, list[str]]
) -> Iterator[tuple[int, tuple[int, int], int]]:
    """Each node whose loss splits the graph, with how many places are then off the greatest side.

    The pair between is the range of places beyond it, which choke points in a row have in common.
    """
    tree: nx.Graph[int] = nx.Graph()
    for index, block in enumerate(nx.biconnected_components(sketch), 1):
        tree.add_edges_from((-index, node) for node in block)
    if not tree:
        return
    order = list(nx.dfs_preorder_nodes(tree, -1))
    children, total = nx.dfs_successors(tree, -1), sum(map(len, held.values()))
    through = dict(zip(order, np.cumsum([len(held.get(node, ())) for node in order]).tolist(), strict=True))
    under: dict[int, int] = {}
    for node in reversed(order):
        sides = [under[child] for child in children.get(node, ())]
        own = len(held.get(node, ()))
        under[node] = own + sum(sides)
        if node >= 0 and sides:
            greatest = max(total - under[node], *sides)
            row = (through[node], sum(sides))
            if greatest > total - under[node]:  # then the lesser side is the one towards the root
                row = (through[node] - own, under[node])
            yield node, row, total - own - greatest
