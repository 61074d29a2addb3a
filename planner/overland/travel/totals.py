"""What a trip comes to."""

from overland.models import Model


class Totals(Model):
    hours: float
    days: int
    fuel: int
    risk: float
    """The expected number of hostile encounters that the party meets unaware."""
    exposure: int
    """Rolls on a hostile faction's table."""
    distance: float = 0.0
    """In the reply's `distance_unit`."""
