"""What only a real server shows: several workers, a cap on memory, and being killed."""

import socket
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from typer.testing import CliRunner

from benchmarks.crashes import crash
from benchmarks.server import running_server
from importers import files
from overland.limits import LIMITS
from overland_api.cli.app import build_app
from service.serving import TRIP, VALLEY, edit, offer, ok, players, refused, upload, written

SPARE_BYTES = 400 * 2**20
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("processes")


@pytest.fixture(scope="module")
def workers(folder):
    with running_server(folder / "home", str(written(folder)), "--workers", "2") as server:
        yield server


@pytest.fixture(scope="module")
def capped(folder):
    """Another server on the same data folder, which cannot grow by much."""
    with running_server(folder / "home", str(written(folder))) as server, server.client() as client:
        ok(client.post("/v1/maps/valley/plan", json=TRIP))
        if sys.platform == "linux":
            most = server.process.memory_info().data + SPARE_BYTES
            server.process.rlimit(psutil.RLIMIT_DATA, (most, most))
        yield client


def test_processes_on_one_folder_share_edits_and_lose_no_votes(workers, capped):
    with workers.client() as client:
        ok(upload(client, VALLEY, "dale.toml"))
        offered = offer(capped, "dale")
        ok(edit(client, "dale", lambda file: file.update(name="Glen")))
    assert ok(capped.get(f"{players(offered)}/map"))["name"] == "Glen"
    read = ok(capped.get("/v1/maps/dale/file"))

    def vote_and_edit(number):
        with workers.client() as own:
            client = own if number % 3 else capped
            ok(client.post(f"{players(offered)}/votes", json={"player": str(number), "option": "North way"}))
            return client.put("/v1/maps/dale/file", json=read).status_code

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(vote_and_edit, range(12))) == [200, *[409] * 11]
    assert len(ok(capped.get(f"/v1/offers/{offered['id']}"))["votes"]) == 12


def chunks(size):
    return (b" " * 2**20 for _ in range(size // 2**20))


def swelling(megabytes):
    packer = zlib.compressobj(wbits=31)
    first, more = (packer.compress(it) + packer.flush(zlib.Z_FULL_FLUSH) for it in (b"<map>", b" " * 2**20))
    return first + more * megabytes


PAST_A_LIMIT = {
    "an endless upload": lambda gm: upload(gm, chunks(2 * LIMITS.file_bytes), "a.csv"),
    "a file that swells": lambda gm: upload(gm, swelling(2_000), "a.wxx"),
    "a repeated cell": lambda gm: upload(gm, files.ods((10**6, files.ods_cell("plains", 10**4))), "a.ods"),
    "a far corner": lambda gm: upload(gm, "Hex,Terrain\n1.1,plains\n900000.900000,hills\n", "a.csv"),
    "JSON values": lambda gm: gm.put("/v1/maps/valley/file", content=b"[" + b"[]," * 10**7, headers=JSON),
    "a new map": lambda gm: gm.post("/v1/maps", json={"name": "A", "width": 10**6, "height": 10**6}),
    "a long link": lambda gm: upload(
        gm, VALLEY + '[[links]]\nfrom = "Vault"\nto = "Town"\ndays = 100000\n' * 200
    ),
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_what_is_past_a_limit_is_refused_without_the_memory_to_hold_it(capped, what):
    assert "limit" in refused(PAST_A_LIMIT[what](capped), 413, "too_large")
    assert ok(capped.post("/v1/maps/valley/plan", json=TRIP))["routes"]


def test_what_was_acknowledged_survives_a_kill(tmp_path):
    for writer in crash(tmp_path, kills=1):
        assert (bool(writer.acknowledged), writer.lost) == (True, 0)


def test_serve_says_why_it_cannot_start(tmp_path, monkeypatch):
    monkeypatch.setenv("OVERLAND_HOME", str(tmp_path))

    def cause(*words):
        return CliRunner().invoke(build_app(), ["serve", "--port", *words]).exception.detail

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in cause(str(taken.getsockname()[1]))
    assert "Did you mean arizona?" in cause("0", "arizna")
    assert "valley.toml, line" in cause("0", str(written(tmp_path, VALLEY.replace("[11, 3]", "[110, 3]"))))
    assert "with no path" in cause("0", "--public-url", "maps.example.org/overland")


def test_serve_prints_the_gm_s_link_only_when_others_can_reach_it(tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", {"OVERLAND_HOME": str(tmp_path)})
    monkeypatch.setattr("uvicorn.run", lambda *_, **__: None)

    def printed(*words):
        return CliRunner().invoke(build_app(), ["serve", "--port", "0", *words]).output

    public = ("--public-url", "https://maps.example.org/")
    assert "token" not in printed()
    assert "https://maps.example.org/#token=" in printed(*public)
    assert printed(*public) == printed(*public) != printed(*public, "--new-token")
