"""Kills a real server in the middle of writes, again and again, and looks for what it had acknowledged."""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Event
from typing import Any, Protocol

import httpx

from benchmarks.server import Server, running_server
from overland_api.storage.salvage import is_sound

_MAP = "/v1/maps/three-roads"
_TRIP = {"from": "Enclave Sentius", "to": "Phoenix"}
_VOTERS = 150
_KILLS_FOR_EACH_FOLDER = 50


def _json(reply: httpx.Response) -> Any:
    return reply.raise_for_status().json()


class Writes(Protocol):
    """Writes that are numbered in order."""

    def write(self, client: httpx.Client, number: int) -> None: ...

    def lost(self, client: httpx.Client, acknowledged: list[int]) -> int: ...


class Parties:
    def write(self, client: httpx.Client, number: int) -> None:
        _json(client.post("/v1/parties", json={"name": str(number)}))

    def lost(self, client: httpx.Client, acknowledged: list[int]) -> int:
        stored = {int(party["name"]) for party in _json(client.get("/v1/parties"))["parties"]}
        return len(set(acknowledged) - stored)


class MapEdits:
    """Each adds its number to a note, so that the map holds its whole history."""

    def write(self, client: httpx.Client, number: int) -> None:
        read = _json(client.get(f"{_MAP}/file"))
        link = read["file"]["links"][number % 3]
        link["note"] = f"{link['note'] or ''} {number}"
        _json(client.put(f"{_MAP}/file", json=read))

    def lost(self, client: httpx.Client, acknowledged: list[int]) -> int:
        links = _json(client.get(f"{_MAP}/file"))["file"]["links"]
        return len(set(acknowledged) - {int(word) for link in links for word in (link["note"] or "").split()})


class Votes:
    """Each is cast under a new name, on as many offers as that takes."""

    def __init__(self) -> None:
        self._links: dict[int, str] = {}

    def write(self, client: httpx.Client, number: int) -> None:
        if (batch := number // _VOTERS) not in self._links:
            route = _json(client.post(f"{_MAP}/plan", json=_TRIP))["routes"][0]["id"]
            profile = {"map": "three-roads", "title": "Which?", "trip": _TRIP}
            offer = _json(
                client.post("/v1/offers", json={**profile, "options": [{"route": route, "name": "A"}]})
            )
            self._links[batch] = offer["share"]["link"]
        vote = {"player": str(number), "option": "A"}
        _json(client.post(f"/v1/players/{self._links[batch]}/votes", json=vote))

    def lost(self, client: httpx.Client, acknowledged: list[int]) -> int:
        offers = _json(client.get("/v1/offers"))["offers"]
        return len(set(acknowledged) - {int(vote["player"]) for offer in offers for vote in offer["votes"]})


class Writer:
    def __init__(self, writes: Writes) -> None:
        self.writes, self.going, self.lost = writes, Event(), 0
        self.acknowledged: list[int] = []
        self._numbers = count()

    def write_until_cut_off(self, server: Server) -> None:
        try:
            with server.client() as client, suppress(httpx.TransportError):
                for number in self._numbers:
                    self.writes.write(client, number)
                    self.acknowledged.append(number)
                    self.going.set()
        finally:
            self.going.set()


def crash(home: Path, kills: int, workers: int = 1, seed: int = 0) -> list[Writer]:
    """Each start looks for every write that any earlier server acknowledged."""
    writers, dice = [Writer(Parties()), Writer(MapEdits()), Writer(Votes())], random.Random(seed)
    for remaining in range(kills, -1, -1):
        with ThreadPoolExecutor() as pool, running_server(home, "--workers", str(workers)) as server:
            with server.client() as client:
                for writer in writers:
                    writer.lost = max(writer.lost, writer.writes.lost(client, writer.acknowledged))
                    writer.going.clear()
            if not remaining:
                break
            running = [pool.submit(writer.write_until_cut_off, server) for writer in writers]
            for writer in writers:
                writer.going.wait()
            time.sleep(dice.uniform(0, 0.1))
            server.kill()
            for done in running:
                done.result()
    return writers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    acknowledged: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    # Each start reads back all that was ever written, so one folder for all the kills would take hours.
    for done in range(0, options.kills, _KILLS_FOR_EACH_FOLDER):
        kills = min(_KILLS_FOR_EACH_FOLDER, options.kills - done)
        with tempfile.TemporaryDirectory() as home:
            for writer in crash(Path(home), kills, options.workers, seed=done):
                acknowledged[type(writer.writes).__name__] += len(writer.acknowledged)
                lost[type(writer.writes).__name__] += writer.lost
            # Every start checks the file, and would keep a copy of one that it had to rebuild.
            files = list(Path(home).rglob("*.db"))
            if any(file.name.startswith("damaged") or not is_sound(file) for file in files):
                sys.exit(f"A kill damaged the database or a backup: {[file.name for file in files]}")
        print(f"{done + kills} kills: {acknowledged.total()} acknowledged, {lost.total()} lost", flush=True)
    print(f"{options.workers} worker(s). SQLite's own check found no fault in a database or a backup.")
    print(f"{'':10}{'acknowledged':>14}{'lost':>6}")
    for name, number in acknowledged.items():
        print(f"{name:10}{number:14}{lost[name]:6}")
    sys.exit(lost.total() > 0)


if __name__ == "__main__":
    main()
