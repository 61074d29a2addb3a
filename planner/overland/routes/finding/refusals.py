"""Why there is no route, and what would make one."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

import numpy as np

from overland.costs.trip import Trip
from overland.errors import FieldFault, OverlandError
from overland.limits import LIMITS
from overland.maps.graph import Graph
from overland.names import either
from overland.routes.finding.other_transport import out_of_reach, quickest_if_easy, with_other_transport
from overland.routes.finding.searcher import Searcher
from overland.rules.party import uncounted
from overland.search.arrays import EMPTY, FAR, Longs
from overland.search.bounds.sweep import Sweep, sweep
from overland.words import by_transport, counted, number, spoken

_MOST_RANGE = 30_000


def why_no_route(searcher: Searcher) -> OverlandError:
    trip = searcher.trip
    ends = f"from {trip.areas.label(trip.origin)} to {trip.areas.label(trip.legs[-1].to)}"
    offer = with_other_transport(trip)
    at, why = _why(searcher)
    detail = " ".join(filter(None, (f"There is no route {ends}: {why}.", out_of_reach(trip))))
    if offer:
        at, detail = ("transport",), f"{detail} {offer.text}"
    faults = [FieldFault(at, detail)] if at else []
    return OverlandError("no_route", detail, offer.transport if offer else (), faults)


def why_closed(searcher: Searcher) -> OverlandError:
    """For one way that the GM gave. Other routes may well be open."""
    why = _why(searcher).text
    return OverlandError("no_route", f"{why[0].upper()}{why[1:]}.")


def _why(searcher: Searcher) -> FieldFault:
    """With the keys of the request's value that is most to blame, if any is."""
    trip = searcher.trip
    # What is shut once the forecast and the closures have run their search graph may be shut for good.
    is_shut = searcher.tables.quickest[trip.clock.condition[-1, :-1]].max(axis=0) < 0
    forced = searcher.sweep(np.where(is_shut, 1_000, 1), tank=False, path_only=True)
    if forced.value is None:
        return _what_parts_them(trip)
    if barred := [edge for edge in forced.edges.tolist() if is_shut[searcher.adjacency.kind[edge]]]:
        return _what_bars(searcher, barred[0])
    if trip.rationed and (
        not searcher.has_tank or searcher.sweep(np.ones(len(is_shut), np.int64)).value is not None
    ):
        return FieldFault(("party", "rations"), _what_runs_out(trip))
    if searcher.has_tank:
        return FieldFault(("vehicle", "tank"), _where_it_runs_dry(searcher))
    return FieldFault(
        (), f"it would take more than {LIMITS.trip_days:,} days. Travel faster, or for longer each day"
    )


def _what_runs_out(trip: Trip) -> str:
    stocks = [trip.profile.stores.stocks[it] for it in trip.rationed]
    more = f"Bring more{_enough(trip)}"
    if not any(map(trip.is_refilled, trip.rationed)):
        return f"the rations run out on the way. {more}, or allow a pace that forages"
    carried = either([f"{number(it.room)} {spoken(it.name)}" for it in stocks], "and")
    return f"{carried} would not last from one refill to the next. {more}, or travel faster"


def _enough(trip: Trip) -> str:
    with suppress(OverlandError):
        if line := quickest_if_easy(trip.otherwise(party=uncounted(trip.profile.travel.party))):
            names = (trip.profile.stores.stocks[it].name for it in trip.rationed)
            needed = [f"{number(line.to_bring[it])} {spoken(it)}" for it in names if line.to_bring.get(it)]
            return f" (the quickest way takes {either(needed, 'and')})" if needed else ""
    return ""


def _what_bars(searcher: Searcher, edge: int) -> FieldFault:
    quotes = searcher.tables.quotes[searcher.trip.clock.condition.item(-1, 0)][
        searcher.adjacency.kind.item(edge)
    ]
    trip, where = searcher.trip, _label(searcher, searcher.adjacency.head.item(edge))
    own = trip.cost_model.transport_of(
        searcher.search_graph.edge_classes[searcher.adjacency.kind.item(edge)]
    ).paces
    quotes = [it for it, pace in zip(quotes, trip.paces, strict=True) if not own or pace in own] or quotes
    if hours := [quote.step.hours for quote in quotes if not quote.step.forbidden]:
        why = f"entering {where} takes {number(min(hours))} h, more than the daily window. Allow a longer one"
        return FieldFault(("window", "hours"), why)
    only = ", and there is no way round" * (searcher.search_graph is searcher.trip.search_graph)
    only += " (without the clock, no closure ends)" * (
        bool(searcher.trip.profile.travel.closures) and not searcher.trip.calendar.runs
    )
    is_closed = searcher.search_graph.edge_classes[searcher.adjacency.kind.item(edge)].closures
    why = f"the way is barred at {where}, where {quotes[0].step.forbidden}{only}"
    return FieldFault(("closures",) if is_closed else (), why)


