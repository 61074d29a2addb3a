"""Two maps that differ only in their secrets give players the same bytes, and the GM loses nothing by it."""

import pytest

import overland
from overland.models import OBJECTIVES, validated
from overland.players.choice import preview
from overland.players.journey import players_journey
from overland.players.offers import NewOffer, checked_offer
from players.twins import TRIP, block, built, open_map, painted, twins

TRIPS = [TRIP, TRIP | {"vehicle": {"tank": 60}, "routes": 3}]


def offered(world, trip=TRIP, **terms):
    return preview(world, checked_offer(world, validated(NewOffer, {"map": "land", "trip": trip, **terms})))


def followed(world, trip):
    """A journey's link at the start, after a step, and after the GM replans."""
    journey = overland.Journey.start(world, trip | {"seed": 1, "roll_weather": False, "procedure": False})
    for act in (journey.view, journey.advance, journey.replan):
        act()
        known = overland.knowing(world, overland.Knowledge.of(journey.record))
        yield players_journey(known, journey.record).model_dump_json()


def all_that_players_get(world, trip):
    """From what the GM does by default, and from offering the plan's routes that are not the GM's alone."""
    routes = [it for it in overland.plan(world, trip | {"view": "both"}).routes if not it.gm_only]
    picked = [{"route": id} for id in sorted(route.id for route in routes)]
    return [
        overland.plan(world, trip | {"view": "party"}).model_dump_json(exclude={"search"}),
        overland.render_handout(world, trip, "markdown"),
        overland.options_for_chat(world, trip),
        offered(world, trip).players.model_dump_json(),
        offered(world, trip, options=picked).players.model_dump_json(),
        *followed(world, trip),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_players_get_the_same_bytes(seed):
    plain, twin = (all_that_players_get(built(file), TRIPS[seed % 3 == 2]) for file in twins(seed))
    assert twin == plain
    assert "Lair" not in "".join(twin)


def test_so_they_do_in_the_handout_s_picture():
    plain, twin = (overland.render_handout(built(file), TRIP) for file in twins(1))
    assert "data:image" in plain and twin == plain


@pytest.mark.parametrize("seed", range(6))
def test_the_gm_still_gets_each_objective_s_best_on_the_true_map(seed):
    file, trip = twins(seed)[1], TRIPS[seed % 3 == 2] | {"routes": 5, "tolerance": 0}
    routes = overland.plan(built(file), trip).routes
    file["layers"].pop("known", None)
    for part in (*file["factions"].values(), *file["zones"]):
        part["hidden"] = False
    file["places"][0]["hidden"] = False
    told = overland.plan(built(file), trip).routes
    assert not any(route.gm_only or route.believed for route in told)
    for name in OBJECTIVES:
        best, true_best = (min(getattr(it.totals, name) for it in found) for found in (routes, told))
        assert best <= true_best + 1e-9
    for route in routes:
        assert (
            overland.price(built(twins(seed)[1]), trip | {"route": route.id}).routes[0].totals == route.totals
        )


@pytest.fixture(scope="module")
def cult_on_the_plain():
    file = open_map()
    file["factions"]["cult"] = {"symbol": "C", "hidden": True}
    file["layers"]["factions"] = painted(file["layers"]["factions"], block(4, 2, 5, 4), lambda x, y: "C")
    file["places"].append({"name": "The Green Chapel", "at": [9, 0], "hidden": True})
    return built(file)


def test_the_first_route_goes_straight_through_and_the_way_round_is_the_gm_s(cult_on_the_plain):
    first, second, *_ = overland.plan(cult_on_the_plain, TRIP).routes
    assert {step.to[1] for step in first.steps} == {3}
    assert (first.gm_only, first.believed.exposure, first.totals.exposure > 0) == (False, 0, True)
    assert first.dominated and second.totals.hours == first.totals.hours


def test_a_route_of_the_gm_s_alone_is_withheld_unless_the_gm_insists(cult_on_the_plain):
    world, trip = cult_on_the_plain, TRIP | {"routes": 1}
    (bent,) = [route for route in overland.plan(world, trip).routes if route.gm_only]
    assert "Only the GM" in bent.summary and bent.totals.exposure == 0
    kept = offered(world, trip, options=[{"route": bent.id}])
    assert (kept.players.options, len(kept.withheld)) == ([], 1)
    assert len(offered(world, trip, options=[{"route": bent.id, "anyway": True}]).players.options) == 1
    with pytest.raises(overland.OverlandError, match="is a secret"):
        overland.render_handout(world, trip | {"only": [bent.id]})


@pytest.mark.parametrize("title", [None, "The way to The Green Chapel", "To the GREEN chapel!"])
def test_no_title_names_a_hidden_place(cult_on_the_plain, title):
    trip = TRIP | {"to": "The Green Chapel", "secrets": True}
    route = overland.plan(cult_on_the_plain, trip).routes[0]
    seen = offered(cult_on_the_plain, trip, title=title, options=[{"route": route.id}])
    assert (seen.players.title, seen.players.to, seen.players.options) == ("Which way?", None, [])
    assert all("reveal it on a journey" in it.why for it in seen.withheld)
    assert offered(cult_on_the_plain).players.title == "The way to Town"
