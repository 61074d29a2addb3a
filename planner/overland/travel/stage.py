"""A trip made ready for the engine: its clock, its rules as rows, and the country around its way."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from overland.costs.days.calendar import DAY, HOUR, numbered
from overland.costs.tables import SECONDS
from overland.costs.trip import Trip
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.maps.edge_class import EdgeClass
from overland.rules.schema.supplies import MOST_SUPPLIES
from overland.rules.skill_tests import amount
from overland.search.arrays import Ints, Longs
from overland.travel.engine import state
from overland.travel.engine.advancing import play
from overland.travel.engine.state import BOTTOMLESS, ENDLESS, NONE, Game, Records, rows_of
from overland.travel.rule_tables import Key, rule_tables
from overland.travel.skies import Skies, key_of
from overland.travel.surroundings import homeward, in_stretches, salt

_DIVISIBLE = SECONDS * 7 * 11 * 13
"""With so many ticks to an hour, delays and other weather need no rounding either."""
_MOST_CELLS, _PATIENCE = 200_000, 60
_NOTHING, _NO_TALLIES = np.zeros(0, np.int64), np.zeros((0, 1), np.float32)


class Dice(NamedTuple):
    """Trips with one seed share their weather, and those of one stream their other dice too."""

    seed: int
    rolls_weather: bool = False
    """After the days that the forecast gives."""
    in_play: bool = True
    """Whether the ruleset's procedure is played."""
    stream: int = 0


