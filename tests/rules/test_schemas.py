"""The JSON Schemas that editors use."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from overland.present.exports.file_schemas import file_schema
from overland_data import MAPS, RULESETS, bundled

PUBLISHED = Path(__file__).parents[2] / "schemas"
SCHEMAS = {kind: file_schema(kind) for kind in ("map", "ruleset")}
MAP = 'format = 1\nname = "Test"\n'


def faults(kind, text):
    return [error.json_path for error in Draft7Validator(SCHEMAS[kind]).iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("kind", SCHEMAS)
def test_the_published_schema_is_valid_and_current(kind):
    Draft7Validator.check_schema(SCHEMAS[kind])
    is_current = json.loads((PUBLISHED / f"{kind}.schema.json").read_bytes()) == SCHEMAS[kind]
    assert is_current, f"Run: overland rules --schema {kind} > schemas/{kind}.schema.json"


@pytest.mark.parametrize(("kind", "folder"), [("map", MAPS), ("ruleset", RULESETS)])
def test_every_bundled_file_fits(kind, folder):
    found = {name: faults(kind, path.read_text("utf-8")) for name, path in bundled(folder).items()}
    assert len(found) >= 5
    assert found == {name: [] for name in found}


def test_house_rules_may_be_partial_and_name_settings():
    rules = 'schedule.hours = 12\nchecks.camp = "$corners"\nmounts.steed.swim = 2\nsettings.ours = 1'
    assert faults("ruleset", f'extends = "wasteland"\n{rules}') == []
    assert faults("map", f"{MAP}[rules]\n{rules}") == []
    assert set(faults("ruleset", rules)) == {"$"}


@pytest.mark.parametrize(
    ("kind", "text", "key"),
    [
        ("ruleset", 'extends = "wasteland"\nsettings.diagonals = "no"', "$.settings.diagonals"),
        ("ruleset", 'extends = "march"\nsettings.hostile_percent = 101', "$.settings.hostile_percent"),
        ("ruleset", 'extends = "march"\nchecks.camp = "yes"', "$.checks.camp"),
        ("ruleset", 'extends = "march"\nschedule.houres = 8', "$.schedule"),
        ("ruleset", 'extends = "march"\ntables.x.rows = [{ kind = "hostile" }]', "$.tables.x.rows[0]"),
        ("map", f'{MAP}rules.settings.corners = "no"', "$.rules.settings.corners"),
        ("map", f'{MAP}grid = "round"', "$.grid"),
        ("map", f'{MAP}places = [{{ name = "A", at = [0, -1] }}]', "$.places[0].at"),
        ("map", f'{MAP}links = [{{ to = "A", days = 1 }}]', "$.links[0]"),
    ],
)
def test_an_editor_would_mark_the_mistake(kind, text, key):
    assert faults(kind, text) == [key]
