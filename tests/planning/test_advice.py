"""Ways, their names, the advice, and "why not this way?"."""

import pytest

import overland
from overland.costs.days.calendar import Calendar
from overland.costs.request import Travel
from overland.models import OBJECTIVES, validated
from overland.players.choice import preview
from overland.players.offers import NewOffer, checked_offer
from overland.present.text.plans import day_by_day
from overland.routes.describing.lengths import trip_length
from overland.rules.loading import load_ruleset
from planning.drawn import drawn, linked, plan, point, random_map, refusal, told

AB = {"from": "A", "to": "B"}
LONG_WAY = {"name": "Long way", **AB, "via": ["C", [6, 0]]}


def raided(**more):
    """The road is quickest, and runs through the raiders."""
    return drawn(
        "..C........ A.........B ........... ........... ...........",
        roads="........... =========== ........... ........... ...........",
        factions="...RRRRR... ...RRRRR... ...RRRRR... ...RRRRR... ...........",
        paths=[{"kind": "road", "name": "Toll Road", "tiles": [[0, 1], [10, 1]]}],
        **more,
    )


def advised(reply):
    return next(route for route in reply.routes if route.id == reply.advice.route)


def test_the_advice_says_what_to_take_and_when_to_take_another():
    links = [("Pass", 3, 8), ("Coast", 4, 2), ("Moor", 6, 2)]
    world = linked("activity", *(("AB", {"name": n, "days": d, "activity": a}) for n, d, a in links))
    first, *others = plan(world).advice.text.split("\n")
    assert first.startswith("Take Coast: 4 days, about 2 hostile encounters and a ")
    assert others == [
        "If time is short, Pass saves a day, but has 3 times the risk of surprise.",
        "Moor takes 2 days longer and has 50% more risk of surprise.",
    ]


@pytest.mark.parametrize("prefer", ["hours", "risk", "exposure"])
def test_prefer_changes_the_advice_and_nothing_else(prefer):
    usual, reply = plan(raided()), plan(raided(), prefer=prefer)
    assert prefer in advised(reply).best_for
    assert [(it.id, it.name) for it in reply.routes] == [(it.id, it.name) for it in usual.routes]


def test_the_advice_allows_for_getting_lost_and_compare_agrees():
    world, trip = overland.load_map("three-roads"), {"from": "Enclave Sentius", "to": "Phoenix"}
    reply = overland.plan(world, trip)
    assert advised(reply).name == "Congress"
    assert "is likely to lose 3 days by getting lost" in reply.advice.text
    skilled = trip | {"party": {"navigation_bonus": 20}}
    assert advised(overland.plan(world, skilled)).name == "Interstate 10"
    verdict = overland.compare(world, skilled | {"trials": 200, "seed": 1}).verdict
    assert verdict.startswith(
        "Congress is first in 100% of trips. The plan still advises Interstate 10, which has"
    )


def test_with_a_deadline_the_advice_is_a_route_that_is_likely_to_meet_it():
    world, ends = overland.load_map("three-roads"), ("Enclave Sentius", "Phoenix")
    assert advised(plan(world, ends, party={"navigation_bonus": 2})).name == "Interstate 10"
    reply = plan(world, ends, party={"navigation_bonus": 2}, limits={"days": 7})
    assert advised(reply).name == "Congress"
    assert "chance of being in time" in reply.advice.text.split("\n")[1]


def test_an_itinerary_goes_by_places_and_directions_or_the_gm_s_numbers():
    assert told(plan(drawn("A.........B")).routes[0], "camp") == [
        "Camp 4 tiles east of A.",
        "Camp 2 tiles west of B.",
    ]
    assert "[" not in " ".join(told(plan(raided()).routes[-1]))
    assert told(plan(drawn("A.....B", numbering="0101")).routes[0], "camp") == ["Camp at 0501, west of B."]


