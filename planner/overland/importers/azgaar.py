"""Azgaar's Fantasy Map Generator: its irregular cells become places, and their borders links."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import dist, inf
from typing import Any

from overland.importers.draft import Draft, Entry, counted, tidy
from overland.importers.opening import plain_text, refused, unreadable
from overland.importers.scales import length_of
from overland.importers.secrecy import says_secret
from overland.limits import LIMITS, require_within
from overland.names import fold
from overland.present.drawing.palette import PAPER, mix

EXPORT = "In the generator, choose Export, then Export to JSON: full."
SEA_LANE, RIVER = "Sea lane", "Navigable river"
_LAND, _HILLS, _MOUNTAINS = 20, 50, 70
_NAVIGABLE = 100
"""The flux from which the generator itself sends ships up a river."""
_UNITS = {
    **{"mi": ("miles", 1.0), "km": ("km", 1.0), "lg": ("miles", 3.0), "vr": ("km", 1.0668)},
    **{"nmi": ("km", 1.852), "nlg": ("km", 5.556)},
}
_COLOUR = re.compile("#[0-9a-fA-F]{6}")
_HILL_COLOUR = "#d3ba8c"
Border = tuple[int, int]


def read(document: Entry, draft: Draft) -> None:
    # Before version 1.89 or so, the export called the pack "cells".
    pack = document.get("pack") or document.get("cells") or {}
    biomes = document.get("biomesData") or document.get("biomes") or pack.get("biomes")
    if not pack.get("cells") or not biomes or "settings" not in document:
        raise unreadable(f"{draft.label} is a partial export from Azgaar's generator. {EXPORT}")
    biome_names = biomes["name"] if isinstance(biomes, dict) else [biome["name"] for biome in biomes]
    cells = {cell["i"]: cell for cell in pack["cells"]}
    land = {index for index, cell in cells.items() if cell["h"] >= _LAND}
    require_within(len(land), LIMITS.places, "land cells", "Make the map with fewer points.")
    ways = _ways(pack, cells, land, draft)
    rivers = _navigable(pack, cells, land, ways)
    inland = {(a, b): "" for a in sorted(land) for b in cells[a]["c"] if a < b and b in land}
    borders = inland | {border: way for border, way in ways.items() if way != RIVER}
    require_within(len(borders) + len(rivers), LIMITS.links, "links", "Make the map with fewer points.")
    names, aside = _add_places(document, pack, cells, land.union(*borders, *rivers), draft)
    banks = {cell for stretch in rivers for cell in stretch}
    for cell, name in names.items():
        if cell in banks and draft.places[fold(name)].get("lodging"):
            draft.ports.setdefault(name, "river")
    states = _add_states(pack, draft)
    unit, per_pixel = _scale(document["settings"], draft)
    # Links of one length, terrain and state are priced together, so a large map keeps fewer digits.
    digits = 3 if len(borders) + 2 * len(rivers) < LIMITS.ground_kinds else 2

    def link(origin: str, to: str, **keys: Any) -> Entry:
        length = dist(*(draft.places[fold(end)]["position"] for end in (origin, to))) * per_pixel
        return {"from": origin, "to": to, unit: float(f"{max(length, 0.001):.{digits}g}"), **keys}

    ends = [(names[a], names[b], a, b, way) for (a, b), way in borders.items()]
    for origin, to, a, b, way in [*ends, *((names[at], name, at, at, "") for name, at in aside.items())]:
        higher, lower = sorted((cells[a], cells[b]), key=lambda cell: -cell["h"])
        terrain = _terrain(higher, biome_names) if lower["h"] >= _LAND else SEA_LANE
        faction = states.get(higher["state"]) or states.get(lower["state"])
        draft.links.append(
            link(origin, to, terrain=terrain, road=bool(way) and terrain != SEA_LANE, faction=faction)
        )
    for a, b in rivers:
        draft.flowing.append(link(names[a], names[b], terrain=RIVER, faction=states.get(cells[a]["state"])))
    draft.links += draft.flowing
    _keep_colours(biomes, biome_names, draft)
    draft.settings["name"] = tidy(document["info"].get("mapName") or "")
    draft.suggested_ruleset = "fifth-edition"
    _describe(draft, pack, len(land), len(states), len(rivers))


def _living(entries: list[Any]) -> Iterator[Entry]:
    """Entry 0 is a placeholder, and removed entries stay in the file."""
    return (
        entry for entry in entries if isinstance(entry, dict) and entry.get("i") and not entry.get("removed")
    )


def _ways(pack: Entry, cells: dict[int, Entry], land: set[int], draft: Draft) -> dict[Border, str]:
    """The borders that a road, a trail or a sea route crosses, each with its route's group."""
    if "routes" in pack:
        ways: dict[Border, str] = {}
        declined = {fold(group) for group, kind in draft.options.path.items() if kind == "none"}
        for route in filter(None, pack["routes"]):
            group = route.get("group") or "roads"
            if fold(group) in declined:
                continue
            if says_secret(group) or route.get("hidden"):
                draft.note_one("left_out", "Secret routes", route.get("name") or group)
                continue
            for a, b in pairwise(point[2] for point in route["points"]):
                if group == "searoutes" and {a, b} <= land:
                    ways.setdefault((min(a, b), max(a, b)), RIVER)
                elif a != b:
                    ways[min(a, b), max(a, b)] = group
        return ways
    draft.note(
        "guessed", "This older export marks cells, not routes: marked neighbours have a road between them."
    )
    marked = {index for index, cell in cells.items() if cell.get("road")}
    ports = {burg["cell"] for burg in _living(pack["burgs"]) if burg.get("port")}
    afloat = (marked - land) | ports
    return {
        (a, b): "roads"
        for a in sorted(marked | ports)
        for b in cells[a]["c"]
        if a < b and ({a, b} <= marked if {a, b} <= land else {a, b} <= afloat)
    }


