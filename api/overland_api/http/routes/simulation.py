"""Odds, simulated trips, and sheets to print."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from overland.models import Model
from overland.play.odds import odds
from overland.play.reply import Comparison, Odds, Sheet, Simulation
from overland.play.request import CompareRequest, OddsRequest, PrepRequest, SimulateRequest
from overland.play.sheets.session import prep
from overland.play.simulation import monte_carlo
from overland.players.handout import HandoutFormat, handout_files, render_handout
from overland.present.documents.sheet import render_sheet, sheet_files
from overland.present.exports.csv_files import csv_bytes
from overland.present.exports.files import zipped
from overland_api.http.dependencies import ZIP, Heavy, TheMap, download, examples, files

router = APIRouter(prefix="/v1/maps/{map}", tags=["simulation"])

_TRIP = {"from": "Enclave Sentius", "to": "Phoenix"}
_ROLLED = {**_TRIP, "weather": "roll", "trials": 2_000, "seed": 7, "deadline_hours": 144}
_FILES = {"html": ("html", "text/html"), "markdown": ("md", "text/markdown"), "csv": ("csv", "text/csv")}
Prep = Annotated[PrepRequest, examples({**_TRIP, "only": ["Congress"], "seed": 7})]


class SheetQuery(Model):
    format: Literal["json", "html", "markdown", "csv", "zip"] = "json"
    """The zip holds the Markdown with its map, for an Obsidian vault."""


class HandoutQuery(Model):
    format: Literal[HandoutFormat, "zip"] = "html"
    """The zip holds the Markdown with its map."""


@router.post("/odds", response_model=Odds)
async def get_odds(world: TheMap, body: Annotated[OddsRequest, examples(_TRIP)], heavy: Heavy) -> Response:
    """The exact odds of what a route's checks bring, by kind, day and faction."""
    return await heavy.json(lambda: odds(world, body))


@router.post("/simulate", response_model=Simulation)
async def simulate(
    world: TheMap, body: Annotated[SimulateRequest, examples(_ROLLED)], heavy: Heavy
) -> Response:
    """One route played many times, with delays, weather and supplies."""
    # The lane already has a thread for each core.
    return await heavy.json(lambda: monte_carlo.simulate(world, body, threads=1))


@router.post("/compare", response_model=Comparison)
async def compare_routes(
    world: TheMap, body: Annotated[CompareRequest, examples(_ROLLED)], heavy: Heavy
) -> Response:
    """The routes on offer, played under the same weather."""
    return await heavy.json(lambda: monte_carlo.compare(world, body, threads=1))


@router.post("/prep", response_model=Sheet, responses=files("text/html", "text/markdown", "text/csv", ZIP))
async def prepare_sheet(
    world: TheMap, body: Prep, query: Annotated[SheetQuery, Query()], heavy: Heavy
) -> Response:
    """The GM's session sheet: weather and encounters rolled ahead for each route."""
    if (format := query.format) == "json":
        return await heavy.json(lambda: prep(world, body))
    if format == "zip":
        return download(await heavy.run(lambda: zipped(sheet_files(world, body))), "sheet.zip", ZIP)
    return _file(await heavy.run(lambda: render_sheet(world, body, format)), "sheet", format)


@router.post("/handout", response_class=Response, responses=files("text/html", "text/markdown", ZIP))
async def prepare_handout(
    world: TheMap, body: Prep, query: Annotated[HandoutQuery, Query()], heavy: Heavy
) -> Response:
    """The same routes for the players, without the GM's secrets."""
    if (format := query.format) == "zip":
        return download(await heavy.run(lambda: zipped(handout_files(world, body))), "handout.zip", ZIP)
    return _file(await heavy.run(lambda: render_handout(world, body, format)), "handout", format)


def _file(text: str, name: str, format: str) -> Response:
    suffix, media_type = _FILES[format]
    return download(csv_bytes(text) if format == "csv" else text, f"{name}.{suffix}", media_type)
