"""Putting back what is damaged, from the automatic backups."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from overland.errors import OverlandError
from overland_api.storage import salvage
from overland_api.storage.backups import Backups, files_of
from overland_api.storage.campaign import KINDS
from overland_api.storage.database import FILE_NAME, Database, Unusable, alone_in, is_read_only, start_anew
from overland_api.storage.store import Store


@contextmanager
def opened_backup(file: Path) -> Iterator[Store]:
    """A copy of it, since opening a database may migrate or rebuild it."""
    with TemporaryDirectory() as folder:
        for part in files_of(file):
            shutil.copyfile(part, Path(folder) / part.name.replace(file.name, FILE_NAME))
        try:
            database = Database(Path(folder))
        except Unusable:
            raise OverlandError("invalid_file", f"{file} is not a backup that can be read.") from None
        with closing(database):
            yield Store(database)


def repair(folder: Path) -> Iterator[str]:
    """Does the work, and tells each thing that it did. Nothing that is whole is changed."""
    if is_read_only(folder):
        raise OverlandError("invalid_request", f"{folder} is read-only. Repair a copy of it instead.")
    try:
        database = Database(folder)
    except Unusable:
        yield _replace_file(folder / FILE_NAME)
        database = Database(folder)
    with closing(database):
        damaged = Store(database).damaged(KINDS)
    if not damaged:
        return
    with alone_in(folder):
        kept = Backups(folder / FILE_NAME).keep_damaged()
    yield f"The database as it was is kept as {kept}."
    with closing(Database(folder)) as database, ExitStack() as opened:
        store, backups = Store(database), {}
        for file in database.backups.newest_first():
            with suppress(OverlandError):
                backups[file] = opened.enter_context(opened_backup(file))
        for record in damaged:
            copies = ((file, backup.find(record.kind, record.id)) for file, backup in backups.items())
            if found := next(((file, copy) for file, copy in copies if copy), None):
                store.put(record.kind, record.id, found[1].value, record.revision)
                yield f"Put back the {record.title} as it was in {found[0].name}."
            else:
                store.delete(record.kind, record.id)
                yield f"Removed the {record.title}: no backup has it whole."


def _replace_file(path: Path) -> str:
    backups = Backups(path)
    with alone_in(path.parent):
        kept = backups.keep_damaged()
        sound = (file for file in backups.newest_first() if file.stat().st_size and salvage.is_sound(file))
        start_anew(path, latest := next(sound, None))
    outcome = f"Went back to {latest.name}" if latest else "Started a new database, as there is no backup"
    return f"{outcome}. The damaged file is kept as {kept}."
