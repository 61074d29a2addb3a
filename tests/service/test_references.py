"""What refers to a part of a map follows its rename, and is named before its deletion. Edits undo."""

import pytest

from overland_api.storage.maps import history as map_history
from service.serving import client_for, ok, players, refused, upload

CRAWL = """format = 1
name = "Crawl"
factions.wolves = {}
places = [{ name = "Inn" }, { name = "Mill" }, { name = "Keep" }]
links = [
    { name = "Old road", from = "Inn", to = "Mill", segments = ["plains", "plains"] },
    { from = "Mill", to = "Keep", segments = ["hills", "hills"], faction = "wolves" },
    { from = "Mill", to = "Keep", segments = ["plains", "swamp", "swamp"] },
]
routes = [{ name = "Safe way", from = "Inn", via = ["Mill"], to = "Keep", follow = ["Old road"] }]
"""
TRIP = {"from": "Inn", "to": "Keep", "stances": {"Wolves": "neutral"}}
RENAMES = [
    ("place", "Inn"),
    ("place", "Mill"),
    ("place", "Keep"),
    ("way", "Old road"),
    ("route", "Safe way"),
    ("faction", "wolves"),
]
SECTIONS = {"place": "places", "way": "links", "route": "routes"}


def read(gm):
    return ok(gm.get("/v1/maps/crawl/file"))


def change(gm, alter, **more):
    body = read(gm)
    alter(body["file"])
    return gm.put("/v1/maps/crawl/file", json={**body, **more})


def rename(gm, kind, before, after="Zed"):
    def alter(file):
        if kind == "faction":
            file["factions"][after] = file["factions"].pop(before)
        else:
            next(it for it in file[SECTIONS[kind]] if it["name"] == before)["name"] = after

    return ok(change(gm, alter, renames=[{"kind": kind, "before": before, "after": after}]))


def step(gm, direction):
    return gm.post(f"/v1/maps/crawl/{direction}", json={"revision": read(gm)["revision"]})


@pytest.fixture
def table(gm):
    """An offer with a vote, and a party that is part-way along the first link. Both take the slower way."""
    ok(upload(gm, CRAWL, "crawl.toml"))
    routes = ok(gm.post("/v1/maps/crawl/plan", json={**TRIP, "avoid": {}, "stretch": 5}))["routes"]
    slower = max(routes, key=lambda route: len(route["steps"]))
    assert len(slower["steps"]) == 5
    options = [{"route": "Safe way"}, {"route": slower["id"], "name": "Bog"}]
    offer = ok(
        gm.post("/v1/offers", json={"map": "crawl", "title": "Way?", "trip": TRIP, "options": options})
    )
    ok(gm.post(f"{players(offer)}/votes", json={"player": "Ann", "option": "Safe way"}))
    start = {**TRIP, "route": slower["id"], "name": "Trek", "procedure": False, "roll_weather": False}
    journey = ok(gm.post("/v1/maps/crawl/journeys", json=start))
    ok(gm.post(f"/v1/journeys/{journey['id']}/advance", json={}))
    return offer, f"/v1/journeys/{journey['id']}"


def on_offer(gm, offer):
    options = ok(gm.get(f"{players(offer)}/options"))["options"]
    return {option["name"]: option["figures"]["hours"] for option in options}


@pytest.mark.parametrize(("kind", "name"), RENAMES)
def test_offers_and_journeys_follow_a_rename_and_its_undoing(gm, table, kind, name):
    offer, journey = table
    before, ahead = on_offer(gm, offer), ok(gm.get(journey))["ahead"]
    rename(gm, kind, name)
    first = "Zed" if kind == "route" else "Safe way"
    assert on_offer(gm, offer) == {first: before["Safe way"], "Bog": before["Bog"]}
    assert [vote["option"] for vote in ok(gm.get(f"/v1/offers/{offer['id']}"))["votes"]] == [first]
    now = ok(gm.post(f"{journey}/advance", json={"until": "arrival"}))
    assert (now["arrived"], now["place"]) == (True, "Zed" if name == "Keep" else "Keep")

    ok(step(gm, "undo"))
    assert on_offer(gm, offer) == before
    assert ok(gm.post(f"{journey}/undo", json={}))["ahead"] == ahead


def test_a_route_keeps_to_both_links_when_one_of_two_with_its_name_is_renamed(gm):
    ok(upload(gm, CRAWL.replace('{ from = "Mill"', '{ name = "Old road", from = "Mill"', 1), "crawl.toml"))
    rename(gm, "way", "Old road")
    assert read(gm)["file"]["routes"][0]["follow"] == ["Old road", "Zed"]


