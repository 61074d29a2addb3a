"""Worked from the System Reference Document 5.2.1: Travel Pace, Travel Terrain and the hazards."""

import pytest
from pytest import approx

from overland import OverlandError, prep
from rules.travelling import answer, fastest, links, settings
from simulation.playing import AB, means, near, played


def miles(count, terrain="grassland", keys="", more=""):
    return links("fifth-edition-2024", f'miles = {count}, terrain = "{terrain}"{keys}', more=more)


FASTEST = {"grassland": 30, "mountain": 18, "swamp": 18}
FASTEST |= dict.fromkeys(("arctic", "coastal", "desert", "forest", "hill", "underdark", "urban"), 24)


@pytest.mark.parametrize(("terrain", "a_day"), FASTEST.items())
def test_each_terrain_has_its_fastest_pace_and_a_good_road_allows_one_more(terrain, a_day):
    assert fastest(miles(a_day, terrain), pace="fast").totals.hours == 8
    assert fastest(miles(min(30, a_day + 6), terrain, ", road = true"), pace="fast").totals.hours == 8
    assert fastest(miles(18, terrain, ", road = true"), pace="slow").totals.hours == 8


def test_a_fast_pace_in_the_arctic_needs_equipment_and_one_slowed_traveller_slows_all():
    assert fastest(miles(30, "arctic"), pace="fast", party={"skis": True}).totals.hours == 8
    assert fastest(miles(18), pace="fast", party={"slowed": True}).totals.hours == 8


@pytest.mark.parametrize(("pace", "far"), [("slow", 18 + 4), ("normal", 24 + 6), ("fast", 30 + 8)])
def test_two_more_hours_go_by_the_hour_and_end_in_saves_at_11_and_12(pace, far):
    trip = {"pace": pace, "window": {"hours": 12}}
    assert fastest(miles(far), **trip).totals.hours == approx(10, abs=0.002)
    failed = played(miles(far + 0.5), **trip, party={"constitution_save": 0}).metrics["tiring"]
    assert near(failed, 10 / 20 + 11 / 20)


@pytest.mark.parametrize(
    ("terrain", "pace", "weather", "passive"),
    [
        ("grassland", "slow", "clear", 19),
        ("grassland", "normal", "clear", 14),
        ("grassland", "fast", "clear", 9),
        ("mountain", "fast", "clear", 19),
        ("grassland", "fast", "heavy_rain", 9),
        ("grassland", "slow", "heavy_rain", 14),
    ],
)
def test_advantage_and_disadvantage_move_passive_perception_by_five(terrain, pace, weather, passive):
    route = fastest(miles(18, terrain), pace=pace, weather=[weather], party={"passive_perception": 14})
    unnoticed = sum(face + 3 >= passive for face in range(1, 21)) / 20
    assert route.totals.risk == approx(route.expected.hostile * unnoticed)
    assert route.totals.risk > 0


@pytest.mark.parametrize(("pace", "chance"), [("slow", 0.75), ("normal", 0.5), ("fast", 0.25)])
def test_foraging_in_grassland_is_dc_15_with_advantage_or_disadvantage_by_pace(pace, chance):
    metrics = played(miles(12), pace=pace, party={"forages": True, "survival_bonus": 4}).metrics
    assert near(metrics[f"foraged_{pace}"], chance)


def test_navigation_in_a_forest_is_dc_15():
    world = miles(6, "forest", ", off_road = true", settings(getting_lost=True))
    assert near(played(world, party={"survival_bonus": 0}).metrics["lost_normal"], 14 / 20)


@pytest.mark.parametrize(("terrain", "least", "most"), [("desert", 60, 360), ("underdark", 20, 120)])
def test_an_encounter_begins_at_the_terrains_distance(terrain, least, most):
    sheet = prep(miles(240, terrain, ", activity = 20"), {**AB, "seed": 1})
    feet = [int(it.distance.split()[0]) for day in sheet.routes[0].days for it in day.checks]
    assert least <= min(feet) < max(feet) <= most
    assert sum(feet) / len(feet) == approx((least + most) / 2, rel=0.15)


def test_a_large_creature_needs_four_times_the_food_and_water_and_carries_twice_as_much():
    members = [{"size": "medium"}, {"size": "large"}]
    assert fastest(miles(48), party={"members": members}).supplies == {"rations": 10, "water": 10}
    with pytest.raises(OverlandError, match="can carry 870"):  # 150 + 300 + 420
        answer(miles(24), party={"members": members, "gear": 0, "mules": 1, "supplies": {"water": 88}})


def test_exhaustion_comes_on_the_fifth_day_without_food_and_the_first_without_water():
    week = miles(7 * 24)  # six camps
    assert means(week, party={"rations": 0}, trials=2)["exhaustion"] == 2
    assert means(week, party={"supplies": {"water": 12}}, trials=2)["exhaustion"] == 3


@pytest.mark.parametrize(("vessel", "mph"), [("airship", 8), ("galley", 4), ("sailing_ship", 2)])
def test_a_vessel_goes_at_its_own_speed_all_day(vessel, mph):
    sea = miles(48, "water", more=f'transport = ["{vessel}"]')
    assert fastest(sea, transport=[vessel]).totals.hours == 48 / mph


def test_horses_go_twice_as_far_for_an_hour():
    assert fastest(miles(27), transport=["horse"]).totals.hours == 8
