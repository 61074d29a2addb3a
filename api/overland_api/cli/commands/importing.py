"""`overland import`."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.arguments import Force
from overland_api.cli.files import require_free, write_whole
from overland_api.cli.import_report import EXAMPLES, next_step, report
from overland_api.cli.printing import print_json

commands = typer.Typer()


@commands.command("import")
def import_file(
    file: Annotated[
        Path, typer.Argument(help="A spreadsheet, JPG, PNG, WebP, Text Mapper, .wxx, Tiled or Azgaar file.")
    ],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The map file to write.")] = None,
    ruleset: Annotated[str | None, typer.Option(help="A bundled ruleset, or a ruleset file.")] = None,
    name: Annotated[str | None, typer.Option(help="The map's name.")] = None,
    grid: Annotated[
        str | None, typer.Option(help="square, hex-odd-q, hex-even-q, hex-odd-r or hex-even-r.")
    ] = None,
    scale: Annotated[str | None, typer.Option(help='Distance per tile, such as "6 miles".')] = None,
    numbering: Annotated[str | None, typer.Option(help="The top left tile's number, such as 0101.")] = None,
    terrain: Annotated[
        list[str] | None, typer.Option(help='"Dark Wood=forest"; "*=plains" for all unknown.')
    ] = None,
    path: Annotated[
        list[str] | None, typer.Option(help="A kind of line: border=road, river, rail or none.")
    ] = None,
    current: Annotated[
        float | None, typer.Option(help="The rivers' speed, in the ruleset's miles or km an hour.")
    ] = None,
    features: Annotated[
        bool, typer.Option("--features", help="Make places of unnamed features too.")
    ] = False,
    stance: Annotated[str | None, typer.Option(help="Of the factions: hostile, neutral or friendly.")] = None,
    layer: Annotated[str | None, typer.Option(help="The sheet, layer or level with the terrain.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="A column, by letter or heading: terrain=E.")
    ] = None,
    unit: Annotated[str | None, typer.Option(help="Of links' lengths: miles, km, days or segments.")] = None,
    block: Annotated[float | None, typer.Option(help="Pixels per tile in a PNG of flat colours.")] = None,
    tiles: Annotated[str | None, typer.Option(help="A picture's tiles: 40x30, or 40 across.")] = None,
    origin: Annotated[str | None, typer.Option(help="The pixel at the first tile's centre: X,Y.")] = None,
    step: Annotated[str | None, typer.Option(help="Pixels between columns, and between rows: X,Y.")] = None,
    points: Annotated[str | None, typer.Option(help="Two pixels of a picture: X,Y,X,Y.")] = None,
    distance: Annotated[str | None, typer.Option(help='Between the two points: "150 miles".')] = None,
    pointcrawl: Annotated[
        bool, typer.Option("--pointcrawl", help="Lay places, not tiles, over a picture.")
    ] = False,
    hide_picture: Annotated[
        bool, typer.Option("--hide-picture", help="Keep the picture from players.")
    ] = False,
    rename: Annotated[
        list[str] | None, typer.Option(help='A better name for a terrain: "Hills 2=Moor".')
    ] = None,
    encoding: Annotated[str, typer.Option(help="Of a text file, such as cp1252.")] = "utf-8",
    format: Annotated[str | None, typer.Option(help="Of a text file: spreadsheet or text-mapper.")] = None,
    preview: Annotated[bool, typer.Option(help="Draw MAP.preview.png beside the map.")] = True,
    force: Force = False,
    json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Make a map file from a spreadsheet, a picture or another program's map."""
    from overland import importers
    from overland.models import validated
    from overland.names import either
    from overland.rules.loading import load_ruleset
    from overland.tomlfile import read_bytes

    content = read_bytes(file, "invalid_file", importers.most_bytes(file.name))
    output = output or Path(f"{file.stem}.toml")
    require_free(output, force, source=file)
    rules = load_ruleset(ruleset) if ruleset else None
    if ruleset and (found := [at for at in (Path(ruleset), Path(f"{ruleset}.toml")) if at.is_file()]):
        ruleset = Path(os.path.relpath(found[0], output.parent)).as_posix()
    asked = {
        "ruleset": ruleset,
        "name": name,
        "grid": grid,
        "scale": scale,
        "numbering": numbering,
        "current": current,
        "features": features,
        "stance": stance,
        "layer": layer,
        "unit": unit,
        "block": block,
        "terrain": _pairs("terrain", terrain),
        "path": _pairs("path", path),
        "column": _pairs("column", column),
        "encoding": encoding,
        "format": format,
        "tiles": tiles,
        "distance": distance,
        "pointcrawl": pointcrawl,
        "rename": _pairs("rename", rename),
        "origin": _numbers("origin", origin, 2),
        "step": _numbers("step", step, 2),
        "points": _numbers("points", points, 4),
        "hide_picture": hide_picture,
    }
    options = validated(importers.ImportOptions, asked)
    imported = importers.import_under(rules, content, file.name, options, file.parent)
    picture = output.with_name(f"{output.stem}.preview.png")
    is_ours = output.exists() or force or not picture.exists()
    written = [str(output)]
    if imported.picture:
        copy = output.with_name(imported.picture.file)
        if not (copy.is_file() and copy.read_bytes() == content):
            require_free(copy, force)
            write_whole(copy, content)
            written.append(str(copy))
    write_whole(output, imported.text.encode())
    if preview and is_ours and picture.resolve() != file.resolve():
        write_whole(picture, importers.preview(imported, content))
        written.append(str(picture))
    elif preview:
        print(f"{picture} exists, so no preview was drawn.", file=sys.stderr)
    if json:
        print_json(imported, indent=2, exclude={"text"})
    else:
        print(report(imported), f"\nWrote {either(written, 'and')}.", next_step(imported, output), sep="\n")


def _pairs(option: str, values: list[str] | None) -> dict[str, str]:
    for value in values or []:
        if "=" not in value:
            raise OverlandError("invalid_request", f'"{value}" lacks its "=". Write {EXAMPLES[option]}.')
    return {key: item for key, _, item in (value.rpartition("=") for value in values or [])}


def _numbers(option: str, text: str | None, count: int) -> list[float] | None:
    if text is None:
        return None
    found = re.findall(r"-?\d+(?:\.\d+)?", text)
    if len(found) != count:
        example = ",".join(["120", "340", "900", "410"][:count])
        raise OverlandError("invalid_request", f"--{option} takes {count} numbers, such as {example}.")
    return list(map(float, found))
