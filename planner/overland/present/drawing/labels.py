"""Lettering that keeps clear of other lettering, and where it can, of the routes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from overland.present.drawing.canvas import Canvas, Points, caption, distances_along, text_width
from overland.present.drawing.view import CORNER, View

_CELL = 2
_LINE, _TAKEN = 1, 2
_SIDES = (1, -1, -1j, 1j, 1 - 1j, 1 + 1j, -1 - 1j, -1 + 1j)


class Labels:
    def __init__(self, canvas: Canvas, view: View) -> None:
        self._canvas, self._view = canvas, view
        self._used = np.zeros((view.height // _CELL + 1, view.width // _CELL + 1), np.uint8)

    def reserve(self, centre: complex, radius: float) -> None:
        self._cells(centre, radius * (1 + 1j))[:] = _TAKEN

    def is_free(self, centre: complex, radius: float) -> bool:
        return bool(self._view.shows(centre, -radius)) and _TAKEN not in self._cells(
            centre, radius * (1 + 1j)
        )

    def avoid(self, line: Points) -> None:
        along = distances_along(line)
        points = np.asarray(np.interp(np.arange(0, along[-1], _CELL), along, line))
        cells = (points[self._view.shows(points)] - CORNER) / _CELL
        np.maximum.at(self._used, (cells.imag.astype(int), cells.real.astype(int)), _LINE)

    def beside(self, text: str, point: complex, gap: float, size: int, colour: str) -> bool:
        half = _half_size(text, size)
        centres = (
            point + complex(side.real * (half.real + step), side.imag * (half.imag + step))
            for reach in (gap, gap + 7)
            for side in map(complex, _SIDES)
            for step in [reach / abs(side)]
        )
        return self.among(text, centres, size, colour)

    def among(self, text: str, centres: Iterable[complex], size: int, colour: str) -> bool:
        """Write at the first centre that is clear, else the clearest. Where none has room, write nothing."""
        half, best, least = _half_size(text, size), None, np.inf
        for centre in centres:
            cells = self._cells(centre, half)
            if _TAKEN in cells or not (self._view.shows(centre - half) and self._view.shows(centre + half)):
                continue
            if (crossings := int(np.count_nonzero(cells))) < least:
                best, least = centre, crossings
            if not least:
                break
        if best is not None:
            self._cells(best, half + 2 + 1j)[:] = _TAKEN
            self._canvas.text(caption(text), best, size, colour, halo=True)
        return best is not None

    def _cells(self, centre: complex, half: complex) -> NDArray[np.uint8]:
        low, high = (centre - half - CORNER) / _CELL, (centre + half - CORNER) / _CELL + 1 + 1j
        left, top, right, bottom = (max(0, int(edge)) for edge in (low.real, low.imag, high.real, high.imag))
        return self._used[top:bottom, left:right]


def _half_size(text: str, size: int) -> complex:
    return complex(text_width(caption(text), size) / 2, size / 2)
