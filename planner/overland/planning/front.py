"""The Pareto front: every trade-off between hours, fuel, risk and exposure."""

import numpy as np

from overland.planning.relaxing import Relaxation
from overland.planning.searcher import NO_CAP, PRICED, Searcher
from overland.search.arrays import TIME
from overland.search.query import ALL
from overland.search.routes import Costs, Path


def front(searcher: Searcher, caps: Costs, tolerance: float, work: int = NO_CAP) -> tuple[list[Path], bool]:
    """Routes, fastest first, and whether every possible route is within the tolerance of one of them."""
    scope = searcher.within(caps[TIME])
    way = searcher.sweep(searcher.quickest, path_only=True).edges
    bounds = [
        bound
        for column in PRICED
        for bound in Relaxation(searcher, scope, column).plain(way, caps[column]).bounds
    ]
    outcome = searcher.search(scope, caps, (), PRICED, bounds, ALL, tolerance, work)
    costs = outcome.costs()
    rows = np.lexsort(costs.T[::-1])
    points = costs[rows, :4]
    kept = [row for at, row in enumerate(rows.tolist()) if not (points[:at] <= points[at]).all(axis=1).any()]
    return [outcome.path(row) for row in kept], outcome.is_complete
