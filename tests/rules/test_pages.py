"""The manual's pages on rulesets."""

import json
import re
from pathlib import Path

import pytest

from overland.rules.loading import load_ruleset
from overland_data import RULESETS, bundled

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("name", bundled(RULESETS))
def test_a_rulesets_page_lists_its_rulings_and_their_defaults(name):
    rulings = (DOCS / "rulesets" / f"{name}.md").read_text("utf-8").partition("## Rulings")[2]
    listed = {
        key: json.loads(default) for key, default in re.findall(r"^\| `(\w+)` \| `(.+?)` \|", rulings, re.M)
    }
    assert listed == {key: ruling.default for key, ruling in load_ruleset(name).ruleset.rulings.items()}
    assert "our reading" in rulings


def test_the_ruleset_from_nothing_is_as_short_as_its_page_says():
    page = (DOCS / "own-ruleset.md").read_text("utf-8")
    lines = page.partition("# wayfarer.toml\n")[2].partition("```")[0].count("\n")
    assert lines < 40
    assert f"in {lines} lines" in page
