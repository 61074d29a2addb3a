"""A timeline as days of legs, waits, stays, camps and refuels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from overland.costs.days.calendar import HOUR, clock_text, day_of
from overland.routes.describing.itinerary.halts import camp_text, stop_text, transfer_on_the_way, why_wait
from overland.routes.describing.itinerary.legs import LegTeller, Stint, in_floats
from overland.routes.describing.landmarks import landmarks_of
from overland.routes.reply import Entry, ItineraryDay
from overland.rules.rulebook import Check
from overland.travel.engine import state
from overland.travel.timeline import Entry as Logged
from overland.travel.timeline import Move, Timeline, move_of
from overland.words import by_zone, duration, number, spoken

Kind = Literal["leg", "wait", "camp", "refuel", "stop", "stay", "transfer", "arrive"]
_MOVING = (state.MOVED, state.WASTED, state.PAUSED)
_SHOWN = (*_MOVING, state.CAMPED, state.REFUELLED)


def itinerary(line: Timeline) -> list[ItineraryDay]:
    """One for each daily window."""
    return _Writer(line).days()


@lru_cache(maxsize=4096)
def _expected(check: Check) -> tuple[float, float]:
    return float(check.encounter), float(check.hostile)


@lru_cache(maxsize=4096)
def _detection_text(check: Check) -> str:
    is_sum = " + " in check.dc_arithmetic or " - " in check.dc_arithmetic
    return f"DC {check.dc} = {check.dc_arithmetic}" if is_sum else f"DC {check.dc_arithmetic}"


class _Writer:
    def __init__(self, line: Timeline) -> None:
        self.line, self.trip, self.calendar, self.stage = line, line.trip, line.trip.calendar, line.stage
        self.teller, self.places = (
            LegTeller(self.trip),
            landmarks_of(self.trip.graph, self.trip.world.atlas).places,
        )
        self.entries: dict[int, list[Entry]] = defaultdict(list)
        self.rolls: dict[int, list[tuple[float, Check]]] = defaultdict(list)
        """By window, with the hour of each."""
        for entry in line.only(state.CHECKED):
            self.rolls[entry.day].append((self.hours(entry.time), self.stage.tables.checks[entry.row]))
        self.cells: dict[int, list[int]] = defaultdict(list)
        for entry in line.only(*state.ON_THE_GROUND) if self.stage.skies.zones else ():
            self.cells[entry.day].append(entry.cell)
        self.node, self.now, self.window, self.marched = self.trip.origin, 0.0, 0, 0.0
        self.leg: list[Stint] = []
        self.transport, self.boarded = 0, 0.0
        """The party's, and the hours of the move under way that have gone on boarding."""

    def days(self) -> list[ItineraryDay]:
        line, logged = self.line, self.line.only(*_SHOWN)
        if logged and (opens := self.calendar.hours_until(0)) > 0:
            self.add("wait", opens, f"Wait {duration(opens)}, until the day's travel begins.")
        for index, entry in enumerate(logged):
            if entry.what in (state.MOVED, state.WASTED) or (entry.what, entry.value) == (
                state.PAUSED,
                state.MARCHING,
            ):
                if stint := self.stint(entry):
                    self.march(stint)
                continue
            self.end_leg()
            if entry.what == state.CAMPED:
                later = (logged[at] for at in range(index, len(logged)) if logged[at].what in _MOVING)
                self.camp(entry, next(later))
            elif entry.what == state.PAUSED:
                spent, is_halt = (
                    duration((entry.time - entry.since) / self.stage.hour),
                    entry.value == state.HALTING,
                )
                self.add(
                    "wait", self.hours(entry.time), f"Halt for {spent}." if is_halt else f"Lost for {spent}."
                )
            elif index + 1 < len(logged):
                left, place = round(entry.amount), self.trip.areas.label(self.node)
                self.add(
                    "refuel",
                    self.now,
                    f"Refuel at {place}: {left} left, take on {self.trip.capacity - left}.",
                )
        self.end_leg()
        self.now = line.hours
        self.add("arrive", self.now, f"Arrive at {self.trip.areas.label(self.node)}.")
        return [self.day(window, entries) for window, entries in self.entries.items()]

    def hours(self, tick: int) -> float:
        return (tick - self.stage.depart) / self.stage.hour

    def stint(self, entry: Logged) -> Stint | None:
        """None if all of it goes on boarding."""
        move, start, end = move_of(self.stage, entry), self.hours(entry.since), self.hours(entry.time)
        boarding = float(move.edge_class.boarding or 0)
        if boarding or move.edge_class.transport != self.transport:
            start = self.board(move, start, end)
        self.boarded *= entry.what == state.PAUSED
        if boarding and start >= end:
            return None
        usual, overtime = in_floats(move.quote.step).hours - boarding, move.quote.overtime
        share = (end - start) / usual
        if overtime:
            early = min(end - start, max(0, (self.calendar.usual_march or 0) / HOUR - self.marched))
            share = early / usual + (end - start - early) / (overtime - boarding)
        if self.calendar.usual_march and self.trip.cost_model.transport_of(move.edge_class).hours is None:
            self.marched += (end - start) * (move.edge_class.stay is None)
        return Stint(move, start, end, share, entry.what == state.MOVED, entry.what == state.WASTED)

    def board(self, move: Move, start: float, end: float) -> float:
        """Tell of any change of transport that the move begins with. Returns when the party gets going."""
        step, left = move.edge_class, self.transport
        spent = min(float(step.boarding or 0) - self.boarded, end - start)
        if spent > 1e-9 or step.transport != left:
            self.end_leg()
            self.wait(start, move)
            told = (
                "Finish boarding." if self.boarded else transfer_on_the_way(self.trip, self.node, left, move)
            )
            self.add("transfer", start + spent, told)
        self.transport, self.boarded = step.transport, self.boarded + spent
        return start + spent

    def wait(self, until: float, move: Move) -> None:
        if self.now < until:
            why = why_wait(self.trip, self.node, self.now, self.window, move)
            self.add("wait", until, f"Wait: {why}.")

    def pace(self, stint: Stint) -> str:
        return self.trip.profile.pace_of(stint.move.edge_class, stint.move.pace)

    def march(self, stint: Stint) -> None:
        if self.leg:
            last = self.leg[-1]
            is_same = last.end == stint.start and (
                last.move.pace == stint.move.pace or not self.trip.profile.has_paces(stint.move.edge_class)
            )
            is_plain = not (
                last.move.edge_class.stay or stint.move.edge_class.stay or last.is_wasted or stint.is_wasted
            )
            if not (is_same and is_plain and last.move.node not in self.places):
                self.end_leg()
        if not self.leg:
            self.wait(stint.start, stint.move)
        self.leg.append(stint)

    def end_leg(self) -> None:
        if not (leg := self.leg):
            return
        last, start, self.leg = leg[-1], self.node, []
        self.node = next((stint.move.node for stint in reversed(leg) if stint.is_last), start)
        checks = [
            check
            for hours, check in self.rolls[self.window]
            if check.trigger != "camp" and (self.now < hours <= last.end or check.trigger == "slot")
        ]
        if last.move.edge_class.stay:
            self.add(
                "stay" if last.move.edge_class.indoors else "stop",
                last.end,
                stop_text(self.trip, last),
                checks,
            )
        else:
            self.add("leg", last.end, self.teller.leg(leg, start), checks, leg)

    def camp(self, entry: Logged, following: Logged) -> None:
        calendar, move = self.calendar, move_of(self.stage, following)
        # A stay goes on before it is light.
        opens = (calendar.opens(self.window + 1) - calendar.depart) / HOUR
        ends = opens if move.edge_class.stay else calendar.hours_until(self.window + 1)
        if entry.value:
            checks = [check for _, check in self.rolls[self.window] if check.trigger == "camp"]
            site = self.stage.tables.cells[entry.cell].edge_class
            text = camp_text(self.trip, self.node, site, self.now, self.window, move, len(checks))
            self.add("stay" if site.indoors else "camp", ends, text, checks)
        else:
            self.wait(ends, move)
        self.window, self.marched = self.window + 1, 0.0

    def day(self, window: int, entries: list[Entry]) -> ItineraryDay:
        checks = [_expected(check) for _, check in self.rolls[window]]
        weather, day = dict[str | None, str](), self.calendar.day_of_window(window)
        for zones in self.stage.regions_of(self.cells[window]):
            spells = self.stage.skies.in_window(window, zones)
            weather[zones[-1] if zones else None] = ", then ".join(map(spoken, spells))
        return ItineraryDay(
            day=day,
            date=self.calendar.date_text(day),
            weather=by_zone(weather) if len(set(weather.values())) > 1 else next(iter(weather.values())),
            entries=entries,
            encounters=sum(encounters for encounters, _ in checks),
            hostile=sum(hostile for _, hostile in checks),
        )

    def add(
        self, kind: Kind, end: float, text: str, checks: Iterable[Check] = (), leg: Sequence[Stint] = ()
    ) -> None:
        entry = Entry(
            kind=kind,
            start=self.now,
            end=end,
            time=self.time(end, kind in ("camp", "stay")),
            at=self.trip.areas.position(self.node),
            text=text,
            pace=self.pace(leg[0]) if leg else None,
            steps=sum([stint.is_last for stint in leg]),
            detection=[*{_detection_text(check): None for check in checks if check.dc is not None}],
        )
        self.entries[self.window].append(entry)
        self.now = end

    def time(self, end: float, is_night: bool) -> str:
        """A time on another day than the heading's says so, but for the morning after a night's rest."""
        calendar, moments = self.calendar, dict.fromkeys((self.now, end))
        if not calendar.runs:
            return f"{'-'.join(map(number, moments))} h"
        told, day = list[str](), calendar.day_of_window(self.window)
        for hours in moments:
            before, day = day, day_of(minute := calendar.depart + hours * HOUR)
            told.append(clock_text(minute) if day == before or (told and is_night) else calendar.text(minute))
        return (" to " if len(told[-1]) > len("00:00") else "-").join(told)
