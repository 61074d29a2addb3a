"""A path played out on the clock. Every number shown about a route comes from here."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from overland.costs.calendar import DAY, Conditions
from overland.costs.cost_model import Quote
from overland.costs.trip import Trip
from overland.errors import OverlandError
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.rules.rulebook import Check
from overland.search.arrays import BANK, FIT, TIME, USE
from overland.travel.totals import Totals


class Move(NamedTuple):
    """Times are ticks of the search's clock: `Trip.hours` turns them into hours since departure."""

    edge: int
    """Of the trip's search graph."""
    node: int
    """Of the map's graph, where it ends."""
    edge_class: EdgeClass
    pace: str
    conditions: Conditions
    quote: Quote
    start: int
    end: int
    by_choice: bool
    """Whether the party waited longer for it than the rules made it."""
    tank: int
    """After it, before any refuelling."""


class Stint(NamedTuple):
    """The part of a move that falls in one daily window."""

    window: int
    start: int
    end: int
    number: int
    move: Move

    @property
    def is_last(self) -> bool:
        return self.end == self.move.end


class Roll(NamedTuple):
    hours: float
    window: int
    check: Check
    move: int
    """The move under way or last made; -1 before the first."""
    node: int
    edge_class: EdgeClass
    conditions: Conditions
    slot: str | None = None


class Camp(NamedTuple):
    window: int
    """The one that it follows."""
    node: int
    edge_class: EdgeClass
    move: int


