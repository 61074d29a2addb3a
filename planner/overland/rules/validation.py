"""Faults in a ruleset that its types cannot show: names that point nowhere, tables that loop."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from overland.limits import LIMITS
from overland.models import Location
from overland.names import either, fold, not_among
from overland.rules.attributes import (
    NAMES,
    OUTCOMES,
    TRIGGERS,
    attributes_of,
    counters_of,
    event_attributes,
    properties_of,
)
from overland.rules.dice import NOTHING
from overland.rules.modifiers import Condition, operation_of
from overland.rules.procedure import SUPPLIES, Case, attributes_in, parts_of
from overland.rules.schema import TEXT_QUANTITIES, Conditional, Modifier, RuleOption, Ruleset, Table
from overland.rules.transport import FOOT, GROUNDS, VEHICLE, transports_of
from overland.tomlfile import Fault

_SECTIONS = {
    "terrain": "terrain",
    "paces": "pace",
    "weather": "weather",
    "vehicles": "vehicle",
    "loads": "load",
}
_FOLLOWS = {
    "avoid": "check",
    "waste_step": "check",
    "check": "check",
    "shelter": "start",
    "stray": "lost",
    "short_of": "hunger",
}
"""The one trigger after which each of these makes sense."""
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


def faults_in(ruleset: Ruleset) -> Iterator[Fault]:
    yield from _table_faults(ruleset)
    yield from _option_faults(ruleset)
    yield from _attribute_faults(ruleset)
    yield from _entry_faults(ruleset)
    yield from _climate_faults(ruleset)
    yield from _transport_faults(ruleset)
    attributes = attributes_of(ruleset)
    for quantity, modifiers in ruleset.modifiers.items():
        for index, modifier in enumerate(modifiers):
            at = ("modifiers", quantity, index)
            yield from _condition_faults(ruleset, attributes, modifier, at)
            yield from _operand_faults(ruleset, attributes, quantity, modifier, at)
    for name, effect in ruleset.effects.items():
        yield from _condition_faults(ruleset, attributes, effect, ("effects", name))
    yield from _procedure_faults(ruleset, attributes)
    yield from _supply_faults(ruleset, attributes)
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


def _named(at: Location, name: object, known: Iterable[str], what: str) -> Iterator[Fault]:
    if name is not None and name not in (known := list(known)):
        yield at, not_among(str(name), known, what)


def _table_faults(ruleset: Ruleset) -> Iterator[Fault]:
    tables, kinds = ruleset.tables, list(dict.fromkeys([NOTHING, *ruleset.kinds]))
    inner = {row.table for table in tables.values() for row in table.rows}
    inner |= {table.night for name, table in tables.items() if name in inner}
    for name, table in tables.items():
        yield from _named(("tables", name, "night"), table.night, tables, "table")
        for kind in table.entries:
            yield from _named(("tables", name, "entries", kind), kind, kinds, "kind")
        if table.like:
            continue  # Any fault in its rows is told of the table that it is like.
        faces = [row.upto for row in table.rows]
        if faces != sorted(faces) or faces[-1] < 1:
            yield ("tables", name, "rows"), "should rise: each row's upto is its highest face."
        elif table.dice:
            yield from _dice_faults(table, ("tables", name, "rows"))
        for index, row in enumerate(table.rows):
            if row.kind is None and row.table is None and name not in inner:
                yield (
                    ("tables", name, "rows", index),
                    f"needs a kind ({either(kinds)}), or a table to roll on.",
                )
            yield from _named(("tables", name, "rows", index, "kind"), row.kind, kinds, "kind")
            yield from _named(("tables", name, "rows", index, "table"), row.table, tables, "table")
    leads_to = {
        name: {other for other in (table.night, *(row.table for row in table.rows)) if other}
        for name, table in tables.items()
    }
    try:
        depth: dict[str, int] = {}
        for name in TopologicalSorter(leads_to).static_order():
            depth[name] = 1 + max((depth[other] for other in leads_to.get(name, ())), default=0)
            if depth[name] == LIMITS.nesting:
                yield ("tables", name), f"leads through more than {LIMITS.nesting} tables."
    except CycleError as loop:
        yield ("tables", loop.args[1][0]), f"rolls on itself for ever: {' <- '.join(loop.args[1])}."


def _dice_faults(table: Table, at: Location) -> Iterator[Fault]:
    throw, last = table.throw, len(table.rows) - 1
    for index, row in enumerate(table.rows):
        if not throw.lowest <= row.upto <= throw.highest:
            gives = f"{throw} gives {throw.lowest} to {throw.highest}"
            yield (*at, index, "upto"), f"should be a roll that can come up: {gives}."
    if table.rows[last].upto < throw.highest:
        yield (*at, last, "upto"), f"should be {throw.highest}, the highest roll of {throw}, or add a row."


def _option_faults(ruleset: Ruleset) -> Iterator[Fault]:
    for section, options in (("rulings", ruleset.rulings), ("party", ruleset.party)):
        for name, option in options.items():
            kind, noun = _PARTY_TYPES.get(name, (object, "")) if section == "party" else (object, "")
            if not all(isinstance(value, kind) for value in (option.default, *(option.choices or ()))):
                yield (section, name, "default"), f"should be {noun}."
            elif fault := option_fault(option, option.default, choices_of(option, ruleset)):
                yield (section, name, "default"), f"{fault}."


def _attribute_faults(ruleset: Ruleset) -> Iterator[Fault]:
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


def _entry_faults(ruleset: Ruleset) -> Iterator[Fault]:
    for name, terrain in ruleset.terrain.items():
        yield from _named(("terrain", name, "table"), terrain.table, ruleset.tables, "table")
    for name, vehicle in ruleset.vehicles.items():
        if not (driven := [key for key, pace in ruleset.paces.items() if pace.vehicle]):
            yield ("vehicles", name), "needs a pace to go at. Add one under [paces], with vehicle = true."
        for pace in vehicle.paces or ():
            yield from _named(("vehicles", name, "paces"), pace, driven, "vehicle's pace")
    for name, mount in ruleset.mounts.items():
        if "mount" not in ruleset.party:
            usual = next(iter(ruleset.paces))
            advice = f'Write it as a pace: [paces.{name}], with like = "{usual}" and what differs.'
            yield ("mounts", name), f"these rules do not go by a mount's speed. {advice}"
        yield from _named(("mounts", name, "size"), mount.size, ruleset.sizes, "size")
        for ground in mount.naturewalk:
            yield from _named(("mounts", name, "naturewalk"), ground, ruleset.terrain, "terrain")
    for overlay in ("river_terrain", "road_terrain"):
        yield from _named(("measure", overlay), getattr(ruleset.measure, overlay), ruleset.terrain, "terrain")
    if isinstance(key := ruleset.measure.segment, str):
        for name, terrain in ruleset.terrain.items():
            length = properties_of(terrain).get(key)
            if not isinstance(length, int | float) or not 0.01 <= length <= 10**6:
                yield ("terrain", name, key), "should be a number above 0: the length of a segment."


def _climate_faults(ruleset: Ruleset) -> Iterator[Fault]:
    weathers = set(map(fold, ruleset.weather))
    for name, rows in ruleset.climates.items():
        for index, row in enumerate(rows):
            for key, names in (("faces", row.faces), ("after", row.after)):
                for weather in (it for it in names if fold(it) not in weathers):
                    yield ("climates", name, index, key), not_among(weather, ruleset.weather, "weather")
            if not 0 < sum(row.faces.values()) <= 1_000:
                yield ("climates", name, index, "faces"), "should add up to a die of 1 to 1,000 faces."


def _transport_faults(ruleset: Ruleset) -> Iterator[Fault]:
    for name, transport in ruleset.transport.items():
        at, speeds = ("transport", name), transport.speed if isinstance(transport.speed, dict) else {}
        for key, grounds in (("ground", transport.ground or ()), ("speed", speeds)):
            for ground in grounds:
                yield from _named((*at, key), ground, [*ruleset.terrain, *GROUNDS], "ground")
        for pace in transport.paces or ():
            yield from _named((*at, "paces"), pace, ruleset.paces, "pace")
        yield from _named((*at, "table"), transport.table, ruleset.tables, "table")
        if transport.speed and transport.paces:
            yield at, "has both a speed and paces. Keep one of them."
        if name in (FOOT, VEHICLE) and (transport.hours or transport.start or transport.speed):
            yield at, "goes by the ruleset's [schedule] and [paces]. Change those, or choose another name."


def _procedure_faults(ruleset: Ruleset, attributes: set[str]) -> Iterator[Fault]:
    procedure, numbers = ruleset.procedure, sorted(attributes.difference(NAMES))
    for at, part in parts_of(procedure):
        if isinstance(part, Case):
            yield from _condition_faults(ruleset, attributes | event_attributes(ruleset), part, at)
        for key, name in attributes_in(part):
            yield from _named((*at, key), name, numbers, "number or attribute")
    for kind in procedure.entries:
        yield from _named(("procedure", "entries", kind), kind, [NOTHING, *ruleset.kinds], "kind")
    for name, counter in procedure.counters.items():
        if name in SUPPLIES:
            yield ("procedure", "counters", name), "is counted already. Leave it out, or choose another name."
        yield from _named(("procedure", "counters", name), counter.hinders_at, counter.levels, "level")
    for name, event in procedure.events.items():
        at = ("procedure", "events", name)
        for changed in event.changes:
            yield from _named((*at, "changes", changed), changed, counters_of(ruleset), "counter")
        yield from _named((*at, "short_of"), event.short_of, ruleset.supplies.kinds, "supply")
        yield from _named((*at, "check"), event.check, ["noise", *ruleset.tables], "table")
        for key, outcome in (
            ("then", event.then),
            ("check", event.check and "check"),
            ("short_of", event.short_of and "short_of"),
        ):
            if outcome and event.per != (trigger := _FOLLOWS[outcome]):
                yield (*at, key), f'needs per = "{trigger}".'


def _supply_faults(ruleset: Ruleset, attributes: set[str]) -> Iterator[Fault]:
    for section, parts in (("supplies", ruleset.supplies.kinds), ("carriers", ruleset.carriers)):
        for name, part in parts.items():
            yield from _condition_faults(ruleset, attributes, part, (section, name))
            for key, term in attributes_in(part):
                numbers = sorted(attributes.difference(NAMES))
                yield from _named((section, name, key), term, numbers, "number or attribute")
    for name, carrier in ruleset.carriers.items():
        for size in carrier.by_size:
            yield from _named(("carriers", name, "by_size", size), size, ruleset.sizes, "size")
    for name, supply in ruleset.supplies.kinds.items():
        if name == "fuel" and name not in ruleset.supplies.names:
            yield ("supplies", name), "is counted already, in a vehicle's tank. Choose another name."
        elif supply.daily is None and (supply.when or supply.unless or supply.times != 1):
            yield ("supplies", name), 'needs daily, such as daily = "party.size": how much a camp uses.'


def _is_readable(modifier: Modifier) -> bool:
    try:
        operation_of(modifier)
    except ValueError:
        return False
    return True


def _condition_faults(
    ruleset: Ruleset, attributes: set[str], rule: Conditional | Case, at: Location
) -> Iterator[Fault]:
    values: dict[str, Iterable[str]] = {
        "terrain": ruleset.terrain,
        "from_terrain": ruleset.terrain,
        "transport": transports_of(ruleset),
        "pace": ruleset.paces,
        "weather": ruleset.weather,
        "light": ruleset.light,
        "trigger": TRIGGERS,
        "detection": OUTCOMES,
        "kind": [NOTHING, *ruleset.kinds],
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
        yield from _named(at, test.attribute, sorted(attributes), "attribute")
        if test.attribute in values and test.comparison in ("is", "not"):
            known = list(map(str, values[test.attribute]))
            for wanted in test.wanted:
                if wanted is not False and wanted not in map(fold, known):
                    yield at, not_among(str(wanted), known, test.attribute)


def _operand_faults(
    ruleset: Ruleset, attributes: set[str], quantity: str, modifier: Modifier, at: Location
) -> Iterator[Fault]:
    if not _is_readable(modifier):
        yield at, "its operand should be a number up to a million, a fraction or an attribute."
        return
    operation, operand = operation_of(modifier)
    if operation == "forbid" and quantity not in ("cost", "allowance", "speed"):
        yield at, "only cost, allowance and speed can forbid a step."
    elif quantity in TEXT_QUANTITIES:
        names = {"table": list(ruleset.tables), "keep": list(dict.fromkeys([NOTHING, *ruleset.kinds]))}.get(
            quantity, list(OUTCOMES)
        )
        if operation != "set":
            yield at, f"{quantity} is a name, so it can only be set."
        elif operand not in attributes:
            yield from _named(at, operand, names, quantity)
    elif isinstance(operand, str) and operation not in ("round", "forbid"):
        yield from _named(at, operand, sorted(attributes.difference(NAMES)), "number or attribute")
    elif operation == "divide" and operand == 0:
        yield at, "cannot divide by 0."
