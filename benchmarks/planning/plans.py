"""Whole default plans: everyday ones, those that must forage, and the hardest that a GM might ask for."""

import random
import resource
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any

import overland
from benchmarks.planning.measuring import Row, require, timed
from benchmarks.planning.workloads import Request, Workload, rebuilt
from overland.costs.new_map import setting_of
from overland.maps.generate import generate_map
from overland.routes.planner import warm_up
from overland.rules.loading import load_ruleset

_TOLERANCE, _HARD_PLANS = 0.02, 13


def rows(load: Workload, yardstick: Callable[[], Any]) -> Iterator[Row]:
    requests = [*load.trips["walk"], *load.trips["drive"], *load.trips["any-speed"]]
    plans = [partial(_proved, load.world, request) for request in requests]
    *runs, (beside, _) = timed([*plans, yardstick], 3)
    require(all(proved <= _TOLERANCE for _, proved in runs), "a plan did not prove its tolerance")
    times, name = [milliseconds for milliseconds, _ in runs], "one networkx A* route"
    yield Row("Slowest default plan on foot or at one speed", max(times[:24]), name, beside)
    yield Row("Slowest default plan at any speed", max(times[24:]), name, beside)
    yield Row("Median default plan", statistics.median(times), "", 0)


def _proved(world: overland.Map, request: Request) -> float:
    try:
        return overland.plan(world, request).search.tolerance
    except overland.OverlandError as error:
        if error.code != "search_exhausted":
            raise
        return float("inf")


def foraging_rows(seed: int) -> Iterator[Row]:
    """From the westernmost place to the easternmost, on hexes."""
    for ruleset in ("hexcrawl", "pointcrawl"):
        setting = setting_of(load_ruleset(ruleset))
        world = rebuilt(generate_map(175, 100, seed, grid="hex-odd-q", setting=setting))
        tiles = [
            (at, name) for name, at in world.atlas.place_tiles.items() if not world.atlas.places[name].hidden
        ]
        trip: Request = {"from": min(tiles)[1], "to": max(tiles)[1]}
        plans = [partial(_proved, world, it) for it in (trip, trip | {"party": {"rations": 40}})]
        (fed, _), (hungry, proved) = timed(plans, 3)
        require(proved <= _TOLERANCE, "a plan with rations did not prove its tolerance")
        yield Row(f"Across the map with 40 rations, `{ruleset}`", hungry, "the same without", fed)


def hard_rows(seed: int, width: int, height: int) -> Iterator[Row]:
    """In a process of their own, whose peak memory is theirs."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        runs, megabytes = process.submit(_hard_plans, seed, width, height).result()
    work, seconds = f"{_HARD_PLANS} hard plans on {width}x{height}", [time / 1000 for time, _ in runs]
    yield Row(f"{work}: cut short", sum(proved > _TOLERANCE for _, proved in runs), "", 0, "")
    yield Row(f"{work}: the widest tolerance", 100 * max(proved for _, proved in runs), "", 0, "%")
    yield Row(f"{work}: the median", statistics.median(seconds), "", 0, "s")
    yield Row(f"{work}: the slowest", max(seconds), "", 0, "s")
    yield Row(f"{work}: peak memory", megabytes, "", 0, "MB")


def _hard_plans(seed: int, width: int, height: int) -> tuple[list[tuple[float, float]], float]:
    """Between any towns with fuel, by one to three others, at any speed, with 30 days of forecast."""
    warm_up()
    world, dice, runs = (
        rebuilt(generate_map(width, height, seed)),
        random.Random(0),
        list[tuple[float, float]](),
    )
    towns = [name for name, place in world.atlas.places.items() if place.fuel and not place.hidden]
    weather = world.rules.ruleset.weather
    while len(runs) < _HARD_PLANS:
        origin, *via, to = dice.sample(towns, dice.randint(3, 5))
        forecast = dice.choices(list(weather), [it.faces for it in weather.values()], k=30)
        request = {"from": origin, "to": to, "via": via, "vehicle": {"tank": 80}, "weather": forecast}
        try:
            runs += timed([partial(_proved, world, request)], 1)
        except overland.OverlandError as error:
            require(error.code == "no_route", error.detail)
    return runs, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
