"""What the dice add to a plan, each against a figure worked by hand."""

import pytest

from overland import plan
from overland.errors import OverlandError
from overland.play.simulation.monte_carlo import compare
from rules.travelling import links, settings, tiles
from simulation.playing import AB, NO_BLUNDERS, means, near, played, table

RAIDERS = '[factions.raiders]\nsymbol = "R"\nentrenchment = 4\n'
RADIATION = ["radiation_storm"]


def plains(steps, more=NO_BLUNDERS, **layers):
    return tiles("wasteland", "plains " * (steps + 1), more=more, **layers)


def test_rolled_weather_slows_a_step_as_often_as_the_d20_says():
    reply = played(plains(1), weather="roll")
    assert near(reply.metrics["hours"], 4 + 0.1 * 1 + 0.1 * 2)
    assert near(reply.metrics["radiation"], 0.05)
    assert near(reply.arrival.on_plan, 0.8)
    assert near(played(plains(1), weather="roll", deadline_hours=5).arrival.by_deadline, 0.9)


def test_a_critfail_costs_an_hour_and_pushes_the_last_tile_past_a_camp():
    # DC 10 or 12 at +5: both dice fail, and one is a 1.
    dawn, day = (6**2 - 5**2) / 400, (4**2 - 3**2) / 400
    reply = played(plains(4, table("nothing")))
    assert near(reply.arrival.on_plan, (1 - dawn) * (1 - day) ** 3)
    assert {bar.low for bar in reply.metrics["days"].histogram} == {1, 2}
    assert near(reply.metrics["rations"], 4 * reply.metrics["days"].mean)
    assert played(plains(4, table("hostile"))).arrival.on_plan.chance == 1


def test_a_delay_moves_later_steps_into_other_light_and_weather():
    always = (
        '[rules.procedure.events.mud]\nper = "step"\ntext = "bogs"\nwhen = { light = "dawn" }\nhours = 5\n'
    )
    world = plains(3, NO_BLUNDERS + always)
    # 06:00-15:00, 15:00-19:00, camp, then rain and mud again from 06:00.
    assert means(world, weather=["clear", "rain"])["hours"] == 24 + 5 + 5


def test_radiation_spares_ghouls_and_a_party_that_shelters_loses_the_day():
    world = tiles("wasteland", "plains plains urban plains plains", more=NO_BLUNDERS)
    pushing = means(world, weather=RADIATION, party={"ghouls": 1})
    assert (pushing["radiation"], pushing["rads"], pushing["hours"]) == (4, 12, 16)
    assert means(world, weather=RADIATION, party={"ghouls": 4})["rads"] == 0
    sheltering = means(world, weather=RADIATION, party={"shelter_from": "radiation"})
    assert (sheltering["radiation"], sheltering["hours"]) == (0, 24 + 16)
    in_the_open = means(world, **{"from": [1, 0]}, weather=RADIATION, party={"shelter_from": "radiation"})
    assert (in_the_open["radiation"], in_the_open["hours_sheltering"], in_the_open["hours"]) == (
        1,
        12,
        24 + 8,
    )


def test_pilot_tests():
    reply = played(plains(2), pace="medium", weather=["heavy_storm"])
    assert reply.metrics["pilot_tests"].mean == 2
    assert near(reply.metrics["hours"], 2 * (3 + 8 / 20))


def test_a_crit_bypasses_hostiles_and_a_success_may_sneak():
    world, crit, fail = plains(1, NO_BLUNDERS + table("hostile")), 1 - 0.95**2, 0.3**2
    assert near(played(world).metrics["fights"], 1 - crit)
    assert near(
        played(world, party={"hostiles": "sneak"}).metrics["fights"], fail + (1 - crit - fail) * 0.4**2
    )


def test_a_hostile_camp_is_easier_to_botch_and_deadly_with_no_lookout():
    world = plains(
        5,
        RAIDERS + settings(critfail_hours=0, camp_dc=15) + table("hostile", name="raiders"),
        factions="....R.",
    )
    watched, unwatched = played(world), played(world, party={"lookout": False})
    assert near(watched.metrics["botched_hostile_camps"], (9**2 - 5**2) / 400)
    assert watched.metrics["hostile_in_camp"].mean == 1
    assert unwatched.route.planned.risk - watched.route.planned.risk == pytest.approx(0.95 - 0.6**2)
    assert near(unwatched.metrics["risk"], unwatched.route.planned.risk)
    assert near(played(plains(5, settings(critfail_hours=0, camp_dc=15))).metrics["botched_camps"], 17 / 400)


