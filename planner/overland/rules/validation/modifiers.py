"""Faults in conditions and modifiers, and in the attributes that modifiers reckon with."""

from collections.abc import Iterable, Iterator

from overland.models import Location
from overland.names import either, fold, not_among
from overland.rules.attributes import OUTCOMES, TRIGGERS, kinds_of
from overland.rules.modifiers import Condition, operation_of
from overland.rules.schema.modifiers import TEXT_QUANTITIES, Case, Modifier
from overland.rules.schema.ruleset import Ruleset
from overland.rules.transport import transports_of
from overland.rules.validation.names import unknown, unknown_number
from overland.rules.validation.options import choices_of
from overland.tomlfile import Fault

_SECTIONS = {
    "terrain": "terrain",
    "paces": "pace",
    "weather": "weather",
    "vehicles": "vehicle",
    "loads": "load",
}


def attribute_faults(ruleset: Ruleset) -> Iterator[Fault]:
    """What a modifier reckons with must be a number, and each entry needs those that the first one has."""
    reckoned: dict[str, set[str]] = {}
    for quantity, modifiers in ruleset.modifiers.items():
        for operation, operand in map(operation_of, filter(_is_readable, modifiers)):
            if quantity not in TEXT_QUANTITIES and operation != "forbid" and isinstance(operand, str):
                reckoned.setdefault(operand, set()).add(operation)
    for section, prefix in _SECTIONS.items():
        entries = getattr(ruleset, section)
        first = next(iter(entries), None)
        for name, entry in entries.items():
            needed = [key for key in entries[first].model_extra if f"{prefix}.{key}" in reckoned]
            if section != "vehicles" and (missing := [key for key in needed if key not in entry.model_extra]):
                yield (section, name), f'needs {either(missing, "and")}, or like = "{first}".'
            for key, value in entry.model_extra.items():
                if fault := _number_fault(value, reckoned.get(f"{prefix}.{key}", set())):
                    yield (section, name, key), fault
    options = {("party", name): option.default for name, option in ruleset.party.items()}
    for at, value in (
        options | {("settings", name): value for name, value in ruleset.settings.items()}
    ).items():
        if fault := _number_fault(value, reckoned.get(".".join(at), set())):
            yield at, fault
    for name, load in ruleset.loads.items():
        if not isinstance(getattr(load, "slower", 0), int):
            yield ("loads", name, "slower"), "should be a whole number."


def _number_fault(value: object, operations: set[str]) -> str | None:
    if isinstance(value, int | float) and abs(value) > 10**6:
        return "should be a number up to a million."
    if operations and not isinstance(value, int | float):
        return "should be a number, without quotes."
    return "should not be 0, as the rules divide by it." if "divide" in operations and not value else None


def _is_readable(modifier: Modifier) -> bool:
    try:
        operation_of(modifier)
    except ValueError:
        return False
    return True


def condition_faults(ruleset: Ruleset, attributes: set[str], rule: Case, at: Location) -> Iterator[Fault]:
    values: dict[str, Iterable[str]] = {
        "terrain": ruleset.terrain,
        "from_terrain": ruleset.terrain,
        "transport": transports_of(ruleset),
        "pace": ruleset.paces,
        "weather": ruleset.weather,
        "light": ruleset.light,
        "trigger": TRIGGERS,
        "detection": OUTCOMES,
        "kind": kinds_of(ruleset),
        "vehicle.name": ruleset.vehicles,
        "stance": ("hostile", "neutral", "friendly"),
    }
    values |= {
        f"{prefix}.{name}": choices
        for prefix, options in (("settings", ruleset.rulings), ("party", ruleset.party))
        for name, option in options.items()
        if isinstance(option.default, str) and (choices := choices_of(option, ruleset))
    }
    try:
        condition = Condition(rule)
    except ValueError as error:
        yield at, f"a bound {error}."
        return
    for test in (*condition.when, *condition.unless):
        yield from unknown(at, test.attribute, sorted(attributes), "attribute")
        if test.attribute in values and test.comparison in ("is", "not"):
            known = list(map(str, values[test.attribute]))
            for wanted in test.wanted:
                if wanted is not False and wanted not in map(fold, known):
                    yield at, not_among(str(wanted), known, test.attribute)


def operand_faults(
    ruleset: Ruleset, attributes: set[str], quantity: str, modifier: Modifier, at: Location
) -> Iterator[Fault]:
    if not _is_readable(modifier):
        yield at, "its operand should be a number up to a million, a fraction or an attribute."
        return
    operation, operand = operation_of(modifier)
    if operation == "forbid" and quantity not in ("cost", "allowance", "speed"):
        yield at, "only cost, allowance and speed can forbid a step."
    elif quantity in TEXT_QUANTITIES:
        names = {"table": list(ruleset.tables), "keep": kinds_of(ruleset)}.get(quantity, list(OUTCOMES))
        if operation != "set":
            yield at, f"{quantity} is a name, so it can only be set."
        elif operand not in attributes:
            yield from unknown(at, operand, names, quantity)
    elif isinstance(operand, str) and operation not in ("round", "forbid"):
        yield from unknown_number(at, operand, attributes)
    elif operation == "divide" and operand == 0:
        yield at, "cannot divide by 0."