def test_a_way_is_named_for_its_road_and_a_variant_for_how_it_differs():
    road = [{"kind": "road", "name": "Salt Road", "tiles": [[0, 0], [5, 0]]}]
    reply = plan(drawn("A....B", paths=road), pace=["low", "high"], routes=2, stretch=10)
    assert [(it.way, it.variant) for it in reply.routes] == [
        ("Salt Road", None),
        ("Salt Road", "at low pace"),
    ]
    assert reply.advice.text.startswith("Take the Salt Road")


def test_a_beaten_route_is_told_what_beats_it_and_where():
    reply = plan(raided(routes=[LONG_WAY | {"via": ["C", [5, 0], [5, 3]]}]), prefer="exposure")
    own = next(route for route in reply.routes if route.named)
    beater = next(route for route in reply.routes if route.id == own.beaten_by)
    assert beater.name in own.summary
    assert "in Raiders' land after C" in own.summary


def test_a_way_of_one_s_own_is_compared_without_renaming_the_others():
    world, path = raided(), [[2, 0], [5, 0], [5, 3]]
    reply = overland.price(world, AB | {"path": path, "compare": True})
    (given,) = (route for route in reply.routes if route.id == reply.given)
    assert (given.name, given.dominated) == ("Your way", True)
    assert "in Raiders' land after C" in given.summary
    assert [it.name for it in reply.routes if it is not given] == [it.name for it in plan(world).routes]
    again = overland.price(world, AB | {"route": reply.routes[0].id, "compare": True})
    assert (again.given, len(again.routes)) == (reply.routes[0].id, len(reply.routes) - 1)


@pytest.mark.parametrize("seed", range(6))
def test_every_reply_keeps_the_promises_of_ways_and_advice(seed):
    ruleset, asked = [("wasteland", {"vehicle": {}}), ("hexcrawl", {}), ("march", {})][seed % 3]
    prefer = ["balanced", *OBJECTIVES][seed % 5]
    world = random_map(seed, ruleset, 14, 12)
    reply = plan(world, **asked, routes="all" if seed == 3 else 12, prefer=prefer, steps=False)
    routes = {route.id: route for route in reply.routes}
    assert len({route.name for route in reply.routes}) == len(routes)
    assert len({route.way for route in reply.routes}) == sum(not it.variant for it in reply.routes) <= 4
    assert not advised(reply).dominated
    assert advised(reply).name in reply.advice.text
    for route in reply.routes:
        assert route.dominated == (route.beaten_by is not None)
        assert all(
            a <= b for a, b in zip(point(routes.get(route.beaten_by, route)), point(route), strict=True)
        )


def test_a_route_has_one_name_in_the_plan_the_offer_the_sheet_and_the_journey():
    world = raided()
    route = next(it for it in plan(world).routes if "exposure" in it.best_for)
    offer = validated(NewOffer, {"map": "test", "trip": AB, "options": [{"route": route.id}]})
    assert checked_offer(world, offer).options[0].name == route.name
    assert overland.prep(world, AB | {"only": [route.id]}).routes[0].name == route.name
    assert f"## A. {route.name}:" in overland.render_handout(world, AB | {"only": [route.id]}, "markdown")
    assert route.name in overland.Journey.start(world, AB | {"route": route.id}).view().log[0].text


def test_an_id_that_the_plan_does_not_offer_takes_the_name_that_is_given():
    world = raided()
    ids = [overland.price(world, AB | {"path": [[x, 0], [5, 4]]}).routes[0].id for x in (1, 2, 3)]
    sheet = overland.prep(world, AB | {"only": ids, "names": {ids[0]: "Zigzag"}})
    assert [route.name for route in sheet.routes] == ["Zigzag", "Your way", "Your way (2)"]


@pytest.mark.parametrize("word", ["Fastest", "safest", "least exposed", "advised"])
def test_a_route_can_be_asked_for_by_what_it_is_best_for(word):
    reply, objective = plan(raided()), {"Fastest": "hours", "safest": "risk"}.get(word, "exposure")
    wanted = (
        advised(reply) if word == "advised" else next(it for it in reply.routes if objective in it.best_for)
    )
    assert overland.odds(raided(), AB | {"route": word}).route.id == wanted.id


