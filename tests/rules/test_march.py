"""The march rules' own figures and examples."""

import pytest
from pytest import approx

from rules.travelling import effects, fastest, links


def km(*lengths):
    return links("march", *(f"km = {length}" for length in lengths))


@pytest.mark.parametrize(
    ("terrain", "pace", "hours"),
    [("open", "normal", 1), ("open", "careful", 2), ("rough", "normal", 2), ("rough", "careful", 4)],
)
def test_five_kilometres(terrain, pace, hours):
    route = fastest(links("march", f'km = 5, terrain = "{terrain}"'), pace=pace)
    assert (route.totals.hours, route.distance.amount, route.distance.unit) == (hours, 5, "km")
    assert route.expected.encounters == approx(0.2 * hours)


def test_six_hours_a_day_and_a_day_may_end_mid_link():
    assert fastest(km(30)).totals.days == 1
    assert fastest(km(27, 8)).totals.hours == 24 + 1


def test_more_hours_or_a_heavy_load_tire():
    assert effects(fastest(km(60))) == {}
    assert effects(fastest(km(70), window={"hours": 8})) == {"long_days": 1}
    assert effects(fastest(km(60), party={"load": "heavy"})) == {"heavy_days": 2}


@pytest.mark.parametrize("activity", [1, 2, 5])
def test_one_roll_for_each_full_hour_and_each_night(activity):
    route = fastest(links("march", f"km = 44, activity = {activity}"))
    assert route.expected.encounters == approx((8 + 1) * activity / 10)


def test_an_hour_is_rolled_in_the_zone_where_it_ends():
    world = links("march", "km = 7, activity = 1", "km = 3, activity = 5")
    assert fastest(world).expected.encounters == approx(0.1 + 0.5)


def test_exploring_and_noise_bring_more_rolls():
    route = fastest(km(5, 5), via=[{"place": "Stop 1", "hours": 3, "noise": 2}])
    assert (route.totals.hours, route.expected.encounters) == (5, approx((5 + 2) * 0.2))


def test_care_gains_a_step_on_observation():
    for pace, misses in (("normal", 0.5), ("careful", 0.35)):
        route = fastest(km(10), pace=pace)
        assert route.totals.risk == approx(route.expected.hostile * misses)


def test_lying_in_wait_gains_a_step_in_camp():
    hiding = fastest(km(35), party={"lying_in_wait": True})
    assert fastest(km(35)).totals.risk - hiding.totals.risk == approx(0.1 * 0.15)
