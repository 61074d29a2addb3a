"""Which routes come back, what they are called, and pricing one again."""

import random
from itertools import combinations

import pytest

import overland
from overland.routes.finding.searcher import Searcher
from planning.drawn import LEGENDS, drawn, fastest, linked, plan, point, random_map, refusal, tiles, told

LAKE = """
    .....C.....
    ...........
    ..#######..
    ..#######..
    A.#######.B
    ..#######..
    ..#######..
    ...........
    .....D.....
"""
NORTH = {"name": "North road", "from": "A", "via": ["C"], "to": "B", "rumour": "Quiet."}


def price(world, ends="AB", **request):
    return overland.price(world, {"from": ends[0], "to": ends[1], **request}).routes[0]


def test_a_route_runs_straight_where_turning_gains_nothing():
    assert tiles(fastest(drawn("....... A.....B ......."))) == [(x, 1) for x in range(1, 7)]


def test_both_sides_of_a_lake_are_offered_and_named_apart():
    routes = plan(drawn(LAKE), stretch=1.05).routes
    assert {route.name for route in routes} == {"C route", "D route"}
    assert [route.dominated for route in routes] == [False, True]


def test_a_named_route_is_returned_both_ways_though_it_is_beaten():
    world = drawn(LAKE.replace("C", "."), places=[{"name": "C", "at": [0, 0]}], routes=[NORTH])
    for ends in ("AB", "BA"):
        (own,) = (route for route in plan(world, ends, routes=1).routes if route.named)
        assert (own.name, own.rumour, own.dominated, (0, 0) in tiles(own)) == (
            "North road",
            "Quiet.",
            True,
            True,
        )


def test_a_proposal_merges_into_the_named_link_that_it_matches():
    world = linked("wasteland", ("AB", {"name": "Metro", "segments": ["urban"]}))
    assert [(route.name, "hours" in route.best_for) for route in plan(world, clock=False).routes] == [
        ("Metro", True)
    ]


def test_a_named_route_that_breaks_a_limit_is_unavailable():
    world = drawn("..C ... A.B", routes=[NORTH])
    (missing,) = plan(world, limits={"hours": 8}).unavailable
    assert (missing.name, missing.why) == (
        "North road",
        "It breaks a limit: it takes 16 hours, over the 8 allowed.",
    )


def test_a_named_route_keeps_to_the_path_that_it_follows():
    bend = [[0, 2], [0, 1], [1, 0], [2, 0], [3, 0], [4, 1], [4, 2]]
    paths, routes = (
        [{"kind": "road", "name": "Rim", "tiles": bend}],
        [{"name": "R", "from": "A", "to": "B", "follow": "rim"}],
    )
    own = next(
        route for route in plan(drawn("..... ..... A...B", paths=paths, routes=routes)).routes if route.named
    )
    assert tiles(own) == [tuple(tile) for tile in bend[1:]]


def test_arizona_offers_a_real_choice():
    reply = plan(overland.load_map("arizona"), ["Enclave Sentius", "Phoenix"])
    proposals = [route for route in reply.routes if not route.named]
    assert len({route.name for route in reply.routes}) == len(reply.routes)
    assert len(proposals) >= 3
    for one, other in combinations(proposals, 2):
        apart = len(set(tiles(one)) - set(tiles(other))) / len(one.steps)
        assert apart > 0.25 or any(
            abs(a - b) >= 0.1 * max(a, b) > 0 for a, b in zip(point(one), point(other), strict=True)
        )


@pytest.mark.parametrize("ruleset", ["wasteland", "hexcrawl", "pointcrawl", "march", "activity"])
def test_an_id_prices_to_the_same_route(ruleset):
    world = random_map(3, ruleset, 9, 5)
    paces = [
        name for name, pace in world.rules.ruleset.paces.items() if pace.vehicle == (ruleset == "wasteland")
    ]
    request = {
        "pace": paces[:3],
        "weather": list(world.rules.ruleset.weather)[-1:],
        "via": [{"place": "P", "hours": 2}],
    }
    for route in plan(world, **request).routes:
        again = price(world, **request, route=route.id)
        assert (again.id, again.totals, again.steps, again.itinerary) == (
            route.id,
            route.totals,
            route.steps,
            route.itinerary,
        )


