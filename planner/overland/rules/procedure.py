"""The parts of a ruleset that only the dice bring into play."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from overland.models import Location, Model, Name, Number, Text, Whole

Term = Annotated[Whole, Field(ge=-(10**6), le=10**6)] | Annotated[Number, Field(ge=-(10**6), le=10**6)] | Name
Sum = Term | Annotated[list[Term], Field(max_length=20)]
"""A number, an attribute, or a list of them to add up. "-party.size" subtracts; one that is absent is 0."""
_Quantity = Annotated[Number, Field(ge=0, le=10**6)]


class Case(Model):
    """Conditions as in a modifier."""

    when: dict[str, Any] = {}
    unless: dict[str, Any] = {}


class SkillTest(Model):
    """Dice against a DC, or a plain `chance` of success."""

    name: Name
    chance: Sum | None = None
    die: Sum = 20
    extra_die: Sum = 0
    bonus: Sum = 0
    dc: Sum = 10
    testers: Sum = 1
    needs: Literal["one", "half"] = "one"
    """How many of the testers must reach the DC."""
    critfail_range: Sum = 0
    """Faces up to this always fail, and make a failure a CRITFAIL. From 1, the top face always succeeds."""


class Event(Case):
    """What may happen on a step, in a day on the move, or in a camp. It is counted under its name."""

    per: Literal["step", "day", "camp"]
    text: Name
    test: SkillTest | None = None
    """Without one, it always happens."""
    on: Literal["success", "failure", "critfail"] = "failure"
    count: Sum = 1
    times: Sum = 1
    """Multiplies the count."""
    takes_hours: Sum = 0
    """Spent on trying, whatever comes of it."""
    hours: Sum = 0
    days: Sum = 0
    """Of marching, lost."""
    rations: Sum = 0
    fuel: Sum = 0
    """Found. Nobody looks for fuel that would not fit in the tank."""
    exhaustion: Sum = 0
    """Stacks gained. That night's rest then removes none."""


class Blunder(Case):
    """Time lost to the worst outcome of a detection test, when nothing hostile is there."""

    hours: Sum


class Evasion(Case):
    """A way past hostiles without a fight. The first that applies is tried. Its test can read `dc`."""

    after: Literal["full_awareness", "detected", "unaware", "ambushed"]
    test: SkillTest | None = None


class Rest(Model):
    """A halt after an encounter. `after` and `pace` may name a party option."""

    after: Name = "never"
    """never, fights or encounters."""
    hours: Sum = 1
    pace: Name | None = None
    """For what is left of the day's march. Anything that is not a pace changes nothing."""


class Lost(Model):
    """What follows a kind with `lost`. The step is paid for and not made."""

    bearings: SkillTest
    """On a failure, the party walks into a random neighbouring tile. In camp, the watch is led off."""
    camp_table: Name | None = None
    """What comes to lead the watch off."""
    led_off_hours: Sum = 0


class Exhaustion(Model):
    """Stacks on the worst-off traveller."""

    text: Name = "stacks of Exhaustion at the worst"
    hungry: Annotated[Whole, Field(ge=0, le=100)] = 1
    """For a day without rations."""
    recovered: Annotated[Whole, Field(ge=0, le=100)] = 0
    """In a fed night's rest."""
    disadvantage: Annotated[Whole, Field(ge=1, le=1_000)] | None = None
    """From this many, detection is tested twice and the worse outcome counts."""
    collapse: Annotated[Whole, Field(ge=1, le=1_000)] | None = None


class Scaling(Case):
    times: Sum


class Distance(Model):
    """At which an encounter begins."""

    dice: Annotated[Whole, Field(ge=1, le=20)]
    die: Annotated[Whole, Field(ge=1, le=1_000)]
    times: _Quantity = 1
    unit: Name
    scalings: dict[Name, Scaling] = Field({}, max_length=20)
    """The first that applies multiplies it."""


class Procedure(Model):
    """What a simulation plays and a plan does not count on."""

    events: dict[Name, Event] = Field({}, max_length=30)
    blunder: Blunder | None = None
    evasions: dict[Name, Evasion] = Field({}, max_length=20)
    not_fights: list[Name] = []
    """Hostile kinds that are not fought."""
    loud_fights: Case | None = None
    """When a fight is noise, and so brings another check."""
    rest: Rest = Rest()
    storms: dict[Name, Case] = Field({}, max_length=20)
    """When the party waits for other weather, if it has cover."""
    cover: dict[Name, Case] = Field({}, max_length=20)
    lost: Lost | None = None
    exhaustion: Exhaustion | None = None
    distance: Distance | None = None
    per_fight: dict[Name, _Quantity] = Field({}, max_length=20)
    """Supplies used up in a fight, unless the request says otherwise."""
    weights: dict[Name, _Quantity] = Field({}, max_length=20)
    """Of one of each supply. What is left out weighs 1."""
    prepared_share: Annotated[Number, Field(ge=0.1, le=1)] = 0.6667
    """A sheet rolls the route's days divided by this."""
    reminders: dict[Name, Text] = Field({}, max_length=20)
    """Printed on the sheet."""
    entries: dict[Name, Annotated[list[Text], Field(max_length=1_000)]] = {}
    """By kind, for rows with no entries of their own. "{faction}" stands for whoever holds the land."""


def parts_of(part: object, at: Location = ("procedure",)) -> Iterator[tuple[Location, BaseModel]]:
    """Every section of a procedure, however deep."""
    if isinstance(part, BaseModel):
        yield at, part
    if isinstance(part, BaseModel | dict):
        for key, inner in dict(part).items():
            yield from parts_of(inner, (*at, key))


def attributes_in(part: BaseModel) -> Iterator[tuple[str, str]]:
    """Each key of a section that is a sum, with each attribute that it names."""
    for key, value in part:
        if type(part).model_fields[key].annotation in (Sum, Sum | None):
            terms = value if isinstance(value, list) else [value]
            yield from ((key, term.removeprefix("-")) for term in terms if isinstance(term, str))
