"""Which routes to show: the GM's own, each objective's winner, then additions that are really different."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from overland.costs.request import PlanRequest
from overland.costs.trip import Trip
from overland.models import OBJECTIVES
from overland.routes.candidates import Candidate, dominated, in_order, played_together
from overland.routes.finding.additions import Additions
from overland.routes.finding.fastest import first_of
from overland.routes.finding.front import front
from overland.routes.finding.lagrangian import Relaxation
from overland.routes.finding.searcher import NO_CAP, PRICED, Searcher
from overland.routes.finding.winners import winner
from overland.search.arrays import EXPOSURE, FUEL, RISK, TIME
from overland.search.timed.paths import Costs, Path

_FAR_SLOWER, _FAR_RISKIER = 1.25, 2
UNPROVED = 1e6
"""The tolerance reported when the search proved nothing."""


class Choice(NamedTuple):
    candidates: list[Candidate]
    """Fastest first."""
    tolerance: float


def choose(
    searcher: Searcher, request: PlanRequest, caps: Costs, fastest: Path, named: list[Candidate]
) -> Choice:
    trip = searcher.trip
    if not len(fastest.steps):
        return Choice([Candidate(trip, fastest)], 0.0)
    if request.routes == "all":
        paths, is_whole, _ = front(searcher, caps, request.tolerance)
        # The fastest takes the place of its equal, since it has had its ties settled.
        paths = [fastest, *(path for path in paths if path.costs != fastest.costs)]
        choice = Choice(played_together(trip, paths), request.tolerance if is_whole else UNPROVED)
        candidates = _undominated(choice.candidates)
        chosen = [*named, *(candidate for candidate in candidates if not _is_named(candidate, named))]
    else:
        caps = _stretched(trip, request, caps, fastest)
        chooser = _Chooser(searcher, caps, request.tolerance, request.routes, named)
        choice = chooser.choose(fastest)
        chosen = choice.candidates
    if request.tolerance == 0:
        for candidate in named:
            candidate.is_beaten = _better(searcher, candidate) is not None
    return Choice(in_order(chosen), choice.tolerance)


def choose_beside(
    searcher: Searcher, request: PlanRequest, caps: Costs, fastest: Path, known: list[Candidate]
) -> Choice:
    """The winners that the party's routes, priced on the true map, leave out."""
    trip, tolerance, proved = searcher.trip, request.tolerance, 0.0
    caps, quickest = _stretched(trip, request, caps, fastest), Candidate(trip, fastest)
    added = [] if any(other.dominates(quickest) for other in known) else [quickest]
    columns = [column for column in (RISK, EXPOSURE, FUEL) if OBJECTIVES[column] in trip.objectives]
    for column in columns[: int(request.routes) - 1] if len(fastest.steps) else ():
        rows = [*map(_costs_of, known), *(other.path.costs for other in added)]
        cost = min((costs[column] for costs in rows if costs[TIME] <= caps[TIME]), default=NO_CAP)
        path, least = winner(searcher, column, caps, tolerance, fastest, cost if tolerance else NO_CAP)
        found = quickest if path is fastest else Candidate(trip, path)
        is_matched = any(other.dominates(found) for other in (*known, *added))
        if not (is_matched or (tolerance and cost <= max(least * (1 + tolerance), path.costs[column]))):
            added.append(found)
            cost = path.costs[column]
        proved = max(proved, _gap(min(cost, path.costs[column]) if is_matched else cost, least))
    for candidate in () if tolerance else known:
        candidate.is_beaten = _better(searcher, candidate) is not None
    return Choice(in_order(added), proved)


def with_given(choice: Choice, given: Candidate) -> tuple[Choice, Candidate]:
    """The routes with this one among them, and which it is: one of them may already be the same."""
    for other in choice.candidates:
        if other.point == given.point and other.graph_edges.tolist() == given.graph_edges.tolist():
            return choice, other
    return choice._replace(candidates=sorted([*choice.candidates, given], key=lambda it: it.point[0])), given


def _stretched(trip: Trip, request: PlanRequest, caps: Costs, fastest: Path) -> Costs:
    if caps[TIME] != NO_CAP:
        return caps
    return (trip.last_tick(request.stretch * trip.hours(fastest.costs[TIME])), *caps[1:])


def _gap(cost: int, least: float) -> float:
    return 0.0 if cost <= least else round(cost / least - 1, 12) if least else UNPROVED


def _costs_of(candidate: Candidate, trip: Trip | None = None) -> Costs:
    """Its totals in the units of a trip's search, by default its own."""
    trip, (hours, fuel, risk, exposure) = trip or candidate.trip, candidate.point
    return trip.last_tick(hours), int(fuel), int(risk * trip.tables.risk_unit + 1e-6), int(exposure)


