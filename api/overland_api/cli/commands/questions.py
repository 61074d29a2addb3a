"""The questions around a route: `reach`, `departures`, `race`, `order`, `times` and `what-if`."""

import re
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


def _rival(help: str, metavar: str | None = None) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="Rival", show_default=False)


def rival(
    rival_name: Annotated[str | None, _rival("What to call them.")] = None,
    rival_to: Annotated[str | None, _rival("Where they go, if not to the same place.")] = None,
    rival_via: Annotated[list[str] | None, _rival("A stop on their way.")] = None,
    rival_depart: Annotated[str | None, _rival("When they leave, if not with the party.")] = None,
    rival_window: Annotated[str | None, _rival("Their hours of travel each day.")] = None,
    rival_pace: Annotated[list[str] | None, _rival("Their pace, or several.")] = None,
    rival_party: Annotated[list[str] | None, _rival("As --party.", "KEY=VALUE")] = None,
    rival_vehicle: Annotated[str | None, _rival("One of the ruleset's vehicles.")] = None,
    rival_tank: Annotated[int | None, _rival("They drive, with a tank of this size.")] = None,
    rival_fuel: Annotated[int | None, _rival("Their fuel at the start.")] = None,
    rival_stance: Annotated[list[str] | None, _rival("As --stance.", "FACTION=STANCE")] = None,
    rival_avoid: Annotated[list[str] | None, _rival("As --avoid.", "KIND=NAME")] = None,
    rival_secrets: Annotated[bool, _rival("They use hidden places and links.")] = False,
) -> Fields:
    own = _like(
        "--rival-",
        "--",
        pace=rival_pace,
        party=rival_party,
        vehicle=rival_vehicle,
        tank=rival_tank,
        fuel=rival_fuel,
        stance=rival_stance,
        depart=rival_depart,
        window=rival_window,
        avoid=rival_avoid,
        secrets=rival_secrets,
    )
    return {"rival": _given(own | trip(via=rival_via), name=rival_name, to=rival_to and spot(rival_to))}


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
    asked = _given(fields, hours=hours, days=days, until="empty_tank" if this_tank else None)
    answer = overland.reach(world, {**asked, "from": spot(origin)})
    if picture is not None:
        from overland.reports.picture import format_of
        from overland.reports.questions_files import draw_reach

        picture.write_bytes(
            draw_reach(world, answer, format_of(picture), secrets=fields.get("secrets", False))
        )
    _show(answer, reach_lines(answer), json, picture)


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

    due = _like("--deadline", "--depart", depart=deadline).get("depart")
    asked = _given(
        fields,
        days=days,
        times=_parts(at),
        deadline=due and {"day": fields.get("depart", {}).get("day", 1), **due},
        night_window=_like("--night-window", "--window", window=night_window).get("window"),
        push_hours=push_hours,
        storms=_parts(storm),
    )
    answer = overland.departures(overland.load_map(map, ruleset), _between(asked, origin, to))
    _show(answer, departures_lines(answer), json)


@commands.command()
@with_options(travel, stops, rival)
def race(
    map: MapName,
    origin: From,
    to: To,
    rival_from: Annotated[str, typer.Argument(metavar="RIVAL_FROM", help="Where the other group starts.")],
    fields: Fields,
    name: Annotated[str | None, typer.Option(help="What to call the party.")] = None,
    trials: Annotated[int | None, typer.Option(help="How many races to roll (2,000).")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same odds.")] = None,
    picture: Picture = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Who gets there first, and where can one cut the other off? --weather roll rolls the weather too."""
    from overland.reports.questions import race_lines

    world, asked = overland.load_map(map, ruleset), _given(fields, name=name, trials=trials, seed=seed)
    asked["rival"]["from"] = spot(rival_from)
    if [str(day).lower() for day in asked.get("weather") or ()] == ["roll"]:
        asked["weather"] = "roll"
    answer = overland.race(world, _between(asked, origin, to))
    secrets = any(group.get("secrets") for group in (asked, asked["rival"]))
    _draw(world, {group.name: group.route for group in answer.groups}, picture, secrets)
    _show(answer, race_lines(answer), json, picture)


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
    asked = _given(
        fields, stops=[{"place": spot(stop), "hours": stay} for stop in stops], to=end and spot(end)
    )
    answer = overland.best_order(world, {**asked, "from": spot(origin)})
    _draw(world, {answer.route.name: answer.route}, picture, fields.get("secrets", False))
    _show(answer, [*order_lines(answer), *(day_by_day(answer.route) if itinerary else ())], json, picture)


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

    asked = _given(fields, places=[spot(place) for place in places] if places else None)
    answer = overland.travel_times(overland.load_map(map, ruleset), asked)
    if csv is not None:
        from overland.reports.questions_files import times_csv

        csv.write_bytes(times_csv(answer))
    _show(answer, () if csv else times_lines(answer, Console().width), json, csv)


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

    where: list[Fields] = [_given({"place": spot(name)}, tiles=tiles) for name in place or ()]
    where += [{"area": _corners(text)} for text in area or ()] + [{"link": name} for name in link or ()]
    how = _given(_days(days), weather=storm, faction=faction)
    if (not where and (how or not fields.get("closures"))) or (tiles is not None and not place):
        raise OverlandError("invalid_request", "Say what is closed, with --place, --area or --link.")
    world, closures = (
        overland.load_map(map, ruleset),
        [*fields.get("closures", ()), *(it | how for it in where)],
    )
    answer = overland.what_if(world, _between({**fields, "closures": closures}, origin, to))
    ways = {way.name: way.route for way in (answer.before, answer.after) if way.route}
    _draw(world, ways, picture, fields.get("secrets", False), answer.tiles)
    detail = day_by_day(answer.after.route) if itinerary and answer.after.route else ()
    _show(answer, [*what_if_lines(answer), *detail], json, picture)


def _given(fields: Fields, **more: Any) -> Fields:
    return fields | {key: value for key, value in more.items() if value is not None}


def _between(fields: Fields, origin: str, to: str) -> Fields:
    return {**fields, "from": spot(origin), "to": spot(to)}


def _parts(texts: list[str] | None) -> list[str] | None:
    return [part.strip() for text in texts or () for part in text.split(",")] or None


def _like(flag: str, usual: str, **options: Any) -> Fields:
    """Options that are written as the usual travel ones are, refused under their own name."""
    try:
        return travel(**options)
    except OverlandError as error:
        raise OverlandError(error.code, error.detail.replace(usual, flag, 1)) from None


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
    return _given({"first_day": int(match[1])}, last_day=last and int(last))


def _draw(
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


def _show(answer: "Answer", body: Iterable["RenderableType"], json: bool, wrote: Path | None = None) -> None:
    from rich.console import Console, Group

    from overland.reports.questions import framed
    from overland.reports.terminal import plain

    if json:
        typer.echo(answer.model_dump_json().encode())
    else:
        Console().print(Group(*framed(answer, body), *([plain(f"Wrote {wrote}.")] if wrote else [])))
