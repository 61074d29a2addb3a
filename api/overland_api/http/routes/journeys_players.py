"""A journey as its players see it: where they believe they are, on the map as they know it."""

from collections.abc import Sequence
from itertools import groupby
from threading import Lock

from cachetools import LRUCache, cached
from fastapi import APIRouter, Response

from overland.maps.positions import OnLink, Position
from overland.models import Model
from overland.names import fold
from overland.play.journeys.chart import Chart, name_of, tiles_around, twins
from overland.play.journeys.draft import Draft
from overland.play.journeys.record import JourneyRecord, Midway, Stride, Where
from overland.play.journeys.viewing import clock_of, conditions_of, has_arrived, known_tank
from overland.present.drawing.layout import Point, link_curve
from overland.present.drawing.tracing import point_of
from overland_api.http.dependencies import Heavy, Linked, PlayersLink, TheMaps
from overland_api.http.drawing import Drawing, party_drawing
from overland_api.http.knowledge import Knowledge, knowledge_for_players
from overland_api.storage.journeys import JOURNEYS, Saved

router = APIRouter(prefix="/v1/players/{link}/journey", tags=["players"])


class PlayersJourney(Model):
    title: str
    place: str
    point: Point | None
    """None while the party is somewhere that its map does not show."""
    clock: str
    light: str | None
    weather: str | None
    pace: str | None
    fuel: int | None
    tank: int | None
    rations: float | None
    arrived: bool
    travelled: list[Point]
    ahead: list[Point]
    """Empty while the way leads to or through something hidden."""
    camps: list[Point]
    found: list[str]
    seen: list[tuple[int, int]]


@router.get("", response_model=PlayersJourney)
async def get_players_journey(linked: Linked, maps: TheMaps, heavy: Heavy) -> Response:
    """Where the party believes it is."""

    def viewed() -> PlayersJourney:
        document = _opened(linked)
        record = document.value
        knowledge = knowledge_for_players(maps, record.map, frozenset(record.found))
        return knowledge.remembered(
            document.revision, lambda: _Belief(knowledge, Draft(maps.get(record.map), record)).view()
        )

    return await heavy.json(viewed)


@router.get("/map", response_model=Drawing)
async def get_players_journey_map(linked: Linked, maps: TheMaps, heavy: Heavy) -> Response:
    """The map as the party knows it, with what it has found."""

    def drawn() -> Drawing:
        record = _opened(linked).value
        knowledge = knowledge_for_players(maps, record.map, frozenset(record.found))
        return knowledge.remembered("drawing", lambda: party_drawing(knowledge))

    return await heavy.json(drawn)


@cached(LRUCache(4), key=lambda it: (it.kind, it.id, it.store.revisions(JOURNEYS).get(it.id)), lock=Lock())
def _opened(linked: PlayersLink) -> Saved:
    """A whole table polls, and a long log is slow to read."""
    return linked.open(JOURNEYS)


