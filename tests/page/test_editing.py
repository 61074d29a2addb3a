"""The GM brings in a map, and changes it."""

import tomllib

from playwright.sync_api import expect

from page.browsing import TRIP, drag, press, route_names, settled, tile, type_in, unfold


def saved(page, what):
    expect(page.get_by_text(f"Saved: {what}.")).to_be_visible()


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download the file")
    return tomllib.loads(download.value.path().read_text(encoding="utf-8"))


def test_painting_burning_a_bridge_and_undoing(visit, server, vale):
    page = visit(server.address(vale, mode="edit"))
    press(page, "Terrain", "radio")
    press(page, "Swamp", "radio")
    drag(page, tile(page, 0, 0), tile(page, 2, 0))
    saved(page, "Paint terrain")
    press(page, "Road", "radio")
    drag(page, tile(page, 9, 7), tile(page, 11, 7))
    saved(page, "Lay a road")
    press(page, "Faction land", "radio")
    page.mouse.click(*tile(page, 13, 0))
    saved(page, "Paint faction land")
    press(page, "Select", "radio")
    page.mouse.click(*tile(page, 10, 2))
    press(page, "Burn the bridge")
    saved(page, "Burn the bridge")

    file = downloaded(page)
    rows = {name: layer.split() for name, layer in file["layers"].items()}
    assert [file["legend"][key] for key in rows["terrain"][0][:4]] == ["swamp"] * 3 + ["plains"]
    assert (rows["roads"][2], rows["roads"][7]) == ("==========.===", ".........===..")
    assert rows["factions"][0] == "....RRRR.....R"

    page.keyboard.press("Control+z")
    saved(page, "Paint faction land")
    assert downloaded(page)["layers"]["roads"].split()[2] == "=" * 14
    press(page, "Redo")
    saved(page, "Burn the bridge")
    assert downloaded(page) == file


def test_places_links_routes_secrets_and_house_rules(visit, server, vale):
    page = visit(server.address(vale, mode="edit", **TRIP))
    press(page, "Place", "radio")
    page.mouse.click(*tile(page, 12, 8))
    type_in(page, "Name", "Dock")
    press(page, "Fuel", "checkbox")
    press(page, "Save")
    saved(page, "New place")

    press(page, "Link", "radio")
    page.mouse.click(*tile(page, 2, 8))
    page.mouse.click(*tile(page, 12, 8))
    type_in(page, "Length", 2)
    press(page, "Save")
    saved(page, "New link")

    unfold(page, "Named routes")
    press(page, "Add a named route")
    type_in(page, "Name", "By the dock")
    type_in(page, "By way of", "mill; Dock")
    press(page, "Save")
    saved(page, "New route")

    unfold(page, "Secrets")
    press(page, "Reveal Hideout")
    saved(page, "Reveal Hideout")
    unfold(page, "House rules")
    page.get_by_label("Diagonals").select_option("None")
    saved(page, "House rule: Diagonals")

    file = downloaded(page)
    assert file["places"][-1] == {"name": "Dock", "at": [12, 8], "fuel": True}
    assert file["links"] == [{"from": "Mill", "to": "Dock", "segments": ["plains", "plains"]}]
    assert not any(place.get("hidden") for place in file["places"])
    assert file["rules"] == {"settings": {"diagonals": "none"}}
    press(page, "Plan", "tab")
    expect(route_names(page).filter(has_text="By the dock")).to_be_visible()


def test_an_edit_made_elsewhere_is_not_overwritten(visit, server, vale):
    page = visit(server.address(vale, mode="edit"), expecting="409")
    unfold(page, "Secrets")
    read = server.call("GET", f"maps/{vale}/file")
    server.call("PUT", f"maps/{vale}/file", {**read, "file": {**read["file"], "name": "Dale"}})
    press(page, "Reveal Hideout")
    expect(page.locator(".notice.fault")).to_be_visible()
    press(page, "Reveal Hideout")
    saved(page, "Reveal Hideout")
    assert downloaded(page)["name"] == "Dale"


def test_an_upload_has_its_terrain_table_corrected(visit, server, vale):
    sheet = "Hex,Terrain,Name\n0101,Forest,Camp\n0102,Zorbish,\n0201,Forest,\n0202,Forest,Keep\n"
    page = visit(server.address(vale))
    press(page, "Maps…")
    with page.expect_file_chooser() as chooser:
        press(page, "Upload a map")
    chooser.value.set_files({"name": "marches.csv", "mimeType": "text/csv", "buffer": sheet.encode()})
    page.get_by_label("Rules", exact=True).select_option("Hexcrawl")
    settled(page)
    page.get_by_label("Zorbish counts as").select_option("Desert")
    settled(page)
    press(page, "Keep this map")
    expect(page.get_by_role("dialog")).to_have_count(0)

    type_in(page, "From", "Camp")
    type_in(page, "To", "0202")
    expect(page.locator(".entry").last).to_contain_text("Keep")
    press(page, "Edit", "tab")
    unfold(page, "Terrain table")
    page.get_by_label("Zorbish counts as").select_option("Wetlands")
    expect(page.get_by_text("as wetlands.")).to_be_visible()
    assert downloaded(page)["terrains"]["Zorbish"] == "wetlands"


def test_a_new_map_is_backed_up_deleted_and_restored(visit, server, vale):
    page = visit(server.address(vale))
    maps = page.get_by_role("combobox", name="Map", exact=True)
    press(page, "Maps…")
    press(page, "New map")
    type_in(page, "Name", "The Marches")
    page.get_by_label("Tiles", exact=True).select_option("Pointed hexes, first row left")
    press(page, "Make it")
    expect(page.get_by_role("heading", name="The Marches")).to_be_visible()
    assert downloaded(page)["grid"] == "hex-odd-r"

    press(page, "Maps…")
    with page.expect_download() as backup:
        press(page, "Back it up")
    press(page, "Delete it")
    press(page, "Delete it")
    expect(maps).not_to_contain_text("The Marches")
    press(page, "Maps…")
    with page.expect_file_chooser() as chooser:
        press(page, "Restore a backup")
    chooser.value.set_files(backup.value.path())
    expect(maps).to_contain_text("The Marches")
