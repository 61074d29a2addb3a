"""Fifth-edition overland pace."""

import pytest
from pytest import approx

from overland import OverlandError
from rules.travelling import answer, effects, fastest, links, settings, tiles
from simulation.playing import means, near, played


def miles(count, terrain="normal"):
    return links("fifth-edition", f'miles = {count}, terrain = "{terrain}"')


@pytest.mark.parametrize(("pace", "a_day"), [("fast", 30), ("normal", 24), ("slow", 18)])
def test_a_days_travel_is_halved_in_difficult_terrain(pace, a_day):
    assert fastest(miles(a_day), pace=pace).totals.hours == 8
    assert fastest(miles(a_day / 2, "difficult"), pace=pace).totals.hours == 8
    assert fastest(miles(a_day + 1), pace=pace).totals.days == 2


def test_a_road_is_normal_terrain():
    assert fastest(tiles("fifth-edition", "normal difficult difficult", roads=".=.")).totals.hours == 2 + 4


@pytest.mark.parametrize(("pace", "passive"), [("slow", 15), ("normal", 15), ("fast", 10)])
def test_going_fast_costs_five_passive_perception(pace, passive):
    route = fastest(miles(18), pace=pace, party={"passive_perception": 15})
    unnoticed = sum(face + 3 >= passive for face in range(1, 21)) / 20
    assert route.totals.risk == approx(route.expected.hostile * unnoticed)
    assert route.totals.risk > 0


def test_more_than_eight_hours_is_a_forced_march():
    assert effects(fastest(miles(48))) == {}
    forced = fastest(miles(54), window={"hours": 10})
    assert (forced.totals.hours, effects(forced)) == (24 + 8, {"forced_marches": 1})


@pytest.mark.parametrize(
    ("party", "a_day"),
    [
        ({"speed": 25}, 20),
        ({"speed": 40}, 24),
        ({"load": "encumbered"}, 16),
        ({"load": "heavily_encumbered"}, 8),
    ],
)
def test_speed_and_load_shorten_the_day(party, a_day):
    assert fastest(miles(a_day), party=party).totals.hours == 8


@pytest.mark.parametrize(
    ("party", "variant", "pounds"),
    [
        ({"size": 1}, False, 12 * 15),
        ({"members": [{"size": "tiny"}, {"size": "large"}]}, False, 90 + 360),
        ({"size": 1, "mules": 1, "camels": 1}, False, 180 + 420 + 480),
        ({"size": 1}, True, 12 * 5),
        ({"size": 1, "load": "encumbered"}, True, 12 * 10),
    ],
)
def test_carrying_capacity_goes_by_strength_and_size(party, variant, pounds):
    world = links("fifth-edition", "miles = 6", more=settings(encumbrance=variant))
    with pytest.raises(OverlandError, match=f"can carry {pounds:,}\\."):
        answer(world, party={**party, "strength": 12, "gear": 0, "supplies": {"rations": 1_000}})


def test_a_gallon_a_day_and_two_in_hot_weather():
    assert fastest(miles(72), weather=["clear", "hot"]).supplies == {"rations": 12, "water": 4 + 8 + 4}


def test_hunger_tells_after_three_days_and_the_constitution_modifier():
    assert means(miles(7 * 24), party={"rations": 0}, trials=2)["exhaustion"] == 2  # of six camps


def test_a_dry_day_is_one_level_of_exhaustion_and_two_for_one_who_has_any():
    assert means(miles(4 * 24), party={"supplies": {"water": 0}}, trials=2)["exhaustion"] == 1 + 2 + 2


def test_our_own_rules_for_foraging_and_getting_lost():
    world = links(
        "fifth-edition", 'miles = 3, terrain = "difficult", off_road = true', more=settings(getting_lost=True)
    )
    metrics = played(world, party={"forages": True, "survival_bonus": 0}).metrics
    assert near(metrics["astray"], 14 / 20)
    assert near(metrics["foraged"], 6 / 20)
