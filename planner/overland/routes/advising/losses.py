"""Where a route loses to a better one: "in Raiders' land, after Aguila"."""

from collections import defaultdict
from typing import NamedTuple

from overland.costs.trip import Trip
from overland.maps.edge_class import EdgeClass
from overland.routes.candidates import Candidate
from overland.routes.describing.landmarks import landmarks_of, road_of, terrain_of, zone_of
from overland.words import as_ground, land_of, with_article

_FURTHER, _JUST_PASSED = 1.1, 8
Spent = dict[str, dict[int, float]]
"""For each kind of ground, what is spent at each of its nodes."""


class Loss(NamedTuple):
    sentence: str = ""
    in_hostile_land: str | None = None
    """If that is where it loses, the words that place it: " after Aguila"."""


def where_it_loses(own: Candidate, better: Candidate, is_danger: bool) -> Loss:
    """Where it meets its extra danger or, without `is_danger`, where it spends its extra time."""
    trip, nodes, others = own.trip, _nodes(own), _nodes(better)
    if nodes == others:
        return Loss("The ground is the same, so it loses only by its pace and timing.")
    places = landmarks_of(trip.graph, trip.world.atlas).places
    passed = [places[node] for node in nodes if node in places and node not in others]
    if passed and not is_danger and _length(own) >= _FURTHER * _length(better):
        return Loss(f"It loses the time going round by {passed[len(passed) // 2]}.")
    spent, other = (_spent(candidate, is_danger) for candidate in (own, better))
    excess = {ground: sum(at.values()) - sum(other.get(ground, {}).values()) for ground, at in spent.items()}
    ground = max(excess, key=excess.__getitem__, default="")
    if excess.get(ground, 0) <= 0 or ground == f"on {with_article(own.name or '')}":
        return Loss()
    apart = [node for node in nodes if node in spent[ground] and node not in others] or [*spent[ground]]
    after = _after(trip, nodes, apart[len(apart) // 2], spent[ground])
    sentence = f"{'The extra danger is' if is_danger else 'It loses the time'} {ground}{after}."
    return Loss(sentence, after if ground in (_land(trip, key) for key in trip.foes) else None)


def _nodes(candidate: Candidate) -> list[int]:
    return [candidate.trip.origin, *candidate.trip.graph.head[candidate.graph_edges].tolist()]


def _length(candidate: Candidate) -> float:
    return float(sum(move.edge_class.length for move in candidate.timeline.moves))


def _spent(candidate: Candidate, is_danger: bool) -> Spent:
    trip, line, edges = candidate.trip, candidate.timeline, candidate.graph_edges.tolist()
    links = {trip.graph.head.item(edge): edge for edge in edges if trip.graph.chain.item(edge) >= 0}
    if is_danger:
        parts = [(it.node, it.edge_class, float(it.check.surprise)) for it in line.rolls]
    else:
        parts = [(it.node, it.edge_class, float(it.quote.step.hours)) for it in line.moves]
    spent: Spent = defaultdict(lambda: defaultdict(float))
    for node, edge_class, amount in parts:
        spent[_ground(trip, node, edge_class, links.get(node))][node] += amount
    return spent


def _ground(trip: Trip, node: int, edge_class: EdgeClass, link: int | None) -> str:
    """`link` is the edge that leads to the node, if it is a link's."""
    if edge_class.hostile_place:
        return f"at {trip.areas.label(node)}, which hostiles hold"
    if edge_class.faction and edge_class.faction in trip.foes:
        return _land(trip, edge_class.faction)
    if zone := zone_of(trip, node):
        return f"in {zone}"
    if link is not None and (name := road_of(trip, link)):
        return f"on {with_article(name)}"
    if len(trip.ruleset.terrain) == 1:
        return "on the stretch"
    return f"in the {as_ground(terrain_of(trip, node, edge_class, link))}"


def _land(trip: Trip, faction: str) -> str:
    return f"in {land_of([trip.world.atlas.faction_name(faction)])}"


def _after(trip: Trip, nodes: list[int], middle: int, stretch: dict[int, float]) -> str:
    """The last place that the route passes or comes near before the stretch with this node begins."""
    places, _, nearest, *_ = landmarks_of(trip.graph, trip.world.atlas)
    held = {node for node in nodes if node in places and trip.world.atlas.places[places[node]].hostile}
    if middle not in nodes or middle in held:
        return ""
    start = nodes.index(middle)
    while start and (nodes[start - 1] in stretch or nodes[start - 1] in held):
        start -= 1
    passed = [step for step, node in enumerate(nodes[: max(1, start)]) if node in places]
    town = nearest.item(middle) if middle < len(nearest) else None
    is_off_the_grid = middle >= len(nearest)
    if passed and (is_off_the_grid or (passed[-1] and start - passed[-1] <= _JUST_PASSED)):
        return f" after {places[nodes[passed[-1]]]}"
    if town in places:
        return f" near {places[town]}"
    share = nodes.index(middle) / len(nodes)
    return ", early on" if share < 1 / 3 else ", about half way" if share < 2 / 3 else ", near the end"
