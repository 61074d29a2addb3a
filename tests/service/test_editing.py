import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from importers import files
from service.serving import TRIP, VALLEY, client_for, edit, offer, ok, refused, upload, written

TILED = files.tmx(
    '<tileset firstgid="1" name="ground" tilewidth="32" tileheight="32" tilecount="2">'
    '<tile id="0" type="forest"/><tile id="1" type="plains"/></tileset>'
    '<layer name="ground" width="3" height="2"><data encoding="csv">1,2,2,1,1,2</data></layer>'
)
AZGAAR = {
    "info": {"mapName": "Isle", "width": 100, "height": 100},
    "settings": {"distanceUnit": "mi", "distanceScale": 1},
    "biomesData": {"name": ["Marine", "Grassland"]},
    "pack": {
        "cells": [{"i": i, "p": [20 * i, 10], "biome": 1, "h": 30, "state": 0, "c": [1 - i]} for i in (0, 1)],
        "burgs": [{}, *({"i": i + 1, "name": "AB"[i], "cell": i, "x": 20 * i, "y": 10} for i in (0, 1))],
        "routes": [{"i": 0, "group": "roads", "points": [[0, 10, 0], [20, 10, 1]]}],
        "states": [{"i": 0, "name": "Neutrals"}],
    },
}
GREENS = np.array([[[34, 120, 34], [150, 200, 100]], [[150, 200, 100], [34, 120, 34]]], np.uint8)
CORNERS = {"from": [0, 0], "to": [1, 1]}
FORMATS = {
    "hexes.csv": ("Hex;Terrain\r\n0101;Forest\r\n0102;Plains\r\n0201;Hills\r\n0202;Plains\r\n", CORNERS),
    "matrix.xlsx": (files.xlsx(Terrain=[["plains", "hills"], ["swamp", "plains"]]), CORNERS),
    "matrix.ods": (files.ods((2, files.ods_cell("plains", 2))), CORNERS),
    "painted.png": (files.png(GREENS), CORNERS),
    "mapper.txt": ("0101 forest\n0102 grass\n0201 swamp\n0202 grass\n", CORNERS),
    "world.wxx": (files.wxx([[7, 2], [2, 2]]), CORNERS),
    "tiled.tmx": (TILED, CORNERS),
    "azgaar.json": (json.dumps(AZGAAR), {"from": "A", "to": "B"}),
    "dale.toml": ("\ufeff" + VALLEY.replace("\n", "\r\n"), TRIP),
}


@pytest.mark.parametrize("filename", FORMATS)
def test_one_upload_of_any_format_gives_a_map_to_plan_on(gm, filename):
    content, trip = FORMATS[filename]
    made = ok(upload(gm, content, filename))["map"]
    assert ok(gm.post(f"/v1/maps/{made['id']}/plan", json=trip))["routes"][0]["totals"]["hours"] > 0


def test_a_preview_stores_nothing_and_its_terrain_table_can_be_corrected(gm):
    sheet, before = "Moor,Moor\nMoor,Moor\n", ok(gm.get("/v1/maps"))
    preview = ok(upload(gm, sheet, "moor.csv", save=False))
    assert (preview["map"], preview["drawing"]["width"], ok(gm.get("/v1/maps"))) == (None, 2, before)
    options = json.dumps({"ruleset": "wasteland", "terrain": {"moor": "mountains"}})
    (terrain,) = ok(upload(gm, sheet, "moor.csv", options=options))["report"]["terrains"]
    assert (terrain["name"], terrain["counts_as"], terrain["how"]) == ("Moor", "mountains", "given")
    assert ok(gm.post("/v1/maps/moor/plan", json=CORNERS))["routes"][0]["totals"]["hours"] == 6


