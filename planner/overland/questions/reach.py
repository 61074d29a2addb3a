"""How far can they get?"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from overland.costs.days.calendar import DAY, HOUR
from overland.costs.party_map import in_view
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps.positions import OnLink
from overland.models import validated
from overland.questions.reply import Reach, ReachBand
from overland.questions.request import ReachRequest
from overland.questions.spreading import hours_of, hurried_trip, spread
from overland.questions.trips import label_of, nightfall, warnings_of, when
from overland.routes.finding.limiting import caps_of
from overland.routes.finding.searcher import Effort, capped, limited
from overland.routes.planner import assumptions
from overland.search.arrays import EXPOSURE, RISK, TIME, Floats
from overland.search.timed.paths import Costs
from overland.words import counted, duration

_MOST_BANDS, _BANDS_IN_A_DAY = 8, 4


def reach(world: Map, request: ReachRequest | Mapping[str, Any]) -> Reach:
    """Everywhere that the party can get to, with the hours that the fastest route of a plan to there takes.

    What the party avoids is left out, though a plan may end there.

    >>> from overland import load_map
    >>> reach(load_map("arizona"), {"from": "Phoenix", "days": 2}).places[0]
    ('Phoenix', 0.0)
    """
    world, request = in_view(world, validated(ReachRequest, request))
    trip = _trip(world, request)
    caps, bounds = _caps(trip, request)
    hours = hours_of(trip, spread(trip, Effort(), caps, refuels=request.until != "empty_tank"))
    tiles = np.flatnonzero(np.isfinite(hours[: world.atlas.terrain.size]))
    require_within(len(tiles), LIMITS.reach_tiles, "tiles in reach", "Ask about fewer hours or days.")
    y, x = np.divmod(tiles, max(1, world.atlas.width))
    by_name = [(name, hours.item(node)) for name, node in trip.graph.place_nodes.items()]
    places = sorted((place for place in by_name if place[1] < np.inf), key=lambda place: place[1])
    others = [name for name, _ in places if trip.graph.place_nodes[name] != trip.origin]
    counts = {"tile": len(tiles), "other place": len(others)}
    found = [counted(count, thing) for thing, count in counts.items() if count] or ["no other place"]
    farthest = f" The farthest is {others[-1]} ({when(trip.calendar, places[-1][1])})." if others else ""
    heading = f"From {label_of(trip, request.origin)}, {bounds}"
    # Checking every tile of the reply would take longer than the search.
    return Reach.model_construct(
        verdict=f"{heading}, the party can reach {' and '.join(found)}.{farthest}",
        heading=heading,
        warnings=warnings_of(trip),
        assumes=assumptions(trip),
        tiles=list(zip(x.tolist(), y.tolist(), hours[tiles].tolist(), strict=True)),
        places=places,
        on_links=_on_links(trip, hours),
        arrives={name: when(trip.calendar, after) for name, after in places},
        bands=_bands(trip, hours.max(initial=0, where=np.isfinite(hours))),
    )


def _trip(world: Map, request: ReachRequest) -> Trip:
    make = Trip if request.limits.model_dump(exclude={"hours", "days"}, exclude_none=True) else hurried_trip
    return make(world, request, request.origin, None, request.via)


def _caps(trip: Trip, request: ReachRequest) -> tuple[Costs, str]:
    """The request's bounds, for the search and in words."""
    calendar, caps, bounds = trip.calendar, caps_of(trip, request.limits), []
    if trip.clock.whole_days and {RISK, EXPOSURE} & set(limited(caps)):
        problem = "These rules roll for the whole of the last day, so reach cannot limit risk or exposure."
        raise OverlandError("invalid_request", f"{problem} Leave those limits out.")
    if request.until == "empty_tank" and not (trip.profile.drives and trip.profile.reserve):
        raise OverlandError("invalid_request", "To see how far a tank goes, give a vehicle and its tank.")
    deadlines = {
        f"in {duration(hours)}": hours for hours in (request.hours, request.limits.hours) if hours is not None
    }
    for days in filter(None, (request.days, request.limits.days)):
        minutes = (
            calendar.opens(days - 1) + calendar.length - calendar.depart
            if calendar.runs
            else days * calendar.length
        )
        deadlines[f"in {counted(days, 'day')}"] = minutes / HOUR
    if request.until == "nightfall" or not (deadlines or request.until):
        deadlines["by nightfall"] = (nightfall(calendar) - calendar.depart) / HOUR
    if deadlines:
        bounds.append(min(deadlines, key=deadlines.__getitem__))
        caps = capped(caps, TIME, max(trip.start, trip.last_tick(deadlines[bounds[0]])))
    bounds += ["on this tank"] * (request.until == "empty_tank") + ["within the limits"] * bool(limited(caps))
    return caps, " and ".join(bounds)


def _on_links(trip: Trip, hours: Floats) -> list[tuple[OnLink, float]]:
    nodes = np.flatnonzero(np.isfinite(hours) & (trip.graph.tile < 0)).tolist()
    points = ((trip.areas.position(node), hours.item(node)) for node in nodes)
    return [(point, after) for point, after in points if isinstance(point, OnLink)]


def _bands(trip: Trip, longest: float) -> list[ReachBand]:
    """By calendar day, or by hours within a single one."""
    calendar = trip.calendar
    day = DAY if calendar.runs else calendar.length
    first_ends = calendar.first_opens + calendar.length - calendar.depart
    days = 1 + max(0, math.ceil((longest * HOUR - first_ends) / day - 1e-9))
    if days == 1 and not trip.clock.whole_days:
        width = max(1, math.ceil(longest / _BANDS_IN_A_DAY))
        ends = [min(longest, width * (band + 1)) for band in range(max(1, math.ceil(longest / width)))]
        return [ReachBand(name=f"Within {duration(end)}", hours=end) for end in ends]
    width, bands = math.ceil(days / _MOST_BANDS), []
    before = calendar.first_opens // DAY if calendar.runs else 0
    for first in range(1, days + 1, width):
        last = min(days, first + width - 1)
        name = f"Day {before + first}" if first == last else f"Days {before + first}-{before + last}"
        bands.append(ReachBand(name=name, hours=(first_ends + (last - 1) * day) / HOUR))
    return bands
