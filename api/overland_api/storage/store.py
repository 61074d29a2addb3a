"""Versioned JSON documents, and the players' links that open them."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, Generic

from overland.errors import OverlandError
from overland.models import AnyModel
from overland_api.storage.database import Database


@dataclass(frozen=True)
class Kind(Generic[AnyModel]):
    """A kind of document. One whose model has a `map` field keeps that map from being deleted."""

    name: str
    model: type[AnyModel]
    local: frozenset[str] = frozenset()
    """Fields that are about this machine. They neither leave in a campaign file nor come from one."""


@dataclass(frozen=True)
class Document(Generic[AnyModel]):
    id: str
    revision: str
    """Random, so that none comes back after a deletion or an import."""
    value: AnyModel


def changed_meanwhile(what: str) -> OverlandError:
    return OverlandError(
        "conflict", f"This {what} was changed since you read it. Load it again, then repeat your change."
    )


class Store:
    """Each call is a transaction of its own, unless it is made on the store that `transaction` gives."""

    def __init__(self, database: Database, connection: sqlite3.Connection | None = None) -> None:
        self._database, self._connection = database, connection

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator["Store"]:
        with self._session(writing) as connection:
            yield Store(self._database, connection)

    def find(self, kind: Kind[AnyModel], id: str) -> Document[AnyModel] | None:
        return next(iter(self._select(kind, "AND id = ?", id)), None)

    def get(self, kind: Kind[AnyModel], id: str) -> Document[AnyModel]:
        if (found := self.find(kind, id)) is None:
            raise OverlandError("not_found", f'There is no {kind.name} with the id "{id[:200]}".')
        return found

    def all(self, kind: Kind[AnyModel]) -> list[Document[AnyModel]]:
        """Oldest first."""
        return self._select(kind, "ORDER BY rowid")

    def revisions(self, kind: Kind[Any]) -> dict[str, str]:
        return dict(self._read("SELECT id, revision FROM documents WHERE kind = ? ORDER BY rowid", kind.name))

    def on_map(self, map_id: str) -> list[str]:
        """The kind of each document that names this map."""
        query = "SELECT kind FROM documents WHERE kind != 'map' AND json_extract(data, '$.map') = ?"
        return [kind for (kind,) in self._read(query, map_id)]

    def add(self, kind: Kind[AnyModel], value: AnyModel) -> Document[AnyModel]:
        return self.put(kind, secrets.token_hex(6), value, None)

    def put(self, kind: Kind[AnyModel], id: str, value: AnyModel, revision: str | None) -> Document[AnyModel]:
        """Write only if the document is still at `revision`; for None, only if there is none yet."""
        written = Document(id, secrets.token_hex(8), value)
        row = (written.revision, value.model_dump_json(), kind.name, id)
        if revision is None:
            done = self._write(
                "INSERT OR IGNORE INTO documents (revision, data, kind, id) VALUES (?, ?, ?, ?)", *row
            )
        else:
            done = self._write(
                "UPDATE documents SET revision = ?, data = ? WHERE kind = ? AND id = ? AND revision = ?",
                *row,
                revision,
            )
        if not done:
            self.get(kind, id)
            raise changed_meanwhile(kind.name)
        return written

    def delete(self, kind: Kind[Any], id: str) -> None:
        if not self._write("DELETE FROM documents WHERE kind = ? AND id = ?", kind.name, id):
            self.get(kind, id)

    def share(self, kind: Kind[Any], id: str, link: str | None = None) -> str:
        """A new link to a document. Its earlier link stops working."""
        link = link or secrets.token_urlsafe(16)
        with self.transaction() as store:
            store.get(kind, id)
            store._write("REPLACE INTO links VALUES (?, ?, ?)", link, kind.name, id)
        return link

    def unshare(self, kind: Kind[Any], id: str) -> None:
        self.get(kind, id)
        self._write("DELETE FROM links WHERE kind = ? AND id = ?", kind.name, id)

    def link_of(self, kind: Kind[Any], id: str) -> str | None:
        rows = self._read("SELECT link FROM links WHERE kind = ? AND id = ?", kind.name, id)
        return rows[0][0] if rows else None

    def opened_by(self, link: str) -> tuple[str, str] | None:
        """The name of the kind, and the id, of the document that a link opens."""
        return next(iter(self._read("SELECT kind, id FROM links WHERE link = ?", link)), None)

    def token(self, *, renew: bool = False) -> str:
        """The GM's token, made on first use."""
        verb = "REPLACE" if renew else "INSERT OR IGNORE"
        self._write(f"{verb} INTO settings VALUES ('token', ?)", secrets.token_urlsafe(24))
        return str(self._read("SELECT value FROM settings WHERE name = 'token'")[0][0])

    def _select(self, kind: Kind[AnyModel], clause: str, *values: str) -> list[Document[AnyModel]]:
        rows = self._read(
            f"SELECT id, revision, data FROM documents WHERE kind = ? {clause}", kind.name, *values
        )
        return [Document(id, revision, kind.model.model_validate_json(data)) for id, revision, data in rows]

    def _read(self, query: str, *values: str) -> list[Any]:
        with self._session(False) as connection:
            return connection.execute(query, values).fetchall()

    def _write(self, statement: str, *values: str) -> bool:
        with self._session(True) as connection:
            return connection.execute(statement, values).rowcount > 0

    def _session(self, writing: bool) -> AbstractContextManager[sqlite3.Connection]:
        return nullcontext(self._connection) if self._connection else self._database.session(writing=writing)
