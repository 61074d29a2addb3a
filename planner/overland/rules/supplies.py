"""What a party uses up day by day, and what carries it."""

from typing import Annotated

from pydantic import Field

from overland.models import Name, Number, Text
from overland.rules.procedure import Case, Sum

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
