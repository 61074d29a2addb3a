"""A map together with its rules: what every question is asked of."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from overland.costs.cost_model import CostModel
from overland.costs.measuring import Measurer
from overland.errors import OverlandError
from overland.maps.atlas import IMPASSABLE, Atlas
from overland.maps.graph import Graph, compile_graph
from overland.maps.picture import PictureFile
from overland.maps.reading import Faults, read_atlas
from overland.maps.regions import with_regions
from overland.models import Location
from overland.names import close_names, either, fold, not_among, pick
from overland.rules.climates import times_tested
from overland.rules.loading import load_ruleset, with_house_rules
from overland.rules.rulebook import Rulebook
from overland.rules.schema.supplies import SOURCES
from overland.tomlfile import TomlFile, decode, read_bytes
from overland_data import MAPS, bundled

_IMPORTED = (".csv", ".tsv", ".xlsx", ".ods", ".png", ".wxx", ".tmx", ".tmj", ".json")


class Map:
    """A map and its ruleset, ready to plan on. Get one from `load_map`; threads may share it.

    Of its attributes, only `id` and `name` are public.
    """

    def __init__(self, id: str, atlas: Atlas, rules: Rulebook) -> None:
        self.id, self.atlas, self.rules = id, atlas, rules
        self.measurer = Measurer(atlas, rules)
        self._graphs: dict[bool, Graph] = {}
        file = atlas.file
        self.cost_model = lru_cache(maxsize=8)(partial(CostModel, rules, file.factions))
        self._has_secrets = any(
            part.hidden for parts in (file.places, file.links, file.paths) for part in parts
        )

    @property
    def name(self) -> str:
        return self.atlas.file.name

    @property
    def has_weather(self) -> bool:
        """Whether the dice can change it."""
        file, weathers = self.atlas.file, self.rules.ruleset.weather.values()
        return sum(it.faces > 0 for it in weathers) > 1 or any(
            [file.climate, *(it.climate for it in file.zones)]
        )

    def tells_weather(self, weather: str) -> bool:
        return self.has_weather or weather != next(iter(self.rules.ruleset.weather))

    def graph(self, secrets: bool = False) -> Graph:
        if (secrets := secrets and self._has_secrets) not in self._graphs:
            compiled = compile_graph(self.atlas, self.measurer.reading(), self.measurer.cut, secrets)
            self._graphs.setdefault(secrets, with_regions(compiled, self.atlas, secrets))
        return self._graphs[secrets]

    def __repr__(self) -> str:
        return f"<Map {self.id}: {self.name}>"


def load_map(source: str | Path, ruleset: str | Path | None = None) -> Map:
    """A map from a file, or a bundled one by its id; under another ruleset if one is given.

    >>> load_map("arizona").id
    'arizona'
    """
    path, ours = Path(source), bundled(MAPS)
    if not _is_file(path):
        if fold(str(source)) not in map(fold, ours):
            problem = not_among(str(source), ours, "map file or bundled map")
            raise OverlandError("unknown_map", problem)
        path = ours[pick(str(source), ours, "map")]
    if path.suffix.lower() in _IMPORTED:
        advice = f'Make one from it: overland import "{path.name}"'
        raise OverlandError("invalid_file", f"{path.name} is not a map file. {advice}")
    text = decode(read_bytes(path, "invalid_map"), path.name, "invalid_map")
    return parse_map(text, path.stem, path.parent, None if ruleset is None else load_ruleset(ruleset))


def parse_map(
    text: str,
    id: str,
    folder: Path | None = None,
    rules: Rulebook | None = None,
    pictures: Callable[[str], PictureFile] | None = None,
) -> Map:
    """A map from its text. Without a `folder` it can name only a bundled ruleset, and no file is opened.

    Its picture is looked for in the folder, unless `pictures` finds it by its name.
    """
    source = TomlFile(text, f"{id}.toml", "invalid_map")
    atlas = read_atlas(source)
    if (picture := atlas.file.picture) and pictures:
        atlas = replace(atlas, picture=pictures(picture.file))
    elif picture and folder:
        atlas = replace(atlas, picture=PictureFile(picture.file, folder / picture.file))
    if rules is None:
        try:
            rules = load_ruleset(atlas.file.ruleset, folder)
        except OverlandError as error:
            if error.code != "unknown_ruleset":
                raise
            raise source.refusal([(("ruleset",), error.detail)]) from None
    if atlas.file.rules:
        rules = with_house_rules(rules, atlas.file.rules, source, ("rules",))
    world = Map(id, atlas, rules)
    if faults := _faults_under_rules(world):
        raise source.refusal(faults)
    return world


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _faults_under_rules(world: Map) -> Faults:
    atlas, file, faults = world.atlas, world.atlas.file, Faults()
    used = set(np.unique(atlas.terrain).tolist())
    for index, (symbol, name) in enumerate(zip(file.legend, atlas.terrain_names, strict=True)):
        at = ("terrains", name) if atlas.counts_as(name) != name else ("legend", symbol)
        if index in used and not atlas.counts_as(name).strip():
            faults.append(
                (at, f"is still to be filled in, with {either([*world.rules.terrain, 'impassable'])}.")
            )
        elif index in used:
            with faults.at(*at):
                world.measurer.terrain(name)
    for index, link in enumerate(file.links):
        with faults.at("links", index, "segments" if link.segments else "terrain"):
            for name in set(link.segments or ([link.terrain] if link.terrain else [])):
                world.measurer.terrain(name)
    for index, mistake in enumerate(file.mistakes):
        with faults.at("mistakes", index, "terrain"):
            world.measurer.terrain(mistake.terrain or IMPASSABLE)
    for section, parts in (("links", enumerate(file.links)), ("zones", enumerate(file.zones))):
        for index, part in parts:
            if part.table is not None:
                with faults.at(section, index, "table"):
                    pick(part.table, world.rules.ruleset.tables, "encounter table")
    supplies, terrains = world.rules.ruleset.supplies.kinds, [*world.rules.terrain, *atlas.terrain_names]
    for index, place in enumerate(file.places):
        with faults.at("places", index, "refills"):
            # A slip of the pen is a fault. A well on a map under rules that count no water is not.
            for name in place.refills:
                if close_names(name, known := dict.fromkeys([*supplies, "rations"])):
                    pick(name, known, "supply")
    for key, supply in supplies.items():
        with faults.at("rules", "supplies", key, "refill_at"):
            for name in supply.refill_at:
                pick(name, dict.fromkeys([*SOURCES, *terrains, *file.terrains]), "terrain")
    for key, faction in file.factions.items():
        if faction.table is not None:
            with faults.at("factions", key, "table"):
                pick(faction.table, world.rules.ruleset.tables, "encounter table")
    _check_climates_and_seasons(world, faults)
    return faults


def _check_climates_and_seasons(world: Map, faults: Faults) -> None:
    """A ruleset may name seasons that this map lacks. In the map's own rules, that is a slip."""
    file, ruleset = world.atlas.file, world.rules.ruleset
    named: dict[Location, str | None] = {("zones", index): it.climate for index, it in enumerate(file.zones)}
    for at, climate in {(): file.climate, **named}.items():
        if climate is not None:
            with faults.at(*at, "climate"):
                pick(climate, ruleset.climates, "climate")
    own = fold(str(file.rules))
    rows = (row for climate in ruleset.climates.values() for row in climate)
    for name in (
        {*times_tested(ruleset), *(fold(it) for row in rows for it in row.season)} if file.rules else ()
    ):
        if f"'{name}'" in own:
            with faults.at("rules"):
                world.atlas.time_of_year(name)
