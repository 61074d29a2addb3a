"""From points and lines drawn over a map to its tiles.

A point is measured in tiles, with the centre of tile [x, y] at (x, y), before a hex's half step.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

import numpy as np
from numpy.typing import NDArray

from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.maps.schema import Grid
from overland.models import Tile

Point = tuple[float, float]
_SAMPLES_PER_TILE = 4


def tiles_at(grid: Grid, points: NDArray[np.float64]) -> list[Tile]:
    """The tile under each point, which may be off the map."""
    if not (np.abs(points) < 1e9).all():
        raise ValueError("a position is not a number, or is far off the map")
    if grid == "square":
        tiles = np.floor(points + 0.5)
    else:
        along, across = points.T if grid.endswith("q") else points.T[::-1]
        lines = np.floor(along) + np.array([[0], [1]])
        shift = 0.5 * (lines % 2 == int("odd" in grid))
        steps = np.floor(across - shift + 0.5)
        nearer = (0.75 * (along - lines) ** 2 + (across - shift - steps) ** 2).argmin(axis=0)
        tiles = np.stack([np.choose(nearer, lines), np.choose(nearer, steps)], axis=1)
        tiles = tiles if grid.endswith("q") else tiles[:, ::-1]
    return [(x, y) for x, y in tiles.astype(int).tolist()]


def tile_at(grid: Grid, point: Point) -> Tile:
    return tiles_at(grid, np.array([point]))[0]


class Pen:
    """Traces the lines of one map, within the limit on their length."""

    def __init__(self, grid: Grid) -> None:
        self.grid: Grid = grid
        self.drawn = 0.0

    def trace(self, curves: Sequence[Sequence[Point]]) -> list[Tile]:
        """The tiles under Bezier curves, each given by its control points: two make a straight line."""
        tiles: list[Tile] = []
        for controls in curves:
            length = sum(dist(start, end) for start, end in pairwise(controls))
            self.drawn += length + 1
            require_within(self.drawn, LIMITS.path_tiles, "tiles of path", "Draw fewer or shorter lines.")
            share = np.linspace(0, 1, int(length * _SAMPLES_PER_TILE) + 2)[:, None]
            points = [np.array([point], float) for point in controls]
            while len(points) > 1:
                points = [start + share * (end - start) for start, end in pairwise(points)]
            for tile in tiles_at(self.grid, points[0]):
                # A line along an edge flickers between the tiles on its two sides.
                if tiles[-2:-1] == [tile]:
                    tiles.pop()
                elif tiles[-1:] != [tile]:
                    tiles.append(tile)
        return tiles


def is_one_piece(grid: Grid, marked: NDArray[np.bool_]) -> bool:
    waiting = {(x, y) for y, x in np.argwhere(marked).tolist()}
    reached, headings = [waiting.pop()], range(len(geometry.headings(grid)))
    while reached and waiting:
        here = reached.pop()
        around = waiting & {geometry.neighbour(grid, *here, heading) for heading in headings}
        waiting -= around
        reached += around
    return not waiting


def chains(grid: Grid, marked: NDArray[np.bool_]) -> Iterator[list[Tile]]:
    """Marked tiles as runs of neighbours. A branch starts and ends on the run that it touches."""
    waiting = dict.fromkeys((x, y) for y, x in np.argwhere(marked).tolist())
    done: set[Tile] = set()
    count = len(geometry.headings(grid))
    straight_first = [*range(0, count, 2), *range(1, count, 2)]

    def around(tile: Tile) -> Iterator[Tile]:
        return (geometry.neighbour(grid, *tile, heading) for heading in straight_first)

    for start in list(waiting):
        chain: list[Tile] = []
        here = start if start in waiting else None
        while here is not None:
            chain.append(here)
            del waiting[here]
            here = next((tile for tile in around(here) if tile in waiting), None)
        if chain:
            head, tail = ([tile for tile in around(end) if tile in done][:1] for end in (chain[0], chain[-1]))
            done.update(chain)
            yield [*head, *chain, *(tail if tail != head else [])]
