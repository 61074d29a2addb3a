"""The map file, format 1."""

import datetime
import re
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints, field_validator, model_validator

from overland.limits import LIMITS
from overland.models import (
    Flag,
    Model,
    Name,
    Number,
    OneWillDo,
    SomeNames,
    Spot,
    Text,
    Tile,
    TimeOfDay,
    Whole,
    from_fraction,
)
from overland.names import fold


def _lower_case(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _as_written(value: object) -> object:
    """TOML reads 2287-10-23 without quotes as a date of its own."""
    return value.isoformat() if isinstance(value, datetime.date) else value


AnyCase = BeforeValidator(_lower_case)
Transports = Annotated[list[Name], Field(max_length=50), OneWillDo]
DateText = Annotated[str, StringConstraints(min_length=1, max_length=700), BeforeValidator(_as_written)]
Grid = Literal["square", "hex-odd-q", "hex-even-q", "hex-odd-r", "hex-even-r"]
Stance = Literal["hostile", "neutral", "friendly"]
Symbol = Annotated[str, StringConstraints(pattern=r"^\S$")]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Length = Annotated[Number, Field(gt=0, le=100_000), BeforeValidator(from_fraction)]
Activity = Annotated[Whole, Field(ge=0, le=100)]
Coordinate = Annotated[Number, Field(ge=-1e7, le=1e7)]
Pixels = Annotated[Number, Field(ge=0.001, le=100_000)]
PICTURE_NAME = re.compile(r"[^/\\:\x00-\x1f]+\.(jpe?g|png|webp)", re.I)
SCALE = re.compile(
    r"\s*(\d{1,6}(?:[.,]\d{1,2}|\.\d{1,6})?)\s*(mi|miles?|km|kilomet(?:er|re)s?|days?)\s*", re.I
)
NUMBERING = re.compile(r"(\d\d)(\d\d)|(\d{3})(\d{3})|(-?\d{1,7})[.,](-?\d{1,7})")


def read_scale(text: str) -> tuple[float, str] | None:
    """The amount, and "miles", "km" or "days". None unless it is such a distance, and more than 0."""
    if not (found := SCALE.fullmatch(text)) or not (amount := float(found[1].replace(",", "."))):
        return None
    return amount, {"m": "miles", "k": "km", "d": "days"}[found[2][0].lower()]


class Part(Model):
    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, data: Any) -> Any:
        if isinstance(data, dict):
            lowered = {_lower_case(key): value for key, value in data.items()}
            return lowered if len(lowered) == len(data) else data
        return data


class Layers(Part):
    """One character per tile. In all but `terrain`, "." is none."""

    terrain: str
    roads: str | None = None
    factions: str | None = None
    zones: str | None = None
    known: str | None = None
    """Fog: "x" where the party knows the tile. Without this layer, it knows them all."""


class Faction(Part):
    name: Name | None = None
    """What to call it, if not by its key."""
    symbol: Symbol | None = None
    """Its character in the factions layer."""
    entrenchment: Annotated[Whole, Field(ge=-20, le=40)] = 2
    """Added to the detection DC."""
    stance: Annotated[Stance, AnyCase] = "hostile"
    table: Name | None = None
    """Its own encounter table in the ruleset."""
    colour: Colour | None = None
    hidden: Flag = False


class Place(Part):
    name: Name
    at: Spot | None = None
    """[x, y] from 0 at the top left, or the map's own tile number."""
    position: tuple[Coordinate, Coordinate] | None = None
    """Where to draw it when it has no tile."""
    fuel: Flag = False
    refills: list[Name] = Field([], max_length=20)
    """Supplies that the party fills up with here, such as ["water"] for a well."""
    hidden: Flag = False
    hostile: Flag = False
    lodging: Flag = False
    """The party can pay for bed and board here."""
    station: Flag = False
    """Trains stop here. If no place on a railway says so, they stop at all of them."""
    transport: Transports = []
    """What can be boarded, hired or left here."""
    boarding_hours: Annotated[Number, Field(ge=0, le=1_000)] | None = None
    """How long it takes to board here, if not as the rules say."""
    fuel_price: Annotated[Number, Field(ge=0, le=1_000_000)] | None = None
    """Of one fuel here, if not as the rules say."""
    junction: Flag = False
    """Only a point where links meet: it is not labelled, and routes are not named after it."""
    note: Text | None = None
    """For the GM alone."""


