import pytest

from importers.files import Result
from overland.errors import OverlandError


def counts_as(name, ruleset, folder=None):
    return Result(f'Hex,Terrain\n0101,"{name}"\n', folder=folder, ruleset=ruleset).file.terrains[name]


@pytest.mark.parametrize(
    ("name", "wasteland", "hexcrawl", "pointcrawl", "march"),
    [
        ("Hills Forest Evergreen", "hills", "forest", "forest", "rough"),
        ("Sandy Desert, Highway", "wasteland", "desert", "plains", "open"),
        ("Sandy Desert, Lake", "wasteland", "desert", "plains", "open"),
        ("Flat Forest Wetlands", "swamp", "wetlands", "forest", "rough"),
        ("Coast/Sea", "impassable", "ocean", "impassable", "impassable"),
        ("Water Kelp Forest", "impassable", "ocean", "impassable", "impassable"),
        ("Sea of Grass", "plains", "grassland", "plains", "open"),
        ("Cliffs/Lake", "hills", "grassland", "plains", "rough"),
        ("SnowyPeaks", "mountains", "mountain", "mountains", "rough"),
        ("Moutains", "mountains", "mountain", "mountains", "rough"),
        ("Ruined City", "urban", "grassland", "plains", "open"),
        ("King's Road", "plains", "grassland", "road", "open"),
    ],
)
def test_guesses(name, wasteland, hexcrawl, pointcrawl, march):
    guesses = [counts_as(name, ruleset) for ruleset in ("wasteland", "hexcrawl", "pointcrawl", "march")]
    assert guesses == [wasteland, hexcrawl, pointcrawl, march]


def test_guesses_use_a_house_rulesets_own_terrains(tmp_path):
    house = 'format = 1\nextends = "hexcrawl"\n[terrain.foothills]\nlike = "forest"\n'
    (tmp_path / "house.toml").write_text(house, encoding="utf-8")
    assert counts_as("Rolling Hills", "house.toml", tmp_path) == "foothills"


def test_an_upload_cannot_name_a_ruleset_file(tmp_path):
    (tmp_path / "house.toml").write_text('format = 1\nextends = "hexcrawl"\n', encoding="utf-8")
    with pytest.raises(OverlandError, match="no bundled ruleset"):
        counts_as("Hills", str(tmp_path / "house.toml"))


def test_a_ruleset_with_all_the_files_terrains_is_preferred():
    assert Result("Hex,Terrain\n0101,woods\n0102,urban\n0103,swamp\n").file.ruleset == "wasteland"


@pytest.mark.parametrize(
    ("terrain", "cause"), [({"Fenn": "forest"}, "Did you mean Fen"), ({"Fen": "bog"}, '"bog"')]
)
def test_a_mistyped_correction_is_refused(terrain, cause):
    with pytest.raises(OverlandError, match=cause):
        Result("Hex,Terrain\n0101,Fen\n", terrain=terrain)


@pytest.mark.parametrize(
    ("name", "counts_as"),
    [
        *[("Forrest", "forest"), ("Dessert", "desert"), ("Mountian", "mountain")],
        *[("Fort", None), ("Glass", None), ("Watermill", None), ("Marshal's keep", None)],
    ],
)
def test_a_slip_of_the_pen_is_not_another_word(name, counts_as):
    row = Result(f"Hex,Terrain\n0101,{name}\n").imported.terrains[0]
    assert (row.counts_as, row.how) == ((counts_as, "guessed") if counts_as else ("grassland", "assumed"))
