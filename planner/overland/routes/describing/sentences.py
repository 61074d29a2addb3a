"""The sentences of an itinerary."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from overland.costs.calendar import HOUR
from overland.costs.trip import Trip
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.names import either
from overland.routes.describing.landmarks import (
    bearing,
    has_a_name,
    landmarks_of,
    road_of,
    terrain_of,
    whereabouts,
)
from overland.rules.modifiers import Condition
from overland.rules.rulebook import Check, Rulebook, Step
from overland.rules.schema.modifiers import Case
from overland.rules.transport import RIVER
from overland.travel.rule_tables import Cell
from overland.travel.timeline import Move
from overland.words import (
    as_ground,
    by_transport,
    counted,
    duration,
    land_of,
    number,
    singular,
    spoken,
    starts_with_preposition,
    with_article,
)

_CROSSINGS = ("a ford", "a bridge")


class Stint(NamedTuple):
    """The part of a move that is made without a break, in hours since departure."""

    move: Move
    start: float
    end: float
    share: float
    is_last: bool
    is_wasted: bool


class Floated(NamedTuple):
    hours: float
    cost: float
    forage: float


@lru_cache(maxsize=4096)
def in_floats(step: Step) -> Floated:
    """Fractions are slow, and a long itinerary reads the same few steps again and again."""
    return Floated(float(step.hours), float(step.cost), float(step.forage))


@lru_cache(maxsize=4096)
def detection_text(check: Check) -> str:
    is_sum = " + " in check.dc_arithmetic or " - " in check.dc_arithmetic
    return f"DC {check.dc} = {check.dc_arithmetic}" if is_sum else f"DC {check.dc_arithmetic}"


def transfer_text(rules: Rulebook, left: str | None, taken: str, where: str) -> str:
    """Such as "Leave the wagon and board the keelboat at Thornford." Feet are neither left nor boarded."""
    before, after = rules.transport.get(left or ""), rules.transport[taken]
    leaving = (
        f"leave the {spoken(left)}"
        if left and before and (before.taken_up != "anywhere" or before.ground)
        else ""
    )
    if after.taken_up == "anywhere" and not after.ground:
        return f"{leaving.capitalize() or 'Stop'} {where}, and continue {by_transport(taken)}."
    taking = f"{'take' if after.left == 'anywhere' else 'board'} the {spoken(taken)}"
    return f"{either(filter(None, (leaving, taking)), 'and').capitalize()} {where}."


def distance_unit(trip: Trip) -> str:
    """Where links round up to whole segments, their miles are no longer the map's, so segments count."""
    measure, grid = trip.ruleset.measure, trip.world.atlas.file.grid
    if measure.unit == "tiles":
        return "segments" if grid is None else "tiles" if grid == "square" else "hexes"
    return measure.movement if measure.round_up else measure.unit


def distance_of(trip: Trip, move: Move | Cell) -> Fraction | int:
    return (
        move.quote.step.cost
        if distance_unit(trip) == trip.ruleset.measure.movement
        else move.edge_class.length
    )


def movement_of(trip: Trip, move: Move | Cell) -> Fraction | int:
    """A transport with its own speed spends none of the ruleset's points or hours of march."""
    measure = trip.ruleset.measure
    is_counted = trip.profile.has_paces(move.edge_class) or measure.movement == measure.unit
    return move.quote.step.cost if is_counted and not move.edge_class.stay else 0


