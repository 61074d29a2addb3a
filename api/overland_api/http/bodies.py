"""Reads each request's body within the limits, before any handler sees it."""

import re

import anyio
from starlette.datastructures import Headers, QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from overland.errors import OverlandError
from overland.importers import most_bytes
from overland.limits import LIMITS, require_within
from overland.models import Location, key_of
from overland_api.http.access import needs_gm
from overland_api.http.problems import problem
from overland_api.storage.json_text import parse_json

_UPLOADS = {
    "/v1/imports": LIMITS.file_bytes,
    "/v1/pictures": LIMITS.own_picture_bytes,
    "/v1/campaign": LIMITS.campaign_bytes,
}
_WHOLE_MAPS = re.compile(r"/v1/maps/[^/]+/file")
_TABLE_UPLOADS = re.compile(r"/v1/maps/[^/]+/tables/imports")
_HOLDERS_OF_FROM = ("rival", "trip", "file", "links", "routes")
_LARGE_BODIES_AT_ONCE = 3
_PATIENCE_SECONDS = 30


class Bodies:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._large = app, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] not in ("POST", "PUT"):
            return await self._app(scope, receive, send)
        path, headers = scope["path"], Headers(scope=scope)
        is_upload = path in _UPLOADS or _TABLE_UPLOADS.fullmatch(path)
        filename = QueryParams(scope["query_string"]).get("filename", "")
        limit = most_bytes(filename) if path == "/v1/imports" else _most_bytes(path)
        declared = int(headers.get("content-length", limit))
        is_large = min(declared, limit) > LIMITS.body_bytes
        self._large += is_large
        try:
            try:
                _require_size(declared, limit)
                if is_large and self._large > _LARGE_BODIES_AT_ONCE:
                    raise OverlandError("busy", "Other large files are being read. Try again in a moment.")
                body = await _read(Request(scope, receive), limit)
                if body and not is_upload:
                    await _require_json(body, headers)
            except OverlandError as error:
                return await problem(error)(scope, receive, send)
            except ClientDisconnect:
                return None
            unread: list[Message] = [{"type": "http.request", "body": body}]

            async def replay() -> Message:
                return unread.pop() if unread else await receive()

            return await self._app(scope, replay, send)
        finally:
            self._large -= is_large


def _most_bytes(path: str) -> int:
    if path in _UPLOADS or _WHOLE_MAPS.fullmatch(path) or _TABLE_UPLOADS.fullmatch(path):
        return _UPLOADS.get(path, LIMITS.file_bytes)
    return LIMITS.body_bytes if needs_gm(path) else LIMITS.player_body_bytes


def _require_size(size: int, limit: int) -> None:
    require_within(size, limit, "bytes in the request", "Send less.")


async def _read(request: Request, limit: int) -> bytes:
    body = bytearray()
    with anyio.move_on_after(_PATIENCE_SECONDS) as waiting:
        async for chunk in request.stream():
            body += chunk
            _require_size(len(body), limit)
            waiting.deadline = anyio.current_time() + _PATIENCE_SECONDS
        return bytes(body)
    raise OverlandError("invalid_request", "The request stopped part-way. Send it again.")


async def _require_json(body: bytes, headers: Headers) -> None:
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise OverlandError("invalid_request", "Send JSON, with the header Content-Type: application/json.")
    # Stricter than the parser that comes next, which takes NaN, half characters and any depth.
    if len(body) > LIMITS.body_bytes:
        data = await anyio.to_thread.run_sync(parse_json, body, "The body")
    else:
        data = parse_json(body, "The body")
    _refuse_origin(data)


def _refuse_origin(data: object, at: Location = ()) -> None:
    """The models take `origin` for Python's sake, where `from` is a reserved word."""
    if isinstance(data, dict):
        if "origin" in data:
            raise OverlandError(
                "invalid_request", f'{key_of((*at, "origin"))}: is not a known key; write "from".'
            )
        for key in _HOLDERS_OF_FROM:
            _refuse_origin(data.get(key), (*at, key))
    elif isinstance(data, list):
        for index, item in enumerate(data):
            _refuse_origin(item, (*at, index))
