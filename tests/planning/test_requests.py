"""Stops, limits, things to avoid, stances, and what a refusal says."""

import pytest

from overland.routes import planner
from overland.routes.finding import winners
from overland.routes.finding.searcher import Effort
from planning.drawn import drawn, fastest, linked, plan, refusal, tiles, told

FIELD = "..C.. A.w.B ....."
HELD = {"factions": "..R.. ..R.. ....."}


def test_the_clock_and_the_tank_carry_through_a_stop():
    world = drawn("A..C..B")
    assert fastest(world, via=["C"]).totals == fastest(world).totals
    assert fastest(world, "AC", via=["B"]).totals.hours == 52
    assert "range of 9" in refusal("no_route", plan, world, "AC", via=["B"], vehicle={"tank": 8})


def test_hours_at_a_stop_come_out_of_the_day():
    route = fastest(drawn("ACB"), via=[{"place": "C", "hours": 9}])
    assert (route.totals.hours, told(route, "stop")) == (28, ["Spend 9 h at C."])


def test_each_leg_can_have_its_own_pace():
    route = fastest(drawn("ACB"), pace="high", via=[{"place": "C", "pace": "low"}])
    assert [step.pace for step in route.steps] == ["low", "high"]


@pytest.mark.parametrize(
    ("avoid", "shut"),
    [
        ({"tiles": [[2, 1], "C"]}, {(2, 1), (2, 0)}),
        ({"terrain": ["Woods"], "tiles": ["C"]}, {(2, 1), (2, 0)}),
        ({"factions": ["RAIDERS"]}, {(2, 1), (2, 0)}),
        ({"near": [{"place": "C", "tiles": 1}]}, {(1, 1), (2, 1), (3, 1), (1, 0), (2, 0), (3, 0)}),
    ],
)
def test_no_route_enters_what_is_avoided(avoid, shut):
    routes = plan(drawn(FIELD, roads="..... ===== .....", **HELD), avoid=avoid).routes
    assert not shut & {tile for route in routes for tile in tiles(route)}


def test_the_party_sits_out_weather_that_it_avoids():
    route = fastest(drawn("AB"), weather=["radiation_storm"], avoid={"weather": ["radiation storm"]})
    assert (route.steps[0].start, route.effects) == (24, [])
    assert "there is shelter here" in told(route, "camp")[0]


def test_a_friendly_faction_gives_no_exposure():
    world = drawn("A.B", factions=".R.")
    hostile, friendly = fastest(world), plan(world, stances={"Raiders": "friendly"})
    assert (hostile.totals.exposure, friendly.routes[0].totals.exposure) == (1, 0)
    assert (hostile.faction_hours, friendly.objectives) == ({"Raiders": 4}, ["hours", "risk"])


def test_a_limit_on_hours_replaces_the_stretch():
    world = drawn("A...B")
    assert max(route.totals.hours for route in plan(world, pace=["low", "high"]).routes) <= 3
    assert plan(world, pace=["low", "high"], limits={"hours": 10}).routes[-1].totals.hours == 10


def test_a_closed_bridge_is_waited_for():
    closure = {"place": "C", "last_day": 2}
    assert fastest(drawn("ACB"), closures=[closure]).totals.hours == 56


def test_secret_ways_need_asking_for():
    world = linked(
        "wasteland", ("AB", {"segments": ["urban"] * 3}), ("AB", {"segments": ["urban"], "hidden": True})
    )
    assert (fastest(world).totals.hours, fastest(world, secrets=True).totals.hours) == (12, 4)


def test_going_nowhere_takes_no_time():
    route = fastest(drawn("AB"), "AA")
    assert (route.totals.hours, route.totals.days, route.steps) == (0, 0, [])


@pytest.mark.parametrize(
    ("terrain", "request_", "says"),
    [
        ("A#B", {}, "nothing passable joins A and B. Choose another place"),
        ("A~B", {"pace": "low"}, "barred at [1, 0], where vehicles cannot ford a river"),
        ("AMB", {"window": {"hours": 5}}, "entering [1, 0] takes 6 h, more than the daily window"),
        ("AwB", {"avoid": {"terrain": ["woods"]}}, "what the party avoids (terrain)"),
        ("ACB", {"closures": [{"place": "C"}]}, "barred at C, where it is closed"),
        ("A.P.....B", {"vehicle": {"tank": 4}}, "the tank runs dry 4 tiles past P; a range of 6 would do"),
        ("A...B", {"vehicle": {"tank": 9, "fuel": 1}}, "setting out with 4 fuel would do"),
        (
            "A...B",
            {"limits": {"days": 1}, "depart": {"time": "07:00"}},
            "within 1 day. The fastest takes 2 days",
        ),
        ("A...B", {"limits": {"hours": 15}}, "The fastest takes 16 hours"),
        ("A...B", {"pace": "low", "limits": {"fuel": 3}}, "A limit of 4 would do"),
    ],
)
def test_no_route_says_why(terrain, request_, says):
    assert says in refusal("no_route", plan, drawn(terrain, pumps="P"), **request_)