def test_hunger_exhausts_and_exhaustion_gives_disadvantage():
    world = plains(16, NO_BLUNDERS + table("hostile"))
    fed, starved = played(world, party={"rations": 16}), played(world, party={"rations": 0})
    assert (fed.chances["hungry"].chance, starved.metrics["hungry_days"].mean) == (0, 3)
    assert (starved.metrics["exhaustion"].mean, starved.chances["collapse"].chance) == (6, 1)
    last_day = [0.3**2, 0.2**2, 0.2**2, 0.2**2]
    assert near(starved.metrics["risk"], fed.route.planned.risk + sum(fail - fail**2 for fail in last_day))


def test_a_scout_loses_sleep_and_pushing_on_tires():
    assert means(plains(12), party={"scout": True})["sleepless_nights"] == 2
    pushed = means(plains(10), window={"start": "02:00", "hours": 21})
    assert (pushed["days_pushed"], pushed["exhaustion"]) == (2, 2)


def test_a_survivor_forages_and_a_driver_scavenges():
    assert near(played(plains(4), party={"wasteland_survivor": True}).metrics["rations"], 4 * 9 / 20)
    ruins = tiles("wasteland", "plains plains urban", more=NO_BLUNDERS)
    drive = {"pace": "medium", "party": {"scavenge": True}}
    reply = played(ruins, **drive, vehicle={"tank": 10, "fuel": 5})
    assert reply.metrics["hours"].mean == 3
    assert near(reply.metrics["fuel_found"], 3 * 11 / 20)
    assert means(ruins, **drive, vehicle={"tank": 10})["hours"] == 2


def test_supplies_suffice_together_nine_times_in_ten():
    world = plains(12, "")
    reply = played(
        world,
        weather="roll",
        per_fight={"Ammunition": 10, "grenades": 0.5},
        weights={"water": 2},
        carry_capacity=40,
    )
    bring = {item.name: item.amount for item in reply.supplies.items}
    assert bring["ammunition"] == 10 * bring["medicine"] >= 10 * reply.metrics["fights"].p90
    assert bring["food"] >= reply.metrics["rations"].p90
    assert reply.supplies.enough.chance >= 0.9
    weight = 3 * bring["food"] + 0.05 * bring["ammunition"] + 0.25 * bring["medicine"] + bring["grenades"]
    assert (reply.supplies.weight, reply.supplies.can_carry) == (pytest.approx(weight), False)
    with pytest.raises(OverlandError, match="Did you mean water"):
        played(world, weights={"watter": 2})


def test_off_the_road_a_failed_majority_loses_the_day():
    alone = {"party": {"size": 1}}
    finds_the_way = 21 / 60  # d10 + 2 + d6 - 1 against 12
    reply = played(links("activity", "days = 2, off_road = true", more=settings(landmark_after=100)), **alone)
    assert near(reply.metrics["days"], 2 / finds_the_way)
    assert near(reply.metrics["encounters"], 2 / finds_the_way * 6 * 5 / 12)
    on_road = played(links("activity", "days = 2"), **alone)
    assert on_road.metrics["days"].mean == 2
    assert near(on_road.metrics["days_foraged"], 2 * 15 / 60)


def test_after_two_days_lost_the_party_finds_a_landmark():
    hopeless = {"party": {"navigation_bonus": -100}}
    assert means(links("activity", "days = 2, off_road = true"), **hopeless)["days"] == 6
    partly = links("activity", "days = 5, off_road_for = 2")
    assert means(partly, **hopeless)["days"] == 9
    assert plan(partly, {**AB, **hopeless}).routes[0].expected.days_lost == 4
    assert plan(partly, {"from": "B", "to": "A"}).routes[0].effects[0].count == 2


def test_a_rest_costs_an_hour_and_can_change_the_pace():
    world = links("activity", "days = 1, activity = 13", more=table("friendly_creature", *["nothing"] * 11))
    assert near(played(world, party={"rest_after": "encounters"}).arrival.on_plan, (11 / 12) ** 3)
    assert played(world, party={"rest_after": "fights"}).arrival.on_plan.chance == 1
    # An hour's rest is made up by one later third of the day at a fast pace; the last slot leaves none.
    hurried = played(world, party={"rest_after": "encounters", "pace_after_rest": "fast"})
    assert 0.9 < hurried.arrival.on_plan.chance < 0.93


def test_obstacles_are_hostile_and_are_not_fights():
    reply = played(links("activity", "days = 2, activity = 8"))
    assert near(reply.metrics["hostile"], 4)
    assert near(reply.metrics["fights"], 3)


def hexes(*rows, bearings):
    return tiles("hexcrawl", *rows, grid="hex-odd-q", more=settings(bearings_chance=bearings) + table("lost"))


