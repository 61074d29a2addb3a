"""Ways that the GM supplies: the map's named routes and links, and a path in a request."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np

from overland.costs.request import PlanRequest
from overland.costs.search_graph import SearchGraph
from overland.costs.trip import Trip
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps import geometry
from overland.maps.schema import NamedRoute
from overland.models import Spot
from overland.names import fold
from overland.routes.candidates import Candidate
from overland.routes.carrying import Carrier
from overland.routes.finding.fastest import NO_CAPS, fastest_within
from overland.routes.finding.limiting import broken_limits, caps_of
from overland.routes.finding.refusals import why_closed
from overland.routes.finding.searcher import Effort, Searcher
from overland.routes.reply import Unavailable
from overland.search.timed.paths import Costs, Path
from overland.words import with_article


def named_candidates(
    searcher: Searcher, request: PlanRequest, but: Collection[str | None] = ()
) -> tuple[list[Candidate], list[Unavailable]]:
    """The GM's own routes between the trip's ends. With stops on the way, none of them is the trip."""
    trip, candidates, unavailable = searcher.trip, [], []
    if len(trip.legs) > 1 or trip.origin == trip.goal:
        return [], []
    file = trip.world.atlas.file
    for route, via in _routes_between(trip, request.secrets):
        if route.name in but:
            continue
        try:
            candidates.append(_named(searcher, request, route, via))
        except OverlandError as error:
            unavailable.append(Unavailable(name=route.name, why=error.detail))
    taken = {*but, *(entry.name for entries in (candidates, unavailable) for entry in entries)}
    for chain in trip.graph.chains:
        link = None if chain.link is None else file.links[chain.link]
        if (
            link
            and link.name
            and link.name not in taken
            and (chain.nodes[0], chain.nodes[-1]) == (trip.origin, trip.goal)
        ):
            try:
                candidates.append(over(trip, chain.edges, request, searcher.effort, link.name, link.rumour))
            except OverlandError as error:
                unavailable.append(Unavailable(name=link.name, why=error.detail))
    return candidates, unavailable


def _named(searcher: Searcher, request: PlanRequest, route: NamedRoute, via: list[Spot]) -> Candidate:
    """It is found on a copy of the graph for each leg, which is large, so it is kept as steps of the trip."""
    trip, avoided = searcher.trip, set(map(fold, request.avoid.links))
    if road := next((name for name in (route.name, *route.follow) if fold(name) in avoided), None):
        raise OverlandError("no_route", f"It keeps to {with_article(road)}, which the party avoids.")
    own = Trip(trip.world, request, request.origin, request.to, via, route.follow)
    found = _timed(Searcher(own, searcher.effort), request, route.name, route.rumour)
    steps = found.path.steps.copy()
    steps[:, 0] = Carrier(own, trip).edges(found.path.edges)
    return Candidate(trip, Path(found.path.costs, steps), route.name, route.rumour)


def along(
    trip: Trip,
    edges: Sequence[int],
    request: PlanRequest,
    effort: Effort,
    name: str | None = None,
    rumour: str | None = None,
) -> Candidate:
    """The fastest way to travel exactly these edges of the trip's search graph."""
    line = Searcher(trip, effort).along(np.array(edges, np.int64))
    return _timed(line, request, name, rumour)


def over(
    trip: Trip,
    graph_edges: list[int],
    request: PlanRequest,
    effort: Effort,
    name: str | None = None,
    rumour: str | None = None,
) -> Candidate:
    """The fastest way to travel exactly these edges of the map's graph, by whichever transport."""
    part, goal = _following(trip, graph_edges)
    return _timed(Searcher(trip, effort, part, (0, goal)), request, name, rumour)


def _timed(searcher: Searcher, request: PlanRequest, name: str | None, rumour: str | None) -> Candidate:
    trip = searcher.trip

    def candidate(caps: Costs) -> Candidate | None:
        if (path := fastest_within(searcher, caps)) is None:
            return None
        return Candidate(
            trip, path if searcher.search_graph is trip.search_graph else searcher.lifted(path), name, rumour
        )

    if (fastest := candidate(NO_CAPS)) is None:
        raise why_closed(searcher)
    if not (broken := broken_limits(fastest.timeline.totals, request.limits)):
        return fastest
    if (slower := candidate(caps_of(trip, request.limits))) is None:
        raise OverlandError("no_route", f"It breaks a limit: {broken}.")
    return slower


def _routes_between(trip: Trip, secrets: bool) -> Iterator[tuple[NamedRoute, list[Spot]]]:
    atlas = trip.world.atlas
    for route in atlas.file.routes:
        stops = map(atlas.locate, (route.origin, route.to, *route.via))
        if not secrets and (route.hidden or any(getattr(stop, "hidden", False) for stop in stops)):
            continue
        ends = trip.areas.node(route.origin), trip.areas.node(route.to)
        if ends == (trip.origin, trip.goal):
            yield route, route.via
        elif ends == (trip.goal, trip.origin):
            yield route, route.via[::-1]


def path_edges(trip: Trip, path: Sequence[Spot]) -> list[int]:
    """The edges of the map's graph through these tiles and places, and on to the goal."""
    graph, atlas = trip.graph, trip.world.atlas
    nodes, edges = [trip.origin, *map(trip.areas.node, path), trip.legs[-1].to], []
    for here, there in pairwise(nodes):
        if here == there:
            continue
        chains = [chain.edges for chain in graph.chains if (chain.nodes[0], chain.nodes[-1]) == (here, there)]
        ends = trip.areas.position(here), trip.areas.position(there)
        if chains and not (graph.head[graph.first[here] : graph.first[here + 1]] == there).any():
            edges += sorted(chains, key=len)[0]
        elif isinstance(ends[0], tuple) and isinstance(ends[1], tuple) and atlas.file.grid:
            tiles = geometry.line(atlas.file.grid, ends[0], ends[1], (atlas.width, atlas.height))
            edges += [
                _edge_between(trip, *pair)
                for pair in pairwise([here, *(y * atlas.width + x for x, y in tiles)])
            ]
        else:
            edges.append(_edge_between(trip, here, there))
        require_within(len(edges), LIMITS.reply_steps, "steps", "Give a shorter path.")
    return edges


def _edge_between(trip: Trip, here: int, there: int) -> int:
    graph = trip.graph
    for edge in range(graph.first[here], graph.first[here + 1]):
        if graph.head[edge] == there:
            return edge
    ends = f"{trip.areas.label(here)} to {trip.areas.label(there)}"
    raise OverlandError(
        "no_route", f"No step leads from {ends}: it is impassable, cuts a corner, or has no link."
    )


def _following(trip: Trip, graph_edges: list[int]) -> tuple[SearchGraph, int]:
    found = trip.search_graph.following(trip.origin, trip.goal, graph_edges)
    if not isinstance(found, int):
        return found
    if found == len(graph_edges):
        raise OverlandError(
            "invalid_request", "The path does not pass every stop in via, in order. Add them to it."
        )
    where = trip.areas.label(trip.graph.head.item(graph_edges[found]))
    why = (
        "which the party avoids"
        if trip.profile.travel.transport is None
        else "which the party avoids, or its transport cannot reach"
    )
    raise OverlandError("no_route", f"It passes {where}, {why}.")
