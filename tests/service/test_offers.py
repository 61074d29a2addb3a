import io
from concurrent.futures import ThreadPoolExecutor

import pytest
import segno

from overland.limits import LIMITS
from overland_api.storage.records import BALLOTS, Ballot, KeyedVote
from service.serving import TRIP, VALLEY, edit, offer, ok, players, refused, upload

TUNNEL = '\n[[links]]\nname = "Tunnel"\nfrom = "Vault"\nto = "Town"\nsegments = ["urban"]\nhidden = true\n'
CALLS = ["", "/map", "/options", "/picture"]


def changed(gm, offered, **changes):
    options = [{key: it[key] for key in ("route", "name", "rumour")} for it in offered["options"]]
    body = {key: offered[key] for key in ("map", "title", "trip", "open", "revision")}
    return gm.put(f"/v1/offers/{offered['id']}", json={**body, "options": options, **changes})


def vote(gm, offered, player, option="North way", **more):
    return gm.post(f"{players(offered)}/votes", json={"player": player, "option": option, **more})


def tally(gm, offered):
    return {it["name"]: it["votes"] for it in ok(gm.get(f"/v1/offers/{offered['id']}"))["options"]}


def options(gm, offered, **query):
    return {it["name"]: it for it in ok(gm.get(f"{players(offered)}/options", params=query))["options"]}


def test_players_get_the_plan_s_figures_and_the_map_s_rumours(gm):
    planned = {it["name"]: it for it in ok(gm.post("/v1/maps/valley/plan", json=TRIP))["routes"]}
    seen = options(gm, offer(gm))
    assert {name: it["rumour"] for name, it in seen.items()} == {
        "North way": "Said to be quiet.",
        "South way": None,
    }
    for name, option in seen.items():
        assert option["figures"]["hours"] == planned[name]["totals"]["hours"]
        assert (len(option["points"]), len(option["camps"])) == (12, 2)


def test_the_preview_is_exactly_what_the_link_gives(gm):
    offered = offer(gm, trip={**TRIP, "vehicle": {"tank": 40}})
    for query in ("", "?pace=low"):
        preview = ok(gm.get(f"/v1/offers/{offered['id']}/preview{query}"))
        assert preview == {"players": ok(gm.get(f"{players(offered)}/options{query}")), "withheld": []}


def test_players_can_try_another_pace_that_the_party_has(gm):
    offered = offer(gm, trip={**TRIP, "vehicle": {"tank": 40}, "clock": False})
    hours = [options(gm, offered, pace=pace)["North way"]["figures"]["hours"] for pace in ("LOW", "high")]
    assert hours == [22, 5.5]
    assert "low, medium, high" in refused(
        gm.get(f"{players(offered)}/options?pace=foot"), 422, "invalid_request"
    )


def test_a_second_vote_replaces_the_first(gm):
    offered = offer(gm)
    ok(vote(gm, offered, "Zoë", "north WAY"))
    ok(vote(gm, offered, "<b>Bo</b>"))
    ok(vote(gm, offered, " zoe ", "South way", pace="foot"))
    assert tally(gm, offered) == {"North way": 1, "South way": 1}
    assert [it["player"] for it in ok(gm.get(f"/v1/offers/{offered['id']}"))["votes"]] == ["<b>Bo</b>", "zoe"]
    refused(vote(gm, offered, "Cy", "East way"), 422, "unknown_route")


def test_a_voter_with_a_key_counts_once_under_any_name_and_can_be_struck_off(gm):
    offered = offer(gm)
    path = f"/v1/offers/{offered['id']}"

    def own(key):
        return ok(gm.get(f"{players(offered)}/votes/{key}"))["vote"]

    assert own("key") is None
    for name in ("Aad", "Ada/Eve"):
        cast = ok(vote(gm, offered, name, voter="key"))
    assert cast == own("key") == {"player": "Ada/Eve", "option": "North way", "pace": None}
    assert ok(gm.get(path))["votes"] == [cast]

    ok(vote(gm, offered, "ada/eve", "South way", voter="another"))
    ok(vote(gm, offered, "Bo"))
    assert (own("key"), own("another")["option"]) == (None, "South way")
    assert gm.delete(f"{path}/votes", params={"player": "ADA/eve"}).status_code == 204
    assert (own("another"), tally(gm, offered)) == (None, {"North way": 1, "South way": 0})


