"""A damaged database names what it lost, keeps the rest usable, and is put right from its backups."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime

import pytest
from typer.testing import CliRunner

from overland_api.cli.app import build_app
from overland_api.storage import backups
from overland_api.storage.campaign import KINDS
from overland_api.storage.database import Database
from overland_api.storage.maps.serving import Maps
from overland_api.storage.records import PARTIES, PartySheet
from overland_api.storage.schema import MIGRATIONS
from overland_api.storage.store import Store
from service.serving import TRIP, VALLEY, client_for, ok, refused, written

PAGE, DAY = 4096, 86_400
LONG_MAP = VALLEY + "# A note that takes the map over several pages.\n" * 300


def run(*words):
    return CliRunner().invoke(build_app(), list(map(str, words)))


def documents(home):
    """Those that are whole, and the names of the others."""
    with closing(Database(home)) as database:
        store = Store(database)
        whole = {(name, it.id): it for name, kind in KINDS.items() for it in store.all(kind)}
        return whole, {(it.kind.name, it.id) for it in store.damaged(KINDS)}


def cut(home, count):
    os.truncate(home / "overland.db", (home / "overland.db").stat().st_size - count)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Parties on several pages, two maps, and last a journey, with one backup of it all."""
    home = tmp_path_factory.mktemp("original")
    with closing(Database(home)) as database, Store(database).transaction() as store:
        for number in range(40):
            store.add(PARTIES, PartySheet(name=f"Party {number}"))
        Maps(store).add(VALLEY, "valley")
        Maps(store).add(LONG_MAP, "dale")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OVERLAND_HOME", str(home))
        assert (
            run("journey", "start", "valley", *TRIP.values(), "--name", "Errand", "--seed", 1).exit_code == 0
        )
        assert run("journey", "advance", "arrival").exit_code == 0
    shutil.rmtree(home / "backups")
    return home, documents(home)[0]


@pytest.fixture
def home(original, tmp_path, monkeypatch):
    monkeypatch.setenv("OVERLAND_HOME", str(tmp_path / "home"))
    return shutil.copytree(original[0], tmp_path / "home")


def test_a_record_that_is_cut_short_is_named_and_the_rest_is_backed_up(home, original, tmp_path, caplog):
    cut(home, 4_000)
    assert run("journey", "list").exit_code == 0
    assert 'journey "Errand"' in caplog.text
    exported = run("campaign", "export", tmp_path / "out.json")
    assert (exported.exit_code, 'journey "Errand"' in exported.stderr) == (0, True)
    saved = {(it["kind"], it["id"]) for it in json.loads((tmp_path / "out.json").read_bytes())["documents"]}
    assert saved == {key for key in original[1] if key[0] != "journey"}
    assert 'Put back the journey "Errand"' in run("campaign", "repair").output
    assert documents(home)[1] == set()
    assert run("campaign", "repair").output == "Nothing that is stored is damaged.\n"


def test_no_other_journey_is_moved_in_place_of_a_damaged_one(home):
    assert run("journey", "start", "valley", *TRIP.values(), "--name", "Escort").exit_code == 0
    with closing(sqlite3.connect(home / "overland.db")) as connection, connection:
        connection.execute("UPDATE documents SET data = substr(data, 1, 900) WHERE data LIKE '%Escort%'")
    assert 'journey "Escort"' in str((undone := run("journey", "undo")).exception) + undone.output
    assert undone.exit_code != 0
    assert run("journey", "undo", "--journey", "Errand").exit_code == 0


def test_the_server_goes_on_without_a_damaged_map(home, tmp_path):
    content = (home / "overland.db").read_bytes()
    (home / "overland.db").write_bytes(content.replace(b"several pages", b"\xff\xfe\0 noise \0\0\0"))
    with client_for(tmp_path) as gm:
        listed = [it["id"] for it in ok(gm.get("/v1/maps"))["maps"]]
        assert ("valley" in listed, "dale" in listed) == (True, False)
        assert 'map "dale" is damaged' in refused(gm.get("/v1/maps/dale"), 422, "invalid_file")
        campaign = ok(gm.get("/v1/campaign"))
        (warning,) = ok(gm.get("/v1/campaign/check"))["warnings"]
        assert ('map "dale"' in warning, campaign["warnings"]) == (True, [warning])
        assert len(campaign["documents"]) == 42
        assert "journey" in refused(gm.delete("/v1/maps/valley"), 409, "conflict")
        (backup,) = (home / "backups").iterdir()
        assert run("campaign", "import", backup).output == "1 added, 0 replaced, 42 unchanged.\n"
        assert ok(gm.get("/v1/maps/dale"))["name"] == "Valley"


def test_whichever_page_is_lost_each_record_is_whole_or_named_and_then_put_back(home, original, monkeypatch):
    monkeypatch.setattr("overland_api.storage.salvage._MOST_ROWS_SKIPPED", 100)
    content, before = (home / "overland.db").read_bytes(), original[1]
    starts = range(5 * PAGE, len(content), PAGE)  # The first pages hold the schema and each table's root.
    blanked = [content[:start] + bytes(PAGE) + content[start + PAGE :] for start in starts]
    for damaged in (*blanked, *(content[: start + 96] for start in starts[::3])):
        (home / "overland.db").write_bytes(damaged)
        whole, named = documents(home)
        assert whole == {key: before[key] for key in before.keys() - named}
        assert len(named) <= 20 or len(damaged) < len(content)
        assert run("campaign", "repair").exit_code == 0
        after, named = documents(home)
        assert ({key: it.value for key, it in after.items()}, named) == (
            {key: it.value for key, it in before.items()},
            set(),
        )


