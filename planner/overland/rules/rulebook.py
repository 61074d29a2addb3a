"""A ruleset made ready to answer: what a step costs, and what a check brings."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from overland.errors import OverlandError
from overland.names import pick
from overland.rules import dice
from overland.rules.attributes import OUTCOMES, attributes_of, properties_of
from overland.rules.dice import Odds
from overland.rules.modifiers import Condition, Facts, Formula, Result, as_fact, remembered
from overland.rules.schema.modifiers import QUANTITIES, TEXT_QUANTITIES, Modifier, Quantity
from overland.rules.schema.numbers import short
from overland.rules.schema.properties import Properties
from overland.rules.schema.ruleset import Ruleset
from overland.rules.schema.tables import Kind
from overland.rules.transport import transports_of

_CHECK_QUANTITIES = QUANTITIES[QUANTITIES.index("rolls") :]
_STEP_QUANTITIES: tuple[Quantity, ...] = ("allowance", "cost", "speed", "fuel", "forage", "survey")
_STEP_FACTS = ("terrain", "pace", "length", "current", "boarding", "transport.speed", "transport.fuel")
_NONE, _ONE = (Result(value, None, "", None) for value in (0, 1))
_OWN_SPEED = Modifier(name="{transport}", set="transport.speed")
_MOST = {"rolls": 1_000, "die": 1_000, "dice": 20, "test_die": 100, "extra_die": 100, "testers": 500}


@dataclass(frozen=True, eq=False)
class Check:
    """One or more like encounter checks, with their exact odds. The odds are for each one."""

    trigger: str
    rolls: int
    die: int
    chance: int
    table: str
    night: bool
    dice: int
    keep: str | None
    kinds: Odds
    detection: Odds
    """The chance of each outcome, whatever there is to detect."""
    outcomes: tuple[str, ...]
    """What a critical success, a success, a failure and a fumble each count as."""
    dc: int | None
    dc_arithmetic: str
    bonus: int
    test_die: int
    """0 where detection is a plain chance: `notice`, against `noticed` if the test is opposed."""
    extra_die: int
    testers: int
    notice: Fraction
    noticed: Fraction | None
    encounter: Fraction
    hostile: Fraction
    surprise: Fraction
    """The chance of a hostile encounter that the party meets unaware."""
    exposes: bool


@dataclass(frozen=True, eq=False)
class Step:
    """What entering one tile or segment takes."""

    forbidden: str | None
    hours: Fraction = Fraction(0)
    cost: Fraction = Fraction(0)
    arithmetic: str = ""
    fuel: int = 0
    forage: Fraction = Fraction(0)
    survey: int = 0


class Rulebook:
    def __init__(
        self,
        id: str,
        ruleset: Ruleset,
        document: dict[str, Any],
        base: dict[str, Any],
        house_rules: list[str],
    ) -> None:
        self.id, self.ruleset, self.house_rules = id, ruleset, house_rules
        self.document, self.base_document = document, base
        self.terrain = ruleset.terrain
        self.kinds = {dice.NOTHING: Kind(encounter=False), **ruleset.kinds}
        self.tables = dice.Tables(ruleset)
        self.settings = {f"settings.{name}": as_fact(value) for name, value in ruleset.settings.items()}
        self.settings["schedule.hours"] = short(ruleset.schedule.hours)
        attributes = attributes_of(ruleset)
        self.transport = transports_of(ruleset)
        modifiers = {**ruleset.modifiers, "speed": [_OWN_SPEED, *ruleset.modifiers.get("speed", [])]}
        self._formulas = {
            name: Formula(modifiers.get(name, []), self.settings, attributes, name in TEXT_QUANTITIES)
            for name in QUANTITIES
        }
        # Equal answers are one object, so that the tables can tell them apart by identity.
        self._check = lru_cache(maxsize=20_000)(self._new_check)
        self._step = lru_cache(maxsize=20_000)(Step)
        self._priced = remembered([*_STEP_FACTS, *self._read_by(_STEP_QUANTITIES)], self._price)
        checks_read = ["trigger", "stance", "light", *self._read_by(_CHECK_QUANTITIES)]
        self._due = remembered(checks_read, self._check_due)
        self._called_for = remembered([*checks_read, "called_table"], self._check_called_for)

    def _read_by(self, quantities: tuple[Quantity, ...]) -> list[str]:
        return [attribute for name in quantities for attribute in self._formulas[name].reads]

    def reads(self, attribute: str) -> bool:
        """Whether any rule in force depends on this attribute."""
        return attribute in self.attributes_read

    @cached_property
    def attributes_read(self) -> set[str]:
        rules: list[Formula | Condition] = [
            *self._formulas.values(),
            *map(Condition, self.ruleset.effects.values()),
        ]
        return {attribute for rule in rules for attribute in rule.reads}

    def evaluate(self, quantity: Quantity, facts: Facts) -> Result:
        return self._formulas[quantity].result(facts)

    def step(self, facts: Facts) -> Step:
        """The price of a step. Adds its `allowance` and `cost` to the facts, for its checks to read."""
        step, facts["allowance"], facts["cost"] = self._priced(facts)
        return step

    def _price(self, facts: Facts) -> tuple[Step, Fraction | int, Fraction | int]:
        has_paces = facts["transport.speed"] is None
        allowance, cost = self._at_a_pace(facts) if has_paces else self._at_own_speed(facts)
        facts["allowance"], facts["cost"] = allowance.value, cost.value
        return self._step_for(allowance, cost, facts), allowance.value, cost.value

    def _step_for(self, allowance: Result, cost: Result, facts: Facts) -> Step:
        if forbidden := allowance.forbidden or cost.forbidden:
            return self._step(forbidden)
        if allowance.value <= 0:
            return self._step("the party is too slow to move at all")
        if cost.value <= 0:
            problem = f"A step into {facts['terrain']} at {facts['pace']} pace costs {cost.arithmetic or 0}"
            raise OverlandError(
                "invalid_ruleset", f"{problem}. The rules must make it cost more than nothing."
            )
        fuel, forage, survey = (self.evaluate(name, facts).value for name in ("fuel", "forage", "survey"))
        hours = cost.value * self.ruleset.schedule.hours / allowance.value + (facts["boarding"] or 0)
        burned = min(max(0, math.ceil(fuel + (facts["transport.fuel"] or 0))), 10_000)
        return self._step(
            None, hours, Fraction(cost.value), cost.arithmetic, burned, Fraction(forage), int(survey)
        )

    def _at_a_pace(self, facts: Facts) -> tuple[Result, Result]:
        allowance = self.evaluate("allowance", facts)
        return allowance, self.evaluate("cost", {**facts, "allowance": allowance.value})

    def _at_own_speed(self, facts: Facts) -> tuple[Result, Result]:
        """A day's allowance and a step's cost, both as distances."""
        speed, current = self.evaluate("speed", facts), facts["current"] or 0
        daily = short((speed.value + current) * self.ruleset.schedule.hours)
        is_swept_back = daily <= 0 < speed.value
        return (
            speed._replace(
                value=daily, forbidden="the current is too strong" if is_swept_back else speed.forbidden
            ),
            Result(facts["length"], None, "", None),
        )

    def check_on(self, table: str, facts: Facts) -> Check:
        """One roll straight on a table, which an event calls for."""
        return self._called_for({**facts, "trigger": "event", "called_table": table})

    def _check_called_for(self, facts: Facts) -> Check:
        table = _NONE._replace(text=facts["called_table"])
        fixed = {"rolls": _ONE, "die": _NONE, "dice": _ONE, "table": table}
        results = [fixed.get(name) or self.evaluate(name, facts) for name in _CHECK_QUANTITIES]
        return self._check("event", facts["light"] == "night", False, *results)

    def check(self, trigger: str, facts: Facts) -> Check | None:
        return self._due({**facts, "trigger": trigger})

    def _check_due(self, facts: Facts) -> Check | None:
        is_daily = (trigger := facts["trigger"]) == "slot" and self.ruleset.checks.daily
        rolls = _ONE if is_daily else self.evaluate("rolls", facts)
        if rolls.value < 1:
            return None
        exposes = (
            facts["stance"] == "hostile" and trigger != "place" and "exposure" in self.ruleset.objectives
        )
        results = [rolls, *(self.evaluate(name, facts) for name in _CHECK_QUANTITIES[1:])]
        return self._check(trigger, facts["light"] == "night", exposes, *results)

    def _new_check(self, trigger: str, night: bool, exposes: bool, *results: Result) -> Check:
        result: dict[str, Result] = dict(zip(_CHECK_QUANTITIES, results, strict=True))
        whole = {name: math.floor(item.value) for name, item in result.items()}
        for name, most in _MOST.items():
            if not 0 <= whole[name] <= most:
                raise OverlandError(
                    "invalid_ruleset", f"{name} comes to {whole[name]}; keep it from 0 to {most}."
                )
        if not result["table"].text:
            example = f'table = [{{ name = "everywhere", set = "{next(iter(self.ruleset.tables), "")}" }}]'
            raise OverlandError("invalid_ruleset", f"No modifier says which table to roll on. Add {example}.")
        table = pick(result["table"].text, self.ruleset.tables, "encounter table", "invalid_ruleset")
        count, keep, testers = max(1, whole["dice"]), result["keep"].text, max(1, whole["testers"])
        kinds = self.tables.kinds(table, night, whole["die"], whole["chance"], count, keep)
        notice, noticed = (Fraction(min(max(result[name].value, 0), 1)) for name in ("notice", "noticed"))
        opposed = bool(self._formulas["noticed"])
        if whole["test_die"]:
            needed, naturals = whole["dc"] - whole["bonus"], self.ruleset.checks.naturals
            shares = dice.test_odds(whole["test_die"], whole["extra_die"], needed, testers, naturals)
        else:
            shares = (
                dice.opposed_odds(notice, noticed)
                if opposed
                else (Fraction(0), notice, 1 - notice, Fraction(0))
            )
        detection = dict.fromkeys(OUTCOMES, Fraction(0))
        named = (
            OUTCOMES[0],
            result["success"].text or OUTCOMES[1],
            result["failure"].text or OUTCOMES[2],
            OUTCOMES[3],
        )
        outcomes = tuple(pick(name, OUTCOMES, "outcome", "invalid_ruleset") for name in named)
        for outcome, share in zip(outcomes, shares, strict=True):
            detection[outcome] += share
        hostile = sum((share for kind, share in kinds.items() if self.kinds[kind].hostile), Fraction(0))
        return Check(
            trigger=trigger,
            rolls=whole["rolls"],
            die=whole["die"],
            chance=whole["chance"],
            table=table,
            night=night,
            dice=count,
            keep=keep,
            kinds=kinds,
            detection=detection,
            outcomes=outcomes,
            dc=whole["dc"] if whole["test_die"] else None,
            dc_arithmetic=result["dc"].arithmetic if whole["test_die"] else "",
            bonus=whole["bonus"],
            test_die=whole["test_die"],
            extra_die=whole["extra_die"],
            testers=testers,
            notice=notice,
            noticed=noticed if opposed else None,
            encounter=sum(
                (share for kind, share in kinds.items() if self.kinds[kind].encounter), Fraction(0)
            ),
            hostile=hostile,
            surprise=hostile * (detection["unaware"] + detection["ambushed"]),
            exposes=exposes,
        )


def entry_facts(prefix: str, name: str, entry: Properties) -> Facts:
    """A terrain, pace or weather as attributes: its name, and each property after a dot."""
    return {
        prefix: name,
        **{f"{prefix}.{key}": as_fact(value) for key, value in properties_of(entry).items()},
    }
