"""Making, uploading, editing and deleting maps."""

import io
from pathlib import PureWindowsPath
from typing import Annotated

import tomlkit
from fastapi import APIRouter, Query, Request, Response
from pydantic import Field, SkipValidation

from overland.costs.new_map import new_map, new_pointcrawl, setting_of
from overland.costs.world import parse_map
from overland.editing.other_rules import terrains_under
from overland.editing.renaming import Rename
from overland.editing.unfinished import with_stand_ins
from overland.errors import FieldFault, OverlandError, located
from overland.importers import Imported, ImportOptions, import_under
from overland.limits import LIMITS
from overland.maps.schema import AnyCase, Grid, MapFile
from overland.maps.writing import map_text
from overland.models import Model, Name, Text, Whole, validated
from overland.present.drawing.model import Drawing, drawing_of
from overland.rules.loading import load_ruleset
from overland.tomlfile import decode
from overland_api.http.dependencies import Heavy, MapId, TheMap, TheMaps, TheStore, examples, upload
from overland_api.storage.json_text import parse_json
from overland_api.storage.maps import edits
from overland_api.storage.maps.history import Edit, history_of
from overland_api.storage.maps.serving import Maps, MapSummary

router = APIRouter(prefix="/v1", tags=["editing"])

_Side = Annotated[Whole, Field(ge=1, le=LIMITS.tiles)]


class NewMap(Model):
    name: Name
    width: _Side | None = None
    height: _Side | None = None
    grid: Annotated[Grid | None, AnyCase] = "square"
    """null gives places and links alone, and then takes no width, height or seed."""
    ruleset: Name = "wasteland"
    seed: Annotated[Whole, Field(ge=0, lt=2**53)] | None = None
    """With one, the country is made up. Without, it is blank."""


class MapEdit(Model):
    revision: Name
    """The revision that `file` was read at."""
    # A large map takes a while to check, which is done among the heavy work.
    file: SkipValidation[MapFile]


class MapChange(MapEdit):
    title: Text = "Edit"
    """What to call it in the history."""
    renames: list[Rename] = Field([], max_length=1_000)
    """Names that `file` changes. Links, named routes, offers and journeys that use the old ones follow."""
    on_delete: edits.OnDelete = "leave"
    """When something that others use is deleted: leave them be, refuse and list them, or cascade."""


class HistoryStep(Model):
    revision: Name | None = None
    """Refuse, if the map has changed since this."""


class MapHistory(Model):
    revision: str
    undo: list[Edit]
    redo: list[Edit]
    """In both lists, the next to take is the last."""


_Step = Annotated[HistoryStep, examples({})]


class OtherRules(Model):
    ruleset: Name = Field(examples=["hexcrawl"])


class TerrainGuesses(Model):
    counts_as: dict[str, str]


class UploadQuery(Model):
    filename: Name = Field(examples=["hexes.csv"])
    options: str = "{}"
    """The options of `overland import` as a JSON object, such as {"terrain": {"Moor": "hills"}}."""
    save: bool = True
    """false stores nothing, and gives a drawing to preview."""
    beside: str = "{}"
    """Tilesets that follow the map in the body, in order, with their sizes: {"desert.tsx": 2048}."""


class _Beside(Model):
    beside: dict[Name, Annotated[Whole, Field(ge=0)]] = Field(max_length=100)


class Upload(Model):
    """While the report has a terrain that is unfilled, no map is stored."""

    report: Imported | None
    """What was read, guessed, assumed and left out. None for Overland's own map file."""
    map: MapSummary | None
    drawing: Drawing | None


@router.post("/maps", status_code=201, response_model=MapSummary)
async def create_map(
    body: Annotated[NewMap, examples({"name": "The Marches", "width": 30, "height": 20, "seed": 7})],
    maps: TheMaps,
    heavy: Heavy,
) -> Response:
    """A blank map, or one that is made up from a seed."""

    def created() -> MapSummary:
        return maps.add(map_text(_new_file(body)), body.name)

    return await heavy.json(created, 201)


@router.post(
    "/imports",
    response_model=Upload,
    openapi_extra=upload("A file that `overland import` reads, or a map file."),
)
async def upload_map(
    request: Request, query: Annotated[UploadQuery, Query()], maps: TheMaps, heavy: Heavy
) -> Response:
    """Store a GM's own map under a new id. To correct a guess, send the file again with `options`."""
    content = await request.body()
    return await heavy.json(lambda: _upload(maps, content, query))


@router.get("/maps/{map}/file", response_model=MapEdit)
async def get_map_file(map: MapId, maps: TheMaps, heavy: Heavy) -> Response:
    """The map file as JSON, to change and put back."""

    def read() -> MapEdit:
        served = maps.served(map)
        return MapEdit(revision=served.revision, file=served.world.atlas.file)

    return await heavy.json(read)


