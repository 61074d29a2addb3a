"""From the map that a GM already has to a map file."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from overland.importers import finishing, formats
from overland.importers.draft import Draft, halves, tidy
from overland.importers.formats import most_bytes
from overland.importers.models import Imported, ImportedTerrain, ImportNote, ImportOptions
from overland.importers.rivers import orient_rivers, set_afloat
from overland.importers.terrain.table import terrain_table
from overland.limits import require_within
from overland.maps.atlas import Atlas
from overland.maps.picture import PictureFile
from overland.maps.reading import read_atlas
from overland.maps.writing import map_text
from overland.rules.rulebook import Rulebook
from overland.tomlfile import TomlFile

__all__ = [
    "ImportNote",
    "ImportOptions",
    "Imported",
    "ImportedTerrain",
    "import_map",
    "import_under",
    "most_bytes",
    "preview",
]


def import_map(
    content: bytes,
    filename: str,
    options: ImportOptions | None = None,
    folder: Path | None = None,
) -> Imported:
    r"""A spreadsheet, picture, Text Mapper, Worldographer, Tiled or Azgaar file as the text of a map file.

    Nothing is written, and no URL is opened. `folder` is where a local file lies: Tiled's tilesets and
    ruleset files are looked for there. Without it, as for an upload, no file is opened. A painted
    picture is not in the text: save it beside the map, under the name in `picture.file`.

    Raises OverlandError: `invalid_file`, `too_large`, `unknown_ruleset`, or `invalid_request` for an option.

    >>> imported = import_map(b"Hex,Terrain\n0101,Pine forest\n0102,Salt marsh\n", "key.csv")
    >>> [(terrain.name, terrain.counts_as) for terrain in imported.terrains]
    [('Pine forest', 'forest'), ('Salt marsh', 'wetlands')]
    """
    return import_under(None, content, filename, options, folder)


def import_under(
    rules: Rulebook | None,
    content: bytes,
    filename: str,
    options: ImportOptions | None,
    folder: Path | None,
    beside: Mapping[str, bytes] | None = None,
) -> Imported:
    """With a ruleset already loaded, which the map then names as `options.ruleset`, or else by its id."""
    draft = Draft(
        tidy(PureWindowsPath(filename).name) or "The file", options or ImportOptions(), beside=beside or {}
    )
    require_within(len(content), most_bytes(filename), f"bytes in {draft.label}", "Use a smaller map.")
    if draft.options.numbering:
        halves(draft.options.numbering)
    kind = formats.read(content, draft, folder)
    finishing.rename_terrains(draft)
    finishing.settle_tiles(draft, kind)
    orient_rivers(draft)
    ruleset, rules = finishing.choose_ruleset(draft, folder, rules)
    set_afloat(draft, rules)
    table = terrain_table(draft, list(rules.terrain))
    file = finishing.map_file(draft, ruleset, table)
    text = map_text(file)
    atlas = _atlas(text, f"The map made from {draft.label}")
    finishing.note_stranded_places(draft, atlas)
    finishing.note_idle_options(draft, kind)
    return Imported(
        text=text,
        format=kind,
        name=file.name,
        ruleset=ruleset,
        grid=file.grid,
        width=atlas.width,
        height=atlas.height,
        tiles=atlas.width * atlas.height,
        places=sum(not place.junction for place in file.places),
        links=len(file.links),
        paths=len(file.paths),
        factions=len(file.factions),
        picture=file.picture,
        terrains=table,
        notes=draft.all_notes(),
        missing_files=draft.missing_files,
    )


def preview(imported: Imported, content: bytes) -> bytes:
    """A PNG of an imported map for the GM, secrets included, even while terrains are to be filled in."""
    from overland.present.drawing.picture import draw

    picture = PictureFile(imported.picture.file, content) if imported.picture else None
    return draw(
        replace(_atlas(imported.text, imported.name), picture=picture), secrets=True, show_tiles=bool(picture)
    )


def _atlas(text: str, label: str) -> Atlas:
    return read_atlas(TomlFile(text, label, "invalid_file"))
