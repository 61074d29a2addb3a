"""A plan for the terminal: the comparison table, and each route's itinerary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.models import Objective
from overland.names import either
from overland.play.routes import routes_called
from overland.present.text.wording import printable
from overland.routes.planner import price
from overland.routes.reply import Plan, Route, Unavailable
from overland.words import counted, number, spoken

_MOST_SUMMARIES = 25


def plain(text: str, style: str = "") -> Text:
    """Users' words, with no markup and no control codes."""
    return Text("\n".join(map(printable, text.split("\n"))), style)


def notes(warnings: Iterable[str]) -> list[Text]:
    return [plain(f"Note: {warning}", "yellow") for warning in warnings]


def comparison(plan: Plan, title: str, width: int) -> Iterator[RenderableType]:
    assumes, routes = plan.assumes, plan.routes
    yield plain(title, "bold")
    paces = either(map(spoken, assumes.paces))
    yield plain(
        f"{assumes.ruleset} rules; pace {paces}; leaving {assumes.depart}; weather {assumes.weather}."
    )
    if assumes.house_rules:
        yield plain(f"House rules: {'; '.join(assumes.house_rules)}.")
    yield _table(plan, width)
    for position, route in enumerate(routes if len(routes) <= _MOST_SUMMARIES else (), 1):
        beaten = " Another beats it." * route.dominated
        yield Text.assemble(plain(f"{position}. {route.name}: ", "bold"), plain(route.summary + beaten))
    legend = ["\nRisk is how many of the hostiles should catch the party unaware."]
    legend += ["Exposure is encounter rolls in hostile land."] * ("exposure" in plan.objectives)
    yield Text(" ".join(legend + ["* marks the best."] * (len(routes) > 1)), "dim")
    for missing in plan.unavailable:
        yield plain(f"Not on offer: {missing.name}. {missing.why}")
    yield from notes(plan.warnings)


def real_costs(world: Map, request: Mapping[str, Any], plan: Plan) -> Iterator[RenderableType]:
    """For a plan that was made on the party's map."""
    yield plain("\nFor the GM alone, on the true map:", "bold")
    for position, route in enumerate(plan.routes[:_MOST_SUMMARIES], 1):
        asked: dict[str, Any] = {
            **request,
            "view": "gm",
            "limits": {},
            "path": None,
            "route": route.id,
            "steps": False,
        }
        try:
            (true,) = price(world, asked).routes
        except OverlandError as error:
            yield plain(f"{position}. {error.detail}")
        else:
            time = f"{counted(true.totals.days, 'day')}, {number(true.totals.hours, 1)} hours"
            yield plain(
                f"{position}. {time}, {true.expected.hostile:.1f} hostiles, risk {true.totals.risk:.2f}."
            )


def _table(plan: Plan, width: int) -> Table:
    """Columns that are only good to know are left out where they would fold the routes' names."""
    routes = plan.routes

    def starred(objective: Objective, places: int = 0) -> list[str]:
        marks = ["*" if objective in route.best_for and len(routes) > 1 else " " for route in routes]
        return [
            f"{getattr(it.totals, objective):,.{places}f}{mark}"
            for it, mark in zip(routes, marks, strict=True)
        ]

    unit = routes[0].distance.unit
    distance = {"days": "Length", "km": "km"}.get(unit, unit.title())
    columns = {
        "Days": [str(route.totals.days) for route in routes],
        "Hours": starred("hours", int(any(route.totals.hours % 1 for route in routes))),
        distance: [number(route.distance.amount, 1) for route in routes],
        "Encounters": [f"{route.expected.encounters:.1f}" for route in routes],
        "Hostiles": [f"{route.expected.hostile:.1f}" for route in routes],
        "Risk": starred("risk", 2),
        "Surprised": [f"{route.expected.chance_of_surprise:.0%}" for route in routes],
        **{name.title(): starred(name) for name in plan.objectives if name in ("fuel", "exposure")},
    }
    room = width - 5 - min(36, max(len(route.name) for route in routes))
    for spare in ("Encounters", distance, "Surprised"):
        if sum(max(map(len, [heading, *cells])) + 2 for heading, cells in columns.items()) > room:
            del columns[spare]
    table = Table(
        "", Column("Route", overflow="fold"), box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False
    )
    for heading in columns:
        table.add_column(heading, justify="right", no_wrap=True)
    for position, (route, *cells) in enumerate(zip(routes, *columns.values(), strict=True), 1):
        table.add_row(
            str(position), plain(route.name), *(Text(it, "bold green" * it.endswith("*")) for it in cells)
        )
    return table


def itineraries(
    wanted: str | None, routes: Sequence[Route], unavailable: Sequence[Unavailable] = ()
) -> list[RenderableType]:
    chosen = routes_called(wanted, routes, unavailable) if wanted else []
    return [line for index in chosen for line in day_by_day(routes[index])]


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
    covering = "over a length of" if route.distance.unit == "days" else "covering"
    movement = f"{covering} {number(route.distance.amount)} {route.distance.unit}"
    if route.movement.unit != route.distance.unit:
        movement += f" for {number(route.movement.amount)} {route.movement.unit} of travel"
    surprise = f"{route.expected.chance_of_surprise:.0%} chance of being surprised at least once"
    facts = {
        "In all": f"{counted(route.totals.days, 'day')}, {movement}",
        "Expect": kinds and f"{kinds}; {surprise}",
        "Bring": ", ".join(f"{number(amount)} {name}" for name, amount in route.supplies.items() if amount),
        "Faction land": ", ".join(f"{name} {number(hours)} h" for name, hours in route.faction_hours.items()),
        "Also": "; ".join(f"{effect.text}: {effect.count}" for effect in route.effects),
        "Id": route.id,
    }
    for label, text in facts.items():
        if text:
            yield Text.assemble((f"{label}: ", "bold"), plain(text))
