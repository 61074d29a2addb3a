"""100,000 trips of 175 tiles with rolled weather."""

import argparse
import random
import resource
import sys
import time
from collections.abc import Callable
from typing import Any

from overland.costs.world import Map, parse_map
from overland.play.request import SimulateRequest
from overland.play.simulation.monte_carlo import simulate

TILES, SEED = 175, 1
PARTIES: dict[str, dict[str, Any]] = {"driving": {"pace": "medium"}, "on foot": {}}


def long_road() -> str:
    """A map's text: mixed ground, partly on a road, with a third of it in raiders' hands."""
    dice, width = random.Random(SEED), TILES + 1
    layers = {
        "terrain": "".join(dice.choices("pwuxhsm", [5, 2, 1, 5, 2, 1, 1], k=width)),
        "roads": "".join(".="[x // 20 % 2] for x in range(width)),
        "factions": "".join("..R"[x // 15 % 3] for x in range(width)),
    }
    terrains = ("plains", "woods", "urban", "wasteland", "hills", "swamp", "mountains")
    return (
        'format = 1\nname = "The long road"\ngrid = "square"\nfactions.raiders.symbol = "R"\n'
        + "".join(f'legend.{sign} = "{name}"\n' for sign, name in zip("pwuxhsm", terrains, strict=True))
        + "".join(f'layers.{name} = "{row}"\n' for name, row in layers.items())
    )


def best_of(repeats: int, work: Callable[[], object], clock: Callable[[], float]) -> float:
    seconds = []
    for _ in range(repeats):
        began = clock()
        work()
        seconds.append(clock() - began)
    return min(seconds)


def measure(world: Map, name: str, trials: int, repeats: int) -> str:
    trip = {"from": [0, 0], "to": [TILES, 0], "weather": "roll", "trials": trials, "seed": SEED}
    request = SimulateRequest.model_validate(trip | PARTIES[name])
    simulate(world, request.model_copy(update={"trials": 2}))
    shared = best_of(repeats, lambda: simulate(world, request), time.perf_counter)
    alone = best_of(repeats, lambda: simulate(world, request, threads=1), time.process_time)
    return f"{name:<10}{shared:>11.2f} s{alone:>11.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    options, world = parser.parse_args(), parse_map(long_road(), "long-road")
    print(f"{options.trials:,} trips of {TILES} tiles: all of simulate(), best of {options.repeats}.")
    print("All threads are timed on the clock, and one thread by its processor time.")
    print(f"{'':<10}{'all threads':>13}{'one thread':>13}")
    for name in PARTIES:
        print(measure(world, name, options.trials, options.repeats))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Peak memory of the process: {peak:.0f} MB. A run that has to compile first takes more.")


if __name__ == "__main__":
    main()
