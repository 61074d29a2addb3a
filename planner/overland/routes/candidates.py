"""A route that may be shown, and what makes two of them really different."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from overland.costs.trip import Trip
from overland.maps import geometry
from overland.maps.atlas import NONE
from overland.search.arrays import Longs
from overland.search.timed.paths import Path
from overland.travel.batches import play_all
from overland.travel.timeline import Timeline, play
from overland.travel.totals import Totals

Point = tuple[float, ...]
"""Hours, fuel, risk and exposure."""
_ROW, _LINKS, _NEAR = 2**22, 2**50, 2
_BLOCK = 256
_OTHER_CORRIDOR, _OTHER_AMOUNT = 0.25, 0.1


@dataclass(eq=False)
class Candidate:
    trip: Trip
    path: Path
    name: str | None = None
    """Only the GM's own routes have one."""
    rumour: str | None = None
    is_beaten: bool = False
    """By some possible route, which may not be among those shown."""
    believed: Totals | None = None
    """What it costs on the party's map, if the party found it there."""
    gm_only: bool = False
    is_given: bool = False
    """By the request, as an id or a path."""

    @cached_property
    def timeline(self) -> Timeline:
        return play(self.trip, self.path.steps)

    @cached_property
    def point(self) -> Point:
        totals = self.timeline.totals
        return totals.hours, totals.fuel, totals.risk, totals.exposure

    @cached_property
    def graph_edges(self) -> Longs:
        edges = self.trip.search_graph.graph_edge[self.path.edges]
        return np.asarray(edges[edges != NONE], np.int64)

    @cached_property
    def cells(self) -> Longs:
        """For each step, a number for its tile, or for the link that it is on."""
        graph = self.trip.graph
        cells = cell_of(self.trip, graph.tile[graph.head[self.graph_edges]].astype(np.int64))
        chains = graph.chain[self.graph_edges]
        for step in np.flatnonzero(chains != NONE).tolist():
            if (link := graph.chains[chains[step]].link) is not None:
                cells[step] = _LINKS + link * _ROW * 8
        return cells

    @cached_property
    def corridor(self) -> Longs:
        """The cells within two tiles of it, sorted."""
        grid = self.trip.world.atlas.file.grid or "square"
        span = range(-_NEAR, _NEAR + 1)
        around = [q * _ROW + r for q in span for r in span if grid == "square" or abs(q + r) <= _NEAR]
        return np.sort(self.cells[:, None] + around, axis=None)

    def share_outside(self, other: "Candidate") -> float:
        if not len(self.cells) or not len(other.cells):
            return 0.0
        nearest = other.corridor.take(np.searchsorted(other.corridor, self.cells), mode="clip")
        return float(np.mean(nearest != self.cells))

    def takes_other_corridor(self, other: "Candidate") -> bool:
        return max(self.share_outside(other), other.share_outside(self)) >= _OTHER_CORRIDOR

    def really_differs(self, other: "Candidate") -> bool:
        pairs = zip(self.point, other.point, strict=True)
        return any(
            abs(a - b) >= (_OTHER_AMOUNT + 1e-9) * max(a, b) > 0 for a, b in pairs
        ) or self.takes_other_corridor(other)

    def dominates(self, other: "Candidate") -> bool:
        return all(a <= b for a, b in zip(self.point, other.point, strict=True))


def played_together(trip: Trip, paths: list[Path]) -> list[Candidate]:
    candidates = [Candidate(trip, path) for path in paths]
    for candidate, timeline in zip(candidates, play_all(trip, [path.steps for path in paths]), strict=True):
        candidate.timeline = timeline
    return candidates


def cell_of(trip: Trip, tiles: Longs) -> Longs:
    atlas = trip.world.atlas
    y, x = np.divmod(tiles, max(1, atlas.width))
    q, r = geometry.to_axial(atlas.file.grid or "square", x, y)
    return q * _ROW + r


def in_order(candidates: list[Candidate]) -> list[Candidate]:
    """Fastest first; among equals, the GM's own."""
    return sorted(candidates, key=lambda candidate: (candidate.point, candidate.name is None))


def dominated(candidates: list[Candidate]) -> list[bool]:
    """Whether each is beaten, or equalled by an earlier one."""
    points = np.array([candidate.point for candidate in candidates]).reshape(-1, 4)
    order = np.lexsort(points.T[::-1])
    # In this order only an earlier one can beat a route, and ranks are quicker to compare than figures.
    ranks = [np.asarray(np.searchsorted(np.sort(it), it), np.uint16) for it in points[order, 1:].T]
    is_beaten = np.array([candidate.is_beaten for candidate in candidates], bool)
    for first in range(0, len(order), _BLOCK):
        last = min(first + _BLOCK, len(order))
        beats = np.tri(last - first, last, first - 1, bool)
        for column in ranks:
            beats &= column[:last] <= column[first:last, None]
        is_beaten[order[first:last]] |= beats.any(axis=1)
    return list(is_beaten.tolist())
