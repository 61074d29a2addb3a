"""A grid laid over a picture, in the picture's pixels."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from overland.maps.schema import Grid

Shape = Literal["square", "flat", "pointed"]
Floats = NDArray[np.float64]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

ASPECTS: dict[Shape, float] = {"square": 1, "flat": 3**0.5 / 2, "pointed": 2 / 3**0.5}
"""For regular tiles, the step between columns over the step between rows."""
GRIDS: dict[Shape, tuple[Grid, Grid]] = {
    "square": ("square", "square"),
    "flat": ("hex-odd-q", "hex-even-q"),
    "pointed": ("hex-odd-r", "hex-even-r"),
}


def shape_of(grid: Grid) -> Shape:
    return next(shape for shape, grids in GRIDS.items() if grid in grids)


def corners(shape: Shape) -> Floats:
    """Of a tile, in steps from its centre."""
    if shape == "square":
        return np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
    flat: Floats = np.array([(-2, -3), (2, -3), (4, 0), (2, 3), (-2, 3), (-4, 0)]) / 6
    return flat if shape == "flat" else flat[:, ::-1]


def _span(shape: Shape, columns: float, rows: float) -> Floats:
    """How many steps wide and high a grid is, with its hexes' points and their half step."""
    extra = {"square": (0, 0), "flat": (1 / 3, 1 / 2), "pointed": (1 / 2, 1 / 3)}[shape]
    return np.array([columns + extra[0], rows + extra[1]])


@dataclass(frozen=True)
class Lattice:
    grid: Grid
    columns: int
    rows: int
    corner: tuple[float, float]
    """The top left of the rectangle around all the tiles."""
    step: tuple[float, float]
    """From one column to the next, and from one row to the next."""

    @classmethod
    def filling(cls, grid: Grid, box: Box, columns: int, rows: int | None = None) -> "Lattice":
        """Tiles stretched to fill a box. With no `rows` they are regular, in as many rows as fit."""
        shape, size = shape_of(grid), np.subtract(box[2:], box[:2])
        across, down = (size / _span(shape, columns, rows or 1)).tolist()
        if rows is None:
            down = across / ASPECTS[shape]
            rows = max(1, round(size[1] / down - _span(shape, 0, 0)[1]))
        return cls(grid, columns, rows, box[:2], (across, down))

    @classmethod
    def covering(cls, grid: Grid, box: Box, spacing: float) -> "Lattice":
        """Regular tiles whose neighbours' centres are `spacing` apart."""
        shape = shape_of(grid)
        step = spacing * min(1, ASPECTS[shape]), spacing * min(1, 1 / ASPECTS[shape])
        counts = np.subtract(box[2:], box[:2]) / step - _span(shape, 0, 0)
        return cls(grid, max(1, round(counts[0])), max(1, round(counts[1])), box[:2], step)

    @classmethod
    def from_origin(
        cls, grid: Grid, origin: tuple[float, float], step: tuple[float, float], size: tuple[int, int]
    ) -> "Lattice":
        """From the centre of the first tile, as far as there are centres on a picture of this size."""
        left, top = np.subtract(origin, cls(grid, 1, 1, (0, 0), step).origin).tolist()
        columns, rows = np.maximum(1, np.ceil(np.subtract(size, origin) / step)).astype(int).tolist()
        return cls(grid, columns, rows, (left, top), step)

    def with_counts(self, columns: int | None, rows: int | None) -> "Lattice":
        return replace(self, columns=columns or self.columns, rows=rows or self.rows)

    @property
    def origin(self) -> tuple[float, float]:
        """The centre of tile [0, 0]."""
        x, y = self.with_counts(1, 1).centres()[0, 0].tolist()
        return x, y

    @property
    def shape(self) -> Shape:
        return shape_of(self.grid)

    @property
    def box(self) -> Box:
        right, bottom = (self.corner + _span(self.shape, self.columns, self.rows) * self.step).tolist()
        return *self.corner, right, bottom

    @property
    def spacing(self) -> float:
        """The mean distance between the centres of neighbours."""
        across, down = self.step
        if self.shape == "square":
            return (across + down) / 2
        along, beside = (down, across) if self.shape == "flat" else (across, down)
        return float(along + 2 * np.hypot(beside, along / 2)) / 3

    def centres(self) -> Floats:
        """By row and column, the x and y of each tile's centre."""
        y, x = np.mgrid[: self.rows, : self.columns]
        steps = np.stack([x, y], axis=-1) + corners(self.shape).max(axis=0)
        if self.shape != "square":
            lines, axis = (x, 1) if self.shape == "flat" else (y, 0)
            steps[..., axis] += 0.5 * (lines % 2 == ("odd" in self.grid))
        return np.asarray(self.corner + steps * self.step)

    def scaled(self, across: float, down: float) -> "Lattice":
        (left, top), (x, y) = self.corner, self.step
        return replace(self, corner=(left * across, top * down), step=(x * across, y * down))

    def restaggered(self, grid: Grid) -> "Lattice":
        """The same hexes as the other of their two layouts, which starts half a step earlier."""
        if grid == self.grid:
            return self
        (left, top), (across, down) = self.corner, self.step
        if self.shape == "flat":
            return replace(self, grid=grid, corner=(left, top - down / 2), rows=self.rows + 1)
        return replace(self, grid=grid, corner=(left - across / 2, top), columns=self.columns + 1)
