"""A route as a chain of steps, with the ways on which a lost party leaves it and comes back."""

import heapq
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import groupby

from overland.maps import geometry
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.maps.graph import CHAIN
from overland.travel.timeline import Timeline

FARTHEST_ASTRAY = 2
"""Tiles from the route. A die that points further leaves the party where it is."""


@dataclass
class Way:
    """`next`, `again` and `strays` are places in the list of ways. With no edge class, it is blocked."""

    edge_class: EdgeClass | None
    pace: str
    node: int = NONE
    site: EdgeClass | None = None
    pump: bool = False
    not_before: int = 0
    next: int = NONE
    again: int = NONE
    strays: int = NONE


def planned_ways(timeline: Timeline) -> list[Way]:
    trip, ways = timeline.trip, list[Way]()
    adjacency = trip.search_graph.adjacency
    for number, move in enumerate(timeline.moves):
        head = adjacency.head[move.edge]
        site = (
            move.edge_class
            if adjacency.site[head] == NONE
            else trip.search_graph.edge_classes[adjacency.site[head]]
        )
        changes_pace = trip.clock.daily_pace and bool(ways) and ways[-1].pace != move.pace
        not_before = move.start if move.by_choice or changes_pace else 0
        following = number + 1 if number + 1 < len(timeline.moves) else NONE
        pump = bool(adjacency.pump[head])
        ways.append(Way(move.edge_class, move.pace, move.node, site, pump, not_before, following, number))
    return ways


def add_strays(timeline: Timeline, ways: list[Way]) -> None:
    """Each leg has its own surroundings, so that wandering never skips a stop."""
    trip, legs, leg = timeline.trip, [], 0
    for move in timeline.moves:
        legs.append(leg)
        leg += move.node == trip.legs[min(leg, len(trip.legs) - 1)].to and move.edge_class.stay is None
    country = _Country(timeline, ways)
    for _, numbers in groupby(range(len(legs)), legs.__getitem__):
        country.surround([number for number in numbers if timeline.moves[number].edge_class.stay is None])


class _Country:
    def __init__(self, timeline: Timeline, ways: list[Way]) -> None:
        self.trip, self.moves, self.ways = timeline.trip, timeline.moves, ways
        trip = self.trip
        self.graph, self.covered = trip.graph, trip.areas.covered()
        self.headings = len(geometry.headings(trip.world.atlas.file.grid or "square"))
        fair = next(iter(trip.ruleset.weather))
        self.conditions = sorted({now._replace(weather=fair) for now in trip.conditions})
        self.usual = [
            name
            for name, pace in trip.ruleset.paces.items()
            if pace.default and pace.vehicle == trip.profile.drives
        ]
        self.priced = cache(self._priced)

    def _priced(self, edge_class: EdgeClass, wanted: str) -> tuple[str, Fraction] | None:
        """The party keeps its pace if nothing can ever stop it there."""
        for pace in (wanted, *self.usual):
            steps = [self.trip.cost_model.quote(edge_class, pace, now).step for now in self.conditions]
            if not any(step.forbidden for step in steps):
                return pace, min(step.hours for step in steps)
        return None

    def exits(self, node: int, pace: str) -> dict[int, tuple[Way, float]]:
        """By heading, each with its hours."""
        graph, covered, found = self.graph, self.covered, {}
        for edge in range(graph.first.item(node), graph.first.item(node + 1)):
            edge_class = graph.edge_classes[graph.kind.item(edge)]._replace(
                closures=covered.edges.item(edge) if covered else 0
            )
            if graph.heading.item(edge) != CHAIN and (priced := self.priced(edge_class, pace)):
                head = graph.head.item(edge)
                site = graph.edge_classes[graph.site.item(head)]._replace(
                    closures=covered.nodes.item(head) if covered else 0
                )
                way = Way(edge_class, priced[0], head, site, graph.pump.item(head))
                found[graph.heading.item(edge)] = way, float(priced[1])
        return found

    def surround(self, numbers: list[int]) -> None:
        if not numbers:
            return
        moves, ways, goal = self.moves, self.ways, self.moves[numbers[-1]].node
        origin = self.trip.search_graph.graph_node.item(self.trip.origin)
        onward, to_go, hours = {goal: ways[numbers[-1]].next}, {goal: 0.0}, 0.0
        exits: dict[int, dict[int, tuple[Way, float]]] = {}
        wanderers = {}
        for number in reversed(numbers):
            node, move = moves[number - 1].node if number else origin, moves[number]
            hours += float(move.quote.step.hours)
            onward.setdefault(node, number)
            to_go.setdefault(node, hours)
            exits[node] = self.exits(node, move.pace)
            if any(
                way.node == move.node
                and way.edge_class
                and way.edge_class == move.edge_class._replace(paces=None)
                for way, _ in exits[node].values()
            ):
                wanderers[number] = node
        for _ in range(FARTHEST_ASTRAY):
            around = {way.node: way.pace for known in exits.values() for way, _ in known.values()}
            exits |= {node: self.exits(node, pace) for node, pace in around.items() if node not in exits}
        wanderers |= self._lead_back(exits, onward, to_go)
        for number, node in wanderers.items():
            ways[number].strays = first = len(ways)
            for heading in range(self.headings):
                way = exits[node][heading][0] if heading in exits[node] else None
                if way is None or way.node not in onward:
                    ways.append(Way(None, ways[number].pace))
                else:
                    ways.append(replace(way, next=onward[way.node], again=number, strays=first))

    def _lead_back(
        self, exits: dict[int, dict[int, tuple[Way, float]]], onward: dict[int, int], to_go: dict[int, float]
    ) -> dict[int, int]:
        """Give each tile off the route its quickest step toward the leg's end. Says where each one starts."""
        entries: dict[int, list[tuple[int, int, float]]] = {}
        for node, known in exits.items():
            for heading, (way, hours) in known.items():
                entries.setdefault(way.node, []).append((node, heading, hours))
        queue = sorted((hours, node, NONE) for node, hours in to_go.items())
        starts = {}
        while queue:
            hours, node, heading = heapq.heappop(queue)
            if heading != NONE:
                if node in onward:
                    continue
                way, onward[node], starts[len(self.ways)] = exits[node][heading][0], len(self.ways), node
                self.ways.append(replace(way, next=onward[way.node], again=onward[node]))
            for before, toward, more in entries.get(node, ()):
                if before not in onward:
                    heapq.heappush(queue, (hours + more, before, toward))
        return starts
