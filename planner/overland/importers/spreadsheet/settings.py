"""The sheets that describe a workbook's map: its settings and its legend."""

import re
from contextlib import suppress

import numpy as np

from overland.importers.draft import MOST_TERRAINS, Draft, tidy
from overland.importers.opening import unreadable
from overland.importers.spreadsheet.columns import Table, find_table
from overland.importers.spreadsheet.sheets import Sheet, cell
from overland.limits import require_within
from overland.maps.schema import MapFile
from overland.models import validated
from overland.names import fold
from overland.tomlfile import TomlFile


def read_settings(sheet: Sheet, draft: Draft) -> None:
    """A row for each top-level key of the map file."""
    for _, row in sheet.filled():
        key, value = fold(row[0]), cell(row, 1)
        if key == "format":
            draft.exported = value == "1"
        elif key in ("rules", "picture", "calendar"):
            draft.settings[key] = TomlFile(value, f"The {key} in {sheet.label}", "invalid_file").data
        elif key in ("name", "ruleset", "about", "grid", "scale", "numbering", "climate") and value:
            draft.settings[key] = value.lower() if key == "grid" else value
        elif key != "setting":
            draft.note_one("left_out", "Unknown settings", row[0])
    with suppress(KeyError, ValueError):
        draft.settings["scale"] = float(draft.settings["scale"].replace(",", "."))
    if draft.settings.get("numbering", "").isdigit():
        draft.settings["numbering"] = draft.settings["numbering"].zfill(4)
    validated(MapFile, {"format": 1, "name": "Map", **draft.settings}, "invalid_file")


def read_legend(sheet: Sheet, draft: Draft) -> dict[str, str]:
    """The terrain that each code stands for. What a terrain counts as, and its colour, go in the draft."""
    require_within(len(sheet.filled()), 3 * MOST_TERRAINS, f"rows in {sheet.label}", "Use fewer terrains.")
    table = find_table(sheet, lambda roles: len(roles) > 1 or "symbol" in roles, {})
    first = min(next(x for x, text in enumerate(row) if text) for _, row in sheet.filled())
    table = table or Table(sheet, None, {"symbol": first, "terrain": first + 1})
    columns = table.columns
    if "at" in columns:
        columns.setdefault("symbol", columns.pop("at"))
    columns.setdefault("terrain", columns.get("name", columns.get("symbol", first) + 1))
    legend = {}
    for y, record in table.records("symbol", "terrain", "counts_as", "colour"):
        symbol, name = record.get("symbol", ""), tidy(record.get("terrain", ""))
        if not name and (pair := re.fullmatch(r"(\S{1,4}) ?[=:] ?(.+)", symbol)):
            symbol, name = pair[1], tidy(pair[2])
        if symbol:
            legend[symbol] = name
        if name and "counts_as" in record:
            draft.counts_as[name] = "" if record["counts_as"] == "?" else tidy(record["counts_as"])
        if name and "colour" in record:
            if not re.fullmatch(r"#[0-9a-fA-F]{6}", record["colour"]):
                draft.note_one("left_out", "Colours that are not written as #rrggbb", sheet.at(y))
                continue
            draft.colours[name] = record["colour"]
    return legend


def keep_exported_legend(legend: dict[str, str], draft: Draft) -> None:
    """Give the terrains of a workbook that Overland wrote the symbols and the order that they had."""
    if not all(len(symbol) == 1 for symbol in legend):
        raise unreadable(f"{draft.label}: each symbol in the legend should be one character.")
    listed = [fold(name) for name in legend.values()]
    names = [*legend.values(), *(name for name in draft.names if fold(name) not in listed)]
    order = {fold(name): code for code, name in reversed(list(enumerate(names)))}
    draft.terrain = np.array([*(order[fold(name)] for name in draft.names), -1], np.int32)[draft.terrain]
    draft.names, draft.symbols = names, dict(enumerate(legend))
