"""One case, worked by hand, for each kind of schedule that the kernel must hold."""

from pytest import approx

from planning.drawn import drawn, fastest, linked, plan, told


def times(route):
    return [(step.start, step.end) for step in route.steps]


def test_a_step_fits_inside_the_window():
    # Three hills take 15 of the 16 hours, and the plain after them needs 4.
    route = fastest(drawn("AhhhB"))
    assert times(route) == [(0, 5), (5, 10), (10, 15), (24, 28)]
    assert told(route, "camp") == [
        "Camp just west of B: the next step takes 4 h, more than the day has left."
    ]


def test_leaving_later_can_arrive_earlier():
    # At 05:30 a tile takes half an hour and the night's hour; at 06:00 only the half.
    route = fastest(drawn("AB"), pace="high", window={"start": "05:30"})
    assert times(route) == [(0.5, 1)]


def test_the_tank_sends_the_party_by_a_pump_and_back():
    world = drawn("A...B #.### #P###", pumps="P")
    route = fastest(world, pace="medium", vehicle={"tank": 4, "fuel": 2})
    assert [step.to for step in route.steps] == [(1, 1), (1, 2), (1, 1), (2, 0), (3, 0), (4, 0)]
    assert told(route, "refuel") == ["Refuel at P: 0 left, take on 4."]


def test_a_pace_holds_for_a_day_and_the_last_day_rolls_all_its_slots():
    world = linked("activity", ("AB", {"days": 2, "activity": 7}))
    route = fastest(world, pace=["slow", "fast"])
    # Four thirds and two thirds make the two days; each of 12 slots is an encounter on 1 to 6.
    assert sorted(step.pace for step in route.steps) == ["fast"] * 4 + ["slow"] * 2
    assert (route.totals.hours, route.expected.encounters) == (36, approx(6))


def test_foraging_is_chosen_at_dawn_when_rations_are_short():
    world = linked("pointcrawl", ("AB", {"miles": 60}))
    route = fastest(world, party={"rations": 4})
    # One fed day of four segments, and two of three.
    assert (route.totals.days, route.supplies["rations"]) == (3, 4)
    assert sorted(step.pace for step in route.steps) == ["forage"] * 6 + ["normal"] * 4


def test_banked_points_pay_for_tomorrow_s_hex():
    # Mountains cost 3 of 4 points a day: four of them and a grassland make 13 points.
    route = fastest(drawn("AMMMMB", "hexcrawl"))
    assert (route.totals.days, route.movement.amount) == (4, 13)
    assert "1 of them banked" in told(route, "leg")[0]


def test_the_part_of_an_hour_is_kept_overnight():
    # 12.5 km take two and a half hours, split by a night: two checks and one for the rest.
    world = linked("march", ("AB", {"km": 12.5, "activity": 10}))
    route = fastest(world, depart={"time": "12:30"})
    assert (route.totals.days, route.expected.encounters) == (2, approx(3))


def test_the_safest_route_camps_short_of_hostile_land():
    world = drawn("A....B", factions="....R.")
    quick, *_, safe = plan(world, limits={"hours": 40}).routes
    assert (quick.totals.hours, quick.totals.exposure) == (28, 2)
    assert (safe.totals.exposure, safe.totals.days) == (1, 2)


def test_a_hostile_place_is_met_on_the_day_of_arrival():
    places = [{"name": "A"}, {"name": "B", "hostile": True}]
    route = fastest(
        linked("march", ("AB", {"km": 5, "activity": 0}), places=places), depart={"time": "13:30"}
    )
    assert [day.hostile for day in route.itinerary] == [0, 1]


def test_a_window_of_24_hours_never_closes():
    # Four hours a tile by day and five by night: the sixth runs on past 06:00.
    route = fastest(drawn("A......B", factions=".RRRRRRR"), window={"hours": 24})
    assert (route.totals.hours, route.totals.exposure) == (30, 7)
    assert [(effect.name, effect.count) for effect in route.effects] == [("exhaustion", 1)]
