"""Running the clock-free front search, and reading its routes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import (
    DONE,
    FAR,
    OUT_OF_ROOM,
    TIME,
    Adjacency,
    CostArrays,
    Ints,
    Longs,
    Masks,
    scratch,
)
from overland.search.jit import kernel
from overland.search.static import approximate_front, exact_front, packed
from overland.search.timed.paths import Costs, Path

_FIRST_ROOM = 3_000_000
_SAFEST_SHAPE = (64, 128)


class Wanted(NamedTuple):
    origin: int
    goal: int
    ahead: Ints
    """[column, node]: the least of each cost to the goal."""
    caps: Costs
    tolerance: float
    work: int
    most_labels: int
    most_routes: int


class Front(NamedTuple):
    paths: list[Path]
    """Fastest first."""
    is_complete: bool
    work: int


def fits(cost_arrays: CostArrays, ahead: Ints) -> bool:
    """Whether one step's costs and the least to come leave half of each packed field free."""
    most = (ahead[1:] & (FAR - 1)).max(axis=1) + cost_arrays.step[..., 1:4].max(axis=(0, 1, 2))
    return bool((most < packed.MOST // 2).all())


def static_front(adjacency: Adjacency, needless: Masks, cost_arrays: CostArrays, wanted: Wanted) -> Front:
    step, size = cost_arrays.step[0], len(adjacency.site)
    ahead = np.empty((size, 2), np.int64)
    ahead[:, 0], ahead[:, 1] = wanted.ahead[TIME], _packed(wanted.ahead[1:] & (FAR - 1))
    caps = int(_packed(np.minimum(wanted.caps[1:], packed.MOST)))
    ticks, costs = np.ascontiguousarray(step[..., TIME]), _packed(np.moveaxis(step[..., 1:4], 2, 0))
    shortest_step = int(ticks[ticks > 0].min(initial=FAR))
    levels = int((wanted.ahead[TIME] & (FAR - 1)).max()) // shortest_step + 1
    most_ticks = min(wanted.caps[TIME], FAR - 1)
    # A merged label's real path might break a limit that the others kept to.
    merges = wanted.tolerance > 0 and min(wanted.caps) >= FAR
    length, work = min(_FIRST_ROOM, wanted.most_labels), 0
    while True:
        room = packed.Shelves(
            queued=scratch(
                f"steady_queued_{merges}",
                length // 4,
                approximate_front.QUEUED if merges else exact_front.MOVE,
            ),
            settled=scratch("steady_settled", length, packed.SETTLED),
            fronts=np.zeros(size, packed.SHELF),
            entries=scratch("steady_entries", length, np.int64),
            ring=np.full(packed.RING, -1, np.int32),
            levels=np.full(levels, -1, np.int32),
            safest=np.full(_SAFEST_SHAPE, 2**40),
            goals=scratch("steady_goals", wanted.most_routes * 3, np.int64).reshape(-1, 3),
            state=np.zeros(1, packed.STATE),
        )
        query = packed.StaticQuery(
            wanted.origin,
            wanted.goal,
            ticks,
            costs,
            cost_arrays.turn_penalty,
            ahead,
            shortest_step,
            most_ticks,
            caps,
            wanted.tolerance,
            wanted.work - work,
        )
        if merges:
            opened = scratch("steady_open", size * approximate_front.MERGEABLE, approximate_front.OPEN)
            status = approximate_front.search(adjacency, needless, query, room, opened.reshape(-1, size))
        else:
            status = exact_front.search(adjacency, needless, query, room)
        work += int(room.state["work"][0])
        if status != OUT_OF_ROOM or length >= wanted.most_labels:
            return Front(_paths(room.settled, room.goals[: room.state["goals"][0]]), status == DONE, work)
        length = min(length * 4, wanted.most_labels)


def _packed(columns: NDArray[Any]) -> Longs:
    fuel, risk, exposure = (
        column.astype(np.int64) << shift for column, shift in zip(columns, packed.SHIFTS, strict=True)
    )
    return np.asarray(fuel | risk | exposure, order="C")


def _paths(settled: NDArray[Any], goals: Longs) -> list[Path]:
    """A step's start is left at 0: without a clock nothing is gained by waiting."""
    ends = np.zeros(len(goals) + 1, np.int64)
    _trace(settled, goals, ends, np.zeros((0, 3), np.int64))
    steps = np.zeros((ends[-1], 3), np.int64)
    _trace(settled, goals, ends, steps)
    costs = np.column_stack([goals[:, 1], goals[:, 2:] >> packed.SHIFTS & packed.MOST]).tolist()
    return [
        Path((a, b, c, d), steps[start:end])
        for (a, b, c, d), start, end in zip(costs, ends.tolist(), ends[1:].tolist(), strict=False)
    ]


@kernel
def _trace(settled: NDArray[Any], goals: Longs, ends: Longs, steps: Longs) -> None:
    """Count each route's steps into `ends`; then, given room, write them."""
    for route in range(len(goals)):
        label, count = settled[goals[route, 0]], 0
        while label.parent >= 0:
            count += 1
            if len(steps):
                steps[ends[route + 1] - count, 0], steps[ends[route + 1] - count, 1] = label.edge, label.pace
            label = settled[label.parent]
        ends[route + 1] = ends[route] + count
