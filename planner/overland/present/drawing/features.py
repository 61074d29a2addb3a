"""What stands on the ground: roads, rivers, railways, links and places."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import partial

import numpy as np

from overland.maps import geometry
from overland.maps.schema import Link, Place
from overland.present.drawing import palette
from overland.present.drawing.canvas import Canvas, Points, box, distances_along, part_of
from overland.present.drawing.ground import FINEST_LINES
from overland.present.drawing.labels import Labels
from overland.present.drawing.legend import Key, stroke, swatch
from overland.present.drawing.palette import INK, PAPER, PATH_COLOURS, WHITE, mix
from overland.present.drawing.view import View
from overland.present.text.wording import length_of

_LINK, _SECRET = "#5d5548", "#7a3fa8"
_SECRET_DASH, _OFF_ROAD_DASH = (2, 4), (8, 4)
_PATH_NAMES = {"river": "river", "road": "road", "rail": "railway"}
_PIXELS_TO_A_LABEL = 9000
_MOST_DETAILED_LINKS = 300


class Features:
    def __init__(self, view: View) -> None:
        self._view, atlas = view, view.atlas
        lines = (view.tile_pixels(*np.array(tiles).T) for tiles in atlas.path_tiles)
        self._paths = [
            (path, _rounded(line) if view.scale >= FINEST_LINES else line)
            for path, line in zip(atlas.file.paths, lines, strict=True)
            if (view.secrets or not path.hidden) and view.shows(line, view.scale).any()
        ]
        self._radius = 2.5 if len(view.places) > 400 else min(max(view.scale * 0.3, 4.5), 7)
        self._radius = self._radius if atlas.file.grid or len(view.places) > 400 else 7
        self._most_labels = max(40, view.width * view.height // _PIXELS_TO_A_LABEL)
        self._detailed = len(view.links) <= _MOST_DETAILED_LINKS

    def keys(self) -> list[Key]:
        view = self._view
        has_roads = view.atlas.roads.any() or (
            not self._detailed and any(link.road for link, _ in view.links)
        )
        kinds = {path.kind for path, _ in self._paths} | ({"road"} if has_roads else set())
        keys = [Key(name, partial(_path_sample, kind)) for kind, name in _PATH_NAMES.items() if kind in kinds]
        styles = {self._link_style(link) for link, _ in view.links}
        styles |= {("hidden way", _SECRET, _SECRET_DASH) for path, _ in self._paths if path.hidden}
        keys += [stroke(name, colour, 2, dash) for name, colour, dash in sorted(styles)]
        marks = sorted({_kind(place) for place, _ in view.places})
        return keys + [Key(kind, partial(_marker, kind, 5.5), 14) for kind in marks]

    def link_terrains(self) -> list[Key]:
        """The terrains that links show and tiles do not."""
        atlas, links = self._view.atlas, self._view.links
        names = {name for link, _ in links for name in _terrains(link)} - set(atlas.terrain_names)
        return [swatch(name, palette.terrain_colour(atlas, name)) for name in sorted(names)]

    def draw_ways(self, canvas: Canvas) -> None:
        view = self._view
        width = min(max(view.scale * 0.16, 1), 3.5)
        for kind in _PATH_NAMES:
            lines = [line for path, line in self._paths if path.kind == kind and not path.hidden]
            _draw_paths(canvas, kind, lines + (self._road_layer() if kind == "road" else []), width)
        canvas.lines([line for path, line in self._paths if path.hidden], _SECRET, 2, _SECRET_DASH)
        for link, line in view.links if self._detailed else []:
            along, terrains = distances_along(line), _terrains(link)
            for index, terrain in enumerate(terrains):
                start, end = along[-1] * index / len(terrains), along[-1] * (index + 1) / len(terrains)
                colour = palette.terrain_colour(view.atlas, terrain)
                band = 6 if view.atlas.file.grid else 14
                canvas.lines([part_of(line, along, start, max(start, end - 2))], colour, band)
        if not (self._detailed or view.atlas.file.grid):
            self._draw_mesh(canvas)
        styled: dict[tuple[str, str, tuple[int, ...]], list[Points]] = {}
        for link, line in view.links:
            styled.setdefault(self._link_style(link), []).append(line)
        for (_, colour, dash), lines in styled.items():
            canvas.lines(lines, colour, 2 if self._detailed else 1, dash)
        if not self._detailed:
            _draw_paths(
                canvas, "road", [line for link, line in view.links if link.road and not link.hidden], 2.5
            )
        canvas.shapes([arrowhead(line, 0.7, 8) for link, line in view.links if link.one_way], _LINK, PAPER)

    def _draw_mesh(self, canvas: Canvas) -> None:
        """Many links, each as a band so wide that together they colour the land."""
        links, bands = self._view.links, defaultdict[str, list[Points]](list)
        usual = float(np.median([distances_along(line)[-1] for _, line in links]))
        for link, line in links:
            for terrain in _terrains(link)[:1]:
                bands[terrain].append(line)
        for terrain, lines in bands.items():
            canvas.lines(
                lines, palette.terrain_colour(self._view.atlas, terrain), min(max(0.6 * usual, 2), 24)
            )

    def draw_places(self, canvas: Canvas, labels: Labels) -> None:
        for place, at in self._view.places:
            _marker(_kind(place), self._radius, canvas, at)
            labels.reserve(at, self._radius - 1)
        ways = [*self._view.links, *self._paths]
        for _, line in ways if len(ways) <= _MOST_DETAILED_LINKS else []:
            labels.avoid(line)

    def label_places(self, labels: Labels, first: Collection[complex]) -> None:
        """Where there is no room for all, those at `first` are named, then towns."""
        # A file often lists its places from top to bottom; the checksum spreads those that are named.
        ranked = sorted(
            self._view.places,
            key=lambda it: (
                it[1] not in first,
                not (it[0].fuel or it[0].lodging),
                zlib.crc32(it[0].name.encode()),
            ),
        )
        size = 11 if len(ranked) > 150 else 13 if len(ranked) > 40 else 14
        for place, at in ranked[: self._most_labels]:
            end = at in first
            gap = max(self._radius, 10 * end) + 4
            labels.beside(place.name, at, gap, size + 2 * end, _SECRET if place.hidden else INK)

    def label_ways(self, labels: Labels) -> None:
        written: Counter[str] = Counter()
        for path, line in self._paths if len(self._view.places) <= self._most_labels else []:
            shown = line[self._view.shows(line)]
            if path.name and len(shown) > 1 and not written[path.name] and len(written) < self._most_labels:
                colour = mix(PATH_COLOURS[path.kind], INK, 0.25)
                written[path.name] += labels.among(path.name, _spots(shown, 10), 11, colour)
        for link, line in self._view.links if self._detailed else []:
            text = ", ".join(filter(None, (link.name, length_of(link))))
            if text:
                labels.among(text, _spots(line, 17), 12, _SECRET if link.hidden else _LINK)

    def _link_style(self, link: Link) -> tuple[str, str, tuple[int, ...]]:
        atlas = self._view.atlas
        if link.hidden or atlas.places[link.origin].hidden or atlas.places[link.to].hidden:
            return "hidden way", _SECRET, _SECRET_DASH
        dash = _OFF_ROAD_DASH if link.off_road else ()
        if link.faction and (self._view.secrets or not atlas.file.factions[link.faction].hidden):
            name = f"{'off-road, ' * link.off_road}held by {atlas.faction_name(link.faction)}"
            return name, palette.faction_colour(atlas, link.faction), dash
        return "off-road" if link.off_road else "path", _LINK, dash

    def _road_layer(self) -> list[Points]:
        view, roads = self._view, self._view.atlas.roads
        if view.scale < FINEST_LINES or not roads.any():
            return []
        x, y = view.tiles
        x, y = x[roads[y, x]], y[roads[y, x]]
        padded, here = np.pad(view.atlas.on_paths("road", secrets=view.secrets), 1), view.tile_pixels(x, y)
        count, lines = len(geometry.headings(view.grid)), []
        alone = np.ones(len(x), bool)
        for heading in range(count):
            next_x, next_y = geometry.neighbour(view.grid, x, y, heading)
            joined = padded[next_y + 1, next_x + 1]
            if view.grid == "square" and heading % 2:  # no short cut across a corner that the road turns
                joined &= ~padded[y + 1, next_x + 1] & ~padded[next_y + 1, x + 1]
            alone &= ~joined
            if heading >= count // 2:  # the layer's own tile on that side has drawn this line
                joined &= ~np.pad(roads, 1)[next_y + 1, next_x + 1]
            lines += list(np.stack([here, view.tile_pixels(next_x, next_y)], axis=1)[joined])
        return lines + [np.array([-0.3, 0.3]) * view.scale + at for at in here[alone]]


def arrowhead(line: Points, share: float, size: float) -> Points:
    along = distances_along(line)
    behind, at, ahead = np.interp(share * along[-1] + np.array([-size, 0, size]), along, line)
    heading = np.exp(1j * np.angle(ahead - behind))
    return np.asarray(at + heading * size * np.array([1, -0.8 + 0.8j, -0.35, -0.8 - 0.8j]))


def _rounded(line: Points) -> Points:
    """The line with its corners cut, which stays inside its tiles."""
    if len(line) < 3:
        return line if len(line) == 2 else line + np.array([-2, 2])
    turns = np.flatnonzero(abs(np.diff(line, 2)) > 1e-6) + 1
    cuts = line[turns, None] + 0.3 * (
        np.stack([line[turns - 1], line[turns + 1]], axis=1) - line[turns, None]
    )
    return np.concatenate([line[:1], cuts.ravel(), line[-1:]])


def _spots(line: Points, gap: float) -> list[complex]:
    """Places for a label beside a line, from its middle outwards."""
    along = distances_along(line)
    points = np.interp(np.array([0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8]) * along[-1], along, line)
    return [complex(point) + side * gap for point in points for side in (-1j, 1j, -2, 2, 0)]


def _terrains(link: Link) -> list[str]:
    terrains = link.segments or ([link.terrain] if link.terrain else [])
    return terrains[:: 1 + len(terrains) // 60]


def _draw_paths(canvas: Canvas, kind: str, lines: list[Points], width: float) -> None:
    canvas.lines(lines, PATH_COLOURS[kind], width * (1 if kind == "road" else 1.3))
    if kind == "rail":
        canvas.lines(lines, WHITE, width * 0.6, (6, 6))


def _path_sample(kind: str, canvas: Canvas, at: complex) -> None:
    _draw_paths(canvas, kind, [np.array([at - 12, at + 12])], 2.5)


def _kind(place: Place) -> str:
    flags = {"hidden place": place.hidden, "hostile place": place.hostile, "fuel": place.fuel}
    flags |= {"station with lodging": place.station and place.lodging}
    flags |= {"station": place.station, "lodging": place.lodging}
    return next((kind for kind, holds in flags.items() if holds), "place")


def _marker(kind: str, radius: float, canvas: Canvas, at: complex) -> None:
    if kind == "hostile place":
        canvas.shapes([at + radius * 1.35 * np.array([1, 1j, -1, -1j])], "#b3262a", INK)
    elif kind == "fuel":
        canvas.shapes([box(at - radius * (1 + 1j), radius * (2 + 2j))], "#ffc933", INK)
    elif "lodging" in kind:
        canvas.shapes(
            [at + radius * np.array([-1.3j, 1.1 - 0.2j, 1 + 1j, -1 + 1j, -1.1 - 0.2j])], "#ffc933", INK
        )
    elif kind == "hidden place":
        canvas.disc(at, radius, "#dcc8ee", _SECRET)
    else:
        canvas.disc(at, radius, WHITE, INK)
    if "station" in kind:
        canvas.disc(at, radius * 0.35, INK, INK)
