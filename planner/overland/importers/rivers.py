"""Which way a drawn river flows. In the map file it flows in the order of its tiles."""

from collections import Counter

from overland.importers.draft import Draft
from overland.importers.terrain.words import families_in
from overland.maps import geometry
from overland.models import Tile


def orient_rivers(draft: Draft) -> None:
    """A river flows as it was drawn, unless it starts at an outlet and ends at none."""
    if not draft.drawn_rivers or not draft.grid:
        return
    grid = draft.grid
    grounds = [(draft.hints.get(name, "").split() or families_in(name))[:1] for name in draft.names]
    water = {code for code, families in enumerate(grounds) if {*families} & {"water", "deep"}}
    rivers_on = Counter(tile for _, tiles in draft.drawn_rivers for tile in set(tiles))

    def around(tile: Tile) -> list[Tile]:
        return [tile, *(geometry.neighbour(grid, *tile, way) for way in range(len(geometry.headings(grid))))]

    def joins_more_water(end: Tile) -> bool:
        near = filter(draft.holds, around(end))
        return rivers_on[end] > 1 or any(draft.terrain[y, x] in water for x, y in near)

    for path, tiles in draft.drawn_rivers:
        # A river that reaches the map's edge may have its mouth beyond it.
        ends_inland = all(map(draft.holds, around(tiles[-1]))) and not joins_more_water(tiles[-1])
        if ends_inland and joins_more_water(tiles[0]):
            path["tiles"].reverse()
            what = "Rivers that were drawn from their mouths, and flow the other way"
            draft.note_one("guessed", what, path["name"] or f"the one at {draft.number(tiles[0])}")
