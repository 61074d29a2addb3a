"""The parts of a ruleset that only the dice bring into play."""

from overland.models import Model


class Procedure(Model):
    """What a simulation plays and a plan does not count on."""
