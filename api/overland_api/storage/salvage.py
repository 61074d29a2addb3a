"""Getting what is whole out of a database whose pages are damaged."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from overland_api.storage.schema import MIGRATIONS, connect, migrate, version_of

_MOST_ROWS_SKIPPED = 50_000


def is_damage(error: sqlite3.Error) -> bool:
    """As against a full disk or a lock, which say nothing of the file."""
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_sound(path: Path) -> bool:
    try:
        with closing(connect(path)) as connection:
            connection.text_factory = bytes.decode
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return False
            if version_of(connection):  # No index repeats these two, so that check cannot vouch for them.
                connection.execute(
                    "SELECT revision FROM documents UNION SELECT value FROM settings"
                ).fetchall()
            return True
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise
    except UnicodeDecodeError:
        return False


def what_is_whole(path: Path) -> sqlite3.Connection | None:
    """A database in memory with each row that can be read, or None if not even the tables can be found.

    A document that is known only by its name stays, with no data, so that the GM can be told of it.
    """
    try:
        with closing(connect(path, damaged=True)) as source:
            source.text_factory = bytes
            source.execute("SELECT * FROM documents LIMIT 0")
            return _copied(source) if 0 < version_of(source) <= len(MIGRATIONS) else None
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return None


def overwrite(path: Path, whole: sqlite3.Connection) -> None:
    """In one transaction, so that a server that has the file open goes on with the new content."""
    with closing(connect(path, damaged=True)) as target:
        whole.backup(target)


def _copied(source: sqlite3.Connection) -> sqlite3.Connection:
    copy = connect(":memory:")
    migrate(copy, version_of(source))
    tables = copy.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid").fetchall()
    for (table,) in tables:
        rows = list(_rows(source, table, "*"))
        if table == "documents":
            names = (*_rows(source, table, "kind, id"), *_indexed_names(source))
            rows = [row for row in (*rows, *((*name, b"damaged", b"") for name in names)) if _is_named(row)]
        for row in rows:
            _insert(copy, table, row)
    return copy


def _is_named(row: tuple[Any, ...]) -> bool:
    return all(isinstance(part, bytes) and re.fullmatch(rb"[^/\x00-\x1f]{1,255}", part) for part in row[:2])


def _insert(copy: sqlite3.Connection, table: str, row: tuple[Any, ...]) -> None:
    with suppress(sqlite3.IntegrityError, UnicodeDecodeError):
        values = [value.decode() if isinstance(value, bytes) else value for value in row]
        copy.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)


def _rows(source: sqlite3.Connection, table: str, columns: str) -> Iterator[tuple[Any, ...]]:
    """A query for each row, since a scan ends at the first damaged page."""
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    last = skipped = 0
    while skipped < _MOST_ROWS_SKIPPED:
        with suppress(sqlite3.DatabaseError):
            if (row := source.execute(query, [last]).fetchone()) is None:
                return
            if row[0] > last:
                last = row[0]
                yield row[1:]
                continue
        last, skipped = last + 1, skipped + 1


def _indexed_names(source: sqlite3.Connection) -> Iterator[tuple[Any, ...]]:
    """The index has pages of its own, and so still names documents whose rows are lost."""
    for order in ("kind, id", "kind DESC, id DESC"):
        with suppress(sqlite3.DatabaseError):
            yield from source.execute(f"SELECT kind, id FROM documents ORDER BY {order}")
