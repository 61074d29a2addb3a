"""Supplies: counted apart, refilled, rolled for, and limited by the load."""

import pytest

from journeys.wayfaring import finished
from overland import Journey, OverlandError, prep
from overland.editing.renaming import Rename, with_renames
from overland.present.checking.check import check
from rules.travelling import answer, entries, fastest, links, tiles
from simulation.playing import AB, NO_BLUNDERS, means, near, played

TORCHES = "[rules.supplies.torches]\ndaily = 2\nweight = 0.5\n"
WELL = '[[places]]\nname = "Well"\nat = [8, 0]\nrefills = ["water"]\n'
QUIET = NO_BLUNDERS + '[rules.tables.standard]\nrows = [{ upto = 1, kind = "nothing" }]\n'


def days(count, more=""):
    """Four tiles make a day."""
    return tiles("wasteland", " ".join(["wasteland"] * (4 * count + 1)), more=more)


def refusal(world, **request):
    with pytest.raises(OverlandError) as refused:
        answer(world, **request)
    return refused.value.detail


def test_a_gm_declares_another_supply():
    assert fastest(days(3, TORCHES)).supplies == {"food": 12, "water": 12, "torches": 6}


def test_a_supply_may_be_used_only_in_some_camps():
    coin = '[rules.supplies.coin]\ndaily = "party.size"\ntimes = "1/2"\nwhen = { lodging = true }\n'
    inn = '[[places]]\nname = "Inn"\nat = [4, 0]\nlodging = true\n'
    assert fastest(days(3, inn + coin)).supplies["coin"] == 2
    assert "coin" not in fastest(days(3, coin)).supplies


def test_food_and_water_run_out_apart():
    world = days(4, QUIET)  # three camps
    thirsty = means(world, party={"rations": 12, "supplies": {"water": 4}}, trials=2)
    assert (thirsty["thirst"], thirsty["exhaustion"], "hunger" in thirsty) == (2, 2, False)
    assert means(world, party={"rations": 4}, trials=2)["exhaustion"] == 4
    warnings = answer(world, party={"rations": 16, "supplies": {"Water": 4}}).warnings
    assert warnings == ["The party carries 4 water, and needs at least 16."]


def test_a_well_halves_the_water_to_bring():
    route = fastest(days(4, WELL))  # the second night is at the well
    assert route.supplies == {"food": 16, "water": 8}
    assert any("to Well. Fill up with water there." in entry.text for entry in entries(route))
    assert fastest(days(4, f"{WELL}hidden = true")).supplies["water"] == 16


@pytest.mark.parametrize("terrain", ["swamp", "Oasis"])
def test_a_terrain_refills_by_either_of_its_names(terrain):
    more = f'[terrains]\noasis = "swamp"\n[rules.supplies.water]\nrefill_at = ["{terrain}"]'
    row = ["plains"] * 5 + ["oasis"] + ["plains"] * 6  # 4 tiles, the oasis and 2 more, and 4
    assert fastest(tiles("wasteland", " ".join(row), more=more)).supplies == {"food": 12, "water": 8}


def test_a_journey_counts_each_supply_and_fills_up():
    party = {"rations": 20, "supplies": {"water": 8, "torches": 3}}
    journey = Journey.start(days(4, WELL + TORCHES + QUIET), {**AB, "party": party, "roll_weather": False})
    log = " ".join(entry.text for entry in finished(journey).log)
    assert "Left: 16 food, 4 water and 1 torches." in log
    assert "Fill up with water, to 8." in log
    assert "The party goes short of 1 torches." in log
    assert journey.view().supplies == {"food": 8, "water": 4, "torches": 0}


def test_the_gm_changes_one_supply_and_a_split_shares_them_all():
    journey = Journey.start(days(4, TORCHES), {**AB, "party": {"rations": 20}})
    assert (journey.view().rations, journey.view().supplies) == (20, {})
    journey.change({"party": {"supplies": {"water": 8, "torches": 4}}})
    other = journey.split({"size": 1})
    assert journey.view().supplies == {"food": 15, "water": 6, "torches": 3}
    assert other.view().supplies == {"food": 5, "water": 2, "torches": 1}


