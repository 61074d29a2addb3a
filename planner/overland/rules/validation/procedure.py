"""Faults in the events, counters, supplies and carriers."""

from collections.abc import Iterator

from overland.rules.attributes import counters_of, event_attributes, kinds_of
from overland.rules.schema.modifiers import Case
from overland.rules.schema.procedure import SUPPLIES, attributes_in, parts_of
from overland.rules.schema.ruleset import Ruleset
from overland.rules.validation.modifiers import condition_faults
from overland.rules.validation.names import unknown, unknown_number
from overland.tomlfile import Fault

_FOLLOWS = {
    "avoid": "check",
    "waste_step": "check",
    "check": "check",
    "shelter": "start",
    "stray": "lost",
    "short_of": "hunger",
}
"""The one trigger after which each of these makes sense."""


def procedure_faults(ruleset: Ruleset, attributes: set[str]) -> Iterator[Fault]:
    procedure = ruleset.procedure
    for at, part in parts_of(procedure):
        if isinstance(part, Case):
            yield from condition_faults(ruleset, attributes | event_attributes(ruleset), part, at)
        for key, name in attributes_in(part):
            yield from unknown_number((*at, key), name, attributes)
    for kind in procedure.entries:
        yield from unknown(("procedure", "entries", kind), kind, kinds_of(ruleset), "kind")
    for name, counter in procedure.counters.items():
        if name in SUPPLIES:
            yield ("procedure", "counters", name), "is counted already. Leave it out, or choose another name."
        yield from unknown(("procedure", "counters", name), counter.hinders_at, counter.levels, "level")
    for name, event in procedure.events.items():
        at = ("procedure", "events", name)
        for changed in event.changes:
            yield from unknown((*at, "changes", changed), changed, counters_of(ruleset), "counter")
        yield from unknown((*at, "short_of"), event.short_of, ruleset.supplies.kinds, "supply")
        yield from unknown((*at, "check"), event.check, ["noise", *ruleset.tables], "table")
        for key, outcome in (
            ("then", event.then),
            ("check", event.check and "check"),
            ("short_of", event.short_of and "short_of"),
        ):
            if outcome and event.per != (trigger := _FOLLOWS[outcome]):
                yield (*at, key), f'needs per = "{trigger}".'


def supply_faults(ruleset: Ruleset, attributes: set[str]) -> Iterator[Fault]:
    for section, parts in (("supplies", ruleset.supplies.kinds), ("carriers", ruleset.carriers)):
        for name, part in parts.items():
            yield from condition_faults(ruleset, attributes, part, (section, name))
            for key, term in attributes_in(part):
                yield from unknown_number((section, name, key), term, attributes)
    for name, carrier in ruleset.carriers.items():
        for size in carrier.by_size:
            yield from unknown(("carriers", name, "by_size", size), size, ruleset.sizes, "size")
    for name, supply in ruleset.supplies.kinds.items():
        if name == "fuel" and name not in ruleset.supplies.names:
            yield ("supplies", name), "is counted already, in a vehicle's tank. Choose another name."
        elif supply.daily is None and (supply.when or supply.unless or supply.times != 1):
            yield ("supplies", name), 'needs daily, such as daily = "party.size": how much a camp uses.'
