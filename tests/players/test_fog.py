"""What the party's map shows under fog and where it is wrong, and how a journey puts it right."""

import pytest

import overland
from overland import Journey, Knowledge, knowing
from overland.costs.party_map import party_map
from overland.costs.world import parse_map
from overland.maps.writing import map_text
from overland.players.journey import players_journey
from players.twins import TRIP, block, built, layer, open_map

PARTY = TRIP | {"view": "party", "routes": 1, "clock": False}
QUIET = {"seed": 1, "roll_weather": False, "procedure": False}


def foggy(terrain, fog=block(3, 0, 6, 6)):  # noqa: B008
    file = open_map(terrain)
    file["layers"]["known"] = layer(lambda x, y: "." if (x, y) in fog else "x")
    return file


def terrain_at(world, x, y):
    atlas = party_map(world).atlas
    return atlas.terrain_names[atlas.terrain[y, x]]


def test_unknown_land_is_guessed_and_the_gm_sees_the_real_cost():
    world = built(foggy(lambda x, y: "^" if 3 <= x <= 6 else "h" if y < 5 else "."))
    (route,) = overland.plan(world, PARTY | {"from": [0, 0], "to": [9, 0]}).routes
    assert route.totals.hours == 9 * 5 and "4 steps in unknown land" in route.summary
    assert [step.to[0] for step in route.steps if step.guess] == [3, 4, 5, 6]
    true = overland.plan(world, PARTY | {"from": [0, 0], "to": [9, 0], "view": "gm"}).routes[0]
    assert (true.id, true.believed.hours, true.totals.hours) == (route.id, 45, 5 * 5 + 4 * 6)
    assert "4 h more than the party expects" in true.summary and not any(it.guess for it in true.steps)


def test_the_guess_is_never_impassable_even_where_most_known_land_is():
    file = foggy(lambda x, y: "h" if (x, y) == (0, 3) else "#" if x < 3 else "^", block(3, 0, 9, 6))
    assert terrain_at(built(file), 5, 5) == "hills"
    assert terrain_at(built(foggy(lambda x, y: "^", block(0, 0, 9, 6))), 5, 5) == "plains"


def test_the_party_keeps_to_the_road_it_knows_and_has_not_heard_of_the_rest():
    file = foggy(lambda x, y: ".", block(1, 0, 8, 3))
    file["paths"] += [
        {"kind": "road", "name": "Long road", "tiles": [[0, 4], [9, 4]]},
        {"kind": "road", "name": "Short road", "tiles": [[0, 3], [9, 3]]},
    ]
    file["places"].append({"name": "Mill", "at": [5, 3]})
    world = built(file)
    (route,) = overland.plan(world, PARTY).routes
    assert [step.to[1] for step in route.steps] == [4] * 8 + [3]
    known = party_map(world).atlas
    assert (known.path_tiles[1:], list(known.places), known.file.factions) == (
        [[(0, 3)], [(9, 3)]],
        ["Vault", "Town"],
        {},
    )
    assert "Mill" not in overland.render_handout(world, TRIP | {"to": "Mill"}, "markdown")
    with pytest.raises(overland.OverlandError) as refusal:
        overland.plan(world, PARTY | {"to": "Mil"})
    assert "Mill" not in refusal.value.detail


def test_the_party_s_choice_is_kept_beside_the_gm_s():
    world = built(foggy(lambda x, y: "^" if 3 <= x <= 6 and y > 0 else "."))
    routes = overland.plan(world, PARTY | {"view": "gm"}).routes
    assert [(it.name, it.gm_only) for it in routes] == [("Northern route", True), ("Southern route", False)]


def test_a_way_into_an_unknown_lake_is_reported_to_the_gm_with_where_it_ends():
    world = built(foggy(lambda x, y: "#" if x == 5 and y else "."))
    assert overland.plan(world, PARTY).routes[0].totals.hours == 36
    plan = overland.plan(world, PARTY | {"view": "gm"})
    assert all(route.gm_only for route in plan.routes)
    assert [(it.name, "[4, 3]" in it.why) for it in plan.unavailable] == [("The party's Direct route", True)]


