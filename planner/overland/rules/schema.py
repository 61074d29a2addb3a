"""The ruleset file, format 1, after `extends` is merged and "$setting" references are filled in."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from overland.limits import LIMITS
from overland.models import Flag, Model, Name, Number, Objective, OneWillDo, SomeNames, Text, TimeOfDay, Whole
from overland.names import fold
from overland.rules.notation import HIGHEST_TOTAL, Throw, one_die, table_throw
from overland.rules.procedure import Procedure
from overland.rules.supplies import MOST_SUPPLIES, Carrier, Supply

_LARGEST = 10**6


def exact(value: object) -> Fraction:
    """A number, or a fraction in quotes, without binary rounding."""
    if isinstance(value, int | float | str | Fraction) and not isinstance(value, bool):
        try:
            short = not isinstance(value, str) or (len(value) < 20 and "e" not in value.lower())
            if short and abs(number := Fraction(str(value))) <= _LARGEST:
                return number.limit_denominator(10_000)
        except (ValueError, ZeroDivisionError):
            pass
    raise ValueError('should be a number up to a million, or a fraction in quotes such as "2/3"')


def _positive(value: object) -> Fraction:
    if (number := exact(value)) <= 0:
        raise ValueError("should be more than 0")
    return number


def short(number: Fraction) -> Fraction | int:
    """A whole number as an int, which hashes and adds far faster."""
    return number.numerator if number.denominator == 1 else number


def plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


_AS_NUMBER = (PlainSerializer(plain), WithJsonSchema({"type": ["number", "string"]}))
Exact = Annotated[Fraction, PlainValidator(exact), *_AS_NUMBER]
Positive = Annotated[Fraction, PlainValidator(_positive), *_AS_NUMBER]
Scalar = Flag | Whole | Number | Name
Operand = Whole | Number | Name
Quantity = Literal[
    "allowance",  # movement per day
    "cost",  # movement spent on a step
    "speed",  # of a transport that has its own, in the ruleset's unit an hour
    "fuel",
    "forage",  # rations found on a step
    "survey",  # radius revealed on a step
    "rations",  # eaten in a day
    "rolls",  # encounter checks due
    "die",  # the die that decides whether anything happens; 0: straight to the table
    "chance",  # something happens on this or under
    "table",
    "dice",  # rolled for one check
    "keep",  # the kind to keep among them
    "dc",
    "bonus",
    "test_die",
    "extra_die",
    "testers",
    "notice",  # the party's chance, where there is no test
    "noticed",  # the other side's chance
    "success",  # the outcome of noticing
    "failure",
]
TEXT_QUANTITIES = ("table", "keep", "success", "failure")
QUANTITIES: tuple[Quantity, ...] = get_args(Quantity)
OPERATIONS = ("set", "add", "subtract", "multiply", "divide", "at_least", "at_most", "round", "forbid")


class Conditional(Model):
    when: dict[str, Any] = {}
    """All of these must hold. Each is a value, a list of values, or { below, above, at_least, not }."""
    unless: dict[str, Any] = {}
    """It does not apply if all of these hold."""


class Modifier(Conditional):
    """A condition and one operation. The operand is a number or the name of an attribute."""

    name: Name
    """Shown in the arithmetic. A house rule with the same name replaces it."""
    before: Name | None = None
    """In a house rule: the modifier to go in front of. Without it, a new modifier comes last."""
    set: Operand | None = None
    add: Operand | None = None
    subtract: Operand | None = None
    multiply: Operand | None = None
    divide: Operand | None = None
    at_least: Operand | None = None
    at_most: Operand | None = None
    round: Literal["up", "down"] | None = None
    forbid: Text | None = None
    """Why the step cannot be made."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> "Modifier":
        if sum(getattr(self, operation) is not None for operation in OPERATIONS) != 1:
            raise ValueError(f"needs exactly one of {', '.join(OPERATIONS)}")
        return self


