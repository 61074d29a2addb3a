"""References follow a rename."""

from collections.abc import Sequence
from typing import Any

from overland.editing.names import KINDS_UNDER, TABLES_BY_NAME, NameKind, names_in
from overland.maps.schema import MapFile
from overland.models import Model, Name, validated
from overland.names import fold


class Rename(Model):
    kind: NameKind
    before: Name
    after: Name

    def undone(self) -> "Rename":
        return Rename(kind=self.kind, before=self.after, after=self.before)


class Renaming:
    """The renames that led from one file to another, with those that they imply."""

    def __init__(self, before: MapFile, after: MapFile, renames: Sequence[Rename]) -> None:
        self._new = {(rename.kind, fold(rename.before)): rename.after for rename in renames}
        self._in_use = names_in(after)
        for link in before.links:
            # A link with no name is known by its ends.
            ends = {"origin": self.name(link.origin, "from"), "to": self.name(link.to, "to")}
            if link.name is None and ends != {"origin": link.origin, "to": link.to}:
                self._new.setdefault(("way", fold(link.called)), link.model_copy(update=ends).called)

    def name(self, name: str, key: str) -> str:
        """What a name under `key` has become."""
        return self._names(name, key)[0]

    def follow(self, data: Any, key: str = "") -> Any:
        """JSON data, with the new names."""
        if isinstance(data, str):
            return self.name(data, key)
        if isinstance(data, list):
            each = (self._names(it, key) if isinstance(it, str) else [self.follow(it, key)] for it in data)
            return [item for items in each for item in items]
        if isinstance(data, dict) and key in TABLES_BY_NAME:
            return {self.name(name, key): value for name, value in data.items()}
        if isinstance(data, dict) and key == "parked":
            return {transport: self.follow(spot, "at") for transport, spot in data.items()}
        if isinstance(data, dict):
            return {inner: self.follow(value, inner) for inner, value in data.items()}
        return data

    def _names(self, name: str, key: str) -> list[str]:
        """Several things may share a name. If one of them keeps it, a list needs the old and the new."""
        is_kept = False
        for kind in KINDS_UNDER.get(key, ()):
            is_used = fold(name) in self._in_use[kind]
            if new := self._new.get((kind, fold(name))):
                is_kept |= is_used and kind == "way" and fold(new) != fold(name)
                return [name, new] if is_kept else [new]
            is_kept |= is_used
        return [name]


def with_renames(before: MapFile, after: MapFile, renames: Sequence[Rename]) -> MapFile:
    """`after`, whose links and named routes may still use the old names, with the new ones."""
    if not renames:
        return after
    data, renaming = after.model_dump(mode="json"), Renaming(before, after, renames)
    followed = {section: renaming.follow(data[section]) for section in ("links", "routes", "mistakes")}
    if "supplies" in data["rules"]:
        data["rules"]["supplies"] = renaming.follow(data["rules"]["supplies"])
    for rename in renames:
        if rename.kind == "terrain":
            _keep_table(data["rules"], rename)
    return validated(MapFile, {**data, **followed}, "invalid_map")


def _keep_table(rules: dict[str, Any], rename: Rename) -> None:
    """A table is a terrain's by its name, so the new name needs one that leads to the old."""
    tables = next((it for key, it in rules.items() if fold(key) == "tables" and isinstance(it, dict)), {})
    names = {fold(name): name for name in tables}
    if (old := names.get(fold(rename.before))) and fold(rename.after) not in names:
        tables[rename.after.lower()] = {"rows": [{"upto": 1, "table": old}]}
