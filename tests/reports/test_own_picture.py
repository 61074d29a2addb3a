import base64
import io
import re
from typing import get_args

import numpy as np
import pytest
from PIL import Image

import overland
from overland.maps.schema import Grid
from overland.players.sketch import sketch_of
from overland.present.drawing import palette
from overland.present.drawing.model import drawing_of
from overland.present.drawing.own_picture import picture_part
from overland.present.drawing.picture import draw
from reports.pictures import Printed, field, map_of, painted, svg, words

KNOWN = ["xxx...", "xxxx..", ".xx.x.", "......", ".....x"]
PLACES = [{"name": "Inn", "at": [0, 0]}, {"name": "Mill", "at": [3, 1]}]
TRIP = {"from": "Inn", "to": "Mill", "seed": 1}


def is_near(colour, wanted):
    return colour == pytest.approx(wanted, abs=30)


def opened(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB")).astype(int)


def whole(atlas):
    return picture_part(atlas, None, (2048, 2048))


def map_in(html):
    return base64.b64decode(re.search(r'src="data:image/svg\+xml;base64,([^"]*)', html)[1]).decode()


@pytest.mark.parametrize("grid", get_args(Grid))
def test_the_picture_lies_under_the_grid_as_the_file_says(tmp_path, grid):
    printed = Printed(painted(tmp_path, grid), size=400)
    for x, y in np.ndindex(6, 5):
        assert is_near(printed.colour_of(x, y), (0, 0, 255) if (x, y) == (1, 1) else (255, 0, 0)), (x, y)


@pytest.mark.parametrize("grid", get_args(Grid))
def test_no_pixel_of_an_unknown_tile_or_of_the_margin_is_in_the_partys_picture(tmp_path, grid):
    one, other = (painted(tmp_path / it[1:], grid, KNOWN, it) for it in ("#00ff00", "#000000"))
    assert whole(sketch_of(one)) == whole(sketch_of(other))
    assert whole(one.atlas) != whole(other.atlas)
    # The known tiles are all but whole.
    reds = [(opened(whole(atlas)) @ (1, -1, -1) > 150).sum() for atlas in (sketch_of(one), one.atlas)]
    assert reds[0] > 0.85 * reds[1] > 10_000


def test_nothing_that_players_are_given_depends_on_the_picture_under_fog(tmp_path):
    def for_players(world):
        routes = overland.plan(world, {"from": "Inn", "to": "Mill"}).routes
        return [
            draw(world, format="svg"),
            overland.draw_routes(world, routes, "svg"),
            overland.render_handout(world, TRIP),
            overland.handout_files(world, TRIP),
            overland.tabletop_files(world, size=200),
        ]

    one, other = (
        painted(tmp_path / it[1:], "hex-odd-q", KNOWN, it, places=PLACES) for it in ("#00ff00", "#000000")
    )
    given = for_players(one)
    assert given == for_players(other)
    assert "data:image/jpeg" in map_in(given[2])
    assert map_in(overland.render_sheet(one, TRIP)) != map_in(overland.render_sheet(other, TRIP))


def test_fog_is_blank_for_players_and_a_veil_for_the_gm():
    world = field(rows=["TTTTTT"] * 5, known=KNOWN)
    theirs, gms, woods = (
        Printed(world),
        Printed(world, secrets=True),
        palette.terrain_colour(world.atlas, "woods"),
    )
    assert theirs.colour_of(1, 1) == gms.colour_of(1, 1) == pytest.approx(palette.rgb_of(woods), abs=8)
    (red, green, _), veiled = theirs.colour_of(2, 4), gms.colour_of(2, 4)
    assert red > green
    assert veiled[0] < veiled[1] < gms.colour_of(1, 1)[1] - 15
    assert "Unknown" in words(svg(world))


def test_where_the_partys_map_is_wrong_it_shows_the_mistake_and_not_the_picture(tmp_path):
    world = painted(tmp_path, known=KNOWN, mistakes=[{"tiles": [[1, 1], [2, 4]], "terrain": "woods"}])
    printed, woods = Printed(world, size=400), palette.rgb_of(palette.terrain_colour(world.atlas, "woods"))
    assert is_near(printed.colour_of(1, 1), woods) and is_near(printed.colour_of(2, 4), woods)
    assert is_near(printed.colour_of(0, 0), (255, 0, 0))
    assert opened(whole(sketch_of(world)))[..., 0].min() > 100  # Nothing is blue or green.


def test_a_hidden_or_missing_picture_gives_way_to_the_drawn_map(tmp_path):
    world, plain = painted(tmp_path, picture={"hidden": True}), draw(field(), format="svg")
    assert draw(world, format="svg") == plain
    assert b"image/jpeg" in draw(world, format="svg", secrets=True)
    (tmp_path / "realm.png").unlink()
    assert draw(world, format="svg", secrets=True) == draw(field(), format="svg", secrets=True)


def test_a_pointcrawl_over_a_picture_keeps_its_places_where_they_are_for_players(tmp_path):
    Image.new("RGB", (400, 300), "red").save(tmp_path / "wood.jpg")
    places = [{"name": "Inn", "position": [30, 40]}, {"name": "Mill", "position": [350, 90]}]
    links = [{"from": "Inn", "to": "Mill", "days": 3}]
    world = map_of(tmp_path, picture={"file": "wood.jpg"}, places=places, links=links)
    drawing = drawing_of(sketch_of(world))
    assert [place.point for place in drawing.places] == [(30, 40), (350, 90)]
    assert drawing.links[0].length is None
    assert "data:image/jpeg" in map_in(overland.render_handout(world, TRIP))


def test_a_spreadsheet_keeps_where_the_picture_lies(tmp_path):
    world = painted(tmp_path)
    text = overland.import_map(overland.export_map(world, "csv"), "realm.csv").text
    (tmp_path / "again.toml").write_text(text, encoding="utf-8")
    assert overland.load_map(tmp_path / "again.toml").atlas.file.picture == world.atlas.file.picture
