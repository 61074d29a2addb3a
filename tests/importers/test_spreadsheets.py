import pytest

from importers.files import Result, ods, ods_cell, xlsx
from overland.errors import OverlandError
from overland.maps.geometry import distance

GROUND = [["Plains", "Forest", "Forest"], ["Plains", "Marécage", "Hills"], ["Sea", "Plains", "Hills"]]
MATRIX = "".join(",".join(row) + "\n" for row in GROUND)
KEY = """Hex,Terrain,Settlement,Description
0101,"Sandy Desert, Highway",Saltgate,"Wells, and a toll"
0102,Sandy Desert,,A dry gulch
0201,Arcane Sink,Camp,
0302,Rocky Hills,Camp,
0302,,Camp,Abandoned
"""
LINKS = "From,To,Distance (miles),Terrain\nAsh,Birch,12.5,Forest\nBirch,Côte,30,Old road\n"
SAVED_AS = {
    "semicolons": lambda text: text.replace(",", ";").replace("; ", ", ").replace("12.5", "12,5"),
    "tabs": lambda text: text.replace(",", "\t").replace("\t ", ", "),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "title": lambda text: "The Western Reach,,\nDrawn for session 3\n\n" + text,
    "empty rows": lambda text: "\n" + text.replace("\n", "\n,,\n"),
    "spaces": lambda text: text.replace(",", " , ").replace(" ,  ", ", ").replace('" ,', '",'),
    "stated separator": lambda text: "sep=,\n" + text,
    "empty first column": lambda text: "".join(f",{line}\n" for line in text.splitlines()),
}


