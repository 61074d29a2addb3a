"""What is joined to what, for a ruleset's default party by clear daylight."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from overland.costs.world import Map
from overland.maps.graph import Graph
from overland.maps.schema import Place
from overland.models import Spot
from overland.names import either
from overland.rules.modifiers import Facts
from overland.rules.party import Party, party_facts
from overland.rules.rulebook import entry_facts
from overland.rules.transport import FOOT, VEHICLE


class Ways:
    """Where walkers, or vehicles, can go."""

    def __init__(self, world: Map, by_vehicle: bool, secrets: bool) -> None:
        self.world, self.by_vehicle, self.graph = world, by_vehicle, world.graph(secrets)
        self.how = "by vehicle" if by_vehicle else "on foot"
        graph = self.graph
        self._bans = _bans(world, graph, by_vehicle)
        self.is_open = np.array([not ban for ban in self._bans], np.bool_)[graph.kind]
        ends = (graph.tail[self.is_open], graph.head[self.is_open])
        self.matrix = sparse.csr_array((np.ones(len(ends[0])), ends), (graph.size, graph.size))
        _, self.piece = csgraph.connected_components(self.matrix, connection="strong")
        self.places = {
            name: at for name, at in graph.place_nodes.items() if not world.atlas.places[name].junction
        }
        # The main part of the map has most places; failing that, most tiles.
        weight = np.bincount(self.piece[list(self.places.values())], minlength=graph.size) * graph.size
        main = (weight + np.bincount(self.piece, minlength=graph.size)).argmax() if graph.size else 0
        self.joined = {name: node for name, node in self.places.items() if self.piece[node] == main}
        inside = self.piece == main
        self.main_edges = self.is_open & inside[graph.tail] & inside[graph.head]

    def barred_by(self, nodes: list[int]) -> list[str]:
        """Why the rules forbid the steps that lead out of these nodes' parts of the map."""
        leaving = np.isin(self.piece, self.piece[nodes])[self.graph.tail] & ~self.is_open
        return sorted({self._bans[edge_class] for edge_class in np.unique(self.graph.kind[leaving])})

    def reached_from(self, node: int, *, backwards: bool = False) -> NDArray[np.bool_]:
        reached = np.zeros(self.graph.size, np.bool_)
        matrix = self.matrix.T.tocsr() if backwards else self.matrix
        reached[csgraph.breadth_first_order(matrix, node, return_predecessors=False)] = True
        return reached

    def leads(self, start: Spot, end: Spot) -> bool:
        origin, goal = self._node(start), self._node(end)
        if origin is None or goal is None:
            return False
        return bool(self.piece[origin] == self.piece[goal] or self.reached_from(origin)[goal])

    def _node(self, spot: Spot) -> int | None:
        found = self.world.atlas.locate(spot)
        if isinstance(found, Place):
            return self.graph.place_nodes.get(found.name)
        return found[1] * self.world.atlas.width + found[0]


def _bans(world: Map, graph: Graph, by_vehicle: bool) -> list[str]:
    """For each ground, why no pace can enter it; empty if one can."""
    ruleset = world.rules.ruleset
    weather = next(iter(ruleset.weather))
    usual: Facts = {**world.rules.settings, **party_facts(Party(), ruleset), "light": "day"}
    usual |= {"vehicle": by_vehicle, **entry_facts("weather", weather, ruleset.weather[weather])}
    paces = [
        entry_facts("pace", name, pace) for name, pace in ruleset.paces.items() if pace.vehicle == by_vehicle
    ]
    edge_classes = (
        usual
        | edge_class._asdict()
        | entry_facts("terrain", edge_class.terrain, ruleset.terrain[edge_class.terrain])
        for edge_class in graph.edge_classes
    )
    refusals = ([world.rules.step(facts | pace).forbidden or "" for pace in paces] for facts in edge_classes)
    kept = ((it.only_for, VEHICLE if by_vehicle else FOOT) for it in graph.edge_classes)
    return [
        f"a link is only for {either(only)}"
        if only and own not in only
        else reasons[0]
        if all(reasons)
        else ""
        for reasons, (only, own) in zip(refusals, kept, strict=True)
    ]
