"""A lower bound for checks that fall by the clock, which knows where on the map they can fall.

Each interval's check, and each camp's, is spread over the movement that led up to it. So a step can be
charged at the lowest rate that lies within one interval, or one day, ahead of it. The usual bound takes the
lowest rate anywhere, which one inn, one ship or one quiet zone brings to nothing.
"""

import math

import numpy as np

from overland.costs.days.calendar import DAY
from overland.routes.finding.lagrangian import Relaxed
from overland.routes.finding.searcher import Bound, Scope, Searcher
from overland.search.arrays import FAR, TIME, Floats, Longs

_SWEPT_SUM, _MOST_UNITS, _FEW_NODES = 2**14, 16, 2_000


def is_worth_it(searcher: Searcher) -> bool:
    """At one speed, labels reach a node at few points of the interval, and are cheap to compare."""
    trip = searcher.trip
    has_speeds = len(trip.paces) > 1 or len(trip.profile.means) > 1
    return bool(trip.clock.interval) and has_speeds and searcher.size > _FEW_NODES and not searcher.has_tank


def with_checks_ahead(searcher: Searcher, scope: Scope, column: int, relaxed: Relaxed, cap: int) -> Relaxed:
    trip, arrays, kind = searcher.trip, searcher.tables.arrays, searcher.adjacency.kind
    is_open, closes = arrays.step[..., TIME] > 0, trip.clock.closes

    def least(table: Longs) -> Floats:
        return np.asarray(np.where(is_open, table[..., column], np.inf).min(axis=(0, 2)))

    nowhere = np.full(searcher.size, np.inf)
    rate = _rate_ahead(searcher, least(arrays.interval), nowhere, trip.clock.interval)
    if trip.calendar.runs and len(days := closes[closes < trip.ticks(DAY)]):
        camps, site = arrays.camp[..., column].min(axis=0), searcher.adjacency.site
        on_steps = np.where(searcher.quickest < 0, np.inf, camps)
        rate += _rate_ahead(searcher, on_steps, np.where(site < 0, np.inf, camps[site]), days.max())
    ticks, factor = searcher.quickest[kind], _SWEPT_SUM / max(1, cap)
    with np.errstate(invalid="ignore"):
        prices = np.minimum((least(arrays.step)[kind] + ticks * rate) * factor, FAR // 4)
    weight, own = np.where(ticks < 0, -1, prices).astype(np.int64), np.arange(len(kind), dtype=np.int32)
    swept = searcher.sweep(weight, budget=math.ceil(cap * factor), head_start=scope.outside, kind=own)
    bounds = [Bound(column, swept.table, factor), *relaxed.bounds]
    if swept.value is None:
        return Relaxed(bounds, cap + 1, relaxed.ways)
    return Relaxed(
        bounds, max(relaxed.least, math.ceil(swept.value / factor - 1e-3)), [*relaxed.ways, swept.edges]
    )


def _rate_ahead(searcher: Searcher, on_steps: Floats, at_nodes: Floats, ticks: int) -> Floats:
    """By edge: the least that the next check can cost, for each tick. It falls within so many, or never."""
    adjacency, quickest = searcher.adjacency, searcher.quickest
    unit = max(quickest[quickest > 0].min(), -(-ticks // _MOST_UNITS))
    own, counts = on_steps.astype(np.float32)[adjacency.kind], np.diff(adjacency.first)
    here, leaves, firsts = at_nodes.astype(np.float32), counts > 0, adjacency.first[:-1][counts > 0]
    here[searcher.goal] = 0
    # Row n + 1 has the least with n whole units of time to go. Row 0 is for a step that takes longer.
    ahead = np.full((ticks // unit + 2, searcher.size), np.inf, np.float32)
    units = np.where(quickest < 0, len(ahead), quickest // unit)
    if np.mean(units[adjacency.kind] == 0) > 0.5:
        return np.zeros(len(own))  # Steps that count for no time would carry the lowest rate everywhere.
    for row in range(1, len(ahead)):
        onward = (row - units).clip(0)[adjacency.kind] * searcher.size + adjacency.head
        ahead[row], is_settled = np.minimum(here, ahead[row - 1]), False
        while not is_settled:
            least = np.minimum.reduceat(np.minimum(own, ahead.take(onward)), firsts)
            is_settled = bool(units.all() or (least >= ahead[row, leaves]).all())
            ahead[row, leaves] = np.minimum(ahead[row, leaves], least)
    cheapest = np.minimum(np.minimum(own, ahead[-1, adjacency.head]), np.repeat(here, counts))
    # Single precision halves the time, and may have rounded up.
    return np.asarray(cheapest.astype(float) * (1 - 1e-6) / ticks)
