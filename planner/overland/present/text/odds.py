"""Odds and simulated trips for the terminal, with small histograms."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from overland.play.reply import Chance, Comparison, Count, Counts, Metric, Odds, Simulation
from overland.play.statistics import percent
from overland.present.text.plans import notes, plain
from overland.words import counted, number, spoken

_BLOCKS, _ASCII_BLOCKS = " \u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588", " .:-=+*#@"
_WIDEST, _UNSEEN = 14, 0.002
_CHANCES = {"surprised": "Surprised at least once", "hungry": "Supplies run out"}
"""The others are levels of the ruleset's own counters."""


def odds_lines(odds: Odds, ascii_only: bool = False) -> Iterator[RenderableType]:
    trip, route = odds.trip, odds.route
    yield plain(route.name, "bold")
    yield plain(f"{route.takes} and {counted(trip.checks, 'check')}. Exact odds, as planned.")
    table = _table("", "Mean", "8 in 10", "Any", "Spread")
    several = sum(count.mean > 0 for count in trip.by_kind.values()) > 1
    rows = [
        ("", trip.encounters),
        *(("  ", count) for count in trip.by_kind.values() if several),
        ("", trip.hostile),
        *(("  ", count) for count in trip.hostile_by_detection.values()),
        *(("", count) for count in (trip.surprised, trip.discoveries_found, trip.discoveries_missed)),
    ]
    for indent, count in rows:
        if count.mean or count is trip.encounters or count is trip.hostile:
            spread = _spread([(n, n, chance) for n, chance in enumerate(count.chances)], ascii_only)
            usual = _span(count.p10, count.p90)
            table.add_row(
                plain(indent + count.label), f"{count.mean:.2f}", usual, percent(count.at_least_one), spread
            )
    yield table
    yield _parts("Day", [(str(day.day), day) for day in odds.by_day])
    if any(land.faction for land in odds.by_faction):
        yield _parts("Land", [(land.faction or "Nobody's", land) for land in odds.by_faction])
    yield Text("8 in 10: the range that so many trips fall in. Any: the chance of at least one.", "dim")
    yield from notes(odds.warnings)


def _parts(heading: str, parts: Sequence[tuple[str, Counts]]) -> Table:
    def both(count: Count) -> tuple[str, str]:
        return f"{count.mean:.2f}", percent(count.at_least_one)

    table = _table(heading, "Checks", "Encounters", "Hostile", "Any", "Surprises", "Any")
    for name, counts in parts:
        met = f"{counts.encounters.mean:.2f}"
        table.add_row(plain(name), str(counts.checks), met, *both(counts.hostile), *both(counts.surprised))
    return table


def simulation_lines(simulation: Simulation, ascii_only: bool = False) -> Iterator[RenderableType]:
    arrival, supplies, fights = simulation.arrival, simulation.supplies, simulation.metrics["fights"]
    yield plain(simulation.route.name, "bold")
    yield _heading(simulation)
    late = {"half the trips": arrival.p50, "nine in ten": arrival.p90}
    carried = {None: "", True: ", which the party can carry", False: ", more than the party can carry"}
    bring = ", ".join(
        f"{number(item.amount)}{_error(item.stderr)} {item.name}" for item in supplies.items if item.amount
    )
    facts = {
        "Arrival": f"planned for {arrival.planned}; "
        + "; ".join(f"{who} by {when}" for who, when in late.items() if when),
        "On time": _chance(arrival.on_plan),
        "By the deadline": arrival.by_deadline and _chance(arrival.by_deadline),
        "Fights": f"{fights.mean:.1f} to expect; nine trips in ten have at most {fights.p90:g}",
        **{
            _CHANCES.get(name, f"Someone reaches {spoken(name)}"): _chance(it)
            for name, it in simulation.chances.items()
            if it.chance or name == "hungry"
        },
        "Bring": bring
        and f"{bring}. Enough in {_chance(supplies.enough)} of trips. It weighs {number(supplies.weight, 1)}"
        + carried[supplies.can_carry],
    }
    for label, text in facts.items():
        if text:
            yield Text.assemble(plain(f"{label}: ", "bold"), plain(f"{text}."))
    table = _table("", "Mean", "Error", "Half", "9 in 10", "Spread")
    for name, metric in simulation.metrics.items():
        if metric.mean and not name.startswith("kind."):
            figures = (number(figure, 1) for figure in (metric.p50, metric.p90))
            table.add_row(
                plain(metric.label),
                f"{metric.mean:.2f}",
                f"{metric.stderr:.2f}",
                *figures,
                _bars(metric, ascii_only),
            )
    yield table
    yield Text("Half, 9 in 10: so many trips come to this or less. Errors are standard errors.", "dim")
    yield from notes(simulation.warnings)


def comparison_lines(comparison: Comparison) -> Iterator[RenderableType]:
    yield _heading(comparison)
    has_deadline = comparison.routes[0].arrival.by_deadline is not None
    table = _table("Route", "Planned", "Typical", "9 in 10", "First", "Fights", *["In time"] * has_deadline)
    for route in comparison.routes:
        arrival, fights = route.arrival, f"{route.metrics['fights'].mean:.1f}"
        times = (
            when.removeprefix("day ") if when else "never"
            for when in (arrival.planned, arrival.p50, arrival.p90)
        )
        in_time = [percent(arrival.by_deadline.chance)] if arrival.by_deadline else []
        table.add_row(plain(route.name), *times, percent(route.first.chance), fights, *in_time)
    yield table
    yield plain(comparison.verdict, "bold")
    error = 0.5 / comparison.trials**0.5
    yield Text(
        f"Arrivals are a day and a time. Each chance has a standard error of at most {error:.1%}.", "dim"
    )
    yield from notes(comparison.warnings)


def _heading(reply: Simulation | Comparison) -> Text:
    return plain(f"{reply.trials:,} trips; weather {reply.weather}; seed {reply.seed}.")


def _table(first: str, *headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 0))
    table.add_column(first, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="left" if heading == "Spread" else "right", no_wrap=True)
    return table


def _error(stderr: float) -> str:
    return f" (\u00b1{number(stderr, 1)})" if stderr >= 0.05 else ""


def _chance(chance: Chance) -> str:
    return percent(chance.chance) + _error(100 * chance.stderr)


def _span(low: float, high: float) -> str:
    return number(low) if low == high else f"{number(low)}-{number(high)}"


def _bars(metric: Metric, ascii_only: bool) -> Text:
    return _spread([(bar.low, bar.high, bar.trials) for bar in metric.histogram], ascii_only)


def _spread(bars: Sequence[tuple[float, float, float]], ascii_only: bool) -> Text:
    """Each bar's least and greatest value, and its weight. Tails too thin to see are left off."""
    tallest = max(weight for *_, weight in bars)
    seen = [place for place, (*_, weight) in enumerate(bars) if weight >= tallest * _UNSEEN]
    bars = bars[seen[0] : seen[-1] + 1]
    if len(bars) == 1:
        return Text("")
    wide = -(-len(bars) // _WIDEST)
    heights = [
        sum(weight for *_, weight in bars[first : first + wide]) for first in range(0, len(bars), wide)
    ]
    blocks = _ASCII_BLOCKS if ascii_only else _BLOCKS
    drawn = "".join(blocks[max(height > 0, round(height / max(heights) * 8))] for height in heights)
    return Text.assemble((f"{number(bars[0][0], 0)} ", "dim"), drawn, (f" {number(bars[-1][1], 0)}", "dim"))
