"""What the party has learned on its journeys, and the GM's map with that no longer secret."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import takewhile
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from pydantic import ConfigDict, field_serializer

from overland.costs.days.calendar import day_of
from overland.costs.world import Map
from overland.maps import geometry
from overland.maps.atlas import Atlas
from overland.maps.fog import uncovered
from overland.maps.schema import Mistake
from overland.maps.secrets import revealed
from overland.models import Model, Spot, Tile, Whole
from overland.names import fold
from overland.play.journeys.chart import tiles_around
from overland.play.journeys.record import Count, JourneyRecord, Words

_USUAL_SIGHT = 1
_last: WeakKeyDictionary[Map, tuple["Knowledge", Map | None]] = WeakKeyDictionary()


class Knowledge(Model):
    """Plain facts, which outlast edits to the map. Join two with `|`."""

    model_config = ConfigDict(frozen=True)

    found: frozenset[Words] = frozenset()
    """The names of hidden things."""
    vantages: frozenset[tuple[Tile, Count]] = frozenset()
    """Each tile that the party has stood on, and how far around it scouted."""
    astray: frozenset[tuple[Tile, Tile]] = frozenset()
    """While it is lost: where it takes itself to have stood, and where it truly did."""
    arrivals: frozenset[tuple[Words, Whole]] = frozenset()
    """For each finished journey: the map file's today when it began, and the days from that to its end."""

    @classmethod
    def of(cls, record: JourneyRecord) -> "Knowledge":
        lost = [*takewhile(lambda moment: moment.state.believed is not None, reversed(record.moments))]
        sure = record.moments[: len(record.moments) - len(lost)]
        stood = [(it.state.at, 0) for it in sure] + [(x.at, x.sight) for it in sure for x in it.lines]
        pairs = [(moment.state.believed, moment.state.at) for moment in lost]
        dating, days = (
            record.dating if "arrive" in record.state.done else None,
            day_of(record.state.minute) - 1,
        )
        return cls(
            arrivals=frozenset([(dating.today, dating.days_later + days)] if dating else ()),
            found=frozenset(record.found),
            vantages=frozenset((at, sight) for at, sight in stood if isinstance(at, tuple)),
            astray=frozenset((a, b) for a, b in pairs if isinstance(a, tuple) and isinstance(b, tuple)),
        )

    @field_serializer("found", "vantages", "astray", "arrivals")
    def _in_order(self, facts: frozenset[Any]) -> list[Any]:
        return sorted(facts)

    def __or__(self, other: "Knowledge") -> "Knowledge":
        return Knowledge.model_construct(**{key: own | getattr(other, key) for key, own in self})


def knowing(world: Map, knowledge: Knowledge) -> Map:
    """The map with what the party found no longer hidden, and what it saw no longer under fog or mistaken.

    Today is the day on which it last arrived.
    """
    if not world.atlas.has_fog:
        knowledge = Knowledge(found=knowledge.found, arrivals=knowledge.arrivals)
    before, result = _last.get(world, (Knowledge(), None))
    if knowledge != before:
        written = str(world.atlas.almanac.today) if world.atlas.almanac else None
        passed = max(
            [world.atlas.days_passed, *(days for since, days in knowledge.arrivals if since == written)]
        )
        atlas = replace(world.atlas, file=revealed(world.atlas.file, knowledge.found), days_passed=passed)
        # Fog changes no cost, so the graphs and tables are shared unless something has been found.
        if atlas.file == world.atlas.file:
            result = copy(world)
        elif result and before.found == knowledge.found:
            result = copy(result)
        else:
            result = Map(world.id, atlas, world.rules)
        result.atlas = _seen(result, atlas, knowledge)
        _last[world] = knowledge, result
    return result or world


def _seen(world: Map, atlas: Atlas, knowledge: Knowledge) -> Atlas:
    if not atlas.has_fog:
        return atlas
    ruled = {fold(name): kind.sight for name, kind in world.rules.terrain.items() if kind.sight is not None}
    sight = [ruled.get(fold(atlas.counts_as(name)), _USUAL_SIGHT) for name in atlas.terrain_names]

    def in_sight(at: Tile, scouted: int = 0) -> list[Tile]:
        is_on_map = at[0] < atlas.width and at[1] < atlas.height
        return tiles_around(atlas, at, max(scouted, sight[atlas.terrain[at[::-1]]])) if is_on_map else []

    found, seen = set(map(fold, knowledge.found)), np.zeros_like(atlas.roads)
    told = [tile for name, tile in atlas.place_tiles.items() if fold(name) in found]
    for x, y in [*told, *(tile for vantage in knowledge.vantages for tile in in_sight(*vantage))]:
        seen[y, x] = True
    atlas = uncovered(atlas, seen)
    sightings = [(seems, truly, in_sight(truly)) for seems, truly in sorted(knowledge.astray)]
    mistakes = [*_misplaced(atlas, sightings), *atlas.file.mistakes]
    return replace(atlas, file=atlas.file.model_copy(update={"mistakes": mistakes}))


def _misplaced(atlas: Atlas, sightings: Iterable[tuple[Tile, Tile, list[Tile]]]) -> Iterator[Mistake]:
    """A lost party maps what it sees around where it thinks it is. Fog that did not lift would tell it."""
    grid, known, mapped = atlas.file.grid or "square", atlas.known, defaultdict[str, list[Spot]](list)
    for seems, truly, tiles in sightings:
        shift = np.subtract(geometry.to_axial(grid, *seems), geometry.to_axial(grid, *truly)).tolist()
        for tile in tiles:
            q, r = geometry.to_axial(grid, *tile)
            x, y = geometry.from_axial(grid, q + shift[0], r + shift[1])
            if known is not None and 0 <= x < atlas.width and 0 <= y < atlas.height and not known[y, x]:
                mapped[atlas.terrain_names[atlas.terrain[tile[::-1]]]].append((x, y))
    return (Mistake.model_construct(terrain=name, tiles=tiles) for name, tiles in mapped.items())
