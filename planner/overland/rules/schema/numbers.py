"""Numbers as a ruleset writes them, kept as exact fractions."""

from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from overland.models import Flag, Name, Number, Whole

_LARGEST = 10**6


def exact(value: object) -> Fraction:
    """A number, or a fraction in quotes, without binary rounding."""
    if isinstance(value, int | float | str | Fraction) and not isinstance(value, bool):
        try:
            short = not isinstance(value, str) or (len(value) < 20 and "e" not in value.lower())
            if short and abs(number := Fraction(str(value))) <= _LARGEST:
                return number.limit_denominator(10_000)
        except (ValueError, ZeroDivisionError):
            pass
    raise ValueError('should be a number up to a million, or a fraction in quotes such as "2/3"')


def _positive(value: object) -> Fraction:
    if (number := exact(value)) <= 0:
        raise ValueError("should be more than 0")
    return number


def short(number: Fraction) -> Fraction | int:
    """A whole number as an int, which hashes and adds far faster."""
    return number.numerator if number.denominator == 1 else number


def plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


_AS_NUMBER = (PlainSerializer(plain), WithJsonSchema({"type": ["number", "string"]}))
Exact = Annotated[Fraction, PlainValidator(exact), *_AS_NUMBER]
Positive = Annotated[Fraction, PlainValidator(_positive), *_AS_NUMBER]
Scalar = Flag | Whole | Number | Name
