"""What a GM asks. The library, the command line and HTTP share these models."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from overland.limits import LIMITS
from overland.maps.schema import AnyCase, DateText, Stance
from overland.models import Flag, Model, Name, Number, Objective, OneWillDo, Spot, TimeOfDay, Whole
from overland.rules.party import Party
from overland.rules.schema.ruleset import RestEvery

Day = Annotated[Whole, Field(ge=1, le=LIMITS.trip_days)]
Hours = Annotated[Number, Field(ge=0, le=LIMITS.trip_days * 24)]
Radius = Annotated[Whole, Field(ge=0, le=2_000)]
Paces = Name | Annotated[list[Name], Field(min_length=1, max_length=15)]
TransportNames = Annotated[list[Name], Field(min_length=1, max_length=LIMITS.transports), OneWillDo]
Parkings = Annotated[dict[Name, Spot], Field(max_length=LIMITS.transports)]
Forecast = Annotated[
    list[Name | Annotated[list[Name], Field(min_length=1, max_length=4)]],
    Field(max_length=LIMITS.forecast_days),
]
RouteId = Annotated[str, Field(min_length=1, max_length=200_000)]
_Bound = Annotated[Number, Field(ge=0, le=10**6)]


class Window(Model):
    """The hours of each day in which the party moves. More than the ruleset's is pushing on."""

    start: TimeOfDay | None = None
    hours: Annotated[Number, Field(ge=0.25, le=24)] | None = None
    daylight: Flag | None = None
    """Move those hours into the light of each month, and cut them short where it is too brief."""


class Departure(Model):
    date: DateText | None = None
    """The date of day 1, such as "12 Frost". By default, the map's today."""
    day: Day = 1
    time: TimeOfDay | None = None
    """By default, when the window opens."""


class Vehicle(Model):
    name: Name | None = None
    """One of the ruleset's vehicles."""
    tank: Annotated[Whole, Field(ge=0, le=30_000)] | None = None
    fuel: Annotated[Whole, Field(ge=0, le=30_000)] | None = None
    """On board at the start, cans included. By default, all that there is room for."""
    cans: Annotated[Whole, Field(ge=0, le=100)] = 0


class Limits(Model):
    """Upper bounds, inclusive."""

    hours: Hours | None = None
    days: Day | None = None
    """Daily windows, as a route's totals count them."""
    fuel: _Bound | None = None
    risk: _Bound | None = None
    exposure: _Bound | None = None


class Stop(Model):
    place: Spot
    pace: Paces | None = None
    """For the leg that leads here."""
    transport: Name | None = None
    """The only one of the trip's that this leg may use."""
    hours: Annotated[Number, Field(ge=0, le=1_000)] = 0
    """Spent here, out of the daily window."""
    days: Annotated[Whole, Field(ge=0, le=LIMITS.forecast_days)] = 0
    """Whole days spent here: the party leaves at the hour at which it came."""
    noise: Annotated[Whole, Field(ge=0, le=100)] = 0
    """Loud things done during those hours, each worth an encounter check where the rules say so."""


class Near(Model):
    place: Spot
    tiles: Radius = 0


class Avoid(Model):
    """What no route may enter. The trip's own stops stay open."""

    tiles: list[Spot] = Field([], max_length=20_000)
    """Tiles and places."""
    terrain: list[Name] = Field([], max_length=200)
    factions: list[Name] = Field([], max_length=200)
    near: list[Near] = Field([], max_length=50)
    links: list[Name] = Field([], max_length=200)
    weather: list[Name] = Field([], max_length=24)
    """The party starts no step in these."""


class Closure(Model):
    """Somewhere that is closed for some days, or lies under other weather or another faction."""

    place: Spot | None = None
    tiles: Radius = 0
    """How far around the place it reaches."""
    area: tuple[Spot, Spot] | None = None
    """Two opposite corners of a rectangle, as tiles or their numbers."""
    link: Name | None = None
    """A named link or path."""
    first_day: Day = 1
    last_day: Annotated[Whole, Field(ge=1, le=LIMITS.forecast_days)] | None = None
    """By default it never ends."""
    weather: Name | None = None
    faction: Name | None = None
    hidden: Flag = False
    """The party has not heard of it, so its own routes take no account of it."""

    @model_validator(mode="after")
    def _is_somewhere_for_some_time(self) -> "Closure":
        if sum(where is not None for where in (self.place, self.area, self.link)) != 1:
            raise ValueError("give exactly one of place, area and link")
        if not self.first_day <= (self.last_day or LIMITS.forecast_days):
            raise ValueError(f"first_day should be at most last_day, and at most {LIMITS.forecast_days}")
        return self


class Travel(Model):
    """Who travels, when and how: everything about a trip but where it goes."""

    transport: TransportNames | None = None
    """The ways of travelling that may be used. The party starts with the first."""
    parked: Parkings = {}
    """Where others of them were left. A route may go back for one."""
    pace: Paces | None = None
    """One pace, or a list from which the planner picks."""
    window: Window = Window()
    rest_every: RestEvery | None = None
    """7 makes days 7, 14 and so on days of rest, and 0 has none. By default, as the ruleset says."""
    depart: Departure = Departure()
    weather: Forecast = []
    """One entry per calendar day from day 1; a list where the ruleset rolls for day and night."""
    zone_weather: dict[Name, Forecast] = Field({}, max_length=200)
    """A forecast for each named zone, which holds there for as long as it runs."""
    party: Party = Party()
    vehicle: Vehicle | None = None
    stances: dict[Name, Annotated[Stance, AnyCase]] = Field({}, max_length=200)
    """How factions regard this party, where that differs from the map."""
    avoid: Avoid = Avoid()
    closures: list[Closure] = Field([], max_length=LIMITS.closures)
    secrets: Flag = False
    """Whether routes may use hidden places and links."""
    clock: Flag = True
    """false: always clear daylight and no camps, so hours are moving hours."""


class PlanRequest(Travel):
    origin: Spot = Field(alias="from")
    to: Spot
    via: list[Spot | Stop] = Field([], max_length=LIMITS.stops)
    limits: Limits = Limits()
    stretch: Annotated[Number, Field(ge=1, le=10)] = 1.5
    """Proposals take at most this times the fastest."""
    routes: Annotated[Whole, Field(ge=1, le=LIMITS.routes)] | Literal["all"] = 5
    """The most to propose, beside the GM's own; "all" gives the Pareto front."""
    tolerance: Annotated[Number, Field(ge=0, le=1)] = 0.02
    """An answer is at most 1 + this times the optimum."""
    prefer: Literal["balanced", Objective] = "balanced"
    """What the advice favours."""
    steps: Flag = True
    """false leaves out steps and itineraries."""
    view: Annotated[Literal["gm", "party", "both"], AnyCase] = "gm"
    """The view "party" plans on what the party knows. "both" prices its routes on the true map, beside the
    GM's; so does "gm" on a map with something hidden or under fog."""


class PriceRequest(PlanRequest):
    """A way that is already chosen, by exactly one of `route` and `path`."""

    route: RouteId | None = None
    """A route's id. Its paces and waits are kept, unless `retime` is set."""
    path: list[Spot] | None = Field(None, max_length=20_000)
    """Tiles and places to pass through. Gaps between tiles are filled with straight lines."""
    retime: Flag = False
    """Keep only the route's ground, and choose paces and waits afresh."""
    compare: Flag = False
    """Return it among the routes of the plan, so that its summary says what beats it, and where."""

    @model_validator(mode="after")
    def _names_one_way(self) -> "PriceRequest":
        if (self.route is None) == (self.path is None):
            raise ValueError("give exactly one of route and path")
        return self
