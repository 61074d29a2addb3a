"""Which routes to show: the GM's own, each objective's winner, then additions that are really different."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

from overland.models import OBJECTIVES
from overland.planning.additions import Additions
from overland.planning.fastest import first_of
from overland.planning.front import front
from overland.planning.options import Option, dominated, in_order
from overland.planning.relaxing import Relaxation
from overland.planning.request import PlanRequest
from overland.planning.searcher import NO_CAP, PRICED, Searcher
from overland.planning.winners import winner
from overland.search.arrays import EXPOSURE, FUEL, RISK, TIME
from overland.search.routes import Costs, Path

_FAR_SLOWER, _FAR_RISKIER = 1.25, 2
UNPROVED = 1e6
"""The tolerance reported when the search proved nothing."""


class Choice(NamedTuple):
    options: list[Option]
    """Fastest first."""
    tolerance: float


def choose(
    searcher: Searcher, request: PlanRequest, caps: Costs, fastest: Path, named: list[Option]
) -> Choice:
    trip = searcher.trip
    if not len(fastest.steps):
        return Choice([Option(trip, fastest)], 0.0)
    if request.routes == "all":
        paths, is_whole, _ = front(searcher, caps, request.tolerance)
        # The fastest takes the place of its equal, since it has had its ties settled.
        paths = [fastest, *(path for path in paths if path.costs != fastest.costs)]
        choice = Choice([Option(trip, path) for path in paths], request.tolerance if is_whole else UNPROVED)
        options = _undominated(choice.options)
        chosen = [*named, *(option for option in options if not _is_named(option, named))]
    else:
        if caps[TIME] == NO_CAP:
            caps = (trip.last_tick(request.stretch * trip.hours(fastest.costs[TIME])), *caps[1:])
        chooser = _Chooser(searcher, caps, request.tolerance, request.routes, named)
        choice = chooser.choose(fastest)
        chosen = choice.options
    if request.tolerance == 0:
        for option in named:
            option.is_beaten = _better(searcher, option) is not None
    return Choice(in_order(chosen), choice.tolerance)


class _Chooser:
    def __init__(
        self, searcher: Searcher, caps: Costs, tolerance: float, room: int, named: list[Option]
    ) -> None:
        self._searcher, self._caps, self._tolerance = searcher, caps, tolerance
        self._room, self._named, self._chosen = room + len(named), named, list(named)
        self._passed_over: list[Option] = []

    def choose(self, fastest: Path) -> Choice:
        trip, proved = self._searcher.trip, 0.0
        self._add_winner(Option(trip, fastest))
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
        found, cost = Option(trip, path), path.costs[column]
        for other in self._chosen if self._tolerance else ():
            is_as_good = other.name is None and other.path.costs[column] <= least * (1 + self._tolerance)
            if is_as_good and not found.really_differs(other):
                cost = other.path.costs[column]
                break
        else:
            self._add_winner(found)
        return 0.0 if cost <= least else round(cost / least - 1, 12) if least else UNPROVED

    def _add_winner(self, option: Option) -> None:
        if not _is_named(option, self._named) and all(
            o.name or o.point != option.point for o in self._chosen
        ):
            self._chosen.append(option)

    def _add_from(self, suggestions: Iterable[Option]) -> None:
        if len(self._chosen) >= self._room:
            return
        for option in suggestions:
            if self._is_worth_showing(option) and self._is_worth_showing(option := self._checked(option)):
                self._chosen.append(option)
            if len(self._chosen) >= self._room:
                return

    def _make_up_three(self, suggestions: Iterator[Option]) -> None:
        """Take any that is different, however much worse it is."""
        while len(self._chosen) < self._room and not self._has_three_different():
            if (option := next(suggestions, None)) is None:
                return
            if self._is_different(option) and self._is_different(option := self._checked(option)):
                self._chosen.append(option)

    def _is_worth_showing(self, option: Option) -> bool:
        """A corridor that is far worse than a chosen route is kept back, in case there is little else."""
        if not self._is_different(option):
            return False
        hours, _, risk, _ = option.point
        beaters = [other.point for other in self._chosen if other.covers(option)]
        if any(hours > _FAR_SLOWER * point[TIME] or risk > _FAR_RISKIER * point[RISK] for point in beaters):
            self._passed_over.append(option)
        return option not in self._passed_over

    def _is_different(self, option: Option) -> bool:
        """Nobody wants a worse way along the same corridor."""
        is_worse = option.is_beaten or any(other.covers(option) for other in self._chosen)
        differs = option.takes_other_corridor if is_worse else option.really_differs
        return all(map(differs, self._chosen))

    def _checked(self, option: Option) -> Option:
        """An exact answer shows what beats a compromise in its place, and says that a corridor is beaten."""
        if self._tolerance or (better := _better(self._searcher, option)) is None:
            return option
        replacement = Option(option.trip, better, is_compromise=option.is_compromise)
        option.is_beaten = True
        return replacement if self._is_worth_showing(replacement) else option

    def _has_three_different(self) -> bool:
        trios = combinations(self._chosen[-12:], 3)
        return any(all(a.really_differs(b) for a, b in combinations(trio, 2)) for trio in trios)

    def _without_beaten_twins(self) -> list[Option]:
        options = in_order(self._chosen)
        for option, is_beaten in reversed(list(zip(options, dominated(options), strict=True))):
            others = [other for other in options if other is not option]
            if is_beaten and option.name is None and not all(map(option.really_differs, others)):
                options = others
        return options


def _is_named(option: Option, named: list[Option]) -> bool:
    return any(own.point == option.point and not own.takes_other_corridor(option) for own in named)


def _undominated(options: list[Option]) -> list[Option]:
    ordered = in_order(options)
    return [option for option, is_beaten in zip(ordered, dominated(ordered), strict=True) if not is_beaten]


def _better(searcher: Searcher, option: Option) -> Path | None:
    """A route on the Pareto front that beats this one, if any does."""
    trip, (hours, fuel, risk, exposure) = searcher.trip, option.point
    caps = option.path.costs
    if option.trip is not trip:
        caps = (trip.last_tick(hours), int(fuel), int(risk * trip.tables.risk_unit + 1e-6), int(exposure))
    scope, way = searcher.within(caps[TIME]), searcher.sweep(searcher.quickest, path_only=True).edges
    bounds = [
        bound
        for column in PRICED
        for bound in Relaxation(searcher, scope, column).tightened(way, caps[column], caps[column] + 1).bounds
    ]
    found = first_of(searcher.search(scope, caps, (), PRICED, bounds))
    return found if found and Option(trip, found).point != option.point else None
