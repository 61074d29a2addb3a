"""The figures of a route that add up its moves and checks, worked out for a whole ledger at once."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from overland.costs.days.calendar import HOUR
from overland.maps.atlas import NONE
from overland.routes.describing.distances import distance_of, distance_unit, movement_of
from overland.routes.describing.landmarks import has_a_name, whereabouts
from overland.routes.reply import Amount, Expected, Leg, Stage
from overland.routes.route_ids import route_ids
from overland.rules.rulebook import Check
from overland.search.arrays import Floats, Longs
from overland.travel.ledger import Ledger
from overland.travel.rule_tables import Cell
from overland.travel.timeline import Timeline
from overland.words import number, spoken


class Sums(NamedTuple):
    id: str
    expected: Expected
    distance: Amount
    movement: Amount
    faction_hours: dict[str, float]
    legs: list[Leg]
    stages: list[Stage]


def sums_of(lines: Sequence[Timeline]) -> list[Sums]:
    """The timelines are played without dice."""
    hours = {ledger: [0.0] * ledger.size for ledger in {line.ledger for line in lines}}
    for line in lines:
        hours[line.ledger][line.row] = line.hours
    sums = {ledger: _sums(ledger, arrivals) for ledger, arrivals in hours.items()}
    return [sums[line.ledger][line.row] for line in lines]


def _sums(ledger: Ledger, hours: list[float]) -> list[Sums]:
    trip = ledger.trip
    distances = ledger.by_move(lambda it: 0 if it.edge_class.stay else float(distance_of(trip, it)))
    costs = ledger.by_move(lambda it: float(movement_of(trip, it)))
    columns = (
        route_ids(ledger, range(ledger.size)),
        _expected(ledger),
        _amounts(ledger.sums(distances), distance_unit(trip)),
        _amounts(ledger.sums(costs), trip.ruleset.measure.movement),
        _faction_hours(ledger, hours),
        _legs(ledger, hours),
        _stages(ledger, hours),
    )
    return list(map(Sums._make, zip(*columns, strict=True)))


def _amounts(totals: Floats, unit: str) -> list[Amount]:
    return [Amount(amount=round(total, 9), unit=unit) for total in totals.tolist()]


@lru_cache(maxsize=4096)
def _chances(check: Check, kinds: tuple[str, ...]) -> list[float]:
    """Of each kind, and then of no surprise."""
    return [*(float(check.kinds.get(kind, 0)) for kind in kinds), 1 - float(check.surprise)]


def _expected(ledger: Ledger) -> list[Expected]:
    kinds = {name: kind for name, kind in ledger.trip.world.rules.kinds.items() if kind.encounter}
    labels, hostile = (
        [it.label or spoken(name) for name, it in kinds.items()],
        [it.hostile for it in kinds.values()],
    )
    chances = np.array([_chances(check, tuple(kinds)) for check in ledger.checks]).reshape(-1, len(kinds) + 1)
    # The order of the checks depends on earlier requests, and must not show in the last digit.
    counts = (ledger.rolls @ chances[:, :-1]).round(12).tolist()
    surprises = (1 - (chances[:, -1] ** ledger.rolls).prod(axis=1)).round(12).tolist()
    return [
        Expected(
            encounters=math.fsum(met),
            hostile=math.fsum(compress(met, hostile)),
            by_kind=dict(compress(zip(labels, met, strict=True), met)),
            chance_of_surprise=surprise,
            days_lost=None,
        )
        for met, surprise in zip(counts, surprises, strict=True)
    ]


def _runs(*columns: Longs) -> Longs:
    """The rows at which any of the columns changes, and the first."""
    changes = np.zeros(len(columns[0]), bool)
    changes[:1] = True
    for column in columns:
        changes[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(changes)


def _faction_hours(ledger: Ledger, hours: list[float]) -> list[dict[str, float]]:
    """From starting into a faction's tile until starting into the next, so waits and camps count."""
    trip, numbers = ledger.trip, dict[str | None, int]({None: 0})

    def number_of(cell: Cell) -> int:
        return numbers.setdefault(trip.cost_model.local(cell.edge_class, cell.conditions)[1], len(numbers))

    factions = ledger.by_move(number_of, int)
    names, firsts = (
        [key and trip.world.atlas.faction_name(key) for key in numbers],
        _runs(ledger.route, factions),
    )
    routes, starts, found = ledger.route[firsts], ledger.start[firsts], [dict[str, float]() for _ in hours]
    ends = np.array(hours)[routes]
    ends[:-1] = np.where(routes[1:] == routes[:-1], starts[1:], ends[:-1])
    for route, faction, spent in zip(
        routes.tolist(), factions[firsts].tolist(), (ends - starts).tolist(), strict=True
    ):
        if name := names[faction]:
            found[route][name] = found[route].get(name, 0.0) + spent
    return found


def _legs(ledger: Ledger, hours: list[float]) -> list[list[Leg]]:
    """The way to each stop, and to the end. The turns of a named route are no stops."""
    found = [list[Leg]() for _ in hours]
    for route, _, figures in _stretches(
        ledger, hours, ledger.legs * (not ledger.trip.is_named), ledger.trip.areas.label
    ):
        found[route].append(Leg(**figures))
    return found


def _stages(ledger: Ledger, hours: list[float]) -> list[list[Stage]]:
    found, trip, profile = [list[Stage]() for _ in hours], ledger.trip, ledger.trip.profile

    def near(node: int) -> str:
        return trip.areas.label(node) if has_a_name(trip, node) else whereabouts(trip, node)

    if profile.travel.transport is not None:
        transports = ledger.by_move(lambda cell: cell.edge_class.transport, int)
        for route, first, figures in _stretches(ledger, hours, transports, near):
            found[route].append(Stage(**figures, transport=profile.means[transports[first]].name))
    return found


def _stretches(
    ledger: Ledger, hours: list[float], part: Longs, label: Callable[[int], str]
) -> Iterator[tuple[int, int, dict[str, Any]]]:
    """Each run of moves in one `part`: its route, its first move, and the fields of a `Leg`."""
    trip, calendar = ledger.trip, ledger.trip.calendar
    if not len(moves := np.flatnonzero(ledger.edge != NONE)):
        return
    runs = _runs(ledger.route[moves], part[moves])
    firsts, lasts = moves[runs], moves[np.append(runs[1:], 0) - 1]
    routes, nodes = ledger.route[firsts], ledger.node[lasts].tolist()
    ends = np.where(np.append(routes[1:] != routes[:-1], True), np.array(hours)[routes], ledger.end[lasts])
    distances = ledger.told(np.add.reduceat(ledger.lengths[moves], runs))
    labels, here = {node: label(node) for node in {trip.origin, *nodes}}, dict[int, int]()
    rows = zip(routes.tolist(), firsts.tolist(), nodes, distances, ends.tolist(), strict=True)
    for route, first, node, distance, end in rows:
        figures = {
            "origin": labels[here.get(route, trip.origin)],
            "to": labels[node],
            "distance": distance,
            "hours": end - ledger.start.item(first),
            "end": end,
            "arrives": calendar.text(calendar.depart + end * HOUR) if calendar.runs else f"{number(end)} h",
        }
        here[route] = node
        yield route, first, figures
