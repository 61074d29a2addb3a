"""`overland reach`, `departures`, `order` and `times`."""

from pathlib import Path
from typing import Annotated

import typer

import overland
from overland.errors import OverlandError
from overland_api.cli import parsing
from overland_api.cli.answering import draw_ways, show_answer
from overland_api.cli.arguments import (
    AsJson,
    Deadline,
    Force,
    From,
    Itinerary,
    MapName,
    Picture,
    RulesetName,
    To,
)
from overland_api.cli.files import format_of, require_free, write_whole
from overland_api.cli.parsing import Fields, between, given, spot
from overland_api.cli.printing import console
from overland_api.cli.stored import known_map
from overland_api.cli.travel import stops, travel, with_options

commands = typer.Typer()


@commands.command()
@with_options(travel, stops)
def reach(
    map: MapName,
    origin: From,
    fields: Fields,
    hours: Annotated[float | None, typer.Option(help="Within this many hours, camps included.")] = None,
    days: Annotated[int | None, typer.Option(help="Within this many days of travel.")] = None,
    until: Annotated[str | None, typer.Option(help="nightfall, or empty_tank: without refuelling.")] = None,
    picture: Picture = None,
    force: Force = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """How far can they get? By nightfall, unless you say otherwise."""
    from overland.present.text.questions import reach_lines

    require_free(picture, force)
    world = known_map(map, ruleset)
    asked = fields | given(hours=hours, days=days, until=until and until.lower().replace("-", "_"))
    answer = overland.reach(world, {**asked, "from": spot(origin)})
    if picture is not None:
        from overland.present.drawing import picture as pictures
        from overland.present.drawing.answers import draw_reach

        write_whole(
            picture,
            draw_reach(world, answer, pictures.format_of(picture), secrets=fields.get("secrets", False)),
        )
    show_answer(answer, reach_lines(answer), json, picture)


@commands.command()
@with_options(travel, stops)
def departures(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    days: Annotated[int | None, typer.Option(help="On how many days to try leaving (5).")] = None,
    times: Annotated[list[str] | None, typer.Option(help="Times to try each day: 06:00,14:00.")] = None,
    deadline: Deadline = None,
    night_window: Annotated[
        str | None, typer.Option(help="The hours of travel by night: 20:00-06:00.")
    ] = None,
    push_hours: Annotated[float | None, typer.Option(help="Hours a day when pushing on.")] = None,
    storm: Annotated[
        list[str] | None, typer.Option(help="The weather to sit out. Repeat it for more.")
    ] = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """When should they leave, and should they travel by night, sit out the storm or push on?"""
    from overland.present.text.questions import departures_lines

    world = known_map(map, ruleset)
    asked = fields | given(
        days=days,
        times=parsing.all_listed(times),
        deadline=deadline and parsing.deadline(deadline, world, fields),
        night_window=night_window and parsing.window("--night-window", night_window),
        push_hours=push_hours,
        storms=parsing.all_listed(storm),
    )
    answer = overland.departures(world, asked | between(origin, to))
    show_answer(answer, departures_lines(answer), json)


@commands.command()
@with_options(travel)
def order(
    map: MapName,
    origin: From,
    places: Annotated[list[str], typer.Argument(metavar="STOP...", help="Places or tiles, in any order.")],
    fields: Fields,
    back: Annotated[bool, typer.Option("--return", help="End where the party started.")] = False,
    to: Annotated[str | None, typer.Option(help="End here, after the stops.")] = None,
    stay: Annotated[float, typer.Option(help="Hours spent at each stop.")] = 0,
    itinerary: Itinerary = None,
    picture: Picture = None,
    force: Force = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """In which order should they visit these?"""
    from overland.present.text.plans import itineraries
    from overland.present.text.questions import order_lines

    require_free(picture, force)
    if back and to:
        raise OverlandError("invalid_request", "Give --return or --to, not both.")
    world, end = known_map(map, ruleset), origin if back else to
    asked = fields | given(
        stops=[{"place": spot(stop), "hours": stay} for stop in places], to=end and spot(end)
    )
    answer = overland.order(world, {**asked, "from": spot(origin)})
    draw_ways(world, {answer.route.name: answer.route}, picture, fields.get("secrets", False))
    days = itineraries(itinerary, [answer.route], world.measurer.unit)
    show_answer(answer, [*order_lines(answer), *days], json, picture)


@commands.command()
@with_options(travel)
def times(
    map: MapName,
    fields: Fields,
    places: Annotated[list[str] | None, typer.Argument(metavar="[PLACE]...", help="By default, all.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A .csv file to write it to.")] = None,
    force: Force = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """How far is everything? A table of travel times."""
    from overland.present.text.questions import times_lines

    if output is not None:
        format_of(output, {".csv": "csv"})
        require_free(output, force)
    asked = fields | given(places=[spot(place) for place in places] if places else None)
    answer = overland.times(known_map(map, ruleset), asked)
    if output is not None:
        from overland.present.exports.times import times_csv

        write_whole(output, times_csv(answer))
    show_answer(answer, () if output else times_lines(answer, console().width), json, output)
