"""Neighbours, distances and lines on squares and on the four hex layouts."""

from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from overland.maps.schema import Grid
from overland.models import Tile

Whole = TypeVar("Whole", int, NDArray[np.int64])

# Clockwise from north (from north-east on pointed hexes), so that a die can pick a heading.
_SQUARE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_FLAT_HEX = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_POINTED_HEX = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))
_HEX_PITCH = 3**0.5 / 2


def headings(grid: Grid) -> tuple[tuple[int, int], ...]:
    """Steps to the neighbours, in the coordinates of `to_axial`."""
    return _SQUARE if grid == "square" else _FLAT_HEX if grid.endswith("q") else _POINTED_HEX


def _slant(grid: Grid, line: Whole) -> Whole:
    return (line + int("even" in grid)) // 2


def to_axial(grid: Grid, x: Whole, y: Whole) -> tuple[Whole, Whole]:
    """Coordinates in which a step is the same everywhere."""
    if grid == "square":
        return x, y
    return (x, y - _slant(grid, x)) if grid.endswith("q") else (x - _slant(grid, y), y)


def from_axial(grid: Grid, q: Whole, r: Whole) -> tuple[Whole, Whole]:
    if grid == "square":
        return q, r
    return (q, r + _slant(grid, q)) if grid.endswith("q") else (q + _slant(grid, r), r)


def neighbour(grid: Grid, x: Whole, y: Whole, heading: int) -> tuple[Whole, Whole]:
    """The tile one step away, which may be off the map."""
    q, r = to_axial(grid, x, y)
    dq, dr = headings(grid)[heading]
    return from_axial(grid, q + dq, r + dr)


def distance(grid: Grid, x: Whole, y: Whole, other: Tile) -> Whole:
    """Steps from each tile to `other`, over open ground."""
    (q, r), (other_q, other_r) = to_axial(grid, x, y), to_axial(grid, *other)
    dq, dr = q - other_q, r - other_r
    if grid == "square":
        return (abs(dq + dr) + abs(dq - dr)) // 2
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def centre(grid: Grid, x: int, y: int) -> tuple[float, float]:
    """Where to draw a tile, with neighbours' centres 1 apart and the map's corner near (0, 0)."""
    if grid == "square":
        return x + 0.5, y + 0.5
    along, across = (x, y) if grid.endswith("q") else (y, x)
    shifted = along % 2 == int("odd" in grid)
    point = (along + 2 / 3) * _HEX_PITCH, across + 0.5 + 0.5 * shifted
    return point if grid.endswith("q") else (point[1], point[0])


def pitch(grid: Grid) -> tuple[float, float]:
    """From one column to the next, and from one row to the next, in the units of `centre`."""
    return (1, 1) if grid == "square" else (_HEX_PITCH, 1) if grid.endswith("q") else (1, _HEX_PITCH)


def extent(grid: Grid, width: int, height: int) -> tuple[float, float]:
    """The size of a whole map, in the units of `centre`."""
    if grid == "square":
        return width, height
    if grid.endswith("q"):
        return (width + 1 / 3) * _HEX_PITCH, height + 0.5
    return width + 0.5, (height + 1 / 3) * _HEX_PITCH


def corners(grid: Grid) -> list[tuple[float, float]]:
    """Those of a tile, from its centre."""
    if grid == "square":
        return [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
    angles = np.pi / 3 * (np.arange(6) + 0.5 * grid.endswith("r"))
    return list(zip(np.cos(angles) / 3**0.5, np.sin(angles) / 3**0.5, strict=True))


@lru_cache(maxsize=512)  # The party's map, and each edit, draws the same roads again.
def line(grid: Grid, start: Tile, end: Tile, size: tuple[int, int]) -> tuple[Tile, ...]:
    """The touching tiles after `start` on a straight line to `end`, inside a map of this size."""
    (x0, y0), (x1, y1), (end_q, end_r) = centre(grid, *start), centre(grid, *end), to_axial(grid, *end)
    slant = grid != "square"

    def off_line(tile: Tile) -> float:
        x, y = centre(grid, *tile)
        return round(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)), 6)

    tiles = [start]
    for left in reversed(range(distance(grid, *start, end))):
        q, r = to_axial(grid, *tiles[-1])
        nearer = (
            from_axial(grid, q + dq, r + dr)
            for dq, dr in headings(grid)
            if max(abs(a := end_q - q - dq), abs(b := end_r - r - dr), abs(a + b) * slant) == left
        )
        tiles.append(
            min(
                ((x, y) for x, y in nearer if 0 <= x < size[0] and 0 <= y < size[1]),
                key=off_line,
                default=end,
            )
        )
    return tuple(tiles[1:])
