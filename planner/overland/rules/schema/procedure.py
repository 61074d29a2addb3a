"""The parts of a ruleset that only the dice bring into play: counters, and the events that change them."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from overland.models import Location, Model, Name, Number, Text, Whole
from overland.rules.notation import dice_in
from overland.rules.schema.modifiers import Case

Term = Annotated[Whole, Field(ge=-(10**6), le=10**6)] | Annotated[Number, Field(ge=-(10**6), le=10**6)] | Name
Sum = Term | Annotated[list[Term], Field(max_length=20)]
"""A number, an attribute, or a list of them to add up. "-party.size" subtracts; one that is absent is 0."""
Trigger = Literal["start", "step", "hour", "day", "camp", "check", "lost", "hunger"]
SUPPLIES = ("fuel", "rations")
"""The counters that every ruleset has. The request says how much of each the party carries."""
MOST_COUNTERS = 8
_Quantity = Annotated[Number, Field(ge=0, le=10**6)]


class SkillTest(Model):
    """Dice against a DC, or a plain `chance` of success."""

    name: Name
    chance: Sum | None = None
    die: Sum = 20
    extra_die: Sum = 0
    bonus: Sum = 0
    dc: Sum = 10
    testers: Sum = 1
    needs: Literal["one", "half", "all"] = "one"
    """How many of the testers must reach the DC. With two, `one` is advantage and `all` disadvantage."""
    fumble_range: Sum = 0
    """Faces up to this always fail, and make a failure a fumble. From 1, the top face always succeeds."""


class Event(Case):
    """A trigger, conditions, a test, and what follows. It is counted under its name."""

    per: Trigger
    """When it is tried: at the `start` of a step, where the party stands; on making a `step`; after each
    `hour` or on each `day` of march; in each `camp`; after each encounter `check`; when a party that was
    `lost` sets out again; or at a meal that leaves it in `hunger`."""
    text: Name
    """What a count of it is called."""
    says: Text | None = None
    """A sentence for sheets and journeys, when it happens."""
    after: dict[str, Any] = {}
    """More conditions, which a house rule's `when` leaves in force: what a check brought, or `cover`."""
    test: SkillTest | None = None
    """Without one, it always happens."""
    on: Literal["success", "failure", "fumble"] = "failure"
    count: Sum = 1
    times: Sum = 1
    """Multiplies the count."""
    takes_hours: Sum = 0
    """Spent on trying, whatever comes of it."""
    hours: Sum = 0
    """Of the day's march, spent in a halt."""
    days: Sum = 0
    """Of marching that goes nowhere, while the party believes that it is getting on."""
    changes: dict[Name, Sum] = Field({}, max_length=20)
    """What it adds to each counter or supply: a number, or dice such as "1d6", "-d4" or "1d4 x 3". Nobody
    looks for fuel that would not fit in the tank."""
    short_of: Name | None = None
    """For `hunger`: the supply that ran short. Without it, any of the rations."""
    then: Literal["avoid", "shelter", "waste_step", "stray"] | None = None
    """The party gets past without a fight; waits for other weather; pays for the step and does not make
    it; or walks into a random neighbouring tile, unawares."""
    pace: Name | None = None
    """For what is left of the day's march. It may name a party option; what is not a pace changes nothing."""
    check: Name | None = None
    """After a check, another: "noise" for the rules' own, or the table to roll on."""
    sight: Annotated[Whole, Field(ge=0, le=100)] = 0
    """The party sees this many tiles around, and so finds its bearings."""


class Counter(Model):
    """Something that events add to and take from. It never falls below 0."""

    text: Name | None = None
    """What a simulation calls its highest value. Without this, it is not reported."""
    start: Sum = 0
    recovers: Sum = 0
    """Comes off in each camp after a day in which it did not rise."""
    levels: dict[Name, Annotated[Whole, Field(ge=1, le=10**6)]] = Field({}, max_length=10)
    """Values whose chance of being reached is reported."""
    hinders_at: Name | None = None
    """From this one of the levels, detection is tested twice and the worse outcome counts."""


class Scaling(Case):
    times: Sum


class Distance(Model):
    """At which an encounter begins."""

    dice: Sum
    die: Sum
    times: _Quantity = 1
    unit: Name
    scalings: dict[Name, Scaling] = Field({}, max_length=20)
    """The first that applies multiplies it."""


class Words(Model):
    """The game's own words."""

    fumble: Name = "fumble"
    """The worst failure of a test."""
    no_faction: Name = "locals"
    """What "{faction}" stands for in land that nobody holds."""


class Procedure(Model):
    """What a simulation, a sheet and a journey play, and a plan does not count on."""

    counters: dict[Name, Counter] = Field({}, max_length=MOST_COUNTERS)
    events: dict[Name, Event] = Field({}, max_length=100)
    """Those with one trigger are tried in this order."""
    cover: dict[Name, Case] = Field({}, max_length=20)
    """Where the party can sit out the weather. Events read it as `cover`."""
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
    words: Words = Words()


def parts_of(part: object, at: Location = ("procedure",)) -> Iterator[tuple[Location, BaseModel]]:
    """Every section of a procedure, however deep."""
    if isinstance(part, BaseModel):
        yield at, part
    if isinstance(part, BaseModel | dict):
        for key, inner in dict(part).items():
            yield from parts_of(inner, (*at, key))


def attributes_in(part: BaseModel) -> Iterator[tuple[str, str]]:
    """Each key of a section that holds sums, with each attribute that they name."""
    for key, value in part:
        if key == "changes" or type(part).model_fields[key].annotation in (Sum, Sum | None):
            for terms in value.values() if isinstance(value, dict) else [value]:
                listed = terms if isinstance(terms, list) else [terms]
                named = (term for term in listed if isinstance(term, str))
                yield from (
                    (key, it.removeprefix("-")) for it in named if key != "changes" or not dice_in(it)
                )