@dataclass
class Timeline:
    trip: Trip
    arrival: int
    moves: list[Move] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    camps: list[Camp] = field(default_factory=list)
    eaten: Fraction = Fraction(0)
    foraged: Fraction = Fraction(0)
    to_bring: Fraction = Fraction(0)
    """The fewest rations at the start that never run out."""

    @cached_property
    def stints(self) -> list[Stint]:
        length = self.trip.clock.window + 1
        return [
            Stint(day, max(move.start, day * length), min(move.end, (day + 1) * length - 1), index, move)
            for index, move in enumerate(self.moves)
            for day in range(move.start // length, move.end // length + 1)
        ]

    @cached_property
    def checks(self) -> Counter[Check]:
        """How many times each check is rolled."""
        return Counter(
            {check: due * check.rolls for check, due in Counter(roll.check for roll in self.rolls).items()}
        )

    @cached_property
    def totals(self) -> Totals:
        checks = self.checks.items()
        unit = math.lcm(*(check.surprise.denominator for check in self.checks))
        return Totals(
            hours=self.hours,
            days=self.days,
            fuel=sum(move.quote.step.fuel for move in self.moves),
            risk=sum(c.surprise.numerator * (unit // c.surprise.denominator) * rolls for c, rolls in checks)
            / unit,
            exposure=sum(rolls for check, rolls in checks if check.exposes),
        )

    @property
    def hours(self) -> float:
        return self.trip.hours(self.arrival) if self.moves else 0.0

    @property
    def days(self) -> int:
        trip = self.trip
        if not trip.calendar.runs:
            return -(-self.arrival // trip.ticks(trip.calendar.length))
        return self.arrival // (trip.clock.window + 1) + 1 if self.moves else 0


def play(trip: Trip, steps: Iterable[Iterable[int]]) -> Timeline:
    """Each step is an edge, a pace and a tick before which it does not start. Refuses with `no_route`."""
    player = Player(trip)
    for edge, pace, not_before in steps:
        player.step(edge, pace, not_before)
    return player.finish()


class Player:
    def __init__(self, trip: Trip) -> None:
        self.trip, self.clock, self.adjacency = trip, trip.clock, trip.search_graph.adjacency
        self.line = Timeline(trip, trip.start)
        self.now, self.node, self.tank, self.carry = trip.start, trip.origin, trip.tank, 0
        self.site = int(self.adjacency.site[trip.origin]) % len(trip.search_graph.edge_classes)
        self.day_length, self.periods = self.clock.window + 1, self.clock.period_start.tolist()
        self.condition_rows = self.clock.condition.tolist()
        self.paces_by_day: dict[int, int] = {}
        self.rolled: set[tuple[int, int]] = set()
        self.eats_at_dawn = self.clock.daily_pace and trip.ruleset.schedule.rations_at == "dawn"
        if so_far := trip.underway:
            self.carry = trip.ticks(so_far.since_check) % (self.clock.interval or 1)
            self.rolled = {(0, node) for node in so_far.rolled}
            self.paces_by_day = {0: trip.paces.index(so_far.pace)} if so_far.pace in trip.paces else {}

    def condition(self, tick: int) -> int:
        day, offset = divmod(tick, self.day_length)
        row: list[int] = self.condition_rows[min(day, len(self.condition_rows) - 1)]
        return row[bisect_right(self.periods, offset) - 1]

    def first_chance(self, kind: int, pace: int, tick: int) -> tuple[int, int]:
        """The start and end of a step, at the first moment from `tick` at which the rules allow it."""
        cost_arrays, window = self.trip.tables.arrays, self.clock.window
        last_day = max(tick // self.day_length, len(self.condition_rows)) + 1
        while (day := tick // self.day_length) <= last_day:
            offset, ticks = (
                tick % self.day_length,
                cost_arrays.step.item(self.condition(tick), kind, pace, TIME),
            )
            if ticks and offset < window and self.paces_by_day.get(day, pace) == pace:
                nights, span = max(0, -(-(offset + ticks - window) // window)), cost_arrays.span.item(kind)
                if not nights or not (span == FIT or (span == BANK and nights > 1 and ticks <= 2 * window)):
                    return tick, tick + ticks + nights
            later = bisect_right(self.periods, offset)
            tick = day * self.day_length + (
                self.periods[later] if later < len(self.periods) else self.day_length
            )
        quote = self.trip.tables.quotes[self.condition_rows[-1][0]][kind][pace]
        raise self.refusal(quote.step.forbidden or "the next step takes longer than the daily window")

    def refusal(self, why: str) -> OverlandError:
        return OverlandError("no_route", f"The way stops at {self.trip.areas.label(self.node)}: {why}.")

    def step(self, edge: int, pace: int, not_before: int) -> None:
        trip, line = self.trip, self.line
        kind, head = self.adjacency.kind.item(edge), self.adjacency.head.item(edge)
        soonest = start, end = self.first_chance(kind, pace, self.now)
        if not_before > start:
            start, end = self.first_chance(kind, pace, not_before)
        if end > trip.horizon:
            raise self.refusal("the trip has gone on for too many years")
        self.pass_time(start, self.site, len(line.moves) - 1)
        if self.clock.daily_pace:
            for day in range(start // self.day_length, end // self.day_length + 1):
                self.begin_day(day, pace)
        condition, node, cost_arrays = (
            self.condition(start),
            trip.search_graph.graph_node.item(head),
            trip.tables.arrays,
        )
        quote, edge_class = trip.tables.quotes[condition][kind][pace], trip.search_graph.edge_classes[kind]
        conditions, banks = trip.conditions[condition], cost_arrays.span.item(kind) == BANK
        day, number = end // self.day_length, len(line.moves)
        for check in quote.checks:
            again = check.trigger != "enter" or trip.ruleset.paces[trip.paces[pace]].rolls_again
            # A hostile place, or a hex paid for with banked points, is reached only on the step's last day.
            due = max(start, day * self.day_length) if banks or check.trigger == "place" else start
            if self.is_due(day, node) or again:
                line.rolls.append(
                    Roll(trip.hours(due), due // self.day_length, check, number, node, edge_class, conditions)
                )
        if self.clock.interval:
            ticks = cost_arrays.step.item(condition, kind, pace, TIME)
            for moved in range(self.clock.interval - self.carry, ticks + 1, self.clock.interval):
                tick = start + moved + (start % self.day_length + moved - 1) // self.clock.window
                if quote.interval:
                    line.rolls.append(
                        Roll(
                            trip.hours(tick),
                            tick // self.day_length,
                            quote.interval,
                            number,
                            node,
                            edge_class,
                            conditions,
                        )
                    )
            self.carry = (self.carry + ticks) % self.clock.interval
        self.pass_time(end, self.site if banks else kind, number)
        if quote.step.forage:
            line.foraged += quote.step.forage
        self.spend(cost_arrays.step.item(condition, kind, pace, USE))
        line.moves.append(
            Move(
                edge,
                node,
                edge_class,
                trip.paces[pace],
                conditions,
                quote,
                start,
                end,
                start != soonest[0],
                self.tank,
            )
        )
        self.tank = trip.capacity if self.adjacency.pump.item(head) else self.tank
        self.node, self.site = node, site if (site := self.adjacency.site.item(head)) != NONE else kind

    def is_due(self, day: int, node: int) -> bool:
        if not (self.trip.ruleset.checks.once_per_day and self.trip.calendar.runs):
            return True
        is_new = (day, node) not in self.rolled
        self.rolled.add((day, node))
        return is_new

    def begin_day(self, day: int, pace: int) -> None:
        if day not in self.paces_by_day:
            self.paces_by_day[day] = pace
            if self.eats_at_dawn:
                self.eat(self.trip.cost_model.rations(None, (*self.trip.paces, None)[pace]))
            self.spend(self.trip.tables.arrays.dawn_use.item(pace))

    def eat(self, rations: Fraction) -> None:
        line = self.line
        line.eaten += rations
        line.to_bring = max(line.to_bring, line.eaten - line.foraged)

    def spend(self, amount: int) -> None:
        self.tank = min(self.trip.capacity, self.tank - amount)
        if self.tank < 0:
            raise self.refusal("the tank runs dry" if self.trip.profile.drives else "the rations run out")

    def pass_time(self, until: int, site: int, move: int, camps: bool = True) -> None:
        """Roll the slots and make the camps from now until then."""
        trip, line, calendar = self.trip, self.line, self.trip.calendar
        if until // self.day_length == self.now // self.day_length and not calendar.slots:
            self.now = until
            return
        edge_class = trip.search_graph.edge_classes[site]
        for day in range(self.now // self.day_length, (until - 1) // self.day_length + 1):
            dawn = day * self.day_length
            is_over = dawn + self.clock.window < until
            if is_over and self.clock.daily_pace:
                self.begin_day(day, len(trip.paces))
            for (after, name), tick in zip(calendar.slots, self.clock.slot_tick.tolist(), strict=True):
                if self.now <= dawn + tick < until:
                    minute = calendar.opens(day) + after
                    pace, now = (*trip.paces, None)[self.paces_by_day.get(day, -1)], calendar.at(minute)
                    if check := trip.cost_model.standing_check("slot", edge_class, pace, now):
                        hours = (minute - calendar.depart) * 24 / DAY
                        line.rolls.append(Roll(hours, day, check, move, self.node, edge_class, now, name))
            if camps and is_over:
                self.camp(day, site, move)
        self.now = until

    def camp(self, day: int, site: int, move: int) -> None:
        trip, tick = self.trip, day * self.day_length + self.clock.window
        edge_class, condition = trip.search_graph.edge_classes[site], self.condition(tick)
        self.line.camps.append(Camp(day, self.node, edge_class, move))
        check = trip.cost_model.standing_check("camp", edge_class, None, trip.conditions[condition])
        if check and self.is_due(day, self.node):
            self.line.rolls.append(
                Roll(trip.hours(tick), day, check, move, self.node, edge_class, trip.conditions[condition])
            )
        if not self.eats_at_dawn:
            self.eat(trip.cost_model.rations(edge_class, None))
        self.spend(trip.tables.arrays.camp.item(condition, site, USE))

    def finish(self) -> Timeline:
        line = self.line
        if self.clock.whole_days and line.moves:
            last_link = self.adjacency.kind.item(line.moves[-1].edge)
            self.pass_time(
                (self.now // self.day_length + 1) * self.day_length, last_link, len(line.moves) - 1, False
            )
            self.now -= 1
        if line.moves and not self.eats_at_dawn and self.trip.calendar.runs:
            # The last day ends in a rest too.
            self.eat(self.trip.cost_model.rations(self.trip.search_graph.edge_classes[self.site], None))
        line.arrival = self.now
        line.rolls.sort(key=lambda roll: roll.hours)
        return line
