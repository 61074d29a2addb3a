"""A journey as it is stored, format 1: plain facts that outlast edits to the map and changes to the engine.

Times are minutes from the midnight before day 1.
"""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator, model_validator

from overland.costs.days.calendar import day_of, moment_text
from overland.costs.request import Stop, Travel, Vehicle
from overland.limits import LIMITS
from overland.models import Flag, Model, Name, Number, Spot, Whole

Minute = Annotated[Number, Field(ge=-1440, le=LIMITS.trip_days * 2 * 1440)]
Count = Annotated[Whole, Field(ge=0, le=10**9)]
Amount = Annotated[Number, Field(ge=0, le=10**12)]
Words = Annotated[str, StringConstraints(max_length=100_000)]
Tag = Annotated[str, StringConstraints(pattern=r"^(-?[0-9]{1,6} |interval |arrive$)", max_length=500)]
LineKind = Literal[
    "start",
    "day",
    "step",
    "halt",
    "check",
    "test",
    "camp",
    "refuel",
    "found",
    "lost",
    "change",
    "transfer",
    "arrive",
]


class Passage(Model):
    """One direction of a link or a railway."""

    name: Words
    origin: Spot = Field(alias="from")
    to: Spot
    twin: Count = 0
    """How many with the same name and ends come before it in the map."""


class Midway(Model):
    along: Passage
    segment: Count
    """How many lie behind the party."""
    segments: Annotated[Count, Field(ge=1)]


Where = Spot | Midway


class Stride(Model):
    """One step of a way, or some hours spent in place of one."""

    to: Where | None = None
    along: Passage | None = None
    pace: Name
    transport: Name | None = None
    """By default, that of the stride before."""
    boarding: Annotated[Number, Field(ge=0, le=1_000)] | None = None
    """If it begins with taking up that transport, the hours that this takes."""
    not_before: Minute | None = None
    hours: Annotated[Number, Field(gt=0, le=100_000)] | None = None
    noise: Annotated[Whole, Field(ge=0, le=100)] = 0
    stop: Stop | None = None
    """The stop of the trip that it completes."""
    astray: Flag = False
    """Hours in which the party believes that it is making a step."""

    @model_validator(mode="after")
    def _moves_or_stays(self) -> "Stride":
        if (self.to is None) == (self.hours is None):
            raise ValueError("give exactly one of to and hours")
        return self


class Face(Model):
    sides: Count
    face: Count


class Encounter(Model):
    table: Words
    kind: Words
    label: Words
    faction: Words | None = None
    entry: Words | None = None
    dice: list[Face]


class CheckMade(Encounter):
    trigger: Words
    slot: Words | None = None
    between: tuple[Where, Where]
    """The step that it belongs to."""
    encounter: Flag
    hostile: Flag
    dc: Whole | None = None
    detection: Words
    detection_dice: list[Face]
    typed: Flag = False
    risk: Amount
    exposes: Flag = False
    prepared: Count | None = None
    """Which of the journey's prepared encounters it used up."""


class Line(Model):
    """One line of the log."""

    kind: LineKind
    minute: Minute
    date: Words | None = None
    at: Where
    place: Words
    text: Words
    stride: Stride | None = None
    began: Minute | None = None
    transport: Name | None = None
    """What a transfer takes up."""
    check: CheckMade | None = None
    found: list[Words] = []
    sight: Annotated[Whole, Field(ge=0, le=100)] = 0
    """How many tiles around were scouted or surveyed."""


class Pause(Model):
    """The engine's party between two beats. Its times are minutes."""

    towards: Stride | None = None
    """The step or stay that is under way."""
    needed: Minute = 0
    spent: Minute = 0
    """With no step under way, the points that are banked."""
    pace: Name | None = None
    """Of that step, or of the last."""
    owed: Minute = 0
    """To halts."""
    astray: Minute = 0
    """Of marching that will go nowhere."""
    moved: Minute = 0
    """Today."""
    by_day: Flag = False
    by_night: Flag = False
    fed: Flag = False
    rejoining: Flag = False
    """It is off its way, and knows it."""
    counters: dict[Name, Amount] = {}
    risen: list[Name] = []
    """The counters that have risen today."""
    strides: Count = 0
    draws: tuple[Count, Count, Count] = (0, 0, 0)
    """With `strides`, which of the seed's dice come next."""
    distance: Amount = 0


class Parked(Model):
    at: Where
    vehicle: Vehicle | None = None
    """With the fuel that was left in it."""


