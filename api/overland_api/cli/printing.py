"""A reply on the terminal, for a GM or as JSON for a program."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from pydantic import BaseModel
    from rich.console import Console, RenderableType


def console() -> "Console":
    from rich.console import Console

    return Console()


def show(
    reply: "BaseModel", lines: Iterable["RenderableType"], json: bool, wrote: Path | None = None
) -> None:
    from overland.present.text.plans import plain

    if json:
        print_json(reply)
    else:
        print_lines([*lines, *([plain(f"Wrote {wrote}.")] if wrote else [])])


def print_json(reply: "BaseModel", indent: int | None = None, exclude: set[str] | None = None) -> None:
    """As bytes, so that it is UTF-8 whatever the terminal's encoding."""
    typer.echo(reply.model_dump_json(indent=indent, exclude=exclude).encode())


def print_lines(lines: Iterable["RenderableType"]) -> None:
    from rich.console import Group

    console().print(Group(*lines))


def say(line: str, err: bool = False) -> None:
    """One unwrapped line that holds users' words."""
    from overland.present.text.wording import printable

    typer.echo(printable(line), err=err)
