"""Faults in the encounter tables."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from overland.limits import LIMITS
from overland.models import Location
from overland.names import either
from overland.rules.attributes import kinds_of
from overland.rules.schema.ruleset import Ruleset
from overland.rules.schema.tables import Table
from overland.rules.validation.names import unknown
from overland.tomlfile import Fault


def table_faults(ruleset: Ruleset) -> Iterator[Fault]:
    tables, kinds = ruleset.tables, kinds_of(ruleset)
    inner = {row.table for table in tables.values() for row in table.rows}
    inner |= {table.night for name, table in tables.items() if name in inner}
    for name, table in tables.items():
        yield from unknown(("tables", name, "night"), table.night, tables, "table")
        for kind in table.entries:
            yield from unknown(("tables", name, "entries", kind), kind, kinds, "kind")
        if table.like:
            continue  # Any fault in its rows is told of the table that it is like.
        faces = [row.upto for row in table.rows]
        if faces != sorted(faces) or faces[-1] < 1:
            yield ("tables", name, "rows"), "should rise: each row's upto is its highest face."
        elif table.dice:
            yield from _dice_faults(table, ("tables", name, "rows"))
        for index, row in enumerate(table.rows):
            if row.kind is None and row.table is None and name not in inner:
                yield (
                    ("tables", name, "rows", index),
                    f"needs a kind ({either(kinds)}), or a table to roll on.",
                )
            yield from unknown(("tables", name, "rows", index, "kind"), row.kind, kinds, "kind")
            yield from unknown(("tables", name, "rows", index, "table"), row.table, tables, "table")
    leads_to = {
        name: {other for other in (table.night, *(row.table for row in table.rows)) if other}
        for name, table in tables.items()
    }
    try:
        depth: dict[str, int] = {}
        for name in TopologicalSorter(leads_to).static_order():
            depth[name] = 1 + max((depth[other] for other in leads_to.get(name, ())), default=0)
            if depth[name] == LIMITS.nesting:
                yield ("tables", name), f"leads through more than {LIMITS.nesting} tables."
    except CycleError as loop:
        yield ("tables", loop.args[1][0]), f"rolls on itself for ever: {' <- '.join(loop.args[1])}."


def _dice_faults(table: Table, at: Location) -> Iterator[Fault]:
    throw, last = table.throw, len(table.rows) - 1
    for index, row in enumerate(table.rows):
        if not throw.lowest <= row.upto <= throw.highest:
            gives = f"{throw} gives {throw.lowest} to {throw.highest}"
            yield (*at, index, "upto"), f"should be a roll that can come up: {gives}."
    if table.rows[last].upto < throw.highest:
        yield (*at, last, "upto"), f"should be {throw.highest}, the highest roll of {throw}, or add a row."
