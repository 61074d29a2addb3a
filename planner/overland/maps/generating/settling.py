"""Made-up people: towns, the roads between them, territories and names."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from overland.maps.atlas import NONE
from overland.maps.generating.land import Biome, Board, Field, Numbers

_TILES_TO_A_TOWN = 440
_TILES_TO_A_TERRITORY = 2400
_LEAST_TO_CLAIM = 60
_ROAD_COSTS = {Biome.FOREST: 1.4, Biome.HILLS: 1.8, Biome.SWAMP: 3, Biome.MOUNTAINS: 4, Biome.RIVER: 9}
_STEMS = """Alder Amber Ash Badger Barrow Bell Birch Bitter Black Bram Briar Bright Cinder Clay Cold Copper
Crane Crow Dun Elder Elm Ember Fair Fallow Fern Flint Fox Gale Glass Gold Grey Hart Hawk Hazel High Holly Iron
Kestrel Lark Long Marl Mill Moss Nettle Oak Otter Pike Raven Red Rook Rush Salt Slate Sorrel Stone Tallow
Thorn Tin White Willow Wolf Wren Yarrow"""
_ENDINGS = "bank barn bourne bury by combe cote croft cross dale den field gate ham holt ley stead ton well"
_QUALIFIERS = ("", "New ", "Old ", "Upper ", "Lower ", "Little ", "Great ", "East ", "West ")


def names(board: Board) -> Iterator[str]:
    """More different names than the largest map has use for."""
    plain = [stem + ending for stem, ending in product(_STEMS.split(), _ENDINGS.split())]
    for qualifier in _QUALIFIERS:
        yield from (qualifier + plain[index] for index in board.dice.permutation(len(plain)))


def road_costs(board: Board, biomes: Numbers) -> Field:
    """What each of the board's steps costs a road builder."""
    cost = np.array([_ROAD_COSTS.get(biome, 1.0) for biome in Biome])[biomes] + board.noise(5)
    costs = board.step_costs(np.where(biomes == Biome.WATER, np.inf, cost))
    # A road cannot slip between two wet tiles that touch at a corner.
    start, end, corner = board.steps
    wet, across = np.isin(biomes, (Biome.WATER, Biome.RIVER)), end % board.width - start % board.width
    costs[corner & wet[start + across] & wet[end - across]] = np.inf
    return costs


def building_land(board: Board, biomes: Numbers, costs: Field) -> NDArray[np.bool_]:
    """The dry tiles of the largest piece of land, so that every place can be reached."""
    _, piece = csgraph.connected_components(board.adjacency(costs), directed=False)
    return np.asarray((piece == np.bincount(piece).argmax()) & ~np.isin(biomes, (Biome.WATER, Biome.RIVER)))


def found_towns(board: Board, biomes: Numbers, land: NDArray[np.bool_]) -> Numbers:
    count = max(board.size / _TILES_TO_A_TOWN, min(4, board.size / 12), 2)
    return _scatter(board, count, land, liked=biomes <= Biome.FOREST)


def _scatter(board: Board, count: float, land: NDArray[np.bool_], liked: NDArray[np.bool_]) -> Numbers:
    """About `count` tiles, one in each of a lattice of districts, so that none is far from the next."""
    rows = int(np.clip(round(math.sqrt(count * board.height / board.width)), 1, count))
    columns = max(1, round(count / rows))
    y, x = np.divmod(np.arange(board.size), board.width)
    (row, down), (column, across) = (
        np.divmod((y + 0.5) * rows / board.height, 1),
        np.divmod((x + 0.5) * columns / board.width, 1),
    )
    central = np.maximum(abs(down - 0.5), abs(across - 0.5)) < 0.34
    appeal = board.dice.random(board.size) + 2 * central + 0.5 * liked
    best_first = np.flatnonzero(land)[np.argsort(-appeal[land], kind="stable")]
    _, first = np.unique((row * columns + column)[best_first], return_index=True)
    return best_first[first]


def build_roads(board: Board, costs: Field, towns: Numbers) -> list[list[int]]:
    """The cheapest roads that join all the towns, and some more between neighbours, for a choice of ways."""
    if len(towns) < 2:
        return []
    distance, onward, nearest = board.spread(costs, towns)
    start, end, _ = board.steps
    borders = np.flatnonzero((nearest[start] != nearest[end]) & np.isfinite(costs))
    start, end = start[borders], end[borders]
    whole = distance[start] + costs[borders] + distance[end]
    low, high = np.sort(np.searchsorted(np.sort(towns), [nearest[start], nearest[end]]), axis=0)
    cheapest_first = np.argsort(whole, kind="stable")
    best = cheapest_first[np.unique((low * len(towns) + high)[cheapest_first], return_index=True)[1]]
    ends = low[best].astype(np.int32), high[best].astype(np.int32)  # Older SciPy's trees take no other type.
    pairs = sparse.csr_array((whole[best], ends), (len(towns), len(towns)))
    needed = {
        frozenset(pair) for pair in np.transpose(csgraph.minimum_spanning_tree(pairs).nonzero()).tolist()
    }
    cheap = whole[best] * board.dice.uniform(0.8, 1.25, len(best)) < np.quantile(whole[best], 0.55)

    def home(tile: int) -> list[int]:
        way = [tile]
        while onward[way[-1]] >= 0:
            way.append(int(onward[way[-1]]))
        return way

    return [
        home(int(start[step]))[::-1] + home(int(end[step]))
        for step, is_cheap in zip(best, cheap, strict=True)
        if is_cheap or frozenset((low[step], high[step])) in needed
    ]


def claim_land(board: Board, costs: Field, free: NDArray[np.bool_]) -> tuple[Numbers, Numbers]:
    """The seats of some territories, and for each tile the index of the seat that holds it, or NONE."""
    if free.sum() < _LEAST_TO_CLAIM:
        return np.array([], np.int64), np.full(board.size, NONE)
    seats = np.sort(_scatter(board, max(board.size / _TILES_TO_A_TERRITORY, 2), free, liked=free))
    distance, _, nearest = board.spread(costs, seats)
    held = distance <= np.quantile(distance[np.isfinite(distance)], 0.16)
    return seats, np.where(held, np.searchsorted(seats, nearest), NONE)
