"""Painted maps: finding the grid, measuring, and grouping tiles by their look."""

import io
import json
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage
from typer.testing import CliRunner

from importers.files import Result, png
from overland import load_map
from overland.errors import OverlandError
from overland.maps.geometry import centre
from overland_api.cli.app import build_app

PAINTS = {
    "Water": (60, 110, 190),
    "Plains": (160, 200, 110),
    "Forest": (40, 100, 50),
    "Desert": (230, 210, 140),
}
TERRAIN = np.array(list(PAINTS))[np.random.default_rng(1).integers(0, 4, (7, 9))]
MARGIN, SPACING = (47, 61), 36


def pixel(grid, x, y, spacing=SPACING):
    return np.add(MARGIN, np.multiply(centre(grid, x, y), spacing))


@cache
def painting(grid, spacing=SPACING):
    """Blotchy paint with thin grid lines, tile numbers, a frame and a title, inside a margin."""
    image = Image.new("RGB", (int(spacing * 12.5), int(spacing * 10.5)), (245, 240, 225))
    pen = ImageDraw.Draw(image)
    sides, reach = (4, 0.5**0.5) if grid == "square" else (6, 3**-0.5)
    for (y, x), name in np.ndenumerate(TERRAIN):
        middle = pixel(grid, x, y, spacing).tolist()
        turn = 30 * grid.endswith("-r")
        pen.regular_polygon((*middle, spacing * reach), sides, turn, PAINTS[name], (70, 70, 70))
        pen.text(middle, f"{x}{y}", "black", anchor="mt", font_size=9)
    pen.rectangle((8, 8, image.width - 9, image.height - 9), outline="black", width=3)
    pen.text((60, 20), "The Realm of Marn", "black", font_size=24)
    blotches = ndimage.gaussian_filter(np.random.default_rng(2).normal(0, 20, image.size[::-1]), 2)
    return Image.fromarray((np.asarray(image) + blotches[..., None]).clip(0, 255).astype(np.uint8))


