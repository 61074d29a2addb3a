"""The keys that served one game each in release 1.0, read as the counters and events that they stand for.

A house rule may give only part of such a key. So each file is translated before it is laid over its base,
into events with the names that the bundled rulesets use, and the parts then merge as any others do.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from overland.models import Flag, Location, Model

Document = dict[str, Any]
_EXHAUSTION = {"text": "stacks of Exhaustion at the worst"}
_SWITCHES = {"blunders": "blunder", "rests": "rest", "hunger": "exhaustion"}
_SWITCHES |= dict.fromkeys(("bearings", "lures", "led_off"), "lost")
_EVENTS: Document = {
    "blunders": {
        "per": "check",
        "text": "blunders with nothing hostile there",
        "after": {"detection": "ambushed", "hostile": False},
    },
    "loud_fights": {"per": "check", "text": "fights that were heard", "after": {"fought": True}},
    "rests": {
        "per": "check",
        "text": "rests after encounters",
        "after": {"encounter": True, "in_camp": False},
        "when": {"encounter": False},
        "hours": 1,
    },
    "lost": {
        "per": "check",
        "text": "times lost",
        "after": {"lost": True, "in_camp": False},
        "then": "waste_step",
    },
    "bearings": {"per": "lost", "text": "times that the party did not find its way", "then": "stray"},
    "lures": {
        "per": "check",
        "text": "tries to lead the watch off",
        "after": {"lost": True, "trigger": "camp"},
    },
    "led_off": {
        "per": "check",
        "text": "watches led off from camp",
        "after": {"lost": True, "trigger": "camp"},
    },
    "hunger": {"per": "hunger", "text": "hungry days that told", "changes": {"exhaustion": 1}},
    "scouting": {"per": "camp", "text": "camps scouted from", "when": {"party.scout": True}, "sight": 1},
}


class FirstReleaseMember(Model):
    nullivore: Flag = False
    """The same as `rations = 0`."""

    @property
    def fasts(self) -> bool:
        return self.nullivore


def translated(changes: Document, base: Document) -> Document:
    """`changes` in today's keys. Whatever has the wrong shape is left for the schema to refuse."""
    changes = deepcopy(changes)
    if "scout" in _table(changes, "party") and "scout" not in _table(base, "party") and not _is_new(changes):
        _add(changes, base, "scouting", {})
    procedure = _table(changes, "procedure")
    # Their entries were met on every terrain, and the terrains' own would now hide them.
    is_hidden = "entries" in procedure and "terrain_tables" in _table(base, "rulings")
    if is_hidden and isinstance(settings := changes.setdefault("settings", {}), dict):
        settings.setdefault("terrain_tables", False)
    for kind in procedure.pop("not_fights") if isinstance(procedure.get("not_fights"), list) else ():
        if isinstance(kinds := changes.setdefault("kinds", {}), dict):
            kinds[str(kind)] = {**_table(kinds, str(kind)), "fought": False}
    for name, event, defaults in list(_events(procedure, base)):
        _add(changes, base, name, event, defaults)
    counter = _taken(procedure, "exhaustion")
    for name, event in list(_table(procedure, "events").items()):
        if isinstance(event, dict):
            _translate_event(event)
            _split_off_hour(procedure["events"], name, _table(base, "procedure", "events"))
            if "exhaustion" in _table(event, "changes") and "exhaustion" not in _table(procedure, "counters"):
                counter = counter or {}
    if counter is not None:
        _add_exhaustion(changes, base, counter)
    return changes


def as_written(at: Location, written: Document) -> Location:
    """Where a file has what its translation has at `at`."""
    procedure = {str(key).lower(): part for key, part in _table(written, "procedure").items()}
    if at[:2] != ("procedure", "events") or len(at) < 3 or at[2] in _table(procedure, "events"):
        return at
    name, rest = str(at[2]), at[3:]
    for section, key in (("evasions", name), ("storms", name.removeprefix("shelter_"))):
        if key in _table(procedure, section):
            return "procedure", section, key, *rest
    switch = _SWITCHES.get(name, name)
    return ("procedure", switch, *rest) if switch in procedure else at


def _is_new(changes: Document) -> bool:
    return any(
        "sight" in event
        for event in _table(changes, "procedure", "events").values()
        if isinstance(event, dict)
    )


def _table(document: Document, *keys: str) -> Document:
    for key in keys:
        document = found if isinstance(found := document.get(key), dict) else {}
    return document


def _taken(procedure: Document, key: str) -> Document | None:
    return procedure.pop(key) if isinstance(procedure.get(key), dict) else None


def _add(
    changes: Document, base: Document, name: str, event: Document, defaults: Document | None = None
) -> None:
    is_new = name not in _table(base, "procedure", "events")
    if isinstance(procedure := changes.setdefault("procedure", {}), dict) and isinstance(
        events := procedure.setdefault("events", {}), dict
    ):
        events[name] = {**(deepcopy(defaults or _EVENTS[name]) if is_new else {}), **event}


