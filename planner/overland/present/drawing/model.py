"""A map in the form that the painter draws, on the page and in print."""

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from overland.costs.measuring import Measurer
from overland.costs.world import Map
from overland.maps.atlas import NONE, Atlas
from overland.maps.schema import Grid, Link, Month, Stance
from overland.models import Model
from overland.present.drawing import palette
from overland.present.drawing.layout import Point, link_curve, place_positions
from overland.present.drawing.own_picture import DrawnPicture, drawn_picture
from overland.present.drawing.transport import Sketch, Style, listed_on, styles_of
from overland.present.text.wording import length_of

Cell = tuple[int, int]


class DrawnLayers(Model):
    """Row by row, as runs: value, count, value, count. -1 is none."""

    terrain: list[int]
    roads: list[int]
    """0 or 1. More roads are in `paths`."""
    factions: list[int]
    zones: list[int]
    fog: list[int] | None
    """0 where the party does not know the tile. None if the map has no fog."""
    unpictured: list[int] | None
    """0 where the GM's own picture is withheld. None if all of it is shown."""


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
    refills: list[str]
    hidden: bool
    hostile: bool
    lodging: bool
    station: bool
    transport: list[str]
    boarding_hours: float | None
    fuel_price: float | None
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
    transport: list[str]
    current: float | None
    """Given if it is a river."""
    one_way: bool
    road: bool
    off_road: bool
    hidden: bool
    faction: str | None
    rumour: str | None


class DrawnPath(Model):
    kind: str
    name: str | None
    tiles: list[Cell]
    current: float
    hidden: bool


class DrawnNamedRoute(Model):
    name: str
    origin: str | Cell = Field(alias="from")
    to: str | Cell
    hidden: bool
    rumour: str | None


class DrawnCalendar(Model):
    today: str
    """As the party's journeys have moved it on."""
    months: list[Month]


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
    for_players: bool
    """Whether it holds only what the party knows."""
    picture: DrawnPicture | None
    layers: DrawnLayers
    terrains: list[DrawnTerrain]
    factions: list[DrawnFaction]
    zones: list[DrawnZone]
    places: list[DrawnPlace]
    links: list[DrawnLink]
    paths: list[DrawnPath]
    routes: list[DrawnNamedRoute]
    calendar: DrawnCalendar | None = None
    styles: dict[str, Style] = {}
    """How each transport is drawn. The party's map has only those that it lists."""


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


def drawing_of(atlas: Atlas, world: Map | None = None) -> Drawing:
    """With the `world` whose rules it is under, links are cut into their segments."""
    measurer = world.measurer if world else None
    styles = atlas.styles if isinstance(atlas, Sketch) else styles_of(world.rules) if world else {}
    file, picture = atlas.file, drawn_picture(atlas)
    segments = [link.segments or _segments(link, measurer) for link in file.links]
    is_sketch = atlas.for_players and not (
        file.grid or any(it.segments or length_of(it) for it in file.links)
    )
    on_links = sorted({name for names in segments for name in names} - set(atlas.terrain_names))
    terrains = [*zip(atlas.terrain_names, file.legend, strict=True), *((name, None) for name in on_links)]
    layers = {"terrain": atlas.terrain, "roads": atlas.roads, "factions": atlas.faction, "zones": atlas.zone}
    masks = {"fog": atlas.known, "unpictured": atlas.pictured}
    drawing = {
        **file.model_dump(include={"name", "ruleset", "grid", "numbering"}),
        "width": atlas.width,
        "height": atlas.height,
        "scale": None if is_sketch else file.scale,
        "vague": is_sketch and picture is None,
        "for_players": atlas.for_players,
        "picture": picture,
        "styles": listed_on(atlas, styles) if atlas.for_players else styles,
        "calendar": atlas.almanac and {"today": str(atlas.today), "months": atlas.almanac.months},
        "layers": {name: runs_of(layer) for name, layer in layers.items()}
        | {name: None if mask is None else runs_of(np.where(mask, NONE, 0)) for name, mask in masks.items()},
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
            path.model_dump(include=set(DrawnPath.model_fields)) | {"tiles": tiles}
            for path, tiles in zip(file.paths, atlas.path_tiles, strict=True)
        ],
        "routes": [route.model_dump(include=set(DrawnNamedRoute.model_fields)) for route in file.routes],
    }
    return Drawing.model_validate(drawing)


def _segments(link: Link, measurer: Measurer | None) -> list[str]:
    if measurer is None:
        return [link.terrain] if link.terrain else []
    return [link.terrain or terrain for terrain, *_ in measurer.cut(link)]


def runs_of(layer: NDArray[np.generic]) -> list[int]:
    values = layer.ravel().astype(np.int32)
    starts = np.flatnonzero(np.diff(values, prepend=values[:1] - 1))
    runs: list[int] = np.column_stack([values[starts], np.diff(starts, append=len(values))]).ravel().tolist()
    return runs
