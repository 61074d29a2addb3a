"""The first moment at which a party can be at every node: a search with no goal."""

from collections.abc import Sequence
from copy import copy

import numpy as np

from overland.costs.request import Stop, Travel
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.maps.atlas import NONE
from overland.models import Spot
from overland.routes.finding.fastest import NO_CAPS
from overland.routes.finding.searcher import Effort, Scope, Searcher, limited
from overland.search.arrays import FAR, TIME, USE, Floats, Longs
from overland.search.bounds.sweep import OutOfRoomError
from overland.search.timed.paths import Costs

_PASSES = 8


def hurried_trip(
    world: Map, travel: Travel, origin: Spot, to: Spot | None = None, via: Sequence[Spot | Stop] = ()
) -> Trip:
    """The trip at one pace alone, where no other can ever get the party anywhere sooner."""
    trip = Trip(world, travel, origin, to, via)
    if (
        len(trip.paces) == 1
        or len(trip.profile.means) > 1
        or _is_on_rations(trip)
        or not (trip.clock.may_wait or _is_steady(trip))
    ):
        return trip
    step = trip.tables.arrays.step[..., [TIME, USE]]
    is_open = step[..., :1] > 0
    for index, pace in enumerate(trip.paces):
        if (~is_open | (is_open[:, :, [index]] & (step[:, :, [index]] <= step))).all():
            return Trip(world, travel.model_copy(update={"pace": pace}), origin, to, via)
    return trip


def spread(trip: Trip, effort: Effort, caps: Costs = NO_CAPS, refuels: bool = True) -> Longs:
    """By node of the graph: the tick at which a plan to there would arrive, after the trip's stops; or -1."""
    columns, deadline = limited(caps), min(caps[TIME], trip.horizon)
    searcher = Searcher(trip if columns else _for_time_alone(trip), effort, ends=(trip.origin, NONE))
    if not refuels:
        searcher.adjacency = searcher.adjacency._replace(pump=np.zeros_like(searcher.adjacency.pump))
    try:
        is_plain = not columns and _can_be_swept(searcher.trip)
        ticks = searcher.arrivals(deadline) if is_plain else _searched(searcher, deadline, caps)
    except OutOfRoomError:
        advice = "Ask about fewer days, or leave out the limits, the tank or the party's rations."
        raise OverlandError("search_exhausted", f"There are too many ways to try. {advice}") from None
    if trip.clock.whole_days:
        day_length = trip.clock.window + 1
        ticks = np.where(ticks < 0, -1, (ticks // day_length + 1) * day_length - 1)
    layers = ticks[(len(trip.legs) - 1) * trip.leg_size :][: trip.leg_size].reshape(-1, trip.graph.size)
    can_stop = [trip.transfers.can_stop(layer.transport) for layer in trip.transfers.layers]
    soonest = np.where((layers >= 0) & (layers <= deadline) & can_stop, layers, FAR).min(axis=0)
    if not trip.has_stops:
        soonest[trip.origin] = trip.start
    return np.where(soonest == FAR, -1, soonest)


def _searched(searcher: Searcher, deadline: int, caps: Costs) -> Longs:
    scope = Scope(deadline, np.zeros(searcher.size, np.int32), None)
    work = LIMITS.reach_work + _PASSES * len(searcher.adjacency.head)
    outcome = searcher.search(scope, caps, compared=limited(caps), work=work)
    if not outcome.is_complete:
        raise OutOfRoomError
    return outcome.earliest().astype(np.int64)


def _can_be_swept(trip: Trip) -> bool:
    """Whether the soonest way to make each step is also the thriftiest, and binds the party to nothing."""
    step, clock = trip.tables.arrays.step, trip.clock
    has_one_cost = ((step[..., TIME] == 0) | (step[..., USE] == trip.tables.least_use[:, None])).all()
    is_free = clock.may_wait and not (clock.daily_pace and len(trip.paces) > 1)
    return bool(has_one_cost) and is_free and not clock.rest_every and not _is_on_rations(trip)


def hours_of(trip: Trip, ticks: Longs) -> Floats:
    """From departure; infinite where the party never gets."""
    different, inverse = np.unique(ticks, return_inverse=True)
    hours = [
        np.inf if tick < 0 else 0.0 if tick == trip.start else trip.hours(tick) for tick in different.tolist()
    ]
    return np.array(hours, np.float64)[inverse]


def _for_time_alone(trip: Trip) -> Trip:
    """The same arrivals from fewer labels. Checks cost no time, so it does not matter when the next is due;
    and where waiting could gain nothing, allowing it lets the first label at a node cover all later ones."""
    simpler = copy(trip)
    simpler.clock = trip.clock._replace(interval=0)
    if len(trip.paces) == 1 and _is_steady(trip) and not _is_on_rations(trip):
        simpler.clock = simpler.clock._replace(may_wait=True, daily_pace=False)
    return simpler


def _is_steady(trip: Trip) -> bool:
    """Whether each step, whenever it is open, takes the same time and fuel."""
    step = trip.tables.arrays.step[..., [TIME, USE]]
    return not len(trip.tables.arrays.both_speeds) and bool(
        ((step[..., :1] == 0) | (step == step.max(axis=0))).all()
    )


def _is_on_rations(trip: Trip) -> bool:
    return bool(trip.rationed)
