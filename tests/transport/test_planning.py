"""Ways of travelling, worked by hand. Under fifth-edition a tile is 6 miles: 2 hours on foot, 3 by ship."""

import pytest

import overland
from overland.costs.world import parse_map
from overland.maps.writing import map_text
from overland.present.checking.check import check
from planning.drawn import drawn, fastest, linked, plan, refusal, told, written
from transport.harbours import SHIP, coast, stages

PORTS = {"P": "sailing_ship", "B": "sailing_ship"}
FERRY = {"speed": 3, "hours": 24, "ground": ["water"], "left": "where_listed"}
WEEK = {"today": "1 Thaw", "weekdays": ["Moonday", "Marketday", "Restday"]}
WEEK["months"] = [{"name": "Thaw", "days": 30}]


def hours(world, ends="AB", **request):
    return fastest(world, ends, **request).totals.hours


def river(current, terrain="AdddB", ports=("A", "B"), tiles=((0, 0), (4, 0))):
    path = {"kind": "river", "tiles": [list(it) for it in tiles], "current": current}
    return coast(terrain, {it: ["keelboat", "rowboat"] for it in ports}, paths=[path])


def ferry(**keys):
    rules = {"transport": {"ferry": {**FERRY, **keys}}}
    return coast("AP~~B", dict.fromkeys("PB", "ferry"), rules=rules, calendar=WEEK)


def test_a_ship_sails_through_the_night_and_makes_no_camps():
    route = fastest(coast("AP" + "~" * 23 + "B", PORTS), transport=SHIP)
    assert (route.totals.hours, route.totals.distance) == (74, 150)
    assert stages(route) == [("foot", "P"), ("sailing_ship", "B")]
    assert [step.transport for step in route.steps] == ["foot", *["sailing_ship"] * 24]
    assert told(route, "transfer") == ["Board the sailing ship at P."]
    assert not told(route, "camp") and not route.effects
    # A check for every four hours on the move, at 3 in 20.
    assert route.expected.encounters == pytest.approx(18 * 0.15)


def test_walkers_keep_their_own_hours_on_a_trip_with_a_ship():
    world = coast("A....P~~Q.B", dict.fromkeys("PQ", "sailing_ship"))
    route = fastest(world, transport=SHIP)
    # A day and 2 hours to P; land at 19:00; walk 4 hours the next morning.
    assert route.totals.hours == 52
    assert [it.time for day in route.itinerary for it in day.entries if it.kind == "camp"] == ["16:00-08:00"]
    assert "Wait: it is too late in the day to set out on foot." in told(route)


def test_a_longer_march_is_forced_on_foot_and_not_aboard():
    route = fastest(coast("A....P~~~B", PORTS), transport=SHIP, window={"hours": 10})
    assert (route.totals.hours, [effect.count for effect in route.effects]) == (22, [1])


@pytest.mark.parametrize(
    ("current", "boat", "down", "up"), [(3, "keelboat", 6, None), (0.5, "rowboat", 28, 56)]
)
def test_the_current_adds_downstream_and_comes_off_upstream(current, boat, down, up):
    assert hours(river(current), transport=[boat]) == down
    if up is None:
        assert "the current is too strong" in refusal(
            "no_route", plan, river(current), "BA", transport=[boat]
        )
    else:
        assert hours(river(current), "BA", transport=[boat]) == up


def test_a_boat_keeps_to_the_bends_of_its_river():
    world = river(0, "Ad dB", tiles=((0, 0), (1, 0), (1, 1)))
    assert [step.to for step in fastest(world, transport=["rowboat"]).steps] == [(1, 0), (1, 1)]


def test_nobody_lands_where_the_boat_is_not_listed():
    detail = refusal("no_route", plan, river(3, ports="A"), transport=["keelboat"])
    assert "B does not list the keelboat" in detail


def test_a_refusal_says_what_transport_would_do():
    detail = refusal("no_route", plan, coast("AP~~B", PORTS))
    assert "only a vessel can cross water" in detail
    assert detail.endswith(
        "Or go 6 miles on foot to P, then 18 miles by sailing ship, which takes 11 h. "
        "To plan that, choose foot and sailing ship as the transport."
    )
    assert "nowhere to take up the sailing ship" in refusal("no_route", plan, coast("AP~~B"), transport=SHIP)


