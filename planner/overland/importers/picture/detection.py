"""Finding the grid that is drawn on a picture.

Each pixel is reduced to the direction of the edge through it, so that a faint line counts as much as a bold
one. The autocorrelation of that field suggests periods. For each, the field is folded into one period, where
lettering and scenery average away and a grid's lines remain, and a tile's outline is slid over the fold.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import fft, ndimage

from overland.importers.picture.lattice import ASPECTS, GRIDS, Floats, Lattice, Shape, corners

Field = NDArray[np.complex64]
"""For each pixel, twice the angle of its gradient, so that both sides of a line agree."""

_SIDES = (1200, 600, 2400)  # Thick and wobbly lines show best when small, and fine grids when large.
_FAINTEST = 2.0  # levels of 255 for each pixel; weaker edges are noise
_SMALLEST = 6  # pixels between tiles
_FEWEST = 4  # tiles across
_CONVINCING, _CERTAIN = 6.0, 30.0
_PERIOD: dict[Shape, tuple[int, int]] = {"square": (1, 1), "flat": (2, 1), "pointed": (1, 2)}
"""After how many columns and rows a grid repeats."""


@dataclass(frozen=True)
class _Fit:
    shape: Shape
    step: Floats
    centre: Floats
    """Of any one tile."""
    fold: Field
    score: float
    """How far the outline stands out at this offset from its best at any other, in standard errors."""
    is_alone: bool
    """Whether there is next to nothing at any other offset."""


def find_grid(picture: Image.Image, shapes: Collection[Shape], block: float = 0) -> Lattice | None:
    """The upright grid of one of these shapes, without the margins around it.

    `block` is the size of the squares that compression leaves, which are no grid.
    """
    fits: list[tuple[_Fit, Field]] = []
    for side in dict.fromkeys(min(side, max(picture.size)) for side in _SIDES):
        size = [max(1, round(length * side / max(picture.size))) for length in picture.size]
        if min(size) < _FEWEST * _SMALLEST * 2:
            continue
        field = _directions(picture.resize((size[0], size[1]), Image.Resampling.LANCZOS))
        for shape, step in _candidates(field, shapes):
            if shape == "square" and step[0] * picture.width / size[0] < 2.1 * block:
                continue
            fits.append((_fit(field, shape, step), field))
        if any(fit.score > _CERTAIN and fit.step.min() > 2 * _SMALLEST for fit, _ in fits):
            break
    best = max(fits, key=lambda pair: pair[0].score, default=None)
    # A woven or tiled texture fits one shape nearly as well as another.
    rivals = [2 * fit.score for fit, _ in fits if best and fit.shape != best[0].shape]
    if best is None or best[0].score < max([_CONVINCING, *rivals]):
        return None
    height, width = best[1].shape
    return _trimmed(_coarsest(*best), best[1]).scaled(picture.width / width, picture.height / height)


def _coarsest(fit: _Fit, field: Field) -> _Fit:
    """A square grid also fits one of half or a third of its size, whose other lines are not there."""
    for times in (2, 3, 5, 7):
        if fit.shape == "square" and (times * fit.step * _FEWEST <= field.shape[::-1]).all():
            coarser = _fit(field, fit.shape, times * fit.step)
            if coarser.is_alone:
                return _coarsest(coarser, field)
    return fit


def _directions(picture: Image.Image) -> Field:
    """The anisotropic part of the colours' structure tensor, over its trace."""
    field = np.zeros(picture.size[::-1], np.complex64)
    energy = np.full(field.shape, 3 * _FAINTEST**2, np.float32)
    for band in picture.split()[:3]:
        levels = np.asarray(band, np.float32)
        across, down = ndimage.sobel(levels, 1) / 8, ndimage.sobel(levels, 0) / 8
        field += np.square(across + np.complex64(1j) * down)
        energy += across**2 + down**2
    return np.asarray(field / energy, np.complex64)


