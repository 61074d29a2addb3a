"""Every refusal that Overland makes, with its stable code."""

from collections.abc import Sequence
from typing import Literal

Code = Literal[
    "invalid_request",
    "invalid_map",
    "invalid_ruleset",
    "invalid_file",
    "unauthorized",
    "forbidden",
    "unknown_map",
    "unknown_ruleset",
    "unknown_place",
    "unknown_route",
    "not_found",
    "method_not_allowed",
    "conflict",
    "no_route",
    "search_exhausted",
    "too_large",
    "too_many_requests",
    "busy",
]


class OverlandError(Exception):
    """A refusal. `code` is stable; `detail` says what to change; `suggestions` are close names."""

    def __init__(self, code: Code, detail: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(code, detail, suggestions)
        self.code: Code = code
        self.detail = detail
        self.suggestions = list(suggestions)

    def __str__(self) -> str:
        return self.detail
