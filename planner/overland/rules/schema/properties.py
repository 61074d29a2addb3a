"""What a ruleset lists by name: terrains, paces, weather, and the ways of travelling."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from overland.models import Flag, Model, Name, Number, OneWillDo, SomeNames, Text, TimeOfDay, Whole
from overland.rules.schema.numbers import Exact, Positive, Scalar


class Properties(Model):
    """A terrain, pace, weather or load. Its further keys are attributes that modifiers can read."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Scalar] = Field(init=False)

    about: Text | None = None
    like: Name | None = None
    """In a house rule: start from this other entry."""


class Terrain(Properties):
    barrier: Flag = False
    """No diagonal squeezes between two such tiles."""
    table: Name | None = None
    sight: Annotated[Whole, Field(ge=0, le=20)] | None = None
    """How many tiles around a party uncovers from here, on a map with fog. By default, 1."""


class Pace(Properties):
    vehicle: Flag = False
    default: Flag = False
    """Used when a request names no pace."""
    forages: Flag = False
    """Also offered to the planner when the party's rations are given."""
    rolls_again: Flag = False
    """It rolls for a tile that has already had its roll that day."""


class Weather(Properties):
    faces: Annotated[Whole, Field(ge=0, le=1_000)] = 0
    """How many faces of the weather die give it."""
    shelter: Flag = False
    """The party may sit it out or push on. Sheets and journeys say what each would come to."""


class ClimateRow(Model):
    """A weather die, and when it is rolled. Of a climate's rows, the last that fits holds."""

    season: SomeNames = []
    """Seasons or months. By default, all year."""
    after: SomeNames = []
    """The weather before, so that a storm can last. By default, any."""
    faces: dict[Name, Annotated[Whole, Field(ge=0, le=1_000)]] = Field(max_length=24)
    """How many faces of the die give each weather."""


class Vehicle(Properties):
    tank: Annotated[Whole, Field(ge=1, le=30_000)] | None = None
    paces: list[Name] | None = None
    cargo: Annotated[Number, Field(ge=0, le=10**6)] | None = None
    """The weight of supplies that it takes, where the rules' carriers count it."""


class Transport(Properties):
    """A way of travelling. It goes at its own `speed`, or else at the ruleset's paces."""

    speed: Positive | Annotated[dict[Name, Positive], Field(min_length=1)] | None = None
    """In the ruleset's unit an hour. A table gives one for each ground, and the first that fits holds."""
    paces: SomeNames | None = None
    """By default, those of walkers."""
    ground: SomeNames | None = None
    """Terrains, "road", "river", "rail" or "anywhere". By default, wherever the party could walk."""
    hours: Annotated[Positive, Field(ge=0.25, le=24)] | None = None
    """Its own daily window, in which the party is carried and does not march. At 24 it makes no camps."""
    start: TimeOfDay | None = None
    """When the daily window opens, on a trip that starts with it."""
    fuel: Annotated[Whole, Field(ge=0, le=10_000)] = 0
    """Burned for each tile or segment."""
    tank: Annotated[Whole, Field(ge=1, le=30_000)] | None = None
    checks: list[Literal["enter", "interval", "slot", "camp", "place", "noise"]] | None = None
    """Which of the ruleset's encounter checks it makes. By default, all."""
    table: Name | None = None
    """Rolled on in place of the terrain's."""
    activity: Annotated[Whole, Field(ge=0, le=100)] | None = None
    """Its encounter rate, where no zone or link gives one."""
    taken_up: Literal["anywhere", "where_listed"] = "where_listed"
    left: Literal["anywhere", "where_listed"] = "anywhere"
    """A vessel is left only at a place that lists it."""
    boarding_hours: Annotated[Exact, Field(ge=0, le=1_000)] = Fraction(0)
    departs: Annotated[list[TimeOfDay], OneWillDo] = Field([], max_length=6)
    """The only times at which it can be boarded."""
    days: Annotated[list[Name | Annotated[Whole, Field(ge=1, le=1_000)]], OneWillDo] = Field(
        [], max_length=31
    )
    """The only weekdays, or days of the month, on which it can be boarded."""


class Mount(Model):
    about: Text | None = None
    speed: Annotated[Whole, Field(ge=1, le=100)]
    swim: Annotated[Whole, Field(ge=0, le=100)] = 0
    fly: Annotated[Whole, Field(ge=0, le=100)] = 0
    size: Name | None = None
    """Without one, it feeds itself."""
    naturewalk: list[Name] = []
    carries: Annotated[Whole, Field(ge=0, le=100)] = 0
    """How much of a load's `slower` it takes on itself."""
