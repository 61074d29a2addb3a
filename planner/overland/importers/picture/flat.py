"""A picture in flat colours: one for each terrain, and a pixel or a block for each tile."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from overland.errors import located
from overland.importers.draft import Draft, counted
from overland.importers.terrain.colours import describe
from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE

_MOST_COLOURS = 32
_SMALLEST_PAINTING = 256
_SAME_COLOUR = 12  # shades this close are one paint
Pixels = NDArray[np.int32]


def block_of(pixels: Pixels) -> int | None:
    """The pixels along the side of a tile, or None for a picture that is not in flat colours."""
    if max(pixels.shape) < _SMALLEST_PAINTING:
        return _block(pixels)
    stride = max(pixels.shape) // 500 + 1
    counts = np.sort(np.unique(pixels[::stride, ::stride], return_counts=True)[1])
    block = _block(pixels)
    return block if block > 2 or counts[-_MOST_COLOURS:].sum() >= 0.9 * counts.sum() else None


def read(pixels: Pixels, block: float, draft: Draft) -> None:
    height, width = pixels.shape
    columns, rows = max(1, round(width / block)), max(1, round(height / block))
    with located("block", saying="The picture has too many tiles. Say how many pixels make one."):
        require_within(
            columns * rows, LIMITS.tiles, "tiles", "Say how many pixels make a tile, with --block."
        )
    if not draft.options.block:
        draft.note("guessed", f"A tile is {counted(int(block), 'pixel')} wide.", "block")
    tiles = pixels if block == 1 else _commonest(pixels, block, columns, rows)
    colours, codes, counts = np.unique(tiles, return_inverse=True, return_counts=True)
    paints = _paints(colours, counts)
    if blended := int(counts[paints != colours].sum()):
        draft.note(
            "guessed", f"In-between shades, on {counted(blended, 'tile')}, are the nearest main colour."
        )
    kept, merged = np.unique(paints, return_inverse=True)
    names = [_name(colour, draft) for colour in kept.tolist()]
    draft.set_terrain(merged[codes].reshape(rows, columns), names)
    draft.set_grid("square", "a picture does not say")
    draft.note(
        "read", f"A picture of {width:,} by {height:,} pixels in {counted(len(draft.names), 'colour')}."
    )


def packed(picture: Image.Image) -> Pixels:
    """0xRRGGBB for each pixel, or NONE where it is transparent."""
    words = np.asarray(picture.convert("RGBA")).view(">u4")[..., 0]
    pixels: Pixels = (words >> 8).astype(np.int32)
    pixels[words & 0xFF < 128] = NONE
    return pixels


def _block(pixels: Pixels) -> int:
    """The largest square that the changes of colour keep to, allowing for grid lines and a few labels."""
    changes = [(pixels[1:] != pixels[:-1]).sum(axis=1), (pixels[:, 1:] != pixels[:, :-1]).sum(axis=0)]
    edges = np.concatenate([np.flatnonzero(change) + 1 for change in changes])
    if not edges.size:
        return 1
    exact = int(np.gcd.reduce([*edges, *pixels.shape]))
    if exact > 2 or max(pixels.shape) < 64:
        return exact
    weights = np.concatenate([change[change > 0] for change in changes])
    for block in range(min(256, min(pixels.shape) // 3), 7, -1):
        fits = all(size % block <= 2 for size in pixels.shape)
        if fits and weights[(edges + 1) % block <= 3].sum() >= 0.9 * weights.sum():
            return block
    return exact


def _commonest(pixels: Pixels, block: float, columns: int, rows: int) -> Pixels:
    """The commonest of nine pixels inside each block."""

    def inside(count: int, size: int) -> list[NDArray[np.int64]]:
        middles = [(np.arange(count) + share) * block for share in (0.5, 0.27, 0.73)]
        return [np.minimum(middle, size - 1).astype(np.int64) for middle in middles]

    across, down = inside(columns, pixels.shape[1]), inside(rows, pixels.shape[0])
    samples = np.stack([pixels[np.ix_(y, x)] for y in down for x in across])
    votes = np.stack([(samples == sample).sum(axis=0, dtype=np.int8) for sample in samples])
    return np.take_along_axis(samples, votes.argmax(axis=0)[None], axis=0).reshape(rows, columns)


def _paints(colours: Pixels, counts: NDArray[np.intp]) -> Pixels:
    """The main colour that each colour stands for. In a picture of a few flat colours, that is itself."""
    if len(colours) <= _MOST_COLOURS:
        return colours
    channels = np.stack([colours >> shift & 0xFF for shift in (16, 8, 0)], axis=1).astype(np.float32)
    gap = np.where(colours == NONE, 0, np.inf)
    paints = colours.copy()
    for _ in range(_MOST_COLOURS):
        unclaimed = np.where(gap > _SAME_COLOUR, counts, 0)
        main = unclaimed.argmax()
        distance = np.linalg.norm(channels - channels[main], axis=1)
        # A rare colour is a blend along an edge, unless it is like no other.
        is_rare = unclaimed[distance <= _SAME_COLOUR].sum() < 0.005 * counts.sum()
        if is_rare:
            main = gap.argmax()
            distance = np.linalg.norm(channels - channels[main], axis=1)
            if gap[main] < 8 * _SAME_COLOUR:
                break
        paints[distance < gap] = colours[main]
        gap = np.minimum(gap, distance)
    return paints


def _name(colour: int, draft: Draft) -> str:
    if colour == NONE:
        return ""
    word, family = describe(*colour.to_bytes(3))
    name = f"{word} #{colour:06x}"
    draft.colours[name] = f"#{colour:06x}"
    if family:
        draft.hints[name] = family
    return name
