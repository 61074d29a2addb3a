"""The party's map as it is drawn, and the lines that ways make on it."""

from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import groupby
from typing import Any
from weakref import WeakKeyDictionary

from cachetools import cached

from overland.costs.party_map import party_map
from overland.costs.world import Map
from overland.maps.atlas import Atlas
from overland.maps.positions import OnLink, Position
from overland.maps.schema import Place
from overland.models import Spot
from overland.present.drawing.layout import Point, link_curve, place_positions
from overland.present.drawing.tracing import point_of
from overland.present.drawing.transport import Sketch, styles_of

_NO_LENGTH = dict.fromkeys(("segments", "days", "miles", "km", "terrain"))


@cached(WeakKeyDictionary(), key=lambda world: world)
def sketch_of(world: Map) -> Sketch:
    """Links have no lengths, and a pointcrawl's positions tell direction but not distance.

    Over the GM's own picture, places must stay where they are.
    """
    atlas = party_map(world).atlas
    places = atlas.file.places if atlas.file.grid or atlas.file.picture else _evenly_spread(atlas.file.places)
    positions = place_positions(_redrawn(atlas, places, {**_NO_LENGTH, "days": 1}))
    placed = [place.model_copy(update={"position": positions[place.name]}) for place in places]
    drawn = _redrawn(atlas, placed, _NO_LENGTH)
    return Sketch(**{it.name: getattr(drawn, it.name) for it in fields(drawn)}, styles=styles_of(world.rules))


def label_of(sketch: Atlas, spot: Spot) -> str:
    found = sketch.locate(spot)
    if isinstance(found, Place):
        return found.name
    return next((name for name, tile in sketch.place_tiles.items() if tile == found), sketch.number(found))


def line_through(sketch: Atlas, positions: Iterable[Position]) -> list[Point]:
    """A link is drawn by its curve, so that the points do not count its segments."""
    runs = [list(run) for _, run in groupby(positions, lambda at: at.index if isinstance(at, OnLink) else at)]
    points: list[Point] = []
    for number, run in enumerate(runs):
        if not isinstance(run[0], OnLink):
            points.append(point_of(sketch, run[0]))
            continue
        curve, shares = link_curve(sketch, run[0].index), [at.along for at in run if isinstance(at, OnLink)]
        start, end = (
            float(point_of(sketch, runs[other][0]) != curve[0]) if 0 <= other < len(runs) else share
            for other, share in ((number - 1, shares[0]), (number + 1, shares[-1]))
        )
        low, high = sorted((start, end))
        between = [point for k, point in enumerate(curve) if low < k / (len(curve) - 1) < high]
        first, last = (point_of(sketch, run[0].model_copy(update={"along": it})) for it in (start, end))
        points += [first, *(between if start < end else between[::-1]), last]
    return [point for point, _ in groupby(points)]


def _evenly_spread(places: list[Place]) -> list[Place]:
    """Each keeps only its rank from west to east, and from north to south."""
    given = [place.position for place in places if place.position]
    across, down = ({at: rank for rank, at in enumerate(sorted({p[axis] for p in given}))} for axis in (0, 1))
    return [
        place.model_copy(update={"position": (float(across[at[0]]), float(down[at[1]]))})
        if (at := place.position)
        else place
        for place in places
    ]


def _redrawn(atlas: Atlas, places: list[Place], length: dict[str, Any]) -> Atlas:
    links = [link.model_copy(update=length) for link in atlas.file.links]
    return replace(atlas, file=atlas.file.model_copy(update={"places": places, "links": links}))
