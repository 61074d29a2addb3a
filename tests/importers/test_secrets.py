"""What a file hides stays hidden, however it hides it."""

import io
import json

import pytest
from openpyxl import load_workbook

from importers.files import Result, ods, ods_cell, tmx, wxx, xlsx
from importers.test_programs import azgaar
from importers.test_tiled import TILES, TILESET, layer
from overland.maps.secrets import known_file

HIDES = '<properties><property name="hidden" type="bool" value="true"/></properties>'
SHOWS = HIDES.replace("true", "false")
ICONS = f'<tileset name="icons" tilewidth="32" tileheight="32"><tile id="1">{HIDES}</tile></tileset>'
LINKED = {
    "icons.tsx": ICONS,
    "kit/lair.tx": f'<template><object name="Lair">{HIDES}<point/></object></template>',
    "kit/unseen.tj": '{"type": "template", "object": {"name": "Lair", "visible": false}}',
    "kit/icon.tx": '<template><tileset firstgid="1" source="../icons.tsx"/><object gid="2"/></template>',
    "a.tiled-project": '{"propertyTypes": [{"name": "Den", "members": [{"name": "hidden", "value": true}]}]}',
}


def hidden(result):
    return [place.name for place in result.file.places if place.hidden]


def tiled(tmp_path, objects, group='name="Things">'):
    (tmp_path / "kit").mkdir()
    for name, text in LINKED.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    things = f"<group {group}<objectgroup>{objects}</objectgroup></group>"
    return tmx(f'{TILESET}<tileset firstgid="50" source="icons.tsx"/>{layer(TILES)}{things}')


@pytest.mark.parametrize(
    "how",
    [
        'template="kit/lair.tx"',
        'template="kit/unseen.tj"',
        'name="Lair" template="kit/icon.tx"',
        'name="Lair" template="kit/lost.tx"',
        'name="Lair" gid="51"',
        f'name="Lair" gid="{51 | 0x80000000}"',
        'name="Lair" class="Den"',
        'name="Lair" class="SecretDoor"',
        'name="Lair" opacity="0"',
    ],
)
def test_a_tiled_object_inherits_being_hidden(tmp_path, how):
    shown = f'<object name="Hidden Valley" template="kit/lair.tx" x="16" y="16">{SHOWS}</object>'
    content = tiled(tmp_path, f'<object {how} x="40" y="60"/>{shown}')
    assert hidden(Result(content, "m.tmx", tmp_path)) == ["Lair"]


@pytest.mark.parametrize("group", ['visible="0">', 'opacity="0">', 'name="GM only">', f">{HIDES}"])
def test_a_tiled_group_hides_what_it_holds(tmp_path, group):
    assert hidden(Result(tiled(tmp_path, '<object name="Lair"/>', group), "m.tmx", tmp_path)) == ["Lair"]


def test_an_upload_hides_what_its_unread_tileset_might(tmp_path):
    result = Result(tiled(tmp_path, '<object name="Lair" gid="51" y="32"/><object name="Inn"/>'), "m.tmx")
    assert hidden(result) == ["Lair"] and "was not read" in result.notes("assumed")


def test_a_hidden_tiled_layer_of_roads():
    result = Result(tmx(TILESET + layer(TILES) + layer([9, 9, 0, 0, 0, 0], "Roads", 'visible="0"')), "m.tmx")
    assert [(path.kind, path.tiles, path.hidden) for path in result.file.paths] == [
        ("road", [(0, 0), (1, 0)], True)
    ]
    assert result.file.layers.roads is None


@pytest.mark.parametrize(
    "how", ['mapLayer="Plots"', 'mapLayer="GM notes"', 'isWorld="false"', 'tags="secret"']
)
def test_worldographer(how):
    at = '<location viewLevel="WORLD" x="150" y="150"/>'
    drawn = f"""<maplayer name="Plots" isVisible="false"/>
        <features><feature {how}>{at}<label>Lair</label></feature></features>
        <labels><label>{at}Lair</label><label {how}>{at}Vault</label><label>{at}Inn</label></labels>
        <shapes><shape {how} strokeColor="0.5,0.3,0.1">
        <p x="150" y="150"/><p x="150" y="450"/></shape></shapes>"""
    result = Result(wxx([[2, 2]], drawn), "m.wxx", path={"secret": "road"})
    assert hidden(result) == ["Lair", "Vault"]
    assert [path.hidden for path in result.file.paths] == [True]


