"""A ruleset file, kept with the stored copy of a map that had it beside it."""

from typing import Any

import tomlkit

from overland.models import Model, Name
from overland.rules.loading import parse_ruleset
from overland.rules.rulebook import Rulebook


def ruleset_text(document: dict[str, Any]) -> str:
    """A ruleset that stands alone, from one whose `extends` is already merged in."""
    return tomlkit.dumps({key: value for key, value in document.items() if key != "extends"})


class KeptRules(Model):
    name: Name
    """As the map's `ruleset` spells it."""
    id: Name
    text: str
    base_text: str
    """The ruleset that it extends."""
    house_rules: list[str]

    @classmethod
    def of(cls, name: str, rules: Rulebook) -> "KeptRules":
        text, base_text = ruleset_text(rules.document), ruleset_text(rules.base_document)
        return cls(name=name, id=rules.id, text=text, base_text=base_text, house_rules=rules.house_rules)

    def rulebook(self) -> Rulebook:
        rules, base = parse_ruleset(self.text, self.name), parse_ruleset(self.base_text, self.name)
        return Rulebook(self.id, rules.ruleset, rules.document, base.document, self.house_rules)
