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
    current: Fraction | int | None = None
    """For a step that a boat could make along or into a river: how fast that flows the same way."""
    port_of: tuple[str, ...] = ()
    """The transports that a place on this tile lists. These names, and the next, are folded."""
    only_for: tuple[str, ...] = ()
    """The transports that a link is kept for."""
    # The map leaves the rest as they are. A trip sets them on its own copies.
    transport: int = 0
    """Which of the trip's."""
    boarding: Fraction | None = None
    """For a step that begins with taking up its transport: the hours that this takes."""
    closures: int = 0
    """A bit for each of the request's closures that covers it."""
    paces: tuple[str, ...] | None = None
    """Those allowed on this leg, where that is not all of the trip's."""
    stay: Fraction | None = None
    """Hours spent at a stop, in place of a step."""
    noise: int = 0
    between: tuple[int, int] = (0, 0)
    """For a diagonal, the closures that shut the tile on either side."""
