import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from overland.maps.schema import MapFile
from overland.maps.writing import map_text
from overland_data import MAPS, bundled


def read(text):
    return MapFile.model_validate(tomllib.loads(text))


@pytest.mark.parametrize("id", bundled(MAPS))
def test_a_bundled_map_survives_writing(id):
    file = read(bundled(MAPS)[id].read_text(encoding="utf-8"))
    assert read(map_text(file)) == file


@pytest.mark.usefixtures("same_examples")
@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=12), st.sampled_from("'\"\\#=é山"))
def test_any_text_survives_writing(text, symbol):
    name = f"a{text}\x1b\x7fz"
    file = MapFile.model_validate(
        {
            "format": 1,
            "name": name,
            "grid": "square",
            "legend": {symbol: name},
            "terrains": {name: "plains"},
            "layers": {"terrain": f"{symbol * 4}\n" * 2},
            "factions": {name: {}},
            "places": [{"name": name, "position": [0.5, -2], "note": text}],
            "rules": {"about": name, "settings": {"ford_hours": 8}, "modifiers": {"dc": [{"name": name}]}},
        }
    )
    assert read(map_text(file)) == file


def test_defaults_are_left_out():
    file = MapFile.model_validate({"format": 1, "name": "M", "places": [{"name": "A", "fuel": False}]})
    assert map_text(file) == 'format = 1\nname = "M"\nruleset = "wasteland"\n\n[[places]]\nname = "A"\n'
