"""The `overland` command: gathers the subcommands, and turns a refusal into an exit status."""

import atexit
import gc
import io
import logging
import pkgutil
import sys
from functools import cache
from importlib import import_module
from itertools import chain
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from overland.errors import OverlandError
from overland.models import Model
from overland_api.cli import commands
from overland_api.cli.compiling import NOTICES

_PANELS = {
    "Plan a trip": ("plan", "price"),
    "Prepare a session": ("odds", "simulate", "compare", "prep"),
    "Ask about a trip": ("reach", "departures", "race", "order", "times", "what-if"),
    "At the table": ("journey",),
    "Maps": ("import", "tables", "new", "check", "draw", "export"),
    "Rules and hosting": ("rules", "serve", "campaign"),
}
_WITH_SCHEMAS = {"rules", "serve"}


class _InPanels(TyperGroup):
    """Lists the commands in the order in which a GM comes to need them."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for panel, names in _PANELS.items():
            for name in filter(self.commands.__contains__, names):
                command = self.commands[name] = self.commands.pop(name)
                if isinstance(command, TyperCommand | TyperGroup):
                    command.rich_help_panel = panel


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"Overland {version('overland')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


@cache
def build_app(asked: str | None = None) -> typer.Typer:
    """If the command that is `asked` for has a module of its own name, the others are left out."""
    app = typer.Typer(
        cls=_InPanels,
        help="Plan travel for a tabletop RPG. Try: overland plan arizona 'Enclave Sentius' Phoenix",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    modules = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [asked] if asked in modules and asked in chain(*_PANELS.values()) else modules:
        app.add_typer(import_module(f"{commands.__name__}.{name}").commands)
    return app


def main() -> None:
    # Starting up makes many objects and frees few, so looking for cycles, then or at the end, wastes time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    logging.getLogger("overland").addHandler(NOTICES)
    # Reading the fields' docstrings takes a tenth of a start, and only a schema shows them.
    Model.model_config["use_attribute_docstrings"] = not _WITH_SCHEMAS.isdisjoint(sys.argv)
    try:
        build_app(*sys.argv[1:2])()
    except OverlandError as error:
        sys.exit(error.detail)
    except OSError as error:
        sys.exit(f"{error.filename or 'Overland'}: {error.strerror or error}")
