"""The Pareto front: every trade-off between hours, fuel, risk and exposure."""

import numpy as np

from overland.limits import LIMITS
from overland.routes.finding.lagrangian import Relaxation
from overland.routes.finding.searcher import NO_CAP, PRICED, Searcher
from overland.search.arrays import FAR, TIME, Ints
from overland.search.static.fronts import Front, Wanted, fits, static_front
from overland.search.timed.paths import Costs
from overland.search.timed.query import ALL

_CHEAPER = 4
"""A move or a comparison takes at least so many times less without a clock."""


def front(searcher: Searcher, caps: Costs, tolerance: float, work: int = NO_CAP) -> Front:
    """If it is complete, every possible route is within the tolerance of one of its paths.

    A few of the paths may beat others.
    """
    trip, work = searcher.trip, min(work, searcher.effort.left)
    if not (trip.calendar.runs or trip.clock.interval or searcher.has_tank):
        ahead = _least_ahead(searcher)
        if fits(trip.tables.arrays, ahead) and ahead[:, searcher.origin].max() < FAR:
            wanted = Wanted(
                searcher.origin,
                searcher.goal,
                ahead,
                caps,
                tolerance,
                _CHEAPER * work,
                4 * LIMITS.search_labels,
                LIMITS.front_routes,
            )
            found = static_front(
                searcher.adjacency, searcher.search_graph.needless_after, trip.tables.arrays, wanted
            )
            searcher.effort.spend(found.work // _CHEAPER)
            return found
    scope, way = searcher.within(caps[TIME]), searcher.sweep(searcher.quickest, path_only=True).edges
    bounds = [
        bound
        for column in PRICED
        for bound in Relaxation(searcher, scope, column).plain(way, caps[column]).bounds
    ]
    outcome = searcher.search(scope, caps, (), PRICED, bounds, ALL, tolerance, work)
    rows = np.lexsort(outcome.costs().T[::-1]).tolist()
    return Front([outcome.path(row) for row in rows], outcome.is_complete, outcome.work)


def _least_ahead(searcher: Searcher) -> Ints:
    step = searcher.tables.arrays.step[0]
    least = np.where(step[..., :1] > 0, step[..., :4], FAR).min(axis=1).T
    ahead = np.zeros((4, searcher.size), np.int32)
    for row, costs in zip(ahead, least, strict=True):
        if (costs % FAR).any():
            row[:] = searcher.sweep(np.where(costs == FAR, -1, costs)).table[:, 0, 0]
    return ahead
