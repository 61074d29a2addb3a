"""The search against brute force and networkx, on seeded random maps."""

import random
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

from overland import OverlandError, PlanRequest
from overland.costs.trip import Trip
from overland.routes.candidates import Candidate
from overland.routes.finding.fastest import NO_CAPS
from overland.routes.finding.front import front
from overland.routes.finding.searcher import Effort, Searcher
from overland.travel.timeline import play
from planning.drawn import linked, plan, point, random_map

PACES = {
    "wasteland": [["foot"], ["low", "high"], ["medium"]],
    "hexcrawl": [["normal", "hurry"], ["cautious", "forage"]],
    "pointcrawl": [["normal", "forage"]],
    "march": [["normal", "careful"]],
    "activity": [["slow", "fast"], ["moderate", "fast"]],
}


def random_request(seed, world, ruleset):
    dice = random.Random(seed)
    request = {
        "pace": dice.choice(PACES[ruleset]),
        "depart": {"time": dice.choice(["09:00", "13:00", "16:30"])},
        "weather": dice.choices(list(world.rules.ruleset.weather), k=2),
    }
    if ruleset == "wasteland":
        request["window"] = {"start": dice.choice(["06:00", "16:00"]), "hours": dice.choice([8, 16])}
        if request["pace"] != ["foot"]:
            request["vehicle"] = {"tank": dice.randint(3, 7)}
    elif "forage" in request["pace"]:
        request["party"] = {"rations": dice.choice([4, 12]), "speed": 3}
    return request


def trip_of(world, request):
    return Trip(world, PlanRequest.model_validate({"from": "A", "to": "B", **request}), "A", "B")


def every_route(trip, most_steps):
    """Each short walk, at each pace, with each wait for a change of light or weather."""
    adjacency, length = trip.search_graph.adjacency, trip.clock.window + 1
    changes = [day * length + tick for day in range(6) for tick in trip.clock.period_start[:-1].tolist()]
    pending = [([], trip.origin, trip.start)]
    while pending:
        steps, node, now = pending.pop()
        waits = [tick for tick in changes if tick > now][: len(trip.calendar.periods)] * trip.clock.may_wait
        edges = range(adjacency.first[node], adjacency.first[node + 1])
        for step in product(edges, range(len(trip.paces)), [0, *waits]):
            head = adjacency.head[step[0]]
            if head != trip.goal and len(steps) + 1 == most_steps:
                continue
            try:
                line = play(trip, np.array([*steps, step]))
            except OverlandError:
                continue
            if head == trip.goal:
                yield line.totals.hours, line.totals.fuel, line.totals.risk, line.totals.exposure
            else:
                pending.append(([*steps, step], head, trip.last_tick(line.moves[-1].end)))


def covered(wanted, found, tolerance=0.0):
    return any(
        all(a <= b * (1 + tolerance) + 1e-9 for a, b in zip(one, wanted, strict=True)) for one in found
    )


@pytest.mark.parametrize("ruleset", PACES)
@pytest.mark.parametrize("seed", range(4))
def test_the_front_beats_every_short_walk(ruleset, seed):
    world = random_map(seed, ruleset, 3, 2)
    request = random_request(seed, world, ruleset)
    walks = set(every_route(trip_of(world, request), 3))
    found = [point(route) for route in plan(world, **request, routes="all", tolerance=0).routes]
    # The search leaves a hex's one roll a day to pricing, so there only its hours are exact.
    columns = 1 if world.rules.ruleset.checks.once_per_day else 4
    assert walks
    assert [walk for walk in walks if not covered(walk[:columns], [it[:columns] for it in found])] == []


