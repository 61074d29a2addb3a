"""`overland rules`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.arguments import AsJson
from overland_api.cli.printing import print_json, print_lines

if TYPE_CHECKING:
    from overland.rules.rulebook import Rulebook

commands = typer.Typer()


@commands.command()
def rules(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[RULESET or MAP]", help="A bundled id or a file. Without one, list the rulesets."
        ),
    ] = None,
    json: AsJson = False,
    schema: Annotated[
        str | None,
        typer.Option(metavar="map|ruleset", help="Print the JSON Schema of that kind of file, for editors."),
    ] = None,
) -> None:
    """Show a ruleset, or a map's: its terrain, paces, rulings and house rules."""
    from overland.present.rules import bundled_rulesets, describe_rules
    from overland.present.text.rules import rules_page, ruleset_list

    if schema is not None:
        _print_schema(schema.lower(), name)
    elif name is None and json:
        print_json(bundled_rulesets(), indent=2)
    elif name is None:
        print_lines(ruleset_list(bundled_rulesets()))
    elif json:
        print_json(describe_rules(_rulebook(name)), indent=2)
    else:
        print_lines(rules_page(describe_rules(_rulebook(name))))


def _print_schema(kind: str, name: str | None) -> None:
    import orjson

    from overland.present.exports.file_schemas import file_schema

    if name is not None or kind not in ("map", "ruleset"):
        raise OverlandError("invalid_request", "Write --schema map or --schema ruleset, and nothing else.")
    typer.echo(orjson.dumps(file_schema("map" if kind == "map" else "ruleset"), option=orjson.OPT_INDENT_2))


def _rulebook(name: str) -> "Rulebook":
    from overland.costs.world import load_map
    from overland.names import fold, not_among
    from overland.rules.loading import load_ruleset
    from overland.tomlfile import TomlFile, decode, read_bytes
    from overland_data import MAPS, RULESETS, bundled

    if fold(name) in map(fold, bundled(RULESETS)):
        return load_ruleset(name)
    if (path := next(filter(Path.is_file, map(Path, (name, f"{name}.toml"))), None)) is not None:
        text = decode(read_bytes(path, "invalid_file"), path.name, "invalid_file")
        keys = {key.lower() for key in TomlFile(text, path.name, "invalid_file").data}
        return load_map(path).rules if keys & {"layers", "places"} else load_ruleset(path)
    if fold(name) in map(fold, bundled(MAPS)):
        return load_map(name).rules
    raise OverlandError(
        "unknown_ruleset", not_among(name, [*bundled(RULESETS), *bundled(MAPS)], "ruleset, map or file")
    )
