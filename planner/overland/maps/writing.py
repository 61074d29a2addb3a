"""A map as the text of a file that a GM can read and edit."""

import re
from collections.abc import Iterable
from typing import Any

import tomlkit

from overland.maps.schema import MapFile

_TABLES = ("calendar", "picture", "legend", "terrains", "colours")
_LISTS = ("places", "links", "routes", "paths", "zones", "mistakes")


def map_text(file: MapFile) -> str:
    """The file's TOML, leaving out what is at its default."""
    data = file.model_dump(mode="json", exclude_defaults=True)
    parts = {key: data.pop(key, None) for key in (*_TABLES, "layers", "factions", *_LISTS, "rules")}
    blocks = [_pairs({"format": file.format, "name": file.name, "ruleset": file.ruleset, **data})]
    blocks += [section_text((key,), parts[key]) for key in _TABLES if parts[key]]
    if parts["layers"]:
        blocks.append(
            "[layers]\n" + "".join(f"{key} = {_layer(rows)}\n" for key, rows in parts["layers"].items())
        )
    for key, faction in (parts["factions"] or {}).items():
        blocks.append(section_text(("factions", key), faction))
    blocks += [f"[[{key}]]\n{_pairs(entry)}" for key in _LISTS for entry in parts[key] or []]
    if parts["rules"]:
        blocks.append(_readable(tomlkit.dumps({"rules": parts["rules"]})))
    return "\n".join(blocks)


def section_text(keys: Iterable[str], table: dict[str, Any]) -> str:
    """A heading and what is under it, with a line for each table in a list, as one would type it."""
    return f"[{'.'.join(map(_key, keys))}]\n{_pairs(table)}"


def _pairs(table: dict[str, Any]) -> str:
    return "".join(f"{_key(key)} = {_value(value)}\n" for key, value in table.items())


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {_value(item)}' for key, item in value.items())} }}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"    {_value(item)},\n" for item in value) + "]"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return _readable(tomlkit.item(value).as_string())


def _key(key: str) -> str:
    return _readable(tomlkit.key(key).as_string())


def _readable(toml: str) -> str:
    """tomlkit writes the escape character as TOML 1.1 does, which tomllib cannot read."""
    return re.sub(r"\\.", lambda escape: r"\u001b" if escape[0] == r"\e" else escape[0], toml)


def _layer(rows: str) -> str:
    text = rows.strip("\n") + "\n"
    return f"'''\n{text}'''" if "'''" not in text and text.replace("\n", "").isprintable() else _value(text)
