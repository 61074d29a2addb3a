"""The GM's routes, worked out again on the party's map.

Where a route waits or slows down could tell of a secret, so only its ground and its main pace carry over.
Of a named route, only the name does.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

import numpy as np

from overland.costs.party_map import differs, party_map, party_request
from overland.costs.request import Limits, PlanRequest, PriceRequest, Stop
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.routes import planner
from overland.routes.advising.advice import short_comparison
from overland.routes.candidates import Candidate
from overland.routes.describing.naming import names_for
from overland.routes.reply import Route
from overland.routes.route_ids import read_id, steps_of
from overland.search.timed.paths import Path


def named_routes(world: Map, trip: PlanRequest) -> dict[str, Route]:
    """The map's own routes for this trip, by name."""
    with suppress(OverlandError):
        plan = planner.plan(world, trip.model_copy(update={"routes": 1, "view": "gm"}))
        return {route.name: route for route in plan.routes if route.named}
    return {}


def gm_only_ids(world: Map, trip: PlanRequest, offered: Iterable[str]) -> set[str]:
    """The routes whose shape comes from a secret: some of the plan's, or of those that are `offered`."""
    if any(closure.hidden for closure in trip.closures):
        return KnownRoutes(world, trip).not_in_their_plan(offered)
    with suppress(OverlandError):
        if differs(world, both := trip.model_copy(update={"steps": False, "view": "both"})):
            routes = planner.plan(world, both).routes
            return {it.id for it in routes if it.gm_only} - {it.id for it in routes if not it.gm_only}
    return set()


class KnownRoutes:
    def __init__(self, world: Map, trip: PlanRequest) -> None:
        self.map = party_map(world)
        self.trip = party_request(world, trip).model_copy(update={"limits": Limits(), "steps": True})
        self._at_paces: dict[tuple[str, str], Route] = {}
        self._followed: dict[str, planner.Planned] = {}

    @cached_property
    def own(self) -> dict[str, Route]:
        return named_routes(self.map, self.trip)

    def named(self, name: str) -> Route:
        if name not in self.own:
            raise OverlandError("unknown_route", "It is hidden from them, or cannot be travelled.")
        return self.own[name]

    def along(self, id: str) -> Route:
        return self._along(id).plan.routes[0]

    def different(self, routes: Iterable[Route]) -> Iterator[Route]:
        """Less those that only their halts set apart from an earlier one, since halts do not carry over."""
        seen = set[str]()
        for route in routes:
            if (id := route.id if route.named else self.along(route.id).id) not in seen:
                seen.add(id)
                yield route

    def at_pace(self, id: str, pace: str) -> Route:
        if (id, pace) not in self._at_paces:
            via = [
                it.model_copy(update={"pace": None}) if isinstance(it, Stop) else it for it in self.trip.via
            ]
            self._at_paces[id, pace] = self._retimed(id, pace=pace, via=via).plan.routes[0]
        return self._at_paces[id, pace]

    def comparison(self, routes: list[tuple[str, Route]], knows_danger: bool) -> list[str]:
        """A line for each of some routes on this map, under the names that players know them by."""
        if len(routes) < 2:
            return []
        named = [route.model_copy(update={"name": name, "way": name}) for name, route in routes]
        return short_comparison(
            Trip(self.map, self.trip, self.trip.origin, self.trip.to), named, knows_danger
        )

    def not_in_their_plan(self, ids: Iterable[str]) -> set[str]:
        theirs, others = set[str](), set(ids)
        with suppress(OverlandError):
            theirs = {self.along(route.id).id for route in planner.plan(self.map, self.trip).routes}
        for id in [*others]:
            with suppress(OverlandError):
                others -= {id} if self.along(id).id in theirs else set()
        return others

    def names(self, ids: list[str]) -> dict[str, str]:
        """As the party's own plan names the same ground and pace. Those that cannot be followed get none."""
        offered, names, found = defaultdict[str, list[str]](list), {}, {}
        brief = self.trip.model_copy(update={"steps": False})
        with suppress(OverlandError):
            for route in planner.plan(self.map, brief).routes[: 2 * LIMITS.routes] if ids else ():
                offered[self.along(route.id).id].append(route.name)
        reserved = [name for same in offered.values() for name in same]
        for id in dict.fromkeys(ids):
            with suppress(OverlandError):
                plan, (line,) = self._along(id)
                if same := offered[plan.routes[0].id]:
                    names[id] = same.pop(0)
                else:
                    steps = np.array(steps_of(line.trip, plan.routes[0].id, True), np.int64).reshape(-1, 3)
                    found[id] = Candidate(line.trip, Path((0, 0, 0, 0), steps))
        others = names_for([*found.values()], reserved)
        return names | {id: called.name for id, called in zip(found, others, strict=True)}

    def _along(self, id: str) -> planner.Planned:
        if id not in self._followed:
            self._followed[id] = self._follow(id)
        return self._followed[id]

    def _follow(self, id: str) -> planner.Planned:
        # One pace may not do, as when the party must forage on the way.
        if not any(isinstance(stop, Stop) and stop.pace for stop in self.trip.via):
            with suppress(OverlandError):
                return self._retimed(id, pace=self._main_pace(id))
        return self._retimed(id)

    def _main_pace(self, id: str) -> str | None:
        taken, paces = Counter(stride.pace for stride in read_id(id)[1]), self.map.rules.ruleset.paces
        return dict(enumerate(paces)).get(max(taken, key=taken.__getitem__, default=-1))

    def _retimed(self, id: str, **changes: object) -> planner.Planned:
        request = {**dict(self.trip), **changes, "route": id, "retime": True}
        return planner.priced(self.map, PriceRequest.model_validate(request))
