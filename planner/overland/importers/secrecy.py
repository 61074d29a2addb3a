"""The words by which other programs' files keep something from the players."""

import re
from collections.abc import Mapping

from overland.names import fold

HIDDEN_KEY = r"(is ?)?(hidden|secret|concealed|[gd]m ?only|undiscovered)( (place|location|from players))?"
KNOWN_KEY = (
    r"(is ?)?(players? )?(known|visible|visibility|revealed|discovered|public|shown)"
    r"( (to|by) (the )?(players?|party|pcs))?"
)
_SECRET = re.compile(r"\b(hidden|secrets?|[gd]m(only)?|spoilers?)\b")


def says_secret(label: str) -> bool:
    """For the name of a layer, a sheet or a kind of thing. A place called Hidden Valley is no secret."""
    return _SECRET.search(fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:200]))) is not None


def is_marked_secret(name: str) -> bool:
    """For a name such as "Old mine (secret)"."""
    return re.search(rf"[(\[]({HIDDEN_KEY}|[gd]m)[)\]]", fold(name)) is not None


def is_hidden_by(properties: Mapping[str, object]) -> bool:
    """Whether one of these, by their folded names, says that a thing is hidden or that it is not known."""
    return any(
        (re.fullmatch(HIDDEN_KEY, name) and fold(str(value)) in ("true", "yes", "y", "1"))
        or (re.fullmatch(KNOWN_KEY, name) and re.fullmatch(f"false|no?|0|{HIDDEN_KEY}", fold(str(value))))
        for name, value in properties.items()
    )
