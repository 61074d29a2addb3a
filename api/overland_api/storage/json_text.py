"""Reading JSON from outside, within the limits."""

from typing import Any

import orjson

from overland.errors import Code, OverlandError
from overland.limits import LIMITS, require_within

# A value takes about a hundred bytes once parsed, and as little as two in the text.
_MOST_VALUES = 4 * LIMITS.path_tiles


def parse_json(content: bytes | str, what: str, code: Code = "invalid_request") -> Any:
    content = content.encode(errors="replace") if isinstance(content, str) else content
    values = sum(map(content.count, (b",", b"[", b"{")))
    require_within(values, _MOST_VALUES, "JSON values", "Send less at once.")
    too_deep = OverlandError("too_large", f"{what} nests more than {LIMITS.nesting} levels deep.")
    try:
        data = orjson.loads(content.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg:
            raise too_deep from None
        raise OverlandError(code, f"{what} is not valid JSON: {error}.") from None
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(LIMITS.nesting):
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [child for children in inside for child in children if isinstance(child, dict | list)]
    if level:
        raise too_deep
    return data
