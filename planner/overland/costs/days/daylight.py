"""A daily window that keeps to the light, and so follows the months."""

from typing import NamedTuple

from overland.costs.days.seasons import Lights
from overland.costs.days.times_of_day import DAY
from overland.errors import FieldFault, OverlandError


class Daylight(NamedTuple):
    """The trip's window is wide enough for every month, and each month's march takes a part of it."""

    opens: int
    length: int
    longest: int
    """The minutes of light on the longest day."""
    by_month: list[tuple[int, int]]
    """Minutes into the window at which the party sets out, and at which night falls."""


def keeping_to_the_light(lights: list[Lights], opens: int, length: int) -> Daylight:
    """The party sets out at `opens` if it is light by then, or sooner if night would cut its march short."""
    days = []
    for phases in lights:
        names = [light for _, light in phases]
        if "night" not in names or len(names) == 1:
            problem = "These rules have no night and day, so the party cannot keep to the daylight."
            raise OverlandError(
                "invalid_request", problem, faults=[FieldFault(("window", "daylight"), problem)]
            )
        dawn = phases[(names.index("night") + 1) % len(names)][0]
        night = dawn + (phases[names.index("night")][0] - dawn) % DAY
        days.append((max(dawn, min(opens, night - length)), night, night - dawn))
    first = min(start for start, _, _ in days)
    # A window of a whole day would have no camp.
    width = min(DAY - 1, max(min(start + length, night) for start, night, _ in days) - first)
    by_month = [(start - first, min(night - first, width)) for start, night, _ in days]
    return Daylight(first, width, max(light for _, _, light in days), by_month)
