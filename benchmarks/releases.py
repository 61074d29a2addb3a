"""Planning and simulation through the public calls, in turns with a clone of another release."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.planning.starting import in_clone
from benchmarks.planning.workloads import workload
from benchmarks.simulation import PARTIES, SEED, TILES, long_road

_ROUNDS = 3
# It uses only what the first release had. Each call is made twice, so that the second is warm.
_TIMER = """
import json, sys, time, overland
maps, seconds = {}, []
for _, path, call, request, options in json.load(sys.stdin):
    world = maps.get(path) or maps.setdefault(path, overland.load_map(path))
    for _ in range(2):
        began = time.process_time()
        getattr(overland, call)(world, request, **options)
    seconds.append(time.process_time() - began)
print(json.dumps(seconds))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path, help="a suite's folder, whose map both releases can read")
    parser.add_argument("clone", type=Path)
    options = parser.parse_args()
    (file,), trips = options.suite.glob("*.toml"), workload(str(options.suite)).trips
    calls: list[tuple[str, str, str, dict[str, Any], dict[str, int]]]
    calls = [(f"12 plans: {kind}", str(file), "plan", it, {}) for kind in trips for it in trips[kind]]
    with tempfile.TemporaryDirectory() as folder:
        (road := Path(folder) / "road.toml").write_text(long_road(), encoding="utf-8")
        trip = {"from": [0, 0], "to": [TILES, 0], "weather": "roll", "trials": 100_000, "seed": SEED}
        for name, party in PARTIES.items():
            calls.append((f"100,000 trips, {name}", str(road), "simulate", trip | party, {"threads": 1}))
        clones = Path(__file__).parents[1], options.clone
        rounds = [[_seconds(clone, json.dumps(calls)) for clone in clones] for _ in range(_ROUNDS)]
    least, works = np.min(rounds, axis=0), np.array([call[0] for call in calls])
    print("| Processor seconds | This clone | The other | Ratio |\n|---|--:|--:|--:|")
    for work in dict.fromkeys(works.tolist()):
        ours, theirs = least[:, works == work].sum(axis=1)
        print(f"| {work} | {ours:.2f} | {theirs:.2f} | {ours / theirs:.2f} |")


def _seconds(clone: Path, calls: str) -> list[float]:
    timer = [sys.executable, "-P", "-c", _TIMER]
    return list(json.loads(subprocess.check_output(timer, input=calls.encode(), env=in_clone(clone))))


if __name__ == "__main__":
    main()
