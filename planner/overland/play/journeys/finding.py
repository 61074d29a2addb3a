"""What a party finds where it stands, and what it sees when it scouts."""

from collections.abc import Iterable
from typing import Any

from overland.costs.areas import Areas
from overland.costs.profile import Profile
from overland.maps.atlas import NONE
from overland.maps.schema import Link
from overland.maps.secrets import name_of
from overland.models import Tile
from overland.names import either, fold
from overland.play.journeys.chart import tiles_around
from overland.play.journeys.draft import Draft
from overland.play.journeys.record import Passage
from overland.play.journeys.transfers import has_fuel_with_it
from overland.words import land_of, spoken

_DESCRIBED_TILES = 2


def secrets_of(draft: Draft) -> dict[str, str]:
    """Each thing that is hidden, under fog or found, as a GM may name it, with the name that reveals it."""
    atlas, file = draft.world.atlas, draft.world.atlas.file
    parts: tuple[Any, ...] = (*file.places, *file.links, *file.paths, *file.zones, *file.routes)
    names = {name: name for part in parts if part.hidden and (name := name_of(part))}
    fogged = [
        name
        for name, (x, y) in atlas.place_tiles.items()
        if atlas.known is not None and not atlas.known[y, x]
    ]
    names |= {name: name for name in (*fogged, *draft.found)}
    factions = [key for key, faction in file.factions.items() if faction.hidden]
    return names | {
        name: file.factions[key].name or key for key in factions for name in (atlas.faction_name(key), key)
    }


def reveal(draft: Draft, names: Iterable[str], verb: str = "finds") -> None:
    known, places = set(map(fold, draft.found)), draft.chart.atlas.places
    if new := [name for name in dict.fromkeys(names) if name and fold(name) not in known]:
        draft.found = [*draft.found, *new]
        draft.redraw()
        notes = [f" {note}" for name in new if name in places and (note := places[name].note)]
        draft.say("found", f"The party {verb} {either(new, 'and')}.{''.join(notes)}", found=new)


def with_its_ends(draft: Draft, link: Link) -> list[str]:
    places = draft.chart.atlas.places
    return [*[name_of(link)] * link.hidden, *(end for end in (link.origin, link.to) if places[end].hidden)]


def hidden_ways_here(draft: Draft) -> list[Link]:
    here = {place.name for place in draft.chart.places(draft.state.at)}
    links = draft.chart.atlas.file.links if here else []
    return [link for link in links if here & {link.origin, link.to} and with_its_ends(draft, link)]


def look_around(draft: Draft, along: Passage | None = None) -> None:
    """Reveal the hidden places where the party stands, and the hidden link that it has come by."""
    chart, index = draft.chart, draft.chart.link(along)
    link = None if index is None else chart.atlas.file.links[index]
    places = [place.name for place in chart.places(draft.state.at) if place.hidden]
    reveal(draft, [name_of(link), *places] if link and link.hidden else places)
    if places:
        refuel(draft)


def see_closures(draft: Draft) -> None:
    """One that lies on a step from here is no longer a secret."""
    travel, graph = draft.course.travel, draft.chart.graph
    if any(it.hidden for it in travel.closures) and (node := draft.chart.find(draft.state.at)) is not None:
        covered = Areas(Profile(draft.chart.world, travel), graph).covered()
        near = covered.edges[graph.first[node] : graph.first[node + 1]].tolist() if covered else []
        draft.retravel(
            closures=[
                it.model_copy(update={"hidden": False}) if any(bits >> bit & 1 for bits in near) else it
                for bit, it in enumerate(travel.closures)
            ]
        )


def tank_of(draft: Draft) -> int | None:
    """With its cans. None on foot, or if no tank was given."""
    reserve = Profile(draft.chart.world, draft.course.travel).reserve
    return int(reserve.capacity) if reserve else None


def refuel(draft: Draft) -> None:
    """For a pump that the engine did not lead the party to: it was hidden, or the GM put the party there."""
    state = draft.state
    if (
        has_fuel_with_it(draft)
        and state.fuel is not None
        and draft.chart.graph.pump[draft.chart.node(state.at)]
        and state.fuel < (tank := tank_of(draft) or 0)
    ):
        tell_refuelling(draft, state.fuel, tank)
        state.fuel = tank


def tell_refuelling(draft: Draft, left: int, tank: int) -> None:
    draft.say("refuel", f"Refuel: {left} left, take on {tank - left}.")


def find_bearings(draft: Draft) -> None:
    """The GM tells the party where it is. One that is off its way then makes for it."""
    state, pause, was_lost = draft.state, draft.pause, draft.is_lost
    if draft.is_adrift or state.veer is not None:
        draft.release()
    if draft.is_adrift:
        state.taken, pause.rejoining = max(0, state.taken - 1), True
    state.believed, state.lead, state.veer, state.unsure, pause.astray = None, 0, None, False, 0
    if was_lost:
        draft.say("lost", f"The party finds its bearings, at {draft.chart.label(state.at)}.")


def scout(draft: Draft, radius: int, doing: str) -> None:
    """Reveal the hidden places and paths this far around, and the hidden links that leave from here."""
    atlas, at = draft.chart.atlas, draft.state.at
    tiles = set(tiles_around(atlas, at, radius))
    near = [tile for tile in tiles_around(atlas, at, min(radius, _DESCRIBED_TILES)) if tile != at]
    seen = "; ".join(_described(draft, tile) for tile in near)
    draft.say("found", f"The party {doing}{': ' * bool(seen)}{seen}.", sight=radius)
    places = [name for name, tile in atlas.place_tiles.items() if tile in tiles and atlas.places[name].hidden]
    paths = zip(atlas.file.paths, atlas.path_tiles, strict=True)
    reveal(
        draft, [*places, *(name_of(path) for path, its in paths if path.hidden and tiles.intersection(its))]
    )
    reveal(draft, [name for link in hidden_ways_here(draft) for name in with_its_ends(draft, link)])


def _described(draft: Draft, tile: Tile) -> str:
    atlas, (x, y) = draft.chart.atlas, tile
    faction = atlas.faction.item(y, x)
    land = "" if faction == NONE else f", {land_of([atlas.faction_name(list(atlas.file.factions)[faction])])}"
    terrain = spoken(atlas.terrain_names[atlas.terrain.item(y, x)])
    return f"{draft.chart.bearing(draft.state.at, tile)} {atlas.number(tile)}, {terrain}{land}"
