"""What the label search is asked, and the room that it works in."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import Flags, Floats, Ints, Longs, Masks

FIRST, BEST, ALL = range(3)
"""Stop at the earliest arrival; go on for ever lower `primary`; or find the whole front."""
RING = 4096
_INTS = (
    "node",
    "fuel",
    "exposure",
    "tank",
    "tank2",
    "carry",
    "moved",
    "parent",
    "next",
    "edge",
    "turn_penalty",
)
_BYTES = ("pace", "heading", "waited", "dominated")
LABEL = np.dtype(
    [("time", np.int64), ("start", np.int64), ("risk", np.int64)]
    + [(name, np.int32) for name in _INTS]
    + [(name, np.int8) for name in _BYTES]
)
ENTRY = np.dtype(
    [(name, np.int64) for name in ("key", "risk", "mode")]
    + [(name, np.int32) for name in ("fuel", "exposure", "lack", "lack2", "label")]
)
FRONT = np.dtype([(name, np.int32) for name in ("at", "length", "capacity")])
QUEUE = np.dtype(
    [
        (name, np.int64)
        for name in ("now", "queued", "labels", "entries", "longest", "free", "later", "goals", "work")
    ]
)


class Bounds(NamedTuple):
    """Each says that a cost will rise by at least (table - credit[time] - per_ration * tank) * scale."""

    table: Ints
    """[bound, node, level, 2], from sweeps; without a tank, [bound, node, 1, 1]."""
    column: Longs
    """A TIME bound is how long before the cap the party must leave a node, and USE is what it will lack."""
    scale: Floats
    per_ration: Floats
    credit: Floats
    """[bound, (tick - start) >> shift]."""
    shift: int


class Query(NamedTuple):
    origin: int
    goal: int
    start: int
    start_site: int
    carry: int
    """Ticks on the move since the last check."""
    moved: int
    """Ticks on the move today."""
    tank: int
    capacity: int
    tank2: int
    capacity2: int
    pump2: Flags
    """By node, like the graph's own pumps. It is empty unless the trip has a second tank."""
    in_place: Flags
    """By kind: whether its hours are spent at one node."""
    caps: Longs
    """By column, inclusive. BEST lowers the primary's as it goes."""
    weights: Longs
    """By column: a label with a lower weighted sum dominates another..."""
    compared: Longs
    """...if it is also no higher in the columns marked 1 here."""
    mode: int
    primary: int
    tolerance: float
    ahead: Ints
    """By node: at least this many ticks remain. FAR closes the node."""
    needless: Masks
    """From `detours.forwards`; empty under rules where a detour can pay."""
    worth_waiting: Flags
    """[now, later]: whether any step is better under the later condition."""
    camps_so_far: Longs
    """[day, site, column]: the camps before that day. One more row than the clock has."""
    work: int


class Workspace(NamedTuple):
    labels: NDArray[Any]
    entries: NDArray[Any]
    fronts: NDArray[Any]
    """[node, a power of two]."""
    earliest: Ints
    offered: Ints
    """A hash table, of a power of two, of the label last queued with each node, tick and tank."""
    ring: Ints
    queue: NDArray[Any]
    goals: Ints
    promise: Longs
    """By column: the least that the label last tested can come to."""
    can_grow: bool
    """Whether to pause when the labels or the entries are nearly full."""
