import json

import pytest
from typer.testing import CliRunner

from overland.costs.world import load_map
from overland.errors import OverlandError
from overland_api.cli.commands.maps import commands


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    result = CliRunner().invoke(commands, line, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_new_then_check_then_draw(tmp_path):
    run("new my-land --size 30X20 --seed 4 --grid HEX-odd-q --ruleset hexcrawl")
    found = json.loads(run("check my-land.toml --json"))
    assert (found["name"], found["width"], found["height"], found["tiles"]) == ("My Land", 30, 20, 600)
    run("draw my-land.toml -o land.PNG --size 300")
    assert (tmp_path / "land.PNG").read_bytes().startswith(b"\x89PNG")


def test_new_replaces_a_file_only_when_asked(tmp_path):
    (tmp_path / "mine.toml").write_text("precious", encoding="utf-8")
    with pytest.raises(OverlandError, match="--force"):
        run("new mine.toml")
    with pytest.raises(OverlandError, match="limit"):
        run("new mine.toml --force --size 2000x2000")
    assert (tmp_path / "mine.toml").read_text(encoding="utf-8") == "precious"
    run("new mine.toml --force")
    assert load_map("mine.toml").atlas.width == 40


def test_a_new_map_finds_its_house_rules_from_another_folder(tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "ours.toml").write_text('format = 1\nname = "Ours"\nextends = "march"\n', encoding="utf-8")
    run("new maps/home.toml --ruleset ours.toml --seed 1")
    assert load_map("maps/home.toml").rules.ruleset.name == "Ours"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("new a.toml --size big", "such as 40x25"),
        ("new a.toml --grid hex", "hex-odd-q"),
        ("new a.toml --ruleset wastland", "wasteland"),
        ("draw arizona -o a.gif", ".png or .svg"),
        ("draw arizona -o a.png --size 9", "from 200 to 3000"),
    ],
)
def test_refusals_say_what_to_change_and_write_nothing(line, advice, tmp_path):
    with pytest.raises(OverlandError, match=advice):
        run(line)
    assert not list(tmp_path.iterdir())


def test_a_map_with_a_terrain_to_fill_in_fails_but_is_still_counted(tmp_path):
    text = 'format = 1\nname = "M"\ngrid = "square"\nlegend = { a = "" }\nlayers = { terrain = "aaa" }'
    (tmp_path / "m.toml").write_text(text, encoding="utf-8")
    result = CliRunner().invoke(commands, "check m.toml --json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["tiles"]) == (1, 3)
    assert "is still to be filled in" in found["faults"][0]
