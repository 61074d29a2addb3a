"""What a party uses up day by day, and what carries it."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import ConfigDict, Field, model_validator

from overland.models import Flag, Model, Name, Number, Text, Whole
from overland.names import fold
from overland.rules.schema.modifiers import Case
from overland.rules.schema.numbers import Exact
from overland.rules.schema.procedure import Sum

MOST_SUPPLIES = 12
SOURCES = ("river", "lodging")
"""What `refill_at` may name beside terrains."""


class Supply(Case):
    """Food, water, fodder, torches or coin. Its conditions say in which camps `daily` is used."""

    about: Text | None = None
    daily: Sum | None = None
    """Used in each camp. Without it the supply is a ration: it is eaten and foraged for as the rules say."""
    times: Sum = 1
    """Multiplies `daily`."""
    weight: Annotated[Number, Field(ge=0, le=10**6)] | None = None
    """Of one."""
    refill_at: list[Name] = Field([], max_length=200)
    """Terrains, "river" and "lodging": where the party fills up with it. A place can say so too."""


class Carrier(Case):
    """Packs, beasts or cargo space. Together they limit what the party's supplies may weigh."""

    count: Sum = 1
    carries: Sum
    """The weight that each can take."""
    times: Sum = 1
    """Multiplies `carries`."""
    by_size: dict[Name, Annotated[Number, Field(ge=0, le=1_000)]] = Field({}, max_length=20)
    """Each traveller is one of these, and its size multiplies `carries` by this. `count` is then unused."""
    less: Sum = 0
    """What each bears already."""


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
