"""Where on a map something is, as replies give it."""

from overland.models import Model


class OnLink(Model):
    link: str
    """Its name, or else its two ends as the map file has them: "Village - Inn"."""
    segment: int
    """How many segments lie behind the party, in the direction of travel."""
    index: int
    """Which of the map's links it is, from 0."""
    along: float
    """From 0 at the link's `from` to 1 at its `to`."""


Position = tuple[int, int] | str | OnLink
"""[x, y] on a tile, a name at a place with no tile, or part-way along a link."""
