"""A map as sheets that `overland import` reads back as the same map."""

import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import tomlkit
from numpy.typing import NDArray

from overland.maps.atlas import NONE, Atlas
from overland.maps.schema import Faction, Link, Mistake, NamedRoute, Part, Place, TilePath, Zone
from overland.names import fold
from overland.present.drawing.palette import faction_colour, terrain_colour
from overland.present.exports.sheets import Cell, Page

_MOST_COLOURED = 60


def map_pages(atlas: Atlas) -> list[Page]:
    file = atlas.file
    pages = [_settings(atlas)]
    if file.grid:
        colours = {name: terrain_colour(atlas, name) for name in atlas.terrain_names[:_MOST_COLOURED]}
        pages.append(_matrix(atlas, "Terrain", atlas.terrain, atlas.terrain_names, colours))
    pages.append(_legend(atlas))
    if atlas.roads.any():
        pages.append(_matrix(atlas, "Roads", np.where(atlas.roads, 0, NONE), ["road"], {"road": "#d9c7a5"}))
    if (atlas.faction != NONE).any():
        colours = {key: faction_colour(atlas, key) for key in list(file.factions)[:_MOST_COLOURED]}
        pages.append(_matrix(atlas, "Factions", atlas.faction, list(file.factions), colours))
    if file.layers and file.layers.zones:
        # The atlas has zones' areas painted in too; only the layer belongs here.
        marks = np.array(
            [list("".join(row.split())) for row in file.layers.zones.splitlines() if row.strip()]
        )
        symbols, codes = np.unique(marks, return_inverse=True)
        codes = np.where(marks == ".", NONE, codes.reshape(marks.shape))
        pages += [_matrix(atlas, "Zones", codes, symbols.tolist(), {})] if marks.size else []
    if atlas.known is not None:
        pages.append(_matrix(atlas, "Known", np.where(atlas.known, 0, NONE), ["x"], {"x": "#d8e8c8"}))
    factions = _list("Faction list", Faction, list(file.factions.values()))
    keyed = zip(["faction", *file.factions], factions.rows, strict=True)
    lists = [
        _list("Places", Place, file.places),
        _list("Links", Link, file.links),
        _list("Paths", TilePath, file.paths),
        _list("Routes", NamedRoute, file.routes),
        Page(factions.name, [[key, *row] for key, row in keyed]),
        _list("Zone list", Zone, file.zones),
        _list("Mistakes", Mistake, file.mistakes),
    ]
    return [page for page in (*pages, *lists) if len(page.rows) > 1]


def _settings(atlas: Atlas) -> Page:
    keys = ("format", "name", "ruleset", "about", "grid", "scale", "numbering", "climate")
    values = {key: getattr(atlas.file, key) for key in keys} | {"rules": tomlkit.dumps(atlas.file.rules)}
    for key, part in (("picture", atlas.file.picture), ("calendar", atlas.file.calendar)):
        values[key] = part and tomlkit.dumps(part.model_dump(exclude_defaults=True))
    return Page("Settings", [["setting", "value"], *([key, value] for key, value in values.items() if value)])


def _legend(atlas: Atlas) -> Page:
    file = atlas.file
    counts_as = {fold(name): ruled or "?" for name, ruled in file.terrains.items()}
    colours = {fold(name): colour for name, colour in file.colours.items()}
    listed = set(map(fold, file.legend.values()))
    others = {fold(name): name for name in (*file.colours, *file.terrains) if fold(name) not in listed}
    entries = [*file.legend.items(), *((None, name) for name in others.values())]
    rows = [[symbol, name, counts_as.get(fold(name)), colours.get(fold(name))] for symbol, name in entries]
    return Page("Legend", [["symbol", "terrain", "counts as", "colour"], *rows])


def _matrix(atlas: Atlas, name: str, codes: NDArray[Any], texts: list[str], colours: dict[str, str]) -> Page:
    """A cell for each tile, with the columns' and rows' numbers along the top and the left."""
    first = atlas.number((0, 0))
    halves = (
        (first[: len(first) // 2], first[len(first) // 2 :])
        if first.isdigit()
        else re.findall(r"-?\d+", first)
    )
    left, top = map(int, halves)
    cells = np.array([*texts, None], object)[codes].tolist()
    rows = [[top + y, *row] for y, row in enumerate(cells)]
    return Page(name, [[None, *range(left, left + atlas.width)], *rows], is_matrix=True, colours=colours)


def _list(name: str, model: type[Part], entries: Sequence[Part]) -> Page:
    keys = [field.alias or key for key, field in model.model_fields.items()]
    dumps = (entry.model_dump(exclude_defaults=True) for entry in entries)
    return Page(name, [keys, *([_cell(key, dump.get(key)) for key in keys] for dump in dumps)])


def _cell(key: str, value: Any) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, tuple) and key != "area":
        return str(list(value))
    if not isinstance(value, list | tuple):
        plain: Cell = value
        return plain
    items = [str(list(item)) if isinstance(item, tuple) else item for item in value]
    is_plain = not any(re.search(r'[,;"\[]', item) for item in value if isinstance(item, str))
    return "; ".join(items) if is_plain else json.dumps(items, ensure_ascii=False)
