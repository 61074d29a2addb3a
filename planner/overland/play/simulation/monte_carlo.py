"""A route played many times over, with all that the rules leave to the dice."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.costs.calendar import HOUR
from overland.costs.world import Map, load_map
from overland.models import validated
from overland.names import either
from overland.play.reply import (
    Arrival,
    Chance,
    ComparedRoute,
    Comparison,
    Metric,
    RouteHeading,
    Simulation,
)
from overland.play.request import CompareRequest, SimulateRequest, Trials, seed_or_new
from overland.play.routes import on_offer, one_route
from overland.play.simulation.running import Progress, Trips, require_few_enough, run
from overland.play.simulation.setup import Setup
from overland.play.simulation.supplies import rates_of, supplies_for
from overland.play.statistics import chance_of, metric_of, percent, quantile
from overland.routes.planner import assumptions
from overland.travel.timeline import Timeline
from overland.words import number

_ALWAYS = {
    "encounters": "encounters",
    "hostile": "hostile encounters",
    "risk": "surprised by hostiles",
    "fights": "fights",
    "rations": "rations needed",
    "fuel": "fuel burned",
    "exposure": "rolls in hostile land",
}
_IF_ANY = {
    "avoided": "hostiles avoided",
    "hostile_in_camp": "hostiles met in camp",
    "discoveries_found": "discoveries found",
    "discoveries_missed": "discoveries missed",
    "hours_lost": "hours of march lost",
    "hours_sheltering": "hours of march spent sheltering",
    "lost": "times lost",
    "strayed": "tiles walked at random",
    "led_off": "watches led off from camp",
    "rests": "rests after encounters",
    "fuel_found": "fuel scavenged",
    "hungry_days": "days without enough rations",
}
_JUST = 1e-9


def simulate(
    world: Map,
    request: SimulateRequest | Mapping[str, Any],
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play one route many times. A seed gives the same answer on any number of threads.

    The party keeps to the route's ground, paces and chosen waits, and does not plan again.

    >>> trip = {"from": "Enclave Sentius", "to": "Phoenix", "route": "Congress", "seed": 1}
    >>> simulate(load_map("three-roads"), trip).metrics["days"].p90
    6.0
    """
    request = validated(SimulateRequest, request)
    require_few_enough(request.trials, [])
    chosen, warnings = one_route(world, request, request.route)
    rates_of(chosen.timeline.trip, request)
    setup, seed = (
        Setup(chosen.timeline, request.weather == "roll", request.procedure),
        seed_or_new(request.seed),
    )
    require_few_enough(request.trials, [setup])
    trips = run(setup, request.trials, seed, 0, threads, progress)
    arrival, supplies = _arrival(setup, trips, request), supplies_for(setup.trip, trips, request)
    if supplies.can_carry is False:
        weights = f"{number(supplies.weight)}, and the party can carry {number(request.carry_capacity or 0)}"
        warnings = [*warnings, f"The supplies weigh {weights}."]
    return Simulation(
        route=RouteHeading(**chosen.heading),
        seed=seed,
        trials=request.trials,
        weather=_weather(setup, request),
        arrival=arrival,
        metrics={name: metric_of(*sample) for name, sample in _samples(setup, trips).items()},
        supplies=supplies,
        chances=_chances(setup, trips),
        warnings=[*warnings, *_stranded(chosen.route.name, arrival)],
    )


