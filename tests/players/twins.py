"""Random maps, each with a twin that differs only in what the party does not know."""

import random
from copy import deepcopy

import tomlkit

from overland.costs.world import parse_map

WIDTH, HEIGHT = 10, 7
TRIP = {"from": "Vault", "to": "Town"}


def built(file):
    return parse_map(tomlkit.dumps(file), "land")


def layer(mark):
    return "".join("".join(mark(x, y) for x in range(WIDTH)) + "\n" for y in range(HEIGHT))


def painted(rows, tiles, mark):
    return layer(lambda x, y: mark(x, y) if (x, y) in tiles else rows.split()[y][x])


def open_map(terrain=lambda x, y: ".", grid="square"):
    return {
        "format": 1,
        "name": "Land",
        "grid": grid,
        "legend": {".": "plains", "h": "hills", "^": "mountains", "#": "impassable"},
        "layers": {"terrain": layer(terrain), "factions": layer(lambda x, y: ".")},
        "factions": {"raiders": {"symbol": "R"}},
        "places": [{"name": "Vault", "at": [0, 3]}, {"name": "Town", "at": [9, 3]}],
        **{key: [] for key in ("links", "paths", "zones", "routes")},
    }


def block(left, top, right, bottom):
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def twins(seed):
    """Odd seeds have fog, over ground that differs."""
    chance = random.Random(seed)
    plain = open_map(lambda x, y: chance.choice(".....h^"), chance.choice(["square", "hex-odd-q"]))
    layers, raided = plain["layers"], block(2, 0, 3, chance.randint(0, 3))
    layers["factions"] = painted(layers["factions"], raided, lambda x, y: "R")
    if chance.random() < 0.3:
        plain["routes"].append({"name": "South way", **TRIP, "via": [[5, 5]]})
    fog = block(5, 0, 7, 6) if seed % 2 else set()
    if fog:
        layers["known"] = layer(lambda x, y: "." if (x, y) in fog else "x")
    twin = deepcopy(plain)
    layers = twin["layers"]
    layers["terrain"] = painted(layers["terrain"], fog, lambda x, y: chance.choice("..h^^"))
    if fog:
        twin["places"].append({"name": "Lair gate", "at": [6, 2], "hostile": True})
        twin["paths"].append({"kind": "road", "name": "Lair lane", "tiles": [[5, 6], [7, 6]]})
    twin["factions"]["raiders"]["entrenchment"] = chance.randint(-3, 9)
    twin["factions"]["Lair cult"] = {"symbol": "C", "hidden": True}
    top = chance.randint(1, 3)
    layers["factions"] = painted(layers["factions"], block(4, top, 5, top + 2), lambda x, y: "C")
    twin["places"].insert(
        0, {"name": "Lair", "at": [8, chance.randint(2, 4)], "hidden": True, "hostile": True}
    )
    twin["links"].append({"name": "Lair tunnel", **TRIP, "segments": ["plains"], "hidden": True})
    twin["zones"].append({"name": "Lair marsh", "area": [[1, 2], [2, 5]], "table": "lair", "hidden": True})
    return plain, twin
