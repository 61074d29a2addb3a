"""A timeline as days of legs, waits, camps and refuels."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from overland.maps.atlas import NONE
from overland.names import either
from overland.planning.calendar import DAY, HOUR, clock_text
from overland.planning.landmarks import bearing, landmarks_of
from overland.planning.pricer import Footing
from overland.planning.reply import Entry, ItineraryDay
from overland.planning.timeline import Move, Roll, Timeline
from overland.planning.words import counted, duration, number, spoken
from overland.rules.rulebook import Check

Kind = Literal["leg", "wait", "camp", "refuel", "stop", "arrive"]


class Stint(NamedTuple):
    """The part of a move that falls in one daily window."""

    window: int
    start: int
    end: int
    number: int
    move: Move


def stints(line: Timeline) -> Iterator[Stint]:
    length = line.trip.clock.window + 1
    for index, move in enumerate(line.moves):
        for window in range(move.start // length, move.end // length + 1):
            dawn = window * length
            yield Stint(window, max(move.start, dawn), min(move.end, dawn + length - 1), index, move)


def itinerary(line: Timeline) -> list[ItineraryDay]:
    return _Writer(line).days()


class _Writer:
    def __init__(self, line: Timeline) -> None:
        self.line, self.trip, self.length = line, line.trip, line.trip.clock.window + 1
        self.entries: dict[int, list[Entry]] = defaultdict(list)
        self.rolls: dict[int, list[Roll]] = defaultdict(list)
        for roll in line.rolls:
            self.rolls[roll.window].append(roll)
        self.camps = {camp.window: camp for camp in line.camps}
        self.node, self.now = self.trip.origin, self.trip.start

    def days(self) -> list[ItineraryDay]:
        leg: list[Stint] = []
        for stint in stints(self.line):
            if leg and not self.continues(leg[-1], stint):
                self.travel(leg)
                leg = []
            if not leg:
                self.pause(stint)
            leg.append(stint)
        if leg:
            self.travel(leg)
        self.now = self.line.arrival
        self.add("arrive", self.now, f"Arrive at {self.trip.areas.label(self.node)}.")
        return [self.day(window, entries) for window, entries in self.entries.items()]

    def continues(self, last: Stint, stint: Stint) -> bool:
        is_same = last.end == stint.start and last.move.pace == stint.move.pace
        is_moving = last.move.footing.stay is None and stint.move.footing.stay is None
        return (
            is_same
            and is_moving
            and last.move.node not in landmarks_of(self.trip.graph, self.trip.world.atlas).places
        )

    def day(self, window: int, entries: list[Entry]) -> ItineraryDay:
        calendar, checks = self.trip.calendar, Counter(roll.check for roll in self.rolls[window])
        weather = dict.fromkeys(
            calendar.at(calendar.opens(window) + after).weather for after in calendar.periods
        )
        return ItineraryDay(
            day=max(calendar.opens(window), calendar.depart) // DAY + 1
            if window == 0
            else calendar.opens(window) // DAY + 1,
            weather=", then ".join(map(spoken, weather)),
            entries=entries,
            encounters=sum(float(check.encounter) * check.rolls * due for check, due in checks.items()),
            hostile=sum(float(check.hostile) * check.rolls * due for check, due in checks.items()),
        )

    def add(
        self,
        kind: Kind,
        until: int,
        text: str,
        checks: list[Check] | None = None,
        leg: list[Stint] | None = None,
    ) -> None:
        trip = self.trip
        start, end = (max(0.0, trip.hours(tick)) if self.line.moves else 0.0 for tick in (self.now, until))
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
            steps=sum(stint.end == stint.move.end for stint in leg or ()),
            detection=[text for text in dict.fromkeys(map(_detection, checks or ())) if text],
        )
        self.entries[self.now // self.length].append(entry)
        self.now = until

    def travel(self, leg: list[Stint]) -> None:
        trip, last, start = self.trip, leg[-1], self.node
        done = [stint.move for stint in leg if stint.end == stint.move.end]
        self.node = done[-1].node if done else start
        rolls = self.rolls[last.window]
        checks = [
            roll.check
            for roll in rolls
            if roll.check.trigger != "camp" and leg[0].number <= roll.move <= last.number
        ]
        if last.move.footing.stay is not None:
            self.add(
                "stop",
                last.end,
                f"Spend {duration(trip.hours(last.end) - trip.hours(self.now))} at {self.where()}.",
                checks,
            )
            return
        self.add("leg", last.end, self.leg_text(leg, start), checks, leg)
        arrived = (
            last.move.end == last.end and trip.course.network.pump[trip.course.network.head[last.move.edge]]
        )
        if arrived and last.move is not self.line.moves[-1] and (poured := trip.capacity - last.move.tank):
            self.add(
                "refuel", self.now, f"Refuel at {self.where()}: {last.move.tank} left, take on {poured}."
            )

    def leg_text(self, leg: list[Stint], start: int) -> str:
        trip, moves = self.trip, [stint.move for stint in leg]
        distance = sum(
            float(stint.move.footing.ground.length)
            * (stint.end - stint.start)
            / trip.moving_ticks(stint.move.start, stint.move.end)
            for stint in leg
        )
        unit = trip.ruleset.measure.unit
        parts = [
            f"{number(distance, 1 if unit != 'days' else 2)} {unit.removesuffix('s') if abs(distance - 1) < 1e-9 else unit}"
        ]
        parts.append(bearing(trip, start, moves[-1].node))
        if len(trip.ruleset.terrain) > 1 and not moves[0].footing.ground.rail:
            parts.append(f"through {either(dict.fromkeys(map(self.terrain, moves)), 'and')}")
        ways = Counter(self.way(move) for move in moves)
        if names := [name for name, steps in ways.items() if name and steps * 3 >= len(moves)]:
            parts.append(
                f"{'by rail on' if moves[0].footing.ground.rail else 'along'} {either(names, 'and')}"
            )
        if factions := dict.fromkeys(name for move in moves if (name := self.faction(move))):
            parts.append(f"in {either(factions, 'and')} land")
        parts.append(
            f"to {self.where()}" if leg[-1].end == moves[-1].end and self.node not in trip.graph.along else ""
        )
        text = " ".join(part for part in parts if part)
        shows_pace = len(trip.paces) > 1 or not trip.ruleset.paces[moves[0].pace].default or trip.terms.drives
        text += f", at {spoken(moves[0].pace)} pace." if shows_pace else "."
        return text + (" Hostiles hold this place." if moves[-1].footing.ground.hostile_place else "")

    def terrain(self, move: Move) -> str:
        """In the GM's own words, where the map has them."""
        atlas, tile = self.trip.world.atlas, self.trip.graph.tile.item(move.node)
        ground = move.footing.ground
        if ground.terrain == self.trip.ruleset.measure.river_terrain:
            return "a bridge" if ground.road else "a ford"
        is_on_grid = tile != NONE and self.chain(move) == NONE
        return spoken(atlas.terrain_names[atlas.terrain.item(tile)] if is_on_grid else ground.terrain)

    def chain(self, move: Move) -> int:
        return self.trip.graph.chain.item(self.trip.course.graph_edge.item(move.edge))

    def way(self, move: Move) -> str | None:
        graph, atlas = self.trip.graph, self.trip.world.atlas
        if (chain := self.chain(move)) != NONE:
            link = graph.chains[chain].link
            return (
                graph.chains[chain].name
                if link is None or atlas.file.links[link].name
                else f"the {graph.chains[chain].name} path"
            )
        return (
            landmarks_of(graph, atlas).roads.get(move.node, "the road") if move.footing.ground.road else None
        )

    def faction(self, move: Move, footing: Footing | None = None) -> str | None:
        key = self.trip.pricer.local(footing or move.footing, move.conditions)[1]
        return key and self.trip.world.atlas.faction_name(key)

    def where(self) -> str:
        return self.trip.areas.label(self.node)

    def pause(self, stint: Stint) -> None:
        """The waits and camps before a stint."""
        if self.now == stint.start:
            return
        why = "" if stint.start > stint.move.start else self.reason(stint)
        while (window := self.now // self.length) < stint.window:
            camp, is_early = self.camps[window], self.now % self.length < self.length - 1
            checks = [roll.check for roll in self.rolls[window] if roll.check.trigger == "camp"]
            is_midway = stint.start > stint.move.start or self.node in self.trip.graph.along
            text = "Camp on the way" if is_midway else f"Camp at {self.where()}"
            text += f" in {faction} land" if (faction := self.faction(stint.move, camp.footing)) else ""
            text += f": {why}." if is_early and why else "."
            text += f" {counted(sum(check.rolls for check in checks), 'encounter roll')}." if checks else ""
            self.add("camp", (window + 1) * self.length, text, checks)
        if self.now < stint.start:
            self.add("wait", stint.start, f"Wait: {self.reason(stint)}.")

    def reason(self, stint: Stint) -> str:
        trip, move = self.trip, stint.move
        now = trip.calendar.at(trip.calendar.depart + trip.hours(self.now) * HOUR + 1e-6)
        step = trip.pricer.quote(move.footing, move.pace, now).step
        left = (self.length - 1 - self.now % self.length) / trip.tables.ticks_per_hour
        weather, later = (trip.pricer.local(move.footing, moment)[0] for moment in (now, move.conditions))
        if step.forbidden:
            return f"for now {step.forbidden}"
        if step.hours > left and (
            not move.by_choice or move.start // self.length == self.now // self.length + 1
        ):
            return f"the next step takes {duration(float(step.hours))}, more than the day has left"
        if weather != later and weather != next(iter(trip.ruleset.weather)):
            return (
                f"sit out the {spoken(weather)}"
                if weather.endswith(("storm", "rain", "fog"))
                else f"the weather ({spoken(weather)}) will change"
            )
        faction = self.faction(move)
        if now.light != move.conditions.light and move.start // self.length == self.now // self.length:
            return f"the going is safer or quicker {'by' if move.conditions.light in ('day', 'night') else 'at'} {spoken(move.conditions.light)}"
        return f"better than being caught out in {faction} land" if faction else "the going is better later"


def _detection(check: Check) -> str:
    if check.dc is None:
        return ""
    return (
        f"DC {check.dc} = {check.dc_arithmetic}"
        if " + " in check.dc_arithmetic or " - " in check.dc_arithmetic
        else f"DC {check.dc_arithmetic}"
    )
