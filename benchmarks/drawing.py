"""How much processor time a picture takes."""

import os
from collections.abc import Callable
from functools import partial

from overland import load_map, tabletop_files
from overland.present.drawing.picture import draw


def _seconds(work: Callable[[], object]) -> float:
    """With those of the process that makes the PNG."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def main() -> None:
    print("| Processor seconds | SVG | PNG | Tabletop |\n|---|--:|--:|--:|")
    for id in ("old-forest", "crown-coast", "arizona"):
        world = load_map(id)
        works = (partial(draw, world, format="svg"), partial(draw, world), partial(tabletop_files, world))
        times = (f"{min(_seconds(work) for _ in range(2)):.1f}" for work in works)
        print(f"| `{id}` | {' | '.join(times)} |")


if __name__ == "__main__":
    main()
