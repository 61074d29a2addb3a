"""The quantities that a ruleset works out, and the conditions and modifiers that it does so with."""

from typing import Any, Literal, get_args

from pydantic import model_validator

from overland.models import Model, Name, Number, Text, Whole

Operand = Whole | Number | Name
Quantity = Literal[
    "allowance",  # movement per day
    "cost",  # movement spent on a step
    "speed",  # of a transport that has its own, in the ruleset's unit an hour
    "fuel",
    "forage",  # rations found on a step
    "survey",  # radius revealed on a step
    "rations",  # eaten in a day
    "rolls",  # encounter checks due
    "die",  # the die that decides whether anything happens; 0: straight to the table
    "chance",  # something happens on this or under
    "table",
    "dice",  # rolled for one check
    "keep",  # the kind to keep among them
    "dc",
    "bonus",
    "test_die",
    "extra_die",
    "testers",
    "notice",  # the party's chance, where there is no test
    "noticed",  # the other side's chance
    "success",  # the outcome of noticing
    "failure",
]
TEXT_QUANTITIES = ("table", "keep", "success", "failure")
QUANTITIES: tuple[Quantity, ...] = get_args(Quantity)
OPERATIONS = ("set", "add", "subtract", "multiply", "divide", "at_least", "at_most", "round", "forbid")


class Case(Model):
    """When something applies."""

    when: dict[str, Any] = {}
    """All of these must hold. Each is a value, a list of values, or { below, above, at_least, not }."""
    unless: dict[str, Any] = {}
    """It does not apply if all of these hold."""


class Modifier(Case):
    """A condition and one operation. The operand is a number or the name of an attribute."""

    name: Name
    """Shown in the arithmetic. A house rule with the same name replaces it."""
    before: Name | None = None
    """In a house rule: the modifier to go in front of. Without it, a new modifier comes last."""
    set: Operand | None = None
    add: Operand | None = None
    subtract: Operand | None = None
    multiply: Operand | None = None
    divide: Operand | None = None
    at_least: Operand | None = None
    at_most: Operand | None = None
    round: Literal["up", "down"] | None = None
    forbid: Text | None = None
    """Why the step cannot be made."""

    @model_validator(mode="after")
    def _does_one_thing(self) -> "Modifier":
        if sum(getattr(self, operation) is not None for operation in OPERATIONS) != 1:
            raise ValueError(f"needs exactly one of {', '.join(OPERATIONS)}")
        return self


class Effect(Case):
    """Something to count and report, which does not change the plan."""

    per: Literal["step", "day"]
    text: Name
