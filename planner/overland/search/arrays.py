"""What the kernels are given: a graph, a clock and cost tables, all as plain arrays.

Time is in ticks of the daily window. A day has `window + 1` of them: the last stands for the whole
night, so a camp is the step from that tick to the next.
"""

import threading
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Masks = NDArray[np.uint16]
Record = Any
"""One element of a structured array."""

TIME, FUEL, RISK, EXPOSURE, USE, USE2 = range(6)
"""The columns of a cost. USE is what comes out of the tank: fuel, or a supply. USE2 is what comes out of a
second tank, and only the tables of a trip that has one need that column."""
FIT, CONTINUE, BANK = range(3)
"""Whether a step must fit the window, may be broken by camps, or may borrow from one earlier day."""
DONE, OUT_OF_ROOM, OUT_OF_WORK, PAUSED = range(4)
FAR = 2**30
NO_HEADING = 8
TURN, CHANGE_OF_PACE = 3, 2
"""What each adds to a route's turn penalty, which settles ties."""
EMPTY = np.zeros(0, np.int32)


class Adjacency(NamedTuple):
    first: Ints
    head: Ints
    kind: Ints
    heading: NDArray[np.int8]
    site: Ints
    """The kind that a camp at each node stands on; negative for that of the edge just travelled."""
    pump: Flags
    """The tank is filled on arrival, and nothing comes out of it while the party stays there."""


class Reversed(NamedTuple):
    """The edges that enter each node."""

    first: Ints
    tail: Ints
    kind: Ints
    edge: Ints


class Clock(NamedTuple):
    window: int
    closes: Longs
    """By kind: the end of its transport's own window, which opens with the trip's and may be shorter."""
    period_start: Longs
    """Within a day, where light or weather may change. The last period is the night."""
    condition: Ints
    """[day, period]. The last day repeats for ever."""
    slot_tick: Longs
    """Within a day, where a check falls whatever the party is doing."""
    slot_condition: Ints
    interval: int
    """Ticks on the move between checks, or 0."""
    usual_march: int
    """Ticks on the move in a day, after which it is overtime."""
    may_wait: bool
    daily_pace: bool
    whole_days: bool
    daylight: Longs = np.zeros((0, 2), np.int64)
    """[day]: the ticks at which a party that keeps to the light sets out, and night falls; or empty."""
    keeps_to_light: Flags = np.zeros(0, np.bool_)
    """By kind."""
    rest_every: int = 0
    first_rest: int = 0
    """On that day, and every so many after it, only what is `staying` goes on."""


class CostArrays(NamedTuple):
    step: Longs
    """[condition, kind, pace, column]. A TIME of 0 forbids the step."""
    interval: Longs
    """[condition, kind, pace, column], for each check."""
    slot: Longs
    """The same, with one more pace for a day on which none has been chosen."""
    camp: Longs
    """[condition, kind, column]."""
    dawn_use: Longs
    """By pace, with the same one more."""
    span: Ints
    """By kind: FIT, CONTINUE or BANK."""
    both_speeds: Longs
    """[condition, kind, pace]: a step's ticks in the usual hours and in overtime, of which `step` has the
    lesser. It is empty where they never differ."""
    staying: Flags
    """By kind: hours at a stop or aboard, which are no part of the day's march."""
    indoors: Flags
    """By kind: at lodging, where the time until the next check stands still."""
    ever_open: Flags
    """By kind: whether some pace can take it under some condition."""
    turn_penalty: Ints
    """By kind, then by heading: what makes one of two equal routes look worse."""
    heading_penalty: Ints
    dawn_use2: Longs = np.zeros(0, np.int64)
    """As `dawn_use`, for a second tank."""


def reverse(adjacency: Adjacency) -> Reversed:
    size = len(adjacency.site)
    edge = np.argsort(adjacency.head, kind="stable").astype(np.int32)
    tail = np.repeat(np.arange(size, dtype=np.int32), np.diff(adjacency.first))
    return Reversed(offsets(adjacency.head, size), tail.take(edge), adjacency.kind.take(edge), edge)


def offsets(nodes: Ints, size: int) -> Ints:
    """Where each node's edges start, once the edges are sorted by `nodes`."""
    return np.concatenate([[0], np.cumsum(np.bincount(nodes, minlength=size))]).astype(np.int32)


_KEPT_BYTES = 40 * 2**20
_buffers = threading.local()


def scratch(name: str, length: int, dtype: DTypeLike) -> NDArray[Any]:
    """Uninitialised room, kept per thread unless it is large: fresh pages cost more than a short search."""
    kept: NDArray[Any] | None = getattr(_buffers, name, None)
    if kept is None or len(kept) < length:
        kept = np.empty(length, dtype)
        if kept.nbytes <= _KEPT_BYTES:
            setattr(_buffers, name, kept)
    return kept[:length]
