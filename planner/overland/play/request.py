"""What a GM asks of the dice."""

import secrets
from typing import Annotated, Literal

from pydantic import Field

from overland.costs.request import Forecast, Hours, PlanRequest, RouteId
from overland.limits import LIMITS
from overland.models import Flag, Name, Number, Whole

Seed = Annotated[Whole, Field(ge=0, lt=2**53)]
Amount = Annotated[Number, Field(ge=0, le=10**6)]
Amounts = Annotated[dict[Name, Amount], Field(max_length=20)]
Names = Annotated[dict[RouteId, Name], Field(max_length=2 * LIMITS.routes)]


def seed_or_new(seed: int | None) -> int:
    """A new one is short enough to copy from a printed page."""
    return secrets.randbelow(10**6) if seed is None else seed


class OddsRequest(PlanRequest):
    route: RouteId | None = None
    """A route's id, or the name or number of one that the plan offers. By default, the fastest."""


class Trials(PlanRequest):
    weather: Forecast | Literal["roll"] = []  # type: ignore[assignment]
    """A forecast, or "roll": the route is planned for fair weather, and each trip rolls its own."""
    roll_weather: Flag = False
    """Each trip rolls the days that come after the forecast."""
    trials: Annotated[Whole, Field(ge=2)] = 10_000
    seed: Seed | None = None
    """The same seed gives the same answer. By default, a new one."""
    procedure: Flag = True
    """false: only the plan's own checks are rolled. Nobody is delayed or lost, and nobody sneaks past."""
    replan: Flag = False
    """A party that finds its way closed, or whose tank runs dry, takes the fastest way on from there."""
    deadline_hours: Hours | None = None
    """From departure."""

    @property
    def rolls_weather(self) -> bool:
        return self.roll_weather or self.weather == "roll"


class SimulateRequest(Trials):
    route: RouteId | None = None
    """A route's id, or the name or number of one that the plan offers. By default, the fastest."""
    per_fight: Amounts = {}
    """What the party uses up in one fight, such as {"ammunition": 20, "medicine": 1}."""
    weights: Amounts = {}
    """What one of each supply weighs, in the unit of `carry_capacity`."""
    carry_capacity: Amount | None = None
    """What the party, its beasts and its vehicle can carry together."""


class CompareRequest(Trials):
    weather: Forecast | Literal["roll"] = "roll"
    only: list[RouteId] = Field([], max_length=LIMITS.routes)
    """Ids, names or numbers of routes. By default, all that the plan offers."""
    names: Names = {}
    """What to call an id that the plan does not offer."""


class PrepRequest(PlanRequest):
    weather: Forecast = []
    """The days that are already known."""
    roll_weather: Flag = True
    """false: it is clear after the days that `weather` gives, as in a plan."""
    only: list[RouteId] = Field([], max_length=LIMITS.routes)
    """Ids, names or numbers of routes, or "all". By default the map's own or, with none, the proposals."""
    names: Names = {}
    """What to call an id that the plan does not offer."""
    seed: Seed | None = None
    """The same seed gives the same sheet. By default, a new one."""
    more_days: Annotated[Whole, Field(ge=0, le=LIMITS.forecast_days)] = 0
    """Spare days beyond the usual ones. Those before them do not change."""
