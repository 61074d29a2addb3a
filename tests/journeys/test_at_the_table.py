"""Dice, changes, replanning, splitting and undoing."""

import pytest

from journeys.wayfaring import TRIP, checks, finished, links, quiet, refused, start, tiles, timed
from overland import Journey, journey_log, load_map, plan
from overland.play.sheets.session import prep

DRIVING = {"vehicle": {"tank": 10}, "pace": "medium"}


def test_the_tables_dice_are_used_and_the_rest_stay_pre_rolled():
    journey, untouched = quiet(tiles("wasteland")), quiet(tiles("wasteland"))
    journey.advance({"rolls": [{"dice": [17], "detection_dice": [1, 2]}]})
    journey.advance({"rolls": [{"dice": [17], "detection": "Full Awareness"}]})
    first, second, *rest = checks(finished(journey))
    assert (first.kind, first.detection, first.typed, second.detection) == (
        "hostile",
        "ambushed",
        True,
        "full_awareness",
    )
    assert [it.dice for it in rest] == [it.dice for it in checks(finished(untouched))[2:]]


@pytest.mark.parametrize(
    ("action", "asked", "why"),
    [
        ("advance", {"rolls": [{"dice": [21]}]}, "is a d20"),
        ("advance", {"rolls": [{"dice": [2]}] * 2}, "Only 1 check comes up"),
        ("advance", {"passed": {"Pilot": True}}, "Did you mean Pilot Test"),
        ("change", {}, "changes nothing"),
        ("change", {"fuel": 3}, "no tank"),
        ("change", {"rations": 3, "weather": ["hail"]}, "no weather called"),
        ("change", {"party": {"wings": True}}, "no party option"),
        ("change", {"reveal": ["Inn"]}, "no hidden thing"),
        ("halt", {"noise": 1}, "needs hours"),
        ("replan", {"turn_back": True}, "not part-way"),
        ("split", {"size": 4}, "one must stay"),
        ("split", {"size": 1, "rations": 2}, "not being counted"),
        ("undo", {"moment": 9}, "ends at moment 0"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(action, asked, why):
    assert why in refused(quiet(tiles("wasteland")), action, asked)


def test_it_stops_at_the_first_encounter_even_in_the_middle_of_a_step():
    journey = quiet(tiles("march"))
    journey.advance({"until": "encounter", "rolls": [{"dice": [10]}, {"dice": [1]}]})
    view = journey.view()
    assert ([it.encounter for it in checks(view)], view.clock) == ([False, True], "day 1, 10:00")


def test_a_new_pace_and_new_weather_hold_from_now():
    journey = quiet(tiles("wasteland"), **DRIVING)
    journey.advance()
    journey.change({"pace": "LOW", "weather": ["rain"]})
    journey.advance()
    assert [(step.pace, step.start, step.end) for step in journey.view().travelled.steps] == [
        ("medium", 0, 1),
        ("low", 1, 4),
    ]


def test_in_camp_the_weather_is_tomorrows():
    journey = quiet(tiles("wasteland"))
    journey.advance({"until": "camp"})
    journey.change({"weather": ["rain"]})
    assert journey.view().travel.weather == ["clear", "rain"]


def test_a_pace_that_is_chosen_for_the_day_changes_the_next_morning():
    journey = quiet(links("activity"))
    journey.advance()
    journey.change({"pace": "fast"})
    assert "next day" in journey.view().log[-1].text
    assert [step.pace for step in finished(journey).travelled.steps][:5] == ["moderate"] * 3 + ["fast"] * 2


def test_banked_points_survive_a_replan_in_camp():
    journey = quiet(tiles("hexcrawl"), party={"speed": 3})
    arrives = journey.view().arrives
    for _ in range(3):
        journey.advance({"until": "camp"})
        journey.replan()
    assert finished(journey).clock == arrives


def test_a_halt_does_not_restart_the_hour_between_checks():
    journey = quiet(tiles("march"))
    journey.advance()
    journey.change({"pace": "careful"})
    journey.halt({"hours": 0.1, "noise": 2})
    journey.advance({"until": "camp"})
    times = [(it.check.trigger, it.time) for it in journey.view().log if it.check]
    assert [time for trigger, time in times if trigger == "interval"] == [
        f"{hour:02}:00" for hour in range(9, 15)
    ]
    assert [trigger for trigger, _ in times].count("noise") == 2


def test_camping_early_gives_up_the_rest_of_the_day():
    journey = quiet(tiles("wasteland"), party={"rations": 6})
    journey.advance()
    journey.halt()
    assert (journey.view().clock, journey.view().rations) == ("day 1, 22:00", 2)
    journey.halt()
    assert "goes 2 rations short" in journey.view().log[-1].text
    journey.advance()
    assert journey.view().clock == "day 3, 10:00"


def test_the_tank_fills_at_a_pump_and_a_dry_one_stops_the_party():
    journey = quiet(tiles("wasteland"), **DRIVING)
    journey.change({"fuel": 2})
    view = finished(journey)
    assert (view.fuel, len(view.travelled.steps), view.arrived) == (0, 2, False)
    assert "runs dry" in refused(journey, "advance", code="no_route")
    assert "room for only 10" in refused(journey, "change", {"fuel": 11})
    journey.change({"fuel": 3})
    view = finished(journey)
    assert (view.fuel, view.totals.fuel, view.arrived) == (2, 13, True)


def test_a_failed_pilot_test_costs_time():
    def after_a_step(passed):
        journey = start(tiles("wasteland"), **DRIVING, weather=["heavy_storm"])
        assert [test.name for test in journey.view().tests_due] == ["Pilot Test"]
        journey.advance({"passed": {"pilot test": passed}, "rolls": [{"detection": "detected"}]})
        return journey.view().totals.hours

    assert (
        after_a_step(False) - after_a_step(True)
        == tiles("wasteland").rules.ruleset.settings["pilot_hours"]
        > 0
    )


def test_routes_from_here_are_a_plan_from_here():
    world = tiles("wasteland")
    journey = quiet(world, **DRIVING)
    journey.advance()
    journey.change({"fuel": 6})
    now = {"from": journey.view().at, "depart": {"time": "07:00"}, "vehicle": {"tank": 10, "fuel": 6}}
    expected, before = plan(world, {**TRIP, **DRIVING, **now}).routes, journey.to_json()
    assert [timed(it.steps) for it in journey.routes().routes] == [timed(it.steps) for it in expected]
    assert journey.to_json() == before
    journey.replan({"route": expected[-1].id})
    assert finished(journey).totals.hours == 1 + expected[-1].totals.hours


def test_a_replan_calls_the_rest_of_the_way_by_its_name():
    trip = {"from": "Enclave Sentius", "to": "Phoenix", "route": "Interstate 10", "seed": 1}
    journey = Journey.start(load_map("arizona"), trip)
    for _ in range(2):
        journey.advance({"until": "camp"})
        assert "Interstate 10" in {it.way for it in journey.routes().routes}
        journey.replan({"route": "Interstate 10"})
    assert "Interstate 10" not in {it.way for it in journey.routes({"to": "Wickenburg"}).routes}


def test_a_replan_keeps_the_stops_still_to_come():
    journey = quiet(tiles("wasteland"), via=[{"place": [2, 0], "hours": 3}])
    journey.advance()
    journey.replan()
    assert [(it.at, it.text) for it in finished(journey).log if it.kind == "halt"] == [
        ((2, 0), "Halt for 3 h.")
    ]


@pytest.mark.parametrize("ruleset", ["activity", "pointcrawl", "march", "wasteland"])
def test_a_party_on_a_link_can_turn_back(ruleset):
    journey = quiet(links(ruleset), route="Long way")
    journey.advance()
    journey.replan({"to": "A"})
    view = finished(journey)
    assert (len(view.travelled.steps), view.at, view.arrived) == (2, "A", True)
    journey.replan({"to": "Inn"})
    assert finished(journey).at == "Inn"


def test_unused_encounters_are_met_on_a_later_trip():
    world = links("activity")
    first = quiet(world, routes=2, only=["all"])
    sheet = prep(world, {**TRIP, "routes": 2, "only": ["all"], "seed": 1})
    prepared = [it.entry for route in sheet.routes for day in route.days for it in day.checks if it.entry]
    view = finished(first)
    assert sorted(prepared) == sorted(it.entry for it in (*view.kept, *checks(view)) if it.entry)
    later = Journey.start(world, {"from": "B", "to": "A", "seed": 2}, after=first)
    later.advance({"until": "encounter", "rolls": [{"dice": [view.kept[0].dice[0].face]}]})
    assert checks(later.view())[0].entry == view.kept[0].entry
    assert later.view().kept[0] == view.kept[1]


def test_a_journey_on_a_route_that_the_sheet_left_out_keeps_the_sheets_encounters():
    world = links("activity")
    journey, sheet = quiet(world, routes=2), prep(world, {**TRIP, "routes": 2, "seed": 1})
    prepared = [it.entry for route in sheet.routes for day in route.days for it in day.checks if it.entry]
    kept = [it.entry for it in journey.view().kept]
    assert 0 < len(prepared) < len(kept) and kept[-len(prepared) :] == prepared


def test_a_split_shares_out_the_party_and_each_half_goes_its_own_way():
    journey = quiet(tiles("wasteland"), **DRIVING, party={"size": 5, "rations": 20})
    journey.advance()
    scouts = journey.split({"size": 2, "name": "Scouts"})
    scouts.replan({"to": "A"})
    left, stayed = finished(scouts), journey.view()
    assert (left.place, left.rations, left.fuel, left.travel.party.size, left.clock) == (
        "A",
        8,
        None,
        2,
        "day 1, 11:00",
    )
    assert (stayed.rations, stayed.fuel, stayed.travel.party.size, stayed.clock) == (12, 9, 3, "day 1, 07:00")
    assert checks(left)[0] == checks(stayed)[0]
    assert "before the split" in refused(scouts, "undo", {"moment": 1}, "conflict")


def test_those_who_leave_the_slowest_behind_go_faster():
    journey = quiet(
        links("pointcrawl"), party={"members": [{"name": "Ox", "speed": 2}, {"name": "Hare", "speed": 6}]}
    )
    hare = journey.split({"members": ["hare"]})
    assert finished(hare).totals.days < finished(journey).totals.days


def test_any_one_step_can_be_undone_and_its_dice_stay():
    journey = start(tiles("wasteland"))
    whole = finished(journey)
    journey.undo({"moment": [it for it in whole.log if it.kind == "step"][5].moment})
    assert journey.view().travelled.steps == whole.travelled.steps[:5]
    assert finished(journey).log == whole.log
    assert "has arrived" in refused(journey, "advance", code="conflict")


def test_the_log_is_markdown_in_which_a_note_stays_text():
    journey = quiet(tiles("wasteland"), name="# Ours", depart={"time": "08:00"})
    journey.advance({"rolls": [{"dice": [17]}]})
    journey.change({"note": "<b>Tom</b> *fell*\n# over"})
    log = journey_log(journey)
    assert log.startswith("# \\# Ours\n")
    assert "\n## Day 1\n" in log
    assert "\n- 12:00 **Check (d20: 17): hostile." in log
    assert "\n- 12:00 \\<b\\>Tom\\</b\\> \\*fell\\* \\# over\n" in log


def test_more_cans_keep_the_fuel_and_a_found_vehicle_can_be_driven():
    driving, walking = quiet(tiles("wasteland"), **DRIVING), quiet(tiles("wasteland"))
    driving.advance()
    driving.change({"vehicle": {"cans": 1}})
    walking.change({"vehicle": {"tank": 30, "fuel": 12}, "pace": "high"})
    can = tiles("wasteland").rules.ruleset.supplies.can
    views = driving.view(), walking.view()
    assert [(it.fuel, it.tank, it.pace) for it in views] == [(9, 10 + can, "medium"), (12, 30, "high")]


def test_a_starving_party_can_still_replan():
    journey = quiet(tiles("hexcrawl"))
    journey.change({"rations": 0})
    assert "rations run out" in journey.routes({"pace": "normal"}).warnings[-1]


@pytest.mark.parametrize(
    ("until", "hour", "days"),
    [
        ("camp", "23:00", [("day", 1, "23:00"), ("camp", 2, "07:00")]),
        ("camp", "20:00", [("day", 2, "20:00"), ("camp", 3, "04:00")]),
        ("step", "19:00", [("camp", 1, "12:00")]),
        ("step", "09:00", [("camp", 1, "17:00")]),
    ],
)
def test_moving_the_window_begins_no_day_twice(until, hour, days):
    journey = quiet(tiles("wasteland"), depart={"time": "08:00"})
    journey.advance({"until": until})
    journey.change({"window": {"start": hour, "hours": 8}})
    journey.advance({"until": "camp"})
    view = journey.view()
    new = [it for it in view.log if it.moment >= view.latest and it.kind in ("day", "camp")]
    assert [(it.kind, it.day, it.time) for it in new] == days


def test_a_bare_tile_is_told_by_the_nearest_place():
    journey = quiet(tiles("wasteland"))
    journey.change({"at": [6, 1]})
    assert journey.view().place == "[6, 1], north-east of Inn"
