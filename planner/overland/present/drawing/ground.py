"""The tiles: terrain, faction land, zones and shaded bands."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from overland.maps import geometry
from overland.maps.atlas import IMPASSABLE, NONE
from overland.models import Tile
from overland.names import fold
from overland.present.drawing import palette
from overland.present.drawing.canvas import Canvas, Points
from overland.present.drawing.labels import Labels
from overland.present.drawing.legend import Key, swatch
from overland.present.drawing.palette import INK, PAPER, Look, Symbol, mix, rgb_of
from overland.present.drawing.view import CORNER, View

FINEST_LINES = 3  # on tiles of fewer pixels, borders and the roads layer are painted, not drawn

_SYMBOLS: dict[Symbol, list[list[complex]]] = {
    "peak": [[-1 + 0.7j, -0.1 - 0.9j, 1 + 0.7j], [-0.1 - 0.9j, 0.15 + 0.4j]],
    "hill": [[-1 + 0.4j, -0.5 - 0.25j, -0.45j, 0.5 - 0.25j, 1 + 0.4j]],
    "tree": [[1j, 0.45j, -0.6 + 0.45j, -1j, 0.6 + 0.45j, 0.45j]],
    "reeds": [[-1 + 0.5j, 1 + 0.5j], [-0.6 - 0.3j, 0.5j, 0.6 - 0.3j], [0.5j, -0.6j]],
    "wave": [[-1 + 0.15j, -0.5 - 0.2j, 0.15j, 0.5 - 0.2j, 1 + 0.15j]],
    "block": [[-0.55 - 0.55j, 0.55 - 0.55j, 0.55 + 0.55j, -0.55 + 0.55j, -0.55 - 0.55j]],
    "dune": [[-0.7 + 0.3j, -0.3 + 0.3j], [0.2 - 0.3j, 0.6 - 0.3j]],
    "cross": [[-0.6 - 0.6j, 0.6 + 0.6j], [-0.6 + 0.6j, 0.6 - 0.6j]],
}
_SPARSENESS: dict[Symbol | None, int] = {"dune": 13, "wave": 5, "hill": 5}  # small tiles to one symbol
_ZONE_COLOURS = ("#8a5a00", "#00697a", "#7a2f6b", "#4d5d16", "#9c3a1a", "#34488f")


class Band(NamedTuple):
    """Tiles to shade alike, such as those reached on one day. A tile in several bands has the first."""

    name: str
    tiles: Sequence[Tile]


class _Area(NamedTuple):
    """One value of a layer, tinted and outlined."""

    layer: NDArray[np.int32]
    value: int
    name: str
    colour: str
    tint: float
    dash: tuple[float, ...] = ()


class Ground:
    def __init__(self, view: View, bands: Sequence[Band]) -> None:
        self._view, atlas = view, view.atlas
        x, y = view.tiles
        names = {int(index): atlas.terrain_names[index] for index in np.unique(atlas.terrain[y, x])}
        self._looks = {index: palette.terrain_look(atlas, name) for index, name in names.items()}
        self._areas = self._factions() + self._zones()
        self._band = np.full(atlas.terrain.shape, NONE, np.int32)
        self._bands: list[_Area] = []
        for index, band in enumerate(bands):
            across, down = np.array(band.tiles, np.int64).reshape(-1, 2).T
            self._band[down, across] = np.where(
                self._band[down, across] == NONE, index, self._band[down, across]
            )
            self._bands.append(
                _Area(self._band, index, band.name, palette.band_colour(index, len(bands)), 0.5)
            )

    def keys(self) -> list[list[Key]]:
        atlas, terrains = self._view.atlas, {}
        for index, look in self._looks.items():
            name = atlas.terrain_names[index] or "not named"
            closed = fold(atlas.counts_as(name)) == IMPASSABLE != fold(name)
            terrains[name + f" ({IMPASSABLE})" * closed] = look
        return [
            [swatch(band.name, mix(PAPER, band.colour, 0.6), band.colour) for band in self._bands],
            [Key(name, partial(_sample, look)) for name, look in terrains.items()],
            [swatch(area.name, mix(PAPER, area.colour, 0.3), area.colour) for area in self._areas],
        ]

    def draw(self, canvas: Canvas) -> None:
        view = self._view
        if not self._looks:
            return
        canvas.image(self._painted(), CORNER)
        x, y = view.tiles
        if view.scale >= 20:
            edges = self._edges(x, y, np.arange(view.atlas.terrain.size).reshape(view.atlas.terrain.shape), 0)
            # Two tiles share each side, and run along it in opposite directions.
            once = ((edges[:, 1] - edges[:, 0]) * (1 + 0.1j)).imag > 0
            canvas.lines(edges[once], "#7f7764", 0.5)
        if view.scale >= 7:
            self._symbols(canvas)
        if view.scale >= FINEST_LINES:
            for area in self._areas + self._bands:
                inside = area.layer[y, x] == area.value
                edges = self._edges(x[inside], y[inside], area.layer, 1)
                canvas.lines(edges, area.colour, 2 if view.scale >= 7 else 1, area.dash)
        if view.scale >= 36:
            for tile in zip(x.tolist(), y.tolist(), strict=True):
                at = complex(view.tile_pixels(*tile)) - 0.35j * view.scale
                dark = sum(rgb_of(self._looks[view.atlas.terrain[tile[::-1]]].colour)) < 360
                canvas.text(view.atlas.number(tile).strip("[]"), at, 10, PAPER if dark else "#57503f")

    def label(self, labels: Labels) -> None:
        x, y = self._view.tiles
        for area in self._areas:
            inside = area.layer[y, x] == area.value
            points = self._view.tile_pixels(x[inside], y[inside])
            nearest = points[np.argsort(abs(points - points.mean()), kind="stable")]
            spots = nearest[:: 1 + len(nearest) // 150] + 0.27j * self._view.scale
            labels.among(area.name.upper(), spots.tolist(), 12, area.colour)

    def _factions(self) -> list[_Area]:
        atlas, (x, y) = self._view.atlas, self._view.tiles
        present = set(np.unique(atlas.faction[y, x]).tolist())
        return [
            _Area(atlas.faction, index, atlas.faction_name(key), palette.faction_colour(atlas, key), 0.11)
            for index, (key, faction) in enumerate(atlas.file.factions.items())
            if index in present and (self._view.secrets or not faction.hidden)
        ]

    def _zones(self) -> list[_Area]:
        atlas, (x, y) = self._view.atlas, self._view.tiles
        areas: list[_Area] = []
        present = set(np.unique(atlas.zone[y, x]).tolist())
        for index, zone in enumerate(atlas.file.zones):
            if index in present and (self._view.secrets or not zone.hidden):
                rate = (
                    f" (activity {zone.activity})" if self._view.secrets and zone.activity is not None else ""
                )
                name, colour = zone.name or f"Zone {len(areas) + 1}", _ZONE_COLOURS[len(areas) % 6]
                areas.append(_Area(atlas.zone, index, name + rate, colour, 0.12, (5, 4)))
        return areas

    def _painted(self) -> Image.Image:
        view, atlas = self._view, self._view.atlas
        looks = [self._looks.get(index, Look(PAPER)) for index in range(len(atlas.terrain_names))]
        colours = np.array([rgb_of(look.colour) for look in looks], np.float32)[atlas.terrain]
        if view.scale < 20:
            colours *= _shading(np.array([look.relief for look in looks], np.float32)[atlas.terrain])[
                ..., None
            ]
        if self._bands:
            colours += 0.45 * (np.array(rgb_of(PAPER)) - colours)
        for area in self._areas + self._bands:
            inside = area.layer == area.value
            colours[inside] += area.tint * (np.array(rgb_of(area.colour)) - colours[inside])
        if view.scale < FINEST_LINES:
            colours[atlas.roads] = rgb_of(palette.PATH_COLOURS["road"])
        table = np.vstack([colours.clip(0, 255).reshape(-1, 3), rgb_of(PAPER)]).astype(np.uint8)
        rows = []
        for top in range(0, view.height, 64):  # in strips, to bound the memory
            down = np.arange(top, min(top + 64, view.height))[:, None]
            x, y = view.tile_at(np.arange(view.width) + 1j * down + CORNER + 0.5 + 0.5j)
            rows.append(table[np.where(view.on_map(x, y), y * atlas.width + x, -1)])
        return Image.fromarray(np.vstack(rows))

    def _symbols(self, canvas: Canvas) -> None:
        view, (x, y) = self._view, self._view.tiles
        for index, look in self._looks.items():
            chosen = view.atlas.terrain[y, x] == index
            if view.scale < 20:
                chosen &= (x + 2 * y + y // 2 * (look.symbol == "dune")) % _SPARSENESS.get(
                    look.symbol, 3
                ) == 0
            size = max(view.scale * 0.17, min(view.scale * 0.42, 5))
            _draw_symbols(canvas, look, view.tile_pixels(x[chosen], y[chosen]), size)

    def _edges(
        self, x: NDArray[np.int64], y: NDArray[np.int64], layer: NDArray[np.integer], inset: float
    ) -> Points:
        """The sides of these tiles that face another value of the layer, as pairs of pixels."""
        view, sides = self._view, []
        square = view.grid == "square"
        for heading in range(0, 8, 2) if square else range(6):
            next_x, next_y = geometry.neighbour(view.grid, x, y, heading)
            beyond = layer[next_y.clip(0, view.atlas.height - 1), next_x.clip(0, view.atlas.width - 1)]
            facing = (beyond != layer[y, x]) | ~view.on_map(next_x, next_y)
            here = view.tile_pixels(x[facing], y[facing])
            out = (view.tile_pixels(next_x[facing], next_y[facing]) - here) / 2
            middle, half = here + out * (1 - inset / view.scale), out * (1j if square else 1j / np.sqrt(3))
            sides.append(np.stack([middle - half, middle + half], axis=1))
        return np.concatenate(sides)


def _shading(relief: NDArray[np.float32]) -> NDArray[np.float32]:
    """Light from the top left, in a few steps, which keeps the picture's file small."""
    padded = np.pad(relief, 2, "edge")
    slope = 2 * (padded[3:-1, 3:-1] - padded[1:-3, 1:-3]) + padded[4:, 4:] - padded[:-4, :-4]
    return np.asarray(1 + 0.035 * np.rint(slope.clip(-2, 2)), np.float32)


def _draw_symbols(canvas: Canvas, look: Look, centres: Points, size: float) -> None:
    strokes = [np.array(stroke) * size for stroke in _SYMBOLS[look.symbol]] if look.symbol else []
    colour = mix(look.colour, INK, 0.3)
    canvas.lines((at + stroke for at in centres for stroke in strokes), colour, 1 if size < 8 else 1.5)


def _sample(look: Look, canvas: Canvas, at: complex) -> None:
    swatch("", look.colour).sample(canvas, at)
    _draw_symbols(canvas, look, np.array([at]), 5.5)
