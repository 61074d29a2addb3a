"""The manual's own ruleset, as it is and with the slips that a GM makes in it."""

import re

import pytest

import overland
from manual import ROOT
from overland.present.checking.check import check

RULES, VALE = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/own-ruleset.md").read_text("utf-8"), re.S)
TRIP = {"from": "Ash", "to": "Birch"}
CALENDAR = """
[calendar]
weekdays = ["Moonday", "Restday"]
months = [{ name = "Frost", days = 30, season = "winter" }]
today = "%s"
"""


@pytest.fixture
def vale(tmp_path):
    def load(old="", new="", today="1 Frost"):
        assert old in RULES
        (tmp_path / "wayfarer.toml").write_text(RULES.replace(old, new), "utf-8")
        (tmp_path / "vale.toml").write_text(VALE + CALENDAR % today, "utf-8")
        return overland.load_map(tmp_path / "vale.toml")

    return load


def test_rough_ground_costs_more_miles_of_march_but_is_no_further(vale):
    moor = overland.plan(vale(), TRIP).routes[1]
    assert (moor.distance.amount, moor.movement.amount) == (25, 50)
    legs = [it.text for day in moor.itinerary for it in day.entries if it.kind == "leg"]
    assert [it.split()[0] for it in legs] == ["10", "10", "5"]


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("upto = 6", "upto = 2", 'Row 2 of the table "wilds" never comes up.'),
        ('set = "2/3"', "set = 66", 'The modifier "walking" sets notice to 66, which is certain.'),
        ("daily = true", "", "No encounter is rolled on the way."),
        ('pace = "hurry"', 'season = "wintr"', 'The rules test for "wintr". Did you mean winter?'),
    ],
)
def test_check_warns_of_rules_that_load_but_do_nothing(vale, old, new, warning):
    assert check(vale()).warnings == []
    (told,) = check(vale(old, new)).warnings
    assert told.startswith(warning)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ({"old": "[kinds]", "new": '[supplies.oil]\ndaily = "1d4"\n[kinds]'}, 'a fraction such as "1/2"'),
        ({"old": 'table = [{ name = "everywhere", set = "wilds" }]'}, 'Add table = [{ name = "everywhere"'),
        ({"today": "Monday 28 Frost 412"}, "Did you mean Moonday?"),
    ],
)
def test_a_refusal_says_what_to_write(vale, slip, advice):
    with pytest.raises(overland.OverlandError, match=re.escape(advice)):
        overland.plan(vale(**slip), TRIP)
