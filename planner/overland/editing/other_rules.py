"""Putting a map under another ruleset."""

from overland.importers.terrain.words import likely_families, ruleset_terrain
from overland.maps.atlas import IMPASSABLE, Atlas
from overland.names import fold
from overland.rules.rulebook import Rulebook


def terrains_under(atlas: Atlas, rules: Rulebook) -> dict[str, str]:
    """A guess at what each of the map's terrains would count as."""
    file, known = atlas.file, {fold(name): name for name in (*rules.terrain, IMPASSABLE)}
    on_links = (name for link in file.links for name in link.segments or [link.terrain or ""])
    names = {fold(name): name for name in (*file.terrains, *atlas.terrain_names, *on_links) if name}

    def guess(name: str) -> str:
        ruled = atlas.counts_as(name)
        families = likely_families(name) or likely_families(ruled) or ("plains",)
        return known.get(fold(name)) or known.get(fold(ruled)) or ruleset_terrain(families, rules.terrain)[0]

    return {name: guess(name) for name in names.values()}
