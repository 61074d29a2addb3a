"""Unpacking and parsing foreign files within the limits."""

import html
import io
import json
import re
import zlib
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from overland.errors import FieldFault, OverlandError
from overland.limits import LIMITS
from overland.tomlfile import require_items_within

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff\u200b]")
NO_ENTITIES = "declares XML entities, which Overland does not read. Save it again from its own program."
OTHER_ENCODING = FieldFault(("encoding",), "The file's letters are not saved this way. Choose another.")


def unreadable(detail: str, *faults: FieldFault) -> OverlandError:
    """Where `detail` names an option of the command line, `faults` say the same for the upload's form."""
    return OverlandError("invalid_file", UNPRINTABLE.sub(" ", detail), faults=faults)


def refused(option: str, advice: str) -> OverlandError:
    return OverlandError("invalid_request", f"{option}: {advice}", faults=[FieldFault((option,), advice)])


def require_unpacked_within(size: int, label: str, limit: int = LIMITS.file_bytes) -> None:
    if size > limit:
        raise OverlandError(
            "too_large", f"{label} unpacks to more than the limit of {limit:,} bytes. Use a smaller map."
        )


def inflate(packed: bytes, label: str, limit: int = LIMITS.file_bytes) -> bytes:
    """Undo gzip or zlib."""
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        content = unpacker.decompress(packed, limit + 1)
    except zlib.error:
        raise unreadable(f"{label} is damaged: it cannot be decompressed.") from None
    require_unpacked_within(len(content), label, limit)
    if not unpacker.eof:
        raise unreadable(f"{label} is damaged: it is cut short. Save or download it again.")
    return content


def inflate_zstandard(packed: bytes, label: str, limit: int) -> bytes:
    import zstandard

    try:
        content = zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(limit + 1)
    except zstandard.ZstdError:
        raise unreadable(f"{label} is damaged: it cannot be decompressed.") from None
    require_unpacked_within(len(content), label, limit)
    return content


def text_of(content: bytes, label: str, encoding: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise OverlandError("invalid_request", f'"{encoding}" is not a text encoding. Try cp1252.') from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise unreadable(
            f"{label}, line {line}: this is not {encoding.upper()} text. Save it as UTF-8, or name its "
            "encoding: --encoding cp1252 for Excel's plain CSV, --encoding utf-16 for its Unicode text.",
            OTHER_ENCODING,
        ) from None


def plain_text(markup: str) -> str:
    """A note that was written in HTML, with a line for each paragraph."""
    text = re.sub(r"<[^<>]*>", "", re.sub(r"</(p|h\d|li|div|tr)>|<br ?/?>", "\n", markup, flags=re.I))
    return "\n".join(filter(None, map(str.strip, html.unescape(text).splitlines())))


def xml_of(content: bytes, label: str) -> Element:
    # A tag or an attribute costs several times what a comma between tiles does.
    marks = 2 * (content.count(b"<") + content.count(b"=")) + content.count(b",")
    require_items_within(marks, "pieces of markup", label)
    try:
        return ElementTree.fromstring(content.lstrip(b" \t\r\n"))
    except DefusedXmlException:
        raise unreadable(f"{label} {NO_ENTITIES}") from None
    except (ParseError, LookupError, ValueError) as error:
        raise unreadable(f"{label} is damaged: it is not whole XML ({error}).") from None


def json_of(content: bytes, label: str) -> Any:
    require_items_within(content.count(b"[") + content.count(b"{"), "brackets", label)
    try:
        return json.loads(content)
    except RecursionError:
        raise unreadable(f"{label} is damaged: its brackets nest too deeply.") from None
    except ValueError as error:
        raise unreadable(f"{label} is damaged: it is not whole JSON ({error}).") from None
