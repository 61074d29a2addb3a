"""The fastest route of a trip with no clock, tank or stops, which needs no labels."""

from weakref import WeakKeyDictionary

import numpy as np

from overland.costs.search_graph import SearchGraph
from overland.costs.tables import CostTables
from overland.costs.trip import Trip
from overland.maps import geometry
from overland.maps.atlas import NONE
from overland.search.arrays import FAR, TIME, Ints
from overland.search.static.packed import MOST, SHIFTS
from overland.search.static.shortest import RATE_UNIT, Prices, shortest
from overland.search.timed.paths import Path

_known: WeakKeyDictionary[SearchGraph, WeakKeyDictionary[CostTables, Prices | None]] = WeakKeyDictionary()


def static_fastest(trip: Trip) -> Path | None:
    """None where the trip is not that simple, or has no route."""
    if (
        trip.calendar.runs
        or trip.clock.interval
        or trip.profile.reserve
        or trip.rationed
        or trip.search_graph.adjacency.head is not trip.graph.head
    ):
        return None
    if trip.search_graph not in _known:
        _known[trip.search_graph] = WeakKeyDictionary()
    if trip.tables not in (known := _known[trip.search_graph]):
        known[trip.tables] = _prices(trip)
    prices = known[trip.tables]
    return prices and shortest(
        trip.search_graph.adjacency, trip.search_graph.needless_after, prices, trip.origin, trip.goal
    )


def _prices(trip: Trip) -> Prices | None:
    cost_arrays, graph = trip.tables.arrays, trip.graph
    if (trip.tables.dearest[1:4] > MOST // 2).any():
        return None
    ticks = np.where(cost_arrays.step[0, ..., TIME] > 0, cost_arrays.step[0, ..., TIME], FAR)
    packed = (cost_arrays.step[0, ..., 1:4] << SHIFTS).sum(axis=2)
    rows, pace = np.arange(len(ticks)), np.lexsort((packed, ticks))[:, 0]
    kinds, spots = (
        np.column_stack([ticks[rows, pace], packed[rows, pace], cost_arrays.turn_penalty + 2, pace]),
        _spots(trip),
    )
    strides = np.abs(spots[graph.head] - spots[graph.tail]).max(axis=1, initial=0)
    rates = kinds[graph.kind[strides > 0], 0] * RATE_UNIT // strides[strides > 0]
    return Prices(
        kinds, spots, int(rates.min()) if len(rates) else 0, int(trip.world.atlas.file.grid == "square")
    )


def _spots(trip: Trip) -> Ints:
    """Any coordinates give a true bound, since the rate is measured on them; good ones give a tight one."""
    graph, atlas = trip.graph, trip.world.atlas
    y, x = np.divmod(np.maximum(graph.tile, 0).astype(np.int64), max(1, atlas.width))
    q, r = geometry.to_axial(atlas.file.grid or "square", x, y)
    spots = np.column_stack([q, r, q if atlas.file.grid == "square" else q + r]).astype(np.int32)
    for chain in graph.chains if atlas.file.grid else ():
        if len(chain.nodes) > 2 and graph.tile[chain.nodes[1]] == NONE:
            spots[chain.nodes] = np.linspace(
                spots[chain.nodes[0]], spots[chain.nodes[-1]], len(chain.nodes)
            ).round()
    return spots
