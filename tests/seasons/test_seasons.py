import random

import pytest

from overland import Journey, OverlandError, plan, prep, simulate
from overland.costs.days.seasons import lights_in
from overland.costs.party_map import party_map
from overland.costs.request import PlanRequest
from overland.costs.trip import Trip
from overland.maps.schema import Month
from overland.models import validated
from overland.play.journeys.knowledge import Knowledge, knowing
from overland.players.journey import players_journey
from overland.routes.finding.fastest import NO_CAPS, first_of, soonest
from overland.routes.finding.searcher import Effort, Searcher
from overland.rules.loading import load_ruleset
from seasons.worlds import AB, linked, on, tiled

PASS = 'name = "Pass"\nmiles = 48\nclosed = "Winter"'
SNOW = '[[rules.modifiers.allowance]]\nname = "snow"\nwhen = { %s }\ndivide = 2\n'


def fastest(world, request):
    return plan(world, request).routes[0]


@pytest.mark.parametrize(("date", "days"), [("29 Harvest", 2), ("30 harvest", 5), ("29 Frost", 4)])
def test_a_pass_closes_for_the_winter_and_opens_again(date, days):
    assert fastest(linked(PASS, "miles = 120"), on(date)).totals.days == days


def test_a_party_waits_for_the_pass_and_is_told_why():
    route = fastest(linked(PASS), on("28 Frost"))
    assert route.arrives == "2 Harvest, 16:00"
    assert "it is closed in winter" in route.itinerary[0].entries[0].text


@pytest.mark.parametrize("condition", ['season = "winter"', 'month = "frost"', 'season = { not = "autumn" }'])
def test_a_rule_can_test_the_time_of_year(condition):
    world = linked("miles = 48", more=SNOW % condition)
    assert [fastest(world, on(it)).totals.days for it in ("1 Harvest", "30 Harvest", "1 Frost")] == [2, 3, 4]
    assert fastest(world, on("1 Frost", clock=False)).totals.hours == 32


def test_an_event_can_test_the_season():
    event = '[rules.procedure.events.drifts]\nper = "day"\nwhen = { season = "winter" }\n'
    event += 'hours = 8\ntext = "Drifts"\n'
    world = linked("miles = 24", more=event)
    days = [simulate(world, on(it, trials=2)).metrics["days"].mean for it in ("1 Harvest", "30 Frost")]
    assert days == [1, 2]


@pytest.mark.parametrize(
    ("world", "fault"),
    [
        (lambda: linked('miles = 1\nclosed = "wintr"'), "Did you mean winter"),
        (lambda: linked(PASS, calendar=""), "no calendar"),
        (lambda: linked("miles = 1", more=SNOW % 'season = "summer"'), 'no season or month called "summer"'),
        (lambda: plan(linked("miles = 1"), on("31 Harvest")), "that month has 30 days"),
        (lambda: plan(linked("miles = 1", calendar=""), on("1 Harvest")), "no calendar"),
    ],
)
def test_a_time_that_the_calendar_lacks_is_refused(world, fault):
    with pytest.raises(OverlandError, match=fault):
        world()


def tiles_of(world, date):
    return [tuple(step.to) for step in fastest(world, on(date)).steps]


def test_a_ford_closes_but_no_bridge_does_and_no_diagonal_slips_through():
    river = '[[paths]]\nkind = "river"\ntiles = [[1, 0], [5, 4]]\nclosed = "Frost"\n'
    bridge = '[[paths]]\nkind = "road"\ntiles = [[5, 4]]\n'
    world = tiled("A.B...", *["......"] * 4, more=river + bridge)
    assert tiles_of(world, "1 Harvest") == [(1, 0), (2, 0)]
    assert (5, 4) in tiles_of(world, "1 Frost")


