"""Prices for the kinds of step, and the credit that makes their sum a lower bound under a deadline."""

from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from overland.costs.trip import Trip
from overland.routes.finding.larder import Larder
from overland.routes.finding.searcher import Scope, Searcher
from overland.search.arrays import BANK, TIME, USE, Floats, Longs
from overland.search.bounds.slack_credit import Timetable

_MOST_CREDIT_WORK = 3_000_000
_FIRST_STRIDE, _LAST_STRIDE, _FEW_STEPS = 0.04, 0.002, 10
_least: WeakKeyDictionary[Trip, dict[int, tuple[Floats, float]]] = WeakKeyDictionary()


class Priced(NamedTuple):
    prices: Floats
    """By kind; 0 where it is closed."""
    credit: Floats
    ration: float
    """The price of one."""


def least_costs(trip: Trip, column: int) -> tuple[Floats, float]:
    """[condition, kind, pace]: costs whose sum over any steps, less the slack, is a lower bound."""
    if column not in (known := _least.setdefault(trip, {})):
        known[column] = _least_costs(trip, column)
    return known[column]


def _least_costs(trip: Trip, column: int) -> tuple[Floats, float]:
    """Checks that fall by the clock are spread over the steps at the lowest rate that they have anywhere."""
    cost_arrays, clock = trip.tables.arrays, trip.clock
    ticks = cost_arrays.step[..., TIME]
    is_open, cost = ticks > 0, cost_arrays.step[..., column].astype(np.float64)
    if column == USE or not is_open.any():
        return np.where(is_open, 0.0, np.inf), 0.0
    slack = float(cost_arrays.camp[..., column].min())
    cost += ticks * slack / clock.window
    if clock.interval:
        each = cost_arrays.interval[..., column]
        lowest = each[is_open].min()
        cost += ticks // clock.interval * (each - lowest) + ticks * lowest / clock.interval
        slack += lowest
    if count := len(clock.slot_tick):
        each = cost_arrays.slot[:, :, :-1, column].min(axis=0)
        lowest = each.min(axis=0) if clock.daily_pace else cost_arrays.slot[..., column].min()
        gap = np.diff(clock.slot_tick, append=clock.slot_tick[0] + clock.window).max()
        certain = ticks // gap * (cost_arrays.span != BANK)[:, None]
        cost += certain * (each - lowest) + ticks * count * lowest / clock.window
        slack += count * np.max(lowest) * (2 - clock.whole_days)
    return np.where(is_open, cost, np.inf), slack


class Pricing:
    """For the column USE, the only cost is what the rations are priced at."""

    def __init__(self, searcher: Searcher, scope: Scope, column: int, larder: Larder | None) -> None:
        trip, self._larder = searcher.trip, larder
        self._trip, (cost, self.slack) = trip, least_costs(trip, column)
        length, self._shift = scope.credits(trip.start)
        self._ticks = trip.start + (np.arange(length) << self._shift)
        self._left = np.asarray(scope.deadline - self._ticks, float)
        # Only the conditions that come before the deadline.
        days = trip.clock.condition[: scope.deadline // (trip.clock.window + 1) + 1]
        is_met = np.bincount(days[:, :-1].ravel(), minlength=len(cost)) > 0
        self._days, self._met = (np.cumsum(is_met, dtype=np.int32) - 1).clip(0)[days], is_met
        self._cost = self._laid_out(cost)
        self._step_ticks = self._laid_out(trip.tables.arrays.step[..., TIME]).astype(float)
        self._use = np.ascontiguousarray(larder.use[is_met].transpose(0, 2, 1)) if larder else None
        self._spare = larder.spare(self._ticks, not self._shift) if larder else 0.0
        self.kind = larder.kind if larder else searcher.adjacency.kind
        """By edge."""
        self.is_closed = np.isinf(self._cost).all(axis=(0, 1))
        self.knows_the_forecast = (
            not self._shift and length * len(trip.tables.lengths[0]) <= _MOST_CREDIT_WORK
        )
        self._priced: dict[tuple[float, float], Priced] = {}

    def _laid_out(self, table: NDArray[Any]) -> NDArray[Any]:
        """From [condition, kind, pace] to [condition, pace, kind], which is quicker to take the least of."""
        table = table[self._met].transpose(0, 2, 1)
        return np.ascontiguousarray(table[..., self._larder.plain_kind] if self._larder else table)

    @cached_property
    def _timetable(self) -> Timetable:
        lengths, length_of = self._trip.tables.lengths
        period_start = self._trip.clock.period_start
        return Timetable(period_start, self._days, self._ticks, lengths, self._laid_out(length_of))

    def _costs(self, ration: float) -> Floats:
        return self._cost if self._use is None else self._cost + ration * self._use

    def _finished(self, prices: Floats, credit: Floats, ration: float) -> Priced:
        return Priced(prices, credit + self.slack + ration * self._spare, ration)

    def at(self, rate: float, ration: float = 0.0) -> Priced:
        """With these prices on a tick and on a ration."""
        if (rate, ration) not in self._priced:
            costs = self._costs(ration)
            least = (costs + rate * self._step_ticks).reshape(-1, len(self.is_closed)).min(axis=0)
            least[self.is_closed] = 0
            prices = np.maximum(least, 0)
            if self.knows_the_forecast:
                credit = self._timetable.credit(costs, prices)[0]
            else:
                # No sweep can have a price below 0, so a tick may gain more than the rate.
                shortest = np.where(self._step_ticks > 0, self._step_ticks, np.inf).min(axis=(0, 1))
                credit = (rate + ((prices - least) / shortest).max()) * self._left
            self._priced[rate, ration] = self._finished(prices, credit, ration)
        return self._priced[rate, ration]

    def counts(self, ways: list[Longs]) -> Floats:
        """[way, kind]."""
        return np.array([np.bincount(self.kind[way], minlength=len(self.is_closed)) for way in ways], float)

    def hope(self, priced: Priced, counts: Floats) -> float:
        """The bound, if these were the only ways."""
        return float((counts @ priced.prices).min()) - self.at_the_start(priced)

    def at_the_start(self, priced: Priced) -> float:
        return float(priced.credit[0] + priced.ration * self._trip.tank)

    def tuned(self, priced: Priced, counts: Floats, rounds: int) -> Priced:
        """Subgradient ascent on each kind's own price.

        One rate for all lets the credit spend every dusk and storm on the kind of step that they harm
        least, though the ways have few of those. So the kinds that it takes too often are made cheaper.
        """
        costs, prices, best, highest = self._costs(priced.ration), priced.prices, priced, -np.inf
        drift, squares = np.zeros(len(prices)), np.zeros(len(prices))
        for done, stride in enumerate(np.geomspace(_FIRST_STRIDE, _LAST_STRIDE, rounds).tolist(), 1):
            credit, used = self._timetable.credit(costs, prices)
            way = (sums := counts @ prices).argmin()
            if sums[way] - credit[0] > highest:
                best, highest = Priced(prices, credit, priced.ration), sums[way] - credit[0]
            unused = counts[way] - used
            drift, squares = (drift + unused) / 2, squares + unused * unused
            prices = prices * np.maximum(0, 1 + stride * drift / np.sqrt(squares / done + _FEW_STEPS))
        return self._finished(*best)
