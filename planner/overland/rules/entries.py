"""What an entry's text can ask for: dice, as in "2d4 wolves", and other tables, as in "[[treasure]]"."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from overland.names import fold
from overland.rules.notation import throw_of

_DIE = r"(?:[1-9]\d?[dD]|d)(?:[1-9]\d{0,2}|%)"
# Dice in quotation marks, or after the word "roll", are for the GM to roll when the time comes.
DICE_IN_TEXT = re.compile(
    rf"(?<![\w\"“+])(?<![Rr]oll )(?<![Rr]oll a )(?P<dice>{_DIE}(?: ?\+ ?{_DIE}){{0,9}}"
    r"(?:(?: ?\+ ?|-)\d{1,3}(?![\w%]))?)"
    r"(?: ?[x*\N{MULTIPLICATION SIGN}] ?(?P<times>\d{1,3}(?:,000)+|\d{1,6}))?(?!\w)"
)
TABLE_IN_TEXT = re.compile(r"\[\[([^\[\]]{1,200})\]\]")


def with_dice_rolled(entry: str, roll: Callable[[int], int]) -> str:
    """`roll` gives a face for a die of so many sides."""

    def rolled(found: re.Match[str]) -> str:
        throw = throw_of(found["dice"])
        total = max(0, throw.total([roll(sides) for sides in throw.sides]))
        return f"{total * int((found['times'] or '1').replace(',', '')):,}"

    return DICE_IN_TEXT.sub(rolled, entry)


def tells(entry: str, told: str) -> bool:
    """Whether `told` is this entry with numbers for its dice."""
    return entry == told or bool((pattern := _pattern_of(entry)) and pattern.fullmatch(told))


@lru_cache(maxsize=4096)
def _pattern_of(entry: str) -> re.Pattern[str] | None:
    words = DICE_IN_TEXT.split(entry)[:: DICE_IN_TEXT.groups + 1]
    return re.compile(r"\d++(?:,\d{3})*+".join(map(re.escape, words))) if len(words) > 1 else None


def table_called(name: str, tables: Iterable[str]) -> str | None:
    return next((table for table in tables if fold(table) == fold(name)), None)


def tables_in(entry: str, tables: Iterable[str]) -> list[str]:
    return [table for name in TABLE_IN_TEXT.findall(entry) if (table := table_called(name, tables))]
