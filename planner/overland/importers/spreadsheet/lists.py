"""Sheets with a row for each place, path, route, faction or zone, under the map file's own keys."""

import json
import re
from functools import cache
from typing import Any

from overland.errors import OverlandError
from overland.importers.draft import Draft, Entry, counted, tidy
from overland.importers.opening import unreadable
from overland.importers.spreadsheet.columns import Table, is_number
from overland.importers.spreadsheet.factions import faction_key
from overland.importers.spreadsheet.tiles import Locator, axis_numbers, from_axial, is_axial
from overland.importers.terrain.words import line_kind
from overland.limits import LIMITS, require_within
from overland.maps.schema import Faction, Mistake, NamedRoute, Part, Place, TilePath, Zone
from overland.models import Spot, Tile, validated
from overland.names import fold

_PLACE_FLAGS = ("fuel", "hidden", "hostile", "lodging", "station", "junction")
_FLAGS = (*_PLACE_FLAGS, "one_way", "off_road")
_PROSE = ("note", "rumour")


def items(text: str) -> list[str]:
    """A list in one cell: JSON, or items between semicolons, or else between commas."""
    if text.startswith(('["', "[[")):
        return [item if isinstance(item, str) else str(item) for item in json.loads(text)]
    found = text.split(";") if ";" in text else re.findall(r"\s*\[[^\[\]]*\]|[^,]+", text)
    return [item.strip() for item in found if item.strip()]


@cache
def _types(model: type[Part]) -> dict[str, set[str]]:
    """The JSON types that each key may have."""
    keys = model.model_json_schema()["properties"].items()
    return {key: {it.get("type", "object") for it in schema.get("anyOf", [schema])} for key, schema in keys}


def _other_keys(model: type[Part], table: Table, y: int) -> Entry:
    """The cells of a row that no reader knows by name, each read as the map file's key of its heading."""
    read, entry = {x for role, x in table.columns.items() if role in table.used}, Entry()
    for x, text in enumerate(table.sheet.rows[y]):
        if text and x not in read and (types := _types(model).get(key := table.heading(x))):
            table.kept.add(x)
            if "boolean" in types:
                entry[key] = table.flag(y, key, text)
            elif "object" in types and text.startswith("{"):
                entry[key] = json.loads(text)
            elif types & {"number", "integer"} and is_number(text):
                entry[key] = int(number) if (number := table.number(y, text, ".")[0]).is_integer() else number
            else:
                entry[key] = items(text) if "array" in types else text
    return entry


def checked(model: type[Part], entry: Entry, table: Table, y: int, draft: Draft) -> Entry:
    """With all its other keys, if Overland wrote the sheet."""
    entry = _other_keys(model, table, y) | entry if draft.exported else entry
    try:
        validated(model, entry)
    except OverlandError as error:
        raise unreadable(f"{table.sheet.at(y)}: {error.detail}") from None
    return entry


def _plain_value(table: Table, y: int, role: str, text: str) -> Any:
    if role in _FLAGS:
        return table.flag(y, role, text)
    if role in ("activity", "entrenchment"):
        number = table.number(y, text, None)[0]
        return int(number) if number.is_integer() else number
    return text if role in _PROSE else tidy(text)


