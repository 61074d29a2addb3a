"""The Monte Carlo keeps the plan's clock, and agrees with the exact odds, under every ruleset."""

import random

import numpy as np
import pytest
from scipy.stats import chisquare

from overland.costs.request import PlanRequest
from overland.errors import OverlandError
from overland.play.odds import odds
from overland.play.simulation.monte_carlo import simulate
from overland.routes.planner import planned
from overland.rules.loading import load_ruleset
from overland.travel.stage import Dice
from overland.travel.trials import Played
from overland_data import RULESETS, bundled
from rules.travelling import tiles
from simulation.playing import AB, near

EVERY = sorted(bundled(RULESETS))
MORE = '[[places]]\nname = "Den"\nat = [3, 1]\nhostile = true\n[factions.foes]\nsymbol = "F"\n'


def country(name, dice):
    ruleset = load_ruleset(name).ruleset
    land = [terrain for terrain in ruleset.terrain if terrain not in ("ocean", "sky", "river", "water")]
    rows = [" ".join(dice.choices(land, k=12)) for _ in range(3)]
    layers = {
        layer: "\n".join("".join(dice.choices(signs, k=12)) for _ in rows)
        for layer, signs in (("roads", ".="), ("factions", "..F"))
    }
    return tiles(name, *rows, more=MORE, grid=dice.choice(["square", "hex-odd-q"]), **layers)


def odd_trip(world, dice):
    ruleset = world.rules.ruleset
    drives = dice.random() < 0.4 and any(pace.vehicle for pace in ruleset.paces.values())
    paces = [name for name, pace in ruleset.paces.items() if pace.vehicle == drives]
    choices = {
        "pace": dice.sample(paces, min(2, len(paces))),
        "window": {
            "start": dice.choice(["05:00", "14:30", "21:00"]),
            "hours": dice.choice([7, 13.5, 18, 24]),
        },
        "depart": {"day": dice.randint(1, 2), "time": dice.choice(["03:00", "11:20", "19:00"])},
        "weather": dice.choices(list(ruleset.weather), k=4),
        "via": [
            {"place": "Den", "hours": dice.choice([0, 3]), "noise": 0},
            {"place": [8, 0], "hours": 2, "noise": 1},
        ],
        "closures": [{"place": [6, 1], "tiles": 2, "first_day": 1, "last_day": 3}],
    }
    chosen = {key: value for key, value in choices.items() if dice.random() < 0.5}
    chosen |= {"rest_every": 3} if "via" in chosen and "depart" not in chosen else {}
    if dice.random() < 0.15:
        chosen = {"clock": False}
    return PlanRequest.model_validate({**AB, "routes": 3, "tolerance": 0.2, **chosen})


def routes_to_play(name, count):
    dice = random.Random(name)
    worlds, found = [country(name, dice) for _ in range(2)], []
    for _ in range(count):
        try:
            result = planned(world := dice.choice(worlds), odd_trip(world, dice))
        except OverlandError:
            continue
        found += zip(result.plan.routes, result.timelines, strict=True)
    assert len(found) >= count / 2
    return found


@pytest.mark.parametrize("name", EVERY)
def test_with_no_procedure_every_trip_is_the_plan(name):
    for route, line in routes_to_play(name, 12):
        trips = Played(line, Dice(1, in_play=False)).run(2)
        tallies = {column: values[0] for column, values in trips.tallies.items()}
        played = trips.hours[0], trips.days[0], tallies["fuel"], tallies["exposure"], tallies["rations"]
        totals, food = route.totals, next(iter(route.supplies.values()))
        assert played == pytest.approx((totals.hours, totals.days, totals.fuel, totals.exposure, food))
        assert (
            sum(count for column, count in tallies.items() if column.startswith("kind."))
            == line.checks.total()
        )
        effects = {column[6:]: count for column, count in tallies.items() if column[:6] == "event." and count}
        assert effects == {effect.name: effect.count for effect in route.effects}


@pytest.mark.parametrize("name", EVERY)
def test_the_simulation_agrees_with_the_exact_odds(name):
    world = country(name, random.Random(3))
    trip = {**AB, "via": ["Den"], "weather": list(world.rules.ruleset.weather)[::-1]}
    exact = odds(world, trip).trip
    sampled = simulate(world, {**trip, "procedure": False, "trials": 40_000, "seed": 5})
    counts = {"encounters": exact.encounters, "hostile": exact.hostile, "risk": exact.surprised}
    counts |= {"discoveries_found": exact.discoveries_found, "discoveries_missed": exact.discoveries_missed}
    counts |= {f"kind.{kind}": count for kind, count in exact.by_kind.items() if kind != "lost"}
    for metric, count in counts.items():
        assert near(sampled.metrics[metric], count.mean) if count.mean else metric not in sampled.metrics
    assert near(sampled.chances["surprised"], exact.surprised.at_least_one)
    bars = sampled.metrics["hostile"].histogram
    expected = (
        np.array([sum(exact.hostile.chances[int(bar.low) : int(bar.high) + 1]) for bar in bars]) * 40_000
    )
    seen, common = np.array([bar.trials for bar in bars]), expected > 10
    assert chisquare(seen[common], expected[common], sum_check=False).pvalue > 1e-4


@pytest.mark.parametrize("name", EVERY)
def test_any_number_of_threads_gives_the_same_trips(name, monkeypatch):
    monkeypatch.setattr("overland.travel.trials._WORK_IN_A_BATCH", 200)
    for _, line in routes_to_play(name, 3)[::3]:
        route, other = (Played(line, Dice(seed, line.trip.calendar.runs)) for seed in (9, 10))
        alone, shared = route.run(40, threads=1), route.run(40, threads=3)
        assert np.array_equal(alone.hours, shared.hours)
        assert np.array_equal(list(alone.tallies.values()), list(shared.tallies.values()))
        assert not np.array_equal(list(alone.tallies.values()), list(other.run(40).tallies.values()))
