"""An imported map that can be looked at before the GM has said what its terrains are."""

import colorsys

from overland.importers import Imported
from overland.maps.schema import MapFile
from overland.maps.writing import map_text
from overland.rules.loading import load_ruleset
from overland.tomlfile import TomlFile

_GOLDEN_TURN = 0.382


def with_stand_ins(imported: Imported) -> str:
    """Its text, in which each unfilled terrain counts as the ruleset's first and has a colour of its own."""
    source = TomlFile(imported.text, imported.name, "invalid_file")
    file, stand_in = (
        source.validate(MapFile, source.data),
        next(iter(load_ruleset(imported.ruleset, None).terrain)),
    )
    for number, terrain in enumerate(imported.terrains):
        if terrain.how == "unfilled":
            file.terrains[terrain.name] = stand_in
            colour = colorsys.hls_to_rgb(number * _GOLDEN_TURN % 1, 0.72 + number % 3 / 15, 0.25)
            file.colours.setdefault(terrain.name, "#" + bytes(round(255 * part) for part in colour).hex())
    return map_text(file)
