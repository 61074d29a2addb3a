"""One day in so many, the party stays where it is."""

import pytest
from pytest import approx

from journeys.wayfaring import finished
from overland import Journey, OverlandError, reach
from planning.drawn import random_map
from rules.travelling import answer, entries, fastest, links, tiles
from simulation.playing import AB


def miles(count, more=""):
    return links("fifth-edition", f"miles = {count}", more=more)


def test_the_seventh_day_is_spent_in_camp_with_its_food_and_its_check():
    busy, rested = fastest(miles(8 * 24)), fastest(miles(8 * 24), rest_every=7)
    assert (rested.totals.days, rested.supplies["rations"]) == (9, 36)
    assert rested.expected.encounters == approx(busy.expected.encounters + 0.15)
    assert [entry.text[:14] for entry in rested.itinerary[6].entries] == ["A day of rest."]
    assert fastest(miles(6 * 24), rest_every=7).totals.days == 6


def test_a_ruleset_sets_the_default_and_a_request_changes_it():
    world = miles(4 * 24, "[rules.schedule]\nrest_every = 2")
    assert (fastest(world).totals.days, fastest(world, rest_every=0).totals.days) == (7, 4)
    with pytest.raises(OverlandError, match="2 or more"):
        answer(world, rest_every=1)


def test_a_step_that_is_under_way_waits_for_the_day_of_rest_too():
    one_long_step = links("cairn", "miles = 60, road = true")  # five watches
    assert fastest(one_long_step, rest_every=2).totals.hours == 4 * 24 + 8


def test_a_party_that_leaves_on_the_day_of_rest_waits():
    assert fastest(miles(24), rest_every=7, depart={"day": 7}).totals.hours == 24 + 8


def test_a_ship_sails_on_and_a_stay_is_the_rest():
    sea = links("fifth-edition", 'miles = 144, terrain = "water"', more='transport = ["sailing_ship"]')
    route = fastest(sea, transport=["sailing_ship"], rest_every=2)
    assert (route.totals.hours, any("rest" in it.text for it in entries(route))) == (72, False)
    inn = links("fifth-edition", "miles = 12", "miles = 12")
    assert fastest(inn, via=[{"place": "Stop 1", "days": 2}], rest_every=2).totals.hours == 48 + 8


def test_a_journey_and_a_reach_keep_the_day_of_rest():
    view = finished(Journey.start(miles(72), {**AB, "rest_every": 3, "seed": 1}))
    assert view.clock == "day 4, 16:00"
    assert [it.day for it in view.log if "day of rest" in it.text] == [3]
    world = tiles("wasteland", "plains " * 13)
    assert len(reach(world, {"from": "A", "hours": 48, "rest_every": 2}).tiles) == 1 + 4


@pytest.mark.parametrize("ruleset", ["wasteland", "hexcrawl", "pointcrawl", "march", "activity"])
def test_with_no_weather_the_fastest_route_only_gains_its_days_of_rest(ruleset):
    for seed in range(3):
        world = random_map(seed, ruleset, 14, 3)
        busy, rested = (fastest(world, routes=1, rest_every=every).totals for every in (0, 2))
        assert rested.hours == approx(busy.hours + 24 * (busy.days - 1))
        assert busy.days > 1
