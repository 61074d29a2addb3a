"""Laying a GM's changes over a ruleset file's keys, and naming what differs."""

from collections.abc import Iterator
from typing import Any

from overland.models import Location, from_fraction
from overland.names import fold, not_among
from overland.rules.schema.modifiers import OPERATIONS
from overland.rules.schema.properties import Pace, Properties, Terrain, Transport, Vehicle, Weather
from overland.rules.schema.ruleset import Ruleset
from overland.tomlfile import Fault

Document = dict[str, Any]
_OWN_KEYS = ("format", "name", "about", "extends")
_ENTRIES: dict[str, type[Properties]] = {
    "terrain": Terrain,
    "paces": Pace,
    "weather": Weather,
    "transport": Transport,
    "vehicles": Vehicle,
    "loads": Properties,
}
_NOT_INHERITED = ("default", "about", "faces")
_ONE_OF = {
    "climates": "climate",
    "tables": "encounter table",
    "paces": "pace",
    "modifiers": "modifier",
    "vehicles": "vehicle",
    "supplies": "supply",
}
# Tables whose keys are shown as they are written.
_HEADINGS = (("checks", "slots"), ("procedure", "reminders"))
_WORDS = ("name", "about", "text", "says", "label", "entries", "table", "before")
# Keys whose values are names of the ruleset's own, and not words to show.
_NAMING = {
    *("kind", "table", "night", "like", "paces", "size", "naturewalk", "objectives", "choices_from", "per"),
    *("steps", "pace_changes", "rations_at", "unit", "segment", "river_terrain", "road_terrain"),
    *("on", "after", "needs", "then", "check", "hinders_at", "camp_light", "refill_at", "short_of"),
    *("ground", "checks", "taken_up", "left"),
    *("not_fights", "camp_table"),
    *(operation for operation in OPERATIONS if operation != "forbid"),
}


def in_lower_case(value: Any, faults: list[Fault], at: Location = ()) -> Any:
    """The same keys and names however they were typed."""
    if isinstance(value, list):
        return [in_lower_case(item, faults, (*at, index)) for index, item in enumerate(value)]
    if isinstance(value, str):
        key = next((part for part in reversed(at) if isinstance(part, str)), None)
        is_words = key in (*_WORDS, *OPERATIONS) or "entries" in at
        if not is_words and isinstance(number := from_fraction(value), float):
            return number
        return value.strip().lower() if key in _NAMING else value
    if not isinstance(value, dict) or at in _HEADINGS:
        return value
    lowered: Document = {}
    for key, item in value.items():
        if (name := key.strip().lower()) in lowered:
            faults.append(((*at, name), "is there twice, in different letter case. Join the two."))
        lowered[name] = in_lower_case(item, faults, (*at, name))
    return lowered


def changed(base: Document, changes: Document, faults: list[Fault]) -> Document:
    """Tables merge key by key and modifiers by name. Any other value replaces the one before it."""
    document: Document = _merged(base, changes, (), faults)
    _copy_likes(document, faults)
    faults += _stray_keys(document)
    faults += _unread_attributes(base, document, changes)
    return document


def _merged(base: Any, changes: Any, at: Location, faults: list[Fault]) -> Any:
    if at[:1] == ("modifiers",) and len(at) == 2:
        return _merged_modifiers(base or [], changes, at, faults)
    if not isinstance(changes, dict) or at[-1:] in (("when",), ("unless",)):
        return changes
    merged = dict(base) if isinstance(base, dict) else {}
    if len(at) == 2 and at[0] in _ENTRIES and "like" in changes:
        # It starts from that other entry, even where the rules have since gained one of this name.
        merged = {key: value for key, value in merged.items() if key in _NOT_INHERITED}
    spelled = {fold(key): key for key in merged}
    for key, change in changes.items():
        known: str = spelled.get(fold(key)) or key
        merged[known] = _merged(merged.get(known), change, (*at, known), faults)
    return merged