def test_what_the_party_is_not_told_is_kept_for_the_gm_and_changes_nothing_for_players(gm):
    plain = offer(gm)
    untold = {"weather": ["heavy_storm"], "closures": [{"place": "Town"}]}
    options = [{"route": option["route"]} for option in plain["options"]]
    body = {"map": "valley", "title": plain["title"], "trip": TRIP, "options": options, "untold": untold}
    offered = ok(gm.post("/v1/offers", json=body))
    assert offered["untold"]["weather"] == ["heavy_storm"]
    assert gm.get(f"{players(offered)}/options").text == gm.get(f"{players(plain)}/options").text


@pytest.mark.parametrize("is_marked", [True, False])
def test_a_way_round_a_closure_that_the_party_has_not_heard_of_is_withheld(gm, is_marked):
    closure = {"area": [[5, 2], [5, 6]]}
    routes = ok(gm.post("/v1/maps/valley/plan", json={**TRIP, "closures": [closure]}))["routes"]
    detour = next(it for it in routes if not it["named"])
    terms = {"trip": TRIP, "untold": {"closures": [closure]}}
    terms = {"trip": {**TRIP, "closures": [{**closure, "hidden": True}]}} if is_marked else terms
    options = [{"route": detour["id"], "name": "Detour"}, {"route": "North way"}]
    offered = ok(gm.post("/v1/offers", json={"map": "valley", "options": options, **terms}))
    assert [it["name"] for it in ok(gm.get(f"{players(offered)}/options"))["options"]] == ["North way"]


def test_votes_cast_at_once_are_all_counted(gm):
    offered = offer(gm)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: ok(vote(gm, offered, f"Player {number}")), range(16)))
    assert tally(gm, offered)["North way"] == 16


def test_a_full_ballot_takes_only_changes_of_mind(gm):
    offered = offer(gm)
    votes = [KeyedVote(player=str(number), option="South way") for number in range(LIMITS.votes_per_offer)]
    gm.app.state.service.store.put(BALLOTS, offered["id"], Ballot(votes=votes), None)
    refused(vote(gm, offered, "One more"), 413, "too_large")
    ok(vote(gm, offered, "7"))
    assert tally(gm, offered) == {"North way": 1, "South way": LIMITS.votes_per_offer - 1}


def test_an_edit_keeps_the_link_and_the_votes_of_a_renamed_route(gm):
    offered = offer(gm)
    ok(vote(gm, offered, "Al"))
    ok(vote(gm, offered, "Bo", "South way"))
    north = next(it["route"] for it in offered["options"] if it["name"] == "North way")
    after = ok(changed(gm, offered, options=[{"route": north, "name": "High road", "rumour": "Wolves."}]))
    assert (after["share"], tally(gm, offered)) == (offered["share"], {"High road": 1})
    assert options(gm, offered)["High road"]["rumour"] == "Wolves."
    refused(changed(gm, offered, title="From an older copy"), 409, "conflict")


def test_a_closed_vote_can_still_be_read(gm):
    offered = ok(changed(gm, offer(gm), open=False))
    refused(vote(gm, offered, "Al"), 409, "conflict")
    assert not ok(gm.get(f"{players(offered)}/options"))["open"]


@pytest.mark.parametrize(("method", "path"), [("DELETE", "/link"), ("POST", "/link"), ("DELETE", "")])
def test_a_link_that_was_revoked_renewed_or_deleted_is_like_one_that_never_was(gm, method, path):
    offered, other = offer(gm), offer(gm)
    assert all(gm.get(players(offered) + call).is_success for call in CALLS)
    ok(gm.request(method, f"/v1/offers/{offered['id']}{path}"))
    never = refused(gm.get("/v1/players/never"), 404, "not_found")
    for reply in (*(gm.get(players(offered) + call) for call in CALLS), vote(gm, offered, "Al")):
        assert refused(reply, 404, "not_found") == never
    assert ok(gm.get(players(other))) == {"kind": "offer"}


def test_a_renewed_link_works_and_its_qr_code_holds_its_address(gm):
    share = ok(gm.post(f"/v1/offers/{offer(gm)['id']}/link"))["share"]
    assert len(share["link"]) >= 22
    assert (share["url"], share["local_only"]) == (f"http://127.0.0.1:8000/play#{share['link']}", True)
    assert len(options(gm, {"share": share})) == 2
    expected = io.BytesIO()
    segno.make_qr(share["url"], error="m").save(expected, kind="svg", scale=8)
    modules = expected.getvalue().decode().rpartition(' d="')[2].partition('"')[0]
    assert modules in gm.get(f"/v1/links/{share['link']}/qr").text
    refused(gm.get("/v1/links/never/qr"), 404, "not_found")


def test_offers_are_listed_by_map(gm):
    ok(upload(gm, VALLEY, "dale.toml"))
    made = [offer(gm), offer(gm, "dale")]
    assert ok(gm.get("/v1/offers"))["offers"] == made
    assert ok(gm.get("/v1/offers?map=Dale"))["offers"] == made[1:]


