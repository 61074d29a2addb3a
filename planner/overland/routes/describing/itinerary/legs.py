"""The sentence for one leg of a day's march."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from overland.costs.trip import Trip
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.names import either
from overland.routes.describing.distances import distance_of, distance_unit, movement_of
from overland.routes.describing.landmarks import (
    bearing,
    has_a_name,
    road_of,
    terrain_of,
    whereabouts,
)
from overland.rules.rulebook import Step
from overland.rules.transport import RIVER
from overland.travel.timeline import Move
from overland.words import (
    as_ground,
    by_transport,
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


def faction_on(trip: Trip, edge_class: EdgeClass, move: Move) -> str | None:
    if not (edge_class.faction or edge_class.closures):
        return None
    key = trip.cost_model.local(edge_class, move.conditions)[1]
    return key and trip.world.atlas.faction_name(key)


class LegTeller:
    def __init__(self, trip: Trip) -> None:
        self._trip, self._graph, self._atlas = trip, trip.graph, trip.world.atlas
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
            name for move in moves if (name := faction_on(self._trip, move.edge_class, move))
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
        is_on_a_road = move.edge_class.road and not self._is_afloat(move)
        return road_of(self._trip, move.edge) or "the road" if is_on_a_road else None


def _amount(count: float, plural: str) -> str:
    return f"{number(count)} {singular(plural) if number(count) == '1' else plural}"
