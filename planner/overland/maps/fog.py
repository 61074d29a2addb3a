"""Fog and mistakes: the ground as the party takes it to be."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.maps.atlas import NONE, Atlas
from overland.maps.schema import Place, TilePath
from overland.models import Tile
from overland.names import fold

Mask = NDArray[np.bool_]


def layer_text(marks: NDArray[np.str_]) -> str:
    return "".join("".join(row) + "\n" for row in marks.tolist())


def uncovered(atlas: Atlas, seen: Mask) -> Atlas:
    """The map after the party has seen these tiles for itself: no fog on them, and no mistakes."""
    file, mistakes = atlas.file, []
    for mistake in file.mistakes:
        tiles = [spot for spot in mistake.tiles if not seen[atlas.tile(spot)[::-1]]]
        truly = atlas.place_tiles.get(mistake.place or "")
        is_settled = mistake.tiles[0] not in tiles or (truly and seen[truly[::-1]])
        if tiles:
            mistakes.append(
                mistake.model_copy(update={"tiles": tiles} | ({"place": None} if is_settled else {}))
            )
    known, layers = atlas.known, file.layers
    if known is not None and layers:
        known = known | seen
        layers = layers.model_copy(update={"known": layer_text(np.where(known, "x", "."))})
    return replace(atlas, known=known, file=file.model_copy(update={"layers": layers, "mistakes": mistakes}))


def believed(atlas: Atlas, passable: Collection[str], fallback: str) -> Atlas:
    """The map with the party's mistakes made, and with all that lies under fog hidden or guessed.

    An unknown tile is taken for the commonest `passable` terrain that the party knows, or else `fallback`.
    """
    file = atlas.file
    if not atlas.has_fog:
        return atlas
    names, terrain, roads = list(atlas.terrain_names), atlas.terrain.copy(), atlas.roads.copy()
    true = np.ones_like(roads) if atlas.known is None else atlas.known
    known, paved = true.copy(), true.copy()
    places = {place.name: place for place in file.places}
    for name, (x, y) in atlas.place_tiles.items():
        places[name] = places[name] if true[y, x] else _hidden(places[name])

    def index_of(name: str) -> int:
        names.extend([name] * (fold(name) not in map(fold, names)))
        return [*map(fold, names)].index(fold(name))

    roads &= true
    for mistake in file.mistakes:
        at = tuple(np.array([atlas.tile(spot) for spot in mistake.tiles]).T[::-1])
        if mistake.terrain:
            terrain[at], known[at] = index_of(mistake.terrain), True
        if mistake.road is not None:
            roads[at], paved[at] = mistake.road, False
        if called := mistake.place:
            real = atlas.places.get(called)
            place = real if real and not real.hidden else Place(name=called)
            places[called] = place.model_copy(update={"at": mistake.tiles[0]})
    if not known.all():
        counts = np.bincount(terrain[known], minlength=len(names)).tolist()
        ranked = [
            (-count, name) for name, count in zip(names, counts, strict=True) if count and name in passable
        ]
        terrain[~known] = index_of(min(ranked, default=(0, fallback))[1])
    pieces = [
        piece
        for path, tiles in zip(file.paths, atlas.path_tiles, strict=True)
        for piece in _pieces(path, tiles, paved if path.kind == "road" else true)
    ]
    changes = {
        "places": [*places.values()],
        "paths": pieces,
    }
    arrays: dict[str, Any] = {
        "terrain": terrain,
        "roads": roads,
        "faction": np.where(true, atlas.faction, NONE),
    }
    arrays["known"] = None if atlas.known is None else known
    return replace(atlas, file=file.model_copy(update=changes), terrain_names=names, **arrays)


def _hidden(part: Any) -> Any:
    return part.model_copy(update={"hidden": True})


def _pieces(path: TilePath, tiles: list[Tile], shown: Mask) -> Iterator[TilePath]:
    for is_shown, run in groupby(tiles, lambda tile: shown[tile[::-1]]):
        if is_shown:
            yield path.model_copy(update={"tiles": list(run)})
