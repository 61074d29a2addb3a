"""Which values suit a ruling or a party option."""

from collections.abc import Iterator
from typing import Any

from overland.names import either
from overland.rules.schema.ruleset import RuleOption, Ruleset
from overland.tomlfile import Fault

# The party options that the engine itself reads, and what it takes them to be.
_PARTY_TYPES = {
    **dict.fromkeys(("size", "speed", "swim", "fly", "survival"), (int, "a whole number")),
    **dict.fromkeys(("mount", "load"), (str, "a name")),
    "naturewalk": (list, "a list of terrains"),
}


def choices_of(option: RuleOption, ruleset: Ruleset) -> list[Any] | None:
    if option.choices_from is None:
        return option.choices
    return [*(["none"] if option.choices_from == "mounts" else []), *getattr(ruleset, option.choices_from)]


def option_fault(option: RuleOption, value: object, choices: list[object] | None) -> str | None:
    """Why a value does not suit a setting or a party option, if it does not."""
    default = option.default
    if isinstance(default, list) != isinstance(value, list):
        return "should be a list of names" if isinstance(default, list) else "should be a single value"
    if choices is not None:
        chosen = value if isinstance(value, list) else [value]
        known = all(item in choices and not isinstance(item, bool) for item in chosen)
        return None if known else f"should be {either(map(repr, choices))}" if choices else "has no choices"
    if isinstance(default, bool):
        return None if isinstance(value, bool) else "should be true or false"
    if isinstance(default, int | float):
        kind, noun = (int, "whole number") if isinstance(default, int) else (int | float, "number")
        if isinstance(value, bool) or not isinstance(value, kind) or not option.least <= value <= option.most:
            return f"should be a {noun} from {option.least:g} to {option.most:g}"
        return None
    return None if isinstance(value, type(default)) else "should be text"


def option_faults(ruleset: Ruleset) -> Iterator[Fault]:
    for section, options in (("rulings", ruleset.rulings), ("party", ruleset.party)):
        for name, option in options.items():
            kind, noun = _PARTY_TYPES.get(name, (object, "")) if section == "party" else (object, "")
            if not all(isinstance(value, kind) for value in (option.default, *(option.choices or ()))):
                yield (section, name, "default"), f"should be {noun}."
            elif fault := option_fault(option, option.default, choices_of(option, ruleset)):
                yield (section, name, "default"), f"{fault}."
