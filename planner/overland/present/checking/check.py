"""What is odd about a map that loads: places out of reach, choke points, and parts that do nothing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from overland.costs.world import Map, load_map
from overland.errors import OverlandError
from overland.maps.atlas import IMPASSABLE, Atlas
from overland.maps.reading import read_atlas
from overland.maps.schema import Grid
from overland.models import Model, Spot
from overland.names import either, fold
from overland.present.checking.choke_points import MOST_NARROWS, Cut, find_cuts, narrows
from overland.present.checking.rule_slips import rule_slips
from overland.present.checking.table_uses import TableUses
from overland.present.checking.transport import reached_by_vessel, transport_warnings
from overland.present.checking.ways import Ways
from overland.tomlfile import TomlFile, decode, read_bytes

_MOST_NAMED, _MOST_CHOKE_POINTS, _MOST_WARNINGS = 6, 6, 100


class ChokePoint(Model):
    name: str
    by_vehicle: bool
    """Whether walkers have another way."""
    cuts_off: list[str]
    """The places on its lesser side."""
    text: str


class Checkup(Model):
    name: str
    ruleset: str
    grid: Grid | None
    width: int
    height: int
    tiles: int
    places: int
    links: int
    routes: int
    faults: list[str]
    """With any of these the map does not load, and nothing more is looked for."""
    warnings: list[str]
    choke_points: list[ChokePoint]
    """Those that cut off most places, on the ways that are not hidden."""


def check(map: Map) -> Checkup:
    """Look a map over, for the ruleset's default party with no limit on fuel. Faults come from `load_map`."""
    warnings: list[str] = []
    choke_points: list[ChokePoint] = []
    stranded = set(_on_impassable_ground(map))
    if stranded:
        warnings.append(f"On an impassable tile: {_listed(sorted(stranded))}. Move it, or change the tile.")
    for by_vehicle in sorted({pace.vehicle for pace in map.rules.ruleset.paces.values()}):
        whole = Ways(map, by_vehicle, secrets=True)
        known = whole if map.graph(False) is whole.graph else Ways(map, by_vehicle, secrets=False)
        warnings += _out_of_reach(whole, known, stranded | reached_by_vessel(whole))
        stranded |= whole.places.keys() - whole.joined.keys()
        if not by_vehicle:
            warnings += _broken_routes(whole, known)
        narrow = narrows(map, known.graph, known.main_edges)
        if narrow.sum() > MOST_NARROWS:
            warnings.append(f"Choke points {known.how} were not looked for: there are too many narrow ways.")
        elif known.joined:
            cuts = find_cuts(known.graph, known.main_edges, narrow, known.joined, _MOST_CHOKE_POINTS)
            found = [_choke_point(known, cut) for cut in cuts]
            choke_points += [new for new in found if all(new.name != old.name for old in choke_points)]
    warnings += [*_idle_parts(map), *transport_warnings(map), *_unknown_refills(map), *rule_slips(map)]
    if map.atlas.picture and (problem := map.atlas.picture.problem()):
        warnings.append(f"{problem} Until then the map is drawn without it.")
    if len(warnings) > _MOST_WARNINGS:
        warnings[_MOST_WARNINGS:] = [f"And {len(warnings) - _MOST_WARNINGS:,} more."]
    return _checkup(map.atlas, map.rules.id, [], warnings, choke_points)


def _unknown_refills(map: Map) -> list[str]:
    known = {fold(name) for name in (*map.rules.ruleset.supplies.kinds, "rations")}
    names = {name for place in map.atlas.file.places for name in place.refills if fold(name) not in known}
    advice = "Declare it under [rules.supplies], or take it out of the places' refills."
    return [f'These rules have no supply called "{name}". {advice}' for name in sorted(names)]


def check_file(source: str | Path) -> Checkup:
    """As `check`, but a map that only its ruleset faults (a terrain to fill in, say) is still counted."""
    try:
        world = load_map(source)
    except OverlandError as error:
        if error.code != "invalid_map":
            raise
        path = Path(source)
        atlas = read_atlas(
            TomlFile(decode(read_bytes(path, error.code), path.name, error.code), path.name, error.code)
        )
        return _checkup(atlas, atlas.file.ruleset, error.detail.splitlines(), [], [])
    return check(world)


def _checkup(
    atlas: Atlas, ruleset: str, faults: list[str], warnings: list[str], choke_points: list[ChokePoint]
) -> Checkup:
    file = atlas.file
    return Checkup(
        name=file.name,
        ruleset=ruleset,
        grid=file.grid,
        width=atlas.width,
        height=atlas.height,
        tiles=atlas.terrain.size,
        places=len(file.places),
        links=len(file.links),
        routes=len(file.routes),
        faults=faults,
        warnings=warnings,
        choke_points=choke_points,
    )


def _on_impassable_ground(world: Map) -> Iterator[str]:
    atlas = world.atlas
    linked = {end for link in atlas.file.links for end in (link.origin, link.to)}
    for name, (x, y) in atlas.place_tiles.items():
        if (
            name not in linked
            and world.measurer.terrain(atlas.terrain_names[atlas.terrain[y, x]]) == IMPASSABLE
        ):
            yield name


