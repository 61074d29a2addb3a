"""What lies ahead of a party, played on the planner's own timeline from where the last step ended."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np

from overland.costs.calendar import DAY, HOUR, Calendar
from overland.costs.request import Avoid, Travel
from overland.costs.search_graph import SearchGraph
from overland.costs.trip import Trip, Underway
from overland.errors import OverlandError
from overland.maps.atlas import NONE
from overland.names import not_among
from overland.play.journeys.chart import Chart
from overland.play.journeys.record import State, Stride
from overland.search.arrays import Adjacency, offsets
from overland.travel.timeline import Camp, Move, Player, Roll

_FINEST_MINUTE = 10_080
_BOTTOMLESS = 2**40
_ON_THE_WAY = ("interval", "slot", "camp")


def exactly(amount: float) -> Fraction:
    """Every tick of the planner's is a fraction no finer than this, so a stored time comes back exact."""
    return Fraction(amount).limit_denominator(_FINEST_MINUTE)


def window_at(calendar: Calendar, minute: Fraction, done: Sequence[str]) -> int:
    """When the window opened that this minute is in, or that it follows."""
    opens = calendar.first_opens + (minute - calendar.first_opens) // DAY * DAY
    # A window of 24 hours closes at the very minute at which the next one opens.
    is_closing = opens == minute and f"{opens // DAY - 1} dawn" in done and calendar.length == DAY
    return opens - DAY * is_closing


class Event(NamedTuple):
    window: int
    minute: Fraction
    kind: Literal["dawn", "tests", "check", "end", "camp", "arrive"]
    tag: str
    """Names it in `State.done`."""
    roll: Roll | None = None
    camp: Camp | None = None


_ORDER = ("dawn", "tests", "interval", "end", "arrive", "camp", "check")


class _WayTrip(Trip):
    """A trip whose search graph is one way, with each stride as an edge. The journey keeps the tank."""

    def __init__(
        self,
        chart: Chart,
        travel: Travel,
        origin: Underway,
        came_by: int | None,
        steps: list[tuple[Stride, int]],
    ) -> None:
        self._came_by, self._steps = came_by, steps
        super().__init__(chart.world, travel, origin, None)
        self.capacity = self.tank = _BOTTOMLESS

    def _lay_search_graph(self) -> SearchGraph:
        whole = super()._lay_search_graph()
        adjacency, edge_classes = whole.adjacency, list(whole.edge_classes[:-1])
        stays = [stride for stride, _ in self._steps if stride.hours]
        bare = len(edge_classes) + len(stays)
        site = adjacency.site.item(self.origin)
        site = site if site != NONE else bare if self._came_by is None else adjacency.kind.item(self._came_by)
        nodes, sites, kinds = [self.origin], [site], []
        for stride, edge in self._steps:
            kind = sites[-1] if edge == NONE else adjacency.kind.item(edge)
            if stride.hours:
                ground = whole.edge_classes[-1] if kind == bare else edge_classes[kind]
                edge_classes.append(ground._replace(stay=exactly(stride.hours), noise=stride.noise))
                node, site, kind = nodes[-1], kind if sites[-1] == bare else sites[-1], len(edge_classes) - 1
            elif (site := adjacency.site.item(node := adjacency.head.item(edge))) == NONE:
                site = kind
            nodes.append(node)
            sites.append(site)
            kinds.append(kind)
        steps = np.arange(len(kinds), dtype=np.int32)
        line = Adjacency(
            offsets(steps, len(nodes)),
            steps + 1,
            np.array(kinds, np.int32),
            np.zeros(len(kinds), np.int8),
            np.array(sites, np.int32),
            np.zeros(len(nodes), np.bool_),
        )
        self.start_node, self.origin = self.origin, 0
        edges = np.array([edge for _, edge in self._steps], np.int32)
        return SearchGraph(line, (*edge_classes, whole.edge_classes[-1]), np.array(nodes, np.int32), edges)


