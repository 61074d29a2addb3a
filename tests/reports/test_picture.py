import math
from itertools import combinations, pairwise
from typing import get_args

import pytest

from overland.costs.world import load_map
from overland.maps import geometry
from overland.maps.schema import Grid
from overland.present.drawing import palette
from overland.present.drawing.layout import link_curve, place_positions
from overland.present.drawing.picture import Band, DrawnRoute, draw
from overland_data import MAPS, bundled
from reports.pictures import SVG, Printed, field, map_of, svg, words


def pointcrawl(pairs, **places):
    names = dict.fromkeys(name for pair in pairs for name in pair)
    return map_of(
        places=[{"name": name, **places.get(name, {})} for name in names],
        links=[{"from": start, "to": end, "days": 1} for start, end in pairs],
    )


@pytest.mark.parametrize("id", bundled(MAPS))
def test_every_place_of_a_bundled_map_is_named_and_no_names_collide(id):
    world = load_map(id)
    names = [text for text in svg(world, secrets=True).iter(f"{SVG}text") if text.text in world.atlas.places]
    assert set(world.atlas.places) == {text.text for text in names}
    for one, other in combinations([text for text in names if text.get("paint-order")], 2):
        width, height = (float(one.get(key)) + float(other.get(key)) for key in ("textLength", "font-size"))
        across, down = (abs(float(one.get(axis)) - float(other.get(axis))) for axis in "xy")
        assert across >= width / 2 or down >= height / 2 - 1, (one.text, other.text)


@pytest.mark.parametrize("grid", get_args(Grid))
def test_each_tile_is_painted_where_routes_would_cross_it(grid):
    rows = ["T..T.", ".T...", "..TT.", "T...T"]
    world = field(grid, rows, colours={"woods": "#102030"})
    printed = Printed(world)
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            wanted = "#102030" if symbol == "T" else palette.terrain_colour(world.atlas, "plains")
            assert printed.colour_of(x, y) == pytest.approx(palette.rgb_of(wanted), abs=25)


def test_a_picture_without_secrets_is_that_of_a_map_that_has_none():
    places = [{"name": "A", "at": [0, 0]}, {"name": "B", "at": [5, 4]}]
    link, lair = {"from": "A", "to": "B", "days": 1}, {"name": "Lair", "position": [9, 9], "hidden": True}
    secretive = field(
        places=[*places, lair],
        links=[{**link, "hidden": True}, link, {**link, "to": "Lair"}],
        paths=[{"kind": "road", "name": "Sly", "tiles": [[0, 1], [4, 1]], "hidden": True}],
        zones=[{"name": "Den", "area": [[0, 0], [2, 2]], "hidden": True}],
    )
    assert draw(secretive, format="svg") == draw(field(places=places, links=[link]), format="svg")
    assert {"Lair", "Sly", "Den"} <= set(words(svg(secretive, secrets=True)))


def test_hidden_factions_and_activity_ratings_are_for_the_gm():
    arizona, zone = load_map("arizona"), load_map("exclusion-zone")
    assert "Glow Cult" in set(words(svg(arizona, secrets=True))) - set(words(svg(arizona)))
    assert "Dead City" in words(svg(zone))
    assert "Dead City (activity 5)" in words(svg(zone, secrets=True))


def test_names_stay_text():
    name = '<b id="~1" href="raster:1,1">&é\x07'
    world = field(name=name, places=[{"name": name, "at": [0, 2]}])
    root = svg(world, [DrawnRoute(name, [(0.5, 0.5), (1.5, 0.5)])])
    assert words(root).count(name[:-1]) == 3


def test_small_maps_show_the_gms_numbers():
    assert {"0101", "0605"} <= set(words(svg(field("hex-odd-q", numbering="0101"))))


def test_routes_that_share_the_way_all_show_and_differ_without_colour():
    world, line = field(), [(x + 0.5, 2.5) for x in range(6)]
    routes = [
        DrawnRoute("There", line, camps=[line[2]]),
        DrawnRoute("Back", line[::-1]),
        DrawnRoute("Too", line),
    ]
    printed, root = Printed(world, routes), svg(world, routes)
    _, middle = printed.at((3, 2.5))
    strip = printed.pixels[middle - 15 : middle + 15, 60:420].reshape(-1, 3)
    lines = [path for path in root.iter(f"{SVG}path") if path.get("stroke-width") == "3.60"]
    dashes = {path.get("stroke"): path.get("stroke-dasharray") for path in lines}
    assert len(dashes) == len(set(dashes.values())) == 3
    for colour in dashes:
        assert (strip == palette.rgb_of(colour)).all(1).sum() > 100
    assert {"Camp", "There", "Back"} <= set(words(root))
    assert "Refuel" not in words(root)