@pytest.mark.parametrize("clean", [MATRIX, KEY, LINKS], ids=["matrix", "key", "links"])
@pytest.mark.parametrize("saved", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_map(clean, saved):
    assert Result(SAVED_AS[saved](clean)).imported.text == Result(clean).imported.text


def test_matrix_keeps_names_and_merges_their_spellings():
    result = Result(MATRIX + "plains ,FOREST,marecage\n")
    assert result.terrain == [*GROUND, ["Plains", "Forest", "Marécage"]]
    assert (result.file.grid, result.file.terrains["Forest"], result.file.terrains["Sea"]) == (
        "square",
        "woods",
        "impassable",
    )


@pytest.mark.parametrize(
    ("top", "sides", "numbering"),
    [
        (",1,2,3", ["1,", "2,", "3,"], "0101"),
        ("y/x,0,1,2", ["0,", "1,", "2,"], "0000"),
        (",A,B,C", ["1,", "2,", "3,"], "0101"),
        ("5,6,7", ["", "", ""], "0505"),
        ("", ["1,", "2,", "3,"], "0101"),
    ],
)
def test_numbers_along_the_edges_are_the_numbering(top, sides, numbering):
    result = Result("\n".join([top, *map(str.__add__, sides, MATRIX.splitlines())]))
    assert (result.terrain, result.file.numbering) == (GROUND, numbering)


def test_codes_are_tiles_and_are_left_to_fill_in():
    result = Result("1,2,3\n2,2,1\n3,1,1\n")
    assert result.terrain == [["1", "2", "3"], ["2", "2", "1"], ["3", "1", "1"]]
    assert set(result.file.terrains.values()) == {""}
    assert "fill in 3 legend entries" in result.notes("left_out", "terrain")
    filled = Result("1,2,3\n2,2,1\n3,1,1\n", terrain={"2": "Woods", "*": "plains"})
    assert filled.file.terrains == {"1": "plains", "2": "woods", "3": "plains"}


def test_an_island_keeps_its_narrow_rows():
    result = Result(",,Forest,,\nSand,Forest,Hills,Sand,Sand\n,,Swamp,,\n")
    assert [row[2] for row in result.terrain] == ["Forest", "Hills", "Swamp"]
    assert result.atlas.counts_as(result.terrain[0][0]) == "impassable"


def test_workbook_of_layers_and_lists():
    result = Result(
        xlsx(
            Notes=[["Remember the dragon"]],
            Map=[["The Reach"], ["p", "F", "F"], ["p", "p", "f"]],
            Legend=[["p", "Prairie"], ["F", "Dark Wood"], ["f", "Fen"]],
            Roads=[["The Reach"], [None, None, None], [None, "x", "x"]],
            Factions=[[None, None, None], [None, "Raiders", "raiders"]],
            Places=[
                ["Name", "X", "Y", "Fuel"],
                ["Vault", 0, 0, None],
                ["Depot", 2, 1, "Yes"],
                ["Moon", 9, 9],
            ],
            Tunnels=[["From", "To", "Segments"], ["vault", "Depot", "Fen, Prairie"]],
        ),
        "reach.xlsx",
    )
    assert result.terrain == [["Prairie", "Dark Wood", "Dark Wood"], ["Prairie", "Prairie", "Fen"]]
    assert result.atlas.roads.tolist() == [[False] * 3, [False, True, True]]
    assert result.atlas.faction.tolist() == [[-1, 0, 0], [-1, -1, -1]]
    assert result.atlas.place_tiles == {"Vault": (0, 0), "Depot": (2, 1)}
    assert result.atlas.places["Depot"].fuel
    assert (result.file.links[0].origin, result.file.links[0].segments) == ("Vault", ["Fen", "Prairie"])
    assert "Moon at 9, 9" in result.notes("left_out") and "Notes" in result.notes("left_out", "layer")


def test_ods_with_repeated_cells_and_an_empty_remainder():
    sheet = ods(
        (2, ods_cell("Forest", 2) + ods_cell("Hills") + ods_cell("", 1021)), (1048574, ods_cell("", 1024))
    )
    assert Result(sheet, "map.ods").terrain == [["Forest", "Forest", "Hills"]] * 2


def test_hex_key():
    result = Result(KEY + ",,Coverage:,60%\n")
    assert result.terrain == [
        ["Sandy Desert, Highway", "Arcane Sink", "Unmapped"],
        ["Sandy Desert", "Unmapped", "Rocky Hills"],
    ]
    assert (result.file.grid, result.file.numbering) == ("hex-odd-q", "0101")
    assert result.atlas.roads.tolist() == [[True, False, False], [False] * 3]
    assert result.atlas.place_tiles == {"Saltgate": (0, 0), "Camp": (1, 0), "Camp (0302)": (2, 1)}
    assert result.atlas.places["Camp (0302)"].note == "Abandoned"
    assert "Arcane Sink" in result.notes("assumed", "terrain")
    assert "row 7" in result.notes("left_out") and "0102" in result.notes("left_out", "features")
    assert Result(KEY, features=True).atlas.place("Hex 0102").note == "A dry gulch"


@pytest.mark.parametrize(
    "key",
    [
        "HEX #,TERRAIN\n0109,Fen\n0110,Moor\n0209,Fen\n0210,Wood\n",
        "Hex Key,Biome\n109,Fen\n110,Moor\n209,Fen\n210,Wood\n",
        "Hex,Terrain\n1.09,Fen\n1.1,Moor\n2.09,Fen\n2.1,Wood\n",
        "Terrain,Row,Col\nFen,9,1\nMoor,10,1\nFen,9,2\nWood,10,2\n",
        "0109,Fen\n0110,Moor\n0209,Fen\n0210,Wood\n",
        "01,09,,0109,Fen\n01,10,,0110,Moor\n02,09,,0209,Fen\n02,10,,0210,Wood\n",
        "1,9,Fen\n1,10,Moor\n2,9,Fen\n2,10,Wood\n",
        "Feld,Art\n0109,Fen\n0110,Moor\n0209,Fen\n0210,Wood\n",
    ],
)
def test_hex_keys_under_any_header_or_none(key):
    result = Result(key)
    assert result.terrain == [["Fen", "Fen"], ["Moor", "Wood"]]
    assert result.atlas.tile("0210") == (1, 1)


def test_columns_can_be_chosen():
    key = "Hex,Terrain,Winter,Who\n0101,Lake,Ice,Ann\n0102,Lake,Ice,\n"
    result = Result(key, column={"terrain": "winter", "name": "D"})
    assert (result.terrain, list(result.atlas.places)) == ([["Ice"], ["Ice"]], ["Ann"])


def test_links():
    file = Result(LINKS).file
    assert [(link.origin, link.to, link.miles, link.road) for link in file.links] == [
        ("Ash", "Birch", 12.5, False),
        ("Birch", "Côte", 30, True),
    ]
    assert (file.grid, file.terrains) == (None, {"Forest": "forest", "Old road": "road"})


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("City A,City B,Distance (pixels),Distance (km)\nA,B,138,20\n", {"km": 20}),
        ("Source,Target,Time\nA,B,3 days\n", {"days": 3}),
        ("From;To;Km\nA;B;1.250\nB;C;2,5\n", {"km": 1250}),
        ("From,To,Hours\nA,B,4\n", {"days": 0.5}),
        ("From,To,Segments,Terrain\nA,B,2,Fen\n", {"segments": ["Fen", "Fen"]}),
        ("A,B,7\nB,C,8\n", {"miles": 7}),
        (",A,B,C\nA,0,7,\nB,7,0,2\nC,,2,0\n", {"miles": 7}),
    ],
)
def test_lengths(text, length):
    assert Result(text).file.links[0].model_dump(exclude_defaults=True) == {"from": "A", "to": "B", **length}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('From,To,Miles\nA,B,"1,250"\n', "row 2.*1250 or 1.250"),
        ("From,To,Miles\nA,B,far\n", 'row 2: "far" should be a number'),
        ("From,To,Miles\nA,B,0\n", "row 2: miles"),
        ("From,To,Miles,One way\nA,B,3,perhaps\n", "should be yes or no"),
        ("Item,Price,Seller\nRope,cheap,Ann\nLamp,dear,Bob\n", "not a map"),
        ('Hex,Terrain\n0101,"Fen\n0102,Fen\n', "never closed"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(OverlandError, match=cause):
        Result(text)


def test_other_encodings_are_named_not_guessed():
    with pytest.raises(OverlandError, match=r"line 2.*--encoding cp1252"):
        Result(MATRIX.encode("cp1252"))
    assert Result(MATRIX.encode("cp1252"), encoding="cp1252").terrain == GROUND
    assert Result(MATRIX.encode("utf-16"), encoding="utf-16").terrain == GROUND


def test_authors_are_not_taken_for_terrain():
    rows = ["0101,,,1366554160,Ann Lee", "0102,,Tor,1366554191,Bo Hill"]
    rows += [f"01{row:02},,,1366554200,Cy Drew" for row in range(3, 9)]
    result = Result("\n".join(rows))
    assert (result.file.terrains, result.atlas.place_tiles) == ({"No terrain": ""}, {"Tor": (0, 1)})


@pytest.mark.parametrize(
    "places",
    [
        [["Name", "x", "y"], ["Ash", 1, 1], ["Tor", 3, 2]],
        [["Name", "Row", "Column"], ["Ash", 0, 0], ["Tor", 1, 2]],
        [["Ash", 0, 0], ["Tor", 2, 1]],
        [["Ash", "0101"], ["Tor", "0302"]],
        [["Ash"], [None, None, "Tor"]],
    ],
)
def test_ways_of_listing_places(places):
    result = Result(xlsx(Terrain=[["Fen"] * 3] * 2, Places=places), "book.xlsx")
    assert result.atlas.place_tiles == {"Ash": (0, 0), "Tor": (2, 1)}


@pytest.mark.parametrize("q", [0, 1])
def test_axial_hexes_keep_their_neighbours(q):
    ring = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]
    rows = [f"{q + dq},{dr},Fen,Ring {n}" for n, (dq, dr) in enumerate(ring)]
    result = Result("\n".join(["q,r,terrain,name", f"{q},0,Fen,Middle", *rows]))
    middle, tiles = result.atlas.place_tiles["Middle"], result.atlas.place_tiles.values()
    assert sorted(distance(result.file.grid, *middle, tile) for tile in tiles) == [0, 1, 1, 1, 1, 1, 1]