@pytest.mark.parametrize("ruleset", [name for name in PACES if name != "hexcrawl"])
@pytest.mark.parametrize("seed", range(6))
def test_winners_are_the_best_of_the_front(ruleset, seed):
    world = random_map(seed, ruleset, 7, 4)
    request = random_request(seed, world, ruleset)
    request.update({"vehicle": {"tank": 9}} if "vehicle" in request else {})
    request.update({"party": {"rations": 12}} if "party" in request else {})
    limits = {"hours": 1.5 * plan(world, **request, routes=1).routes[0].totals.hours}
    whole = [point(it) for it in plan(world, **request, routes="all", tolerance=0, limits=limits).routes]
    exact, near = plan(world, **request, tolerance=0), plan(world, **request, tolerance=0.05)
    for column in range(4):
        best = min(whole, key=lambda it: (it[column], it))
        assert best in map(point, exact.routes)
        assert (
            min(point(route)[column] for route in near.routes)
            <= best[column] * (1 + near.search.tolerance) + 1e-9
        )
    assert [route.dominated for route in exact.routes] == [point(it) not in whole for it in exact.routes]
    assert (exact.search.tolerance, near.search.tolerance <= 0.05) == (0, True)
    middle = whole[len(whole) // 2]
    within = plan(world, **request, limits={"risk": middle[2], "exposure": middle[3]}, routes=1)
    assert point(within.routes[0]) == min(it for it in whole if it[2] <= middle[2] and it[3] <= middle[3])


@pytest.mark.parametrize("ruleset", [name for name in PACES if name != "hexcrawl"])
@pytest.mark.parametrize("clock", [True, False])
def test_the_kernel_and_the_timeline_agree(ruleset, clock):
    world = random_map(1, ruleset, 6, 3)
    trip = trip_of(world, {"pace": PACES[ruleset][0], "clock": clock})
    paths = front(Searcher(trip, Effort()), NO_CAPS, 0.0).paths
    assert paths
    for path in paths:
        time, fuel, risk, exposure = path.costs
        assert Candidate(trip, path).point == pytest.approx(
            (trip.hours(time), fuel, risk / trip.tables.risk_unit, exposure)
        )


@pytest.mark.parametrize("grid", ["square", "hex-odd-q", "hex-even-r"])
@pytest.mark.parametrize("seed", range(3))
def test_without_a_clock_each_winner_is_networkx_s_shortest_path(grid, seed):
    world, request = random_map(seed, "wasteland", 24, 14, grid), {"clock": False}
    trip, graph = trip_of(world, request), nx.DiGraph()
    for tail, head, kind in zip(trip.graph.tail, trip.graph.head, trip.graph.kind, strict=True):
        quote = trip.tables.quotes[0][kind][0]
        graph.add_edge(
            tail,
            head,
            hours=float(quote.step.hours),
            risk=float(quote.checks[0].surprise),
            exposure=quote.checks[0].exposes,
        )
    routes = plan(world, **request, tolerance=0, stretch=10).routes
    for name in ("hours", "risk", "exposure"):
        shortest = nx.dijkstra_path_length(graph, trip.origin, trip.goal, name)
        assert min(getattr(route.totals, name) for route in routes) == pytest.approx(shortest)


@pytest.mark.parametrize("seed", range(4))
def test_the_clock_free_kernel_finds_the_general_one_s_front(seed):
    world = random_map(seed, "wasteland", 16, 9)
    request = {"pace": ["low", "high"], "clock": False, "routes": "all", "steps": False}
    # A tank, however large, takes the general kernel.
    general = [point(it) for it in plan(world, **request, tolerance=0, vehicle={"tank": 999}).routes]
    assert [point(it) for it in plan(world, **request, tolerance=0).routes] == general
    near = [point(it) for it in plan(world, **request, tolerance=0.05).routes]
    assert len(near) < len(general)
    assert all(covered(it, near, 0.05) for it in general)


@pytest.mark.parametrize("seed", range(4))
def test_the_clock_free_kernels_agree_with_it_on_hubs_and_long_links(seed, monkeypatch):
    """More links at a place than a mask has bits, more ticks in one than the ring, and too little room."""
    monkeypatch.setattr("overland.search.static.fronts._FIRST_ROOM", 64)
    dice, names = random.Random(seed), "ABCDEFGHIJKLMNOPQRSTUV"
    links = [
        (one + other, {"miles": dice.randint(1, 400), "terrain": dice.choice(["plains", "woods", "swamp"])})
        for one, other in combinations(names, 2)
        if one + other != "AB"
    ]
    world = linked("wasteland", *links)
    request = {"pace": ["low", "high"], "clock": False, "routes": "all", "steps": False}
    general = [point(it) for it in plan(world, **request, tolerance=0, vehicle={"tank": 9_999}).routes]
    assert [point(it) for it in plan(world, **request, tolerance=0).routes] == general
    risk = general[len(general) // 2][2]
    for limits, wanted in (({}, general), ({"risk": risk}, [it for it in general if it[2] <= risk])):
        near = [point(it) for it in plan(world, **request, tolerance=0.05, limits=limits).routes]
        assert all(covered(it, near, 0.05) for it in wanted)
