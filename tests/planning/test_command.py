"""`overland plan` and `overland price`."""

import json
import re

import pytest
from typer.testing import CliRunner

import overland
from overland_api.cli.app import build_app

TRIP = ["arizona", "enclave sentius", "PHOENIX"]


def run(*words):
    return CliRunner().invoke(build_app(), list(words), catch_exceptions=False).stdout


def test_the_table_compares_routes_and_says_what_weather_it_assumes():
    shown = " ".join(run("plan", *TRIP, "--weather", "rain").split())
    for words in (
        "Enclave Sentius to Phoenix",
        "weather rain; clear from day 2",
        "Hostiles Surprises",
        "Take Interstate 10",
        "Highway 60",
    ):
        assert words in shown


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        (["--tank", "30", "--pace", "low,high"], {"vehicle": {"tank": 30}, "pace": ["low", "high"]}),
        (
            ["--depart", "day 2 14:30", "--window", "18:00-06:00"],
            {"depart": {"day": 2, "time": "14:30"}, "window": {"start": "18:00", "hours": 12}},
        ),
        (
            ["--party", "scout=true", "--limit", "days=7"],
            {"party": {"scout": True}, "limits": {"days": 7}},
        ),
        (
            ["--avoid", "near=Wickenburg:2", "--via", "70,60"],
            {"avoid": {"near": [{"place": "Wickenburg", "tiles": 2}]}, "via": [[70, 60]]},
        ),
        (["--stance", "raiders=neutral", "--no-clock"], {"stances": {"raiders": "neutral"}, "clock": False}),
    ],
)
def test_json_is_the_library_s_reply_to_the_same_request(words, fields):
    reply = overland.plan(
        overland.load_map("arizona"), {"from": "Enclave Sentius", "to": "Phoenix", **fields}
    )
    assert (
        json.loads(run("plan", *TRIP, *words, "--json"))["routes"] == reply.model_dump(mode="json")["routes"]
    )


def test_an_itinerary_and_a_picture_come_on_request(tmp_path):
    shown = run("plan", *TRIP, "--itinerary", "congress", "--picture", str(tmp_path / "routes.svg"))
    assert "Day 6" in shown
    assert "Congress" in (tmp_path / "routes.svg").read_text(encoding="utf-8")


def test_price_takes_a_route_s_id():
    route = json.loads(run("plan", *TRIP, "--json"))["routes"][1]
    assert (
        json.loads(run("price", *TRIP, "--route", route["id"], "--json"))["routes"][0]["totals"]
        == route["totals"]
    )


def test_a_stop_can_last_whole_days_and_the_legs_are_shown():
    shown = run(
        "plan", "old-forest", "Thistlewick", "Highmarket", "--via", "Tollbridge,days=2", "--routes", "1"
    )
    trip = {
        "from": "Thistlewick",
        "to": "Highmarket",
        "via": [{"place": "Tollbridge", "days": 2}],
        "routes": 1,
    }
    last = overland.plan(overland.load_map("old-forest"), trip).routes[0].legs[1]
    assert f"Tollbridge to Highmarket: {last.distance:g} miles, arriving {last.arrives}." in shown


def test_price_can_say_why_not():
    shown = " ".join(run("price", *TRIP, "--through", "Vulture Mine", "--compare").split())
    assert re.search(r"Your way .* beats it\. .*(Vulture Mine|Raiders' land)", shown)
