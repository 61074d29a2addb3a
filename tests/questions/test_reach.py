from dataclasses import replace

import pytest

from overland import load_map, reach
from overland.limits import LIMITS
from overland.present.drawing.answers import draw_reach
from planning.drawn import random_map
from questions.asking import drawn, everywhere, fastest, hours, refusal, small_map, some_travel, strip

SPOTS = [*((x, y) for x in range(5) for y in range(4)), "F"]


def found(answer):
    return {(x, y): after for x, y, after in answer.tiles} | {n: h for n, h in answer.places if n == "F"}


@everywhere()
def test_reach_is_where_a_plan_arrives_in_time(ruleset, seed):
    world = small_map(ruleset, seed)
    travel = some_travel(world, seed)
    plans = {spot: route.totals for spot in SPOTS if (route := fastest(world, "A", spot, **travel))}
    middle = sorted(totals.hours for totals in plans.values())[len(plans) // 2]
    for bound, most in (
        ("hours", middle),
        ("hours", max(0, middle - 0.01)),
        ("days", 1),
        ("days", 3),
        ("days", 900),
    ):
        wanted = {spot: totals.hours for spot, totals in plans.items() if getattr(totals, bound) <= most}
        answer = reach(world, {**travel, "from": "A", bound: most})
        assert found(answer) == wanted
        assert answer.bands[-1].hours >= max(wanted.values())
        assert len(answer.bands) <= 8


@everywhere(1)
def test_reach_passes_the_stops_first(ruleset, seed):
    world, via = small_map(ruleset, seed), ["C", "E"]
    wanted = {spot: after for spot in SPOTS if (after := hours(world, "A", spot, via=via))}
    assert found(reach(world, {"from": "A", "via": via, "days": 900})) == wanted


@pytest.mark.parametrize("limits", [{"risk": 0.02}, {"fuel": 2}, {"hours": 1}])
def test_reach_keeps_to_a_plans_limits(limits):
    world, request = small_map("wasteland", 0), {"vehicle": {"tank": 9}, "limits": limits}
    wanted = {spot: after for spot in SPOTS if (after := hours(world, "A", spot, **request)) is not None}
    assert 1 < len(wanted) < 20
    assert found(reach(world, {**request, "from": "A", "days": 900})) == wanted


def test_nightfall_is_when_the_light_goes_however_long_the_window():
    world = strip(9)
    assert reach(world, {"from": "A"}).tiles == [(x, 0, 4 * x) for x in range(5)]
    late = {"from": "A", "until": "nightfall", "depart": {"time": "13:00"}, "window": {"hours": 24}}
    assert reach(world, late).tiles == [(0, 0, 0), (1, 0, 4), (2, 0, 8)]


def test_this_tank_counts_on_no_pump():
    world, request = strip(12, E=2), {"from": "A", "vehicle": {"tank": 5, "fuel": 3}}
    assert len(reach(world, {**request, "until": "empty_tank"}).tiles) == 4
    assert len(reach(world, {**request, "days": 9}).tiles) == 8
    assert "full tank" in reach(world, {**request, "from": "E", "until": "empty_tank"}).warnings[0]
    assert "tank" in refusal(reach, world, {"from": "A", "until": "empty_tank"})


def test_places_links_and_bands():
    answer = reach(strip(14, C=4, D=5), {"from": "A", "days": 2, "depart": {"day": 3}})
    assert answer.places == [("A", 0), ("C", 16), ("D", 28)]
    assert answer.arrives["D"] == "day 4, 10:00"
    assert [(band.name, band.hours) for band in answer.bands] == [("Day 3", 16), ("Day 4", 40)]
    tunnel = reach(small_map("pointcrawl", 0), {"from": "F", "hours": 6})
    assert [(point.link, point.segment, after) for point, after in tunnel.on_links] == [
        ("Tunnel", 1, 3),
        ("Tunnel", 2, 6),
    ]


def test_secrets_stay_out_unless_asked_for():
    world = strip(3, '[[places]]\nname = "Cache"\nat = [1, 0]\nhidden = true')
    assert "Cache" not in reach(world, {"from": "A"}).model_dump_json()
    assert ("Cache", 4) in reach(world, {"from": "A", "secrets": True}).places


@pytest.mark.parametrize(("name", "start"), [("arizona", "Phoenix"), ("old-forest", "Thistlewick")])
def test_the_picture_names_each_band(name, start):
    world = load_map(name)
    picture = draw_reach(world, reach(world, {"from": start, "days": 2}), "svg", size=600).decode()
    assert "Day 1" in picture and "Day 2" in picture and "Day 3" not in picture


def test_refusals(monkeypatch):
    assert "to" in refusal(reach, strip(3), {"from": "A", "to": "B"})
    assert "days" in refusal(reach, strip(3), {"from": "A", "days": LIMITS.trip_days + 1})
    assert "last day" in refusal(reach, small_map("activity", 0), {"from": "A", "limits": {"risk": 1}})
    monkeypatch.setattr("overland.questions.reach.LIMITS", replace(LIMITS, reach_tiles=3))
    field = drawn("wasteland", ["..", ".."], {"A": [0, 0]}, {".": "plains"})
    assert "fewer" in refusal(reach, field, {"from": "A"}, "too_large")


@pytest.mark.parametrize("seed", range(21))
def test_the_sweep_arrives_when_the_label_search_does(seed, monkeypatch):
    ruleset = ("wasteland", "hexcrawl", "wasteland", "march", "wasteland", "pointcrawl", "activity")[seed % 7]
    world = random_map(seed, ruleset, 14, 9, ("square", "hex-odd-q")[seed % 2])
    request = {**some_travel(world, seed), "from": "A", "days": (3, 900, 900)[seed % 3]}
    if ruleset == "wasteland":
        request |= {
            "vehicle": {"tank": 7 + seed % 5, "fuel": 7},
            "window": {"start": "05:00", "hours": 4 + seed % 13},
        }
    swept = reach(world, request)
    monkeypatch.setattr("overland.questions.spreading._can_be_swept", lambda trip: False)
    assert swept.tiles == reach(world, request).tiles


def test_a_sweep_that_outgrows_its_room_is_refused(monkeypatch):
    monkeypatch.setattr("overland.routes.finding.searcher.LIMITS", replace(LIMITS, search_labels=10))
    world = random_map(0, "wasteland", 120, 60)
    assert "fewer days" in refusal(reach, world, {"from": "A", "days": 900}, "search_exhausted")
