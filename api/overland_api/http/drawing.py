"""A map in the form that a page draws."""

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from overland.costs.world import Map
from overland.maps.atlas import Atlas
from overland.maps.schema import Grid, Link, Stance
from overland.models import Model
from overland.players.sketch import sketch_of
from overland.present.drawing import palette
from overland.present.drawing.layout import Point, link_curve, place_positions
from overland.present.text.wording import length_of

Cell = tuple[int, int]


class DrawnLayers(Model):
    """Row by row, as runs: value, count, value, count. -1 is none."""

    terrain: list[int]
    roads: list[int]
    """0 or 1. More roads are in `paths`."""
    factions: list[int]
    zones: list[int]


class DrawnTerrain(Model):
    name: str
    counts_as: str
    key: str | None
    """Its character in the legend, if it has one."""
    colour: str
    symbol: palette.Symbol | None
    relief: float


class DrawnFaction(Model):
    key: str
    name: str
    colour: str
    stance: Stance
    hidden: bool


class DrawnZone(Model):
    name: str | None
    activity: int | None
    hidden: bool


class DrawnPlace(Model):
    name: str
    point: Point
    at: Cell | None
    fuel: bool
    hidden: bool
    hostile: bool
    lodging: bool
    station: bool
    junction: bool
    note: str | None


class DrawnLink(Model):
    name: str | None
    origin: str = Field(alias="from")
    to: str
    points: list[Point]
    segments: list[str]
    """The terrain of each, as the ruleset cuts the link."""
    length: str | None
    one_way: bool
    road: bool
    hidden: bool
    faction: str | None
    rumour: str | None


class DrawnPath(Model):
    kind: str
    name: str | None
    tiles: list[Cell]
    hidden: bool


class DrawnNamedRoute(Model):
    name: str
    origin: str | Cell = Field(alias="from")
    to: str | Cell
    hidden: bool
    rumour: str | None


class Drawing(Model):
    """Points have neighbouring tiles' centres 1 apart, and the map's corner near (0, 0)."""

    name: str
    ruleset: str
    grid: Grid | None
    width: int
    height: int
    numbering: str | None
    scale: float | str | None
    vague: bool
    """Whether it is the party's sketch of a pointcrawl, on which distances mean nothing."""
    layers: DrawnLayers
    terrains: list[DrawnTerrain]
    factions: list[DrawnFaction]
    zones: list[DrawnZone]
    places: list[DrawnPlace]
    links: list[DrawnLink]
    paths: list[DrawnPath]
    routes: list[DrawnNamedRoute]


def gm_drawing(world: Map) -> Drawing:
    segments = [link.segments or _segments(world, link) for link in world.atlas.file.links]
    return _drawing(world.atlas, segments, vague=False)


def party_drawing(world: Map) -> Drawing:
    sketch = sketch_of(world)
    return _drawing(sketch, [[] for _ in sketch.file.links], vague=sketch.file.grid is None)


def drawn_places(atlas: Atlas) -> list[DrawnPlace]:
    points = place_positions(atlas)
    return [
        DrawnPlace(
            **place.model_dump(exclude={"at", "position"}),
            point=points[place.name],
            at=atlas.place_tiles.get(place.name),
        )
        for place in atlas.file.places
    ]


def _drawing(atlas: Atlas, segments: list[list[str]], vague: bool) -> Drawing:
    file = atlas.file
    on_links = sorted({name for names in segments for name in names} - set(atlas.terrain_names))
    terrains = [*zip(atlas.terrain_names, file.legend, strict=True), *((name, None) for name in on_links)]
    layers = {"terrain": atlas.terrain, "roads": atlas.roads, "factions": atlas.faction, "zones": atlas.zone}
    drawing = {
        **file.model_dump(include={"name", "ruleset", "grid", "numbering"}),
        "width": atlas.width,
        "height": atlas.height,
        "scale": None if vague else file.scale,
        "vague": vague,
        "layers": {name: _runs(layer.astype(np.int32)) for name, layer in layers.items()},
        "terrains": [
            {
                "name": name,
                "counts_as": atlas.counts_as(name),
                "key": key,
                **palette.terrain_look(atlas, name)._asdict(),
            }
            for name, key in terrains
        ],
        "factions": [
            faction.model_dump(include={"stance", "hidden"})
            | {"key": key, "name": atlas.faction_name(key), "colour": palette.faction_colour(atlas, key)}
            for key, faction in file.factions.items()
        ],
        "zones": [zone.model_dump(include=set(DrawnZone.model_fields)) for zone in file.zones],
        "places": drawn_places(atlas),
        "links": [
            link.model_dump(include=set(DrawnLink.model_fields))
            | {
                "points": link_curve(atlas, index),
                "segments": segments[index],
                "length": length_of(link) or None,
            }
            for index, link in enumerate(file.links)
        ],
        "paths": [
            {"kind": path.kind, "name": path.name, "tiles": tiles, "hidden": path.hidden}
            for path, tiles in zip(file.paths, atlas.path_tiles, strict=True)
        ],
        "routes": [route.model_dump(include=set(DrawnNamedRoute.model_fields)) for route in file.routes],
    }
    return Drawing.model_validate(drawing)


def _segments(world: Map, link: Link) -> list[str]:
    return [link.terrain or terrain for terrain, _ in world.measurer.cut(link)]


def _runs(layer: NDArray[np.int32]) -> list[int]:
    values = layer.ravel()
    starts = np.flatnonzero(np.diff(values, prepend=values[:1] - 1))
    runs: list[int] = np.column_stack([values[starts], np.diff(starts, append=len(values))]).ravel().tolist()
    return runs