def test_a_lost_party_pays_for_the_hex_and_tries_again():
    reply = means(hexes("grassland grassland grassland", bearings=1))
    assert (reply["lost"], reply["hours"]) == (2, 4 * 3)


def test_a_lost_party_walks_the_way_of_a_d6():
    # From A, south-east is the only other hex beside B, which is south. It is lost there once too.
    world = hexes("grassland grassland", "grassland impassable", bearings=0)
    reply = played(world, to=[0, 1], party={"speed": 12})
    assert near(reply.metrics["strayed"], 2 / 6 + 1 / 6 * 2 / 6)
    assert reply.metrics["hours"].p50 == 2
    assert reply.metrics["hours"].p90 > 2
    assert reply.arrival.arrives.chance == 1


def test_lost_in_camp_brings_an_encounter_and_may_lead_the_watch_off():
    reply = played(hexes("grassland grassland", bearings=0.25), closures=[{"place": "B", "last_day": 1}])
    assert reply.metrics["encounters"].mean == 1
    assert near(reply.metrics["hostile_in_camp"], 3 / 8)
    assert near(reply.metrics["led_off"], 0.75)
    assert near(reply.metrics["hours"], 24 + 6 + 0.75 * 3)


def test_a_gunfight_brings_another_check_and_seeing_first_avoids_one():
    world = links("march", "km = 10, activity = 4")
    assert near(played(world, party={"gunfights": True}).metrics["encounters"], 0.8 / (1 - 0.2))
    assert near(played(world, party={"hostiles": "avoid"}).metrics["fights"], 0.4 * 0.75)


def test_each_hour_of_a_forced_march_takes_a_save():
    reply = played(
        links("fifth-edition", "miles = 48"),
        window={"hours": 16},
        pace="normal",
        party={"constitution_save": 0},
    )
    assert near(reply.metrics["exhaustion"], sum(range(10, 18)) / 20)


def test_a_delay_can_shut_the_party_out_and_the_reply_says_so():
    reply = played(plains(4), weather="roll", closures=[{"place": "B", "first_day": 2}], trials=2_000)
    assert near(reply.arrival.arrives, 0.8)
    assert reply.arrival.p90 is None
    assert "never arrive" in reply.warnings[0]


def test_routes_meet_the_same_weather():
    ways = "".join(
        f'[[routes]]\nname = "{name}"\nfrom = "A"\nto = "B"\nvia = [[{at}]]\n'
        for name, at in (("Low", "1, 0"), ("High", "1, 2"))
    )
    world = tiles(
        "wasteland",
        "plains plains plains",
        "plains impassable plains",
        "plains hills plains",
        more=ways + NO_BLUNDERS,
    )
    reply = compare(world, {**AB, "only": ["Low", "High"], "seed": 1, "pace": "medium", "procedure": False})
    # High is a little longer in any weather. Under skies of its own it would often win.
    assert reply.routes[0].metrics["hours"].stderr > 0
    assert (reply.verdict, reply.routes[1].first.chance) == ("Low is first in 100% of trips.", 0)


def test_ties_are_shared():
    twin = '{ from = "A", to = "B", days = 2, name = "Two"'
    world = links("activity", f'days = 2, name = "One" }}, {twin}')
    reply = compare(world, {**AB, "seed": 1})
    assert ([route.first.chance for route in reply.routes], reply.verdict) == (
        [0.5, 0.5],
        "One and Two tie for first.",
    )


def test_going_nowhere_takes_no_time():
    assert means(plains(2), to="A", weather="roll")["hours"] == 0


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        ({"trials": 1_000_001}, "too_large"),
        ({"trials": 10**30}, "too_large"),
        ({"trials": 1_000_000, "to": [499, 0]}, "too_large"),
        ({"trials": 0}, "invalid_request"),
        ({"weather": "roll", "clock": False}, "invalid_request"),
        ({"route": "Nowhere"}, "unknown_route"),
    ],
)
def test_refusals(request_, code):
    with pytest.raises(OverlandError) as refusal:
        played(plains(499 if "to" in request_ else 2), **request_)
    assert refusal.value.code == code


TORCHES = """
[rules.procedure]
counters.torches = { start = 2 }
[rules.procedure.events.burn]
per = "step"
text = "torches burned"
when = { counters.torches.above = 0 }
changes.torches = -1
[rules.procedure.events.grope]
per = "start"
text = "steps in the dark"
when = { counters.torches = 0 }
hours = 1
"""


def test_a_gm_can_declare_a_counter_and_events_that_spend_and_test_it():
    found = means(plains(3, NO_BLUNDERS + TORCHES), trials=2)
    assert (found["burn"], found["grope"], found["hours"]) == (2, 1, 13)
