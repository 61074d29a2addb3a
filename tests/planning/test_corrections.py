"""Figures that a GM would work out by hand, on the rules that they bring."""

import random

import pytest

from journeys.wayfaring import finished
from overland import Journey, OverlandError, load_map, plan, prep, race
from overland.costs.world import parse_map
from planning.drawn import drawn
from rules.travelling import fastest, links, tiles
from simulation.playing import AB, table

FIFTH = "fifth-edition"
INN = """format = 1
name = "Inn"
ruleset = "{}"
places = [{{ name = "A" }}, {{ name = "Inn", lodging = true }}, {{ name = "B" }}]
"""


def by_an_inn(ruleset=FIFTH, first=12, second=12):
    ways = f'{{ from = "A", to = "Inn", miles = {first} }}, {{ from = "Inn", to = "B", miles = {second} }}'
    return parse_map(INN.format(ruleset) + f"links = [{ways}]", "inn")


def scaled(ruleset, terrain, count, scale):
    places = f'{{ name = "A", at = [0, 0] }}, {{ name = "B", at = [{count}, 0] }}'
    top = f'format = 1\nname = "Line"\nruleset = "{ruleset}"\ngrid = "square"\nscale = "{scale}"\n'
    return parse_map(
        f'{top}places = [{places}]\nlegend.t = "{terrain}"\nlayers.terrain = "{"t" * (count + 1)}"', "line"
    )


@pytest.mark.parametrize("seed", range(6))
def test_length_and_time_are_right_whatever_the_size_of_a_tile(seed):
    dice = random.Random(seed)
    size, unit, count = dice.choice([0.05, 0.3, 1, 2.5, 7]), dice.choice(["km", "miles"]), dice.randint(5, 40)
    km = size * count * (1.609344 if unit == "miles" else 1)
    for ruleset, terrain, speed in ((FIFTH, "normal", 3 * 1.609344), ("march", "open", 5)):
        reply = plan(scaled(ruleset, terrain, count, f"{size} {unit}"), {**AB, "clock": False, "routes": 1})
        totals = reply.routes[0].totals
        assert totals.hours == pytest.approx(km / speed, rel=0.001)
        assert (totals.distance, reply.distance_unit) == (pytest.approx(size * count), unit)


def test_rules_that_set_no_size_for_a_tile_take_any_scale():
    assert plan(scaled("wasteland", "plains", 4, "3 miles"), AB).warnings == []


def test_the_rations_left_are_told_after_the_day_s_foraging():
    journey = Journey.start(by_an_inn("activity", 30, 30), {**AB, "party": {"rations": 30}, "seed": 1})
    journey.advance({"until": "camp", "passed": {"Navigation": True, "Survival": True}})
    log = " ".join(line.text for line in journey.record.lines)
    assert "The party finds 4 rations. Rations left: 30." in log


def test_rules_that_count_hexes_say_that_they_cannot_use_the_scale():
    usual, other = (plan(scaled("hexcrawl", "grassland", 4, it), AB) for it in ("6 miles", "20 km"))
    assert (usual.warnings, other.routes[0].totals.distance) == ([], 80)
    assert other.routes[0].totals.hours == usual.routes[0].totals.hours
    assert "changes no travel time" in other.warnings[0]


@pytest.mark.parametrize(
    ("miles", "asked", "hours"),
    [
        (39, {"pace": "fast"}, 10.25),
        (23, {"pace": "slow"}, 10.5),
        (46 + 32, {"pace": "fast"}, 24 + 8.5),
        (32, {"pace": "fast", "depart": {"time": "11:00"}}, 8.5),
    ],
)
def test_each_hour_of_a_forced_march_covers_four_three_or_two_miles(miles, asked, hours):
    route = fastest(links(FIFTH, f"miles = {miles}"), window={"hours": 12}, **asked)
    assert route.totals.hours == pytest.approx(hours, abs=1e-3)


def test_hours_at_a_stop_are_no_part_of_a_forced_march():
    asked = {"pace": "fast", "window": {"hours": 12}, "via": [{"place": "Inn", "hours": 4}]}
    assert fastest(by_an_inn(first=15, second=15), **asked).totals.hours == 12


def test_a_day_of_24_hours_has_no_camp_and_reports_the_missed_rests():
    reply = plan(drawn("A......B"), {**AB, "window": {"hours": 24}})
    assert "camp" not in [entry.kind for day in reply.routes[0].itinerary for entry in day.entries]
    assert "misses 1 rest." in reply.warnings[0]


@pytest.mark.parametrize("ruleset", [FIFTH, "march", "activity", "hexcrawl", "wasteland"])
def test_days_at_an_inn_roll_nothing_and_are_a_stay(ruleset):
    world, stop = by_an_inn(ruleset), {"via": [{"place": "Inn", "days": 2}]}
    passing, staying = fastest(world, via=["Inn"]), fastest(world, **stop)
    assert staying.totals.hours == passing.totals.hours + 48
    assert staying.expected.encounters == pytest.approx(passing.expected.encounters)
    told = [
        entry
        for day in staying.itinerary
        for entry in day.entries
        if entry.at == "Inn" and entry.kind != "leg"
    ]
    assert {entry.kind for entry in told} == {"stay"} and "Stay 2 days at Inn." in [it.text for it in told]
    view = finished(Journey.start(world, {**AB, **stop, "roll_weather": False, "procedure": False}))
    assert (view.totals.hours, view.totals.risk) == pytest.approx((staying.totals.hours, staying.totals.risk))


def test_hours_at_a_stop_that_run_over_a_night_say_why():
    route = fastest(by_an_inn(), via=[{"place": "Inn", "hours": 30}])
    assert "out of travel days of 8 h: the nights come on top" in route.itinerary[0].entries[1].text


