"""The hexcrawl rules' own figures and examples."""

import pytest
from pytest import approx

from rules.travelling import effects, entries, fastest, no_route, tiles

NIGHT = {"start": "18:00"}
ANYWHERE = {"swim": 4, "fly": 4}
ENCOUNTER, NOTHING, DISCOVERY, HOSTILE = 6 / 20, 10 / 20, 3 / 20, 3 / 8
RIVER = '[[paths]]\nkind = "river"\ntiles = [[1, 0]]\n'


def hexes(row, **keys):
    return tiles("hexcrawl", row, grid="hex-odd-r", **keys)


def points(row, **request):
    return fastest(hexes(row), **request).movement.amount


@pytest.mark.parametrize(
    ("terrain", "cost"),
    [
        *[("grassland", 1), ("sky", 1), ("wetlands", 2), ("desert", 2)],
        *[("forest", 2), ("nashya", 2), ("mountain", 3), ("ocean", 3)],
    ],
)
def test_terrain_by_day_and_by_night(terrain, cost):
    assert points(f"{terrain} {terrain}", party=ANYWHERE) == cost
    assert points(f"{terrain} {terrain}", party=ANYWHERE, window=NIGHT) == cost + 1


def test_the_nashyas_border_doubles_both_ways():
    assert (points("forest nashya"), points("nashya mountain")) == (4, 6)
    assert points("forest nashya", window=NIGHT) == (2 + 1) * 2


def test_crossing_a_river_costs_a_point():
    assert fastest(hexes("forest forest forest", more=RIVER)).movement.amount == 2 + 2 + 1


@pytest.mark.parametrize(
    ("pace", "costs"),
    [
        *[("hurry", [1, 1, 1]), ("cautious", [2, 3, 5]), ("forage", [2, 3, 5])],
        *[("comb", [2, 4, 6]), ("survey", [2, 4, 6])],
    ],
)
def test_each_movement_option_and_its_rounding(pace, costs):
    assert [points(f"forest {to}", pace=pace) for to in ("grassland", "forest", "mountain")] == costs


def test_naturewalk_comes_off_last():
    assert points("ocean ocean", party={"mount": "sea_beast"}) == 2
    assert points("grassland grassland", pace="comb", party={"mount": "grass_runner"}) == 1
    assert points("grassland grassland", party={"mount": "grass_runner"}) == 1


def test_the_slowest_member_or_mount_sets_the_day():
    world = hexes("grassland " * 13)
    riders = [{"speed": 2, "mount": "steed"}, {"speed": 6}]
    assert fastest(world, party={"members": riders}).totals.days == 2
    assert fastest(world, party={"members": [*riders, {"speed": 3}]}).totals.days == 4


def test_ocean_and_sky_need_their_own_speed_and_use_it():
    assert "Swim" in no_route(hexes("forest ocean"))
    assert "Fly" in no_route(hexes("forest sky"))
    assert fastest(hexes("forest ocean ocean"), party={"swim": 6}).totals.hours == 12
    assert fastest(hexes("forest sky sky"), party={"fly": 1}).totals.days == 2


def test_unused_points_are_banked_and_a_dear_hex_takes_several_days():
    assert fastest(hexes("mountain " * 5)).totals.days == 3
    assert fastest(hexes("nashya mountain"), party={"speed": 2}).totals.days == 3


def test_no_more_than_a_days_points_are_banked():
    # The 1 left on day 1 and day 2's 2 cannot both be kept for the 4 that follow.
    assert fastest(hexes("forest grassland nashya"), party={"speed": 2}).totals.days == 3


def test_travelling_day_and_night_doubles_the_points_and_misses_the_rest():
    route = fastest(hexes("grassland " * 7), window={"hours": 24})
    assert (route.totals.days, route.movement.amount, effects(route)) == (1, 8, {"missed_rests": 1})


@pytest.mark.parametrize(
    ("pace", "row", "request_"),
    [
        ("forage", "forest desert", {}),
        ("forage", "forest sky", {"party": ANYWHERE}),
        ("forage", "forest nashya", {}),
        ("forage", "forest forest", {"window": NIGHT}),
        ("forage", "forest forest", {"party": {"mount": "steed"}}),
        ("survey", "forest nashya", {}),
        ("survey", "forest forest", {"window": NIGHT}),
        ("hunt", "forest forest", {}),
    ],
)
def test_bans(pace, row, request_):
    assert pace.removesuffix("e") in no_route(hexes(row), pace=pace, **request_)


