"""Journeys over HTTP and in the terminal, and what the players' link gives."""

import json

import pytest
from typer.testing import CliRunner

from journeys.wayfaring import TRIP, links_text, tiles_text
from overland import OverlandError
from overland_api.cli.app import build_app
from service.serving import client_for, edit, ok, refused, written

HEX_SECRETS = """
[[places]]
name = "Witch's hut"
at = [12, 0]
hidden = true
note = "Witch"
[[links]]
name = "Witch's road"
from = "A"
to = "B"
segments = ["grassland"]
hidden = true
[[zones]]
name = "Witchwood"
area = [[0, 0], [9, 4]]
activity = 9
hidden = true
"""
HIDDEN_TWIN = '{ from = "A", to = "Inn", days = 1, hidden = true },'
MAPS = {
    "waste": tiles_text("wasteland", '[[places]]\nname = "Cache"\nat = [1, 3]\nhidden = true'),
    "hexes": tiles_text("hexcrawl"),
    "hexes-twin": tiles_text("hexcrawl", HEX_SECRETS),
    "roads": links_text("activity"),
    "roads-twin": links_text("activity", '[[places]]\nname = "Witch"\nhidden = true', HIDDEN_TWIN).replace(
        "off_road = true", 'off_road = true, activity = 11, note = "Witch"'
    ),
}


def files_in(folder):
    return [written(folder, text, f"{name}.toml") for name, text in MAPS.items()]


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with client_for(folder, *files_in(folder)) as client:
        yield client


def begin(client, map_id, **more):
    return ok(client.post(f"/v1/maps/{map_id}/journeys", json={**TRIP, "seed": 3, "routes": 1, **more}))


def do(client, journey, action, **body):
    return ok(client.post(f"/v1/journeys/{journey['id']}/{action}", json=body))


def seen(client, journey, more=""):
    return ok(client.get(f"/v1/players/{journey['share']['link']}/journey{more}"))


def test_a_journey_resumes_after_a_restart_and_from_a_campaign_file(tmp_path):
    files = files_in(tmp_path)
    with client_for(tmp_path, *files) as client:
        journey = begin(client, "waste", vehicle={"tank": 10}, pace="low", party={"rations": 9})
        journey = do(client, journey, "advance", until="camp")
        whole = do(client, journey, "advance", until="arrival")
        journey = do(client, journey, "undo")
        campaign = client.get("/v1/campaign").content
    with client_for(tmp_path, *files) as client:
        assert ok(client.get(f"/v1/journeys/{journey['id']}")) == journey
    (tmp_path / "other").mkdir()
    with client_for(tmp_path / "other") as client:
        ok(client.post("/v1/campaign", content=campaign))
        assert seen(client, journey)["clock"] == journey["clock"]
        assert do(client, journey, "advance", until="arrival")["log"] == whole["log"]
        assert "Arrived at B" in client.get(f"/v1/journeys/{journey['id']}/log").text


def test_a_stale_revision_is_refused(gm):
    journey = begin(gm, "waste")
    address = f"/v1/journeys/{journey['id']}/advance?revision={journey['revision']}"
    ok(gm.post(address, json={}))
    refused(gm.post(address, json={}), 409, "conflict")


def test_each_half_has_its_own_link_which_can_be_revoked(gm):
    journey = begin(gm, "waste")
    stay, leave = do(gm, journey, "split", size=1, name="Scout")["journeys"]
    route = do(gm, leave, "routes", to="Inn")["routes"][-1]
    do(gm, leave, "replan", to="Inn", route=route["id"])
    assert [seen(gm, it)["title"] for it in (stay, leave)] == ["From A to B", "From A to Inn"]
    assert {stay["id"], leave["id"]} <= {it["id"] for it in ok(gm.get("/v1/journeys?map=waste"))["journeys"]}
    renewed = do(gm, leave, "link")
    ok(gm.delete(f"/v1/journeys/{stay['id']}/link"))
    assert seen(gm, renewed)["place"] == "A"
    ok(gm.delete(f"/v1/journeys/{leave['id']}"))
    for dead in (stay, leave, renewed):
        refused(gm.get(f"/v1/players/{dead['share']['link']}/journey"), 404, "not_found")


def test_what_is_found_comes_onto_the_players_map_and_goes_with_an_undo(gm):
    def places():
        return {place["name"] for place in seen(gm, journey, "/map")["places"]}

    journey = begin(gm, "waste")
    do(gm, journey, "change", scout_tiles=1)
    assert ("Cache" in places(), seen(gm, journey)["found"]) == (True, ["Cache"])
    do(gm, journey, "undo")
    assert places() == {"A", "Inn", "B"}


def test_the_way_to_a_hidden_place_is_not_shown(gm):
    view = seen(gm, begin(gm, "waste", to="Cache", secrets=True))
    assert (view["title"], view["ahead"]) == ("From A", [])


