"""A journey as it stands, for the GM and for the players. Hours count from its departure."""

from overland.costs.request import Stop, Travel, Vehicle
from overland.maps.positions import Position
from overland.models import Model, Spot, Tile
from overland.play.journeys.record import CheckMade, Encounter, LineKind
from overland.routes.reply import Step
from overland.travel.totals import Totals


class LogEntry(Model):
    moment: int
    """What to give to undo, to go back to before this. Moment 0 is the start."""
    kind: LineKind
    day: int
    date: str | None = None
    time: str
    at: Position | None
    """None if the map no longer has it."""
    place: str
    text: str
    check: CheckMade | None


class CheckDue(Model):
    when: str
    place: str
    trigger: str
    dc: int | None
    dc_arithmetic: str
    dice: list[int]
    """The sides of the GM's first dice. A table's row may call for more."""
    detection_dice: list[int]


class TestDue(Model):
    name: str
    """Its key in `passed`."""
    prompt: str


class Stretch(Model):
    """A line to draw, in the terms of a plan's route."""

    start: Position | None
    steps: list[Step]
    camps: list[Position]


class LeftBehind(Model):
    transport: str
    at: Position | None
    place: str
    fuel: int | None
    vehicle: Vehicle | None = None
    """For a request that goes back for it."""


class JourneyView(Model):
    name: str
    map: str
    seed: int
    at: Position | None
    """Where the party truly is. None if the map no longer has it."""
    place: str
    to: Spot
    lost: bool
    believed_at: Position | None
    """Where a party that is lost takes itself to be."""
    believed_place: str | None
    clock: str
    """Such as "day 2, 14:00", or on a map with a calendar, "Moonday 12 Frost, 14:00"."""
    light: str | None
    weather: str | None
    pace: str | None
    """Of the next step."""
    transport: str | None = None
    """What the party has now, on a journey that names its transport."""
    parked: list[LeftBehind] = []
    fuel: int | None
    tank: int | None
    rations: float | None
    """None unless the GM has said what the party carries, and it has the same of each ration."""
    supplies: dict[str, float] = {}
    """What else is counted, by name."""
    rations_eaten: float
    counters: dict[str, float] = {}
    """The ruleset's own, such as exhaustion."""
    stops: list[Stop] = []
    """Those still to come."""
    totals: Totals
    """So far."""
    arrived: bool
    arrives: str | None
    """On the clock, if nothing delays the party."""
    blocked: str | None
    """Why the way ahead stops short, and what to change."""
    storm: str | None = None
    """If the next step would start in a storm: what sheltering and pushing on each come to."""
    checks_due: list[CheckDue]
    """Up to the end of the next step, in the order in which `rolls` are taken."""
    tests_due: list[TestDue]
    travelled: Stretch
    ahead: Stretch
    found: list[str]
    seen: list[Tile]
    """The tiles that the party has entered, scouted or surveyed."""
    kept: list[Encounter]
    """Prepared, and not yet met."""
    travel: Travel
    log: list[LogEntry]
    can_undo: bool
    latest: int
    """The first moment of the last thing that the GM did."""
