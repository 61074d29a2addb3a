"""One fastest route with no clock, beside Python's path libraries. Each gets its graph ready-made."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import networkx as nx
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import overland
from benchmarks.planning.measuring import Row, require, timed
from benchmarks.planning.workloads import Workload, rebuilt
from overland.costs.trip import Trip
from overland.routes.finding.fastest import fastest
from overland.search.arrays import TIME, Longs

Finder = Callable[[int, int], Any]
"""From two nodes to the nodes or tiles between them."""


class Ground:
    """The map without links and the rule on corners, which the grid libraries cannot be told."""

    def __init__(self, load: Workload) -> None:
        self.world = rebuilt(
            load.world.atlas.file, links=[], routes=[], rules={"settings": {"corners": False}}
        )
        self.requests = [{**request, "routes": 1} for request in load.trips["front"]]
        models = map(overland.PlanRequest.model_validate, self.requests)
        self.trips = [Trip(self.world, model, model.origin, model.to) for model in models]
        graph, self.width = self.trips[0].graph, self.world.atlas.width
        ticks = self.trips[0].tables.arrays.step[0, :, 0, TIME][graph.kind]
        self.arcs = np.column_stack([graph.tail, graph.head, ticks])[ticks > 0]
        self.entering = np.zeros(graph.size, np.int32)
        self.entering[self.arcs[:, 1]] = self.arcs[:, 2]

    def networkx(self) -> Finder:
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_weighted_edges_from(self.arcs.tolist())
        least, width = int(self.arcs[:, 2].min()), self.width

        def ahead(node: int, goal: int) -> int:
            return least * max(abs(node % width - goal % width), abs(node // width - goal // width))

        return lambda origin, goal: nx.astar_path(graph, origin, goal, ahead)

    def scipy(self) -> Finder:
        tails, heads, ticks = self.arcs.T
        matrix = csr_array(
            (ticks.astype(float), (tails.astype(np.int32), heads.astype(np.int32))), (len(self.entering),) * 2
        )

        def find(origin: int, goal: int) -> list[int]:
            before, path = dijkstra(matrix, indices=[origin], return_predecessors=True)[1][0], [goal]
            while path[-1] != origin:
                path.append(before.item(path[-1]))
            return path[::-1]

        return find

    def rustworkx(self) -> Finder:
        import rustworkx

        graph: Any = rustworkx.PyDiGraph()
        graph.extend_from_weighted_edge_list(
            [(tail, head, float(ticks)) for tail, head, ticks in self.arcs.tolist()]
        )
        return lambda origin, goal: rustworkx.digraph_dijkstra_shortest_paths(graph, origin, goal, float)[
            goal
        ]

    def tcod(self) -> Finder:
        import tcod.path

        graph = tcod.path.SimpleGraph(
            cost=self.entering.reshape(-1, self.width),
            cardinal=1,
            diagonal=1,
            greed=int(self.arcs[:, 2].min()),
        )

        def find(origin: int, goal: int) -> Any:
            finder = tcod.path.Pathfinder(graph)
            finder.add_root(divmod(origin, self.width))
            return finder.path_to(divmod(goal, self.width))

        return find

    def pyastar2d(self) -> Finder:
        import pyastar2d

        # Its heuristic counts 1 a step, so the cheapest step is scaled to 1.
        costs = np.where(self.entering, self.entering / self.arcs[:, 2].min(), np.inf)
        grid, width = costs.reshape(-1, self.width).astype(np.float32), self.width
        return lambda origin, goal: pyastar2d.astar_path(
            grid, divmod(origin, width), divmod(goal, width), True
        )

    def nodes_of(self, path: Any) -> Longs:
        steps = np.array(list(path))
        return np.asarray(steps @ (self.width, 1) if steps.ndim == 2 else steps)

    def ticks_of(self, path: Any) -> int:
        nodes = self.nodes_of(path)
        require(
            all(
                max(abs(a % self.width - b % self.width), abs(a // self.width - b // self.width)) == 1
                for a, b in pairwise(nodes.tolist())
            ),
            "a path jumps",
        )
        return int(self.entering[nodes[1:]].sum())


def rows(ground: Ground) -> Iterator[Row]:
    work, ours = (
        "Fastest routes with no clock, the kernel alone",
        [partial(fastest, trip) for trip in ground.trips],
    )
    finders: dict[str, Finder] = {}
    for name in ("pyastar2d", "tcod", "scipy", "rustworkx", "networkx"):
        try:
            finders[name] = getattr(ground, name)()
        except ImportError:
            print(f"{name} is not installed: pip install '.[peers]'")
    theirs = [partial(find, trip.origin, trip.goal) for find in finders.values() for trip in ground.trips]
    plans = [partial(overland.plan, ground.world, request) for request in ground.requests]
    runs, count = timed([*ours, *theirs, *plans], 4), len(ours)
    own, *peers, whole = (runs[start : start + count] for start in range(0, len(runs), count))
    for name, peer in zip(finders, peers, strict=True):
        starts = [ground.nodes_of(path)[0] for _, path in peer]
        # pyastar2d sometimes returns only the end of its path. From any other peer that is a wrong answer.
        if name == "pyastar2d" and starts != [trip.origin for trip in ground.trips]:
            print(f"{name} is left out on this map: one of its paths does not begin at the start.")
            continue
        require(
            [ground.ticks_of(path) for _, path in peer] == [path.costs[TIME] for _, path in own],
            f"{name} differs",
        )
        yield Row(work, sum(time for time, _ in own), name, sum(time for time, _ in peer), is_race=True)
    planned, by_networkx = (sum(time for time, _ in part) for part in (whole, peers[-1]))
    yield Row("Fastest routes with no clock, through `plan`", planned, "networkx", by_networkx, is_race=True)


def yardstick(ground: Ground) -> Callable[[], Any]:
    """One networkx A* route between the ends of the longest trip."""
    longest = max(ground.trips, key=lambda trip: fastest(trip).costs[TIME])
    return partial(ground.networkx(), longest.origin, longest.goal)
