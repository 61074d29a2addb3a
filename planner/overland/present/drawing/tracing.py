"""The line that a planned route makes on a drawing, in the units of `layout`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from overland.costs.world import Map
from overland.errors import OverlandError
from overland.maps import geometry
from overland.maps.atlas import Atlas
from overland.maps.positions import OnLink, Position
from overland.present.drawing.layout import Point, link_curve, place_positions
from overland.present.drawing.transport import DrawnStage, drawn_stages, styles_of
from overland.routes.reply import Route


@dataclass(frozen=True)
class DrawnRoute:
    """Camps and refuels are points on the route's line."""

    name: str
    points: Sequence[Point]
    camps: Sequence[Point] = ()
    refuels: Sequence[Point] = ()
    letter: str | None = None
    """Its letter on the page, which also gives its colour. By default, routes are numbered in order."""
    stages: Sequence[DrawnStage] = ()


def point_of(atlas: Atlas, position: Position) -> Point:
    if isinstance(position, OnLink):
        return stretch_of(link_curve(atlas, position.index), 0, position.along)[-1]
    if isinstance(position, str):
        return place_positions(atlas)[position]
    return geometry.centre(atlas.file.grid or "square", *position)


def trace(world: Map, route: Route) -> DrawnRoute:
    """A route of a plan, with the camps and refuels of its itinerary."""
    if route.steps is None:
        raise OverlandError(
            "invalid_request", 'A picture needs the steps of its routes. Leave out "steps": false.'
        )
    atlas, transports = world.atlas, list[str]()
    here, points = route.start, [point_of(atlas, route.start)]
    for step in route.steps:
        if step.link is None:
            points.append(point_of(atlas, step.to))
        else:
            curve = link_curve(atlas, step.link)
            start, end = _along(atlas, curve, here, step.to), _along(atlas, curve, step.to, here)
            points += stretch_of(curve, start, end if start != end or here != step.to else 1)
        here = step.to
        transports += [step.transport] * (len(points) - 1 - len(transports))
    entries = [entry for day in route.itinerary or () for entry in day.entries]
    camps, refuels = (
        [point_of(atlas, entry.at) for entry in entries if entry.kind == kind] for kind in ("camp", "refuel")
    )
    stages = drawn_stages(transports, styles_of(world.rules), bool(route.stages))
    return DrawnRoute(route.name, points, camps, refuels, stages=stages)


def _along(atlas: Atlas, curve: list[Point], position: Position, other: Position) -> float:
    """How far along a link one end of a step lies. On a loop, only the step's other end can tell."""
    if isinstance(position, OnLink):
        return position.along
    if curve[0] == curve[-1]:
        return round(other.along) if isinstance(other, OnLink) else 0
    return float(point_of(atlas, position) != curve[0])


def stretch_of(curve: list[Point], start: float, end: float) -> list[Point]:
    """The points of a curve after the share `start`, as far as `end`, in either direction."""
    shares = np.linspace(0, 1, len(curve))
    between = shares[(shares > min(start, end) + 1e-9) & (shares < max(start, end) - 1e-9)]
    wanted = [*(between if start < end else between[::-1]), end]
    across, down = (np.interp(wanted, shares, axis).tolist() for axis in zip(*curve, strict=True))
    return list(zip(across, down, strict=True))
