"""What a step crosses, without its cost."""

from fractions import Fraction
from typing import NamedTuple


class EdgeClass(NamedTuple):
    """Edges of one class cost the same, so the rules run once for each class."""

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
    terrain_table: str | None = None
    under_road: str | None = None
    """The terrain here without its road, where the rules count a road as a terrain."""
    indoors: bool = False
    """The party stands at a place with lodging, and is not just on its way there."""
    zones: tuple[str, ...] = ()
    """The named ones that it lies in, in the map's order."""
    closed: tuple[str, ...] = ()
    """The seasons and months in which it is."""
    # The map leaves the rest as they are. A trip sets them on its own copies.
    closures: int = 0
    """A bit for each of the request's closures that covers it."""
    paces: tuple[str, ...] | None = None
    """Those allowed on this leg, where that is not all of the trip's."""
    stay: Fraction | None = None
    """Hours spent at a stop, in place of a step."""
    noise: int = 0
    between: tuple[int, int] = (0, 0)
    """For a diagonal, the closures that shut the tile on either side."""
