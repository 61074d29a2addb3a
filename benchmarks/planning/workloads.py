"""A map, and the trips to time on it."""

import json
import random
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import overland
from overland.costs.world import Map, parse_map
from overland.maps.generate import generate_map
from overland.maps.schema import MapFile
from overland.maps.writing import map_text

Request = dict[str, Any]
_FORECAST = ["clear", "rain", "heavy_storm", "clear", "overcast", "clear", "rain"]
_LENGTHS = (25, 30, 35, 40, 65, 70, 75, 80, 130, 135, 145, 155)


class Workload(NamedTuple):
    world: Map
    trips: dict[str, list[Request]]
    """Twelve each of walk, drive, any-speed and front."""


def workload(source: str) -> Workload:
    """From a suite's folder, a seed for a generated map, or a map."""
    if (cases := Path(source) / "cases.json").is_file():
        listed = json.loads(cases.read_text(encoding="utf-8"))
        kinds = ("walk", "drive", "any-speed", "front")
        trips = {
            kind: [case["request"] for case in listed if case["name"].startswith(kind)] for kind in kinds
        }
        return Workload(overland.load_map(Path(source) / f"{listed[0]['map']}.toml"), trips)
    world = rebuilt(generate_map(175, 100, int(source))) if source.isdigit() else overland.load_map(source)
    tank, pairs = _pairs(world)
    walks = [{"from": origin, "to": to, "weather": _FORECAST} for origin, to in pairs]
    steady = {
        "weather": [],
        "pace": "medium",
        "clock": False,
        "routes": "all",
        "tolerance": 0,
        "steps": False,
    }
    more: dict[str, Request] = {
        "walk": {},
        "drive": {"pace": "medium", "vehicle": tank},
        "any-speed": {"vehicle": tank},
        "front": steady,
    }
    return Workload(world, {kind: [{**walk, **fields} for walk in walks] for kind, fields in more.items()})


def _pairs(world: Map) -> tuple[dict[str, int], list[tuple[str, str]]]:
    """Places about as far apart as the acceptance suite's, that a car with a modest tank can join."""
    tiles, tank = world.atlas.place_tiles, {"tank": 50}
    unused = list(combinations([name for name in tiles if not world.atlas.places[name].hidden], 2))
    random.Random(0).shuffle(unused)
    pairs: list[tuple[str, str]] = []
    for length in _LENGTHS:
        unused.sort(
            key=lambda pair: abs(int(np.abs(np.subtract(tiles[pair[0]], tiles[pair[1]])).max()) - length)
        )
        while not _can_drive(world, *unused[0], tank):
            unused.pop(0)
        pairs.append(unused.pop(0))
    return tank, pairs


def _can_drive(world: Map, origin: str, to: str, vehicle: dict[str, int]) -> bool:
    try:
        overland.plan(world, {"from": origin, "to": to, "vehicle": vehicle, "routes": 1})
    except overland.OverlandError:
        return False
    return True


def rebuilt(file: MapFile, **changes: Any) -> Map:
    return parse_map(map_text(file.model_copy(update=changes)), "benchmark")
