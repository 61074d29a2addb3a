"""The fastest route, exactly; ties settle by fuel, risk, exposure, and then by how straight it runs."""

from collections.abc import Sequence

import numpy as np

from overland.costs.trip import Trip
from overland.errors import OverlandError
from overland.routes.finding.lagrangian import Relaxation
from overland.routes.finding.larder import can_be_bounded
from overland.routes.finding.refusals import why_no_route
from overland.routes.finding.searcher import NO_CAP, PRICED, Bound, Effort, Scope, Searcher, capped, limited
from overland.routes.finding.static import static_fastest
from overland.search.arrays import FAR, FUEL, RISK, TIME, USE
from overland.search.timed.paths import Costs, Outcome, Path

NO_CAPS: Costs = (NO_CAP, NO_CAP, NO_CAP, NO_CAP)
_SLOWER = (1.03, 1.08, 1.16, 1.3, 1.5, 2, 3, 6)
"""Under limits, the deadlines to try in turn, as multiples of the time without them."""
_FIRST_PART, _ANY_LACK, _MANY_TIES = 250, 10**6, 1_000_000


def fastest(trip: Trip) -> Path:
    """Refuses with `no_route`, saying why, or with `search_exhausted`."""
    if path := static_fastest(trip):
        return path
    searcher = Searcher(trip, Effort())
    if (path := fastest_within(searcher, NO_CAPS)) is None:
        raise why_no_route(searcher)
    return path


def fastest_within(searcher: Searcher, caps: Costs) -> Path | None:
    if (best := _fastest_of_all(searcher)) is None or best.costs[TIME] > caps[TIME]:
        return None
    columns = limited(caps)
    if all(best.costs[column] <= caps[column] for column in columns):
        return best
    start, last = searcher.trip.start, min(caps[TIME], searcher.trip.horizon)
    deadlines = {min(last, start + int((best.costs[TIME] - start) * times)) for times in _SLOWER}
    for deadline in sorted({*deadlines, last}):
        scope, bounds = searcher.within(deadline), []
        for column in columns:
            relaxed = Relaxation(searcher, scope, column).tightened(
                best.edges, caps[column], caps[column] + 1
            )
            bounds += relaxed.bounds
        if found := first_of(_proved(searcher.search(scope, caps, columns[:1], columns[1:], bounds))):
            return polished(searcher, found, caps, compared=columns)
    return None


