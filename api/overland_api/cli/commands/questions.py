"""`overland reach`, `departures`, `order` and `times`, and what `race` and `what-if` share with them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import overland
from overland.errors import OverlandError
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
    from rich.console import RenderableType

    from overland.planning.reply import Route
    from overland.questions.reply import Answer

commands = typer.Typer()

Via = Annotated[list[str] | None, typer.Option(help="A stop on the way. Repeat it for more.")]
Picture = Annotated[Path | None, typer.Option(help="Draw it on the map, in this .png or .svg file.")]
Itinerary = Annotated[bool, typer.Option("--itinerary", "-i", help="Show the route day by day.")]


def stops(
    via: Via = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=NUMBER", help="At most this of days, hours, fuel, risk or exposure."),
    ] = None,
) -> Fields:
    return trip(via=via, limit=limit)


@commands.command()
@with_options(travel, stops)
def reach(
    map: MapName,
    origin: From,
    fields: Fields,
    hours: Annotated[float | None, typer.Option(help="Within this many hours, camps included.")] = None,
    days: Annotated[int | None, typer.Option(help="Within this many days of travel.")] = None,
    this_tank: Annotated[bool, typer.Option("--this-tank", help="Without refuelling.")] = False,
    picture: Picture = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """How far can they get? By nightfall, unless you say otherwise."""
    from overland.reports.questions import reach_lines

    world = overland.load_map(map, ruleset)
    asked = given(fields, hours=hours, days=days, until="empty_tank" if this_tank else None)
    answer = overland.reach(world, {**asked, "from": spot(origin)})
    if picture is not None:
        from overland.reports.picture import format_of
        from overland.reports.questions_files import draw_reach

        picture.write_bytes(
            draw_reach(world, answer, format_of(picture), secrets=fields.get("secrets", False))
        )
    show(answer, reach_lines(answer), json, picture)


@commands.command()
@with_options(travel, stops)
def departures(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    days: Annotated[int | None, typer.Option(help="On how many days to try leaving (5).")] = None,
    at: Annotated[list[str] | None, typer.Option(help="Times to try each day: 06:00,14:00.")] = None,
    deadline: Annotated[str | None, typer.Option(help='Be there by "day 6" or "day 6 18:00".')] = None,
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
    from overland.reports.questions import departures_lines

    due = written_like("--deadline", "--depart", depart=deadline).get("depart")
    asked = given(
        fields,
        days=days,
        times=_parts(at),
        deadline=due and {"day": fields.get("depart", {}).get("day", 1), **due},
        night_window=written_like("--night-window", "--window", window=night_window).get("window"),
        push_hours=push_hours,
        storms=_parts(storm),
    )
    answer = overland.departures(overland.load_map(map, ruleset), between(asked, origin, to))
    show(answer, departures_lines(answer), json)


@commands.command()
@with_options(travel)
def order(
    map: MapName,
    origin: From,
    stops: Annotated[list[str], typer.Argument(metavar="STOP...", help="Places or tiles, in any order.")],
    fields: Fields,
    back: Annotated[bool, typer.Option("--return", help="End where the party started.")] = False,
    to: Annotated[str | None, typer.Option(help="End here, after the stops.")] = None,
    stay: Annotated[float, typer.Option(help="Hours spent at each stop.")] = 0,
    itinerary: Itinerary = False,
    picture: Picture = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """In which order should they visit these?"""
    from overland.reports.questions import order_lines
    from overland.reports.terminal import day_by_day

    if back and to:
        raise OverlandError("invalid_request", "Give --return or --to, not both.")
    world, end = overland.load_map(map, ruleset), origin if back else to
    asked = given(
        fields, stops=[{"place": spot(stop), "hours": stay} for stop in stops], to=end and spot(end)
    )
    answer = overland.best_order(world, {**asked, "from": spot(origin)})
    draw(world, {answer.route.name: answer.route}, picture, fields.get("secrets", False))
    show(answer, [*order_lines(answer), *(day_by_day(answer.route) if itinerary else ())], json, picture)


@commands.command()
@with_options(travel)
def times(
    map: MapName,
    fields: Fields,
    places: Annotated[list[str] | None, typer.Argument(metavar="[PLACE]...", help="By default, all.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write it to this file, for a spreadsheet.")] = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """How far is everything? A table of travel times."""
    from rich.console import Console

    from overland.reports.questions import times_lines

    asked = given(fields, places=[spot(place) for place in places] if places else None)
    answer = overland.travel_times(overland.load_map(map, ruleset), asked)
    if csv is not None:
        from overland.reports.questions_files import times_csv

        csv.write_bytes(times_csv(answer))
    show(answer, () if csv else times_lines(answer, Console().width), json, csv)


def given(fields: Fields, **more: Any) -> Fields:
    return fields | {key: value for key, value in more.items() if value is not None}


def between(fields: Fields, origin: str, to: str) -> Fields:
    return {**fields, "from": spot(origin), "to": spot(to)}


def _parts(texts: list[str] | None) -> list[str] | None:
    return [part.strip() for text in texts or () for part in text.split(",")] or None


def written_like(flag: str, usual: str, **options: Any) -> Fields:
    """Options that are written as the usual travel ones are, refused under their own name."""
    try:
        return travel(**options)
    except OverlandError as error:
        raise OverlandError(error.code, error.detail.replace(usual, flag, 1)) from None


def draw(
    world: "overland.Map",
    routes: dict[str, "Route"],
    picture: Path | None,
    secrets: bool,
    closed: list[tuple[int, int]] | None = None,
) -> None:
    if picture is not None:
        from overland.reports.picture import format_of
        from overland.reports.questions_files import draw_ways

        picture.write_bytes(draw_ways(world, routes, format_of(picture), secrets, closed or []))


def show(answer: "Answer", body: Iterable["RenderableType"], json: bool, wrote: Path | None = None) -> None:
    from rich.console import Console, Group

    from overland.reports.questions import framed
    from overland.reports.terminal import plain

    if json:
        typer.echo(answer.model_dump_json().encode())
    else:
        Console().print(Group(*framed(answer, body), *([plain(f"Wrote {wrote}.")] if wrote else [])))
