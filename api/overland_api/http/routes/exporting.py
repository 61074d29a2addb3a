"""Maps and routes as files to download."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from overland.models import Model
from overland.players.tabletop import LARGEST_SIZE, USUAL_SIZE, tabletop_files
from overland.present.drawing.picture import SMALLEST
from overland.present.exports import files as export
from overland_api.http.dependencies import ZIP, Heavy, MapId, TheMap, TheMaps, download, examples, files
from overland_api.http.routes.plans import PlanWithPicks

router = APIRouter(prefix="/v1/maps/{map}", tags=["exporting"])

_MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "json": "application/json",
}
_MAP_FILE = "application/toml"


class MapExportQuery(Model):
    format: Literal["toml", "zip", export.ExportFormat] = "toml"
    """The map file itself, a zip of that and its picture, a spreadsheet, or node-link JSON for networkx."""


class TabletopQuery(Model):
    view: Literal["gm", "party"] = "party"
    """Whether the picture and the scene hold the secrets, or only what the party knows."""
    size: int = Field(USUAL_SIZE, ge=SMALLEST, le=LARGEST_SIZE)
    """The most pixels that the picture's longer side may take."""


class RoutesExportQuery(Model):
    format: export.ExportFormat = "xlsx"
    """A spreadsheet, or node-link JSON for networkx."""


@router.get("/export", response_class=Response, responses=files(_MAP_FILE, ZIP, *_MEDIA_TYPES.values()))
async def export_map(
    map: MapId, query: Annotated[MapExportQuery, Query()], maps: TheMaps, heavy: Heavy
) -> Response:
    """The map. The map file and the spreadsheets hold its secrets too, and can be uploaded again."""

    def exported() -> Response:
        served, format = maps.served(map), query.format
        name = f"{served.world.id}.{format}"
        if format == "toml":
            return download(served.source.text, name, _MAP_FILE)
        if format == "zip":
            picture, placed = served.world.atlas.picture, served.world.atlas.file.picture
            beside = {placed.file: picture.content()} if placed and picture else {}
            return download(
                export.zipped({f"{served.world.id}.toml": served.source.text.encode(), **beside}), name, ZIP
            )
        return download(export.export_map(served.world, format), name, _MEDIA_TYPES[format])

    return await heavy.run(exported)


@router.get("/tabletop", response_class=Response, responses=files(ZIP))
async def export_tabletop(world: TheMap, query: Annotated[TabletopQuery, Query()], heavy: Heavy) -> Response:
    """A picture aligned to the grid, a Foundry VTT scene for it, and the map's roll tables."""
    secrets = query.view == "gm"
    content = await heavy.run(lambda: export.zipped(tabletop_files(world, secrets=secrets, size=query.size)))
    return download(content, f"{world.id}-tabletop.zip", ZIP)


@router.post("/plan/export", response_class=Response, responses=files(*_MEDIA_TYPES.values()))
async def export_plan(
    world: TheMap,
    body: Annotated[PlanWithPicks, examples({"from": "Enclave Sentius", "to": "Phoenix"})],
    query: Annotated[RoutesExportQuery, Query()],
    heavy: Heavy,
) -> Response:
    """A plan's routes: their totals, itineraries and steps."""
    format = query.format
    content = await heavy.run(lambda: export.export_routes(world, body.all_routes(world), format))
    return download(content, f"{world.id}-routes.{format}", _MEDIA_TYPES[format])
