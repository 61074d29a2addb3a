"""`overland plan` and `overland price`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland_api.cli.arguments import (
    AsJson,
    From,
    MapName,
    Picture,
    RulesetName,
    To,
)
from overland_api.cli.files import write_whole
from overland_api.cli.parsing import Fields, between, spot
from overland_api.cli.printing import console, print_json, show
from overland_api.cli.travel import proposals, stops, travel, with_options

if TYPE_CHECKING:
    from overland import Map, Plan

commands = typer.Typer()


@commands.command()
@with_options(travel, stops, proposals)
def plan(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    itinerary: Annotated[
        str | None,
        typer.Option(
            "--itinerary", "-i", metavar="ROUTE", help="Show a route day by day: its name or number, or all."
        ),
    ] = None,
    picture: Picture = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Compare a few really different routes."""
    import overland

    world = overland.load_map(map, ruleset)
    reply = overland.plan(world, fields | between(origin, to))
    _show(world, reply, f"{_named(world, origin)} to {_named(world, to)}", itinerary, picture, fields, json)


@commands.command()
@with_options(travel, stops, proposals)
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
    reply = overland.price(world, fields | way | path | between(origin, to))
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
        write_whole(
            picture, draw_routes(world, reply.routes, format_of(picture), secrets=secrets, title=title)
        )
    if json:
        print_json(reply)
        return
    from overland.reports.terminal import comparison, day_by_day
    from overland.simulation.routes import routes_called

    detailed = routes_called(itinerary, reply) if itinerary else []
    days = [line for index in detailed for line in day_by_day(reply.routes[index])]
    show(reply, [*comparison(reply, title, console().width), *days], json, picture)