def test_players_hear_nothing_of_the_gm_s_ratings():
    world = overland.load_map("three-roads")
    offer = validated(NewOffer, {"map": "three-roads", "trip": {"from": "Enclave Sentius", "to": "Phoenix"}})
    assert preview(world, checked_offer(world, offer)).players.comparison == [
        "Congress: 6 days.",
        "Interstate 10 takes a day longer.",
        "Highway 60 takes 2 days longer.",
    ]


@pytest.mark.parametrize(
    ("travel", "hours", "written"),
    [
        ({}, 2.5, "2 h 30 min"),
        ({}, 8, "1 day"),
        ({}, 56, "3 days"),
        ({}, 72.1, "3 days 1 h"),
        ({"depart": {"time": "14:00"}}, 43, "1 day 19 h"),
        ({"clock": False}, 19, "2 days 3 h"),
    ],
)
def test_a_trip_s_length_is_written_in_days_and_hours(travel, hours, written):
    calendar = Calendar(load_ruleset("fifth-edition").ruleset, validated(Travel, travel))
    assert trip_length(calendar, hours) == written


@pytest.mark.parametrize(
    ("miles", "words"),
    [
        ((72, 75), "arrives 17 hours later"),
        ((69, 72), "takes an hour longer"),
        ((60, 96), "takes a day and a half longer"),
    ],
)
def test_a_gap_between_trips_agrees_with_their_arrivals(miles, words):
    links = (("AB", {"name": name, "miles": far}) for name, far in zip(("Near", "Far"), miles, strict=True))
    assert words in plan(linked("fifth-edition", *links)).advice.text.split("\n")[1]


def test_the_advice_does_not_risk_a_winter_on_the_pass():
    world, ends = overland.load_map("winter-pass"), ("Eastmarch", "Highhold")
    early, late = (plan(world, ends, depart={"date": day}) for day in ("10 Harvest", "28 Harvest"))
    assert [advised(early).name, advised(late).name] == ["Over the pass", "By the coast"]
    assert "held up" not in early.advice.text
    assert "pass saves 3 days, but has a 63% chance of being held up for about 63 days" in late.advice.text


def test_the_advice_tells_of_a_long_wait_and_the_itinerary_folds_it():
    world = linked("fifth-edition", ("AB", {"name": "Ford", "miles": 12}))
    reply = plan(world, closures=[{"link": "Ford", "last_day": 9}])
    assert "It waits 9 days on the way" in reply.advice.text
    lines = [str(it) for it in day_by_day(reply.routes[0], reply.distance_unit)]
    assert [it[:6] for it in lines if it.startswith("Day")] == ["Day 1,", "Day 10"]
    assert "The same each day, up to Day 9." in lines


def test_the_advice_says_when_days_lost_change_a_comparison():
    world, ends = overland.load_map("three-roads"), ("Enclave Sentius", "Phoenix")
    assert (
        "25% more risk of surprise once lost days are counted" in plan(world, ends, prefer="risk").advice.text
    )
    text = plan(overland.load_map("hollow-vale"), ("Hanged Man's Bridge", "Crow Stones")).advice.text
    assert "On paper, no other is quicker or safer." in text


def test_variants_that_are_alike_are_told_apart_by_their_time():
    names = [it.name for it in plan(drawn("A.....B"), window={"start": "06:00", "hours": 24}).routes]
    assert names[-2:] == ["Direct route by daylight", "Direct route by daylight in 1 day 14 h"]


def test_an_itinerary_does_not_follow_an_avoided_road():
    reply = plan(
        overland.load_map("arizona"), ("Enclave Sentius", "Phoenix"), avoid={"links": ["interstate 10"]}
    )
    assert not [text for route in reply.routes for text in told(route) if "Interstate 10" in text]


