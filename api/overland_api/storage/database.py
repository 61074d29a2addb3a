"""The SQLite file: where it is, its schema, and how it is opened."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

from overland.errors import OverlandError

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE documents (
            kind TEXT NOT NULL, id TEXT NOT NULL, revision TEXT NOT NULL, data TEXT NOT NULL,
            PRIMARY KEY (kind, id))""",
        """CREATE TABLE links (
            link TEXT PRIMARY KEY, kind TEXT NOT NULL, id TEXT NOT NULL, UNIQUE (kind, id),
            FOREIGN KEY (kind, id) REFERENCES documents ON DELETE CASCADE)""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)
"""Entry n takes the schema from version n to n + 1. Released entries never change."""

_PATIENCE_SECONDS = 15


def data_folder() -> Path:
    return Path(os.environ.get("OVERLAND_HOME") or user_data_path("overland", appauthor=False))


class Database:
    """Any number of threads and processes may use one file."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder / "overland.db"
        if not self.path.exists():
            self.path.touch(mode=0o600)  # It holds the GM's token and secrets.
        with self._explained():
            # While one connection stays open, the others need not set up and clear away the log each time.
            self._anchor = self._connect()
            self._anchor.execute("PRAGMA journal_mode = WAL")
            self._anchor.execute("SELECT count(*) FROM sqlite_master").fetchall()
        self._migrate()

    def close(self) -> None:
        self._anchor.close()

    @contextmanager
    def session(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """One transaction. It is on the disk when the block ends, and undone if the block raises."""
        with self._explained(), closing(self._connect()) as connection:
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection
            connection.execute("COMMIT")

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _migrate(self) -> None:
        with self.session(writing=True) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise OverlandError(
                    "invalid_file", f"{self.path} was written by a newer Overland. Upgrade to open it."
                )
            for statements in MIGRATIONS[version:]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
                raise
            # No path here, since a player may be the one who reads it.
            raise OverlandError(
                "busy",
                f"{self.path.name} in the data folder cannot be used: {error}. Nothing was changed. "
                "Try again, or set OVERLAND_HOME to another folder.",
            ) from None
