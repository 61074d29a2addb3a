"""Whether the server can plan, and its limits."""

from dataclasses import asdict

from fastapi import APIRouter, Request

from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.models import Model
from overland_api.http.dependencies import TheService

router = APIRouter(prefix="/v1", tags=["status"])


class Status(Model):
    version: str
    limits: dict[str, int]


@router.get("/status")
async def get_status(request: Request, service: TheService) -> Status:
    """200 once the server can plan."""
    if not service.ready.is_set():
        raise OverlandError("busy", "Overland is preparing its search. A first start takes up to a minute.")
    return Status(version=request.app.version, limits=asdict(LIMITS))