def _merged_modifiers(base: list[Document], changes: Any, at: Location, faults: list[Fault]) -> list[Any]:
    merged = list(base)
    if not isinstance(changes, list):
        faults.append((at, f"should be a list. Start each modifier with [[modifiers.{at[1]}]]."))
        return merged
    for index, change in enumerate(changes):
        if not isinstance(change, dict) or not isinstance(change.get("name"), str):
            faults.append(((*at, index), 'needs a name, such as name = "mud".'))
            continue
        names = [fold(modifier["name"]) for modifier in merged]
        before = change.get("before")
        if fold(change["name"]) in names:
            merged[names.index(fold(change["name"]))] = change
        elif before is None:
            merged.append(change)
        elif fold(str(before)) in names:
            merged.insert(names.index(fold(str(before))), change)
        else:
            known = [modifier["name"] for modifier in merged]
            faults.append(((*at, index, "before"), not_among(str(before), known, "modifier")))
    return merged


def _stray_keys(document: Document) -> Iterator[Fault]:
    rulings = document.get("rulings")
    for key in document:
        if key in Ruleset.model_fields:
            continue
        if isinstance(rulings, dict) and key in rulings:
            yield (key,), "is a ruling. Write it under [settings]."
        else:
            yield (key,), not_among(key, Ruleset.model_fields, "part of a ruleset")


def _entries(document: Document) -> Iterator[tuple[str, str, Document]]:
    for section in _ENTRIES:
        if isinstance(entries := document.get(section), dict):
            yield from ((section, name, entry) for name, entry in entries.items() if isinstance(entry, dict))


def _copy_likes(document: Document, faults: list[Fault]) -> None:
    for section, name, entry in list(_entries(document)):
        if "like" not in entry:
            continue
        known = {fold(key): value for key, value in document[section].items() if isinstance(value, dict)}
        if (model := known.get(fold(str(entry["like"])))) is None:
            faults.append(
                ((section, name, "like"), not_among(str(entry["like"]), document[section], "entry"))
            )
        else:
            inherited = {key: value for key, value in model.items() if key not in _NOT_INHERITED}
            document[section] = {**document[section], name: {**inherited, **entry}}


def _unread_attributes(base: Document, document: Document, changes: Document) -> Iterator[Fault]:
    """An attribute that nothing reads is a slip of the pen, and would otherwise change nothing in silence."""
    readers = str(
        [
            document.get(key)
            for key in ("modifiers", "effects", "procedure", "measure", "supplies", "carriers")
        ]
    )
    for section, name, entry in _entries(changes):
        known = {*_ENTRIES[section].model_fields}.union(*base.get(section, {}).values())
        for key in entry:
            if key not in known and f"'{key}'" not in readers and f".{key}'" not in readers:
                yield (section, name, key), not_among(key, sorted(known), "attribute")


def _is_a_section(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(_is_a_section, value)))


def differences(base: Document, document: Document, settings: Document) -> Iterator[str]:
    """What `document` changes in `base`, by the file's keys. `settings` are the values in force."""
    for keys, value in _changes(base, document, settings):
        yield ".".join(keys) + ("" if _is_a_section(value) else f" = {shown(value)}")


def differences_in_words(base: Document, document: Document, settings: Document) -> Iterator[str]:
    """The same for a GM who has never seen the file."""
    for keys, value in _changes(base, document, settings):
        section, name = keys[0].replace("_", " "), keys[-1].replace("_", " ")
        if _is_a_section(value):
            yield f"{name.capitalize()} ({_ONE_OF.get(section, section)})"
            continue
        words = name if " " in name or len(keys) == 1 else f"{section} {name}"
        said = ("yes" if value else "no") if isinstance(value, bool) else shown(value).strip("[]")
        yield f"{words.capitalize()}: {said.replace('_', ' ') or 'none'}"


def _changes(base: Document, document: Document, settings: Document) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name, value in settings.items():
        ruling = base.get("rulings", {}).get(name, document["rulings"][name])
        if value != base.get("settings", {}).get(name, ruling["default"]):
            yield (name,), value
    for section, value in document.items():
        before = base.get(section, {})
        if section in (*_OWN_KEYS, "settings") or value == before:
            continue
        if not isinstance(value, dict):
            yield (section,), value
            continue
        for key, item in value.items():
            if section == "modifiers":
                yield from (
                    ((section, key, one["name"]), one) for one in item if one not in before.get(key, ())
                )
            elif item != before.get(key):
                yield (section, key), item


def shown(value: object) -> str:
    """A value much as a ruleset file would have it."""
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return (
        f"{value:g}"
        if isinstance(value, float)
        else str(value).lower()
        if isinstance(value, bool)
        else str(value)
    )
