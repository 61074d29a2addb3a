"""How times are taken and reported."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

Answer = TypeVar("Answer")


class Row(NamedTuple):
    work: str
    ours: float
    beside: str
    theirs: float
    unit: str = "ms"


def timed(work: Callable[[], Answer], repeats: int) -> tuple[float, Answer]:
    """The median milliseconds after one run to warm up, and the answer."""
    answer, times = work(), []
    for _ in range(repeats):
        began = time.perf_counter()
        answer = work()
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times), answer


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
