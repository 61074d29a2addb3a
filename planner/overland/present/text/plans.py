"""A plan for the terminal: the advice, a row for each way, and each route's itinerary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from rich.cells import cell_len
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.names import either
from overland.play.routes import routes_called
from overland.present.text.wording import printable
from overland.routes.planner import price
from overland.routes.reply import Advice, Assumptions, ItineraryDay, Plan, Route, Unavailable
from overland.words import by_transport, counted, day_heading, duration, land_of, number, spoken

_MOST_FOLDED = 25
"""A longer list is a front, which is asked for to be seen whole."""
_GAP, _NARROWEST_NAME = 2, 22
_DAYS_WORTH_SHOWING = 0.4
_MEANINGS = {
    "Lost": "what getting lost is likely to add",
    "Hostiles": "hostile encounters to expect",
    "Surprises": "how many of them should catch the party unaware",
    "Hostile land": "encounter rolls in a hostile faction's land",
}


def plain(text: str, style: str = "") -> Text:
    """Users' words, with no markup and no control codes."""
    return Text("\n".join(map(printable, text.split("\n"))), style)


def notes(warnings: Iterable[str]) -> list[Text]:
    return [plain(f"Note: {warning}", "yellow") for warning in warnings]


def comparison(plan: Plan, title: str, width: int, unfolded: bool = False) -> Iterator[RenderableType]:
    assumes = plan.assumes
    yield plain(title, "bold underline")
    if plan.advice and len(plan.routes) + (plan.given is None) > 1:
        first, *others = plan.advice.text.split("\n")
        yield from (plain(first, "bold"), *map(plain, others))
    yield Text()
    yield from _ways(plan, width, unfolded or len(plan.routes) > _MOST_FOLDED)
    yield from _legs(plan)
    yield plain(
        f"{assumes.ruleset} rules; {going(assumes)}; leaving {assumes.depart}; weather {assumes.weather}.",
        "dim",
    )
    yield from house_rules(assumes)
    for missing in plan.unavailable:
        yield plain(f"Not on offer: {missing.name}. {missing.why}")
    yield from notes(plan.warnings)


def going(assumes: Assumptions) -> str:
    """Such as "on foot or by keelboat; pace normal"."""
    parts = [either(map(by_transport, assumes.transport))] if assumes.transport else []
    return "; ".join(parts + ([f"pace {either(map(spoken, assumes.paces))}"] if assumes.paces else []))


def house_rules(assumes: Assumptions) -> list[Text]:
    """A map's own tables are many, and their keys tell the GM nothing, so they are counted."""
    others = [rule for rule in assumes.house_rules if not rule.startswith("tables.")]
    tables = len(assumes.house_rules) - len(others)
    told = [*others, counted(tables, "encounter table")] if tables else others
    return [plain(f"House rules: {'; '.join(told)}.", "dim")] if told else []


def _legs(plan: Plan) -> Iterator[RenderableType]:
    """The stops of the route that was given, or else advised; and where each route changes transport."""
    wanted = plan.given or (plan.advice and plan.advice.route)
    route = next((it for it in plan.routes if it.id == wanted), plan.routes[0])
    if len(route.legs) > 1:
        yield plain(f"\nThe legs of {route.name}", "bold")
        for leg in route.legs:
            far = f"{number(leg.distance, 1)} {plan.distance_unit}"
            yield plain(f"  {leg.origin} to {leg.to}: {far}, arriving {leg.arrives}.")
        yield Text()
    changing: dict[tuple[str, str], str] = {}
    for it in (
        it for it in plan.routes if len(plan.assumes.transport) > 1 and (it.variant is None or it is route)
    ):
        stages = ", then ".join(f"{by_transport(stage.transport)} to {stage.to}" for stage in it.stages)
        changing.setdefault((it.way, stages), it.name)
    yield from (plain(f"{name}: {stages}.") for (_, stages), name in changing.items())
    yield from [Text()] * bool(changing)


