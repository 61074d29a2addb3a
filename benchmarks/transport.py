"""A default plan with two transports beside the same trip with one, on generated maps of 175x100."""

import argparse
from collections.abc import Iterator
from functools import partial

import numpy as np

import overland
from benchmarks.planning.measuring import timed
from benchmarks.planning.workloads import Request, rebuilt, workload
from overland.costs.new_map import setting_of
from overland.costs.world import Map
from overland.maps.generate import generate_map
from overland.maps.schema import Layers, Place
from overland.rules.loading import load_ruleset

Pair = tuple[Request, Request]
_TRIPS, _TILES_BETWEEN_PORTS = 12, 20


def driving(seed: int) -> tuple[Map, list[Pair]]:
    """The planning benchmark's trips at any speed, with storms and a tank; then with leave to walk too."""
    world, trips = workload(str(seed))
    return world, [(trip, {**trip, "transport": ["vehicle", "foot"]}) for trip in trips["any-speed"]]


def sailing(seed: int) -> tuple[Map, list[Pair]]:
    """A fifth-edition map with an inland sea, and trips between towns that can also be walked."""
    file = generate_map(175, 100, seed, setting=setting_of(load_ruleset("fifth-edition")))
    assert file.layers is not None
    tiles = np.array([list(row) for row in file.layers.terrain.split()])
    y, x = np.indices(tiles.shape)
    middle = 50 + 12 * np.sin(x / 19)
    is_sea = (abs(y - middle) < 13) & (abs(x - 87) < 70)
    tiles[is_sea] = "w"
    ports = [
        Place(name=f"Port {column} {side}", at=(column, int(row)), transport=["sailing_ship"])
        for column in range(22, 157, _TILES_BETWEEN_PORTS)
        for side, row in zip("NS", np.flatnonzero(is_sea[:, column])[[0, -1]] + (-1, 1), strict=True)
    ]
    towns = [
        it for it in file.places if isinstance(it.at, tuple) and not is_sea[it.at[::-1]] and not it.hidden
    ]
    world = rebuilt(
        file,
        legend={**file.legend, "w": "water"},
        layers=Layers(terrain="\n".join(map("".join, tiles.tolist())), zones=file.layers.zones),
        places=[*towns, *ports],
        paths=[],
        routes=[],
    )
    return world, [(trip, {**trip, "transport": ["foot", "sailing_ship"]}) for trip in _walks(world, towns)]


def _walks(world: Map, towns: list[Place]) -> list[Request]:
    dice, trips = np.random.default_rng(0), list[Request]()
    while len(trips) < _TRIPS:
        origin, to = (towns[it].name for it in dice.choice(len(towns), 2, replace=False))
        if overland.times(world, {"places": [origin, to]}).hours[0][1]:
            trips.append({"from": origin, "to": to})
    return trips


def rows(seeds: list[int], rounds: int) -> Iterator[str]:
    for work, made in (
        ("Driving, or driving and walking", driving),
        ("Walking, or walking and sailing", sailing),
    ):
        for seed in seeds:
            world, pairs = made(seed)
            works = [partial(overland.plan, world, request) for pair in pairs for request in pair]
            taken, plans = zip(*timed(works, rounds), strict=True)
            one, two = np.array(taken).reshape(-1, 2).T
            proved = [sum(it.search.tolerance <= 0.02 for it in plans[side::2]) for side in (0, 1)]
            yield (
                f"| {work} | {seed} | {one.sum():,.0f} ms | {two.sum():,.0f} ms "
                f"| {two.sum() / one.sum():.1f}x "
                f"| {(two / one).max():.1f}x | {proved[0]} and {proved[1]} of {len(pairs)} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.transport", description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    print("| Trips | Map | One | Two | In all | Worst trip | Proved |\n|---|--:|--:|--:|--:|--:|---|")
    for row in rows(options.seeds, options.rounds):
        print(row, flush=True)


if __name__ == "__main__":
    main()
