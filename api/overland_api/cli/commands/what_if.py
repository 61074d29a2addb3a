"""`overland what-if`."""

from typing import Annotated

import typer

import overland
from overland.errors import OverlandError
from overland_api.cli import parsing
from overland_api.cli.answering import draw_ways, show_answer
from overland_api.cli.arguments import AsJson, Force, From, Itinerary, MapName, Picture, RulesetName, To
from overland_api.cli.files import require_free
from overland_api.cli.parsing import Fields, between, given, spot
from overland_api.cli.stored import known_map
from overland_api.cli.travel import stops, travel, with_options

commands = typer.Typer()


@commands.command()
@with_options(travel, stops)
def what_if(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    place: Annotated[
        list[str] | None, typer.Option(help="Close this place or tile. Repeat it for more.")
    ] = None,
    tiles: Annotated[int | None, typer.Option(help="And this many tiles around each --place.")] = None,
    area: Annotated[
        list[str] | None, typer.Option(help="Close a rectangle, by its corners: 3,4:9,8 or 0401:0404.")
    ] = None,
    link: Annotated[list[str] | None, typer.Option(help="Close this named link, road or river.")] = None,
    days: Annotated[
        str | None, typer.Option(help="Only on these days: 3, 2-4, or 5- for ever after.")
    ] = None,
    storm: Annotated[str | None, typer.Option(help="Leave it open, but under this weather.")] = None,
    faction: Annotated[str | None, typer.Option(help="Leave it open, but held by this faction.")] = None,
    itinerary: Itinerary = None,
    picture: Picture = None,
    force: Force = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """What if a bridge, pass or area is closed, or under a storm or a faction?"""
    from overland.present.text.plans import itineraries
    from overland.present.text.questions import what_if_lines

    require_free(picture, force)
    where: list[Fields] = [given(place=spot(name), tiles=tiles) for name in place or ()]
    where += [{"area": parsing.corners(text)} for text in area or ()] + [
        {"link": name} for name in link or ()
    ]
    how = parsing.days(days) | given(weather=storm, faction=faction)
    if (not where and (how or not fields.get("closures"))) or (tiles is not None and not place):
        raise OverlandError("invalid_request", "Say what is closed, with --place, --area or --link.")
    world = known_map(map, ruleset)
    closures = [*fields.get("closures", ()), *(it | how for it in where)]
    answer = overland.what_if(world, fields | between(origin, to) | {"closures": closures})
    ways = {way.name: way.route for way in (answer.before, answer.after) if way.route}
    draw_ways(world, ways, picture, fields.get("secrets", False), answer.tiles)
    routes = [route.model_copy(update={"name": name}) for name, route in ways.items()]
    detail = itineraries(itinerary, routes, world.measurer.unit)
    show_answer(answer, [*what_if_lines(answer), *detail], json, picture)
