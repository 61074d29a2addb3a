"""Names as people type them: in any letter case, with or without accents, sometimes misspelt."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from overland.errors import Code, OverlandError

_MOST_LISTED = 14


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    plain = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return " ".join(plain.replace("_", " ").replace("-", " ").split())


def close_names(name: str, known: Iterable[str]) -> list[str]:
    from rapidfuzz import process

    matches = process.extract(name[:200], list(known), processor=fold, limit=3, score_cutoff=68)
    return [match[0] for match in matches]


def not_among(name: str, known: Iterable[str], what: str) -> str:
    """A sentence that says a name is unknown, and what to write instead."""
    names = list(known)
    problem = f'There is no {what} called "{name[:200]}".'
    if close := close_names(name, names):
        return f"{problem} Did you mean {either(close)}?"
    if not names:
        return f"{problem} There are none to choose from."
    more = f", and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"{problem} Choose from: {', '.join(names[:_MOST_LISTED])}{more}."


def pick(name: str, known: Iterable[str], what: str, code: Code = "invalid_request") -> str:
    """The known name that `name` spells, or a refusal with suggestions."""
    names = list(known)
    if name in names:
        return name
    wanted = fold(name)
    for candidate in names:
        if fold(candidate) == wanted:
            return candidate
    raise OverlandError(code, not_among(name, names, what), close_names(name, names))


def either(words: Iterable[str], joiner: str = "or") -> str:
    """Words as a list in a sentence: "a, b or c"."""
    *rest, last = words
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def file_stem(name: str) -> str:
    """A name as one that any system takes for a file, and that needs no escaping in an address."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(name)))[:60].strip("-") or "map"
