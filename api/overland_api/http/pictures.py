"""What the calls that draw a picture share."""

from enum import IntEnum
from threading import Condition

from cachetools import LRUCache, cached
from fastapi import Response
from pydantic import Field

from overland.maps.atlas import Atlas
from overland.models import Model
from overland.present.drawing.own_picture import drawn_picture, picture_part
from overland.present.drawing.picture import LARGEST, SMALLEST, Format
from overland_api.http.dependencies import files

_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml"}
PICTURES = files(*_MEDIA_TYPES.values())
OWN_PICTURE = files("image/jpeg")
_BYTES_KEPT = 96 * 2**20


class FormatQuery(Model):
    format: Format = "png"


class PictureQuery(FormatQuery):
    size: int = Field(1800, ge=SMALLEST, le=LARGEST)
    """The most pixels that the map's longer side may take."""


class OwnPictureSize(IntEnum):
    """There are few, so that each is made only once."""

    SMALL, MIDDLING, LARGE = 2048, 4096, 8192


class OwnPictureQuery(Model):
    size: OwnPictureSize = OwnPictureSize.SMALL
    """The most pixels that its longer side may take."""


def picture(content: bytes, query: FormatQuery) -> Response:
    return Response(content, media_type=_MEDIA_TYPES[query.format])


def own_picture(atlas: Atlas, query: OwnPictureQuery) -> Response:
    drawn = drawn_picture(atlas)
    return Response(_shrunk(drawn and drawn.version, query.size, atlas), media_type="image/jpeg")


@cached(LRUCache(_BYTES_KEPT, len), key=lambda version, size, _: (version, size), condition=Condition())
def _shrunk(version: str | None, size: int, atlas: Atlas) -> bytes:
    return picture_part(atlas, None, (size, size))
