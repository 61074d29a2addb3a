"""For one seed, a sheet, a journey and a simulated trip are the same trip, with the procedure on."""

import random
from collections import Counter

import pytest

from journeys.wayfaring import checks, finished
from overland import Journey, OverlandError, PrepRequest, load_map, prep
from overland.costs.days.calendar import HOUR
from overland.play.routes import one_route
from overland.routes.finding.fastest import NO_CAPS, fastest_within
from overland.routes.finding.front import front
from overland.routes.finding.searcher import Effort, Searcher, capped
from overland.search.arrays import TIME
from overland.travel.stage import Dice
from overland.travel.timeline import play
from overland.travel.trials import Played
from rules.travelling import links
from simulation.playing import AB, PHOENIX
from simulation.test_agreement import EVERY, country, odd_trip

TROUBLE = {
    "hostiles": ["sneak", "avoid"],
    "rest_after": ["fights", "encounters"],
    "pace_after_rest": ["fast"],
    "shelter_from": ["storms"],
    **{name: [True] for name in ("gunfights", "scout", "scavenge", "wasteland_survivor")},
}
SHOWN = {"dice", "kind", "entry", "dc", "detection", "detection_dice", "trigger", "slot"}


def a_party(world, dice):
    options = world.rules.ruleset.party
    wanted = {
        name: [it for it in values if it in (options[name].choices or [True])]
        for name, values in TROUBLE.items()
        if name in options and dice.random() < 0.5
    }
    return {name: dice.choice(values) for name, values in wanted.items()}


def trips(name, count):
    dice = random.Random(name)
    world = country(name, dice)
    for _ in range(count):
        request = odd_trip(world, dice).model_dump(exclude_defaults=True)
        yield (
            world,
            request | {"clock": True, "routes": 1, "party": a_party(world, dice)},
            dice.randrange(10**6),
        )


def assert_one_trip(world, request, seed, route=None):
    chosen, _ = one_route(world, PrepRequest(**request), route)
    return assert_plays_alike(world, request, seed, chosen)


def assert_plays_alike(world, request, seed, chosen):
    request = {**request, "seed": seed, "only": [chosen.route.id]}
    sheet = prep(world, request)
    journey = Journey.start(world, {**request, "route": chosen.route.id})
    view, (route,), trial = finished(journey), sheet.routes, Played(chosen.timeline, Dice(seed, True)).run(1)
    assert view.arrived == trial.arrived[0] == (not any("it fails" in it for it in sheet.warnings))
    if not view.arrived:
        return 0
    days = [day for day in route.days if not day.spare]
    on_the_sheet = [(it.time[-5:], it.model_dump(include=SHOWN)) for day in days for it in day.checks]
    assert [(it.time, it.check.model_dump(include=SHOWN)) for it in view.log if it.check] == on_the_sheet
    told = Counter((it.time, it.text) for it in view.log)
    assert (
        not Counter(
            (it.time[-5:], it.text)
            for day in days
            for it in day.events
            if "weather" not in it.text and "push on through" not in it.text
        )
        - told
    )
    assert (view.clock, dict(view.totals)) == (route.arrives, pytest.approx(dict(route.rolled)))
    tallies = {name: column[0] for name, column in trial.tallies.items()}
    assert (trial.hours[0], trial.days[0]) == pytest.approx((view.totals.hours, view.totals.days))
    assert (tallies["fuel"], tallies["exposure"]) == (view.totals.fuel, view.totals.exposure)
    assert {name[5:]: n for name, n in tallies.items() if name[:5] == "kind." and n} == Counter(
        it.kind for it in checks(view)
    )
    assert tallies["risk"] == sum(
        it.hostile and it.detection in ("unaware", "ambushed") for it in checks(view)
    )
    logged = chosen.timeline.rolled(Dice(seed, True)).tally
    assert all(n == logged[name] for name, n in tallies.items() if name.startswith(("event.", "counter.")))
    return 1


@pytest.mark.parametrize("name", EVERY)
def test_a_sheet_a_journey_and_a_trial_have_the_same_events(name):
    arrived = 0
    for world, request, seed in trips(name, 12):
        try:
            chosen, _ = one_route(world, PrepRequest(**request), None)
        except OverlandError:
            continue
        arrived += assert_plays_alike(world, request, seed, chosen)
    assert arrived >= 6


def test_congress_with_seed_7():
    assert assert_one_trip(load_map("arizona"), {**PHOENIX, "routes": 1}, 7, "Congress")


def test_a_forced_march_takes_its_saves_on_the_sheet_and_in_the_journey():
    world, request = links("fifth-edition", "miles = 33"), {**AB, "window": {"hours": 12}, "seed": 1}
    saves = [(f"{hour}:00", f"Constitution save, DC {hour - 6}") for hour in (17, 18, 19)]
    for lines in (prep(world, request).routes[0].days[0].events, finished(Journey.start(world, request)).log):
        assert [(it.time, it.text.partition(":")[0]) for it in lines if "save" in it.text] == saves


@pytest.mark.parametrize("name", EVERY)
def test_each_path_of_the_search_replays_to_its_own_costs(name):
    replayed = 0
    for world, request, _ in trips(name, 8):
        try:
            trip = one_route(world, PrepRequest(**request), None)[0].timeline.trip
        except OverlandError:
            continue
        searcher = Searcher(trip, Effort())
        latest = fastest_within(searcher, NO_CAPS).costs[TIME] + trip.ticks(6 * HOUR)
        for path in front(searcher, capped(NO_CAPS, TIME, latest), 0.1, 200_000).paths[:20]:
            (tick, fuel, risk, exposure), totals = path.costs, play(trip, path.steps).totals
            assert (totals.hours, totals.fuel, totals.exposure) == (trip.hours(tick), fuel, exposure)
            # The search counts one roll for each hex entered, where the rules make it one a day.
            assert trip.ruleset.checks.once_per_day or totals.risk == pytest.approx(
                risk / trip.tables.risk_unit, abs=1e-6
            )
            replayed += 1
    assert replayed >= 4
