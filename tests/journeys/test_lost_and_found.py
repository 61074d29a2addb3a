"""Hidden things, and parties that lose their way."""

import pytest

import overland
from journeys.wayfaring import checks, finished, links, quiet, refused, start, tiles
from overland import Journey
from overland.maps import geometry
from overland.players.journey import players_journey

LOST = {"rolls": [{"dice": [1]}]}
CALM = {"rolls": [{"dice": [2]}]}
BEARINGS = "Survival or Focus"


def hidden(name, at, more=""):
    return f'[[places]]\nname = "{name}"\nat = {list(at)}\nhidden = true\n{more}\n'


def test_a_hidden_place_is_found_on_entering_and_can_then_be_used():
    second = quiet(tiles("wasteland")).view().ahead.steps[1].to
    world = tiles("wasteland", hidden("Cache", second, "fuel = true") + hidden("Far", (13, 4)))
    journey = quiet(world, vehicle={"tank": 20}, via=[second])
    assert "hidden" in refused(journey, "replan", {"to": "Cache"}, "unknown_place")
    while not journey.view().found:
        journey.advance({"until": "encounter"})
    assert (journey.view().place, journey.view().fuel) == ("Cache", 20)
    assert finished(journey).found == ["Cache"]
    assert Journey.start(world, {"from": "B", "to": "Cache"}, after=journey).view().to == "Cache"
    journey.undo({"moment": 1})
    assert journey.view().found == []


def test_a_sheet_and_a_simulation_find_a_hidden_bed_as_a_journey_does():
    trip = {"from": "A", "to": "B", "routes": 1, "seed": 1, "roll_weather": False, "procedure": False}
    itinerary = overland.plan(tiles("march"), {"from": "A", "to": "B", "routes": 1}).routes[0].itinerary
    world = tiles("march", hidden("Hut", itinerary[0].entries[-1].at, "lodging = true"))
    sheet = overland.prep(world, {key: it for key, it in trip.items() if key != "procedure"})
    on_sheet = [check for day in sheet.routes[0].days if not day.spare for check in day.checks]
    on_journey = checks(finished(quiet(world)))
    assert len(on_sheet) == len(on_journey) == len(checks(finished(quiet(tiles("march"))))) - 1
    assert any("finds Hut" in warning for warning in sheet.warnings)
    met = [overland.simulate(it, trip).metrics["encounters"].mean for it in (world, tiles("march"))]
    assert met[0] == pytest.approx(met[1] - 0.2, abs=0.05)


def test_a_secret_closure_bends_no_way_until_the_party_stands_before_it():
    world = links("wasteland")
    journey = quiet(world, closures=[{"place": "Inn", "hidden": True}])
    assert players_journey(world, journey.record).ahead == players_journey(world, quiet(world).record).ahead
    journey.advance({"until": "arrival"})
    assert not journey.view().arrived
    journey.replan({})
    assert not journey.record.course.travel.closures[0].hidden
    assert finished(journey).arrived


def test_scouting_shows_the_neighbouring_tiles_and_what_they_hide():
    journey = quiet(tiles("wasteland", hidden("Near", (1, 3)) + hidden("Far", (2, 2))))
    journey.change({"scout_tiles": 1})
    view = journey.view()
    assert (view.found, view.seen) == (["Near"], [(x, y) for x in (0, 1) for y in (1, 2, 3)])
    assert "south-east [1, 3], plains" in view.log[1].text


def test_a_scout_looks_around_every_camp():
    journey = quiet(tiles("wasteland"), party={"scout": True})
    journey.advance({"until": "camp"})
    x, y = (view := journey.view()).at
    assert (x + 1, y) in view.seen


def test_a_survey_reaches_twice_as_far_from_a_mountain():
    for to, radius in (((1, 0), 1), ((2, 1), 2)):
        journey = quiet(tiles("hexcrawl"), **{"from": (1, 1)}, to=to, pace="survey")
        around = {
            (x, y) for x in range(14) for y in range(5) if geometry.distance("hex-odd-q", x, y, to) <= radius
        }
        assert set(finished(journey).seen) == around


def test_scouting_at_a_place_finds_its_hidden_links():
    world = links(
        "activity", first_links='{ name = "Tunnel", from = "Inn", to = "A", days = 1, hidden = true },'
    )
    journey = quiet(world, to="Inn")
    assert any("Hidden here: Tunnel" in entry.text for entry in finished(journey).log)
    journey.change({"scout_tiles": 1})
    journey.replan({"to": "A"})
    assert (finished(journey).totals.days, journey.view().found) == (3, ["Tunnel"])


def test_a_lost_step_is_paid_for_and_not_made():
    journey = start(tiles("hexcrawl"), roll_weather=False)
    step = journey.view().ahead.steps[0]
    journey.advance(LOST)
    view = journey.view()
    assert (view.at, view.totals.hours, [it.name for it in view.tests_due]) == ((0, 2), step.end, [BEARINGS])
    journey.advance({"passed": {BEARINGS: True}})
    view = journey.view()
    assert (view.at, view.lost, view.totals.hours) == (step.to, False, 2 * step.end)


def test_a_party_that_wanders_keeps_its_headings_until_it_finds_its_bearings():
    journey = start(tiles("hexcrawl"), roll_weather=False)
    first, second = (step.to for step in journey.view().ahead.steps[:2])
    journey.advance(LOST)
    assert "is a d6" in refused(journey, "advance", {"passed": {BEARINGS: False}, "heading": 7})
    journey.advance({"passed": {BEARINGS: False}, "heading": 4, **CALM})
    assert (journey.view().at, journey.view().believed_at) == ((0, 3), first)
    journey.advance()
    heading = next(n for n in range(6) if geometry.neighbour("hex-odd-q", *first, n) == second)
    assert (journey.view().at, journey.view().believed_at) == (
        geometry.neighbour("hex-odd-q", 0, 3, heading),
        second,
    )
    journey.change({"bearings": True})
    assert not journey.view().lost
    assert finished(journey).place == "B"


def test_a_failed_navigation_check_loses_the_day_in_secret():
    lost, sure = (start(links("activity")) for _ in range(2))
    assert "Navigation" in [test.name for test in lost.view().tests_due]
    for journey in (lost, sure):
        journey.advance({"passed": {"Navigation": journey is sure}})
    for _ in range(2):
        assert (lost.view().at, lost.view().believed_at, lost.view().clock) == (
            "A",
            sure.view().at,
            sure.view().clock,
        )
        lost.advance()
        sure.advance()
    for _ in range(6):
        lost.advance({"passed": {"Navigation": True}})
    assert (lost.view().at, lost.view().lost, lost.view().clock) == ("Inn", False, "day 3, 20:00")
