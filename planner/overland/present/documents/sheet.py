"""The GM's session sheet as a page to print, as notes, or as a spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, get_args

from overland.costs.world import Map
from overland.models import validated
from overland.names import pick
from overland.play.reply import Sheet
from overland.play.request import PrepRequest
from overland.play.sheets.session import prepared
from overland.present.documents.sheet_lines import dice_text, lines_of, tests_left, weather_of
from overland.present.documents.templating import Illustrated
from overland.present.drawing.tracing import trace
from overland.present.exports.csv_files import csv_text

SheetFormat = Literal["html", "markdown", "csv"]
_COLUMNS = (
    *("time", "slot", "trigger", "place", "terrain", "faction", "light", "weather", "dc", "dice"),
    *("label", "hostile", "entry", "distance", "detection", "follow_up"),
)


def render_sheet(world: Map, request: PrepRequest | Mapping[str, Any], format: SheetFormat = "html") -> str:
    """What `prep` rolls, with the GM's secrets. The HTML has its map inside it, and needs no other file."""
    wanted = pick(format, get_args(SheetFormat), "format for a sheet")
    if wanted == "csv":
        return _csv(prepared(world, validated(PrepRequest, request))[0])
    return _document(world, request).text("html" if wanted == "html" else "markdown")


def sheet_files(
    world: Map, request: PrepRequest | Mapping[str, Any], name: str | None = None
) -> dict[str, bytes]:
    """The sheet as `name`.md with its map beside it, by their files' names, ready for an Obsidian vault."""
    return _document(world, request).note(name)


def _document(world: Map, request: PrepRequest | Mapping[str, Any]) -> Illustrated:
    sheet, travelled = prepared(world, validated(PrepRequest, request))
    lines = partial(lines_of, shows_terrain=len(world.rules.terrain) > 1)
    values = {
        "sheet": sheet,
        "lines": lines,
        "tests": tests_left,
        "weather": weather_of,
        "has_weather": any(day.weather for route in sheet.routes for day in route.days),
    }
    drawn = [
        replace(trace(world, one.route), letter=route.letter)
        for one, route in zip(travelled, sheet.routes, strict=True)
    ]
    return Illustrated("sheet", f"{sheet.title} {sheet.seed}", values, world, drawn, secrets=True)


def _csv(sheet: Sheet) -> str:
    """One row for each check, quiet ones too, and one for a day that has none."""
    rows: list[Sequence[object]] = [("route", "seed", "day", "spare", *_COLUMNS)]
    for route in sheet.routes:
        for day in route.days:
            checks = [dict(check) | {"dice": dice_text(check.dice)} for check in day.checks]
            for check in checks or [{"weather": day.weather[0].name if day.weather else None}]:
                rows.append([route.name, sheet.seed, day.day, day.spare, *map(check.get, _COLUMNS)])
    return csv_text(rows)
