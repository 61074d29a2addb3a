"""Whole default plans: warm, on ten times the tiles, and from the command line."""

import os
import statistics
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import call
from typing import Any

import overland
from benchmarks.planning.measuring import Row, require, timed
from benchmarks.planning.workloads import Request, Workload, enlarged, rebuilt
from overland.costs.world import Map

_COMMAND = [sys.executable, "-c", "from overland_api.cli.app import main; main()"]


def rows(load: Workload, yardstick: Callable[[], Any]) -> Iterator[Row]:
    requests, file = (
        [*load.trips["walk"], *load.trips["drive"], *load.trips["any-speed"]],
        load.world.atlas.file,
    )
    large, count = partial(enlarged, file, 555, 316), len(requests)
    plans = [
        partial(overland.plan, world, request) for world in (load.world, large()) for request in requests
    ]
    with ThreadPoolExecutor(2) as threads:
        *runs, (beside, _), (together, _) = timed(
            [*plans, yardstick, lambda: list(threads.map(call, plans[:count]))], 5
        )
    require(all(reply.search.tolerance <= 0.02 for _, reply in runs), "a plan did not prove its tolerance")
    times, name = [milliseconds for milliseconds, _ in runs[:count]], "one networkx A* route"
    yield Row("Default plan, slowest of 24 on foot or at one speed", max(times[:24]), name, beside)
    yield Row("Default plan, slowest of 12 at any speed", max(times[24:]), name, beside)
    yield Row("Default plan, median of all 36", statistics.median(times), name, beside)
    yield Row("All 36 on two threads", together, "on one", sum(times))
    yield Row("All 36 on 555x316", sum(time for time, _ in runs[count:]), "on 175x100", sum(times))
    peaks = (_peak_megabytes(make, requests[11::12]) for make in (large, partial(rebuilt, file)))
    yield Row(
        "Memory for the map and three long plans, on 555x316", next(peaks), "on 175x100", next(peaks), "MB"
    )


def _peak_megabytes(make: Callable[[], Map], requests: list[Request]) -> float:
    """On a new thread, which has no buffers yet."""

    def work() -> None:
        world = make()
        for request in requests:
            overland.plan(world, request)

    tracemalloc.start()
    with ThreadPoolExecutor(1) as thread:
        thread.submit(work).result()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def command_rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        (first, _), *later = (_run_command(cache) for _ in range(8))
    yield Row("`overland plan` on `arizona`, the first time", first, "", 0, "s")
    yield Row("The same, with kernels cached", statistics.median(seconds for seconds, _ in later), "", 0, "s")
    yield Row("Its peak memory", max(megabytes for _, megabytes in later), "", 0, "MB")


def _run_command(cache: str) -> tuple[float, float]:
    """A fresh process starts it, since a child's peak memory counts its parent's at the fork."""
    command = [*_COMMAND, "plan", "arizona", "Enclave Sentius", "Phoenix"]
    script = (
        "import resource, subprocess, sys, time; began = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    # Python's own bytecode is cached too, as in any installation.
    environment = {**os.environ, "NUMBA_CACHE_DIR": cache, "PYTHONDONTWRITEBYTECODE": ""}
    seconds, peak = subprocess.check_output([sys.executable, "-c", script, *command], env=environment).split()
    return float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6
