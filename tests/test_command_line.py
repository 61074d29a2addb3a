"""What holds for every command."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from overland.present.exports.file_schemas import file_schema
from overland_api.cli.app import build_app
from service.serving import written

DRAWING = {
    "draw": ["-o"],
    "order": ["Vault", "Town", "3,0", "--picture"],
    "plan": ["Vault", "Town", "--picture"],
    "price": ["Vault", "Town", "--route", "North way", "--picture"],
    "race": ["Vault", "Town", "0,0", "--picture"],
    "reach": ["Vault", "--picture"],
    "what-if": ["Vault", "Town", "--place", "5,0", "--picture"],
}


def run(*words):
    return CliRunner().invoke(build_app(), list(map(str, words)))


def test_the_version():
    assert run("--version").output == f"Overland {version('overland')}\n"


def test_each_command_that_draws_is_tested_below():
    commands = get_command(build_app()).commands
    drawing = {name for name, it in commands.items() if any("--picture" in each.opts for each in it.params)}
    assert drawing == DRAWING.keys() - {"draw"}


@pytest.mark.parametrize("command", DRAWING)
def test_a_picture_overwrites_a_file_only_with_force(command, tmp_path):
    picture = written(tmp_path, "Hours of work.", "mine.svg")
    words = [command, written(tmp_path), *DRAWING[command], picture]
    assert "--force" in run(*words).exception.detail
    assert picture.read_text() == "Hours of work."
    assert (run(*words, "--force").exception, b"<svg" in picture.read_bytes()) == (None, True)


def test_a_schema_from_the_real_command_has_its_descriptions():
    script = "from overland_api.cli.app import main; main()"
    printed = subprocess.check_output([sys.executable, "-c", script, "rules", "--schema", "map"])
    assert json.loads(printed) == file_schema("map")
    assert "description" in file_schema("map")["properties"]["scale"]


@pytest.mark.parametrize(("heading", "key"), [("Surprises", "risk"), ("hostile-land", "exposure")])
def test_an_objective_may_be_given_by_its_heading(heading, key):
    trip = ["plan", "arizona", "Enclave Sentius", "Phoenix"]
    by_heading, by_key = (run(*trip, "--prefer", it, "--limit", f"{it}=1") for it in (heading, key))
    assert (by_heading.exit_code, by_heading.output) == (0, by_key.output)
    assert "Not on offer: Congress." in by_heading.output
