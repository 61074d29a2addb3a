import pytest

from overland import departures
from overland.costs.days.calendar import Calendar, clock_text, minutes_of
from overland.costs.request import Travel
from questions.asking import everywhere, fastest, hours, refusal, small_map, some_travel, strip

TRIP = {"from": "A", "to": "B"}


def minute_of(depart):
    return (depart.day - 1) * 1440 + minutes_of(depart.time)


@everywhere()
def test_each_outing_is_a_plan(ruleset, seed):
    world = small_map(ruleset, seed)
    travel = some_travel(world, seed)
    answer = departures(world, {**travel, "from": "A", "to": "E", "days": 3})
    assert len(answer.departures) == 3 and len(answer.tactics) >= 3
    first = minute_of(answer.tactics[0].depart)
    for outing in (*answer.departures, *answer.tactics):
        route = fastest(world, "A", "E", **travel | outing.model_dump(include={"depart", "window", "avoid"}))
        assert (outing.route and outing.route.totals) == (route and route.totals)
        if route:
            assert outing.arrives_hours == pytest.approx(
                (minute_of(outing.depart) - first) / 60 + route.totals.hours
            )


@everywhere()
def test_no_later_quarter_hour_than_the_latest_start_meets_the_deadline(ruleset, seed):
    world = small_map(ruleset, seed)
    travel = some_travel(world, seed)
    calendar = Calendar(world.rules.ruleset, Travel(**travel))
    due = calendar.depart + round(hours(world, "A", "E", **travel) * 60) + (300, 1500)[seed % 2]
    deadline = {"day": due // 1440 + 1, "time": clock_text(due)}
    latest = departures(world, {**travel, "from": "A", "to": "E", "days": 1, "deadline": deadline}).latest

    def is_in_time(minute):
        depart = {"day": minute // 1440 + 1, "time": clock_text(minute)}
        after = hours(world, "A", "E", **{**travel, "depart": depart, "steps": False})
        return after is not None and minute + after * 60 <= due + 1e-6

    start = minute_of(latest.depart)
    assert latest.in_time and is_in_time(start)
    assert not any(map(is_in_time, [*range(start + 15, start + 120, 15), *range(start + 120, due, 195)]))


def test_a_storm_sat_out_or_pushed_through():
    answer = departures(
        strip(9), {**TRIP, "weather": ["overcast", "radiation_storm"], "deadline": {"day": 2}}
    )
    tactics = {outing.name: outing for outing in answer.tactics}
    assert list(tactics) == [
        "As planned",
        "By night, from 22:00",
        "Sit out the radiation storm",
        "Push on, 24 h a day",
    ]
    effects = {name: {it.name: it.count for it in outing.route.effects} for name, outing in tactics.items()}
    assert effects["Sit out the radiation storm"] == {}
    assert tactics["Sit out the radiation storm"].arrives == "day 3, 22:00"
    assert effects["Push on, 24 h a day"]["exhaustion"] >= 1
    assert "Exhaustion" in answer.verdict


def test_a_deadline_that_only_pushing_on_meets():
    answer = departures(strip(6), {**TRIP, "deadline": {"day": 2, "time": "04:00"}})
    assert answer.latest is None
    assert '"Push on, 24 h a day" does' in answer.verdict


def test_times_already_past_are_left_out():
    answer = departures(
        strip(3), {**TRIP, "depart": {"time": "10:00"}, "days": 2, "times": ["14:00", "6:00"]}
    )
    assert [outing.name for outing in answer.departures] == ["day 1, 14:00", "day 2, 06:00", "day 2, 14:00"]


def test_refusals():
    world = strip(3)
    assert "limit of 120" in refusal(
        departures, world, {**TRIP, "days": 61, "times": ["6:00", "9:00"]}, "too_large"
    )
    assert "clock" in refusal(departures, world, {**TRIP, "clock": False})
    assert "before" in refusal(departures, world, {**TRIP, "depart": {"day": 3}, "deadline": {"day": 2}})
    assert "past" in refusal(departures, world, {**TRIP, "days": 1, "times": ["05:00"]})
    assert "more than the 16" in refusal(departures, world, {**TRIP, "push_hours": 12})
    assert "dry" in refusal(departures, world, {**TRIP, "vehicle": {"tank": 1}}, "no_route")