class Link(Part):
    """A pointcrawl path. Give `segments`, or one of `days`, `miles` and `km`."""

    name: Name | None = None
    origin: Name = Field(alias="from")
    to: Name
    segments: Annotated[list[Name], Field(min_length=1, max_length=10_000)] | None = None
    """Terrains, each priced like one tile."""
    days: Length | None = None
    miles: Length | None = None
    km: Length | None = None
    terrain: Name | None = None
    activity: Activity | None = None
    table: Name | None = None
    faction: Name | None = None
    transport: Transports = []
    """The only ones that can use it, whatever its terrain. They can be boarded and left at its ends."""
    current: Annotated[Number, Field(ge=0, le=1_000)] | None = None
    """It is a river, which flows from `from` at this speed, in the ruleset's unit an hour."""
    one_way: Flag = False
    road: Flag = False
    off_road: Flag = False
    """The party can get lost on it."""
    off_road_for: Length | None = None
    """Only this much of it, from `from` on and in its own unit, is off the road."""
    zone: Name | None = None
    """The zone whose weather it has."""
    closed: SomeNames = []
    """The seasons or months in which no step may start on it."""
    hidden: Flag = False
    rumour: Text | None = None
    """What players are told about it."""
    note: Text | None = None

    @model_validator(mode="after")
    def _has_one_length(self) -> "Link":
        if sum(length is not None for length in (self.segments, self.days, self.miles, self.km)) != 1:
            raise ValueError("give exactly one of segments, days, miles and km")
        return self

    @property
    def called(self) -> str:
        """One without a name goes by its ends."""
        return self.name or f"{self.origin} - {self.to}"


class NamedRoute(Part):
    """A route that the GM wants on offer. It works both ways."""

    name: Name
    origin: Spot = Field(alias="from")
    to: Spot
    via: list[Spot] = Field([], max_length=LIMITS.stops)
    follow: Annotated[list[Name], OneWillDo] = []
    """Paths and links to keep to."""
    rumour: Text | None = None
    hidden: Flag = False


class TilePath(Part):
    """A road, river or railway. Gaps between its tiles are filled with straight lines."""

    kind: Annotated[Literal["road", "river", "rail"], AnyCase]
    name: Name | None = None
    tiles: list[Spot] = Field(min_length=1)
    current: Annotated[Number, Field(ge=0, le=1_000)] = 0
    """A river's speed, in the ruleset's unit an hour. It flows in the order of its tiles."""
    closed: SomeNames = []
    """The seasons or months in which no step may start on it. A river's bridges stay open."""
    hidden: Flag = False

    @property
    def as_railway(self) -> str:
        """What its stretches between stations are called."""
        return self.name or "the railway"


class Zone(Part):
    """An area with its own encounters or weather. Where zones overlap, the later one holds."""

    name: Name | None = None
    symbol: Symbol | None = None
    """Its character in the zones layer."""
    tiles: list[Spot] = []
    area: tuple[Tile, Tile] | None = None
    """Two opposite corners of a rectangle."""
    activity: Activity | None = None
    table: Name | None = None
    climate: Name | None = None
    """One of the ruleset's, on which its own weather is rolled."""
    closed: SomeNames = []
    """The seasons or months in which no step may start into it."""
    hidden: Flag = False

    @model_validator(mode="after")
    def _can_be_told_of(self) -> "Zone":
        if (self.climate or self.closed) and not self.name:
            raise ValueError("needs a name, since it has a climate or closes")
        return self


class Picture(Part):
    """The GM's own picture, and where the map lies on it. Pixels count from its top left corner."""

    file: Name
    """A JPG, PNG or WebP file in the map's folder."""
    origin: tuple[Coordinate, Coordinate] | None = None
    """The pixel at the centre of tile [0, 0]; on a map without a grid, the one at position [0, 0]."""
    step: tuple[Pixels, Pixels] | None = None
    """Pixels from one column to the next, and from one row to the next; without a grid, for 1 of position.

    Without `origin` and `step` the grid covers the whole picture, and positions are pixels.
    """
    hidden: Flag = False
    """It shows secrets, so players get the drawn map instead."""

    @field_validator("file")
    @classmethod
    def _is_beside_the_map(cls, file: str) -> str:
        if not PICTURE_NAME.fullmatch(file):
            raise ValueError('should name a JPG, PNG or WebP file in the map\'s folder, such as "realm.jpg"')
        return file

    @model_validator(mode="after")
    def _is_placed_wholly(self) -> "Picture":
        if (self.origin is None) != (self.step is None):
            raise ValueError("give both origin and step, or neither")
        return self


