"""Each key of release 1.0's `[procedure]` still does what it did, whole or as part of a house rule."""

import pytest

from rules.travelling import links, tiles
from simulation.playing import NO_BLUNDERS, means, near, played, table

PLAINS = "plains " * 6
CERTAIN = "[rules.settings]\ndefault_activity = 10\nhostile_percent = 100\nnight_roll = false\n"


def with_keys(keys, more=""):
    return f"{more}\n[rules.procedure]\n{keys}\n"


def on_the_march(keys, **request):
    """Two checks, each of which brings hostiles."""
    return means(links("march", "km = 10", more=with_keys(keys, CERTAIN)), trials=2_000, **request)


def test_a_blunder_keeps_its_condition_when_only_its_hours_are_changed():
    world = tiles("wasteland", "plains plains", more=with_keys("blunder.hours = 3", table("nothing")))
    assert near(played(world).metrics["hours"], 4 + 3 * (6**2 - 5**2) / 400)


@pytest.mark.parametrize(
    ("keys", "metric", "value"),
    [
        ('rest = { after = "fights", hours = 0.25 }', "hours", 2.5),
        ('rest = { after = "never" }', "hours", 2),
        ('not_fights = ["hostile"]', "fights", 0),
        ('events.tiring = { per = "step", text = "t", exhaustion = 2 }', "exhaustion", 4),
        ('events.eating = { per = "step", text = "t", rations = 1 }', "rations", 2),
    ],
)
def test_switches_become_events(keys, metric, value):
    assert on_the_march(keys)[metric] == value


def test_evasions_and_loud_fights():
    ways = "\n".join(f'evasions.{it} = {{ after = "{it}" }}' for it in ("full_awareness", "detected"))
    assert on_the_march(ways)["fights"] == pytest.approx(1, abs=0.08)
    loud = links("march", "km = 10, activity = 4", more=with_keys("loud_fights = { when = {} }"))
    assert near(played(loud).metrics["encounters"], 0.8 / (1 - 0.2))


def test_storms_cover_and_exhaustion():
    keys = 'storms.rain.when = { weather = "rain" }\ncover.all.when = {}\n'
    keys += "exhaustion = { hungry = 7, collapse = 7 }"
    world = tiles("wasteland", PLAINS, more=with_keys(keys, NO_BLUNDERS))
    reply = played(world, weather=["rain"], party={"rations": 4}, trials=10)
    assert (reply.metrics["hours_sheltering"].mean, reply.metrics["exhaustion"].mean) == (16, 7)
    assert (reply.chances["collapse"].chance, reply.chances["disadvantage"].chance) == (1, 1)


def test_lost_and_a_critfail():
    keys = "lost = { bearings = { chance = 1 } }"
    world = tiles("hexcrawl", "grassland " * 3, grid="hex-odd-q", more=with_keys(keys, table("lost")))
    assert means(world, trials=10)["hours"] == 12
    test = '{ name = "T", dc = 30, critfail_range = 4 }'
    botch = f'events.e = {{ per = "step", text = "t", on = "critfail", test = {test} }}'
    assert near(played(links("march", "km = 5", more=with_keys(botch))).metrics["e"], 4 / 20)


def test_one_hour_of_a_forced_march_can_be_changed():
    world = links("fifth-edition", "miles = 30", more=with_keys("events.hour_9.test.dc = 100"))
    reply = played(world, window={"hours": 10}, party={"constitution_save": 0})
    assert reply.metrics["hour_9"].mean == 1
    assert near(reply.metrics["exhaustion"], 1 + 11 / 20)


def test_a_nullivore_eats_nothing():
    members = [{"count": 2, "nullivore": True}, {"rations": 0.5}]
    assert means(tiles("wasteland", "plains plains"), party={"members": members}, trials=2)["rations"] == 0.5
