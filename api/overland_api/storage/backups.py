"""Automatic copies of the database, in a folder beside it."""

import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path
from time import time

from overland_api.storage.schema import connect

DAYS_KEPT = 7
_SECONDS_APART = 15 * 60


def log_of(database: Path) -> Path:
    """SQLite's write-ahead log, which holds the latest changes."""
    return database.with_name(f"{database.name}-wal")


def files_of(database: Path) -> list[Path]:
    return [file for file in (database, log_of(database)) if file.exists()]


class Backups:
    """One for each of the last few days on which something changed. Writers hold the folder's lock."""

    def __init__(self, database: Path) -> None:
        self._database, self.folder = database, database.with_name("backups")
        self._last_tried = 0.0

    def newest_first(self) -> list[Path]:
        """The dated ones, and then those from before a migration."""
        return [*self._dated(), *sorted(self.folder.glob("before-*.db"), reverse=True)]

    def is_due(self) -> bool:
        if time() - self._last_tried < _SECONDS_APART:
            return False
        latest = max((file.stat().st_mtime for file in self._dated()), default=0)
        changed = max(it.st_mtime for it in map(Path.stat, files_of(self._database)) if it.st_size)
        return changed > latest and time() - latest >= _SECONDS_APART

    def write_todays(self) -> None:
        with closing(connect(self._database)) as connection:
            query = "SELECT count(*), min(json_valid(data)) FROM documents"
            documents, all_whole = connection.execute(query).fetchone()
        if not documents:
            return
        self._last_tried = time()
        name = f"overland-{datetime.fromtimestamp(self._last_tried):%Y-%m-%d}.db"
        # While a record is damaged, an earlier backup may hold its only whole copy, so none is given up.
        if all_whole or not (self.folder / name).exists():
            self.write(name)
        if all_whole:
            for file in self._dated()[DAYS_KEPT:]:
                file.unlink()

    def write(self, name: str) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        partial = self.folder / "partial"
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(connect(self._database)) as connection:
            connection.execute("VACUUM INTO ?", [str(partial)])
        partial.replace(self.folder / name)

    def keep_damaged(self) -> Path:
        """Copy the file byte for byte. No connection may be open, since closing a file drops its locks."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        name = f"damaged-{datetime.now():%Y-%m-%d-%H%M%S-%f}.db"
        for file in files_of(self._database):
            shutil.copy(file, self.folder / file.name.replace(self._database.name, name))
        return self.folder / name

    def _dated(self) -> list[Path]:
        return sorted(self.folder.glob("overland-????-??-??.db"), reverse=True)
