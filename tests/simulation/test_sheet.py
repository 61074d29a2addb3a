"""Session sheets and handouts, in the library, on the command line and over HTTP."""

import csv
import io
import json
import re

import pytest
from typer.testing import CliRunner

from overland.costs.world import load_map, parse_map
from overland.errors import OverlandError
from overland.play.sheets.session import prep
from overland.players.handout import render_handout
from overland.present.documents.sheet import render_sheet
from overland.present.documents.sheet_lines import lines_of
from overland.routes.planner import plan, price
from overland_api.cli.app import build_app
from overland_data import RULESETS, bundled
from rules.travelling import links, tiles
from service.serving import TRIP, VALLEY, client_for, written
from simulation.playing import AB, PHOENIX, table

ROADS = load_map("three-roads")


def checks_of(route, spare=(False, True)):
    return [check for day in route.days if day.spare in spare for check in day.checks]


def test_the_three_roads_get_their_192_d12s():
    sheet = prep(ROADS, {**PHOENIX, "seed": 3})
    assert {route.name: len(route.days) for route in sheet.routes} == {
        "Congress": 9,
        "Highway 60": 12,
        "Interstate 10": 11,
    }
    assert sum(len(check.dice) for route in sheet.routes for check in checks_of(route)) == 192
    for route, rating in zip(sheet.routes, (8, 4, 6), strict=True):
        for check in checks_of(route):
            face = check.dice[0].face
            assert (check.encounter, check.hostile) == (face < rating, face < rating and face % 2 == 1)
            assert bool(check.entry) == check.encounter
    assert len({tuple(check.dice[0].face for check in route.days[5].checks) for route in sheet.routes}) == 3


def test_more_days_change_nothing_before_them_and_another_seed_does():
    short, long, other = (
        prep(ROADS, {**PHOENIX, "seed": seed, "more_days": more}) for seed, more in ((3, 0), (3, 4), (4, 0))
    )
    assert [route.days for route in short.routes] == [route.days[:-4] for route in long.routes]
    assert short.routes[0].days != other.routes[0].days


def test_no_entry_comes_twice_while_another_is_unseen_and_routes_start_with_their_own():
    routes = prep(ROADS, {**PHOENIX, "seed": 3}).routes
    deck = ROADS.rules.ruleset.procedure.entries["friendly_creature"]
    met, foes = (
        [[check.entry for check in checks_of(route) if check.kind == kind] for route in routes]
        for kind in ("friendly_creature", "hostile_creature")
    )
    assert all(len(set(entries)) == min(len(entries), len(deck)) for entries in met)
    assert not set(met[0][:4]) & set(met[1][:4])
    assert sum(len(set(own)) for own in foes) == len(set().union(*foes))


def test_the_sheet_is_the_route_priced_under_its_weather():
    world = tiles("wasteland", "plains woods " * 10)
    (route,) = prep(world, {**AB, "seed": 2, "routes": 1, "weather": ["heavy_storm"]}).routes
    weather = [day.weather[0] for day in route.days]
    assert (weather[0].name, weather[0].die) == ("heavy_storm", None)
    assert all((spell.name == "clear") == (spell.die.face <= 12) for spell in weather[1:])
    again = price(world, {**AB, "route": route.id, "weather": [spell.name for spell in weather]}).routes[0]
    assert route.rolled == again.totals
    checks = checks_of(route, [False])
    assert [check.at for check in checks] == [step.to for step in again.steps]
    assert (checks[0].terrain, checks[0].dc) == ("woods", 15 + 4 + 2 * (checks[0].light == "dawn"))
    for day in route.days:
        assert {check.weather for check in day.checks} == {day.weather[0].name}


def test_a_day_lists_the_other_tests_that_are_due():
    drive = {**AB, "pace": "high", "weather": ["heavy_storm"]}
    assert prep(tiles("wasteland", "plains " * 3), drive).routes[0].days[0].tests == ["2 x Pilot Test, DC 12"]
    march = {**AB, "pace": "normal", "window": {"hours": 10}}
    saves = prep(links("fifth-edition", "miles = 30"), march).routes[0].days[0].tests
    assert saves == ["Constitution save, DC 11", "Constitution save, DC 12"]


def test_a_test_with_a_line_of_its_own_is_not_listed_again():
    trip = {**AB, "pace": "normal", "window": {"hours": 9}}
    assert render_sheet(links("fifth-edition", "miles = 27"), trip, "markdown").count("save, DC 11") == 1


