"""A timeline as days of legs, waits, camps and refuels."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from overland.costs.calendar import DAY, HOUR, clock_text
from overland.routes.describing.landmarks import landmarks_of
from overland.routes.describing.sentences import Teller, detection_text
from overland.routes.reply import Entry, ItineraryDay
from overland.rules.rulebook import Check
from overland.travel.timeline import Roll, Stint, Timeline
from overland.words import duration, number, spoken

Kind = Literal["leg", "wait", "camp", "refuel", "stop", "arrive"]


def itinerary(line: Timeline) -> list[ItineraryDay]:
    return _Writer(line).days()


@lru_cache(maxsize=4096)
def _expected(check: Check) -> tuple[float, float]:
    return float(check.encounter * check.rolls), float(check.hostile * check.rolls)


class _Writer:
    def __init__(self, line: Timeline) -> None:
        self.line, self.trip, self.length = line, line.trip, line.trip.clock.window + 1
        self.teller, self.places = (
            Teller(self.trip),
            landmarks_of(self.trip.graph, self.trip.world.atlas).places,
        )
        self.entries: dict[int, list[Entry]] = defaultdict(list)
        self.rolls: dict[int, list[Roll]] = defaultdict(list)
        for roll in line.rolls:
            self.rolls[roll.window].append(roll)
        self.camps = {camp.window: camp for camp in line.camps}
        self.node, self.now = self.trip.origin, self.trip.start

    def days(self) -> list[ItineraryDay]:
        legs: list[list[Stint]] = []
        for stint in self.line.stints:
            if legs and self.continues(legs[-1][-1], stint):
                legs[-1].append(stint)
            else:
                legs.append([stint])
        for leg in legs:
            self.pause(leg[0])
            self.travel(leg)
        self.now = self.line.arrival
        self.add("arrive", self.now, f"Arrive at {self.trip.areas.label(self.node)}.")
        return [self.day(window, entries) for window, entries in self.entries.items()]

    def continues(self, last: Stint, stint: Stint) -> bool:
        is_same = last.end == stint.start and last.move.pace == stint.move.pace
        is_moving = last.move.edge_class.stay is None and stint.move.edge_class.stay is None
        return is_same and is_moving and last.move.node not in self.places and not last.move.edge_class.pump

    def day(self, window: int, entries: list[Entry]) -> ItineraryDay:
        calendar, checks = self.trip.calendar, [_expected(roll.check) for roll in self.rolls[window]]
        conditions = self.trip.clock.condition[min(window, len(self.trip.clock.condition) - 1), :-1].tolist()
        weather = dict.fromkeys(self.trip.conditions[condition].weather for condition in conditions)
        return ItineraryDay(
            day=max(calendar.opens(window), calendar.depart) // DAY + 1,
            weather=", then ".join(map(spoken, weather)),
            entries=entries,
            encounters=sum(encounters for encounters, _ in checks),
            hostile=sum(hostile for _, hostile in checks),
        )

    def add(
        self, kind: Kind, until: int, text: str, checks: Sequence[Check] = (), leg: Sequence[Stint] = ()
    ) -> None:
        trip = self.trip
        start, end = (trip.hours(self.now), trip.hours(until)) if self.line.moves else (0.0, 0.0)
        moments = dict.fromkeys((start, end))
        if trip.calendar.runs:
            time = "-".join(clock_text(trip.calendar.depart + hours * HOUR) for hours in moments)
        else:
            time = f"{'-'.join(map(number, moments))} h"
        entry = Entry(
            kind=kind,
            start=start,
            end=end,
            time=time,
            at=trip.areas.position(self.node),
            text=text,
            pace=leg[0].move.pace if leg else None,
            steps=sum(stint.is_last for stint in leg),
            detection=list(dict.fromkeys(detection_text(check) for check in checks if check.dc is not None)),
        )
        self.entries[self.now // self.length].append(entry)
        self.now = until

    def travel(self, leg: list[Stint]) -> None:
        trip, last, start = self.trip, leg[-1], self.node
        self.node = next((stint.move.node for stint in reversed(leg) if stint.is_last), start)
        rolls = (roll for roll in self.rolls[last.window] if leg[0].number <= roll.move <= last.number)
        checks = [roll.check for roll in rolls if roll.check.trigger != "camp"]
        if last.move.edge_class.stay is not None:
            stay = duration(trip.hours(last.end) - trip.hours(self.now))
            self.add("stop", last.end, f"Spend {stay} at {trip.areas.label(self.node)}.", checks)
            return
        self.add("leg", last.end, self.teller.leg(leg, start), checks, leg)
        adjacency, left = trip.search_graph.adjacency, last.move.tank
        if (
            last.is_last
            and adjacency.pump[adjacency.head[last.move.edge]]
            and last.move is not self.line.moves[-1]
        ):
            place = trip.areas.label(self.node)
            self.add("refuel", self.now, f"Refuel at {place}: {left} left, take on {trip.capacity - left}.")

    def pause(self, stint: Stint) -> None:
        """The waits and camps before a stint."""
        while (window := self.now // self.length) < stint.window:
            checks = [roll.check for roll in self.rolls[window] if roll.check.trigger == "camp"]
            text = self.teller.camp(self.camps[window], self.now, stint, sum(check.rolls for check in checks))
            self.add("camp", (window + 1) * self.length, text, checks)
        if self.now < stint.start:
            self.add("wait", stint.start, f"Wait: {self.teller.why_wait(self.node, self.now, stint.move)}.")