def _renamed(table: Document, **names: str) -> Document:
    return {names.get(key, key): value for key, value in table.items()}


def _events(procedure: Document, base: Document) -> Iterator[tuple[str, Document, Document | None]]:
    """Each event that the switches make: its name, what they say of it, and the rest if it is unusual."""
    if (blunder := _taken(procedure, "blunder")) is not None:
        yield "blunders", blunder, None
    for name, evasion in (_taken(procedure, "evasions") or {}).items():
        event = dict(evasion) if isinstance(evasion, dict) else {"when": evasion}
        after = {"after": {"fought": True, "detection": event["after"]}} if "after" in event else {}
        yield (
            name,
            event | after,
            {"per": "check", "text": f"hostiles avoided ({name})", "on": "success", "then": "avoid"},
        )
    for name, storm in (_taken(procedure, "storms") or {}).items():
        sheltering = {
            "per": "start",
            "text": f"halts for weather ({name})",
            "after": {"cover": True},
            "then": "shelter",
        }
        yield f"shelter_{name}", storm if isinstance(storm, dict) else {"when": storm}, sheltering
    if (loud := _taken(procedure, "loud_fights")) is not None:
        yield "loud_fights", {**loud, "check": "noise"}, None
    if (rest := _taken(procedure, "rest")) is not None:
        yield "rests", {**rest, **_time_to_rest(str(rest.pop("after")))} if "after" in rest else rest, None
    if (lost := _taken(procedure, "lost")) is not None:
        test = {"test": lost.pop("bearings")} if "bearings" in lost else {}
        table = {"check": lost.pop("camp_table")} if "camp_table" in lost else {}
        yield from (("lost", {}, None), ("bearings", test, None))
        if table or "lures" in _table(base, "procedure", "events"):
            yield from (
                ("lures", table, None),
                ("led_off", deepcopy(test) | _renamed(lost, led_off_hours="hours"), None),
            )


def _time_to_rest(after: str) -> Document:
    """`after` is never, fights or encounters, or the party option that says which."""
    conditions: Document = {
        "never": {"when": {"encounter": False}},
        "fights": {"when": {"fought": True}},
        "encounters": {"when": {}},
    }
    chosen = {"when": {after: {"not": "never"}}, "unless": {after: "fights", "fought": False}}
    return {"unless": {}, "after": _EVENTS["rests"]["after"], **conditions.get(after, chosen)}


def _translate_event(event: Document) -> None:
    for counter in ("rations", "fuel", "exhaustion"):
        if counter in event:
            event["changes"] = {**_table(event, "changes"), counter: event.pop(counter)}
    if event.get("on") == "critfail":
        event["on"] = "fumble"
    if _table(event, "test"):
        event["test"] = _renamed(event["test"], critfail_range="fumble_range")


def _split_off_hour(events: Document, name: str, known: Document) -> None:
    """Each hour of a forced march was an event of its own. One that a GM changed takes that hour over."""
    hourly = next((key for key, event in known.items() if event.get("per") == "hour"), None)
    if hourly and name not in known and (hour := re.fullmatch(r"hour_(9|1[0-6])", name)):
        general, own = known[hourly], events[name]
        merged = {key: {**general.get(key, {}), **_table(own, key)} for key in ("test", "changes")}
        alone = {} if "when" in own else {"when": {"hours_moved": int(hour[1])}}
        events[name] = {**general, "per": "day" if "when" in own else "hour", **own, **merged, **alone}
        taken = _table(events, hourly, "unless").get("hours_moved", [])
        events[hourly] = {**_table(events, hourly), "unless": {"hours_moved": [*taken, int(hour[1])]}}


def _add_exhaustion(changes: Document, base: Document, given: Document) -> None:
    is_new = "exhaustion" not in _table(base, "procedure", "counters")
    if "hungry" in given or (is_new and given):
        _add(changes, base, "hunger", {"changes": {"exhaustion": given.pop("hungry", 1)}})
        if "thirst" in _table(base, "procedure", "events"):  # The figure was for food and water together.
            _add(changes, base, "thirst", {"changes": {"exhaustion": 0}})
    levels = {key: given.pop(key) for key in ("disadvantage", "collapse") if key in given}
    counter = {**(_EXHAUSTION if is_new else {}), **_renamed(given, recovered="recovers")}
    counter |= ({"levels": levels} if levels else {}) | (
        {"hinders_at": "disadvantage"} if "disadvantage" in levels else {}
    )
    if counter and isinstance(counters := changes["procedure"].setdefault("counters", {}), dict):
        counters["exhaustion"] = counter
