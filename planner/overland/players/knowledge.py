"""What the party has learned on its journeys, and the GM's map with that no longer secret."""

from collections.abc import Iterable
from dataclasses import replace

from overland.costs.world import Map
from overland.maps.secrets import revealed


def knowing(world: Map, found: Iterable[str]) -> Map:
    """`found` names the hidden things that the party has discovered."""
    file = revealed(world.atlas.file, found)
    return world if file == world.atlas.file else Map(world.id, replace(world.atlas, file=file), world.rules)
