"""Text Mapper, Worldographer, Azgaar and pictures."""

import json

import numpy as np
import pytest

from importers.files import Result, png, wxx
from overland import import_map, plan
from overland.costs.world import parse_map
from overland.errors import OverlandError

TEXT_MAPPER = """# The vale
0201 light-green grass_w cliff0 keep "Old Keep" 20
0202 dark-green
0203 light-grey mountain village
0301 water “Mère Lake”
0302 green forest
0303 green forest
0401 sand
0402 sand
0403 sand
020101 dungeon
0201-0403 road "King's Way"
0300-0302 river
0201-0203 border
road path attributes stroke="black"
include https://example.invalid/icons.txt
"""


def test_text_mapper():
    result = Result(TEXT_MAPPER, "vale.txt")
    assert result.terrain == [
        ["grass", "water", "sand"],
        ["dark-green", "forest", "sand"],
        ["mountain", "forest", "sand"],
    ]
    assert (result.file.grid, result.file.numbering) == ("hex-even-q", "0201")
    assert result.file.terrains["dark-green"] == "forest"
    assert result.atlas.place_tiles == {"Old Keep": (0, 0), "Mère Lake": (1, 0)}
    assert [(path.kind, path.name, path.tiles) for path in result.file.paths] == [
        ("road", "King's Way", ["0201", "0302", "0402", "0403"]),
        ("river", None, ["0301", "0302"]),
    ]
    for option, what in (("path", "border"), ("layer", "1"), ("features", "village"), (None, "icons.txt")):
        assert what in result.notes("left_out", option)


def test_text_mapper_options():
    result = Result(
        TEXT_MAPPER, "vale.txt", grid="square", path={"border": "rail", "river": "none"}, features=True
    )
    assert [(path.kind, len(path.tiles)) for path in result.file.paths] == [("road", 5), ("rail", 3)]
    assert result.atlas.place_tiles["village 0203"] == (0, 2)


def test_text_mapper_wide_and_negative_numbers():
    result = Result('099.-01 forest\n100.-01 hill "Tor"\n099.-01-100.-01 road\n', "wide.txt")
    assert result.terrain == [["forest", "hill"]]
    assert result.atlas.tile("100.-1") == result.atlas.place_tiles["Tor"] == (1, 0)
    assert result.atlas.path_tiles == [[(0, 0), (1, 0)]]


def test_text_mapper_without_terrain():
    result = Result('0101 D 7 gas "Vega"\n0102 empty\ninclude stars-square.txt\n', "stars.txt")
    assert (result.file.grid, result.file.terrains) == ("square", {"No terrain": ""})


@pytest.mark.parametrize(
    ("options", "grid"),
    [
        ("", "hex-odd-q"),
        ("option swap-even-odd", "hex-even-q"),
        ("option horizontal", "hex-odd-r"),
        ("option horizontal\noption swap-even-odd", "hex-even-r"),
    ],
)
def test_an_obsidian_note(options, grid):
    block = f'```text-mapper\n{options}\n0101 grass "Towns/Ashford|Ashford"\n0202 fen\n```\n'
    draft, other = "%%\n```text-mapper\n0101 sand\n```\n%%\n", "```text-mapper\n0505 sand\n```"
    result = Result(f"# The vale\n1204 was a dry year.\n{draft}{block}{other}", "vale.md")
    assert (result.file.grid, result.atlas.place_tiles) == (grid, {"Ashford": (0, 0)})
    assert result.terrain == [["grass", "Unmapped"], ["Unmapped", "fen"]]
    assert "other maps" in result.notes("left_out")


def test_a_text_mapper_diagonal_on_squares_goes_sideways_first():
    result = Result("0101 grass\n0303 grass\n0103-0301 road\n", "m.txt", grid="square")
    assert result.file.paths[0].tiles == ["0103", "0203", "0202", "0302", "0301"]


@pytest.mark.parametrize(
    ("drawn", "flowing"),
    [
        ("0404-0402", ["0404", "0403", "0402"]),
        ("0402-0404", ["0404", "0403", "0402"]),
        ("0402-0406", ["0402", "0403", "0404", "0405", "0406"]),
        ("0404-0402 river\n0404-0204", ["0204", "0304", "0404"]),
    ],
)
def test_a_river_flows_to_its_mouth(drawn, flowing):
    cells = "".join(f"0{x}0{y} {'grass' if y > 1 else 'sea'}\n" for x in range(1, 7) for y in range(1, 7))
    assert Result(f"{cells}{drawn} river\n", "m.txt", grid="square").file.paths[-1].tiles == flowing


