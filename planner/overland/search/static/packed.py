"""Fronts of fuel, risk and exposure, for the searches whose costs do not depend on the clock.

Labels settle in order of time, so a node's front need only hold the other three costs. They are packed
into one integer with a guard bit above each, which makes dominance a subtraction and a mask.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import Ints, Longs, Record
from overland.search.jit import helper, lowest_bit, unsigned, whole
from overland.search.static.simd import LANES, matches

SHIFTS = np.array([48, 15, 0])
"""The bit at which each of fuel, risk and exposure starts in the packed integer."""
MOST = np.array([2**14 - 1, 2**32 - 1, 2**14 - 1])
GUARDS = 1 << 62 | 1 << 47 | 1 << 14
_VACANT = 2**62 - 1 & ~GUARDS
RING = 1024
SETTLED = np.dtype(
    [("packed", np.int64)]
    + [(name, np.int32) for name in ("edge", "parent", "turn_penalty")]
    + [(name, np.uint16) for name in ("pace", "needless")]
)
"""A settled label. Its costs include the lower bound to the goal; `parent` leads back along its path."""
SHELF = np.dtype([(name, np.int32) for name in ("at", "length", "room", "queued", "next")])
"""Where a node's front lies in `entries`. Unused room holds _VACANT, so LANES can be compared at once."""
STATE = np.dtype(
    [(name, np.int64) for name in ("waiting", "taken", "free", "settled", "shelved", "goals", "work")]
)


class StaticQuery(NamedTuple):
    origin: int
    goal: int
    ticks: Longs
    """[kind, pace]; 0 forbids the step."""
    packed: Longs
    turn_penalty: Ints
    ahead: Longs
    """[node, 2]: the least ticks to the goal, and the least of each other cost, packed."""
    shortest_step: int
    most_ticks: int
    caps: int
    """The most fuel, risk and exposure allowed, packed."""
    tolerance: float
    work: int


class Shelves(NamedTuple):
    queued: NDArray[Any]
    settled: NDArray[Any]
    fronts: NDArray[Any]
    entries: Longs
    ring: Ints
    levels: Ints
    """The nodes to settle in this tick, grouped by their distance to the goal in shortest steps."""
    safest: Longs
    """[extra fuel, extra exposure]: the least risk of any route found with no more of those."""
    goals: Longs
    """[route, 3]: its settled label, its ticks and its packed costs."""
    state: NDArray[Any]


@helper
def unpacked(packed: int) -> tuple[int, int, int]:
    return packed >> 48, packed >> 15 & 0xFFFFFFFF, packed & 0x3FFF


@helper
def is_within(low: int, high: int) -> bool:
    return ((high | GUARDS) - low) & GUARDS == GUARDS


@helper
def floor_of(packed: int, shrink: float) -> int:
    """These costs divided by one plus the tolerance. A route with them stands in for any above that."""
    fuel, risk, exposure = unpacked(packed)
    return (
        whole(np.ceil(fuel * shrink)) << 48
        | whole(np.ceil(risk * shrink)) << 15
        | whole(np.ceil(exposure * shrink))
    )


@helper
def is_covered(entries: Longs, front: Record, packed: int) -> bool:
    # This is `is_within(entry, packed)`, with the difference complemented.
    covered = 0
    for at in range(front.at, front.at + front.length, LANES):
        covered |= matches(entries, at, ~(packed | GUARDS), GUARDS, 0)
    return covered != 0


@helper
def shelve(entries: Longs, front: Record, packed: int, used: int) -> int:
    """Add costs to a front and drop what they beat. Returns how many entries are now in use."""
    start, length = whole(front.at), whole(front.length)
    for block in range(0, length, 64):
        beaten = 0
        for lane in range(0, min(64, length - block), LANES):
            beaten |= matches(entries, start + block + lane, GUARDS - packed, GUARDS, GUARDS) << lane
        while beaten and block + lowest_bit(beaten) < length:
            index, beaten = block + lowest_bit(beaten), beaten & beaten - 1
            while index < length and is_within(packed, entries[unsigned(start + index)]):
                length -= 1
                entries[unsigned(start + index)] = entries[unsigned(start + length)]
                entries[unsigned(start + length)] = _VACANT
    if length == front.room:
        front.at, front.room = used, 2 * front.room + LANES
        for index in range(front.room):
            entries[used + index] = entries[start + index] if index < length else _VACANT
        used += front.room
    entries[unsigned(front.at + length)], front.length = packed, length + 1
    return used


@helper
def is_beaten(safest: Longs, extra: int) -> bool:
    fuel, exposure = min(extra >> 48, len(safest) - 1), min(extra & 0x3FFF, safest.shape[1] - 1)
    return bool(safest[unsigned(fuel), unsigned(exposure)] <= extra >> 15 & 0xFFFFFFFF)


@helper
def record_route(safest: Longs, floor: int, ideal: int) -> None:
    found, least = unpacked(floor), unpacked(ideal)
    for fuel in range(max(0, found[0] - least[0]), len(safest)):
        for exposure in range(max(0, found[2] - least[2]), safest.shape[1]):
            if safest[fuel, exposure] <= found[1] - least[1]:
                break
            safest[fuel, exposure] = found[1] - least[1]