@pytest.mark.parametrize(
    ("request_", "says"),
    [
        ({"pace": ["foot", "low"]}, "do not mix"),
        ({"pace": "medum"}, "Did you mean medium?"),
        ({"weather": ["hail"]}, "Choose from: clear"),
        ({"vehicle": {"tank": 4, "fuel": 5}}, "more than the 4"),
        ({"speed": 3}, "speed: is not a known key"),
        ({"routes": 0}, "routes: should be"),
    ],
)
def test_a_bad_request_says_what_to_change(request_, says):
    assert says in refusal("invalid_request", plan, drawn("AB"), **request_)


def test_names_match_in_any_case_and_a_slip_gets_suggestions():
    world = drawn("A.", places=[{"name": "Phoenix", "at": [1, 0]}])
    assert fastest(world, ["a", "PHOENIX"]).totals.hours == 4
    assert "Did you mean Phoenix?" in refusal("unknown_place", plan, world, ["A", "Pheonix"])


def test_a_search_that_is_cut_short_says_so(monkeypatch):
    world = drawn(
        " ".join(["A" + ".wh" * 9, *[".hw." * 7] * 8, "wh." * 9 + "B"]), factions=" ".join(["..RR" * 7] * 10)
    )
    request = {"pace": ["low", "medium", "high"], "weather": ["rain"]}
    monkeypatch.setattr(planner, "Effort", lambda: Effort(10))
    refusal("search_exhausted", plan, world, **request)
    monkeypatch.setattr(planner, "Effort", lambda: Effort(30_000))
    reply = plan(world, **request, tolerance=0)
    assert reply.search.tolerance > 0
    assert any("cut short" in warning for warning in reply.warnings)


def test_a_safer_route_is_still_found_when_only_one_way_can_be_searched(monkeypatch):
    world = drawn(
        " ".join(["A" + ".wh" * 9, *[".hw." * 7] * 8, "wh." * 9 + "B"]), factions=" ".join(["..RR" * 7] * 10)
    )
    request = {"pace": ["low", "medium", "high"], "weather": ["rain"], "routes": 2}
    best, descend = plan(world, **request).routes[-1].totals.risk, winners._descend

    def on_one_way_only(searcher, *terms):
        if searcher.size > 35:
            searcher.effort.left = 0
        return descend(searcher, *terms)

    monkeypatch.setattr(winners, "_descend", on_one_way_only)
    fastest, safest = plan(world, **request).routes
    assert best <= safest.totals.risk < (best + fastest.totals.risk) / 2


@pytest.mark.parametrize("shut", [{"avoid": {"links": ["Wall"]}}, {"closures": [{"link": "Wall"}]}])
def test_a_closed_road_can_be_crossed_but_not_followed(shut):
    road = {"kind": "road", "name": "Wall", "tiles": [[1, 0], [1, 3]]}
    world = drawn(".C. A.B ... .D.", paths=[road])
    # To cross a road that is avoided saves no time.
    assert fastest(world, **shut).totals.hours == (8 if "avoid" in shut else 7)
    assert (fastest(world, "CD").totals.hours, fastest(world, "CD", **shut).totals.hours) == (
        9,
        12 if "avoid" in shut else 11,
    )


def test_no_route_names_the_leg_and_what_would_help():
    step = {"segments": ["urban"]}
    world = linked("wasteland", ("AB", {**step, "one_way": True}), ("AC", {**step, "hidden": True}))
    assert "only the other way between B and A" in refusal("no_route", plan, world, "AA", via=["B"])
    assert "joins A and C. Let the trip use hidden" in refusal("no_route", plan, world, "AC")


@pytest.mark.parametrize("clock", [True, False])
def test_a_limit_on_days_counts_them_as_the_totals_do(clock):
    routes = plan(drawn("A" + "." * 16 + "B"), pace=["low", "high"], limits={"days": 2}, clock=clock).routes
    assert max(route.totals.days for route in routes) == 2


def test_weather_is_known_by_its_other_name():
    assert plan(drawn("AB"), weather=["Dust Storm"]).assumes.weather.startswith("rain")


def test_the_party_has_rations_for_the_night_it_arrives():
    reply = plan(drawn("A.B", "hexcrawl"), party={"rations": 0})
    assert ([step.pace for step in reply.routes[0].steps], reply.warnings) == (["forage", "forage"], [])


def test_a_closure_s_days_need_the_clock():
    reply = plan(drawn("AB"), clock=False, closures=[{"place": "B", "first_day": 2}])
    assert "no days pass" in reply.warnings[0]