@pytest.mark.parametrize(("top", "currents"), [("sea", [0.5]), ("grass", [0])])
def test_a_river_that_is_only_marked_has_a_current_only_if_it_has_a_mouth(top, currents):
    rows = (
        f"0{x}0{y},{top if y == 1 else 'grass'},{'x' * (x == 3 and 1 < y < 5)}"
        for x in range(1, 6)
        for y in range(1, 7)
    )
    paths = Result("Hex,Terrain,River\n" + "\n".join(rows), ruleset="fifth-edition").file.paths
    assert [path.current for path in paths] == currents
    assert top != "sea" or paths[0].tiles[-1] == "0302"


def test_worldographer_ice_and_further_terrain():
    more = """<extraTerrain><mapLayer name="Peaks">
        <terrainAndLocation name="Classic/Mountains" location="225.0,150.0"/>
        <terrainAndLocation name="Classic/Swamp" gmOnly="true" location="225.0,450.0"/>
        </mapLayer></extraTerrain>"""
    result = Result(wxx([["2\t0\t1", 2], [0, 2]], more, root='mapProjection="ICOSAHEDRAL"'), "m.wxx")
    assert result.terrain == [["Icy Flat Farmland", "Mountains"], ["Flat Farmland"] * 2]
    assert "Swamp" in result.notes("left_out") and "icosahedral" in result.notes("left_out")


@pytest.mark.parametrize(("key", "scale"), [("? units", "0.00947 miles"), ("20 meters", "0.02 km")])
def test_a_town_plan_is_small(key, scale):
    result = Result(wxx([[2, 2]], root='type="SETTLEMENT"', scale=key), "town.wxx")
    assert result.file.scale == scale and "not at overland scale" in result.notes("assumed", "scale")


def feature(x, y, name, secret="false"):
    at = f'<location viewLevel="WORLD" x="{x}" y="{y}"/>'
    label = f"<label>{at}{name}</label>"
    return f'<feature type="Classic/Tower" uuid="{name}" isGMOnly="{secret}">{at}{label}</feature>'


@pytest.mark.parametrize(
    ("orientation", "point", "grid"),
    [
        ("COLUMNS", (375, 600), "hex-odd-q"),
        ("ROWS", (600, 375), "hex-odd-r"),
        ("SQUARE", (450, 450), "square"),
    ],
)
def test_worldographer_layouts(orientation, point, grid):
    features = f"<features>{feature(*point, 'Lair', 'true')}{feature(150, 150, '')}</features>"
    note = """<notes><note parent="Lair">
        <notetext>&lt;p&gt;Ogres &amp;amp; gold&lt;/p&gt;</notetext></note></notes>"""
    result = Result(wxx([[7, 2], [2, 2], [0, 2]], features + note, orientation), "vale.wxx")
    assert result.terrain == [["Hills Forest Evergreen", "Flat Farmland", "Unmapped"], ["Flat Farmland"] * 3]
    assert (result.file.grid, result.file.scale) == (grid, "6 miles")
    assert [(place.at, place.hidden, place.note) for place in result.file.places] == [
        ("0202", True, "Ogres & gold")
    ]
    assert "Tower" in result.notes("left_out", "features")


def test_worldographer_curves_follow_their_control_points():
    shapes = """<shapes><shape type="Path" tags="road" isGMOnly="true"><p type="m" x="150" y="150"/>
        <p type="c" x="750" y="150" cx1="150" cy1="950" cx2="750" cy2="950"/></shape>
        <shape type="Path" tags="" strokeColor="0.5,0.7,0.9,1.0">
        <p x="450" y="-500"/><p x="450" y="450"/></shape>
        <shape type="Polygon" tags="border"/></shapes>"""
    result = Result(wxx([[2, 2, 2]] * 3, shapes, "SQUARE"), "vale.wxx")
    road, river = result.atlas.path_tiles
    assert (road[0], road[-1]) == ((0, 0), (2, 0)) and (1, 2) in road and (1, 0) not in road
    assert river == [(1, 0), (1, 1)]
    assert [(path.kind, path.hidden) for path in result.file.paths] == [("road", True), ("river", False)]


def azgaar(old=False):
    heights, neighbours = [25, 55, 30, 5, 22], [[1, 2], [0, 2], [0, 1, 3], [2, 4], [3]]
    cells = [
        {"i": i, "p": [10 * i, 0], "c": neighbours[i], "h": h, "biome": int(h >= 20), "state": int(i < 2)}
        for i, h in enumerate(heights)
    ]
    burgs = [
        {"i": i, "cell": cell, "x": 10 * cell, "y": 0, "name": "Ford", "port": cell}
        for i, cell in ((1, 0), (2, 2), (3, 4))
    ]
    pack = {
        "cells": cells,
        "burgs": [{}, *burgs, {"i": 4, "cell": 1, "name": "Gone", "removed": True}],
        "states": [{"i": 0, "name": "Neutrals"}, {"i": 1, "name": "Marn", "color": "#66c2a5"}],
    }
    if old:
        for cell in cells:
            cell["road"] = int(cell["i"] in (0, 2, 3))
    else:
        ways = {"roads": (0, 2), "searoutes": (2, 3, 4)}
        pack["routes"] = [
            {"group": group, "points": [[0, 0, cell] for cell in way]} for group, way in ways.items()
        ]
    settings = {"distanceUnit": "km", "distanceScale": "1.5"}
    return {
        "info": {"mapName": "Isle"},
        "settings": settings,
        "pack": pack,
        "biomesData": {"name": ["Marine", "Taiga"], "color": ["#466eab", "#4b6b32"]},
    }