class Mistake(Part):
    """Where the party's map is wrong, until the party sees those tiles for itself."""

    tiles: list[Spot] = Field(min_length=1, max_length=20_000)
    terrain: Name | None = None
    """What their map shows there."""
    road: Flag | None = None
    """Whether their map shows a road there."""
    place: Name | None = None
    """A place that their map puts on the first tile: one that is elsewhere, or that does not exist."""


class Month(Part):
    name: Name
    days: Annotated[Whole, Field(ge=1, le=1_000)]
    season: Name | None = None
    dawn: TimeOfDay | None = None
    dusk: TimeOfDay | None = None
    """Without these two, the light is the ruleset's."""
    leap_every: Annotated[list[Annotated[Whole, Field(ge=2, le=10_000)]], Field(max_length=4), OneWillDo] = []
    """It has a day more once in so many years. [4, 100, 400]: each 4th, but no 100th except a 400th."""

    @model_validator(mode="after")
    def _is_in_order(self) -> "Month":
        if (self.dawn is None) != (self.dusk is None):
            raise ValueError("give both dawn and dusk, or neither")
        if self.dawn and self.dusk and self.dawn.zfill(5) >= self.dusk.zfill(5):
            raise ValueError('dawn should come before dusk. Times run to "23:59"')
        if any(longer % shorter for shorter, longer in pairwise(self.leap_every)):
            raise ValueError("each number in leap_every should be a multiple of the one before it")
        return self


class MapCalendar(Part):
    """The world's own months and weekdays."""

    today: DateText | None = None
    """Day 1 of a trip that gives no date: "12 Frost", or in full, "Moonday 12 Frost 1492"."""
    months: (
        Annotated[list[Month], Field(min_length=1, max_length=100)] | Annotated[Literal["gregorian"], AnyCase]
    )
    weekdays: list[Name] = Field([], max_length=100)

    @model_validator(mode="after")
    def _has_no_name_twice(self) -> "MapCalendar":
        months = [] if isinstance(self.months, str) else [month.name for month in self.months]
        for names in (months, self.weekdays):
            folded = list(map(fold, names))
            if twice := [name for index, name in enumerate(names) if folded[index] in folded[:index]]:
                raise ValueError(f'"{twice[0]}" is used twice. Rename one')
        return self


class MapFile(Part):
    """A map: tiles, places and links, or both."""

    format: Literal[1]
    name: Name
    ruleset: Name = "wasteland"
    """A bundled ruleset, or a ruleset file beside the map."""
    about: Text | None = None
    grid: Annotated[Grid | None, AnyCase] = None
    scale: Length | Name | None = None
    """Distance per tile: "6 miles", "5 km", or a number in the ruleset's own unit."""
    numbering: Name | None = None
    """The GM's own number for the top left tile, column first: "0101", "0000" or "001.01"."""
    legend: dict[Symbol, str] = {}
    """One character per terrain. An empty name is still to be filled in."""
    terrains: dict[Name, str] = {}
    """The GM's own terrain names, each with the ruleset's terrain that it counts as."""
    colours: dict[Name, Colour] = {}
    """How to draw a terrain, by its name in the legend."""
    climate: Name | None = None
    """One of the ruleset's, on which weather is rolled. By default, the ruleset's one weather die."""
    calendar: MapCalendar | None = None
    picture: Picture | None = None
    layers: Layers | None = None
    factions: dict[Name, Faction] = {}
    places: list[Place] = Field([], max_length=LIMITS.places)
    links: list[Link] = Field([], max_length=LIMITS.links)
    routes: list[NamedRoute] = Field([], max_length=1_000)
    paths: list[TilePath] = Field([], max_length=LIMITS.links)
    zones: list[Zone] = Field([], max_length=1_000)
    mistakes: list[Mistake] = Field([], max_length=1_000)
    rules: dict[str, Any] = {}
    """House rules for this map alone, written as in a ruleset file."""

    @field_validator("format", mode="before")
    @classmethod
    def _is_not_from_the_future(cls, version: object) -> object:
        if isinstance(version, int) and version > 1:
            raise ValueError(f"format {version} needs a newer Overland; this one reads format 1")
        return version

    @field_validator("scale")
    @classmethod
    def _scale_has_a_unit(cls, scale: float | str | None) -> float | str | None:
        if isinstance(scale, str) and read_scale(scale) is None:
            raise ValueError('should be a distance such as "6 miles", "5 km" or "1 day"')
        return scale

    @field_validator("numbering")
    @classmethod
    def _numbering_is_a_tile(cls, numbering: str | None) -> str | None:
        if numbering is not None and not NUMBERING.fullmatch(numbering):
            raise ValueError('should be the number of the top left tile, such as "0101" or "001.01"')
        return numbering
