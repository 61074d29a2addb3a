"""Where on a map each encounter table is rolled, and which tables nothing can reach."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from overland.costs.world import Map
from overland.maps.atlas import IMPASSABLE, NONE
from overland.maps.schema import Link, Zone
from overland.names import close_names, either, fold
from overland.rules.dice import leads_of
from overland.rules.rulebook import entry_facts

AreaKind = Literal["map", "terrain", "zone", "faction", "link"]


class Area(NamedTuple):
    """What can be given a table."""

    kind: AreaKind
    name: str


EVERYWHERE = Area("map", "everywhere")


def zone_area(zone: Zone, index: int) -> Area:
    return Area("zone", zone.name or f"zone {index + 1}")


def link_area(link: Link) -> Area:
    return Area("link", link.called)


class TableUses:
    def __init__(self, world: Map) -> None:
        self._world, self._file, self._ruleset = world, world.atlas.file, world.rules.ruleset
        self._names = {fold(name): name for name in self._ruleset.tables}
        choices = self._ruleset.modifiers.get("table", [])
        self.usual = next((self.called(str(it.set)) for it in choices if not (it.when or it.unless)), None)
        """The table for ground that has no other."""

    def called(self, name: str | None) -> str | None:
        return self._names.get(fold(name or ""))

    @cached_property
    def given(self) -> dict[Area, str | None]:
        """Every area, with the table that is its own, if it has one."""
        atlas, file = self._world.atlas, self._file
        given: dict[Area, str | None] = {EVERYWHERE: self.usual} if self.usual else {}
        own = [name for name, _, _ in self._grounds]
        terrains = {fold(name): name for name in [*self._ruleset.terrain, *own]}
        for key in dict.fromkeys([*map(fold, own), *terrains]):
            given[Area("terrain", terrains[key])] = self.called(key)
        given |= {zone_area(zone, at): self.called(zone.table) for at, zone in enumerate(file.zones)}
        for key, faction in file.factions.items():
            given[Area("faction", atlas.faction_name(key))] = self.called(faction.table or key)
        return given | {link_area(link): self.called(link.table) for link in file.links}

    @cached_property
    def rolled_in(self) -> dict[str, list[Area]]:
        """The tables that checks start on, with the areas that really get each."""
        found: dict[str, dict[Area, None]] = {}
        for terrain, area, key in self._grounds:
            faction = self._file.factions[key] if key else None
            ruled = self._world.measurer.terrain(terrain)
            of_terrain = self._world.measurer.table_of(terrain)
            holder = key and Area("faction", self._world.atlas.faction_name(key))
            facts = {
                **self._world.rules.settings,
                "terrain": ruled,
                "terrain.table": of_terrain,
                "zone_table": area and self.given[area],
                "faction": key,
                "stance": faction and faction.stance,
                "faction_table": holder and self.given[holder],
            }
            if table := self.called(self._world.rules.evaluate("table", facts).text):
                owner = next((it for it in (holder, area) if it and self.given[it] == table), None)
                if owner is None and table == of_terrain:
                    owner = Area("terrain", terrain)
                owner = owner or (EVERYWHERE if table == self.usual else holder or None)
                found.setdefault(table, {}).update({owner: None} if owner else {})
            facts |= entry_facts("terrain", ruled, self._ruleset.terrain[ruled]) | {
                "terrain.table": of_terrain
            }
            if (own := self.called(self._world.rules.evaluate("table", facts).text)) and own != table:
                found.setdefault(own, {})[Area("terrain", terrain)] = None
        return {table: list(areas) for table, areas in found.items()}

    @cached_property
    def named_by_rules(self) -> set[str]:
        """Tables that a modifier, an event or a transport calls for, at moments that no map shows."""
        ruleset = self._ruleset
        named = {
            *(it.set for it in ruleset.modifiers.get("table", [])),
            *(it.check for it in ruleset.procedure.events.values()),
            *(it.table for it in ruleset.transport.values()),
        }
        return {name for name in ruleset.tables if name in named} - {self.usual}

    @cached_property
    def reached(self) -> set[str]:
        tables, reached = self._ruleset.tables, set[str]()
        waiting = {*self.rolled_in, *self.named_by_rules}
        while waiting:
            reached.add(name := waiting.pop())
            waiting |= leads_of(tables[name], tables) - reached
        return reached

    def why_idle(self, name: str) -> str | None:
        """For a table that nothing can reach: the cause, or what to do."""
        if name in self.reached:
            return None
        tables, file = self._ruleset.tables, self._file
        areas = [area for area, table in self.given.items() if table == name]
        friends = {
            self._world.atlas.faction_name(k) for k, it in file.factions.items() if it.stance == "friendly"
        }
        if areas and all(area.kind == "faction" and area.name in friends for area in areas):
            return f"It is for {areas[0].name}, and a friendly faction's land has the usual table."
        if areas and areas[0] == EVERYWHERE:
            return "Every part of the map has a table of its own."
        if areas:
            why = "which is nowhere on the map, or only where another table comes first"
            return f"It is for the {areas[0].kind} {areas[0].name}, {why}."
        if sources := [other for other, table in tables.items() if name in leads_of(table, tables)]:
            return f"Only {either(sources, 'and')} would lead to it."
        close = close_names(name, [area.name for area in self.given if area.kind in ("terrain", "faction")])
        guess = f" Is it meant for {close[0]}?" if close else ""
        return f"Name it for a terrain, or give it to a zone, faction or link.{guess}"

    def warnings(self) -> Iterator[str]:
        """The bundled tables are left alone, since a map need not use them all."""
        rules = self._world.rules
        for name, table in rules.document["tables"].items():
            is_bundled = table == rules.base_document["tables"].get(name)
            if not is_bundled and (why := self.why_idle(name)):
                yield f'Nothing rolls on the table "{name}". {why}'

    @cached_property
    def _grounds(self) -> list[tuple[str, Area | None, str | None]]:
        """Each passable terrain, zone or link, and faction that are found together."""
        atlas, file, measurer = self._world.atlas, self._file, self._world.measurer
        keys, grounds = list(file.factions), list[tuple[str, Area | None, str | None]]()
        shape = (len(atlas.terrain_names), len(file.zones) + 1, len(keys) + 1)
        if atlas.terrain.size:
            codes = np.ravel_multi_index((atlas.terrain, atlas.zone - NONE, atlas.faction - NONE), shape)
            for terrain, zone, faction in np.transpose(np.unravel_index(np.unique(codes), shape)).tolist():
                area = zone_area(file.zones[zone - 1], zone - 1) if zone else None
                grounds.append((atlas.terrain_names[terrain], area, keys[faction - 1] if faction else None))
        if (river := self._ruleset.measure.river_terrain) and atlas.on_paths("river").any():
            grounds.append((river, None, None))
        for link in file.links:
            for terrain in link.segments or [link.terrain or next(iter(self._ruleset.terrain))]:
                grounds.append((terrain, link_area(link), link.faction))
        return [ground for ground in dict.fromkeys(grounds) if measurer.terrain(ground[0]) != IMPASSABLE]