def test_quiet_stretches_fold():
    world = tiles("wasteland", "plains " * 5, more=table("nothing"))
    (line,) = lines_of(prep(world, {**AB, "seed": 1, "weather": ["clear"]}).routes[0].days[0], True)
    assert (line.when, line.text, line.test) == (
        "10:00\N{EN DASH}22:00",
        "4 quiet checks",
        "DC 12, 10, 10, 10",
    )


def test_encounter_distance_and_the_way_of_a_lost_party():
    (route,) = prep(links("march", 'km = 60, activity = 10, terrain = "rough"'), {**AB, "seed": 1}).routes
    distances = [int(check.distance.removesuffix(" m")) for check in checks_of(route)]
    assert 10 <= min(distances) < max(distances) <= 100
    world = tiles("hexcrawl", "forest " * 12, grid="hex-odd-q", more=table("lost"))
    compass = ["north", "north-east", "south-east", "south", "south-west", "north-west"]
    entered = [
        check for check in checks_of(prep(world, {**AB, "seed": 1}).routes[0]) if check.trigger == "enter"
    ]
    ways = re.findall(r"strikes? out (\S+) \(d6: (\d)", " ".join(check.follow_up or "" for check in entered))
    assert ways and all(way == compass[int(face) - 1] for way, face in ways)


@pytest.mark.parametrize("name", sorted(bundled(RULESETS)))
def test_every_ruleset_has_a_sheet_in_every_format(name):
    world = links(name, "miles = 90")
    trip = {**AB, "seed": 5, "only": ["1"]}
    checks = checks_of(prep(world, trip).routes[0])
    rows = list(csv.DictReader(io.StringIO(render_sheet(world, trip, "csv"))))
    assert [row["entry"] for row in rows if row["entry"]] == [check.entry for check in checks if check.entry]
    assert render_sheet(world, trip, "markdown").count("- [ ]") == sum(c.kind != "nothing" for c in checks)
    page = render_sheet(world, trip, "html")
    assert re.findall(r'(?:src|href)="(\w+):', page) == ["data"]


def test_a_gms_words_stay_text():
    entry = "=1+1 <b>|*x*"
    rows = f'[rules.tables.standard]\nrows = [{{ upto = 1, kind = "hostile", entries = ["{entry}"] }}]'
    world = tiles("wasteland", "plains plains", more=rows)
    assert "=1+1 &lt;b&gt;" in render_sheet(world, AB, "html")
    assert r"=1+1 \<b\>\|\*x\*" in render_sheet(world, AB, "markdown")
    assert f",'{entry}," in render_sheet(world, AB, "csv")


SECRETS = """note = "SECRET note"
[[places]]
name = "SECRET den"
at = [2, 0]
hidden = true
[[links]]
name = "SECRET tunnel"
from = "A"
to = "B"
segments = ["urban"]
hidden = true
[[routes]]
name = "SECRET way"
from = "A"
to = "B"
via = [[0, 1]]
hidden = true
[[routes]]
name = "High road"
from = "A"
to = "B"
via = [[2, 0]]
rumour = "Windy."
[factions.cult]
name = "SECRET cult"
symbol = "C"
hidden = true
"""


def test_the_handout_has_the_options_and_no_secret():
    world = tiles("wasteland", "plains " * 6, "plains " * 6, factions="..CC..\n......", more=SECRETS)
    trip = {**AB, "secrets": True}
    sheet = render_sheet(world, trip, "markdown")
    assert all(f"SECRET {what}" in sheet for what in ("note", "den", "tunnel", "way", "cult"))
    for format in ("markdown", "html"):
        handout = re.sub(r'src="[^"]*"', "", render_handout(world, trip, format))
        assert "A. High road: 1 day 4 h" in handout and "Windy." in handout
        assert not re.search(r"SECRET|DC|Safest|d20|Seed", handout)


def test_a_sheet_needs_a_clock_and_has_a_limit():
    for world, request, why in (
        (ROADS, {**PHOENIX, "clock": False}, "day by day"),
        (links("activity", "days = 300"), AB, "in parts"),
    ):
        with pytest.raises(OverlandError, match=why):
            prep(world, request)


