"""`overland odds`, `simulate`, `compare` and `prep`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import overland
from overland.errors import OverlandError
from overland_api.cli import parsing
from overland_api.cli.arguments import (
    AsJson,
    Deadline,
    Force,
    From,
    MapName,
    Procedure,
    RouteName,
    RulesetName,
    Seed,
    To,
)
from overland_api.cli.files import format_of, require_free, write_whole
from overland_api.cli.parsing import Fields, between, given
from overland_api.cli.printing import console, print_json, show
from overland_api.cli.stored import known_map
from overland_api.cli.travel import proposals, stops, travel, with_options

if TYPE_CHECKING:
    from overland.players.handout import HandoutFormat
    from overland.present.documents.sheet import SheetFormat

commands = typer.Typer()

_ROUTES = "A route's name, number or id. Repeat it. By default,"
_HANDOUTS: dict[str, "HandoutFormat"] = {".html": "html", ".htm": "html", ".md": "markdown"}
_SHEETS: dict[str, "SheetFormat"] = {**_HANDOUTS, ".csv": "csv"}
_LONG_RUN = 0.5


def dice(
    trials: Annotated[int | None, typer.Option(help="How many trips to play (10000).")] = None,
    seed: Seed = None,
    procedure: Procedure = True,
    replan: Annotated[
        bool, typer.Option("--replan", help="Plan again if the way is closed or the tank runs dry.")
    ] = False,
) -> Fields:
    return given(trials=trials, seed=seed, procedure=None if procedure else False, replan=replan or None)


@commands.command()
@with_options(travel, stops, proposals)
def odds(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    route: RouteName = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """The exact odds of encounters and ambushes on a route."""
    from overland.present.text.odds import odds_lines

    reply = overland.odds(known_map(map, ruleset), fields | between(origin, to) | given(route=route))
    show(reply, odds_lines(reply, console().options.ascii_only), json)


@commands.command()
@with_options(travel, stops, proposals, dice)
def simulate(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    route: RouteName = None,
    deadline: Deadline = None,
    per_fight: Annotated[
        list[str] | None, typer.Option(metavar="SUPPLY=N", help="Used up in a fight, such as ammunition=20.")
    ] = None,
    weight: Annotated[
        list[str] | None, typer.Option(metavar="SUPPLY=N", help="What one of a supply weighs: water=2.")
    ] = None,
    carry_capacity: Annotated[
        float | None, typer.Option(help="The weight that the whole party can carry.")
    ] = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Play a route many times: when they arrive, and what to bring. Try --weather roll."""
    from overland.present.text.odds import simulation_lines

    world = known_map(map, ruleset)
    fields |= between(origin, to) | parsing.rolled_weather(fields)
    fields |= given(
        route=route,
        deadline_hours=deadline and parsing.deadline_hours(deadline, world, fields),
        per_fight=parsing.amounts("--per-fight", per_fight),
        weights=parsing.amounts("--weight", weight),
        carry_capacity=carry_capacity,
    )
    with _progress_bar() as progress:
        reply = overland.simulate(world, fields, progress=progress)
    show(reply, simulation_lines(reply, console().options.ascii_only), json)


@commands.command()
@with_options(travel, stops, proposals, dice)
def compare(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    only: Annotated[list[str] | None, typer.Option("--route", help=f"{_ROUTES} all.")] = None,
    deadline: Deadline = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Play the routes on offer under the same rolled weather, and see which arrives first."""
    from overland.present.text.odds import comparison_lines

    world = known_map(map, ruleset)
    hours = deadline and parsing.deadline_hours(deadline, world, fields)
    fields |= between(origin, to) | parsing.rolled_weather(fields)
    fields |= given(only=only, deadline_hours=hours)
    with _progress_bar() as progress:
        reply = overland.compare(world, fields, progress=progress)
    show(reply, comparison_lines(reply), json)


@commands.command()
@with_options(travel, stops, proposals)
def prep(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    output: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", help="A .html, .md or .csv file for the sheet. Repeat it for more."),
    ] = None,
    handout: Annotated[Path | None, typer.Option(help="A .html or .md file for the players.")] = None,
    chat: Annotated[bool, typer.Option("--chat", help="Print the players' options, for a chat.")] = False,
    only: Annotated[
        list[str] | None,
        typer.Option("--route", help=f"{_ROUTES} the map's own if it has any; all adds the proposals."),
    ] = None,
    seed: Seed = None,
    more_days: Annotated[int | None, typer.Option(help="Roll this many more spare days.")] = None,
    force: Force = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Roll a session's weather and encounters ahead. With no file to write, it prints Markdown."""
    from overland.play.request import seed_or_new
    from overland.players.handout import handout_files, render_handout
    from overland.present.documents.sheet import render_sheet, sheet_files
    from overland.present.exports.csv_files import csv_bytes

    if chat and json:
        raise OverlandError("invalid_request", "Give --chat or --json, not both.")
    if handout and handout.resolve() in [path.resolve() for path in output or ()]:
        raise OverlandError("invalid_request", "Give the players' handout a file of its own.")
    sheets = {path: format_of(path, _SHEETS) for path in output or ()}
    handouts = {handout: format_of(handout, _HANDOUTS)} if handout else {}
    for path in (*sheets, *handouts):
        require_free(path, force)
    world = known_map(map, ruleset)
    request = fields | between(origin, to) | given(only=only, seed=seed, more_days=more_days)
    request["seed"] = seed_or_new(request.get("seed"))
    if request.get("weather") == "roll" or parsing.rolled_weather(request):
        del request["weather"]
    files: dict[Path, bytes] = {}
    for path, format in sheets.items():
        if format == "markdown":
            files |= _beside(path, sheet_files(world, request, path.stem))
        else:
            text = render_sheet(world, request, format)
            files[path] = csv_bytes(text) if format == "csv" else text.encode()
    for path, kind in handouts.items():
        is_note = kind == "markdown"
        files |= (
            _beside(path, handout_files(world, request, path.stem))
            if is_note
            else {path: render_handout(world, request).encode()}
        )
    for path in files.keys() - {*sheets, *handouts}:
        # A note that may be replaced takes its map with it.
        require_free(
            path, force or any(it.exists() and path.stem == f"{it.stem}-map" for it in (*sheets, *handouts))
        )
    for path, content in files.items():
        write_whole(path, content)
        seeded = f", with seed {request['seed']}" if path in sheets else ""
        typer.echo(f"Wrote {path}{seeded}.", err=json or chat or not sheets)
    if json:
        print_json(overland.prep(world, request))
    elif chat:
        typer.echo(overland.options_for_chat(world, request).encode())
    elif not sheets:
        typer.echo(render_sheet(world, request, "markdown").encode(), nl=False)


def _beside(note: Path, files: dict[str, bytes]) -> dict[Path, bytes]:
    return {
        note if name.endswith(".md") else note.with_name(name): content for name, content in files.items()
    }


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """It appears on a terminal, once the trials have gone on for a moment."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Travelling", start=False, visible=False)

        def report(done: int, total: int) -> None:
            bar.start_task(task)
            bar.update(task, completed=done, total=total, visible=(bar.tasks[0].elapsed or 0) > _LONG_RUN)

        yield report
