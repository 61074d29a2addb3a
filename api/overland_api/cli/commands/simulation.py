"""`overland odds`, `simulate`, `compare` and `prep`."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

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
    from pydantic import BaseModel
    from rich.console import RenderableType

commands = typer.Typer()

Route = Annotated[str | None, typer.Option(help="A route's name, number or id. By default, the fastest.")]
Routes = Annotated[
    list[str] | None,
    typer.Option("--route", help="A route's name, number or id. Repeat it. By default, all."),
]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same dice.")]
_FORMATS: dict[str, Any] = {".html": "html", ".htm": "html", ".md": "markdown", ".csv": "csv"}
_LONG_RUN = 0.5


def dice(
    trials: Annotated[int | None, typer.Option(help="How many trips to play (10000).")] = None,
    seed: Seed = None,
    deadline: Annotated[
        str | None, typer.Option(metavar="TIME", help="How long the party has: 60h or 6d, from departure.")
    ] = None,
    as_planned: Annotated[
        bool,
        typer.Option("--as-planned", help="Roll only the plan's checks: no delays, and nobody gets lost."),
    ] = False,
) -> Fields:
    hours = None if deadline is None else _hours(deadline)
    return _given(trials=trials, seed=seed, deadline_hours=hours, procedure=False if as_planned else None)


@commands.command()
@with_options(travel, trip)
def odds(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    route: Route = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """The exact odds of encounters and ambushes on a route."""
    from overland.planning.world import load_map
    from overland.reports.odds_terminal import odds_lines
    from overland.simulation.odds import odds

    reply = odds(load_map(map, ruleset), _request(fields, origin, to, route=route))
    _show(reply, json, lambda ascii_only: odds_lines(reply, ascii_only))


@commands.command()
@with_options(travel, trip, dice)
def simulate(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    route: Route = None,
    per_fight: Annotated[
        list[str] | None, typer.Option(metavar="SUPPLY=N", help="Used up in a fight, such as ammunition=20.")
    ] = None,
    weight: Annotated[
        list[str] | None, typer.Option(metavar="SUPPLY=N", help="What one of a supply weighs: water=2.")
    ] = None,
    carry: Annotated[float | None, typer.Option(help="The weight that the whole party can carry.")] = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Play a route many times: when they arrive, and what to bring. Try --weather roll."""
    from overland.planning.world import load_map
    from overland.reports.odds_terminal import simulation_lines
    from overland.simulation.monte_carlo import simulate

    supplies = {"per_fight": _amounts("--per-fight", per_fight), "weights": _amounts("--weight", weight)}
    request = _request(fields, origin, to, route=route, carry_capacity=carry, **supplies)
    with _progress_bar() as progress:
        reply = simulate(load_map(map, ruleset), request, progress=progress)
    _show(reply, json, lambda ascii_only: simulation_lines(reply, ascii_only))


@commands.command()
@with_options(travel, trip, dice)
def compare(
    map: MapName,
    origin: From,
    to: To,
    fields: Fields,
    only: Routes = None,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Play the routes on offer under the same rolled weather, and see which arrives first."""
    from overland.planning.world import load_map
    from overland.reports.odds_terminal import comparison_lines
    from overland.simulation.monte_carlo import compare

    with _progress_bar() as progress:
        reply = compare(load_map(map, ruleset), _request(fields, origin, to, only=only), progress=progress)
    _show(reply, json, lambda _: comparison_lines(reply))


@commands.command()
@with_options(travel, trip)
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
    only: Routes = None,
    seed: Seed = None,
    more_days: Annotated[int | None, typer.Option(help="Roll this many more spare days.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    ruleset: RulesetName = None,
    json: AsJson = False,
) -> None:
    """Roll a session's weather and encounters ahead. With no file to write, it prints Markdown."""
    from overland.planning.world import load_map
    from overland.reports.handout import render_handout
    from overland.reports.sheet import render_sheet
    from overland.simulation.request import seed_or_new
    from overland.simulation.session import prep

    if handout and handout.resolve() in [path.resolve() for path in output or ()]:
        raise OverlandError("invalid_request", "Give the players' handout a file of its own.")
    sheets = {path: _format_of(path, force, ".html", ".md", ".csv") for path in output or ()}
    handouts = {handout: _format_of(handout, force, ".html", ".md")} if handout else {}
    world, request = (
        load_map(map, ruleset),
        _request(fields, origin, to, only=only, seed=seed, more_days=more_days),
    )
    request["seed"] = seed_or_new(request.get("seed"))
    if request.get("weather") == "roll":
        del request["weather"]
    texts = {path: render_sheet(world, request, format) for path, format in sheets.items()}
    texts |= {path: render_handout(world, request, format) for path, format in handouts.items()}
    for path, text in texts.items():
        # Excel reads a CSV as UTF-8 only if it starts with the mark.
        path.write_bytes(text.encode("utf-8-sig" if sheets.get(path) == "csv" else "utf-8"))
        seeded = f", with seed {request['seed']}" if path in sheets else ""
        typer.echo(f"Wrote {path}{seeded}.", err=json or not sheets)
    if json:
        typer.echo(prep(world, request).model_dump_json().encode())
    elif not sheets:
        typer.echo(render_sheet(world, request, "markdown").encode(), nl=False)


def _given(**fields: Any) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


def _request(fields: Fields, origin: str, to: str, **more: Any) -> Fields:
    request = {**fields, **_given(**more), "from": spot(origin), "to": spot(to)}
    return request | ({"weather": "roll"} if str(request.get("weather")).lower() == "['roll']" else {})


def _hours(text: str) -> float:
    if not (match := re.fullmatch(r"\s*(\d{1,9}(?:\.\d+)?)\s*(h|hours?|d|days?)\s*", text, re.I)):
        raise OverlandError("invalid_request", "Write --deadline in hours or days from departure: 60h or 6d.")
    return float(match[1]) * (24 if match[2].lower().startswith("d") else 1)


def _amounts(flag: str, texts: list[str] | None) -> dict[str, float] | None:
    try:
        return {
            name.strip(): float(amount) for name, amount in (text.split("=") for text in texts or ())
        } or None
    except ValueError:
        raise OverlandError(
            "invalid_request", f"Write {flag} as SUPPLY=NUMBER, such as medicine=2."
        ) from None


def _format_of(path: Path, force: bool, *suffixes: str) -> Any:
    if (format := _FORMATS.get(path.suffix.lower())) not in [_FORMATS[suffix] for suffix in suffixes]:
        raise OverlandError("invalid_request", f"End the name of {path.name} in {' or '.join(suffixes)}.")
    if path.exists() and not force:
        raise OverlandError("conflict", f"{path} exists already. Choose another name, or add --force.")
    return format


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


def _show(reply: "BaseModel", json: bool, lines: Callable[[bool], Iterable["RenderableType"]]) -> None:
    from rich.console import Console, Group

    if json:
        typer.echo(reply.model_dump_json().encode())
    else:
        console = Console()
        console.print(Group(*lines(console.options.ascii_only)))
