"""The `overland` command: gathers the subcommands, and turns a refusal into an exit status."""

import gc
import io
import pkgutil
import sys
from importlib import import_module

import typer

from overland.errors import OverlandError
from overland_api.cli import commands


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Plan travel for a tabletop RPG. Try: overland plan arizona 'Enclave Sentius' Phoenix",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").commands)
    return app


def main() -> None:
    # Starting up makes many objects and frees few, and looking for cycles among them took a fifth of its time.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        build_app()()
    except OverlandError as error:
        sys.exit(error.detail)
    except OSError as error:
        sys.exit(f"{error.filename or 'Overland'}: {error.strerror or error}")
