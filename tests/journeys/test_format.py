"""A saved journey stays readable. Its two sample files are never written again."""

import json
import random
from pathlib import Path

import pytest

from journeys.wayfaring import finished, links, links_text, quiet, refused, tiles, tiles_text
from overland import Journey, OverlandError, journey_log
from overland.costs.world import parse_map
from overland.limits import SizeLimits
from overland.play.journeys import draft
from overland.play.journeys.routing import starting

SAVED = Path(__file__).with_name("format-1.json").read_text(encoding="utf-8")


def test_format_1_resumes():
    journey = Journey.resume(links("activity"), SAVED)
    view = journey.view()
    assert (view.clock, view.place, view.believed_place) == (
        "day 2, 12:00",
        "A - Inn, 1 of 2 days",
        "A - Inn, 1.3 of 2 days",
    )
    assert finished(journey).place == "B"


def test_it_resumes_after_other_links_are_added_before_its_own():
    edited = links("activity", first_links='{ from = "B", to = "Inn", days = 9 },')
    assert journey_log(Journey.resume(edited, SAVED)) == journey_log(Journey.resume(links("activity"), SAVED))
    assert (
        Journey.resume(edited, SAVED).view().arrives
        == Journey.resume(links("activity"), SAVED).view().arrives
    )


def test_on_a_link_that_was_lengthened_the_party_is_as_far_along():
    journey = Journey.resume(parse_map(links_text("activity").replace("days = 2", "days = 4"), "test"), SAVED)
    assert journey.view().place == "A - Inn, 2 of 4 days"
    journey.replan()
    assert finished(journey).place == "B"


def test_a_wall_across_the_way_stops_the_party_until_it_replans():
    journey = quiet(tiles("wasteland"))
    journey.advance()
    walled = tiles_text("wasteland").replace('"hills"', '"impassable"').replace("^.^...\n'''", "^.....\n'''")
    walled = walled.replace("...^^.....^...", "..............")
    journey = Journey.resume(parse_map(walled, "test"), journey.to_json())
    assert "Replan" in finished(journey).blocked
    journey.replan()
    assert finished(journey).place == "B"


def test_under_other_rules_it_needs_only_a_pace():
    journey = Journey.resume(links("march"), SAVED)
    assert "Change the pace" in journey.view().blocked
    journey.change({"pace": "normal"})
    journey.replan()
    assert finished(journey).place == "B"


@pytest.mark.parametrize(
    ("text", "why"), [("{", "JSON"), (SAVED.replace('"format":1', '"format":2'), "newer Overland")]
)
def test_what_is_not_format_1_is_refused(text, why):
    with pytest.raises(OverlandError, match=why):
        Journey.resume(links("activity"), text)


def damaged(chance):
    """With one value of the last state, or of the way, changed by hand."""
    data = json.loads(SAVED)
    part = chance.choice([data["moments"][-1]["state"]] * 3 + data["moments"][0]["way"][2:5])
    key = chance.choice([*part, "taken", "lead", "veer", "unsure", "halting", "set_out", "not_before"])
    part[key] = chance.choice([0, 5, 900, 10**6, -7, True, None, "B", "x camp", [], ["x camp"], [3, 4]])
    return json.dumps(data)


def test_a_record_that_was_edited_by_hand_is_followed_or_refused():
    chance, outcomes = random.Random(1), set()
    for _ in range(25):
        try:
            journey = Journey.resume(links("activity"), damaged(chance))
            journey.view()
            journey.advance()
            journey.replan()
            outcomes.add("followed")
        except OverlandError:
            outcomes.add("refused")
    assert outcomes == {"followed", "refused"}


def test_a_journey_past_the_limit_is_refused(monkeypatch):
    journey = quiet(tiles("wasteland"))
    for module in (draft, starting):
        monkeypatch.setattr(module, "LIMITS", SizeLimits(journey_moments=4))
    assert "Start another" in refused(journey, "advance", {"until": "arrival"}, "too_large")
    with pytest.raises(OverlandError, match="in parts"):
        quiet(tiles("wasteland"))


def test_nobody_is_put_on_impassable_ground():
    walled = parse_map(tiles_text("wasteland").replace('"hills"', '"impassable"'), "test")
    assert "impassable" in refused(quiet(walled, to=[1, 0]), "change", {"at": [3, 2]})


@pytest.mark.parametrize("case", json.loads(Path(__file__).with_name("under-way-1.json").read_text("utf-8")))
def test_a_journey_of_release_1_goes_on_from_the_middle_of_a_step_or_a_halt(case):
    kind, ruleset = case["map"]
    journey = Journey.resume({"tiles": tiles, "links": links}[kind](ruleset), json.dumps(case["saved"]))
    view, past = journey.view(), journey.record.moments
    assert [view.clock, view.weather, view.believed_place, view.arrives] == [
        case[key] for key in ("clock", "weather", "believed", "arrives")
    ]
    assert finished(journey).arrived
    assert json.loads(journey.to_json())["moments"][: len(past)] == case["saved"]["moments"]