class State(Model):
    at: Where
    came_from: Where
    came_along: Passage | None = None
    minute: Minute
    since: Minute
    """Its present window is the last one that opened by then."""
    done: list[Tag] = []
    """The dawns, checks and camps that are over, each with its day."""
    set_out: Minute | None = None
    """When the step that is under way began."""
    not_before: Minute | None = None
    taken: Count = 0
    """Strides of the way."""
    halts: list[Stride] = Field([], max_length=LIMITS.journey_moments)
    halting: Flag = False
    """Only release 1.0 wrote these two, and no `pause`."""
    pause: Pause | None = None
    day_pace: Name | None = None
    """Where the rules fix one for the day."""
    minutes_since_check: Minute = 0
    rolled_today: list[Where] = []
    transport: Name | None = None
    """On a journey that names its transport, the one that the party has now."""
    parked: dict[Name, Parked] = {}
    """What it has left behind."""
    fuel: Count | None = None
    rations: Amount | None = None
    """Of each ration, while they are all alike."""
    supplies: dict[Name, Amount] = {}
    """The others that are counted."""
    burned: Count = 0
    eaten: Amount = 0
    days: Count = 0
    believed: Where | None = None
    """Where a party that is lost takes itself to be."""
    lead: Count = 0
    """Strides that it has made only in its own mind. With none, it is on the wrong tile."""
    veer: Annotated[Whole, Field(ge=0, le=7)] | None = None
    """The heading of its next step, whatever it intends."""
    unsure: Flag = False
    """Whether it has yet to take the test that would spare it that."""

    def copied(self) -> "State":
        """Only `done` and `pause` are changed in place. The rest is replaced whole, and so can be shared."""
        return self.model_copy(update={"done": [*self.done], "pause": self.pause and self.pause.model_copy()})


class Course(Model):
    """What holds until a later moment gives another."""

    travel: Travel
    to: Spot
    way: Words | None = None
    """What its plan called the way, which a later plan calls the rest of it."""


class Moment(Model):
    """The least that can be undone."""

    turn: Count
    """The moments of one action share it."""
    lines: list[Line]
    state: State
    course: Course | None = None
    way: list[Stride] | None = None


class Dating(Model):
    """Where a journey lies on the map's calendar."""

    today: Words
    """As the map file had it. Once the GM writes another, the journey no longer moves it on."""
    days_later: Annotated[Whole, Field(ge=-(10**12), le=10**12)]
    """From that to day 1."""


class JourneyRecord(Model):
    format: Literal[1]
    map: Name
    name: Words
    seed: Annotated[Whole, Field(ge=0, lt=2**53)]
    roll_weather: Flag
    procedure: Flag
    weather_dice: Literal[1, 2] = 1
    """1: as release 1.0 rolled them."""
    dating: Dating | None = None
    prepared: list[Encounter] = []
    inherited: Count = 0
    """How many of those, the first, were left over from an earlier journey."""
    met_before: list[Words] = []
    fixed: Annotated[Count, Field(ge=1)] = 1
    """The moments that cannot be undone: the start, or all up to a split."""
    moments: list[Moment] = Field(min_length=1, max_length=LIMITS.journey_moments)

    @field_validator("format", mode="before")
    @classmethod
    def _is_not_from_the_future(cls, version: object) -> object:
        if isinstance(version, int) and version > 1:
            raise ValueError(f"format {version} needs a newer Overland; this one reads format 1")
        return version

    @model_validator(mode="after")
    def _has_a_start(self) -> "JourneyRecord":
        first = self.moments[0]
        if first.course is None or first.way is None or not first.lines:
            raise ValueError("the first moment should have a course, a way and a line")
        return self

    @property
    def state(self) -> State:
        return self.moments[-1].state

    @property
    def course(self) -> Course:
        return next(moment.course for moment in reversed(self.moments) if moment.course)

    @property
    def way(self) -> list[Stride]:
        return next(moment.way for moment in reversed(self.moments) if moment.way is not None)

    @property
    def lines(self) -> list[Line]:
        return [line for moment in self.moments for line in moment.lines]

    @property
    def clock(self) -> str:
        """Without the map, so by the date of the last line."""
        last, minute = self.lines[-1], self.state.minute
        return moment_text(minute, last.date if day_of(last.minute) == day_of(minute) else None)

    @property
    def found(self) -> list[str]:
        return list(dict.fromkeys(name for line in self.lines for name in line.found))

    @property
    def kept(self) -> list[Encounter]:
        met = {line.check.prepared for line in self.lines if line.check}
        return [encounter for number, encounter in enumerate(self.prepared) if number not in met]
