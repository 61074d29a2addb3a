"""`overland what-if`."""

import re
from typing import Annotated

import typer

import overland
from overland.errors import OverlandError
from overland_api.cli.commands.questions import (
    Itinerary,
    Picture,
    between,
    draw,
    given,
    show,
    stops,
)
from overland_api.cli.travel import (
    AsJson,
    Fields,
    From,
    MapName,
    RulesetName,
    To,
    spot,
    travel,
    with_options,
)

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
        list[str] | None, typer.Option(help="Close a rectangle, by its corners: 3,4:9,8.")
    ] = None,
    link: Annotated[list[str] | None, typer.Option(help="Close this named link, road or river.")] = None,
    days: Annotated[
        str | None, typer.Option(help="Only on these days: 3, 2-4, or 5- for ever after.")
    ] = None,
    storm: Annotated[str | None, typer.Option(help="Leave it open, but under this weather.")] = None,
    faction: Annotated[str | None, typer.Option(help="Leave it open, but held by this faction.")] = None,
    itinerary: Itinerary = False,
    picture: Picture = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """What if a bridge, pass or area is closed, or under a storm or a faction?"""
    from overland.reports.questions import what_if_lines
    from overland.reports.terminal import day_by_day

    where: list[Fields] = [given({"place": spot(name)}, tiles=tiles) for name in place or ()]
    where += [{"area": _corners(text)} for text in area or ()] + [{"link": name} for name in link or ()]
    how = given(_days(days), weather=storm, faction=faction)
    if (not where and (how or not fields.get("closures"))) or (tiles is not None and not place):
        raise OverlandError("invalid_request", "Say what is closed, with --place, --area or --link.")
    world, closures = (
        overland.load_map(map, ruleset),
        [*fields.get("closures", ()), *(it | how for it in where)],
    )
    answer = overland.what_if(world, between({**fields, "closures": closures}, origin, to))
    ways = {way.name: way.route for way in (answer.before, answer.after) if way.route}
    draw(world, ways, picture, fields.get("secrets", False), answer.tiles)
    detail = day_by_day(answer.after.route) if itinerary and answer.after.route else ()
    show(answer, [*what_if_lines(answer), *detail], json, picture)


def _corners(text: str) -> list[str | list[int]]:
    corners = [spot(corner) for corner in text.split(":")]
    if len(corners) != 2 or not all(isinstance(corner, list) for corner in corners):
        raise OverlandError("invalid_request", "Write --area as two opposite corners, each x,y: 3,4:9,8.")
    return corners


def _days(text: str | None) -> Fields:
    if text is None:
        return {}
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*(?:([-\N{EN DASH}])\s*(\d{1,9})?)?\s*", text)):
        raise OverlandError("invalid_request", "Write --days as 3, 2-4, or 5- for day 5 and ever after.")
    last = match[3] if match[2] else match[1]
    return given({"first_day": int(match[1])}, last_day=last and int(last))
