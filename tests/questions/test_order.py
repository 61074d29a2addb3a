from itertools import permutations

from overland import order
from questions.asking import everywhere, fastest, hours, refusal, small_map, some_travel, strip


@everywhere()
def test_with_few_stops_the_order_is_the_best_of_all(ruleset, seed):
    world, end = small_map(ruleset, seed), ("A", None)[seed % 2]
    travel = some_travel(world, seed) | (
        {"vehicle": {"tank": 6}} if (ruleset, seed) == ("wasteland", 1) else {}
    )
    trips = [[*order, end] if end else order for order in permutations("BDE")]
    every = [hours(world, "A", trip[-1], via=list(trip[:-1]), **travel) for trip in trips]
    answer = order(world, {**travel, "from": "A", "stops": list("BDE"), "to": end})
    assert answer.route.totals.hours == min(filter(None, every)) == answer.visits[-1].hours
    assert not answer.approximate
    assert fastest(world, "A", answer.to, via=answer.via, **travel).totals == answer.route.totals


def test_eight_stops_are_put_in_line_and_marked_approximate():
    stops = [[x, 0] for x in (5, 2, 8, 1, 7, 3, 6, 4)]
    answer = order(strip(10), {"from": "A", "stops": stops, "to": "B"})
    assert [stop.place for stop in answer.via] == [(x, 0) for x in range(1, 9)]
    assert [visit.hours for visit in answer.visits] == [4, 8, 12, 16, 28, 32, 36, 40, 52]
    assert answer.approximate and "approximate" in answer.warnings[0]
    assert "saves" in answer.verdict and sum(order.as_given for order in answer.tried) == 1


def test_the_tank_is_carried_through():
    """C is nearer, but from there the tank would not last to the pump at E."""
    request = {"from": [3, 0], "stops": ["C", "B"], "vehicle": {"tank": 5, "fuel": 3}}
    answer = order(strip(7, C=1, E=5), request)
    assert [visit.place for visit in answer.visits] == ["B", "C"]
    assert "order given cannot" in answer.verdict


def test_stops_keep_their_hours_and_paces():
    stops = [{"place": "B", "pace": "low", "hours": 9}, {"place": "C", "hours": 3}]
    answer = order(strip(5, C=2), {"from": "A", "stops": stops, "vehicle": {}})
    assert [(visit.place, visit.hours) for visit in answer.visits] == [("C", 1), ("B", 8)]


def test_refusals():
    world = strip(12)
    assert "8" in refusal(order, world, {"from": "A", "stops": [[x, 0] for x in range(1, 10)]}, "too_large")
    assert "once" in refusal(order, world, {"from": "A", "stops": ["B", [11, 0]]})
    assert "dry" in refusal(order, world, {"from": "A", "stops": ["B"], "vehicle": {"tank": 2}}, "no_route")
