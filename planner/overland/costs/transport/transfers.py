"""Where a party can change from one transport to another."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from overland.costs.profile import Profile
from overland.costs.transport.listings import listings
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.maps.graph import Graph
from overland.names import fold
from overland.rules.schema.numbers import exact
from overland.search.arrays import Flags, Ints


class Layer(NamedTuple):
    """A copy of the map's graph. What was parked is fetched only once, so fetching it changes layer too."""

    transport: int
    has_fetched: bool = False


class Transfers:
    """`parked` gives the node at which each transport was left."""

    def __init__(self, profile: Profile, graph: Graph, parked: Mapping[int, int]) -> None:
        self._profile, self._graph, self._parked = profile, graph, parked
        self._transports = profile.cost_model.transports
        stages = (False, True) if parked else (False,)
        self.layers = [Layer(it, stage) for stage in stages for it in range(len(profile.means))]

    @cached_property
    def listings(self) -> list[tuple[str, str]]:
        """Those of the places and links that the party can use."""
        atlas, graph = self._profile.world.atlas, self._graph
        links = (atlas.file.links[chain.link] for chain in graph.chains if chain.link is not None)
        return listings((atlas.places[name] for name in graph.place_nodes), links)

    @cached_property
    def _ports(self) -> list[dict[int, Fraction]]:
        """By transport: the nodes that list it, with the hours that boarding takes there."""
        atlas, graph = self._profile.world.atlas, self._graph
        ports: list[dict[int, Fraction]] = [{} for _ in self._transports]
        if self._profile.travel.transport is None:
            return ports
        for own, means, transport in zip(ports, self._profile.means, self._transports, strict=True):
            for name in (place for place, listed in self.listings if listed == fold(means.name)):
                hours = atlas.places[name].boarding_hours
                is_usual = hours is None or transport.taken_up == "anywhere"
                own[graph.place_nodes[name]] = transport.boarding_hours if is_usual else exact(hours)
        return ports

    def _where(self, transport: int, rule: str) -> Flags:
        nodes = np.full(self._graph.size, rule == "anywhere")
        nodes[list(self._ports[transport])] = True
        return nodes

    def changes(self) -> Iterator[tuple[int, int, Flags]]:
        """From which layer to which, and at which nodes."""
        for source, (left, was_fetched) in enumerate(self.layers):
            for target, (taken, has_fetched) in enumerate(self.layers):
                if was_fetched == has_fetched and left != taken:
                    nodes = self._where(taken, self._transports[taken].taken_up)
                elif has_fetched > was_fetched and taken in self._parked:
                    nodes = np.arange(self._graph.size) == self._parked[taken]
                else:
                    continue
                if (nodes := nodes & self._where(left, self._transports[left].left)).any():
                    yield source, target, nodes

    def can_stop(self, transport: int) -> Flags:
        """By node. A boat passes a place on land that does not list it, and the party cannot go ashore."""
        own, graph = self._transports[transport], self._graph
        nodes = self._where(transport, own.left) | ~graph.is_place
        for node in np.flatnonzero(~nodes & (graph.site != NONE)).tolist():
            nodes[node] = graph.edge_classes[graph.site[node]].terrain in (own.ground or ())
        return nodes

    def boarding_at_start(self, node: int) -> Fraction | None:
        """None where it neither takes time nor has to wait. Unless the place lists it, all are aboard."""
        own, hours = self._transports[0], self._ports[0].get(node)
        return hours if hours or own.departs or own.days else None

    def boardings(self, transport: int, nodes: Ints) -> Iterator[tuple[Flags, Fraction]]:
        """Each time that taking it up can need, and at which of these nodes."""
        usual = self._transports[transport].boarding_hours
        others = {node: hours for node, hours in self._ports[transport].items() if hours != usual}
        yield ~np.isin(nodes, list(others)), usual
        yield from ((nodes == node, hours) for node, hours in others.items())

    def admits(self, transport: int, edge_classes: list[EdgeClass]) -> Flags:
        """By kind. A trip with one transport keeps every step, so that a refusal can say what bars it."""
        model, is_alone = self._profile.cost_model, len(self.layers) == 1
        steps = (it._replace(transport=transport) for it in edge_classes)
        return np.array([is_alone or not model.off_its_ground(it) for it in steps], np.bool_)

    def pumps(self, pump: Flags) -> list[Flags]:
        """By layer. Once nothing that burns fuel can be had again, every tank is as good as a full one."""
        reserve = self._profile.reserve
        if reserve is None:
            return [pump] * len(self.layers)
        burns = [self._profile.burns_fuel(layer.transport) for layer in self.layers]
        may_burn, changes = list(burns), list(self.changes())
        for _ in self.layers:
            for source, target, _nodes in changes:
                may_burn[source] |= may_burn[target]
        return [
            pump if now else np.full_like(pump, not later) for now, later in zip(burns, may_burn, strict=True)
        ]
