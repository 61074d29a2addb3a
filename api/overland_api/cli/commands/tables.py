"""`overland tables`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overland.errors import OverlandError
from overland_api.cli.arguments import AsJson, Force, MapName
from overland_api.cli.files import require_free, write_whole
from overland_api.cli.printing import print_json, print_lines, say

if TYPE_CHECKING:
    from overland.costs.world import Map

commands = typer.Typer()
tables = typer.Typer(help="Bring in your own encounter tables, and see their odds.", no_args_is_help=True)
commands.add_typer(tables, name="tables")

_ADVICE = {
    "hostile": "To choose, run this again with --hostile 2-4,wolves or --peaceful 7,merchant.",
    "usual_rate": "To meet things only as often as before, add --usual-rate.",
    "dice": "If it is not, add --dice.",
    "for": "To take them all, leave out --for and --column.",
}
_OPTION_FOR = {"dice": "--dice 2d6", "for": "--for, --column", "name": "--name, --column"}
_Copy = Annotated[Path | None, typer.Option("--output", "-o", help="Write a copy of the map here instead.")]


@tables.command("import")
def import_tables(
    file: Annotated[
        Path, typer.Argument(help="xlsx, ods, CSV, Markdown or a numbered list; - for what you paste.")
    ],
    map: Annotated[str, typer.Option("--map", metavar="MAP", help="The map file to put it in.")],
    areas: Annotated[
        list[str] | None,
        typer.Option(
            "--for",
            metavar="NAME",
            help="A terrain, zone, faction or link, or everywhere. By default, what its headings name.",
        ),
    ] = None,
    hostile: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROWS", help="The only hostile rows, by roll or word: 2-4,wolves. By default, all."
        ),
    ] = None,
    peaceful: Annotated[
        list[str] | None, typer.Option(metavar="ROWS", help="Rows that are not hostile, by roll or word.")
    ] = None,
    dice: Annotated[str | None, typer.Option(help="Such as 2d6 or d8+d12, if the file does not say.")] = None,
    night: Annotated[bool, typer.Option("--night", help="Use it at night alone.")] = False,
    usual_rate: Annotated[
        bool, typer.Option("--usual-rate", help="Meet things as often as before; the table only says what.")
    ] = False,
    name: Annotated[str | None, typer.Option(help="What to call the table.")] = None,
    column: Annotated[str | None, typer.Option(help="The heading or title of the one table to take.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The one sheet of a workbook to read.")] = None,
    encoding: Annotated[str, typer.Option(help="Of a text file, such as cp1252.")] = "utf-8",
    output: _Copy = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how it is read, and write nothing.")
    ] = False,
    force: Force = False,
    json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Put a rolled table in a map's house rules."""
    from overland.costs.world import load_map
    from overland.importers.tables import TableOptions, map_with_tables
    from overland.limits import LIMITS
    from overland.models import validated
    from overland.present.text.plans import plain
    from overland.present.text.tables import table_pages
    from overland.tomlfile import read_bytes

    before, is_pasted = load_map(map), str(file) == "-"
    content = sys.stdin.buffer.read(LIMITS.file_bytes + 1) if is_pasted else read_bytes(file, "invalid_file")
    asked = {
        **{"for": areas or [], "hostile": hostile or [], "peaceful": peaceful or [], "dice": dice},
        **{"night": night, "usual_rate": usual_rate, "name": name, "column": column, "sheet": sheet},
    }
    options = validated(TableOptions, {**asked, "encoding": encoding})
    try:
        after, imported = map_with_tables(before, content, "" if is_pasted else file.name, options)
    except OverlandError as error:
        option = next((_OPTION_FOR.get(str(at[0])) for at, _ in error.faults if at), None)
        raise OverlandError(error.code, f"{error.detail} [{option}]" if option else error.detail) from None
    written = None if dry_run else _write(map, before, after, output, force, file)
    if json:
        print_json(imported, indent=2, exclude={"text"})
        return
    notes = [plain(f"{note.text} {_ADVICE.get(note.option or '', '')}".strip()) for note in imported.notes]
    print_lines([*table_pages(imported.tables), *notes])
    say(f"Wrote {written}." if written else "Nothing was written.")


@tables.command()
def show(
    map: MapName,
    name: Annotated[str | None, typer.Argument(help="One table. By default, all of them.")] = None,
    json: AsJson = False,
) -> None:
    """Show a map's tables, with each row's chance and where each is rolled."""
    from overland.costs.world import load_map
    from overland.present.tables import map_tables
    from overland.present.text.tables import table_pages

    found = map_tables(load_map(map), name)
    if json:
        print_json(found, indent=2)
    else:
        print_lines(table_pages(found.tables))


@tables.command()
def delete(
    map: MapName,
    name: Annotated[str, typer.Argument(help="One of the map's own tables.")],
    output: _Copy = None,
    force: Force = False,
) -> None:
    """Take a table out of a map's house rules. Where it was rolled, the usual table is rolled again."""
    from overland.costs.world import load_map
    from overland.importers.tables.placing import TableChanges
    from overland.present.tables import TableShelf

    changes = TableChanges(TableShelf(before := load_map(map)))
    changes.remove(name)
    say(f"Wrote {_write(map, before, changes.finished(), output, force)}.")


def _write(
    map: str, before: "Map", after: "Map", output: Path | None, force: bool, table: Path | None = None
) -> Path:
    from overland.importers.tables.writing import with_tables
    from overland.maps.writing import map_text
    from overland.tomlfile import decode, read_bytes
    from overland_data import MAPS, bundled

    is_file = Path(map).is_file()
    source = Path(map) if is_file else bundled(MAPS)[before.id]
    target = output or (source if is_file else Path(source.name))
    is_in_place = is_file and target.exists() and target.samefile(source)
    if not is_in_place:
        require_free(target, force, source=table)
    old, new = before.atlas.file, after.atlas.file
    text = with_tables(decode(read_bytes(source, "invalid_map"), source.name, "invalid_map"), old, new)
    if text is None and is_in_place and not force:
        raise OverlandError(
            "conflict",
            f"The tables of {source.name} cannot be changed without laying it out afresh, which drops its "
            "comments. Add --force to do that, or write a copy with -o.",
        )
    write_whole(target, (text or map_text(new)).encode())
    return target
