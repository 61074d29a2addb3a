"""All the faults of a ruleset, in the order in which they are told."""

from collections.abc import Iterator

from overland.rules.attributes import attributes_of
from overland.rules.schema.ruleset import Ruleset
from overland.rules.validation.modifiers import attribute_faults, condition_faults, operand_faults
from overland.rules.validation.options import option_faults
from overland.rules.validation.procedure import procedure_faults, supply_faults
from overland.rules.validation.properties import climate_faults, entry_faults, transport_faults
from overland.rules.validation.tables import table_faults
from overland.tomlfile import Fault


def faults_in(ruleset: Ruleset) -> Iterator[Fault]:
    yield from table_faults(ruleset)
    yield from option_faults(ruleset)
    yield from attribute_faults(ruleset)
    yield from entry_faults(ruleset)
    yield from climate_faults(ruleset)
    yield from transport_faults(ruleset)
    attributes = attributes_of(ruleset)
    for quantity, modifiers in ruleset.modifiers.items():
        for index, modifier in enumerate(modifiers):
            at = ("modifiers", quantity, index)
            yield from condition_faults(ruleset, attributes, modifier, at)
            yield from operand_faults(ruleset, attributes, quantity, modifier, at)
    for name, effect in ruleset.effects.items():
        yield from condition_faults(ruleset, attributes, effect, ("effects", name))
    yield from procedure_faults(ruleset, attributes)
    yield from supply_faults(ruleset, attributes)
    given = {quantity for quantity, modifiers in ruleset.modifiers.items() if modifiers}
    for needed in ("cost", "allowance", *(["table"] if "rolls" in given else [])):
        if needed not in given:
            yield ("modifiers", needed), "is missing."
    if "hours" not in ruleset.objectives:
        yield ("objectives",), 'should include "hours".'
    if not any(pace.default for pace in ruleset.paces.values()):
        yield ("paces",), "one pace should have default = true."
    if not any(weather.faces for weather in ruleset.weather.values()):
        yield ("weather",), "one weather should have faces of the die."
