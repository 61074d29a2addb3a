"""The base of every model, and its faults in plain words."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from overland.errors import Code, FieldFault, OverlandError

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Text = Annotated[str, StringConstraints(max_length=20_000)]
Whole = Annotated[int, Field(strict=True)]
Flag = Annotated[bool, Field(strict=True)]
Number = Annotated[float, Field(strict=True)]
Tile = tuple[Annotated[Whole, Field(ge=0, le=10**6)], Annotated[Whole, Field(ge=0, le=10**6)]]
Spot = Name | Tile
"""A place's name, one of the map's own tile numbers, or [x, y]."""
TimeOfDay = Annotated[str, StringConstraints(pattern=r"^([01]?[0-9]|2[0-3]):[0-5][0-9]$")]
OneWillDo = BeforeValidator(lambda value: [value] if isinstance(value, str | int) else value)
SomeNames = Annotated[list[Name], Field(max_length=100), OneWillDo]
Objective = Literal["hours", "fuel", "risk", "exposure"]
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)

Location = tuple[int | str, ...]
MOST_FAULTS = 12
_SHAPES = {
    ":": 'should be a time such as "06:00"',
    "#": 'should be a colour such as "#c8a165"',
    "\\S": "should be a single character",
}
_FOR_A_FORM = {
    "missing": "Fill this in.",
    "string_too_short": "Fill this in.",
    "string_too_long": "Use at most {max_length:,} characters.",
    "too_short": "Give at least {min_length:,}.",
    "too_long": "Give at most {max_length:,}.",
    "greater_than": "Enter more than {gt:,.10g}.",
    "greater_than_equal": "Enter {ge:,.10g} or more.",
    "less_than": "Enter less than {lt:,.10g}.",
    "less_than_equal": "Enter {le:,.10g} or less.",
    "int_type": "Enter a whole number.",
    "int_parsing": "Enter a whole number.",
    "int_from_float": "Enter a whole number.",
    "float_type": "Enter a number.",
    "float_parsing": "Enter a number.",
    "literal_error": "Choose one of those offered.",
    "extra_forbidden": "Overland does not know this setting.",
}
_FRACTION = re.compile(r"(-)?(?:(\d{1,6}) +)?(\d{1,6}) ?/ ?([1-9]\d{0,3})")
_PREDICATES = ("is ", "should ", "has ", "needs ", "must ", "belongs ", "declares ")


def from_fraction(value: object) -> object:
    """Text such as "2/3" or "1 1/2" as a number. Anything else is left as it is."""
    if not isinstance(value, str) or not (found := _FRACTION.fullmatch(value.strip())):
        return value
    sign, whole, above, below = found.groups()
    return (int(whole or 0) + int(above) / int(below)) * (-1 if sign else 1)


class Model(BaseModel):
    """Unknown fields are refused, and `from` is spelled `origin` only in Python."""

    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )


AnyModel = TypeVar("AnyModel", bound=BaseModel)


def validated(model: type[AnyModel], data: object, code: Code = "invalid_request") -> AnyModel:
    """`data` as a model, or a refusal that names each faulty key."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise refusal(error.errors(), data, code) from None


def refusal(
    errors: Iterable[Mapping[str, Any]], data: object, code: Code = "invalid_request"
) -> OverlandError:
    errors = list(errors)
    lines = [f"{key_of(at)}: {fault}" if at else fault for at, fault in faults_of(errors, data)]
    oversized = any(error["type"] == "too_long" and error["ctx"]["max_length"] > 4 for error in errors)
    code = "too_large" if oversized else code
    return OverlandError(code, "\n".join(lines), faults=field_faults(errors, data))


def faults_of(errors: Iterable[Mapping[str, Any]], data: object) -> list[tuple[Location, str]]:
    """One sentence for each faulty key. pydantic reports each side of a union apart; these are joined."""
    return [
        (at, ", or ".join(dict.fromkeys(map(_plainly, sides))).rstrip(".") + ".")
        for at, sides in _by_key(errors, data).items()
    ]


def field_faults(errors: Iterable[Mapping[str, Any]], data: object) -> list[FieldFault]:
    """The same faults for someone at a form, who chooses no types and sees no keys."""
    faults = []
    for at, sides in _by_key(errors, data).items():
        # Of a union's sides, the telling one is that whose type the value has.
        error = min(sides, key=lambda side: side["type"].endswith("_type") or side["type"] == "literal_error")
        words = _FOR_A_FORM.get("missing" if error.get("input", ...) is None else error["type"])
        text = words.format(**error.get("ctx", {})) if words else as_sentence(_plainly(error))
        faults.append(FieldFault(at, text))
    return faults


def as_sentence(fault: str) -> str:
    """A fault that was written to follow its key, made to stand alone."""
    text = f"This {fault}" if fault.startswith(_PREDICATES) else fault[:1].upper() + fault[1:]
    return text if text.endswith((".", "?")) else f"{text}."


def _by_key(errors: Iterable[Mapping[str, Any]], data: object) -> dict[Location, list[Mapping[str, Any]]]:
    """The errors of each key, without those of a key that holds a faulty one."""
    found: dict[Location, list[Mapping[str, Any]]] = {}
    for error in errors:
        at = _keys_in(data, error["loc"], error["type"] == "missing")
        if len(found) < MOST_FAULTS or at in found:
            found.setdefault(at, []).append(error)
    return {
        at: sides
        for at, sides in found.items()
        if not at or not any(len(other) > len(at) and other[: len(at)] == at for other in found)
    }


def key_of(at: Location) -> str:
    """`places[3].at`, counting entries from 1 as a reader of the file would."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in at).lstrip(".")


def _keys_in(data: object, location: Location, missing: bool) -> Location:
    """The location without the type names that pydantic puts in it."""
    keys: list[int | str] = []
    for depth, part in enumerate(location):
        if (isinstance(data, Mapping) and part in data) or (
            isinstance(data, list | tuple) and isinstance(part, int) and part < len(data)
        ):
            keys.append(part)
            data = data[part]  # type: ignore[index]
        elif missing and depth == len(location) - 1:
            keys.append(part)
    return tuple(keys)


def _plainly(error: Mapping[str, Any]) -> str:
    known = {
        "extra_forbidden": "is not a known key; check its spelling or remove it",
        "missing": "is missing",
        "tuple_type": "should be a pair such as [3, 4]",
        "model_type": "should be a table of keys",
        "model_attributes_type": "should be a table of keys",
        "string_type": "should be text",
        "int_type": "should be a whole number",
        "bool_type": "should be true or false",
    }
    if error["type"] == "string_pattern_mismatch":
        pattern = error["ctx"]["pattern"]
        return next((shape for mark, shape in _SHAPES.items() if mark in pattern), "has the wrong form")
    if error["type"] == "too_long":
        return f"should have at most {error['ctx']['max_length']:,} entries; use fewer"
    if error["type"] in known:
        return known[error["type"]]
    message = str(error["msg"]).removeprefix("Value error, ").removeprefix("Input ")
    return message[0].lower() + message[1:]
