"""Pareto fronts, beside the C++ LTMOA* and A*pex of github.com/HanZhang39/MultiObjectiveSearch."""

import json
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import overland
from benchmarks.planning.measuring import Row, require, timed
from benchmarks.planning.workloads import Request, Workload
from overland import PlanRequest
from overland.costs.trip import Trip
from overland.routes.finding.fastest import NO_CAPS
from overland.routes.finding.front import front
from overland.routes.finding.searcher import Effort, Searcher
from overland.search.arrays import TIME, Longs

_NEAR, _ROUNDS = 0.05, 2


def rows(load: Workload, peer: Path | None) -> Iterator[Row]:
    requests = [PlanRequest.model_validate(request) for request in load.trips["front"]]
    trips = [Trip(load.world, request, request.origin, request.to) for request in requests]
    exact: list[Longs] = []
    for tolerance, work, name, algorithm in (
        (0.0, "Exact fronts", "LTMOA*", "LTMOA"),
        (_NEAR, "Fronts within 5%", "A*pex", "Apex"),
    ):
        kernels = [partial(_ours, trip, tolerance) for trip in trips]
        plans = [partial(_planned, load.world, it | {"tolerance": tolerance}) for it in load.trips["front"]]
        ours, runs = [], []
        for _ in range(_ROUNDS):
            ours.append(timed([*kernels, *plans], 1))
            runs += [_run_peer(peer, algorithm, tolerance, trips)] if peer else []
        times = np.min([[milliseconds for milliseconds, _ in turn] for turn in ours], axis=0)
        found = [points for _, points in ours[0][: len(trips)]]
        exact = exact or found
        require(
            all(_dominates(*pair, tolerance) for pair in zip(found, exact, strict=True)),
            f"{work} miss a route",
        )
        for points, truth in zip(runs[0][1], exact, strict=True) if runs else ():
            require(
                _dominates(points, truth, tolerance + 1e-3 * bool(tolerance))
                and _dominates(truth, points, 0),
                f"{name} differs",
            )
        theirs = min((milliseconds for milliseconds, _ in runs), default=0)
        yield Row(f"{work}, through `plan`", sum(times[len(trips) :]), name, theirs, is_race=True)
        yield Row(f"{work}, the kernel alone", sum(times[: len(trips)]), name, theirs, is_race=True)
        if not tolerance:
            yield Row(
                "Routes in the largest exact front", max(n for _, n in ours[0][len(trips) :]), "", 0, ""
            )


def _planned(world: overland.Map, request: Request) -> int:
    reply = overland.plan(world, request)
    require(reply.search.tolerance <= request["tolerance"], "a front hit the work limit")
    return len(reply.routes)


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


def _run_peer(peer: Path, algorithm: str, tolerance: float, trips: list[Trip]) -> tuple[float, list[Longs]]:
    """Its milliseconds of processor time, less those of a run that only loads the graph; and its fronts."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [peer.resolve(), "-m", *export_dimacs(trips[0], folder), "-q", "trips", "-a", algorithm]
        options = ["-e", str(tolerance), "-t", "3600", "-o", "log", "--logsolutions", "fronts"]

        def seconds(asked: list[Trip]) -> float:
            (folder / "trips").write_text("".join(f"{trip.origin},{trip.goal}\n" for trip in asked))
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            subprocess.run([*map(str, command), *options], cwd=folder, capture_output=True, check=True)
            return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

        loading, whole = seconds([]), seconds(trips)
        logs = [(folder / "fronts" / f"{trip.origin}_{trip.goal}.txt").read_text().split() for trip in trips]
    return (whole - loading) * 1000, [np.array([json.loads(f"[{line}]")[1] for line in log]) for log in logs]