def test_cropping_keeps_the_routes_and_drops_the_rest():
    world = load_map("arizona")
    ends = [geometry.centre("square", *world.atlas.place_tiles[name]) for name in ("Congress", "Phoenix")]
    shown = words(svg(world, [DrawnRoute("R", ends)], crop=True))
    assert {"Congress", "Phoenix"} <= set(shown)
    assert "Tucson" not in shown


def test_a_tile_takes_the_shade_of_its_first_band():
    world, bands = field(), [Band("Day 1", [(1, 1)]), Band("Day 2", [(1, 1), (3, 3)])]
    printed = Printed(world, bands=[*bands, Band("Day 3", [(3, 3), (4, 3)])])
    alone = Printed(world, bands=bands[:1])
    assert printed.colour_of(1, 1) == alone.colour_of(1, 1)
    assert len({printed.colour_of(*tile) for tile in [(1, 1), (3, 3), (4, 3), (5, 0)]}) == 4
    assert {"Day 1", "Day 2"} <= set(words(svg(world, bands=bands)))


def test_places_without_a_position_are_laid_out_apart_and_alike_each_time():
    pairs = ["AB", "BC", "CA", "CD", "DE", "DF", "XY", "ZZ"]
    for given in ({}, {"A": {"position": [0, 0]}, "D": {"position": [300, 40]}}):
        positions = place_positions(pointcrawl(pairs, **given).atlas)
        assert positions == place_positions(pointcrawl(pairs, **given).atlas)
        assert all(positions[name] == tuple(place["position"]) for name, place in given.items())
        apart = [math.dist(*pair) for pair in combinations(positions.values(), 2)]
        assert min(apart) > max(apart) / 20


def test_parallel_links_bow_apart_whichever_way_they_are_written():
    atlas = pointcrawl(["AB", "BA", "AB", "AA"], A={"position": [0, 0]}, B={"position": [10, 0]}).atlas
    curves = [link_curve(atlas, index) for index in range(4)]
    assert [(curve[0][0], curve[-1][0]) for curve in curves] == [(0, 10), (10, 0), (0, 10), (0, 0)]
    assert sorted(curve[len(curve) // 2][1] for curve in curves[:3]) == pytest.approx([-2, 0, 2])


def test_thousands_of_junctions_are_drawn_but_not_named():
    names = [f"J{number}" for number in range(2000)]
    world = pointcrawl(
        [*pairwise(names), (names[-1], names[0])], **{name: {"junction": True} for name in names[2:]}
    )
    assert [word for word in words(svg(world)) if word.startswith("J")] in (["J0", "J1"], ["J1", "J0"])


def test_a_terrain_is_coloured_by_its_name_or_by_what_it_counts_as():
    legend = {"a": "Dark Woods", "b": "Mirk", "c": "Sandy Desert"}
    terrains = {"Dark Woods": "plains", "Mirk": "woods", "Sandy Desert": "plains"}
    atlas = map_of(grid="square", legend=legend, terrains=terrains, layers={"terrain": "abc"}).atlas
    colours = [palette.rgb_of(palette.terrain_colour(atlas, name)) for name in legend.values()]
    assert [green > red for red, green, _ in colours] == [True, True, False]
    assert len(set(colours)) == 3


@pytest.mark.parametrize("grid", ["square", "hex-even-r"])
def test_a_cropped_picture_has_each_tile_in_its_place(grid):
    rows = ["." * 40] * 20 + ["." * 30 + "T" + "." * 9] + ["." * 40] * 9
    world, point = field(grid, rows, colours={"woods": "#102030"}), geometry.centre(grid, 28, 22)
    printed = Printed(world, [DrawnRoute("Stay", [point])], crop=True, size=400)
    assert printed.scale > 30
    assert sum(printed.colour_of(30, 20)) < 200 < 500 < sum(printed.colour_of(29, 20))


def test_a_map_with_next_to_nothing_on_it_is_still_drawn():
    lair = {"name": "Lair", "position": [900, 900], "hidden": True}
    for world in (map_of(places=[{"name": "A"}]), map_of(places=[lair]), field(rows=["."])):
        for routes in ([], [DrawnRoute("Far", [(900, 900)])], [DrawnRoute("None", [])]):
            picture = draw(world, routes, "svg", crop=True).decode()
            assert "NaN" not in picture and "Infinity" not in picture
