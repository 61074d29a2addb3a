"""The address at which players open a link."""

from fastapi import Request

from overland.models import Model
from overland_api.http.settings import Settings, is_local_url


class Share(Model):
    link: str
    """What opens it in the calls under /v1/players."""
    url: str
    local_only: bool
    """Whether only the server's own machine can open it."""


def share_of(settings: Settings, request: Request, link: str) -> Share:
    # The address by which the GM came works for players too, unless it is this machine's name for itself.
    base = str(request.base_url).rstrip("/")
    if settings.public_url or (is_local_url(base) and not settings.is_private):
        base = settings.addresses()[0]
    # After the #, it stays out of logs and Referer headers.
    return Share(link=link, url=f"{base}/play#{link}", local_only=is_local_url(base))
