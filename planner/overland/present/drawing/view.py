"""The part of a map that a picture shows, and where each tile and place falls in it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.maps import geometry
from overland.maps.atlas import Atlas
from overland.maps.schema import Grid, Link, Place
from overland.models import Tile
from overland.present.drawing.canvas import Points
from overland.present.drawing.layout import Point, link_curve, place_positions

Indices = NDArray[np.int64]

CORNER = 40 + 62j  # leaves room for the title and the rulers
_LARGEST_TILE = 68
_HEX_PITCH = math.sqrt(3) / 2


def points_of(points: Sequence[Point]) -> Points:
    return np.array([complex(*point) for point in points], complex)


def centres(grid: Grid, x: Any, y: Any) -> Points:
    """`geometry.centre` of many tiles."""
    across, down = geometry.centre(grid, x, y)
    return np.asarray(across + 1j * down, complex)


@dataclass(frozen=True)
class View:
    atlas: Atlas
    secrets: bool
    origin: complex
    """The top left of what is shown, in the map's units."""
    scale: float
    """Pixels to one of the map's units."""
    width: int
    height: int

    @property
    def grid(self) -> Grid:
        return self.atlas.file.grid or "square"

    def pixels(self, points: Points) -> Points:
        return (points - self.origin) * self.scale + CORNER

    def tile_pixels(self, x: Any, y: Any) -> Points:
        return self.pixels(centres(self.grid, x, y))

    def shows(self, pixels: Any, margin: float = 0) -> Any:
        across, down = pixels.real - CORNER.real, pixels.imag - CORNER.imag
        return (np.minimum(across, down) >= -margin) & (
            np.maximum(across - self.width, down - self.height) <= margin
        )

    def tile_at(self, pixels: Points) -> tuple[Indices, Indices]:
        """The tile under each pixel, which may be off the map."""
        point = (pixels - CORNER) / self.scale + self.origin
        if self.grid == "square":
            return np.floor(point.real).astype(np.int64), np.floor(point.imag).astype(np.int64)
        point -= complex(*geometry.centre(self.grid, 0, 0))
        flat = self.grid.endswith("q")
        along = (point.real if flat else point.imag) / _HEX_PITCH
        across = (point.imag if flat else point.real) - along / 2
        line, step = np.rint(along), np.rint(across)
        off_line, off_step = along - line, across - step
        line += np.where(abs(off_line) >= abs(off_step), np.rint(off_line + off_step / 2), 0)
        step += np.where(abs(off_line) < abs(off_step), np.rint(off_step + off_line / 2), 0)
        q, r = (line, step) if flat else (step, line)
        return geometry.from_axial(self.grid, q.astype(np.int64), r.astype(np.int64))

    def on_map(self, x: Indices, y: Indices) -> NDArray[np.bool_]:
        return (x >= 0) & (x < self.atlas.width) & (y >= 0) & (y < self.atlas.height)

    @cached_property
    def tiles(self) -> tuple[Indices, Indices]:
        """x and y of every tile in the picture."""
        y, x = np.indices(self.atlas.terrain.shape).reshape(2, -1)
        shown = self.shows(self.tile_pixels(x, y), self.scale * 0.49)
        return x[shown], y[shown]

    @cached_property
    def places(self) -> list[tuple[Place, complex]]:
        known = [place for place in known_places(self.atlas, self.secrets) if not place.junction]
        pixels = self.pixels(points_of([place_positions(self.atlas)[place.name] for place in known]))
        return [(known[index], complex(pixels[index])) for index in np.flatnonzero(self.shows(pixels))]

    @cached_property
    def links(self) -> list[tuple[Link, Points]]:
        return [
            (self.atlas.file.links[index], self.pixels(points_of(link_curve(self.atlas, index))))
            for index in known_links(self.atlas, self.secrets)
        ]


def known_places(atlas: Atlas, secrets: bool) -> list[Place]:
    return [place for place in atlas.file.places if secrets or not place.hidden]


def known_links(atlas: Atlas, secrets: bool) -> list[int]:
    return [
        index
        for index, link in enumerate(atlas.file.links)
        if secrets or not (link.hidden or atlas.places[link.origin].hidden or atlas.places[link.to].hidden)
    ]


def view_of(
    atlas: Atlas, secrets: bool, size: int, points: Sequence[Point], tiles: Sequence[Tile], crop: bool
) -> View:
    """The whole map, or with `crop` only the surroundings of these points and tiles."""
    shaded = centres(atlas.file.grid or "square", *np.array(tiles, np.int64).reshape(-1, 2).T)
    focus = np.concatenate([points_of(points), shaded])
    grid, places = atlas.file.grid, known_places(atlas, secrets)
    loose = [place_positions(atlas)[place.name] for place in places if place.at is None]
    if not grid:
        loose += [point for index in known_links(atlas, secrets) for point in link_curve(atlas, index)]
    low, high = _bounds(np.concatenate([points_of(loose), focus]))
    if grid:
        edge = centres(grid, *np.meshgrid(_ends(atlas.width), _ends(atlas.height))).ravel()
        reach = 0.5 + 0.5j if grid == "square" else 0.58 + 0.5j if grid.endswith("q") else 0.5 + 0.58j
        off_grid = points_of(loose)
        low, high = _bounds(
            np.concatenate([edge - reach, edge + reach, off_grid - 1 - 1j, off_grid + 1 + 1j])
        )
    if crop and len(focus):
        near, far = _bounds(focus)
        room = max(0.12 * abs(far - near), 4 if grid else 0.1 * abs(high - low)) * (1.3 + 1j)
        near, far = near - room, far + room
        low = complex(max(low.real, near.real), max(low.imag, near.imag))
        high = complex(min(high.real, far.real), min(high.imag, far.imag))
    span = high - low
    if grid:
        size = min(size, 1200) if crop and max(span.real, span.imag) < 100 else size
        scale = min(size / span.real, size / span.imag, _LARGEST_TILE)
        scale = math.floor(scale) if scale > 4 else scale
    else:
        size = min(size, max(820, round(260 * math.sqrt(len(places)))))
        scale = size / (max(span.real, span.imag * 1.25) * 1.25 or 1)
        border = (size / 10 + 1j * size / 16) / scale
        low, span = low - border, span + 2 * border
    return View(
        atlas, secrets, low, scale, max(1, round(span.real * scale)), max(1, round(span.imag * scale))
    )


def _ends(count: int) -> list[int]:
    """The outer lines of tiles; of hexes, every second one sticks out."""
    return [0, min(1, count - 1), max(count - 2, 0), count - 1]


def _bounds(points: Points) -> tuple[complex, complex]:
    if not len(points):
        return 0j, 0j
    return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