def test_a_file_that_names_no_terrain_is_stored_once_its_table_is_filled_in(gm):
    first = ok(upload(gm, "1,2,1\n2,2,1\n1,1,2\n", "codes.csv"))
    assert (first["map"], {it["how"] for it in first["report"]["terrains"]}) == (None, {"unfilled"})
    options = json.dumps({"terrain": {it["name"]: "plains" for it in first["report"]["terrains"]}})
    assert ok(upload(gm, "1,2,1\n2,2,1\n1,1,2\n", "codes.csv", options=options))["map"]["id"] == "codes"


def with_tileset(gm, name, tileset, size=None):
    layer = '<layer name="a" width="3" height="2"><data encoding="csv">1,1,1,6,6,1</data></layer>'
    content = files.tmx(f'<tileset firstgid="1" source="../sets/{name}"/>{layer}') + tileset
    beside = json.dumps({name: size or len(tileset)} if tileset else {})
    return upload(gm, content, "isle.tmx", save=False, beside=beside)


def test_a_tiled_map_says_which_tileset_it_lacks_and_takes_it_in_the_same_body(gm):
    alone = ok(with_tileset(gm, "land.tsj", ""))
    assert (alone["report"]["missing_files"], alone["drawing"]["width"]) == (["land.tsj"], 3)
    sheet = {
        "image": "art/land.png",
        "tilewidth": 8,
        "tileheight": 6,
        "columns": 4,
        "margin": 1,
        "spacing": 2,
    }
    tileset = json.dumps({**sheet, "tiles": [{"id": 0, "type": "swamp"}]})
    report = ok(with_tileset(gm, "land.tsj", tileset))["report"]
    assert report["missing_files"] == []
    assert [(it["name"], it["picture"]) for it in report["terrains"]] == [
        ("swamp", None),
        ("tile 5", {"file": "land.png", "box": [11, 9, 8, 6]}),
    ]


@pytest.mark.parametrize(
    ("name", "tileset", "size"),
    [
        ("a.tsx", "<tileset", None),
        ("a.tsj", "[1]", None),
        ("a.tsj", '{"image": "a.png", "tilewidth": "wide"}', None),
        ("a.tsj", "{}", 10**9),
    ],
)
def test_a_damaged_tileset_is_refused(gm, name, tileset, size):
    assert with_tileset(gm, name, tileset, size).status_code == 422


def test_an_upload_never_replaces_a_map(gm):
    names = ["C:\\Maps\\Valley.toml", "../valley.toml", "Arizona.toml", "???.toml"]
    ids = [ok(upload(gm, VALLEY, name))["map"]["id"] for name in names]
    assert ids == ["valley-2", "valley-3", "arizona-2", "map"]


def test_an_upload_opens_no_file_on_the_server(gm, tmp_path):
    rules = written(tmp_path, 'format = 1\nextends = "wasteland"\n', "mine.toml").as_posix()
    named = VALLEY.replace("[legend]", f'ruleset = "{rules}"\n[legend]')
    assert "no bundled ruleset" in refused(upload(gm, named), 422, "invalid_map")
    options = json.dumps({"ruleset": rules})
    refused(upload(gm, "plains,hills\nhills,plains", "a.csv", options=options), 404, "unknown_ruleset")


