"""What the calls that draw a picture share."""

from fastapi import Response
from pydantic import Field

from overland.models import Model
from overland.present.drawing.picture import LARGEST, SMALLEST, Format
from overland_api.http.dependencies import files

_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml"}
PICTURES = files(*_MEDIA_TYPES.values())


class FormatQuery(Model):
    format: Format = "png"


class PictureQuery(FormatQuery):
    size: int = Field(1800, ge=SMALLEST, le=LARGEST)
    """The most pixels that the map's longer side may take."""


def picture(content: bytes, query: FormatQuery) -> Response:
    return Response(content, media_type=_MEDIA_TYPES[query.format])
