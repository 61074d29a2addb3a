import pytest

from overland import race
from overland.costs.days.calendar import Calendar
from overland.costs.request import Travel
from questions.asking import everywhere, fastest, hours, refusal, small_map, some_travel, strip

TRIP = {"from": "A", "to": "B", "trials": 400, "seed": 1}


@everywhere(3)
def test_the_winner_and_the_cut_off_follow_from_plans(ruleset, seed):
    world = small_map(ruleset, seed)
    ours = some_travel(world, seed)
    shared = {key: value for key, value in ours.items() if key in ("weather", "closures")}
    rival = {"depart": {"day": 1 + seed % 2, "time": "11:00"}}
    answer = race(world, {**ours, **TRIP, "to": "C", "rival": {**rival, "from": "D"}})
    groups = [("A", ours), ("D", rival | shared)]
    routes = [fastest(world, origin, "C", **travel) for origin, travel in groups]
    leaves = [Calendar(world.rules.ruleset, Travel(**travel)).depart / 60 for _, travel in groups]
    arrives = [left + route.totals.hours for left, route in zip(leaves, routes, strict=True)]
    assert [group.route.totals for group in answer.groups] == [route.totals for route in routes]
    assert answer.lead_hours == pytest.approx(abs(arrives[0] - arrives[1]))
    assert answer.winner == (answer.groups[arrives[1] < arrives[0]].name if answer.lead_hours else None)
    for chaser, quarry in ((0, 1), (1, 0)):
        (origin, travel), route = groups[chaser], answer.groups[quarry].route
        points = [route.start, *(step.to for step in route.steps)]
        gone = [*(step.start for step in route.steps), route.totals.hours]
        there = [hours(world, origin, point, **travel) for point in points]
        possible = [
            point
            for point, soonest, left in zip(points, there, gone, strict=True)
            if soonest is not None and leaves[chaser] + soonest <= leaves[quarry] + left + 1e-9
        ]
        cut = answer.groups[chaser].cut_off
        assert (cut and cut.at) == next(iter(possible), None)
        assert cut is None or cut.route.totals.hours == there[points.index(cut.at)]


def test_a_late_pursuer_catches_the_party_in_camp():
    rival = {"from": "A", "pace": "high", "depart": {"time": "20:00"}}
    party, pursuer = race(strip(9), {**TRIP, "rival": rival}).groups
    assert (pursuer.cut_off.at, pursuer.cut_off.time, pursuer.cut_off.spare_hours) == (
        (4, 0),
        "day 1, 22:00",
        8,
    )
    assert party.first.chance == 0


@pytest.mark.parametrize("knows_more", [False, True])
def test_groups_meet_head_on_along_a_link(knows_more):
    more = '[[places]]\nname = "Cache"\nhidden = true\n[[places]]\nname = "Mine"\n'
    more += f'[[links]]\nfrom = "A"\nto = "Mine"\nsegments = {["plains"] * 4}'
    rival = {"from": "Mine", "to": "A", "secrets": knows_more}
    for group in race(strip(2, more), {**TRIP, "to": "Mine", "rival": rival}).groups:
        assert (group.cut_off.at.along, group.cut_off.hours, group.cut_off.route) == (0.5, 8, None)


def test_equal_groups_have_equal_odds_under_one_sky():
    request = {**TRIP, "trials": 4000, "weather": "roll", "rival": {"from": "A"}}
    answer = race(strip(30), request)
    ours, theirs = (group.first for group in answer.groups)
    assert answer.winner is None and answer == race(strip(30), request)
    assert ours.chance + theirs.chance + answer.tie.chance == pytest.approx(1)
    assert 0 < ours.chance == pytest.approx(theirs.chance, abs=6 * ours.stderr)


def test_a_refusal_says_whose_fault_it_is():
    world = strip(4)
    stranded = {"name": "Legion", "from": "A", "vehicle": {"tank": 1}}
    assert refusal(race, world, {**TRIP, "rival": stranded}, "no_route").startswith("Legion: ")
    assert "names" in refusal(race, world, {**TRIP, "rival": {"from": "A", "name": "The party"}})
    assert "trials" in refusal(race, world, {**TRIP, "trials": 10**7, "rival": {"from": "A"}}, "too_large")
