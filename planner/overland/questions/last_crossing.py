"""What is the last day to leave and still cross the pass?"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from overland.costs.days.calendar import DAY, HOUR, day_of
from overland.costs.trip import Trip
from overland.maps.atlas import NONE
from overland.maps.secrets import name_of
from overland.routes.candidates import Candidate
from overland.travel.timeline import Move


class Closing(NamedTuple):
    """The next time that a step of a route closes."""

    day: int
    what: str
    time_of_year: str


def last_crossing(way: Candidate, leaving_on: Callable[[int], Candidate | str]) -> tuple[int, Closing] | None:
    """The last day on which to set out by this way, and what closes too soon for a later start.

    `leaving_on` times the same ground from another day. None if nothing on it closes within the year.
    """
    closings = dict(_closings(way))
    if not closings:
        return None

    def missed(day: int) -> list[Closing]:
        later = leaving_on(day)
        if isinstance(later, str):
            return [*closings.values()]
        moves = later.timeline.moves
        return [it for step, it in closings.items() if _day_of(later.trip, moves[step]) >= it.day]

    days = range(way.trip.calendar.depart // DAY + 2, min(closings.values()).day + 1)
    too_late = days[0] + bisect_left(days[:-1], True, key=lambda day: bool(missed(day)))
    return too_late - 1, min(missed(too_late))


def _day_of(trip: Trip, move: Move) -> int:
    return day_of(trip.calendar.depart + move.start * HOUR)


def _closings(way: Candidate) -> Iterator[tuple[int, Closing]]:
    trip, calendar = way.trip, way.trip.calendar
    for step, move in enumerate(way.timeline.moves):
        later = (day for day in calendar.months_change_on if day > _day_of(trip, move))
        for day in later if move.edge != NONE and move.edge_class.closed else ():
            if times := [it for it in move.edge_class.closed if it in calendar.time_of_year(day)[1:]]:
                yield step, Closing(day, _what_closes(trip, move, times[0]), times[0])
                break


def _what_closes(trip: Trip, move: Move, time_of_year: str) -> str:
    atlas, graph = trip.world.atlas, trip.graph
    file, chain, tile = atlas.file, graph.chain.item(move.edge), trip.areas.position(move.node)
    names = [
        *(it.name for it in file.zones if time_of_year in it.closed and it.name in move.edge_class.zones),
        *([graph.chains[chain].name] if chain != NONE else []),
        *(
            name_of(path) or f"the {path.kind}"
            for path, tiles in zip(file.paths, atlas.path_tiles, strict=True)
            if time_of_year in path.closed and tile in tiles
        ),
    ]
    return next(filter(None, names), f"the way by {trip.areas.label(move.node)}")
