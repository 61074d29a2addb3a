"""A ruleset's events, made ready to answer for one party at one place and time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from typing import get_args

from overland.costs.cost_model import CostModel
from overland.limits import require_within
from overland.rules.attributes import DAY
from overland.rules.modifiers import Condition, Facts, remembered
from overland.rules.notation import DiceAmount, dice_in
from overland.rules.schema.procedure import Event, Procedure, Sum, Trigger, attributes_in, parts_of
from overland.rules.skill_tests import amount, odds_of, prompt_of, total
from overland.travel.engine.hashing import hashed_in_python
from overland.travel.engine.state import DECLARED, FUEL, GAUGES, SUPPLIES

Span = tuple[float, float, Fraction]
"""The least and the most of some values of a gauge, and one of them."""
_MOST_CASES = 500
SALT = 100
"""More than the dice of any one amount, so that no two amounts share a die."""


@dataclass(frozen=True, eq=False)
class Due:
    """An event that applies here while its guards hold, with what it does if it happens."""

    name: str
    event: Event
    guards: tuple[tuple[int, float, float], ...]
    """A gauge, with its least and its most."""
    chance: float
    prompt: str | None
    """The test as the players roll it."""
    count: float
    takes_hours: Fraction
    hours: Fraction
    days: Fraction
    changes: dict[str, float]
    dice: tuple[tuple[str, DiceAmount], ...]
    """What is rolled and added to those."""
    pace: str | None

    def changes_with(self, key: int) -> dict[str, float]:
        """With its dice as the engine rolls them from this key."""
        changes = dict(self.changes)
        for number, (name, (count, sides, plus, times)) in enumerate(self.dice):
            faces = (1 + (hashed_in_python(key, number * SALT + die) * sides >> 53) for die in range(count))
            changes[name] += (sum(faces) + plus) * times
        return changes


def _listed(terms: Sum) -> list[int | float | str]:
    return terms if isinstance(terms, list) else [terms]


class Playbook:
    """Unless it is `in_play`, its only events count the ruleset's effects or look around."""

    def __init__(self, cost_model: CostModel, in_play: bool) -> None:
        self._ruleset = ruleset = cost_model.rules.ruleset
        self.fixed = {**cost_model.rules.settings, **cost_model.party}
        looking = {
            name: it
            for name, it in ruleset.procedure.events.items()
            if it.sight and not (it.test or it.changes)
        }
        self.procedure = ruleset.procedure if in_play else Procedure(events=looking)
        self.counters = {
            "fuel": [FUEL],
            "rations": [*range(SUPPLIES, SUPPLIES + len(ruleset.supplies.rations))],
            **{name: [gauge] for gauge, name in enumerate(ruleset.supplies.kinds, SUPPLIES)},
            **{name: [gauge] for gauge, name in enumerate(self.procedure.counters, DECLARED)},
        }
        """The gauges that a change to each goes to."""
        self.gauges = {name: gauge for gauge, name in enumerate(GAUGES)}
        self.gauges |= {f"counters.{name}": its[0] for name, its in self.counters.items() if its}
        effects = {name: Event(**dict(effect)) for name, effect in ruleset.effects.items()}
        # Whether there is a fight is settled first, since other events ask.
        events = sorted((effects | self.procedure.events).items(), key=lambda item: item[1].then != "avoid")
        self._conditions = {name: Condition(event) for name, event in events}
        self.events = {
            name: it for name, it in events if not self._conditions[name].is_ruled_out_by(cost_model.fixed)
        }
        self._cover = [Condition(case) for case in self.procedure.cover.values()]
        self._sums = {
            name: {attribute for _, part in parts_of(event) for _, attribute in attributes_in(part)}
            for name, event in self.events.items()
        }
        self.reads = {
            per: sorted(
                {it for name in self._named(per) for it in self._conditions[name].reads | self._sums[name]}
            )
            for per in get_args(Trigger)
        }
        self.attributes_read = set().union(*self.reads.values(), *(case.reads for case in self._cover))
        self._dues = {per: remembered(reads, partial(self._due, per)) for per, reads in self.reads.items()}

    def _named(self, per: Trigger) -> list[str]:
        return [name for name, event in self.events.items() if event.per == per]

    def reads_whole_day(self, due: Due) -> bool:
        return not (self._conditions[due.name].reads | self._sums[due.name]).isdisjoint(DAY)

    def has_cover(self, facts: Facts) -> bool:
        return any(case.holds(facts) for case in self._cover)

    def dues(self, per: Trigger, facts: Facts) -> tuple[Due, ...]:
        if "cover" in self.reads[per]:
            facts = {**facts, "cover": self.has_cover(facts)}
        return self._dues[per](facts)

    def _due(self, per: Trigger, facts: Facts) -> tuple[Due, ...]:
        return tuple(due for name in self._named(per) for due in self._cases(name, facts))

    def _cases(self, name: str, facts: Facts) -> Iterator[Due]:
        """Gauges are known only in play, so there is a case for each span in which the event applies."""
        event, condition = self.events[name], self._conditions[name]
        reads = condition.reads | self._sums[name] | ({"hours_moved"} if event.per == "hour" else set())
        spans = {gauge: self._spans(name, gauge) for gauge in self.gauges if gauge in reads}
        advice = "Test fewer counters in it."
        require_within(math.prod(map(len, spans.values())), _MOST_CASES, f"cases of the event {name}", advice)
        for case in (dict(zip(spans, each, strict=True)) for each in product(*spans.values())):
            if condition.holds(known := {**facts, **{gauge: span[2] for gauge, span in case.items()}}):
                test, pace = event.test, event.pace and self.fixed.get(event.pace, event.pace)
                yield Due(
                    name,
                    event,
                    tuple((self.gauges[gauge], low, high) for gauge, (low, high, _) in case.items()),
                    getattr(odds_of(test, known), event.on) if test else 1.0,
                    prompt_of(test, known, self.procedure.words.fumble) if test else None,
                    float(amount(event.count, known) * amount(event.times, known)),
                    amount(event.takes_hours, known, 10_000),
                    amount(event.hours, known, 10_000),
                    amount(event.days, known, 1_000),
                    {
                        counter: float(total([it for it in _listed(terms) if not dice_in(it)], known))
                        for counter, terms in event.changes.items()
                    },
                    tuple(
                        (counter, dice)
                        for counter, terms in event.changes.items()
                        for dice in map(dice_in, _listed(terms))
                        if dice
                    ),
                    pace if pace in self._ruleset.paces else None,
                )

    def _spans(self, name: str, gauge: str) -> list[Span]:
        if gauge in GAUGES[1:]:
            return [(0, 0, Fraction(0)), (1, 1, Fraction(1))]
        hours = [Fraction(hour) for hour in range(1, 25)]
        if gauge == "hours_moved" and self.events[name].per == "hour":
            return [(float(hour), float(hour), hour) for hour in hours]
        tests = (*self._conditions[name].when, *self._conditions[name].unless)
        wanted = (
            test.wanted if isinstance(test.wanted, tuple) else [test.wanted]
            for test in tests
            if test.attribute == gauge
        )
        given = (
            Fraction(it) for values in wanted for it in values if isinstance(it, int | Fraction) and it >= 0
        )
        bounds = sorted({Fraction(0), *given, *(hours if gauge in self._sums[name] else ())})
        between = [(float(low), float(high), (low + high) / 2) for low, high in pairwise(bounds)]
        between.append((float(bounds[-1]), math.inf, bounds[-1] + 1))
        return [
            *((float(bound), float(bound), bound) for bound in bounds),
            *(
                (math.nextafter(low, high), math.nextafter(high, low) if high < math.inf else high, one)
                for low, high, one in between
            ),
        ]
