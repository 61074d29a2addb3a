"""Pareto fronts, beside the C++ LTMOA* and A*pex of github.com/HanZhang39/MultiObjectiveSearch."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.planning.measuring import Row, require, timed
from benchmarks.planning.workloads import Workload
from overland import PlanRequest
from overland.costs.trip import Trip
from overland.routes.finding.fastest import NO_CAPS
from overland.routes.finding.front import front
from overland.routes.finding.searcher import Effort, Searcher
from overland.search.arrays import TIME, Longs

_NEAR, _ROUNDS = 0.05, 3


def rows(load: Workload, peer: Path | None) -> Iterator[Row]:
    requests = [PlanRequest.model_validate(request) for request in load.trips["front"]]
    trips = [Trip(load.world, request, request.origin, request.to) for request in requests]
    exact: list[Longs] = []
    for tolerance, work, name, algorithm in (
        (0.0, "12 exact fronts", "LTMOA*", "LTMOA"),
        (_NEAR, "12 fronts within 5%", "A*pex", "Apex"),
    ):
        ours, runs = [], []
        for _ in range(_ROUNDS):
            ours.append(timed([partial(_ours, trip, tolerance) for trip in trips], 1))
            runs += [_run_peer(peer, algorithm, tolerance, trips)] if peer else []
        times = np.min([[milliseconds for milliseconds, _ in turn] for turn in ours], axis=0)
        found = [points for _, points in ours[0]]
        exact = exact or found
        require(
            all(_dominates(*pair, tolerance) for pair in zip(found, exact, strict=True)),
            f"{work} miss a route",
        )
        if peer is None:
            yield Row(work, sum(times), f"{name}: not run, since no --peer was given", 0)
            continue
        (whole, searching), theirs = np.min([times for times, _ in runs], axis=0).sum(axis=0), runs[0][1]
        for points, truth in zip(theirs, exact, strict=True):
            require(
                _dominates(points, truth, tolerance + 1e-3 * bool(tolerance))
                and _dominates(truth, points, 0),
                f"{name} differs",
            )
        yield Row(work, sum(times), name, whole)
        yield Row(work, sum(times), f"{name}, leaving out its lower bounds", searching)


def _ours(trip: Trip, tolerance: float) -> Longs:
    found = front(Searcher(trip, Effort()), NO_CAPS, tolerance)
    require(found.is_complete, "a front hit the work limit")
    return np.array([path.costs for path in found.paths])


def _dominates(points: Longs, wanted: Longs, tolerance: float) -> bool:
    return all((points <= point * (1 + tolerance) + 1e-9).all(axis=1).any() for point in wanted)


def export_dimacs(trip: Trip, folder: Path) -> list[Path]:
    """One file of arcs for each objective."""
    adjacency, costs = (
        trip.search_graph.adjacency,
        trip.tables.arrays.step[0, :, 0][trip.search_graph.adjacency.kind],
    )
    arcs = np.column_stack([trip.graph.tail, adjacency.head, costs])[costs[:, TIME] > 0]
    files = [folder / f"{name}.gr" for name in ("time", "fuel", "risk", "exposure")]
    for column, file in enumerate(files, 2):
        np.savetxt(
            file,
            arcs[:, [0, 1, column]],
            "a %d %d %d",
            header=f"p sp {trip.graph.size} {len(arcs)}",
            comments="",
        )
    return files


def _run_peer(
    peer: Path, algorithm: str, tolerance: float, trips: list[Trip]
) -> tuple[list[tuple[float, float]], list[Longs]]:
    """Each trip's milliseconds with and without lower bounds, and its front. Loading is not counted."""
    with tempfile.TemporaryDirectory() as name:
        folder, times, began = Path(name), [], 0.0
        (folder / "trips").write_text("".join(f"{trip.origin},{trip.goal}\n" for trip in trips))
        command = [peer.resolve(), "-m", *export_dimacs(trips[0], folder), "-q", "trips", "-a", algorithm]
        options = ["-e", str(tolerance), "-t", "3600", "-o", "log", "--logsolutions", "fronts"]
        with subprocess.Popen(
            [*map(str, command), *options], cwd=folder, stdout=subprocess.PIPE, text=True
        ) as run:
            for line in run.stdout or ():
                if line.startswith("Started Query"):
                    began = time.perf_counter()
                elif line.startswith("Runtime:"):
                    times.append(((time.perf_counter() - began) * 1000, float(line.split()[1]) * 1000))
        require(run.returncode == 0, f"{peer} failed")
        logs = [(folder / "fronts" / f"{trip.origin}_{trip.goal}.txt").read_text().split() for trip in trips]
    return (
        times,
        [np.array([json.loads(f"[{line}]")[1] for line in log]) for log in logs],
    )
