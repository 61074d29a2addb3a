"""Why there is no route, and what would make one."""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from overland.errors import OverlandError
from overland.names import either
from overland.planning.searcher import Searcher
from overland.planning.words import counted, number
from overland.search.arrays import EMPTY, FAR, FIT, Longs
from overland.search.sweep import Sweep, sweep

_MOST_RANGE = 30_000


def why_no_route(searcher: Searcher) -> OverlandError:
    trip = searcher.trip
    ends = f"from {trip.areas.label(trip.origin)} to {trip.areas.label(trip.legs[-1].to)}"
    if searcher.everywhere.ahead[searcher.origin] == FAR:
        why = _what_bars(searcher)
    elif searcher.has_tank and searcher.sweep(searcher.quickest, path_only=True).value is None:
        why = _where_it_runs_dry(searcher)
    elif trip.terms.reserve is not None and trip.terms.reserve.of == "rations":
        why = "the rations run out on the way. Bring more, or allow a pace that forages"
    else:
        why = "the weather, a closure or the daily window stops the party for good. Allow a longer window, or avoid and close less"
    return OverlandError("no_route", f"There is no route {ends}: {why}.")


def _what_bars(searcher: Searcher) -> str:
    trip, tables = searcher.trip, searcher.tables
    forced = searcher.sweep(np.where(searcher.quickest < 0, 1_000, 1), tank=False, path_only=True)
    for edge in forced.edges.tolist():
        kind = searcher.network.kind.item(edge)
        if searcher.quickest[kind] < 0:
            steps = [quote.step for quote in tables.quotes[trip.clock.condition.item(-1, 0)][kind]]
            where = _label(searcher, searcher.network.head.item(edge))
            hours = min((step.hours for step in steps if not step.forbidden), default=None)
            if hours is not None and tables.tariff.span[kind] == FIT:
                return f"entering {where} takes {number(hours)} h, more than the daily window. Allow a longer window"
            return f"every way is barred, as at {where}, where {steps[0].forbidden}. Change the pace, the party or the map"
    avoid, graph = trip.terms.travel.avoid, trip.graph
    if searcher.course is not trip.course or len(trip.course.graph_edge) < len(trip.legs) * len(graph.head):
        avoided = [name for name, wanted in avoid if wanted and name != "weather"]
        if avoided:
            return f"what the party avoids ({either(avoided, 'and')}) may close every way. Avoid less"
    hint = "" if trip.world.graph(True) is graph else ", or allow secrets"
    return f"nothing passable joins them. Choose another place, or add a link to the map{hint}"


def _where_it_runs_dry(searcher: Searcher) -> str:
    trip, network = searcher.trip, searcher.network
    missing = trip.capacity - trip.tank
    if missing and _way_with(searcher, trip.capacity, trip.capacity) is not None:
        fuel = _least(lambda fuel: _way_with(searcher, trip.capacity, fuel), trip.tank)
        way, advice = _way_with(searcher, trip.capacity, fuel), f"setting out with {fuel} fuel would do"
    else:
        size = _least(lambda size: _way_with(searcher, size, size), trip.capacity)
        way, advice = _way_with(searcher, size, size), f"a range of {size} would do"
    tank, last, steps = trip.tank, searcher.origin, 0
    for edge in () if way is None else way.tolist():
        tank -= searcher.tables.least_use[network.kind[edge]]
        if tank < 0:
            unit = "tile" if trip.world.atlas.file.grid else "segment"
            return f"the tank runs dry {counted(steps, unit)} past {_label(searcher, last)}; {advice}"
        steps += 1
        if network.pump[head := network.head.item(edge)]:
            tank, last, steps = trip.capacity, head, 0
    return "the tank runs dry, however large it is. Add places with fuel to the map"


def _least(attempt: Callable[[int], Longs | None], too_little: int) -> int:
    amounts = range(too_little + 1, _MOST_RANGE)
    return too_little + 1 + bisect_left(amounts, True, key=lambda amount: attempt(amount) is not None)


def _way_with(searcher: Searcher, capacity: int, fuel: int) -> Longs | None:
    """The way that burns least. Weighing by fuel keeps the sweep to few labels however large the tank."""
    use, course = searcher.tables.least_use, searcher.course
    weight = np.where(searcher.quickest < 0, -1, use)[None]
    query = Sweep(
        searcher.goal, searcher.origin, weight, use, capacity, fuel, FAR - 1, EMPTY, EMPTY, -1, True
    )
    table, span = np.empty((searcher.size, 1, 2), np.int32), searcher.tables.tariff.span
    found = sweep(
        course.reversed,
        course.needless_before,
        searcher.network.pump,
        searcher.trip.clock,
        span,
        query,
        table,
    )
    return None if found is None else np.array(found[1], np.int64)


def _label(searcher: Searcher, node: int) -> str:
    trip = searcher.trip
    if searcher.course is not trip.course:
        node = searcher.course.graph_node.item(node)
    return trip.areas.label(trip.course.graph_node.item(node))
