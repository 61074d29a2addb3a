"""A whole campaign, out as one file and in again."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from overland.models import Model
from overland_api.http.dependencies import Heavy, TheMaps, TheStore, download, files, upload
from overland_api.storage import campaign
from overland_api.storage.campaign import CampaignCheck, CampaignImport

router = APIRouter(prefix="/v1/campaign", tags=["campaign"])


class CampaignQuery(Model):
    replace: bool = False
    """Overwrite what has the same id and differs."""


@router.get("", response_class=Response, responses=files("application/json"))
async def export_campaign(store: TheStore, maps: TheMaps, heavy: Heavy) -> Response:
    """The maps, parties, offers, votes and journeys, with their players' links.

    What is damaged or cannot be read is left out, and named in the file's `warnings`.
    """
    content, _ = await heavy.run(lambda: campaign.export_campaign(store, maps))
    return download(content, "campaign.json", "application/json")


@router.get("/check", response_model=CampaignCheck)
async def check_campaign(store: TheStore, maps: TheMaps, heavy: Heavy) -> Response:
    """What is damaged or cannot be read, and so would be left out of a backup."""
    return await heavy.json(lambda: campaign.check_campaign(store, maps))


@router.post("", response_model=CampaignImport, openapi_extra=upload("An exported campaign."))
async def import_campaign(
    request: Request, query: Annotated[CampaignQuery, Query()], store: TheStore, maps: TheMaps, heavy: Heavy
) -> Response:
    """Add all of an exported campaign, or none of it."""
    content = await request.body()
    return await heavy.json(lambda: campaign.import_campaign(store, maps, content, replace=query.replace))
