import random
from itertools import pairwise

import pytest

from overland import Journey, OverlandError, departures, plan, prep, reach, simulate
from overland.costs.days.daylight import keeping_to_the_light
from overland.costs.request import PlanRequest
from overland.costs.trip import Trip
from overland.models import validated
from overland.routes.finding.fastest import NO_CAPS, first_of
from overland.routes.finding.searcher import Effort, Searcher
from seasons.worlds import linked, on, tiled

BY_DAYLIGHT = {"daylight": True}


def marches(route):
    return [it.time for day in route.itinerary for it in day.entries if it.kind == "leg"]


def test_the_march_follows_the_light_from_month_to_month():
    """Three miles an hour: 24 on the last day of Harvest, 18 on the first of Frost, and then the last 6."""
    route = plan(linked("miles = 48"), on("30 Harvest", window=BY_DAYLIGHT)).routes[0]
    assert marches(route) == ["08:00-16:00", "09:00-15:00", "09:00-11:00"]
    assert [it.time for it in route.itinerary[0].entries][-1] == "16:00-09:00"
    assert marches(plan(linked("miles = 48"), on("30 Harvest")).routes[0]) == ["08:00-16:00"] * 2


def test_a_party_leaves_at_dawn_and_a_long_step_goes_on_at_the_next():
    reply = plan(linked("miles = 44"), on("30 Frost", window=BY_DAYLIGHT))
    assert (reply.assumes.depart, reply.warnings) == ("30 Frost, 09:00", [])
    assert marches(reply.routes[0]) == ["09:00-15:00", "08:00-16:00", "08:00-08:40"]


def test_a_longer_day_starts_sooner_and_never_runs_past_the_light():
    """Harvest has the ruleset's light, from 06:00 to 20:00."""
    for hours, march in ((13, "07:00-20:00"), (24, "06:00-20:00")):
        route = plan(linked("miles = 90"), on("1 Harvest", window={"daylight": True, "hours": hours})).routes[
            0
        ]
        assert marches(route)[0] == march


def test_a_stay_lasts_its_days_whatever_the_light():
    world = tiled("A.B", ruleset="fifth-edition")
    for date in ("1 Harvest", "29 Harvest", "1 Frost"):
        request = on(date, window=BY_DAYLIGHT, via=[{"place": [1, 0], "days": 4}])
        route = plan(world, request).routes[0]
        assert route.totals.hours == 4 * 24 + 4
        entries = [entry for day in route.itinerary for entry in day.entries]
        assert all(first.start <= first.end == second.start for first, second in pairwise(entries))


def test_routes_from_an_early_camp_start_with_the_next_dawn():
    request = on("1 Frost", window=BY_DAYLIGHT, procedure=False, via=[{"place": [4, 0], "days": 1}])
    journey = Journey.start(tiled("A....B", ruleset="fifth-edition"), request)
    journey.advance({"until": "camp"})
    assert journey.view().clock == "Sunday 1 Frost, 15:00"
    assert journey.routes().routes[0].itinerary[0].date == "Moonday 2 Frost"


def test_the_last_day_to_cross_allows_for_short_days():
    world = linked('miles = 48\nclosed = "Harvest"')
    last = [departures(world, on("1 Frost", window=it)).last_crossing.name for it in ({}, BY_DAYLIGHT)]
    assert last == ["29 Frost, 08:00", "28 Frost, 09:00"]


def test_rules_with_no_night_refuse():
    with pytest.raises(OverlandError, match="no night"):
        keeping_to_the_light([((360, "day"),)], 480, 480)


@pytest.mark.parametrize("seed", range(18))
def test_the_search_the_engine_and_a_journey_keep_the_same_hours(seed):
    dice, ruleset = random.Random(seed), ["wasteland", "fifth-edition", "hexcrawl"][seed % 3]
    rows = [
        "A..........",
        *("".join(dice.choices(".#", [6, 1], k=10)) + "." for _ in range(2)),
        "..........B",
    ]
    scale = f'scale = "{dice.choice([5, 7, 26])} miles"' * (ruleset == "fifth-edition")
    world = tiled(*rows, ruleset=ruleset, top=scale)
    date = f"{dice.randint(28, 30)} {dice.choice(['Harvest', 'Frost'])}"
    depart = {"date": date, **dice.choice([{}, {"time": "08:30"}, {"time": "15:30"}])}
    request = on(date, depart=depart, window={"daylight": True, **dice.choice([{}, {"hours": 10}])})
    route = plan(world, request).routes[0]
    searcher = Searcher(trip := Trip(world, validated(PlanRequest, request), "A", "B"), Effort())
    whole = first_of(searcher.search(searcher.everywhere, NO_CAPS))
    hours = pytest.approx(route.totals.hours)
    assert trip.hours(whole.costs[0]) == hours
    assert dict(reach(world, {**request, "to": None, "days": 30}).places)["B"] == hours
    starts = [trip.calendar.depart + 60 * step.start + 0.01 for step in route.steps]
    assert all(trip.calendar.at(minute).light != "night" for minute in starts)
    assert simulate(world, {**request, "procedure": False, "trials": 2}).metrics["hours"].mean == hours
    journey = Journey.start(world, {**request, "procedure": False, "roll_weather": False})
    while not journey.view().arrived:
        journey.advance()
    assert journey.view().totals.hours == hours
    rolled = Journey.start(world, {**request, "seed": seed, "route": route.id})
    rolled.advance({"until": "arrival"})
    sheet = prep(world, {**request, "seed": seed, "only": [route.id]})
    assert rolled.view().totals.hours == pytest.approx(sheet.routes[0].rolled.hours)
