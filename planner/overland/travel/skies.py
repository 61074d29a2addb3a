"""The weather of one trip in each part of the map: given, and then rolled on the climate's dice."""

import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from overland.costs.days.calendar import Calendar
from overland.costs.world import Map
from overland.limits import require_within
from overland.names import pick
from overland.rules.climates import weather_die
from overland.search.arrays import Longs
from overland.travel.engine.hashing import hashed_in_python as mixed
from overland.travel.engine.state import MOST_REGIONS, NONE

Zones = tuple[str, ...]


class Spell(NamedTuple):
    weather: str
    sides: int = 0
    """Of the die that gave it, if one did."""
    face: int = 0


class Region(NamedTuple):
    """Ground that has one weather."""

    forecast: list[str]
    climate: str | None
    salt: int
    """Gives a zone with a climate its own dice."""


@lru_cache(maxsize=64)
def key_of(seed: int, part: int) -> int:
    return int(np.random.SeedSequence([seed, part]).generate_state(1, np.uint64)[0]) >> 11


class Skies:
    """Without a seed nothing is rolled. With one, `spell` gives what the engine rolls in the first trial.

    `forecast` stands in for the one that the request gives for the whole map.
    """

    def __init__(
        self, world: Map, calendar: Calendar, seed: int | None, forecast: Sequence[str] | None = None
    ) -> None:
        self._calendar, self._ruleset, self._seed = calendar, world.rules.ruleset, seed
        file, self._forecast = world.atlas.file, forecast or ()
        self._months = world.atlas.almanac.months if world.atlas.almanac else []
        climates = {zone.name: zone.climate for zone in file.zones if zone.name} if seed is not None else {}
        self._climates = {
            zone: pick(climate, self._ruleset.climates, "climate")
            for zone, climate in {"": file.climate, **climates}.items()
            if climate
        }
        self.zones = [
            name
            for name in dict.fromkeys(zone.name for zone in file.zones)
            if name and calendar.runs and (name in self._climates or name in calendar.given.zones)
        ]
        """Those with weather of their own."""
        self._regions: dict[Zones, Region] = {}
        self._rolled: dict[Zones, list[Spell]] = {}
        self._by_window: dict[tuple[int, Zones], list[str]] = {}
        self._dice: dict[tuple[str | None, int, str | None], list[str]] = {}

    def own(self, zones: Zones) -> Zones:
        """Those of some ground's zones that bear on its weather."""
        return tuple(zone for zone in zones if zone in self.zones)

    def region(self, zones: Zones) -> Region:
        if zones not in self._regions:
            given = self._calendar.given.where(zones) if self._calendar.runs else []
            zone = next((it for it in reversed(zones) if it in self._climates), "")
            self._regions[zones] = Region(
                [*given, *self._forecast[len(given) :]],
                self._climates.get(zone),
                zlib.crc32(zone.encode(errors="replace")) << 20,
            )
        return self._regions[zones]

    def _die(self, climate: str | None, month: int, before: str | None) -> list[str]:
        if self._seed is None:
            return [self._calendar.given.usual]
        if (key := (climate, month, before) if climate else (None, 0, None)) not in self._dice:
            times = (self._months[month].name, self._months[month].season or "") if self._months else ()
            self._dice[key] = weather_die(self._ruleset, climate, times, before)
        return self._dice[key]

    def spell(self, number: int, zones: Zones = ()) -> Spell:
        """Spells count from 0. Each is rolled after the one before it, on which it may depend."""
        region, spells = self.region(zones := self.own(zones)), self._rolled.setdefault(zones, [])
        for at in range(len(spells), max(0, number) + 1):
            if at < len(region.forecast):
                spells.append(Spell(region.forecast[at]))
            elif self._seed is None:
                return Spell(self._calendar.given.usual)
            else:
                month = self._calendar.month_of(at // len(self._calendar.weather_changes) + 1)
                die = self._die(region.climate, month, spells[-1].weather if spells else None)
                face = mixed(mixed(key_of(self._seed, 0), 0), at + region.salt) * len(die) >> 53
                spells.append(Spell(die[face], len(die), face + 1))
        return spells[max(0, number)]

    def at(self, minute: float, zones: Zones = ()) -> Spell:
        return self.spell(self._calendar.spell_at(minute), zones)

    def in_window(self, window: int, zones: Zones) -> list[str]:
        """Each weather of a day's march, in order."""
        if (key := (window, zones)) not in self._by_window:
            opens, periods = self._calendar.opens(window), self._calendar.periods
            self._by_window[key] = [
                *dict.fromkeys(self.at(opens + after, zones).weather for after in periods)
            ]
        return self._by_window[key]

    def for_the_engine(self, grounds: Iterable[Zones]) -> "SkyTables":
        """`grounds` are the zones of each edge class."""
        keys = list(dict.fromkeys([(), *map(self.own, grounds if self.zones else ())]))
        advice = "Give fewer zones a climate or a forecast of their own."
        require_within(len(keys), MOST_REGIONS, "areas with their own weather", advice)
        regions = [self.region(key) for key in keys]
        climates = {region.climate for region in regions} if self._seed is not None else set()
        rows = [row for climate in climates if climate for row in self._ruleset.climates[climate]]
        months = range(len(self._months) if self._months and any(row.season for row in rows) else 1)
        befores = [*self._ruleset.weather, None] if any(row.after for row in rows) else [None]
        dice = [
            [[tuple(self._die(it.climate, month, before)) for before in befores] for month in months]
            for it in regions
        ]
        different = dict.fromkeys(die for region in dice for month in region for die in month)
        met = {name for names in (*different, *(it.forecast for it in regions)) for name in names}
        weathers = [name for name in self._ruleset.weather if name in met]
        number, faces, spans = {name: index for index, name in enumerate(weathers)}, list[int](), {}
        for die in different:
            spans[die] = len(faces), len(die)
            faces += [number[name] for name in die]
        columns = [index for index, name in enumerate(befores) if name is None or name in met]
        forecast = np.full((len(regions), max(len(it.forecast) for it in regions)), NONE, np.int64)
        for row, region in zip(forecast, regions, strict=True):
            row[: len(region.forecast)] = [number[name] for name in region.forecast]
        return SkyTables(
            keys,
            weathers,
            (
                forecast,
                np.array([[[spans[by[at]] for at in columns] for by in it] for it in dice], np.int64),
                np.array(faces, np.int64),
                np.array([region.salt for region in regions], np.int64),
                np.array(self._calendar.months[1:] if len(months) > 1 else [0], np.int64),
            ),
        )


class SkyTables(NamedTuple):
    regions: list[Zones]
    weathers: list[str]
    """Those that can come."""
    arrays: tuple[Longs, ...]
    """As `Game` has them, from `forecast` to `months`."""
