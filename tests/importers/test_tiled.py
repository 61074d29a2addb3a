import base64
import gzip
import json
import zlib

import numpy as np
import pytest
import zstandard

from importers.files import Result, tmx

FLIPPED = 0x80000000
TILES = [1, 2, 2 | FLIPPED, 3, 1, 1]
PACKED = np.array(TILES, "<u4").tobytes()
NAMES = """<tile id="0" class="Meadow"/>
    <tile id="1"><properties><property name="Terrain" value="Fen"/></properties></tile>
    <wangsets><wangset><wangcolor name="Sand"/><wangcolor name="Rock"/>
    <wangtile tileid="2" wangid="0,2,0,1,0,2,0,2"/></wangset></wangsets>"""
TILESET = f'<tileset firstgid="1" name="land">{NAMES}</tileset>'
GROUND = [["Meadow", "Fen", "Fen"], ["Rock", "Meadow", "Meadow"]]


def layer(tiles, name="Ground", more=""):
    data = f'<data encoding="csv">{",".join(map(str, tiles))}</data>'
    return f'<layer name="{name}" width="3" height="2" {more}>{data}</layer>'


@pytest.mark.parametrize("pack", [None, gzip, zlib, zstandard])
def test_base64_layers(pack):
    compression = pack.__name__.replace("zstandard", "zstd") if pack else ""
    text = base64.b64encode(pack.compress(PACKED) if pack else PACKED).decode()
    data = f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'
    assert Result(tmx(f'{TILESET}<layer width="3" height="2">{data}</layer>'), "m.tmx").terrain == GROUND


def test_layers_and_objects():
    objects = """<objectgroup name="Things" offsetx="32">
        <object name="Inn" x="0" y="32" width="32" height="32">
          <properties><property name="lodging" type="bool" value="true"/></properties></object>
        <object name="Lair" gid="1" x="32" y="32" width="32" height="32" visible="0"/>
        <object name="Wend" class="river" x="-16" y="16"><polyline points="0,0 64,0"/></object>
        </objectgroup>"""
    layers = [
        layer(TILES),
        layer([0, 0, 0, 9, 9, 0], "Roads"),
        f'<group name="Above">{layer([9, 0, 0, 0, 0, 0], "Forest")}'
        f"{layer([0, 9, 0, 0, 0, 0], 'Clutter')}</group>",
        layer([2] * 6, "Flood", 'visible="0"'),
    ]
    result = Result(tmx(TILESET + "".join(layers) + objects), "m.tmx")
    assert result.terrain == [["Forest", "Fen", "Fen"], GROUND[1]]
    assert result.atlas.roads.tolist() == [[False] * 3, [True, True, False]]
    assert [(p.name, p.at, p.lodging, p.hidden) for p in result.file.places] == [
        ("Inn", (1, 1), True, False),
        ("Lair", (2, 0), False, True),
    ]
    assert result.atlas.path_tiles == [[(0, 0), (1, 0), (2, 0)]]
    assert "Flood" in result.notes("left_out", "layer") and "Clutter" in result.notes("left_out", "layer")


def test_infinite_hex_map_is_cropped_and_keeps_its_stagger():
    chunk = {"x": -2, "y": 0, "width": 4, "height": 2, "data": [0, 1, 2, 0, 0, 1, 1, 0]}
    tower = {"name": "Tower", "x": 16, "y": 48, "point": True}
    document = {
        **{"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd", "hexsidelength": 16},
        **{"width": 30, "height": 30, "tilewidth": 32, "tileheight": 32, "infinite": True},
        "layers": [{"type": "tilelayer", "chunks": [chunk]}, {"type": "objectgroup", "objects": [tower]}],
    }
    result = Result(json.dumps(document), "m.tmj")
    assert result.terrain == [["tile 0", "tile 1"], ["tile 0", "tile 0"]]
    assert (result.file.grid, result.file.numbering) == ("hex-even-q", "-1.0")
    assert result.atlas.place_tiles == {"Tower": (1, 1)}


def test_only_a_local_map_opens_its_tileset(tmp_path, monkeypatch):
    (tmp_path / "land.tsx").write_text(f"<tileset>{NAMES}</tileset>", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    content = tmx('<tileset firstgid="1" source="land.tsx"/>' + layer(TILES))
    assert Result(content, "m.tmx", tmp_path).terrain == GROUND
    upload = Result(content, str(tmp_path / "m.tmx"))
    assert upload.file.terrains == {"tile 0": "", "tile 1": "", "tile 2": ""}
    assert "land.tsx" in upload.notes("left_out")
    assert "missing" in Result(content, "m.tmx", tmp_path / "elsewhere").notes("left_out")


def test_a_named_terrain_covers_the_one_below():
    tileset = TILESET.replace("Fen", "Blight")
    result = Result(tmx(tileset + layer([1] * 6) + layer([0, 2, 0, 0, 0, 0], "Upper")), "m.tmx")
    assert result.terrain[0] == ["Meadow", "Blight", "Meadow"]


HEXES = 'orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="odd"'


@pytest.mark.parametrize(
    ("shape", "offset", "tile"),
    [
        ('orientation="orthogonal"', 'offsetx="64"', (2, 0)),
        ('orientation="isometric"', 'offsetx="16" offsety="16"', (1, 0)),
        ('orientation="oblique" skewx="32"', 'offsetx="32" offsety="32"', (0, 1)),
        (HEXES, 'offsetx="24" offsety="48"', (1, 1)),
        ('orientation="orthogonal"', 'offsetx="-32"', None),
    ],
)
def test_a_layers_offset_moves_its_tiles(shape, offset, tile):
    layers = layer([1] * 6) + layer([2, 0, 0, 0, 0, 0], "Upper", offset)
    result = Result(tmx(TILESET + layers, shape=shape), "m.tmx")
    fens = [(x, y) for y, row in enumerate(result.terrain) for x, name in enumerate(row) if name == "Fen"]
    assert fens == ([tile] if tile else [])
    assert ("off the map" in result.notes("left_out")) == (tile is None)


@pytest.mark.parametrize(
    ("orientation", "alignment", "at"),
    [
        ("orthogonal", "unspecified", (32, 64)),
        ("orthogonal", "center", (48, 48)),
        ("orthogonal", "topright", (64, 32)),
        ("orthogonal", "left", (32, 48)),
        ("isometric", "unspecified", (64, 64)),
        ("isometric", "top", (32, 32)),
    ],
)
def test_an_icon_is_on_the_tile_that_it_covers(orientation, alignment, at):
    tileset = TILESET.replace('name="land"', f'objectalignment="{alignment}"')
    keep = f'<objectgroup><object name="Keep" gid="1" x="{at[0]}" y="{at[1]}" width="32" height="32"/>'
    content = tmx(f"{tileset}{layer(TILES)}{keep}</objectgroup>", shape=f'orientation="{orientation}"')
    assert Result(content, "m.tmx").atlas.place_tiles == {"Keep": (1, 1)}


def test_an_odd_hex_size_loses_a_pixel():
    south = {"type": "objectgroup", "objects": [{"name": "South", "x": 10, "y": 28 * 16 + 8}]}
    document = {
        **{"orientation": "hexagonal", "staggeraxis": "x", "hexsidelength": 10},
        **{"width": 1, "height": 30, "tilewidth": 20, "tileheight": 17},
        "layers": [{"type": "tilelayer", "width": 1, "height": 30, "data": [1] * 30}, south],
    }
    assert Result(json.dumps(document), "m.tmj").atlas.place_tiles == {"South": (0, 28)}
