"""A map's tiles and links in a ruleset's terms."""

import math
from fractions import Fraction

from overland.limits import LIMITS, require_within
from overland.maps.atlas import IMPASSABLE, Atlas
from overland.maps.schema import SCALE, Link
from overland.maps.tiles import Reading
from overland.names import pick
from overland.rules.rulebook import Rulebook
from overland.rules.schema import exact, short

_MILES_PER_KM = Fraction(5, 8)


class Measurer:
    def __init__(self, atlas: Atlas, rules: Rulebook) -> None:
        self._atlas, self._rules, self._measure = atlas, rules, rules.ruleset.measure
        self._miles_per_unit, self.tile_length = self._measure.miles, self._measure.tile
        scale = atlas.file.scale
        if scale is None:
            return
        amount, unit = exact(scale) if isinstance(scale, float) else Fraction(0), ""
        if isinstance(scale, str) and (match := SCALE.fullmatch(scale)):
            amount = exact(match[1].replace(",", "."))
            unit = {"m": "miles", "k": "km", "d": "days"}[match[2][0].lower()]
        amount = max(amount, Fraction(1, 100))
        if self._measure.unit != "tiles":
            self.tile_length = self._in_units(amount, unit) if unit else amount
        elif unit != "days":
            self._miles_per_unit = amount * (_MILES_PER_KM if unit == "km" else 1)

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
            default_terrain=next(iter(rules.terrain)),
            tile_length=short(self.tile_length),
            barriers=frozenset(name for name, terrain in rules.terrain.items() if terrain.barrier),
            corners=self._measure.corners,
            river_terrain=self._measure.river_terrain,
            road_terrain=self._measure.road_terrain,
            rail=self._measure.rail,
            diagonal=rules.reads("diagonal"),
            from_terrain=rules.reads("from_terrain"),
        )

    def cut(self, link: Link) -> list[tuple[str, Fraction | int]]:
        if link.segments is not None:
            terrains = [self._link_terrain(link, name) for name in link.segments]
            by_terrain = isinstance(self._measure.segment, str)
            return [
                (name, short(self._segment(name) if by_terrain else self.tile_length)) for name in terrains
            ]
        terrain = self._link_terrain(link, link.terrain)
        unit = next(unit for unit in ("days", "miles", "km") if getattr(link, unit) is not None)
        # Hundredths keep the clock's ticks few, and read 0.333 as the third that was meant.
        amount = max(exact(getattr(link, unit)).limit_denominator(100), Fraction(1, 100))
        length, piece = self._in_units(amount, unit), self._segment(terrain)
        if unit == "days" and isinstance(self._measure.segment, str) and terrain != IMPASSABLE:
            length *= piece / self._segment(next(iter(self._rules.terrain)))
        count = math.ceil(length / piece)
        require_within(
            count, LIMITS.link_segments, f"segments from {link.origin} to {link.to}", "Shorten it."
        )
        last = piece if self._measure.round_up else length - piece * (count - 1)
        return [(terrain, short(piece))] * (count - 1) + [(terrain, short(last))]

    def _link_terrain(self, link: Link, name: str | None) -> str:
        if link.road and self._measure.road_terrain:
            return self._measure.road_terrain
        return next(iter(self._rules.terrain)) if name is None else self.terrain(name)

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
        converted = amount * (_MILES_PER_KM if unit == "km" else 1) / self._miles_per_unit
        if self._measure.round_up:
            return converted
        # A converted length is an estimate anyway; a sixtieth of a usual day's walk is fine enough.
        grain = self._measure.day / 60
        return max(1, round(converted / grain)) * grain
