"""A map's tiles and links in a ruleset's terms."""

import math
from fractions import Fraction

from overland.limits import LIMITS, require_within
from overland.maps.atlas import IMPASSABLE, Atlas
from overland.maps.graph import Segment
from overland.maps.schema import Link, read_scale
from overland.maps.tiles import Reading
from overland.names import fold, pick
from overland.rules.rulebook import Rulebook
from overland.rules.schema.numbers import exact, short
from overland.rules.transport import RAIL, RIVER

_MILES_IN = {"miles": Fraction(1), "km": Fraction(1_000_000, 1_609_344)}
_CLOSE_ENOUGH = 0.0005


class Measurer:
    """Distances are told in `unit`, of which `per_unit` make one of the ruleset's."""

    def __init__(self, atlas: Atlas, rules: Rulebook) -> None:
        self._atlas, self._rules, self._measure = atlas, rules, (measure := rules.ruleset.measure)
        self._tables = {fold(name): name for name in rules.ruleset.tables}
        self._miles_per_unit, self.tile_length = _MILES_IN.get(measure.unit, measure.miles), measure.tile
        pieces = {None: "segments", "square": "tiles"}.get(atlas.file.grid, "hexes")
        self.unit, self.per_unit = pieces if measure.unit == "tiles" else measure.unit, 1.0
        self.warnings: list[str] = []
        if (scale := atlas.file.scale) is None:
            return
        amount, unit = exact(scale) if isinstance(scale, float) else Fraction(0), ""
        if isinstance(scale, str) and (read := read_scale(scale)):
            amount, unit = exact(read[0]), read[1]
        amount = max(amount, Fraction(1, 10_000))
        if measure.unit != "tiles":
            self.tile_length = self._in_units(amount, unit or measure.unit)
        else:
            unit = unit or "miles"
            if not measure.any_size and abs(self._in_units(amount, unit) - 1) > 0.05:
                self.warnings.append(
                    f"The {rules.ruleset.name} rules count {pieces}, whatever their size. So the map's scale "
                    f"({scale}) gives distances, and changes no travel time."
                )
            self._miles_per_unit = amount * _MILES_IN[unit] if unit in _MILES_IN else measure.miles
        self.unit, self.per_unit = unit or measure.unit, float(amount / self.tile_length)

    def terrain(self, name: str) -> str:
        """The ruleset's terrain for one of the map's."""
        return pick(self._atlas.counts_as(name), [*self._rules.terrain, IMPASSABLE], "terrain", "invalid_map")

    def reading(self) -> Reading:
        rules, used = self._rules, set(self._atlas.terrain.ravel().tolist())
        return Reading(
            terrain=[
                self.terrain(name) if index in used else IMPASSABLE
                for index, name in enumerate(self._atlas.terrain_names)
            ],
            tables=[
                self.table_of(name) if index in used else None
                for index, name in enumerate(self._atlas.terrain_names)
            ],
            default_terrain=next(iter(rules.terrain)),
            tile_length=short(self.tile_length),
            barriers=frozenset(name for name, terrain in rules.terrain.items() if terrain.barrier),
            corners=self._measure.corners,
            river_terrain=self._measure.river_terrain,
            river_table=self._measure.river_terrain and self.table_of(self._measure.river_terrain),
            road_terrain=self._measure.road_terrain,
            rail=any(RAIL in (it.ground or ()) for it in rules.transport.values()),
            boats=any(RIVER in (it.ground or ()) for it in rules.transport.values()),
            diagonal=rules.reads("diagonal"),
            from_terrain=rules.reads("from_terrain"),
        )

    def table_of(self, name: str) -> str | None:
        """A table with a terrain's name is that terrain's, the GM's own name first."""
        ruled = self.terrain(name)
        own = self._tables.get(fold(name)) if fold(name) != fold(ruled) else None
        given = self._rules.terrain[ruled].table if ruled != IMPASSABLE else None
        return own or given or self._tables.get(fold(ruled))

    def cut(self, link: Link) -> list[Segment]:
        first = next(iter(self._rules.terrain))
        road = self._measure.road_terrain if link.road else None
        if link.segments is not None:
            names, by_terrain = link.segments, isinstance(self._measure.segment, str)
            terrains = [road or self.terrain(name) for name in names]
            lengths = [self._segment(name) if by_terrain else self.tile_length for name in terrains]
            amount, length = Fraction(len(names)), sum(lengths, Fraction(0))
        else:
            terrain = road or self.terrain(link.terrain or first)
            unit = next(unit for unit in ("days", "miles", "km") if getattr(link, unit) is not None)
            # Hundredths keep the clock's ticks few, and read 0.333 as the third that was meant.
            amount = max(exact(getattr(link, unit)).limit_denominator(100), Fraction(1, 100))
            length, piece = self._in_units(amount, unit), self._segment(terrain)
            if unit == "days" and isinstance(self._measure.segment, str) and terrain != IMPASSABLE:
                length *= piece / self._segment(first)
            count, ends = math.ceil(length / piece), f"{link.origin} to {link.to}"
            require_within(count, LIMITS.link_segments, f"segments from {ends}", "Shorten it.")
            names, terrains = [link.terrain or terrain] * count, [terrain] * count
            lengths = [piece] * (count - 1) + [
                piece if self._measure.round_up else length - piece * (count - 1)
            ]
        true_share, tables = float(length / sum(lengths)), {name: self.table_of(name) for name in set(names)}
        astray = len(lengths) * (link.off_road if link.off_road_for is None else link.off_road_for / amount)
        return [
            Segment(terrain, short(piece), float(piece) * true_share, tables[name], number + 0.5 < astray)
            for number, (name, terrain, piece) in enumerate(zip(names, terrains, lengths, strict=True))
        ]

    def _segment(self, terrain: str) -> Fraction:
        segment = self._measure.segment
        if isinstance(segment, Fraction):
            return segment
        return (
            self.tile_length
            if terrain == IMPASSABLE
            else exact(getattr(self._rules.terrain[terrain], segment))
        )

    def _in_units(self, amount: Fraction, unit: str) -> Fraction:
        if unit == self._measure.unit:
            return amount
        if unit == "days":
            return amount * self._measure.day
        return amount * _simplest(_MILES_IN[unit] / self._miles_per_unit)


def _simplest(factor: Fraction) -> Fraction:
    """A close fraction in small numbers, since the clock must divide every step into whole ticks."""
    tries = (factor.limit_denominator(2**power) for power in range(40))
    return next(simple for simple in tries if abs(simple / factor - 1) < _CLOSE_ENOUGH)