def test_boarding_takes_the_places_time_or_else_the_rules():
    rules = {"transport": {"sailing_ship": {"boarding_hours": 1}}}
    assert hours(coast("AP~~B", PORTS, rules=rules), transport=SHIP) == 12
    slow = coast("AP~~B", PORTS | {"P": {"transport": "sailing_ship", "boarding_hours": 4}}, rules=rules)
    route = fastest(slow, transport=SHIP)
    assert route.totals.hours == 15
    assert told(route)[1:3] == [
        "Board the sailing ship at P. It takes 4 h.",
        "18 miles east to B, by sailing ship.",
    ]
    assert hours(slow, "PB", transport=["sailing_ship"]) == 13


@pytest.mark.parametrize(
    ("keys", "arrival"),
    [
        ({}, 8),
        ({"departs": "10:00"}, 8),
        ({"departs": ["09:00", "21:00"]}, 19),
        ({"departs": ["09:59"]}, 24 + 8 - 1 / 60),
        ({"days": "restday", "ground": "Water"}, 46),
        ({"days": [5], "departs": ["12:00"]}, 4 * 24 + 10),
    ],
)
def test_a_ferry_keeps_to_its_timetable(keys, arrival):
    """The party is at the quay at 10:00 on a Moonday, and the crossing takes 6 hours."""
    assert hours(ferry(**keys), transport=["foot", "ferry"]) == pytest.approx(arrival)


def test_a_wait_for_the_ferry_says_when_it_leaves():
    route = fastest(ferry(departs=["14:00"]), "PB", transport=["ferry"])
    assert told(route)[0] == "Wait: the ferry leaves only at 14:00."
    assert "weekday" in refusal("invalid_request", plan, ferry(days=["Friday"]), transport=["foot", "ferry"])


def test_a_link_is_only_for_what_it_lists():
    rules = {"transport": {"coach": {"speed": 6, "hours": 12, "ground": ["road"], "left": "where_listed"}}}
    links = ("AB", {"miles": 60, "transport": "coach"}), ("AB", {"miles": 72})
    world = linked("fifth-edition", *links, rules=rules)
    assert (hours(world), hours(world, transport=["foot", "coach"])) == (56, 10)


def test_a_gm_adds_a_camel_and_an_airship():
    rules = {
        "camel": {"speed": {"difficult": 2, "normal": 6}},
        "airship": {"speed": 12, "ground": ["anywhere"]},
    }
    rules["airship"] |= {"hours": 24, "fuel": 2, "tank": 8, "checks": []}
    world = coast("Ad.B~C", rules={"transport": rules})
    assert hours(world, transport=["camel"]) == 5
    route = fastest(world, ("A", [4, 0]), transport=["airship"])
    assert (route.totals.hours, route.totals.fuel, route.totals.risk) == (2, 8, 0)
    assert "runs dry" in refusal("no_route", plan, world, "AC", transport=["airship"])


def test_a_horse_gallops_for_an_hour_and_a_wagon_keeps_to_open_country():
    assert hours(linked("fifth-edition", ("AB", {"miles": 29})), transport=["horse"]) == pytest.approx(8)
    assert stages(fastest(coast("A.dB"), transport=["wagon", "foot"]))[-1] == ("foot", "B")


def test_a_mount_and_a_train_are_transports():
    world = drawn("A.........B", "hexcrawl")
    mount = next(iter(world.rules.ruleset.mounts))
    assert hours(world, transport=[mount, "foot"]) == hours(world, party={"mount": mount}) < hours(world)
    railway = drawn("A.........B", "hexcrawl", paths=[{"kind": "rail", "tiles": [[0, 0], [10, 0]]}])
    assert {step.transport for step in fastest(railway).steps} == {"train"}
    assert hours(railway, transport=["foot", "train"]) == hours(railway) < hours(railway, transport=["foot"])


DRY = {"pace": ["medium", "foot"], "vehicle": {"tank": 4}, "transport": ["vehicle", "foot"]}


def test_a_stop_fixes_the_transport_of_its_leg():
    route = fastest(drawn("A.C...B"), **DRY, via=[{"place": "C", "transport": "foot"}])
    assert (route.totals.hours, route.totals.fuel) == (32, 0)
    assert "Choose from" in refusal(
        "invalid_request", plan, drawn("A.CB"), via=[{"place": "C", "transport": "x"}]
    )


