"""Routes to show beside the winners: balanced compromises, and other corridors."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from overland.errors import OverlandError
from overland.routes.candidates import Candidate
from overland.routes.finding.fastest import fastest_within
from overland.routes.finding.front import front
from overland.routes.finding.larder import can_be_bounded
from overland.routes.finding.pricing import least_costs
from overland.routes.finding.searcher import PRICED, Searcher
from overland.routes.finding.winners import safest_near
from overland.search.arrays import EMPTY, FAR, TIME, Ints, Longs
from overland.search.timed.paths import Costs, Path

_TOLLS = (14, 96)
"""In sixteenths: what it costs extra to go where a chosen route goes. Each is tried when the last fails."""
Part = tuple[float, float]
_PARTS: tuple[Part, ...] = ((0, 1), (0.3, 0.7), (0, 0.5), (0.5, 1))
"""The stretches of the chosen routes to keep clear of, as shares of their steps."""
_SWEPT_SUM = 2**12
_SMALL_FRONT = 400_000


class Additions:
    """`chosen` is read afresh for each suggestion, so that the next corridor avoids the last."""

    def __init__(self, searcher: Searcher, caps: Costs, fastest: Path, chosen: list[Candidate]) -> None:
        self._searcher, self._caps, self._fastest, self._chosen = searcher, caps, fastest, chosen
        self._trip = searcher.trip
        self._costs = {column: least_costs(self._trip, column)[0].min(axis=(0, 2)) for column in PRICED}
        self._winners = np.array(
            [candidate.path.costs for candidate in chosen if candidate.name is None] or [fastest.costs]
        )
        self._near: dict[tuple[Candidate, Part | None], Ints] = {}
        self._tried: set[tuple[bytes, bool]] = set()

    def suggestions(self) -> Iterator[Candidate]:
        yield from self._compromise(1 / 2)
        yield from self._corridors(None)
        for share in (1 / 5, 4 / 5):
            yield from self._compromise(share)

    def last_resorts(self) -> Iterator[Candidate]:
        """Ways that keep clear of the chosen ones for all or part of the trip, with no tile to spare.

        Given a tile to spare, a route may drift back beside a chosen one.
        """
        for part in _PARTS:
            yield from self._corridors(part)

    def _corridors(self, part: Part | None) -> Iterator[Candidate]:
        for toll in _TOLLS:
            count = 0
            while count < len(self._chosen):
                count = len(self._chosen)
                yield from self._corridor(toll, part)

    def from_the_front(self) -> Iterator[Candidate]:
        """On a small graph the whole front is cheap, and holds what the sweeps miss."""
        for path in front(self._searcher, self._caps, 0.03, _SMALL_FRONT).paths[:200]:
            yield Candidate(self._trip, path)

    def _compromise(self, share: float) -> Iterator[Candidate]:
        """A route that gives up this share of the time that the slowest winner gives up."""
        spread = np.ptp(self._winners, axis=0)
        if spread[TIME] == 0:
            return
        way = self._way(
            (1 - share) / spread[TIME], {c: share / spread[c] for c in PRICED if spread[c]}, EMPTY
        )
        deadline = self._trip.last_tick(
            (1 - share) * self._trip.hours(self._fastest.costs[TIME])
            + share * self._trip.hours(self._winners[:, TIME].max())
        )
        with _unless_too_hard():
            if len(way) and (path := safest_near(self._searcher, way, self._caps, deadline)):
                yield Candidate(self._trip, path)

    def _corridor(self, toll: int, part: Part | None) -> Iterator[Candidate]:
        tolls = np.zeros(self._searcher.size, np.int32)
        for candidate in self._chosen:
            tolls[self._nodes_near(candidate, part)] = toll
        costs = self._fastest.costs
        way = self._way(
            3 / max(1, costs[TIME] - self._trip.start), {c: 0.5 / costs[c] for c in PRICED if costs[c]}, tolls
        )
        # Each tile to spare multiplies the ways of foraging.
        is_tight = bool(part) or can_be_bounded(self._searcher)
        if len(way) and (tried := (way.tobytes(), is_tight)) not in self._tried:
            self._tried.add(tried)
            near = self._searcher.along(way) if is_tight else self._searcher.around(way, 1)
            with _unless_too_hard():
                if path := fastest_within(near, self._caps):
                    yield Candidate(self._trip, near.lifted(path))

    def _nodes_near(self, candidate: Candidate, part: Part | None) -> Ints:
        """The longer the trip, the further off a way must lie to feel like another one."""
        if (candidate, part) not in self._near:
            edges, search_graph = candidate.graph_edges, self._trip.search_graph
            radius = 2 if part else 2 + min(4, len(edges) // 30)
            edges = edges[int(part[0] * len(edges)) : int(part[1] * len(edges))] if part else edges
            if search_graph.adjacency.head is not self._trip.graph.head:
                edges = np.flatnonzero(np.isin(search_graph.graph_edge, edges))
            self._near[candidate, part] = search_graph.nodes_around(self._trip.origin, edges, radius)
        return self._near[candidate, part]

    def _way(self, for_time: float, for_costs: dict[int, float], tolls: Ints) -> Longs:
        searcher = self._searcher
        mix = for_time * searcher.quickest + sum(
            weight * self._costs[column] for column, weight in for_costs.items()
        )
        mix *= _SWEPT_SUM / mix[searcher.adjacency.kind[self._fastest.edges]].sum()
        weight = np.where(searcher.quickest < 0, -1, np.clip(mix, 1, FAR // 256)).astype(np.int64)
        outside = searcher.within(self._caps[TIME]).outside
        return searcher.sweep(weight, head_start=outside, toll=tolls, path_only=True).edges


@contextmanager
def _unless_too_hard() -> Iterator[None]:
    """An addition is not worth failing the plan for."""
    try:
        yield
    except OverlandError as error:
        if error.code != "search_exhausted":
            raise
