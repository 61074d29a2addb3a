"""The one evaluator behind time, fuel, DC and every other quantity, which can show its arithmetic."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from overland.errors import OverlandError
from overland.names import fold
from overland.rules.schema.modifiers import OPERATIONS, Case, Modifier
from overland.rules.schema.numbers import exact, plain, short

Facts = dict[str, Any]
"""The attributes that modifiers read, by dotted name. One that does not apply is absent or None."""

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "is": lambda fact, wanted: fact in wanted,
    "not": lambda fact, wanted: fact not in wanted,
    "below": lambda fact, bound: isinstance(fact, int | Fraction) and fact < bound,
    "above": lambda fact, bound: isinstance(fact, int | Fraction) and fact > bound,
    "at_least": lambda fact, bound: isinstance(fact, int | Fraction) and fact >= bound,
}
_ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "set": lambda _, operand: operand,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "at_least": max,
    "at_most": min,
}
_SIGNS = {"add": "+", "subtract": "-", "multiply": "x", "divide": "/"}
_MOST_REMEMBERED = 50_000
Answer = TypeVar("Answer")


class Test(NamedTuple):
    attribute: str
    comparison: str
    wanted: Any

    def holds(self, facts: Facts) -> bool:
        fact = facts.get(self.attribute)
        return COMPARISONS[self.comparison](False if fact is None else _comparable(fact), self.wanted)


class Result(NamedTuple):
    value: Fraction | int
    text: str | None
    """The value of a quantity that is a name."""
    arithmetic: str
    forbidden: str | None


def remembered(reads: Iterable[str], work: Callable[[Facts], Answer]) -> Callable[[Facts], Answer]:
    """`work` is shown only the facts that it `reads`, and is done once for each set of their values."""
    names, answers = tuple(dict.fromkeys(reads)), dict[tuple[Any, ...], Answer]()

    def answer(facts: Facts) -> Answer:
        try:
            return answers[key := tuple(map(facts.get, names))]
        except KeyError:
            pass
        if len(answers) > _MOST_REMEMBERED:
            answers.clear()
        return answers.setdefault(key, work(dict(zip(names, key, strict=True))))

    return answer


def as_fact(value: Any) -> Any:
    value = exact(value) if isinstance(value, float) else value
    return short(value) if isinstance(value, Fraction) else tuple(value) if isinstance(value, list) else value


def _comparable(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else as_fact(value)


def tests_of(condition: Mapping[str, Any], prefix: str = "") -> Iterator[Test]:
    """A `when` table as flat tests. TOML nests dotted keys, so this undoes that."""
    for key, value in condition.items():
        attribute, comparison = (prefix[:-1], key) if prefix and key in COMPARISONS else (prefix + key, "is")
        if isinstance(value, Mapping):
            yield from tests_of(value, f"{attribute}.")
        elif comparison in ("is", "not"):
            yield Test(
                attribute, comparison, tuple(map(_comparable, value if isinstance(value, list) else [value]))
            )
        else:
            yield Test(attribute, comparison, exact(value))


class Condition:
    def __init__(self, rule: Case) -> None:
        self.when = [*tests_of(rule.when), *tests_of(getattr(rule, "after", {}))]
        self.unless = list(tests_of(rule.unless))
        self.reads = {test.attribute for test in (*self.when, *self.unless)}

    def holds(self, facts: Facts) -> bool:
        excused = self.unless and all(test.holds(facts) for test in self.unless)
        return not excused and all(test.holds(facts) for test in self.when)

    def is_ruled_out_by(self, settings: Facts) -> bool:
        return any(test.attribute in settings and not test.holds(settings) for test in self.when)


def operation_of(modifier: Modifier) -> tuple[str, Any]:
    """The operation, and its operand as a number or as text."""
    operation = next(name for name in OPERATIONS if getattr(modifier, name) is not None)
    operand = getattr(modifier, operation)
    numeric = not isinstance(operand, str) or (operation != "forbid" and operand.lstrip("-")[:1].isdigit())
    return operation, exact(operand) if numeric else operand


class Formula:
    """The ordered modifiers of one quantity."""

    def __init__(
        self, modifiers: list[Modifier], settings: Facts, attributes: set[str], is_text: bool
    ) -> None:
        lines = ((Condition(modifier), modifier.name, *operation_of(modifier)) for modifier in modifiers)
        self._lines = [line for line in lines if not line[0].is_ruled_out_by(settings)]
        self._attributes, self._is_text = attributes, is_text
        operands = {operand for *_, operand in self._lines if operand in attributes}
        self.reads = sorted(operands.union(*(condition.reads for condition, *_ in self._lines)))
        # A name such as "{terrain}" is filled in from the facts.
        self.reads += [name[1:-1] for _, name, *_ in self._lines if name[1:-1] in attributes]
        self.result = remembered(self.reads, self._evaluate)

    def __bool__(self) -> bool:
        return bool(self._lines)

    def _evaluate(self, facts: Facts) -> Result:
        value, text = Fraction(0), None
        terms: list[str] = []
        for condition, name, operation, operand in self._lines:
            if not condition.holds(facts):
                continue
            if operation == "forbid":
                return Result(short(value), None, "", operand)
            if operand in self._attributes and (operand := facts.get(operand)) is None:
                continue
            label = str(facts.get(name[1:-1])).replace("_", " ") if name[1:-1] in self._attributes else name
            if self._is_text:
                text = str(operand)
            elif operation == "round":
                if value.denominator != 1:
                    value = Fraction(math.ceil(value) if operand == "up" else math.floor(value))
                    terms.append(f"rounded {operand}")
            else:
                before, value = value, _apply(operation, value, operand, name)
                if operation == "set":
                    terms = [f"{plain(value):g} {label}"]
                elif value != before:
                    terms.append(_term(operation, Fraction(operand), label))
        return Result(short(value), text, " ".join(terms), None)


def _apply(operation: str, value: Fraction, operand: Any, name: str) -> Fraction:
    if not isinstance(operand, int | Fraction) or (operation == "divide" and operand == 0):
        raise OverlandError("invalid_ruleset", f'The modifier "{name}" cannot {operation} with {operand!r}.')
    result = _ARITHMETIC[operation](value, Fraction(operand))
    if abs(result) > 10**9:
        raise OverlandError("invalid_ruleset", f'The modifier "{name}" gives more than a billion. Lower it.')
    return result


def _term(operation: str, operand: Fraction, label: str) -> str:
    if operation not in _SIGNS:
        return f"({operation.replace('_', ' ')} {plain(operand):g})"
    if operation == "add" and operand < 0:
        operation, operand = "subtract", -operand
    return f"{_SIGNS[operation]} {plain(operand):.3g} {label}"
