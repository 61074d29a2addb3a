"""How times are taken and reported."""

import math
import time
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple


class Row(NamedTuple):
    work: str
    ours: float
    beside: str
    theirs: float
    unit: str = "ms"
    is_race: bool = False
    """Whether its figure is how many times sooner Overland is, so that more is better."""

    @property
    def figure(self) -> float:
        if not self.theirs:
            return self.ours
        return self.theirs / self.ours if self.is_race else self.ours / self.theirs

    @property
    def cell(self) -> str:
        return f"{self.figure:.1f}x" if self.theirs else _amount(self.ours, self.unit)


def timed(works: Sequence[Callable[[], Any]], rounds: int) -> list[tuple[float, Any]]:
    """For each, its least milliseconds of processor time, and its answer.

    They take turns, so that a slow spell on a shared machine falls on all alike.
    """
    answers: list[Any] = [None] * len(works)
    times = [math.inf] * len(works)
    for _, (index, work) in product(range(rounds), enumerate(works)):
        answers[index], began = None, time.process_time()
        answers[index] = work()
        times[index] = min(times[index], (time.process_time() - began) * 1000)
    return list(zip(times, answers, strict=True))


def require(agrees: bool, what: str) -> None:
    if not agrees:
        raise SystemExit(f"Wrong answer: {what}.")


def _amount(value: float, unit: str) -> str:
    return f"{value:,.{0 if value >= 100 or value % 1 == 0 else 1}f} {unit}".strip()


def line_of(row: Row) -> str:
    beside = f"; {row.beside} {_amount(row.theirs, row.unit)}; {row.cell}" if row.theirs else ""
    return f"{row.work}: {_amount(row.ours, row.unit)}{beside}"
