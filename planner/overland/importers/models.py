"""What an import is asked, and what it answers."""

from typing import Annotated, Literal

from pydantic import Field

from overland.maps.schema import AnyCase, Coordinate, Grid, Picture, Pixels, Stance
from overland.models import Model, Name

Format = Literal["spreadsheet", "picture", "text-mapper", "worldographer", "tiled", "azgaar"]
PathKind = Literal["road", "river", "rail"]
NoteKind = Literal["read", "guessed", "assumed", "left_out"]


class ImportOptions(Model):
    """Each overrides a guess or an assumption. None is needed."""

    format: Annotated[Literal["spreadsheet", "text-mapper"] | None, AnyCase] = None
    """How to read plain text. Every other kind of file shows what it is."""
    name: Name | None = None
    ruleset: Name | None = None
    grid: Annotated[Grid | None, AnyCase] = None
    """Odd and even count from 0 at the top left, as in the map file."""
    scale: Name | None = None
    """Distance per tile, such as "6 miles". For Azgaar, distance per pixel."""
    numbering: Name | None = None
    """The number of the top left tile, such as "0101"."""
    terrain: dict[Name, Name] = Field({}, max_length=2_000)
    """The ruleset's terrain for one of the file's. The name "*" stands for all that cannot be guessed."""
    path: dict[Name, Annotated[Literal[PathKind, "none"], AnyCase]] = Field({}, max_length=200)
    """What a kind of drawn line is."""
    current: float | None = Field(None, ge=0, le=1_000)
    """The speed of the rivers, in the ruleset's unit an hour."""
    features: bool = False
    """Also make places of unnamed features, descriptions and markers."""
    stance: Annotated[Stance | None, AnyCase] = None
    """How the factions treat the party, where the file does not say."""
    layer: Name | None = None
    """The sheet, Tiled layer, Text Mapper level or Worldographer level that holds the terrain."""
    column: dict[Name, Name] = Field({}, max_length=50)
    """The heading or letter of the column that holds something, such as {"terrain": "E"}."""
    unit: Annotated[Literal["miles", "km", "days", "segments"] | None, AnyCase] = None
    """The unit of links' lengths, where the file gives none."""
    block: float | None = Field(None, ge=1, le=10_000)
    """Pixels per tile in a picture of flat colours."""
    tiles: Name | None = None
    """How many tiles a picture has: "40x30", or "40" across."""
    origin: tuple[Coordinate, Coordinate] | None = None
    """With `step`, where the grid lies on a picture: the pixel at the centre of the top left tile."""
    step: tuple[Pixels, Pixels] | None = None
    """Pixels from one column to the next, and from one row to the next."""
    points: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    """The x and y of two pixels of a picture, which are `distance` apart."""
    distance: Name | None = None
    """Such as "150 miles"."""
    pointcrawl: bool = False
    """Lay places and links over a picture, and no tiles."""
    hide_picture: bool = False
    """The picture has secrets on it, so players get a drawn map."""
    rename: dict[Name, Name] = Field({}, max_length=2_000)
    """A better name for a terrain of the tiles. Two that get the same name become one."""
    encoding: Name = "utf-8"
    """Of a CSV or Text Mapper file, such as "cp1252" or "utf-16"."""


class ImportNote(Model):
    kind: NoteKind
    text: str
    option: str | None = None
    """The option that changes it."""


class TilePicture(Model):
    """Where a Tiled tile is in its tileset's picture, which Overland itself never opens."""

    file: str
    """Without its folder."""
    box: tuple[int, int, int, int] | None
    """Left, top, width and height in pixels. None is the whole picture."""


class ImportedTerrain(Model):
    name: str
    """The GM's own name."""
    counts_as: str
    """The ruleset's terrain, or "" while it is still to be filled in."""
    count: int
    """Of tiles, links and segments."""
    how: Literal["given", "same", "guessed", "nearest", "assumed", "unfilled"]
    """It is "nearest" if the ruleset has no such ground, and "assumed" if the name does not say."""
    colour: str | None = None
    """As #rrggbb, if the file gives one."""
    picture: TilePicture | None = None


class Imported(Model):
    text: str
    """The map file."""
    format: Format
    name: str
    ruleset: str
    grid: Grid | None
    width: int
    height: int
    tiles: int
    places: int
    """Not counting junctions."""
    links: int
    paths: int
    factions: int
    picture: Picture | None = None
    """If the map lies over the imported picture. Keep the picture beside the map, under this name."""
    terrains: list[ImportedTerrain]
    notes: list[ImportNote]
    missing_files: list[str] = []
    """Tilesets and templates that an upload refers to, and did not bring."""
