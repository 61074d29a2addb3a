"""The closed set of attributes that a modifier or an effect can read."""

from overland.rules.dice import NOTHING
from overland.rules.schema.modifiers import QUANTITIES, TEXT_QUANTITIES
from overland.rules.schema.procedure import SUPPLIES
from overland.rules.schema.properties import Properties
from overland.rules.schema.ruleset import Ruleset

GROUND = (
    "terrain",
    "from_terrain",
    "length",  # in the ruleset's unit
    "diagonal",
    "road",
    "off_road",
    "river",  # the step crosses a river, with or without a bridge
    "rail",
    "current",  # of a river that the step follows: above 0 downstream
    "faction",
    "stance",
    "entrenchment",
    "faction_table",
    "zone_table",
    "activity",
    "place",  # a known place that is not hostile
    "pump",
    "lodging",
    "naturewalk",
)
MOMENT = (
    "transport",
    "carried",
    "pace",
    "vehicle",
    "light",
    "weather",
    "season",
    "month",
    "trigger",
    "overtime",
)
PARTY = ("size", "speed", "swim", "fly", "mounted", "load", "eaters", "survival")
DAY = ("hours_moved", "moved_by_day", "moved_by_night")
TRIGGERS = ("enter", "interval", "slot", "camp", "place", "noise", "event")
RESULT = ("kind", "encounter", "hostile", "discovery", "lost", "detection", "fought", "in_camp")
"""What a check brought, for the events that follow it."""
NAMES = (
    *("terrain", "from_terrain", "faction", "stance", "faction_table", "zone_table", "terrain.table"),
    *(
        "transport",
        "pace",
        "light",
        "weather",
        "season",
        "month",
        "trigger",
        "vehicle.name",
        "vehicle.paces",
        "party.load",
        "kind",
        "detection",
        *TEXT_QUANTITIES,
    ),
)
"""The attributes above that are not numbers."""
OUTCOMES = ("full_awareness", "detected", "unaware", "ambushed")


def properties_of(entry: Properties) -> dict[str, object]:
    return {key: value for key, value in entry if key not in ("about", "like", "paces") and value is not None}


def event_attributes(ruleset: Ruleset) -> set[str]:
    """Those that only the procedure can read."""
    return {*RESULT, "cover", *(f"counters.{name}" for name in counters_of(ruleset))}


def counters_of(ruleset: Ruleset) -> list[str]:
    """All that an event can change."""
    return list(dict.fromkeys([*SUPPLIES, *ruleset.supplies.kinds, *ruleset.procedure.counters]))


def kinds_of(ruleset: Ruleset) -> list[str]:
    """All that a table can give."""
    return list(dict.fromkeys([NOTHING, *ruleset.kinds]))


def attributes_of(ruleset: Ruleset) -> set[str]:
    names = {
        *GROUND,
        *MOMENT,
        *DAY,
        *QUANTITIES,
        "schedule.hours",
        "vehicle.name",
        "vehicle.cargo",
        "terrain.table",
    }
    names.update(f"party.{name}" for name in (*PARTY, *ruleset.party))
    names.update(f"settings.{name}" for name in ruleset.rulings)
    for prefix, entries in (
        ("terrain", ruleset.terrain),
        ("pace", ruleset.paces),
        ("weather", ruleset.weather),
        ("vehicle", ruleset.vehicles),
        ("load", ruleset.loads),
    ):
        names.update(f"{prefix}.{key}" for entry in entries.values() for key in properties_of(entry))
    names.update(f"transport.{key}" for it in ruleset.transport.values() for key in it.model_extra or ())
    return names | {"transport.speed"}
