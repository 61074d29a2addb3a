"""The sums and skill tests of a procedure, worked out for one party at one place and time."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from overland.errors import OverlandError
from overland.rules.modifiers import Facts
from overland.rules.schema.numbers import exact
from overland.rules.schema.procedure import SkillTest, Sum

_MOST = 10**6


class TestOdds(NamedTuple):
    success: float
    failure: float
    """Fumbles included."""
    fumble: float


def total(profile: Sum, facts: Facts) -> Fraction:
    result = Fraction(0)
    for term in profile if isinstance(profile, list) else [profile]:
        if not isinstance(term, str):
            result += term if isinstance(term, int) else exact(term)
        elif isinstance(value := facts.get(term.removeprefix("-")) or 0, int | Fraction):
            result += -value if term.startswith("-") else value
        else:
            raise OverlandError(
                "invalid_ruleset", f"procedure: {term} is not a number, so it cannot be added."
            )
    return result


def amount(profile: Sum, facts: Facts, most: int = _MOST, what: str = "a figure") -> Fraction:
    if (result := max(total(profile, facts), Fraction(0))) > most:
        raise OverlandError(
            "invalid_ruleset", f"In the procedure, {what} is {profile}. Keep it to {most:,} or less."
        )
    return result


def odds_of(test: SkillTest, facts: Facts) -> TestOdds:
    if test.chance is not None:
        chance = float(amount(test.chance, facts, 1, f"the chance of {test.name}"))
        return TestOdds(chance, 1 - chance, 0.0)
    die, extra, fumbles = (
        int(amount(profile, facts, 100, f"a die or range of {test.name}"))
        for profile in (test.die, test.extra_die, test.fumble_range)
    )
    needed, testers = (
        total(test.dc, facts) - total(test.bonus, facts),
        int(amount(test.testers, facts, 500, f"the testers of {test.name}")),
    )
    fumbles = max(1, fumbles) if test.fumble_range else 0
    return _dice_odds(max(1, die), extra, math.ceil(needed), max(1, testers), test.needs, fumbles)


@lru_cache(maxsize=4096)
def _dice_odds(die: int, extra: int, needed: int, testers: int, needs: str, fumbles: int) -> TestOdds:
    extras = range(1, extra + 1) if extra else range(1)
    fumbles = min(fumbles, die - 1)
    faces = range(fumbles + 1, die if fumbles else die + 1)
    plain = sum(face + more < needed for face in faces for more in extras) / (die * len(extras))
    fails = plain + fumbles / die
    too_few = range({"one": 1, "half": (testers + 1) // 2, "all": testers}[needs])

    def failing(with_faces: float) -> float:
        return sum(math.comb(testers, n) * (1 - fails) ** n * with_faces ** (testers - n) for n in too_few)

    return TestOdds(1 - failing(fails), failing(fails), failing(fails) - failing(plain))


def prompt_of(test: SkillTest, facts: Facts, fumble: str) -> str:
    if test.chance is not None:
        return test.name
    fumbles = int(total(test.fumble_range, facts))
    return (
        f"{test.name}, DC {float(total(test.dc, facts)):g}"
        + (f", {fumble} on 1-{fumbles}" if fumbles > 1 else "")
        + (f", {test.needs} must pass" if test.needs != "one" else "")
    )
