"""What a GM does with a journey."""

from typing import Annotated, Literal

from pydantic import Field

from overland.costs.request import Avoid, Closure, Forecast, Limits, Paces, RouteId, Stop, Vehicle, Window
from overland.limits import LIMITS
from overland.maps.schema import AnyCase, Stance
from overland.models import Flag, Model, Name, Number, OneWillDo, Spot, Text, Whole
from overland.play.request import PrepRequest
from overland.rules.party import Party

Faces = Annotated[list[Annotated[Whole, Field(ge=1, le=100_000)]], Field(max_length=1_000)]
Fuel = Annotated[Whole, Field(ge=0, le=30_000)]
Rations = Annotated[Number, Field(ge=0, le=100_000)]


class JourneyRequest(PrepRequest):
    """The request of a session sheet, with the route to take. The sheet's seed gives the sheet's dice."""

    name: Name | None = None
    route: RouteId | None = None
    """A route's id, or the name or number of one that the plan offers. By default, the party's fastest."""
    procedure: Flag = True
    """false: only the plan's own checks are rolled, so nobody is delayed or lost."""


class TableRoll(Model):
    """What the table rolled for one check. What is left out is pre-rolled."""

    dice: Faces = []
    """The GM's, in order."""
    detection_dice: Faces = []
    detection: Name | None = None
    """In place of its dice: full_awareness, detected, unaware or ambushed."""


class TableDice(Model):
    """What the table rolled."""

    rolls: list[TableRoll] = Field([], max_length=200)
    """For the checks that come next, in order."""
    passed: dict[Name, Flag] = Field({}, max_length=30)
    """How the players did in other tests, by name: {"Navigation": false}."""
    heading: Annotated[Whole, Field(ge=1, le=8)] | None = None
    """The die for the way that a lost party wanders, clockwise from north."""


class Advance(TableDice):
    until: Annotated[Literal["step", "encounter", "camp", "arrival"], AnyCase] = "step"


class Halt(TableDice):
    hours: Annotated[Number, Field(ge=0.01, le=1_000)] | None = None
    """Out of the daily window. By default the party makes camp here."""
    noise: Annotated[Whole, Field(ge=0, le=100)] = 0
    """Loud things done during those hours."""


class Change(Model):
    """What is left out stays as it is."""

    transport: Name | None = None
    """The party takes it up where it stands, leaves what it had there, and finds its way again."""
    pace: Name | None = None
    window: Window | None = None
    weather: Forecast | None = None
    """From today on, one entry a day. Later days keep theirs."""
    zone_weather: dict[Name, Forecast] = Field({}, max_length=200)
    """The same for each named zone."""
    fuel: Fuel | None = None
    """Now on board."""
    rations: Rations | None = None
    """Now carried."""
    party: Party | None = None
    """Only the keys that are given change."""
    vehicle: Vehicle | None = None
    """With a name, another vehicle. To leave one behind, change to a pace on foot."""
    stances: dict[Name, Annotated[Stance, AnyCase]] = Field({}, max_length=200)
    reveal: list[Name] = Field([], max_length=200)
    """Hidden places, links, paths, factions and zones that the party learns of."""
    scout_tiles: Annotated[Whole, Field(ge=1, le=10)] | None = None
    """The party scouts this far around itself."""
    bearings: Flag = False
    """A party that is lost learns where it is."""
    at: Spot | None = None
    """Put the party here, at no cost."""
    note: Text | None = None
    """For the log."""


class Replan(Model):
    """From here and now. What is left out is as on the journey so far."""

    to: Spot | None = None
    via: list[Spot | Stop] | None = Field(None, max_length=LIMITS.stops)
    """By default the stops still to come, or none if `to` is given."""
    transport: Annotated[list[Name], Field(max_length=LIMITS.transports - 1), OneWillDo] | None = None
    """What it may use besides what it has now. It can go back for one that it left behind."""
    pace: Paces | None = None
    avoid: Avoid | None = None
    closures: list[Closure] | None = Field(None, max_length=LIMITS.closures)
    secrets: Flag | None = None
    limits: Limits = Limits()
    turn_back: Flag | None = None
    """For a party part-way along a link. By default, whichever is quicker."""
    route: RouteId | None = None
    """The id, name or number of one of the routes from here. By default, the party's fastest."""


class Split(Model):
    """Who leaves, by `size` or by `members`."""

    name: Name | None = None
    size: Annotated[Whole, Field(ge=1, le=LIMITS.party_size)] | None = None
    members: list[Name] = Field([], max_length=LIMITS.party_size)
    rations: Rations | None = None
    """What they take. By default, their share."""
    take_vehicle: Flag = False
    """Those without the vehicle walk."""


class Undo(Model):
    moment: Annotated[Whole, Field(ge=1, le=LIMITS.journey_moments)] | None = None
    """Take back this moment of the log, and all after it. By default, the last thing that the GM did."""