@cache
def coast():
    """No grid: sea in the west, and plains in the east."""
    pixels = np.array([PAINTS["Water"], PAINTS["Plains"]])[np.tile(np.arange(400) // 200, (300, 1))]
    blotches = ndimage.gaussian_filter(np.random.default_rng(3).normal(0, 30, pixels.shape), (3, 3, 0))
    return saved(Image.fromarray((pixels + blotches).astype(np.uint8)), "JPEG", quality=30)


def saved(image, kind, **how):
    out = io.BytesIO()
    image.save(out, kind, **how)
    return out.getvalue()


@pytest.mark.parametrize(
    ("grid", "kind"),
    [
        ("square", "JPEG"),
        ("hex-odd-q", "JPEG"),
        ("hex-even-q", "WEBP"),
        ("hex-odd-r", "PNG"),
        ("hex-even-r", "JPEG"),
    ],
)
def test_the_grid_and_the_terrains_are_found(grid, kind):
    result = Result(saved(painting(grid), kind, quality=40), "realm.jpg")
    picture = result.file.picture
    assert (result.file.grid, result.terrain) == (grid, TERRAIN.tolist())
    assert picture.origin == pytest.approx(pixel(grid, 0, 0), abs=1.6)
    assert picture.step == pytest.approx((pixel(grid, 2, 2) - pixel(grid, 0, 0)) / 2, abs=0.25)
    assert picture.file == {"JPEG": "realm.jpg", "WEBP": "realm.webp", "PNG": "realm.png"}[kind]


def test_large_squares_are_not_halved():
    assert Result(saved(painting("square", 70), "JPEG"), "realm.jpg").terrain == TERRAIN.tolist()


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = painting("hex-odd-q").transpose(Image.Transpose.ROTATE_90)
    assert Result(saved(sideways, "JPEG", exif=exif), "realm.jpg").terrain == TERRAIN.tolist()


def test_the_gms_own_placing_and_names_hold():
    placing = {"grid": "square", "origin": pixel("square", 1, 2).tolist(), "step": (36, 36), "tiles": "6x4"}
    result = Result(
        saved(painting("square"), "JPEG"), "realm.jpg", rename={"desert": "Plains", "Water": "Bog"}, **placing
    )
    better = {"Desert": "Plains", "Water": "Bog"}
    assert result.terrain == [[better.get(name, name) for name in row[1:7]] for row in TERRAIN[2:6]]
    assert result.file.terrains["Bog"] == "swamp" and set(result.file.colours) == {"Bog", "Plains", "Forest"}


def test_a_teal_swamp_is_not_part_of_the_sea():
    pixels = (
        np.array([[(122, 170, 204), (112, 140, 128), PAINTS["Plains"]]], np.uint8).repeat(20, 0).repeat(20, 1)
    )
    assert Result(png(pixels), "fen.png", tiles="3x1").terrain == [["Water", "Swamp", "Plains"]]


def test_compression_is_no_grid():
    result = Result(coast(), "coast.jpg")
    assert "No grid was found" in result.notes("assumed", "tiles")
    assert {(row[5], row[-5]) for row in result.terrain} == {("Water", "Plains")}


@pytest.mark.parametrize(
    ("tiles", "grid", "step"), [("40x30", "square", (10, 10)), ("23 x 15", "hex-odd-q", (17.14, 19.35))]
)
def test_tiles_fill_a_picture_without_a_grid(tiles, grid, step):
    file = Result(coast(), "coast.jpg", tiles=tiles).file
    assert file.grid == grid and file.picture.step == pytest.approx(step, abs=0.01)


@pytest.mark.parametrize(("asked", "scale", "step"), [(None, "3 miles", 7.5), ("10 miles", "10 miles", 25)])
def test_two_points_give_the_scale(asked, scale, step):
    file = Result(
        coast(), "coast.jpg", points=(0, 0, 150, 200), distance="100 miles", grid="square", scale=asked
    ).file
    assert (file.scale, file.picture.step) == (scale, (step, step))


def test_a_pointcrawl_over_a_picture():
    file = Result(coast(), "coast.jpg", pointcrawl=True, points=(10, 0, 160, 200), distance="50 km").file
    assert (file.grid, file.picture.step, file.links[0].km) == (None, (5, 5), 50)
    assert [place.position for place in file.places] == [(2, 0), (32, 40)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tiles": "many"}, "such as 40x30"),
        ({"tiles": "9999x9999"}, "limit of"),
        ({"distance": "5 km"}, "two different points"),
        ({"points": (0, 0, 9, 9), "distance": "far"}, "Give a distance"),
        ({"origin": (5, 5)}, "both origin and step"),
        ({"origin": (5000, 5000), "step": (9, 9)}, "no painted tiles"),
    ],
)
def test_a_bad_option_gets_its_cause(options, cause):
    with pytest.raises(OverlandError, match=cause):
        Result(coast(), "coast.jpg", **options)


def test_a_flat_picture_without_a_grid_keeps_a_tile_for_each_pixel():
    pixels = np.array(list(PAINTS.values()), np.uint8)[np.random.default_rng(4).integers(0, 4, (90, 300))]
    imported = Result(png(pixels), "flat.png").imported
    assert (imported.width, imported.height, imported.picture) == (300, 90, None)


def test_the_command_keeps_the_picture_beside_the_map(tmp_path):
    source, output = tmp_path / "coast.jpg", tmp_path / "maps" / "realm.toml"
    source.write_bytes(coast())
    output.parent.mkdir()
    copy = output.with_name("coast.jpg")
    copy.write_bytes(b"another picture")
    command = ["import", str(source), "-o", str(output), "--tiles", "8x6", "--no-preview", "--json"]
    assert "--force" in str(CliRunner().invoke(build_app(), command).exception) and not output.exists()
    copy.unlink()
    assert json.loads(CliRunner().invoke(build_app(), command).stdout)["picture"]["file"] == "coast.jpg"
    assert copy.read_bytes() == coast() and load_map(output).atlas.width == 8
