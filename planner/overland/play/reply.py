"""What the dice answer. Chances run from 0 to 1, and hours count from departure."""

from overland.maps.positions import Position
from overland.models import Model
from overland.routes.reply import Assumptions
from overland.travel.totals import Totals


class RouteHeading(Model):
    id: str
    name: str
    planned: Totals
    takes: str = ""
    """As planned, such as "6 days 3 h"."""


class Count(Model):
    """How many of something the party meets, exactly."""

    label: str
    mean: float
    at_least_one: float
    p10: int
    p50: int
    p90: int
    chances: list[float]
    """Of none, one, two and so on. Counts above the last have less than one chance in 10^12 together."""


class Counts(Model):
    checks: int
    encounters: Count
    hostile: Count
    surprised: Count
    """Hostiles met unaware or in ambush. Its mean is the plan's `risk`."""
    discoveries_found: Count
    discoveries_missed: Count
    by_kind: dict[str, Count]
    hostile_by_detection: dict[str, Count]
    """full_awareness, detected, unaware and ambushed."""


class DayCounts(Counts):
    day: int


class FactionCounts(Counts):
    faction: str | None
    """None for land that nobody holds."""


class Odds(Model):
    route: RouteHeading
    trip: Counts
    by_day: list[DayCounts]
    by_faction: list[FactionCounts]
    warnings: list[str]


class Bar(Model):
    """The trials that came to at least `low` and at most `high`."""

    low: float
    high: float
    trials: int


class Metric(Model):
    label: str
    mean: float
    stderr: float
    p10: float
    p50: float
    p90: float
    p50_stderr: float
    p90_stderr: float
    histogram: list[Bar]


class Chance(Model):
    chance: float
    stderr: float


class Supply(Model):
    name: str
    amount: float
    stderr: float
    weight: float


class Supplies(Model):
    """What to bring so that, nine times in ten, none of it runs out."""

    items: list[Supply]
    enough: Chance
    weight: float
    carry_capacity: float | None
    can_carry: bool | None


class Arrival(Model):
    """On the calendar: "day 7, 14:00". None where too few trips arrive at all."""

    planned: str
    p50: str | None
    p90: str | None
    arrives: Chance
    """Below 1 if a delay can shut the party out for good, or leave it wandering."""
    on_plan: Chance
    """Of arriving no later than planned."""
    by_deadline: Chance | None


class Simulation(Model):
    route: RouteHeading
    seed: int
    trials: int
    weather: str
    arrival: Arrival
    metrics: dict[str, Metric]
    """A trip that never arrives counts as it stood when the party gave up."""
    supplies: Supplies
    chances: dict[str, Chance]
    """Of ever being `surprised` or `hungry`, and of reaching each level of the ruleset's counters."""
    warnings: list[str]


class ComparedRoute(RouteHeading):
    arrival: Arrival
    first: Chance
    """Of arriving before the others, in the same weather. Routes that tie share the trip."""
    metrics: dict[str, Metric]
    """hours, days, fights and risk."""


class Comparison(Model):
    seed: int
    trials: int
    weather: str
    routes: list[ComparedRoute]
    verdict: str
    """Such as: Congress is first in 83% of trips. If the plan advises another, it says why."""
    warnings: list[str]


class Die(Model):
    sides: int
    face: int


class Rolled(Model):
    """What one check brought."""

    dice: list[Die]
    """The GM's, in the order rolled."""
    table: str
    kind: str
    label: str
    encounter: bool
    hostile: bool
    discovery: bool
    lost: bool
    entries: list[str] = []
    """What the table's row offers, from which `entry` is dealt."""
    entry: str | None = None
    detection: str
    """full_awareness, detected, unaware or ambushed, in case the players do not roll for it."""
    detection_dice: list[Die]
    distance: str | None = None
    """At which the encounter begins, where the rules roll for that."""


class SheetCheck(Rolled):
    time: str
    slot: str | None
    trigger: str
    """enter, interval, slot, camp, place, noise or event."""
    at: Position | None
    """None on a spare day."""
    place: str
    terrain: str
    faction: str | None
    light: str
    weather: str
    dc: int | None
    dc_arithmetic: str
    follow_up: str | None
    """What came of it: a delay, a way past, or the way that a lost party wanders."""


class SheetEvent(Model):
    """A test, rolled ahead for the players, or something else that happens on the way."""

    time: str
    text: str
    after: int
    """How many of the day's checks come before it."""
    test: str | None = None
    """As the day's `tests` name it."""


class SheetWeather(Model):
    name: str
    starts: str
    die: Die | None
    """None where the GM gave it."""
    zone: str | None = None
    """Where it holds, if that zone has weather of its own."""


class SheetDay(Model):
    day: int
    date: str | None = None
    spare: bool
    """For a party that takes longer than planned."""
    weather: list[SheetWeather]
    progress: str
    """Where the day's march goes, and where it ends."""
    tests: list[str]
    """What else the players roll today."""
    notes: list[str]
    """The GM's own, on the places reached."""
    checks: list[SheetCheck]
    events: list[SheetEvent] = []


class SheetRoute(RouteHeading):
    letter: str
    """As on the page: A for the plan's first route, B for its second."""
    rumour: str | None
    rolled: Totals
    """Under the sheet's weather and dice."""
    arrives: str
    supplies: dict[str, float]
    odds: Counts
    """Before the dice were rolled, as planned."""
    days: list[SheetDay]


class Sheet(Model):
    title: str
    map: str
    seed: int
    assumes: Assumptions
    reminders: dict[str, str]
    """The rules that a GM needs at the table."""
    routes: list[SheetRoute]
    warnings: list[str]
