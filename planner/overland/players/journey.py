"""A journey as its players see it: where they believe they are, on the map as they know it."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from overland.costs.party_map import party_map
from overland.costs.world import Map
from overland.maps.positions import Position
from overland.maps.secrets import names_on
from overland.models import Model
from overland.names import fold
from overland.play.journeys.chart import Chart, tiles_around, twins
from overland.play.journeys.journey import Journey
from overland.play.journeys.record import JourneyRecord, Midway, State, Stride, Where
from overland.play.journeys.viewing import transport_on
from overland.players.sketch import line_through, sketch_of
from overland.present.drawing.layout import Point
from overland.present.drawing.tracing import point_of
from overland.present.drawing.transport import DrawnStage, Sketch, drawn_stages

_COMMON_KNOWLEDGE = (
    "clock",
    "light",
    "weather",
    "transport",
    "fuel",
    "tank",
    "rations",
    "supplies",
    "arrived",
)


class PlayersJourney(Model):
    title: str
    place: str
    point: Point | None
    """None while the party is somewhere that its map does not show."""
    clock: str
    light: str | None
    weather: str | None
    pace: str | None
    transport: str | None = None
    parked: dict[str, Point] = {}
    """What the party has left behind, where its map shows the spot."""
    fuel: int | None
    tank: int | None
    rations: float | None
    supplies: dict[str, float] = {}
    arrived: bool
    travelled: list[Point]
    ahead: list[Point]
    """Empty while the way leads to or through something hidden."""
    travelled_stages: list[DrawnStage] = []
    ahead_stages: list[DrawnStage] = []
    camps: list[Point]
    found: list[str]
    seen: list[tuple[int, int]]


def players_journey(world: Map, record: JourneyRecord) -> PlayersJourney:
    """`world` already shows what the party has found."""
    now, belief, sketch = Journey(world, record).view(), Belief(world), sketch_of(world)
    trail = [moment.state.believed or moment.state.at for moment in record.moments]
    camps = [
        at for at, it in zip(trail, record.moments, strict=True) if any(x.kind == "camp" for x in it.lines)
    ]
    sights = {(at, 0) for at in trail if isinstance(at, tuple)}
    sights |= {(line.at, line.sight) for line in record.lines if line.sight and isinstance(line.at, tuple)}
    ahead = _intended(record.state, record.way)
    # A way that was planned without secrets may cross a hidden place, but only by chance.
    is_open = not (record.course.travel.secrets and any(map(belief.is_secret, ahead)))
    goal = f" to {belief.label(record.course.to)}" * (is_open and bool(belief.positions([record.course.to])))
    way = [trail[-1], *(stride.to for stride in ahead if stride.to)] if ahead and is_open else []
    ruleset, is_named = world.rules.ruleset, now.transport is not None
    came_by = [
        next((transport_on(line.stride, ruleset) for line in moment.lines if line.stride), None)
        for moment in record.moments
    ]
    goes_by = [None, *(transport_on(stride, ruleset) for stride in ahead if stride.to)]
    return PlayersJourney(
        **{key: getattr(now, key) for key in _COMMON_KNOWLEDGE},
        title=f"From {belief.label(trail[0])}{goal}",
        place=belief.label(trail[-1]),
        point=next((point_of(sketch, at) for at in belief.positions(trail[-1:])), None),
        pace=(now.pace or (None if now.transport else ahead[0].pace)) if ahead else None,
        parked={
            name: point_of(sketch, at)
            for name, it in record.state.parked.items()
            for at in belief.positions([it.at])
        },
        travelled=line_through(sketch, belief.positions(trail)),
        ahead=line_through(sketch, belief.positions(way)),
        travelled_stages=drawn_stages(_pieces(sketch, belief, trail, came_by), sketch.styles, is_named),
        ahead_stages=drawn_stages(_pieces(sketch, belief, way, goes_by), sketch.styles, is_named),
        camps=[point_of(sketch, at) for at in belief.positions(camps)],
        found=belief.shown(record.found),
        seen=sorted({tile for at, sight in sights for tile in tiles_around(sketch, at, sight)}),
    )


def _pieces(
    sketch: Sketch, belief: "Belief", way: Sequence[Where], reached_by: Sequence[str | None]
) -> list[str | None]:
    """The transport of each piece of the way's line."""
    passed, transports = list[Position](), list[str | None]()
    filled = [*reached_by]
    for index in range(1, len(filled)):  # A camp or a halt has no stride.
        filled[index] = filled[index] or filled[index - 1]
    for transport, run in groupby(zip(way, filled, strict=False), lambda it: it[1]):
        passed += belief.positions(at for at, _ in run)
        transports += [transport] * (len(line_through(sketch, passed)) - 1 - len(transports))
    return transports


def _intended(state: State, whole_way: list[Stride]) -> list[Stride]:
    way = whole_way[state.taken :]
    passed = [stride.to for stride in way[: state.lead]]
    return way[passed.index(state.believed) + 1 :] if state.believed and state.believed in passed else way


class Belief:
    """The GM's map is asked only which things are hidden. Every name and position comes from the party's."""

    def __init__(self, world: Map) -> None:
        self._atlas, self._known = world.atlas, Chart(party_map(world), (), False)
        hidden = [place.name for place in world.atlas.file.places if place.hidden]
        self._hidden = {world.atlas.place_tiles.get(name, name) for name in hidden}

    def is_secret(self, stride: Stride) -> bool:
        if stride.along and self._position(Midway(along=stride.along, segment=0, segments=1)) is None:
            return True
        return not isinstance(stride.to, Midway) and stride.to in self._hidden

    def positions(self, wheres: Iterable[Where]) -> list[Position]:
        """Of those that the party's map shows."""
        return [at for at in map(self._position, wheres) if at is not None]

    def shown(self, names: Iterable[str]) -> list[str]:
        """Those of these names that are on the party's map, as it spells them."""
        wanted = set(map(fold, names))
        return sorted({name for name in names_on(self._known.atlas) if fold(name) in wanted})

    def label(self, where: Where) -> str:
        if self._position(where) is None:
            return "somewhere off the map"
        if isinstance(where, Midway):
            return f"along {where.along.name}"
        return self._known.whereabouts(where, aloud=True)

    def _position(self, where: Where) -> Position | None:
        if isinstance(where, Midway) and isinstance(where.along.origin, str):
            along, links = where.along, self._atlas.file.links
            alike = twins(self._atlas, along.name, along.origin, along.to)
            shown = [number for number, (index, _) in enumerate(alike) if not links[index].hidden]
            if along.twin not in shown:
                return None
            along = along.model_copy(update={"twin": shown.index(along.twin)})
            where = where.model_copy(update={"along": along})
        return self._known.position(where)
