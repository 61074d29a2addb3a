"""Changing the tables in a map file's text, so that the GM's comments and layout stay."""

import tomllib
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from overland.errors import OverlandError
from overland.maps.reading import read_atlas
from overland.maps.schema import MapFile
from overland.maps.writing import section_text
from overland.names import fold
from overland.tomlfile import TomlFile


def with_tables(text: str, before: MapFile, after: MapFile) -> str | None:
    """`text`, which reads as `before`, made to read as `after`. None if it is written too unusually."""
    try:
        document: Any = tomlkit.parse(text.replace("\r\n", "\n"))
        _change_holders(document, before, after)
        changed = _with_own_tables(document, _tables_of(before), _tables_of(after))
        tomllib.loads(changed)
        if read_atlas(TomlFile(changed, after.name, "invalid_map")).file != after:
            return None
    except (TOMLKitError, OverlandError, LookupError, ValueError):
        return None
    return changed.replace("\n", "\r\n") if "\r\n" in text else changed


def _tables_of(file: MapFile) -> dict[str, Any]:
    return next((tables for key, tables in file.rules.items() if fold(key) == "tables"), {})


def _change_holders(document: Any, before: MapFile, after: MapFile) -> None:
    for section in ("zones", "links", "factions"):
        old, new = getattr(before, section), getattr(after, section)
        for key in new if isinstance(new, dict) else range(len(new)):
            if new[key].table is None and old[key].table is not None:
                del document[section][key]["table"]
            elif new[key].table != old[key].table:
                document[section][key]["table"] = new[key].table


def _with_own_tables(document: Any, before: dict[str, Any], after: dict[str, Any]) -> str:
    for name, table in before.items():
        if after.get(name) != table:
            del document["rules"]["tables"][name]
    added = [_table_text(name, table) for name, table in after.items() if before.get(name) != table]
    return "\n\n".join([tomlkit.dumps(document).rstrip("\n"), *added]) + "\n"


def _table_text(name: str, table: dict[str, Any]) -> str:
    rows_last = sorted(table.items(), key=lambda pair: pair[0] == "rows")
    return section_text(("rules", "tables", name), dict(rows_last)).rstrip("\n")
