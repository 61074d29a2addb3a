"""A server inside the test's own process, and small maps to serve."""

from contextlib import contextmanager

from fastapi.testclient import TestClient

from overland_api.http.app import create_app
from overland_api.http.service import load_kernels
from overland_api.http.settings import Settings

VALLEY = """format = 1
name = "Valley"
grid = "square"

[legend]
"." = "plains"
"^" = "mountains"

[layers]
terrain = '''
............
............
....^^^^....
....^^^^....
....^^^^....
............
............
'''

[[places]]
name = "Vault"
at = [0, 3]
fuel = true

[[places]]
name = "Town"
at = [11, 3]

[[routes]]
name = "North way"
from = "Vault"
via = [[5, 0]]
to = "Town"
rumour = "Said to be quiet."

[[routes]]
name = "South way"
from = "Vault"
via = [[5, 6]]
to = "Town"
"""
TRIP = {"from": "Vault", "to": "Town"}


@contextmanager
def client_for(folder, *map_files, base_url="http://127.0.0.1:8000", **settings):
    """A client that is the GM, unless `base_url` or the settings say otherwise."""
    load_kernels()  # Here a fault fails the test at once. In the server it would only be logged.
    app = create_app(Settings(home=folder / "home", maps=map_files, **settings))
    with TestClient(app, base_url=base_url) as client:
        assert app.state.service.ready.wait(600)
        yield client


def written(folder, text=VALLEY, name="valley.toml"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def ok(reply):
    assert reply.is_success, reply.text
    return reply.json() if reply.content else None


def refused(reply, status, code):
    """The detail of a refusal, which must be a whole problem document."""
    problem = reply.json()
    assert (reply.status_code, problem["code"]) == (status, code), reply.text
    assert reply.headers["content-type"] == "application/problem+json"
    assert problem["status"] == status
    return problem["detail"]


def edit(client, map_id, change):
    """Read a map's file, let `change` alter it, and put it back."""
    read = ok(client.get(f"/v1/maps/{map_id}/file"))
    change(read["file"])
    return client.put(f"/v1/maps/{map_id}/file", json=read)


def offer(client, map_id="valley", trip=TRIP):
    """Offer the map's named routes."""
    routes = ok(client.post(f"/v1/maps/{map_id}/plan", json=trip))["routes"]
    options = [{"route": route["id"]} for route in routes if route["named"]]
    body = {"map": map_id, "title": "Which way?", "trip": trip, "options": options}
    return ok(client.post("/v1/offers", json=body))


def upload(client, content, filename="valley.toml", **query):
    return client.post("/v1/imports", params={"filename": filename, **query}, content=content)


def players(offered):
    """Where the calls of an offer's link start."""
    return f"/v1/players/{offered['share']['link']}"
