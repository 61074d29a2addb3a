"""Finding a ruleset, and stacking house rules on the ruleset that they extend."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.models import Location, validated
from overland.names import fold, not_among, pick
from overland.rules.rulebook import Rulebook
from overland.rules.schema import Option, Ruleset
from overland.rules.validation import faults_in, option_fault
from overland.tomlfile import Fault, TomlFile, decode, read_bytes
from overland_data import RULESETS, bundled

Document = dict[str, Any]
_OWN_KEYS = ("format", "name", "about", "extends")
_ENTRY_SECTIONS = ("terrain", "paces", "weather", "vehicles", "loads")


def load_ruleset(name: str | Path, folder: Path | None = Path()) -> Rulebook:
    """A bundled ruleset, or a file in `folder`. With no folder, no file is ever opened for a name."""
    return _load(name, folder, 0)


def parse_ruleset(text: str, label: str = "ruleset") -> Rulebook:
    """A ruleset from its text. It can extend only a bundled one."""
    return _from_file(TomlFile(text, label, "invalid_ruleset"), Path(label).stem, None, 0)


def with_house_rules(base: Rulebook, changes: Document, source: TomlFile, at: Location = ()) -> Rulebook:
    """`base` with the changes that stand at `at` in `source`."""
    faults: list[Fault] = []
    document = _merged(base.document, changes, (), faults)
    if not faults:
        _copy_likes(document, faults)
        _check_new_attributes(base, document, changes, faults)
    if faults:
        raise source.refusal([((*at, *where), fault) for where, fault in faults])
    ruleset = _compile(document, source, at)
    bundled_document = base.base_document
    return Rulebook(
        base.id, ruleset, document, bundled_document, list(_differences(bundled_document, document))
    )


def _load(name: str | Path, folder: Path | None, depth: int) -> Rulebook:
    ours = bundled(RULESETS)
    if isinstance(name, str) and fold(name) in map(fold, ours):
        return _bundled(pick(name, ours, "ruleset"))
    if folder is not None and "\0" not in str(name) and len(str(name)) < 240:
        for path in (folder / name, folder / f"{name}.toml"):
            if path.is_file():
                return _from_file(_read(path), path.stem, path.parent, depth)
    where = " and no such file" if folder is not None else ""
    problem = not_among(str(name), ours, "bundled ruleset").replace('".', f'"{where}.', 1)
    raise OverlandError("unknown_ruleset", problem)


@cache
def _bundled(name: str) -> Rulebook:
    return _from_file(_read(RULESETS / f"{name}.toml"), name, None, 0)


def _read(path: Path) -> TomlFile:
    text = decode(read_bytes(path, "invalid_ruleset"), path.name, "invalid_ruleset")
    return TomlFile(text, path.name, "invalid_ruleset")


def _from_file(source: TomlFile, name: str, folder: Path | None, depth: int) -> Rulebook:
    data = {key.lower(): value for key, value in source.data.items()}
    if (parent := data.get("extends")) is None:
        if "schedule" not in data:
            raise source.refusal(
                [(("extends",), 'is missing. House rules start with extends = "wasteland".')]
            )
        return Rulebook(name, _compile(data, source, ()), data, data, [])
    if not isinstance(parent, str) or depth > LIMITS.nesting:
        raise source.refusal([(("extends",), "should name a ruleset that does not extend this one.")])
    book = with_house_rules(_load(parent, folder, depth + 1), {"name": name, **data}, source)
    return Rulebook(name, book.ruleset, book.document, book.base_document, book.house_rules)


def _merged(base: Any, changes: Any, at: Location, faults: list[Fault]) -> Any:
    if at[:1] == ("modifiers",) and len(at) == 2 and isinstance(changes, list):
        return _merged_modifiers(base or [], changes, at, faults)
    if not isinstance(changes, dict) or at[-1:] in (("when",), ("unless",)):
        return changes
    merged = dict(base) if isinstance(base, dict) else {}
    spelled = {fold(key): key for key in merged}
    for key, change in changes.items():
        known = spelled.get(fold(key), key)
        merged[known] = _merged(merged.get(known), change, (*at, known), faults)
    return merged


def _merged_modifiers(
    base: list[Document], changes: list[Any], at: Location, faults: list[Fault]
) -> list[Any]:
    merged = list(base)
    for index, change in enumerate(changes):
        if not isinstance(change, dict) or not isinstance(change.get("name"), str):
            faults.append(((*at, index), "should be a table with a name."))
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


def _entries(document: Document) -> Iterator[tuple[str, str, Document]]:
    for section in _ENTRY_SECTIONS:
        if isinstance(entries := document.get(section), dict):
            yield from ((section, name, entry) for name, entry in entries.items() if isinstance(entry, dict))


def _copy_likes(document: Document, faults: list[Fault]) -> None:
    for section, name, entry in list(_entries(document)):
        if "like" in entry:
            known = {fold(key): value for key, value in document[section].items() if isinstance(value, dict)}
            if (model := known.get(fold(str(entry["like"])))) is None:
                faults.append(
                    ((section, name, "like"), not_among(str(entry["like"]), document[section], "entry"))
                )
            else:
                inherited = {
                    key: value for key, value in model.items() if key not in ("default", "about", "faces")
                }
                document[section] = {**document[section], name: {**inherited, **entry}}


def _check_new_attributes(base: Rulebook, document: Document, changes: Document, faults: list[Fault]) -> None:
    """An attribute that nothing reads is a slip of the pen, and would otherwise change nothing in silence."""
    readers = str([document.get(key) for key in ("modifiers", "effects", "procedure", "measure")])
    for section, name, entry in _entries(changes):
        known = {key for other in getattr(base.ruleset, section).values() for key, _ in other}
        known |= {"about", "like", "tank", "paces"} if section == "vehicles" else {"about", "like"}
        for key in entry:
            if key.lower() not in known and f"'{key}'" not in readers and f".{key}'" not in readers:
                faults.append(((section, name, key), not_among(key, sorted(known), "attribute")))
            elif key not in known and key.lower() in known:
                faults.append(((section, name, key), f"should be written {key.lower()}."))


def _compile(document: Document, source: TomlFile, at: Location) -> Ruleset:
    faults: list[Fault] = []
    settings = _settings(document, faults)
    filled = {**_filled(document, settings), "settings": settings}
    if not faults:
        ruleset = source.validate(Ruleset, filled, at)
        faults += faults_in(ruleset)
    if faults:
        raise source.refusal([((*at, *where), fault) for where, fault in faults])
    return ruleset


def _settings(document: Document, faults: list[Fault]) -> Document:
    declared, chosen = document.get("rulings", {}), document.get("settings", {})
    if not isinstance(declared, dict) or not isinstance(chosen, dict):
        faults.append((("settings",), "settings and rulings should be tables."))
        return {}
    rulings = {}
    for name, ruling in declared.items():
        try:
            rulings[name] = validated(Option, ruling)
        except OverlandError as error:
            faults.append((("rulings", name), error.detail))
    settings = {name: ruling.default for name, ruling in rulings.items()}
    spelled = {fold(name): name for name in rulings}
    for key, value in chosen.items():
        if (name := spelled.get(fold(key))) is None:
            faults.append((("settings", key), not_among(key, rulings, "setting")))
            continue
        choices = rulings[name].choices
        settings[name] = next((c for c in choices or () if fold(str(c)) == fold(str(value))), value)
        if fault := option_fault(rulings[name], settings[name], None if choices is None else list(choices)):
            faults.append((("settings", key), f"{fault}."))
    return settings


def _filled(value: Any, settings: Document) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item, settings) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, settings) for item in value]
    return settings.get(value[1:], value) if isinstance(value, str) and value.startswith("$") else value


def _differences(base: Document, document: Document) -> Iterator[str]:
    for section, value in document.items():
        before = base.get(section, {})
        if section in _OWN_KEYS or value == before:
            continue
        if section == "settings":
            defaults = {fold(name): ruling["default"] for name, ruling in document["rulings"].items()}
            changed = {key: item for key, item in value.items() if item != defaults[fold(key)]}
            yield from (f"{key} = {str(item).lower()}" for key, item in changed.items())
        elif isinstance(value, dict):
            yield from (f"{section}.{key}" for key, item in value.items() if item != before.get(key))
        else:
            yield section
