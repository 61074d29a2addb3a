"""Map and ruleset files as people type them."""

import pytest

from overland.costs.world import parse_map
from overland.errors import OverlandError
from overland.rules.loading import parse_ruleset
from overland_data import RULESETS

CLEAN = """format = 1
name = "Côte"
about = "km = 1,5 “as typed”\u00a0here"
ruleset = "march"
[[places]]
name = "A"
position = [1,5]
[[places]]
name = "B"
[[links]]
from = "A"
to = "B"
km = 12.5
"""
SLIPS = {
    "decimal comma": lambda text: text.replace("12.5", "12,5 # far"),
    "curly quotes": lambda text: text.replace('"Côte"', "“Côte”"),
    "hard spaces": lambda text: text.replace("name = ", "name\u00a0=\u00a0"),
    "title": lambda text: "The GM's map, 2nd draft\n\n" + text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "capitals": lambda text: text.replace("[[links]]\nfrom", "[[Links]]\nFROM"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_gives_the_same_map(slip):
    assert parse_map(SLIPS[slip](CLEAN), "a").atlas.file == parse_map(CLEAN, "a").atlas.file


def test_a_ruleset_in_other_letter_case():
    clean = (RULESETS / "march.toml").read_text("utf-8")
    typed = clean.replace('steps = "continue"', 'Steps = " CONTINUE"')
    assert typed != clean
    assert parse_ruleset(typed).ruleset == parse_ruleset(clean).ruleset


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("12.5", "1,250", "line 13.*1250 or 1.25"),
        ('"Côte"', "Côte", "line 2.*in quotes"),
        ("12.5", "12,5\nmils = 3", "line 14.*mils"),
    ],
)
def test_what_cannot_be_mended_is_named(old, new, cause):
    with pytest.raises(OverlandError, match=cause):
        parse_map(CLEAN.replace(old, new), "a")


@pytest.mark.parametrize(
    "more",
    ["a." * 50_000 + "a = 1", "[" + '"a" . ' * 50_000 + "a]", "\n" * 2_000_001, "a = [" + "1," * 5_000_001],
    ids=["dotted key", "dotted table", "lines", "items"],
)
def test_a_file_that_would_take_long_to_parse_is_refused(more):
    with pytest.raises(OverlandError) as refusal:
        parse_map(CLEAN + more, "a")
    assert refusal.value.code == "too_large"
