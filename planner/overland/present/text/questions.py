"""The questions' answers for the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table

from overland.play.statistics import percent
from overland.present.text.plans import going, house_rules, notes, plain
from overland.questions.reply import Answer, Departures, Order, Outing, Race, Reach, Times, WhatIf
from overland.routes.reply import Route
from overland.words import duration

Lines = Iterator[RenderableType]
_FIGURES = ("Takes", "Hostiles", "Surprises")
_WIDEST_NAME = 22


def framed(answer: Answer, body: Iterable[RenderableType]) -> Lines:
    assumes = answer.assumes
    yield plain(answer.verdict, "bold")
    yield from body
    yield plain(
        f"{assumes.ruleset} rules; {going(assumes)}; from {assumes.depart}; weather {assumes.weather}.", "dim"
    )
    yield from house_rules(assumes)
    yield from notes(answer.warnings)


def reach_lines(reach: Reach) -> Lines:
    rows = [(name, reach.arrives[name]) for name, _ in reach.places]
    if rows:
        yield _table(("Place", "Arrives"), (), rows)
    if reach.on_links:
        links = dict.fromkeys(point.link for point, _ in sorted(reach.on_links, key=lambda it: it[1]))
        yield plain(f"Wholly or partly in reach: {'; '.join(links)}.")


def departures_lines(answer: Departures) -> Lines:
    yield from _outings("Leaving", answer.departures)
    if len(answer.tactics) > 1:
        yield from _outings("Travelling", answer.tactics)
    if answer.latest is not None:
        yield plain(f"The latest start, {answer.latest.name}, arrives on {answer.latest.arrives}.")


def _outings(heading: str, outings: list[Outing]) -> Lines:
    rows = [
        (
            it.name,
            f"{it.arrives}{' (late)' * (it.in_time is False)}" if it.route else "never",
            *_figures(it.route),
        )
        for it in outings
    ]
    yield _table((heading, "Arrives"), _FIGURES, rows)
    yield from _notes((it.name, it.route, it.why_not) for it in outings)


def race_lines(race: Race) -> Lines:
    rows = [(it.name, it.departs, it.arrives, it.route.takes, percent(it.first.chance)) for it in race.groups]
    yield _table(("Group", "Leaves", "Arrives"), ("Takes", "First"), rows)
    for group, other in zip(race.groups, race.groups[::-1], strict=True):
        them = other.name.lower() if other.name in ("The party", "The rivals") else other.name
        if (cut := group.cut_off) is None:
            yield plain(f"{group.name}: no way to cut off {them}.")
        else:
            spare = f"{duration(cut.spare_hours)} to spare" if cut.spare_hours else "no time to spare"
            yield plain(f"{group.name}: can first cut off {them} at {cut.place} ({cut.time}), with {spare}.")
    tie = f"A dead heat in {percent(race.tie.chance)} of them. " * (race.tie.chance > 0)
    yield plain(f"{race.trials:,} trials. {tie}Seed {race.seed}.", "dim")


def order_lines(order: Order) -> Lines:
    rows = [(visit.place, visit.arrives) for visit in order.visits]
    yield _table(("Stop", "Arrives"), (), rows)
    yield plain(order.route.summary)


def times_lines(times: Times, width: int) -> Lines:
    """As many blocks of columns as the width calls for."""
    cells = [
        [(takes or "-") * (hours != 0) for hours, takes in zip(*row, strict=True)]
        for row in zip(times.hours, times.takes, strict=True)
    ]
    names = times.places
    words = [len(word) for name in times.places for word in name.split()]
    column = max(*(len(cell) for row in cells for cell in row), min(max(words), _WIDEST_NAME)) + 2
    across = max(1, (width - min(max(map(len, names)), _WIDEST_NAME) - 2) // column)
    for first in range(0, len(names), across):
        headings = [name.replace(" ", "\n") for name in times.places[first : first + across]]
        rows = [(name, *row[first : first + across]) for name, row in zip(times.places, cells, strict=True)]
        yield _table(("From",), headings, rows)
    yield plain("From leaving to arriving. -: no route.", "dim")


def what_if_lines(answer: WhatIf) -> Lines:
    ways = (answer.before, answer.after, answer.same_way, answer.way_round)
    yield _table(
        ("", "Arrives"), _FIGURES, [(it.name, it.arrives or "never", *_figures(it.route)) for it in ways]
    )
    yield from _notes(
        (it.name, it.route, None if it.why_not == answer.verdict else it.why_not) for it in ways
    )


def _figures(route: Route | None) -> tuple[str, ...]:
    if route is None:
        return ()
    return route.takes, f"{route.expected.hostile:.1f}", f"{route.totals.risk:.2f}"


def _notes(ways: Iterable[tuple[str, Route | None, str | None]]) -> Lines:
    """What each way costs beside time, or why it fails; once for all that share it."""
    names: dict[str, list[str]] = {}
    for name, route, why_not in ways:
        effects = "; ".join(f"{effect.text}: {effect.count}" for effect in route.effects) if route else ""
        if note := why_not or (effects and f"{effects}."):
            names.setdefault(note, []).append(name)
    for note, sharing in names.items():
        yield plain(f"{'; '.join(sharing)} - {note}")


def _table(words: Sequence[str], figures: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 0))
    for heading in words:
        table.add_column(plain(heading), overflow="fold")
    for heading in figures:
        table.add_column(plain(heading), justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*map(plain, row))
    return table
