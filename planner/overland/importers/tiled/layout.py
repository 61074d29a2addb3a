"""Where Tiled draws things: from its pixels to tiles."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from overland.importers.draft import Entry
from overland.importers.drawings import tiles_at
from overland.maps.schema import Grid

Pixels = NDArray[np.float64]
Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Layout:
    """Objects are placed in map pixels, in which an isometric or oblique map is a plain grid. Offsets,
    rotations and the sizes of pictures are in screen pixels."""

    orientation: str
    size: Pixels
    """Of a tile, in map pixels."""
    pitch: Pixels
    """From one column, and one row, to the next."""
    to_screen: Pixels
    """The matrix that turns a step in map pixels into one on the screen."""
    staggered_axis: str
    shifts_odd: bool

    @classmethod
    def of(cls, document: Entry) -> "Layout":
        orientation, axis = document["orientation"], document.get("staggeraxis", "y")
        width, height = float(document["tilewidth"]), float(document["tileheight"])
        if not (width > 0 and height > 0):
            raise ValueError("its tiles have no size")
        size, pitch = np.array([width, height]), np.array([width, height])
        skew = float(document.get("skewx", 0)) / height, float(document.get("skewy", 0)) / width
        to_screen = np.array([[1, skew[0]], [skew[1], 1]]) if orientation == "oblique" else np.eye(2)
        if orientation == "isometric":
            size = pitch = np.array([height, height])
            to_screen = np.array([[width, -width], [height, height]]) / (2 * height)
        if orientation in ("hexagonal", "staggered"):
            length = float(document.get("hexsidelength", 0)) if orientation == "hexagonal" else 0
            side = length * np.array([axis == "x", axis != "x"])
            # Tiled rounds a hex's slope down to whole pixels, so an odd size loses one.
            slope = (size - side) // 2
            size = 2 * slope + side
            pitch = np.maximum(1, np.where([axis == "x", axis != "x"], slope + side, size))
        else:
            axis = ""
        return cls(orientation, size, pitch, to_screen, axis, document.get("staggerindex", "odd") == "odd")

    def grid(self, left: int = 0, top: int = 0) -> Grid:
        """The layout of the tiles from this column and row on."""
        if not self.staggered_axis:
            return "square"
        if self.staggered_axis == "x":
            return "hex-odd-q" if self.shifts_odd != bool(left % 2) else "hex-even-q"
        return "hex-odd-r" if self.shifts_odd != bool(top % 2) else "hex-even-r"

    def from_screen(self, steps: Pixels) -> Pixels:
        return steps @ np.linalg.inv(self.to_screen).T

    def points(self, pixels: Pixels) -> Pixels:
        """Map pixels as points measured in tiles."""
        return (pixels - self.size / 2) / self.pitch

    def moved(self, x: Numbers, y: Numbers, offset: Pixels) -> tuple[Numbers, Numbers]:
        """The tiles on which these are drawn when their layer has an offset."""
        if not offset.any():
            return x, y
        centres = np.stack([x, y], axis=1) + self.from_screen(offset) / self.pitch
        if self.staggered_axis:
            lines, across = (x, 1) if self.staggered_axis == "x" else (y, 0)
            centres[:, across] += 0.5 * (lines % 2 == self.shifts_odd)
        tiles = np.array(tiles_at(self.grid(), centres))
        return tiles[:, 0], tiles[:, 1]
