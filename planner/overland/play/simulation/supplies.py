"""What to bring so that nine trips in ten run out of nothing."""

import math

import numpy as np

from overland.costs.trip import Trip
from overland.names import fold, pick
from overland.play.reply import Supplies, Supply
from overland.play.request import SimulateRequest
from overland.play.statistics import chance_of, quantile, quantile_error
from overland.travel.trials import Trips

_ENOUGH = 0.9


def rates_of(trip: Trip, request: SimulateRequest) -> tuple[dict[str, float], dict[str, float]]:
    """What a fight uses, and what each supply weighs: the request's figures over the ruleset's."""
    procedure, daily = trip.ruleset.procedure, [*trip.ruleset.supplies.kinds, "fuel"]
    spelled = {fold(name): name for name in (*daily, *procedure.per_fight)}
    per_fight = procedure.per_fight | {spelled.get(fold(key), key): n for key, n in request.per_fight.items()}
    known = dict.fromkeys([*daily, *per_fight])
    return per_fight, trip.ruleset.weights | {
        pick(key, known, "supply"): n for key, n in request.weights.items()
    }


def supplies_for(trip: Trip, trips: Trips, request: SimulateRequest) -> Supplies:
    per_fight, weights = rates_of(trip, request)
    tallies = trips.tallies
    needs = {
        name: tallies[f"supply.{name}"]
        for name, supply in trip.ruleset.supplies.kinds.items()
        if supply.daily is None or tallies[f"supply.{name}"].any()
    }
    if trip.profile.drives:
        needs["fuel"] = np.maximum(0, tallies["fuel"] - tallies["fuel_found"])
    needs |= {name: needs.get(name, 0) + tallies["fights"] * rate for name, rate in per_fight.items() if rate}
    ordered = {name: np.sort(need) for name, need in needs.items()}
    # Each supply's own 90% would leave more than one trip in ten short of something.
    for share in np.linspace(_ENOUGH, 1, 41).tolist():
        amounts = {name: math.ceil(quantile(sample, share) * (1 - 1e-6)) for name, sample in ordered.items()}
        suffices = np.ones(len(trips.hours), np.bool_)
        for name, need in needs.items():
            suffices &= need * (1 - 1e-6) <= amounts[name]
        if suffices.mean() >= _ENOUGH:
            break
    items = [
        Supply(
            name=name, amount=n, stderr=quantile_error(ordered[name], share), weight=n * weights.get(name, 1)
        )
        for name, n in amounts.items()
    ]
    weight, capacity, load = (
        math.fsum(it.weight for it in items),
        request.carry_capacity,
        trip.profile.stores.load,
    )
    capacity = float(load) if capacity is None and load is not None else capacity
    return Supplies(
        items=items,
        enough=chance_of(suffices),
        weight=weight,
        carry_capacity=capacity,
        can_carry=None if capacity is None else weight <= capacity + 1e-9,
    )