def _fastest_of_all(searcher: Searcher) -> Path | None:
    is_whole = searcher.search_graph is searcher.trip.search_graph
    if is_whole and (path := static_fastest(searcher.trip)):
        return path
    before, first = searcher.effort.left, []
    if (rough := soonest(searcher)) is None or not len(rough.steps):
        return rough
    if not is_whole:
        return polished(searcher, rough, NO_CAPS)
    if before - searcher.effort.left > _MANY_TIES:
        # A good route among the ties lets a bound rule out most of the others.
        rough = polished_nearby(searcher, rough, NO_CAPS)
        first = [FUEL if searcher.tables.dearest[FUEL] else RISK]
    # Ties can be so many that settling them would leave no work for the other routes.
    with searcher.spending(searcher.effort.left // 4):
        path = polished(searcher, rough, NO_CAPS, first)
    if path is not rough:
        return path
    searcher.has_open_ties = True
    return polished_nearby(searcher, rough, NO_CAPS)


def soonest(searcher: Searcher) -> Path | None:
    """Some route that arrives first."""
    scope = searcher.everywhere
    if scope.ahead[searcher.origin] == FAR:
        return None
    if searcher.origin == searcher.goal:
        return Path((searcher.trip.start, 0, 0, 0), np.empty((0, 3), np.int64))
    is_whole = searcher.search_graph is searcher.trip.search_graph
    if searcher.trip.calendar.is_uneven and is_whole and not searcher.has_tank:
        good, is_proved = _as_if_free_to_wait(searcher)
        if is_proved:
            return good
        scope = searcher.within(good.costs[TIME]) if good else scope
    if can_be_bounded(searcher) and (path := _soonest_when_fed(searcher)):
        return path
    return first_of(_proved(searcher.search(scope, NO_CAPS)))


def _as_if_free_to_wait(searcher: Searcher) -> tuple[Path | None, bool]:
    """The way of a party that may wait and change its pace at will, as the real one travels it; and whether
    nothing can be sooner. The usual bound knows only the best of days, and says little on uneven ones."""
    trip = searcher.trip
    if (least := searcher.arrivals(trip.horizon).item(searcher.goal)) < 0:
        return None, True
    way = searcher.sweep(
        trip.tables.quickest, budget=least - trip.start, deadline=least, path_only=True
    ).edges
    if not len(way) or (path := soonest(line := searcher.along(way))) is None:
        return None, False
    return line.lifted(path), path.costs[TIME] == least


def _soonest_when_fed(searcher: Searcher) -> Path | None:
    """Foraging takes time, and only under a deadline do the bounds know it. So the deadline rises in turn."""
    trip, way = searcher.trip, searcher.sweep(searcher.quickest, path_only=True).edges
    quickest = int(searcher.quickest[searcher.adjacency.kind[way]].sum())
    allowed, more = quickest + quickest // trip.clock.window, max(1, quickest // _FIRST_PART)
    good, is_tried = None, searcher.search_graph is not trip.search_graph
    while allowed <= _SLOWER[-1] * quickest and trip.start + allowed < trip.horizon:
        scope = searcher.within(trip.start + allowed)
        if scope.ahead[searcher.origin] < FAR:
            relaxation = Relaxation(searcher, scope, USE)
            relaxed = relaxation.tightened(way, _ANY_LACK, _ANY_LACK)
            if relaxed.least and relaxed.ways and relaxation.best:
                way, credit = relaxed.ways[-1], relaxation.best.credit
                a_tick = max(credit[0] - credit[-1], 1) / allowed
                allowed += max(1, min(allowed, int(relaxed.least / a_tick)))
                continue
            if path := first_of(_proved(searcher.search(scope, NO_CAPS, bounds=relaxed.bounds))):
                return path
            if not is_tried:
                # With a good route known, no deadline need pass it: a tick too late costs dearly.
                near, is_tried = searcher.around(np.concatenate([way, *relaxed.ways]), 0), True
                good = (path := _soonest_when_fed(near)) and near.lifted(path)
        last = good.costs[TIME] - 1 - trip.start if good else FAR
        if allowed >= last:
            return good
        allowed, more = min(allowed + more, last), 2 * more
    return None


def polished(
    searcher: Searcher, path: Path, caps: Costs, first: Sequence[int] = (), compared: Sequence[int] = ()
) -> Path:
    """The best route that is no later than this one, nor higher in the column `first`, within the caps.

    If the work runs out, it is the very path that was given.
    """
    if not len(path.steps):
        return path
    scope, caps = searcher.within(path.costs[TIME]), _no_worse(caps, path, first)
    bounds = [
        bound
        for column in {*first, *compared}
        for bound in Relaxation(searcher, scope, column).tightened(path.edges, caps[column], NO_CAP).bounds
    ]
    if can_be_bounded(searcher):
        bounds += Relaxation(searcher, scope, USE).tightened(path.edges, 0, NO_CAP).bounds
    return _polish(searcher, scope, path, caps, first, compared, bounds)


def polished_nearby(
    searcher: Searcher, path: Path, caps: Costs, first: Sequence[int] = (), compared: Sequence[int] = ()
) -> Path:
    """The same, within a tile of it and about a step ahead or behind. So few ways need no other bound."""
    if not len(path.steps):
        return path
    near, start, deadline = searcher.around(path.edges, 1), searcher.trip.start, path.costs[TIME]
    adjacency = near.adjacency
    nodes = [near.origin, *adjacency.head[np.searchsorted(near.search_graph.graph_edge, path.edges)]]
    ticks = np.concatenate([[start], path.steps[:, 2], [deadline]])
    times = np.full((2, near.size), FAR)
    np.minimum.at(times[0], nodes, ticks[:-1] - start)
    np.minimum.at(times[1], nodes, deadline - ticks[1:])
    tails = np.arange(near.size).repeat(np.diff(adjacency.first))
    for row in times:
        np.minimum.at(row, adjacency.head, row[tails])
    scope, (after, before) = Scope(deadline, np.zeros(near.size, np.int32), None), times.astype(np.int32)
    length, shift = scope.credits(start)
    # Being early is written as a lack, which the ticks that have passed make up for.
    bounds = [
        Bound(USE, after[:, None, None] >> shift, 1.0, np.arange(length, dtype=float)),
        Bound(TIME, before[:, None, None]),
    ]
    found = _polish(near, scope, path, caps, first, compared, bounds)
    return path if found is path else near.lifted(found)


def _polish(
    searcher: Searcher,
    scope: Scope,
    path: Path,
    caps: Costs,
    first: Sequence[int],
    compared: Sequence[int],
    bounds: list[Bound],
) -> Path:
    order = [*first, *(column for column in PRICED if column not in first)]
    outcome = searcher.search(scope, _no_worse(caps, path, first), order, compared, bounds)
    return first_of(outcome, first) or path if outcome.is_complete else path


def _no_worse(caps: Costs, path: Path, columns: Sequence[int]) -> Costs:
    for column in columns:
        caps = capped(caps, column, path.costs[column])
    return caps


def first_of(outcome: Outcome, first: Sequence[int] = ()) -> Path | None:
    """Of the routes found, the lowest in `first`, and then in the usual order."""
    rows = outcome.costs().tolist()
    keys = [[*(row[column] for column in first), *row] for row in rows]
    return outcome.path(keys.index(min(keys))) if rows else None


def _proved(outcome: Outcome) -> Outcome:
    if not outcome.is_complete:
        advice = "Try fewer stops, paces or limits, or plan the trip in parts."
        raise OverlandError(
            "search_exhausted", f"The search ran out of time before it found the fastest route. {advice}"
        )
    return outcome
