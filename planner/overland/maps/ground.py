"""What a step crosses, without its cost."""

from fractions import Fraction
from typing import NamedTuple


class Ground(NamedTuple):
    """A class of step. Steps with equal ground cost the same, so rules run once for each."""

    terrain: str
    length: Fraction | int
    """In the ruleset's unit."""
    road: bool = False
    river: bool = False
    faction: str | None = None
    activity: int | None = None
    table: str | None = None
    place: bool = False
    hostile_place: bool = False
    pump: bool = False
    lodging: bool = False
    off_road: bool = False
    rail: bool = False
    diagonal: bool = False
    from_terrain: str | None = None
