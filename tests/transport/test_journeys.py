"""A journey follows the changes of transport, and remembers what was left behind."""

import overland
from journeys.wayfaring import finished
from overland import Journey
from overland.costs.party_map import party_map
from overland.players.journey import players_journey
from planning.drawn import drawn
from transport.harbours import SHIP, coast

AB = {"from": "A", "to": "B", "seed": 1, "procedure": False}
DRIVE = {**AB, "pace": "medium", "vehicle": {"tank": 4}}


def said(journey, kind):
    return [(it.time, it.text) for it in journey.view().log if it.kind == kind]


def test_the_log_tells_of_boarding_and_landing():
    world = coast("AP~~Q.B", dict.fromkeys("PQ", "sailing_ship"))
    journey = Journey.start(world, {**AB, "transport": SHIP})
    view = finished(journey)
    assert said(journey, "transfer") == [
        ("10:00", "Board the sailing ship at P."),
        ("08:00", "Leave the sailing ship at Q, and continue on foot."),
    ]
    assert [step.transport for step in view.travelled.steps] == [
        "foot",
        *["sailing_ship"] * 3,
        "foot",
        "foot",
    ]
    assert "On from P, by sailing ship." in overland.day_for_chat(world, journey.record, 1)
    assert (view.totals.hours, view.parked, said(journey, "camp")) == (28, [], [])


def test_a_replan_at_sea_starts_aboard():
    world = coast("AP~~~~Q.B", dict.fromkeys("PQ", "sailing_ship"))
    journey = Journey.start(world, {**AB, "transport": SHIP})
    while journey.view().at != (3, 0):
        journey.advance({})
    journey.replan({"to": "A"})
    assert [step.transport for step in journey.view().ahead.steps] == ["sailing_ship", "sailing_ship", "foot"]
    assert finished(journey).place == "A"


def test_a_vehicle_stays_where_it_was_left_and_can_be_fetched():
    world = drawn("A...C~B", places=[])
    journey = Journey.start(world, {**DRIVE, "vehicle": {"tank": 9}, "transport": ["vehicle", "foot"]})
    view = finished(journey)
    assert [(it.transport, it.place, it.fuel) for it in view.parked] == [("vehicle", "C", 5)]
    assert (view.transport, view.fuel) == ("foot", None)
    assert list(players_journey(world, journey.record).parked) == ["vehicle"]
    journey.replan({"to": "A"})
    view = finished(journey)
    assert (view.transport, view.fuel, view.parked, view.totals.fuel) == ("vehicle", 1, [], 8)
    journey.undo({})
    assert len(journey.view().parked) == 1


def test_a_journey_that_names_no_transport_marks_its_vehicle_too():
    journey = Journey.start(drawn("A...B......C"), {**DRIVE, "vehicle": {"tank": 20}})
    while journey.view().at != (3, 0):
        journey.advance({})
    journey.change({"pace": "foot"})
    assert [(it.at, it.fuel) for it in finished(journey).parked] == [((3, 0), 17)]
    journey.replan({"to": "C", "transport": ["vehicle"]})
    assert finished(journey).fuel == 9


def test_the_gm_can_change_the_transport_on_the_spot():
    journey = Journey.start(coast("A......B"), AB)
    journey.advance({})
    journey.change({"transport": "horse"})
    assert {step.transport for step in journey.view().ahead.steps} == {"horse"}
    journey.advance({})
    journey.change({"transport": "foot"})
    view = finished(journey)
    assert ([it.transport for it in view.parked], view.place) == (["horse"], "B")


def test_a_missed_ferry_is_waited_for():
    ferry = {"speed": 3, "hours": 24, "ground": ["water"], "left": "where_listed", "departs": ["10:00"]}
    world = coast("AP~~B", dict.fromkeys("PB", "ferry"), rules={"transport": {"ferry": ferry}})
    journey = Journey.start(world, {**AB, "transport": ["foot", "ferry"]})
    assert journey.view().arrives == "day 1, 16:00"
    journey.halt({"hours": 1})
    assert finished(journey).clock == "day 2, 16:00"
    assert said(journey, "camp") == [("16:00", "Camp at P.")]


def test_all_six_questions_take_the_ship():
    world, travel = coast("AP~~B", dict.fromkeys("PB", "sailing_ship")), {"transport": SHIP}
    trip = {"from": "A", "to": "B", **travel}
    assert dict(overland.reach(world, {"from": "A", "hours": 12, **travel}).places)["B"] == 11
    assert overland.times(world, travel).hours[0] == [0, 2, 11]
    assert overland.order(world, {"from": "A", "stops": ["B", "P"], **travel}).route.totals.hours == 11
    assert {it.route.totals.hours for it in overland.departures(world, trip).departures} == {11}
    race = overland.race(world, {**trip, "rival": {"from": "P", "transport": ["sailing_ship"]}})
    assert [it.arrives_hours for it in race.groups] == [11, 9]
    closed = overland.what_if(world, {**trip, "closures": [{"place": "P", "last_day": 1}]})
    assert closed.before.route.totals.hours == 11 < closed.after.route.totals.hours


def test_players_learn_nothing_of_a_hidden_port_or_of_a_ships_table():
    def seen(cove, rules):
        world = coast("AP~~~~~Q ........ ...B....", dict.fromkeys("PQ", "sailing_ship") | cove, rules=rules)
        request = {"from": "A", "to": "Q", "transport": SHIP}
        routes = overland.plan(party_map(world), request).model_dump(include={"routes"})
        return routes, overland.render_handout(world, request, "markdown")

    hidden = {"B": {"hidden": True}}
    secret = {"B": {"hidden": True, "transport": "sailing_ship", "boarding_hours": 9}}
    assert seen(hidden, {}) == seen(
        secret, {"transport": {"sailing_ship": {"table": "lair", "activity": 19}}}
    )
    assert "by sailing ship to Q" in seen(hidden, {})[1]
