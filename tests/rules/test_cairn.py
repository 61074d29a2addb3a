"""Worked from Cairn's Wilderness Exploration procedures, and the Warden's Guide on pointcrawls."""

from collections import Counter

import pytest
from pytest import approx

from overland import Journey
from overland.rules.climates import weather_die
from overland.rules.loading import load_ruleset
from rules.travelling import fastest, links
from simulation.playing import means, near, played, table

ROAD, TRAIL, WILDERNESS = ", road = true", "", ", off_road = true"
SHORT, MEDIUM, LONG = 12, 24, 36
QUIET = table("sign", name="events")


def path(distance, kind, terrain, more=""):
    return links("cairn", f'miles = {distance}, terrain = "{terrain}"{kind}', more=more)


@pytest.mark.parametrize(
    ("distance", "kind", "terrain", "watches"),
    [
        (SHORT, TRAIL, "mountains", 4),  # The first five are the Warden's Guide's own examples.
        (MEDIUM, ROAD, "forest", 3),
        (SHORT, TRAIL, "swamp", 4),
        (MEDIUM, WILDERNESS, "forest", 5),
        (MEDIUM, TRAIL, "plains", 3),  # It says 4, and lists penalties that come to 3.
        (SHORT, ROAD, "plains", 1),
        (LONG, WILDERNESS, "jungle", 7),
    ],
)
def test_the_penalties_add_up_and_a_day_has_two_watches_of_travel(distance, kind, terrain, watches):
    route = fastest(path(distance, kind, terrain))
    assert (route.movement.amount, route.movement.unit) == (watches, "watches")
    assert route.totals.hours == 8 * (watches + (watches - 1) // 2)


@pytest.mark.parametrize(
    ("weather", "terrain", "paying_time", "paying_fatigue"),
    [
        ("nice", "plains", 1, 1),
        ("unpleasant", "plains", 2, 1),
        ("inclement", "plains", 3, 2),
        ("inclement", "swamp", 4, 3),
        ("extreme", "forest", 4, 4),
    ],
)
def test_weather_adds_a_watch_or_a_fatigue_and_hardens_the_terrain(
    weather, terrain, paying_time, paying_fatigue
):
    world, days = path(SHORT, ROAD, terrain, QUIET), [weather] * 5
    assert fastest(world, weather=days).movement.amount == paying_time
    tough = {"weather": days, "party": {"bad_weather": "fatigue"}}
    assert fastest(world, **tough).movement.amount == paying_fatigue
    assert means(world, **tough, trials=2).get("fatigue", 0) == (weather != "nice")
    assert means(world, weather=days, trials=2).get("fatigue", 0) == (weather == "extreme")


def test_extreme_weather_twice_running_is_catastrophic_and_stops_the_party():
    ruleset = load_ruleset("cairn").ruleset
    winter = {"fair": 1, "unpleasant": 1, "inclement": 2}
    assert Counter(weather_die(ruleset, "seasons", ["winter"], "fair")) == {**winter, "extreme": 2}
    assert Counter(weather_die(ruleset, "seasons", ["winter"], "extreme")) == {**winter, "catastrophic": 2}
    assert fastest(path(SHORT, ROAD, "plains"), weather=["catastrophic"]).totals.hours == 24 + 8


@pytest.mark.parametrize(
    ("kind", "watches", "odds"), [(ROAD, 1, 0), (TRAIL, 2, 2 / 6), (WILDERNESS, 3, 3 / 6)]
)
def test_each_watch_of_travel_may_be_lost_and_so_may_the_next_try(kind, watches, odds):
    metrics = played(path(SHORT, kind, "plains")).metrics
    assert (
        near(metrics["hours_lost"], 8 * watches * odds / (1 - odds)) if odds else "hours_lost" not in metrics
    )


def test_each_watch_has_an_event_and_travel_by_night_has_two():
    three_watches_and_a_camp = fastest(path(LONG, ROAD, "plains"))
    assert three_watches_and_a_camp.expected.hostile == approx(4 / 6 / 36)
    by_night = fastest(path(SHORT, ROAD, "plains"), window={"start": "22:00"})
    assert by_night.expected.hostile == approx(2 / 6 / 36)


def test_travellers_and_mounts_each_use_a_ration_in_camp():
    assert fastest(path(LONG, ROAD, "plains"), party={"size": 3, "mules": 1}).supplies == {"rations": 8}


@pytest.mark.parametrize(("foragers", "die"), [(1, 4), (2, 6), (9, 12)])
def test_more_foragers_roll_a_larger_die_and_it_takes_a_watch(foragers, die):
    world, found = path(SHORT, ROAD, "plains", QUIET), set()
    for seed in range(6):
        trip = {"from": "A", "to": "B", "roll_weather": False, "seed": seed}
        journey = Journey.start(world, {**trip, "party": {"rations": 0, "foragers": foragers}})
        journey.advance({"until": "arrival"})
        assert journey.view().totals.hours == 16
        found.add(journey.view().rations)
    assert len(found) > 1
    assert found <= {3 * face for face in range(1, die + 1)}
