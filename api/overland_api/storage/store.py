"""Versioned JSON documents, and the players' links that open them."""

import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from pydantic import ConfigDict, ValidationError
from pydantic_core import from_json

from overland.errors import OverlandError
from overland.models import AnyModel, Model
from overland_api.storage.database import REPAIR, Database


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


@dataclass(frozen=True)
class Damaged:
    """A document that cannot be read."""

    kind: Kind[Any]
    id: str
    revision: str
    data: bytes

    @property
    def title(self) -> str:
        """With its name, if that comes before the damage."""
        with suppress(ValueError, AttributeError):
            start = from_json(self.data.partition(b"\0")[0], allow_partial=True)
            if isinstance(name := start.get("name") or start.get("title"), str):
                return f'{self.kind.name} "{name}" ({self.id})'
        return f'{self.kind.name} "{self.id}"'

    @property
    def warning(self) -> str:
        return f"The stored {self.title} is damaged, and is left out. To put it back, run: {REPAIR}"


class _AnyDocument(Model):
    model_config = ConfigDict(extra="allow")


def changed_meanwhile(what: str) -> OverlandError:
    return OverlandError(
        "conflict", f"This {what} was changed since you read it. Load it again, then repeat your change."
    )


class Store:
    """Each call is a transaction of its own, unless it is made on the store that `transaction` gives."""

    def __init__(self, database: Database, connection: sqlite3.Connection | None = None) -> None:
        self._database, self._connection = database, connection

    @property
    def home(self) -> Path:
        """The data folder."""
        return self._database.home

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator["Store"]:
        with self._session(writing) as connection:
            yield Store(self._database, connection)

    def find(self, kind: Kind[AnyModel], id: str) -> Document[AnyModel] | None:
        """A damaged document is not found, and the log says so."""
        return next(iter(self._select(kind, "AND id = ?", id)), None)

    def get(self, kind: Kind[AnyModel], id: str) -> Document[AnyModel]:
        if (found := self.find(kind, id)) is None:
            if self.revision_of(kind, id):
                problem = f'The stored {kind.name} "{id}" is damaged. To put it back, run: {REPAIR}'
                raise OverlandError("invalid_file", problem)
            raise OverlandError("not_found", f'There is no {kind.name} with the id "{id[:200]}".')
        return found

    def all(self, kind: Kind[AnyModel]) -> list[Document[AnyModel]]:
        """All that are whole, oldest first."""
        return self._select(kind, "ORDER BY rowid")

    def read_all(self, kind: Kind[AnyModel]) -> Iterator[Document[AnyModel] | Damaged]:
        """The damaged among them too."""
        return self._parsed(kind, "ORDER BY rowid")

    def damaged(self, kinds: Mapping[str, Kind[Any]]) -> list[Damaged]:
        """Of a kind that is not among `kinds`, it is asked only that it be a JSON object."""
        names = [name for (name,) in self._read("SELECT DISTINCT kind FROM documents")]
        found = (it for name in names for it in self.read_all(kinds.get(name, Kind(name, _AnyDocument))))
        return [it for it in found if isinstance(it, Damaged)]

    def revisions(self, kind: Kind[Any]) -> dict[str, str]:
        return dict(self._read("SELECT id, revision FROM documents WHERE kind = ? ORDER BY rowid", kind.name))

    def revision_of(self, kind: Kind[Any], id: str) -> str | None:
        """A damaged document has one too."""
        rows = self._read("SELECT revision FROM documents WHERE kind = ? AND id = ?", kind.name, id)
        return rows[0][0] if rows else None

    def on_map(self, map_id: str) -> list[str]:
        """The kind of each document that names this map."""
        named = "iif(json_valid(data), json_extract(data, '$.map'), NULL)"
        query = f"SELECT kind FROM documents WHERE kind != 'map' AND {named} = ?"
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
        query = "SELECT value FROM settings WHERE name = 'token'"
        if renew or not self._read(query):
            verb = "REPLACE" if renew else "INSERT OR IGNORE"
            self._write(f"{verb} INTO settings VALUES ('token', ?)", secrets.token_urlsafe(24))
        return str(self._read(query)[0][0])

    def _select(self, kind: Kind[AnyModel], clause: str, *values: str) -> list[Document[AnyModel]]:
        whole = []
        for document in self._parsed(kind, clause, *values):
            if isinstance(document, Damaged):
                self._database.warn(document.warning)
            else:
                whole.append(document)
        return whole

    def _parsed(
        self, kind: Kind[AnyModel], clause: str, *values: str
    ) -> Iterator[Document[AnyModel] | Damaged]:
        # As bytes, since damaged text may not decode.
        query = f"SELECT id, revision, CAST(data AS BLOB) FROM documents WHERE kind = ? {clause}"
        for id, revision, data in self._read(query, kind.name, *values):
            try:
                yield Document(id, revision, kind.model.model_validate_json(data))
            except ValidationError:
                yield Damaged(kind, id, revision, data)

    def _read(self, query: str, *values: str) -> list[Any]:
        with self._session(False) as connection:
            return connection.execute(query, values).fetchall()

    def _write(self, statement: str, *values: str) -> bool:
        with self._session(True) as connection:
            return connection.execute(statement, values).rowcount > 0

    def _session(self, writing: bool) -> AbstractContextManager[sqlite3.Connection]:
        return nullcontext(self._connection) if self._connection else self._database.session(writing=writing)
