"""Times the six questions on a 175x100 map, in CPU seconds once the kernels and the map are loaded."""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import overland

Case = tuple[str, int, Callable[..., Any], dict[str, Any]]


def cases(world: overland.Map, travel: dict[str, Any]) -> Iterator[Case]:
    """Each with its target in milliseconds. The trip is the longest that the party can make."""
    names = list(world.graph().place_nodes)[:40]
    hours = np.nan_to_num(np.array(overland.times(world, {**travel, "places": names}).hours, float))
    first, last = np.unravel_index(hours.argmax(), hours.shape)
    others = [
        name for name, out, back in zip(names, hours[first], hours[:, first], strict=True) if out * back
    ]
    start = {**travel, "from": names[first]}
    trip, days = {**start, "to": names[last]}, int(hours.max() // 24) + 1
    steps = overland.plan(world, {**trip, "routes": 1}).routes[0].steps or []
    middle = next(step.to for step in steps[len(steps) // 2 :] if isinstance(step.to, tuple))
    rival = {key: value for key, value in travel.items() if key != "weather"} | {"from": others[0]}
    yield "reach, 3 days", 50, overland.reach, {**start, "days": 3}
    yield "reach, the whole map", 50, overland.reach, {**start, "days": 3_000}
    yield f"table of {len(names)} places", 1_000, overland.times, {**travel, "places": names}
    yield "departures, with a deadline", 2_000, overland.departures, {**trip, "deadline": {"day": days + 5}}
    yield "race", 2_000, overland.race, {**trip, "rival": rival, "seed": 1}
    yield (
        "order of 8, and back",
        2_000,
        overland.order,
        {**start, "stops": others[:8], "to": names[first]},
    )
    closure = {"place": middle, "tiles": 5, "last_day": days}
    yield "what if", 2_000, overland.what_if, {**trip, "closures": [closure]}


def parties(world: overland.Map) -> dict[str, dict[str, Any]]:
    ruleset = world.rules.ruleset
    storms = {"weather": [*ruleset.weather, *reversed(ruleset.weather)]}
    found: dict[str, dict[str, Any]] = {"as usual": {}}
    if len(ruleset.weather) > 1:
        found["in every weather"] = storms
    if any(pace.vehicle for pace in ruleset.paces.values()):
        return found | {"driving, tank of 60": {**storms, "vehicle": {"tank": 60}}}
    if any(pace.forages for pace in ruleset.paces.values()):
        found["on 40 rations"] = {"party": {"rations": 40}}
    return found | {"at any pace": {"pace": list(ruleset.paces)}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="arizona", help="a map file, or a bundled map")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    world = overland.load_map(options.map)
    print(f"{'question':30}{'party':24}{'median ms':>10}{'target':>8}")
    for party, travel in parties(world).items():
        for name, target, ask, request in cases(world, travel):
            seconds = []
            for _ in range(options.repeats + 1):
                began = time.process_time()
                ask(world, request)
                seconds.append(time.process_time() - began)
            median = statistics.median(seconds[1:]) * 1000
            print(f"{name:30}{party:24}{median:10.1f}{target:8}{'  over' * (median > target)}", flush=True)


if __name__ == "__main__":
    main()
