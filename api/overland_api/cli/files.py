"""Writing the files that a command is asked for."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import typer

from overland.errors import OverlandError

Format = TypeVar("Format")


def format_of(path: Path, by_suffix: Mapping[str, Format]) -> Format:
    from overland.names import either

    if path.suffix.lower() not in by_suffix:
        raise OverlandError("invalid_request", f"End the name of {path.name} in {either(by_suffix)}.")
    return by_suffix[path.suffix.lower()]


def require_free(output: Path | None, force: bool, source: Path | None = None) -> None:
    """Refuse to overwrite a file unasked. Only a terminal is asked."""
    if output is None:
        return
    if output.is_dir():
        raise OverlandError("invalid_request", f"{output} is a folder. Name a file to write.")
    if not output.parent.is_dir():
        raise OverlandError("invalid_request", f"There is no folder {output.parent} to write into.")
    if source and source.exists() and output.exists() and output.samefile(source):
        raise OverlandError("conflict", f"{output} is the file being read. Choose another name with -o.")
    if output.exists() and not force:
        on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        if not (on_terminal and typer.confirm(f"{output} exists. Overwrite it?")):
            raise OverlandError(
                "conflict", f"{output} exists. Add --force to overwrite it, or choose another name."
            )


def write_whole(path: Path, content: bytes) -> None:
    """A write that fails half way leaves the old file as it was."""
    if path.exists() and not path.is_file():
        path.write_bytes(content)
        return
    target = path.resolve()
    partial = target.with_name(f".overland-{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if partial.exists():
            partial.unlink()
