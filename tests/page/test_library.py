"""The GM brings in a map, or makes one."""

import io

from PIL import Image
from playwright.sync_api import expect

from importers.files import tmx
from page.browsing import drag, fault_at, press, settled, type_in, unfold
from page.editing import downloaded, saved


def choose_files(page, button, files):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])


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
    unfold(page, "Terrains")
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


def test_a_tiled_upload_shows_its_tiles_and_takes_one_answer_for_the_rest(visit, server, vale):
    layer = '<layer name="a" width="3" height="2"><data encoding="csv">1,2,3,4,4,4</data></layer>'
    tileset = (
        '<tileset name="land" tilewidth="2" tileheight="2" spacing="1">'
        '<image source="art/land.png" width="5" height="5"/><tile id="0" type="swamp"/></tileset>'
    )
    sheet, picture = Image.new("RGB", (5, 5)), io.BytesIO()
    sheet.paste((0, 0, 255), (0, 3, 2, 5))
    sheet.save(picture, "PNG")
    page = visit(server.address(vale), expecting="422")
    press(page, "Maps…")
    content = tmx('<tileset firstgid="1" source="../land.tsx"/>' + layer)
    choose_files(page, "Upload a map", {"isle.tmx": content.encode()})
    expect(page.get_by_role("img", name="Where tile 2 lies")).to_be_visible()
    choose_files(page, "Add files", {"land.tsx": tileset.encode(), "land.png": picture.getvalue()})
    expect(page.get_by_label("swamp counts as")).to_be_visible()
    pixel = "canvas => [...canvas.getContext('2d').getImageData(40, 40, 1, 1).data]"
    assert page.get_by_role("img", name="The picture of tile 2").evaluate(pixel) == [0, 0, 255, 255]

    press(page, "Keep this map")
    expect(fault_at(page, "All the rest")).to_contain_text("3 terrains")
    page.get_by_label("tile 2 counts as").select_option("Hills")
    page.get_by_label("All the rest").select_option("Woods")
    unfold(page, "Help it read the file")
    type_in(page, "Distance per tile", "far")
    expect(fault_at(page, "Distance per tile")).to_contain_text("should be a distance")
    type_in(page, "Distance per tile", "3 miles")
    press(page, "Keep this map")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Edit", "tab")
    terrains = downloaded(page)["terrains"]
    assert [terrains[f"tile {number}"] for number in (1, 2, 3)] == ["woods", "hills", "woods"]


def test_a_map_with_no_grid_has_places_to_add_drag_and_join(visit, server, vale):
    page = visit(server.address(vale))
    press(page, "Maps…")
    press(page, "New map")
    type_in(page, "Name", "Deep wood")
    page.get_by_label("Tiles", exact=True).select_option("None: places and links")
    press(page, "Make it")
    press(page, "Place", "radio")
    box = page.get_by_role("application").bounding_box()
    one, two, three = ((box["x"] + x, box["y"] + y) for x, y in ((90, 90), (300, 520), (150, 130)))
    for name, point in (("Cave", one), ("Well", two)):
        page.mouse.click(*point)
        type_in(page, "Name", name)
        press(page, "Save")
        saved(page, f"Add {name}")
    press(page, "Select", "radio")
    drag(page, one, three)
    saved(page, "Move Cave")
    press(page, "Link", "radio")
    drag(page, three, two)
    type_in(page, "Length", 3)
    press(page, "Save")
    file = downloaded(page)
    assert "grid" not in file
    assert file["links"][1] == {"from": "Cave", "to": "Well", "segments": ["plains"] * 3}
