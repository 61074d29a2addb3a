"""What each way and each route is called: the GM's own name, or else its road, its pass or its town."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from overland.limits import LIMITS
from overland.names import either, fold
from overland.routes.candidates import Candidate
from overland.routes.describing.landmarks import centre_of, landmarks_of
from overland.routes.describing.lengths import trip_length
from overland.routes.describing.passing import Passage
from overland.routes.describing.variants import named_for, variants_of
from overland.routes.describing.ways import ways_of
from overland.words import spoken

GIVEN = "Your way"
"""A route that was given in the request."""
_MOST_OF_IT, _PART_OF_IT, _STILL_THE_WAY = 0.3, 0.12, 0.5
_LONGEST, _LONGEST_VARIANT = 120, 70
"""A name that the planner makes up must still fit where a name is stored."""


class Called(NamedTuple):
    way: str
    variant: str | None = None

    @property
    def name(self) -> str:
        return f"{self.way} {self.variant}" if self.variant else self.way


def names_for(candidates: list[Candidate], reserved: Iterable[str] = ()) -> list[Called]:
    """No two are the same, and none that is made up is among `reserved`."""
    ways = ways_of([candidate for candidate in candidates if not candidate.is_given])
    ways += [[candidate] for candidate in candidates if candidate.is_given]
    taken = {fold(name) for name in (*reserved, *(way[0].name for way in ways)) if name}
    is_long_list = sum(candidate.name is None for candidate in candidates) > LIMITS.routes + 1
    passages = {first: Passage(first) for first, *_ in ways if not first.is_given}
    kept = _way_followed(ways).items()
    called = {first: Called(free_name([name], taken)) for first, name in kept if fold(name) not in taken}
    own: set[str] = set()
    choices: Iterable[str]
    for first in [first for first, *_ in ways if first not in called]:
        if first.name is not None:
            choices, among = [first.name], own
        elif first.is_given:
            choices, among = [GIVEN], taken
        else:
            others = [passage for other, passage in passages.items() if other is not first]
            choices, among = (name[:_LONGEST] for name in _way_names(passages[first], others)), taken
        called[first] = Called(free_name(choices, among))
    for first, *variants in ways:
        way = called[first].way
        for number, candidate in enumerate(variants, 2):
            if is_long_list:
                called[candidate] = Called(way, f"(variant {number})")
            else:
                hints = variants_of(Passage(candidate), passages[first], way)
                takes = trip_length(candidate.trip.calendar, candidate.timeline.hours)
                hints.append(f"{hints[0]} in {takes}")
                name = free_name([f"{way} {hint[:_LONGEST_VARIANT]}" for hint in hints], taken)
                called[candidate] = Called(way, name[len(way) + 1 :])
    return [called[candidate] for candidate in candidates]


def _way_followed(ways: list[list[Candidate]]) -> dict[Candidate, str]:
    """The way that goes on as a party under way was going, by its first route, and the name that it had."""
    trip = ways[0][0].trip if ways else None
    if not (trip and trip.underway and trip.underway.way and trip.underway.ahead):
        return {}
    ahead = [*trip.underway.ahead]

    def share(way: list[Candidate]) -> float:
        return max(float(np.isin(ahead, trip.graph.head[it.graph_edges]).mean()) for it in way)

    way = max(ways, key=share)
    return {way[0]: trip.underway.way} if share(way) > _STILL_THE_WAY and way[0].name is None else {}


def free_name(choices: Iterable[str], taken: set[str]) -> str:
    """The first that is not taken, or else the first with a number. It is then taken too."""
    rest = iter(choices)
    first = next(rest)
    numbered = (f"{first} ({number})" for number in count(2))
    name = next(name for name in chain([first], rest, numbered) if fold(name) not in taken)
    taken.add(fold(name))
    return name


def _way_names(own: Passage, others: list[Passage]) -> Iterator[str]:
    """What tells a way from the others, the most telling first."""
    taken_up = [name for name in own.transports if own.trip.world.rules.transport[name].speed]
    if others and taken_up and all(set(taken_up) - other.transports.keys() for other in others):
        yield f"By {either(map(spoken, taken_up), 'and')}"
    roads = own.more_of("roads", others)
    yield from (road for road, share in roads if share >= _MOST_OF_IT)
    visited = {place for other in others for place in other.places}
    yield from (named_for(place) for place in own.places if place not in visited)
    yield from (f"{zone} route" for zone, share in own.more_of("zones", others) if share >= _MOST_OF_IT / 2)
    yield from (road for road, share in roads if share >= _PART_OF_IT and own.roads[road] >= _MOST_OF_IT / 2)
    visited.update(*map(_towns_near, others))
    yield from (named_for(place) for place in _towns_near(own) if place not in visited and others)
    if others and (side := _side(own, others)):
        yield f"{side} route"
    terrains = own.more_of("terrains", others) if others else []
    yield from (f"{terrain.capitalize()} route" for terrain, share in terrains if share >= _MOST_OF_IT)
    if len(own.trip.legs) > 1 and not others:
        yield named_for(own.trip.areas.label(own.trip.legs[0].to)) if own.stops_at_a_place else "Main route"
    if all(len(own.nodes) <= len(other.nodes) for other in others):
        yield "Direct route"
    yield from map(named_for, own.places)
    yield "Roundabout route" if others and len(own.nodes) > len(others[0].nodes) else "Other route"


def _towns_near(passage: Passage) -> list[str]:
    """Those that it keeps near for longest come first."""
    places, _, nearest, *_ = landmarks_of(passage.trip.graph, passage.trip.world.atlas)
    towns = Counter(nearest.item(node) for node in passage.nodes if node < len(nearest))
    return [places[town] for town, _ in towns.most_common() if town in places and town not in passage.ends]


def _side(own: Passage, others: list[Passage]) -> str | None:
    """Where it lies among the others, if the map has a grid and it clearly lies to one side."""
    ends = [centre_of(own.trip, node) for node in (own.trip.origin, own.trip.legs[-1].to)]
    middles = [passage.middle for passage in (own, *others)]
    if not (ends[0] and ends[1]) or None in middles:
        return None
    runs_across = abs(ends[1][0] - ends[0][0]) >= abs(ends[1][1] - ends[0][1])
    here, *there = np.array(middles)[:, int(runs_across)].tolist()
    low, high = ("Northern", "Southern") if runs_across else ("Western", "Eastern")
    return low if here < min(there) else high if here > max(there) else "Middle"
