"""The answers as pictures."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

import networkx as nx

from overland.costs.world import Map
from overland.models import Tile
from overland.present.drawing.layout import Point
from overland.present.drawing.picture import Band, DrawnRoute, Format, draw
from overland.present.drawing.tracing import point_of, trace
from overland.questions.reply import Reach
from overland.routes.reply import Route


def draw_reach(
    world: Map, reach: Reach, format: Format = "png", *, secrets: bool = False, size: int = 1800
) -> bytes:
    """The bands as shaded tiles; on a map without tiles, as lines along its links."""
    ends, tiles = [band.hours for band in reach.bands], defaultdict[int, list[Tile]](list)
    for x, y, hours in reach.tiles:
        tiles[bisect_left(ends, hours - 1e-9)].append((x, y))
    bands = [Band(band.name, tiles[index]) for index, band in enumerate(reach.bands) if tiles[index]]
    lines = [] if bands or not reach.places else _band_lines(world, reach, secrets)
    return draw(
        world, lines, format, secrets=secrets, crop=bool(bands), bands=bands, title=reach.heading, size=size
    )


def _band_lines(world: Map, reach: Reach, secrets: bool) -> list[DrawnRoute]:
    """A drawn route is one line, so each band's is a walk out and back over all that it reaches."""
    graph, atlas, lines = world.graph(secrets), world.atlas, []
    at = {graph.place_nodes[name]: (point_of(atlas, name), hours) for name, hours in reach.places}
    along = {(it.index, it.segment, it.along): (point_of(atlas, it), hours) for it, hours in reach.on_links}
    for node, (chain, behind) in graph.along.items():
        share = behind / len(chain.edges)
        if found := along.get((chain.link or 0, behind, share if chain.forwards else 1 - share)):
            at[node] = found
    start = graph.place_nodes[reach.places[0][0]]
    for band in reach.bands:
        inside = {node for node, (_, hours) in at.items() if hours <= band.hours + 1e-9}
        reached: nx.Graph[Point] = nx.Graph()
        for chain in graph.chains:
            nx.add_path(reached, [at[node][0] for node in takewhile(inside.__contains__, chain.nodes)])
        reached.add_node(at[start][0])
        both_ways = reached.subgraph(nx.node_connected_component(reached, at[start][0])).to_directed()
        walk = [point for _, point in nx.eulerian_circuit(both_ways, at[start][0])]
        lines.append(DrawnRoute(band.name, [at[start][0], *walk]))
    return lines


def draw_ways(
    world: Map, routes: Mapping[str, Route], format: Format, secrets: bool, closed: Sequence[Tile]
) -> bytes:
    """Routes under other names than their own, and the tiles that closures cover."""
    drawn = [replace(trace(world, route), name=name) for name, route in routes.items()]
    bands = [Band("Closure", closed)] if closed else []
    return draw(world, drawn, format, secrets=secrets, crop=True, bands=bands)