@pytest.mark.parametrize(
    ("map_id", "going_astray"),
    [
        ("hexes", [{"rolls": [{"dice": [1]}]}, {"passed": {"Survival or Focus": False}, "heading": 4}]),
        ("roads", [{"passed": {"Navigation": False}}]),
    ],
)
def test_maps_that_differ_only_in_secrets_look_the_same_to_a_lost_party(gm, map_id, going_astray):
    def story(map_id):
        journey = begin(gm, map_id)
        states = [do(gm, journey, "advance", **order) for order in going_astray]
        assert states[-1]["lost"]
        told = [seen(gm, journey, "/map"), seen(gm, journey)]
        while not do(gm, journey, "advance", until="camp")["arrived"]:
            told.append(seen(gm, journey))
        return told

    assert (twin := story(f"{map_id}-twin")) == story(map_id)
    assert "Witch" not in json.dumps(twin)


def test_a_lost_partys_link_is_that_of_a_party_that_is_not(gm):
    lost, sure = (begin(gm, "roads") for _ in range(2))
    for _ in range(3):
        truth = do(gm, lost, "advance", passed={"Navigation": False})
        do(gm, sure, "advance", passed={"Navigation": True})
        assert (truth["at"], seen(gm, lost)) == ("A", seen(gm, sure))
    assert seen(gm, lost)["place"] == "along A - Inn"


def test_the_players_see_the_hex_that_they_meant_to_enter(gm):
    lost, sure = (begin(gm, "hexes") for _ in range(2))
    for journey in (lost, sure):
        do(gm, journey, "advance", rolls=[{"dice": [1]}])
    truth = do(gm, lost, "advance", passed={"Survival or Focus": False}, heading=4, rolls=[{"dice": [2]}])
    do(gm, sure, "advance", passed={"Survival or Focus": True})
    assert truth["at"] == [0, 3]
    assert seen(gm, lost) | {"clock": None} == seen(gm, sure) | {"clock": None}


def test_a_journey_outlives_the_link_that_the_party_is_on(tmp_path):
    with client_for(tmp_path, *files_in(tmp_path)) as client:
        before = do(client, begin(client, "roads", procedure=False), "advance")
        ok(edit(client, "roads", lambda file: file["links"].pop(0)))
        after = ok(client.get(f"/v1/journeys/{before['id']}"))
        assert [it["text"] for it in after["log"]] == [it["text"] for it in before["log"]]
        assert (after["at"], seen(client, after)["point"]) == (None, None)
        assert "no longer on the map" in after["blocked"]
        do(client, after, "change", at="A")
        assert do(client, after, "advance", until="arrival")["place"] == "B"


def test_a_session_in_the_terminal(tmp_path, monkeypatch):
    def run(*words):
        return CliRunner().invoke(app, ["journey", *words], catch_exceptions=False).stdout

    app = build_app()
    monkeypatch.setenv("OVERLAND_HOME", str(tmp_path / "home"))
    run(
        "start",
        str(files_in(tmp_path)[0]),
        "A",
        "B",
        "--tank",
        "10",
        "--no-roll-weather",
        "--name",
        "[red]Ours",
    )
    assert "hostile" in run("advance", "--roll", "17/1,2")
    run("change", "--pace", "low", "--fuel", "7", "--weather", "rain", "--rations", "8")
    view = json.loads(run("show", "--json"))
    assert [view[key] for key in ("pace", "fuel", "weather", "rations")] == ["low", 7, "rain", 8]
    assert "Route" in run("replan", "Inn", "--compare")
    assert "[red]Ours" in run("split", "Scouts", "--size", "1")
    with pytest.raises(OverlandError, match="Say which journey"):
        run("advance")
    run("replan", "A", "-j", "scouts")
    assert "arrived at A" in run("advance", "arrival", "-j", "scouts")
    assert json.loads(run("undo", "1", "--json"))["place"] == "A"
    run("change", "--note", "A slip.")
    assert "Undid #1, which began: A slip." in run("undo")
    assert "Camp at A" in run("halt") and "Camp at A" in run("log")
    run("delete", "Scouts")
    assert len(run("list").splitlines()) == 1


def test_a_campaign_takes_a_journeys_map_along_but_not_its_path(tmp_path, monkeypatch):
    def run(home, *words):
        monkeypatch.setenv("OVERLAND_HOME", str(tmp_path / home))
        return CliRunner().invoke(build_app(), list(map(str, words)), catch_exceptions=False).stdout

    map_file, campaign = files_in(tmp_path / "Private folder")[0], tmp_path / "campaign.json"
    run("ours", "journey", "start", map_file, "A", "B")
    run("ours", "campaign", "export", campaign)
    assert b"Private folder" not in campaign.read_bytes()
    assert "0 replaced, 1 unchanged" in run("ours", "campaign", "import", campaign)

    # Nor can a campaign make the command line open a file of its choosing.
    data = json.loads(campaign.read_bytes())
    data["documents"][0]["data"]["map_file"] = str(map_file)
    campaign.write_text(json.dumps(data), encoding="utf-8")
    map_file.write_text("not a map", encoding="utf-8")
    run("theirs", "campaign", "import", campaign)
    assert "arrived at B" in run("theirs", "journey", "advance", "arrival")
