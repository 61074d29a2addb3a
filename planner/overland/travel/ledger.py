"""The logs of one or many routes as columns, so that a long list of routes is summed all at once."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from overland.costs.trip import Trip
from overland.search.arrays import Floats, Longs
from overland.travel.engine import state
from overland.travel.engine.state import NONE, Records
from overland.travel.rule_tables import Cell
from overland.travel.stage import Stage


class Ledger:
    """`log` has the routes' logs one after another, and `ends` says where each stops.

    The columns have a row for each move, and are named like the fields of a timeline's `Move`.
    """

    def __init__(self, trip: Trip, stage: Stage, log: Records, ends: Sequence[int], legs: Longs) -> None:
        """`legs` has the leg of each of the routes' steps."""
        self.trip, self.stage, self.size, self.legs = trip, stage, len(ends), legs
        what = np.ascontiguousarray(log["what"])
        moved, checked = np.flatnonzero(what == state.MOVED), np.flatnonzero(what == state.CHECKED)
        self.route = _owners(moved, ends)
        self.edge, self.node, self.cell = (log[name][moved] for name in ("index", "to", "cell"))
        self.start, self.end = ((log[name][moved] - stage.depart) / stage.hour for name in ("began", "time"))
        self.by_choice = log["value"][moved] > 0
        self.lengths = np.where(self.edge == NONE, 0.0, trip.graph.distance[self.edge] if len(moved) else 0.0)
        self._cells = np.flatnonzero(np.bincount(self.cell)).tolist()
        rows = log["index"][checked]
        is_met = np.bincount(rows) > 0
        self.checks = [stage.tables.checks[row] for row in np.flatnonzero(is_met).tolist()]
        places = _owners(checked, ends) * len(self.checks) + (np.cumsum(is_met) - 1)[rows]
        self.rolls = np.bincount(places, minlength=self.size * len(self.checks)).reshape(self.size, -1)
        """[route, check]: how many times it is rolled."""
        # Whole numbers of any size, so that routes with the same risk get the very same figure.
        unit = math.lcm(*(check.surprise.denominator for check in self.checks))
        risks = [it.surprise.numerator * (unit // it.surprise.denominator) for it in self.checks]
        self.risk = [risk / unit for risk in (self.rolls @ np.array(risks, object)).tolist()]
        self.exposure: list[int] = (self.rolls @ np.array([it.exposes for it in self.checks], int)).tolist()
        self.distance = self.told(self.sums(self.lengths))

    def by_move(self, read: Callable[[Cell], Any], kind: DTypeLike = float) -> NDArray[Any]:
        """`read` is asked once for each different cell."""
        table, cells = np.zeros(max(self._cells, default=0) + 1, kind), self.stage.tables.cells
        table[self._cells] = [read(cells[cell]) for cell in self._cells]
        return table.take(self.cell)

    def sums(self, by_move: Floats) -> Floats:
        """By route."""
        return np.asarray(np.bincount(self.route, by_move, self.size), float)

    def told(self, lengths: Floats) -> list[float]:
        """In the unit that distances are told in."""
        per_unit = self.trip.world.measurer.per_unit
        return [round(length * per_unit, 6) for length in lengths.tolist()]


def _owners(lines: Longs, ends: Sequence[int]) -> Longs:
    """Which route each of these lines of the log belongs to."""
    firsts = np.searchsorted(lines, [0, *ends])
    return np.repeat(np.arange(len(ends)), firsts[1:] - firsts[:-1])
