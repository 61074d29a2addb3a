"""Whatever is done to a ruleset, it either plans or is refused in plain words."""

import copy
import json
import random

import pytest

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.present.rules import describe_rules
from overland.rules.loading import load_ruleset, parse_ruleset
from overland_data import RULESETS, bundled
from rules.travelling import answer, links

WRONG = [0, -1, 1, 3, 0.5, 1e-9, 10**6, 10**30, 1e308, float("nan"), True, False, [], {}, [[]], [1], {"a": 1}]
WRONG += ["", "x", "1/0", "2/3", "$x", "terrain", "cost", "party.size", "25:00", "00:00", ["x"]]


def spots(part):
    for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
        yield part, key
        if isinstance(inner, dict | list) and key not in ("entries", "reminders"):
            yield from spots(inner)


def damaged(document, dice):
    document = copy.deepcopy(document)
    everywhere = [(part, key) for part, key in spots(document) if key != "about"]
    part, key = dice.choice(everywhere)
    other, other_key = dice.choice(everywhere)
    match dice.randrange(6):
        case 0:
            del part[key]
        case 1:
            part[key] = copy.deepcopy(other[other_key])
        case _:
            part[key] = dice.choice(WRONG)
    return document


def pairs(table):
    """As TOML, many times faster than tomlkit writes it."""
    return [f"{json.dumps(key)} = {inline(value)}" for key, value in table.items()]


def inline(value):
    if isinstance(value, dict):
        return f"{{ {', '.join(pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value)


def outcome(name, atlas, seed):
    document = damaged(load_ruleset(name).document, random.Random(seed))
    try:
        rules = parse_ruleset("\n".join(pairs(document)))
        describe_rules(rules).model_dump_json()
        answer(Map("test", atlas, rules))
    except OverlandError as error:
        assert "Input should" not in error.detail
        assert "not valid TOML" not in error.detail
        return "refused"
    return "planned"


@pytest.mark.parametrize("name", bundled(RULESETS))
def test_damage_gives_a_plan_or_a_clear_refusal(name):
    atlas = links(name, "days = 2", "miles = 9, off_road = true").atlas
    assert {outcome(name, atlas, seed) for seed in range(40)} == {"planned", "refused"}