def test_a_default_offer_has_no_two_routes_that_players_could_not_tell_apart():
    world = drawn("........... ........... A.........B ........... ...........")
    offer = checked_offer(world, validated(NewOffer, {"map": "test", "trip": AB}))
    assert len(plan(world).routes) > 2
    assert [it.name for it in preview(world, offer).players.options] == ["Direct route"]


def test_a_handout_that_is_all_secret_says_what_to_reveal():
    world = linked("fifth-edition", ("AB", {"name": "Deer path", "miles": 6, "hidden": True}))
    assert refusal("no_route", overland.render_handout, world, AB | {"secrets": True}).endswith(
        "Reveal Deer path."
    )


def test_a_refusal_for_want_of_water_says_how_much_would_do():
    world, ends = overland.load_map("salt-road"), ("Marrakand", "Tessaly Gate")
    assert "takes 16 water" in refusal("no_route", plan, world, ends, party={"supplies": {"water": 4}})
    assert plan(world, ends, party={"supplies": {"water": 16}}).routes


def test_a_plan_says_when_a_transport_is_nowhere_to_be_had():
    reply = plan(overland.load_map("amber-sound"), ("Westhaven", "Highmill"), transport=["foot", "galley"])
    assert reply.warnings == ["The party has nowhere to take up the galley: list it as a place's transport."]


def test_arizona_offers_the_three_roads_of_the_activity_rules():
    reply = plan(overland.load_map("arizona"), ("Enclave Sentius", "Phoenix"))
    own = {route.name: route for route in reply.routes if route.named}
    assert {name: it.totals.days for name, it in own.items()} == {
        "Congress": 6,
        "Interstate 10": 7,
        "Highway 60": 8,
    }
    assert {route.way for route in reply.routes} == own.keys()
    assert [step.to for step in own["Congress"].steps[:9]] == [(x, 52) for x in range(60, 69)]
    assert reply.advice.route == own["Interstate 10"].id == own["Highway 60"].beaten_by


def test_names_and_ground_are_worded_to_be_read_aloud():
    reply = overland.plan(overland.load_map("old-forest"), {"from": "Thistlewick", "to": "Highmarket"})
    advice, other = reply.advice.text.split("\n")[:2]
    assert advice.startswith("Go by the road: ")
    assert other.startswith("If time is short, the way through the forest saves ")
    assert reply.routes[0].summary.startswith("Compared with the way by the road, it saves ")
    assert (
        reply.routes[2].itinerary[0].entries[0].text == "3 segments along the Drove Road to The Drovers' Inn."
    )
    town = overland.plan(
        overland.load_map("arizona"), {"from": "Aguila", "to": "Wickenburg", "routes": 1}
    ).routes[0]
    assert " through urban ground along Highway 60 " in town.itinerary[-1].entries[0].text


def test_the_advised_route_makes_no_needless_change_of_transport():
    world, ends = overland.load_map("amber-sound"), ("Westhaven", "Highmill")
    route = advised(plan(world, ends, transport=["foot", "ferry", "horse"]))
    stages = [(it.transport, it.to) for it in route.stages]
    assert stages == [("horse", "Ferry Stairs"), ("ferry", "Eastbank"), ("foot", "Highmill")]


def test_a_little_over_double_the_risk_is_called_twice():
    links = [("Pass", 11, 2), ("Coast", 5, 2)]
    world = linked("activity", *(("AB", {"name": n, "days": d, "activity": a}) for n, d, a in links))
    assert plan(world).advice.text.endswith("Pass takes 6 days longer and has twice the risk of surprise.")


def test_an_offer_s_title_gives_no_coordinates():
    offers = [NewOffer(map="test", trip={"from": "A", "to": to}) for to in ([2, 0], [3, 0])]
    assert [checked_offer(drawn("A..B"), it).title for it in offers] == ["Which way?", "The way to B"]
