"""What a route's fuel costs, where the rules or its places give a price."""

from weakref import WeakKeyDictionary

from overland.costs.trip import Trip
from overland.travel.engine import state
from overland.travel.timeline import Timeline

_known: WeakKeyDictionary[Trip, dict[int, float]] = WeakKeyDictionary()


def _prices(trip: Trip) -> dict[int, float]:
    """By node. A long list of routes asks again and again."""
    if trip not in _known:
        nodes, places = trip.graph.place_nodes, trip.world.atlas.file.places
        _known[trip] = {
            nodes[it.name]: it.fuel_price for it in places if it.fuel_price is not None and it.name in nodes
        }
    return _known[trip]


def fuel_bill(line: Timeline) -> float:
    """What is burned at the ruleset's price, and the difference for what is bought where it has another."""
    trip, usual = line.trip, float(line.trip.ruleset.supplies.fuel_price)
    prices = _prices(trip)
    bill = usual * line.totals.fuel
    if prices and (reserve := trip.profile.reserve):
        fills = [(trip.origin, float(trip.tank - reserve.start))] + [
            (it.node, trip.capacity - it.amount)
            for it in line.only(state.REFUELLED)
            if it.step + 1 < len(line.steps)
        ]
        bill += sum((prices.get(node, usual) - usual) * bought for node, bought in fills)
    return round(max(0.0, bill), 6)
