"""Importing and editing a map's encounter tables over HTTP."""

import json

from service.serving import ok, refused

TABLES = "/v1/maps/valley/tables"
NOTE = "Plains (2d6)\n2-11 Wolves\n12 Roll on Ruins\n\nRuins\n1 A ghost\n2 A well"


def paste(gm, text=NOTE, save=True, **options):
    return gm.post(f"{TABLES}/imports", params={"options": json.dumps(options), "save": save}, content=text)


def own(gm):
    return {shown["table"]["name"]: shown for shown in ok(gm.get(TABLES))["tables"] if shown["own"]}


def test_a_pasted_table_is_previewed_then_kept_and_can_be_undone(gm):
    assert ok(paste(gm, save=False))["tables"][0]["ways"] == [35, 1]
    assert own(gm) == {}
    assert ok(paste(gm))["map"]["stored"]
    assert [shown["where"] for shown in own(gm).values()] == ["Rolled in plains.", 'Rolled from "plains".']
    ok(gm.post("/v1/maps/valley/undo", json={}))
    assert own(gm) == {}
    assert "row 3: 3-6 overlaps row 2" in refused(paste(gm, "d6\n1-3 a\n3-6 b"), 422, "invalid_file")


def test_renaming_sharing_and_removing(gm):
    revision = ok(paste(gm))["map"]["revision"]
    plains, ruins = (shown["table"] for shown in own(gm).values())
    ok(gm.put(TABLES, json={"tables": [{**ruins, "name": "Old stones"}], "renames": {"ruins": "Old stones"}}))
    refused(gm.put(TABLES, json={"revision": revision, "remove": ["plains"]}), 409, "conflict")
    plains = own(gm)["plains"]["table"]
    assert plains["rows"][1]["table"] == "old stones"
    assert "still needed" in refused(gm.put(TABLES, json={"remove": ["old stones"]}), 409, "conflict")

    plains["applies"].append({"kind": "terrain", "name": "mountains"})
    ok(gm.put(TABLES, json={"tables": [{**plains, "name": "wilds"}], "renames": {"plains": "wilds"}}))
    assert {name: shown["where"] for name, shown in own(gm).items()} == {
        "wilds": "Rolled in plains and in mountains.",
        "old stones": 'Rolled from "wilds".',
    }
    ok(gm.put(TABLES, json={"remove": ["wilds", "old stones"]}))
    assert ok(gm.get("/v1/maps/valley/file"))["file"]["rules"] == {}


def test_a_fault_is_placed_at_its_row_and_changes_nothing(gm):
    ok(paste(gm))
    before = own(gm)
    ruins = {**before["ruins"]["table"], "dice": "d4"}
    assert gm.put(TABLES, json={"tables": [ruins]}).json()["faults"][0]["at"] == [
        "tables",
        0,
        "rows",
        1,
        "roll",
    ]
    for change, words in (
        ({"rows": [{"roll": "1-4", "table": "plains"}]}, "on itself"),
        ({"rows": [{"roll": "1-4"}]}, "needs a kind"),
        ({"dice": "d2", "applies": [{"kind": "terrain", "name": "plains"}]}, "is already for plains"),
    ):
        assert words in gm.put(TABLES, json={"tables": [ruins | change]}).json()["detail"]
    assert own(gm) == before


def test_the_odds_of_rows_being_written(gm):
    odds = ok(gm.post("/v1/tables/odds", json={"dice": "2d6", "rolls": ["2-4", "6-12"]}))
    assert (odds["ways"], odds["outcomes"], [row for row, _ in odds["faults"]]) == ([6, 26], 36, [1])


def test_a_renamed_terrain_keeps_its_table(gm):
    ok(paste(gm))
    read = ok(gm.get("/v1/maps/valley/file"))
    read["file"]["legend"]["."], read["file"]["terrains"] = "Steppe", {"Steppe": "hills"}
    renames = [{"kind": "terrain", "before": "plains", "after": "Steppe"}]
    ok(gm.put("/v1/maps/valley/file", json={**read, "renames": renames}))
    assert own(gm)["plains"]["where"] == "Rolled in Steppe."