@pytest.mark.parametrize(
    ("pace", "terrain", "window", "hostile"),
    [
        ("normal", "forest", {}, ENCOUNTER),
        ("hurry", "forest", {}, 1 - (1 - ENCOUNTER) ** 2),
        ("hurry", "nashya", {}, 1 - (1 - ENCOUNTER) ** 3),
        ("hurry", "forest", NIGHT, 1 - (1 - ENCOUNTER) ** 3),
        ("hunt", "nashya", {}, 1 - (1 - ENCOUNTER) ** 2),
        ("cautious", "forest", {}, ENCOUNTER * (1 - NOTHING)),
        ("comb", "forest", {}, ENCOUNTER * (1 - DISCOVERY)),
    ],
)
def test_extra_rolls_then_the_d8_for_disposition(pace, terrain, window, hostile):
    route = fastest(hexes(f"{terrain} {terrain}"), pace=pace, window=window)
    assert route.expected.hostile == approx(hostile * HOSTILE)


def test_a_hex_is_rolled_once_a_day_unless_combed():
    world, there_and_back = hexes("grassland grassland"), {"via": ["B", "A"], "party": {"speed": 6}}
    assert fastest(world, **there_and_back).expected.hostile == approx(2 * ENCOUNTER * HOSTILE)
    combed = fastest(world, pace="comb", **there_and_back)
    assert combed.expected.by_kind["discovery"] == approx(3 * (1 - (1 - DISCOVERY) ** 2))


def test_a_survey_sees_twice_as_far_from_a_mountain():
    def told(terrain):
        return " ".join(entry.text for entry in entries(fastest(hexes(f"forest {terrain}"), pace="survey")))

    assert ("1 hex" in told("forest"), "2 hexes" in told("mountain")) == (True, True)


@pytest.mark.parametrize(("length", "days"), [(14, 1), (15, 2), (28, 2), (43, 4)])
def test_a_train_does_14_hexes_a_day_with_no_rolls(length, days):
    line = f'[[paths]]\nkind = "rail"\ntiles = [[0, 0], [{length}, 0]]'
    world = hexes("mountain " * (length + 1), more=line)
    route = fastest(world)
    assert (route.totals.days, route.expected.encounters) == (days, 0)
    assert route.movement.amount == approx(length / 14 * 4)
    assert fastest(world, party={"rail": False}).movement.amount == 3 * length


def test_resources_go_by_size_and_spare_nullivores():
    sizes = [{"size": size} for size in ("small", "medium", "large", "huge", "gigantic")]
    party = {"members": [*sizes, {"size": "huge", "nullivore": True}]}
    world = hexes("forest " * 4)
    assert (
        fastest(world, party=party).supplies["resources"]
        == 10.5 * fastest(world, party={"size": 1}).supplies["resources"]
    )


def test_lodging_saves_a_nights_resources():
    inn = '[[places]]\nname = "Inn"\nat = [2, 0]\nlodging = true'
    camping, lodged = fastest(hexes("forest " * 5)), fastest(hexes("forest " * 5, more=inn))
    assert camping.supplies["resources"] - lodged.supplies.get("resources", 0) == 4


def test_a_hungry_party_forages_where_it_can_and_is_warned_where_it_cannot():
    hungry = {"rations": 0, "survival": 4}
    assert "forage" in {step.pace for step in fastest(hexes("forest " * 7), party=hungry).steps}
    assert "run out" in no_route(hexes("desert " * 7), party=hungry)


def test_weather_is_given_for_the_day_and_for_the_night():
    [day] = fastest(hexes("grassland " * 7), window={"hours": 24}, weather=[["rain", "fog"]]).itinerary
    assert day.weather.index("rain") < day.weather.index("fog")


def test_the_gms_own_numbers_are_accepted_and_shown():
    route = fastest(hexes("forest " * 6, top='numbering = "0101"'), "0201", "0501")
    assert (route.start, route.steps[-1].to) == ((1, 0), (4, 0))
    assert "0501" in entries(route)[-1].text