def _out_of_reach(whole: Ways, known: Ways, already_named: set[str]) -> Iterator[str]:
    if not whole.joined:
        return
    home = next((name for name in known.joined if name in whole.joined), next(iter(whole.joined)))
    there, back = (whole.reached_from(whole.joined[home], backwards=way) for way in (False, True))
    problems = {
        (False, False): f"No way {whole.how} joins {home} to {{}}.",
        (True, False): f"A one-way trap: a party {whole.how} can get from {home} to {{}}, but never back.",
        (False, True): f"A party {whole.how} can get to {home} from {{}}, but not the other way.",
    }
    for ways, problem in problems.items():
        names = [name for name, node in whole.places.items() if (there[node], back[node]) == ways]
        if names := [name for name in names if name not in already_named]:
            reasons = whole.barred_by([whole.places[name] for name in names])
            yield _listed(names).join(problem.rsplit("{}", 1)) + "".join(
                f" {why[0].upper()}{why[1:]}." for why in reasons
            )
    secret = [name for name in known.places if name in whole.joined and name not in known.joined]
    if secret and home in known.joined and not whole.by_vehicle:
        yield f"Only hidden ways join {home} to {_listed(secret)}, so a plan there needs secrets."


def _broken_routes(whole: Ways, known: Ways) -> Iterator[str]:
    atlas = whole.world.atlas
    for route in atlas.file.routes:
        for start, end in pairwise([route.origin, *route.via, route.to]):
            leg = f"from {_spot(atlas, start)} to {_spot(atlas, end)}"
            if not whole.leads(start, end):
                if {start, end} & reached_by_vessel(whole):
                    continue
                yield f'The route "{route.name}" cannot be travelled: there is no way {leg}.'
                break
            if not route.hidden and not known.leads(start, end):
                yield f'The route "{route.name}" needs a hidden way {leg}. Mark the route as hidden too.'
                break


def _choke_point(ways: Ways, cut: Cut) -> ChokePoint:
    graph, atlas = ways.graph, ways.world.atlas
    if cut.node >= graph.size:
        chain = graph.chains[cut.node - graph.size]
        name = chain.name if chain.link is None else f'The link "{chain.name}"'
    elif cut.node in graph.node_places:
        name = graph.node_places[cut.node]
    else:
        y, x = divmod(cut.node, atlas.width)
        paths = zip(atlas.file.paths, atlas.path_tiles, strict=True)
        here = {path.kind: path.name for path, tiles in paths if not path.hidden and (x, y) in tiles}
        edge_class = graph.edge_classes[graph.site[cut.node]]
        wet = "river" in here or edge_class.terrain == ways.world.rules.ruleset.measure.river_terrain
        crossing = "bridge" if edge_class.road and wet else "ford" if wet else "pass"
        name = f"The {crossing} at {atlas.number((x, y))}"
        if names := list(filter(None, here.values())):
            name += f" ({', '.join(names)})"
    text = f"{name} is the only way {ways.how} to {_listed(cut.places)}."
    return ChokePoint(name=name, by_vehicle=ways.by_vehicle, cuts_off=cut.places, text=text)


def _idle_parts(world: Map) -> Iterator[str]:
    atlas, file = world.atlas, world.atlas.file
    terrains, factions, zones = (
        set(np.unique(layer).tolist()) for layer in (atlas.terrain, atlas.faction, atlas.zone)
    )
    unused = [
        f'"{symbol}" ({name})' for at, (symbol, name) in enumerate(file.legend.items()) if at not in terrains
    ]
    if unused:
        yield f"In the legend but on no tile: {_listed(unused)}."
    on_links = {link.faction for link in file.links}
    if landless := [
        key for at, key in enumerate(file.factions) if at not in factions and key not in on_links
    ]:
        yield f"These factions hold no tile and no link: {_listed(landless)}."

    def is_used(at: int) -> bool:
        zone = file.zones[at]
        is_linked = any(zone.name and link.zone == zone.name for link in file.links)
        return is_linked or bool((zone.climate or zone.closed) and atlas.zone_tiles(at).any())

    if empty := [
        zone.name or f"zone {at + 1}"
        for at, zone in enumerate(file.zones)
        if at not in zones and not is_used(at)
    ]:
        yield f"These zones cover no tile, or lie wholly under later ones: {_listed(empty)}."
    yield from TableUses(world).warnings()
    graph = world.graph(True)
    served = {chain.name for chain in graph.chains if chain.link is None}
    blocked = np.array([name == IMPASSABLE for name in world.measurer.reading().terrain], bool)
    for number, (path, tiles) in enumerate(zip(file.paths, atlas.path_tiles, strict=True), 1):
        name = f'"{path.name}"' if path.name else f"Path {number}"
        if path.kind == "rail" and world.measurer.reading().rail and path.as_railway not in served:
            yield f"{name} is a railway with fewer than two stations. Put places on its tiles."
        if path.kind == "road" and (cut := [(x, y) for x, y in tiles if blocked[atlas.terrain[y, x]]]):
            yield f"{name} is a road, but is cut at {atlas.number(cut[0])}, which is impassable."


def _spot(atlas: Atlas, spot: Spot) -> str:
    return spot if isinstance(spot, str) else atlas.number(spot)


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return either(names if more < 2 else [*names[:_MOST_NAMED], f"{more:,} more"], "and")
