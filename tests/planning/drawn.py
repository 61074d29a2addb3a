"""Small maps drawn in ASCII, and seeded random ones."""

import random

import pytest
import tomlkit

import overland
from overland.costs.world import parse_map

LEGENDS = {
    "wasteland": {".": "plains", "w": "woods", "h": "hills", "M": "mountains", "~": "river"},
    "hexcrawl": {".": "grassland", "w": "forest", "h": "nashya", "M": "mountain"},
    "pointcrawl": {".": "plains", "w": "forest", "M": "mountains"},
    "march": {".": "open", "w": "rough"},
    "activity": {".": "open"},
}


def drawn(terrain, ruleset="wasteland", roads=None, factions=None, pumps="", **more):
    """Capital letters other than M are places, on the first terrain. R marks the raiders' land."""
    rows = terrain.split()
    places = [
        {"name": mark, "at": [x, y], "fuel": mark in pumps}
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark.isupper() and mark != "M"
    ]
    ground = "\n".join(
        "".join("." if mark.isupper() and mark != "M" else mark for mark in row) for row in rows
    )
    layers = {"terrain": ground, "roads": roads, "factions": factions}
    file = {
        "grid": "square",
        "legend": {**LEGENDS[ruleset], "#": "impassable"},
        "layers": {name: "\n".join(text.split()) for name, text in layers.items() if text},
        "factions": {"raiders": {"symbol": "R", "entrenchment": 3}} if factions else {},
    }
    return written(ruleset, **{**file, **more, "places": places + more.get("places", [])})


def linked(ruleset, *links, **more):
    """Each link is its two ends, as in "AB", and its keys."""
    places = [{"name": name} for name in sorted({name for ends, _ in links for name in ends})]
    entries = [{"from": ends[0], "to": ends[1], **keys} for ends, keys in links]
    return written(ruleset, **{"places": places, "links": entries, **more})


def written(ruleset, **file):
    return parse_map(tomlkit.dumps({"format": 1, "name": "Test", "ruleset": ruleset, **file}), "test")


def random_map(seed, ruleset, width, height, grid="square"):
    """From A at the top left to B at the bottom right, with fuel at P."""
    dice = random.Random(seed)

    def layer(marks):
        return [[dice.choice(marks) for _ in range(width)] for _ in range(height)]

    def text(rows):
        return " ".join(map("".join, rows))

    terrain = layer([*LEGENDS[ruleset], ".", ".", *"#" * (width * height > 9)])
    # The left edge and the bottom are always passable.
    for x, y in [*((0, y) for y in range(height)), *((x, -1) for x in range(width))]:
        terrain[y][x] = terrain[y][x].replace("#", ".").replace("~", ".")
    terrain[-1][dice.randrange(1, width - 1)] = "P"
    terrain[0][0], terrain[-1][-1] = "A", "B"
    zones = [{"tiles": [[dice.randrange(width), dice.randrange(height)]], "activity": n} for n in (1, 4, 9)]
    roads, factions = text(layer("..=")), text(layer("..R"))
    return drawn(text(terrain), ruleset, roads, factions, "P", grid=grid, zones=zones)


def plan(world, ends="AB", **request):
    return overland.plan(world, {"from": ends[0], "to": ends[1], **request})


def fastest(world, ends="AB", **request):
    return plan(world, ends, **request).routes[0]


def refusal(code, call, *arguments, **request):
    with pytest.raises(overland.OverlandError) as caught:
        call(*arguments, **request)
    assert caught.value.code == code, caught.value.detail
    return caught.value.detail


def tiles(route):
    return [step.to for step in route.steps]


def point(route):
    totals = route.totals
    return totals.hours, totals.fuel, totals.risk, totals.exposure


def told(route, kind=None):
    return [entry.text for day in route.itinerary for entry in day.entries if kind in (None, entry.kind)]
