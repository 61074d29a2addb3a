"""The few marks that a picture is made of, on a PNG or in an SVG. A point is x + yj, in pixels."""

import base64
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from html import escape
from itertools import cycle
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from overland.present.drawing.palette import PAPER
from overland.present.text.wording import printable

Points = NDArray[np.complex128]
Line = Points | Sequence[complex]

_OVERSAMPLING = 2  # Pillow does not smooth the edges of lines
_FONT_FILES = ("LiberationSans-Regular.ttf", "Arial.ttf", "arial.ttf", "DejaVuSans.ttf")


class Canvas(Protocol):
    def image(self, image: Image.Image, corner: complex) -> None: ...

    def lines(self, lines: Iterable[Line], colour: str, width: float, dash: Sequence[float] = ()) -> None: ...

    def shapes(self, shapes: Iterable[Line], fill: str, edge: str | None = None) -> None: ...

    def disc(self, centre: complex, radius: float, fill: str, edge: str) -> None: ...

    def text(self, text: str, centre: complex, size: int, colour: str, halo: bool = False) -> None: ...

    def finish(self) -> bytes: ...


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    # Pillow's own font has no accented letters, so one of the system's comes first.
    for name in _FONT_FILES:
        with suppress(OSError):
            return ImageFont.truetype(name, size, layout_engine=ImageFont.Layout.BASIC)
    return ImageFont.load_default(size)


def text_width(text: str, size: int) -> float:
    return float(_font(size * _OVERSAMPLING).getlength(text)) / _OVERSAMPLING


def caption(text: str, most: int = 44) -> str:
    """A name as one short line of printable text."""
    line = " ".join(printable(text).split())
    return line if len(line) <= most else line[: most - 3].rstrip() + "..."


def distances_along(line: Points) -> NDArray[np.float64]:
    return np.concatenate(([0.0], np.cumsum(np.abs(np.diff(line)))))


def part_of(line: Points, along: NDArray[np.float64], start: float, end: float) -> Points:
    """The stretch of a line between two distances from its start."""
    first, last = np.interp([start, end], along, line)
    return np.array(
        [first, *line[np.searchsorted(along, start, "right") : np.searchsorted(along, end)], last]
    )


def box(corner: complex, size: complex) -> list[complex]:
    return [corner, corner + size.real, corner + size, corner + size.imag * 1j]


class PngCanvas:
    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), PAPER)
        self._pen = ImageDraw.Draw(self._image)

    def image(self, image: Image.Image, corner: complex) -> None:
        size = (image.width * _OVERSAMPLING, image.height * _OVERSAMPLING)
        at = (round(corner.real) * _OVERSAMPLING, round(corner.imag) * _OVERSAMPLING)
        self._image.paste(image.resize(size, Image.Resampling.NEAREST), at)

    def lines(self, lines: Iterable[Line], colour: str, width: float, dash: Sequence[float] = ()) -> None:
        thickness = max(1, round(width * _OVERSAMPLING))
        for line in lines:
            for stroke in _dashes(np.asarray(line), dash) if dash else [line]:
                self._pen.line(_pixels(stroke), colour, thickness, "curve")

    def shapes(self, shapes: Iterable[Line], fill: str, edge: str | None = None) -> None:
        for shape in shapes:
            self._pen.polygon(_pixels(shape), fill)
            if edge:
                self.lines([[*shape, shape[0]]], edge, 1)

    def disc(self, centre: complex, radius: float, fill: str, edge: str) -> None:
        self._pen.circle(_pixels([centre])[0], (radius + 0.5) * _OVERSAMPLING, fill, edge, _OVERSAMPLING)

    def text(self, text: str, centre: complex, size: int, colour: str, halo: bool = False) -> None:
        at, font = _pixels([centre + 0.35j * size])[0], _font(size * _OVERSAMPLING)
        self._pen.text(at, text, colour, font, "ms", stroke_width=3 * halo, stroke_fill=PAPER)

    def finish(self) -> bytes:
        return _png(self._image.reduce(_OVERSAMPLING))


class SvgCanvas:
    """It uses no ids and no style sheet, so that several can stand in one HTML page."""

    def __init__(self, width: int, height: int, title: str) -> None:
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" fill="none" '
            'font-family="Arial,Liberation Sans,Helvetica,sans-serif" text-anchor="middle" '
            f'stroke-linejoin="round"><title>{escape(title)}</title>'
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
        ]

    def image(self, image: Image.Image, corner: complex) -> None:
        data = base64.b64encode(_png(image.quantize(dither=Image.Dither.NONE))).decode("ascii")
        self._parts.append(
            f'<image x="{corner.real:.0f}" y="{corner.imag:.0f}" width="{image.width}" '
            f'height="{image.height}" href="data:image/png;base64,{data}"/>'
        )

    def lines(self, lines: Iterable[Line], colour: str, width: float, dash: Sequence[float] = ()) -> None:
        if path := "".join(map(_path, lines)):
            dashes = f' stroke-dasharray="{" ".join(f"{length:g}" for length in dash)}"' if dash else ""
            self._parts.append(f'<path d="{path}" stroke="{colour}" stroke-width="{width:.2g}"{dashes}/>')

    def shapes(self, shapes: Iterable[Line], fill: str, edge: str | None = None) -> None:
        if path := "".join(_path(shape) + "z" for shape in shapes):
            self._parts.append(f'<path d="{path}" fill="{fill}" stroke="{edge or "none"}"/>')

    def disc(self, centre: complex, radius: float, fill: str, edge: str) -> None:
        self._parts.append(
            f'<circle cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="{radius:.2g}" '
            f'fill="{fill}" stroke="{edge}"/>'
        )

    def text(self, text: str, centre: complex, size: int, colour: str, halo: bool = False) -> None:
        stroke = f' stroke="{PAPER}" stroke-width="3" paint-order="stroke"' if halo else ""
        self._parts.append(
            f'<text x="{centre.real:.0f}" y="{centre.imag + 0.35 * size:.0f}" font-size="{size}" '
            f'fill="{colour}"{stroke}>{escape(text)}</text>'
        )

    def finish(self) -> bytes:
        return "\n".join([*self._parts, "</svg>"]).encode("utf-8")


def _png(image: Image.Image) -> bytes:
    content = io.BytesIO()
    image.save(content, "PNG", compress_level=9 if image.mode == "P" else 3)
    return content.getvalue()


def _pixels(line: Line) -> list[tuple[float, float]]:
    return [(point.real * _OVERSAMPLING, point.imag * _OVERSAMPLING) for point in np.asarray(line).tolist()]


def _dashes(line: Points, dash: Sequence[float]) -> Iterator[Points]:
    along, lengths, start = distances_along(line), cycle(dash), 0.0
    while start < along[-1]:
        end = start + next(lengths)
        yield part_of(line, along, start, end)
        start = end + next(lengths)


def _path(line: Line) -> str:
    # Rounding comes before the differences, so that errors do not add up along a line.
    points = np.round(np.asarray(line, complex) * 2) / 2
    steps = " ".join(f"{step.real:g} {step.imag:g}" for step in np.diff(points).tolist())
    return f"M{points[0].real:g} {points[0].imag:g}l{steps or '0 0'}".replace(" -", "-")
