"""Which way and how fast rivers flow, and which vessels the ports have."""

from collections import Counter

from overland.importers.draft import Draft, counted
from overland.importers.terrain.words import families_in
from overland.maps import geometry
from overland.models import Tile
from overland.names import either, fold
from overland.rules.rulebook import Rulebook
from overland.rules.transport import RIVER
from overland.words import spoken

_GENTLE = 0.5


def orient_rivers(draft: Draft) -> None:
    """A river flows as it was drawn, unless it starts at an outlet and ends at none."""
    if not draft.drawn_rivers or not draft.grid:
        return
    grid = draft.grid
    grounds = [(draft.hints.get(name, "").split() or families_in(name))[:1] for name in draft.names]
    water = {code for code, families in enumerate(grounds) if {*families} & {"water", "deep"}}
    rivers_on = Counter(tile for _, tiles, _ in draft.drawn_rivers for tile in set(tiles))

    def around(tile: Tile) -> list[Tile]:
        return [tile, *(geometry.neighbour(grid, *tile, way) for way in range(len(geometry.headings(grid))))]

    def joins_more_water(end: Tile) -> bool:
        near = filter(draft.holds, around(end))
        return rivers_on[end] > 1 or any(draft.terrain[y, x] in water for x, y in near)

    for path, tiles, in_order in draft.drawn_rivers:
        # A river that reaches the map's edge may have its mouth beyond it.
        ends_inland = all(map(draft.holds, around(tiles[-1]))) and not joins_more_water(tiles[-1])
        has_a_mouth = joins_more_water(tiles[0]) if ends_inland else joins_more_water(tiles[-1])
        if in_order or (has_a_mouth and (ends_inland or not joins_more_water(tiles[0]))):
            draft.flowing.append(path)
        if ends_inland and has_a_mouth:
            path["tiles"].reverse()
            what = "Rivers that were drawn from their mouths, and flow the other way"
            draft.note_one("guessed", what, path["name"] or f"the one at {draft.number(tiles[0])}")


def set_afloat(draft: Draft, rules: Rulebook) -> None:
    """Give the rivers their current and the ports their vessels, as far as the rules have any."""
    vessels = {name: it.ground or [] for name, it in rules.transport.items() if it.left == "where_listed"}
    boats = [name for name, ground in vessels.items() if RIVER in ground]
    if draft.flowing and (boats or draft.options.current is not None):
        speed = _GENTLE if draft.options.current is None else draft.options.current
        for river in draft.flowing:
            river["current"] = speed
        if draft.options.current is None:
            text = f"The rivers flow at {speed} {rules.ruleset.measure.unit} an hour, which boats feel."
            draft.note("assumed", text, "current")
    if boats and (unsure := len(draft.drawn_rivers) - sum("tiles" in river for river in draft.flowing)):
        text = (
            f"The current of {counted(unsure, 'river')}, since the file does not show which end is the mouth."
        )
        draft.note("left_out", text)
    for name, harbour in draft.ports.items():
        draft.places[fold(name)]["transport"] = [*vessels] if harbour == "sea" else boats
    if draft.ports and vessels:
        at_sea = sum(harbour == "sea" for harbour in draft.ports.values())
        text = f"{counted(at_sea, 'port')} can supply any vessel"
        if boats and (inland := len(draft.ports) - at_sea):
            text += f", and {counted(inland, 'other place')} on a river a {either(map(spoken, boats))}"
        draft.note("assumed", f"{text}.")
    elif draft.ports:
        draft.note(
            "left_out", f"{counted(len(draft.ports), 'port')}: these rules have no vessels.", "ruleset"
        )
