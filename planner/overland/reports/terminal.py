"""A plan for the terminal: the comparison table, and each route's itinerary."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from overland.models import Objective
from overland.names import either
from overland.planning.reply import Plan, Route
from overland.planning.words import counted, number, spoken

_MOST_SUMMARIES = 25


def plain(text: str, style: str = "") -> Text:
    """Users' words, with no markup and no control codes."""
    return Text("".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text), style)


def comparison(plan: Plan, title: str) -> Iterator[RenderableType]:
    assumes, routes = plan.assumes, plan.routes
    yield plain(title, "bold")
    paces = either(map(spoken, assumes.paces))
    yield plain(
        f"{assumes.ruleset} rules; pace {paces}; leaving {assumes.depart}; weather {assumes.weather}."
    )
    if assumes.house_rules:
        yield plain(f"House rules: {'; '.join(assumes.house_rules)}.")
    yield _table(plan)
    for position, route in enumerate(routes if len(routes) <= _MOST_SUMMARIES else (), 1):
        beaten = " Another route is as good or better in every way." * route.dominated
        yield Text.assemble(plain(f"{position}. {route.name}. ", "bold"), plain(route.summary + beaten))
    legend = "Risk: hostiles expected to catch the party unaware. Surprised: the chance that any does."
    yield Text(
        f"\n{legend}{' Exposure: rolls in hostile land.' * ('exposure' in plan.objectives)} * The best here.",
        "dim",
    )
    for missing in plan.unavailable:
        yield plain(f"Not on offer: {missing.name}. {missing.why}")
    for warning in plan.warnings:
        yield plain(f"Note: {warning}", "yellow")


def _table(plan: Plan) -> Table:
    def starred(route: Route, objective: Objective, text: str) -> Text:
        is_best = objective in route.best_for and len(plan.routes) > 1
        return Text(f"{text}*", "bold green") if is_best else Text(f"{text} ")

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 0))
    table.add_column("", justify="right")
    table.add_column("Route", overflow="fold")
    extras: list[Objective] = [name for name in ("fuel", "exposure") if name in plan.objectives]
    unit = plan.routes[0].distance.unit
    distance = {"days": "Length", "km": "km"}.get(unit, unit.title())
    for heading in ("Days", "Hours", distance, "Hostiles", "Risk", "Surprised", *map(str.title, extras)):
        table.add_column(heading, justify="right", no_wrap=True)
    for position, route in enumerate(plan.routes, 1):
        totals = route.totals
        table.add_row(
            str(position),
            plain(route.name),
            str(totals.days),
            starred(route, "hours", number(totals.hours)),
            number(route.distance.amount, 1),
            f"{route.expected.hostile:.1f}",
            starred(route, "risk", f"{totals.risk:.2f}"),
            f"{route.expected.chance_of_surprise:.0%}",
            *(starred(route, name, str(getattr(totals, name))) for name in extras),
        )
    return table


def day_by_day(route: Route) -> Iterator[RenderableType]:
    yield plain(f"\n{route.name}", "bold underline")
    for day in route.itinerary or ():
        expected = f"{day.encounters:.1f} encounters expected, {day.hostile:.1f} hostile"
        yield Text.assemble((f"Day {day.day}", "bold"), plain(f", {day.weather}: {expected}"))
        lines = Table.grid(padding=(0, 2))
        lines.add_column(no_wrap=True, min_width=13)
        lines.add_column(overflow="fold")
        for entry in day.entries:
            tests = plain("".join(f"\n{test}" for test in entry.detection), "dim")
            lines.add_row(f"  {entry.time}", Text.assemble(plain(entry.text), tests))
        yield lines
    kinds = ", ".join(f"{count:.1f} {kind}" for kind, count in route.expected.by_kind.items())
    facts = {
        "In all": f"{counted(route.totals.days, 'day')}, {number(route.movement.amount)} {route.movement.unit} on the move",
        "Expect": kinds and f"{kinds}; a {route.expected.chance_of_surprise:.0%} chance of being surprised",
        "Bring": ", ".join(f"{number(amount)} {name}" for name, amount in route.supplies.items() if amount),
        "Faction land": ", ".join(f"{name} {number(hours)} h" for name, hours in route.faction_hours.items()),
        "Also": "; ".join(f"{effect.count} {effect.text}" for effect in route.effects),
        "Id": route.id,
    }
    for label, text in facts.items():
        if text:
            yield Text.assemble((f"{label}: ", "bold"), plain(text))
