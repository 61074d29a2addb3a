"""`overland new`, `overland check` and `overland draw`."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.arguments import Force, MapName
from overland_api.cli.files import require_free, write_whole
from overland_api.cli.printing import print_json, say

commands = typer.Typer()


@commands.command()
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The map file to write, such as home.toml.")],
    size: Annotated[str, typer.Option(help="Tiles across and down.")] = "40x25",
    seed: Annotated[
        int | None, typer.Option(help="Make up a country from this number. Else it is blank.")
    ] = None,
    grid: Annotated[
        str, typer.Option(help="square, hex-odd-q, hex-even-q, hex-odd-r or hex-even-r.")
    ] = "square",
    ruleset: Annotated[str, typer.Option(help="A bundled ruleset, or a ruleset file.")] = "wasteland",
    name: Annotated[str | None, typer.Option(help="The map's title. By default, the file's name.")] = None,
    force: Force = False,
) -> None:
    """Start a map: blank, or a believable one from a seed."""
    from overland.costs.new_map import new_map, setting_of
    from overland.maps.writing import map_text
    from overland.rules.loading import load_ruleset
    from overland.words import counted

    if not (sides := re.fullmatch(r"\s*(\d{1,9})\s*[x,*\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", size, re.I)):
        raise OverlandError("invalid_request", "Write --size as tiles across and down, such as 40x25.")
    file = file if file.suffix or not file.name else file.with_suffix(".toml")
    require_free(file, force)
    beside = Path(os.path.relpath(ruleset, file.parent)).as_posix() if Path(ruleset).is_file() else None
    setting = setting_of(load_ruleset(ruleset), beside)
    title = name or file.stem.replace("-", " ").replace("_", " ").title()
    made = new_map(setting, title, int(sides[1]), int(sides[2]), grid, seed)
    write_whole(file, map_text(made).encode())
    typer.echo(
        f"Wrote {file}: {int(sides[1])} x {int(sides[2])} tiles, {counted(len(made.places), 'place')}."
    )
    if len(made.places) > 1:
        towns = [place.name for place in made.places if not place.hidden]
        typer.echo(f'Try: overland plan "{file}" "{towns[0]}" "{towns[1]}"')
    else:
        typer.echo(f'Paint its terrain and add [[places]] in a text editor, then: overland check "{file}"')


@commands.command()
def check(
    map: MapName, json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False
) -> None:
    """Find a map's faults, the places that cannot be reached, and its choke points."""
    from overland.present.checking.check import check_file
    from overland.words import counted

    found = check_file(map)
    if json:
        print_json(found, indent=2)
    if found.faults:
        raise OverlandError("invalid_map", "\n".join(found.faults))
    if json:
        return
    parts = [f"{found.width} x {found.height} tiles ({found.grid})"] if found.grid else []
    counts = {"place": found.places, "link": found.links, "named route": found.routes}
    parts += [counted(count, what) for what, count in counts.items() if count]
    lines = [f"{found.name}: {', '.join(parts)}; {found.ruleset} rules."]
    lines += [
        f"No faults, and {counted(len(found.warnings), 'warning') if found.warnings else 'no warnings'}."
    ]
    lines += [f"Warning: {warning}" for warning in found.warnings]
    lines += [f"Choke point: {point.text}" for point in found.choke_points]
    for line in lines:
        say(line)


@commands.command()
def draw(
    map: MapName,
    output: Annotated[Path, typer.Option("--output", "-o", help="The .png or .svg file to write.")],
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Also draw what is hidden from players.")
    ] = False,
    size: Annotated[int, typer.Option(help="The most pixels for the map's longer side.")] = 1800,
    force: Force = False,
) -> None:
    """Draw a map, with its legend."""
    from overland.present.drawing import picture
    from overland_api.cli.stored import known_map

    require_free(output, force)
    format = picture.format_of(output)
    write_whole(output, picture.draw(known_map(map), format=format, secrets=secrets, size=size))
    typer.echo(f"Wrote {output}.")
