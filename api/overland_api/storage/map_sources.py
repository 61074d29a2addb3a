"""Where a served map comes from: a file, or a document in the store."""

import hashlib
from pathlib import Path
from typing import Literal

from overland.costs.world import Map, parse_map
from overland.maps.schema import Grid
from overland.models import Model
from overland.names import fold
from overland.rules.loading import load_ruleset
from overland.tomlfile import TomlFile, decode, read_bytes
from overland_api.storage.kept_rules import KeptRules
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


def outline_of(world: Map) -> dict[str, object]:
    atlas, file = world.atlas, world.atlas.file
    places = sum(not place.junction for place in file.places)
    heading = {"name": file.name, "about": file.about, "ruleset": file.ruleset, "grid": file.grid}
    return {**heading, "width": atlas.width, "height": atlas.height, "places": places}


class MapSource(Model):
    """All that it takes to build a map without opening a file."""

    text: str
    rules: KeptRules | None = None
    copy_of: str | None = None
    """The revision of the file that this is an edited copy of."""

    def build(self, id: str) -> Map:
        kept = self.rules
        # An edit may have put the map under a bundled ruleset, and undoing it brings the kept one back.
        if kept and _ruleset_named_in(self.text, id) == kept.name:
            return parse_map(self.text, id, rules=kept.rulebook())
        return parse_map(self.text, id)

    def proved(self, id: str) -> Map:
        """Some limits show only once the graph is made, and a map that is past one is not worth storing."""
        world = self.build(id)
        world.graph(secrets=True)
        return world

    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude={"copy_of"}).encode()).hexdigest()[:16]


MAPS = Kind("map", MapSource)


class Original:
    """A map that is served from a file. It is read again when that or its ruleset file changes."""

    def __init__(self, path: Path, where: Literal["bundled", "file"]) -> None:
        self.path, self.where = path, where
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
        return watched, stamps, source.digest(), source


def _ruleset_named_in(text: str, id: str) -> str | None:
    data = TomlFile(text, f"{id}.toml", "invalid_map").data
    names = [value for key, value in data.items() if key.strip().lower() == "ruleset"]
    return names[0].strip() if names and isinstance(names[0], str) else None


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
