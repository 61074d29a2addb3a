"""The GM's own pictures of maps."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from overland.models import Model, Name
from overland_api.http.dependencies import Heavy, TheMaps, upload

router = APIRouter(prefix="/v1", tags=["maps"])


class PictureUpload(Model):
    name: Name = "picture"
    """The file's name."""


class StoredPicture(Model):
    file: str
    """What to call it in a map's `[picture]`."""
    width: int
    height: int


@router.post("/pictures", response_model=StoredPicture, openapi_extra=upload("A JPG, PNG or WebP."))
async def add_picture(
    request: Request, query: Annotated[PictureUpload, Query()], maps: TheMaps, heavy: Heavy
) -> Response:
    """Store a picture for a map to lie over."""
    content = await request.body()

    def stored() -> StoredPicture:
        name = maps.pictures.add(content, query.name)
        width, height = maps.pictures.file(name).size()
        return StoredPicture(file=name, width=width, height=height)

    return await heavy.json(stored)
