import csv
import io

import pytest
from openpyxl import load_workbook

from importers.files import Result
from overland.planning.world import load_map, parse_map
from overland.reports.export import export_map
from overland_data import MAPS, bundled

AWKWARD = """format = 1
name = "=1+1"
about = "Two\\nlines"
ruleset = "wasteland"
grid = "hex-even-r"
scale = "5 km"
numbering = "0203"
[legend]
"=" = "Sand, Highway"
"'" = "ash"
"x" = "unused"
[terrains]
"Sand, Highway" = "wasteland"
unused = "hills"
[colours]
ash = "#101010"
[layers]
terrain = "='=\\n''="
roads = "...\\n.=."
factions = "N..\\n..."
zones = "..z\\n..."
[factions."@none"]
symbol = "N"
stance = "friendly"
entrenchment = -1
[[places]]
name = "=HYPERLINK(1)"
at = "0203"
note = "'=quoted"
[[places]]
name = "[Links]"
at = [2, 1]
fuel = true
[[places]]
name = "0304"
position = [-1.5, 2]
[[links]]
from = "[Links]"
to = "0304"
segments = ["Sand, Highway", "ash"]
faction = "@none"
rumour = "-2 to all rolls"
[[links]]
from = "0304"
to = "=HYPERLINK(1)"
km = 1.125
one_way = true
[[paths]]
kind = "river"
name = "#N/A"
tiles = ["0203", [2, 0]]
[[routes]]
name = "+Scenic"
from = "0304"
to = [0, 1]
via = ["[Links]", [1, 1]]
follow = "#N/A"
[[zones]]
symbol = "z"
area = [[0, 0], [1, 1]]
activity = 3
[rules.terrain.ash]
like = "hills"
"""


def meaning(atlas):
    layers = (atlas.terrain, atlas.roads, atlas.faction, atlas.zone)
    return atlas.file.model_dump(exclude={"layers"}), [layer.tolist() for layer in layers]


@pytest.mark.parametrize("format", ["xlsx", "csv"])
@pytest.mark.parametrize("name", ["awkward", *bundled(MAPS)])
def test_an_exported_map_imports_as_the_same_map(name, format):
    world = parse_map(AWKWARD, name) if name == "awkward" else load_map(name)
    again = Result(export_map(world, format), f"map.{format}")
    assert meaning(again.atlas) == meaning(world.atlas)
    assert again.notes("left_out") == ""


def test_text_stays_text():
    world = parse_map(AWKWARD, "awkward")
    cells = [
        cell
        for sheet in load_workbook(io.BytesIO(export_map(world, "xlsx")))
        for row in sheet
        for cell in row
    ]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert {"=HYPERLINK(1)", "0203", "#N/A"} <= {cell.value for cell in cells}
    rows = csv.reader(io.StringIO(export_map(world, "csv").decode("utf-8-sig")))
    assert {text for row in rows for text in row if text.startswith(tuple("=+-@"))} == {"-1"}