@pytest.mark.parametrize(("dice", "mean"), [("1d6", 3.5), ("2d4+1", 6), ("d4 x 3", 7.5)])
def test_an_amount_may_be_dice(dice, mean):
    event = f'[rules.procedure.events.leak]\nper = "day"\ntext = "leaks"\nchanges.water = "-{dice}"\n'
    metrics = played(days(2, QUIET + event)).metrics
    assert (metrics["supply.food"].mean, near(metrics["rations"], 8 + 2 * mean)) == (8, True)


def test_a_sheet_and_a_journey_tell_the_dice_that_the_engine_rolled():
    event = '[rules.procedure.events.berries]\nper = "day"\ntext = "finds"\nchanges.food = "3d20"\n'
    world, request = days(1, QUIET + event), {**AB, "party": {"supplies": {"food": 0}}, "roll_weather": False}
    for seed in range(4):
        view = finished(Journey.start(world, {**request, "seed": seed}))
        told = f"The party finds {view.supplies['food']:g} food."
        assert any(told in entry.text for entry in view.log)
        assert told in prep(world, {**request, "seed": seed}).routes[0].days[0].events[0].text


def test_packs_and_a_pack_brahmin_limit_the_load():
    world, supplies = days(1), {"food": 30, "water": 30}
    assert "weigh 60, and the party can carry 40" in refusal(world, party={"supplies": supplies})
    assert answer(world, party={"supplies": supplies, "pack_brahmin": 1}).warnings == []
    assert answer(world, party={"supplies": supplies, "cargo": 20}, vehicle={"tank": 9}).warnings == []
    assert answer(world, party={"rations": 500}).warnings == []


def test_a_trip_that_needs_more_than_the_load_is_warned_of():
    heavy = "Supplies for this trip weigh at least 48, and the party can carry 40."
    assert answer(days(6), party={"carry": 10}).warnings == [heavy]
    assert played(days(6), party={"carry": 10}, trials=10).supplies.can_carry is False


def test_full_takes_all_that_the_load_leaves():
    party = {"supplies": {"food": 15, "water": "full"}}
    assert Journey.start(days(1), {**AB, "party": party}).view().supplies == {"food": 15, "water": 25}
    unlimited = links("pointcrawl", "miles = 6")
    assert "Nothing limits the load" in refusal(unlimited, party={"supplies": {"rations": "full"}})


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ('refills = ["watr"]', "Did you mean water"),
        ('[rules.supplies.water]\nrefill_at = ["swmp"]', "Did you mean swamp"),
        ('[rules.supplies.coin]\ndaily = "party.sise"', "party.size"),
        ("[rules.supplies.coin]\nwhen = { lodging = true }", "needs daily"),
        ('[rules.procedure.events.x]\nper = "day"\ntext = "x"\nchanges.food = "1d0"', "1d0"),
        ('[rules.procedure.events.x]\nper = "day"\ntext = "x"\nshort_of = "food"', 'needs per = "hunger"'),
    ],
)
def test_a_slip_is_named(more, fault):
    with pytest.raises(OverlandError, match=fault):
        days(1, more)


def test_a_fraction_may_stand_for_any_number():
    rules = '[rules.terrain.plains]\nhours = "4/3"\n[rules.settings]\nford_hours = "4 1/2"'
    assert fastest(tiles("wasteland", "plains plains plains plains river", more=rules)).totals.hours == 8.5
    assert fastest(links("fifth-edition", 'miles = "1 1/2"')).totals.hours == 0.5


@pytest.mark.parametrize("name", ["fifth-edition", "wasteland", "march"])
def test_one_check_a_day(name):
    route = fastest(links(name, "days = 3", more="[rules.checks]\ndaily = true"))
    sheet = prep(links(name, "days = 3", more="[rules.checks]\ndaily = true"), {**AB, "seed": 1})
    assert {len(day.checks) for day in sheet.routes[0].days} == {1}
    assert route.totals.days == 3


