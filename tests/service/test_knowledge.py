"""A campaign has one record of what the party knows, and messages for its chat."""

import json

import tomlkit
from typer.testing import CliRunner

from overland_api.cli.app import build_app
from players.twins import TRIP, layer, open_map
from service.serving import VALLEY, ok, players, refused, upload, written

TUNNEL = '\n[[links]]\nname = "Tunnel"\nfrom = "Vault"\nto = "Town"\nsegments = ["urban"]\nhidden = true\n'
QUIET = {**TRIP, "seed": 1, "roll_weather": False, "procedure": False}


def test_what_a_journey_reveals_reaches_offers_handouts_and_other_journeys_until_it_is_undone(gm):
    ok(upload(gm, VALLEY + TUNNEL, "dale.toml"))
    body = {"map": "dale", "trip": {**TRIP, "secrets": True}, "options": [{"route": "Tunnel"}]}
    offered = ok(gm.post("/v1/offers", json=body))
    first, second = (ok(gm.post("/v1/maps/dale/journeys", json=QUIET)) for _ in range(2))

    def is_told():
        replies = [gm.get(f"{players(offered)}/options"), gm.get(f"{players(second)}/journey/map")]
        replies.append(gm.post("/v1/maps/dale/handout?format=markdown", json=TRIP))
        (told,) = {"Tunnel" in reply.text for reply in replies}
        return told

    assert not is_told()
    ok(gm.post(f"/v1/journeys/{first['id']}/change", json={"reveal": ["Tunnel"]}))
    assert is_told() and ok(gm.get("/v1/maps/dale/knowledge")) == {"found": ["Tunnel"], "visited": 1}
    assert ok(gm.get("/v1/maps/dale/file"))["file"]["links"][0]["hidden"]
    ok(gm.post(f"/v1/journeys/{first['id']}/undo", json={}))
    assert not is_told()
    ok(gm.post(f"/v1/journeys/{first['id']}/change", json={"reveal": ["Tunnel"]}))
    ok(gm.delete(f"/v1/journeys/{first['id']}"))
    assert is_told()
    backup = gm.get("/v1/campaign").content
    ok(gm.delete("/v1/maps/dale/knowledge"))
    assert not is_told()
    ok(gm.post("/v1/campaign", content=backup))
    assert is_told()


def test_a_journey_lifts_the_fog_for_good_unless_it_is_forgotten(gm):
    file = open_map()
    file["layers"]["known"] = layer(lambda x, y: "x" if x < 2 else ".")
    ok(upload(gm, tomlkit.dumps(file), "land.toml"))

    def guesses():
        plan = ok(gm.post("/v1/maps/land/plan", json={**TRIP, "view": "party"}))
        return sum(step["guess"] for step in plan["routes"][0]["steps"])

    journey = ok(gm.post("/v1/maps/land/journeys", json=QUIET))
    assert guesses() == 8 and "Town" not in gm.get(f"{players(journey)}/journey/map").text
    ok(gm.post(f"/v1/journeys/{journey['id']}/advance", json={"until": "arrival"}))
    assert guesses() == 0 and "Town" in gm.get(f"{players(journey)}/journey/map").text
    ok(gm.delete(f"/v1/journeys/{journey['id']}?forget=true"))
    assert guesses() == 8


def test_the_options_fit_one_message_that_pings_nobody(gm):
    rumour = "@everyone <@&123> <!channel> **run** " + "\N{DRAGON}" * 3_000
    options = [{"route": name, "rumour": rumour} for name in ("North way", "South way")]
    offered = ok(
        gm.post("/v1/offers", json={"map": "valley", "title": "@here", "trip": TRIP, "options": options})
    )
    text = ok(gm.get(f"/v1/offers/{offered['id']}/chat"))["text"]
    assert 1_000 < len(text.encode("utf-16-le")) / 2 <= 2_000
    assert not any(mention in text for mention in ("@everyone", "@here", "<@&", "<!", "**run"))
    assert "**B. South way:** 2 days 12 h, foot pace" in text and "@everyone" in text.replace("\u200b", "")


def test_the_day_s_log_tells_what_the_party_lived_and_none_of_the_gm_s_words(gm):
    ok(
        upload(
            gm,
            VALLEY + '[[places]]\nname = "Hut"\nat = [9, 6]\nhidden = true\nnote = "A witch."\n',
            "dale.toml",
        )
    )
    path = f"/v1/journeys/{ok(gm.post('/v1/maps/dale/journeys', json=QUIET))['id']}"
    ok(gm.post(f"{path}/change", json={"reveal": ["Hut"], "note": "A witch follows."}))
    ok(gm.post(f"{path}/advance", json={"until": "arrival"}))
    first, last = (ok(gm.get(f"{path}/chat{query}"))["text"] for query in ("?day=1", ""))
    assert first.startswith("**Day 1:** from Vault.\n**06:00** Found Hut.") and "Camp: " in first
    assert last.startswith("**Day 3:**") and last.endswith("Arrived: Town.")
    assert not any(word in first + last for word in ("witch", "DC", "d20"))
    assert "day 1 to day 3" in refused(gm.get(f"{path}/chat?day=9"), 422, "invalid_request")


def test_the_day_s_log_has_what_the_party_met_and_not_what_it_missed(gm):
    path = f"/v1/journeys/{ok(gm.post('/v1/maps/valley/journeys', json=QUIET))['id']}"
    for die, detection in ((18, "ambushed"), (20, "unaware"), (20, "detected")):
        view = ok(gm.post(f"{path}/advance", json={"rolls": [{"dice": [die], "detection": detection}]}))
    foe, _, met = checks = [line["check"] for line in view["log"] if line["check"]]
    text = ok(gm.get(f"{path}/chat"))["text"]
    assert f"Taken by surprise: {foe['label']}." in text and text.count(f"Encounter: {met['label']}.") == 1
    assert not any(check["entry"] in text for check in checks)


def test_the_command_line_shares_the_record(tmp_path, monkeypatch):
    monkeypatch.setenv("OVERLAND_HOME", str(tmp_path / "home"))
    trip, app = [str(written(tmp_path, VALLEY + TUNNEL)), "Vault", "Town"], build_app()

    def run(*words):
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        return result.stdout

    assert "North way" in (before := run("prep", *trip, "--chat")) and "Tunnel" not in before
    run("journey", "start", *trip)
    run("journey", "change", "--reveal", "Tunnel")
    assert "Found Tunnel." in run("journey", "chat")
    assert "**A. Tunnel:** 4 h" in run("prep", *trip, "--chat")
    assert "on the true map:\n1. 4 h," in run("plan", *trip, "--view", "party")
    assert json.loads(run("plan", *trip, "--view", "party", "--json"))["routes"][0]["name"] == "Tunnel"
