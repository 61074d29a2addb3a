"""The database's tables, and the settings that every connection has."""

import sqlite3
from pathlib import Path

MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE documents (
            kind TEXT NOT NULL, id TEXT NOT NULL, revision TEXT NOT NULL, data TEXT NOT NULL,
            PRIMARY KEY (kind, id))""",
        """CREATE TABLE links (
            link TEXT PRIMARY KEY, kind TEXT NOT NULL, id TEXT NOT NULL, UNIQUE (kind, id),
            FOREIGN KEY (kind, id) REFERENCES documents ON DELETE CASCADE)""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
]
"""Entry n takes the schema from version n to n + 1. Released entries never change."""

_PATIENCE_SECONDS = 15


def connect(path: Path | str, *, damaged: bool = False) -> sqlite3.Connection:
    """With `damaged`, it opens even a file that is shorter than its header says."""
    connection = sqlite3.connect(
        path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        if damaged:
            connection.execute("PRAGMA writable_schema = ON")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
        connection.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, version: int | None = None) -> None:
    """Bring the schema up to `version`, by default the latest, wholly or not at all."""
    version = version or len(MIGRATIONS)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statements in MIGRATIONS[version_of(connection) : version]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {version}")