def test_a_rebuilt_file_is_kept_as_it_was(home, caplog):
    cut(home, 2 * PAGE)
    damaged = (home / "overland.db").read_bytes()
    documents(home)
    (kept,) = (home / "backups").glob("damaged-*.db")
    assert (kept.read_bytes(), str(kept) in caplog.text) == (damaged, True)


def test_a_record_with_no_backup_is_removed_only_by_a_repair(home):
    shutil.rmtree(home / "backups")
    cut(home, 4_000)
    assert len(documents(home)[1]) == 1
    assert "Removed the journey" in run("campaign", "repair").output
    assert documents(home)[1] == set()


def test_a_read_only_folder_is_backed_up_and_left_alone(home, tmp_path, monkeypatch):
    cut(home, 2 * PAGE)
    before = {file: file.read_bytes() for file in home.rglob("*.*")}
    # Root may write anywhere, so no change of mode would show this.
    monkeypatch.setattr("os.access", lambda path, mode: mode != os.W_OK or path != home)
    assert run("campaign", "export", tmp_path / "out.json").exit_code == 0
    assert len(json.loads((tmp_path / "out.json").read_bytes())["documents"]) == 42
    assert "readonly" in run("campaign", "import", tmp_path / "out.json").exception.detail
    assert "read-only" in run("campaign", "repair").exception.detail
    assert {file: file.read_bytes() for file in home.rglob("*.*")} == before


@pytest.mark.parametrize(("content", "cause"), [(b"", "emptied"), (b"Notes. " * 900, "not a database")])
def test_a_file_with_nothing_in_it_is_refused_until_it_is_repaired(home, original, content, cause):
    (home / "overland.db").write_bytes(content)
    assert cause in run("journey", "list").exception.detail
    assert (home / "overland.db").read_bytes() == content
    assert "Went back to overland-" in run("campaign", "repair").output
    assert documents(home) == (original[1], set())


def test_a_missing_file_is_not_silently_a_new_one(home, caplog):
    (home / "overland.db").unlink()
    (backup,) = (home / "backups").glob("overland-????-??-??.db")
    assert documents(home) == ({}, set())
    assert backup.name in caplog.text


def test_a_week_of_backups_is_kept_and_none_is_given_up_while_a_record_is_damaged(home, monkeypatch):
    def play(days_on):
        monkeypatch.setattr(backups, "time", lambda: now + days_on * DAY)
        with closing(Database(home)) as database:
            Store(database).add(PARTIES, PartySheet(name="Latecomers"))
        for file in (home / "backups").iterdir():
            os.utime(file, (0, 0))
        return sorted(file.name for file in (home / "backups").iterdir())

    now = datetime.now().replace(hour=12).timestamp()  # At midday, a change of the clocks skips no date.
    for day in range(9):
        kept = play(day)
    assert kept == [f"overland-{date.fromtimestamp(now + day * DAY)}.db" for day in range(2, 9)]
    with closing(Database(home)) as database, database.session(writing=True) as connection:
        connection.execute("UPDATE documents SET data = '{' WHERE id = 'dale'")
    last = (home / "backups" / kept[-1]).read_bytes()
    assert (play(8), play(9)[:-1]) == (kept, kept)
    assert (home / "backups" / kept[-1]).read_bytes() == last


def test_a_backup_is_made_before_a_migration(home, original, tmp_path):
    version = len(MIGRATIONS)
    MIGRATIONS.append(("DELETE FROM documents",))
    try:
        assert documents(home) == ({}, set())
    finally:
        MIGRATIONS.pop()
    shutil.copy(home / "backups" / f"before-version-{version + 1}.db", tmp_path / "overland.db")
    assert documents(tmp_path) == (original[1], set())


def test_a_backup_that_cannot_be_made_does_not_stop_the_game(home, caplog):
    shutil.rmtree(home / "backups")
    (home / "backups").touch()
    with closing(Database(home)) as database:
        assert Store(database).add(PARTIES, PartySheet(name="Latecomers"))
    assert caplog.text.count("No automatic backup") == 1


@pytest.mark.parametrize("text", [None, VALLEY + "[[oops", VALLEY.replace("[11, 3]", "[110, 3]")])
def test_a_map_file_that_is_lost_or_has_a_slip_is_left_out_of_a_backup(gm, text):
    path = gm.app.state.service.maps.originals["valley"].path
    ok(gm.post("/v1/maps/valley/journeys", json={**TRIP, "route": "North way"}))
    try:
        path.unlink() if text is None else written(path.parent, text)
        reply = gm.get("/v1/campaign")
        assert [it["kind"] for it in ok(reply)["documents"]] == ["journey"]
        assert ["valley.toml" in warning for warning in ok(reply)["warnings"]] == [True]
        assert ok(gm.post("/v1/campaign", content=reply.content))["unchanged"] == 1
    finally:
        written(path.parent)
