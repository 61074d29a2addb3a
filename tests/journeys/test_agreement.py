"""A journey that nobody touches is the plan, with the session sheet's dice."""

import random

import pytest

from journeys.wayfaring import EVERY_MAP, TRIP, checks, finished, links, quiet, refused, start, tiles, timed
from overland import Journey, load_map, plan

VARIATIONS = [
    {},
    {"depart": {"day": 2, "time": "13:07"}, "via": [{"place": "Inn", "hours": 2.5, "noise": 1}]},
    {"depart": {"time": "03:00"}, "window": {"start": "17:00", "hours": 24}},
    {"depart": {"time": "23:30"}, "closures": [{"place": "Inn", "last_day": 3}], "via": ["Inn"]},
]
SPECIAL = [
    (tiles, "wasteland", {"vehicle": {"tank": 9, "fuel": 6}, "weather": ["heavy_storm", "rain"]}),
    (tiles, "wasteland", {"weather": ["rain", "heavy_storm", "clear", "rain"], "routes": 3}),
    (
        tiles,
        "hexcrawl",
        {"party": {"speed": 7}, "pace": ["normal", "hurry", "comb"], "weather": [["fog", "rain"]]},
    ),
    (tiles, "hexcrawl", {"party": {"speed": 3, "rations": 8, "survival": 4}}),
    (tiles, "march", {"pace": "careful", "party": {"load": "heavy"}}),
    (tiles, "fifth-edition", {"pace": "fast", "window": {"hours": 11}}),
    (links, "pointcrawl", {"party": {"speed": 7, "rations": 4}}),
    (links, "activity", {"pace": ["slow", "fast"], "routes": 3}),
]


def assert_agrees(world, request):
    for route in plan(world, {**TRIP, "routes": 1, **request}).routes:
        journey = quiet(world, **request, route=route.id)
        ahead = journey.view().ahead
        assert timed(ahead.steps) == timed(route.steps)
        view = finished(journey)
        assert timed(view.travelled.steps) == timed(route.steps)
        assert dict(view.totals) == pytest.approx(dict(route.totals))
        camps = [entry.at for day in route.itinerary for entry in day.entries if entry.kind == "camp"]
        assert (view.arrived, ahead.camps, view.travelled.camps) == (True, camps, camps)


@EVERY_MAP
@pytest.mark.parametrize("variation", VARIATIONS)
def test_steps_and_totals_are_the_plans(make, ruleset, variation):
    assert_agrees(make(ruleset), variation)


@pytest.mark.parametrize(("make", "ruleset", "variation"), SPECIAL)
def test_so_they_are_with_weather_tanks_and_odd_speeds(make, ruleset, variation):
    assert_agrees(make(ruleset), variation)


def test_so_they_are_by_rail():
    assert_agrees(load_map("crown-coast"), {"from": "Gullhaven", "to": "Crownspire"})


@EVERY_MAP
@pytest.mark.parametrize("until", ["step", "encounter", "camp"])
def test_it_is_the_same_in_short_sittings_as_in_one(make, ruleset, until):
    world = make(ruleset)
    journey = start(world, seed=4)
    whole = finished(Journey.resume(world, journey.to_json()))
    while not journey.view().arrived:
        journey.advance({"until": until})
        journey = Journey.resume(world, journey.to_json())
    assert journey.view().log == whole.log


@EVERY_MAP
@pytest.mark.parametrize("seed", range(3))
def test_a_journey_that_stays_open_is_the_same_as_one_that_is_saved_at_each_stop(make, ruleset, seed):
    world, chance = make(ruleset), random.Random(seed)
    kept = start(world, seed=seed)
    while "arrive" not in kept.record.state.done:
        before, text = kept.record, kept.to_json()
        saved, order = Journey.resume(world, text), {"until": chance.choice(["step", "encounter", "camp"])}
        if chance.random() < 0.2:
            refused(kept, "advance", {"rolls": [{}] * 99})
        for journey in (kept, saved):
            journey.advance(order)
        assert kept.to_json() == saved.to_json()
        assert Journey(world, before).to_json() == text


@EVERY_MAP
def test_the_checks_that_are_due_are_those_that_come(make, ruleset):
    journey = quiet(make(ruleset))
    while not (before := journey.view()).arrived:
        journey.advance()
        made = checks(journey.view())[len(checks(before)) :][: len(before.checks_due)]
        assert [(it.trigger, it.dc) for it in made] == [(it.trigger, it.dc) for it in before.checks_due]


@EVERY_MAP
def test_replanning_at_every_stop_loses_no_time_and_no_check(make, ruleset):
    journey, route = quiet(make(ruleset)), plan(make(ruleset), {**TRIP, "routes": 1}).routes[0]
    for until in ("step", "camp", "encounter"):
        journey.advance({"until": until})
        made = checks(journey.view())
        journey.replan()
        assert checks(journey.view()) == made
    view = finished(journey)
    assert (view.totals.hours, view.totals.days) == (pytest.approx(route.totals.hours), route.totals.days)
