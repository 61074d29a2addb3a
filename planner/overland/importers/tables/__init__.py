"""From the encounter tables that a GM already has to a map's house rules."""

from pathlib import PureWindowsPath

from overland.costs.world import Map
from overland.errors import located
from overland.importers.draft import tidy
from overland.importers.models import ImportNote
from overland.importers.opening import unreadable
from overland.importers.tables.blocks import blocks_of
from overland.importers.tables.cells import KNOWN, cleaned, sheets_in
from overland.importers.tables.choosing import Areas, chosen, subjects_of
from overland.importers.tables.columns import Columns, Listing
from overland.importers.tables.drafting import Drafter
from overland.importers.tables.headings import light_of, subject_of
from overland.importers.tables.models import ImportedTables, TableOptions
from overland.importers.tables.placing import TableChanges
from overland.importers.tables.rolls import runs_text
from overland.limits import require_within
from overland.maps.writing import map_text
from overland.names import either, pick
from overland.present.tables import TableShelf

__all__ = ["ImportedTables", "TableOptions", "import_tables", "map_with_tables"]

_MOST_TABLES, _MOST_ROWS = 200, 5_000


def import_tables(
    map: Map, content: bytes, filename: str = "", options: TableOptions | None = None
) -> ImportedTables:
    r"""Tables from a spreadsheet, CSV, Markdown or a numbered list, put in a copy of the map's file.

    Nothing is written. A row counts as hostile unless the file or `options` say otherwise.

    Raises OverlandError: `invalid_file` naming each row with a gap or an overlap, `too_large`, or
    `invalid_request` for an option.

    >>> from overland import load_map
    >>> pasted = b"Swamp (2d6)\n2-4 2d4 leeches\n5-12 Nothing"
    >>> (swamp,) = import_tables(load_map("arizona"), pasted).tables
    >>> swamp.ways, swamp.outcomes, swamp.where
    ([6, 30], 36, 'Rolled in swamp.')
    """
    return map_with_tables(map, content, filename, options or TableOptions())[1]


def map_with_tables(
    world: Map, content: bytes, filename: str, options: TableOptions
) -> tuple[Map, ImportedTables]:
    path, shelf = PureWindowsPath(filename), TableShelf(world)
    label, areas = tidy(path.name) or "The text", Areas(shelf)
    listings, notes = _listings(content, label, options, areas)
    subjects = subjects_of(listings, areas, options.night)
    kept = chosen(subjects, areas, options, label, path.stem)
    rows = sum(len(listing.lines) for subject in kept for listing in subject.listings.values())
    require_within(rows, _MOST_ROWS, f"rows of tables in {label}", "Import some at a time.")
    if others := [f'"{subject.words or "table"}"' for subject in subjects if subject not in kept]:
        text = f"Not asked for: {either(others, 'and')}."
        notes.append(ImportNote(kind="left_out", text=text, option="for"))
    drafter, changes = Drafter(shelf, kept, options), TableChanges(shelf)
    tables = drafter.tables()
    changes.put(tables, {})
    after = TableShelf(changes.finished())
    shown = [after.shown(pick(table.name, after.tables, "table")) for table in tables]
    text = map_text(after.world.atlas.file)
    return after.world, ImportedTables(text=text, tables=shown, notes=[*drafter.notes, *notes])


def _listings(
    content: bytes, label: str, options: TableOptions, areas: Areas
) -> tuple[list[Listing], list[ImportNote]]:
    def names_a_table(heading: str) -> bool:
        return bool(light_of(heading) or areas.named_in(subject_of(heading)))

    sheets = sheets_in(content, label, options.encoding)
    if options.sheet:
        with located("sheet"):
            name = pick(options.sheet, [sheet.name for sheet in sheets if sheet.name], "sheet")
        sheets = [sheet for sheet in sheets if sheet.name == name]
    listings, notes = list[Listing](), []
    for sheet in map(cleaned, sheets):
        blocks, under = blocks_of(sheet)
        for block in blocks:
            listings += [it for it in Columns(block, sheet, names_a_table).listings() if it.lines]
            require_within(len(listings), _MOST_TABLES, f"tables in {label}", "Import some at a time.")
        if under:
            rows = runs_text([row.number for row in under])
            text = f"{sheet.label}, row{'s' * (len(under) > 1)} {rows}: not part of any table."
            notes.append(ImportNote(kind="left_out", text=text))
    if not listings:
        raise unreadable(f"{label} has no table in it. {KNOWN}")
    return listings, notes
