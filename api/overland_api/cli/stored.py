"""The server's store, for commands that share it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import typer

from overland.errors import OverlandError

if TYPE_CHECKING:
    from overland import Map
    from overland_api.storage.store import Store


@contextmanager
def open_store() -> Iterator["Store"]:
    from overland_api.storage.database import Database, data_folder
    from overland_api.storage.store import Store

    with closing(Database(data_folder())) as database:
        yield Store(database)


def known_map(name: str, ruleset: str | None = None) -> "Map":
    """A map with all that the party has learned on the journeys that are stored."""
    from overland import load_map
    from overland.costs.party_map import hides_costs
    from overland_api.storage.database import FILE_NAME, data_folder

    world = load_map(name, ruleset)
    can_learn = hides_costs(world, secrets=True) or world.atlas.almanac
    if not (can_learn and (data_folder() / FILE_NAME).is_file()):
        return world
    from overland_api.storage.knowledge import known

    try:
        with open_store() as store:
            return known(store, world)
    except OverlandError as error:
        typer.echo(f"What the party found on its journeys is left out. {error.detail}", err=True)
        return world
