"""Routes on a picture: side by side where they share the way, with arrows, numbers, camps and refuels."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from overland.present.drawing.canvas import Canvas, Points, box, distances_along
from overland.present.drawing.features import arrowhead
from overland.present.drawing.labels import Labels
from overland.present.drawing.legend import Key
from overland.present.drawing.palette import INK, WHITE, mix, route_colour, route_dash
from overland.present.drawing.tracing import DrawnRoute
from overland.present.drawing.view import View, points_of

_WIDTH, _LANE, _WIDEST_BUNDLE = 3.5, 6.0, 36.0
_ARROW_EVERY = 150


class Trails:
    def __init__(self, view: View, routes: Sequence[DrawnRoute]) -> None:
        self._view, self._routes = view, routes
        self._true = [view.pixels(points_of(route.points)) for route in routes]
        self._lines = _side_by_side(self._true)
        self.starts = {complex(line[0]) for line in self._true if len(line)}
        self.ends = {complex(line[-1]) for line in self._true if len(line)}

    def keys(self) -> list[list[Key]]:
        marks = [Key("start", partial(_terminus, WHITE), 20), Key("end", partial(_terminus, INK), 20)]
        marks += [Key("camp", partial(_camp, INK), 14)] * any(route.camps for route in self._routes)
        marks += [Key("refuel", partial(_refuel, INK), 16)] * any(route.refuels for route in self._routes)
        routes = [Key(route.name, partial(_sample, index), 68) for index, route in enumerate(self._routes)]
        return [routes, marks if self.starts else []]

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        drawn = [(index, line) for index, line in enumerate(self._lines) if len(line) > 1]
        canvas.lines([line for _, line in drawn], WHITE, _WIDTH + 3)
        for index, line in reversed(drawn):
            _line(index, canvas, line)
            labels.avoid(line)
        for fill, points in ((INK, self.ends), (WHITE, self.starts)):
            for at in sorted(points, key=lambda point: (point.real, point.imag)):
                _terminus(fill, canvas, at)
                labels.reserve(at, 9)

    def mark(self, canvas: Canvas, labels: Labels) -> None:
        """Camps and refuels, then numbers and arrows wherever there is still room."""
        drawn = [(index, line) for index, line in enumerate(self._lines) if len(line) > 1]
        for index, line in drawn:
            route, true = self._routes[index], self._true[index]
            for mark, points in ((_camp, route.camps), (_refuel, route.refuels)):
                for at in self._view.pixels(points_of(list(dict.fromkeys(points)))):
                    nearest = abs(true - at).argmin()
                    lane = line[nearest] - true[nearest]
                    mark(route_colour(index), canvas, at + lane)
                    labels.reserve(at + lane, 4)
        for index, _ in drawn:
            at = self._badge_spot(index, labels)
            _badge(index, canvas, at)
            labels.reserve(at, 9)
        for index, line in drawn:
            length = distances_along(line)[-1]
            count = min(max(1, int(length / _ARROW_EVERY)), 40)
            for step in range(count):
                shares = ((step + nudge) / count for nudge in (0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2))
                arrows = (arrowhead(line, share, 7) for share in shares)
                arrow = next((arrow for arrow in arrows if labels.is_free(complex(arrow.mean()), 6)), None)
                if arrow is not None:
                    canvas.shapes([arrow], route_colour(index), WHITE)
                    labels.reserve(complex(arrow.mean()), 3)

    def _badge_spot(self, index: int, labels: Labels) -> complex:
        """Where the route is farthest from the others, so that the number is plainly its own."""
        spots = _samples(self._lines[index], 60)[6:-6]
        others = [
            _samples(line, 200) for at, line in enumerate(self._lines[:20]) if at != index and len(line)
        ]
        clearance = abs(spots[:, None] - np.concatenate([*others, [1e9]])).min(1).clip(0, 40)
        order = np.argsort(abs(np.linspace(-1, 1, len(spots))) - clearance, kind="stable")
        ranked: list[complex] = spots[order].tolist()
        return next((spot for spot in ranked if labels.is_free(spot, 10)), ranked[0])


def _samples(line: Points, count: int) -> Points:
    along = distances_along(line)
    return np.asarray(np.interp(np.linspace(0, along[-1], count), along, line))


def _side_by_side(lines: list[Points]) -> list[Points]:
    """Each line moved into a lane of its own, only along the stretches that it shares."""
    users: dict[frozenset[complex], dict[int, complex]] = defaultdict(dict)
    stretches = [list(pairwise(np.round(line, 2).tolist())) for line in lines]
    for index, pairs in enumerate(stretches):
        for start, end in pairs:
            users[frozenset((start, end))].setdefault(index, (end - start) / (abs(end - start) or 1))
    moved = []
    for index, (line, pairs) in enumerate(zip(lines, stretches, strict=True)):
        shifts = []
        for pair in pairs:
            sharing = users[frozenset(pair)]
            lane = list(sharing).index(index) - (len(sharing) - 1) / 2
            shifts.append(
                1j * next(iter(sharing.values())) * lane * min(_LANE, _WIDEST_BUNDLE / len(sharing))
            )
        padded = np.array([*shifts[:1], *shifts, *shifts[-1:]])
        moved.append(line + (padded[:-1] + padded[1:]) / 2 if shifts else line)
    return moved


def _line(index: int, canvas: Canvas, line: Points) -> None:
    if dash := route_dash(index):
        canvas.lines([line], mix(route_colour(index), WHITE, 0.72), _WIDTH)
    canvas.lines([line], route_colour(index), _WIDTH, dash)


def _badge(index: int, canvas: Canvas, at: complex) -> None:
    canvas.disc(at, 9, route_colour(index), WHITE)
    canvas.text(str(index + 1), at, 13, WHITE)


def _sample(index: int, canvas: Canvas, at: complex) -> None:
    _line(index, canvas, np.array([at - 16, at + 34]))
    _badge(index, canvas, at - 25)


def _terminus(fill: str, canvas: Canvas, at: complex) -> None:
    """With a hollow middle, as it has on the map under a place's own mark."""
    canvas.disc(at, 9.5, fill, INK)
    canvas.disc(at, 4.5, WHITE, INK)


def _camp(colour: str, canvas: Canvas, at: complex) -> None:
    tent = np.array([-1.15j, 1 + 0.7j, -1 + 0.7j])
    canvas.shapes([at + 7 * tent], colour, WHITE)
    canvas.shapes([at + 1.5j + 2.8 * tent], WHITE)


def _refuel(colour: str, canvas: Canvas, at: complex) -> None:
    canvas.shapes([box(at - 7 - 7j, 14 + 14j)], "#ffc933", colour)
    canvas.text("F", at, 11, INK)
