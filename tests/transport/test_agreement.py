"""With several transports, the search, the engine and its drivers, and a plain Dijkstra all agree."""

import heapq
import random
from fractions import Fraction
from itertools import islice

import pytest

import overland
from overland import OverlandError, PlanRequest, PrepRequest
from overland.costs.days.calendar import HOUR
from overland.costs.trip import Trip
from overland.play.routes import one_route
from overland.routes.finding import checks_ahead
from overland.routes.finding.checks_ahead import with_checks_ahead
from overland.routes.finding.fastest import NO_CAPS, fastest_within
from overland.routes.finding.front import front
from overland.routes.finding.lagrangian import Relaxed
from overland.routes.finding.searcher import Effort, Searcher, capped
from overland.routes.finding.winners import winner
from overland.search.arrays import RISK, TIME
from overland.travel.timeline import play
from simulation.test_one_engine import assert_one_trip
from transport.harbours import SEAFARING, archipelago, coast


def trips(ruleset, count):
    return islice(_with_a_route(ruleset), count)


def _with_a_route(ruleset):
    for seed in range(20):
        world, request = archipelago(ruleset, seed)
        try:
            yield world, request, one_route(world, PrepRequest(**request), None)[0]
        except OverlandError as error:
            assert error.code == "no_route", error.detail


@pytest.mark.parametrize("ruleset", SEAFARING)
def test_each_path_replays_to_its_own_costs(ruleset):
    changes = 0
    for _, _, chosen in trips(ruleset, 4):
        trip = chosen.timeline.trip
        searcher = Searcher(trip, Effort())
        latest = fastest_within(searcher, NO_CAPS).costs[TIME] + trip.ticks(20 * HOUR)
        for path in front(searcher, capped(NO_CAPS, TIME, latest), 0.05, 200_000).paths[:20]:
            (tick, fuel, risk, exposure), line = path.costs, play(trip, path.steps)
            assert (line.hours, line.totals.fuel, line.totals.exposure) == (trip.hours(tick), fuel, exposure)
            is_exact = not trip.ruleset.checks.once_per_day
            assert not is_exact or line.totals.risk == pytest.approx(risk / trip.tables.risk_unit, abs=1e-6)
            changes += len({move.edge_class.transport for move in line.moves}) > 1
    assert changes >= 3


@pytest.mark.parametrize("ruleset", SEAFARING)
def test_a_sheet_a_journey_and_a_trial_have_the_same_events(ruleset):
    arrived = [assert_one_trip(world, request, 5) for world, request, _ in trips(ruleset, 3)]
    assert sum(arrived) >= 2


@pytest.mark.parametrize("ruleset", SEAFARING)
def test_an_id_and_the_questions_give_the_plans_hours(ruleset):
    for world, request, chosen in trips(ruleset, 3):
        hours, travel = (
            chosen.route.totals.hours,
            {k: v for k, v in request.items() if k not in ("to", "routes")},
        )
        again = overland.price(world, {**request, "route": chosen.route.id}).routes[0]
        assert (again.id, again.totals) == (chosen.route.id, chosen.route.totals)
        assert dict(overland.reach(world, {**travel, "days": 40}).places)["B"] == hours
        entries = [entry for day in again.itinerary for entry in day.entries]
        assert [it.start for it in entries[1:]] == pytest.approx([it.end for it in entries[:-1]])
        assert entries[-1].end == hours


def soonest_by_hand(rows, ports):
    """Fifth edition from 08:00: 2 or 4 hours a tile for 8 hours a day, or 3 hours a tile by ship."""
    tiles = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    queue, done = [(Fraction(0), (0, 0), False)], set()
    while queue:
        now, (x, y), aboard = heapq.heappop(queue)
        if tiles[x, y] == "B" and (not aboard or "B" in ports):
            return now
        if (x, y, aboard) in done:
            continue
        done.add((x, y, aboard))
        if tiles[x, y] in ports:
            heapq.heappush(queue, (now, (x, y), not aboard))
        for there in ((x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if (x + i, y + j) in tiles):
            corner = {tiles[there[0], y], tiles[x, there[1]]} == {"~"} and "~" not in (
                tiles[x, y],
                tiles[there],
            )
            if aboard and not corner and (tiles[there] == "~" or tiles[there] in ports):
                heapq.heappush(queue, (now + 3, there, True))
            elif not aboard and not corner and tiles[there] != "~":
                day, hour = divmod(now, 24)
                days, last = divmod(
                    day * 8 + min(hour, 8) + (4 if tiles[there] == "d" else 2) - Fraction(1, 9), 8
                )
                heapq.heappush(queue, (days * 24 + last + Fraction(1, 9), there, False))
    return None


@pytest.mark.parametrize("seed", range(12))
def test_the_fastest_route_is_that_of_a_plain_search(seed):
    dice = random.Random(seed)
    rows = [[dice.choice("..d~~") for _ in range(14)] for _ in range(4)]
    for mark, x in zip("PQRSTU", range(1, 13, 2), strict=True):
        rows[dice.randrange(4)][x] = mark
    rows[0][0], rows[3][13] = "A", "B"
    ports = dict.fromkeys(dice.sample("PQRSTUB", 5), "sailing_ship")
    world = coast(" ".join(map("".join, rows)), ports)
    request = {"from": "A", "to": "B", "transport": ["foot", "sailing_ship"]}
    try:
        hours = overland.plan(world, request).routes[0].totals.hours
    except OverlandError as error:
        hours = None if error.code == "no_route" else error
    assert hours == soonest_by_hand(rows, ports)


@pytest.mark.parametrize("seed", range(6))
def test_the_bound_on_checks_ahead_rules_out_no_route(seed, monkeypatch):
    dice = random.Random(seed)
    rows = [[dice.choice("....d~") for _ in range(22)] for _ in range(4)]
    rows[3] = ["~"] * 22
    rows[0][0], rows[0][21], rows[2][4], rows[2][15], rows[1][10] = "ABPQI"
    ports = {**dict.fromkeys("PQ", "sailing_ship"), "I": {"lodging": True}}
    zones = [
        {"area": [[x, 0], [x + 5, dice.randrange(4)]], "activity": dice.choice([1, 6, 9])} for x in (2, 12)
    ]
    world = coast(" ".join(map("".join, rows)), ports, zones=zones)
    request = {"from": "A", "to": "B", "transport": ["foot", "sailing_ship"], "pace": ["normal", "fast"]}
    trip = Trip(world, PlanRequest(**request), "A", "B")
    searcher = Searcher(trip, Effort())
    quickest = fastest_within(searcher, NO_CAPS)
    caps = capped(NO_CAPS, TIME, 2 * quickest.costs[TIME])
    safest = winner(searcher, RISK, caps, 0, quickest).path.costs[RISK]
    bound = with_checks_ahead(searcher, searcher.within(caps[TIME]), RISK, Relaxed([], 0, []), 2 * safest)
    assert 0 < bound.least <= safest
    monkeypatch.setattr(checks_ahead, "_FEW_NODES", 0)
    assert winner(Searcher(trip, Effort()), RISK, caps, 0, quickest).path.costs[RISK] == safest
