"""Arguments and options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

import typer

MapName = Annotated[str, typer.Argument(metavar="MAP", help="A map file, or a bundled map such as arizona.")]
MapFiles = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[MAP]...", help="Map files, beside the stored and bundled maps.", show_default=False
    ),
]
From = Annotated[str, typer.Argument(metavar="FROM", help="A place, a tile number, or x,y.")]
To = Annotated[str, typer.Argument(metavar="TO", help="A place, a tile number, or x,y.")]
RulesetName = Annotated[
    str | None, typer.Option("--ruleset", help="Use these rules instead of the map's own.")
]
RouteName = Annotated[str | None, typer.Option(help="A route's name, number or id. By default, the fastest.")]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]
Procedure = Annotated[
    bool, typer.Option(help="Without it, only the plan's checks are rolled: nobody is delayed or lost.")
]
Deadline = Annotated[
    str | None,
    typer.Option(
        metavar="TIME", help='Be there by "day 6", "day 6 18:00" or "12 March", or within 60h or 6d.'
    ),
]
Itinerary = Annotated[
    str | None,
    typer.Option(
        "--itinerary", "-i", metavar="ROUTE", help="Show a route day by day: its name or number, or all."
    ),
]
Picture = Annotated[Path | None, typer.Option(help="Draw it on the map, in this .png or .svg file.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite files that exist.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the API's reply.")]
