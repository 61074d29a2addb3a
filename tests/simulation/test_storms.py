"""The wasteland's storms, and its tables for each terrain."""

import pytest

from overland import Journey, prep
from overland.rules.loading import load_ruleset
from rules.travelling import tiles
from simulation.playing import AB, NO_BLUNDERS, table

STORM = {**AB, "weather": ["clear", "radiation_storm"], "roll_weather": False, "seed": 1, "routes": 1}
CHOICE = "Radiation storm: shelter for 18 h, until day 3, 00:00, or push on through {}."


def country(row):
    return tiles("wasteland", row, more=NO_BLUNDERS + table("nothing"))


def choices(world, **request):
    days = prep(world, {**STORM, **request}).routes[0].days
    return [(day.day, it.time, it.text) for day in days for it in day.events if "push on through" in it.text]


@pytest.mark.parametrize("party", [{}, {"shelter_from": "radiation"}])
def test_the_sheet_gives_the_choice_whatever_the_partys_habit(party):
    world = country("plains plains plains plains urban plains plains plains")
    assert choices(world, party=party) == [(2, "06:00", CHOICE.format("3 tiles"))]


def test_it_says_how_far_off_cover_is():
    row = "plains " * 6 + "urban " + "plains " * 5
    assert choices(country(row))[0][2] == CHOICE.format("4 tiles") + " The first cover is 2 tiles on."
    assert choices(country("plains " * 12))[0][2].endswith(
        ". There is no cover on the way, so push on through 4 tiles."
    )


def test_a_journey_gives_the_choice_and_a_halt_takes_shelter():
    journey = Journey.start(country("plains plains plains plains urban plains plains plains"), STORM)
    assert journey.view().storm is None
    journey.advance({"until": "camp"})
    assert journey.view().storm == CHOICE.format("3 tiles")
    journey.halt()
    view = journey.view()
    assert (view.storm, view.arrives) == (None, "day 3, 18:00")


def test_each_terrain_has_its_own_entries_by_day_and_night_at_the_standard_odds():
    rules, seen = load_ruleset("wasteland"), set()
    odds = [(row.upto, row.kind) for row in rules.ruleset.tables["standard"].rows]
    for terrain in rules.terrain.values():
        for night in (False, True):
            rows = rules.tables.table(terrain.wilds, night).rows
            assert [(row.upto, row.kind) for row in rows] == odds
            assert all(row.entries and seen.isdisjoint(row.entries) for row in rows[1:])
            seen.update(*(row.entries for row in rows))


@pytest.mark.parametrize(("start", "name"), [("08:00", "swamp_day"), ("22:00", "swamp_night")])
def test_a_sheet_meets_the_terrains_entries_under_a_house_rules_odds(start, name):
    world = tiles("wasteland", "swamp swamp", more=table("hostile"))
    (check,) = prep(world, {**AB, "window": {"start": start}, "seed": 1}).routes[0].days[0].checks
    assert check.entry in world.rules.ruleset.tables[name].entries["hostile"]


def test_a_gms_general_entries_are_still_met_everywhere():
    world = tiles(
        "wasteland", "swamp swamp", more=table("hostile") + '[rules.procedure.entries]\nhostile = ["Us"]'
    )
    assert prep(world, {**AB, "seed": 1}).routes[0].days[0].checks[0].entry == "Us"
