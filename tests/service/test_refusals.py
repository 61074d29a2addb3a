import json

import pytest
from fastapi.testclient import TestClient

from overland.limits import LIMITS
from overland.routes import planner
from service.serving import TRIP, offer, ok, players, refused

PLAN = "/v1/maps/valley/plan"
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "JSON object"),
        (b"[]", "JSON object"),
        (b'{"from": "Vault",', "not valid JSON"),
        (b'{"from": "\xff"}', "not valid JSON"),
        (b'{"from": "\\ud800", "to": "Town"}', "not valid JSON"),
        (b'{"from": "Vault", "to": "Town", "stretch": NaN}', "not valid JSON"),
        (b'{"from": "Vault"}', "to: is missing"),
        (b'{"from": "Vault", "to": "Town", "pase": "foot"}', "pase: is not a known key"),
        (b'{"from": "Vault", "to": "Town", "party": {"size": 0}}', "party.size"),
        (b'{"from": "Vault", "to": [1, 99999999999999999999999]}', "to[2]"),
    ],
)
def test_a_faulty_body_is_told_what_to_change(gm, content, told):
    assert told in refused(gm.post(PLAN, content=content, headers=JSON), 422, "invalid_request")


def test_a_body_may_start_with_a_byte_order_mark(gm):
    assert ok(gm.post(PLAN, content=json.dumps(TRIP).encode("utf-8-sig"), headers=JSON))["routes"]


def test_a_form_is_not_taken_for_json(gm):
    reply = gm.post(PLAN, content=json.dumps(TRIP), headers={"Content-Type": "text/plain"})
    assert "Content-Type" in refused(reply, 422, "invalid_request")


@pytest.mark.parametrize("query", ["size=1", "format=gif", "veiw=party"])
def test_a_faulty_query_is_refused_and_not_ignored(gm, query):
    detail = refused(gm.get(f"/v1/maps/valley/picture?{query}"), 422, "invalid_request")
    assert detail.startswith(query.partition("=")[0])


def test_an_unknown_address_or_method_is_a_problem_too(gm):
    refused(gm.get("/v1/nothing"), 404, "not_found")
    reply = gm.patch("/v1/maps/valley/file")
    refused(reply, 405, "method_not_allowed")
    assert reply.headers["allow"] == "GET, PUT"


@pytest.mark.parametrize(
    "content",
    [
        b" " * (LIMITS.body_bytes + 1),
        iter([b" " * LIMITS.body_bytes, b" "]),
        b"[" * (LIMITS.nesting + 1) + b"]" * (LIMITS.nesting + 1),
        b"[" * 100_000,
        json.dumps({**TRIP, "via": ["Town"] * (LIMITS.stops + 1)}),
    ],
    ids=["bytes", "chunks", "nesting", "deep nesting", "stops"],
)
def test_a_body_past_a_limit_is_too_large(gm, content):
    refused(gm.post(PLAN, content=content, headers=JSON), 413, "too_large")


def test_players_may_send_far_less_than_the_gm(gm):
    body = b" " * LIMITS.player_body_bytes + b'{"player": "Al", "option": "North way"}'
    refused(gm.post(f"{players(offer(gm))}/votes", content=body, headers=JSON), 413, "too_large")


@pytest.mark.parametrize(
    ("error", "status", "code"), [(MemoryError, 503, "busy"), (KeyError, 500, "internal_error")]
)
def test_even_a_fault_of_ours_is_a_problem_that_quotes_nothing(gm, monkeypatch, error, status, code):
    def fail(*_):
        raise error("The Lair")

    monkeypatch.setattr(planner, "plan", fail)
    client = TestClient(gm.app, base_url=gm.base_url, raise_server_exceptions=False)
    assert "Lair" not in refused(client.post(PLAN, json=TRIP), status, code)


def test_origin_is_pythons_spelling_only(gm):
    spelt = {"origin": "Vault", "to": "Town"}
    file = {"links": [spelt]}
    for method, path, body, key in (
        ("POST", "maps/valley/plan", spelt, "origin"),
        ("POST", "maps/valley/race", {**TRIP, "rival": {"origin": "Town"}}, "rival.origin"),
        ("POST", "offers", {"trip": spelt}, "trip.origin"),
        ("PUT", "maps/valley/file", {"file": file}, "file.links[1].origin"),
    ):
        detail = refused(gm.request(method, f"/v1/{path}", json=body), 422, "invalid_request")
        assert detail == f'{key}: is not a known key; write "from".'
