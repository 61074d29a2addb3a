"""What one route passes and how it travels, in the terms that names are made of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

import numpy as np

from overland.maps.atlas import NONE
from overland.routes.candidates import Candidate
from overland.routes.describing.landmarks import centre_of, landmarks_of, road_of, terrain_of, zone_of
from overland.travel.rule_tables import Cell

Feature = Literal["roads", "zones", "terrains", "paces", "transports", "lights", "lands"]
Shares = dict[str, float]
"""For each thing, the share of the route's steps that have it."""


class Passage:
    def __init__(self, candidate: Candidate) -> None:
        self.candidate, self.trip = candidate, candidate.trip
        self.nodes: list[int] = self.trip.graph.head[candidate.graph_edges].tolist()
        ends = self.trip.legs if candidate.name is None else self.trip.legs[-1:]
        self.ends = {self.trip.origin, *(leg.to for leg in ends)}
        """What every route of the trip passes."""
        self._places = landmarks_of(self.trip.graph, self.trip.world.atlas).places

    @cached_property
    def cells(self) -> list[Cell]:
        """Of each step."""
        line = self.candidate.timeline
        ledger, cells = line.ledger, line.stage.tables.cells
        return [
            cells[cell] for cell in ledger.cell[(ledger.route == line.row) & (ledger.edge != NONE)].tolist()
        ]

    @property
    def waits(self) -> int:
        """Those that it chooses to make before a step."""
        line = self.candidate.timeline
        return int(
            (line.ledger.by_choice & (line.ledger.route == line.row) & (line.ledger.edge != NONE)).sum()
        )

    @cached_property
    def places(self) -> list[str]:
        """Those on the way, nearest the middle first."""
        steps = {node: step for step, node in enumerate(self.nodes, 1) if node in self._places}
        passed = sorted(
            steps.keys() - self.ends, key=lambda node: (abs(2 * steps[node] - len(self.nodes)), node)
        )
        return [self._places[node] for node in passed]

    @property
    def stops_at_a_place(self) -> bool:
        return self.trip.legs[0].to in self._places

    @cached_property
    def middle(self) -> tuple[float, float] | None:
        centres = [centre for node in self.nodes if (centre := centre_of(self.trip, node))]
        return tuple(np.mean(centres, axis=0).tolist()) if centres else None

    @cached_property
    def roads(self) -> Shares:
        return self._shares(road_of(self.trip, edge) for edge in self.candidate.graph_edges.tolist())

    @cached_property
    def zones(self) -> Shares:
        return self._shares(zone_of(self.trip, node) for node in self.nodes)

    @cached_property
    def terrains(self) -> Shares:
        return self._shares(
            terrain_of(self.trip, node, cell.edge_class)
            for node, cell in zip(self.nodes, self.cells, strict=True)
        )

    @cached_property
    def lands(self) -> Shares:
        """Of hostile factions, but not hidden ones, since a route's name may be read out."""
        atlas, keys = self.trip.world.atlas, (cell.edge_class.faction for cell in self.cells)
        foes = {key: atlas.faction_name(key) for key in self.trip.foes if not atlas.file.factions[key].hidden}
        return self._shares(foes.get(key or "") for key in keys)

    @cached_property
    def paces(self) -> Shares:
        return self._shares(it.pace for it in self.cells if self.trip.profile.has_paces(it.edge_class))

    @cached_property
    def transports(self) -> Shares:
        means = self.trip.profile.means
        return self._shares(means[it.edge_class.transport].name for it in self.cells if len(means) > 1)

    @cached_property
    def lights(self) -> Shares:
        return self._shares(cell.conditions.light for cell in self.cells)

    def more_of(self, feature: Feature, others: Sequence["Passage"]) -> list[tuple[str, float]]:
        """What it has a larger share of than any of the others, and by how much, the most first."""
        leads = {
            thing: share - max((getattr(other, feature).get(thing, 0) for other in others), default=0)
            for thing, share in getattr(self, feature).items()
        }
        return sorted(((thing, lead) for thing, lead in leads.items() if lead > 0), key=lambda it: -it[1])

    def _shares(self, things: Iterable[str | None]) -> Shares:
        return {thing: steps / len(self.nodes) for thing, steps in Counter(things).items() if thing}
