"""Dice as people write them, and the exact number of ways to throw each total."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

HIGHEST_TOTAL = 1_000
MOST_DICE = 20
_DIE = r"\d{0,3}d(?:\d{1,4}|%)"
NOTATION = rf"{_DIE}(?: ?\+ ?{_DIE}){{0,9}}(?: ?[-+] ?\d{{1,3}}(?![\dd]))?"
"""A pattern for 2d6, d8+d12, d% and 1d4+1."""
_PERCENTILE = {"%": 100, "00": 100}
# These are read as digits: the first die gives the tens, and the second the units.
_DIGIT_DICE = {"d44": 4, "d66": 6, "d88": 8}


_AMOUNT = re.compile(r"(-?)([1-9]\d?)?d([1-9]\d{0,2})([-+]\d{1,4})?(?:[x*\N{MULTIPLICATION SIGN}](\d{1,4}))?")


class DiceAmount(NamedTuple):
    """(`dice` d `sides` + `plus`) x `times`. It is a loss if `times` is negative."""

    dice: int
    sides: int
    plus: int
    times: int


def dice_in(term: object) -> DiceAmount | None:
    """
    >>> dice_in("-2d4+1 x 3")
    DiceAmount(dice=2, sides=4, plus=1, times=-3)
    """
    if not isinstance(term, str) or not (found := _AMOUNT.fullmatch("".join(term.lower().split()))):
        return None
    sign, dice, sides, plus, times = found.groups()
    return DiceAmount(int(dice or 1), int(sides), int(plus or 0), int(f"{sign}{times or 1}"))


@dataclass(frozen=True)
class Throw:
    """Some dice, thrown together and added up."""

    dice: tuple[tuple[int, int], ...]
    """Each die's sides, and what its face is multiplied by."""
    plus: int = 0

    @property
    def sides(self) -> list[int]:
        return [sides for sides, _ in self.dice]

    @property
    def lowest(self) -> int:
        return self.total([1] * len(self.dice))

    @property
    def highest(self) -> int:
        return self.total(self.sides)

    def total(self, faces: list[int]) -> int:
        return self.plus + sum(face * times for face, (_, times) in zip(faces, self.dice, strict=True))

    @cached_property
    def ways(self) -> dict[int, int]:
        """For each total that can come up, in rising order, how many of the equally likely throws give it."""
        ways = Counter({self.plus: 1})
        for sides, times in self.dice:
            before, ways = ways, Counter()
            for total, count in before.items():
                for face in range(1, sides + 1):
                    ways[total + face * times] += count
        return dict(sorted(ways.items()))

    @cached_property
    def outcomes(self) -> int:
        return sum(self.ways.values())

    @property
    def formula(self) -> str:
        """With every count and product written out, as dice rollers take it: 1d8+1d12, or 1d6*10+1d6."""
        terms = [
            f"{len(list(like))}d{sides}{f'*{times}' * (times > 1)}"
            for (sides, times), like in groupby(self.dice)
        ]
        return "+".join(terms) + f"{self.plus:+}" * bool(self.plus)

    def __str__(self) -> str:
        if self.dice[0][1] > 1:
            return f"d{self.sides[0]}{self.sides[1]}"
        return re.sub(r"\b1d", "d", self.formula)


@lru_cache(maxsize=256)
def one_die(sides: int) -> Throw:
    return Throw(((sides, 1),))


@lru_cache(maxsize=1024)
def throw_of(notation: str) -> Throw:
    """Raises ValueError, with words that follow the name of a key."""
    text = "".join(notation.lower().split())
    if digit_die := _DIGIT_DICE.get(text.removeprefix("1")):
        return Throw(((digit_die, 10), (digit_die, 1)))
    if not re.fullmatch(NOTATION, text):
        raise ValueError("should be dice such as d6, 2d6, d100 or d8+d12")
    terms = [
        (int(count or 1), _PERCENTILE.get(sides) or int(sides))
        for count, sides in re.findall(r"(\d*)d(\d+|%)", text)
    ]
    if not all(count and sides for count, sides in terms):
        raise ValueError("should have at least one die, with at least one side")
    plus = re.search(r"[-+]\d+$", text)
    dice = tuple((sides, 1) for count, sides in terms for _ in range(count))
    return Throw(dice, int(plus[0]) if plus else 0)


def table_throw(notation: str) -> Throw:
    """As `throw_of`, within the limits of a table."""
    throw = throw_of(notation)
    if len(throw.dice) > MOST_DICE or throw.lowest < 0 or throw.highest - min(throw.plus, 0) > HIGHEST_TOTAL:
        raise ValueError(f"should be at most {MOST_DICE} dice, with totals from 0 to {HIGHEST_TOTAL:,}")
    return throw
