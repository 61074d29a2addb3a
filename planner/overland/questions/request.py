"""What a GM asks beside "which way?". Each is a plan request, or part of one, and a little more."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from overland.costs.request import (
    Avoid,
    Closure,
    Day,
    Departure,
    Forecast,
    Hours,
    Paces,
    Parkings,
    PlanRequest,
    Stop,
    TransportNames,
    Travel,
    Vehicle,
    Window,
)
from overland.limits import LIMITS
from overland.maps.schema import AnyCase, DateText, Stance
from overland.models import Flag, Model, Name, Number, Spot, TimeOfDay, Whole
from overland.play.request import Seed
from overland.rules.party import Party


class ReachRequest(PlanRequest):
    """Every bound that is given holds. With none, it is until nightfall."""

    to: None = None  # type: ignore[assignment]
    hours: Hours | None = None
    """From departure, camps included."""
    days: Day | None = None
    """Days of travel, counted as in a plan."""
    until: Literal["nightfall", "empty_tank"] | None = None
    """With "empty_tank", the party does not refuel on the way."""


class Deadline(Model):
    day: Day | None = None
    date: DateText | None = None
    """In place of `day`, on a map with a calendar."""
    time: TimeOfDay = "23:59"

    @model_validator(mode="after")
    def _names_one_day(self) -> "Deadline":
        if (self.day is None) == (self.date is None):
            raise ValueError("give exactly one of day and date")
        return self


class DeparturesRequest(PlanRequest):
    """`depart` is the soonest that the party can leave."""

    days: Day = 5
    """On how many days to try leaving."""
    times: list[TimeOfDay] = Field([], max_length=24)
    """When to try on each of them. By default, as early as the party can."""
    deadline: Deadline | None = None
    night_window: Window = Window()
    """For travel by night. By default it opens at nightfall, and is as long as `window`."""
    push_hours: Annotated[Number, Field(ge=0.25, le=24)] | None = None
    """A day's travel when pushing on. By default, half as long again as `window`."""
    storms: list[Name] | None = Field(None, max_length=24)
    """The weather to sit out. By default, whatever in the forecast slows, stops or harms the party."""
    steps: Flag = False


class Rival(Model):
    """The other group. It shares the weather, the closures and the clock, and nothing else."""

    name: Name = "The rivals"
    origin: Spot = Field(alias="from")
    to: Spot | None = None
    """By default, where the party is going."""
    via: list[Spot | Stop] = Field([], max_length=LIMITS.stops)
    depart: Departure | None = None
    """By default, the party's `depart`."""
    transport: TransportNames | None = None
    parked: Parkings = {}
    pace: Paces | None = None
    window: Window = Window()
    party: Party = Party()
    vehicle: Vehicle | None = None
    stances: dict[Name, Annotated[Stance, AnyCase]] = Field({}, max_length=200)
    avoid: Avoid = Avoid()
    secrets: Flag = False


class RaceRequest(PlanRequest):
    name: Name = "The party"
    rival: Rival
    weather: Forecast | Literal["roll"] = Field([])  # type: ignore[assignment]
    """A forecast, or "roll": both plan for fair weather, and each trial rolls one sky for the two."""
    roll_weather: Flag = False
    """Each trial rolls the days that come after the forecast."""
    trials: Annotated[Whole, Field(ge=2)] = 2_000
    seed: Seed | None = None
    """The same seed gives the same odds. By default, a new one."""

    @model_validator(mode="after")
    def _has_two_names(self) -> "RaceRequest":
        if self.name == self.rival.name:
            raise ValueError("give the two groups different names")
        return self


class OrderRequest(Travel):
    origin: Spot = Field(alias="from")
    stops: list[Spot | Stop] = Field(min_length=1, max_length=LIMITS.ordered_stops)
    to: Spot | None = None
    """Where the trip must end: the same as `from` for a return. By default, at whichever stop is last."""
    steps: Flag = True


class TimesRequest(Travel):
    places: list[Spot] = Field([], max_length=LIMITS.table_places)
    """By default, all of the map's."""


class WhatIfRequest(PlanRequest):
    closures: list[Closure] = Field(min_length=1, max_length=LIMITS.closures)
