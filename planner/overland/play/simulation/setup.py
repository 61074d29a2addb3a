"""A planned route as the arrays that the Monte Carlo plays. Every price in them is the cost model's."""

import math
from fractions import Fraction
from itertools import product

import numpy as np

from overland.costs.calendar import DAY, HOUR, Conditions
from overland.costs.tables import SPANS
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.maps.edge_class import EdgeClass
from overland.play.procedure import Due, Playbook
from overland.play.simulation import records
from overland.play.simulation.check_rows import CheckRows, Row
from overland.play.simulation.game import NIGHTFALL, NONE, PERIOD, SLOT, TALLIES, Game, Records
from overland.play.simulation.records import rows_of
from overland.play.simulation.ways import add_strays, planned_ways
from overland.rules.modifiers import Facts
from overland.search.arrays import CONTINUE
from overland.travel.timeline import Timeline

_ENDLESS, _FINEST_TICK = 2**60, 10**7
_MOST_CUTS, _MOST_CELLS = 14, 100_000
_PATIENCE, _SPARE_DAYS = 10, 60
"""A party gives up after this many times the planned days, and this many more."""


class Setup:
    """`columns` names the tallies, with the ruleset's own words for the kinds and events among them."""

    def __init__(self, timeline: Timeline, roll_weather: bool, in_play: bool) -> None:
        self.timeline, self.trip = timeline, timeline.trip
        trip, calendar = self.trip, self.trip.calendar
        if roll_weather and not calendar.runs:
            raise OverlandError("invalid_request", "Weather is rolled by the day. Leave out clock: false.")
        self.book = Playbook(trip.cost_model, in_play)
        self.columns: dict[str, str] = dict.fromkeys(TALLIES, "")
        self._ways = planned_ways(timeline)
        self.can_get_lost = any(self.book.can_lose(roll.check) for roll in timeline.rolls)
        if self.can_get_lost:
            add_strays(timeline, self._ways)
        self._origin = trip.search_graph.edge_classes[trip.search_graph.adjacency.site[trip.origin]]
        self._rested = self.book.pace_after_rest
        if self._rested:
            trip.profile.check_paces((self._rested,))
        self._choose_cells(roll_weather)
        self._choose_tick()
        self._checks = CheckRows(trip.cost_model.rules, self.book, self._ticks, self._column)
        self._events: list[Row] = []
        self._ranges: dict[object, tuple[int, int]] = {}
        self.stamps: dict[object, int] = {trip.search_graph.graph_node.item(trip.origin): 0}
        cells = self._cells()
        steps = rows_of(records.STEP, map(self._step, range(len(self._ways))))
        die = [name for name, weather in trip.ruleset.weather.items() for _ in range(weather.faces)]
        forecast = [name for day in calendar.forecast for name in day] if calendar.runs else []
        steps["simple"] &= self._is_simple() and not cells["shelters"].any()
        self.game = Game(
            rows_of(records.TERMS, [self._profile() | {"shelters": cells["shelters"].any()}]),
            steps,
            cells,
            rows_of(records.CHECK, self._checks.checks),
            rows_of(records.RESULT, self._checks.results),
            rows_of(records.EVENT, self._events),
            rows_of(records.MARK, map(self._mark, self._moments)),
            np.array(self._settings, np.int64),
            np.array([*map(self._weathers.index, forecast)], np.int64),
            np.array([*map(self._weathers.index, die)] if roll_weather else [0], np.int64),
            np.array([*self._cuts, _ENDLESS], np.int64),
        )

    def _is_simple(self) -> bool:
        """Whether nothing but the clock and the tank carries over from one step to the next."""
        clock, book = self.trip.clock, self.book
        keeps_count = clock.daily_pace or clock.interval or len(clock.slot_tick)
        is_held_up = self.can_get_lost or book.rests_after != "never"
        return not (keeps_count or is_held_up or self.trip.ruleset.checks.once_per_day)

    def _choose_cells(self, roll_weather: bool) -> None:
        trip, calendar, ways = self.trip, self.trip.calendar, self._ways
        forecast = {name for day in calendar.forecast for name in day if calendar.runs}
        self._weathers = [
            name
            for number, (name, weather) in enumerate(trip.ruleset.weather.items())
            if not number or name in forecast or (roll_weather and weather.faces)
        ]
        moments = [(after, PERIOD) for after in calendar.periods]
        moments += [(after, SLOT) for after, _ in calendar.slots]
        self._moments = sorted([*moments, (calendar.length, NIGHTFALL)])
        days = [
            [calendar.at(calendar.opens(day) + after)._replace(weather="") for after, _ in self._moments]
            for day in range(calendar.windows_until_steady + 1)
        ]
        known = sorted({now for day in days for now in day})
        self._settings = [[known.index(now) * len(self._weathers) for now in day] for day in days]
        self._conditions = [now._replace(weather=name) for now, name in product(known, self._weathers)]
        used = {way.pace for way in ways} | {self._rested}
        paces = [*(name for name in trip.ruleset.paces if name in used), None]
        self._paces = {pace: number * len(self._conditions) for number, pace in enumerate(paces)}
        taken = dict.fromkeys((way.edge_class, way.pace) for way in ways if way.edge_class)
        sites = [
            self._origin,
            *(edge_class for edge_class, _ in taken),
            *(way.site for way in ways if way.site),
        ]
        self._stride = len(paces) * len(self._conditions)
        self._footings = {
            edge_class: number * self._stride for number, edge_class in enumerate(dict.fromkeys(sites))
        }
        changes = trip.clock.daily_pace or self._rested
        self._wanted: list[tuple[EdgeClass, str | None]] = (
            list(product(self._footings, self._paces))
            if changes
            else [*taken, *product(self._footings, [None])]
        )
        advice = "Use fewer closures or kinds of weather."
        require_within(len(self._wanted) * len(self._conditions), _MOST_CELLS, "kinds of step", advice)

    def _choose_tick(self) -> None:
        """As fine as the plan's, and finer where other weather or a delay needs it."""
        tables, calendar = self.trip.tables, self.trip.calendar
        hours = {
            self.trip.cost_model.quote(edge_class, pace, now).step.hours
            for (edge_class, pace), now in product(self._wanted, self._conditions)
            if pace
        }
        per_hour = math.lcm(tables.ticks_per_hour, HOUR, *(duration.denominator for duration in hours))
        rounds = tables.is_rounded or per_hour > _FINEST_TICK
        self.ticks_per_hour = math.lcm(tables.ticks_per_hour, HOUR) if rounds else per_hour
        self._finer = self.ticks_per_hour // tables.ticks_per_hour
        self.day_ticks = self._ticks(Fraction(calendar.length, HOUR))
        self.window = self.day_ticks if calendar.runs else _ENDLESS
        bounds = [(comparison, hours * self.ticks_per_hour) for comparison, hours in self.book.hour_bounds]
        cuts = {math.ceil(bound) for comparison, bound in bounds if comparison != "above"}
        cuts |= {
            math.floor(bound) + 1 for comparison, bound in bounds if comparison not in ("at_least", "below")
        }
        self._cuts = sorted(cut for cut in cuts if 1 < cut <= self.day_ticks)
        require_within(len(self._cuts), _MOST_CUTS, "bounds on hours_moved", "Use fewer in the rules.")

    def _ticks(self, hours: Fraction) -> int:
        return min(math.ceil(hours * self.ticks_per_hour), _ENDLESS // 2**10)

    def _tick_of(self, planned: int) -> int:
        day, offset = divmod(planned, self.trip.clock.window + 1)
        return day * (self.window + 1) + offset * self._finer

    def _mark(self, moment: tuple[int, int]) -> Row:
        (after, what), calendar = moment, self.trip.calendar
        tick = self.window if after >= calendar.length else self._ticks(Fraction(after, HOUR))
        day, time = divmod(calendar.opens(0) + after, DAY)
        changes = calendar.weather_changes
        spell = day * len(changes) + sum(change <= time for change in changes) - 1
        # A slot or a camp falls due only once the party is still on its way after that moment.
        return {"tick": tick + (what != PERIOD), "what": what, "spell": spell}

    def _profile(self) -> Row:
        trip, book, clock = self.trip, self.book, self.trip.clock
        reserve, rations = trip.profile.reserve, trip.profile.travel.party.rations
        has_tank, exhaustion = reserve is not None and reserve.of == "fuel", book.procedure.exhaustion
        days = self.timeline.days * _PATIENCE + _SPARE_DAYS + trip.calendar.windows_until_steady
        return {
            "window": self.window,
            "start": self._tick_of(trip.start),
            "horizon": min(days, 2 * LIMITS.trip_days) * (self.day_ticks + 1),
            "interval": clock.interval * self._finer or _ENDLESS,
            "spells": len(trip.calendar.weather_changes),
            "standing": self._paces[None],
            "site": self._footings[self._origin],
            "tank": trip.capacity if has_tank else _ENDLESS,
            "room_in_tank": trip.capacity - trip.tank if has_tank else 0,
            "headings": len(geometry.headings(trip.world.atlas.file.grid or "square")),
            "rest": self._ticks(book.rest_hours),
            "pace_after_rest": self._paces[self._rested] if self._rested else NONE,
            "hungry": exhaustion.hungry if exhaustion else 0,
            "recovered": exhaustion.recovered if exhaustion else 0,
            "disadvantage": (exhaustion and exhaustion.disadvantage) or _ENDLESS,
            "rations": math.inf if rations is None else rations,
            "daily_pace": clock.daily_pace,
            "whole_days": clock.whole_days and bool(self._ways),
            "once_per_day": trip.ruleset.checks.once_per_day and trip.calendar.runs,
            "eats_at_dawn": self._eats_at_dawn,
        }

    @property
    def _eats_at_dawn(self) -> bool:
        return self.trip.clock.daily_pace and self.trip.ruleset.schedule.rations_at == "dawn"

    def _step(self, number: int) -> Row:
        way = self._ways[number]
        if way.edge_class is None or way.site is None:
            return {"edge_class": NONE}
        return {
            **vars(way),
            "edge_class": self._footings[way.edge_class],
            "pace": self._paces[way.pace],
            "span": CONTINUE if way.edge_class.stay else SPANS[self.trip.ruleset.schedule.steps],
            "not_before": self._tick_of(way.not_before),
            "site": self._footings[way.site],
            "simple": way.next != NONE and not (way.pump or way.not_before),
            "spot": self.stamps.setdefault(way.node, len(self.stamps)),
        }

    def _cells(self) -> Records:
        cells = np.zeros(len(self._footings) * self._stride, records.CELL)
        cells["slot"] = NONE
        for edge_class, pace in self._wanted:
            rows = rows_of(records.CELL, (self._cell(edge_class, pace, now) for now in self._conditions))
            cells[self._footings[edge_class] + self._paces[pace] :][: len(rows)] = rows
        return cells

    def _cell(self, edge_class: EdgeClass, pace: str | None, now: Conditions) -> Row:
        cost_model, book, runs = self.trip.cost_model, self.book, self.trip.calendar.runs
        facts = cost_model.facts(edge_class, pace, now)
        slot = cost_model.standing_check("slot", edge_class, pace, now) if self.trip.calendar.slots else None
        cell: Row = {
            "slot": self._checks.index(slot, facts),
            "rations": cost_model.rations(None, pace)
            if self._eats_at_dawn
            else cost_model.rations(edge_class, None),
        }
        if pace is None:
            checks = tuple(filter(None, [cost_model.standing_check("camp", edge_class, None, now)]))
            events, cell["shelters"] = book.events("camp", facts), runs and book.shelters(facts)
        else:
            quote = cost_model.quote(edge_class, pace, now)
            step, checks = quote.step, quote.checks
            facts |= {"cost": step.cost}
            events = book.events("step", facts) if edge_class.stay is None else []
            cell |= {"ticks": self._ticks(step.hours), "fuel": step.fuel, "forage": step.forage}
            cell |= {
                "light": 1 + (now.light == "night"),
                "interval": self._checks.index(quote.interval, facts),
            }
            cell |= self._daily(facts) if runs else {}
            has_events = events or cell.get("first_daily") != cell.get("first_evening")
            cell["simple"] = [check.rolls for check in checks] == [1] and not (has_events or step.forage)
        cell["first_check"], cell["last_check"] = self._checks.range(checks, facts)
        cell["first_event"], cell["last_event"] = self._event_range([(due, 1, False) for due in events])
        return cell

    def _daily(self, facts: Facts) -> Row:
        shapes: dict[Due, int] = {}
        lengths = [Fraction(ticks, self.ticks_per_hour) for ticks in (1, *self._cuts)]
        for shape, (hours, lights) in enumerate(product(lengths, range(4))):
            day = {"hours_moved": hours, "moved_by_day": lights % 2 == 1, "moved_by_night": lights > 1}
            for due in self.book.events("day", facts | day) if lights else ():
                shapes[due] = shapes.get(due, 0) | 1 << shape
        evening = [
            (due, bits, False) for due, bits in shapes.items() if due.name in self.book.reads_whole_day
        ]
        daily = [(due, 1, True) for due in shapes if due.name not in self.book.reads_whole_day]
        first, last = self._event_range(daily + evening)
        return {"first_daily": first, "first_evening": first + len(daily), "last_evening": last}

    def _column(self, name: str, label: str) -> int:
        self.columns.setdefault(name, label)
        return list(self.columns).index(name)

    def _event_range(self, dues: list[tuple[Due, int, bool]]) -> tuple[int, int]:
        """Each with its shapes of day, and whether it is tried only once a day."""
        if (key := tuple(dues)) not in self._ranges:
            self._ranges[key] = len(self._events), len(self._events) + len(dues)
            self._events += [
                {
                    **vars(due),
                    "column": self._column(f"event.{due.name}", due.text),
                    "shapes": shapes,
                    "stamp": self.stamps.setdefault(due.name, len(self.stamps)) if once else NONE,
                    "takes": self._ticks(due.takes_hours),
                    "ticks": self._ticks(due.hours) + math.ceil(due.days * self.day_ticks),
                }
                for due, shapes, once in dues
            ]
        return self._ranges[key]
