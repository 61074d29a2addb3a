"""A route played many times over, with all that the rules leave to the dice."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.costs.days.calendar import HOUR
from overland.costs.world import Map, load_map
from overland.models import validated
from overland.names import either
from overland.play.finds import with_finds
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
from overland.play.rolling import label_of
from overland.play.routes import Chosen, on_offer, one_route
from overland.play.sheets.session import needs_the_clock
from overland.play.simulation.replanning import Replanned
from overland.play.simulation.supplies import rates_of, supplies_for
from overland.play.statistics import chance_of, metric_of, percent, quantile
from overland.routes.advising.advice import beside_the_trials
from overland.routes.advising.dice import allow_for
from overland.routes.advising.weighing import prospect_of
from overland.routes.planner import assumptions
from overland.routes.reply import Plan
from overland.travel.stage import Dice
from overland.travel.trials import Played, Progress, Trips, require_few_enough
from overland.words import number, spoken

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
    "strayed": "tiles walked at random",
    "fuel_found": "fuel scavenged",
    "replans": "times that the party planned again",
    "hungry_days": "days short of supplies",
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

    The party keeps to the route's ground, paces and chosen waits, and plans again only with `replan`.

    >>> trip = {"from": "Enclave Sentius", "to": "Phoenix", "route": "Congress", "seed": 1}
    >>> simulate(load_map("three-roads"), trip).metrics["days"].p90
    6.0
    """
    request = validated(SimulateRequest, request)
    require_few_enough(request.trials, [])
    chosen, warnings = one_route(world, request, request.route)
    rates_of(chosen.timeline.trip, request)
    seed = seed_or_new(request.seed)
    game = _played(chosen, request, seed)
    require_few_enough(request.trials, [game])
    trips = game.run(request.trials, threads, progress)
    arrival, supplies = _arrival(game, trips, request), supplies_for(game.trip, trips, request)
    if supplies.can_carry is False:
        weights = f"{number(supplies.weight)}, and the party can carry {number(supplies.carry_capacity or 0)}"
        warnings = [*warnings, f"The supplies weigh {weights}."]
    return Simulation(
        route=RouteHeading(**chosen.heading),
        seed=seed,
        trials=request.trials,
        weather=assumptions(game.trip, request.rolls_weather).weather,
        arrival=arrival,
        metrics={name: metric_of(*sample) for name, sample in _samples(game, trips).items()},
        supplies=supplies,
        chances=_chances(game, trips),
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
    games = [_played(one, request, seed, stream) for stream, one in enumerate(chosen)]
    require_few_enough(trials, games)
    times: list[NDArray[np.float64]] = []
    played = list[tuple[Arrival, dict[str, Metric]]]()

    def report(done: int, _: int) -> None:
        if progress:
            progress(len(times) * trials + done, len(games) * trials)

    for game in games:
        trips = game.run(trials, threads, report)
        samples = _samples(game, trips)
        metrics = {name: metric_of(*samples[name]) for name in ("hours", "days", "fights", "risk")}
        played.append((_arrival(game, trips, request), metrics))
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
        weather=assumptions(games[0].trip, request.rolls_weather).weather,
        routes=routes,
        verdict=f"{_verdict(routes)} {_advice(plan, request, chosen, routes, times)}".rstrip(),
        warnings=[*plan.warnings, *(text for it in routes for text in _stranded(it.name, it.arrival))],
    )


def warm_up() -> None:
    """Compile the kernel, or load it, so that the first real request is quick."""
    simulate(load_map("three-roads"), {"from": "Enclave Sentius", "to": "Phoenix", "trials": 2})


def _played(chosen: Chosen, request: Trials, seed: int, stream: int = 0) -> Played:
    if request.replan and not request.clock:
        raise needs_the_clock("A party that replans")
    dice = Dice(seed, request.rolls_weather, request.procedure, stream)
    return (Replanned if request.replan else Played)(with_finds(chosen, request)[0], dice)


def _samples(route: Played, trips: Trips) -> dict[str, tuple[str, NDArray[Any]]]:
    book, kinds, tallies = route.stage.book, route.trip.world.rules.kinds, trips.tallies
    found: dict[str, tuple[str, NDArray[Any]]] = {
        "hours": ("hours", trips.hours),
        "days": ("days", trips.days),
    }
    found |= {name: (label, tallies[name]) for name, label in _ALWAYS.items()}
    found |= {name: (label, tallies[name]) for name, label in _IF_ANY.items() if np.any(tallies.get(name))}
    for column, sample in tallies.items():
        sort, _, name = column.partition(".")
        if sort == "counter" and (text := book.procedure.counters[name].text) and sample.any():
            found[column if name in found else name] = text, sample
        elif sort == "event" and (sample.any() or book.events[name].per in ("step", "hour", "day", "camp")):
            found[column if name in (*found, *tallies, *book.procedure.counters) else name] = (
                book.events[name].text,
                sample,
            )
        elif sort == "supply" and sample.any() and not np.array_equal(sample, tallies["rations"]):
            found[column] = f"{spoken(name)} needed", sample
        elif sort == "kind" and kinds[name].encounter:
            found[column] = label_of(name, kinds[name]), sample
    return found


def _arrival(game: Played, trips: Trips, request: Trials) -> Arrival:
    calendar, times, deadline = game.trip.calendar, trips.arrivals, request.deadline_hours
    ordered = np.sort(times)

    def when(hours: float) -> str:
        return calendar.text(calendar.depart + hours * HOUR) if calendar.runs else f"{number(hours)} h"

    p50, p90 = (when(hours) if (hours := quantile(ordered, share)) < np.inf else None for share in (0.5, 0.9))
    return Arrival(
        planned=when(game.timeline.hours),
        p50=p50,
        p90=p90,
        arrives=chance_of(trips.arrived),
        on_plan=chance_of(times <= game.timeline.hours + _JUST),
        by_deadline=None if deadline is None else chance_of(times <= deadline + _JUST),
    )


def _chances(route: Played, trips: Trips) -> dict[str, Chance]:
    chances = {"surprised": chance_of(trips.tallies["risk"] > 0)}
    if any(stock.start is not None for stock in route.trip.profile.stores.stocks):
        chances["hungry"] = chance_of(trips.tallies["hungry_days"] > 0)
    for name, counter in route.stage.book.procedure.counters.items():
        chances |= {
            level: chance_of(trips.tallies[f"counter.{name}"] >= at) for level, at in counter.levels.items()
        }
    return chances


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


def _advice(
    plan: Plan,
    request: CompareRequest,
    chosen: list[Chosen],
    routes: list[ComparedRoute],
    times: list[NDArray[np.float64]],
) -> str:
    trip = chosen[0].timeline.trip
    played = [prospect_of(one.route, trip.calendar) for one in chosen]
    for prospect, hours in zip(played, times, strict=True):
        prospect.lost *= request.procedure
        allow_for(prospect, trip.calendar, hours, request.deadline_hours)
    first = played[int(np.argmax([route.first.chance for route in routes]))]
    return beside_the_trials(trip, plan.advice, request.prefer, played, first) if plan.advice else ""
