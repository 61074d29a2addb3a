"""A ruleset's `[procedure]`, made ready to answer for one party at one place and time."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from overland.costs.cost_model import CostModel
from overland.errors import OverlandError
from overland.names import pick
from overland.rules.attributes import DAY
from overland.rules.modifiers import Condition, Facts
from overland.rules.procedure import Case, Event, Procedure, SkillTest, Sum, attributes_in, parts_of
from overland.rules.rulebook import Check
from overland.rules.schema import exact

Per = Literal["step", "day", "camp"]
_MOST = 10**6


@dataclass(frozen=True)
class Due:
    """An event that applies here, with what it does if it happens."""

    name: str
    text: str
    chance: float
    prompt: str | None
    """The test as the players roll it."""
    count: float
    takes_hours: Fraction
    hours: Fraction
    days: Fraction
    rations: float
    fuel: int
    exhaustion: int


class TestOdds(NamedTuple):
    success: float
    failure: float
    """CRITFAILs included."""
    critfail: float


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
        for profile in (test.die, test.extra_die, test.critfail_range)
    )
    needed, testers = (
        total(test.dc, facts) - total(test.bonus, facts),
        int(amount(test.testers, facts, 500, f"the testers of {test.name}")),
    )
    fumbles = max(1, fumbles) if test.critfail_range else 0
    return _dice_odds(max(1, die), extra, math.ceil(needed), max(1, testers), test.needs, fumbles)


@lru_cache(maxsize=4096)
def _dice_odds(die: int, extra: int, needed: int, testers: int, needs: str, fumbles: int) -> TestOdds:
    extras = range(1, extra + 1) if extra else range(1)
    fumbles = min(fumbles, die - 1)
    faces = range(fumbles + 1, die if fumbles else die + 1)
    plain = sum(face + more < needed for face in faces for more in extras) / (die * len(extras))
    fails = plain + fumbles / die
    too_few = range(1 if needs == "one" else (testers + 1) // 2)

    def failing(with_faces: float) -> float:
        return sum(math.comb(testers, n) * (1 - fails) ** n * with_faces ** (testers - n) for n in too_few)

    return TestOdds(1 - failing(fails), failing(fails), failing(fails) - failing(plain))


def prompt_of(test: SkillTest, facts: Facts) -> str:
    if test.chance is not None:
        return test.name
    fumbles = int(total(test.critfail_range, facts))
    return (
        f"{test.name}, DC {float(total(test.dc, facts)):g}"
        + (f", CRITFAIL on 1-{fumbles}" if fumbles > 1 else "")
        + (", half must pass" if test.needs == "half" else "")
    )


class Playbook:
    """Every `facts` is `cost_model.facts(...)`. Without `in_play`, only the ruleset's effects are counted."""

    def __init__(self, cost_model: CostModel, in_play: bool = True) -> None:
        self._rules = rules = cost_model.rules
        self._fixed = {**rules.settings, **cost_model.party}
        self.procedure = procedure = rules.ruleset.procedure if in_play else Procedure()
        effects = {name: Event(**dict(effect)) for name, effect in rules.ruleset.effects.items()}
        self._events = [
            (name, event, condition)
            for name, event in (effects | procedure.events).items()
            if not (condition := Condition(event)).is_ruled_out_by(self._fixed)
        ]
        self._evasions = [(evasion, Condition(evasion)) for evasion in procedure.evasions.values()]
        self._storms, self._cover = map(self._in_force, (procedure.storms.values(), procedure.cover.values()))
        self._blunder, self._loud = (
            self._in_force([case] if case else []) for case in (procedure.blunder, procedure.loud_fights)
        )
        self._dues: dict[tuple[object, ...], Due] = {}
        self._reads = {name: _attributes_of(event) for name, event, _ in self._events}
        self.reads_whole_day = {name for name, _, condition in self._events if condition.reads & {*DAY}}
        """The events that can be judged only when the day is over."""
        tested = [event.when for event in procedure.events.values() if event.test]
        self.counts_tests = {name for name, effect in effects.items() if effect.when in tested}
        """The effects that only count the tests of some event."""
        self.hour_bounds = {
            (test.comparison, bound)
            for *_, condition in self._events
            for test in (*condition.when, *condition.unless)
            if test.attribute == "hours_moved"
            for bound in (test.wanted if isinstance(test.wanted, tuple) else [test.wanted])
            if isinstance(bound, int | Fraction)
        }
        rest = procedure.rest
        after = str(self._fixed.get(rest.after, rest.after))
        self.rests_after = pick(after, ("never", "fights", "encounters"), "time to rest", "invalid_ruleset")
        self.rest_hours = amount(rest.hours, self._fixed)
        pace = self._fixed.get(rest.pace, rest.pace) if rest.pace and self.rests_after != "never" else None
        self.pace_after_rest: str | None = pace if pace in rules.ruleset.paces else None

    def _in_force(self, cases: Iterable[Case]) -> list[Condition]:
        return [one for one in map(Condition, cases) if not one.is_ruled_out_by(self._fixed)]

    def events(self, per: Per, facts: Facts) -> list[Due]:
        return [
            self._due(name, event, facts)
            for name, event, condition in self._events
            if event.per == per and condition.holds(facts)
        ]

    def _due(self, name: str, event: Event, facts: Facts) -> Due:
        if (key := (name, *map(facts.get, self._reads[name]))) not in self._dues:
            self._dues[key] = Due(
                name,
                event.text,
                getattr(odds_of(event.test, facts), event.on) if event.test else 1.0,
                prompt_of(event.test, facts) if event.test else None,
                float(amount(event.count, facts) * amount(event.times, facts)),
                amount(event.takes_hours, facts, 10_000),
                amount(event.hours, facts, 10_000),
                amount(event.days, facts, 1_000),
                float(amount(event.rations, facts)),
                int(amount(event.fuel, facts)),
                int(amount(event.exhaustion, facts)),
            )
        return self._dues[key]

    def shelters(self, facts: Facts) -> bool:
        """Whether a party standing here waits for other weather."""
        return all(any(one.holds(facts) for one in cases) for cases in (self._storms, self._cover))

    def blunder_hours(self, facts: Facts) -> Fraction:
        """`facts` include the check's trigger."""
        blunder = self.procedure.blunder
        applies = blunder and any(one.holds(facts) for one in self._blunder)
        return amount(blunder.hours, facts, 10_000) if blunder and applies else Fraction(0)

    def evasion(self, outcome: str, check: Check, facts: Facts) -> float:
        """The chance to get past hostiles without a fight."""
        for evasion, condition in self._evasions:
            if evasion.after == outcome and condition.holds(facts):
                if evasion.test is None:
                    return 1.0
                dc = self._rules.evaluate("dc", facts).value if check.dc is None else check.dc
                return odds_of(evasion.test, {**facts, "dc": dc}).success
        return 0.0

    def after_fight(self, facts: Facts) -> Check | None:
        return self._rules.check("noise", facts) if any(one.holds(facts) for one in self._loud) else None

    def distance_scale(self, facts: Facts) -> float:
        scalings = self.procedure.distance.scalings.values() if self.procedure.distance else ()
        return next((float(amount(one.times, facts)) for one in scalings if Condition(one).holds(facts)), 1.0)

    def bearings(self, facts: Facts) -> float:
        """The chance that a party that is lost finds its way, or that the watch is not led off."""
        return odds_of(self.procedure.lost.bearings, facts).success if self.procedure.lost else 1.0

    def lure(self, check: Check) -> Check | None:
        """The check for what leads the watch off, when a camp's check gives a kind with `lost`."""
        table = self.procedure.lost and self.procedure.lost.camp_table
        if not table or check.trigger != "camp" or not self.can_lose(check):
            return None
        kinds = self._rules.tables.kinds(table, check.night, 0, 0, 1, None)
        return replace(
            check, trigger="place", table=table, kinds=kinds, rolls=1, die=0, dice=1, exposes=False
        )

    def can_lose(self, check: Check) -> bool:
        return self.procedure.lost is not None and any(self._rules.kinds[kind].lost for kind in check.kinds)


def _attributes_of(event: Event) -> list[str]:
    return [name for _, part in parts_of(event) for _, name in attributes_in(part)]
