"""The encounter tables that a map uses, as Foundry VTT's roll tables."""

import re
from html import escape
from typing import Any

from overland.costs.world import Map
from overland.names import either
from overland.present.checking.table_uses import TableUses
from overland.rules.dice import spans_of
from overland.rules.entries import DICE_IN_TEXT, TABLE_IN_TEXT
from overland.rules.notation import throw_of
from overland.rules.schema.ruleset import Ruleset
from overland.rules.schema.tables import Row
from overland.words import spoken

_MOST_AREAS = 12


def roll_tables(world: Map) -> dict[str, dict[str, Any]]:
    """By name, each with its own dice and ranges, so that the odds are the same there."""
    ruleset, uses, found = world.rules.ruleset, TableUses(world), {}
    for name, table in ruleset.tables.items():
        if name not in uses.reached:
            continue
        areas = [area.name for area in uses.rolled_in.get(name, [])][:_MOST_AREAS]
        about = [f"Where: {either(areas, 'and')}."] if areas else []
        about += [f"At night, roll on {spoken(table.night)} instead."] if table.night else []
        found[name] = {
            "name": f"{world.name}: {spoken(name)}",
            "description": _plain(" ".join(about)),
            "formula": table.throw.formula,
            "replacement": True,
            "displayRoll": True,
            "results": [
                # Versions before 13 read `text`.
                {"type": "text", "range": [lowest, highest], "weight": ways, "drawn": False}
                | dict.fromkeys(("description", "text"), _result(row, ruleset))
                for row, lowest, highest, ways in spans_of(table)
            ],
        }
    return found


def _result(row: Row, ruleset: Ruleset) -> str:
    kind = ruleset.kinds.get(row.kind or "")
    label = (kind and kind.label) or spoken(row.kind or "")
    parts = [f"<strong>{_plain(label[0].upper() + label[1:])}.</strong>"] if label else []
    if len(row.entries) > 1:
        # Foundry would give all the results that share a range, so a die in the text picks one.
        entries = "".join(f"<li>{_entry(entry)}</li>" for entry in row.entries)
        parts.append(f"Number [[1d{len(row.entries)}]] of these:<ol>{entries}</ol>")
    else:
        parts += map(_entry, row.entries)
    return " ".join([*parts, *([f"Roll on {_plain(spoken(row.table))}."] if row.table else [])])


def _entry(text: str) -> str:
    """Its dice become Foundry's inline rolls."""

    def inline(found: re.Match[str]) -> str:
        formula, times = throw_of(found["dice"]).formula, found["times"]
        return f"[[({formula})*{times.replace(',', '')}]]" if times else f"[[{formula}]]"

    return DICE_IN_TEXT.sub(inline, _plain(TABLE_IN_TEXT.sub(r"(roll on \1)", text)))


def _plain(text: str) -> str:
    """Foundry reads this as HTML, and then acts on square brackets, as in @Macro[...]."""
    return escape(text, quote=False).replace("[", "(").replace("]", ")")
