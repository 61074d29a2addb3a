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


def timed(works: Sequence[Callable[[], Any]], rounds: int) -> list[tuple[float, Any]]:
    """For each, its least milliseconds and its answer.

    They take turns, so that a slow spell on a shared machine falls on all alike; the first turn warms up.
    """
    answers, times = [work() for work in works], [math.inf] * len(works)
    for _, (index, work) in product(range(rounds), enumerate(works)):
        began = time.perf_counter()
        work()
        times[index] = min(times[index], (time.perf_counter() - began) * 1000)
    return list(zip(times, answers, strict=True))


def require(agrees: bool, what: str) -> None:
    if not agrees:
        raise SystemExit(f"Wrong answer: {what}.")


def line_of(row: Row) -> str:
    ours, theirs = (
        f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {row.unit}"
        for value in (row.ours, row.theirs)
    )
    if not row.theirs:
        return f"| {row.work} | {ours} | {row.beside} | | |"
    ratio = (
        f"{row.theirs / row.ours:.1f}x faster" if row.theirs > row.ours else f"{row.ours / row.theirs:.1f}x"
    )
    return f"| {row.work} | {ours} | {row.beside} | {theirs} | {ratio} |"
