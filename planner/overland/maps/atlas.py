"""A map file with its layers as arrays and its names resolved."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from overland.errors import OverlandError
from overland.maps.dates import Almanac, Date, no_calendar
from overland.maps.picture import PictureFile
from overland.maps.schema import NUMBERING, Link, MapFile, Place, TilePath, Zone
from overland.models import Spot, Tile
from overland.names import fold, pick

NONE = -1
IMPASSABLE = "impassable"


@dataclass(frozen=True, eq=False)
class Atlas:
    """Arrays are indexed [y, x], and are empty on a map without a grid."""

    file: MapFile
    terrain_names: list[str]
    """The GM's own names, in the legend's order."""
    terrain: NDArray[np.int32]
    """An index into `terrain_names`."""
    roads: NDArray[np.bool_]
    """The roads layer alone; roads in `paths` are in `path_tiles`."""
    faction: NDArray[np.int32]
    """An index into `file.factions`, or NONE."""
    zone: NDArray[np.int32]
    """An index into `file.zones`, or NONE."""
    path_tiles: list[list[Tile]]
    """Each of `file.paths`, with its gaps filled."""
    known: NDArray[np.bool_] | None = None
    """The tiles that the party knows. None on a map without fog."""
    picture: PictureFile | None = None
    """Where to find the file that `file.picture` names."""
    for_players: bool = False
    """Whether it holds only what the party knows."""
    pictured: NDArray[np.bool_] | None = None
    """The only tiles on which its picture may be shown. None: all of it may be."""
    days_passed: int = 0
    """Since the file's `today`, on journeys that are over."""

    @cached_property
    def width(self) -> int:
        return int(self.terrain.shape[1])

    @cached_property
    def height(self) -> int:
        return int(self.terrain.shape[0])

    @property
    def has_fog(self) -> bool:
        """Whether the party's map may have the ground wrong: it has a `known` layer, or mistakes."""
        return self.known is not None or bool(self.file.mistakes)

    @cached_property
    def almanac(self) -> Almanac | None:
        return Almanac(self.file.calendar) if self.file.calendar else None

    @cached_property
    def today(self) -> Date | None:
        return self.almanac.today + self.days_passed if self.almanac else None

    def date(self, text: str | None) -> Date | None:
        """By default today, which a map without a calendar does not have."""
        if text is not None and self.almanac is None:
            raise no_calendar(text)
        return self.almanac.read(text, self.today) if self.almanac and text is not None else self.today

    def time_of_year(self, name: str) -> str:
        """A season or a month, as the calendar spells it."""
        if self.almanac is None:
            raise no_calendar(name)
        months = (month.name for month in self.almanac.months)
        return pick(name, [*self.almanac.seasons, *months], "season or month")

    @cached_property
    def closed_times(self) -> set[str]:
        """The seasons and months in which something is closed."""
        parts: list[Link | TilePath | Zone] = [*self.file.links, *self.file.paths, *self.file.zones]
        return {name for part in parts for name in part.closed}

    @cached_property
    def _painted_zones(self) -> NDArray[np.uint32]:
        symbols = "".join(((self.file.layers and self.file.layers.zones) or "").split())
        codes = np.frombuffer(symbols.encode("utf-32-le", "replace"), np.uint32)
        return codes.reshape(self.zone.shape) if symbols else np.zeros(self.zone.shape, np.uint32)

    def zone_tiles(self, index: int) -> NDArray[np.bool_]:
        """All of a zone, with the tiles on which a later one lies."""
        zone = self.file.zones[index]
        mask = self._painted_zones == ord(zone.symbol) if zone.symbol else np.zeros_like(self.roads)
        for x, y in map(self.tile, zone.tiles):
            mask[y, x] = True
        if zone.area:
            (left, right), (top, bottom) = map(sorted, zip(*zone.area, strict=True))
            mask[top : bottom + 1, left : right + 1] = True
        return np.asarray(mask)

    @cached_property
    def places(self) -> dict[str, Place]:
        return {place.name: place for place in self.file.places}

    @cached_property
    def place_tiles(self) -> dict[str, Tile]:
        return {place.name: self.tile(place.at) for place in self.file.places if place.at is not None}

    @cached_property
    def _folded_places(self) -> dict[str, Place]:
        return {fold(place.name): place for place in reversed(self.file.places)}

    @cached_property
    def _counts_as(self) -> dict[str, str]:
        return {fold(own): ruled for own, ruled in self.file.terrains.items()}

    def counts_as(self, terrain: str) -> str:
        """The ruleset's name for one of the GM's terrains, as the file spells it."""
        return self._counts_as.get(fold(terrain), terrain)

    def faction_name(self, key: str) -> str:
        return self.file.factions[key].name or (key.replace("_", " ").title() if key.islower() else key)

    def on_paths(self, kind: str, *, secrets: bool = True) -> NDArray[np.bool_]:
        """The tiles of every road, river or railway; for roads, those of the layer too."""
        mask = self.roads.copy() if kind == "road" else np.zeros_like(self.roads)
        for path, tiles in zip(self.file.paths, self.path_tiles, strict=True):
            if path.kind == kind and (secrets or not path.hidden):
                x, y = np.array(tiles).T
                mask[y, x] = True
        return mask

    def place(self, name: str) -> Place:
        found = self.places.get(name) or self._folded_places.get(fold(name))
        return found or self.places[pick(name, self.places, "place", "unknown_place")]

    def locate(self, spot: Spot) -> Place | Tile:
        """What a name, a tile number or [x, y] stands for."""
        if isinstance(spot, str) and (fold(spot) in self._folded_places or self._numbered(spot) is None):
            return self.place(spot)
        return self.tile(spot)

    def tile(self, spot: Spot) -> Tile:
        """[x, y] or a tile number, checked to be on the map."""
        if self.file.grid is None:
            raise OverlandError("unknown_place", "This map has no tiles. Name a place instead.")
        tile = self._numbered(spot) if isinstance(spot, str) else spot
        if tile is None:
            advice = f'a number such as "{self.file.numbering}"' if self.file.numbering else "[x, y]"
            raise OverlandError("unknown_place", f'"{spot}" is not a tile. Write {advice}.')
        if not (0 <= tile[0] < self.width and 0 <= tile[1] < self.height):
            first, last = self.number((0, 0)), self.number((self.width - 1, self.height - 1))
            asked = spot if isinstance(spot, str) else list(spot)
            raise OverlandError(
                "unknown_place", f"{asked} is off the map, which runs from {first} to {last}."
            )
        return tile

    def number(self, tile: Tile) -> str:
        """A tile as the GM would write it."""
        if self.file.numbering is None:
            return f"[{tile[0]}, {tile[1]}]"
        first = _halves(self.file.numbering)
        column, row = (f"{int(half) + step:0{len(half)}d}" for half, step in zip(first, tile, strict=True))
        joined = self.file.numbering.isdigit() and len(column + row) == len(self.file.numbering)
        return column + row if joined else f"{column}.{row}"

    def _numbered(self, text: str) -> Tile | None:
        if pair := re.fullmatch(r"\[\s*(\d{1,7})\s*,\s*(\d{1,7})\s*\]", text):
            return int(pair[1]), int(pair[2])
        if self.file.numbering is None or not NUMBERING.fullmatch(text):
            return None
        (column, row), (left, top) = _halves(text), _halves(self.file.numbering)
        return int(column) - int(left), int(row) - int(top)


def _halves(number: str) -> list[str]:
    match = NUMBERING.fullmatch(number)
    return [half for half in match.groups() if half is not None] if match else []
