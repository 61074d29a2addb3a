"""New maps: blank, or made up from a seed."""

import string
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps.atlas import IMPASSABLE, NONE
from overland.maps.generating import settling
from overland.maps.generating.land import Biome, Board, Field, Numbers, shape_land
from overland.maps.schema import Grid, MapFile
from overland.models import validated
from overland.names import fold, pick


@dataclass(frozen=True)
class Setting:
    """What a ruleset has a use for on a map. The defaults suit the ruleset that maps have by default."""

    ruleset: str = "wasteland"
    terrains: tuple[str, ...] = (
        "plains",
        "woods",
        "urban",
        "wasteland",
        "hills",
        "swamp",
        "mountains",
        "river",
    )
    fuel: bool = True
    factions: bool = True
    lodging: bool = False
    activities: tuple[int, ...] = ()
    """Encounter rates to give to zones."""


class _Kind(NamedTuple):
    symbol: str
    names: tuple[str, ...]
    """What rulesets call it. The first is used where the ruleset has none of them."""
    stand_ins: tuple[str, ...] = ()
    """What it then counts as, before the ruleset's first terrain."""


_HARD_GOING = ("rough", "difficult")
_KINDS = {
    Biome.PLAIN: _Kind(".", ("plains", "grassland", "open", "normal", "clear")),
    Biome.DESERT: _Kind(",", ("desert", "wasteland")),
    Biome.FOREST: _Kind("T", ("forest", "woods"), _HARD_GOING),
    Biome.SWAMP: _Kind("%", ("swamp", "wetlands", "marsh"), ("forest", *_HARD_GOING)),
    Biome.HILLS: _Kind("n", ("hills", "hill"), ("forest", *_HARD_GOING)),
    Biome.MOUNTAINS: _Kind("^", ("mountains", "mountain"), _HARD_GOING),
    Biome.WATER: _Kind("O", ("lake", "ocean", "sea"), (IMPASSABLE,)),
    Biome.RIVER: _Kind("~", ("river",)),
    Biome.TOWN: _Kind("u", ("urban", "town")),
}
_FACTIONS = ("Raiders", "Legion", "Wardens", "Jackals", "Pilgrims", "Outcasts", "Barons", "Drifters")
_LANDMARKS = ("Ruins", "Tower", "Mine", "Camp", "Stones", "Caves")
_TILES_TO_A_LANDMARK = 1500
_SHORTEST_NAMED_RIVER = 14


def blank_map(
    width: int, height: int, *, grid: str = "square", name: str = "New map", setting: Setting | None = None
) -> MapFile:
    """One terrain all over, with the ruleset's other terrains ready in the legend."""
    setting = setting or Setting()
    head = _head(width, height, grid, name, setting)
    usual = {name: kind.symbol for kind in _KINDS.values() for name in kind.names} | {IMPASSABLE: "X"}
    legend: dict[str, str] = {}
    for terrain in dict.fromkeys((*setting.terrains, IMPASSABLE)):
        wanted = usual.get(fold(terrain), "") + terrain[0].upper() + string.ascii_letters + string.digits
        if symbol := next((symbol for symbol in wanted if symbol not in legend), None):
            legend[symbol] = terrain
    rows = "\n".join([("." if "." in legend else next(iter(legend))) * width] * height)
    return validated(MapFile, {**head, "legend": legend, "layers": {"terrain": rows}})


