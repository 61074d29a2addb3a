"""Many clients plan at once against a real server: errors, memory, plans a second and waiting times."""

import argparse
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import numpy as np

from benchmarks.server import Server, running_server

_PARTS = 10
GoesOn = Callable[[], bool]


class Answer(NamedTuple):
    kind: str
    outcome: str
    seconds: float


def _kinds(rules: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """What is asked, in equal shares."""
    weather = [entry["name"] for entry in rules["weather"]]
    kinds: dict[str, dict[str, Any]] = {
        "default": {},
        "fastest only": {"routes": 1},
        "forecast, late start": {"weather": weather[::-1] * 2, "depart": {"time": "14:00"}},
    }
    if any(pace["vehicle"] for pace in rules["paces"]):
        kinds["driving"] = {"vehicle": {"tank": 80}}
    return kinds


def _keep_planning(server: Server, path: str, seed: int, answers: list[Answer], goes_on: GoesOn) -> None:
    dice = random.Random(seed)
    with server.client() as client:
        kinds = _kinds(client.get(f"{path}/rules").json())
        places = client.get(f"{path}/places").json()["places"]
        names = [place["name"] for place in places if not (place["hidden"] or place["junction"])]
        while goes_on():
            started = time.monotonic()
            kind, (origin, to) = dice.choice(list(kinds)), dice.sample(names, 2)
            try:
                reply = client.post(f"{path}/plan", json={"from": origin, "to": to, **kinds[kind]})
                outcome = "plan" if reply.is_success else reply.json()["code"]
            except httpx.TransportError as error:
                outcome = type(error).__name__
            answers.append(Answer(kind, outcome, time.monotonic() - started))


def _watch(server: Server, clients: list[Future[None]]) -> tuple[list[Answer], list[float]]:
    """How long /v1/status takes meanwhile, and how much memory the server holds."""
    answers, megabytes = [], []
    with server.client() as client:
        while not all(it.done() for it in clients):
            started = time.monotonic()
            outcome = "status" if client.get("/v1/status").is_success else "status refused"
            answers.append(Answer("/v1/status", outcome, time.monotonic() - started))
            megabytes.append(server.megabytes())
            time.sleep(0.1)
    return answers, megabytes


def _row(label: str, answers: list[Answer]) -> str:
    p50, p99 = np.percentile([answer.seconds * 1000 for answer in answers], [50, 99])
    return f"{label:22}{len(answers):8}{p50:9.0f}{p99:9.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--map", default="arizona", help="a map file or a bundled map")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--requests", type=int, help="stop after this many plans, however long they take")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    path = f"/v1/maps/{Path(options.map).stem}"
    with (
        tempfile.TemporaryDirectory() as home,
        running_server(Path(home), options.map, "--workers", str(options.workers), fresh=True) as server,
        ThreadPoolExecutor(options.clients) as pool,
    ):
        started, idle = time.monotonic(), server.processor_seconds()
        answers: list[Answer] = []

        def goes_on() -> bool:
            if options.requests:
                return bool(len(answers) < options.requests)
            return bool(time.monotonic() < started + options.seconds)

        seeds = range(options.clients)
        clients = [pool.submit(_keep_planning, server, path, seed, answers, goes_on) for seed in seeds]
        statuses, megabytes = _watch(server, clients)
        for client in clients:
            client.result()
        seconds, busy = time.monotonic() - started, server.processor_seconds() - idle
    outcomes = Counter(answer.outcome for answer in answers + statuses)
    # That a tank is too small for a trip is an answer, but it is not counted as a plan.
    errors = {name: count for name, count in outcomes.items() if name not in ("plan", "no_route", "status")}
    print(f"{options.map}: {options.clients} clients, {options.workers} worker(s), {seconds:.0f} s")
    print(f"{'':22}{'requests':>8}{'p50 ms':>9}{'p99 ms':>9}")
    for kind in sorted({answer.kind for answer in answers}):
        print(_row(kind, [answer for answer in answers if answer.kind == kind]))
    print(_row("all plans", answers), _row("/v1/status", statuses), sep="\n")
    print(f"{outcomes['plan'] / seconds:.1f} plans a second, and {outcomes['no_route']} trips with no route")
    print(f"The server used {busy / seconds:.1f} cores, and {busy / len(answers) * 1000:.0f} ms a request")
    peaks = [f"{part.max():.0f}" for part in np.array_split(megabytes, min(_PARTS, len(megabytes)))]
    print(f"Most memory in each tenth of the run: {', '.join(peaks)} MB")
    print(f"Errors: {errors or 'none'}")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