def compare(
    world: Map,
    request: CompareRequest | Mapping[str, Any],
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play the routes on offer under the same weather, trial by trial. Their other dice are their own."""
    request = validated(CompareRequest, request)
    require_few_enough(request.trials, [])
    (chosen, plan), seed, trials = (
        on_offer(world, request, request.only),
        seed_or_new(request.seed),
        request.trials,
    )
    setups = [Setup(one.timeline, request.weather == "roll", request.procedure) for one in chosen]
    require_few_enough(trials, setups)
    times: list[NDArray[np.float64]] = []
    played = list[tuple[Arrival, dict[str, Metric]]]()

    def report(done: int, _: int) -> None:
        if progress:
            progress(len(times) * trials + done, len(setups) * trials)

    for stream, setup in enumerate(setups):
        trips = run(setup, trials, seed, stream, threads, report)
        samples = _samples(setup, trips)
        metrics = {name: metric_of(*samples[name]) for name in ("hours", "days", "fights", "risk")}
        played.append((_arrival(setup, trips, request), metrics))
        times.append(trips.arrivals)
    soonest = np.minimum.reduce(times)
    firsts = [(time <= soonest + _JUST) & np.isfinite(time) for time in times]
    ties = np.maximum(1, np.sum(firsts, axis=0))
    routes = [
        ComparedRoute(**one.heading, arrival=arrival, metrics=metrics, first=chance_of(first / ties))
        for one, (arrival, metrics), first in zip(chosen, played, firsts, strict=True)
    ]
    return Comparison(
        seed=seed,
        trials=trials,
        weather=_weather(setups[0], request),
        routes=routes,
        verdict=_verdict(routes),
        warnings=[*plan.warnings, *(text for it in routes for text in _stranded(it.name, it.arrival))],
    )


def arrivals(
    timeline: Timeline, trials: int, seed: int, roll_weather: bool, stream: int = 0
) -> NDArray[np.float64]:
    """Hours from departure in each trial, or infinity. Calls with one seed share their weather."""
    setup = Setup(timeline, roll_weather, True)
    require_few_enough(trials, [setup])
    return run(setup, trials, seed, stream).arrivals


def warm_up() -> None:
    """Compile the kernel, or load it, so that the first real request is quick."""
    simulate(load_map("three-roads"), {"from": "Enclave Sentius", "to": "Phoenix", "trials": 2})


def _samples(setup: Setup, trips: Trips) -> dict[str, tuple[str, NDArray[Any]]]:
    exhaustion, tallies = setup.book.procedure.exhaustion, trips.tallies
    found: dict[str, tuple[str, NDArray[Any]]] = {
        "hours": ("hours", trips.hours),
        "days": ("days", trips.days),
    }
    found |= {name: (label, tallies[name]) for name, label in _ALWAYS.items()}
    labels = _IF_ANY | ({"exhaustion": exhaustion.text} if exhaustion else {})
    found |= {name: (label, tallies[name]) for name, label in labels.items() if tallies[name].any()}
    for column, label in setup.columns.items():
        sort, _, name = column.partition(".")
        if sort == "event":
            found[column if name in ("hours", "days", *tallies) else name] = label, tallies[column]
        elif sort == "kind" and setup.trip.cost_model.rules.kinds[name].encounter:
            found[column] = label, tallies[column]
    return found


def _arrival(setup: Setup, trips: Trips, request: Trials) -> Arrival:
    calendar, times, deadline = setup.trip.calendar, trips.arrivals, request.deadline_hours
    ordered = np.sort(times)

    def when(hours: float) -> str:
        return calendar.text(calendar.depart + hours * HOUR) if calendar.runs else f"{number(hours)} h"

    p50, p90 = (when(hours) if (hours := quantile(ordered, share)) < np.inf else None for share in (0.5, 0.9))
    return Arrival(
        planned=when(setup.timeline.hours),
        p50=p50,
        p90=p90,
        arrives=chance_of(trips.arrived),
        on_plan=chance_of(times <= setup.timeline.hours + _JUST),
        by_deadline=None if deadline is None else chance_of(times <= deadline + _JUST),
    )


def _chances(setup: Setup, trips: Trips) -> dict[str, Chance]:
    tallies, exhaustion = trips.tallies, setup.book.procedure.exhaustion
    chances = {"surprised": chance_of(tallies["risk"] > 0)}
    if setup.trip.profile.travel.party.rations is not None:
        chances["hungry"] = chance_of(tallies["hungry_days"] > 0)
    for name in ("disadvantage", "collapse"):
        if stacks := getattr(exhaustion, name, None):
            chances[name] = chance_of(tallies["exhaustion"] >= stacks)
    return chances


def _weather(setup: Setup, request: Trials) -> str:
    rolls = request.weather == "roll" and len(setup.trip.ruleset.weather) > 1
    return "rolled" if rolls else assumptions(setup.trip).weather


def _stranded(name: str, arrival: Arrival) -> list[str]:
    share = percent(1 - arrival.arrives.chance)
    why = "the way closes, the tank runs dry, or the party is still out after ten times the planned days"
    return [f"{name}: {share} of trips never arrive, because {why}."] * (arrival.arrives.chance < 1)


def _verdict(routes: list[ComparedRoute]) -> str:
    best = max(route.first.chance for route in routes)
    leaders = [route.name for route in routes if route.first.chance == best]
    if not best:
        return "No route arrives."
    if len(leaders) > 1:
        return f"{either(leaders, 'and')} tie for first."
    return f"{leaders[0]} is first in {percent(best)} of trips."