class _Chooser:
    def __init__(
        self, searcher: Searcher, caps: Costs, tolerance: float, room: int, named: list[Candidate]
    ) -> None:
        self._searcher, self._caps, self._tolerance = searcher, caps, tolerance
        self._room, self._named, self._chosen = room + len(named), named, list(named)
        self._passed_over: list[Candidate] = []

    def choose(self, fastest: Path) -> Choice:
        trip, proved = self._searcher.trip, 0.0
        self._add_winner(Candidate(trip, fastest))
        for column in (RISK, EXPOSURE, FUEL):
            if OBJECTIVES[column] in trip.objectives and len(self._chosen) < self._room:
                proved = max(proved, self._find_winner(column, fastest))
        if len(self._chosen) < self._room:
            additions = Additions(self._searcher, self._caps, fastest, self._chosen)
            self._add_from(additions.suggestions())
            if not self._has_three_different():
                self._add_from(additions.from_the_front())
            self._make_up_three(chain(tuple(self._passed_over), additions.last_resorts()))
        return Choice(self._without_beaten_twins(), proved)

    def _find_winner(self, column: int, fastest: Path) -> float:
        """Returns the tolerance proved."""
        trip = self._searcher.trip
        path, least = winner(self._searcher, column, self._caps, self._tolerance, fastest)
        found, cost = Candidate(trip, path), path.costs[column]
        for other in self._chosen if self._tolerance else ():
            is_as_good = other.name is None and other.path.costs[column] <= least * (1 + self._tolerance)
            if is_as_good and not found.really_differs(other):
                cost = other.path.costs[column]
                break
        else:
            self._add_winner(found)
        return _gap(cost, least)

    def _add_winner(self, candidate: Candidate) -> None:
        if not _is_named(candidate, self._named) and all(
            o.name or o.point != candidate.point for o in self._chosen
        ):
            self._chosen.append(candidate)

    def _add_from(self, suggestions: Iterable[Candidate]) -> None:
        if len(self._chosen) >= self._room:
            return
        for candidate in suggestions:
            if self._is_worth_showing(candidate) and self._is_worth_showing(
                candidate := self._checked(candidate)
            ):
                self._chosen.append(candidate)
            if len(self._chosen) >= self._room:
                return

    def _make_up_three(self, suggestions: Iterator[Candidate]) -> None:
        """Take any that is different, however much worse it is."""
        while len(self._chosen) < self._room and not self._has_three_different():
            if (candidate := next(suggestions, None)) is None:
                return
            if self._is_different(candidate) and self._is_different(candidate := self._checked(candidate)):
                self._chosen.append(candidate)

    def _is_worth_showing(self, candidate: Candidate) -> bool:
        """A corridor that is far worse than a chosen route is kept back, in case there is little else."""
        if not self._is_different(candidate):
            return False
        hours, _, risk, _ = candidate.point
        beaters = [other.point for other in self._chosen if other.dominates(candidate)]
        if any(hours > _FAR_SLOWER * point[TIME] or risk > _FAR_RISKIER * point[RISK] for point in beaters):
            self._passed_over.append(candidate)
        return candidate not in self._passed_over

    def _is_different(self, candidate: Candidate) -> bool:
        """Nobody wants a worse way along the same corridor."""
        # Most suggestions on a small map repeat a chosen route, which need not be played again.
        if any(np.array_equal(candidate.path.steps, other.path.steps) for other in self._chosen):
            return False
        is_worse = candidate.is_beaten or any(other.dominates(candidate) for other in self._chosen)
        differs = candidate.takes_other_corridor if is_worse else candidate.really_differs
        return all(map(differs, self._chosen))

    def _checked(self, candidate: Candidate) -> Candidate:
        """An exact answer shows what beats a compromise in its place, and says that a corridor is beaten."""
        if self._tolerance or (better := _better(self._searcher, candidate)) is None:
            return candidate
        replacement = Candidate(candidate.trip, better)
        candidate.is_beaten = True
        return replacement if self._is_worth_showing(replacement) else candidate

    def _has_three_different(self) -> bool:
        trios = combinations(self._chosen[-12:], 3)
        return any(all(a.really_differs(b) for a, b in combinations(trio, 2)) for trio in trios)

    def _without_beaten_twins(self) -> list[Candidate]:
        candidates = in_order(self._chosen)
        for candidate, is_beaten in reversed(list(zip(candidates, dominated(candidates), strict=True))):
            others = [other for other in candidates if other is not candidate]
            if is_beaten and candidate.name is None and not all(map(candidate.really_differs, others)):
                candidates = others
        return candidates


def _is_named(candidate: Candidate, named: list[Candidate]) -> bool:
    return any(own.point == candidate.point and not own.takes_other_corridor(candidate) for own in named)


def _undominated(candidates: list[Candidate]) -> list[Candidate]:
    ordered = in_order(candidates)
    return [
        candidate for candidate, is_beaten in zip(ordered, dominated(ordered), strict=True) if not is_beaten
    ]


def _better(searcher: Searcher, candidate: Candidate) -> Path | None:
    """A route on the Pareto front that beats this one, if any does."""
    trip = searcher.trip
    was_searched = candidate.trip is trip and candidate.believed is None
    caps = candidate.path.costs if was_searched else _costs_of(candidate, trip)
    scope, way = searcher.within(caps[TIME]), searcher.sweep(searcher.quickest, path_only=True).edges
    bounds = [
        bound
        for column in PRICED
        for bound in Relaxation(searcher, scope, column).tightened(way, caps[column], caps[column] + 1).bounds
    ]
    found = first_of(searcher.search(scope, caps, (), PRICED, bounds))
    return found if found and Candidate(trip, found).point != candidate.point else None