class SheetLists:
    def __init__(self, draft: Draft, locator: Locator) -> None:
        self.draft, self.locator = draft, locator

    def entry(self, table: Table, y: int, record: dict[str, str]) -> Entry:
        return {role: self._value(table, y, role, text) for role, text in record.items()}

    def _value(self, table: Table, y: int, role: str, text: str) -> Any:
        if role == "position":
            return [table.number(y, half, ".")[0] for half in items(text.strip("[]()"))]
        if role == "tiles":
            numbers = re.fullmatch(r"\d{3,6}([ -]+\d{3,6})+", text)
            return [
                self._spot(table, y, item) for item in (re.split("[ -]+", text) if numbers else items(text))
            ]
        if role == "area":
            return [self._tile(table, y, item) for item in items(text)]
        if role == "via":
            return [self._stop(item) for item in items(text)]
        if role == "follow":
            return items(text)
        if role == "faction":
            return faction_key(text, self.draft)
        return _plain_value(table, y, role, text)

    def _tile(self, table: Table, y: int, text: str) -> Tile:
        at = self.draft.places.get(fold(text), {}).get("at", text)
        tile = self.locator.tile(at) if isinstance(at, str) else at
        if tile is None or not self.draft.holds(tile):
            raise unreadable(f'{table.sheet.at(y)}: "{text[:60]}" is not a tile of the map.')
        return tile

    def _spot(self, table: Table, y: int, text: str) -> Spot:
        tile = self._tile(table, y, text)
        return tile if text.startswith("[") else self.draft.spot(tile)

    def _stop(self, text: str) -> Spot:
        if fold(text) in self.draft.places or (tile := self.locator.tile(text)) is None:
            return text
        return tile if text.startswith("[") else self.draft.spot(tile)

    def place_called(self, text: str) -> str:
        """The end of a link. One that is not listed as a place becomes one."""
        name = tidy(text)
        if known := self.draft.places.get(fold(name)):
            return str(known["name"])
        if (tile := self.locator.tile(name)) and self.draft.holds(tile):
            return self.draft.add_place(name, tile, junction=True)
        if self.draft.grid or self.draft.lists_places:
            self.draft.note_one(
                "assumed", "Ends of links that are not among the places, and were added", name
            )
        return self.draft.add_place(name)

    def read_places(self, table: Table) -> None:
        draft, before = self.draft, len(self.draft.places)
        draft.lists_places, axial = True, is_axial(table, draft)
        positions = (axis_numbers(record) for _, record in table.records("x", "y"))
        self.locator.count_from_one_if_needed(list(filter(None, positions)))
        for y, record in table.records("name", "at", "x", "y", "position", "note", *_PLACE_FLAGS):
            where: dict[str, str] = {role: record.pop(role) for role in ("at", "x", "y") if role in record}
            place = self.entry(table, y, record)
            if not place.get("name"):
                draft.note_one("left_out", "Places without a name", f"row {y + table.sheet.first_row}")
                continue
            tile = None
            if where and not draft.grid and "x" in where and "y" in where:
                place["position"] = [table.number(y, where[axis], None)[0] for axis in "xy"]
            elif where and draft.grid:
                numbers = axis_numbers(where)
                numbers = from_axial(numbers) if numbers and axial else numbers
                tile = self.locator.numbered(numbers) if numbers else self.locator.tile(where.get("at", ""))
                if tile is None or not draft.holds(tile):
                    spot = ", ".join(where.values())[:60]
                    draft.note_one(
                        "left_out", "Places off the map", f"{place['name']} at {spot}", "numbering"
                    )
                    continue
                place["at"] = tile if where.get("at", "").startswith("[") else draft.spot(tile)
            elif where:
                draft.note_one("left_out", "Tiles of places, on a map without tiles", place["name"])
            place = checked(Place, place | {"note": None}, table, y, draft) | {"note": place.get("note")}
            draft.add_place(place.pop("name"), tile, **place)
        draft.note("read", f"A list of {counted(len(draft.places) - before, 'place')}.")

    def read_paths(self, table: Table) -> None:
        require_within(len(table.body()), LIMITS.links, "paths", "List fewer.")
        for y, record in table.records("kind", "name", "tiles", "hidden"):
            path = self.entry(table, y, record)
            kind = line_kind(path.get("kind") or table.sheet.name) or path.get("kind")
            self.draft.paths.append(checked(TilePath, path | {"kind": kind}, table, y, self.draft))

    def read_routes(self, table: Table) -> None:
        for y, record in table.records("name", "from", "to", "via", "follow", "rumour", "hidden"):
            ends = {end: self._stop(record[end]) for end in ("from", "to") if end in record}
            self.draft.routes.append(
                checked(NamedRoute, self.entry(table, y, record) | ends, table, y, self.draft)
            )

    def read_mistakes(self, table: Table) -> None:
        for y, record in table.records("tiles", "terrain", "road", "name"):
            road = {"road": table.flag(y, "road", record.pop("road"))} if "road" in record else {}
            mistake = self.entry(table, y, record)
            mistake |= {**road, "place": mistake.pop("name", None)}
            self.draft.mistakes.append(checked(Mistake, mistake, table, y, self.draft))

    def read_zones(self, table: Table) -> None:
        for y, record in table.records("name", "symbol", "tiles", "area", "activity", "table", "hidden"):
            self.draft.zones.append(checked(Zone, self.entry(table, y, record), table, y, self.draft))


def read_factions(table: Table, draft: Draft) -> None:
    keys = ("faction", "name", "symbol", "entrenchment", "stance", "table", "colour", "hidden")
    for y, record in table.records(*keys):
        if key := tidy(record.pop("faction", "") or record.pop("name", "")):
            if "stance" not in record and not draft.options.stance and not draft.exported:
                draft.note_one("assumed", "Hostile factions", key, "stance")
            faction = {role: _plain_value(table, y, role, text) for role, text in record.items()}
            faction.setdefault("stance", draft.options.stance or "hostile")
            draft.factions[key] = checked(Faction, faction, table, y, draft)
