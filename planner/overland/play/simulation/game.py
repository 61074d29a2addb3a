"""What the Monte Carlo kernel is given, and what it counts."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Records = NDArray[Any]
"""Rows of the types in `records.py`."""

TALLIES = (
    *("encounters", "hostile", "risk", "fights", "avoided", "discoveries_found", "discoveries_missed"),
    *("exposure", "hostile_in_camp", "fuel", "fuel_found", "rations", "hungry_days", "exhaustion"),
    *("lost", "strayed", "led_off", "rests", "hours_lost", "hours_sheltering"),
)
COUNTS = 8
"""So many of the tallies come straight from a result."""
HOSTILE, IN_CAMP, FUEL = 1, 8, 9
FUEL_FOUND, RATIONS, HUNGRY, EXHAUSTION, LOST, STRAYED, LED_OFF, RESTS, DELAY, SHELTERING = range(10, 20)
PERIOD, SLOT, NIGHTFALL = range(3)
NONE = -1


class Game(NamedTuple):
    """One route under one set of rules."""

    profile: Records
    steps: Records
    cells: Records
    """At edge class + pace + condition: the three are numbered so that their sum is the index."""
    checks: Records
    results: Records
    events: Records
    marks: Records
    settings: NDArray[np.int64]
    """[day][mark]: the condition there, less its weather. The last day repeats for ever."""
    forecast: NDArray[np.int64]
    weather_die: NDArray[np.int64]
    cuts: NDArray[np.int64]
    """Lengths of a day's march at which an event starts or stops applying. The last is endless."""
