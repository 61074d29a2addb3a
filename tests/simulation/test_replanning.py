"""Simulated parties that plan again."""

import pytest

from overland import OverlandError, compare
from overland.costs.world import parse_map
from rules.travelling import tiles
from simulation.playing import AB, NO_BLUNDERS, near, played, table

DELAY = '[rules.procedure.events.mired]\nper = "step"\ntext = "mires"\nhours = 8\nwhen = { activity = 9 }\n'
DELAY += 'test = { name = "Luck", chance = 0.5 }\n'
BRIDGE = {"link": "Bridge", "first_day": 2}


def river(detour=42):
    """Half the parties lose a day before a bridge, which is gone on day 2."""
    ways = [("A", "Ford", "miles = 6, activity = 9"), ("Ford", "B", 'name = "Bridge", miles = 6')]
    ways += [("B", "C", "miles = 6"), *[("Ford", "B", f"miles = {detour}")] * bool(detour)]
    listed = ", ".join(f'{{ from = "{origin}", to = "{to}", {keys} }}' for origin, to, keys in ways)
    places = ", ".join(f'{{ name = "{name}" }}' for name in ("A", "Ford", "B", "C"))
    head = 'format = 1\nname = "Test"\nruleset = "fifth-edition"'
    return parse_map(f"{head}\nplaces = [{places}]\nlinks = [{listed}]\n{DELAY}", "test")


def test_a_party_that_finds_the_bridge_gone_goes_round():
    assert near(played(river(), closures=[BRIDGE]).arrival.arrives, 0.5)
    reply = played(river(), closures=[BRIDGE], replan=True, trials=2_000)
    assert (reply.arrival.arrives.chance, reply.warnings) == (1, [])
    assert near(reply.metrics["replans"], 0.5)
    assert (reply.metrics["hours"].p10, reply.metrics["hours"].p90) == (4, 2 * 24 + 8)  # 2 + 8 + 14 hours
    assert near(reply.metrics["rations"], (4 + 12) / 2)


def test_it_waits_where_that_is_quicker_or_there_is_no_other_way():
    for world in (river(200), river(None)):
        reply = played(world, closures=[{**BRIDGE, "last_day": 2}], replan=True, trials=200)
        assert (reply.arrival.arrives.chance, reply.metrics["hours"].p90) == (1, 2 * 24 + 2)
    assert near(played(river(None), closures=[BRIDGE], replan=True, trials=400).arrival.arrives, 0.5)


def test_a_party_whose_tank_runs_dry_walks_on():
    leak = '[rules.procedure.events.leak]\nper = "step"\ntext = "leaks"\nchanges.fuel = -9\n'
    leak += 'when = { terrain = "woods" }\ntest = { name = "Luck", chance = 0.5 }\n'
    world = tiles("wasteland", "plains woods plains plains", more=NO_BLUNDERS + table("nothing") + leak)
    trip = {"vehicle": {"tank": 5}, "pace": "low", "trials": 1_000}
    assert near(played(world, **trip).arrival.arrives, 0.5)
    reply = played(world, **trip, replan=True)
    assert reply.arrival.arrives.chance == 1
    assert (reply.metrics["hours"].p10, reply.metrics["hours"].p90) == (3 * 2, 2 + 2 * 4)


def test_the_stops_still_to_come_are_kept():
    via = [{"place": "B", "days": 3}]
    reply = played(river(), to="C", via=via, closures=[BRIDGE], replan=True, trials=200)
    assert (reply.metrics["days"].p10, reply.metrics["days"].p90) == (4, 7)


def test_where_nothing_stops_the_party_the_trips_are_the_same():
    world, trip = tiles("wasteland", "plains woods hills plains"), {"vehicle": {"tank": 9}, "trials": 500}
    assert played(world, **trip, weather="roll", replan=True) == played(world, **trip, weather="roll")


def test_compare_replans_too_and_the_clock_is_needed():
    routes = compare(river(), {**AB, "closures": [BRIDGE], "replan": True, "trials": 100, "seed": 1}).routes
    assert {route.arrival.arrives.chance for route in routes} == {1}
    with pytest.raises(OverlandError, match="Leave out clock"):
        played(river(), replan=True, clock=False)
