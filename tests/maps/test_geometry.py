import math
from itertools import pairwise, product
from typing import get_args

import networkx as nx
import pytest

from overland.maps import geometry
from overland.maps.schema import Grid

GRIDS = get_args(Grid)
TILES = list(product(range(7), range(6)))


def around(grid, tile):
    return [geometry.neighbour(grid, *tile, heading) for heading in range(len(geometry.headings(grid)))]


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        ("hex-odd-q", [(1, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)]),
        ("hex-even-q", [(1, 0), (2, 0), (2, 1), (1, 2), (0, 1), (0, 0)]),
        ("hex-odd-r", [(2, 0), (2, 1), (2, 2), (1, 2), (0, 1), (1, 0)]),
        ("hex-even-r", [(1, 0), (2, 1), (1, 2), (0, 2), (0, 1), (0, 0)]),
    ],
)
def test_neighbours_run_clockwise(grid, expected):
    assert around(grid, (1, 1)) == expected


@pytest.mark.parametrize("grid", GRIDS[1:])
def test_touching_hexes_are_drawn_one_apart(grid):
    for tile in TILES:
        apart = [
            math.dist(geometry.centre(grid, *tile), geometry.centre(grid, *at)) for at in around(grid, tile)
        ]
        assert apart == pytest.approx([1] * 6)


@pytest.mark.parametrize("grid", GRIDS)
def test_distances_and_lines_are_shortest_walks(grid):
    board = nx.Graph((tile, other) for tile in TILES for other in around(grid, tile) if other in TILES)
    for start, steps in nx.all_pairs_shortest_path_length(board):
        for end, count in steps.items():
            line = [start, *geometry.line(grid, start, end, (7, 6))]
            assert geometry.distance(grid, *start, end) == count == len(line) - 1
            assert line[-1] == end
            assert all(board.has_edge(*step) for step in pairwise(line))
