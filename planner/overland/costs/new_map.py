"""A new map that suits a ruleset."""

from overland.maps.generate import Setting, blank_map, generate_map
from overland.maps.schema import MapFile
from overland.models import validated
from overland.rules.rulebook import Rulebook

_ZONE_ACTIVITIES = (5, 1, 4, 3)


def setting_of(rules: Rulebook, written_as: str | None = None) -> Setting:
    """What the rules have a use for. `written_as` is how the map file is to name them, if not by their id."""
    ruleset = rules.ruleset
    return Setting(
        ruleset=written_as or rules.id,
        terrains=tuple(ruleset.terrain),
        fuel="fuel" in ruleset.objectives,
        factions="exposure" in ruleset.objectives,
        lodging=rules.reads("lodging"),
        activities=_ZONE_ACTIVITIES if rules.reads("activity") else (),
    )


def new_pointcrawl(rules: Rulebook, name: str) -> MapFile:
    """Places and links with no grid. A map cannot be empty, so it starts with two places and a link."""
    measure = rules.ruleset.measure
    length: dict[str, object] = {measure.unit: float(measure.day)}
    if measure.unit == "tiles":
        length = {"segments": [next(iter(rules.terrain))] * 4}
    places = [{"name": "Home", "position": (0, 3)}, {"name": "Ruin", "position": (5, 0)}]
    link = {"from": "Home", "to": "Ruin", **length}
    head = {"format": 1, "name": name, "ruleset": rules.id}
    return validated(MapFile, {**head, "places": places, "links": [link]})


def new_map(setting: Setting, name: str, width: int, height: int, grid: str, seed: int | None) -> MapFile:
    """Blank without a seed."""
    if seed is None:
        return blank_map(width, height, grid=grid, name=name, setting=setting)
    return generate_map(width, height, seed, grid=grid, name=name, setting=setting)