def test_a_plan_goes_back_for_a_vehicle_only_once():
    request = {**DRY, "transport": ["foot", "vehicle"], "vehicle": {"tank": 30}, "parked": {"vehicle": "C"}}
    assert stages(fastest(drawn("CA......B"), **request)) == [("foot", "C"), ("vehicle", "B")]
    # Having walked the leg to D, the party cannot find the vehicle at C again.
    via = [{"place": "E"}, {"place": "D", "transport": "foot"}]
    route = fastest(drawn("DCA......E B........."), **request, via=via)
    assert [stage.transport for stage in route.stages].count("vehicle") == 1


def test_a_dry_tank_offers_the_walk():
    with pytest.raises(overland.OverlandError) as caught:
        plan(drawn("A.....B"), pace="medium", vehicle={"tank": 4})
    assert "4 tiles by vehicle" in caught.value.detail and "takes 12 h and 4 fuel" in caught.value.detail
    assert caught.value.faults[0].at == ("transport",)


def town(**keys):
    return [{"name": "Town", "at": [3, 0], "fuel": True, **keys}]


def test_fuel_has_each_towns_price():
    request = {"pace": "medium", "vehicle": {"tank": 4}}
    assert fastest(drawn("A.....B", places=town(fuel_price=5)), **request).supplies["money for fuel"] == 15
    usual = drawn("A.....B", places=town(fuel_price=5), rules={"settings": {"fuel_price": 2}})
    assert fastest(usual, **request).supplies["money for fuel"] == 3 * 5 + 3 * 2


def test_a_hostile_town_can_refuse_fuel():
    request, refusing = {"pace": "medium", "vehicle": {"tank": 4}}, {"settings": {"hostile_fuel": False}}
    assert hours(drawn("A.....B", places=town(hostile=True)), **request) == 6
    for world in (
        drawn("A.....B", places=town(hostile=True), rules=refusing),
        drawn("A.....B", factions="...R...", places=town(), rules=refusing),
    ):
        assert "runs dry" in refusal("no_route", plan, world, **request)
    assert hours(world, **request, stances={"raiders": "friendly"}) == 6


def test_a_plan_says_that_the_tank_is_filled_at_the_start():
    warnings = plan(drawn("A..B", pumps="A"), vehicle={"tank": 4, "fuel": 1}).warnings
    assert "A has fuel, so the party sets out from there with a full tank." in warnings


def test_an_id_carries_its_transport():
    world = coast("AP~~B", PORTS)
    route = fastest(world, transport=SHIP)
    assert overland.price(world, {"from": "A", "to": "B", "route": route.id}).routes[0].totals == route.totals
    path = overland.price(world, {"from": "A", "to": "B", "transport": SHIP, "path": ["P"]}).routes[0]
    assert stages(path) == stages(route)


def test_land_against_sea_is_a_real_choice_on_the_bundled_map():
    request = {
        "from": "Highmill",
        "to": "Westhaven",
        "transport": ["foot", "keelboat", "sailing_ship", "ferry"],
    }
    routes = overland.plan(overland.load_map("amber-sound"), request).routes
    best = {name: route.name for route in routes for name in route.best_for}
    assert best == {"hours": "By keelboat and sailing ship", "risk": "By ferry"}


def test_the_check_names_what_cannot_work():
    assert not [it for it in check(coast("AP~~B", PORTS)).warnings if "legend" not in it]
    warnings = " ".join(check(coast("AP~~B", {"P": "sailing ship", "B": "gallley"})).warnings)
    assert "Only P lists the sailing ship" in warnings and "Did you mean galley?" in warnings


def test_a_map_keeps_its_ports_and_currents_when_written():
    file = river(2).atlas.file
    again = parse_map(map_text(file), "again").atlas.file
    assert (again.places, again.paths) == (file.places, file.paths)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"ground": ["lava"]}, "lava"),
        ({"speed": 2, "paces": ["slow"]}, "both a speed"),
        ({"sped": 2}, "speed"),
    ],
)
def test_a_faulty_transport_is_named(keys, fault):
    arguments = {"places": [{"name": "A"}], "rules": {"transport": {"raft": keys}}}
    assert fault in refusal("invalid_map", written, "fifth-edition", **arguments)


@pytest.mark.parametrize("water", [{"like": "difficult"}, {"share": 0.5}])
def test_water_that_a_gm_had_defined_can_still_be_waded(water):
    assert hours(coast("A~B", rules={"terrain": {"water": water}})) == 6
