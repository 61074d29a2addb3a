"""Small maps, and ways to read the pictures of them."""

import io
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageColor
from scipy.spatial import KDTree

from overland.costs.world import parse_map
from overland.maps import geometry
from overland.maps.schema import MapFile
from overland.maps.writing import map_text
from overland.present.drawing.picture import draw

SVG = "{http://www.w3.org/2000/svg}"


def map_of(folder=None, **parts):
    return parse_map(map_text(MapFile.model_validate({"format": 1, "name": "M", **parts})), "m", folder)


def field(grid="square", rows=("......",) * 5, known=None, **parts):
    layers = {"terrain": "\n".join(rows)} | ({"known": "\n".join(known)} if known else {})
    return map_of(grid=grid, legend={".": "plains", "T": "woods"}, layers=layers, **parts)


def painted(folder, grid="square", known=None, secret="#00ff00", size=(6, 5), **parts):
    """A map over a picture with a margin, and with cells wider than they are high.

    Each known tile is red, but for tile [1, 1], which is blue. All the rest has the `secret` colour.
    """
    origin, step = np.array([71.3, 58.6]), np.array([44.5, 38.25])
    across, down = np.meshgrid(np.arange(400) + 0.5, np.arange(300) + 0.5)
    points = (np.dstack([across, down]) - origin) / step * geometry.pitch(grid) + geometry.centre(grid, 0, 0)
    tiles = [(x, y) for x in range(-1, size[0] + 1) for y in range(-1, size[1] + 1)]
    centres = np.array([geometry.centre(grid, *tile) for tile in tiles])

    def colour(x, y):
        is_known = 0 <= x < size[0] and 0 <= y < size[1] and (not known or known[y][x] == "x")
        return ImageColor.getrgb(secret if not is_known else "blue" if (x, y) == (1, 1) else "red")

    nearest = KDTree(centres).query(points)[1]
    folder.mkdir(exist_ok=True)
    Image.fromarray(np.array([colour(*tile) for tile in tiles], np.uint8)[nearest]).save(folder / "realm.png")
    picture = {
        "file": "realm.png",
        "origin": origin.tolist(),
        "step": step.tolist(),
        **parts.pop("picture", {}),
    }
    return field(grid, ["." * size[0]] * size[1], known, folder=folder, picture=picture, **parts)


def svg(world, routes=(), **options):
    return ElementTree.fromstring(draw(world, routes, "svg", **options))


def words(root):
    return [text.text for text in root.iter(f"{SVG}text")]


class Printed:
    """A PNG, and where the map's points are in it."""

    def __init__(self, world, routes=(), **options):
        self.grid = world.atlas.file.grid
        self.pixels = np.asarray(Image.open(io.BytesIO(draw(world, routes, **options))).convert("RGB"))
        frame = svg(world, routes, **options).find(f"{SVG}g")
        outer, inner = (
            np.array(re.findall(r"-?[\d.]+", group.get("transform")), float)
            for group in (frame, frame.find(f"{SVG}g"))
        )
        self.corner, self.scale = outer[:2] + inner[:2], inner[2]

    def at(self, point):
        return np.rint(self.corner + np.multiply(point, self.scale)).astype(int)

    def colour_of(self, x, y):
        """That of a tile, from beside its symbol."""
        across, down = self.at(np.add(geometry.centre(self.grid, x, y), (0.3, -0.12)))
        return tuple(np.median(self.pixels[down - 1 : down + 2, across - 1 : across + 2], (0, 1)))
