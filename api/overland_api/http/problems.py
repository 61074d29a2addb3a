"""Every error as application/problem+json (RFC 9457)."""

import json
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Literal

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from overland.errors import Code, FieldFault, OverlandError
from overland.models import Model, refusal

MEDIA_TYPE = "application/problem+json"
_STATUSES: dict[str, int] = {
    "unauthorized": 401,
    "forbidden": 403,
    "unknown_map": 404,
    "unknown_ruleset": 404,
    "not_found": 404,
    "method_not_allowed": 405,
    "conflict": 409,
    "in_use": 409,
    "too_large": 413,
    "too_many_requests": 429,
    "internal_error": 500,
    "busy": 503,
}


class ProblemFault(Model):
    at: list[str | int]
    """The keys, and places in lists from 0, that lead to the value in the request or in the map file."""
    text: str
    """A sentence to show beside that value's field."""


class Problem(Model):
    type: str
    title: str
    status: int
    code: Code | Literal["internal_error"]
    """Stable, for programs."""
    detail: str
    """What to change, for people."""
    suggestions: list[str]
    """Names that are close to a misspelt one."""
    faults: list[ProblemFault]
    """The same as `detail`, value by value. Empty if the refusal is about no value in particular."""


class RetryLater(OverlandError):
    def __init__(self, code: Code, detail: str, seconds: int) -> None:
        super().__init__(code, detail)
        self.seconds = seconds


def problem(error: OverlandError, headers: Mapping[str, str] | None = None) -> Response:
    extra = dict(headers or {})
    if error.code in ("busy", "too_many_requests"):
        extra["Retry-After"] = str(error.seconds if isinstance(error, RetryLater) else 2)
    if error.code == "unauthorized":
        extra["WWW-Authenticate"] = "Bearer"
    return _reply(error.code, error.detail, extra, error.suggestions, error.faults)


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(OverlandError)
    async def refused(request: Request, error: OverlandError) -> Response:
        return problem(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        faults = error.errors()
        source = faults[0]["loc"][0]
        data = {"body": error.body, "query": dict(request.query_params), "path": request.path_params}.get(
            source
        )
        own = [{**fault, "loc": fault["loc"][1:]} for fault in faults if fault["loc"][0] == source]
        if source == "body" and not isinstance(data, dict):
            return problem(OverlandError("invalid_request", "The body should be a JSON object."))
        return problem(refusal(own, data))

    @app.exception_handler(HTTPException)
    async def unserved(request: Request, error: HTTPException) -> Response:
        if error.status_code == 405:
            allowed = ", ".join(_methods_for(request)) or (error.headers or {}).get("Allow", "GET")
            detail = f"This address takes {allowed}, not {request.method[:20]}."
            return problem(OverlandError("method_not_allowed", detail), {"Allow": allowed})
        if error.status_code == 404:
            return problem(OverlandError("not_found", "Nothing is served here. /openapi.json lists what is."))
        return problem(OverlandError("invalid_request", error.detail))

    @app.exception_handler(MemoryError)
    async def out_of_memory(request: Request, error: MemoryError) -> Response:
        return problem(OverlandError("busy", "The server ran out of memory. Try again, or ask for less."))

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> Response:
        return _reply("internal_error", "This is a fault in Overland. The server's log has the details.", {})


def _methods_for(request: Request) -> list[str]:
    """The router knows only the first handler that matched, and an address may have several."""
    parts = request.url.path.split("/")
    for template, operations in request.app.openapi()["paths"].items():
        wanted = template.split("/")
        if len(wanted) == len(parts) and all(w == p or "{" in w for w, p in zip(wanted, parts, strict=True)):
            return [method.upper() for method in operations]
    return []


def _reply(
    code: str,
    detail: str,
    headers: Mapping[str, str],
    suggestions: Sequence[str] = (),
    faults: Sequence[FieldFault] = (),
) -> Response:
    status = _STATUSES.get(code, 422)
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "code": code}
    fields = [fault._asdict() for fault in faults]
    content = {**body, "detail": detail, "suggestions": suggestions, "faults": fields}
    # A refusal may quote half a character, which orjson will not write.
    text = json.dumps(content, ensure_ascii=False).encode(errors="replace")
    return Response(text, status, headers, MEDIA_TYPE)
