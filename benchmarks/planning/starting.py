"""What is paid before any search: a command's start, and a journey's step."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import overland
from benchmarks.planning.measuring import Row, timed

_COMMAND = [sys.executable, "-c", "from overland_api.cli.app import main; main()"]
_ENDS = "Enclave Sentius", "Phoenix"
_STEPS = 20


def command_rows(beside: Path | None) -> Iterator[Row]:
    """`beside` is a clone at another commit, which takes turns with this one."""
    clones = [Path(__file__).parents[2], *filter(None, [beside])]
    with tempfile.TemporaryDirectory() as cache:
        first, *later = ([_seconds(it, f"{cache}/{n}") for n, it in enumerate(clones)] for _ in range(7))
    for work, (ours, *theirs) in (
        ("the first time", first),
        ("with kernels cached", map(min, zip(*later, strict=True))),
    ):
        yield Row(f"`overland plan` on `arizona`, {work}", ours, "the other clone", sum(theirs), "s")


def in_clone(clone: Path) -> dict[str, str]:
    """The environment in which Python imports that clone's Overland, and keeps its bytecode."""
    packages = os.pathsep.join(str(clone / folder) for folder in ("planner", "api", "data"))
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": packages}


def _seconds(clone: Path, cache: str) -> float:
    """On the clock, since a first start uses two processes."""
    began, environment = time.perf_counter(), in_clone(clone) | {"NUMBA_CACHE_DIR": cache}
    subprocess.run([*_COMMAND, "plan", "arizona", *_ENDS], env=environment, check=True, capture_output=True)
    return time.perf_counter() - began


def journey_rows() -> Iterator[Row]:
    world = overland.load_map("arizona")
    start = overland.Journey.start(world, {"from": _ENDS[0], "to": _ENDS[1], "seed": 1}).record

    def walk() -> None:
        journey = overland.Journey(world, start)
        for _ in range(_STEPS):
            journey.advance({"until": "step"})

    yield Row("A journey's step on `arizona`", timed([walk], 8)[0][0] / _STEPS, "", 0)
