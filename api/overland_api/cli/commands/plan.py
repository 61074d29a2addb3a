"""`overland plan` and `overland price`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.arguments import (
    AsJson,
    Force,
    From,
    Itinerary,
    MapName,
    Picture,
    RulesetName,
    To,
)
from overland_api.cli.files import require_free, write_whole
from overland_api.cli.parsing import Fields, between, spot
from overland_api.cli.printing import console, print_json, show
from overland_api.cli.stored import known_map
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
    itinerary: Itinerary = None,
    variants: Annotated[
        bool, typer.Option("--variants", help="Give each variant of a way its own row.")
    ] = False,
    picture: Picture = None,
    force: Force = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Say which way to take, and compare a few that are really different."""
    import overland

    require_free(picture, force)
    world = known_map(map, ruleset)
    fields |= between(origin, to)
    title = f"{_named(world, origin)} to {_named(world, to)}"
    _show(world, overland.plan(world, fields), title, itinerary, picture, fields, json, variants)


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
    route: Annotated[str | None, typer.Option(help="A route's name, number or id, from a plan.")] = None,
    retime: Annotated[
        bool, typer.Option("--retime", help="Choose that route's paces and waits afresh.")
    ] = False,
    compare: Annotated[
        bool, typer.Option("--compare", help="Show it among the plan's routes, with what beats it and where.")
    ] = False,
    picture: Picture = None,
    force: Force = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Work out a way that you have already chosen, day by day."""

    require_free(picture, force)
    world = known_map(map, ruleset)
    fields |= between(origin, to)
    if through or not (route or {"path", "route"} & fields.keys()):
        via = fields["via"] if isinstance(fields.get("via"), list) else []
        places = [stop.get("place") if isinstance(stop, dict) else stop for stop in via]
        fields["path"] = [spot(text) for text in through] if through else places
    fields |= {"compare": True} if compare else {}
    reply = _priced_route(world, fields, route, retime) if route else _priced_path(world, fields)
    _show(world, reply, f"{_named(world, origin)} to {_named(world, to)}", reply.given, picture, fields, json)


def _priced_route(world: "Map", fields: Fields, wanted: str, retime: bool) -> "Plan":
    import overland
    from overland.play.routes import is_id, route_called

    if is_id(wanted):
        return overland.price(world, fields | {"route": wanted, "retime": retime})
    offered = overland.plan(world, {key: value for key, value in fields.items() if key != "compare"})
    route = offered.routes[route_called(wanted, offered)]
    reply = overland.price(world, fields | {"route": route.id, "retime": retime})
    if len(reply.routes) == 1:
        reply.routes[0].name = reply.routes[0].way = route.name
    return reply


def _priced_path(world: "Map", fields: Fields) -> "Plan":
    import overland

    try:
        return overland.price(world, fields)
    except OverlandError as error:
        if error.code != "no_route" or "path" not in fields:
            raise
        advice = "Give each place or turning on the way with --through, or let overland plan find a way."
        raise OverlandError(error.code, f"{error.detail} {advice}") from None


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
    unfolded: bool = False,
) -> None:
    is_partys = str(fields.get("view")).strip().lower() == "party"
    if picture is not None:
        from overland.costs.party_map import party_map
        from overland.present.drawing.picture import draw_routes, format_of

        secrets = fields.get("secrets", False)
        drawn = party_map(world) if is_partys else world
        write_whole(
            picture, draw_routes(drawn, reply.routes, format_of(picture), secrets=secrets, title=title)
        )
    if json:
        print_json(reply)
        return
    from overland.present.text.plans import comparison, itineraries, real_costs

    days = itineraries(itinerary, reply.routes, reply.distance_unit, reply.unavailable, reply.advice)
    truth = real_costs(world, fields, reply) if is_partys else ()
    show(reply, [*comparison(reply, title, console().width, unfolded), *days, *truth], json, picture)