def real_costs(world: Map, request: Mapping[str, Any], plan: Plan) -> Iterator[RenderableType]:
    """For a plan that was made on the party's map."""
    yield plain("\nFor the GM alone, on the true map:", "bold")
    truly: dict[str, Any] = {
        **request,
        "view": "gm",
        "limits": {},
        "path": None,
        "steps": False,
        "compare": False,
    }
    for position, route in enumerate(plan.routes[:_MOST_FOLDED], 1):
        try:
            told = price(world, truly | {"route": route.id}).routes[0].summary
        except OverlandError as error:
            told = error.detail
        yield plain(f"{position}. {told}")


def _ways(plan: Plan, width: int, unfolded: bool) -> Iterator[RenderableType]:
    """A row for each way. Its variants are named beneath it, and the advised one has a row of its own."""
    routes, advised = plan.routes, plan.advice.route if plan.advice and len(plan.routes) > 1 else None
    ways: dict[str, list[int]] = {}
    for index in sorted(range(len(routes)), key=lambda index: routes[index].variant is not None):
        ways.setdefault(routes[index].way, []).append(index)
    rows = {
        index: f"  {route.variant}" if route.variant else route.name
        for index, route in enumerate(routes)
        if unfolded or route.variant is None or route.id in (advised, plan.given)
    }
    margin = len(str(len(routes))) + 2
    longest = max(map(cell_len, ["Route", *rows.values()]))
    columns = _columns(plan, width - margin - _GAP - min(longest, _NARROWEST_NAME))
    widths = [max(map(len, [heading, *cells])) for heading, cells in columns.items()]
    widths = [margin, max(8, min(longest, width - margin - _GAP - sum(widths) - _GAP * len(widths))), *widths]
    yield _grid(widths, [(["", "Route", *columns], "bold")])
    for members in ways.values():
        lines = []
        for index in (index for index in members if index in rows):
            route, figures = routes[index], [cells[index] for cells in columns.values()]
            mark, style = (">", "bold green") if route.id == advised else ("", "")
            lines.append(([f"{mark} {index + 1}", rows[index], *figures], style))
            if _is_questioned(route, plan) or _is_seen_otherwise(route):
                yield from (_grid(widths, lines), _remark(route.summary, margin))
                lines = []
        yield from [_grid(widths, lines)] * bool(lines)
        if folded := [f"{routes[it].variant} ({it + 1})" for it in members if it not in rows]:
            yield _remark(f"Also {'; '.join(folded)}.", margin)
    legend = [f"{heading}: {meaning}." for heading, meaning in _MEANINGS.items() if heading in columns]
    legend += ["--variants gives every route a row."] * (len(rows) < len(routes))
    yield Text(f"\n{' '.join(legend)}", "dim")


def _is_questioned(route: Route, plan: Plan) -> bool:
    """Whether the GM will ask "why not this way?"."""
    return len(plan.routes) > 1 and (route.id == plan.given or (route.named and route.dominated))


def _is_seen_otherwise(route: Route) -> bool:
    """Whether the party would not find it, has its time wrong, or can only guess."""
    is_misjudged = route.believed is not None and route.believed.hours != route.totals.hours
    return route.gm_only or is_misjudged or any(step.guess for step in route.steps or ())


def _remark(text: str, margin: int) -> Padding:
    return Padding(plain(text, "dim"), (0, 0, 0, margin + 2 * _GAP), expand=False)


