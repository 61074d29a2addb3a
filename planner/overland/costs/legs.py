"""A request's stops as the legs of a trip."""

from collections.abc import Sequence
from fractions import Fraction

from overland.costs.areas import Areas
from overland.costs.days.calendar import HOUR
from overland.costs.profile import Profile
from overland.costs.request import Stop
from overland.costs.search_graph import Leg, SearchGraph
from overland.errors import OverlandError, located
from overland.models import Spot
from overland.rules.schema.numbers import exact
from overland.search.arrays import Flags


def legs_of(
    profile: Profile,
    areas: Areas,
    plain: SearchGraph,
    origin: int,
    via: Sequence[Spot | Stop],
    to: Spot | None,
    follow: Sequence[str] | None,
) -> tuple[list[Leg], Flags | None]:
    """The legs, and the edges that the trip does not avoid. With no `to`, the last leg is left open."""
    stops = [it if isinstance(it, Stop) else Stop(place=it) for it in (via if to is None else [*via, to])]
    nodes = []
    for number, stop in enumerate(stops):
        with located(*(("via", number) if number < len(via) else ("to",))):
            nodes.append(areas.node(stop.place))
    with located("avoid"):
        allowed = areas.open_edges(nodes if follow is None else nodes[-1:])
    legs, here = [], origin
    keeping_to = areas.keeping_to(plain, list(follow), allowed) if follow else None
    for number, (stop, node) in enumerate(zip(stops, nodes, strict=True)):
        with located("via", number):
            leg = _leg(profile, stop, node)._replace(open_edges=allowed)
            if node == here and leg.stay:
                problem = f"The party is already at {areas.label(node)}, so it cannot stop there."
                raise OverlandError("invalid_request", f"{problem} Depart later, or join the two stops.")
            if node == here:
                continue
            if follow is not None and allowed is not None and not allowed[plain.adjacency.head == node].any():
                raise OverlandError("no_route", f"It passes {areas.label(node)}, which the party avoids.")
            if keeping_to:
                leg = leg._replace(open_edges=keeping_to(here, node))
        legs.append(leg)
        here = node
    if to is None or not legs:
        legs.append(Leg(here, profile.paces, open_edges=allowed))
    if legs[-1].stay:
        with located("via", len(via) - 1):
            raise OverlandError(
                "invalid_request", "The trip ends at its last stop, so leave out the hours there."
            )
    return legs, allowed


def _leg(profile: Profile, stop: Stop, node: int) -> Leg:
    whole_days = Fraction(stop.days * max(profile.calendar.lengths), HOUR)
    stay = exact(stop.hours).limit_denominator(HOUR) + whole_days
    if stop.noise and not stay:
        raise OverlandError("invalid_request", "A stop with noise needs hours too: how long it lasts.")
    only = None if stop.transport is None else profile.transport_called(stop.transport)
    return Leg(node, profile.leg_paces(stop.pace), stay, stop.noise, None, stop.days, only)
