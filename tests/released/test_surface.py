"""What programs and scripts may rely on. A line of the snapshot is never removed.

Run this file to add new names to it.
"""

import inspect
import typing
from pathlib import Path

from pydantic import BaseModel
from typer.main import get_command

import overland
from overland_api.cli.app import build_app

SNAPSHOT = Path(__file__).with_name("surface.txt")


def parameters(name, function, seen):
    for position, it in enumerate(inspect.signature(function).parameters.values()):
        if it.name not in ("self", "cls"):
            place = "keyword" if it.kind == it.KEYWORD_ONLY else position
            yield f"{name}({it.name}) {place}{'' if it.default is it.empty else f' = {it.default!r}'}"
            yield from fields(it.annotation, seen)
    yield from fields(inspect.signature(function).return_annotation, seen)


def fields(kind, seen):
    """Those of every model that a public name takes or returns."""
    for part in typing.get_args(kind):
        yield from fields(part, seen)
    if inspect.isclass(kind) and issubclass(kind, BaseModel) and kind not in seen:
        seen.add(kind)
        for name, field in kind.model_fields.items():
            yield f"field {kind.__name__}.{name}"
            yield from fields(field.annotation, seen)


def library():
    seen = set()
    for name in overland.__all__:
        thing = getattr(overland, name)
        yield f"overland.{name}"
        yield from (
            parameters(f"overland.{name}", thing, seen) if inspect.isfunction(thing) else fields(thing, seen)
        )
    for name, member in vars(overland.Journey).items():
        if not name.startswith("_"):
            yield f"overland.Journey.{name}"
            if callable(method := getattr(member, "__func__", member)):
                yield from parameters(f"overland.Journey.{name}", method, seen)


def commands(command, words):
    yield words
    arguments = [it for it in command.params if it.param_type_name == "argument"]
    yield from (f"{words} argument {position + 1}" for position in range(len(arguments)))
    yield from (f"{words} {flag}" for it in command.params if it not in arguments for flag in it.opts)
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, f"{words} {name}")


def surface():
    return {*library(), *commands(get_command(build_app()), "$ overland")}


def released():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def test_nothing_released_is_gone():
    assert sorted(released() - surface()) == []


def test_nothing_is_public_by_accident():
    assert sorted(surface() - released()) == []


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(surface() | released())), encoding="utf-8")
