"""Encounter tables for the terminal."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table

from overland.present.tables import ShownTable, WrittenRow
from overland.present.text.plans import plain
from overland.words import number, spoken


def table_pages(tables: Iterable[ShownTable]) -> Iterator[RenderableType]:
    for shown in tables:
        yield plain(f"{shown.table.name} ({shown.dice})", "bold")
        yield plain(f"{shown.where} Hostile: {_percent(shown.hostile)}.", "" if shown.rolled else "yellow")
        figures = [Column(heading, justify="right", no_wrap=True) for heading in ("Roll", "Chance")]
        lines = Table(*figures, "Kind", "What is met", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for row, ways in zip(shown.table.rows, shown.ways, strict=True):
            cells = (row.roll, _percent(ways / shown.outcomes), spoken(row.kind or ""), _met(row))
            lines.add_row(*map(plain, cells))
        yield lines
        yield plain("")


def _met(row: WrittenRow) -> str:
    return f'Roll on "{row.table}"' if row.table else "\n".join(row.entries)


def _percent(share: float) -> str:
    return f"{number(100 * share, 1 if share >= 0.01 else 3)}%"
