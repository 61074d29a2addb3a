"""What an entry's text can ask for: dice, as in "2d4 wolves", and other tables, as in "[[treasure]]"."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from overland.names import fold
from overland.rules.notation import throw_of
from overland.words import singular

_DIE = r"(?:[1-9]\d?[dD]|d)(?:[1-9]\d{0,2}|%)"
# Dice in quotation marks, or after the word "roll", are for the GM to roll when the time comes.
DICE_IN_TEXT = re.compile(
    rf"(?<![\w\"“+])(?<![Rr]oll )(?<![Rr]oll a )(?P<dice>{_DIE}(?: ?\+ ?{_DIE}){{0,9}}"
    r"(?:(?: ?\+ ?|-)\d{1,3}(?![\w%]))?)"
    r"(?: ?[x*\N{MULTIPLICATION SIGN}] ?(?P<times>\d{1,3}(?:,000)+|\d{1,6}))?(?!\w)"
)
TABLE_IN_TEXT = re.compile(r"\[\[([^\[\]]{1,200})\]\]")
# What is counted is among the next few words, before any that starts another phrase.
_COUNTED = re.compile(
    r"(?: (?!(?:an?|and|are|at|by|for|from|ha[sv]e?|in|its|of|on|or|that|the|to|was|which|who|with)\b)"
    r"[^\W\d][\w-]*+(?!['\N{RIGHT SINGLE QUOTATION MARK}])){1,3}",
    re.IGNORECASE,
)
_WORD = re.compile(r"[\w-]+")
_VERBS = {"are": "is", "were": "was", "have": "has"}
_VERB = re.compile(rf"^ ({'|'.join(_VERBS)})\b")


def with_dice_rolled(entry: str, roll: Callable[[int], int]) -> str:
    """`roll` gives a face for a die of so many sides."""

    told, *parts = DICE_IN_TEXT.split(entry)
    for dice, times, words in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        throw = throw_of(dice)
        total = max(0, throw.total([roll(sides) for sides in throw.sides]))
        total *= int((times or "1").replace(",", ""))
        told += f"{total:,}{_of_one(words) if total == 1 else words}"
    return told


def _of_one(words: str) -> str:
    """The words that follow a number, made to follow 1: " giant rats are here" is " giant rat is here"."""
    counted = _COUNTED.match(words)
    for word in _WORD.finditer(counted[0] if counted else ""):
        if (one := singular(word[0])) != word[0]:
            rest = _VERB.sub(lambda verb: f" {_VERBS[verb[1]]}", words[word.end() :])
            return words[: word.start()] + one + rest
    return words


def tells(entry: str, told: str) -> bool:
    """Whether `told` is this entry with numbers for its dice."""
    return entry == told or bool((pattern := _pattern_of(entry)) and pattern.fullmatch(told))


@lru_cache(maxsize=4096)
def _pattern_of(entry: str) -> re.Pattern[str] | None:
    first, *words = DICE_IN_TEXT.split(entry)[:: DICE_IN_TEXT.groups + 1]
    either = (
        rf"(?:\d++(?:,\d{{3}})*+{re.escape(it)}" + f"|1{re.escape(_of_one(it))}" * (_of_one(it) != it) + ")"
        for it in words
    )
    return re.compile(re.escape(first) + "".join(either)) if words else None


def table_called(name: str, tables: Iterable[str]) -> str | None:
    return next((table for table in tables if fold(table) == fold(name)), None)


def tables_in(entry: str, tables: Iterable[str]) -> list[str]:
    return [table for name in TABLE_IN_TEXT.findall(entry) if (table := table_called(name, tables))]
