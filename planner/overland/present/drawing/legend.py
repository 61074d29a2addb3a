"""The frame round the map: title, rulers and legend."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from overland.present.drawing.canvas import Canvas, box, caption, text_width
from overland.present.drawing.palette import FAINT, INK, PAPER
from overland.present.drawing.view import CORNER, View

_ROW, _TEXT, _MARGIN = 24, 13, 24
_MOST_IN_A_GROUP = 30


class Key(NamedTuple):
    """One entry of the legend."""

    text: str
    sample: Callable[[Canvas, complex], None]
    """Draws the mark round a point."""
    width: int = 24


def swatch(text: str, fill: str, edge: str = FAINT) -> Key:
    return Key(text, lambda canvas, at: canvas.shapes([box(at - 11 - 8j, 22 + 16j)], fill, edge))


def stroke(text: str, colour: str, width: float, dash: Sequence[float] = ()) -> Key:
    return Key(text, lambda canvas, at: canvas.lines([[at - 12, at + 12]], colour, width, dash))


class Frame:
    def __init__(self, view: View, title: str, groups: Sequence[Sequence[Key]]) -> None:
        self._view, self._title = view, caption(title, 60)
        self.width = max(view.width + int(CORNER.real) + _MARGIN, 720)
        self._keys: list[tuple[Key, complex]] = []
        down = CORNER.imag + view.height + 2
        for group in filter(None, groups):
            across, down = CORNER.real, down + _ROW
            more = Key(f"and {len(group) - _MOST_IN_A_GROUP} more", lambda canvas, at: None, 0)
            for key in [*group[:_MOST_IN_A_GROUP], *[more] * (len(group) > _MOST_IN_A_GROUP)]:
                key = key._replace(text=caption(key.text, 70))
                length = key.width + 6 + text_width(key.text, _TEXT)
                if across > CORNER.real and across + length > self.width - _MARGIN:
                    across, down = CORNER.real, down + _ROW
                self._keys.append((key, complex(across, down)))
                across += length + 20
        self.height = int(down) + _MARGIN

    def draw(self, canvas: Canvas) -> None:
        view, page = self._view, complex(self.width, self.height)
        size = complex(view.width, view.height)
        far = CORNER + size
        # The margins are painted last, over whatever ran past the edge of the map.
        margins = [complex(self.width, CORNER.imag), complex(CORNER.real, self.height)]
        canvas.shapes([box(0j, margin) for margin in margins], PAPER)
        canvas.shapes([box(far.real, page - far.real), box(far.imag * 1j, page - far.imag * 1j)], PAPER)
        canvas.lines([[*box(CORNER, size), CORNER]], INK, 1)
        canvas.text(self._title, CORNER.real + text_width(self._title, 22) / 2 + 24j, 22, INK)
        if view.atlas.file.grid:
            self._rulers(canvas)
        for key, at in self._keys:
            key.sample(canvas, at + key.width / 2)
            canvas.text(key.text, at + key.width + 6 + text_width(key.text, _TEXT) / 2, _TEXT, INK)

    def _rulers(self, canvas: Canvas) -> None:
        view, atlas = self._view, self._view.atlas
        power = 10 ** max(0, math.floor(math.log10(44 / view.scale)))
        step = next(power * times for times in (1, 2, 5, 10) if power * times * view.scale >= 44)
        for column in range(0, atlas.width, step):
            at = complex(view.tile_pixels(column, 0).real, CORNER.imag)
            if view.shows(at):
                canvas.lines([[at, at - 4j]], FAINT, 1)
                canvas.text(self._halves((column, 0))[0], at - 11j, 10, FAINT)
        for row in range(0, atlas.height, step):
            at = complex(CORNER.real, view.tile_pixels(0, row).imag)
            if view.shows(at):
                number = self._halves((0, row))[1]
                canvas.lines([[at, at - 4]], FAINT, 1)
                canvas.text(number, at - 7 - text_width(number, 10) / 2, 10, FAINT)

    def _halves(self, tile: tuple[int, int]) -> list[str]:
        """The column and the row of a tile, as the GM numbers them."""
        number = self._view.atlas.number(tile)
        if number.isdigit():
            return [number[: len(number) // 2], number[len(number) // 2 :]]
        return number.strip("[]").replace(", ", ".").split(".")