@pytest.mark.parametrize("by_id", [False, True])
def test_a_party_walks_up_to_an_unknown_lake_and_feels_its_way_round(by_id):
    world = built(foggy(lambda x, y: "#" if x == 5 and y else "."))
    voted = {"route": overland.plan(world, TRIP | {"view": "party"}).routes[0].id} if by_id else {}
    journey = Journey.start(world, TRIP | QUIET | voted)
    assert len(players_journey(world, journey.record).ahead) == 10
    journey.advance({"until": "arrival"})
    assert journey.view().at == (4, 3) and journey.view().blocked
    for _ in range(6):
        if not journey.view().arrived:
            journey.replan()
            journey.advance({"until": "arrival"})
    assert journey.view().arrived and (5, 0) in journey.view().seen


def test_a_place_that_the_party_is_told_of_comes_out_of_the_fog():
    file = foggy(lambda x, y: ".")
    file["places"].append({"name": "Mill", "at": [5, 6]})
    journey = Journey.start(world := built(file), TRIP | QUIET)
    journey.change({"reveal": ["mill"]})
    assert "Mill" in party_map(knowing(world, Knowledge.of(journey.record))).atlas.places


def test_a_party_goes_to_where_its_map_puts_a_place_and_only_then_learns_better():
    world = built(open_map() | {"mistakes": [{"tiles": [[9, 0]], "place": "Town"}]})
    journey = Journey.start(world, TRIP | QUIET)
    journey.advance({"until": "arrival"})
    assert journey.view().at == (9, 0)
    journey.replan()
    journey.advance({"until": "arrival"})
    assert journey.view().at == (9, 3)


@pytest.mark.parametrize(("ground", "sight"), [(".", 1), ("h", 2), ("^", 3)])
def test_a_party_sees_farther_from_high_ground(ground, sight):
    world = built(foggy(lambda x, y: ground if (x, y) == (4, 3) else ".", block(0, 0, 9, 6)))
    journey = Journey.start(world, {"from": [4, 3], "to": [9, 3], **QUIET})
    known = knowing(world, Knowledge.of(journey.record)).atlas.known
    assert known.sum() == (2 * sight + 1) ** 2 and known[3, 4 + sight]
    assert not world.atlas.known.any()


def test_a_wrong_map_misleads_until_the_party_sees_for_itself():
    file = open_map(lambda x, y: "^" if x == 5 else ".")
    file["mistakes"] = [
        {"tiles": [[5, y] for y in range(7)], "terrain": "plains", "road": True},
        {"tiles": [[4, 4]], "place": "Lost City"},
        {"tiles": [[9, 0]], "place": "town"},
    ]
    world = built(file)
    assert overland.plan(world, PARTY | {"to": [9, 3]}).routes[0].totals.hours == 35
    assert party_map(world).atlas.place_tiles == {"Vault": (0, 3), "Town": (9, 0), "Lost City": (4, 4)}
    assert "wrong place" in overland.plan(world, TRIP).unavailable[0].why
    wiser = knowing(world, Knowledge(vantages={((4, 3), 0), ((8, 3), 0)}))
    assert [terrain_at(wiser, 5, y) for y in (1, 2)] == ["plains", "mountains"]
    assert party_map(wiser).atlas.place_tiles == {"Vault": (0, 3), "Town": (9, 3)}


def test_a_lost_party_maps_what_it_sees_where_it_thinks_it_is():
    world = built(foggy(lambda x, y: "^" if (x, y) == (5, 0) else "."))
    lost = knowing(world, Knowledge(astray={((4, 5), (4, 1))}))
    assert terrain_at(lost, 5, 4) == "mountains"
    assert party_map(lost).atlas.known[:, 4].tolist() == [False] * 4 + [True] * 3


def test_fog_and_mistakes_are_kept_in_the_file_and_the_spreadsheet():
    file = foggy(lambda x, y: ".") | {
        "mistakes": [{"tiles": [[5, 5]], "terrain": "hills", "road": False, "place": "Mill"}]
    }
    world = built(file)
    imported = overland.import_map(overland.export_map(world, "csv"), "land.csv")
    for atlas in (parse_map(text, "land").atlas for text in (map_text(world.atlas.file), imported.text)):
        assert (atlas.known == world.atlas.known).all()
        assert atlas.file.mistakes == world.atlas.file.mistakes


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"mistakes": [{"tiles": [[50, 5]], "terrain": "hills"}]}, "off the map"),
        ({"mistakes": [{"tiles": [[5, 5]], "terrain": "hils"}]}, "Did you mean hills"),
        (
            {"layers": {"terrain": layer(lambda x, y: "."), "known": layer(lambda x, y: "?")}},
            "Use one of . x",
        ),
    ],
)
def test_a_fault_in_them_is_named(change, words):
    with pytest.raises(overland.OverlandError, match=words):
        built(open_map() | change)
