"""A campaign's one record of what the party knows on a map: all that its journeys there have taught it."""

from functools import reduce
from operator import or_
from threading import Lock

from cachetools import LRUCache, cached

from overland.costs.world import Map
from overland.names import fold
from overland.play.journeys.knowledge import Knowledge, knowing
from overland_api.storage.journeys import JOURNEYS
from overland_api.storage.store import Kind, Store

KNOWLEDGE = Kind("knowledge", Knowledge)
"""What deleted journeys taught, under the map's id. The rest is read off the journeys, so undo forgets it."""


def known(store: Store, world: Map) -> Map:
    """The map with all that the party has learned."""
    return knowing(world, knowledge_on(store, world.id))


def knowledge_on(store: Store, map_id: str) -> Knowledge:
    taught = [_taught(store, *journey) for journey in store.revisions(JOURNEYS).items()]
    kept = store.find(KNOWLEDGE, map_id)
    parts = (knowledge for id, knowledge in taught if id == fold(map_id))
    return reduce(or_, parts, kept.value if kept else Knowledge())


def delete_journey(store: Store, id: str, forget: bool = False) -> None:
    """The party keeps what the journey taught it, unless it is to `forget`."""
    with store.transaction() as moment:
        if not forget and (journey := moment.find(JOURNEYS, id)):
            map_id, taught = journey.value.map, Knowledge.of(journey.value)
            kept = moment.find(KNOWLEDGE, map_id)
            both = taught.model_copy(update={"astray": frozenset()}) | (kept.value if kept else Knowledge())
            moment.put(KNOWLEDGE, map_id, both, moment.revision_of(KNOWLEDGE, map_id))
        moment.delete(JOURNEYS, id)


def forget_deleted_journeys(store: Store, map_id: str) -> None:
    if store.revision_of(KNOWLEDGE, map_id):
        store.delete(KNOWLEDGE, map_id)


@cached(LRUCache(2_000), key=lambda _, *journey: journey, lock=Lock())
def _taught(store: Store, id: str, _revision: str) -> tuple[str | None, Knowledge]:
    journey = store.find(JOURNEYS, id)
    return (fold(journey.value.map), Knowledge.of(journey.value)) if journey else (None, Knowledge())
