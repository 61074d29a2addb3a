import sqlite3
from contextlib import closing

import pytest

from overland.errors import OverlandError
from overland.limits import LIMITS
from overland_api.storage.database import Database
from overland_api.storage.maps.serving import Maps
from overland_api.storage.records import PARTIES, PartySheet
from overland_api.storage.schema import MIGRATIONS
from overland_api.storage.store import Store
from service.serving import VALLEY

PARTY = PartySheet(name="Drifters")


@pytest.fixture
def store(tmp_path):
    with closing(Database(tmp_path)) as opened:
        yield Store(opened)


@pytest.fixture
def released():
    """The migrations as they are, to which they go back after the test."""
    yield (before := list(MIGRATIONS))
    MIGRATIONS[:] = before


def schema(folder):
    with closing(sqlite3.connect(folder / "overland.db")) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        return connection.execute("PRAGMA user_version").fetchone()[0], "later" in tables


def test_a_transaction_that_fails_leaves_nothing(store):
    with pytest.raises(OverlandError, match="no party"), store.transaction() as moment:
        moment.add(PARTIES, PARTY)
        moment.delete(PARTIES, "never")
    assert store.all(PARTIES) == []


def test_a_migration_runs_once_and_wholly_or_not_at_all(store, tmp_path, released):
    kept = store.add(PARTIES, PARTY)
    MIGRATIONS.append(("CREATE TABLE later (a)", "NONSENSE"))
    with pytest.raises(OverlandError):
        Database(tmp_path)
    assert schema(tmp_path) == (len(released), False)
    MIGRATIONS[-1] = ("CREATE TABLE later (a)",)
    for _ in range(2):
        Database(tmp_path).close()
    assert (schema(tmp_path), store.all(PARTIES)) == ((len(released) + 1, True), [kept])
    MIGRATIONS.pop()
    with pytest.raises(OverlandError, match="newer Overland"):
        Database(tmp_path)


def test_a_commit_waits_for_the_drive_itself(tmp_path):
    with closing(Database(tmp_path)) as opened, opened.session(writing=True) as connection:
        assert [connection.execute(f"PRAGMA {it}").fetchone()[0] for it in ("synchronous", "fullfsync")] == [
            2,
            1,
        ]


def test_the_token_lasts_until_it_is_renewed(store):
    first = store.token()
    assert first == store.token() != store.token(renew=True) == store.token()


def test_only_so_many_maps_stay_built(store):
    maps = Maps(store)
    ids = [maps.add(VALLEY, "dale").id for _ in range(LIMITS.cached_maps + 2)]
    assert [id for id in ids if maps.if_built(id) is None] == ids[:2]
    assert maps.get(ids[0]).name == "Valley"


def test_one_process_sees_another_s_edit_at_once(store):
    ours, theirs = Maps(store), Maps(store)
    made = ours.add(VALLEY, "dale")
    theirs.replace(theirs.served_at("dale", made.revision), VALLEY.replace("Valley", "Glen"), lambda *_: None)
    assert (ours.get("dale").name, ours.summary("dale").name) == ("Glen", "Glen")