def test_a_night_on_the_last_stretch_before_an_inn_is_a_camp():
    route = fastest(
        by_an_inn(first=27), to="Inn", depart={"time": "07:00"}, window={"start": "07:00", "hours": 8.5}
    )
    assert (route.supplies["rations"], route.expected.encounters) == (4, pytest.approx(3 * 0.15))


def test_each_leg_has_its_figures():
    route = fastest(by_an_inn(first=15), via=[{"place": "Inn", "hours": 1}])
    assert [(leg.origin, leg.to, leg.distance, leg.hours, leg.arrives) for leg in route.legs] == [
        ("A", "Inn", 15, 5, "day 1, 13:00"),
        ("Inn", "B", 12, 20, "day 2, 10:00"),
    ]
    assert fastest(links("pointcrawl", 'miles = 10, terrain = "mountains"')).totals.distance == 10


def test_leaving_after_the_window_shows_the_wait_and_offers_another_window():
    world = drawn("A.....B")
    early, late = (plan(world, {**AB, "depart": {"time": time}}) for time in ("21:00", "22:00"))
    wait = late.routes[0].itinerary[0].entries[0]
    assert (wait.kind, wait.start, wait.end, wait.time) == ("wait", 0, 8, "day 1, 22:00 to day 2, 06:00")
    assert early.routes[0].supplies == late.routes[0].supplies
    assert (early.warnings, "start the daily window at 22:00" in late.warnings[0]) == ([], True)
    moved = plan(world, {**AB, "depart": {"time": "22:00"}, "window": late.assumes.window_at_departure})
    assert (moved.routes[0].steps[0].start, moved.warnings) == (0, [])
    assert moved.routes[0].itinerary[0].entries[0].time == "22:00 to day 2, 03:00"
    rivals = race(world, {**AB, "rival": {"from": "B", "to": "A", "depart": {"time": "23:00"}}})
    assert [it.window_at_departure and it.window_at_departure.start for it in rivals.groups] == [
        None,
        "23:00",
    ]


def test_a_camp_made_by_daylight_has_the_nights_table():
    night = table("neutral").replace("rows", 'night = "wolves"\nrows') + table("hostile", name="wolves")
    world = links(FIFTH, "miles = 48", more=night)
    assert fastest(world).expected.hostile == pytest.approx(0.15)
    (camp,) = (it for it in prep(world, AB).routes[0].days[0].checks if it.trigger == "camp")
    assert (camp.time, camp.light) == ("16:00", "night")


@pytest.mark.parametrize("road", ["false", "true"])
def test_a_table_named_for_the_gms_terrain_holds_on_its_roads_and_links(road):
    more = (
        '[terrains]\nforest = "difficult"\n'
        + table("hostile", name="forest")
        + table("neutral", name="difficult")
    )
    on_a_link = links(FIFTH, f'miles = 12, terrain = "forest", road = {road}', more=more)
    on_tiles = tiles(FIFTH, "forest forest forest", more=more, roads="===" if road == "true" else "...")
    for route in map(fastest, (on_a_link, on_tiles)):
        assert (
            route.expected.hostile
            == route.expected.encounters
            == pytest.approx(0.15 if road == "true" else 0.3)
        )


@pytest.mark.parametrize(
    "shut",
    [
        {"avoid": {"tiles": [[1, 0], [0, 1]]}},
        {"closures": [{"place": [1, 0], "last_day": 1}, {"place": [0, 1], "last_day": 2}]},
        {"avoid": {"tiles": [[1, 0]]}, "closures": [{"place": [0, 1], "last_day": 1}]},
    ],
)
def test_no_diagonal_squeezes_between_tiles_that_may_not_be_entered(shut):
    world = drawn("A. .B")
    if "closures" in shut:
        assert fastest(world, **shut).totals.hours == 28
    else:
        with pytest.raises(OverlandError, match="avoids"):
            fastest(world, **shut)
    assert fastest(world, avoid={"tiles": [[1, 0]]}).totals.hours == 4


def test_an_avoided_road_saves_no_time_and_is_not_followed():
    world = drawn("..... A...B", paths=[{"kind": "road", "name": "Old Road", "tiles": [[0, 0], [4, 0]]}])
    reply = plan(world, {**AB, "avoid": {"links": ["Old Road"]}})
    assert (fastest(world).totals.hours, reply.routes[0].totals.hours) == (13, 16)
    assert "Old Road" not in reply.model_dump_json(include={"routes", "advice"})


def test_no_route_is_named_after_an_avoided_road():
    trip = {"from": "Enclave Sentius", "to": "Phoenix", "avoid": {"links": ["Interstate 10", "Highway 89"]}}
    reply = plan(load_map("arizona"), trip | {"routes": 3})
    assert not any("Interstate 10" in route.name for route in reply.routes)
    assert {it.name: it.why for it in reply.unavailable} == {
        "Congress": "It keeps to Highway 89, which the party avoids.",
        "Interstate 10": "It keeps to Interstate 10, which the party avoids.",
    }


def test_avoiding_binds_the_maps_own_routes():
    trip = {"from": "Highmarket", "to": "Thistlewick", "avoid": {"near": [{"place": "Wolf Hollow"}]}}
    reply = plan(load_map("old-forest"), trip)
    assert [(it.name, it.why) for it in reply.unavailable] == [
        ("Through the forest", "It passes Wolf Hollow, which the party avoids.")
    ]
    assert "Wolf Hollow" not in [step.to for route in reply.routes for step in route.steps]


def test_a_journey_counts_only_the_rations_that_were_there_to_eat():
    view = finished(Journey.start(drawn("A............B"), {**AB, "party": {"rations": 6}}))
    assert (view.rations, view.rations_eaten) == (0, 6)
