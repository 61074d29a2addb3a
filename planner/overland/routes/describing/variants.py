"""How a route differs from the first of its way: "by night", "at careful pace", "with a short cut"."""

from collections.abc import Iterator
from itertools import combinations

from overland.names import fold
from overland.routes.describing.passing import Passage
from overland.words import by_transport, land_of, spoken, with_article

_SOME, _MUCH, _NEARLY_ALL = 0.1, 0.25, 0.8
SAFER = 0.97
"""A route with more than this share of another's risk is not called safer."""
Hint = tuple[float, str]
"""How telling it is, and its words."""


def named_for(place: str) -> str:
    return f"{place} route"


def variants_of(own: Passage, first: Passage, way: str) -> list[str]:
    """The most telling first, then pairs of them, for when another variant has taken each alone."""
    found = (_ground(own, first, way), _pace(own, first), _timing(own, first))
    kinds = [sorted(kind, key=lambda hint: -hint[0]) for kind in found]
    hints = sorted((hint for kind in kinds for hint in kind), key=lambda hint: -hint[0])
    pairs = [f"{one[1]}, {other[1]}" for one, other in combinations([it[0] for it in kinds if it], 2)]
    singles = [words for _, words in hints]
    return [*singles[:1], *pairs[:1], *singles[1:], *pairs[1:]] if singles else ["timed differently"]


def _ground(own: Passage, first: Passage, way: str) -> Iterator[Hint]:
    astray = len(set(own.nodes) - set(first.nodes)) / len(own.nodes)
    if own.nodes == first.nodes:
        return
    for land, share in first.more_of("lands", [own]):
        if land not in own.lands:
            yield 0.9, f"avoiding {land_of([land])}"
        elif share > own.lands[land] / 2:
            yield 0.45, f"skirting {land_of([land])}"
    missed = [place for place in first.places if place not in own.places]
    instead = " instead" * (way in map(named_for, missed))
    yield from ((0.7, f"via {place}{instead}") for place in own.places if place not in first.places)
    roads = own.more_of("roads", [first])
    yield from ((0.4 + share, f"by {with_article(road)}") for road, share in roads if share > _MUCH)
    is_quicker = own.candidate.timeline.hours < first.candidate.timeline.hours
    if len(own.nodes) <= len(first.nodes) and is_quicker:
        yield 0.75, "with a short cut"
    # "Congress bypassing Congress" could not be said with a straight face.
    yield from ((0.5, f"bypassing {place}") for place in missed if fold(place) not in fold(way))
    yield from ((0.48, f"avoiding {with_article(zone)}") for zone in first.zones if zone not in own.zones)
    for terrain, share in first.more_of("terrains", [own]):
        if terrain not in own.terrains and share * len(first.nodes) > 1.5:
            yield 0.3 + share / 2, f"avoiding the {terrain}"
    if sum(first.roads.values()) - sum(own.roads.values()) > _MUCH:
        yield 0.35, "cutting across country"
    is_safer = own.candidate.timeline.totals.risk < SAFER * first.candidate.timeline.totals.risk
    yield min(astray, 0.25), "on a safer line" if is_safer else "with a detour"


def _pace(own: Passage, first: Passage) -> Iterator[Hint]:
    rules = own.trip.world.rules
    dropped = (it for it in first.transports if it not in own.transports and rules.transport[it].speed)
    yield from ((3.0, f"without the {spoken(name)}") for name in dropped)
    for name, lead in own.more_of("transports", [first]):
        extent = "more " if name in first.transports else _extent(own.transports[name])
        yield 0.4 + 1.5 * lead + (name not in first.transports), f"{extent}{by_transport(name)}"
    for pace, lead in own.more_of("paces", [first]):
        if pace not in own.transports:
            yield 0.2 + 1.5 * lead, f"{_extent(own.paces[pace])}at {spoken(pace)} pace"


def _extent(share: float) -> str:
    return "" if share >= _NEARLY_ALL else "mostly " if share > 0.5 else "partly "


def _timing(own: Passage, first: Passage) -> Iterator[Hint]:
    night, day = (own.lights.get(light, 0) - first.lights.get(light, 0) for light in ("night", "day"))
    waits = own.waits, first.waits
    if night >= _SOME:
        yield 0.4 + night, "by night" if own.lights["night"] > 0.5 else "partly by night"
    if day >= _SOME:
        yield 0.35 + day, "by daylight" if own.lights["day"] >= _NEARLY_ALL else "more by daylight"
    if waits[0] > waits[1]:
        weathers = [{cell.conditions.weather for cell in passage.cells} for passage in (own, first)]
        yield (0.8, "waiting out the weather") if weathers[0] < weathers[1] else (0.28, "with more halts")
    elif waits[0] < waits[1]:
        yield 0.28, "with fewer halts"
