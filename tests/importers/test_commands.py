import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from overland.errors import OverlandError
from overland_api.cli.app import build_app

KEY = "Hex;Terrain;Name\n0101;Pine forest;[red]Ash\n0102;Salt marsh;\n0103;Hills;Tor\n"


@pytest.fixture(autouse=True)
def beside_a_hex_key(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key.csv").write_text(KEY)


def run(line):
    result = CliRunner().invoke(build_app(), line, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_from_a_file_to_a_route_in_two_commands():
    report = run("import key.csv")
    assert "1 x 3 tiles" in report and "[--ruleset]" in report
    assert Path("key.preview.png").read_bytes().startswith(b"\x89PNG")
    steps = json.loads(run("plan key.toml [red]Ash 0103 --json"))["routes"][0]["steps"]
    assert [step["to"] for step in steps] == [[0, 1], [0, 2]]


@pytest.mark.parametrize("line", ["import key.csv -o mine.csv", "export three-roads -o mine.csv"])
def test_a_file_is_overwritten_only_when_asked(line):
    Path("mine.csv").write_text("mine")
    with pytest.raises(OverlandError, match="--force"):
        run(line)
    assert Path("mine.csv").read_text() == "mine"
    run(f"{line} --force")
    assert "format" in Path("mine.csv").read_text("utf-8")


def test_export_a_trip():
    run("export old-forest Thistlewick Highmarket --pace forage -o trip.CSV")
    assert ",forage," in Path("trip.CSV").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export old-forest -o a.pdf", "should end in"),
        ("export old-forest Thistlewick -o a.csv", "both FROM and TO"),
        ("export old-forest --via Thistlewick -o a.json", "both FROM and TO"),
        ("export old-forest --pace forage -o a.csv", "no travel options"),
        ("import key.csv -o key.csv --force", "the file being read"),
        ("import key.csv --terrain Hills", 'lacks its "="'),
    ],
)
def test_refusals_write_nothing(line, cause):
    with pytest.raises(OverlandError, match=cause):
        run(line)
    assert [path.name for path in Path().iterdir()] == ["key.csv"]
