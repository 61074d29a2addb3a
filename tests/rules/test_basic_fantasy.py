"""Worked from Basic Fantasy's Wilderness Adventures, Encumbrance, Surprise and Vehicles."""

import pytest
from pytest import approx

from rules.travelling import effects, fastest, links
from simulation.playing import near, played


def miles(count, terrain="plains", keys="", more=""):
    return links("basic-fantasy", f'miles = {count}, terrain = "{terrain}"{keys}', more=more)


@pytest.mark.parametrize(
    ("armour", "light", "heavy"), [("none", 24, 18), ("leather", 18, 12), ("metal", 12, 6)]
)
def test_armour_and_load_set_the_miles_a_day(armour, light, heavy):
    assert fastest(miles(light), party={"armour": armour}).totals.hours == 8
    assert fastest(miles(heavy), party={"armour": armour, "load": "heavy"}).totals.hours == 8


@pytest.mark.parametrize(
    ("terrains", "a_day"),
    [("jungle mountains swamp", 8), ("desert forest hills", 16), ("plains trail", 24), ("road", 32)],
)
def test_terrain_adjusts_them(terrains, a_day):
    assert {fastest(miles(a_day, terrain)).totals.hours for terrain in terrains.split()} == {8}


def test_the_slowest_member_sets_the_rate():
    assert fastest(miles(12), party={"members": [{"count": 3}, {"speed": 20}]}).totals.hours == 8


def test_a_forced_march_of_twelve_hours_adds_half():
    route = fastest(miles(36), window={"hours": 12})
    assert (route.totals.hours, effects(route)) == (12, {"forced_marches": 1})


def test_forced_marches_after_the_first_do_1d6_until_saved_and_always_once_a_save_fails():
    damage = played(miles(3 * 36), window={"hours": 12}, party={"death_ray": 11}).metrics["damage"]
    assert near(damage, 3.5 * (1 / 2 + 3 / 4))


def test_six_checks_a_day_at_one_in_six_with_surprise_on_two_in_six():
    route = fastest(miles(27))  # from 08:00 to 09:00 on the next day
    assert route.expected.encounters == approx(6 / 6)
    assert route.expected.hostile == approx(21 / 36)  # 7 or less on 2d6
    assert route.totals.risk == approx(21 / 36 * 2 / 6)
    assert fastest(miles(27), party={"elves": True}).totals.risk == approx(21 / 36 / 6)


def test_only_a_party_off_the_road_gets_lost():
    assert near(played(miles(6, "forest", ", off_road = true")).metrics["lost"], 12 / 20)
    assert "lost" not in played(miles(6, "trail", ", off_road = true")).metrics


def test_a_riding_horse_moves_80_feet_and_flight_doubles_and_ignores_terrain():
    assert fastest(miles(48), transport=["horse"], party={"armour": "metal"}).totals.hours == 8
    assert fastest(miles(48, "mountains"), transport=["flight"]).totals.hours == 8


@pytest.mark.parametrize(
    ("vessel", "wind", "far", "hours"),
    [
        ("canoe", "becalmed", 30, 12),
        ("sailboat", "average_winds", 36, 12),
        ("sailboat", "light_breeze", 18, 12),
        ("caravel", "average_winds", 84, 24),
        ("carrack", "strong_winds", 64, 12),
    ],
)
def test_a_vessels_miles_are_for_twelve_hours_and_the_wind_multiplies_them(vessel, wind, far, hours):
    sea = miles(far, "water", more=f'transport = ["{vessel}"]')
    assert fastest(sea, transport=[vessel], weather=[wind] * 2).totals.hours == approx(hours)


def test_a_becalmed_sailboat_waits():
    sea = miles(36, "water", more='transport = ["sailboat"]')
    assert fastest(sea, transport=["sailboat"], weather=["becalmed"]).totals.hours == 24 + 12
