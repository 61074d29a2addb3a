"""The kernels, bound to one trip and one graph: the whole search graph, or a part of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from overland.costs.search_graph import SearchGraph
from overland.costs.trip import Trip
from overland.limits import LIMITS
from overland.search.arrays import EMPTY, EXPOSURE, FAR, FUEL, RISK, TIME, USE, USE2, Floats, Ints, Longs
from overland.search.bounds.distances import Spread, spread
from overland.search.bounds.sweep import VALUE, Sweep, sweep
from overland.search.timed.paths import Costs, Outcome, Path, run
from overland.search.timed.query import FIRST, Bounds, Query

NO_CAP = 2**60
PRICED = (FUEL, RISK, EXPOSURE)
_TANK_LEVELS, _FEW_LEVELS, _LARGE = 8, 4, 200_000
_MOST_CREDITS, _NEARBY_WORK, _WORK_FOR_A_STEP = 20_000, 3_000_000, 4_000
_NO_MASKS, _NO_EDGES = np.zeros(0, np.uint16), np.zeros(0, np.int64)


def limited(caps: Costs, but: int = TIME) -> list[int]:
    return [column for column in PRICED if column != but and caps[column] < NO_CAP]


def capped(caps: Costs, column: int, cap: int) -> Costs:
    time, fuel, risk, exposure = (min(old, cap) if index == column else old for index, old in enumerate(caps))
    return time, fuel, risk, exposure


@dataclass
class Effort:
    """The work that one request may still do."""

    left: int = LIMITS.search_work
    whole: "Effort | None" = None

    def share(self, most: int) -> "Effort":
        """For one part of the answer, so that it cannot starve the others."""
        return Effort(min(most, self.left), self)

    def spend(self, work: int) -> None:
        self.left -= work
        if self.whole:
            self.whole.spend(work)


class Bound(NamedTuple):
    column: int
    table: Ints
    factor: float = 1.0
    credit: Floats | float = 0.0
    per_ration: float = 0.0


class Scope(NamedTuple):
    """The part of the graph from which the goal can be reached by a deadline."""

    deadline: int
    ahead: Ints
    latest: Bound | None

    @property
    def outside(self) -> Ints:
        """As a head start, this keeps a sweep inside."""
        return np.asarray(self.ahead & FAR)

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
        self, trip: Trip, effort: Effort, part: SearchGraph | None = None, ends: tuple[int, int] | None = None
    ) -> None:
        self.trip, self.effort, self.search_graph = trip, effort, part or trip.search_graph
        self.origin, self.goal = ends or (trip.origin, trip.goal)
        self.adjacency, self.tables = self.search_graph.adjacency, trip.tables
        self.size = len(self.adjacency.site)
        self.has_tank = trip.profile.drives and trip.profile.reserve is not None
        is_cut = len(trip.pump2) and self.search_graph is not trip.search_graph
        self._pump2 = trip.pump2[self.search_graph.graph_node] if is_cut else trip.pump2
        self.has_open_ties = False
        """Whether the routes as quick as the fastest were too many to compare."""
        self._scopes: dict[int, Scope] = {}

    @contextmanager
    def spending(self, most: int) -> Iterator[None]:
        whole, self.effort = self.effort, self.effort.share(most)
        try:
            yield
        finally:
            self.effort = whole

    def along(self, edges: Longs) -> "Searcher":
        return Searcher(self.trip, self.effort, self.search_graph.along(self.origin, edges), (0, len(edges)))

    def around(self, edges: Longs, radius: int) -> "Searcher":
        part = self.search_graph.around(self.origin, edges, radius)
        origin, goal = np.searchsorted(part.graph_node, (self.origin, self.goal)).tolist()
        return Searcher(
            self.trip,
            self.effort.share(max(_NEARBY_WORK, _WORK_FOR_A_STEP * len(edges))),
            part,
            (origin, goal),
        )

    def lifted(self, path: Path) -> Path:
        """A path of this part, as a path of the graph that it was cut from."""
        steps = path.steps.copy()
        steps[:, 0] = self.search_graph.graph_edge[path.edges]
        return Path(path.costs, steps)

    def sweep(
        self,
        weight: Longs,
        *,
        budget: int = FAR - 1,
        head_start: Ints = EMPTY,
        toll: Ints = EMPTY,
        deadline: int = -1,
        tank: bool = True,
        path_only: bool = False,
        outwards: bool = False,
        kind: Ints | None = None,
    ) -> Swept:
        """Least sums of `weight` to the goal; `outwards`, from the origin, and with no regard to the tank.

        `kind`, by edge, may stand in for the graph's own.
        """
        trip, search_graph, tank = self.trip, self.search_graph, tank and self.has_tank and not outwards
        source, target = (self.origin, self.goal) if outwards else (self.goal, self.origin)
        edges = (
            (search_graph.mirrored, search_graph.needless_after)
            if outwards
            else (search_graph.reversed, search_graph.needless_before)
        )
        if kind is not None and kind is not self.adjacency.kind:
            edges = edges[0]._replace(kind=kind[edges[0].edge]), np.zeros_like(edges[1])
        if not tank and deadline < 0:
            value = np.empty(self.size, np.int32)
            way = spread(*edges, Spread(source, target, weight, budget, head_start, toll, path_only), value)
            return Swept(value[:, None, None], None if value[target] == FAR else value.item(target), way)
        use = self.tables.least_use if tank else np.zeros_like(self.tables.least_use)
        query = Sweep(
            source,
            target,
            np.atleast_2d(weight),
            use,
            trip.capacity,
            trip.tank,
            budget,
            head_start,
            toll,
            deadline,
            path_only,
        )
        levels = _FEW_LEVELS if self.size > _LARGE else _TANK_LEVELS
        table = np.empty((self.size, levels if tank else 1, 2), np.int32)
        found = sweep(*edges, self.adjacency.pump, trip.clock, self.tables.arrays.span, query, table)
        return Swept(
            table if tank else table[:, :, :1],
            found and found[0],
            found[1] if found else _NO_EDGES,
        )

    def sweep_with_camps(self, weight: Longs, fees: Longs, budget: int, head_start: Ints) -> Swept:
        """With the fee, by kind, of each camp that cannot be avoided: the daily window serves as the tank."""
        adjacency, window = self.adjacency, self.trip.clock.window
        fee = np.where(adjacency.site < 0, fees.min(), fees[adjacency.site])
        query = Sweep(
            self.goal,
            self.origin,
            weight[None],
            self.quickest,
            window,
            window,
            budget,
            head_start,
            EMPTY,
            -1,
            False,
            fee,
        )
        table, every_edge = np.empty((self.size, 2, 2), np.int32), np.zeros(len(adjacency.head), np.uint16)
        found = sweep(
            self.search_graph.reversed,
            every_edge,
            fee == 0,
            self.trip.clock,
            self.tables.arrays.span,
            query,
            table,
        )
        return Swept(table[:, :1, :1], found and found[0], found[1] if found else _NO_EDGES)

    def arrivals(self, deadline: int) -> Longs:
        """By node, the first tick or -1, where the party may wait and each step has only one cost in fuel."""
        trip, search_graph, tables = self.trip, self.search_graph, self.tables
        use, budget = tables.least_use * self.has_tank, min(deadline - trip.start, FAR - 1)
        query = Sweep(
            self.origin, -1, tables.quickest, use, trip.capacity, 0, budget, EMPTY, EMPTY, -1, False
        )
        query = query._replace(
            departure=trip.start, spent=trip.capacity - trip.tank, most_labels=LIMITS.search_labels
        )
        table = np.empty((self.size, 1 + self.has_tank, 2), np.int32)
        sweep(
            search_graph.mirrored,
            search_graph.needless_after,
            self.adjacency.pump,
            trip.clock,
            tables.arrays.span,
            query,
            table,
        )
        after = table[:, 0, VALUE].astype(np.int64)
        return np.where(after == FAR, -1, trip.start + after)

    @property
    def quickest(self) -> Longs:
        return self.tables.quickest_ever

    @cached_property
    def everywhere(self) -> Scope:
        """What lies further from the goal than the origin is not measured, so time follows the trip."""
        swept = self.sweep(self.quickest, tank=False, path_only=True)
        return Scope(
            self.trip.horizon,
            np.minimum(swept.table[:, 0, VALUE], FAR if swept.value is None else swept.value),
            None,
        )

    def within(self, deadline: int) -> Scope:
        if deadline >= self.trip.horizon:
            return self.everywhere
        if deadline not in self._scopes:
            self._scopes[deadline] = self._scope(deadline)
        return self._scopes[deadline]

    def _scope(self, deadline: int) -> Scope:
        budget, ahead = deadline - self.trip.start, self.everywhere.ahead
        if budget == ahead[self.origin] and not self.has_tank:
            return Scope(deadline, ahead, None)
        behind = self.sweep(self.quickest, budget=budget, head_start=ahead, outwards=True).table[:, 0, VALUE]
        table = self.sweep(self.tables.quickest, budget=budget, head_start=behind, deadline=deadline).table
        return Scope(deadline, np.where(table[:, 0, VALUE] == FAR, np.int32(FAR), ahead), Bound(TIME, table))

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
        site, tanks = self.adjacency.site.item(self.origin), (USE, USE2) if len(self._pump2) else (USE,)
        query = Query(
            origin=self.origin,
            goal=self.goal,
            start=trip.start,
            start_site=site if site >= 0 else len(self.search_graph.edge_classes) - 1,
            carry=trip.ticks(trip.underway.since_check) % (trip.clock.interval or 1) if trip.underway else 0,
            moved=trip.ticks(trip.underway.moved) if trip.underway and len(tables.arrays.both_speeds) else 0,
            tank=trip.tank,
            capacity=trip.capacity,
            tank2=trip.tank2,
            capacity2=trip.capacity2,
            pump2=self._pump2,
            in_place=trip.in_place,
            caps=np.array([min(caps[TIME], scope.deadline), *caps[1:], 0], np.int64),
            weights=weights,
            compared=marks,
            mode=mode,
            primary=order[0] if order else RISK,
            tolerance=float(tolerance),
            ahead=scope.ahead,
            needless=self.search_graph.needless_after
            if trip.detours_never_pay and not len(self._pump2)
            else _NO_MASKS,
            worth_waiting=np.ascontiguousarray(
                tables.improves[:, :, [TIME, *tanks, *order, *compared]].any(axis=2)
            ),
            camps_so_far=trip.camps_so_far,
            work=min(work, self.effort.left),
        )
        is_free = trip.clock.may_wait and not trip.rationed
        is_a_race = is_free and mode == FIRST and not (order or compared or limited(caps))
        stacked = self._stacked(scope, [*bounds, scope.latest] if scope.latest else bounds)
        outcome = run(
            self.adjacency,
            trip.clock,
            tables.hurried if is_a_race else tables.arrays,
            query,
            stacked,
            LIMITS.search_labels,
            LIMITS.front_routes,
        )
        self.effort.spend(outcome.work)
        return outcome

    def _stacked(self, scope: Scope, bounds: Sequence[Bound]) -> Bounds:
        length, shift = scope.credits(self.trip.start)
        credit = np.empty((len(bounds), max(1, length)))
        for row, bound in zip(credit, bounds, strict=True):
            row[:] = bound.credit
        table = np.array([bound.table for bound in bounds]) if bounds else np.empty((0, 0, 0, 2), np.int32)
        columns = np.array([bound.column for bound in bounds], np.int64)
        scales, rations = np.array([(1 / it.factor, it.per_ration) for it in bounds]).reshape(-1, 2).T.copy()
        return Bounds(table, columns, scales, rations, credit, shift)

    def _weights(self, order: Sequence[int], deadline: int) -> Longs:
        """Weights under which a sum orders labels column by column. What would overflow breaks no ties."""
        weights, ticks = np.zeros(4, np.int64), deadline - self.trip.start + 1
        if len(order) > 1:
            steps = ticks // self.quickest[self.quickest > 0].min(initial=FAR) + 1
            days = ticks // self.trip.clock.window + 2
            most = (
                steps + days * (1 + len(self.trip.clock.slot_tick)) + ticks // (self.tables.interval or FAR)
            ) * self.tables.dearest
            room = 2**61
            for column in order:
                if (room := room // (int(most[column]) + 1)) == 0:
                    break
                weights *= most[column] + 1
                weights[column] = 1
        if order and not weights.any():
            weights[order[0]] = 1
        return weights
