"""The answers. A `verdict` says it in a sentence or two; a time on the clock reads "day 2, 14:30"."""

from typing import Literal

from overland.costs.request import Avoid, Departure, Stop, Window
from overland.maps.positions import OnLink, Position
from overland.models import Model, Spot
from overland.play.reply import Chance
from overland.routes.reply import Assumptions, Route


class Answer(Model):
    verdict: str
    warnings: list[str]
    assumes: Assumptions


class ReachBand(Model):
    """Whatever is reached within `hours`, and lies in no earlier band."""

    name: str
    hours: float


class Reach(Answer):
    tiles: list[tuple[int, int, float]]
    """x, y and the earliest hours from departure."""
    places: list[tuple[str, float]]
    """Name and hours, nearest first."""
    on_links: list[tuple[OnLink, float]]
    """The points part-way along links."""
    arrives: dict[str, str]
    """For each of the places, its time on the clock."""
    bands: list[ReachBand]
    heading: str = ""
    """Such as "From Phoenix, in 2 days"."""


class Outing(Model):
    """A plan with this `depart`, `window` and `avoid` has `route` as its fastest."""

    name: str
    depart: Departure
    window: Window
    avoid: Avoid
    route: Route | None
    why_not: str | None
    """Why there is no route."""
    arrives: str | None
    arrives_hours: float | None
    """From the request's own departure, so that outings compare."""
    in_time: bool | None
    """Whether it meets the deadline, if there is one."""


class Departures(Answer):
    departures: list[Outing]
    tactics: list[Outing]
    """As planned, by night, sitting out the storm and pushing on: those that differ on this trip."""
    latest: Outing | None
    """The last quarter hour at which the party can leave and meet the deadline."""
    last_crossing: Outing | None = None
    """Where the fastest route closes in some season: the last day on which to set out by it."""


class CutOff(Model):
    """The first point of the other group's route at which this one can be waiting, or catch up."""

    at: Position
    place: str
    """That point in words."""
    time: str
    hours: float
    """When the two meet."""
    spare_hours: float
    """How much later this group could get there and still meet the other."""
    route: Route | None
    """The way there, unless it is part-way along a link."""


class Runner(Model):
    name: str
    route: Route
    departs: str
    arrives: str
    arrives_hours: float
    first: Chance
    """Of arriving strictly first, once the dice are rolled."""
    cut_off: CutOff | None
    window_at_departure: Window | None = None
    """Where it must wait for the usual window: the one in which it would leave at once."""


class Race(Answer):
    """Hours count from the earlier of the two departures, except within a route."""

    groups: list[Runner]
    """The party, then the rival."""
    winner: str | None
    """By the plans. None for a dead heat."""
    lead_hours: float
    tie: Chance
    trials: int
    seed: int


class Visit(Model):
    place: str
    arrives: str
    hours: float


class TriedOrder(Model):
    places: list[str]
    hours: float | None
    """None if the party cannot travel it."""
    as_given: bool


class Order(Answer):
    """A plan with this `via` and `to` has `route` as its fastest."""

    visits: list[Visit]
    via: list[Stop]
    to: Spot
    route: Route
    approximate: bool
    """Whether some orders were ruled out on clock-free times alone. The route's own figures are exact."""
    tried: list[TriedOrder]
    """Those that were priced exactly, quickest first."""


class Times(Answer):
    places: list[str]
    hours: list[list[float | None]]
    """[from][to], each a trip of its own from the same departure. None where there is no route."""
    days: list[list[int | None]]
    takes: list[list[str | None]] = []
    """Such as "6 days 3 h"."""


class Recourse(Model):
    name: str
    route: Route | None
    why_not: str | None
    arrives: str | None
    delay_hours: float | None
    """Against the trip with nothing closed."""


class WhatIf(Answer):
    outcome: Literal["unaffected", "waits", "goes_round", "goes_through", "no_route"]
    """What the party does on the fastest route."""
    before: Recourse
    """The fastest with nothing closed."""
    after: Recourse
    """The fastest with the closures: a plan's first route."""
    same_way: Recourse
    """Over the ground of `before`, waiting where that is needed."""
    way_round: Recourse
    """Never entering what the closures cover, on any day."""
    tiles: list[tuple[int, int]]
    """Those that the closures cover."""