def test_the_command_line(tmp_path):
    app = build_app()

    def overland(command, *options):
        result = CliRunner().invoke(
            app,
            [command, "three-roads", "Enclave Sentius", "Phoenix", *map(str, options)],
            catch_exceptions=False,
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    assert re.search(r"encounters +21.00 .*\u2588", overland("odds", "--route", "1"))
    assert "By the deadline: 100%" in overland("simulate", "--deadline", "6 days", "--weather", "Roll")
    late, timely = (
        overland("simulate", "--no-procedure", "--deadline", f"day 6 {it}") for it in ("19:59", "20:00")
    )
    assert "By the deadline: 0%" in late and "By the deadline: 100%" in timely
    assert "Congress is first in 100% of trips." in overland("compare", "--no-procedure")
    bring = json.loads(overland("simulate", "--json", "--per-fight", "arrows=3"))["supplies"]["items"]
    assert bring[-1]["name"] == "arrows"
    files = ["-o", tmp_path / "a.md", "-o", tmp_path / "a.csv", "--handout", tmp_path / "b.html"]
    (seed,) = set(re.findall(r"seed (\d+)", overland("prep", *files)))
    note = (tmp_path / "a.md").read_text("utf-8")
    assert overland("prep", "--seed", seed) == note.replace("![The routes on the map](a-map.png)\n\n", "")
    for options, why in ((files, "--force"), (["-o", "a.pdf"], "End the name"), (["--seed", "-1"], "seed")):
        with pytest.raises(OverlandError, match=why):
            overland("prep", *options)


DETOURS = VALLEY.replace("[[5, 0]]", "[[0, 0], [11, 0]]").replace("[[5, 6]]", "[[0, 6], [11, 6]]")


def test_a_sheet_has_the_maps_own_routes_and_names_the_proposals_left_out():
    world, trip = parse_map(DETOURS, "valley"), {**TRIP, "seed": 1}
    offered = [route.name for route in plan(world, TRIP).routes]
    proposed = [name for name in offered if name not in ("North way", "South way")]
    sheet, whole = prep(world, trip), prep(world, {**trip, "only": ["All"]})
    assert sorted(route.name for route in sheet.routes) == ["North way", "South way"]
    assert proposed and "; ".join(proposed) in sheet.warnings[-1]
    assert ([route.name for route in whole.routes], whole.warnings) == (offered, sheet.warnings[:-1])
    unnamed = parse_map(DETOURS.partition("[[routes]]")[0], "valley")
    assert [it.id for it in prep(unnamed, trip).routes] == [it.id for it in plan(unnamed, TRIP).routes]


def test_a_link_that_is_rounded_up_is_counted_in_segments():
    (route,) = prep(links("pointcrawl", 'miles = 10, terrain = "mountains"'), {**AB, "seed": 1}).routes
    assert checks_of(route)[0].place.endswith(", 1 of 4 segments")


def test_over_http(tmp_path):
    with client_for(tmp_path, written(tmp_path)) as client:

        def post(call, **body):
            return client.post(f"/v1/maps/valley/{call}", json={**TRIP, **body})

        route = post("plan").json()["routes"][-1]
        assert post("odds", route=route["id"]).json()["trip"]["surprised"]["mean"] == pytest.approx(
            route["totals"]["risk"]
        )
        first = post("simulate", route=route["id"], weather="roll", trials=500).json()
        assert {"mean", "stderr", "p10", "p50", "p90", "histogram"} <= first["metrics"]["risk"].keys()
        assert (
            post("simulate", route=route["id"], weather="roll", trials=500, seed=first["seed"]).json()
            == first
        )
        assert post("simulate", trials=10**7).json()["code"] == "too_large"
        assert len(post("compare", only=[route["id"], "North way"], trials=100).json()["routes"]) == 2
        assert post("prep", only=[route["id"]]).json()["routes"][0]["name"] == route["name"]
        assert post("prep?format=csv").headers["content-type"].startswith("text/csv")
        assert "Said to be quiet." in post("handout").text


@pytest.mark.parametrize("roads", ["..", "=="])
def test_a_check_part_way_into_a_tile_has_the_gm_s_name_for_its_terrain(roads):
    world = parse_map(
        """
        format = 1
        name = "Fen"
        ruleset = "fifth-edition"
        grid = "square"
        scale = "18 miles"
        legend = { p = "Downs", f = "Fen" }
        terrains = { Downs = "normal", Fen = "difficult" }
        layers = { terrain = "pf", roads = "ROADS" }
        places = [{ name = "A", at = [0, 0] }, { name = "B", at = [1, 0] }]
        """.replace("ROADS", roads),
        "fen",
    )
    assert {check.terrain for check in checks_of(prep(world, {**AB, "seed": 1}).routes[0])} == {"Fen"}