@router.put("/maps/{map}/file", response_model=MapSummary)
async def edit_map(map: MapId, body: MapChange, maps: TheMaps, heavy: Heavy) -> Response:
    """Replace a map, unless it has changed since `revision`. A map from a file gets a stored copy."""

    def edited() -> MapSummary:
        file, edit = (
            validated(MapFile, body.file, "invalid_map"),
            Edit(title=body.title, renames=body.renames),
        )
        return edits.edit_map(maps, map, body.revision, file, edit, body.on_delete)

    return await heavy.json(edited)


@router.get("/maps/{map}/terrains")
def guess_terrains(world: TheMap, query: Annotated[OtherRules, Query()]) -> TerrainGuesses:
    """What each of a map's terrains might count as under another ruleset."""
    return TerrainGuesses(counts_as=terrains_under(world.atlas, load_ruleset(query.ruleset, None)))


@router.get("/maps/{map}/history")
def get_history(map: MapId, maps: TheMaps, store: TheStore) -> MapHistory:
    """The edits that can be undone and redone."""
    summary = maps.summary(map)
    return MapHistory.model_validate(history_of(store, summary.id, summary.revision), from_attributes=True)


@router.post("/maps/{map}/undo", response_model=MapSummary)
async def undo_edit(map: MapId, body: _Step, maps: TheMaps, store: TheStore, heavy: Heavy) -> Response:
    """Take back the last edit, if there is one."""
    return await heavy.json(lambda: edits.take_step(maps, store, map, body.revision, "undo"))


@router.post("/maps/{map}/redo", response_model=MapSummary)
async def redo_edit(map: MapId, body: _Step, maps: TheMaps, store: TheStore, heavy: Heavy) -> Response:
    """Make again the edit that was last undone, if there is one."""
    return await heavy.json(lambda: edits.take_step(maps, store, map, body.revision, "redo"))


@router.delete("/maps/{map}", status_code=204)
def delete_map(map: MapId, maps: TheMaps) -> None:
    """Delete a stored map. For an edited copy, this brings the original back."""
    maps.delete(map)


def _new_file(body: NewMap) -> MapFile:
    rules = load_ruleset(body.ruleset, None)
    if body.grid and body.width and body.height:
        with located("width"):
            return new_map(setting_of(rules), body.name, body.width, body.height, body.grid, body.seed)
    if body.grid:
        faults = [
            FieldFault((side,), "Fill this in.") for side in ("width", "height") if not getattr(body, side)
        ]
        raise OverlandError("invalid_request", "A map with a grid needs a width and a height.", faults=faults)
    if (body.width, body.height, body.seed) != (None, None, None):
        raise OverlandError("invalid_request", "A map with no grid takes no width, height or seed.")
    return new_pointcrawl(rules, body.name)


def _apart(body: bytes, listed: str) -> tuple[bytes, dict[str, bytes]]:
    """The map, and the files that came after it."""
    sizes = validated(_Beside, {"beside": parse_json(listed, "beside")}).beside
    if (start := len(body) - sum(sizes.values())) < 0:
        raise OverlandError("invalid_request", "The files in beside are larger than the whole body.")
    stream = io.BytesIO(body)
    return stream.read(start), {name: stream.read(size) for name, size in sizes.items()}


def _upload(maps: Maps, content: bytes, query: UploadQuery) -> Upload:
    name = PureWindowsPath(query.filename)
    options = validated(ImportOptions, parse_json(query.options, "options"))
    report = None
    content, beside = _apart(content, query.beside)
    if name.suffix.lower() != ".toml":
        report = import_under(None, content, query.filename, options, None, beside)
    elif options != ImportOptions():
        raise OverlandError("invalid_request", "A map file takes no options. Upload it, then edit it.")
    if report and any(terrain.how == "unfilled" for terrain in report.terrains):
        drawing = None if query.save else _preview(with_stand_ins(report), name.stem)
        return Upload(report=report, map=None, drawing=drawing)
    text = report.text if report else decode(content, name.name, "invalid_map")
    if query.save:
        if report and report.picture:
            stored = tomlkit.parse(text)
            stored["picture"]["file"] = maps.pictures.add(content, report.picture.file)
            text = tomlkit.dumps(stored)
        return Upload(report=report, map=maps.add(text, options.name or name.stem), drawing=None)
    return Upload(report=report, map=None, drawing=_preview(text, name.stem))


def _preview(text: str, id: str) -> Drawing:
    world = parse_map(text, id)
    return drawing_of(world.atlas, world)
