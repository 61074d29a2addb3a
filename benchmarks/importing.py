"""Times `overland import` on the bundled 175x100 map in several formats, and on an Azgaar map."""

import argparse
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.spatial import Delaunay

from overland.costs.world import load_map
from overland.importers import import_map
from overland.present.drawing.palette import rgb_of, terrain_colour
from overland.present.exports.files import export_map

_COMMAND = [sys.executable, "-c", "from overland_api.cli.app import main; main()", "import"]


def samples() -> dict[str, bytes]:
    world = load_map("arizona")
    atlas = world.atlas
    rows: list[list[str]] = np.array(atlas.terrain_names)[atlas.terrain].tolist()
    tiles = [(f"{x:03}.{y:03}", name) for y, row in enumerate(rows, 1) for x, name in enumerate(row, 1)]
    paints = np.array([rgb_of(terrain_colour(atlas, name)) for name in atlas.terrain_names], np.uint8)
    picture = io.BytesIO()
    Image.fromarray(paints[atlas.terrain].repeat(8, 0).repeat(8, 1)).save(picture, "PNG")
    return {
        "matrix.csv": "\n".join(map(",".join, rows)).encode(),
        "hex-key.csv": "\n".join(["Hex,Terrain", *map(",".join, tiles)]).encode(),
        "whole-map.csv": export_map(world, "csv"),
        "whole-map.xlsx": export_map(world, "xlsx"),
        "text-mapper.txt": "\n".join(map(" ".join, tiles)).encode(),
        "painted.png": picture.getvalue(),
        "azgaar.json": _azgaar(6_000),
    }


def _azgaar(count: int) -> bytes:
    """Irregular cells, four fifths of them land."""
    dice = np.random.default_rng(1)
    points = dice.uniform(0, 1_000, (count, 2)).round(2)
    first, neighbours = Delaunay(points).vertex_neighbor_vertices
    cells = [
        {"i": i, "p": [x, y], "c": neighbours[first[i] : first[i + 1]].tolist(), "h": int(x / 10)}
        | {"biome": int(y > 500), "state": 0}
        for i, (x, y) in enumerate(points.tolist())
    ]
    burgs = [
        {"i": i, "cell": i, "name": f"Burg {i}", "x": points[i, 0], "y": points[i, 1]} for i in range(1, 800)
    ]
    document = {
        "info": {"mapName": "Cells"},
        "settings": {"distanceUnit": "mi", "distanceScale": 2},
        "pack": {"cells": cells, "burgs": burgs, "routes": []},
        "biomesData": {"name": ["Grassland", "Taiga"]},
    }
    return json.dumps(document).encode()


def _median_seconds(work: Callable[[], object], repeats: int) -> float:
    """Of processor time, with that of any command."""
    times = []
    for _ in range(repeats):
        start = sum(os.times()[:4])
        work()
        times.append(sum(os.times()[:4]) - start)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    print("| File | kB | `import_map`, s | The command, with start-up and preview, s |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, content in samples().items():
            Path(folder, name).write_bytes(content)
            command = [*_COMMAND, name, "--force"]
            run = partial(subprocess.run, command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
            inside = _median_seconds(partial(import_map, content, name), repeats)
            whole = _median_seconds(run, repeats)
            print(f"| {name} | {len(content) / 1000:,.0f} | {inside:.2f} | {whole:.2f} |")


if __name__ == "__main__":
    main()
