"""A journey for the terminal: what has just happened, how things stand, and what is due next."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from rich.console import RenderableType
from rich.table import Table

from overland.play.journeys.reply import CheckDue, JourneyView, LogEntry
from overland.present.text.plans import plain
from overland.words import by_transport, day_heading, number, spoken

_MOST_DUE = 4


def log_lines(entries: list[LogEntry]) -> Iterator[RenderableType]:
    for day, today in groupby(entries, attrgetter("day", "date")):
        yield plain(day_heading(*day), "bold")
        lines = Table.grid(padding=(0, 2))
        lines.add_column(justify="right", min_width=4, style="dim")
        lines.add_column(no_wrap=True)
        lines.add_column(overflow="fold")
        for moment, entries_then in groupby(today, attrgetter("moment")):
            for position, entry in enumerate(entries_then):
                lines.add_row("" if position else f"#{moment}", entry.time, plain(entry.text, _style(entry)))
        yield lines


def standing(view: JourneyView) -> Iterator[RenderableType]:
    yield plain(
        f"\n{view.name}: {'arrived at' if view.arrived else 'at'} {view.place}, {view.clock}.", "bold"
    )
    facts = {
        "Weather": view.weather and spoken(view.weather),
        "Going": view.transport and by_transport(view.transport),
        "Pace": view.pace and spoken(view.pace),
        "Fuel": view.fuel is not None and f"{view.fuel} of {view.tank}",
        "Rations": view.rations is not None and number(view.rations),
        **{spoken(name).capitalize(): number(amount) for name, amount in view.supplies.items()},
        "Due to arrive": view.arrives,
    }
    if told := " ".join(f"{label}: {text}." for label, text in facts.items() if text):
        yield plain(told)
    for left in view.parked:
        fuel = "" if left.fuel is None else f", with {left.fuel} fuel"
        yield plain(f"Left behind: the {spoken(left.transport)}, at {left.place}{fuel}.")
    if view.lost:
        yield plain(f"The party is lost, and believes that it is at {view.believed_place}.", "yellow")
    if view.storm:
        yield plain(f"{view.storm} To wait, halt; to push on, advance.", "yellow")
    for test in view.tests_due:
        yield plain(f"Next test: {test.prompt}.")
    for check in view.checks_due[:_MOST_DUE]:
        yield plain(f"Next check: {_due(check)}")
    if view.blocked:
        yield plain(view.blocked, "yellow")


def _style(entry: LogEntry) -> str:
    if entry.check:
        return "bold red" if entry.check.hostile else "bold" if entry.check.encounter else "dim"
    return {"lost": "yellow", "found": "green"}.get(entry.kind, "")


def _dice(sides: list[int]) -> str:
    """Players who roll alike are written once: "4 x (d10, d6)"."""
    each = next((sides[:n] for n in range(1, len(sides)) if sides[:n] * (len(sides) // n) == sides), sides)
    names = ", ".join(f"d{die}" for die in each)
    return names if each == sides else f"{len(sides) // len(each)} x {f'({names})' if each[1:] else names}"


def _due(check: CheckDue) -> str:
    dice, theirs = _dice(check.dice), _dice(check.detection_dice)
    against = "" if check.dc is None else f" against DC {check.dc}"
    return f"{check.when}. You roll {dice or 'nothing'}; the players {theirs}{against}."