class Outlook:
    """`events` run to the end of the first stride; `moves` go on for `most` strides, or until `blocked`."""

    def __init__(
        self, chart: Chart, travel: Travel, state: State, strides: list[Stride], most: int, is_arriving: bool
    ) -> None:
        self.chart, self.state, self.strides = chart, state, strides[:most]
        self.blocked: str | None = None
        self.is_arriving = is_arriving
        known = chart.world.rules.ruleset.paces
        paces = {stride.pace for stride in strides} | known.keys() & {state.day_pace}
        if unknown := {str(pace) for pace in paces if pace not in known}:
            raise OverlandError(
                "invalid_request", f"{not_among(min(unknown), known, 'pace')} Change the pace."
            )
        fields = {"pace": [name for name in known if name in paces] or travel.pace}
        travel = travel.model_copy(update={**fields, "avoid": Avoid(weather=travel.avoid.weather)})
        origin = self._origin(Calendar(chart.world.rules.ruleset, travel))
        steps = list(self._edges(origin.node, strides))
        came_from = chart.find(state.came_from)
        behind = Stride(to=state.at, along=state.came_along, pace="any")
        self.trip = _WayTrip(
            chart, travel, origin, None if came_from is None else chart.edge(came_from, behind), steps
        )
        self.calendar, self.player = self.trip.calendar, Player(self.trip)
        self.player.node = origin.node
        self.moves, self.fuel = self.player.line.moves, state.fuel
        self.events: list[Event] = []
        for number, (stride, _) in enumerate(steps):
            if not self._step(number, stride):
                break
            if not number:
                self.events = self._events(self.moves[0])
        if not self.moves:
            self._stand(is_arriving)

    @property
    def move(self) -> Move | None:
        return self.moves[0] if self.moves else None

    def minute(self, tick: int) -> Fraction:
        window, offset = divmod(tick, self.player.day_length)
        return self.calendar.opens(window) + Fraction(offset * HOUR, self.trip.tables.ticks_per_hour)

    def tick(self, minute: float) -> int:
        window, offset = divmod(exactly(minute) - self.calendar.first_opens, DAY)
        ticks = math.ceil(offset * self.trip.tables.ticks_per_hour / HOUR)
        return window * self.player.day_length + min(ticks, self.trip.clock.window)

    def day(self, window: int) -> int:
        """The calendar day, from 0, on which a window opens."""
        return self.calendar.opens(window) // DAY

    def underway(self) -> Underway:
        """The party after the last of `moves`."""
        player, window = self.player, self.player.now // self.player.day_length
        return Underway(
            self.moves[-1].node if self.moves else self.trip.start_node,
            self.calendar.opens(window),
            self.minute(player.now),
            (*self.trip.paces, None)[player.paces_by_day.get(window, -1)],
            Fraction(player.carry * HOUR, self.trip.tables.ticks_per_hour),
            frozenset(node for day, node in player.rolled if day == window),
        )

    def earliest(self) -> int:
        """The tick before which the first stride does not start."""
        state = self.state
        if state.set_out is not None:
            return self.tick(state.set_out)
        camps = [int(day) for day, _, what in (tag.partition(" ") for tag in state.done) if what == "camp"]
        mornings = [(day + 1 - self.day(0)) * self.player.day_length for day in camps]
        return max(0, *mornings, 0 if state.not_before is None else self.tick(state.not_before))

    def _origin(self, calendar: Calendar) -> Underway:
        state, chart = self.state, self.chart
        opens = window_at(calendar, since := exactly(state.since), state.done)
        return Underway(
            chart.node(state.at),
            opens,
            min(since, Fraction(opens + calendar.length)),
            state.day_pace,
            exactly(state.minutes_since_check),
            frozenset(node for node in map(chart.find, state.rolled_today) if node is not None),
        )

    def _edges(self, node: int, strides: list[Stride]) -> Iterator[tuple[Stride, int]]:
        for number, stride in enumerate(self.strides):
            # Hours spent astray are rolled for as the ground that the party believes it is crossing.
            meant = next((it for it in strides[number:] if it.to), stride) if stride.astray else stride
            edge = self.chart.edge(node, meant)
            if stride.to is not None:
                if edge is None:
                    ends = f"from {self.chart.label(self.chart.where(node))} to {self.chart.label(stride.to)}"
                    self.blocked = f"The map has no step {ends}. Replan from there."
                    return
                node = self.chart.graph.head.item(edge)
            yield stride, NONE if edge is None else edge

    def _step(self, number: int, stride: Stride) -> bool:
        trip, player = self.trip, self.player
        kind, tick = trip.search_graph.adjacency.kind.item(number), self.earliest() if not number else 0
        if stride.not_before is not None and (number or self.state.set_out is None):
            tick = max(tick, self.tick(stride.not_before))
        tick = max(tick, player.now)
        pace = self._pace(kind, trip.paces.index(stride.pace), tick, stride)
        try:
            start, _ = player.first_chance(kind, pace, tick)
            burned = trip.tables.quotes[player.condition(start)][kind][pace].step.fuel
            if self.fuel is not None and burned > self.fuel:
                self.blocked = f"{player.refusal('the tank runs dry').detail} Add fuel, walk, or replan."
                return False
            player.step(number, pace, tick)
        except OverlandError as error:
            self.blocked = f"{error.detail} Change the pace, or replan."
            return False
        player.node = node = self.moves[-1].node
        if self.fuel is not None:
            reserve = trip.profile.reserve
            self.fuel = (
                int(reserve.capacity) if reserve and self.chart.graph.pump[node] else self.fuel - burned
            )
        return True

    def _pace(self, kind: int, wanted: int, tick: int, stride: Stride) -> int:
        """A day that has its pace keeps it, for as many strides as end that day."""
        player = self.player
        today = player.paces_by_day.get(day := tick // player.day_length, wanted)
        if today != wanted:
            with suppress(OverlandError):
                start, end = player.first_chance(kind, today, tick)
                return today if (start if stride.hours else end) // player.day_length == day else wanted
        return wanted

    def _stand(self, is_arriving: bool) -> None:
        """With no stride to make, the party may still finish its day, or camp."""
        player, close = self.player, self.trip.clock.window
        fills_day = is_arriving and self.trip.clock.whole_days and self.state.day_pace is not None
        until = player.day_length if fills_day else 0 if is_arriving else self.earliest()
        if until > player.now:
            player.pass_time(until, player.site, -1, not is_arriving)
            self.events = self._events(None, (until - 1) // player.day_length)
        if is_arriving:
            minute = self.minute(close if fills_day else player.now)
            self.events = sorted([*self.events, Event(0, minute, "arrive", "arrive")], key=_in_order)

    def _events(self, move: Move | None, last: int = 0) -> list[Event]:
        line, length, events = self.player.line, self.player.day_length, []
        self.paces_by_day = dict(self.player.paces_by_day)
        self.on_entering = [roll for roll in line.rolls if roll.check.trigger not in _ON_THE_WAY]
        if move:
            last = move.end // length
            events.append(Event(last, self.minute(move.end), "end", "end"))
            for window in range(move.start // length, last + 1):
                minute = self.minute(max(move.start, window * length))
                events.append(Event(window, minute, "tests", "tests"))
        for window in range(last + 1):
            minute = self.minute(max(self.trip.start, window * length))
            events.append(Event(window, minute, "dawn", f"{self.day(window)} dawn"))
        for camp in line.camps:
            minute = self.minute(camp.window * length + length - 1)
            events.append(Event(camp.window, minute, "camp", f"{self.day(camp.window)} camp", camp=camp))
        seen = Counter[str]()
        for roll in line.rolls:
            if (trigger := roll.check.trigger) in _ON_THE_WAY:
                tag = (
                    trigger
                    if trigger == "interval"
                    else f"{self.day(roll.window)} {trigger} {roll.slot or 'check'}"
                )
                seen[tag] += 1
                minute = exactly(self.calendar.depart + roll.hours * HOUR)
                events.append(Event(roll.window, minute, "check", f"{tag} {seen[tag]}", roll))
        return sorted((event for event in events if event.tag not in self.state.done), key=_in_order)


def _in_order(event: Event) -> tuple[int, Fraction, int]:
    is_interval = event.roll is not None and event.roll.check.trigger == "interval"
    return event.window, event.minute, _ORDER.index("interval" if is_interval else event.kind)
