"""Completes the OpenAPI document with what holds for every call: errors, and who may make it."""

from typing import Any

from overland_api.http.access import PLAYERS, needs_gm
from overland_api.http.problems import MEDIA_TYPE, Problem

_MEANINGS = {
    401: "The GM's token is needed.",
    403: "The call came from another web site.",
    404: "There is no such map, ruleset, document or link.",
    409: "It was changed meanwhile, is closed, or is in use.",
    413: "Something is past a limit that /v1/status states.",
    422: "The request cannot be answered as it stands. `detail` says what to change.",
    429: "This link is being used too much.",
    503: "The server is starting, or busy.",
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


def complete(document: dict[str, Any]) -> None:
    components = document.setdefault("components", {})
    schemas = components.setdefault("schemas", {})
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
    schemas.update(problem.pop("$defs"), Problem=problem)
    components["securitySchemes"] = {
        "token": {
            "type": "http",
            "scheme": "bearer",
            "description": "Printed by `overland serve`. Not needed while it listens on 127.0.0.1 only.",
        }
    }
    components["responses"] = {str(status): _response(status) for status in _MEANINGS}
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            operation["security"] = [{"token": []}, {}] if needs_gm(path) else []
            for status in _statuses(path, method):
                operation["responses"][str(status)] = {"$ref": f"#/components/responses/{status}"}


def _statuses(path: str, method: str) -> list[int]:
    if not needs_gm(path) and not path.startswith(PLAYERS):
        return [503]
    callers = [401, 403] if needs_gm(path) else [429]
    return sorted([*callers, 404, 413, 422, 503, *([] if method == "get" and needs_gm(path) else [409])])


def _response(status: int) -> dict[str, Any]:
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    headers = {"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {}
    return {"description": _MEANINGS[status], "content": content, **headers}
