"""Grouping a picture's tiles into a few terrains by their look."""

from collections import Counter
from colorsys import rgb_to_hsv
from dataclasses import dataclass
from functools import cached_property
from math import isqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.cluster import hierarchy, vq

from overland.importers.picture.lattice import Floats, Lattice
from overland.maps.atlas import NONE

Levels = NDArray[np.float32]

_SAMPLES = 12  # along each side of a tile
_INSIDE = 0.32  # of a step from the centre, which keeps clear of the grid's lines
_CLUSTERS = 16  # to begin with
_MOST_GROUPS, _MOST_IN_INK = 8, 6
_SAME_PAINT = 9.0
_BY_INK = ("Plains", "Hills", "Forest", "Mountains")
# Lightness, red against green and yellow against blue, each on about the scale of CIELAB.
_OPPONENTS = np.array([[0.12, 0.23, 0.04], [0.45, -0.45, 0], [0.2, 0.2, -0.4]], np.float32)


@dataclass(frozen=True)
class _Tiles:
    colours: Levels
    """The red, green and blue of each tile's main paint."""
    tones: Levels
    """Each tile's samples, in opponent colours."""

    @cached_property
    def ground(self) -> Levels:
        return self.colours @ _OPPONENTS.T

    @cached_property
    def roughness(self) -> Levels:
        return np.asarray(self.tones[..., 0].std(axis=1))

    @cached_property
    def in_one_ink(self) -> bool:
        """Whether the tiles are all paler or darker shades of one muted colour."""
        lightness, tints = self.ground[:, 0], self.ground[:, 1:]
        shades = np.stack([lightness, np.ones(len(tints))], axis=1)
        beyond_shade = np.linalg.norm(tints - shades @ np.linalg.lstsq(shades, tints)[0], axis=1)
        is_muted = np.median(np.linalg.norm(tints, axis=1)) < 25 and np.median(lightness) > 55
        return bool(is_muted and np.percentile(beyond_shade, 95) < 6 and np.median(self.roughness) > 4)

    @cached_property
    def looks(self) -> Floats:
        """A point for each tile, near those that look like it."""
        mean = self.tones.mean(axis=1)
        features = [0.9 * self.ground, 0.4 * mean, 0.6 * self.roughness[:, None]]
        if self.in_one_ink:
            # Without colours, it is the symbols that tell the terrains apart.
            side = isqrt(self.tones.shape[1])
            symbols = (self.tones[..., 0] - mean[:, :1]).reshape(-1, side, side)
            features.append(3 * ndimage.gaussian_filter(symbols, (0, 1, 1)).reshape(len(mean), -1) / side)
        return np.concatenate(features, axis=1).astype(float)


@dataclass(frozen=True)
class Group:
    name: str
    colour: str


def group_tiles(picture: Image.Image, lattice: Lattice) -> tuple[NDArray[np.int32], list[Group]]:
    """Each tile's group, or NONE for one that is off the picture, transparent or in its margin."""
    samples, centres = _samples(picture, lattice), lattice.centres().reshape(-1, 2)
    tones = samples[..., :3] @ _OPPONENTS.T
    tiles = _Tiles(_commonest(samples[..., :3], tones), tones)
    kept = ((centres >= 0) & (centres < picture.size)).all(axis=1) & (samples[..., 3].mean(axis=1) >= 128)
    kept &= ~_in_margin(picture, lattice, tiles)
    codes = np.full(len(centres), NONE, np.int32)
    groups: list[Group] = []
    if kept.any():
        codes[kept], groups = _grouped(_Tiles(tiles.colours[kept], tones[kept]))
    return codes.reshape(lattice.rows, lattice.columns), groups