class Stage:
    """Without `dice`, only the ruleset's effects are counted, and nothing is rolled.

    `edge_classes` are the search graph's; a driver may add stays of its own to them.
    """

    def __init__(self, trip: Trip, dice: Dice | None = None, forecast: Sequence[str] | None = None) -> None:
        calendar, ruleset, self.dice = trip.calendar, trip.ruleset, dice
        self.calendar, self.graph, self.overlaid = calendar, trip.graph, trip.overlaid
        self.edge_classes: list[EdgeClass] = list(trip.search_graph.edge_classes)
        self.paces, rolls_weather = [*ruleset.paces, None], bool(dice and dice.rolls_weather)
        if rolls_weather and not calendar.runs:
            raise OverlandError("invalid_request", "Weather is rolled by the day, so it needs the clock.")
        self.hour = math.lcm(trip.tables.ticks_per_hour, _DIVISIBLE)
        self.minute = self.hour // HOUR
        self.interval = trip.clock.interval * (self.hour // trip.tables.ticks_per_hour) or ENDLESS
        self.depart = calendar.depart * self.minute
        self.skies = Skies(trip.world, calendar, dice.seed if dice and rolls_weather else None, forecast)
        self._regions, self.weathers, weather = self.skies.for_the_engine(
            it.zones for it in self.edge_classes
        )
        self.marks = sorted(
            [(0, state.DAWN, ""), (calendar.length, state.NIGHTFALL, "")]
            + [(after, state.PERIOD, "") for after in calendar.periods[1:]]
            + [(after, state.SLOT, name) for after, name in calendar.slots]
        )
        days = calendar.by_window(
            lambda day: tuple(
                (
                    calendar.in_camp(day)
                    if what == state.NIGHTFALL
                    else calendar.at(calendar.opens(day) + after)
                )._replace(weather="", zones=())
                for after, what, _ in self.marks
            )
        )
        known = sorted({now for day in set(days) for now in day})
        self._settings = {now: index * len(self.weathers) for index, now in enumerate(known)}
        self._given_days = weather[0].shape[1] // len(calendar.weather_changes)
        self.conditions = tuple(now._replace(weather=name) for now, name in product(known, self.weathers))
        grain = self.hour // SECONDS if trip.tables.is_rounded else 1
        window = calendar.length if calendar.runs else None
        key = Key(
            self.conditions,
            self.hour,
            grain,
            window,
            trip.eats_at_dawn,
            bool(dice and dice.in_play),
            bool(dice),
        )
        self.tables = rule_tables(trip.cost_model, key)
        self.book = book = self.tables.book
        self._event_paces = {book.fixed.get(it.pace, it.pace) for it in book.events.values() if it.pace} & {
            *ruleset.paces
        }
        if trip.profile.travel.transport is None:
            trip.profile.check_paces(tuple(self._event_paces))
        self.can_stray = any(event.then == "stray" for event in book.events.values())
        is_tied = (
            trip.clock.daily_pace or trip.clock.interval or calendar.slots or ruleset.checks.once_per_day
        )
        events = book.events.values()
        acts = any(
            it.then in ("waste_step", "stray") or it.per == "start" or it.days or it.pace for it in events
        )
        days_differ = calendar.daylight or calendar.rest_every
        self._has_plain_steps = not (is_tied or acts or days_differ or trip.profile.travel.transport)
        self.transports = rows_of(
            state.TRANSPORT, map(partial(self._transport, trip), range(len(calendar.lengths)))
        )
        self._pump = trip.pump
        self._fixed = (
            rows_of(state.MARK, (self._mark(*mark[:2]) for mark in self.marks)),
            numbered(days, self._settings),
            numbered(days, {now: now.unboardable for now in known}),
            calendar.daylight_by_window() * self.minute,
            *weather,
            rows_of(
                state.COUNTER,
                (
                    {
                        "recovers": amount(it.recovers, book.fixed),
                        "hinders_at": it.levels.get(it.hinders_at or "", math.inf),
                    }
                    for it in book.procedure.counters.values()
                ),
            ),
        )
        self._terms = rows_of(state.TERMS, [self._terms_of(trip, grain, rolls_weather)])
        self._sources = trip.sources
        self._passable = trip.tables.arrays.ever_open
        self._blocks: Longs = np.zeros((0, len(self.paces)), np.int64)
        self._rows: tuple[Records, ...] = ()
        self.columns: set[str] = set()
        """The kinds and events that the ways so far can bring."""
        self.start = self._start(trip)

    def _mark(self, after: int, what: int) -> dict[str, int]:
        calendar = self.calendar
        offset = after * self.minute if calendar.runs or not after else ENDLESS
        after = calendar.camps_after if what == state.NIGHTFALL else after
        return {"offset": offset, "what": what, "spell": calendar.spell_at(calendar.opens(0) + after)}

    def _transport(self, trip: Trip, number: int) -> dict[str, int]:
        calendar, transport = self.calendar, trip.cost_model.transports[number]
        own = transport.paces or trip.paces
        usual = [name for name in own if trip.ruleset.paces[name].default] or [
            it for it in trip.paces if it in own
        ]
        return {
            "shift": number * len(self.overlaid.edge_classes),
            "window": calendar.lengths[number] * self.minute if calendar.runs else ENDLESS,
            "usual_pace": self.paces.index(usual[0]),
            "keeps_to_light": bool(calendar.daylight) and calendar.keeps_to_light[number],
            "carries": transport.hours is not None,
            "burns": trip.profile.burns_fuel(number),
        }

    def _terms_of(self, trip: Trip, grain: int, rolls_weather: bool) -> dict[str, Any]:
        calendar, clock, profile, dice = trip.calendar, trip.clock, trip.profile, self.dice
        stocks = profile.stores.stocks
        unused = [0] * (MOST_SUPPLIES - len(stocks))
        return {
            "hour": self.hour,
            "day": DAY * self.minute,
            "window": calendar.length * self.minute if calendar.runs else ENDLESS,
            "march": (calendar.usual_march or 0) * self.minute,
            "grain": grain,
            "interval": self.interval,
            "horizon": self.depart + LIMITS.trip_days * DAY * self.minute,
            "steady": max(calendar.windows_until_steady, self._given_days),
            "patience": _PATIENCE if rolls_weather else 2 + bool(calendar.rest_every),
            "spells": len(calendar.weather_changes),
            "standing": len(self.paces) - 1,
            "nightfall": [what for _, what, _ in self.marks].index(state.NIGHTFALL),
            "headings": len(geometry.headings(trip.world.atlas.file.grid or "square")),
            "node_stamps": len(self.book.events),
            "sky_key": key_of(dice.seed, 0) if dice else 0,
            "dice_key": key_of(dice.seed, dice.stream + 1) if dice else 0,
            "tank": profile.reserve.capacity if profile.reserve and profile.drives else BOTTOMLESS,
            "has_clock": calendar.runs,
            "has_rests": calendar.camps_after < DAY or self.transports["carries"].any(),
            "daily_pace": clock.daily_pace,
            "whole_days": clock.whole_days,
            "once_per_day": trip.ruleset.checks.once_per_day and calendar.runs,
            "eats_at_dawn": trip.eats_at_dawn,
            "rolls": dice is not None,
            "rest_every": calendar.rest_every,
            "first_rest": calendar.first_rest,
            "supplies": len(stocks),
            "rations": len(trip.ruleset.supplies.rations),
            "to_bring": state.PEAKS + len(self.book.procedure.counters),
            "room": [*(it.room for it in stocks), *unused],
            "most": [*(math.inf if it.most is None else it.most for it in stocks), *unused],
        }

    def _start(self, trip: Trip) -> Records:
        """The party as the trip finds it."""
        start, so_far, profile = np.zeros(1, state.PARTY), trip.underway, trip.profile
        party, site = start[0], self.overlaid.site.item(trip.origin)
        party["node"], party["site"] = trip.origin, site if site != NONE else len(self.edge_classes) - 1
        party["kind"], party["step_pace"], party["today"] = party["site"], self.transports["usual_pace"][0], 1
        party["pace"] = self.paces.index(so_far.pace) if so_far and so_far.pace else NONE
        party["fed"], party["veer"] = party["pace"] != NONE and trip.eats_at_dawn, NONE
        party["spell"] = NONE
        party["risen"] = NONE  # No night has passed in which a counter could recover.
        self.set_clock(
            party, int(so_far.minute * self.minute) if so_far else self.depart, self.calendar.first_opens
        )
        if so_far:
            party["carry"] = int(so_far.since_check * self.minute) % self.interval
            party["moved"] = int(so_far.moved * self.minute)
        party["gauges"][state.FUEL] = trip.tank if profile.reserve and profile.drives else 2 * BOTTOMLESS
        for supply, (left, used) in enumerate(trip.outset):
            party["gauges"][state.SUPPLIES + supply] = math.inf if left is None else left
            party["balance"][supply] = -used
        counters = self.book.procedure.counters.values()
        party["gauges"][state.DECLARED :][: len(counters)] = [
            amount(it.start, self.book.fixed) for it in counters
        ]
        self._rolled = sorted(so_far.rolled) if so_far and self._terms["once_per_day"][0] else []
        return start

    def set_clock(self, party: Any, now: int, opens: int) -> None:
        """`opens` is the minute at which its window opened. The checks of earlier hours are not made."""
        party["now"], party["opens"] = now, opens * self.minute
        party["day"] = party["active_day"] = (opens - self.calendar.first_opens) // DAY
        past = (what == state.SLOT and (opens + after) * self.minute < now for after, what, _ in self.marks)
        party["marks_done"] = sum(is_past << index for index, is_past in enumerate(past))

    def _region(self, kind: int) -> int:
        return self._regions.index(self.skies.own(self.edge_classes[kind].zones))

    def regions_of(self, cells: Iterable[int]) -> list[tuple[str, ...]]:
        """The zones with their own weather that each lies in, without repeats. () is the rest of the map."""
        met = (
            self.skies.own(self.tables.cells[it].edge_class.zones)
            for it in (cells if self.skies.zones else ())
        )
        return list(dict.fromkeys(met)) or [()]

    def _setting_at(self, minute: float) -> int:
        """0 for one that no daily window has."""
        return self._settings.get(self.calendar.at(minute)._replace(weather="", zones=()), 0)

    def condition_at(self, minute: float, kind: int) -> int:
        weather = self.skies.at(minute, self.edge_classes[kind].zones).weather
        return self._setting_at(minute) + self.weathers.index(weather)

    def set_conditions(self, party: Any, minute: float) -> None:
        party["condition"], party["spell"] = self._setting_at(minute), max(0, self.calendar.spell_at(minute))
        for region, zones in enumerate(self._regions):
            party["skies"][region] = self.weathers.index(self.skies.at(minute, zones).weather)

    def game(self, steps: Records, start: Records | None = None) -> Game:
        """`steps` lack only their salts."""
        graph, overlaid, start = self.graph, self.overlaid, self.start if start is None else start
        ways_back: Ints = np.zeros((0, 0), np.int32)
        sites, shifts = overlaid.site[steps["to"]], self.transports["shift"]
        kinds = [
            steps["kind"],
            (sites + shifts[steps["transport"]])[sites != NONE],
            start["site"],
            start["kind"],
        ]
        paces = {
            *steps["pace"].tolist(),
            *start["step_pace"].tolist(),
            *start["pace"].tolist(),
            len(self.paces) - 1,
        }
        if self.dice:
            steps = steps.copy()
            steps["salt"] = salt(graph, steps)
            is_bare = (steps["edge"] != NONE) & (sites != NONE) & ~graph.pump[steps["to"]]
            is_bare &= self._sources[steps["to"]] == 0
            steps["is_plain"] = is_bare & ~steps["ends_leg"] & self._has_plain_steps
            paces |= set(map(self.paces.index, self._event_paces))
        if self.can_stray and len(steps):
            steps = in_stretches(steps)
            ways_back = homeward(graph, [self._passable[overlaid.kind + shift] for shift in shifts], steps)
            is_near = (ways_back != NONE).any(axis=0)
            near = np.union1d(overlaid.kind[is_near[graph.head]], overlaid.site[is_near])
            kinds += [near[near != NONE] + shift for shift in shifts]
            paces.update(self.transports["usual_pace"].tolist())
        self._fill(sorted({*np.concatenate(kinds).tolist()} - {NONE}), sorted(paces - {NONE}))
        party = start.repeat(2)
        party["salt"] = steps["salt"][min(start["step"].item(), len(steps) - 1)] if len(steps) else 0
        stamps = np.zeros(len(self.book.events) + graph.size * self._terms["once_per_day"].item(), np.int64)
        stamps[[len(self.book.events) + node for node in self._rolled]] = 1
        country = (
            graph.first,
            graph.head,
            graph.heading,
            overlaid.kind,
            overlaid.site,
            self._pump,
            self._sources,
            graph.is_place,
        )
        working = party, np.zeros(len(self.tables.columns)), stamps, _NOTHING, np.zeros(0, state.ENTRY)
        return Game(
            self._terms.copy(),
            self.transports,
            steps,
            *self._fixed,
            self._region_of,
            self._blocks,
            *self._rows,
            *country,
            ways_back,
            *working,
        )  # type: ignore[call-arg]

    def _fill(self, kinds: list[int], paces: list[int]) -> None:
        if more := len(self.edge_classes) - len(self._blocks):
            self._blocks = np.concatenate([self._blocks, np.full((more, len(self.paces)), NONE)])
            self._region_of = np.zeros(len(self.edge_classes), np.int64)
            if len(self._regions) > 1:
                self._region_of[:] = [*map(self._region, range(len(self.edge_classes)))]
        rows, columns = np.nonzero(self._blocks[np.ix_(kinds, paces)] == NONE)
        if pairs := [
            (kinds[row], paces[column]) for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
        ]:
            advice = "Use fewer closures or kinds of weather."
            require_within(len(pairs) * len(self.conditions), _MOST_CELLS, "kinds of step", advice)
            firsts, met, self._rows = self.tables.blocks(
                (self.edge_classes[kind], self.paces[pace]) for kind, pace in pairs
            )
            self._blocks[tuple(zip(*pairs, strict=True))] = firsts
            self.columns |= met


def played_into(game: Game) -> int:
    """Play the first trial, and count the lines that it logs or would log with more room."""
    play(game, 0, 1, _NOTHING, _NO_TALLIES, np.empty((3, 1), np.int64))
    return int(game.party["logged"].item(0))


def played(game: Game) -> Records:
    """The log of the first trial, which leaves the party in `game.party[0]`."""
    room, stamps = 64 if game.terms["pauses"][0] else 256 + 6 * len(game.steps), game.stamps.copy()
    while True:
        log = np.empty(room, state.ENTRY)
        if (logged := played_into(game._replace(log=log))) < room:
            return log[:logged]
        require_within(logged, LIMITS.reply_steps * 10, "steps, checks and events", "Plan the trip in parts.")
        room, game.stamps[:] = logged + 1, stamps
