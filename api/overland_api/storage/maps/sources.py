"""Where a served map comes from: a file, or a document in the store."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

from overland.costs.world import Map, parse_map
from overland.errors import OverlandError
from overland.maps.picture import PictureFile
from overland.maps.schema import PICTURE_NAME, Grid
from overland.models import Model
from overland.names import fold
from overland.rules.loading import load_ruleset
from overland.tomlfile import TomlFile, decode, read_bytes
from overland_api.storage.maps.kept_rules import KeptRules
from overland_api.storage.maps.pictures import Pictures
from overland_api.storage.store import Kind
from overland_data import RULESETS, bundled


class MapOutline(Model):
    name: str
    about: str | None
    ruleset: str
    grid: Grid | None
    width: int
    height: int
    places: int
    """Not counting junctions."""
    fog: bool
    """Whether the party's own map has fog or mistakes."""


def outline_of(world: Map) -> dict[str, object]:
    atlas, file = world.atlas, world.atlas.file
    places = sum(not place.junction for place in file.places)
    heading = {"name": file.name, "about": file.about, "ruleset": file.ruleset, "grid": file.grid}
    return {**heading, "fog": atlas.has_fog, "width": atlas.width, "height": atlas.height, "places": places}


class MapSource(Model):
    """All that it takes to build a map without opening a file of the GM's."""

    text: str
    rules: KeptRules | None = None
    copy_of: str | None = None
    """The revision of the file that this is an edited copy of."""
    pictures: dict[str, str] = {}
    """For a picture that came from beside the map's file: its name there, and its name in the store."""

    def build(self, id: str, pictures: Pictures | None = None) -> Map:
        kept = self.rules
        find = (lambda name: pictures.file(self.pictures.get(name) or name)) if pictures else None
        # An edit may have put the map under a bundled ruleset, and undoing it brings the kept one back.
        if kept and _ruleset_named_in(self.text, id) == kept.name:
            return parse_map(self.text, id, rules=kept.rulebook(), pictures=find)
        return parse_map(self.text, id, pictures=find)

    def proved(self, id: str, pictures: Pictures | None = None) -> Map:
        """Some limits show only once the graph is made, and a map that is past one is not worth storing."""
        world = self.build(id, pictures)
        world.graph(secrets=True)
        return world

    def stored_picture(self, id: str) -> str | None:
        """The name in the store of the picture that it lies over."""
        name = _picture_named_in(self.text, id)
        return name and self.pictures.get(name, name)

    def digest(self) -> str:
        # A map with no picture keeps the revision that the first release gave it.
        left_out = {"copy_of"} if self.pictures else {"copy_of", "pictures"}
        return hashlib.sha256(self.model_dump_json(exclude=left_out).encode()).hexdigest()[:16]


MAPS = Kind("map", MapSource)


class Original:
    """A map that is served from a file. It is read again when that, its ruleset or its picture changes."""

    def __init__(self, path: Path, where: Literal["bundled", "file"], pictures: Pictures) -> None:
        self.path, self.where, self._pictures = path, where, pictures
        self._last: tuple[list[Path], list[object], str, MapSource] | None = None

    def read(self) -> tuple[str, MapSource]:
        """Its revision and its content."""
        last = self._last
        if last is None or [_stamp(path) for path in last[0]] != last[1]:
            last = self._last = self._read()
        return last[2], last[3]

    def _read(self) -> tuple[list[Path], list[object], str, MapSource]:
        path, folder = self.path, self.path.parent
        watched, stamps = [path], [_stamp(path)]
        source = MapSource(text=decode(read_bytes(path, "invalid_map"), path.name, "invalid_map"))
        name = _ruleset_named_in(source.text, path.stem)
        if name and fold(name) not in map(fold, bundled(RULESETS)):
            parse_map(source.text, path.stem, folder)  # for a fault's line
            beside = [folder / name, *sorted(folder.glob("*.toml"))]
            watched, stamps = watched + beside, stamps + [_stamp(other) for other in beside]
            source.rules = KeptRules.of(name, load_ruleset(name, folder))
        if name := _picture_named_in(source.text, path.stem):
            watched, stamps = [*watched, folder / name], [*stamps, _stamp(folder / name)]
            with suppress(OverlandError, OSError):  # The map is of use without it, and a check says so.
                content = PictureFile(name, folder / name).content()
                source.pictures = {name: self._pictures.add(content, name)}
        return watched, stamps, source.digest(), source


def _ruleset_named_in(text: str, id: str) -> str | None:
    return _text_at(text, id, "ruleset")


def _picture_named_in(text: str, id: str) -> str | None:
    name = _text_at(text, id, "picture", "file") if "picture" in text.lower() else None
    return name if name and PICTURE_NAME.fullmatch(name) else None


def _text_at(text: str, id: str, *keys: str) -> str | None:
    found: object = TomlFile(text, f"{id}.toml", "invalid_map").data
    for key in keys:
        table = found if isinstance(found, dict) else {}
        found = next((value for name, value in table.items() if name.strip().lower() == key), None)
    return found.strip() if isinstance(found, str) else None


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