def _navigable(pack: Entry, cells: dict[int, Entry], land: set[int], ways: dict[Border, str]) -> list[Border]:
    """Pairs of cells, in the order that the water flows: where a river is large or a sea route follows it."""
    sailed = {border for border, way in ways.items() if way == RIVER and border[0] != border[1]}
    lanes = {cell for border in ways for cell in border} - land
    found: dict[frozenset[int], Border] = {}
    for river in _living(pack.get("rivers") or []):
        is_large = False
        for a, b in pairwise(cell for cell in river.get("cells") or () if cell in cells):
            is_large |= a in land and cells[a].get("fl", 0) >= _NAVIGABLE
            if a != b and (is_large or (min(a, b), max(a, b)) in sailed):
                found.setdefault(frozenset((a, b)), (a, b))
                if b not in land and b not in lanes:
                    # The sea routes keep to the ports, and may pass a cell away from the mouth.
                    ways |= {(min(b, c), max(b, c)): SEA_LANE for c in cells[b]["c"] if c in lanes}
    for a, b in sorted(sailed):
        found.setdefault(frozenset((a, b)), (a, b) if cells[a]["h"] >= cells[b]["h"] else (b, a))
    return list(found.values())


def _add_places(
    document: Entry, pack: Entry, cells: dict[int, Entry], wanted: set[int], draft: Draft
) -> tuple[dict[int, str], dict[str, int]]:
    """A name for each wanted cell, and the cell of each place that stands beside its cell's own.

    A hidden place stands aside, since a way through it would be hidden too.
    """
    notes = {note.get("id"): note for note in document.get("notes") or []}
    names: dict[int, str] = {}
    aside: dict[str, int] = {}

    def add(thing: Entry, name: str, note_id: str, hidden: bool, **keys: Any) -> None:
        if thing.get("cell") not in wanted:
            draft.note_one("left_out", "Places at sea", name)
            return
        note = plain_text(notes.get(note_id, {}).get("legend") or "")
        name = draft.add_place(name, position=(thing["x"], thing["y"]), note=note, hidden=hidden, **keys)
        if thing.get("port"):
            draft.ports[name] = "sea"
        if hidden or thing["cell"] in names:
            aside[name] = thing["cell"]
        else:
            names[thing["cell"]] = name

    for burg in _living(pack["burgs"]):
        name = tidy(burg.get("name") or "") or f"Burg {burg['i']}"
        hidden = bool(burg.get("hidden") or (burg.get("label") or {}).get("hidden"))
        add(burg, name, f"burg{burg['i']}", hidden, lodging=True)
    markers = pack.get("markers") or []
    # Once any marker is pinned, the generator shows only the pinned ones.
    shows_all = not any(marker.get("pinned") for marker in markers)
    for marker in markers:
        name = tidy(notes.get(f"marker{marker['i']}", {}).get("name") or "") or marker.get("type") or "Marker"
        if draft.options.features:
            hidden = bool(marker.get("hidden")) or not (shows_all or marker.get("pinned"))
            add(marker, name, f"marker{marker['i']}", hidden)
        else:
            draft.note_one("left_out", "Markers", name, "features")
    for index in sorted(wanted - names.keys()):
        names[index] = draft.add_place(f"cell {index}", position=tuple(cells[index]["p"]), junction=True)
    return names, aside


