"""From the GM's own picture to a map, without a text file."""

import numpy as np
import pytest
from playwright.sync_api import expect

from importers.files import png
from importers.test_pictures import TERRAIN, coast, painting, pixel
from importers.test_pictures import saved as encoded
from page.browsing import drag, press, settled, type_in, unfold
from page.editing import file_of, saved
from page.test_library import choose_files


def upload(page, name, content):
    press(page, "Maps…")
    choose_files(page, "Upload a map", {name: content})
    expect(page.get_by_label("Name", exact=True)).to_be_visible()
    settled(page)


def keep(page):
    settled(page)
    press(page, "Keep this map")
    expect(page.get_by_role("dialog")).to_have_count(0)
    settled(page)


def on_screen(page, size, point):
    box = page.get_by_role("dialog").get_by_role("application").bounding_box()
    corner, room = np.array([box["x"], box["y"]]), np.array([box["width"], box["height"]])
    return (corner + room / 2 + (np.array(point) - np.divide(size, 2)) * min((room - 32) / size)).tolist()


def test_a_grid_is_found_trimmed_named_and_moved_later(visit, server, vale):
    picture = painting("hex-odd-q")
    page = visit(server.address(vale))
    upload(page, "marn.jpg", encoded(picture, "JPEG"))
    expect(page.get_by_text("Found a grid of 9 by 7 hexes.")).to_be_visible()
    unfold(page, "Nudge and trim")
    press(page, "Left: remove a line")
    expect(page.get_by_text("A grid of 8 by 7 hexes.")).to_be_visible()
    type_in(page, "Name of Water", "Bog")
    expect(page.get_by_label("Water counts as")).to_have_value("Wetlands")
    page.get_by_label("Plains counts as").select_option("Desert")
    keep(page)

    file = file_of(server, "marn")
    terrain = [[file["legend"][mark] for mark in row] for row in file["layers"]["terrain"].split()]
    assert terrain == np.where(TERRAIN == "Water", "Bog", TERRAIN)[:, 1:].tolist()
    assert (file["grid"], file["terrains"]["Plains"]) == ("hex-even-q", "desert")
    assert file["picture"]["origin"] == pytest.approx(pixel("hex-odd-q", 1, 0), abs=1.6)

    press(page, "Fit the grid to the picture")
    origin, step = np.array(file["picture"]["origin"]), np.array(file["picture"]["step"])
    last = origin + step * (7, 5.5)
    drag(page, on_screen(page, picture.size, last), on_screen(page, picture.size, last + np.array([14, 0])))
    press(page, "Down")
    page.get_by_label("Keep the picture from players").check()
    press(page, "Save")
    saved(page, "Change how the picture is shown")
    moved = file_of(server, "marn")["picture"]
    assert moved["step"] == pytest.approx(step + np.array([2, 0]), abs=0.2) and moved["hidden"]
    assert moved["origin"] == pytest.approx(origin + step * (0, 0.04), abs=0.1)


def test_a_picture_without_a_grid_is_measured_or_counted(visit, server, vale):
    page = visit(server.address(vale))
    upload(page, "coast.jpg", coast())
    press(page, "Keep this map")
    expect(page.get_by_text("Click two points on the picture, and give")).to_be_visible()
    for point in ((50, 100), (350, 100)):
        page.mouse.click(*on_screen(page, (400, 300), point))
    type_in(page, "Distance between them", "120 miles")
    expect(page.get_by_text("a tile is 3 miles across")).to_be_visible()

    press(page, "It has a grid", "radio")
    page.get_by_label("Tiles", exact=True).select_option("Squares")
    type_in(page, "Across", 8)
    expect(page.get_by_text("A grid of 8 by 6 squares.")).to_be_visible()

    press(page, "A pointcrawl", "radio")
    keep(page)
    file = file_of(server, "coast")
    assert [link["miles"] for link in file["links"]] == [120]
    file["places"].append(
        {"name": "Mill", "position": np.add(file["places"][0]["position"], (30, 40)).tolist()}
    )
    measure = "async (all) => (await import('/static/picture/lengths.js')).lengthByPicture(...all)"
    assert page.evaluate(measure, [file, {"from": "Start", "to": "Mill"}]) == {"miles": 50}

    # A PNG in flat colours goes on to the usual form.
    press(page, "Maps…")
    choose_files(page, "Upload a map", {"flat.png": png(np.full((2, 3, 3), (30, 110, 40), np.uint8))})
    expect(page.get_by_label("dark green #1e6e28 counts as")).to_be_visible()