def test_an_itinerary_accounts_for_every_hour_and_step():
    for route in plan(random_map(2, "wasteland", 14, 6), weather=["rain", "heavy_storm"]).routes:
        entries = [entry for day in route.itinerary for entry in day.entries]
        assert [entry.start for entry in entries] == [0, *(entry.end for entry in entries[:-1])]
        assert (entries[-1].end, sum(entry.steps for entry in entries)) == (
            route.totals.hours,
            len(route.steps),
        )
        assert sum(day.hostile for day in route.itinerary) == pytest.approx(route.expected.hostile)
        assert len(told(route, "camp")) == route.totals.days - 1


def test_an_itinerary_shows_the_arithmetic_of_each_dc():
    route = fastest(drawn("AwB", factions=".R."), pace="high", routes=1)
    assert "DC 24 = 15 woods + 3 faction + 2 dawn + 4 speed" in route.itinerary[0].entries[0].detection


def test_a_route_can_be_retimed_at_another_pace():
    world = drawn("A..B")
    walked = fastest(world)
    assert price(world, route=walked.id, retime=True, pace="medium").totals.hours == 3
    assert "retime" in refusal("invalid_request", price, world, route=walked.id, pace="medium")


def test_a_path_is_filled_with_straight_lines():
    world = drawn("..... A...B")
    assert tiles(price(world, path=[[1, 0], [3, 0]])) == [(1, 0), (2, 0), (3, 0), (4, 1)]
    assert "No step leads from A to [1, 0]" in refusal("no_route", price, drawn("A#B"), path=[])


def test_a_damaged_or_foreign_id_is_refused():
    world, dice = drawn("A..C..B"), random.Random(1)
    good = fastest(world).id
    assert "does not start at C" in refusal("unknown_route", price, world, "CB", route=good)
    assert "does not lead" in refusal("unknown_route", price, world, "AC", route=good)
    for _ in range(200):
        at = dice.randrange(len(good) - 2)
        with pytest.raises(overland.OverlandError):
            price(world, route=good[:at] + dice.choice("é*") + good[at + 3 :])


def really_differ(one, other):
    def outside(these, those):
        return sum(min(max(abs(x - a), abs(y - b)) for a, b in those) > 2 for x, y in these) / len(these)

    by_cost = any(abs(a - b) >= max(a, b) / 10 > 0 for a, b in zip(point(one), point(other), strict=True))
    return by_cost or max(outside(tiles(one), tiles(other)), outside(tiles(other), tiles(one))) >= 1 / 4


@pytest.mark.parametrize("ruleset", LEGENDS)
@pytest.mark.parametrize("end", [(22, 12), (22, 17), (18, 23)])
def test_open_country_has_three_different_ways_across(ruleset, end):
    rows = [["."] * 28 for _ in range(28)]
    rows[12][4], rows[end[1]][end[0]] = "A", "B"
    routes = plan(drawn(" ".join(map("".join, rows)), ruleset), stretch=2).routes
    assert any(
        all(really_differ(*pair) for pair in combinations(trio, 2)) for trio in combinations(routes, 3)
    )


def test_a_lone_route_is_not_named_for_its_bend():
    assert fastest(drawn("A###### .###### .###### ......B"), routes=1).name == "Direct route"


def test_ties_that_are_too_many_leave_work_for_the_other_routes(monkeypatch):
    world, search = random_map(0, "wasteland", 40, 20), Searcher.search
    whole = plan(world)

    def starved(self, scope, caps, order=(), *more, **options):
        is_for_ties = len(order) == 3 and self.search_graph is self.trip.search_graph
        return search(self, scope, caps, order, *more, **options, **{"work": 0} if is_for_ties else {})

    monkeypatch.setattr(Searcher, "search", starved)
    short = plan(world)
    assert short.routes[0].totals.hours == whole.routes[0].totals.hours
    assert len(short.routes) > 1
    assert (whole.warnings, "one may be safer" in short.warnings[0]) == ([], True)
