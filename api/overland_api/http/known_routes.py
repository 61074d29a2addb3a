"""The GM's routes, worked out again on the party's map. Nothing here is given the GM's own.

Where a route waits or slows down could tell of a secret, so only its ground and its main pace carry over.
Of a named route, only the name does.
"""

from collections import Counter
from contextlib import suppress
from functools import cached_property

import numpy as np

from overland.costs.request import Avoid, Closure, PlanRequest, PriceRequest, Stop
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.maps.atlas import Atlas
from overland.maps.secrets import is_on_map
from overland.names import fold
from overland.routes import planner
from overland.routes.candidates import Candidate
from overland.routes.describing.naming import names_for
from overland.routes.reply import Route
from overland.routes.route_ids import read_id, steps_of
from overland.search.timed.paths import Path

_SHARED = ("origin", "to", "via", "pace", "window", "depart", "weather", "party", "vehicle", "clock")


def named_routes(world: Map, trip: PlanRequest) -> dict[str, Route]:
    """The map's own routes for this trip, by name."""
    with suppress(OverlandError):
        plan = planner.plan(world, trip.model_copy(update={"routes": 1}))
        return {route.name: route for route in plan.routes if route.named}
    return {}


class KnownRoutes:
    def __init__(self, known: Map, trip: PlanRequest) -> None:
        atlas, self._known = known.atlas, known
        self._trip = PlanRequest(
            **{key: getattr(trip, key) for key in _SHARED},
            avoid=Avoid(weather=trip.avoid.weather),
            stances={name: stance for name, stance in trip.stances.items() if _is_faction(atlas, name)},
            closures=[closure for closure in trip.closures if _is_in_sight(atlas, closure)],
        )

    def named(self, name: str) -> Route:
        if name not in self.own:
            raise OverlandError("unknown_route", "It is hidden from them, or cannot be travelled.")
        return self.own[name]

    def along(self, id: str) -> Route:
        return self._along(id).plan.routes[0]

    def at_pace(self, id: str, pace: str) -> Route:
        via = [it.model_copy(update={"pace": None}) if isinstance(it, Stop) else it for it in self._trip.via]
        return self._retimed(id, pace=pace, via=via).plan.routes[0]

    def names(self, ids: list[str]) -> dict[str, str]:
        """What tells each from the others, such as "Via Congress". Those that cannot be followed get none."""
        options, paces = {}, {}
        for id in ids:
            with suppress(OverlandError):
                plan, (line,) = self._along(id)
                steps = np.array(steps_of(line.trip, plan.routes[0].id, True), np.int64).reshape(-1, 3)
                options[id], paces[id] = Candidate(line.trip, Path((0, 0, 0, 0), steps)), self._main_pace(id)
        names = {}
        for id, name in zip(options, names_for([*options.values()], [[] for _ in options]), strict=True):
            way = name.partition(", ")[2].partition(" (")[0] or "straight there"
            pace = f", {paces[id]} pace" if len(set(paces.values())) > 1 else ""
            names[id] = f"{way[0].upper()}{way[1:150]}{pace[:40]}"
        return names

    @cached_property
    def own(self) -> dict[str, Route]:
        return named_routes(self._known, self._trip)

    def _along(self, id: str) -> planner.Planned:
        # One pace may not do, as when the party must forage on the way.
        if not any(isinstance(stop, Stop) and stop.pace for stop in self._trip.via):
            with suppress(OverlandError):
                return self._retimed(id, pace=self._main_pace(id))
        return self._retimed(id)

    def _main_pace(self, id: str) -> str | None:
        taken, paces = Counter(stride.pace for stride in read_id(id)[1]), self._known.rules.ruleset.paces
        return dict(enumerate(paces)).get(max(taken, key=taken.__getitem__, default=-1))

    def _retimed(self, id: str, **changes: object) -> planner.Planned:
        request = {**dict(self._trip), **changes, "route": id, "retime": True}
        return planner.priced(self._known, PriceRequest.model_validate(request))


def _is_faction(atlas: Atlas, name: str) -> bool:
    return any(fold(name) in (fold(key), fold(atlas.faction_name(key))) for key in atlas.file.factions)


def _is_in_sight(atlas: Atlas, closure: Closure) -> bool:
    ways = {fold(path.name or "") for path in atlas.file.paths}
    ways |= {fold(link.name or f"{link.origin} - {link.to}") for link in atlas.file.links}
    return (
        (closure.place is None or is_on_map(atlas, closure.place))
        and (closure.link is None or fold(closure.link) in ways)
        and (closure.faction is None or _is_faction(atlas, closure.faction))
    )
