"""Measure planning beside its peers, check that the answers agree, and print the manual's table."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from benchmarks.planning import fastest, fronts, moving_ai, plans
from benchmarks.planning.measuring import Row, line_of
from benchmarks.planning.workloads import workload

_PARTS = ("fronts", "fastest", "plans", "command")


def measure(options: argparse.Namespace) -> Iterator[Row]:
    load = workload(options.map)
    ground = fastest.Ground(load)
    if "fronts" in options.only:
        yield from fronts.rows(load, options.peer)
    if "fastest" in options.only:
        yield from fastest.rows(ground)
    if "plans" in options.only:
        yield from plans.rows(load, fastest.yardstick(ground))
    if "command" in options.only:
        yield from plans.command_rows()
    if options.movingai:
        yield from moving_ai.rows(options.movingai)


def plot(rows: list[Row], file: Path) -> None:
    from matplotlib.figure import Figure

    raced = [
        row for row in rows if row.theirs and row.work.startswith("12 ") and "leaving out" not in row.beside
    ]
    figure = Figure(figsize=(8, 0.42 * len(raced) + 1), layout="constrained")
    axes, ratios = figure.subplots(), [row.theirs / row.ours for row in raced]
    bars = axes.barh([f"{row.work}: {row.beside}" for row in raced], ratios, color="#b5651d")
    axes.bar_label(bars, fmt="%.1fx", padding=3)
    axes.set(
        xscale="log", xlim=(min(1, *ratios), max(ratios) * 1.8), xlabel="The peer's time over Overland's"
    )
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(file, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.planning", description=__doc__)
    parser.add_argument(
        "--map", default="arizona", help="a map, a suite's folder, or a seed to generate a map from"
    )
    parser.add_argument("--peer", type=Path, help="the mohs binary of HanZhang39/MultiObjectiveSearch")
    parser.add_argument("--movingai", type=Path, help="a folder of .map and .map.scen files")
    parser.add_argument("--only", nargs="*", choices=_PARTS, default=_PARTS)
    parser.add_argument("--plot", type=Path, help="a .png or .svg file to write")
    options, rows = parser.parse_args(), []
    print("| Work | Overland | Beside | Which takes | Ratio |\n|---|--:|---|--:|--:|")
    for row in measure(options):
        rows.append(row)
        print(line_of(row), flush=True)
    if options.plot:
        plot(rows, options.plot)


if __name__ == "__main__":
    main()
