"""How far a step goes, and what it costs, in the units that a route is told in."""

from fractions import Fraction

from overland.costs.trip import Trip
from overland.travel.rule_tables import Cell
from overland.travel.timeline import Move


def distance_unit(trip: Trip) -> str:
    """Where links round up to whole segments, their miles are no longer the map's, so segments count."""
    measure, grid = trip.ruleset.measure, trip.world.atlas.file.grid
    if measure.unit == "tiles":
        return "segments" if grid is None else "tiles" if grid == "square" else "hexes"
    return measure.movement if measure.round_up else measure.unit


def distance_of(trip: Trip, move: Move | Cell) -> Fraction | int:
    measure = trip.ruleset.measure
    is_in_segments = measure.round_up and distance_unit(trip) == measure.movement
    return move.quote.step.cost if is_in_segments else move.edge_class.length


def movement_of(trip: Trip, move: Move | Cell) -> Fraction | int:
    """A transport with its own speed spends none of the ruleset's points or hours of march."""
    measure = trip.ruleset.measure
    is_counted = trip.profile.has_paces(move.edge_class) or measure.movement == measure.unit
    return move.quote.step.cost if is_counted and not move.edge_class.stay else 0