class _Belief:
    """The GM's map is asked only which things are hidden. Every name and point comes from the party's."""

    def __init__(self, knowledge: Knowledge, draft: Draft) -> None:
        self.draft, self.sketch, self.known = draft, knowledge.sketch, Chart(knowledge.map, (), False)

    def view(self) -> PlayersJourney:
        draft, state, now = self.draft, self.draft.state, conditions_of(self.draft)
        record: JourneyRecord = draft.record
        trail = [moment.state.believed or moment.state.at for moment in record.moments]
        camps = [
            at
            for at, it in zip(trail, record.moments, strict=True)
            if any(line.kind == "camp" for line in it.lines)
        ]
        sights = {(at, 0) for at in trail if isinstance(at, tuple)}
        sights |= {
            (line.at, line.sight) for line in record.lines if line.sight and isinstance(line.at, tuple)
        }
        ahead, file = self.intended(), self.known.atlas.file
        parts = (*file.places, *file.links, *file.paths, *file.zones, *file.routes)
        names = [*map(name_of, parts), *map(self.known.atlas.faction_name, file.factions)]
        found, is_open = set(map(fold, record.found)), not self.gives_a_secret_away(ahead)
        goal = f" to {self.label(draft.course.to)}" * (is_open and self.position(draft.course.to) is not None)
        return PlayersJourney(
            title=f"From {self.label(trail[0])}{goal}",
            place=self.label(trail[-1]),
            point=next(iter(self.points([trail[-1]])), None),
            clock=clock_of(state.minute),
            light=now and now.light,
            weather=now.weather if now and len(draft.ruleset.weather) > 1 else None,
            pace=(state.day_pace if state.day_pace and not draft.is_camped else ahead[0].pace)
            if ahead
            else None,
            fuel=state.fuel,
            tank=known_tank(draft),
            rations=state.rations,
            arrived=has_arrived(record),
            travelled=self.line(trail),
            ahead=self.line([trail[-1], *(it.to for it in ahead if it.to)]) if ahead and is_open else [],
            camps=self.points(camps),
            found=sorted({name for name in names if fold(name) in found}),
            seen=sorted({tile for at, sight in sights for tile in tiles_around(self.sketch, at, sight)}),
        )

    def intended(self) -> list[Stride]:
        state, way = self.draft.state, self.draft.way[self.draft.state.taken :]
        passed = [stride.to for stride in way[: state.lead]]
        return way[passed.index(state.believed) + 1 :] if state.believed and state.believed in passed else way

    def gives_a_secret_away(self, way: list[Stride]) -> bool:
        """A way that was planned without secrets may cross a hidden place, but only by chance."""
        chart = self.draft.chart
        return self.draft.course.travel.secrets and any(
            any(place.hidden for place in chart.places(stride.to))
            or (stride.along and self.position(Midway(along=stride.along, segment=0, segments=1)) is None)
            for stride in way
        )

    def position(self, where: Where) -> Position | None:
        if isinstance(where, Midway) and isinstance(where.along.origin, str):
            along, atlas = where.along, self.draft.chart.atlas
            alike = twins(atlas, along.name, along.origin, along.to)
            shown = [number for number, (index, _) in enumerate(alike) if not atlas.file.links[index].hidden]
            if along.twin not in shown:
                return None
            where = where.model_copy(
                update={"along": along.model_copy(update={"twin": shown.index(along.twin)})}
            )
        return self.known.position(where)

    def label(self, where: Where) -> str:
        if self.position(where) is None:
            return "somewhere off the map"
        return f"along {where.along.name}" if isinstance(where, Midway) else self.known.whereabouts(where)

    def points(self, wheres: Sequence[Where]) -> list[Point]:
        return [point_of(self.sketch, at) for at in map(self.position, wheres) if at is not None]

    def line(self, wheres: Sequence[Where]) -> list[Point]:
        """A link is drawn by its curve, so that the points do not count its segments."""
        known = [at for at, _ in groupby(map(self.position, wheres)) if at is not None]
        runs = [list(run) for _, run in groupby(known, lambda at: at.index if isinstance(at, OnLink) else at)]
        points: list[Point] = []
        for number, run in enumerate(runs):
            if not isinstance(run[0], OnLink):
                points.append(point_of(self.sketch, run[0]))
                continue
            curve, shares = (
                link_curve(self.sketch, run[0].index),
                [at.along for at in run if isinstance(at, OnLink)],
            )
            start, end = (
                float(point_of(self.sketch, runs[other][0]) != curve[0]) if 0 <= other < len(runs) else share
                for other, share in ((number - 1, shares[0]), (number + 1, shares[-1]))
            )
            low, high = sorted((start, end))
            between = [point for k, point in enumerate(curve) if low < k / (len(curve) - 1) < high]
            first, last = (
                point_of(self.sketch, run[0].model_copy(update={"along": it})) for it in (start, end)
            )
            points += [first, *(between if start < end else between[::-1]), last]
        return [point for point, _ in groupby(points)]
