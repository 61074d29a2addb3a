"""CSV that a spreadsheet opens as it was meant: accents intact, and text as text."""

import csv
import io
import re
from collections.abc import Iterable

NEEDS_GUARD = re.compile(r"'*\s*(?:[=+\-@]|\[[a-z ]+\]$)", re.I)
"""Text that would be taken for a formula or a sheet's heading, without an apostrophe before it."""
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(_guarded, row) for row in rows)
    return out.getvalue()


def csv_bytes(text: str) -> bytes:
    """Without the byte-order mark, Excel garbles accents."""
    return text.encode("utf-8-sig")


def xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def _guarded(value: object) -> object:
    if not isinstance(value, str):
        return value
    return f"'{text}" if NEEDS_GUARD.match(text := xml_safe(value)) else text
