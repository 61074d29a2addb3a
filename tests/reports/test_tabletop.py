import io
import json
import re
from typing import get_args
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from PIL import Image
from typer.testing import CliRunner

import overland
from overland.maps.schema import Grid
from overland_api.cli.app import build_app
from reports.pictures import field, painted

PLACES = [
    {"name": "Inn", "at": [1, 1]},
    {"name": "Mill", "at": [4, 3]},
    {"name": "Lair", "at": [5, 0], "hidden": True},
]


def exported(world, **options):
    files = overland.tabletop_files(world, **{"size": 240, **options})
    scene = json.loads(next(content for name, content in files.items() if name.endswith("-scene.json")))
    picture = files[scene["background"]["src"].removeprefix("overland/")]
    return scene, Image.open(io.BytesIO(picture)).convert("RGB"), files


def foundry_centres(scene):
    """Where Foundry has the middles of its cells. Its unshifted lines begin with half a hex."""
    kind, size = scene["grid"]["type"], scene["grid"]["size"]
    for line in range(12):
        for rank in range(12):
            shifted = line % 2 == (1 if kind in (2, 4) else 0)
            along, across = (0.5 + 0.75 * line) * 2 / 3**0.5 * size, (rank + 0.5 * shifted) * size
            square = (line + 0.5) * size, (rank + 0.5) * size
            yield square if kind == 1 else (along, across) if kind in (4, 5) else (across, along)


@pytest.mark.parametrize("grid", get_args(Grid))
def test_the_picture_and_the_pins_meet_foundrys_grid(tmp_path, grid):
    scene, picture, files = exported(painted(tmp_path, grid, places=PLACES, scale="6 miles"))
    assert (scene["padding"], scene["grid"]["distance"], scene["grid"]["units"]) == (0, 6, "mi")
    assert scene["grid"]["size"] >= 50
    assert [note["text"] for note in scene["notes"]] == ["Inn", "Mill"]
    for note in scene["notes"]:
        assert min(abs(x - note["x"]) + abs(y - note["y"]) for x, y in foundry_centres(scene)) <= 1
    stretch = scene["width"] / picture.width
    assert scene["height"] == picture.height * stretch
    # The blue tile is the Inn's. Its name is written beside it, so look above and below.
    inn, cell = scene["notes"][0], scene["grid"]["size"]
    for cells, is_blue in ((-0.35, True), (0.35, True), (-0.72, False), (0.72, False)):
        red, _, blue = picture.getpixel((inn["x"] / stretch, (inn["y"] + cells * cell) / stretch))
        assert (blue > red) == is_blue, cells
    assert "m-6x5.jpg" in files and b"6 columns and 5 rows" in files["README.md"]


def test_secrets_are_pinned_only_on_request_and_a_pointcrawl_has_no_grid():
    world = field(places=PLACES, known=["xxx..."] * 5)
    assert [note["text"] for note in exported(world)[0]["notes"]] == ["Inn"]
    assert len(exported(world, secrets=True)[0]["notes"]) == 3
    scene, picture, _ = exported(overland.load_map("old-forest"), size=600, secrets=True)
    assert scene["grid"]["type"] == 0 and picture.size == (scene["width"], scene["height"])
    start = next(note for note in scene["notes"] if note["text"] == "Tollbridge")
    assert picture.getpixel((start["x"], start["y"])) == (255, 255, 255)


def test_a_roll_table_keeps_its_dice_and_the_gms_words_stay_text():
    rows = [
        {"upto": 4, "kind": "hostile", "entries": ["2d4 wolves <b> @Macro[x] [[/r 1d20]]"]},
        {"upto": 9, "kind": "hostile", "entries": ["A bear", "d6x10 rats and [[hoard]]"]},
        {"upto": 12, "kind": "hostile", "table": "hoard"},
    ]
    tables = {"plains": {"dice": "2d6", "rows": rows}, "hoard": {"rows": [{"upto": 4, "entries": ["Gold"]}]}}
    files = exported(field(rules={"tables": tables}))[2]
    found = {
        it["name"]: it for it in (json.loads(files[name]) for name in files if name.startswith("tables/"))
    }
    table = found["M: plains"]
    assert (table["formula"], found["M: hoard"]["formula"]) == ("2d6", "1d4")
    assert [result["range"] for result in table["results"]] == [[2, 4], [5, 9], [10, 12]]
    wolves, choice, further = (result["description"] for result in table["results"])
    assert "[[2d4]] wolves &lt;b&gt; @Macro(x)" in wolves and wolves.count("[[") <= 2 and "[[/r" not in wolves
    assert "[[1d2]]" in choice and "<li>[[(1d6)*10]] rats and (roll on hoard)</li>" in choice
    assert further.endswith("Roll on hoard.")


def test_the_commands_write_a_tabletop_and_notes_that_come_with_their_map(tmp_path):
    def run(*words):
        return CliRunner().invoke(build_app(), [*words])

    assert run("export", "three-roads", "-o", str(tmp_path / "t.zip"), "--size", "300").exit_code == 0
    assert any(name.endswith("-scene.json") for name in ZipFile(tmp_path / "t.zip").namelist())
    prep = ["prep", "three-roads", "Enclave Sentius", "Phoenix", "-o", str(tmp_path / "Session (3).md")]
    assert run(*prep).exit_code == 0
    address = re.search(r"!\[.*\]\(([^() ]+)\)", (tmp_path / "Session (3).md").read_text("utf-8"))[1]
    assert Image.open(tmp_path / unquote(address)).format == "PNG"
    (tmp_path / "Session (3).md").unlink()
    assert run(*prep).exit_code != 0  # The picture that is left is not overwritten unasked.


def test_what_obsidian_would_act_on_stays_text():
    world = field(places=[{"name": "%%Inn ==[[x]]", "at": [0, 0]}, PLACES[1]])
    note = overland.render_sheet(world, {"from": "%%Inn ==[[x]]", "to": "Mill"}, "markdown")
    assert note.startswith(r"# \%%Inn \==\[[x]]")
