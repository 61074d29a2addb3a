"""The journeys that the store holds, for the server and the command line alike."""

from collections.abc import Callable

from overland.costs.world import Map
from overland.models import Model, Text
from overland.play.journeys.journey import Journey
from overland.play.journeys.record import JourneyRecord
from overland.play.journeys.viewing import has_arrived
from overland_api.storage.store import Document, Kind, Store, changed_meanwhile


class StoredJourney(JourneyRecord):
    map_file: Text | None = None
    """Where the command line found the map. The server never opens it."""


class JourneySummary(Model):
    id: str
    name: str
    map: str
    place: str
    clock: str
    arrived: bool


JOURNEYS = Kind("journey", StoredJourney, local=frozenset({"map_file"}))
Saved = Document[StoredJourney]


def summary_of(document: Saved) -> JourneySummary:
    record = document.value
    return JourneySummary(
        id=document.id,
        name=record.name,
        map=record.map,
        place=record.lines[-1].place,
        clock=record.clock,
        arrived=has_arrived(record),
    )


def add(store: Store, journey: Journey, map_file: str | None = None) -> Saved:
    """With a link for the players."""
    with store.transaction() as moment:
        document = moment.add(JOURNEYS, _stored(journey, map_file))
        moment.share(JOURNEYS, document.id)
    return document


def act(
    store: Store,
    world: Map,
    document: Saved,
    action: Callable[[Journey], Journey | None],
    revision: str | None = None,
) -> list[Saved]:
    """The journey after the action, and any that split from it. Refused if another action came first."""
    if revision not in (None, document.revision):
        raise changed_meanwhile(JOURNEYS.name)
    journey, map_file = Journey(world, document.value), document.value.map_file
    other = action(journey)
    with store.transaction() as moment:
        written = moment.put(JOURNEYS, document.id, _stored(journey, map_file), document.revision)
        return [written, *([add(moment, other, map_file)] if other else [])]


def _stored(journey: Journey, map_file: str | None) -> StoredJourney:
    return StoredJourney(**{**dict(journey.record), "map_file": map_file})