def _columns(plan: Plan, room: int) -> dict[str, list[str]]:
    """Those that are only good to know are left out where they would fold the routes' names."""
    routes = plan.routes
    unit, lost = plan.distance_unit, [route.expected.days_lost or 0 for route in routes]
    distance = {"days": "Length", "km": "km"}.get(unit, unit.title())
    columns = {
        "Takes": [route.takes for route in routes],
        "Arrives": [route.arrives or "" for route in routes],
        distance: [number(route.totals.distance, 1) for route in routes],
        "Fuel": [number(route.totals.fuel) if "fuel" in plan.objectives else "" for route in routes],
        "Lost": [counted(days, "day") if days >= _DAYS_WORTH_SHOWING else "" for days in lost],
        "Hostiles": [f"{route.expected.hostile:.1f}" for route in routes],
        "Surprises": [f"{route.totals.risk:.2f}" for route in routes],
        "Hostile land": [counted(it.totals.exposure, "roll") if it.totals.exposure else "" for it in routes],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    for spare in ("Hostile land", distance, "Hostiles"):
        if sum(max(map(len, [heading, *cells])) + _GAP for heading, cells in columns.items()) > room:
            columns.pop(spare, None)
    return columns


def _grid(widths: list[int], rows: list[tuple[list[str], str]]) -> Table:
    """Each row is its cells and its style. The widths are given, so that separate grids line up."""
    columns = [Column(width=width, justify="right", no_wrap=True) for width in widths]
    columns[1] = Column(width=widths[1], overflow="fold")
    grid = Table.grid(*columns, padding=(0, _GAP, 0, 0))
    for cells, style in rows:
        grid.add_row(*map(plain, cells), style=style or None)
    return grid


def itineraries(
    wanted: str | None,
    routes: Sequence[Route],
    unit: str,
    unavailable: Sequence[Unavailable] = (),
    advice: Advice | None = None,
) -> list[RenderableType]:
    """`unit` is that of the map's distances."""
    chosen = routes_called(wanted, routes, unavailable, advice) if wanted else []
    return [line for index in chosen for line in day_by_day(routes[index], unit)]


def _alike(day: ItineraryDay) -> object:
    """What the days of a long wait have in common. Any other day stands alone."""
    first, *others = day.entries
    return day.day if others or first.kind == "leg" else (first.text, day.weather, day.encounters)


def day_by_day(route: Route, unit: str) -> Iterator[RenderableType]:
    yield plain(f"\n{route.name}", "bold underline")
    for _, (day, *repeats) in groupby(route.itinerary or (), _alike):
        expected = f"{day.encounters:.1f} encounters expected, {day.hostile:.1f} hostile"
        yield Text.assemble((day_heading(day.day, day.date), "bold"), plain(f", {day.weather}: {expected}"))
        lines = Table.grid(padding=(0, 2))
        lines.add_column(no_wrap=True, min_width=13)
        lines.add_column(overflow="fold")
        for entry in day.entries:
            tests = plain("".join(f"\n{test}" for test in entry.detection), "dim")
            lines.add_row(f"  {entry.time}", Text.assemble(plain(entry.text), tests))
        yield lines
        if repeats:
            yield plain(f"The same each day, up to {day_heading(repeats[-1].day, repeats[-1].date)}.")
    kinds = ", ".join(f"{count:.1f} {kind}" for kind, count in route.expected.by_kind.items())
    covering = "over a length of" if route.distance.unit == "days" else "covering"
    movement = f"{number(route.distance.amount)} {route.distance.unit}"
    if unit != route.distance.unit:
        movement = f"{number(route.totals.distance)} {unit} ({movement})"
    if route.movement.unit != route.distance.unit:
        movement += f" for {number(route.movement.amount)} {route.movement.unit} of travel"
    surprise = f"{route.expected.chance_of_surprise:.0%} chance of surprise"
    facts = {
        "In all": f"{route.takes}, {covering} {movement}",
        "Getting lost": f"likely to add {counted(lost, 'day')}" if (lost := route.expected.days_lost) else "",
        "Expect": kinds and f"{kinds}; {surprise}",
        "Bring": ", ".join(f"{number(amount)} {name}" for name, amount in route.supplies.items() if amount),
        "Time in": ", ".join(
            f"{land_of([name])} {duration(hours)}" for name, hours in route.faction_hours.items()
        ),
        "Also": "; ".join(f"{effect.text}: {effect.count}" for effect in route.effects),
        "Id": route.id,
    }
    for label, text in facts.items():
        if text:
            yield Text.assemble((f"{label}: ", "bold"), plain(text))
