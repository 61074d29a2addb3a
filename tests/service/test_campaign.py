import json

import pytest
from typer.testing import CliRunner

from overland_api.cli.app import build_app
from service.serving import VALLEY, client_for, edit, offer, ok, players, refused, upload, written


@pytest.fixture
def campaign(gm):
    """The file of a campaign with a stored map, a served one, a party, an offer and a vote."""
    ok(upload(gm, VALLEY.replace("Valley", "Dale ☢"), "dale.toml"))
    ok(gm.post("/v1/parties", json={"name": "Drifters"}))
    ok(gm.post(f"{players(offer(gm))}/votes", json={"player": "Zoë", "option": "North way"}))
    return gm.get("/v1/campaign").content


def test_a_campaign_moves_to_another_server_with_its_links_but_not_its_token(gm, campaign, tmp_path):
    assert gm.app.state.service.store.token().encode() not in campaign
    (offered,) = ok(gm.get("/v1/offers"))["offers"]
    with client_for(tmp_path) as other:
        assert ok(other.post("/v1/campaign", content=campaign)) == {"added": 5, "replaced": 0, "unchanged": 0}
        assert ok(other.get(f"{players(offered)}/options")) == ok(gm.get(f"{players(offered)}/options"))
        assert ok(other.get(f"/v1/offers/{offered['id']}"))["votes"] == offered["votes"]
        assert ok(other.get("/v1/maps/dale"))["name"] == "Dale ☢"
        assert ok(other.post("/v1/campaign", content=campaign)) == {"added": 0, "replaced": 0, "unchanged": 5}


def test_what_differs_is_overwritten_only_on_request_and_a_revoked_link_stays_so(gm, campaign):
    (offered,), (party,) = ok(gm.get("/v1/offers"))["offers"], ok(gm.get("/v1/parties"))["parties"]
    ok(gm.delete(f"/v1/offers/{offered['id']}/link"))
    ok(gm.delete(f"/v1/parties/{party['id']}"))
    ok(edit(gm, "dale", lambda file: file.update(name="Glen")))
    assert 'map "dale"' in refused(gm.post("/v1/campaign", content=campaign), 409, "conflict")
    assert (ok(gm.get("/v1/parties"))["parties"], ok(gm.get("/v1/maps/dale"))["name"]) == ([], "Glen")
    counts = ok(gm.post("/v1/campaign?replace=true", content=campaign))
    assert counts == {"added": 1, "replaced": 1, "unchanged": 3}
    assert ok(gm.get("/v1/maps/dale"))["name"] == "Dale ☢"
    refused(gm.get(players(offered)), 404, "not_found")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("]}", "", "not valid JSON"),
        ("overland_campaign", "other", "not a campaign"),
        ('"overland_campaign":1', '"overland_campaign":2', "newer Overland"),
        ('"kind":"party"', '"kind":"parti"', "Did you mean party"),
        ("[11, 3]", "[110, 3]", 'map "dale" is damaged'),
        ('"player"', '"playr"', "playr"),
    ],
)
def test_a_damaged_campaign_adds_nothing(gm, campaign, old, new, told):
    (party,) = ok(gm.get("/v1/parties"))["parties"]
    ok(gm.delete(f"/v1/parties/{party['id']}"))
    reply = gm.post("/v1/campaign", content=campaign.decode().replace(old, new))
    assert told in refused(reply, 422, "invalid_file")
    assert ok(gm.get("/v1/parties"))["parties"] == []


def test_the_command_line_imports_and_exports_the_same_file(campaign, tmp_path, monkeypatch):
    monkeypatch.setenv("OVERLAND_HOME", str(tmp_path / "home"))
    source, copy = written(tmp_path, campaign.decode(), "in.json"), tmp_path / "out.json"

    def run(*words):
        return CliRunner().invoke(build_app(), ["campaign", *map(str, words)])

    assert run("import", source).output == "5 added, 0 replaced, 0 unchanged.\n"
    assert (run("export", copy).exit_code, run("export", source).exit_code) == (0, 1)
    before, after = (json.loads(path.read_bytes())["documents"] for path in (source, copy))
    assert sorted(before, key=str) == sorted(after, key=str)
