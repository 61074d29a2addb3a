"""Lower bounds on fuel, risk, exposure or rations under a deadline, by putting prices on time and food."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from overland.routes.finding.larder import larder_of
from overland.routes.finding.pricing import Priced, Pricing
from overland.routes.finding.searcher import Bound, Scope, Searcher
from overland.search.arrays import FAR, FIT, USE, Floats, Longs

_SWEPT_SUM = 2**16
"""Sweeps count in whole numbers: a route's prices are scaled to add up to about this."""
_OCTAVE = 32
_LOWEST, _HIGHEST = -7 * _OCTAVE, 5 * _OCTAVE
"""A price is tried at 2 ** (index / _OCTAVE) times what a known route costs for each tick or ration."""
_STRIDES, _FINE_STRIDES = (48, 16, 6), (48, 16, 6, 2, 1)
_ROUNDS, _FEW_CAMPS, _WORTH_A_SWEEP, _MOST_FINER = 4, 0.15, 0.006, 16


class Relaxed(NamedTuple):
    bounds: list[Bound]
    """The tightest first."""
    least: int
    """No route within the scope costs less."""
    ways: list[Longs]
    """The edges of the way that each sweep found."""


class Relaxation:
    """Any `known` way sets the scale. The column USE bounds the rations that are lacking, so its cap is 0."""

    def __init__(self, searcher: Searcher, scope: Scope, column: int) -> None:
        self._searcher, self._scope, self._column = searcher, scope, column
        self._larder = larder_of(searcher)
        self._pricing = Pricing(searcher, scope, column, self._larder)
        self._allowed = scope.deadline - searcher.trip.start + 1
        self._camps: Longs | None = None
        self._paid, self._is_near = 0.0, False
        self._rate, self._ration = -_OCTAVE, -_OCTAVE
        self.best: Priced | None = None
        """The prices of the tightest bound so far."""

    def _with(self, relaxed: Relaxed, priced: Priced, known: Longs, cap: int) -> Relaxed:
        """One more bound, from a sweep at these prices."""
        searcher, pricing, (prices, credit, ration) = self._searcher, self._pricing, priced
        factor = _SWEPT_SUM / max(1.0, prices[pricing.kind[known]].sum())
        # A sweep is slow where steps round down to nothing.
        factor = min(max(factor, 1.001 / prices[prices > 0].min(initial=1.0)), factor * _MOST_FINER)
        weight = np.where(pricing.is_closed, -1, np.minimum(prices * factor, FAR // 4)).astype(np.int64)
        most = cap + credit.max() + ration * searcher.trip.capacity
        budget, outside = min(max(0, math.ceil(most * factor)), FAR - 1), self._scope.outside
        if searcher.has_tank and self._is_near:
            # A sweep with the tank is slow, so a quick one from the origin shows where it need not go.
            outside = searcher.sweep(weight, budget=budget, head_start=outside, outwards=True).table[:, 0, 0]
        if self._camps is None:
            swept = searcher.sweep(weight, budget=budget, head_start=outside, kind=pricing.kind)
        else:
            fees = np.minimum(self._camps * factor, FAR // 4).astype(np.int64)
            swept = searcher.sweep_with_camps(weight, fees, budget, outside)
            self._paid = ((swept.value or 0) - weight[pricing.kind[swept.edges]].sum()) / factor
        bound = Bound(self._column, swept.table, factor, credit * factor, ration * factor)
        if swept.value is None:
            return Relaxed([bound, *relaxed.bounds], cap + 1, relaxed.ways)
        least = max(0, math.ceil(swept.value / factor - pricing.at_the_start(priced) - 1e-3))
        if least < relaxed.least:
            return Relaxed([*relaxed.bounds, bound], relaxed.least, [*relaxed.ways, swept.edges])
        self.best = priced
        return Relaxed([bound, *relaxed.bounds], least, [*relaxed.ways, swept.edges])

    def plain(self, known: Longs, cap: int) -> Relaxed:
        """With time all but free: priced only enough to settle ties."""
        return self._with(Relaxed([], 0, []), self._pricing.at(0.9 / self._allowed), known, cap)

    def tightened(self, known: Longs, cap: int, enough: float) -> Relaxed:
        """Each round tries the prices that the ways so far favour, until the bound reaches `enough`."""
        pricing, tried = self._pricing, list[Priced]()
        relaxed = Relaxed([], 0, []) if self._column == USE else self.plain(known, cap)
        if relaxed.ways and relaxed.least < min(enough, cap + 1) and self._count_camps(relaxed):
            relaxed = self.plain(known, cap)
        for _ in range(_ROUNDS if self._scope.deadline < self._searcher.trip.horizon else 0):
            if relaxed.least >= enough or relaxed.least > cap:
                break
            counts = pricing.counts([known, *relaxed.ways])
            priced = self._most_hopeful(counts)
            gain = pricing.hope(priced, counts) + self._paid - relaxed.least
            is_worth_it = self._column == USE or gain >= max(_WORTH_A_SWEEP * relaxed.least, 3)
            if not is_worth_it or any(priced is other for other in tried):
                break
            tried.append(priced)
            relaxed = self._with(relaxed, priced, known, cap)
        return relaxed

    def tuned(self, relaxed: Relaxed, known: Longs, cap: int, rounds: int) -> Relaxed:
        """Tighter by a few hundredths, for a search that is large enough to repay the time."""
        pricing, priced, self._is_near = self._pricing, self.best, True
        for _ in range(2 if pricing.knows_the_forecast else 0):
            if priced is None or relaxed.least > cap:
                break
            counts = pricing.counts([known, *relaxed.ways])
            priced = pricing.tuned(priced, counts, rounds)
            if pricing.hope(priced, counts) + self._paid < relaxed.least * (1 + _WORTH_A_SWEEP / 2):
                break
            relaxed = self._with(relaxed, priced, known, cap)
        return relaxed

    def _count_camps(self, relaxed: Relaxed) -> bool:
        """Sweeps that count camps are slower, so they start only if the way would make some dear ones."""
        searcher, cost_arrays, clock = self._searcher, self._searcher.tables.arrays, self._searcher.trip.clock
        if searcher.has_tank or self._larder or self._pricing.slack or (cost_arrays.span != FIT).any():
            return False
        camps = cost_arrays.camp[clock.condition[:, -1], :, self._column].min(axis=0)
        kinds = searcher.adjacency.kind[relaxed.ways[0]]
        if (camps[kinds] * searcher.quickest[kinds]).sum() > _FEW_CAMPS * relaxed.least * clock.window:
            self._camps = camps
        return self._camps is not None

    def _most_hopeful(self, counts: Floats) -> Priced:
        """The prices that would give the best bound if these were the only ways."""
        pricing, larder = self._pricing, self._larder
        eaten = max(1.0, larder.daily * self._allowed / self._searcher.trip.clock.window) if larder else 1.0
        cost = eaten if self._column == USE else float(counts[0] @ pricing.at(0.9 / self._allowed).prices)

        def at(rate: int, ration: int) -> Priced:
            share = 1.0 if self._column == USE else cost / eaten * 2 ** (ration / _OCTAVE) * bool(larder)
            return pricing.at(cost / self._allowed * 2 ** (rate / _OCTAVE), share)

        @cache
        def best_rate(ration: int) -> int:
            strides = _FINE_STRIDES if self._column == USE else _STRIDES
            self._rate = _climbed(lambda rate: pricing.hope(at(rate, ration), counts), self._rate, strides)
            return self._rate

        if larder and self._column != USE:
            self._ration = _climbed(
                lambda ration: pricing.hope(at(best_rate(ration), ration), counts), self._ration, _STRIDES
            )
        return at(best_rate(self._ration), self._ration)


def _climbed(height: Callable[[int], float], at: int, strides: tuple[int, ...]) -> int:
    """The top of a function that has only one."""
    here = height(at)
    for stride in (signed for size in strides for signed in (size, -size)):
        while _LOWEST <= at + stride <= _HIGHEST and (there := height(at + stride)) > here:
            at, here = at + stride, there
    return at
