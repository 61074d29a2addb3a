"""Small maps, and the one trip across each."""

import json

import pytest

from overland.costs.request import PlanRequest
from overland.costs.world import parse_map
from overland.errors import OverlandError
from overland.models import validated
from overland.routes.planner import plan


def tiles(ruleset, *rows, more="", top="", grid="square", folder=None, **layers):
    """Rows of terrain names, from the place A at the top left to B at the bottom right.

    `more` continues B's entry, so it may start with keys for B.
    """
    rows = [row.split() for row in rows]
    names = dict.fromkeys(name for row in rows for name in row)
    symbols = dict(zip(names, "abcdefghijklmnop", strict=False))
    layers["terrain"] = "\n".join("".join(symbols[name] for name in row) for row in rows)
    return parse_map(
        f'format = 1\nname = "Test"\nruleset = "{ruleset}"\ngrid = "{grid}"\n{top}\n[legend]\n'
        + "".join(f'{symbol} = "{name}"\n' for name, symbol in symbols.items())
        + "[layers]\n"
        + "".join(f"{name} = {json.dumps(layer)}\n" for name, layer in layers.items())
        + '[[places]]\nname = "A"\nat = [0, 0]\n'
        + f'[[places]]\nname = "B"\nat = [{len(rows[0]) - 1}, {len(rows) - 1}]\n{more}\n',
        "test",
        folder,
    )


def links(ruleset, *lengths, more=""):
    """Links end to end from A to B, each given by its keys, with commas between."""
    places = ["A", *(f"Stop {number}" for number in range(1, len(lengths))), "B"]
    listed = [
        f'{{ from = "{origin}", to = "{to}", {keys} }}'
        for origin, to, keys in zip(places, places[1:], lengths, strict=False)
    ]
    return parse_map(
        f'format = 1\nname = "Test"\nruleset = "{ruleset}"\nlinks = [{", ".join(listed)}]\n'
        + "".join(f'[[places]]\nname = "{name}"\n' for name in places)
        + f"{more}\n",
        "test",
    )


def settings(**values):
    return "[rules.settings]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items())


def answer(world, origin="A", to="B", **request):
    return plan(world, validated(PlanRequest, {"from": origin, "to": to, **request}))


def fastest(world, origin="A", to="B", **request):
    return answer(world, origin, to, **request).routes[0]


def no_route(world, **request):
    """Why there is none."""
    with pytest.raises(OverlandError) as refusal:
        answer(world, **request)
    assert refusal.value.code == "no_route", refusal.value.detail
    return refusal.value.detail


def step_hours(route):
    return [pytest.approx(step.end - step.start) for step in route.steps]


def effects(route):
    return {effect.name: effect.count for effect in route.effects}


def entries(route):
    return [entry for day in route.itinerary for entry in day.entries]


def detection(route):
    return [test for entry in entries(route) for test in entry.detection]
