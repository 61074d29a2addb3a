"""The routes that the party would find on its own map, carried over to the true one."""

from contextlib import suppress

from overland.costs.party_map import party_map, party_request
from overland.costs.request import PlanRequest
from overland.costs.trip import Trip, Underway
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.maps.atlas import NONE
from overland.maps.graph import Graph
from overland.routes.candidates import Candidate, played_together
from overland.routes.carrying import Carrier
from overland.routes.choosing import Choice, choose, choose_beside
from overland.routes.describing.naming import names_for
from overland.routes.finding.fastest import fastest_within
from overland.routes.finding.limiting import broken_limits, caps_of, why_not_within
from overland.routes.finding.searcher import Effort, Searcher
from overland.routes.given import along, named_candidates
from overland.routes.reply import Route, Unavailable
from overland.search.timed.paths import Path
from overland.words import counted, duration


def found(
    searcher: Searcher, request: PlanRequest, known: Choice | None = None
) -> tuple[Choice, list[Unavailable]]:
    """The routes to show and the named ones that fail. With the party's `known`, any other is the GM's."""
    caps, shown = caps_of(searcher.trip, request.limits), known.candidates if known else []
    if (fastest := fastest_within(searcher, caps)) is None:
        raise why_not_within(searcher, request.limits)
    named, unavailable = named_candidates(searcher, request, {candidate.name for candidate in shown})
    if shown and request.routes != "all":
        winners, tolerance = choose_beside(searcher, request, caps, fastest, [*shown, *named])
        added = [*named, *winners]
    else:
        added, tolerance = choose(searcher, request, caps, fastest, named)
        if known is None:
            return Choice(added, tolerance), unavailable
        front = {candidate.point for candidate in added}
        shown = [candidate for candidate in shown if candidate.name or candidate.point in front]
        theirs = {candidate.point for candidate in shown}
        added = [it for it in added if it.name or it.point not in theirs]
    for candidate in added:
        candidate.gm_only = True
    # The sort is stable, so of routes that take the same time, the party's own first choice leads.
    return Choice(sorted([*shown, *added], key=lambda it: it.point[0]), tolerance), unavailable


def as_the_party_would(
    trip: Trip, request: PlanRequest, origin: int | Underway | None
) -> tuple[Choice, list[Unavailable]]:
    """The routes of the party's own plan, on the true map; and those of them that would fail there."""
    world, asked = party_map(trip.world), party_request(trip.world, request)
    try:
        start = asked.origin if origin is None else on_other_map(origin, trip.graph, world.graph())
        known, shut = found(Searcher(Trip(world, asked, start, asked.to, asked.via), Effort()), asked)
    except OverlandError:
        if request.view == "party":
            raise
        return Choice([], 0.0), []
    priced, shut = [], shut if request.view == "party" else []
    played = _carried_over(trip, known.candidates) if request.routes == "all" else {}
    for number, candidate in enumerate(known.candidates):
        try:
            priced.append(_on_true_map(trip, request, candidate, played.get(candidate)))
        except OverlandError as error:
            way = (
                f"route {number + 1}" if request.routes == "all" else names_for(known.candidates)[number].name
            )
            name = f"The party's {candidate.name or way}"
            shut.append(Unavailable(name=name, why=error.detail))
    if not priced and request.view == "party":
        raise OverlandError("no_route", f"No route that the party would find gets through. {shut[-1].why}")
    return Choice(sorted(priced, key=lambda it: it.point[0]), known.tolerance), shut[: 2 * LIMITS.routes]


def on_other_map(origin: int | Underway, graph: Graph, other: Graph) -> int | Underway:
    """The same start, in the nodes of another graph of the same map."""

    def same(node: int) -> int | None:
        if node in graph.along:
            chain, behind = graph.along[node]
            return next((it.nodes[behind] for it in other.chains if it.token == chain.token), None)
        return node if graph.tile[node] != NONE else other.place_nodes.get(graph.node_places[node])

    if (node := same(origin if isinstance(origin, int) else origin.node)) is None:
        raise OverlandError("unknown_place", "The party is somewhere that its own map does not show.")
    if isinstance(origin, int):
        return node
    return origin._replace(
        node=node, rolled=frozenset(it for it in map(same, origin.rolled) if it is not None)
    )


def _path_of(carrier: Carrier, known: Candidate) -> Path:
    return Path((0, 0, 0, 0), carrier.steps(known))


def _carried_over(trip: Trip, known: list[Candidate]) -> dict[Candidate, Candidate]:
    """A long list, played on the true map in batches. It is empty unless every route gets through."""
    carrier = Carrier(known[0].trip, trip)
    with suppress(OverlandError):
        paths = [_path_of(carrier, it) for it in known]
        if all(len(path.steps) for path in paths):
            return dict(zip(known, played_together(trip, paths), strict=True))
    return {}


def _on_true_map(trip: Trip, request: PlanRequest, known: Candidate, played: Candidate | None) -> Candidate:
    """The same steps, at the same paces if the true ground allows. Raises if the party would be stopped."""
    if known.trip.areas.position(known.trip.legs[-1].to) != trip.areas.position(trip.legs[-1].to):
        raise OverlandError("no_route", "Their map has its end in the wrong place.")
    true = played or Candidate(trip, _path_of(Carrier(known.trip, trip), known))
    true.name, true.rumour = known.name, known.rumour
    try:
        if broken := broken_limits(true.timeline.totals, request.limits):
            raise OverlandError("no_route", broken)
        stocks = (trip.profile.stores.stocks[supply] for supply in trip.rationed)
        if any(true.timeline.to_bring.get(it.name, 0) > it.room + 1e-6 for it in stocks):
            raise OverlandError("no_route", "Nothing is left for the last night.")
    except OverlandError:
        true = along(trip, true.path.edges.tolist(), request, Effort(), known.name, known.rumour)
    true.believed = known.timeline.totals
    return true


def annotate(route: Route, candidate: Candidate) -> None:
    """Tell the GM what the party makes of a route, and the party which of its steps are guesses."""
    trip, believed = candidate.trip, candidate.believed
    route.believed = believed
    route.summary += " Only the GM could find it." * candidate.gm_only
    if believed and (more := route.totals.hours - believed.hours):
        route.summary += (
            f" It takes {duration(abs(more))} {'more' if more > 0 else 'less'} than the party expects."
        )
    if (known := trip.world.atlas.known) is None or not trip.world.atlas.for_players:
        return
    tiles = trip.graph.tile[trip.graph.head[candidate.graph_edges]]
    guesses = ((tiles != NONE) & ~known.ravel()[tiles]).tolist()
    if any(guesses):
        route.summary += f" Its time is a guess: {counted(sum(guesses), 'step')} in unknown land."
    for step, is_guess in zip(route.steps or (), guesses, strict=False):
        step.guess = is_guess
    unsure = [step.end for step in route.steps or () if step.guess]
    for entry in (entry for day in route.itinerary or () for entry in day.entries):
        if entry.kind == "leg" and any(entry.start < end <= entry.end for end in unsure):
            entry.text += " (A guess.)"
