"""Running the label search, and reading the paths out of its labels."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import (
    DONE,
    OUT_OF_ROOM,
    PAUSED,
    Adjacency,
    Clock,
    CostArrays,
    Ints,
    Longs,
    scratch,
)
from overland.search.jit import kernel
from overland.search.timed.labels import search
from overland.search.timed.query import ENTRY, FRONT, LABEL, QUEUE, RING, Bounds, Query, Workspace

Costs = tuple[int, int, int, int]
"""Arrival tick, fuel, risk and exposure."""
_FIRST_ROOM, _FRONTS_EACH, _MOST_FRONTS = 500_000, 32, 3_000_000
_TWINS_EACH, _MOST_TWINS = 16, 2**17


@dataclass(frozen=True, eq=False)
class Path:
    """What search finds: for each step its edge, its pace and the tick at which it starts."""

    costs: Costs
    steps: Longs

    @cached_property
    def edges(self) -> Longs:
        return self.steps[:, 0]


class Outcome(NamedTuple):
    """Valid until this thread's next search, which reuses the room."""

    is_complete: bool
    work: int
    workspace: Workspace

    def costs(self) -> Longs:
        """A row for each route found: its four costs and its turn penalty."""
        ends = self.workspace.labels[self.workspace.goals[: self.workspace.queue["goals"][0]]]
        return np.column_stack([ends[name] for name in ("time", "fuel", "risk", "exposure", "turn_penalty")])

    def path(self, row: int) -> Path:
        end = self.workspace.goals[row]
        steps = np.empty((_trace(self.workspace.labels, end, np.empty((0, 3), np.int64)), 3), np.int64)
        _trace(self.workspace.labels, end, steps)
        label = self.workspace.labels[end]
        return Path(
            (int(label["time"]), int(label["fuel"]), int(label["risk"]), int(label["exposure"])), steps
        )

    def earliest(self) -> Ints:
        """By node: the first tick at which the party can be there, or -1."""
        return self.workspace.earliest.copy()


def run(
    adjacency: Adjacency,
    clock: Clock,
    cost_arrays: CostArrays,
    query: Query,
    bounds: Bounds,
    most_labels: int,
    most_goals: int,
) -> Outcome:
    size, work, nodes = min(_FIRST_ROOM, most_labels), 0, len(adjacency.site)
    has_modes = clock.interval or not clock.may_wait
    fronts = min(_FRONTS_EACH, 1 << (_MOST_FRONTS // nodes // 2).bit_length()) if has_modes else 1
    while True:
        workspace = Workspace(
            scratch("labels", size, LABEL),
            scratch("entries", size, ENTRY),
            scratch("fronts", nodes * fronts, FRONT).reshape(nodes, fronts),
            scratch("earliest", nodes, np.int32),
            scratch("offered", min(_MOST_TWINS, _TWINS_EACH << nodes.bit_length()), np.int32),
            scratch("ring", RING, np.int32),
            np.zeros(1, QUEUE),
            scratch("goals", most_goals, np.int32),
            np.zeros(len(query.caps), np.int64),
            size < most_labels,
        )
        attempt = query._replace(caps=query.caps.copy(), work=query.work - work)
        if (status := search(adjacency, clock, cost_arrays, attempt, bounds, workspace)) == PAUSED:
            # All the room at once: pages cost nothing until they are used, and a second copy would.
            size = most_labels
            labels = _grown(workspace.labels, workspace.queue["labels"][0], size)
            entries = _grown(workspace.entries, workspace.queue["entries"][0], size)
            workspace = workspace._replace(labels=labels, entries=entries, can_grow=False)
            status = search(adjacency, clock, cost_arrays, attempt, bounds, workspace)
        work += int(workspace.queue["work"][0])
        if status != OUT_OF_ROOM or size >= most_labels:
            return Outcome(status == DONE, work, workspace)
        size = most_labels


def _grown(rows: NDArray[Any], used: int, size: int) -> NDArray[Any]:
    larger = np.empty(size, rows.dtype)
    larger[:used].view(np.uint8)[:] = rows[:used].view(np.uint8)
    return larger


@kernel
def _trace(labels: NDArray[Any], end: int, steps: Longs) -> int:
    """Count the steps that lead to a label, and write them if there is room."""
    count, label = 0, labels[end]
    while label.parent >= 0:
        count += 1
        if count <= len(steps):
            steps[-count, 0], steps[-count, 1], steps[-count, 2] = label.edge, label.pace, label.start
        label = labels[label.parent]
    return count