class RuleOption(Model):
    """A ruling that a GM may change, or something to know about the party. Forms are built from these."""

    about: Text
    default: Scalar | list[Name]
    choices: list[Scalar] | None = None
    choices_from: Literal["mounts", "loads", "terrain"] | None = None
    least: Number = 0
    most: Number = 1_000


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


class Kind(Model):
    """What a table can give."""

    label: Name | None = None
    encounter: Flag = True
    hostile: Flag = False
    fought: Flag = True
    """false for a hostile kind that is no fight, such as a trap."""
    discovery: Flag = False
    lost: Flag = False


class Row(Model):
    upto: Annotated[Whole, Field(ge=0, le=HIGHEST_TOTAL)]
    """The highest roll that gives this row."""
    kind: Name | None = None
    """Without one, the kind of the row that sent the roll here."""
    table: Name | None = None
    """Roll again on this table."""
    entries: list[Text] = []
    """Things to meet, for sheets and journeys. Dice in them are rolled, and so is a [[table]]."""


class Table(Model):
    dice: Annotated[Name, AfterValidator(lambda dice: str(table_throw(dice)))] | None = None
    """Such as "2d6" or "d8+d12". Without it, the last row's `upto` is the die."""
    rows: list[Row] = Field([], max_length=1_000)
    """In rising order."""
    like: Name | None = None
    """In place of rows: the table whose dice and rows this one has."""
    entries: dict[Name, Annotated[list[Text], Field(max_length=1_000)]] = {}
    """With `like`: things to meet, by kind, for the rows that have none."""
    night: Name | None = None
    """The table to use instead at night."""

    @model_validator(mode="after")
    def _has_rows(self) -> "Table":
        if not (self.rows or self.like):
            raise ValueError("needs rows")
        self.like = None if self.rows else self.like  # A house rule may give rows to a table that had none.
        return self

    def with_rows_of(self, model: "Table") -> "Table":
        rows = [
            row
            if row.entries or row.table
            else row.model_copy(update={"entries": self.entries.get(row.kind or "", [])})
            for row in model.rows
        ]
        return self.model_copy(update={"dice": model.dice, "rows": rows})

    @property
    def throw(self) -> Throw:
        return table_throw(self.dice) if self.dice else one_die(self.rows[-1].upto)

    @property
    def stands_for(self) -> str | None:
        """The table that this one is only another name for."""
        row = self.rows[0]
        is_bare = len(self.rows) == row.upto == 1 and not (row.kind or row.entries)
        return row.table if is_bare else None


class Effect(Conditional):
    """Something to count and report, which does not change the plan."""

    per: Literal["step", "day"]
    text: Name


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


class Supplies(Model):
    """Each further key is a supply, such as [supplies.water]."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Supply] = Field(init=False)

    names: list[Name] = ["rations"]
    """Rations that need nothing more said of them. The party eats a day's worth of each."""
    can: Annotated[Whole, Field(ge=0, le=1_000)] = 0
    """Fuel in a spare can."""
    fuel_price: Exact = Fraction(0)
    hostile_fuel: Flag = True
    """Whether a hostile place, or one in hostile land, sells fuel."""
    spare_days: Annotated[Whole, Field(ge=0, le=100)] = 7
    """A plan counts on foraging up to this many days' rations beyond what the party set out with."""

    @cached_property
    def kinds(self) -> dict[str, Supply]:
        """Rations come first."""
        spelled, described = {fold(name): name for name in self.names}, self.model_extra or {}
        kinds = dict.fromkeys(self.names, Supply())
        kinds |= {spelled.get(fold(name), name): supply for name, supply in described.items()}
        return dict(sorted(kinds.items(), key=lambda item: item[1].daily is not None))

    @cached_property
    def rations(self) -> list[str]:
        return [name for name, supply in self.kinds.items() if supply.daily is None]

    @model_validator(mode="after")
    def _are_few(self) -> "Supplies":
        if len(self.kinds) > MOST_SUPPLIES:
            raise ValueError(f"should have at most {MOST_SUPPLIES} supplies")
        return self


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