def generate_map(
    width: int,
    height: int,
    seed: int,
    *,
    grid: str = "square",
    name: str = "New map",
    setting: Setting | None = None,
) -> MapFile:
    """A believable country whose places can all be reached on foot. The same arguments give the same map."""
    setting = setting or Setting()
    head = _head(width, height, grid, name, setting)
    if seed < 0:
        raise OverlandError("invalid_request", "A seed is a whole number from 0 up.")
    board = Board(head["grid"], width, height, np.random.default_rng(seed))
    ruled = {fold(terrain): terrain for terrain in setting.terrains}
    known = {biome for biome, kind in _KINDS.items() if any(name in ruled for name in kind.names)}
    ground, rivers = shape_land(board, sea=Biome.WATER in known)
    biomes = ground.copy()
    biomes[[tile for river in rivers for tile in river]] = Biome.RIVER
    costs = settling.road_costs(board, biomes)
    free = settling.building_land(board, biomes, costs)
    towns = settling.found_towns(board, biomes, free)
    biomes[towns], free[towns] = Biome.TOWN, False
    biomes = np.where(np.isin(biomes, list(known)), biomes, ground)
    names = settling.names(board)
    places = [
        {"name": next(names), "at": board.tile(town), "fuel": setting.fuel, "lodging": setting.lodging}
        for town in towns
    ]
    count = min(board.size // _TILES_TO_A_LANDMARK + 2, int(free.sum()) // 10)
    for index, spot in enumerate(board.dice.choice(np.flatnonzero(free), count, replace=False)):
        landmark = f"{next(names)} {_LANDMARKS[index % len(_LANDMARKS)]}"
        places.append({"name": landmark, "at": board.tile(spot), "hidden": index % 4 == 3})
    paths = [
        {"kind": "river", "tiles": board.turns(river)}
        | ({"name": f"{next(names)} River"} if len(river) >= _SHORTEST_NAMED_RIVER else {})
        for river in rivers
    ]
    paths += [
        {"kind": "road", "tiles": board.turns(road)} for road in settling.build_roads(board, costs, towns)
    ]
    layers = {"terrain": _rows(board, [_KINDS[biome].symbol for biome in Biome], biomes)}
    body = {**_legend(biomes, ruled), "places": places, "paths": paths, "layers": layers}
    for section, entries, rows in _territories(board, costs, free, setting, names):
        body[section], layers[section] = entries, rows
    return validated(MapFile, {**head, "about": f"Made up by Overland from seed {seed}.", **body})


def _head(width: int, height: int, grid: str, name: str, setting: Setting) -> dict[str, Any]:
    if min(width, height) < 1:
        raise OverlandError("invalid_request", "A map is at least 1 tile wide and 1 tile high.")
    require_within(min(width * height, 10**15), LIMITS.tiles, "tiles", "Choose a smaller size.")
    grid = pick(grid, get_args(Grid), "grid")
    numbering = None if grid == "square" else "0101" if max(width, height) < 100 else "001.001"
    return {"format": 1, "name": name, "ruleset": setting.ruleset, "grid": grid, "numbering": numbering}


def _legend(biomes: Numbers, ruled: dict[str, str]) -> dict[str, Any]:
    legend, counts_as = {}, {}
    choices = ruled | {IMPASSABLE: IMPASSABLE}
    for kind in (_KINDS[Biome(biome)] for biome in np.unique(biomes)):
        legend[kind.symbol] = next((ruled[name] for name in kind.names if name in ruled), kind.names[0])
        if legend[kind.symbol] not in ruled.values():
            wanted = (*kind.stand_ins, *_KINDS[Biome.PLAIN].names, *choices)
            counts_as[kind.names[0]] = next(choices[name] for name in wanted if name in choices)
    return {"legend": legend, "terrains": counts_as}


def _territories(
    board: Board, costs: Field, free: NDArray[np.bool_], setting: Setting, names: Iterator[str]
) -> Iterator[tuple[str, object, str]]:
    """Factions and zones, each as its section's name, its entries and its layer."""
    for section in ["factions"] * setting.factions + ["zones"] * bool(setting.activities):
        seats, holder = settling.claim_land(board, costs, free)
        owners = _FACTIONS[: len(seats)]
        if not owners:
            continue
        symbols = [owner[0] for owner in owners] if section == "factions" else list("12345678"[: len(owners)])
        entries: object
        if section == "factions":
            entries = {
                owner.lower(): {"symbol": owner[0], "entrenchment": int(board.dice.integers(2, 5))}
                for owner in owners
            }
        else:
            entries = [
                {"name": f"{next(names)} Wilds", "symbol": symbol, "activity": activity}
                for symbol, activity in zip(symbols, cycle(setting.activities))
            ]
        yield (
            section,
            entries,
            _rows(board, [*symbols, "."], np.where(holder == NONE, -1, holder % len(owners))),
        )


def _rows(board: Board, symbols: list[str], values: Numbers) -> str:
    text = "".join(np.array(symbols)[values].tolist())
    return "\n".join(text[start : start + board.width] for start in range(0, board.size, board.width))
