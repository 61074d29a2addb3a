"""The kernels, bound to one trip and one network: the whole course, or a part of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from overland.limits import LIMITS
from overland.planning.network import Course
from overland.planning.trip import Trip
from overland.search.arrays import EXPOSURE, FAR, FUEL, RISK, TIME, USE, Floats, Ints, Longs
from overland.search.query import FIRST, Bounds, Query
from overland.search.routes import Costs, Outcome, Path, run
from overland.search.sweep import NO_TOLL, VALUE, Sweep, sweep

NO_CAP = 2**60
PRICED = (FUEL, RISK, EXPOSURE)
_TANK_LEVELS = 8
_MOST_CREDITS = 20_000


def limited(caps: Costs, but: int = TIME) -> list[int]:
    return [column for column in PRICED if column != but and caps[column] < NO_CAP]


def capped(caps: Costs, column: int, cap: int) -> Costs:
    time, fuel, risk, exposure = (min(old, cap) if index == column else old for index, old in enumerate(caps))
    return time, fuel, risk, exposure


@dataclass
class Effort:
    """The work that one request may still do."""

    left: int = LIMITS.search_work


class Bound(NamedTuple):
    column: int
    table: Ints
    factor: float = 1.0
    credit: Floats | float = 0.0


class Scope(NamedTuple):
    """The part of the network from which the goal can be reached by a deadline."""

    deadline: int
    ahead: Ints
    latest: Bound | None

    def credits(self, start: int) -> tuple[int, int]:
        """How many entries a credit has, and the shift that turns ticks into them."""
        shift = ((self.deadline - start) // _MOST_CREDITS).bit_length()
        return ((self.deadline - start) >> shift) + 1, shift


class Swept(NamedTuple):
    table: Ints
    value: int | None
    """At the origin, if the goal can be reached from there."""
    edges: Longs


class Searcher:
    def __init__(
        self, trip: Trip, effort: Effort, part: Course | None = None, ends: tuple[int, int] | None = None
    ) -> None:
        self.trip, self.effort, self.course = trip, effort, part or trip.course
        self.origin, self.goal = ends or (trip.origin, trip.goal)
        self.network, self.tables = self.course.network, trip.tables
        self.size = len(self.network.site)
        self.has_tank = trip.terms.drives and trip.terms.reserve is not None
        self._scopes: dict[int, Scope] = {}

    def along(self, edges: Longs) -> "Searcher":
        return Searcher(self.trip, self.effort, self.course.along(self.origin, edges), (0, len(edges)))

    def around(self, edges: Longs, radius: int) -> "Searcher":
        part = self.course.around(self.origin, edges, radius)
        origin, goal = np.searchsorted(part.graph_node, (self.origin, self.goal)).tolist()
        return Searcher(self.trip, self.effort, part, (origin, goal))

    def lifted(self, path: Path) -> Path:
        """A path of this part, as a path of the network that it was cut from."""
        steps = path.steps.copy()
        steps[:, 0] = self.course.graph_edge[path.edges]
        return Path(path.costs, steps)

    def sweep(
        self,
        weight: Longs,
        *,
        budget: int = FAR - 1,
        head_start: Ints | None = None,
        toll: Ints = NO_TOLL,
        deadline: int = -1,
        tank: bool = True,
        path_only: bool = False,
        outwards: bool = False,
    ) -> Swept:
        """Least sums of `weight` to the goal; `outwards`, from the origin."""
        trip, tank = self.trip, tank and self.has_tank and not outwards
        use = self.tables.least_use if tank else np.zeros_like(self.tables.least_use)
        ends = (self.origin, self.goal) if outwards else (self.goal, self.origin)
        starts = self._zeros if head_start is None else head_start
        query = Sweep(
            *ends,
            np.atleast_2d(weight),
            use,
            trip.capacity,
            trip.tank,
            budget,
            starts,
            toll,
            deadline,
            path_only,
        )
        table = np.empty((self.size, _TANK_LEVELS if tank else 1, 2), np.int32)
        edges = self.course.mirrored if outwards else self.course.reversed
        found = sweep(edges, self.network.pump, trip.clock, self.tables.tariff.span, query, table)
        return Swept(table, found and found[0], np.array(found[1] if found else [], np.int64))

    @cached_property
    def _zeros(self) -> Ints:
        return np.zeros(self.size, np.int32)

    @cached_property
    def quickest(self) -> Longs:
        """By kind: the fewest ticks under any condition, or -1."""
        least = np.where(self.tables.quickest < 0, FAR, self.tables.quickest).min(axis=0)
        return np.where(least == FAR, -1, least)

    @cached_property
    def everywhere(self) -> Scope:
        table = self.sweep(self.quickest, tank=False).table
        return Scope(self.trip.horizon, np.ascontiguousarray(table[:, 0, VALUE]), None)

    @cached_property
    def behind(self) -> Ints:
        """By node: at least this many ticks from the origin."""
        return np.ascontiguousarray(self.sweep(self.quickest, outwards=True).table[:, 0, VALUE])

    def within(self, deadline: int) -> Scope:
        if deadline >= self.trip.horizon:
            return self.everywhere
        if deadline not in self._scopes:
            budget = deadline - self.trip.start
            table = self.sweep(
                self.tables.quickest, budget=budget, head_start=self.behind, deadline=deadline
            ).table
            ahead = np.where(table[:, 0, VALUE] == FAR, np.int32(FAR), self.everywhere.ahead)
            self._scopes[deadline] = Scope(deadline, ahead, Bound(TIME, table))
        return self._scopes[deadline]

    def search(
        self,
        scope: Scope,
        caps: Costs,
        order: Sequence[int] = (),
        compared: Sequence[int] = (),
        bounds: Sequence[Bound] = (),
        mode: int = FIRST,
        tolerance: float = 0.0,
        work: int = NO_CAP,
    ) -> Outcome:
        """Of two labels, the one that is lower in `order` stays, if it is no higher in any of `compared`."""
        trip, tables = self.trip, self.tables
        weights, marks = self._weights(order, scope.deadline), np.zeros(4, np.int64)
        marks[list(compared)] = 1
        site = self.network.site.item(self.origin)
        query = Query(
            origin=self.origin,
            goal=self.goal,
            start=trip.start,
            start_site=site if site >= 0 else len(self.course.footings) - 1,
            tank=trip.tank,
            capacity=trip.capacity,
            caps=np.array([min(caps[TIME], scope.deadline), *caps[1:]], np.int64),
            weights=weights,
            compared=marks,
            mode=mode,
            primary=order[0] if order else RISK,
            tolerance=float(tolerance),
            ahead=scope.ahead,
            worth_waiting=tables.improves[:, :, [TIME, USE, *order, *compared]].any(axis=2).copy(order="C"),
            camps_so_far=trip.camps_so_far,
            work=min(work, self.effort.left),
        )
        stacked = self._stacked(scope, [*bounds, scope.latest] if scope.latest else bounds)
        outcome = run(
            self.network, trip.clock, tables.tariff, query, stacked, LIMITS.search_labels, LIMITS.front_routes
        )
        self.effort.left -= outcome.work
        return outcome

    def _stacked(self, scope: Scope, bounds: Sequence[Bound]) -> Bounds:
        length, shift = scope.credits(self.trip.start)
        credit = np.empty((len(bounds), max(1, length)))
        for row, bound in zip(credit, bounds, strict=True):
            row[:] = bound.credit
        table = np.array([bound.table for bound in bounds]) if bounds else np.empty((0, 0, 0, 2), np.int32)
        columns = np.array([bound.column for bound in bounds], np.int64)
        return Bounds(table, columns, np.array([bound.factor for bound in bounds], np.float64), credit, shift)

    def _weights(self, order: Sequence[int], deadline: int) -> Longs:
        """Weights under which a sum orders labels column by column. What would overflow breaks no ties."""
        weights, tariff, ticks = np.zeros(4, np.int64), self.tables.tariff, deadline - self.trip.start + 1
        if len(order) > 1:
            steps = ticks // self.quickest[self.quickest > 0].min(initial=FAR) + 1
            days = ticks // self.trip.clock.window + 2
            most = steps * tariff.step.max(axis=(0, 1, 2)) + days * tariff.camp.max(axis=(0, 1))
            most += days * len(self.trip.clock.slot_tick) * tariff.slot.max(axis=(0, 1, 2))
            most += (ticks // (self.tables.interval or ticks) + 1) * tariff.interval.max(axis=(0, 1, 2))
            room = 2**61
            for column in order:
                if (room := room // (int(most[column]) + 1)) == 0:
                    break
                weights *= most[column] + 1
                weights[column] = 1
        if order and not weights.any():
            weights[order[0]] = 1
        return weights
