"""Finding a ruleset, and stacking house rules on the ruleset that they extend."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.models import Location, faults_of
from overland.names import fold, not_among, pick
from overland.rules.first_release import as_written, translated
from overland.rules.house_rules import Document, changed, differences, in_lower_case
from overland.rules.rulebook import Rulebook
from overland.rules.schema.ruleset import RuleOption, Ruleset
from overland.rules.validation.options import option_fault
from overland.rules.validation.ruleset import faults_in
from overland.tomlfile import Fault, TomlFile, decode, read_bytes
from overland_data import RULESETS, bundled

REFERENCE = re.compile(r"\$[A-Za-z_][A-Za-z0-9_-]*")
"""A value that stands for a ruling's setting."""


def load_ruleset(name: str | Path, folder: Path | None = Path()) -> Rulebook:
    """A bundled ruleset, or a file in `folder`. With no folder, no file is ever opened for a name."""
    return _load(name, folder, 0)


def parse_ruleset(text: str, label: str = "ruleset") -> Rulebook:
    """A ruleset from its text. It can extend only a bundled one."""
    return _from_file(TomlFile(text, label, "invalid_ruleset"), Path(label).stem, None, 0)


def with_house_rules(base: Rulebook, changes: Document, source: TomlFile, at: Location = ()) -> Rulebook:
    """`base` with the changes that stand at `at` in `source`."""
    faults: list[Fault] = []
    changes = in_lower_case(changes, faults)
    if at and "extends" in changes:
        faults.append((("extends",), "belongs in a ruleset file. A map names its rules with ruleset."))
    changes = translated(changes, base.document)
    document = changed(base.document, changes, faults)
    ruleset = _compiled(document, changes, faults, source, at)
    house_rules = list(differences(base.base_document, document, ruleset.settings))
    return Rulebook(base.id, ruleset, document, base.base_document, house_rules)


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
    faults: list[Fault] = []
    data = in_lower_case(source.data, faults)
    if (parent := data.get("extends")) is None:
        if "measure" not in data:
            advice = 'House rules start with extends = "wasteland", above any [heading].'
            faults.append((("extends",), f"is missing. {advice}"))
        data = translated(data, {})
        document = changed(data, {}, faults)
        return Rulebook(name, _compiled(document, data, faults, source, ()), document, document, [])
    if not isinstance(parent, str) or depth > LIMITS.nesting:
        raise source.refusal([(("extends",), "should name a ruleset that does not extend this one.")])
    try:
        base = _load(parent.strip(), folder, depth + 1)
    except OverlandError as error:
        if error.code != "unknown_ruleset":
            raise
        raise source.refusal([(("extends",), error.detail)]) from None
    title = {} if "name" in data else {"name": name}
    book = with_house_rules(base, {**title, **source.data}, source)
    return Rulebook(name, book.ruleset, book.document, book.base_document, book.house_rules)


def _compiled(
    document: Document, own: Document, faults: list[Fault], source: TomlFile, at: Location
) -> Ruleset:
    """The ruleset, or a refusal that points at `own`: the part of the document that `source` wrote."""
    uses: dict[Location, str] = {}
    settings = {} if faults else _settings(document, faults)
    filled = {} if faults else {**_filled(document, (), settings, uses, faults), "settings": settings}
    if faults:
        raise source.refusal([((*at, *where), fault) for where, fault in faults])
    try:
        ruleset = Ruleset.model_validate(filled)
    except ValidationError as error:
        faults = faults_of(error.errors(), filled)
    else:
        if not (faults := list(faults_in(ruleset))):
            return ruleset
    located = [
        (("settings", uses[where]) if where in uses else _own(where, document, own), fault)
        for where, fault in faults
    ]
    written = source.data.get("rules", {}) if at else source.data
    raise source.refusal([((*at, *as_written(where, written)), fault) for where, fault in located])


def _own(at: Location, document: Document, own: Document) -> Location:
    """A modifier is counted among the file's own, or else named."""
    if at[:1] != ("modifiers",) or len(at) < 3:
        return at
    modifier, written = document["modifiers"][at[1]][at[2]], own.get("modifiers", {}).get(at[1], [])
    return (*at[:2], written.index(modifier) if modifier in written else modifier["name"], *at[3:])


def _settings(document: Document, faults: list[Fault]) -> Document:
    declared, chosen = document.get("rulings", {}), document.get("settings", {})
    if not isinstance(declared, dict) or not isinstance(chosen, dict):
        section = "settings" if isinstance(declared, dict) else "rulings"
        faults.append(((section,), f"should be a table of keys, under the heading [{section}]."))
        return {}
    rulings = {}
    for name, ruling in declared.items():
        if not isinstance(ruling, dict):
            faults.append(
                (("rulings", name), "declares a ruling. To choose its value, write it under [settings].")
            )
            continue
        try:
            rulings[name] = RuleOption.model_validate(ruling)
        except ValidationError as error:
            faults += [(("rulings", name, *at), fault) for at, fault in faults_of(error.errors(), ruling)]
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


def _filled(
    value: Any, at: Location, settings: Document, uses: dict[Location, str], faults: list[Fault]
) -> Any:
    """`value` with each "$setting" filled in. `uses` is told where they stood."""
    if isinstance(value, dict):
        return {key: _filled(item, (*at, key), settings, uses, faults) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, (*at, index), settings, uses, faults) for index, item in enumerate(value)]
    if not isinstance(value, str) or not REFERENCE.fullmatch(value):
        return value
    if (name := value[1:].lower()) not in settings:
        faults.append((at, not_among(name, settings, "setting")))
    uses[at] = name
    return settings.get(name)