def test_a_zone_stays_closed_under_a_later_one_and_the_party_knows_it():
    zones = '[[zones]]\nname = "Peaks"\narea = [[1, 0], [1, 1]]\nclosed = "winter"\n'
    zones += '[[zones]]\nname = "Den"\ntiles = [[1, 0]]\n'
    world = tiled("A.B", "...", "...", more=zones)
    assert tiles_of(world, "1 Harvest") == [(1, 0), (2, 0)]
    assert (
        tiles_of(world, "1 Frost")
        == tiles_of(party_map(world), "1 Frost")
        == [(0, 1), (1, 2), (2, 1), (2, 0)]
    )


def test_a_month_moves_the_light():
    frost = Month(name="Frost", days=30, dawn="09:00", dusk="15:00")
    assert lights_in(load_ruleset("fifth-edition").ruleset, frost) == ((540, "day"), (900, "night"))
    phases = lights_in(load_ruleset("wasteland").ruleset, frost)
    assert phases == ((540, "dawn"), (660, "day"), (900, "dusk"), (1020, "night"))
    # From 06:00 it is still night, which adds to the first step; the window is where it was.
    world = tiled("AB")
    autumn, winter = (fastest(world, on(date)).steps[0] for date in ("1 Harvest", "1 Frost"))
    assert (autumn.start, autumn.end, winter.start) == (0, 4, 0) and winter.end > 4


def test_plans_sheets_and_journeys_show_dates():
    world, dates = linked("miles = 48"), ["Starday 30 Harvest", "Sunday 1 Frost"]
    assert [day.date for day in fastest(world, on("30 Harvest")).itinerary] == dates
    assert [day.date for day in prep(world, on("30 Harvest", seed=1)).routes[0].days][:2] == dates
    journey = Journey.start(world, on("30 Harvest", seed=1, procedure=False))
    journey.advance({"until": "arrival"})
    assert list(dict.fromkeys(entry.date for entry in journey.view().log)) == dates
    assert players_journey(world, journey.record).clock == journey.record.clock == "Sunday 1 Frost, 16:00"


def test_a_finished_journey_moves_today_on_until_the_gm_writes_another():
    world = now = linked("miles = 72")
    knowledge = Knowledge()
    for today in ("Starday 3 Harvest", "Moonday 5 Harvest"):
        journey = Journey.start(now, {**AB, "procedure": False})
        journey.advance({"until": "camp"})
        assert knowing(world, knowledge | Knowledge.of(journey.record)).atlas.today == now.atlas.today
        journey.advance({"until": "arrival"})
        now = knowing(world, knowledge := knowledge | Knowledge.of(journey.record))
        assert str(now.atlas.today) == str(party_map(now).atlas.today) == today
        assert Journey(now, journey.record).view().clock == f"{today}, 16:00"
    assert plan(now, AB).assumes.depart == "5 Harvest, 08:00"
    edited = linked("miles = 72", calendar='[calendar]\nmonths = "gregorian"\ntoday = "2 May"')
    assert knowing(edited, knowledge).atlas.today.short == "2 May"
    assert Journey(edited, journey.record).view().arrived


@pytest.mark.parametrize("seed", range(12))
def test_the_short_cut_through_the_seasons_finds_what_the_whole_search_does(seed):
    dice = random.Random(seed)
    ruleset = dice.choice(["wasteland", "fifth-edition", "hexcrawl"])
    rows = ["".join(dice.choices(".#", [6, 1], k=9)) for _ in range(4)]
    rows = ["A........", *rows, "........B"]
    left = dice.randint(1, 6)
    more = (
        f'[[zones]]\nname = "Z"\narea = [[{left}, 0], [{left + 1}, {dice.randint(3, 5)}]]\nclosed = "Frost"\n'
    )
    world = tiled(*rows, ruleset=ruleset, more=more + SNOW % 'season = "winter"')
    request = validated(PlanRequest, on(f"{dice.randint(26, 30)} {dice.choice(['Harvest', 'Frost'])}"))
    searcher = Searcher(Trip(world, request, "A", "B"), Effort())
    whole = first_of(searcher.search(searcher.everywhere, NO_CAPS))
    assert soonest(searcher).costs[0] == whole.costs[0]
    assert fastest(world, request).totals.hours == pytest.approx(searcher.trip.hours(whole.costs[0]))