def test_a_route_lets_go_of_a_link_that_loses_its_name(gm):
    ok(upload(gm, CRAWL, "crawl.toml"))
    renames = [{"kind": "way", "before": "Old road", "after": "Inn - Mill"}]
    ok(change(gm, lambda file: file["links"][0].update(name=None), renames=renames, on_delete="cascade"))
    assert read(gm)["file"]["routes"][0]["follow"] == []


def test_another_ruleset_has_its_terrains_guessed_and_its_cost_told(gm, table):
    guesses = ok(gm.get("/v1/maps/crawl/terrains", params={"ruleset": "march"}))["counts_as"]
    assert guesses == {"plains": "open", "hills": "rough", "swamp": "rough"}
    reply = change(gm, lambda file: file.update(ruleset="march", terrains=guesses), on_delete="refuse")
    assert 'The journey "Trek" will need a new plan.' in refused(reply, 409, "in_use")


def test_a_deletion_lists_what_goes_with_it_and_then_takes_it(gm, table):
    before = read(gm)
    reply = change(gm, lambda file: file["places"].pop(1), on_delete="refuse")
    refused(reply, 409, "in_use")
    assert [fault["text"] for fault in reply.json()["faults"]] == [
        'The offer "Way?" may lose routes.',
        'The journey "Trek" will need a new plan.',
        "The link Old road is deleted.",
        *["The link from Mill to Keep is deleted."] * 2,
        "The named route Safe way no longer goes by Mill.",
        "The named route Safe way no longer keeps to Old road.",
    ]
    assert read(gm) == before
    ok(change(gm, lambda file: file["places"].pop(1), on_delete="cascade"))
    file = read(gm)["file"]
    assert (file["links"], file["routes"][0]["via"], file["routes"][0]["follow"]) == ([], [], [])


@pytest.mark.parametrize(("index", "is_used"), [(1, False), (2, True)])
def test_of_two_nameless_links_only_the_one_in_use_is_missed(gm, table, index, is_used):
    offer, journey = table
    reply = change(gm, lambda file: file["links"].pop(index), on_delete="refuse")
    assert reply.is_error == is_used
    assert "Bog" in on_offer(gm, offer)
    assert ok(gm.post(f"{journey}/advance", json={"until": "arrival"}))["arrived"]


def test_undo_outlives_the_server_and_a_new_edit_ends_redo(tmp_path):
    with client_for(tmp_path) as gm:
        ok(upload(gm, CRAWL, "crawl.toml"))
        first = read(gm)["file"]
        for name in "AB":
            ok(change(gm, lambda file, name=name: file.update(name=name), title=name))
    with client_for(tmp_path) as gm:
        assert [ok(step(gm, way))["name"] for way in ("undo", "redo", "undo", "undo")] == [*"ABA", "Crawl"]
        assert read(gm)["file"] == first
        assert ok(step(gm, "undo"))["name"] == "Crawl"
        refused(gm.post("/v1/maps/crawl/redo", json={"revision": "old"}), 409, "conflict")
        ok(change(gm, lambda file: file.update(name="C"), title="C"))
        history = ok(gm.get("/v1/maps/crawl/history"))
        assert (history["undo"], history["redo"]) == ([{"title": "C", "renames": []}], [])


def test_the_history_is_bounded_and_goes_with_its_map(gm, monkeypatch):
    monkeypatch.setattr(map_history, "MOST_STEPS", 2)
    store = gm.app.state.service.store
    ok(upload(gm, CRAWL, "crawl.toml"))
    for name in "ABCD":
        ok(change(gm, lambda file, name=name: file.update(name=name)))
    assert len(store.revisions(map_history.MAP_TEXTS)) == 2
    ok(gm.delete("/v1/maps/crawl"))
    assert store.revisions(map_history.MAP_TEXTS) == store.revisions(map_history.HISTORIES) == {}


@pytest.mark.parametrize(
    "ruleset", ["wasteland", "activity", "pointcrawl", "hexcrawl", "march", "fifth-edition"]
)
def test_a_new_map_with_no_grid_is_travelled_by_its_links(gm, ruleset):
    made = ok(gm.post("/v1/maps", json={"name": "New", "grid": None, "ruleset": ruleset}))
    (route,) = ok(gm.post("/v1/maps/new/plan", json={"from": "Home", "to": "Ruin", "routes": 1}))["routes"]
    assert (made["grid"], {step["link"] for step in route["steps"]}) == (None, {0})