@pytest.mark.parametrize("old", [False, True])
def test_azgaar(old):
    file = Result(json.dumps(azgaar(old)), "isle.json").file
    assert [place.name for place in file.places if not place.junction] == ["Ford", "Ford (2)", "Ford (3)"]
    assert [
        (link.origin, link.to, link.km, link.terrain, link.road, link.faction) for link in file.links
    ] == [
        ("Ford", "cell 1", 15, "Taiga hills", False, "Marn"),
        ("Ford", "Ford (2)", 30, "Taiga", True, "Marn"),
        ("cell 1", "Ford (2)", 15, "Taiga hills", False, "Marn"),
        ("Ford (2)", "cell 3", 15, "Sea lane", False, None),
        ("cell 3", "Ford (3)", 15, "Sea lane", False, None),
    ]
    assert list(file.colours) == ["Taiga", "Taiga hills"]
    assert (file.name, file.factions["Marn"].stance, file.terrains["Sea lane"]) == (
        "Isle",
        "neutral",
        "water",
    )


def test_azgaar_s_ports_sea_routes_and_large_rivers_can_be_sailed():
    document = azgaar()
    pack = document["pack"]
    pack["rivers"] = [{"i": 1, "cells": [1, 0, 2, 3, -1]}]
    pack["cells"][0]["fl"] = 100
    imported = import_map(json.dumps(document).encode(), "isle.json")
    world = parse_map(imported.text, "isle")
    rivers = [(it.origin, it.to) for it in world.atlas.file.links if it.current]
    assert rivers == [("Ford", "Ford (2)"), ("Ford (2)", "cell 3")]
    assert ["galley" in world.atlas.places[name].transport for name in ("Ford", "Ford (3)")] == [False, True]

    def hours(origin, to, vessel):
        trip = {"from": origin, "to": to, "transport": [vessel], "clock": False}
        return plan(world, trip).routes[0].totals.hours

    miles = 30 / 1.609344
    assert hours("Ford (2)", "Ford (3)", "galley") == pytest.approx(miles / 4, rel=0.005)
    assert hours("Ford", "Ford (2)", "rowboat") == pytest.approx(miles / 2, rel=0.005)
    assert hours("Ford (2)", "Ford", "rowboat") == pytest.approx(miles / 1, rel=0.005)


def test_an_azgaar_route_along_a_river_is_no_road():
    document = azgaar()
    document["pack"]["routes"] = [{"group": "searoutes", "points": [[0, 0, cell] for cell in (0, 1, 2)]}]
    links = Result(json.dumps(document), "isle.json", current=2).file.links
    assert not any(link.road for link in links)
    assert [(it.origin, it.to) for it in links if it.current == 2] == [
        ("cell 1", "Ford"),
        ("cell 1", "Ford (2)"),
    ]


def test_azgaar_says_which_export_to_make():
    minimal = azgaar()
    del minimal["pack"]["cells"]
    for content in (
        json.dumps(minimal),
        "1.99.0|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|",
    ):
        with pytest.raises(OverlandError, match="Export to JSON: full"):
            Result(content, "isle.map")


PAINTS = np.array([[30, 110, 40, 255], [150, 220, 110, 255], [40, 90, 220, 255], [0, 0, 0, 0]], np.uint8)
PAINTED = np.random.default_rng(1).integers(0, 4, (9, 12))


@pytest.mark.parametrize(
    ("block", "lines", "noise"), [(1, False, 0), (7, False, 0), (16, True, 0), (10, False, 3)]
)
def test_pictures(block, lines, noise):
    pixels = PAINTS[PAINTED].repeat(block, 0).repeat(block, 1)
    if lines:
        pixels[::block], pixels[:, ::block] = 255, 255
    pixels[..., :3] += np.random.default_rng(2).integers(0, noise + 1, pixels[..., :3].shape, np.uint8)
    result = Result(png(pixels), "map.png", block=block if noise else None)
    expected = np.array(["woods", "plains", "impassable", "impassable"])[PAINTED].tolist()
    assert [list(map(result.atlas.counts_as, row)) for row in result.terrain] == expected
    assert len(result.file.colours) == 3
