"""100,000 trips of 175 tiles with rolled weather, against the same procedure in plain Python."""

import argparse
import random
import resource
import sys
import time
from collections.abc import Callable
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from overland.costs.world import Map, parse_map
from overland.play.request import SimulateRequest
from overland.play.routes import one_route
from overland.play.simulation import kernel
from overland.play.simulation.game import TALLIES, Game
from overland.play.simulation.monte_carlo import simulate
from overland.play.simulation.running import keys_for, run, scratch_for
from overland.play.simulation.setup import Setup

TILES, SEED, WORD = 175, 1, 2**64 - 1
PARTIES: dict[str, dict[str, Any]] = {"driving": {"pace": "medium"}, "on foot": {}}


def long_road() -> Map:
    """Mixed ground, partly on a road, with a third of it in raiders' hands."""
    dice, width = random.Random(SEED), TILES + 1
    layers = {
        "terrain": "".join(dice.choices("pwuxhsm", [5, 2, 1, 5, 2, 1, 1], k=width)),
        "roads": "".join(".="[x // 20 % 2] for x in range(width)),
        "factions": "".join("..R"[x // 15 % 3] for x in range(width)),
    }
    terrains = ("plains", "woods", "urban", "wasteland", "hills", "swamp", "mountains")
    return parse_map(
        'format = 1\nname = "The long road"\ngrid = "square"\nfactions.raiders.symbol = "R"\n'
        + "".join(f'legend.{sign} = "{name}"\n' for sign, name in zip("pwuxhsm", terrains, strict=True))
        + "".join(f'layers.{name} = "{row}"\n' for name, row in layers.items()),
        "long-road",
    )


def _hashed(key: int, counter: int) -> int:
    z = (key + counter * 0x9E3779B97F4A7C15) & WORD
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & WORD
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & WORD
    return (z ^ (z >> 31)) >> 11


def _as_lists(array: Any) -> Any:
    """Lists of ordinary objects, which Python reads far faster than it reads NumPy's."""
    if not array.dtype.names:
        return array.tolist()
    rows = zip(*(array[name].tolist() for name in array.dtype.names), strict=True)
    return [SimpleNamespace(**dict(zip(array.dtype.names, row, strict=True))) for row in rows]


def in_plain_python(setup: Setup, trials: int, seed: int) -> tuple[list[list[float]], list[int], float]:
    """The kernel's own source, uncompiled. Gives the tallies, the ticks of arrival and the loop's seconds."""
    names = dict(vars(kernel))
    for name, function in vars(kernel).items():
        if hasattr(function, "py_func"):
            names[name] = FunctionType(function.py_func.__code__, names)
    names |= {"hashed": _hashed, "unsigned": int}
    game, scratch = Game(*map(_as_lists, setup.game)), tuple(map(_as_lists, scratch_for(setup)))
    tallies, ticks = [[0.0] * trials for _ in setup.columns], [0] * trials
    began = time.perf_counter()
    names["play_trials"](game, keys_for(seed, 0), 0, trials, scratch, tallies, ticks)
    return tallies, ticks, time.perf_counter() - began


def best_of(repeats: int, work: Callable[[], object]) -> float:
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    return min(seconds)


def measure(world: Map, name: str, trials: int, repeats: int) -> str:
    trip = {"from": [0, 0], "to": [TILES, 0], "weather": "roll", "trials": trials, "seed": SEED}
    request = SimulateRequest.model_validate(trip | PARTIES[name])
    simulate(world, request.model_copy(update={"trials": 2}))
    shared = best_of(repeats, lambda: simulate(world, request))
    alone = best_of(repeats, lambda: simulate(world, request, threads=1))
    setup, few = Setup(one_route(world, request, None)[0].timeline, True, True), max(2, trials // 100)
    tallies, _, seconds = in_plain_python(setup, few, SEED)
    if not np.array_equal(tallies[TALLIES.index("fights")], run(setup, few, SEED).tallies["fights"]):
        sys.exit("The compiled and the plain loop disagree.")
    plain = seconds * trials / few
    gains = f"{plain / shared:>12.0f}x{plain / alone:>11.0f}x"
    return f"{name:<10}{shared:>11.2f} s{alone:>11.2f} s{plain:>13.1f} s{gains}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    options, world = parser.parse_args(), long_road()
    print(f"{options.trials:,} trips of {TILES} tiles: all of simulate(), best of {options.repeats}.")
    print("Plain Python is the loop alone, scaled up from a hundredth of the trips.")
    print(
        f"{'':<10}{'all threads':>13}{'one thread':>13}{'plain Python':>15}{'gain, all':>13}{'gain, one':>12}"
    )
    for name in PARTIES:
        print(measure(world, name, options.trials, options.repeats))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory of the process: {peak:.0f} MB. A run that has to compile first takes more.")


if __name__ == "__main__":
    main()
