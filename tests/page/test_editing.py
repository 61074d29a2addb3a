"""The GM draws on a map, and changes what it holds."""

from playwright.sync_api import expect

from page.browsing import TRIP, drag, press, route_names, tile, type_in, unfold
from page.editing import downloaded, file_of, saved


def test_painting_burning_a_bridge_and_undoing_after_a_reload(visit, server, vale):
    page = visit(server.address(vale, mode="edit"))
    press(page, "Terrain", "radio")
    press(page, "Swamp", "radio")
    drag(page, tile(page, 0, 0), tile(page, 2, 0))
    saved(page, "Paint terrain")
    press(page, "Road", "radio")
    drag(page, tile(page, 9, 7), tile(page, 11, 7))
    saved(page, "Draw a road")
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

    page.reload()
    saved(page, "Burn the bridge")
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
    saved(page, "Add Dock")

    press(page, "Link", "radio")
    page.mouse.click(*tile(page, 2, 8))
    page.mouse.click(*tile(page, 12, 8))
    type_in(page, "Length", 2)
    press(page, "Save")
    saved(page, "Add Mill to Dock")

    unfold(page, "Named routes")
    press(page, "Add a named route")
    type_in(page, "Name", "By the dock")
    type_in(page, "By way of", "mill; Dock")
    press(page, "Save")
    saved(page, "Add By the dock")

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


def test_rivers_railways_and_named_roads_are_drawn_in_order_and_erased(visit, server, vale):
    page = visit(server.address(vale, mode="edit"))
    at = {
        spot: tile(page, *spot) for spot in [(0, 6), (1, 0), (1, 6), (2, 6), (3, 0), (3, 6), (4, 6), (10, 8)]
    }
    press(page, "River", "radio")
    drag(page, at[4, 6], at[3, 6])
    drag(page, at[2, 6], at[0, 6])
    press(page, "Railway", "radio")
    page.get_by_label("Its name").fill("Iron line")
    drag(page, at[3, 0], at[1, 0])
    saved(page, "Draw Iron line")
    river, rail = file_of(server, vale)["paths"]
    assert (river["kind"], river["tiles"]) == ("river", [[x, 6] for x in (4, 3, 2, 1, 0)])
    assert (rail["kind"], rail["name"], rail["tiles"]) == ("rail", "Iron line", [[3, 0], [2, 0], [1, 0]])

    unfold(page, "Rivers, rail and named roads")
    press(page, "The river from [4, 6] to [0, 6]")
    press(page, "Reverse its flow")
    press(page, "Terrain", "radio")
    page.mouse.click(*at[1, 6])
    press(page, "Erase", "radio")
    drag(page, at[1, 0], at[3, 0])
    page.mouse.click(*at[10, 8])
    file = downloaded(page)
    assert [path["tiles"] for path in file["paths"]] == [[[0, 6]], [[2, 6], [3, 6], [4, 6]]]
    assert file["layers"]["terrain"].split()[7:] == ["..........~...", "." * 14]


def test_a_new_faction_or_zone_is_painted_at_once_and_deleted_with_its_land(visit, server, vale):
    page = visit(server.address(vale, mode="edit"), expecting="409")
    for tool, kind, name in (("Faction land", "faction", "Wolves"), ("Zone", "zone", "Badlands")):
        press(page, tool, "radio")
        page.locator("#question").get_by_role("button", name=f"Add a {kind}").click()
        type_in(page, "Name", name)
        press(page, "Save")
        drag(page, tile(page, 0, 8), tile(page, 1, 8))
        saved(page, f"Paint {tool.lower()}")
    layers = file_of(server, vale)["layers"]
    assert (layers["factions"].split()[8][:3], layers["zones"].split()[8][:3]) == ("WW.", "BB.")

    page.locator("#question").get_by_role("button", name="Add a zone").click()
    type_in(page, "Name", "Lair")
    press(page, "Hidden from the players", "checkbox")
    press(page, "Save")
    page.mouse.click(*tile(page, 1, 8))
    downloaded(page)
    zones = [
        server.call("GET", f"maps/{vale}/drawing?view={view}")["layers"]["zones"] for view in ("gm", "party")
    ]
    assert zones == [[-1, 112, 0, 1, 1, 1, -1, 12], [-1, 112, 0, 2, -1, 12]]

    unfold(page, "Factions")
    press(page, "Raiders")
    press(page, "Delete")
    expect(page.get_by_text("Its 12 tiles are held by no one.")).to_be_visible()
    press(page, "Go ahead")
    file = downloaded(page)
    assert (list(file["factions"]), "R" in file["layers"]["factions"]) == (["Wolves"], False)


def test_a_terrain_the_map_s_name_and_its_rules_are_changed(visit, server, vale):
    page = visit(server.address(vale, mode="edit", pace="low", **TRIP))
    unfold(page, "Terrains")
    press(page, "Mountains")
    type_in(page, "Name", "Crags")
    press(page, "Save")
    press(page, "Name, rules and scale")
    type_in(page, "Name", "Dale")
    page.get_by_label("Rules", exact=True).select_option("March")
    expect(page.get_by_role("dialog").get_by_label("Crags counts as")).to_have_value("Rough")
    press(page, "Save")
    expect(page.get_by_role("combobox", name="Map", exact=True)).to_have_value("Dale")
    file = downloaded(page)
    assert (file["ruleset"], file["legend"]["^"], file["terrains"]["Crags"]) == ("march", "Crags", "rough")
    press(page, "Plan", "tab")
    expect(route_names(page).first).to_be_visible()