def test_a_link_listed_from_both_ends_is_one():
    result = Result("From,To,Miles\nA,B,12\nB,A,12\nB,A,15\n")
    assert [link.miles for link in result.file.links] == [12, 15]
    assert "row 3" in result.notes("left_out")


def test_holes_are_open_only_where_they_would_cut_the_map():
    cut, whole = "Hex,Terrain\n0101,Fen\n0103,Fen\n", "Hex,Terrain\n0101,Fen\n0102,Fen\n0201,Fen\n"
    assert [Result(key).file.terrains["Unmapped"] for key in (cut, whole)] == ["grassland", "impassable"]
    assert "open ground" in Result(cut).notes("assumed", "terrain")


def test_a_keyed_hex_without_terrain_counts_as_the_commonest_land():
    result = Result("Hex,Terrain,Name\n0101,Sea,\n0102,Sea,\n0103,Dunes,Well\n0104,,\n0105,,Tower\n")
    assert [result.atlas.counts_as(row[0]) for row in result.terrain] == ["ocean"] * 2 + ["desert"] * 3


def test_a_markdown_table():
    result = Result("| Hex | Terrain |\n|:--|---|\n| 0101 | Fen |\n| 0102 | Hills |\n", "key.md")
    assert result.terrain == [["Fen"], ["Hills"]] and not result.notes("left_out")


def test_full_width_digits():
    assert Result("From,To,Miles\nAsh,Tor,\uff11\uff12\uff0e\uff15\n").file.links[0].miles == 12.5