class Teller:
    def __init__(self, trip: Trip) -> None:
        self._trip, self._graph, self._atlas = trip, trip.graph, trip.world.atlas
        self._roads = landmarks_of(self._graph, self._atlas).roads
        self._unit = distance_unit(trip)

    def leg(self, leg: list[Stint], start: int) -> str:
        trip, measure = self._trip, self._trip.ruleset.measure
        if leg[0].is_wasted:
            return f"Lost for {duration(leg[0].end - leg[0].start)}, {whereabouts(trip, start)}."
        shares = [stint.share for stint in leg]
        spent = sum([in_floats(stint.move.quote.step).cost * stint.share for stint in leg])
        spent *= bool(movement_of(trip, leg[0].move))
        moves, unit, notes = [stint.move for stint in leg], self._unit, []
        if measure.unit == "tiles":
            moves = [stint.move for stint in leg if stint.is_last]
            distance, notes = (
                float(len(moves)),
                [_amount(spent, measure.movement)] * (measure.movement != "hours" and spent > 0),
            )
            if not moves:
                effort = _amount(spent, measure.movement) if spent else duration(leg[-1].end - leg[0].start)
                return f"Spend {effort} {self._ground_ahead(leg[-1].move)}."
            if not leg[-1].is_last and notes:
                notes.append(f"{number(float(leg[-1].move.quote.step.cost) * shares[-1])} of them banked")
        else:
            distance = sum(
                float(distance_of(trip, move)) * share for move, share in zip(moves, shares, strict=True)
            )
            if unit == measure.unit:
                distance, unit = distance * trip.world.measurer.per_unit, trip.world.measurer.unit
        is_there = measure.unit == "tiles" or leg[-1].is_last
        parts = [
            _amount(distance, unit),
            bearing(trip, start, moves[-1].node),
            *self._country(moves),
            self._towards(moves[-1], is_there),
        ]
        text = " ".join(part for part in parts if part)
        text += self._manner(moves[0])
        text += f" ({', '.join(notes)})." if notes else "."
        return " ".join([text, *self._gains([stint.move for stint in leg if stint.is_last])])

    def _manner(self, move: Move) -> str:
        trip, step = self._trip, move.edge_class
        is_told = len(trip.paces) > 1 or trip.profile.drives or not trip.ruleset.paces[move.pace].default
        transport = trip.profile.transport_of(step) if trip.profile.travel.transport and not step.rail else ""
        ways = [by_transport(transport)] if transport else []
        if is_told and trip.profile.has_paces(step) and move.pace != transport:
            ways.append(f"at {spoken(move.pace)} pace")
        return f", {' '.join(ways)}" if ways else ""

    def transfer(self, node: int, left: int, move: Move) -> str:
        trip, step = self._trip, move.edge_class
        names = [means.name for means in trip.profile.means]
        before = None if left == step.transport else names[left]
        told = transfer_text(trip.world.rules, before, names[step.transport], whereabouts(trip, node))
        return f"{told} It takes {duration(float(step.boarding))}." if step.boarding else told

    def _country(self, moves: list[Move]) -> Iterable[str]:
        by_rail = moves[0].edge_class.rail
        under = [self._way(move) for move in moves]
        ways = [with_article(it) for it in dict.fromkeys(under) if it and under.count(it) * 3 >= len(moves)]
        if flow := self._flow(moves):
            yield flow
        elif len(self._trip.ruleset.terrain) > 1 and not by_rail and not self._is_afloat(moves[0]):
            terrains = dict.fromkeys(map(self._terrain, moves))
            crossed = [it for it in terrains if it in _CROSSINGS]
            if land := [it for it in terrains if it not in (*_CROSSINGS, "road")]:
                yield f"through {either(land, 'and')}"
            if crossed:
                yield f"{'and ' * bool(land)}over {either(crossed, 'and')}"
            if "road" in terrains and not ways:
                yield "partly by road" if land else "by road"
        if ways:
            along = "by train on " if by_rail else "" if starts_with_preposition(ways[0]) else "along "
            yield f"{along}{either(ways, 'and')}"
        if factions := dict.fromkeys(
            name for move in moves if (name := self._faction(move.edge_class, move))
        ):
            yield f"in {land_of(factions)}"

    def _is_afloat(self, move: Move) -> bool:
        """Or aloft: it is not on the ground that a port or a road stands on."""
        transport = self._trip.cost_model.transport_of(move.edge_class)
        return transport.speed is not None and transport.left != "anywhere" and transport.ground is not None

    def _flow(self, moves: list[Move]) -> str | None:
        if RIVER not in (self._trip.cost_model.transport_of(moves[0].edge_class).ground or ()):
            return None
        currents = [it.edge_class.current for it in moves if it.edge_class.current is not None]
        if 2 * len(currents) < len(moves):
            return None
        return "down the river" if sum(currents) > 0 else "up the river" if sum(currents) else "on the river"

    def _towards(self, move: Move, is_there: bool) -> str:
        if move.node in self._graph.along:
            return f"toward {self._trip.areas.label(self._graph.along[move.node][0].nodes[-1])}"
        if has_a_name(self._trip, move.node) or any(leg.to == move.node for leg in self._trip.legs):
            return f"{'to' if is_there else 'toward'} {self._trip.areas.label(move.node)}"
        return ""

    def _ground_ahead(self, move: Move) -> str:
        return self._towards(move, False) or f"on the {self._terrain(move).removeprefix('a ')} ahead"

    def _gains(self, moves: list[Move]) -> Iterable[str]:
        if found := sum([in_floats(move.quote.step).forage for move in moves]):
            rations = either(self._trip.ruleset.supplies.rations or ["rations"], "and")
            yield f"Find {_amount(found, rations)}."
        yield from self._refills(moves)
        if radius := max((move.quote.step.survey for move in moves), default=0):
            yield f"Survey the terrain within {_amount(radius, distance_unit(self._trip))}."
        if any(move.edge_class.hostile_place for move in moves):
            yield "Hostiles hold this place."

    def _refills(self, moves: list[Move]) -> Iterable[str]:
        """The last chance on this leg for each supply."""
        trip, there = self._trip, dict[int, list[str]]()
        for bit, name in enumerate(trip.profile.stores.usual if trip.has_sources else ()):
            nodes = [move.node for move in moves if trip.sources.item(move.node) >> bit & 1]
            if nodes and nodes[-1] != trip.legs[-1].to and trip.profile.stores.usual[name]:
                there.setdefault(nodes[-1], []).append(spoken(name))
        for node, names in there.items():
            is_told = node == moves[-1].node and has_a_name(trip, node)
            where = "there" if is_told else f"at {trip.areas.label(node)}"
            yield f"Fill up with {either(names, 'and')} {where}."

    def _terrain(self, move: Move) -> str:
        step = move.edge_class
        if step.terrain == self._trip.ruleset.measure.river_terrain:
            return _CROSSINGS[step.road]
        return as_ground(terrain_of(self._trip, move.node, step, move.edge))

    def _way(self, move: Move) -> str | None:
        if self._graph.chain.item(move.edge) != NONE:
            return road_of(self._trip, move.edge)
        return (
            self._roads.get(move.node, "the road")
            if move.edge_class.road and not self._is_afloat(move)
            else None
        )

    def _faction(self, edge_class: EdgeClass, move: Move) -> str | None:
        if not (edge_class.faction or edge_class.closures):
            return None
        key = self._trip.cost_model.local(edge_class, move.conditions)[1]
        return key and self._atlas.faction_name(key)

    def stop(self, stint: Stint) -> str:
        trip, move = self._trip, stint.move
        doing, place = "Stay" if move.edge_class.indoors else "Spend", trip.areas.label(move.node)
        hours, each_day = (
            move.edge_class.stay or Fraction(0),
            Fraction(trip.cost_model.window_of(move.edge_class), HOUR),
        )
        if stint.start > move.start:
            return f"{doing} {duration(stint.end - stint.start)} more at {place}."
        if any(leg.to == move.node and leg.days * each_day == hours for leg in trip.legs):
            return f"{doing} {counted(hours / each_day, 'day')} at {place}."
        nights = f", out of travel days of {duration(float(each_day))}: the nights come on top" * (
            not stint.is_last
        )
        return (
            f"{doing} {number(hours)} h at {place}{nights}."
            if nights
            else f"{doing} {duration(float(hours))} at {place}."
        )

    def camp(self, node: int, site: EdgeClass, now: float, window: int, following: Move, rolls: int) -> str:
        trip, is_under_way = self._trip, following.start < now
        is_midway = is_under_way and not following.edge_class.stay and trip.ruleset.schedule.steps != "bank"
        is_between = node in self._graph.along or is_midway
        text = (
            "Camp on the way"
            if is_between
            else f"{'Stay the night' if site.indoors else 'Camp'} {whereabouts(trip, node)}"
        )
        if is_between and node < self._atlas.terrain.size:
            text += f", {whereabouts(trip, node, 'beyond')}"
        text = "Night on the train" if is_between and following.edge_class.rail else text
        text += f", in {land_of([faction])}" if (faction := self._faction(site, following)) else ""
        if not is_under_way and now < self._closes(window, following) - 1e-9:
            text += f": {self.why_wait(node, now, window, following)}"
        if self.rests(window, following):
            text = f"A day of rest. {text.partition(': ')[0]}"
        return f"{text}. {counted(rolls, 'encounter roll')}." if rolls else f"{text}."

    def rests(self, window: int, following: Move) -> bool:
        step, trip = following.edge_class, self._trip
        return trip.calendar.is_for_rest(window) and not (
            step.stay or trip.cost_model.transport_of(step).hours
        )

    def _closes(self, window: int, move: Move) -> float:
        calendar = self._trip.calendar
        return (calendar.march(window, move.edge_class.transport)[1] - calendar.depart) / HOUR

    def why_wait(self, node: int, now: float, window: int, move: Move) -> str:
        trip = self._trip
        if self.rests(window, move):
            return "it is a day of rest"
        moment = trip.calendar.at(trip.calendar.depart + now * HOUR + 1e-6)
        step, days = (
            trip.cost_model.quote(move.edge_class, move.pace, moment).step,
            (move.start + (trip.calendar.depart - trip.calendar.opens(window)) / HOUR + 1e-9) // 24,
        )
        weather, hours = trip.cost_model.local(move.edge_class, moment)[0], in_floats(step).hours
        if now >= (closes := self._closes(window, move)) - 1e-9:
            how = by_transport(trip.profile.transport_of(move.edge_class))
            return f"it is too late in the day to set out {how}"
        if (
            trip.calendar.depart + now * HOUR
            < trip.calendar.march(window, move.edge_class.transport)[0] - 1e-6
        ):
            return "it is not yet light"
        if step.forbidden:
            for_now = "for now " * (not moment.unboardable or move.edge_class.boarding is None)
            return f"{for_now}{step.forbidden}{self._shelter(node, weather, move)}"
        if days == 1 and hours > closes - now + 1e-9:
            return f"the next step takes {duration(hours)}, more than the day has left"
        later = trip.cost_model.local(move.edge_class, move.conditions)[0]
        if weather not in (later, next(iter(trip.ruleset.weather))):
            return f"let the weather ({spoken(weather)}) pass{self._shelter(node, weather, move)}"
        if not days and moment.light != move.conditions.light:
            return f"{spoken(move.conditions.light)} is a better time to travel than {spoken(moment.light)}"
        faction = self._faction(move.edge_class, move)
        return (
            f"better than a night in {land_of([faction])}"
            if faction and days
            else "the going is better later"
        )

    def _shelter(self, node: int, weather: str, move: Move) -> str:
        trip, procedure, site = self._trip, self._trip.ruleset.procedure, self._graph.site.item(node)
        edge_class = move.edge_class if site == NONE else self._graph.edge_classes[site]
        facts = trip.cost_model.facts(edge_class, move.pace, move.conditions._replace(weather=weather))
        storms = (
            Case(when=it.when, unless=it.unless) for it in procedure.events.values() if it.then == "shelter"
        )
        if not procedure.cover or not (
            any(Condition(it).holds(facts) for it in storms) or weather in trip.cost_model.shunned
        ):
            return ""
        has_cover = any(Condition(cover).holds(facts) for cover in procedure.cover.values())
        return "; there is shelter here" if has_cover else "; there is no shelter here"


def _amount(count: float, plural: str) -> str:
    return f"{number(count)} {singular(plural) if number(count) == '1' else plural}"
