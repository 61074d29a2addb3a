"""Every refusal that Overland makes, with its stable code."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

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
    "in_use",
    "no_route",
    "search_exhausted",
    "too_large",
    "too_many_requests",
    "busy",
]


class FieldFault(NamedTuple):
    """One fault for a form to show: the keys that lead to the value, and a sentence that names no key."""

    at: tuple[int | str, ...]
    text: str


class OverlandError(Exception):
    """A refusal. `code` is stable; `detail` says what to change; `suggestions` are close names.

    `faults` say the same as `detail` value by value, where the refusal is about particular values.
    With `no_route`, `suggestions` are the transport with which there is one.
    """

    def __init__(
        self, code: Code, detail: str, suggestions: Sequence[str] = (), faults: Sequence[FieldFault] = ()
    ) -> None:
        super().__init__(code, detail, suggestions, faults)
        self.code: Code = code
        self.detail = detail
        self.suggestions = list(suggestions)
        self.faults = list(faults)

    def __str__(self) -> str:
        return self.detail


@contextmanager
def located(*at: int | str, saying: str | None = None) -> Iterator[None]:
    """Mark any refusal in the block as a fault of the value at these keys. Blocks may nest.

    `saying` is what a form shows in place of a detail that names a key or a flag.
    """
    try:
        yield
    except OverlandError as error:
        faults = error.faults or [FieldFault((), saying or error.detail)]
        error.faults = [FieldFault((*at, *inner), text) for inner, text in faults]
        raise