def _grouped(tiles: _Tiles) -> tuple[NDArray[np.intp], list[Group]]:
    """Clusters are joined while they are too many, too small or too alike. The largest comes first."""
    looks, in_ink = tiles.looks, tiles.in_one_ink
    labels = _clusters(looks)
    alike = np.clip(0.35 * np.sqrt(looks.var(axis=0).sum()), 5, 11)
    while True:
        members = [labels == label for label, _ in Counter(labels.tolist()).most_common()]
        paints = [np.median(tiles.colours[member], axis=0) for member in members]
        names = _names(paints, [float(tiles.roughness[member].mean()) for member in members])
        means = np.array([looks[member].mean(axis=0) for member in members])
        gaps = np.linalg.norm(means[:, None] - means, axis=2) + np.diag([np.inf] * len(members))
        # A few odd tiles are most likely lettering or a town's symbol.
        gaps *= np.minimum(1, np.mean(members, axis=1) / 0.04) ** 0.5
        if not in_ink:
            is_water = np.equal(names, "Water")
            gaps *= np.where(is_water[:, None] != is_water, 3, np.where(is_water, 0.1, 1))
        if gaps.min() > alike and len(members) <= (_MOST_IN_INK if in_ink else _MOST_GROUPS):
            break
        one, other = np.unravel_index(gaps.argmin(), gaps.shape)
        labels[members[other]] = labels[members[one]][0]
    if in_ink:
        ranks = np.argsort(np.argsort([-tiles.tones[member, :, 0].mean() for member in members]))
        names = [_BY_INK[rank * len(_BY_INK) // len(members)] for rank in ranks.tolist()]
    groups = []
    for index, (name, paint) in enumerate(zip(names, paints, strict=True)):
        before, colour = names[:index].count(name), f"#{bytes(paint.astype(np.uint8)).hex()}"
        groups.append(Group(f"{name} {before + 1}" if before else name, colour))
    return np.argmax(members, axis=0), groups


def _commonest(colours: Levels, tones: Levels) -> Levels:
    """The paint that covers most of each tile, whatever is written or drawn on it."""
    best, paint = np.zeros(len(tones)), colours[:, 0].copy()
    for sample in range(0, tones.shape[1], 7):
        near = ((tones - tones[:, sample, None]) ** 2).sum(axis=2) < _SAME_PAINT**2
        better = (count := near.sum(axis=1)) > best
        paint[better] = ((colours * near[..., None]).sum(axis=1) / count[:, None])[better]
        best = np.maximum(best, count)
    return paint


def _samples(picture: Image.Image, lattice: Lattice) -> Levels:
    """For each tile, the red, green, blue and alpha of a square of points inside it."""
    count = int(np.clip(2 * _INSIDE * min(lattice.step), 1, _SAMPLES))
    shrink = max(1, int(2 * _INSIDE * min(lattice.step) / _SAMPLES))
    pixels = np.asarray(picture.convert("RGBA").reduce(shrink))
    offsets = ((np.mgrid[:count, :count].reshape(2, -1).T + 0.5) / count * 2 - 1) * _INSIDE * lattice.step
    at = ((lattice.centres().reshape(-1, 1, 2) + offsets) / shrink).clip(
        0, np.subtract(pixels.shape[1::-1], 1)
    )
    return np.asarray(pixels[at[..., 1].astype(int), at[..., 0].astype(int)], np.float32)


def _in_margin(picture: Image.Image, lattice: Lattice, tiles: _Tiles) -> NDArray[np.bool_]:
    """A few tiles along the edge that are as plain as the picture's corner, where no tile further in is."""
    corner = np.array(picture.crop((0, 0, 4, 4)).convert("RGB").resize((1, 1)), np.float32)[0, 0]
    plain = (np.linalg.norm(tiles.ground - _OPPONENTS @ corner, axis=1) < 5) & (tiles.roughness < 5)
    inside = plain.reshape(lattice.rows, lattice.columns)[1:-1, 1:-1]
    return np.asarray(plain & bool(inside.size and not inside.any() and plain.sum() <= max(inside.shape)))


def _clusters(looks: Floats) -> NDArray[np.intp]:
    """Ward's method on a sample, with every tile then given to the nearest cluster."""
    sample = looks[np.random.default_rng(0).permutation(len(looks))[:2_000]]
    if len(sample) < 2:
        return np.zeros(len(looks), np.intp)
    labels = hierarchy.fcluster(hierarchy.linkage(sample, "ward"), _CLUSTERS, "maxclust")
    means = np.array([sample[labels == label].mean(axis=0) for label in np.unique(labels)])
    return np.asarray(vq.vq(looks, means)[0], np.intp)


def _names(paints: list[Levels], roughness: list[float]) -> list[str]:
    """Greens are told apart by each other: forest is the darker or the busier."""
    busy = max(6, float(np.median(roughness)))
    names = [_name(paint, rough > busy, rough < 4) for paint, rough in zip(paints, roughness, strict=True)]
    shades = [
        float(_OPPONENTS[0] @ paint) - 0.5 * rough for paint, rough in zip(paints, roughness, strict=True)
    ]
    # The largest water is the sea. If that is blue, a dull teal is more likely a swamp.
    hues = [rgb_to_hsv(*paint.tolist())[0] * 360 for paint in paints]
    sea = hues[names.index("Water")] if "Water" in names else 0
    names = [
        "Swamp" if name == "Water" and hue < min(175, sea - 35) else name
        for name, hue in zip(names, hues, strict=True)
    ]
    greens = [shade for shade, name in zip(shades, names, strict=True) if name == "Plains"]
    darkest_plain = min(60, max(greens) - 10) if greens and np.ptp(greens) > 10 else 40
    return [
        "Forest" if name == "Plains" and shade < darkest_plain else name
        for name, shade in zip(names, shades, strict=True)
    ]


def _name(paint: Levels, is_busy: bool, is_smooth: bool) -> str:
    """What map makers usually paint so. Peaks are drawn in, and water is left smooth."""
    hue, saturation, value = rgb_to_hsv(*(paint / 255).tolist())
    degrees = hue * 360
    if value < 0.12 and not is_busy:
        return "Void"
    if 175 <= degrees < 255 and (saturation > 0.3 or (saturation > 0.12 and not is_busy)):
        return "Water"
    if 135 <= degrees < 175 and saturation > 0.1 and (is_smooth or (saturation < 0.4 and not is_busy)):
        return "Water"
    if saturation < 0.16:
        return "Snow" if value > 0.72 and not is_busy else "Mountains"
    if degrees >= 255 or degrees < 12:
        return "Mountains" if saturation < 0.3 else "Badlands"
    if degrees < 47 and (value < 0.7 or saturation > 0.7):
        return "Mountains" if is_busy else "Hills"
    if degrees < 62 and value >= 0.7:
        return "Desert"
    return "Swamp" if degrees >= 155 else "Plains"
