import csv
import io
from dataclasses import replace

from overland import reach, times
from overland.limits import LIMITS
from overland.present.exports.times import times_csv
from questions.asking import drawn, everywhere, fastest, refusal, small_map, some_travel, strip


def agrees_with_plan(world, travel):
    table = times(world, travel)
    assert table.places == list("ABCDEF")
    routes = [[fastest(world, origin, to, **travel) for to in table.places] for origin in table.places]
    assert table.hours == [[route and route.totals.hours for route in row] for row in routes]
    assert table.days == [[route and route.totals.days for route in row] for row in routes]


@everywhere()
def test_each_cell_is_a_plan(ruleset, seed):
    world = small_map(ruleset, seed)
    agrees_with_plan(world, some_travel(world, (0, 1, 2, 7)[seed]))


@everywhere(1)
def test_an_avoided_place_is_an_end_but_no_way_through(ruleset, seed):
    agrees_with_plan(small_map(ruleset, seed), {"avoid": {"tiles": ["E"]}})


def test_a_map_too_much_to_search_whole_is_searched_trip_by_trip(monkeypatch):
    monkeypatch.setattr("overland.questions.spreading.LIMITS", replace(LIMITS, reach_work=-(10**9)))
    world = small_map("pointcrawl", 0)
    assert "fewer days" in refusal(
        reach, world, {"from": "A", "days": 9, "party": {"rations": 8}}, "search_exhausted"
    )
    agrees_with_plan(world, {"party": {"rations": 8}})


def test_the_spreadsheet_has_a_row_a_trip_and_no_formula():
    world = drawn("wasteland", ["..#."], {"=A1": [0, 0], "Café": [1, 0], "Isle": [3, 0]}, {".": "plains"})
    table = times(world)
    assert "no route for 4 trips" in table.verdict
    rows = list(csv.reader(io.StringIO(times_csv(table).decode("utf-8-sig"))))
    assert rows[:3] == [
        ["From", "To", "Days", "Hours"],
        ["'=A1", "Café", "1", "4.0"],
        ["'=A1", "Isle", "", ""],
    ]
    assert len(rows) == 7


def test_refusals():
    crowded = strip(101, **{f"P{x}": x for x in range(1, 100)})
    assert "limit of 100" in refusal(times, crowded, {}, "too_large")
    assert "100" in refusal(times, crowded, {"places": [[x, 0] for x in range(101)]}, "too_large")
    assert "two places" in refusal(times, crowded, {"places": ["A"]})
    assert "Nowhere" in refusal(times, crowded, {"places": ["A", "Nowhere"]}, "unknown_place")
