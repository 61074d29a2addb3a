"""The kernels against the published answers of the Moving AI benchmarks (movingai.com)."""

import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.planning.measuring import Row, require
from overland.search import detours
from overland.search.arrays import EMPTY, FAR, TIME, Adjacency, Clock, CostArrays, offsets, reverse
from overland.search.bounds.distances import Spread, spread
from overland.search.timed.paths import run
from overland.search.timed.query import FIRST, Bounds, Query

_COSTS = np.array([70, 99])
"""Of a straight and a diagonal step."""


def rows(folder: Path) -> Iterator[Row]:
    scenarios = sorted(folder.glob("*.scen"))
    require(bool(scenarios), f"{folder} has no .scen files")
    for file in scenarios:
        lines = [line.split() for line in file.read_text().splitlines()[1:] if line.strip()]
        marks = np.array([list(row) for row in file.with_suffix("").read_text().split("\nmap\n")[1].split()])
        width, began, worst = marks.shape[1], time.perf_counter(), 0.0
        ends = [(int(y) * width + int(x), int(v) * width + int(u)) for *_, x, y, u, v, _ in lines]
        for length, line in zip(_lengths(_network(np.isin(marks, [".", "G"])), ends), lines, strict=True):
            worst = max(worst, abs(length - float(line[-1])) / max(1.0, float(line[-1])))
        require(worst <= 1e-4, f"{file.name} is off by {worst:.1e}")
        work = f"{len(lines):,} scenarios of {file.stem}, none off by over {worst:.1e}"
        yield Row(work, time.perf_counter() - began, "published lengths", 0, "s")


def _network(is_open: np.ndarray) -> Adjacency:
    """A diagonal needs both of the tiles beside it open."""
    (height, width), padded, parts = is_open.shape, np.pad(is_open, 1), []

    def beside(across: int, down: int) -> np.ndarray:
        return padded[1 + down : 1 + down + height, 1 + across : 1 + across + width]

    for heading, (across, down) in enumerate(step for step in product((-1, 0, 1), repeat=2) if any(step)):
        tail = np.flatnonzero(is_open & beside(across, down) & beside(across, 0) & beside(0, down))
        parts.append(np.broadcast_arrays(tail, tail + down * width + across, abs(across * down), heading))
    edges = np.concatenate(parts, axis=1).astype(np.int32)
    tail, head, kind, heading = np.ascontiguousarray(edges[:, np.argsort(edges[0], kind="stable")])
    nowhere = np.zeros(is_open.size, np.int32)
    return Adjacency(offsets(tail, is_open.size), head, kind, heading.astype(np.int8), nowhere, nowhere > 0)


def _lengths(adjacency: Adjacency, ends: list[tuple[int, int]]) -> Iterator[float]:
    """Each is found by the label search, under the bound that a sweep gives it, as in a plan."""
    edges, free, row = reverse(adjacency), np.zeros((1, 2, 1, 5), np.int64), np.zeros((1, 2), np.int32)
    before, after, step = detours.backwards(adjacency, edges), detours.forwards(adjacency), free.copy()
    step[0, :, 0, TIME] = _COSTS
    none, zeros = np.zeros(0, np.int64), np.zeros(4, np.int64)
    clock = Clock(
        FAR, np.full(2, FAR), np.array([0, FAR]), row, none, row[:, :0].copy(), 0, 0, True, False, False
    )
    by_kind = row[0], free[:0], row[0] != 0, row[0] != 0, row[0] == 0, row[0]
    cost_arrays = CostArrays(step, free, free, free[:, :, 0].copy(), zeros, *by_kind, np.zeros(9, np.int32))
    bounds, ahead = (
        Bounds(np.zeros((0, 0, 0, 2), np.int32), none, np.zeros(0), np.zeros(0), np.zeros((0, 1)), 0),
        adjacency.site.copy(),
    )
    for origin, goal in ends:
        spread(edges, before, Spread(goal, origin, _COSTS, FAR - 1, EMPTY, EMPTY, True), ahead)
        guide = ahead, after, np.zeros((1, 1), np.bool_), np.zeros((2, 2, 5), np.int64)
        tanks = 0, 0, 0, 0, np.zeros(0, np.bool_), row[0] != 0
        query = Query(
            origin, goal, 0, 0, 0, 0, *tanks, np.full(5, FAR), zeros, zeros, FIRST, 1, 0.0, *guide, FAR
        )
        path = run(adjacency, clock, cost_arrays, query, bounds, 10**7, 10).path(0)
        require(
            adjacency.head[path.edges[-1]] == goal if len(path.edges) else origin == goal,
            "a path ends elsewhere",
        )
        yield float(_COSTS[adjacency.kind[path.edges]].sum() / _COSTS[0])
