"""The activity rules' own figures and examples."""

import pytest
from pytest import approx

from overland.costs.world import load_map
from rules.travelling import answer, effects, fastest, links


def three_roads(**request):
    routes = answer(load_map("three-roads"), "Enclave Sentius", "Phoenix", **request).routes
    return {route.name: route for route in routes}


@pytest.mark.parametrize(
    ("pace", "days"), [("slow", (9, 12, 11)), ("moderate", (6, 8, 7)), ("fast", (5, 6, 6))]
)
def test_the_three_roads_to_phoenix_side_by_side(pace, days):
    routes = three_roads(pace=pace)
    # Ratings of 8, 6 and 4 leave 7, 5 and 3 faces of each d12, of which 4, 3 and 2 are hostile.
    for name, taken, faces, hostile in zip(
        ("Congress", "Highway 60", "Interstate 10"), days, (7, 5, 3), (4, 3, 2), strict=True
    ):
        assert (routes[name].totals.days, routes[name].totals.hours) == (taken, taken * 24 - 12)
        assert routes[name].expected.encounters == approx(taken * 6 * faces / 12)
        assert routes[name].expected.hostile == approx(taken * 6 * hostile / 12)
    assert [name for name, route in routes.items() if route.dominated] == ["Highway 60"]


def test_each_face_gives_its_kind():
    kinds = fastest(links("activity", "days = 2, activity = 13")).expected.by_kind
    assert kinds == approx(
        {"hostile creature": 3, "neutral or friendly creature": 2, "hostile obstacle": 2, "salvage": 2}
    )


def test_days_are_rounded_once_for_the_whole_trip():
    assert fastest(links("activity", "days = 1", "days = 1", "days = 2"), pace="fast").totals.days == 3
    assert fastest(links("activity", "days = 1", "days = 1"), pace="slow", via=["Stop 1"]).totals.days == 3


@pytest.mark.parametrize(("pace", "die", "bonus"), [("slow", 12, 4), ("moderate", 10, 2), ("fast", 8, 0)])
def test_perception_is_upgraded_or_downgraded_by_pace(pace, die, bonus):
    misses = sum(face + d6 + bonus < 12 for face in range(1, die + 1) for d6 in range(1, 7)) / (die * 6)
    route = fastest(links("activity", "days = 4, activity = 4"), pace=pace, party={"size": 2})
    assert route.totals.risk == approx(route.expected.hostile * misses**2)


def test_navigation_is_checked_off_road_and_survival_unless_fast():
    assert effects(three_roads()["Interstate 10"]) == {"navigation": 3, "survival": 7}
    assert effects(three_roads(pace="fast")["Congress"]) == {}
    assert three_roads(pace="fast")["Congress"].supplies == {"rations": 5 * 4}


def test_the_planner_changes_pace_between_days():
    world = links("activity", "days = 2, activity = 2", "days = 2, activity = 10")
    routes = answer(world, pace=["slow", "moderate", "fast"], routes="all", tolerance=0).routes
    assert any(len({step.pace for step in route.steps}) > 1 for route in routes)
    for route in routes:
        assert all(len({entry.pace for entry in day.entries if entry.pace}) == 1 for day in route.itinerary)