def desert(*wells, more=""):
    """Four days across, by the top row. Wells lie off it."""
    places = "".join(f'[[places]]\nname = "{name}"\nat = {at}\n{keys}\n' for name, at, keys in wells)
    goal = '[[places]]\nname = "Far"\nat = [16, 0]\n'
    return tiles("wasteland", *[" ".join(["wasteland"] * 17)] * 11, more=goal + places + more)


def passes(route):
    return {tuple(step.to) for step in route.steps}


def test_a_desert_route_goes_by_the_well():
    world = desert(("Well", [8, 10], 'refills = ["water"]'))
    assert fastest(world, to="Far", party={"supplies": {"water": 16}}).totals.days == 4
    for route in answer(world, to="Far", party={"supplies": {"water": 12}}).routes:
        assert (8, 10) in passes(route)
        assert route.totals.days >= 5
        assert route.supplies["water"] <= 12
    why = refusal(world, to="Far", party={"supplies": {"water": 4}})
    assert "4 water would not last from one refill to the next" in why


def test_the_search_keeps_within_two_supplies_at_once():
    world = desert(("Well", [5, 6], 'refills = ["water"]'), ("Farm", [11, 6], 'refills = ["food"]'))
    route = fastest(world, to="Far", party={"supplies": {"water": 12, "food": 12}})
    assert {(5, 6), (11, 6)} <= passes(route)
    assert (11, 6) not in passes(fastest(world, to="Far", party={"supplies": {"water": 12}}))


def test_the_search_keeps_within_fuel_and_water_at_once():
    world = desert(("Well", [5, 6], 'refills = ["water"]'), ("Pump", [11, 6], "fuel = true"))
    trip = {"to": "Far", "pace": "low", "window": {"hours": 8}, "party": {"supplies": {"water": 12}}}
    assert {(5, 6), (11, 6)} <= passes(fastest(world, **trip, vehicle={"tank": 12}))
    assert "runs dry" in refusal(world, **trip, vehicle={"tank": 3})
    assert "4 water" in refusal(world, **trip | {"party": {"supplies": {"water": 4}}}, vehicle={"tank": 12})


def test_a_stay_at_a_well_takes_no_water():
    route = fastest(days(4, WELL), via=[{"place": "Well", "days": 5}], party={"supplies": {"water": 8}})
    assert route.supplies == {"food": 36, "water": 8}


def test_a_well_under_rules_without_water_is_only_warned_of():
    (warning,) = check(links("pointcrawl", "miles = 6", more='refills = ["water"]')).warnings
    assert 'no supply called "water"' in warning


def test_a_terrain_that_is_renamed_still_refills():
    before = days(1, '[rules.supplies.water]\nrefill_at = ["wasteland"]').atlas.file
    after = before.model_copy(update={"legend": {"a": "sand"}, "terrains": {"sand": "wasteland"}})
    renamed = with_renames(before, after, [Rename(kind="terrain", before="wasteland", after="sand")])
    assert renamed.rules["supplies"]["water"]["refill_at"] == ["sand"]


def test_the_party_does_not_plan_by_a_well_that_it_does_not_know():
    well = ("Well", [8, 10], 'refills = ["water"]\nhidden = true')
    trip = {"to": "Far", "view": "party", "party": {"supplies": {"water": 12}}}
    unaware, dry = (answer(world, **trip) for world in (desert(well), desert()))
    assert (unaware.routes, unaware.warnings) == (dry.routes, dry.warnings)
    routes = answer(desert(well), **trip | {"view": "gm", "secrets": True}).routes
    assert {route.gm_only for route in routes if (8, 10) in passes(route)} == {True}


def test_a_journey_replans_with_the_water_that_is_left():
    world = desert(("Well", [10, 5], 'refills = ["water"]'), more=QUIET)
    trip = {"from": "A", "to": "Far", "party": {"supplies": {"water": 16}}, "roll_weather": False}
    journey = Journey.start(world, trip)
    journey.advance({"until": "camp"})
    journey.change({"party": {"supplies": {"water": 4}}})
    journey.replan()
    log = " ".join(entry.text for entry in finished(journey).log)
    assert ("Fill up with water, to 16." in log, "short" in log) == (True, False)
