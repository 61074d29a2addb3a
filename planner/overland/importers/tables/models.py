"""What an import of tables is asked, and what it answers."""

from pydantic import Field

from overland.importers.models import ImportNote
from overland.models import Model, Name
from overland.present.tables import ShownTable


class TableOptions(Model):
    """None is needed where the file's title or headings name the map's terrains, zones or factions."""

    areas: list[Name] = Field([], alias="for", max_length=100)
    """Terrains, zones, factions or links, or "everywhere". "zone=Moor" tells two of one name apart."""
    name: Name | None = None
    """What to call the table."""
    column: Name | None = None
    """The heading or title of the one table to take, where the file has several."""
    sheet: Name | None = None
    dice: Name | None = None
    night: bool = False
    """It is for the night alone."""
    hostile: list[Name] = Field([], max_length=200)
    """Rolls such as "2-4", or words of their entries; or "none". The other rows are then not hostile."""
    peaceful: list[Name] = Field([], max_length=200)
    """The same, for rows that are not hostile. "forest: 2-4" means that table alone."""
    usual_rate: bool = False
    """Let the rules' usual table say whether anything is met, and this one say what."""
    encoding: Name = "utf-8"


class ImportedTables(Model):
    text: str
    """The map file, with the tables in its house rules."""
    tables: list[ShownTable]
    notes: list[ImportNote]