def _what_parts_them(trip: Trip) -> FieldFault:
    for start, end in pairwise([trip.origin, *(leg.to for leg in trip.legs)]):
        if _joins(trip.graph, start, end):
            continue
        ends, everything = (trip.areas.label(start), trip.areas.label(end)), trip.world.graph(secrets=True)
        if _joins(trip.graph, start, end, directed=False):
            why = f"one-way links lead only the other way between {ends[0]} and {ends[1]}. Add a link back"
            return FieldFault((), why)
        start, end = (
            everything.place_nodes.get(name, node) for name, node in zip(ends, (start, end), strict=True)
        )
        why = f"nothing passable joins {ends[0]} and {ends[1]}"
        if _joins(everything, start, end):
            return FieldFault(("secrets",), f"{why}. Let the trip use hidden places and paths")
        return FieldFault((), f"{why}. Choose another place, or add a link to the map")
    given = [name for name, wanted in trip.profile.travel.avoid if wanted and name != "weather"]
    if trip.profile.travel.transport and not given and not trip.is_named:
        ways = either((by_transport(it.name) for it in trip.profile.means), "or")
        return FieldFault(("transport",), f"it cannot be done {ways}")
    avoided = dict.fromkeys({"near": "tiles", "links": "paths"}.get(name, name) for name in given)
    why = f"what the party avoids ({either(avoided or ['paths'], 'and')}) closes every way. Avoid less"
    return FieldFault(("avoid", *given[:1]), why)


def _joins(graph: Graph, start: int, end: int, directed: bool = True) -> bool:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    steps = csr_array((np.ones(len(graph.head)), graph.head, graph.first), (graph.size, graph.size))
    return end in breadth_first_order(steps, start, directed, return_predecessors=False)


def _where_it_runs_dry(searcher: Searcher) -> str:
    trip, adjacency = searcher.trip, searcher.adjacency
    missing = trip.capacity - trip.tank
    if missing and _way_with(searcher, trip.capacity, trip.capacity) is not None:
        fuel = _least(lambda fuel: _way_with(searcher, trip.capacity, fuel), trip.tank)
        way, advice = _way_with(searcher, trip.capacity, fuel), f"setting out with {fuel} fuel would do"
    else:
        size = _least(lambda size: _way_with(searcher, size, size), trip.capacity)
        way, advice = _way_with(searcher, size, size), f"a range of {size} would do"
    tank, last, steps = trip.tank, searcher.origin, 0
    for edge in () if way is None else way.tolist():
        tank -= searcher.tables.least_use[adjacency.kind[edge]]
        if tank < 0:
            unit = "tile" if trip.world.atlas.file.grid else "segment"
            where = f"{counted(steps, unit)} past" if steps else "at"
            return f"the tank runs dry {where} {_label(searcher, last)}; {advice}"
        steps += 1
        if adjacency.pump[head := adjacency.head.item(edge)]:
            tank, last, steps = trip.capacity, head, 0
    return "the tank runs dry on every way that is open. Carry more fuel, or close less"


def _least(attempt: Callable[[int], Longs | None], too_little: int) -> int:
    amounts = range(too_little + 1, _MOST_RANGE)
    return too_little + 1 + bisect_left(amounts, True, key=lambda amount: attempt(amount) is not None)


def _way_with(searcher: Searcher, capacity: int, fuel: int) -> Longs | None:
    """The way that burns least. Weighing by fuel keeps the sweep to few labels however large the tank."""
    use, search_graph = searcher.tables.least_use, searcher.search_graph
    weight = np.where(searcher.quickest < 0, -1, use)[None]
    query = Sweep(
        searcher.goal, searcher.origin, weight, use, capacity, fuel, FAR - 1, EMPTY, EMPTY, -1, True
    )
    table, span = np.empty((searcher.size, 1, 2), np.int32), searcher.tables.arrays.span
    found = sweep(
        search_graph.reversed,
        search_graph.needless_before,
        searcher.adjacency.pump,
        searcher.trip.clock,
        span,
        query,
        table,
    )
    return None if found is None else np.array(found[1], np.int64)


def _label(searcher: Searcher, node: int) -> str:
    trip = searcher.trip
    if searcher.search_graph is not trip.search_graph:
        node = searcher.search_graph.graph_node.item(node)
    return trip.areas.label(trip.search_graph.graph_node.item(node))
