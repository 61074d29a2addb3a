"""The server's store, for commands that share it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from overland_api.storage.store import Store


@contextmanager
def open_store() -> Iterator["Store"]:
    from overland_api.storage.database import Database, data_folder
    from overland_api.storage.store import Store

    with closing(Database(data_folder())) as database:
        yield Store(database)
