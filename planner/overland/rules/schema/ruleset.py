"""A whole ruleset, with its schedule, its checks and its measure of distance."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator, model_validator

from overland.limits import LIMITS
from overland.models import Flag, Model, Name, Number, Objective, Text, TimeOfDay, Whole
from overland.rules.schema.modifiers import Effect, Modifier, Quantity
from overland.rules.schema.numbers import Exact, Positive, Scalar
from overland.rules.schema.procedure import Procedure
from overland.rules.schema.properties import (
    ClimateRow,
    Mount,
    Pace,
    Properties,
    Terrain,
    Transport,
    Vehicle,
    Weather,
)
from overland.rules.schema.supplies import Carrier, Supplies
from overland.rules.schema.tables import Kind, Table


class RuleOption(Model):
    """A ruling that a GM may change, or something to know about the party. Forms are built from these."""

    about: Text
    default: Scalar | list[Name]
    choices: list[Scalar] | None = None
    choices_from: Literal["mounts", "loads", "terrain"] | None = None
    least: Number = 0
    most: Number = 1_000


def _is_not_daily(days: int) -> int:
    if days == 1:
        raise ValueError("should be 2 or more, or 0 for no days of rest")
    return days


RestEvery = Annotated[Whole, Field(ge=0, le=30), AfterValidator(_is_not_daily)]


class Schedule(Model):
    start: TimeOfDay
    hours: Annotated[Positive, Field(le=24)]
    """The usual window, over which a day's allowance is spent."""
    steps: Literal["fit", "continue", "bank"] = "fit"
    """Whether a step must fit the window, may be broken by a camp, or may use one day's saved movement."""
    pace_changes: Literal["step", "day"] = "step"
    waiting: Flag = True
    """Whether the planner may wait or camp early by choice."""
    whole_days: Flag = False
    """Arrival is at the end of the last day's window."""
    weather_changes: list[TimeOfDay] = Field(["00:00"], min_length=1, max_length=4)
    rest_every: RestEvery = 0
    """7 makes each seventh day of a trip a day of rest. 0 is never."""
    rations_at: Literal["camp", "dawn"] = "camp"


class Checks(Model):
    """When encounters are rolled for."""

    enter: Flag = False
    every_hours: Positive | None = None
    """Per full stretch of this long on the move."""
    slots: dict[Name, TimeOfDay] = Field({}, max_length=24)
    """At these times of every day, moving or not."""
    daily: Flag = False
    """One check a day, as the day's march begins, in place of all those above and the camp's."""
    camp: Flag = False
    camp_light: Literal["middle", "start"] = "middle"
    """A camp's check goes by the light in the middle of the camp, or by that in which it is made."""
    noise: Flag = False
    once_per_day: Flag = False
    """A tile is rolled for only once a day, unless the pace has `rolls_again`."""
    same_die: Flag = False
    """The die that decides whether anything happens is also read on a table that states no `dice`."""
    naturals: Flag = False
    """In a detection test, the top face always succeeds and is the best outcome, and a 1 always fails."""


class Measure(Model):
    """How the ruleset measures distance."""

    unit: Literal["tiles", "miles", "km", "days"]
    miles: Positive
    """Miles in one unit, for links and scales that are given in miles or km."""
    any_size: Flag = False
    """The game sets no size for a tile, so a map with another scale is not warned of it."""
    day: Positive
    """Units in a usual day, for links that are given in days."""
    tile: Positive = Fraction(1)
    """Units in a tile, unless the map has a scale."""
    segment: Positive | Name = Fraction(1)
    """Links are cut into pieces this long; or the terrain's attribute that says how long."""
    round_up: Flag = False
    """A link's last piece counts as a whole one."""
    movement: Name
    """What a step's cost is counted in, in the plural."""
    river_terrain: Name | None = None
    """Tiles on a river path count as this terrain."""
    road_terrain: Name | None = None
    """Tiles and links with a road count as this terrain."""
    rail: Flag = False
    corners: Flag = True
    """Whether barriers and impassable tiles block the diagonal between them."""


class Ruleset(Model):
    """A book of travel rules."""

    format: Literal[1]
    name: Name
    about: Text = ""
    extends: Name | None = None
    """A bundled ruleset, or a ruleset file beside this one. Write only what differs from it."""
    objectives: list[Objective]
    rulings: dict[Name, RuleOption] = {}
    settings: dict[Name, Scalar | list[Name]] = {}
    """Values for the rulings, where they differ from the defaults."""
    party: dict[Name, RuleOption] = {}
    schedule: Schedule
    light: dict[Name, TimeOfDay] = Field({"day": "06:00", "night": "18:00"}, min_length=1, max_length=8)
    """When each phase starts."""
    measure: Measure
    checks: Checks
    supplies: Supplies = Supplies()
    carriers: dict[Name, Carrier] = Field({}, max_length=20)
    terrain: dict[Name, Terrain] = Field(min_length=1, max_length=LIMITS.ground_kinds)
    """The first is the default for a link."""
    paces: dict[Name, Pace] = Field(min_length=1, max_length=15)
    weather: dict[Name, Weather] = Field({"clear": Weather(faces=1)}, min_length=1, max_length=24)
    """The first is assumed where the forecast ends."""
    climates: dict[Name, Annotated[list[ClimateRow], Field(min_length=1, max_length=100)]] = Field(
        {}, max_length=50
    )
    """For a map or a zone to name. Where no row fits, each weather has its own `faces`."""
    transport: dict[Name, Transport] = Field({}, max_length=50)
    """Walking, driving, and each vehicle and mount are there already, as is the train where rails count."""
    vehicles: dict[Name, Vehicle] = {}
    mounts: dict[Name, Mount] = {}
    loads: dict[Name, Properties] = {}
    """From the lightest to the heaviest. A load's `slower` comes off its bearer's speed."""
    sizes: dict[Name, Exact] = {}
    """Rations a day for a creature of each size."""
    kinds: dict[Name, Kind]
    tables: dict[Name, Table] = Field(max_length=1_000)
    modifiers: dict[Quantity, Annotated[list[Modifier], Field(max_length=200)]]
    effects: dict[Name, Effect] = Field({}, max_length=50)
    procedure: Procedure = Procedure()

    @model_validator(mode="after")
    def _checks_daily_at_one_slot(self) -> "Ruleset":
        if self.checks.daily:
            others = {"enter": False, "every_hours": None, "camp": False}
            self.checks = self.checks.model_copy(update=others | {"slots": {"Day": self.schedule.start}})
        return self

    @field_validator("tables")
    @classmethod
    def _tables_take_the_rows_that_they_are_like(cls, tables: dict[str, Table]) -> dict[str, Table]:
        """One that is another's table for the night is like its model at night."""
        nightly, filled = {table.night for table in tables.values()}, dict(tables)
        for name, table in tables.items():
            if not table.rows:
                model = tables.get(table.like or "")
                model = tables.get(model.night, model) if model and model.night and name in nightly else model
                if model is None or not model.rows:
                    raise ValueError(f'{name} is like "{table.like}", which should be a table with rows')
                filled[name] = table.with_rows_of(model)
        return filled

    @property
    def weights(self) -> dict[str, float]:
        """Of one of each supply. What is left out weighs 1."""
        own = {name: it.weight for name, it in self.supplies.kinds.items() if it.weight is not None}
        return self.procedure.weights | own
