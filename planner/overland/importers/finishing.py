"""From a draft to a map file."""

from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from overland.importers.draft import Draft, counted, tidy
from overland.importers.drawings import is_one_piece
from overland.importers.models import Format, ImportedTerrain
from overland.importers.symbols import Symbols
from overland.importers.terrain.table import terrain_counts
from overland.importers.terrain.words import lines_in
from overland.maps.atlas import IMPASSABLE, NONE, Atlas
from overland.maps.fog import layer_text
from overland.maps.schema import MapFile
from overland.models import validated
from overland.names import fold, pick
from overland.rules.loading import load_ruleset
from overland.rules.rulebook import Rulebook
from overland_data import RULESETS, bundled

HOLE = "Unmapped"
_USUAL_RULESETS = {"square": "wasteland", "hex": "hexcrawl", "links": "pointcrawl"}
_FOR_PICTURES = ("block", "tiles", "origin", "step", "points", "distance", "pointcrawl", "hide_picture")
_ONLY_FOR = {
    **{option: ["picture"] for option in _FOR_PICTURES},
    "column": ["spreadsheet"],
    "unit": ["spreadsheet"],
    "stance": ["spreadsheet", "azgaar"],
    "layer": ["spreadsheet", "tiled", "text-mapper", "worldographer"],
}


def rename_terrains(draft: Draft) -> None:
    if not draft.options.rename:
        return
    asked = {
        pick(old, draft.names, f"terrain in {draft.label}"): tidy(new)
        for old, new in draft.options.rename.items()
    }
    old_names, old_colours, draft.names = draft.names, draft.colours, []
    new_names = [asked.get(name, name) for name in old_names]
    draft.set_terrain(draft.terrain, new_names)
    draft.colours = {name: colour for name, colour in old_colours.items() if name not in asked}
    for old, new in asked.items():
        if old in old_colours and new in draft.names:
            draft.colours.setdefault(new, old_colours[old])
    draft.symbols = {}


def settle_tiles(draft: Draft, format: Format) -> None:
    """Name the holes, and draw the roads and rivers that the terrains' names speak of."""
    if (holes := draft.terrain == NONE).any():
        if HOLE not in draft.names:
            draft.names.append(HOLE)
        draft.terrain[holes] = draft.names.index(HOLE)
        if fold(HOLE) not in map(fold, draft.options.terrain):
            text = f'Tiles with no terrain ({holes.sum():,}) are called "{HOLE}", and '
            # A key that falls apart without them lists only the hexes that have been written up so far.
            if format == "spreadsheet" and not is_one_piece(draft.grid or "square", ~holes):
                draft.hints[HOLE] = "plains"
                text += "are open ground, as the map would fall apart without them."
            else:
                text += "cannot be entered."
            draft.note("assumed", text, "terrain")
    if draft.exported:
        return
    declined = {fold(name) for name, kind in draft.options.path.items() if kind == "none"}
    for kind in ("road", "river", "rail"):
        codes = [
            code
            for code, name in enumerate(draft.names)
            if kind in lines_in(name) and not declined & {kind, fold(name)}
        ]
        if (marked := np.isin(draft.terrain, codes)).any():
            draft.add_marked(kind, marked)
            text = f"A {kind} runs through {counted(int(marked.sum()), 'tile')}, going by the terrain's name."
            draft.note("guessed", text, "path")


def map_file(draft: Draft, ruleset: str, table: list[ImportedTerrain]) -> MapFile:
    options = draft.options
    data: dict[str, Any] = {**draft.settings, "format": 1, "ruleset": ruleset, "grid": draft.grid}
    data["name"] = options.name or data.get("name") or tidy(PureWindowsPath(draft.label).stem) or "Map"
    data["terrains"] = draft.counts_as.copy() if draft.exported else {}
    spellings = {fold(name): name for name in data["terrains"]}
    for row in table:
        if row.how != "same" or not draft.exported or fold(row.name) in spellings:
            data["terrains"][spellings.get(fold(row.name), row.name)] = row.counts_as
    if draft.grid:
        data["numbering"] = options.numbering or draft.numbering
        data["scale"] = options.scale or data.get("scale")
        if data["scale"] is None and not draft.exported:
            draft.note("assumed", "The file gives no scale, so a tile is the ruleset's usual size.", "scale")
        symbols = Symbols(draft.symbols.values())
        marks = [
            draft.symbols.get(code) or symbols.new(name, "#" if name == HOLE else "")
            for code, name in enumerate(draft.names)
        ]
        data["legend"] = dict(zip(marks, draft.names, strict=True))
        layers = {"terrain": np.array(marks)[draft.terrain], **draft.layers}
        data["layers"] = {name: layer_text(layer) for name, layer in layers.items()}
    data |= {"colours": draft.colours, "factions": draft.factions, "places": list(draft.places.values())}
    data |= {"links": draft.links, "routes": draft.routes, "paths": draft.paths, "zones": draft.zones}
    return validated(MapFile, data | {"mistakes": draft.mistakes}, "invalid_file")


def note_stranded_places(draft: Draft, atlas: Atlas) -> None:
    for name, (x, y) in atlas.place_tiles.items():
        terrain = atlas.terrain_names[atlas.terrain[y, x]]
        if atlas.counts_as(terrain) == IMPASSABLE and not draft.exported:
            draft.note_one("assumed", f'Places on "{terrain}", which cannot be entered', name, "terrain")


def note_idle_options(draft: Draft, kind: Format) -> None:
    for option, kinds in _ONLY_FOR.items():
        if getattr(draft.options, option) and kind not in kinds:
            draft.note("left_out", f"The option {option}, which does nothing for this kind of file.")
    if draft.options.block and "picture" in draft.settings:
        draft.note("left_out", "The option block, which is for a PNG in flat colours.", "tiles")
    for option in ("grid", "numbering", *(["scale"] if kind != "azgaar" else [])):
        if getattr(draft.options, option) and not draft.grid:
            draft.note("left_out", f"The option {option}, since this map has no tiles.")


def choose_ruleset(draft: Draft, folder: Path | None, rules: Rulebook | None) -> tuple[str, Rulebook]:
    """The map's ruleset, with the name that the map gives it."""
    if rules is not None:
        return draft.options.ruleset or rules.id, rules
    if name := draft.options.ruleset or draft.settings.get("ruleset"):
        return name, load_ruleset(name, folder)
    usual = draft.suggested_ruleset or _USUAL_RULESETS[(draft.grid or "links").partition("-")[0]]
    own = {fold(name) for name in terrain_counts(draft)} - {fold(HOLE), IMPASSABLE}
    name, why = usual, "the usual one for this kind of map"
    for candidate in (usual, *bundled(RULESETS)) if len(own) > 2 else ():
        if own <= set(map(fold, load_ruleset(candidate, None).terrain)):
            name, why = candidate, "which has all the file's terrains"
            break
    draft.note("assumed", f"The ruleset is {name}, {why}.", "ruleset")
    return name, load_ruleset(name, None)
