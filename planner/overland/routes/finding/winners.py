"""The route with the least fuel, risk or exposure that keeps within the caps, to a proved tolerance."""

import math
from typing import NamedTuple

import numpy as np

from overland.routes.finding.checks_ahead import is_worth_it, with_checks_ahead
from overland.routes.finding.fastest import fastest_within, first_of, polished, polished_nearby, soonest
from overland.routes.finding.lagrangian import Relaxation, Relaxed
from overland.routes.finding.searcher import NO_CAP, Searcher, capped, limited
from overland.search.arrays import RISK, TIME, Longs
from overland.search.timed.paths import Costs, Path
from overland.search.timed.query import BEST

_FIRST_GAP, _NEAR_ENOUGH, _CHEAP_PASS = 0.015, 0.02, 60_000
_WORTH_TUNING, _WORK_OF_A_ROUND, _MOST_ROUNDS, _LONG_WAY = 60_000, 800, 600, 800
_SMALL_GRAPH, _CHEAP_POLISH = 10_000, 300_000


class Winner(NamedTuple):
    path: Path
    least: int
    """No route within the caps costs less."""


def winner(
    searcher: Searcher, column: int, caps: Costs, tolerance: float, known: Path, rival: int = NO_CAP
) -> Winner:
    """`known` is a route within the caps. It is the answer unless another is better by the tolerance.

    `rival` is the cost of a route that the caller has, which need not be bettered by less than that either.
    """
    if known.costs[column] == 0:
        return Winner(known, 0)
    to_beat, best = min(known.costs[column], rival), known
    relaxation, relaxed = _relaxed(searcher, column, caps, tolerance, known.edges, to_beat)
    if is_worth_it(searcher) and to_beat > relaxed.least * (1 + tolerance):
        relaxed = with_checks_ahead(searcher, searcher.within(caps[TIME]), column, relaxed, to_beat)
    if tolerance and to_beat > relaxed.least * (1 + tolerance):
        # The best along the sweeps' ways is nearly always within the tolerance, which leaves only the proof.
        before = searcher.effort.left
        best = (
            _best_along(searcher, column, caps, tolerance / 4, [known.edges, *relaxed.ways], to_beat) or known
        )
        to_beat, work = min(best.costs[column], rival), before - searcher.effort.left
        if work > _WORTH_TUNING and (last := int(to_beat / (1 + tolerance))) > relaxed.least * (
            1 + _FIRST_GAP
        ):
            relaxed = relaxation.tuned(relaxed, best.edges, last, min(_MOST_ROUNDS, work // _WORK_OF_A_ROUND))
    with searcher.spending(searcher.effort.left // (3 if tolerance else 1)):
        found, least = _descend(searcher, column, caps, tolerance, relaxed, to_beat)
    if rival <= least * (1 + tolerance):
        return Winner(known, least)
    best = found or best
    if best is not known:
        best = _straightened(searcher, best, column, caps, tolerance)
    return Winner(best, least)


def _straightened(searcher: Searcher, path: Path, column: int, caps: Costs, tolerance: float) -> Path:
    """Only the whole graph can undo a needless change of transport, so it is tried where that is cheap."""
    terms = caps, [column], limited(caps, column)
    if not tolerance:
        return polished(searcher, path, *terms)
    if len(searcher.trip.profile.means) > 1 and searcher.size <= _SMALL_GRAPH:
        with searcher.spending(_CHEAP_POLISH):
            if (best := polished(searcher, path, *terms)) is not path:
                return best
    return polished_nearby(searcher, path, *terms)


def _best_along(
    searcher: Searcher, column: int, caps: Costs, tolerance: float, ways: list[Longs], to_beat: int
) -> Path | None:
    near = searcher.around(np.concatenate(ways), 0)
    edges = np.searchsorted(near.search_graph.graph_edge, ways[0])
    relaxation, relaxed = _relaxed(near, column, caps, 0.0, edges, to_beat)
    if len(edges) * len(searcher.trip.paces) > _LONG_WAY:
        relaxed = relaxation.tuned(relaxed, edges, to_beat, _MOST_ROUNDS // 4)
    found, _ = _descend(near, column, caps, tolerance, relaxed, to_beat)
    if found is None and near.effort.left <= 0 and len(ways) > 1:
        # One way alone has far fewer labels, and a good route matters more than its proof.
        return _best_along(searcher, column, caps, _NEAR_ENOUGH, ways[-1:], to_beat)
    return found and near.lifted(found)


def safest_near(searcher: Searcher, way: Longs, caps: Costs, deadline: int) -> Path | None:
    """The least risk by the deadline along this way; if it cannot be met, the fastest there."""
    near = searcher.around(way, 0)
    if (path := fastest_within(near, caps) if limited(caps) else soonest(near)) is None:
        return None
    if path.costs[TIME] <= deadline:
        sooner = capped(caps, TIME, deadline)
        _, relaxed = _relaxed(near, RISK, sooner, _NEAR_ENOUGH, path.edges, path.costs[RISK])
        if found := _descend(near, RISK, sooner, _NEAR_ENOUGH, relaxed, path.costs[RISK])[0]:
            return polished_nearby(searcher, near.lifted(found), sooner, [RISK], limited(caps, RISK))
    near = searcher.around(way, 1)
    path = fastest_within(near, caps)
    return path and near.lifted(path)


def _relaxed(
    searcher: Searcher, column: int, caps: Costs, tolerance: float, way: Longs, cost: int
) -> tuple[Relaxation, Relaxed]:
    relaxation = Relaxation(searcher, scope := searcher.within(caps[TIME]), column)
    relaxed = relaxation.tightened(way, cost, cost / (1 + tolerance))
    for other in limited(caps, column):
        relaxed.bounds.extend(Relaxation(searcher, scope, other).tightened(way, caps[other], NO_CAP).bounds)
    return relaxation, relaxed


def _descend(
    searcher: Searcher, column: int, caps: Costs, tolerance: float, relaxed: Relaxed, to_beat: int
) -> tuple[Path | None, int]:
    """Search under a rising cap, since a search grows quickly with the room between its bound and its cap."""
    scope, least = searcher.within(caps[TIME]), relaxed.least
    last, gap = math.ceil(to_beat / (1 + tolerance)) - 1, _FIRST_GAP
    while least <= last:
        cap = least + int(gap * least)
        cap = last if last - cap <= 2 * (cap - relaxed.least) else cap
        outcome = searcher.search(
            scope, capped(caps, column, cap), [column], limited(caps, column), relaxed.bounds, BEST, tolerance
        )
        found = first_of(outcome, [column])
        if not outcome.is_complete:
            return found, least
        if found:
            return found, max(least, math.ceil(found.costs[column] / (1 + tolerance)))
        growth = 3 if outcome.work < _CHEAP_PASS else 0.8
        least, gap = cap + 1, max(gap, (cap + 1 - relaxed.least) / (cap + 1) * growth)
    return None, least
