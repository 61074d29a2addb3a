"""What a GM gets back. Hours count from departure, and nothing is rounded."""

from typing import Literal

from pydantic import Field

from overland.costs.request import Window
from overland.maps.positions import Position
from overland.models import Model, Objective
from overland.travel.totals import Totals


class Step(Model):
    to: Position
    pace: str
    """For a transport that has none, such as a ship, its name again."""
    transport: str = ""
    start: float
    end: float
    link: int | None = None
    """Which of the map's links it travels, if any."""
    guess: bool = False
    """In the party's view, whether it enters a tile that the party does not know."""


class Expected(Model):
    encounters: float
    hostile: float
    by_kind: dict[str, float]
    chance_of_surprise: float
    """Of being caught unaware by hostiles at least once."""
    days_lost: float | None = 0.0
    """What getting lost is likely to add: an estimate from simulated trips. None in a long list of routes."""


class Leg(Model):
    """The way to one stop, or to the end."""

    origin: str = Field(alias="from")
    to: str
    distance: float
    hours: float
    """From its first step until it arrives, with any camps on the way."""
    end: float
    arrives: str
    """On the clock: "day 2, 14:00"."""


class Stage(Leg):
    """The way from one change of transport to the next."""

    transport: str


class Amount(Model):
    amount: float
    unit: str


class Effect(Model):
    """Something that the rules count along the way, such as Pilot Tests or missed rests."""

    name: str
    count: int
    text: str


class Entry(Model):
    """One line of an itinerary."""

    kind: Literal["leg", "wait", "camp", "refuel", "stop", "stay", "transfer", "arrive"]
    """A stay is time at a place with lodging, and a transfer is a change of transport."""
    start: float
    end: float
    time: str
    """On the clock: "06:00-14:00", or "22:00 to day 2, 02:00"."""
    at: Position
    """Where the party is at its end."""
    text: str
    pace: str | None = None
    steps: int = 0
    detection: list[str] = []
    """Each different test, with its arithmetic: "DC 15 = 10 plains + 3 faction + 2 dawn"."""


class ItineraryDay(Model):
    day: int
    """The calendar day on which its window opens."""
    date: str | None = None
    """On a map with a calendar: "Moonday 12 Frost"."""
    weather: str
    entries: list[Entry]
    encounters: float
    hostile: float


class Route(Model):
    id: str
    name: str
    """No other route of the reply has it."""
    way: str = ""
    """The name of its corridor, which routes that a GM would call the same way share."""
    variant: str | None = None
    """How it differs from the route that has the way's own name, such as "by night"."""
    takes: str = ""
    """Such as "6 days 3 h"."""
    arrives: str | None = None
    """Such as "day 7, 09:00". None without the clock."""
    summary: str
    """How it compares with the advised route; if it is dominated, which beats it and where it loses."""
    named: bool
    """Whether it is one of the GM's own."""
    rumour: str | None
    best_for: list[Objective]
    dominated: bool
    gm_only: bool = False
    """The party would not find it on its own map, so its shape may give a secret away."""
    beaten_by: str | None = None
    """The id of a route of this reply that beats it. At tolerance 0, what beats it may not be among them."""
    totals: Totals
    believed: Totals | None = None
    """On a map that hides something, what the party expects it to cost."""
    expected: Expected
    distance: Amount
    movement: Amount
    """What it costs in the ruleset's own units."""
    supplies: dict[str, float]
    """What to bring."""
    faction_hours: dict[str, float]
    effects: list[Effect]
    legs: list[Leg] = []
    stages: list[Stage] = []
    """If the request names its transport: each stretch by one of them, in order."""
    start: Position
    steps: list[Step] | None = None
    itinerary: list[ItineraryDay] | None = None


class Unavailable(Model):
    name: str
    why: str


class Search(Model):
    tolerance: float
    """The bound that was proved."""
    milliseconds: float


class Assumptions(Model):
    ruleset: str
    house_rules: list[str]
    """Whatever differs from the bundled ruleset."""
    paces: list[str]
    transport: list[str] = []
    """Those that the request names."""
    depart: str
    weather: str
    window_at_departure: Window | None = None
    """Where the party must wait for the usual window: the one in which it would leave at once."""


class Advice(Model):
    route: str
    """The id of the route to take. It is never a dominated one."""
    text: str
    """Why, and when to take another: a line for each."""


class Plan(Model):
    routes: list[Route]
    """Fastest first."""
    advice: Advice | None = None
    """Every plan has it. Only a reply stored by the first release does not."""
    given: str | None = None
    """When a way was priced, the id that it has among `routes`."""
    unavailable: list[Unavailable]
    warnings: list[str]
    objectives: list[Objective]
    """Those that mean something on this trip."""
    distance_unit: str = ""
    """The map's own where it has a scale, else the ruleset's."""
    assumes: Assumptions
    search: Search
