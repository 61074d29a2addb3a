"""Small seeded maps and parties under every ruleset, and what `plan` says of a trip."""

import random
from functools import cache

import pytest

import overland
from overland.costs.world import parse_map
from overland.rules.loading import load_ruleset
from overland_data import RULESETS, bundled

PLACES = {"A": [0, 0], "B": [4, 3], "C": [4, 0], "D": [0, 3], "E": [2, 1]}
SEEDS = 4


def everywhere(seeds=SEEDS):
    cases = [(ruleset, seed) for ruleset in sorted(bundled(RULESETS)) for seed in range(seeds)]
    return pytest.mark.parametrize(("ruleset", "seed"), cases)


def drawn(ruleset, rows, places, legend, more="", grid="square"):
    lines = [f'format = 1\nname = "Test"\nruleset = "{ruleset}"\ngrid = "{grid}"\n[legend]']
    lines += [f'"{symbol}" = "{name}"' for symbol, name in {**legend, "#": "impassable"}.items()]
    lines += ["[layers]\nterrain = '''", *rows, "'''"]
    lines += [
        f'[[places]]\nname = "{name}"\nat = {at}\nfuel = {str(name == "E").lower()}'
        for name, at in places.items()
    ]
    return parse_map("\n".join([*lines, more]), "test")


def strip(length, more="", **places):
    """Wasteland plains in a row, four hours a tile, from A to B."""
    places = {"A": [0, 0], "B": [length - 1, 0], **{name: [x, 0] for name, x in places.items()}}
    return drawn("wasteland", ["." * length], places, {".": "plains"}, more)


@cache
def small_map(ruleset, seed):
    """5x4 tiles, with a place F that only a link leads to."""
    dice, rules = random.Random(f"{ruleset}{seed}"), load_ruleset(ruleset).ruleset
    legend = dict(
        zip("abc", [it for it in rules.terrain if it not in ("river", "ocean", "sky", "water")], strict=False)
    )
    rows = [[dice.choice([*legend, "a"]) for _ in range(5)] for _ in range(4)]
    rows[2][dice.randrange(5)] = "#"
    more = '[[places]]\nname = "F"\n[[links]]\nname = "Tunnel"\nfrom = "E"\nto = "F"\n'
    more += f"segments = {[legend['a']] * 3}"
    return drawn(ruleset, map("".join, rows), PLACES, legend, more, ("square", "hex-odd-q")[seed % 2])


def some_travel(world, seed):
    """Seed 0 is the ruleset's defaults. The others add weather, paces, a tank or rations, and a closure."""
    dice, rules, travel = random.Random(seed), world.rules.ruleset, {}
    if not seed:
        return travel
    travel["weather"] = [dice.choice(list(rules.weather)) for _ in range(4)]
    travel["depart"] = {"day": dice.randint(1, 2), "time": dice.choice(["05:00", "09:30", "13:00", "23:00"])}
    drives = any(pace.vehicle for pace in rules.paces.values())
    if seed % 4 == 1:
        travel |= {"vehicle": {"tank": 4, "fuel": 3}} if drives else {"pace": list(rules.paces)}
    if seed % 4 == 2 and any(pace.forages for pace in rules.paces.values()):
        travel["party"] = {"rations": 6}
    if seed % 4 >= 2:
        travel["closures"] = [{"area": [[1, 0], [1, 3]], "first_day": dice.randint(1, 2), "last_day": 3}]
    if seed % 8 == 7:
        travel["clock"] = False
    return travel


def fastest(world, origin, to, **request):
    """The first route of a plan, or None."""
    try:
        return overland.plan(world, {**request, "from": origin, "to": to, "routes": 1}).routes[0]
    except overland.OverlandError as error:
        assert error.code == "no_route", error.detail
        return None


def hours(world, origin, to, **request):
    route = fastest(world, origin, to, **request)
    return route and route.totals.hours


def refusal(ask, world, request, code="invalid_request"):
    with pytest.raises(overland.OverlandError) as caught:
        ask(world, request)
    assert caught.value.code == code, caught.value.detail
    return caught.value.detail
