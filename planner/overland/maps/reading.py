"""From the text of a map file to an atlas, finding each fault by its line, or its row and column."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.maps.atlas import NONE, Atlas
from overland.maps.schema import MapFile
from overland.models import Location, Tile
from overland.names import fold, pick
from overland.tomlfile import Fault, TomlFile

_UNKNOWN = -2


class Faults(list[Fault]):
    @contextmanager
    def at(self, *location: int | str) -> Iterator[None]:
        """Note a refusal as a fault of this key, and go on."""
        try:
            yield
        except OverlandError as error:
            if error.code == "too_large":
                raise
            self.append((location, error.detail))


class _WithRows(TomlFile):
    """A parsed map file that can also say on which line a row of a layer stands."""

    def __init__(self, source: TomlFile) -> None:
        vars(self).update(vars(source))

    def line_of(self, at: Location) -> int | None:
        line = super().line_of(at)
        if line is None or len(at) != 3 or at[0] != "layers" or not isinstance(row := at[2], int):
            return line
        opening, *rest = self.text.split("\n")[line - 1 :]
        _, quotes, after = opening.replace('"""', "'''").partition("'''")
        rows = [number for number, text in enumerate([after, *rest], line) if text.strip()]
        return rows[row] if quotes and row < len(rows) else line


def read_atlas(source: TomlFile) -> Atlas:
    faults = Faults()
    atlas = atlas_of(source.validate(MapFile, source.data), faults)
    if faults:
        raise _WithRows(source).refusal(faults)
    return atlas


def atlas_of(file: MapFile, faults: Faults) -> Atlas:
    atlas = _with_layers(file, faults)
    if not faults:
        _check_places(atlas, faults)
        _draw_paths_and_zones(atlas, faults)
        with faults.at("calendar", "today"):
            atlas.date(None)
    if not faults:
        _check_links_and_routes(atlas, faults)
        _check_closing_times(atlas, faults)
    return atlas


def _with_layers(file: MapFile, faults: Faults) -> Atlas:
    if (file.grid is None) != (file.layers is None):
        missing = "grid" if file.grid is None else "layers"
        faults.append(((missing,), 'is missing. A map of tiles needs both grid = "..." and [layers].'))
    if file.layers is None and not file.places:
        faults.append(((), "the map is empty. Add [layers] or [[places]]."))
    symbols = {symbol: index for index, symbol in enumerate(file.legend)}
    terrain = _layer(file, "terrain", symbols, None, faults)
    roads = _layer(file, "roads", {".": 0, **dict.fromkeys("=-|/\\+#", 1)}, terrain.shape, faults)
    owners = {key: faction.symbol for key, faction in file.factions.items()}
    faction = _layer(file, "factions", _symbols("factions", owners, faults), terrain.shape, faults)
    zones = dict(enumerate(zone.symbol for zone in file.zones))
    zone = _layer(file, "zones", _symbols("zones", zones, faults), terrain.shape, faults)
    known = None
    if file.layers and (file.layers.known or "").strip():
        known = _layer(file, "known", {".": 0, "x": 1, "X": 1}, terrain.shape, faults) > 0
    names = [name.strip() for name in file.legend.values()]
    return Atlas(file, names, terrain, roads > 0, faction, zone, [], known=known)


def _symbols(
    section: str, owners: Mapping[str, str | None] | Mapping[int, str | None], faults: Faults
) -> dict[str, int]:
    symbols = {".": NONE}
    entries: list[tuple[int | str, str | None]] = [*owners.items()]
    for index, (key, symbol) in enumerate(entries):
        if symbol in symbols:
            faults.append(((section, key, "symbol"), f'"{symbol}" is taken. Give it a character of its own.'))
        elif symbol is not None:
            symbols[symbol] = index
    return symbols


def _layer(
    file: MapFile, name: str, symbols: dict[str, int], shape: tuple[int, ...] | None, faults: Faults
) -> NDArray[np.int32]:
    at: Location = ("layers", name)
    text = getattr(file.layers, name, None) or ""
    rows = [row for line in text.splitlines() if (row := "".join(line.split()))]
    require_within(sum(map(len, rows)), LIMITS.tiles, "tiles", "Crop the map, or use larger tiles.")
    blank = np.full(shape or (0, 0), NONE, np.int32)
    if not rows:
        if file.layers and shape is None:
            faults.append((at, "has no tiles."))
        return blank
    if shape == (0, 0):
        return blank
    height, width = shape or (len(rows), int(np.bincount([len(row) for row in rows]).argmax()))
    ragged = [(y, len(row)) for y, row in enumerate(rows) if len(row) != width]
    faults.extend(
        ((*at, y), f"row {y + 1} has {length} tiles, and should have {width}.") for y, length in ragged
    )
    if len(rows) != height:
        faults.append((at, f"has {len(rows)} rows, and the terrain has {height}."))
    if ragged or len(rows) != height:
        return blank
    codes = np.frombuffer("".join(rows).encode("utf-32-le", "replace"), np.uint32)
    marks, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
    meanings = [symbols.get(chr(mark), _UNKNOWN) for mark in marks]
    for mark, index, meaning in zip(marks, first, meanings, strict=True):
        if meaning == _UNKNOWN:
            y, x = divmod(int(index), width)
            advice = "Add it to [legend]" if shape is None else f"Use one of {' '.join(symbols)}"
            where = f"row {y + 1}, column {x + 1} (tile [{x}, {y}])"
            faults.append(((*at, y), f'{where} has "{chr(mark)}", which means nothing here. {advice}.'))
    return np.array(meanings, np.int32)[inverse].reshape(height, width)


def _check_places(atlas: Atlas, faults: Faults) -> None:
    seen = set()
    for index, place in enumerate(atlas.file.places):
        if fold(place.name) in seen:
            faults.append((("places", index, "name"), f'"{place.name}" is used twice. Rename one.'))
        seen.add(fold(place.name))
        if place.at is not None:
            with faults.at("places", index, "at"):
                atlas.tile(place.at)


def _draw_paths_and_zones(atlas: Atlas, faults: Faults) -> None:
    grid, drawn = atlas.file.grid or "square", 0
    advice = "Draw fewer or shorter ones."
    for index, path in enumerate(atlas.file.paths):
        tiles: list[Tile] = []
        with faults.at("paths", index, "tiles"):
            waypoints = [atlas.tile(tile) for tile in path.tiles]
            drawn += sum(geometry.distance(grid, *start, end) for start, end in pairwise(waypoints))
            require_within(drawn, LIMITS.path_tiles, "tiles of path", advice)
            tiles.append(waypoints[0])
            for start, end in pairwise(waypoints):
                tiles += geometry.line(grid, start, end, (atlas.width, atlas.height))
        atlas.path_tiles.append(tiles)
    for index, zone in enumerate(atlas.file.zones):
        with faults.at("zones", index):
            for x, y in map(atlas.tile, zone.tiles):
                atlas.zone[y, x] = index
            if zone.area:
                (left, right), (top, bottom) = map(sorted, zip(*map(atlas.tile, zone.area), strict=True))
                atlas.zone[top : bottom + 1, left : right + 1] = index


def _check_links_and_routes(atlas: Atlas, faults: Faults) -> None:
    file = atlas.file
    for index, link in enumerate(file.links):
        with faults.at("links", index, "from"):
            link.origin = atlas.place(link.origin).name
        with faults.at("links", index, "to"):
            link.to = atlas.place(link.to).name
        if link.faction is not None:
            with faults.at("links", index, "faction"):
                link.faction = pick(link.faction, file.factions, "faction")
        if link.zone is not None:
            with faults.at("links", index, "zone"):
                link.zone = pick(link.zone, (zone.name for zone in file.zones if zone.name), "zone")
    for index, mistake in enumerate(file.mistakes):
        with faults.at("mistakes", index, "tiles"):
            for spot in mistake.tiles:
                atlas.tile(spot)
        real = (name for name in atlas.places if fold(name) == fold(mistake.place or ""))
        mistake.place = next(real, mistake.place)
    ways = [
        name for name in (*(path.name for path in file.paths), *(link.name for link in file.links)) if name
    ]
    for index, route in enumerate(file.routes):
        for key, spots in (("from", [route.origin]), ("via", route.via), ("to", [route.to])):
            with faults.at("routes", index, key):
                for spot in spots:
                    atlas.locate(spot)
        with faults.at("routes", index, "follow"):
            route.follow = [pick(name, ways, "path or link") for name in route.follow]


def _check_closing_times(atlas: Atlas, faults: Faults) -> None:
    for section in ("links", "paths", "zones"):
        for index, part in enumerate(getattr(atlas.file, section)):
            with faults.at(section, index, "closed"):
                part.closed[:] = [atlas.time_of_year(name) for name in part.closed]
