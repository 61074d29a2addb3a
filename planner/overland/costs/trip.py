"""One request made ready for the search: its stops, graph, tables and clock."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from overland.costs.areas import Areas
from overland.costs.calendar import DAY, HOUR, Conditions
from overland.costs.profile import Profile
from overland.costs.request import Stop, Travel
from overland.costs.search_graph import Leg, SearchGraph, layered_search_graph, plain_search_graph
from overland.costs.tables import TableKey, tables_for
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.models import Objective, Spot
from overland.rules.schema import exact, short
from overland.search.arrays import FAR, Clock, Longs

_ENDLESS = 2**40


class Underway(NamedTuple):
    """A party that has already set out. Times are the calendar's minutes."""

    node: int
    opens: int
    """When its present window opened."""
    minute: Fraction
    pace: str | None = None
    """Fixed for today."""
    since_check: Fraction = Fraction(0)
    rolled: frozenset[int] = frozenset()
    """The nodes that have had today's roll."""


class Trip:
    """`origin` and `goal` are nodes of `search_graph`; with no `to`, the goal is NONE.

    An origin given as a number is a node of the graph. `follow` names paths that each leg keeps to.
    """

    def __init__(
        self,
        world: Map,
        travel: Travel,
        origin: Spot | int | Underway,
        to: Spot | None,
        via: Sequence[Spot | Stop] = (),
        follow: Sequence[str] = (),
    ) -> None:
        self.world, self.profile = world, Profile(world, travel)
        self.calendar, self.cost_model, self.ruleset = (
            self.profile.calendar,
            self.profile.cost_model,
            self.profile.ruleset,
        )
        self.graph = world.graph(travel.secrets)
        self.areas = Areas(self.profile, self.graph)
        self.underway = None
        if isinstance(origin, Underway):
            self.underway, origin = origin, origin.node
            self.calendar.first_opens = self.underway.opens
            self.calendar.depart = math.floor(self.underway.minute)
        self.origin = origin if isinstance(origin, int) else self.areas.node(origin)
        stops = [stop if isinstance(stop, Stop) else Stop(place=stop) for stop in via]
        self.legs = self._legs(stops if to is None else [*stops, Stop(place=to)], list(follow))
        self.paces = tuple(
            name
            for name in self.ruleset.paces
            if any(name in (leg.paces or self.profile.paces) for leg in self.legs)
        )
        self.legs = [leg._replace(paces=None) if leg.paces == self.paces else leg for leg in self.legs]
        self.goal = NONE if to is None else (len(self.legs) - 1) * self.graph.size + self.legs[-1].to
        reserve, self.search_graph = self.profile.reserve, self._lay_search_graph()
        self._set_clock()
        unit = self.tables.use_unit
        self.capacity = math.floor(reserve.capacity * unit) if reserve else 0
        self.tank = math.floor(reserve.start * unit) if reserve else 0
        if self.search_graph.adjacency.pump[self.origin]:
            self.tank = self.capacity

    @property
    def _plain(self) -> SearchGraph:
        reserve = self.profile.reserve
        bare = EdgeClass(next(iter(self.ruleset.terrain)), short(self.world.measurer.tile_length))
        return plain_search_graph(self.graph, bare, reserve is not None and reserve.of == "fuel")

    def _lay_search_graph(self) -> SearchGraph:
        covered = self.areas.covered()
        if len(self.legs) > 1 or self.legs[0].open_edges is not None or covered is not None:
            return layered_search_graph(self._plain, self.graph, self.legs, covered)
        return self._plain

    def _legs(self, stops: list[Stop], follow: list[str]) -> list[Leg]:
        nodes = [self.areas.node(stop.place) for stop in stops]
        allowed, legs, here = self.areas.open_edges(nodes), [], self.origin
        for stop, node in zip(stops, nodes, strict=True):
            if stop.noise and not stop.hours:
                raise OverlandError(
                    "invalid_request", "A stop with noise needs hours too: how long it lasts."
                )
            if node == here and stop.hours:
                problem = (
                    f"The party is already at {self.areas.label(node)}, so it cannot stop there for hours."
                )
                raise OverlandError("invalid_request", f"{problem} Depart later, or join the two stops.")
            if node != here:
                edges = self.areas.keeping_to(self._plain, follow, here, node, allowed) if follow else allowed
                stay = exact(stop.hours).limit_denominator(HOUR)
                legs.append(Leg(node, self.profile.leg_paces(stop.pace), stay, stop.noise, edges))
            here = node
        if legs and legs[-1].stay:
            raise OverlandError(
                "invalid_request", "The trip ends at its last stop, so leave out the hours there."
            )
        return legs or [Leg(here, self.profile.paces, open_edges=allowed)]

    def _set_clock(self) -> None:
        calendar, schedule = self.calendar, self.ruleset.schedule
        mornings = [calendar.opens(window) for window in range(calendar.windows_until_steady + 1)]
        periods = [
            [calendar.at(opens + after) for after in (*calendar.periods, calendar.length)]
            for opens in mornings
        ]
        slots = [[calendar.at(opens + after) for after, _ in calendar.slots] for opens in mornings]
        self.conditions: tuple[Conditions, ...] = tuple(
            sorted({now for row in (*periods, *slots) for now in row})
        )
        late = max(0, (self.underway.minute if self.underway else calendar.depart) - calendar.first_opens)
        parts = math.lcm(late.denominator, self.underway.since_check.denominator if self.underway else 1)
        moments_so_far = [int(self.underway.since_check)] if self.underway else []
        moments = [HOUR, calendar.length, calendar.depart - calendar.first_opens, *calendar.periods]
        key = TableKey(
            self.search_graph.edge_classes,
            self.paces,
            self.conditions,
            Fraction(math.gcd(*moments, *moments_so_far, *(after for after, _ in calendar.slots)))
            if parts == 1
            else Fraction(1, parts),
            calendar.length if calendar.runs else None,
            self.profile.reserve and self.profile.reserve.of,
            self.world.atlas.file.grid == "square",
        )
        self.tables = tables_for(self.cost_model, key)
        number = {now: index for index, now in enumerate(self.conditions)}
        window = self.ticks(calendar.length) if calendar.runs else _ENDLESS
        daily_pace = calendar.runs and schedule.pace_changes == "day"
        self.clock = Clock(
            window=window,
            period_start=np.array([*map(self.ticks, calendar.periods), window], np.int64),
            condition=np.array([[number[now] for now in row] for row in periods], np.int32),
            slot_tick=np.array([min(self.ticks(after), window) for after, _ in calendar.slots], np.int64),
            slot_condition=np.array([[number[now] for now in row] for row in slots], np.int32),
            interval=self.tables.interval,
            may_wait=not calendar.runs or (schedule.waiting and not daily_pace and not calendar.slots),
            daily_pace=daily_pace,
            whole_days=calendar.runs and schedule.whole_days,
        )
        self.start = self.ticks(late)

    def ticks(self, minutes: int | Fraction) -> int:
        return minutes * self.tables.ticks_per_hour // HOUR

    def elapsed(self, tick: int) -> int:
        """Ticks of real time from departure to a tick of the search's clock."""
        day, offset = divmod(tick, self.clock.window + 1)
        return day * 24 * self.tables.ticks_per_hour + self._opening + offset

    @cached_property
    def _opening(self) -> int:
        return self.ticks(self.calendar.first_opens - self.calendar.depart)

    def hours(self, tick: int) -> float:
        return self.elapsed(tick) / self.tables.ticks_per_hour

    def moving_ticks(self, start: int, end: int) -> int:
        """The ticks between two moments, less the nights."""
        return end - start - (end // (self.clock.window + 1) - start // (self.clock.window + 1))

    def last_tick(self, hours: float) -> int:
        """The last tick of the search's clock within this many hours of departure; -1 if there is none."""
        real = math.floor(hours * self.tables.ticks_per_hour + 1e-6)
        real += self.ticks(self.calendar.depart - self.calendar.first_opens)
        if real < 0 or not self.calendar.runs:
            return max(-1, min(real, FAR - 1))
        day, offset = divmod(real, self.ticks(DAY))
        return min(day * (self.clock.window + 1) + min(offset, self.clock.window), FAR - 1)

    @cached_property
    def camps_so_far(self) -> Longs:
        """[day, site, column]: what camping there every night before that day would come to."""
        nights = self.tables.arrays.camp[self.clock.condition[:, -1]]
        return np.concatenate([np.zeros_like(nights[:1]), nights.cumsum(axis=0)])

    @cached_property
    def detours_never_pay(self) -> bool:
        """Whether waiting is always as good as going round: not where a step finds food or shifts a check."""
        forages = self.profile.reserve is not None and self.profile.reserve.of == "rations"
        banks_at_a_cost = self.ruleset.schedule.steps == "bank" and self.camps_so_far.any()
        return self.clock.may_wait and not (self.clock.interval or forages or banks_at_a_cost)

    @cached_property
    def horizon(self) -> int:
        return self.last_tick(LIMITS.trip_days * 24)

    @cached_property
    def foes(self) -> list[str]:
        factions = self.world.atlas.file.factions.items()
        return [
            key for key, faction in factions if self.profile.stances.get(key, faction.stance) == "hostile"
        ]

    @cached_property
    def objectives(self) -> list[Objective]:
        """Those that mean something on this trip."""
        means = {"hours": True, "fuel": self.profile.drives, "risk": True, "exposure": bool(self.foes)}
        return [name for name in self.ruleset.objectives if means[name]]
