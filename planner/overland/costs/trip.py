"""One request made ready for the search: its stops, graph, tables and clock."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from overland.costs.areas import Areas
from overland.costs.days.calendar import DAY, HOUR, Conditions, numbered
from overland.costs.layering import Layering
from overland.costs.legs import legs_of
from overland.costs.profile import Profile
from overland.costs.request import Stop, Travel
from overland.costs.search_graph import Overlaid, SearchGraph, plain_search_graph
from overland.costs.supplies import sources_of, uses_in_camp
from overland.costs.tables import FUEL_TANK, TableKey, tables_for
from overland.costs.transport.transfers import Transfers
from overland.costs.world import Map
from overland.errors import located
from overland.limits import LIMITS
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.models import Objective, Spot
from overland.rules.schema.numbers import short
from overland.search.arrays import FAR, Clock, Flags, Longs, Masks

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
    moved: Fraction = Fraction(0)
    """Minutes on the move today."""
    is_aboard: bool = True
    """false if it has yet to board the transport that it starts with."""
    way: str | None = None
    ahead: frozenset[int] = frozenset()
    """The name of the way that it has been following, and the nodes of what is left of that."""


class Trip:
    """`origin` and `goal` are nodes of `search_graph`; with no `to`, the goal is NONE.

    An origin given as a number is a node of the graph. `follow` is given for a route of the map's own:
    it names the paths that each leg keeps to, and says that the stops on the way are not the request's.
    """

    tank2, capacity2, pump2 = 0, 0, np.zeros(0, np.bool_)
    """A second tank, with its pumps by node of `search_graph`. Without one, `pump2` is empty."""

    def __init__(
        self,
        world: Map,
        travel: Travel,
        origin: Spot | int | Underway,
        to: Spot | None,
        via: Sequence[Spot | Stop] = (),
        follow: Sequence[str] | None = None,
    ) -> None:
        self.world, self.profile = world, Profile(world, travel)
        self.calendar, self.cost_model, self.ruleset = (
            self.profile.calendar,
            self.profile.cost_model,
            self.profile.ruleset,
        )
        self.graph = world.graph(travel.secrets)
        self.areas = Areas(self.profile, self.graph)
        self.underway, self._ends = None, (origin, to, via, follow)
        if isinstance(origin, Underway):
            self.underway, origin = origin, origin.node
            self.calendar.first_opens = self.underway.opens
            self.calendar.depart = math.floor(self.underway.minute)
        else:
            with located("party"):
                self.profile.stores.require_bearable()
        with located("from"):
            self.origin = origin if isinstance(origin, int) else self.areas.node(origin)
        parked = {}
        for name, at in travel.parked.items():
            with located("parked", name):
                parked[self.profile.transport_called(name)] = self.areas.node(at)
        self.transfers = Transfers(self.profile, self.graph, parked)
        self.leg_size = len(self.transfers.layers) * self.graph.size
        """The nodes of the search graph that each leg has."""
        self.legs, self._allowed = legs_of(
            self.profile, self.areas, self._plain, self.origin, via, to, follow
        )
        self.has_stops, self.is_named = len(self.legs) > 1, follow is not None
        self.paces = tuple(
            name
            for name in self.ruleset.paces
            if any(name in (leg.paces or self.profile.paces) for leg in self.legs)
        )
        self.legs = [leg._replace(paces=None) if leg.paces == self.paces else leg for leg in self.legs]
        self.goal = NONE if to is None else (len(self.legs) - 1) * self.leg_size + self.legs[-1].to
        self.search_graph, self.rationed = self._lay_search_graph(), self._scarcest()
        """The supplies that the search keeps within, by their number."""
        self._set_clock()
        reserve, self.tank, self.capacity = self.profile.reserve, 0, 0
        if reserve:
            self.capacity = math.floor(reserve.capacity)
            self.tank = (
                self.capacity if self.search_graph.adjacency.pump[self.origin] else math.floor(reserve.start)
            )
        tanks = [self._tank_of(supply) for supply in self.rationed]
        if tanks and not reserve:
            self.tank, self.capacity, pump = tanks.pop(0)
            if pump.any():
                adjacency = self.search_graph.adjacency._replace(pump=pump)
                self.search_graph = replace(self.search_graph, adjacency=adjacency)
        if tanks:
            self.tank2, self.capacity2, self.pump2 = tanks[0]

    def is_refilled(self, supply: int) -> bool:
        return self.has_sources and bool((self.sources >> supply & 1).any())

    def _scarcest(self) -> tuple[int, ...]:
        """A supply binds the search only if a route can do something about it. The search has two tanks."""
        stores = self.profile.stores
        counted = [number for number, it in enumerate(stores.stocks) if it.start is not None]
        if not counted or not self.calendar.runs:
            return ()

        def days(supply: int) -> Fraction | float:
            stock = stores.stocks[supply]
            return (stock.start or 0) / use if (use := stores.usual[stock.name]) else math.inf

        refilled = [supply for supply in counted if self.is_refilled(supply)]
        # Rations that are only foraged for rise and fall together, so the least stands for them all.
        foraged = [supply for supply in counted if stores.stocks[supply].is_ration and supply not in refilled]
        can_forage = any(pace.forages for pace in self.ruleset.paces.values())
        bound = sorted([*refilled, *sorted(foraged, key=days)[:can_forage]], key=days)
        return tuple(bound[: 1 if self.profile.reserve else 2])

    def _tank_of(self, supply: int) -> tuple[int, int, Flags]:
        """Its level and capacity in the tables' unit, and its pumps by node of the search graph."""
        stores, unit, is_refilled = self.profile.stores, self.tables.use_unit, self.is_refilled(supply)
        stock, left = stores.stocks[supply], self.outset[supply][0] or 0
        most = (stock.start or 0) + stores.usual[stock.name] * self.ruleset.supplies.spare_days
        most = stock.room if is_refilled else most if stock.most is None else min(most, stock.most)
        pumps = (self.sources >> supply & 1).astype(np.bool_)[self.search_graph.graph_node]
        return math.floor(left * unit), math.floor(most * unit), pumps

    @cached_property
    def sources(self) -> Masks:
        return sources_of(self.world, self.graph)

    @cached_property
    def has_sources(self) -> bool:
        return bool(self.sources.any())

    @cached_property
    def outset(self) -> list[tuple[Fraction | None, Fraction]]:
        """Of each supply, what is left when the first window opens, and what the night before it took."""
        site = self.search_graph.edge_classes[self.search_graph.adjacency.site.item(self.origin)]
        uses, outset = uses_in_camp(self.cost_model, site, self.calendar.at(self.calendar.depart)), []
        for bit, (stock, use) in enumerate(zip(self.profile.stores.stocks, uses, strict=True)):
            is_refilled = self.sources.item(self.origin) >> bit & 1
            is_spared = is_refilled or self.underway or (stock.is_ration and self.eats_at_dawn)
            used = use * (self.calendar.rests_first and not is_spared)
            start = stock.room if is_refilled and stock.start is not None else stock.start
            outset.append((None if start is None else max(Fraction(0), start - used), used))
        return outset

    def otherwise(self, **changes: object) -> "Trip":
        """The same trip, with these fields of its request changed."""
        return Trip(self.world, self.profile.travel.model_copy(update=changes), *self._ends)

    @property
    def eats_at_dawn(self) -> bool:
        return self.clock.daily_pace and self.ruleset.schedule.rations_at == "dawn"

    @property
    def _plain(self) -> SearchGraph:
        bare = EdgeClass(next(iter(self.ruleset.terrain)), short(self.world.measurer.tile_length))
        return plain_search_graph(self.graph, bare, self.profile.reserve is not None)

    def _lay_search_graph(self) -> SearchGraph:
        graph = self.graph
        with located("closures"):
            overlaid = self.areas.overlaid(self._allowed)
        self.overlaid = overlaid or Overlaid(graph.edge_classes, graph.kind, graph.site)
        """Its edge classes are the first of the search graph's."""
        plain, leg, transfers = self._plain, self.legs[0], self.transfers
        is_aboard = self.underway is not None and self.underway.is_aboard
        start = self.origin, None if is_aboard else transfers.boarding_at_start(self.origin)
        is_whole = (
            len(self.legs) == len(transfers.layers) == 1 and leg.open_edges is None and overlaid is None
        )
        if is_whole and start[1] is None and self.pump is graph.pump and transfers.can_stop(0)[leg.to]:
            return plain
        layering = Layering(graph, self.overlaid, transfers, self.calendar.lengths)
        pump = plain.adjacency.pump & (self.pump | ~graph.pump)
        return layering.laid(self.legs, self.goal != NONE, start, pump, plain.edge_classes[-1])

    @cached_property
    def pump(self) -> Flags:
        """By node of the map's graph: whether this party can buy fuel there."""
        graph, pump = self.graph, self.graph.pump
        if not (self.ruleset.supplies.hostile_fuel or self.profile.reserve is None):
            refuses = np.array([it.pump and not self.cost_model.sells_fuel(it) for it in graph.edge_classes])
            pump = pump & ~np.isin(np.arange(graph.size), graph.head[refuses[graph.kind]])
        return pump

    def _set_clock(self) -> None:
        calendar, schedule = self.calendar, self.ruleset.schedule
        periods = calendar.by_window(
            lambda day: (
                *(calendar.at(calendar.opens(day) + it) for it in calendar.periods),
                calendar.in_camp(day),
            )
        )
        slots = calendar.by_window(
            lambda day: tuple(calendar.at(calendar.opens(day) + after) for after, _ in calendar.slots)
        )
        self.conditions: tuple[Conditions, ...] = tuple(
            sorted({now for row in {*periods, *slots} for now in row})
        )
        late = max(0, (self.underway.minute if self.underway else calendar.depart) - calendar.first_opens)
        parts = math.lcm(late.denominator, self.underway.since_check.denominator if self.underway else 1)
        moments_so_far = [int(self.underway.since_check)] if self.underway else []
        moments = [
            HOUR,
            calendar.length,
            *calendar.lengths,
            calendar.depart - calendar.first_opens,
            *calendar.periods,
        ]
        key = TableKey(
            self.search_graph.edge_classes,
            self.paces,
            self.conditions,
            Fraction(math.gcd(*moments, *moments_so_far, *(after for after, _ in calendar.slots)))
            if parts == 1
            else Fraction(1, parts),
            calendar.length if calendar.runs else None,
            (*[FUEL_TANK] * bool(self.profile.reserve), *self.rationed),
            self.world.atlas.file.grid == "square",
        )
        self.tables = tables_for(self.cost_model, key)
        number = {now: index for index, now in enumerate(self.conditions)}
        closes = [self.ticks(length) if calendar.runs else _ENDLESS for length in calendar.lengths]
        window = self.ticks(calendar.length) if calendar.runs else _ENDLESS
        keeps_to_light = [
            calendar.keeps_to_light[it.transport] and not it.stay for it in self.search_graph.edge_classes
        ]
        daily_pace = calendar.runs and schedule.pace_changes == "day"
        is_bound = daily_pace or calendar.slots or len(self.tables.arrays.both_speeds)
        self.clock = Clock(
            window=window,
            closes=np.array([closes[it.transport] for it in self.search_graph.edge_classes], np.int64),
            period_start=np.array([*map(self.ticks, calendar.periods), window], np.int64),
            condition=numbered(periods, number).astype(np.int32),
            slot_tick=np.array([min(self.ticks(after), window) for after, _ in calendar.slots], np.int64),
            slot_condition=numbered(slots, number).astype(np.int32),
            interval=self.tables.interval,
            usual_march=self.ticks(calendar.usual_march or 0),
            may_wait=not calendar.runs or (schedule.waiting and not is_bound),
            daily_pace=daily_pace,
            whole_days=calendar.runs and schedule.whole_days,
            daylight=calendar.daylight_by_window() * self.tables.ticks_per_hour // HOUR,
            keeps_to_light=np.array(keeps_to_light),
            rest_every=calendar.rest_every,
            first_rest=calendar.first_rest,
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
        banks_at_a_cost = self.ruleset.schedule.steps == "bank" and self.camps_so_far.any()
        return self.clock.may_wait and not (self.clock.interval or self.rationed or banks_at_a_cost)

    @cached_property
    def in_place(self) -> Flags:
        """By kind: whether its hours are spent at one node."""
        return np.array([it.stay is not None for it in self.search_graph.edge_classes])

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
