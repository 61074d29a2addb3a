import pytest

from overland import load_map
from overland.costs.world import parse_map
from overland.errors import OverlandError

MAP = '''\
format = 1
name = "Two ways round"
grid = "square"

[legend]
"." = "plains"
"u" = "urban"

[layers]
terrain = """
u....
....u
"""
factions = """
..RR.
.....
"""

[factions.raiders]
symbol = "R"

[[places]]
name = "Vault"
at = [0, 0]

[[places]]
name = "Phoenix"
at = [4, 1]

[[links]]
from = "Vault"
to = "Phoenix"
segments = ["urban", "swamp"]
'''


def test_layers_are_indexed_by_row_then_column():
    atlas = parse_map(MAP, "m").atlas
    assert atlas.terrain.tolist() == [[1, 0, 0, 0, 0], [0, 0, 0, 0, 1]]
    assert atlas.faction.tolist() == [[-1, -1, 0, 0, -1], [-1] * 5]
    assert atlas.place_tiles == {"Vault": (0, 0), "Phoenix": (4, 1)}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("....u", "..?.u", 'line 12: layers.terrain[2]: row 2, column 3 (tile [2, 1]) has "?"'),
        ("..RR.\n.....", "..RR.\n....", "line 16: layers.factions[2]: row 2 has 4 tiles, and should have 5"),
        ("..RR.\n.....", "..RR.", "line 14: layers.factions: has 1 rows, and the terrain has 2"),
        ("..RR.", "..RX.", 'line 15: layers.factions[1]: row 1, column 4 (tile [3, 0]) has "X"'),
        ("[4, 1]", "[5, 1]", "line 28: places[2].at: [5, 1] is off the map"),
        ('name = "Phoenix"', 'name = "VAULT"', 'line 27: places[2].name: "VAULT" is used twice'),
        (
            'to = "Phoenix"',
            'to = "Phenix"',
            'line 32: links[1].to: There is no place called "Phenix". Did you',
        ),
        ('"u" = "urban"', '"u" = "urbane"', 'line 7: legend.u: There is no terrain called "urbane"'),
        ('"swamp"]', '"lava"]', "line 33: links[1].segments: There is no terrain"),
        ("at = [0, 0]", "at = [0, 0]\nfeul = true", "line 25: places[1].feul: is not a known key"),
        ('grid = "square"', "", "grid: is missing"),
        ("format = 1", "format = 2", "line 1: format: format 2 needs a newer Overland"),
        ('symbol = "R"', "symbol = R", "line 20"),
    ],
)
def test_a_fault_is_found_by_line_or_by_row_and_column(old, new, expected):
    with pytest.raises(OverlandError) as refusal:
        parse_map(MAP.replace(old, new), "m")
    assert refusal.value.code == "invalid_map"
    assert expected in refusal.value.detail


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("u....\n....u", "  u . . . .  \n\n\t. . . . u"),
        lambda text: text.replace('"square"', '" Square"').replace('"urban"', '"URBAN "'),
        lambda text: (
            text.replace("at =", "At =").replace("[legend]", "[Legend]").replace('to = "Ph', 'to = "ph')
        ),
    ],
)
def test_a_file_as_people_type_it_gives_the_same_graph(retype):
    clean, typed = (parse_map(text, "m").graph() for text in (MAP, retype(MAP)))
    assert typed.edge_classes == clean.edge_classes
    assert (typed.head.tolist(), typed.kind.tolist()) == (clean.head.tolist(), clean.kind.tolist())


def test_paths_are_filled_in_and_later_zones_hold():
    more = """
[[paths]]
kind = "road"
tiles = [[0, 1], [3, 1]]
[[zones]]
area = [[3, 1], [1, 0]]
[[zones]]
tiles = [[2, 0]]
"""
    atlas = parse_map(MAP + more, "m").atlas
    assert atlas.path_tiles == [[(0, 1), (1, 1), (2, 1), (3, 1)]]
    assert atlas.zone.tolist() == [[-1, 0, 1, 0, -1], [-1, 0, 0, 0, -1]]


@pytest.mark.parametrize(("first", "last"), [("0101", "0502"), ("0000", "0401"), ("001.01", "005.02")])
def test_the_gms_numbering_works_both_ways(first, last):
    text = MAP.replace("[legend]", f'numbering = "{first}"\n[legend]').replace("[4, 1]", f'"{last}"')
    atlas = parse_map(text, "m").atlas
    assert atlas.place_tiles["Phoenix"] == (4, 1)
    assert atlas.number((4, 1)) == last


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("key.csv", "Hex,Terrain", 'overland import "key.csv"'),
        ("map.toml", "[[places]]\nat = 0804", "in quotes"),
        ("map.toml", "[places]\n[places]", "double brackets: [[places]]"),
    ],
)
def test_a_common_slip_is_told_its_cure(tmp_path, name, text, says):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(OverlandError) as refusal:
        load_map(tmp_path / name)
    assert says in refusal.value.detail