def _candidates(field: Field, shapes: Collection[Shape]) -> Iterator[tuple[Shape, Floats]]:
    """Shapes and steps: each likely period of one axis, with the best that suits it on the other."""
    combs, seen = [_comb(field), _comb(field.T)], set()
    for axis, (periods, scores) in enumerate(combs):
        peaks = np.flatnonzero(scores == ndimage.maximum_filter1d(scores, len(scores) // 60 + 1))
        for peak in peaks[np.argsort(-scores[peaks])[:3]]:
            for shape in shapes:
                usual = ASPECTS[shape] * _PERIOD[shape][0] / _PERIOD[shape][1]
                others, other_scores = combs[1 - axis]
                stretch = np.abs(np.log(others / periods[peak] * (1 / usual if axis else usual)))
                suits = np.flatnonzero(stretch < (0.04 if shape == "square" else 0.2))
                if suits.size:
                    pair = (periods[peak], others[suits[other_scores[suits].argmax()]])[:: -1 if axis else 1]
                    step = np.divide(pair, _PERIOD[shape])
                    fits = (step >= _SMALLEST) & (step * _FEWEST <= field.shape[::-1])
                    if fits.all() and (shape, pair) not in seen:
                        seen.add((shape, pair))
                        yield shape, step


def _comb(field: Field) -> tuple[Floats, Floats]:
    """Periods along x, and for each how strongly the rows repeat at all its multiples."""
    width = field.shape[1]
    length = fft.next_fast_len(2 * width)
    power = (np.abs(fft.fft(field - field.mean(axis=1, keepdims=True), length)) ** 2).sum(axis=0, dtype=float)
    # Dividing by the spectrum's own trend leaves only what is periodic.
    trend = ndimage.median_filter(power, 41, mode="wrap") + 1e-9
    echoes = ndimage.gaussian_filter1d(fft.ifft(np.log1p(power / trend)).real, 0.7)[: int(0.7 * width)]
    periods = _SMALLEST * np.exp(np.arange(0, np.log(width / 2 / _SMALLEST), 0.25 / width))
    scores, norms = np.zeros(len(periods)), np.zeros(len(periods))
    for multiple in range(1, len(echoes) // _SMALLEST + 1):
        lags = multiple * periods[: np.searchsorted(periods, len(echoes) / multiple)]
        overlap = 1 - lags / width
        scores[: len(lags)] += overlap * np.interp(lags, np.arange(len(echoes)), echoes)
        norms[: len(lags)] += overlap**2
    return periods, scores / np.sqrt(norms)


def _folding(length: int, period: float) -> NDArray[np.float32]:
    """The matrix that averages a line of pixels into the bins of one period."""
    bins = int(min(period, 128))
    places = (np.arange(length) + 0.5) / period * bins
    weights = np.maximum(0, 1 - np.abs((places - np.arange(bins)[:, None] + bins / 2) % bins - bins / 2))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _fit(field: Field, shape: Shape, step: Floats) -> _Fit:
    period, (height, width) = step * _PERIOD[shape], field.shape
    across, down = _folding(width, period[0]), _folding(height, period[1])
    fold = (down @ field.view(np.float32)).view(np.complex64) @ across.T
    bins = np.array(fold.shape[::-1])
    if shape != "square":
        fold = (fold + ndimage.shift(fold, bins[::-1] / 2, order=1, mode="grid-wrap")) / 2
    fold -= fold.mean()
    # The blur joins the two sides of a thick line into one ridge.
    blur = np.maximum(0.7, 0.025 * bins / _PERIOD[shape])
    spectrum = fft.fft2(ndimage.gaussian_filter(fold, blur[::-1], mode="wrap"))
    waves = np.meshgrid(*(fft.fftfreq(count, size / count) for count, size in zip(bins, period, strict=True)))
    outline, sides = corners(shape) * step, []
    for start, end in pairwise(outline[: len(outline) // 2 + 1]):
        middle, along = (start + end) / 2, end - start
        line = np.exp(2j * np.pi * np.tensordot(middle, waves, 1)) * np.sinc(np.tensordot(along, waves, 1))
        direction = -(complex(*along) ** 2) / abs(complex(*along)) ** 2
        sides.append((fft.ifft2(spectrum * line) * direction.conjugate()).real)
    # Every side must be there, so that a frame or a row of lettering is not enough.
    response = np.min(sides, axis=0) + 0.2 * np.mean(sides, axis=0)
    peak = np.array(np.unravel_index(response.argmax(), response.shape))[::-1]
    elsewhere = _apart(peak, bins) > 0.15 / np.sqrt(np.prod(_PERIOD[shape]))
    if shape != "square":
        elsewhere &= _apart(peak + bins / 2, bins) > 0.11
    contrast = response.max() - max(0, response[elsewhere].max())
    # The error shrinks with the length of line, counted in stretches as long as the blur is wide.
    stretches = width * height / step.mean() / max(4, 0.1 * step.mean())
    error = (np.abs(field[::3, ::3]).std() + 0.1) / np.sqrt(stretches)
    return _Fit(
        shape, step, peak / bins * period, fold, float(contrast / error), contrast > 0.7 * response.max()
    )


def _apart(point: NDArray[np.number], bins: NDArray[np.intp]) -> Floats:
    """How far each bin is from a point, in periods, the short way round."""
    x, y = (((np.arange(count) - at) / count + 0.5) % 1 - 0.5 for at, count in zip(point, bins, strict=True))
    return np.asarray(np.hypot(x, y[:, None]))


def _trimmed(fit: _Fit, field: Field) -> Lattice:
    """The tiles whose centres are on the picture, less the outer lines that do not look like the rest."""
    shape, size = fit.shape, np.array(field.shape[::-1])
    # Staggered lines are told apart by counting in half steps.
    halves = np.array(_PERIOD[shape][::-1])
    unit = fit.step / halves
    first = np.ceil((0.2 * fit.step - fit.centre) / unit).astype(int)
    last = np.floor((size - 0.2 * fit.step - fit.centre) / unit).astype(int)
    y, x = np.mgrid[first[1] : last[1] + 1, first[0] : last[0] + 1]
    is_tile = ((x + y) % 2 == 0) | (shape == "square")
    centres = fit.centre + np.stack([x, y], axis=-1)[is_tile] * unit
    # A tile in the margin shares its inner sides with the grid, so each line is judged by its outer half.
    for axis, end in product((0, 1), (0, -1)):
        likeness = np.full(x.shape, np.nan)
        likeness[is_tile] = _likeness(fit, field, centres, np.eye(2)[axis] * (1 if end else -1))
        lines = np.nanpercentile(likeness, 88, axis=axis)
        usual = np.median(lines[lines >= lines.mean()])
        error = np.nanstd(likeness, axis=axis) / np.sqrt(np.isfinite(likeness).sum(axis=axis))
        # A line belongs to the grid if a few of its tiles show clearly, or all of them faintly.
        is_faint = np.nanmean(likeness, axis=axis) > 2.5 * error + 0.03 * usual
        kept = np.flatnonzero((lines >= min(lines.max(), 0.45 * usual)) | is_faint)
        (last if end else first)[axis] = (x[0], y[:, 0])[axis][kept[end]]
    last = np.maximum(last, first)
    columns, rows = ((last - first) // halves + 1).tolist()
    left, top = (fit.centre + first * unit - corners(shape).max(axis=0) * fit.step).tolist()
    return Lattice(GRIDS[shape][first.sum() % 2], columns, rows, (left, top), (fit.step[0], fit.step[1]))


def _likeness(fit: _Fit, field: Field, centres: Floats, side: Floats) -> Floats:
    """How much of the fold shows on one side of each tile: its lines, and whatever else all tiles share."""
    bins, period = np.array(fit.fold.shape[::-1]), fit.step * _PERIOD[fit.shape]
    offsets = np.mgrid[-0.7:0.7:57j, -0.7:0.7:57j].reshape(2, -1).T
    outline, stretch = corners(fit.shape), fit.step / fit.step.mean()
    middles = (outline + np.roll(outline, 1, axis=0)) / 2 * stretch
    inside = ((offsets * stretch) @ middles.T <= 1.08 * (middles**2).sum(axis=1)).all(axis=1)
    offsets = offsets[inside & (offsets @ side > 0.1)] * fit.step
    x, y = (np.rint((fit.centre + offsets) / period * bins).astype(int) % bins).T
    strength = np.abs(fit.fold[y, x])
    # A frame runs along the margin, so lines in that direction prove nothing.
    is_like_frame = fit.fold[y, x].real * (1 if side[0] else -1) > 0.75 * strength
    strongest = np.argsort(np.where(is_like_frame, 0, -strength))[:150]
    pattern, size = fit.fold[y, x][strongest], np.array(field.shape[::-1])

    def match(shift: float) -> Floats:
        along = shift * np.abs(side[::-1]) * fit.step
        at = np.floor(centres[:, None] + offsets[strongest] + along).astype(np.int32)
        expected = ((at >= 0) & (at < size)).all(axis=-1) * pattern.conj()
        seen = field[at[..., 1].clip(0, size[1] - 1), at[..., 0].clip(0, size[0] - 1)]
        return np.asarray((seen * expected).real.sum(axis=1) / ((np.abs(expected) ** 2).sum(axis=1) + 1e-9))

    # Lettering matches about as well a little to either side.
    return match(0) - np.maximum(0, np.maximum(match(-0.15), match(0.15)))
