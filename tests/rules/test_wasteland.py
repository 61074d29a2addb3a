"""The wasteland rules' own figures and examples."""

import pytest
from pytest import approx

from rules.travelling import detection, effects, fastest, no_route, step_hours, tiles

RAIDERS = '[factions.raiders]\nsymbol = "R"\nentrenchment = 3\n'
NOON, MIDNIGHT = {"start": "12:00"}, {"start": "23:00"}


def plains(count, **keys):
    return tiles("wasteland", "plains " * (count + 1), **keys)


def dc(route):
    [test] = detection(route)
    return int(test.split()[1])


@pytest.mark.parametrize(
    ("terrain", "hours", "difficulty"),
    [
        ("plains", 4, 10),
        ("woods", 4, 15),
        ("urban", 4, 15),
        ("wasteland", 4, 10),
        ("hills", 5, 13),
        ("swamp", 5, 17),
        ("mountains", 6, 17),
        ("river", 6, 12),
    ],
)
def test_the_tile_entered_sets_time_and_dc(terrain, hours, difficulty):
    route = fastest(tiles("wasteland", f"mountains {terrain}"), window=NOON)
    assert (route.totals.hours, dc(route)) == (hours, difficulty)


@pytest.mark.parametrize(("terrain", "hours", "difficulty"), [("woods", 3, 15), ("river", 3, 12)])
def test_a_road_saves_an_hour_and_leaves_the_dc(terrain, hours, difficulty):
    route = fastest(tiles("wasteland", f"plains {terrain}", roads=".="), window=NOON)
    assert (route.totals.hours, dc(route)) == (hours, difficulty)


@pytest.mark.parametrize(("base", "on_a_road"), [(3, 2), (2.5, 2), (2, 2), (1, 1)])
def test_a_road_never_brings_a_walk_below_two_hours(base, on_a_road):
    world = plains(1, roads=".=", more=f"[rules.terrain.plains]\nhours = {base}")
    assert fastest(world).totals.hours == on_a_road


@pytest.mark.parametrize(
    ("pace", "hours", "a_day", "difficulty"),
    [("foot", 4, 4, 10), ("low", 2, 8, 10), ("medium", 1, 16, 12), ("high", 0.5, 32, 14)],
)
def test_a_day_of_plains_at_each_speed(pace, hours, a_day, difficulty):
    route = fastest(plains(a_day), pace=pace)
    assert (step_hours(route), route.totals.days) == ([hours] * a_day, 1)
    assert route.totals.fuel == (0 if pace == "foot" else a_day)
    assert fastest(plains(a_day + 1), pace=pace).totals.days == 2
    assert dc(fastest(plains(1), pace=pace, window=NOON)) == difficulty


def test_flat_out_crosses_175_tiles_on_the_sixth_day():
    assert fastest(plains(174), pace="high").totals.days == 6


@pytest.mark.parametrize(
    ("start", "hours", "usual", "with_night_vision"),
    [("06:00", 4, 12, 10), ("08:00", 4, 10, 10), ("20:00", 4, 12, 10), ("22:00", 5, 14, 12)],
)
def test_light(start, hours, usual, with_night_vision):
    route = fastest(plains(1), window={"start": start})
    keen = fastest(plains(1), window={"start": start}, party={"night_vision": True})
    assert (route.totals.hours, dc(route)) == (hours, usual)
    assert (keen.totals.hours, dc(keen)) == (hours, with_night_vision)


@pytest.mark.parametrize(
    ("weather", "hours", "difficulty"),
    [
        ("clear", 4, 10),
        ("overcast", 4, 11),
        ("rain", 5, 12),
        ("heavy_storm", 6, 14),
        ("radiation_storm", 4, 12),
    ],
)
def test_weather(weather, hours, difficulty):
    route = fastest(plains(1), window=NOON, weather=[weather])
    assert (route.totals.hours, dc(route)) == (hours, difficulty)


def test_every_modifier_of_the_dc_adds_up():
    world = tiles("wasteland", "plains hills", factions=".R", more=RAIDERS)
    route = fastest(world, pace="medium", window=MIDNIGHT, weather=["rain"] * 2, party={"scout": True})
    assert detection(route) == ["DC 22 = 13 hills + 3 faction + 4 night + 2 speed + 2 rain - 2 Scout"]
    assert route.totals.hours == 5 / 4 + 1 + 1


def test_the_odds_of_both_encounter_tables():
    free, held = fastest(plains(1)), fastest(plains(1, factions=".R", more=RAIDERS))
    kinds = ("environmental", "neutral", "hostile", "discovery")
    assert [free.expected.by_kind[kind] for kind in kinds] == approx([0.15, 0.15, 0.15, 0.05])
    assert [held.expected.by_kind[kind] for kind in kinds] == approx([0.15, 0.15, 0.3, 0.05])
    assert (free.totals.exposure, held.totals.exposure) == (0, 1)


@pytest.mark.parametrize(("bonus", "failing_faces"), [(5, 4), (0, 9), (50, 1), (-50, 19)])
def test_a_group_test_fails_when_both_d20_do(bonus, failing_faces):
    route = fastest(plains(1), window=NOON, party={"detection_bonus": bonus})
    assert route.totals.risk == approx(0.15 * (failing_faces / 20) ** 2)


def test_a_friendly_faction_is_like_none():
    world = plains(5, factions="RRRRRR", more=RAIDERS)
    assert fastest(world, stances={"raiders": "friendly"}).totals == fastest(plains(5)).totals


def test_a_camp_in_hostile_land_rolls_by_night_with_no_speed():
    route = fastest(plains(33, factions="." * 32 + "R.", more=RAIDERS), pace="high")
    assert route.totals.exposure == 2
    assert "DC 17 = 10 plains + 3 faction + 4 night" in detection(route)


def test_five_travellers_need_25_of_each_for_five_days():
    route = fastest(plains(20), party={"size": 5})
    assert (route.totals.days, route.supplies["food"], route.supplies["water"]) == (5, 25, 25)


def test_pushing_on_to_six_tiles_is_reported():
    pushed = fastest(plains(5), window={"hours": 21})
    assert (pushed.totals.days, effects(pushed)) == (1, {"exhaustion": 1})
    assert effects(fastest(plains(5))) == {}


def test_a_vehicle_stops_when_its_fuel_is_gone_unless_it_has_cans():
    assert fastest(plains(6), vehicle={"tank": 6}).totals.fuel == 6
    assert "tank" in no_route(plains(7), vehicle={"tank": 6})
    assert fastest(plains(16), vehicle={"tank": 6, "cans": 1}).totals.fuel == 16


def test_storms_bring_pilot_tests_and_radiation():
    world = tiles("wasteland", "plains plains urban plains plains")
    assert effects(fastest(world, pace="high", weather=["heavy_storm"])) == {"pilot_tests": 4}
    assert effects(fastest(world, weather=["heavy_storm"])) == {}
    assert effects(fastest(world, weather=["radiation_storm"])) == {"radiation": 4}
