"""Transport in pictures, in what players are shown, in exports and in a ruleset's description."""

from xml.etree import ElementTree

import pytest

import overland
from journeys.wayfaring import finished
from overland.play.request import PrepRequest
from overland.players.chat import day_for_chat, options_for_chat
from overland.players.handout import handed_out
from overland.players.journey import players_journey
from overland.players.sketch import sketch_of
from overland.present.drawing.model import drawing_of
from overland.present.drawing.picture import draw_routes
from overland.present.drawing.tracing import trace
from overland.present.exports.routes import route_pages
from overland.present.rules import describe_rules
from planning.drawn import written
from reports.pictures import words
from transport.harbours import SHIP, coast

CROSSING = {"from": "A", "to": "B", "transport": SHIP, "routes": 1}
PORTS = {"P": ["Sailing Ship"], "Q": ["sailing_ship"]}


def strait(**more):
    return coast("A.P~~~Q.B", PORTS, **more)


def changes(stages):
    return [(stage.style, stage.first) for stage in stages]


def test_a_style_follows_from_the_figures_and_not_from_the_name():
    own = {
        "ship": {"speed": 3},
        "camel": {"speed": {"river": 2, "water": 1}},
        "horse_tram": {"speed": 5, "ground": ["road"], "days": [1, 15]},
        "walker": {"speed": 9, "ground": ["anywhere"]},
    }
    described = {it.name: it for it in describe_rules(strait(rules={"transport": own}).rules).transport}
    assert [described[name].style for name in ("foot", *own)] == ["foot", "mount", "water", "wheels", "air"]
    assert described["camel"].figures["speed"] == ["2 on river", "1 on water"]
    assert (described["camel"].bundled, described["galley"].bundled) == (False, True)


def test_a_picture_marks_each_change_and_explains_it():
    world = strait()
    [route] = overland.plan(world, CROSSING).routes
    assert changes(trace(world, route).stages) == [("foot", 0), ("water", 2), ("foot", 6)]
    written_there = words(ElementTree.fromstring(draw_routes(world, [route], "svg")))
    assert {"On foot", "By sailing ship", "Port"} <= set(written_there)
    [(_, shown)] = handed_out(world, PrepRequest.model_validate(CROSSING))[1]
    assert shown.stages == trace(world, route).stages


def test_a_trip_that_names_no_transport_is_drawn_plain():
    world = strait()
    assert trace(world, overland.plan(world, {"from": "A", "to": "P"}).routes[0]).stages == []


def test_the_partys_map_names_no_transport_that_only_a_hidden_place_has():
    ports = {**PORTS, "A": {"hidden": True, "transport": ["ghost_ship"]}}
    world = coast("A.P~~~Q.B", ports, rules={"transport": {"ghost_ship": {"like": "galley"}}})
    assert drawing_of(world.atlas, world).styles["ghost_ship"] == "water"
    assert drawing_of(sketch_of(world)).styles == {"sailing_ship": "water"}


@pytest.mark.parametrize("tank", [2, 4])
def test_players_cannot_count_a_links_segments_by_where_the_tank_runs_dry(tank):
    link = {"from": "A", "to": "B", "segments": ["plains"] * 6}
    world = written("wasteland", places=[{"name": "A"}, {"name": "B"}], links=[link])
    request = {**CROSSING, "transport": ["vehicle", "foot"], "vehicle": {"tank": tank}}
    [(_, shown)] = handed_out(world, PrepRequest.model_validate(request))[1]
    start, change, end = (complex(*point) for point in shown.points)
    assert changes(shown.stages) == [("wheels", 0), ("foot", 1)]
    assert change == pytest.approx((start + end) / 2)
    assert not any(letter.isdigit() for letter in "".join(shown.figures.going))


def test_the_chat_tells_how_the_party_goes():
    world = strait()
    assert "on foot to P then by sailing ship to Q then on foot to B" in options_for_chat(world, CROSSING)
    journey = overland.Journey.start(world, {**CROSSING, "seed": 1, "procedure": False})
    finished(journey)
    assert "On from P, by sailing ship." in day_for_chat(world, journey.record, 1)
    travelled = players_journey(world, journey.record).travelled_stages
    assert changes(travelled) == [("foot", 0), ("water", 2), ("foot", 6)]


def test_exports_give_each_steps_transport():
    world = strait()
    routes, by = overland.plan(world, CROSSING).routes, ["foot"] * 2 + ["sailing_ship"] * 4 + ["foot"] * 2
    headings, *rows = route_pages(world.atlas, routes)[-1].rows
    assert [row[headings.index("transport")] for row in rows] == by
    assert [it for *_, it in overland.routes_to_networkx(world, routes).edges(data="transport")] == by


def test_a_refusal_suggests_the_transport_that_it_offers():
    with pytest.raises(overland.OverlandError) as refused:
        overland.plan(strait(), {"from": "A", "to": "B"})
    assert (refused.value.code, refused.value.suggestions) == ("no_route", SHIP)
