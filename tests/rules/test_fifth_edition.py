"""Fifth-edition overland pace."""

import pytest
from pytest import approx

from rules.travelling import effects, fastest, links, tiles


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
