"""The SQLite file: where it is, and how it is opened."""

import logging
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from overland.errors import OverlandError
from overland_api.storage import salvage
from overland_api.storage.backups import Backups, files_of, log_of
from overland_api.storage.schema import MIGRATIONS, connect, migrate, version_of

FILE_NAME = "overland.db"
REPAIR = "overland campaign repair"
_log = logging.getLogger("overland")


class Unusable(OverlandError):
    """The file holds nothing that can be read."""

    def __init__(self, path: Path, cause: str) -> None:
        advice = f"To set it aside and go on from the latest automatic backup, run: {REPAIR}"
        super().__init__("invalid_file", f"{path} cannot be used: {cause}. It was left as it is. {advice}")


def data_folder() -> Path:
    return Path(os.environ.get("OVERLAND_HOME") or user_data_path("overland", appauthor=False))


class Database:
    """Any number of threads and processes may use one file.

    Opening it checks it, rebuilds it if its pages are damaged, and brings its schema up to date. From a
    read-only folder all that is done to a temporary copy, which can be read and not written.
    """

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.home = folder
        self.path = self._original = folder / FILE_NAME
        self.read_only = is_read_only(folder)
        self._warned: set[str] = set()
        with ExitStack() as held, self._explained():
            if self.read_only:
                self.path = Path(held.enter_context(TemporaryDirectory())) / FILE_NAME
                for file in files_of(self._original):
                    shutil.copyfile(file, self.path.with_name(file.name))
            self.backups = Backups(self.path)
            with alone_in(self.path.parent):
                self._prepare()
                # While this stays open, other connections need not set up and clear away the log each time.
                anchor = held.enter_context(closing(connect(self.path)))
                anchor.execute("PRAGMA journal_mode = WAL")
                anchor.execute("SELECT count(*) FROM sqlite_master").fetchall()
            self._back_up()
            self._held = held.pop_all()

    def close(self) -> None:
        self._held.close()

    @contextmanager
    def session(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        """One transaction. It is on the disk when the block ends, and undone if the block raises."""
        if writing:
            self._back_up()
        with self._explained(), closing(connect(self.path)) as connection:
            if self.read_only:
                connection.execute("PRAGMA query_only = ON")
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection
            connection.execute("COMMIT")

    def warn(self, warning: str) -> None:
        """Only once, since a page asks for the same list again and again."""
        if warning not in self._warned:
            self._warned.add(warning)
            _log.warning(warning)

    def _prepare(self) -> None:
        if not self.path.exists():
            if earlier := self.backups.newest_first():
                self.warn(
                    f"{self._original} was missing, so a new one is started. "
                    f'To bring back what it held, run: overland campaign import "{earlier[0]}"'
                )
            start_anew(self.path)
        if self.path.stat().st_size == 0:  # SQLite would take it for a new one.
            raise Unusable(self._original, "it has been emptied")
        if not salvage.is_sound(self.path):
            self._rebuild()
        with closing(connect(self.path)) as connection:
            version = version_of(connection)
            if version == 0:
                raise Unusable(self._original, "it is not Overland's")
            if version > len(MIGRATIONS):
                raise OverlandError(
                    "invalid_file", f"{self._original} was written by a newer Overland. Upgrade to open it."
                )
            if version < len(MIGRATIONS):
                self.backups.write(f"before-version-{len(MIGRATIONS)}.db")
                migrate(connection)

    def _rebuild(self) -> None:
        if (whole := salvage.what_is_whole(self.path)) is None:
            raise Unusable(self._original, "it is not a database, or its beginning is damaged")
        with closing(whole):
            kept = self.backups.keep_damaged()
            salvage.overwrite(self.path, whole)
        outcome = (
            "Only what is whole in it is read."
            if self.read_only
            else f"It was rebuilt from all that is whole in it, and the damaged file is kept as {kept}."
        )
        self.warn(f"{self._original} is damaged. {outcome} If anything is missing, import a backup.")

    def _back_up(self) -> None:
        """A backup that cannot be made does not stop the game."""
        try:
            if not self.read_only and self.backups.is_due():
                with alone_in(self.path.parent):
                    if self.backups.is_due():
                        self.backups.write_todays()
        except (OSError, sqlite3.DatabaseError) as error:
            self.warn(f"No automatic backup could be made in {self.backups.folder}: {error}.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
                raise
            advice = (
                "Start Overland again, and it will save all that is whole."
                if salvage.is_damage(error)
                else "Try again, or set OVERLAND_HOME to another folder."
            )
            # No path here, since a player may be the one who reads it.
            raise OverlandError(
                "busy",
                f"{FILE_NAME} in the data folder cannot be used: {error}. Nothing was changed. {advice}",
            ) from None


def is_read_only(folder: Path) -> bool:
    return folder.exists() and not all(
        os.access(it, os.W_OK) for it in (folder, *files_of(folder / FILE_NAME))
    )


def alone_in(folder: Path) -> closing[sqlite3.Connection]:
    """A lock for work on the folder's files as wholes. SQLite's ends with its process, on every system."""
    lock = connect(folder / "overland.lock")
    lock.execute("BEGIN EXCLUSIVE")
    return closing(lock)


def start_anew(path: Path, backup: Path | None = None) -> None:
    """The file appears whole, so that an empty one is always a sign of damage."""
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)  # It holds the GM's token and secrets.
    if backup:
        shutil.copyfile(backup, partial)
    with closing(connect(partial)) as connection:
        migrate(connection)
    log_of(path).unlink(missing_ok=True)  # SQLite would apply an earlier file's log to this one.
    partial.replace(path)
