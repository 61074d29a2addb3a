"""The bounds that know the food, and those that are tuned, only save work: they change no exact answer."""

import random

import pytest

from overland import OverlandError
from overland.routes.finding import fastest, lagrangian, larder, winners
from overland.routes.finding.fastest import NO_CAPS, fastest_within
from overland.routes.finding.searcher import Effort, Searcher, capped
from overland.search.arrays import RISK, TIME
from overland.search.timed import paths
from planning.drawn import LEGENDS, drawn, plan, point, random_map
from planning.test_against_oracles import trip_of

RULES = [("hexcrawl", {"banking": "bank"}), ("hexcrawl", {"banking": "fit"}), ("pointcrawl", {})]


def with_inns(dice, ruleset, settings):
    rows = [dice.choices([*LEGENDS[ruleset], *"..."], k=16) for _ in range(4)]
    rows[0][0] = "A"
    spots = [[15, 3], *dice.sample([[x, y] for x in range(1, 15) for y in range(4)], dice.randrange(5))]
    places = [
        {"name": name, "at": at, "lodging": dice.random() < 0.7}
        for name, at in zip("BCDEF", spots, strict=False)
    ]
    return drawn(" ".join(map("".join, rows)), ruleset, places=places, rules={"settings": settings})


def winners_of(world, request):
    try:
        routes = plan(world, **request, routes=2, tolerance=0).routes
    except OverlandError as error:
        return error.code
    return point(routes[0]), min(route.totals.risk for route in routes)


@pytest.mark.parametrize(("ruleset", "settings"), RULES)
def test_the_bounds_on_food_change_no_winner(ruleset, settings, monkeypatch):
    dice, forages = random.Random(f"{ruleset}{settings}"), 0
    for _ in range(6):
        world = with_inns(dice, ruleset, settings)
        request = {
            "party": {"rations": dice.choice([4, 8, 14]), "speed": dice.choice([2, 3, 5])},
            "depart": {"time": dice.choice(["06:00", "15:00"])},
            "stretch": dice.choice([1.1, 1.5]),
        }
        assert fastest.can_be_bounded(Searcher(trip_of(world, request), Effort()))
        bounded = winners_of(world, request)
        with monkeypatch.context() as patch:
            for module in (fastest, larder):
                patch.setattr(module, "can_be_bounded", lambda _: False)
            assert winners_of(world, request) == bounded
        fed = winners_of(world, request | {"party": {"speed": request["party"]["speed"]}})
        forages += isinstance(bounded, tuple) and bounded[0] > fed[0]
    assert forages >= 2


def test_a_tuned_bound_is_tighter_and_still_true():
    gains = 0
    for seed in range(8):
        weather = ["rain", "heavy_storm", "clear"]
        trip = trip_of(random_map(seed, "wasteland", 30, 4), {"vehicle": {"tank": 60}, "weather": weather})
        quickest = fastest_within(searcher := Searcher(trip, Effort()), NO_CAPS)
        caps = capped(NO_CAPS, TIME, trip.last_tick(1.5 * trip.hours(quickest.costs[TIME])))
        least, cap = winners.winner(searcher, RISK, caps, 0.0, quickest).least, quickest.costs[RISK]
        relaxation = lagrangian.Relaxation(searcher, searcher.within(caps[TIME]), RISK)
        before = relaxation.tightened(quickest.edges, cap, cap)
        after = relaxation.tuned(before, quickest.edges, cap, 60)
        assert before.least <= after.least <= least
        gains += after.least > before.least
    assert gains


def test_a_search_that_outgrows_its_room_finds_the_same(monkeypatch):
    world, request = (
        random_map(3, "wasteland", 12, 5),
        {"vehicle": {"tank": 20}, "routes": "all", "tolerance": 0},
    )
    roomy = [route.id for route in plan(world, **request, steps=False).routes]
    monkeypatch.setattr(paths, "_FIRST_ROOM", 300)
    assert [route.id for route in plan(world, **request, steps=False).routes] == roomy
