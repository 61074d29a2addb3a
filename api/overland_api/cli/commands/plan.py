"""`overland plan` and `overland price`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland_api.cli.travel import (
    AsJson,
    Fields,
    From,
    MapName,
    RulesetName,
    To,
    spot,
    travel,
    trip,
    with_options,
)

if TYPE_CHECKING:
    from overland import Map, Plan

commands = typer.Typer()

Picture = Annotated[Path | None, typer.Option(help="Draw the routes on the map, in this .png or .svg file.")]


@commands.command()
@with_options(travel, trip)
def plan(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    itinerary: Annotated[
        str | None,
        typer.Option(
            "--itinerary", "-i", metavar="ROUTE", help="Show a route day by day: its number or name, or all."
        ),
    ] = None,
    picture: Picture = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Compare a few really different routes."""
    import overland

    world = overland.load_map(map, ruleset)
    reply = overland.plan(world, {**fields, "from": spot(origin), "to": spot(to)})
    _show(world, reply, f"{_named(world, origin)} to {_named(world, to)}", itinerary, picture, fields, json)


@commands.command()
@with_options(travel, trip)
def price(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    through: Annotated[
        list[str] | None,
        typer.Option(help="A place or tile on the way; straight lines join them. Repeat it."),
    ] = None,
    route: Annotated[str | None, typer.Option(metavar="ID", help="A route's id, from a plan.")] = None,
    retime: Annotated[
        bool, typer.Option("--retime", help="Choose that route's paces and waits afresh.")
    ] = False,
    picture: Picture = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Work out a way that you have already chosen, day by day."""
    import overland

    world = overland.load_map(map, ruleset)
    way = {"route": route, "retime": retime} if route else {}
    path = (
        {"path": [spot(text) for text in through or ()]}
        if through or not (route or {"path", "route"} & fields.keys())
        else {}
    )
    reply = overland.price(world, {**fields, **way, **path, "from": spot(origin), "to": spot(to)})
    _show(world, reply, f"{_named(world, origin)} to {_named(world, to)}", "all", picture, fields, json)


def _named(world: "Map", text: str) -> str:
    return text if isinstance(spot(text), list) else getattr(world.atlas.locate(text), "name", text)


def _show(
    world: "Map",
    reply: "Plan",
    title: str,
    itinerary: str | None,
    picture: Path | None,
    fields: Fields,
    json: bool,
) -> None:
    if picture is not None:
        from overland.reports.picture import draw_routes, format_of

        secrets = fields.get("secrets", False)
        picture.write_bytes(
            draw_routes(world, reply.routes, format_of(picture), secrets=secrets, title=title)
        )
    if json:
        typer.echo(reply.model_dump_json().encode())
        return
    from rich.console import Console, Group

    from overland.names import pick
    from overland.reports.terminal import comparison, day_by_day, plain

    choices = {
        **{route.name: [route] for route in reply.routes},
        **{str(position): [route] for position, route in enumerate(reply.routes, 1)},
        "all": reply.routes,
    }
    detailed = choices[pick(itinerary, choices, "route", "unknown_route")] if itinerary else []
    console = Console()
    lines = [
        *comparison(reply, title, console.width),
        *(line for route in detailed for line in day_by_day(route)),
    ]
    console.print(Group(*lines, *([plain(f"Wrote {picture}.")] if picture else [])))