def test_worldographers_gm_only_tiles_are_under_fog():
    assert Result(wxx([[2, "7\t0\t0\t1"]]), "m.wxx").atlas.known.tolist() == [[True], [False]]


@pytest.mark.parametrize(("first", "second"), [({"hidden": True}, {}), ({}, {"pinned": True})])
def test_a_hidden_azgaar_marker_does_not_cut_the_way(first, second):
    document = azgaar()
    document["pack"]["markers"] = [
        {"i": 0, "type": "Vault", "cell": 1, "x": 10, "y": 2, **first},
        {"i": 1, "type": "Inn", "cell": 0, "x": 0, "y": 2, **second},
    ]
    document["notes"] = [{"id": "marker0", "legend": "<div>A <b>sealed</b> door &amp; more.</div>"}]
    result = Result(json.dumps(document), "isle.json", features=True)
    assert [(p.name, p.note) for p in result.file.places if p.hidden] == [("Vault", "A sealed door & more.")]
    known = {(link.origin, link.to) for link in known_file(result.atlas).links}
    assert known >= {("Ford", "cell 1"), ("cell 1", "Ford (2)"), ("Ford", "Inn")}


def test_text_mapper():
    text = '0101 grass "Inn"\n0102 grass secret "Lair"\n0103 grass "Mine (GM only)"\n0101-0102 hidden-trail\n'
    result = Result(text, "m.txt")
    assert hidden(result) == ["Lair", "Mine (GM only)"] and result.file.paths[0].hidden
    assert result.terrain == [["grass"]] * 3


@pytest.mark.parametrize(
    ("heading", "inn", "lair"),
    [
        ("Known", "x", ""),
        ("Visible to players?", "yes", "no"),
        ("Visibility", "Public", "Secret"),
        ("DM only", "", "y"),
    ],
)
def test_a_column(heading, inn, lair):
    key = f"Hex,Terrain,Name,{heading}\n0101,Fen,Inn,{inn}\n0102,Fen,Lair,{lair}\n0102,Fen,Lair,{inn}\n"
    assert hidden(Result(key)) == ["Lair"]


def test_a_column_of_what_is_known_hides_nothing():
    assert hidden(Result("Hex,Terrain,Name,Known\n0101,Fen,Inn,Good ale\n0102,Fen,Mill,\n")) == []


def test_a_secret_road_in_a_hex_key():
    result = Result("Hex,Terrain,Road,Hidden\n0101,Fen,x,\n0102,Fen,secret,\n0103,Fen,x,yes\n")
    assert [(path.tiles, path.hidden) for path in result.file.paths] == [(["0102", "0103"], True)]
    assert result.file.layers.roads.split() == ["=", ".", "."]


def test_a_workbooks_hidden_rows_and_sheets():
    sheets = {
        "Key": [["Hex", "Terrain", "Name"], ["0101", "Fen", "Inn"], ["0102", "Fen", "Lair"]],
        "Places": [["Name", "Hex"], ["Vault", "0101"]],
        "Secret sites": [["Name", "Hex"], ["Mine", "0102"]],
    }
    book, out = load_workbook(io.BytesIO(xlsx(**sheets))), io.BytesIO()
    book["Key"].row_dimensions[3].hidden = True
    book["Places"].sheet_state = "hidden"
    book.save(out)
    assert hidden(Result(out.getvalue(), "m.xlsx")) == ["Lair", "Vault", "Mine"]


def test_a_hidden_row_of_an_ods_file():
    rows = [("Hex", "Terrain", "Name"), ("0101", "Fen", "Inn"), ("0102", "Fen", "Lair")]
    repeats = [1, 1, '1" table:visibility="collapse']
    content = ods(*((count, "".join(map(ods_cell, row))) for count, row in zip(repeats, rows, strict=True)))
    assert hidden(Result(content, "m.ods")) == ["Lair"]
