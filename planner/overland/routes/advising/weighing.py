"""The rule by which one route is advised. docs/planning.md states it for GMs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from overland.costs.days.calendar import Calendar
from overland.models import Objective
from overland.routes.describing.lengths import days_of_travel
from overland.routes.reply import Route

Preference = Literal["balanced", Objective]
_DAYS_FOR_A_HOSTILE, _DAYS_FOR_A_SURPRISE, _DAYS_FOR_A_ROLL = 0.5, 1.0, 0.05
"""What the balanced rule would give to be spared each. A surprise is a hostile encounter as well."""
_FOR_A_VARIANT = 1.02
"""A variant is more to explain at the table, so it has to be clearly better."""
_SURE_ENOUGH, _NEARLY_AS_SURE = 0.8, 0.05


class HeldUp(NamedTuple):
    """Some trips take far longer than planned, as when a delay leaves a pass closed for the winter."""

    chance: float
    days: float


@dataclass(eq=False)
class Prospect:
    """A route as it is likely to turn out. Times are days of travel."""

    route: Route
    planned: float
    lost: float = 0.0
    """What getting lost is likely to add."""
    delayed: float | None = None
    """What weather and mishaps are likely to add, if trials were run."""
    in_time: float | None = None
    """The chance of arriving by the deadline, if there is one and trials were run."""
    held_up: HeldUp | None = None

    @property
    def days(self) -> float:
        return self.planned + self.lost + (self.delayed or 0)

    @property
    def lengthened(self) -> float:
        """A party that is lost goes on meeting things."""
        return 1 + self.lost / self.planned if self.lost else 1

    @property
    def risk(self) -> float:
        return self.route.totals.risk * self.lengthened

    @property
    def hostile(self) -> float:
        return self.route.expected.hostile * self.lengthened

    @property
    def danger(self) -> float:
        """As so many days."""
        rolls = self.route.totals.exposure * _DAYS_FOR_A_ROLL
        return self.hostile * _DAYS_FOR_A_HOSTILE + self.risk * _DAYS_FOR_A_SURPRISE + rolls

    @property
    def cost(self) -> float:
        return self.days + self.danger


def prospect_of(route: Route, calendar: Calendar) -> Prospect:
    return Prospect(route, days_of_travel(calendar, route.totals.hours), route.expected.days_lost or 0.0)


def best(prospects: Sequence[Prospect], prefer: Preference = "balanced") -> Prospect:
    """Among equals, the earliest in the list."""
    if prefer == "hours":
        return min(prospects, key=lambda it: (it.planned + it.lost, it.route.totals.hours))
    if prefer != "balanced":
        return min(prospects, key=lambda it: (getattr(it.route.totals, prefer), it.cost))
    if chances := [it.in_time for it in prospects if it.in_time is not None]:
        enough = min(_SURE_ENOUGH, max(chances) * (1 - _NEARLY_AS_SURE))
        prospects = [it for it in prospects if it.in_time is not None and it.in_time >= enough]
    return min(prospects, key=lambda it: round(it.cost * (_FOR_A_VARIANT if it.route.variant else 1), 9))
