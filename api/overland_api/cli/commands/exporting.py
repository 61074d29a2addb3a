"""`overland export`."""

from pathlib import Path
from typing import Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.arguments import Force, MapName, RulesetName
from overland_api.cli.files import require_free, write_whole
from overland_api.cli.parsing import Fields, between, given
from overland_api.cli.printing import say
from overland_api.cli.stored import known_map
from overland_api.cli.travel import proposals, stops, travel, with_options

commands = typer.Typer()


@commands.command()
@with_options(travel, stops, proposals)
def export(
    map: MapName,
    output: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            help="An .xlsx or .csv, .json for networkx, or .zip for a tabletop.",
        ),
    ],
    fields: Fields,
    origin: Annotated[
        str | None, typer.Argument(metavar="[FROM]", help="With TO, export this trip's routes.")
    ] = None,
    to: Annotated[str | None, typer.Argument(metavar="[TO]", help="A place, a tile number, or x,y.")] = None,
    ruleset: RulesetName = None,
    size: Annotated[
        int | None, typer.Option(help="The most pixels for a tabletop picture's longer side.")
    ] = None,
    force: Force = False,
) -> None:
    """Write a map, or a trip's routes, for a spreadsheet or for networkx; or a map for a virtual tabletop."""
    import overland
    from overland.costs.request import Travel
    from overland.models import validated
    from overland.present.exports.files import export_map, export_routes, format_of, zipped

    if output.suffix.lower() == ".zip":
        if origin is not None or fields.keys() - {"secrets"}:
            raise OverlandError(
                "invalid_request", "A .zip holds a whole map. Leave out the trip and its options."
            )
        require_free(output, force, source=Path(map))
        files = overland.tabletop_files(known_map(map, ruleset), **fields, **given(size=size))
        write_whole(output, zipped(files))
        typer.echo(f"Wrote {output}. Its README.md says how to bring it into your tabletop.")
        return
    if size is not None:
        raise OverlandError("invalid_request", "--size is only for a .zip, which holds a picture.")
    format = format_of(output)
    require_free(output, force, source=Path(map))
    world = overland.load_map(map, ruleset) if origin is None else known_map(map, ruleset)
    if origin is not None and to is not None:
        plan = overland.plan(world, fields | between(origin, to))
        content = export_routes(world, plan.routes, format)
        for warning in (*plan.warnings, *(f"{route.name}: {route.why}" for route in plan.unavailable)):
            say(warning, err=True)
    elif origin is not None or fields.keys() - Travel.model_fields.keys():
        raise OverlandError("invalid_request", "Give both FROM and TO to export routes.")
    elif format != "json" and (fields or ruleset):
        raise OverlandError(
            "invalid_request",
            "A map's spreadsheet takes no travel options. Add FROM and TO to export routes.",
        )
    else:
        content = export_map(world, format, validated(Travel, fields))
    write_whole(output, content)
    typer.echo(f"Wrote {output}.")
