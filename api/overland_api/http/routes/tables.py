"""A map's encounter tables: seeing, importing and editing them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from overland.costs.world import Map
from overland.importers.models import ImportNote
from overland.importers.tables import TableOptions, map_with_tables
from overland.importers.tables.placing import RowOdds, TableChanges, row_odds
from overland.models import Model, Name, validated
from overland.names import either
from overland.present.tables import MapTables, RollText, ShownTable, TableShelf, WrittenTable, map_tables
from overland_api.http.dependencies import Heavy, MapId, TheMap, TheMaps, examples, upload
from overland_api.storage.json_text import parse_json
from overland_api.storage.maps import edits
from overland_api.storage.maps.history import Edit
from overland_api.storage.maps.serving import Maps, MapSummary, Served

router = APIRouter(prefix="/v1", tags=["tables"])

_MOST_NAMED = 3


class TablesEdit(Model):
    revision: Name | None = None
    """Refuse, if the map has changed since this."""
    tables: list[WrittenTable] = Field([], max_length=1_000)
    """Each is added, or replaces the one of its name."""
    renames: dict[Name, Name] = Field({}, max_length=100)
    """For those of `tables` that had other names, the new name under the old."""
    remove: list[Name] = Field([], max_length=100)


class TablesQuery(Model):
    filename: Annotated[str, Field(max_length=200, examples=["swamp.csv"])] = ""
    """Leave it out for pasted text."""
    options: str = "{}"
    """The options of `overland tables import` as a JSON object, such as {"for": ["swamp"]}."""
    save: bool = True
    """false stores nothing."""


class TablesUpload(Model):
    tables: list[ShownTable]
    notes: list[ImportNote]
    map: MapSummary | None


class RollsRequest(Model):
    dice: Name | None = None
    rolls: list[RollText] = Field(min_length=1, max_length=1_000)


@router.get("/maps/{map}/tables", response_model=MapTables)
async def get_tables(world: TheMap, heavy: Heavy) -> Response:
    """The tables that a map is played with, each row's chance, and where each is rolled."""
    return await heavy.json(lambda: map_tables(world))


@router.put("/maps/{map}/tables", response_model=MapSummary)
async def edit_tables(map: MapId, body: TablesEdit, maps: TheMaps, heavy: Heavy) -> Response:
    """Add, change or remove tables in a map's house rules. The others stay, and the edit can be undone."""

    def edited() -> MapSummary:
        before = maps.served_at(map, body.revision)
        changes = TableChanges(TableShelf(before.world))
        changes.put(body.tables, body.renames)
        for name in body.remove:
            changes.remove(name)
        return _saved(maps, before, changes.finished(), [*(it.name for it in body.tables), *body.remove])

    return await heavy.json(edited)


@router.post(
    "/maps/{map}/tables/imports",
    response_model=TablesUpload,
    openapi_extra=upload("Pasted text, or a file that `overland tables import` reads."),
)
async def upload_tables(
    map: MapId, request: Request, query: Annotated[TablesQuery, Query()], maps: TheMaps, heavy: Heavy
) -> Response:
    """Read tables as people keep them, and put them in a map's house rules."""
    content = await request.body()

    def uploaded() -> TablesUpload:
        before, options = maps.served(map), validated(TableOptions, parse_json(query.options, "options"))
        after, read = map_with_tables(before.world, content, query.filename, options)
        saved = _saved(maps, before, after, [it.table.name for it in read.tables]) if query.save else None
        return TablesUpload(tables=read.tables, notes=read.notes, map=saved)

    return await heavy.json(uploaded)


@router.post("/tables/odds", response_model=RowOdds)
async def get_row_odds(
    body: Annotated[RollsRequest, examples({"dice": "2d6", "rolls": ["2-4", "5-9", "10-12"]})], heavy: Heavy
) -> Response:
    """The chance of each row of a table that is being written, and its gaps and overlaps."""
    return await heavy.json(lambda: row_odds(body.dice, body.rolls))


def _saved(maps: Maps, before: Served, after: Map, names: list[str]) -> MapSummary:
    title = f"Table: {either(names, 'and')}" if 0 < len(names) <= _MOST_NAMED else "Tables"
    return edits.edit_map(
        maps, before.world.id, before.revision, after.atlas.file, Edit(title=title), "leave"
    )
