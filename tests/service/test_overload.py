import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import islice
from threading import Event, current_thread

import anyio
import pytest
from fastapi import Request

from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.routes import planner
from overland_api.http import lanes
from overland_api.http.lanes import Lane, LinkRates, Turn
from overland_api.http.routes import players as for_players
from overland_api.storage.maps.sources import MapSource
from service.serving import TRIP, VALLEY, offer, ok, players, refused, upload

TOO_MANY = 12  # With the queue, these are more than all the threads that light requests have.


@contextmanager
def flooded(monkeypatch, owner, name, call):
    """Holds up a function while `call` fills its lane. Gives the replies that were turned away."""
    released, real = Event(), getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: released.wait(120) and real(*given))
    count = LIMITS.heavy_requests + TOO_MANY
    with ThreadPoolExecutor(count) as pool:
        calls = [pool.submit(call) for _ in range(count)]
        try:
            yield [done.result() for done in islice(as_completed(calls, 60), TOO_MANY)]
        finally:
            released.set()
    assert sum(done.result().is_success for done in calls) == LIMITS.heavy_requests


def test_heavy_requests_queue_or_get_503_while_light_ones_and_players_are_answered(gm, monkeypatch):
    link = players(offer(gm))
    ok(gm.get(f"{link}/options"))  # Its planning would be held up too.
    with flooded(
        monkeypatch, planner, "plan", lambda: gm.post("/v1/maps/valley/plan", json={**TRIP, "routes": 1})
    ) as turned_away:
        for reply in turned_away:
            refused(reply, 503, "busy")
            assert int(reply.headers["retry-after"]) > 0
        for path in ("/v1/status", "/v1/offers", "/v1/maps/valley/places", f"{link}/options"):
            ok(gm.get(path))


def test_waiting_for_a_map_to_be_built_is_heavy_work_too(gm, monkeypatch):
    ok(upload(gm, VALLEY, "dale.toml"))
    with gm.app.state.service.database.session(writing=True) as as_another_process:
        as_another_process.execute("UPDATE documents SET revision = 'later'")
    with flooded(monkeypatch, MapSource, "build", lambda: gm.get("/v1/maps/dale/places")) as turned_away:
        refused(turned_away[0], 503, "busy")
        ok(gm.get("/v1/parties"))


def test_players_cannot_use_up_the_gm_s_server(gm, monkeypatch):
    link = players(offer(gm))
    with flooded(monkeypatch, for_players, "preview", lambda: gm.get(f"{link}/options")) as turned_away:
        refused(turned_away[0], 429, "too_many_requests")
        assert int(turned_away[0].headers["retry-after"]) > 0
        assert ok(gm.post("/v1/maps/valley/plan", json=TRIP))["routes"]


def test_searches_keep_off_the_threads_of_light_requests(gm, monkeypatch):
    maps, plan, searching, light = gm.app.state.service.maps, planner.plan, set(), set()
    if_built = maps.if_built
    monkeypatch.setattr(planner, "plan", lambda *given: searching.add(current_thread()) or plan(*given))
    monkeypatch.setattr(maps, "if_built", lambda name: light.add(current_thread()) or if_built(name))
    for _ in range(3):
        ok(gm.post("/v1/maps/valley/plan", json={**TRIP, "routes": 1}))
    assert searching and light and searching.isdisjoint(light)


def test_each_link_has_its_own_rate(gm):
    busy, quiet = offer(gm), offer(gm)
    for _ in range(LIMITS.player_requests_per_minute - 1):
        gm.app.state.service.link_rates.count(busy["share"]["link"])
    ok(gm.get(players(busy)))
    refused(reply := gm.get(players(busy)), 429, "too_many_requests")
    assert 1 <= int(reply.headers["retry-after"]) <= 60
    ok(gm.get(players(quiet)))


def test_a_link_s_count_starts_afresh_each_minute(monkeypatch):
    now = time.monotonic()
    monkeypatch.setattr(lanes, "monotonic", lambda: now)
    rates = LinkRates()
    with pytest.raises(OverlandError, match="Wait 60 s"):
        for _ in range(LIMITS.player_requests_per_minute + 1):
            rates.count("link")
    now += 61
    rates.count("link")


def test_nothing_is_worked_out_for_a_caller_who_has_hung_up():
    messages, done = iter([{"type": "http.request"}, {"type": "http.disconnect"}]), []

    async def receive():
        return next(messages)

    async def ask():
        await Turn(Lane(1, "busy"), Request({"type": "http"}, receive)).run(lambda: done.append(True))

    with pytest.raises(OverlandError, match="hung up"):
        anyio.run(ask)
    assert not done


def test_status_is_503_until_the_server_can_plan(gm, monkeypatch):
    monkeypatch.setattr(gm.app.state.service, "ready", Event())
    refused(reply := gm.get("/v1/status"), 503, "busy")
    assert "retry-after" in reply.headers
