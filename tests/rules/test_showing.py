"""`overland rules`, and the same over HTTP."""

import json

import pytest
from typer.testing import CliRunner

from overland.errors import OverlandError
from overland_api.cli.commands.rules import commands
from overland_data import RULESETS, bundled
from service.serving import VALLEY, client_for, ok, refused, written

HOUSE_RULES = """
[rules]
settings.diagonals = "none"
party.detection_bonus.default = 7
terrain.glass = { like = "plains", hours = 7, about = "[bold]Sharp\\u001b[2J" }
"""


@pytest.fixture(scope="module")
def valley(tmp_path_factory):
    return written(tmp_path_factory.mktemp("maps"), VALLEY + HOUSE_RULES)


def run(*words):
    result = CliRunner().invoke(
        commands, list(map(str, words)), catch_exceptions=False, env={"COLUMNS": "400"}
    )
    assert result.exit_code == 0, result.output
    return result.output


def test_the_list_and_each_rulesets_page():
    listed = run()
    for name in bundled(RULESETS):
        assert f"  {name} " in listed
        page = run(name.upper())
        assert all(f"  {ruling['name']} = " in page for ruling in json.loads(run(name, "--json"))["rulings"])
    assert run("arizona") == run("wasteland")


def test_a_maps_page_says_what_differs_in_the_gms_own_words(valley):
    page = " ".join(run(valley).split())
    assert "House rules diagonals = none party.detection_bonus terrain.glass" in page
    assert "diagonals = none Changed from same." in page
    assert "detection_bonus = 7 Changed from 5." in page
    assert "glass hours 7, dc 10, wilds plains_day [bold]Sharp [2J" in page


def test_a_ruleset_file_is_told_from_a_map(tmp_path):
    ours = written(tmp_path, 'extends = "march"\nsettings.night_roll = false', "ours.toml")
    shown = json.loads(run(ours.with_suffix(""), "--json"))
    assert (shown["id"], shown["house_rules"], shown["units"]["distance"]) == (
        "ours",
        ["night_roll = false"],
        "km",
    )


@pytest.mark.parametrize(
    ("words", "advice"),
    [(["hexcrall"], "hexcrawl"), (["arizon"], "arizona"), (["--schema", "x"], "--schema map")],
)
def test_a_slip_gets_advice(words, advice):
    with pytest.raises(OverlandError, match=advice):
        run(*words)


def test_http_gives_what_the_command_prints(valley):
    with client_for(valley.parent, valley) as gm:
        for path, words in {
            "rulesets": ["--json"],
            "rulesets/hexcrawl": ["hexcrawl", "--json"],
            "maps/valley/rules": [valley, "--json"],
            "schemas/map": ["--schema", "map"],
        }.items():
            assert ok(gm.get(f"/v1/{path}")) == json.loads(run(*words))
        assert "Did you mean march?" in refused(gm.get("/v1/rulesets/marsh"), 404, "unknown_ruleset")


def test_options_say_what_a_form_needs():
    party = {option["name"]: option for option in json.loads(run("hexcrawl", "--json"))["party"]}
    assert [party[name]["kind"] for name in ("speed", "mount", "naturewalk", "rail")] == [
        *("whole", "choice", "choices", "flag")
    ]
    assert (party["speed"]["least"], party["speed"]["most"]) == (1, 100)
    assert party["mount"]["choices"][:2] == ["none", "steed"]
