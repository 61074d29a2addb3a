import re

import pytest

from overland_api.http.settings import Settings
from service.serving import client_for, offer, ok, players, refused, written

PARTY = {"name": "Drifters"}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """A client with no token, of a server that others can reach. It opens no socket."""
    folder = tmp_path_factory.mktemp("hosted")
    with client_for(folder, written(folder), host="192.0.2.7") as client:
        yield client


def bearer(client):
    return {"Authorization": f"Bearer {client.app.state.service.store.token()}"}


def offer_with_token(client):
    client.headers.update(bearer(client))
    try:
        return offer(client)
    finally:
        del client.headers["Authorization"]


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:8000", "LOCALHOST", "[::1]:8000"])
def test_on_this_machine_the_caller_is_the_gm(gm, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert ok(gm.post("/v1/parties", json=PARTY, headers=headers))["name"] == "Drifters"


@pytest.mark.parametrize(
    "headers",
    [
        *({"Host": host} for host in ("other.example", "localhost.other.example", "a@localhost", "[", "")),
        {"X-Forwarded-For": "192.0.2.9"},
        {"Forwarded": "for=192.0.2.9"},
    ],
    ids=str,
)
def test_another_host_name_or_a_proxy_needs_the_token(gm, headers):
    refused(gm.get("/v1/maps", headers=headers), 401, "unauthorized")
    ok(gm.get("/v1/maps", headers=headers | bearer(gm)))


@pytest.mark.parametrize(
    "headers",
    [
        *({"Origin": it} for it in ("https://other.example", "http://127.0.0.1:9000", "null", "http://[")),
        *({"Sec-Fetch-Site": site} for site in ("cross-site", "same-site")),
    ],
    ids=str,
)
def test_other_web_sites_can_neither_read_nor_write(gm, headers):
    refused(gm.post("/v1/parties", json=PARTY, headers=headers), 403, "forbidden")
    refused(gm.get("/v1/maps/valley/picture", headers=headers), 403, "forbidden")
    asking = gm.options("/v1/parties", headers={**headers, "Access-Control-Request-Method": "POST"})
    assert not [name for name in asking.headers if name.startswith("access-control")]
    assert ok(gm.get("/v1/parties"))["parties"] == []


def test_without_the_token_only_status_and_players_calls_answer(hosted):
    paths = ok(hosted.get("/openapi.json"))["paths"]
    answering = {
        path
        for path, operations in paths.items()
        for method in operations
        if hosted.request(method, re.sub(r"{\w+}", "valley", path)).status_code != 401
    }
    assert answering == {"/v1/status", *(path for path in paths if path.startswith("/v1/players/{link}"))}


def test_only_the_token_itself_opens_a_hosted_server(hosted):
    token, link = hosted.app.state.service.store.token(), offer_with_token(hosted)["share"]["link"]
    for wrong in ("", "Bearer ", f"Bearer {token[:-1]}", f"Basic {token}", f"Bearer {link}", "Bearer é"):
        reply = hosted.get("/v1/maps", headers={"Authorization": wrong.encode()})
        refused(reply, 401, "unauthorized")
        assert reply.headers["www-authenticate"] == "Bearer"
    assert hosted.get("/v1/maps", headers=bearer(hosted)).headers["cache-control"] == "no-store"


def test_a_browser_checks_the_pages_files_for_a_newer_release(hosted):
    for path in ("/", "/play", "/static/gm/main.js"):
        assert hosted.get(path).headers["cache-control"] == "no-cache"


def test_a_players_link_needs_no_token_and_has_an_address_that_phones_can_open(hosted):
    offered = offer_with_token(hosted)
    share = offered["share"]
    assert (share["url"], share["local_only"]) == (f"http://192.0.2.7:8000/play#{share['link']}", False)
    assert ok(hosted.get(f"{players(offered)}/options"))["title"] == "Which way?"
    refused(hosted.get(f"{players(offered)}/%2e%2e/%2e%2e/maps"), 404, "not_found")


def test_the_pages_folder_is_all_that_is_served_from_disk(hosted):
    for path in ("/static/%2e%2e/http/app.py", "/static/%00", "/static/" + "a" * 300):
        refused(hosted.get(path), 404, "not_found")


@pytest.mark.parametrize(
    ("settings", "private"),
    [
        ({}, True),
        ({"host": "::1"}, True),
        ({"host": "0.0.0.0"}, False),
        ({"host": ""}, False),
        ({"public_url": "https://maps.example.org"}, False),
    ],
)
def test_a_server_is_private_only_on_loopback_and_with_no_public_address(tmp_path, settings, private):
    assert Settings(home=tmp_path, **settings).is_private == private