@pytest.mark.parametrize(
    ("content", "filename", "options", "code"),
    [
        (b"", "empty.csv", "{}", "invalid_file"),
        (files.xlsx(A=[["plains"]])[:200], "cut.xlsx", "{}", "invalid_file"),
        (b"\xff\xfe", "bytes.toml", "{}", "invalid_map"),
        (VALLEY, "valley.toml", '{"grid": "square"}', "invalid_request"),
        ("plains", "a.csv", "{grid", "invalid_request"),
        ("plains", "a.csv", '{"gird": "square"}', "invalid_request"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_upload_is_refused_and_stores_nothing(gm, content, filename, options, code):
    before = ok(gm.get("/v1/maps"))
    refused(upload(gm, content, filename, options=options), 422, code)
    assert ok(gm.get("/v1/maps")) == before


def test_a_new_map_is_blank_or_made_up_from_its_seed(gm):
    def file_of(**more):
        made = ok(gm.post("/v1/maps", json={"name": "New", "width": 30, "height": 20, **more}))
        return ok(gm.get(f"/v1/maps/{made['id']}/file"))["file"]

    assert len(set(file_of()["layers"]["terrain"].replace("\n", ""))) == 1
    assert file_of(seed=3) == file_of(seed=3) != file_of(seed=4)


def test_an_edit_changes_plans_and_deleting_it_brings_the_file_back(gm):
    def fastest():
        return ok(gm.post("/v1/maps/valley/plan", json=TRIP))["routes"][0]["totals"]["hours"]

    before = fastest()
    tunnel = {"from": "Vault", "to": "Town", "segments": ["urban"]}
    edited = ok(edit(gm, "valley", lambda file: file["links"].append(tunnel)))
    assert (edited["stored"], edited["original"], fastest()) == (True, "file", 4)
    ok(gm.delete("/v1/maps/valley"))
    assert fastest() == before
    refused(gm.delete("/v1/maps/valley"), 409, "conflict")


@pytest.mark.parametrize("id", ["arizona", "three-roads", "old-forest", "crown-coast", "exclusion-zone"])
def test_putting_a_map_back_unchanged_loses_nothing(gm, id):
    read = ok(gm.get(f"/v1/maps/{id}/file"))
    ok(gm.put(f"/v1/maps/{id}/file", json=read))
    assert ok(gm.get(f"/v1/maps/{id}/file"))["file"] == read["file"]


@pytest.mark.parametrize("already_stored", [False, True])
def test_of_edits_made_at_once_exactly_one_is_kept(gm, already_stored):
    if already_stored:
        ok(edit(gm, "valley", lambda file: None))
    read = ok(gm.get("/v1/maps/valley/file"))

    def rename(name):
        return gm.put("/v1/maps/valley/file", json={**read, "file": {**read["file"], "name": name}})

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(rename, "ABCDEF"))
    assert sorted(reply.status_code for reply in replies) == [200, *[409] * 5]
    assert ok(gm.get("/v1/maps/valley")) == next(reply.json() for reply in replies if reply.is_success)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda file: file["places"][0].update(at=[99, 0]), "places[1]"),
        (lambda file: file["places"][0].update(fule=True), "fule"),
        (lambda file: file["rules"].update(settings={"dawn": None}), "null"),
    ],
)
def test_a_faulty_edit_is_refused_and_changes_nothing(gm, change, named):
    assert named in refused(edit(gm, "valley", change), 422, "invalid_map")
    assert not ok(gm.get("/v1/maps/valley"))["stored"]


def test_a_map_with_an_offer_on_it_cannot_be_deleted(gm):
    ok(upload(gm, VALLEY, "dale.toml"))
    offered = offer(gm, "DALE")
    assert "1 offer" in refused(gm.delete("/v1/maps/dale"), 409, "conflict")
    ok(gm.delete(f"/v1/offers/{offered['id']}"))
    ok(gm.delete("/v1/maps/dale"))
    refused(gm.get("/v1/maps/dale"), 404, "unknown_map")


def test_an_edited_copy_keeps_its_ruleset_file_and_never_writes_the_original(tmp_path):
    rules = written(tmp_path, 'format = 1\nextends = "wasteland"\nterrain.plains.hours = 1\n', "swift.toml")
    text = VALLEY.replace("[legend]", 'ruleset = "swift"\n[legend]')
    with client_for(tmp_path, path := written(tmp_path, text)) as client:
        assert not ok(edit(client, "valley", lambda file: file.update(name="Vale")))["original_changed"]
        assert path.read_text(encoding="utf-8") == text
        written(tmp_path, text + "# changed\n")
        assert ok(client.get("/v1/maps/valley"))["original_changed"]
    rules.unlink()
    with client_for(tmp_path) as client:
        assert ok(client.post("/v1/maps/valley/plan", json=TRIP))["routes"][0]["totals"]["hours"] == 11
