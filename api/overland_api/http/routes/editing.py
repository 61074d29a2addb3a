"""Making, uploading, editing and deleting maps."""

from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field, SkipValidation
from tomlkit.exceptions import TOMLKitError

from overland.errors import OverlandError
from overland.importers import Imported, ImportOptions, import_map
from overland.limits import LIMITS
from overland.maps.schema import AnyCase, Grid, MapFile
from overland.maps.writing import map_text
from overland.models import Model, Name, Whole, validated
from overland.planning.new_map import new_map, setting_of
from overland.planning.world import parse_map
from overland.rules.loading import load_ruleset
from overland.tomlfile import decode
from overland_api.http.dependencies import Heavy, MapId, TheMaps, examples, upload
from overland_api.http.drawing import Drawing, gm_drawing
from overland_api.storage.json_text import parse_json
from overland_api.storage.maps import Maps, MapSummary

router = APIRouter(prefix="/v1", tags=["editing"])

_Side = Annotated[Whole, Field(ge=1, le=LIMITS.tiles)]


class NewMap(Model):
    name: Name
    width: _Side
    height: _Side
    grid: Annotated[Grid, AnyCase] = "square"
    ruleset: Name = "wasteland"
    seed: Annotated[Whole, Field(ge=0, lt=2**53)] | None = None
    """With one, the country is made up. Without, it is blank."""


class MapEdit(Model):
    revision: Name
    """The revision that `file` was read at."""
    # A large map takes a while to check, which is done among the heavy work.
    file: SkipValidation[MapFile]


class UploadQuery(Model):
    filename: Name = Field(examples=["hexes.csv"])
    options: str = "{}"
    """The options of `overland import` as a JSON object, such as {"terrain": {"Moor": "hills"}}."""
    save: bool = True
    """false stores nothing, and gives a drawing to preview."""


class Upload(Model):
    """While the report has a terrain that is unfilled, there is neither a map nor a drawing."""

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
        setting = setting_of(load_ruleset(body.ruleset, None))
        file = new_map(setting, body.name, body.width, body.height, body.grid, body.seed)
        return maps.add(map_text(file), body.name)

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
async def edit_map(map: MapId, body: MapEdit, maps: TheMaps, heavy: Heavy) -> Response:
    """Replace a map, unless it has changed since `revision`. A map from a file gets a stored copy."""

    def edited() -> MapSummary:
        try:
            text = map_text(validated(MapFile, body.file, "invalid_map"))
        except TOMLKitError:
            raise OverlandError(
                "invalid_map", "rules: a map file cannot hold null. Leave the key out."
            ) from None
        return maps.edit(map, text, body.revision)

    return await heavy.json(edited)


@router.delete("/maps/{map}", status_code=204)
def delete_map(map: MapId, maps: TheMaps) -> None:
    """Delete a stored map. For an edited copy, this brings the original back."""
    maps.delete(map)


def _upload(maps: Maps, content: bytes, query: UploadQuery) -> Upload:
    name = PureWindowsPath(query.filename)
    options = validated(ImportOptions, parse_json(query.options, "options"))
    report = None
    if name.suffix.lower() != ".toml":
        report = import_map(content, query.filename, options)
    elif options != ImportOptions():
        raise OverlandError("invalid_request", "A map file takes no options. Upload it, then edit it.")
    if report and any(terrain.how == "unfilled" for terrain in report.terrains):
        return Upload(report=report, map=None, drawing=None)
    text = report.text if report else decode(content, name.name, "invalid_map")
    if query.save:
        return Upload(report=report, map=maps.add(text, options.name or name.stem), drawing=None)
    return Upload(report=report, map=None, drawing=gm_drawing(parse_map(text, name.stem)))
