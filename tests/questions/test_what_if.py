import random

import pytest

from overland import what_if
from questions.asking import drawn, everywhere, fastest, refusal, small_map, strip

TRIP = {"from": "A", "to": "B"}
ROAD = '[factions.legion]\nsymbol = "L"\n[[paths]]\nkind = "road"\nname = "Bridge"\ntiles = [[2, 0], [3, 0]]'


def brute_force(closures, width, height):
    """Wasteland plains, corner to corner: every step and wait, hour by hour, without the planner."""
    at = {6: {(0, 0)}}
    for hour in range(6, 24 * 14):
        here = at.get(hour, set())
        if (width - 1, height - 1) in here:
            return hour - 6
        at.setdefault(hour + 1, set()).update(here)
        steps = {(x + dx, y + dy) for x, y in here for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        for x, y in steps:
            over = [
                closure.get("weather")
                for closure in closures
                if closure["first_day"] <= hour // 24 + 1 <= closure.get("last_day", 99)
                and closure["area"][0][0] <= x <= closure["area"][1][0]
                and closure["area"][0][1] <= y <= closure["area"][1][1]
            ]
            takes = 4 + 2 * bool(over)
            if 0 <= x < width and 0 <= y < height and None not in over and 6 <= hour % 24 <= 22 - takes:
                at.setdefault(hour + takes, set()).add((x, y))
    return None


@pytest.mark.parametrize("seed", range(25))
def test_closures_against_trying_every_hour(seed):
    dice, closures = random.Random(seed), []
    for _ in range(dice.randint(1, 3)):
        x, first = dice.randint(1, 6), dice.randint(1, 2)
        closures.append(
            {
                "area": [[x, dice.randint(0, 1)], [x + dice.randint(0, 1), dice.randint(1, 2)]],
                "first_day": first,
            }
        )
        closures[-1] |= dice.choice([{}, {"last_day": first}, {"last_day": first + 2}])
        closures[-1] |= dice.choice([{}, {}, {"weather": "heavy_storm"}])
    world = drawn("wasteland", ["." * 8] * 3, {"A": [0, 0], "B": [7, 2]}, {".": "plains"})
    answer = what_if(world, {**TRIP, "closures": closures})
    assert answer.before.route.totals.hours == brute_force([], 8, 3)
    assert (answer.after.route and answer.after.route.totals.hours) == brute_force(closures, 8, 3)
    if answer.way_round.route:
        assert not {step.to for step in answer.way_round.route.steps} & set(answer.tiles)


@everywhere()
def test_before_and_after_are_plans_and_nothing_closed_is_entered(ruleset, seed):
    world = small_map(ruleset, seed)
    where = [{"place": "E", "tiles": 1}, {"area": [[3, 0], [3, 3]]}, {"link": "Tunnel"}, {"place": [1, 0]}][
        seed
    ]
    closures, to = [{**where, "last_day": 3}], "BBFC"[seed]
    answer = what_if(world, {"from": "A", "to": to, "closures": closures})
    assert answer.before.route.totals == fastest(world, "A", to).totals
    assert answer.after.route.totals == fastest(world, "A", to, closures=closures).totals
    assert [step.to for step in answer.same_way.route.steps] == [
        step.to for step in answer.before.route.steps
    ]
    reopens = 72 - int(answer.assumes.depart[-5:-3])
    for way in (answer.after, answer.same_way, answer.way_round):
        if way.route:
            assert way.delay_hours >= answer.after.delay_hours >= 0
            closed = [it for it in way.route.steps if it.to in answer.tiles or (seed == 2 and it.link == 0)]
            assert all(step.start >= reopens for step in closed)


@pytest.mark.parametrize(
    ("closure", "outcome", "delay"),
    [
        ({"place": [2, 0], "first_day": 2}, "unaffected", 0),
        ({"area": [[2, 0], [2, 2]], "last_day": 1}, "waits", 20),
        ({"link": "bridge"}, "goes_round", 2),
        ({"area": [[1, 0], [1, 2]], "weather": "heavy storm"}, "goes_through", 2),
        ({"area": [[1, 0], [1, 2]], "faction": "Legion"}, "goes_through", 0),
        ({"place": "B", "tiles": 1}, "no_route", None),
    ],
)
def test_what_the_party_does(closure, outcome, delay):
    world = drawn("wasteland", ["....."] * 3, {"A": [0, 0], "B": [4, 0]}, {".": "plains"}, ROAD)
    answer = what_if(world, {**TRIP, "closures": [closure]})
    assert (answer.outcome, answer.after.delay_hours) == (outcome, delay)
    assert ("Rolls in hostile land go from 0 to 1" in answer.verdict) == ("faction" in closure)


def test_refusals():
    world, shut = strip(4), {"place": [1, 0]}
    assert "closures" in refusal(what_if, world, {**TRIP, "closures": []})
    assert "12" in refusal(what_if, world, {**TRIP, "closures": [shut] * 13}, "too_large")
    dry = {**TRIP, "closures": [shut], "vehicle": {"tank": 1}}
    assert refusal(what_if, world, dry, "no_route").startswith("Even with nothing closed")
