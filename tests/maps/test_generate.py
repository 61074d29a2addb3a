from typing import get_args

import numpy as np
import pytest

from overland.costs.new_map import setting_of
from overland.costs.world import parse_map
from overland.errors import OverlandError
from overland.maps.generate import Setting, blank_map, generate_map
from overland.maps.schema import Grid
from overland.maps.writing import map_text
from overland.present.checking.check import check
from overland.rules.loading import load_ruleset
from overland_data import RULESETS, bundled


def loaded(file):
    return parse_map(map_text(file), "made")


def test_the_default_setting_is_that_of_the_default_ruleset():
    assert Setting() == setting_of(load_ruleset(Setting().ruleset))


def test_a_seed_always_gives_the_same_map_and_another_seed_another():
    assert generate_map(40, 30, 5) == generate_map(40, 30, 5)
    assert generate_map(40, 30, 5).layers.terrain != generate_map(40, 30, 6).layers.terrain


@pytest.mark.parametrize("seed", range(3))
def test_a_wasteland_has_bridges_factions_and_fuel(seed):
    world = loaded(generate_map(175, 100, seed))
    atlas = world.atlas
    assert (atlas.width, atlas.height) == (175, 100)
    assert 36 <= sum(place.fuel for place in atlas.file.places) <= 44
    rivers = atlas.on_paths("river")
    assert 0 < (rivers & atlas.on_paths("road")).sum() < rivers.sum() / 10
    assert 0.1 < (atlas.faction >= 0).mean() < 0.2
    assert set(world.rules.terrain) <= set(atlas.terrain_names)
    stranded = " ".join(check(world).warnings)
    assert not [place.name for place in atlas.file.places if place.fuel and place.name in stranded]


@pytest.mark.parametrize("grid", get_args(Grid))
@pytest.mark.parametrize("ruleset", bundled(RULESETS))
def test_every_place_can_be_walked_to_under_any_ruleset(ruleset, grid):
    found = check(loaded(generate_map(30, 20, 1, grid=grid, setting=setting_of(load_ruleset(ruleset)))))
    assert (found.ruleset, found.grid) == (ruleset, grid)
    assert found.places >= 4
    assert not [warning for warning in found.warnings if "by vehicle" not in warning]


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (2, 2), (300, 1), (3, 120)])
def test_odd_sizes(size):
    atlas = loaded(generate_map(*size, 2)).atlas
    assert (atlas.width, atlas.height) == size


@pytest.mark.parametrize("ruleset", bundled(RULESETS))
def test_a_blank_map_has_one_terrain_and_the_rest_in_its_legend(ruleset):
    world = loaded(blank_map(6, 4, setting=setting_of(load_ruleset(ruleset))))
    assert world.atlas.terrain_names == [*world.rules.terrain, "impassable"]
    assert np.array_equal(world.atlas.terrain, np.zeros((4, 6)))


@pytest.mark.parametrize(
    ("arguments", "code"),
    [((0, 5, 1), "invalid_request"), ((5, 5, -1), "invalid_request"), ((1001, 1000, 1), "too_large")],
)
def test_refusals(arguments, code):
    with pytest.raises(OverlandError) as refusal:
        generate_map(*arguments)
    assert refusal.value.code == code