def _add_states(pack: Entry, draft: Draft) -> dict[int, str]:
    keys: dict[int, str] = {}
    for state in _living(pack.get("states") or []):
        name = tidy(state.get("name") or "")[:190] or "State"
        keys[state["i"]] = f"{name} {state['i']}" if fold(name) in map(fold, draft.factions) else name
        colour = state.get("color") or ""
        draft.factions[keys[state["i"]]] = {
            "stance": draft.options.stance or "neutral",
            "colour": colour if _COLOUR.fullmatch(colour) else None,
        }
    if keys and not draft.options.stance:
        draft.note("assumed", "The states are neutral towards the party.", "stance")
    return keys


def _scale(settings: Entry, draft: Draft) -> tuple[str, float]:
    """The links' unit, and how many of it a pixel is."""
    if draft.options.scale:
        amount, unit = length_of(draft.options.scale, "scale")
        return unit, amount
    own, per_pixel = tidy(settings["distanceUnit"]), float(settings["distanceScale"])
    if not 0 < per_pixel < inf:
        raise refused(
            "scale", 'The file has no usable scale. Give the distance of a pixel, such as "3 miles".'
        )
    draft.note("read", f"A pixel is {per_pixel:g} {own}.", "scale")
    if own not in _UNITS:
        draft.note("assumed", f'The unit "{own}" is a mile.', "scale")
    unit, factor = _UNITS.get(own, _UNITS["mi"])
    return unit, per_pixel * factor


def _terrain(cell: Entry, biome_names: list[str]) -> str:
    biome = tidy(biome_names[cell["biome"]])[:180]
    return "Mountains" if cell["h"] >= _MOUNTAINS else f"{biome} hills" if cell["h"] >= _HILLS else biome


def _keep_colours(biomes: Any, names: list[str], draft: Draft) -> None:
    colours = (
        biomes.get("color", []) if isinstance(biomes, dict) else [biome.get("color") for biome in biomes]
    )
    used = {link["terrain"] for link in draft.links}
    for name, colour in zip(map(tidy, names), colours, strict=False):
        if _COLOUR.fullmatch(str(colour)):
            shades = {name: mix(colour, PAPER, 0.3), f"{name} hills": mix(colour, _HILL_COLOUR, 0.6)}
            draft.colours |= {terrain: shade for terrain, shade in shades.items() if terrain in used}


def _describe(draft: Draft, pack: Entry, land: int, states: int, stretches: int) -> None:
    burgs = sum(1 for _ in _living(pack["burgs"]))
    draft.note(
        "read",
        f"Azgaar: {counted(len(pack['cells']), 'cell')}, {land:,} of them land, {counted(burgs, 'burg')} and "
        f"{counted(states, 'state')}. A cell without a burg is a junction.",
    )
    draft.note(
        "assumed",
        f"A link has the terrain of its higher cell: hills from height {_HILLS}, mountains from "
        f"{_MOUNTAINS}. Every burg offers lodging.",
    )
    draft.hints |= {SEA_LANE: "water", RIVER: "water"}
    if lanes := sum(link["terrain"] == SEA_LANE for link in draft.links):
        draft.note("read", f"The sea routes, as {counted(lanes, 'link')} of water.")
    if stretches:
        draft.note(
            "read", f"The rivers that are large enough for boats, as {counted(stretches, 'link')} of water."
        )
    text = "The open sea, small rivers, routes' and rivers' names, zones, provinces, cultures and religions."
    draft.note("left_out", text)
