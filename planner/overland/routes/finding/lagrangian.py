"""Lower bounds on fuel, risk or exposure under a deadline, by putting a price on time."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from overland.costs.trip import Trip
from overland.routes.finding.searcher import Bound, Scope, Searcher
from overland.search.arrays import BANK, FAR, FIT, TIME, Floats, Longs
from overland.search.bounds.slack_credit import balance

_SWEPT_SUM = 2**16
"""Sweeps count in whole numbers: a route's prices are scaled to add up to about this."""
_MOST_CREDIT_WORK = 3_000_000
_RATES = 2.0 ** np.arange(-5, 3.1, 0.5)
"""The prices of time to try, as shares of a known route's cost for each tick allowed."""
_ROUNDS, _FEW_CAMPS, _WORTH_A_SWEEP = 4, 0.15, 0.006


class Relaxed(NamedTuple):
    bounds: list[Bound]
    least: int
    """No route within the scope costs less."""
    ways: list[Longs]
    """The edges of the way that each sweep found."""


def least_costs(trip: Trip, column: int) -> tuple[Floats, float]:
    """[condition, kind, pace]: costs whose sum over any steps, less the slack, is a lower bound.

    Checks that fall by the clock are spread over the steps at the lowest rate that they have anywhere.
    """
    cost_arrays, clock = trip.tables.arrays, trip.clock
    ticks = cost_arrays.step[..., TIME]
    is_open, cost = ticks > 0, cost_arrays.step[..., column].astype(np.float64)
    if not is_open.any():
        return np.full_like(cost, np.inf), 0.0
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


class Relaxation:
    def __init__(self, searcher: Searcher, scope: Scope, column: int) -> None:
        self._searcher, self._scope, self._column = searcher, scope, column
        self._cost, self._slack = least_costs(searcher.trip, column)
        self._ticks = np.ascontiguousarray(searcher.tables.arrays.step[..., TIME])
        self._allowed = scope.deadline - searcher.trip.start + 1
        self._is_closed = searcher.quickest < 0
        self._camps: Longs | None = None
        self._paid = 0.0
        self._priced: dict[float, tuple[Floats, Floats]] = {}

    def priced(self, rate: float) -> tuple[Floats, Floats]:
        """Each kind's price, which is 0 where it is closed, and the credit."""
        if rate not in self._priced:
            trip = self._searcher.trip
            prices = np.where(self._is_closed, 0.0, (self._cost + rate * self._ticks).min(axis=(0, 2)))
            length, shift = self._scope.credits(trip.start)
            credit = rate * (self._allowed - 1 - (np.arange(length) << shift))
            lengths, places = trip.tables.lengths
            if not shift and length * len(lengths) <= _MOST_CREDIT_WORK:
                gain = np.zeros((len(self._cost), len(lengths)))
                np.maximum.at(gain.ravel(), places, (prices[:, None] - self._cost).ravel())
                balance(trip.clock.period_start, trip.clock.condition, lengths, gain, trip.start, credit)
            self._priced[rate] = prices, credit + self._slack
        return self._priced[rate]

    def swept(self, rate: float, known: Longs, cap: int) -> tuple[Bound, float, Longs]:
        """The bound at one rate, its value at the origin, and its way. Any `known` way sets the scale."""
        searcher, (prices, credit) = self._searcher, self.priced(rate)
        factor = _SWEPT_SUM / max(1.0, prices[searcher.adjacency.kind[known]].sum())
        weight = np.where(self._is_closed, -1, np.minimum(prices * factor, FAR // 4)).astype(np.int64)
        budget = min(math.ceil((cap + credit[0]) * factor), FAR - 1)
        if self._camps is None:
            swept = searcher.sweep(weight, budget=budget, head_start=self._scope.outside)
        else:
            fees = np.minimum(self._camps * factor, FAR // 4).astype(np.int64)
            swept = searcher.sweep_with_camps(weight, fees, budget, self._scope.outside)
            self._paid = ((swept.value or 0) - weight[searcher.adjacency.kind[swept.edges]].sum()) / factor
        value = math.inf if swept.value is None else swept.value / factor - credit[0]
        return Bound(self._column, swept.table, factor, credit * factor), value, swept.edges

    def plain(self, known: Longs, cap: int) -> Relaxed:
        """With time all but free: priced only enough to settle ties."""
        bound, value, way = self.swept(0.9 / self._allowed, known, cap)
        return Relaxed([bound], _whole(value, cap), [way] if math.isfinite(value) else [])

    def tightened(self, known: Longs, cap: int, enough: float) -> Relaxed:
        """Each round tries the rate that the ways found so far favour, until the bound reaches `enough`."""
        bounds, least, ways = self.plain(known, cap)
        if least < enough and least <= cap and self._count_camps(ways[0], least):
            bounds, least, ways = self.plain(known, cap)
        usual = (
            self.priced(0.9 / self._allowed)[0][self._searcher.adjacency.kind[known]].sum() / self._allowed
        )
        rates, tried, at = (_RATES * usual).tolist(), set(), len(_RATES) // 2
        for _ in range(_ROUNDS if self._scope.deadline < self._searcher.trip.horizon else 0):
            if least >= enough or least > cap:
                break
            at, hope = self._most_hopeful(rates, at, [known, *ways])
            if at in tried or hope + self._paid < least + max(_WORTH_A_SWEEP * least, 3):
                break
            tried.add(at)
            bound, value, way = self.swept(rates[at], known, cap)
            bounds.insert(0 if _whole(value, cap) > least else len(bounds), bound)
            least = max(least, _whole(value, cap))
            ways += [way] if math.isfinite(value) else []
        return Relaxed(bounds, least, ways)

    def _count_camps(self, way: Longs, cost: int) -> bool:
        """Sweeps that count camps are slower, so they start only if this way would make some dear ones."""
        searcher, cost_arrays, clock = self._searcher, self._searcher.tables.arrays, self._searcher.trip.clock
        if searcher.has_tank or self._slack or (cost_arrays.span != FIT).any():
            return False
        camps, kinds = (
            cost_arrays.camp[clock.condition[:, -1], :, self._column].min(axis=0),
            searcher.adjacency.kind[way],
        )
        if (camps[kinds] * searcher.quickest[kinds]).sum() > _FEW_CAMPS * cost * clock.window:
            self._camps = camps
        return self._camps is not None

    def _most_hopeful(self, rates: list[float], at: int, ways: list[Longs]) -> tuple[int, float]:
        """Climb to the rate that would give the best bound if these were the only ways."""
        kind = self._searcher.adjacency.kind
        counts = np.array(
            [np.bincount(kind[way], minlength=len(self._is_closed)) for way in ways], np.float64
        )

        @cache
        def hope(index: int) -> float:
            if not 0 <= index < len(rates):
                return -math.inf
            prices, credit = self.priced(rates[index])
            return float((counts @ prices).min() - credit[0])

        for stride in (3, -3, 1, -1):
            while hope(at + stride) > hope(at):
                at += stride
        return at, hope(at)


def _whole(value: float, cap: int) -> int:
    return max(0, math.ceil(value - 1e-3)) if math.isfinite(value) else cap + 1
