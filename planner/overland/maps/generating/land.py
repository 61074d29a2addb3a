"""Made-up ground: relief, climate and rivers. Tiles are numbered row by row, from 0."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from overland.maps import geometry
from overland.maps.schema import Grid
from overland.models import Tile

Numbers = NDArray[np.int64]
Field = NDArray[np.float64]

_LARGEST_CATCHMENT = 190  # tiles that must drain into a stream before it counts as a river


class Biome(IntEnum):
    PLAIN = 0
    DESERT = 1
    FOREST = 2
    SWAMP = 3
    HILLS = 4
    MOUNTAINS = 5
    WATER = 6
    RIVER = 7
    TOWN = 8


@dataclass(frozen=True, eq=False)
class Board:
    grid: Grid
    width: int
    height: int
    dice: np.random.Generator

    @property
    def size(self) -> int:
        return self.width * self.height

    def tile(self, number: int) -> Tile:
        return int(number % self.width), int(number // self.width)

    @cached_property
    def steps(self) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.bool_]]:
        """Each pair of touching tiles, once, and whether they touch only at a corner."""
        y, x = np.divmod(np.arange(self.size), self.width)
        starts, ends, corners = [], [], []
        for heading in range(len(geometry.headings(self.grid)) // 2):
            to_x, to_y = geometry.neighbour(self.grid, x, y, heading)
            inside = np.flatnonzero((to_x >= 0) & (to_x < self.width) & (to_y >= 0) & (to_y < self.height))
            starts.append(inside.astype(np.int32))
            ends.append((to_y * self.width + to_x)[inside].astype(np.int32))
            corners.append(np.full(len(inside), self.grid == "square" and heading % 2 == 1))
        return np.concatenate(starts), np.concatenate(ends), np.concatenate(corners)

    def noise(self, span: float) -> Field:
        """Cloudy values from 0 to 1, evenly spread, whose patches are about `span` tiles across."""
        total = np.zeros((self.height, self.width))
        for octave in range(4):
            step = max(span / 2**octave, 1.0)
            coarse = self.dice.normal(size=(int(self.height / step) + 4, int(self.width / step) + 4))
            fine = ndimage.affine_transform(coarse, np.eye(2) / step, 1, total.shape, order=2)
            total += fine * 0.5**octave
        return ranked(total.ravel())

    def step_costs(self, cost: Field) -> Field:
        start, end, corner = self.steps
        return np.asarray((cost[start] + cost[end]) / 2 * np.where(corner, 2**0.5, 1))

    def adjacency(self, step_costs: Field) -> "sparse.csr_array[np.float64]":
        start, end, _ = self.steps
        open_ = np.isfinite(step_costs)
        return sparse.csr_array((step_costs[open_], (start[open_], end[open_])), (self.size, self.size))

    def spread(self, step_costs: Field, sources: Numbers) -> tuple[Field, Numbers, Numbers]:
        """For each tile: the cost to its nearest source, the next tile on the way there, and the source."""
        cost, onward, source = csgraph.dijkstra(
            self.adjacency(step_costs),
            directed=False,
            indices=sources,
            return_predecessors=True,
            min_only=True,
        )
        return cost, onward.astype(np.int64), source.astype(np.int64)

    def turns(self, numbers: list[int]) -> list[Tile]:
        """The ends and bends of a line of tiles, which are all that a path needs."""
        y, x = np.divmod(np.array(numbers), self.width)
        bends = np.diff(geometry.to_axial(self.grid, x, y), 2).any(axis=0)
        return [self.tile(numbers[index]) for index in (0, *np.flatnonzero(bends) + 1, -1)]


def ranked(values: Field) -> Field:
    ranks = np.empty(len(values))
    ranks[np.argsort(values, kind="stable")] = np.linspace(0, 1, len(values))
    return ranks


def shape_land(board: Board, *, sea: bool) -> tuple[Numbers, list[list[int]]]:
    """Each tile's biome, and each river's tiles from source to mouth."""
    span = min(max(board.size**0.5 / 4.5, 3), 24)
    uplift, wetness = board.noise(span * 1.3), board.noise(span * 1.1)
    ridges = 1 - abs(2 * board.noise(span) - 1)
    relief = ranked(uplift * (1 + 0.8 * ridges**2))
    biomes = np.select(
        [
            relief < (0.13 if sea else 0.015) * (board.size >= 100),
            relief > 0.9,
            relief > 0.74,
            (wetness > 0.78) & (relief < 0.24),
            wetness > 0.68,
            wetness < 0.3,
        ],
        [Biome.WATER, Biome.MOUNTAINS, Biome.HILLS, Biome.SWAMP, Biome.FOREST, Biome.DESERT],
        Biome.PLAIN,
    )
    return biomes, _rivers(board, relief, biomes == Biome.WATER)


def _rivers(board: Board, relief: Field, water: NDArray[np.bool_]) -> list[list[int]]:
    """Each tile drains by the lowest way to open water, or off the map. Rivers run where enough has met."""
    numbers = np.arange(board.size).reshape(board.height, board.width)
    rim = np.unique(np.concatenate([numbers[0], numbers[-1], numbers[:, 0], numbers[:, -1]]))
    outlets = np.union1d(np.flatnonzero(water), rim[np.argsort(relief[rim])[: 1 + len(rim) // 60]])
    costs = board.step_costs(0.05 + relief**2 + 1.2 * board.noise(4) ** 2)
    distance, onward, _ = board.spread(costs, outlets)
    below, gathered = onward.tolist(), [1] * board.size
    for tile in np.argsort(-distance, kind="stable").tolist():
        if (lower := below[tile]) >= 0:
            gathered[lower] += gathered[tile]
    wet = np.array(gathered) >= min(max(board.size / 30, 5), _LARGEST_CATCHMENT)
    heads = np.setdiff1d(np.flatnonzero(wet & ~water), onward[wet])
    rivers, ends = [], set(rim.tolist() if min(board.width, board.height) > 2 else ())
    for tile in heads[np.argsort(-distance[heads], kind="stable")].tolist():
        river = [tile]
        while tile not in ends and below[tile] >= 0 and not water[below[tile]]:
            river.append(tile := below[tile])
        if len(river) > min(5, board.size**0.5 / 5):
            ends.update(river)
            rivers.append(river)
    return rivers
