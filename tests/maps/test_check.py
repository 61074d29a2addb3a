import random

import networkx as nx
import pytest

from overland.costs.world import load_map, parse_map
from overland.maps.schema import MapFile
from overland.maps.writing import map_text
from overland.present.checking.check import check

LEGEND = {".": "plains", "~": "river", "#": "impassable"}


def world_of(**parts):
    return parse_map(map_text(MapFile.model_validate({"format": 1, "name": "M", **parts})), "m")


def drawn(rows, **parts):
    """Letters are places on plains, and = is a bridge."""
    rows = rows.split()
    places = [
        {"name": c, "at": [x, y]} for y, row in enumerate(rows) for x, c in enumerate(row) if c.isalpha()
    ]
    text = "\n".join(rows)
    terrain = "".join("." if c.isalpha() else c for c in text).replace("=", "~")
    layers = {"terrain": terrain, "roads": "".join(c if c in "=\n" else "." for c in text)}
    legend = {symbol: name for symbol, name in LEGEND.items() if symbol in terrain}
    return world_of(**{"grid": "square", "legend": legend, "layers": layers, "places": places, **parts})


def linked(*links, **parts):
    names = sorted({name for link in links for name in link[0]})
    entries = [
        {"from": ends[0], "to": ends[1], "days": 1, **dict.fromkeys(flags, True)} for ends, *flags in links
    ]
    return world_of(ruleset="activity", places=[{"name": name} for name in names], links=entries, **parts)


def test_a_sound_map_has_its_counts_and_nothing_else():
    found = check(drawn("A... ...B"))
    assert (found.width, found.height, found.tiles, found.places) == (4, 2, 8, 2)
    assert found.warnings == found.choke_points == []


def test_a_walled_place_is_named_once():
    assert check(drawn("A.#C B.#.")).warnings == ["No way on foot joins A to C."]


def test_a_river_without_a_bridge_stops_only_vehicles():
    found = check(drawn("A.~C B.~."))
    assert found.warnings == ["No way by vehicle joins A to C. Vehicles cannot ford a river."]


def test_the_only_bridge_is_a_choke_point_for_vehicles():
    found = check(drawn("A..~... B..=..C ...~..."))
    assert [point.text for point in found.choke_points] == [
        "The bridge at [3, 1] is the only way by vehicle to C."
    ]
    assert check(drawn("A..=... B..~..C ...=...")).choke_points == []


def test_a_long_pass_is_named_once():
    (point,) = check(drawn("A..####... B........C ...####...")).choke_points
    assert point.name.startswith("The pass at")
    assert (point.cuts_off, point.by_vehicle) == (["C"], False)


def test_the_only_link_is_a_choke_point_but_two_side_by_side_are_not():
    ring = [("AB",), ("BC",), ("CA",)]
    assert [point.name for point in check(linked(*ring, ("CD",))).choke_points] == ['The link "C - D"']
    assert [point.name for point in check(linked(*ring, ("CD",), ("DC",))).choke_points] == ["C"]


def test_one_way_links_can_trap():
    assert check(linked(("AB",), ("BC", "one_way"), ("DA", "one_way"))).warnings == [
        "A one-way trap: a party on foot can get from A to C, but never back.",
        "A party on foot can get to A from D, but not the other way.",
    ]


def test_named_routes_that_cannot_be_travelled():
    routes = [{"name": "Back", "from": "C", "to": "A"}, {"name": "Sly", "from": "A", "to": "D"}]
    warnings = check(linked(("AB",), ("BC", "one_way"), ("AD", "hidden"), routes=routes)).warnings
    assert 'The route "Back" cannot be travelled: there is no way from C to A.' in warnings
    assert 'The route "Sly" needs a hidden way from A to D. Mark the route as hidden too.' in warnings
    assert "Only hidden ways join A to D, so a plan there needs secrets." in warnings


def test_parts_that_do_nothing():
    places = [{"name": "A", "at": [0, 0]}, {"name": "Sunk", "at": [1, 0]}]
    road = {"kind": "road", "name": "Old Road", "tiles": [[0, 0], [2, 0]]}
    world = drawn(".#. ...", legend=LEGEND, places=places, factions={"ants": {}}, zones=[{}], paths=[road])
    assert check(world).warnings == [
        "On an impassable tile: Sunk. Move it, or change the tile.",
        'In the legend but on no tile: "~" (river).',
        "These factions hold no tile and no link: ants.",
        "These zones cover no tile, or lie wholly under later ones: zone 1.",
        '"Old Road" is a road, but is cut at [1, 0], which is impassable.',
    ]


def test_a_map_with_no_places_or_no_open_ground():
    assert check(drawn("## ##")).warnings == check(drawn(".. ..")).warnings == []


@pytest.mark.parametrize("seed", range(40))
def test_choke_points_agree_with_closing_each_tile_in_turn(seed):
    dice = random.Random(seed)
    cells = [dice.choice("...##") for _ in range(63)]
    for name, cell in zip("ABCD", dice.sample(range(63), 4), strict=True):
        cells[cell] = name
    world = drawn(" ".join("".join(cells[start : start + 9]) for start in range(0, 63, 9)))
    graph = world.graph()
    board = nx.Graph(zip(graph.tail.tolist(), graph.head.tolist(), strict=True))
    board.add_nodes_from(graph.node_places)

    def groups(of):
        return sorted(len(part & graph.node_places.keys()) for part in nx.connected_components(of))

    main = max(
        nx.connected_components(board), key=lambda part: (len(part & graph.node_places.keys()), len(part))
    )
    most = max(sum(groups(board.subgraph(main - {node}))[:-1]) for node in main)
    assert max((len(point.cuts_off) for point in check(world).choke_points), default=0) == most


def test_an_island_says_what_it_takes():
    (warning,) = check(load_map("crown-coast")).warnings
    assert warning.endswith("Smugglers' Cave. The ocean needs a Swim speed.")
