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
