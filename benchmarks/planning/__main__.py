"""Measure planning beside its peers, check that the answers agree, and print the manual's table."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from benchmarks.planning import fastest, fronts, moving_ai, plans, starting
from benchmarks.planning.measuring import Row, line_of
from benchmarks.planning.workloads import workload

_ON_ANY_MAP = ("fronts", "fastest", "plans")
_USUAL = (*_ON_ANY_MAP, "foraging", "hard", "command", "journey")


def on_a_map(source: str, options: argparse.Namespace) -> Iterator[Row]:
    if not set(options.only).isdisjoint(_ON_ANY_MAP):
        ground = fastest.Ground(load := workload(source))
        if "plans" in options.only:
            yield from plans.rows(load, fastest.yardstick(ground))
        if "fronts" in options.only:
            yield from fronts.rows(load, options.peer)
        if "fastest" in options.only:
            yield from fastest.rows(ground)
    if source.isdigit():
        if "foraging" in options.only:
            yield from plans.foraging_rows(int(source))
        if "hard" in options.only:
            yield from plans.hard_rows(int(source), 175, 100)
        if "large" in options.only:
            yield from plans.hard_rows(int(source), 550, 320)


def on_no_map(options: argparse.Namespace) -> Iterator[Row]:
    if "command" in options.only:
        yield from starting.command_rows(options.beside)
    if "journey" in options.only:
        yield from starting.journey_rows()
    if options.movingai:
        yield from moving_ai.rows(options.movingai)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.planning", description=__doc__)
    parser.add_argument(
        "--map", nargs="*", default=["arizona"], help="maps, suites' folders, or seeds to generate maps from"
    )
    parser.add_argument("--peer", type=Path, help="the mohs binary of HanZhang39/MultiObjectiveSearch")
    parser.add_argument("--beside", type=Path, help="a clone at another commit, to time its command too")
    parser.add_argument("--movingai", type=Path, help="a folder of .map and .map.scen files")
    parser.add_argument("--only", nargs="*", choices=(*_USUAL, "large"), default=_USUAL)
    options, table = parser.parse_args(), dict[tuple[str, str], list[Row]]()
    for source in (*options.map, None):
        for row in on_a_map(source, options) if source else on_no_map(options):
            table.setdefault((row.work, row.beside), []).append(row)
            print(f"{source or '':8}", line_of(row), flush=True)
    print("\n| Work | Beside | Worst map | Best map |\n|---|---|--:|--:|")
    for (work, beside), rows in table.items():
        rows.sort(key=lambda row: row.figure, reverse=not rows[0].is_race)
        print(f"| {work} | {beside} | {rows[0].cell} | {rows[-1].cell} |")


if __name__ == "__main__":
    main()