def test_an_offer_of_no_real_route_is_refused(gm):
    body = {"map": "valley", "title": "Which?", "trip": TRIP, "options": [{"route": "nonsense"}]}
    assert "North way and South way" in refused(gm.post("/v1/offers", json=body), 422, "unknown_route")
    assert ok(gm.get("/v1/offers"))["offers"] == []


def test_a_proposal_is_named_from_the_party_s_map(gm):
    trip, path = {**TRIP, "vehicle": {"tank": 40}}, [[2, 1], [9, 1]]
    priced = [
        gm.post("/v1/maps/valley/price", json={**trip, "path": path, "pace": it}) for it in ("low", "high")
    ]
    routes = [*(ok(reply)["routes"][0]["id"] for reply in priced), "south WAY"]
    body = {"map": "valley", "title": "Which?", "trip": trip, "options": [{"route": it} for it in routes]}
    seen = options(gm, ok(gm.post("/v1/offers", json=body)))
    assert {name: it["figures"]["paces"] for name, it in seen.items()} == {
        "Direct route": ["low"],
        "Direct route at high pace": ["high"],
        "South way": ["high"],
    }


def test_a_wait_for_a_storm_does_not_give_away_a_forecast_that_the_gm_left_out(gm):
    storm = {"weather": ["radiation_storm"], "avoid": {"weather": ["radiation_storm"]}}
    (route,) = ok(gm.post("/v1/maps/valley/price", json={**TRIP, **storm, "path": [[2, 1], [9, 1]]}))[
        "routes"
    ]
    body = {"map": "valley", "title": "Which?", "trip": TRIP, "options": [{"route": route["id"]}]}
    (seen,) = options(gm, ok(gm.post("/v1/offers", json=body))).values()
    assert (route["totals"]["days"], seen["figures"]["days"]) == (4, 3)


def test_a_hidden_way_is_withheld_until_the_gm_reveals_it(gm):
    ok(upload(gm, VALLEY + TUNNEL, "dale.toml"))
    offered = offer(gm, "dale", {**TRIP, "secrets": True})
    assert [it["name"] for it in ok(gm.get(f"/v1/offers/{offered['id']}/preview"))["withheld"]] == ["Tunnel"]
    assert set(options(gm, offered)) == {"North way", "South way"}
    refused(vote(gm, offered, "Al", "Tunnel"), 422, "unknown_route")
    ok(edit(gm, "dale", lambda file: file["links"][0].update(hidden=False)))
    assert options(gm, offered)["Tunnel"]["figures"]["hours"] == 4


def test_a_vote_can_be_closed_after_an_edit_has_broken_its_routes(gm):
    offered = offer(gm)
    wall = {"legend": {".": "plains", "#": "impassable"}, "layers": {"terrain": "..#.........\n" * 7}}
    ok(edit(gm, "valley", lambda file: file.update(wall)))
    assert options(gm, offered) == {}
    assert gm.get(f"{players(offered)}/picture").is_success
    assert not ok(changed(gm, offered, open=False))["open"]


def test_a_pointcrawl_reaches_players_without_distances_or_ratings(gm):
    offered = offer(gm, "three-roads", {"from": "Enclave Sentius", "to": "Phoenix"})
    drawing, seen = ok(gm.get(f"{players(offered)}/map")), options(gm, offered)
    assert drawing["vague"]
    assert [(link["length"], link["segments"]) for link in drawing["links"]] == [(None, [])] * 3
    assert {name: it["figures"]["days"] for name, it in seen.items()} == {
        "Congress": 6,
        "Interstate 10": 7,
        "Highway 60": 8,
    }
    for option in seen.values():
        assert (option["camps"], option["figures"]["danger"], option["figures"]["distance"]) == (
            [],
            None,
            None,
        )


def test_parties_are_kept_edited_and_forgotten(gm):
    sheet = {"name": "Drifters", "party": {"size": 5, "scout": True}}
    party = ok(gm.post("/v1/parties", json=sheet))
    path, renamed = f"/v1/parties/{party['id']}", {**sheet, "name": "Rovers", "revision": party["revision"]}
    assert (party["party"]["scout"], ok(gm.get(path))) == (True, party)
    after = ok(gm.put(path, json=renamed))
    refused(gm.put(path, json=renamed), 409, "conflict")
    assert (after["name"], ok(gm.get("/v1/parties"))["parties"]) == ("Rovers", [after])
    ok(gm.delete(path))
    for reply in (gm.get(path), gm.put(path, json=renamed), gm.delete(path)):
        refused(reply, 404, "not_found")
