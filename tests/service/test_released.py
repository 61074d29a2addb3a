"""Every later version must open the databases and campaign files in released/. They never change.

After adding a migration or a kind of document, make `record` store one, add one to SAMPLES, and run:
    OVERLAND_REFRESH=1 pytest tests/service/test_released.py
"""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from overland_api.storage.campaign import KINDS
from overland_api.storage.schema import MIGRATIONS, version_of
from service.serving import TRIP, VALLEY, client_for, edit, ok, players, written

RELEASED = Path(__file__).with_name("released")
SAMPLES = 2
VERSIONS = range(1, SAMPLES + 1)
CAVE = '[[places]]\nname = "Cave"\nat = [3, 6]\nhidden = true\n'


def record(folder, version):
    """An edited map with a ruleset file of its own, and one of everything else that is stored."""
    written(folder, 'format = 1\nextends = "wasteland"\nterrain.plains.hours = 2\n', "swift.toml")
    valley = written(folder, VALLEY.replace("[legend]", 'ruleset = "swift"\n[legend]') + CAVE)
    with client_for(folder, valley) as gm:
        ok(edit(gm, "valley", lambda file: file.update(name="Vallée")))
        ok(gm.post("/v1/parties", json={"name": "Drifters", "party": {"size": 5}, "vehicle": {"tank": 40}}))
        (way,) = ok(gm.post("/v1/maps/valley/price", json={**TRIP, "path": [[2, 1], [9, 1]]}))["routes"]
        options = [{"route": "North way"}, {"route": way["id"], "name": "Foothills", "rumour": "Wolves."}]
        offered = ok(
            gm.post("/v1/offers", json={"map": "valley", "title": "?", "trip": TRIP, "options": options})
        )
        ok(gm.post(f"{players(offered)}/votes", json={"player": "Zoë", "option": "Foothills"}))
        start = {**TRIP, "route": "North way", "seed": 1, "roll_weather": False, "procedure": False}
        journey = ok(gm.post("/v1/maps/valley/journeys", json=start))
        for _ in range(3):
            ok(gm.post(f"/v1/journeys/{journey['id']}/advance", json={"until": "step"}))
        earlier = ok(gm.post("/v1/maps/valley/journeys", json=start))
        ok(gm.post(f"/v1/journeys/{earlier['id']}/change", json={"reveal": ["Cave"]}))
        ok(gm.delete(f"/v1/journeys/{earlier['id']}"))
        (RELEASED / f"campaign-{version}.json").write_bytes(gm.get("/v1/campaign").content + b"\n")
    with closing(sqlite3.connect(folder / "home" / "overland.db", isolation_level=None)) as database:
        database.execute("DELETE FROM settings")
        database.execute("VACUUM INTO ?", [str(RELEASED / f"database-{version}.db")])


def assert_all_is_there(gm, version):
    known = ok(gm.get("/v1/maps/valley/places?view=party"))["places"]
    assert ("Cave" in [place["name"] for place in known]) == (version >= 2)
    assert ok(gm.get("/v1/maps/valley"))["name"] == "Vallée"
    (party,), (offered,) = ok(gm.get("/v1/parties"))["parties"], ok(gm.get("/v1/offers"))["offers"]
    assert (party["name"], party["party"]["size"], party["vehicle"]["tank"]) == ("Drifters", 5, 40)
    assert offered["votes"] == [{"player": "Zoë", "option": "Foothills", "pace": None}]
    seen = ok(gm.get(f"{players(offered)}/options"))["options"]
    # Eleven tiles at two hours each, and one night's camp.
    assert [(it["name"], it["figures"]["hours"]) for it in seen] == [("North way", 30), ("Foothills", 30)]
    path = f"/v1/journeys/{ok(gm.get('/v1/journeys'))['journeys'][0]['id']}"
    assert len(ok(gm.get(path))["travelled"]["steps"]) == 3
    assert len(ok(gm.post(f"{path}/undo", json={}))["travelled"]["steps"]) == 2
    assert ok(gm.post(f"{path}/advance", json={"until": "arrival"}))["arrived"]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_released_database_opens(version, tmp_path):
    database = RELEASED / f"database-{version}.db"
    if os.environ.get("OVERLAND_REFRESH") and not database.exists():
        record(tmp_path / "recording", version)
    (tmp_path / "home").mkdir()
    shutil.copyfile(database, tmp_path / "home" / "overland.db")
    with client_for(tmp_path) as gm:
        assert_all_is_there(gm, version)
        if version == VERSIONS[-1]:
            assert [name for name, kind in KINDS.items() if not gm.app.state.service.store.all(kind)] == []


def test_the_latest_sample_has_today_s_schema():
    with closing(sqlite3.connect(RELEASED / f"database-{SAMPLES}.db")) as database:
        assert version_of(database) == len(MIGRATIONS)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_released_campaign_imports(version, tmp_path):
    with client_for(tmp_path) as gm:
        ok(gm.post("/v1/campaign", content=(RELEASED / f"campaign-{version}.json").read_bytes()))
        assert_all_is_there(gm, version)
