"""`overland tables`, and an imported table in play."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

import overland
from overland.errors import OverlandError
from overland_api.cli.app import build_app
from tables.pasting import MARCHES, WASTES, pasted

TABLE = "2d6,Encounter\n2-6,2d4 wolves\n7-12,A pedlar\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wood.csv").write_text(TABLE)
    Path("marches.toml").write_text(MARCHES)
    app = build_app()
    return lambda line, **how: CliRunner().invoke(app, f"tables {line}", catch_exceptions=False, **how).output


def test_importing_keeps_the_files_own_words_and_can_be_done_again(run):
    report = run("import wood.csv --map marches.toml --for Barrows")
    assert re.search(r"2-6 +41.7% +hostile +2d4 wolves", report)
    assert "Every row counts as hostile" in report
    run("import - --map marches.toml --for Barrows --peaceful pedlar", input=TABLE)
    text = Path("marches.toml").read_text()
    assert [line for line in MARCHES.splitlines() if line not in text.splitlines()] == []
    assert text.endswith('{ upto = 12, kind = "neutral", entries = ["A pedlar"] },\n]\n')
    (shown,) = json.loads(run("show marches.toml barrows --json"))["tables"]
    assert (shown["hostile"], shown["where"]) == (15 / 36, "Rolled in the zone Barrows.")


def test_deleting_a_table_leaves_the_file_as_it_was_before(run):
    run("import wood.csv --map marches.toml --for Barrows")
    with pytest.raises(OverlandError, match="barrows"):
        run("delete marches.toml barows")
    assert run("delete marches.toml Barrows") == "Wrote marches.toml.\n"
    assert Path("marches.toml").read_text().split() == MARCHES.split()


def test_nothing_is_written_after_a_fault_or_a_dry_run(run):
    run("import wood.csv --map marches.toml --for forest --dry-run")
    with pytest.raises(OverlandError, match="row 2: There is a gap"):
        run("import wood.csv --map marches.toml --for forest --dice d12")
    assert Path("marches.toml").read_text() == MARCHES


def test_a_file_that_would_lose_its_comments_is_not_rewritten_unasked(run):
    Path("marches.toml").write_text(
        text := MARCHES.replace("format = 1", "format = 1\nrules = { settings = {} }")
    )
    with pytest.raises(OverlandError, match="drops its comments"):
        run("import wood.csv --map marches.toml --for forest")
    assert Path("marches.toml").read_text() == text
    run("import wood.csv --map marches.toml --for forest -o copy.toml")
    assert "Rolled in Forest" in run("show copy.toml forest")


def test_a_bundled_map_gets_a_copy(run):
    assert "Wrote three-roads.toml" in run("import wood.csv --map three-roads --for everywhere")
    assert "2d4 wolves" in run("show three-roads.toml standard")


def test_an_imported_table_in_a_plan_a_simulation_a_sheet_and_a_journey(tmp_path):
    with_road = WASTES.replace("[layers]", '[layers]\nroads = "...====..."')
    imported = pasted(TABLE, into=with_road, areas=["forest"], hostile=["wolves"])
    (tmp_path / "wastes.toml").write_text(imported.text)
    world, trip = overland.load_map(tmp_path / "wastes.toml"), {"from": "A", "to": "B"}
    assert overland.plan(world, trip).routes[0].expected.hostile == pytest.approx(6 * 15 / 36)
    hostile = overland.simulate(world, {**trip, "seed": 1, "trials": 4_000}).metrics["hostile"]
    assert hostile.mean == pytest.approx(6 * 15 / 36, abs=4 * hostile.stderr)

    checks = [
        check for day in overland.prep(world, {**trip, "seed": 1}).routes[0].days for check in day.checks
    ]
    journey = overland.Journey.start(world, {**trip, "seed": 1})
    while not journey.view().arrived:
        journey.advance()
    played = [line.check for line in journey.view().log if line.check]
    for made in (checks, played):
        assert {check.hostile for check in made} == {True, False}
        for check in made:
            assert [die.sides for die in check.dice] == [6, 6]
            is_wolves = sum(die.face for die in check.dice) <= 6
            assert re.fullmatch("[2-8] wolves" if is_wolves else "A pedlar", check.entry)


def test_the_nights_check_uses_the_night_column(tmp_path):
    text = "Forest\nd2,Day,Night\n1,d4 deer,Owls\n2,Elk,d4 bats"
    every_check = MARCHES + "[rules.settings]\ndefault_activity = 20\n"
    (tmp_path / "marches.toml").write_text(pasted(text, into=every_check).text)
    sheet = overland.prep(overland.load_map(tmp_path / "marches.toml"), {"from": "A", "to": "B", "seed": 1})
    checks = [check for day in sheet.routes[0].days for check in day.checks]
    assert {check.trigger == "camp" for check in checks} == {True, False}
    for check in checks:
        assert re.fullmatch(
            "Owls|1 bat|[2-4] bats" if check.trigger == "camp" else "[1-4] deer|Elk", check.entry
        )
