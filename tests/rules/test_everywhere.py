"""Every ruleset on every kind of map, and on its own example."""

import pytest
from pytest import approx

from overland.costs.world import load_map
from overland.present.checking.check import check
from overland.rules.loading import load_ruleset
from overland_data import MAPS, RULESETS, bundled
from rules.travelling import answer, entries, fastest, links, tiles

# A day's march over each ruleset's first terrain: its tiles, its miles, and its unit of movement.
A_DAY = {
    "wasteland": (4, 48, "hours"),
    "activity": (3, 24, "days"),
    "pointcrawl": (4, 24, "segments"),
    "hexcrawl": (4, 24, "movement points"),
    "march": (6, 18.64, "km"),
    "fifth-edition": (4, 24, "miles"),
    "fifth-edition-2024": (4, 24, "miles"),
    "basic-fantasy": (4, 24, "miles"),
}
EXAMPLES = {
    "arizona": ("Enclave Sentius", "Phoenix"),
    "three-roads": ("Enclave Sentius", "Phoenix"),
    "old-forest": ("Thistlewick", "Highmarket"),
    "crown-coast": ("Fernwatch", "Crownspire"),
    "exclusion-zone": ("Checkpoint", "The Array"),
    "border-march": ("Westwatch", "Dunmarrow Keep"),
    "salt-road": ("Marrakand", "Tessaly Gate"),
    "three-keeps": ("Morgan Ford", "Eastkeep"),
    "hollow-vale": ("Thornby", "The Pale Abbey"),
    "amber-sound": ("Westhaven", "Highmill"),
    "winter-pass": ("Eastmarch", "Highhold"),
}


# Cairn's penalties are paid once for each path, so two days of it do not cut into tiles.
@pytest.mark.parametrize("name", [name for name in bundled(RULESETS) if name != "cairn"])
def test_two_days_are_the_same_on_tiles_hexes_and_links(name):
    ruleset, (count, miles, unit) = load_ruleset(name).ruleset, A_DAY[name]
    terrain = next(iter(ruleset.terrain))
    line = [terrain] * (2 * count + 1)
    worlds = [
        *(tiles(name, " ".join(line), grid=grid) for grid in ("square", "hex-odd-r", "hex-even-r")),
        *(tiles(name, *line, grid=grid) for grid in ("hex-odd-q", "hex-even-q")),
        links(name, f"segments = {line[1:]}"),
        links(name, "days = 2"),
    ]
    routes = [fastest(world) for world in worlds]
    for length in (f"miles = {miles * 1.996:.2f}", f"km = {miles * 1.996 * 1.609344:.2f}"):
        assert fastest(links(name, length)).totals.hours == pytest.approx(routes[0].totals.hours, rel=0.005)
    assert {(route.totals.hours, route.movement.unit) for route in routes} == {
        (24 + ruleset.schedule.hours, unit)
    }
    assert [route.totals.risk for route in routes] == approx([routes[0].totals.risk] * len(routes))
    assert routes[0].totals.risk > 0


def test_every_ruleset_has_an_example_map():
    assert {load_map(name).rules.id for name in bundled(MAPS)} == set(bundled(RULESETS))


@pytest.mark.parametrize("name", bundled(MAPS))
def test_an_example_map_offers_a_real_choice(name):
    world = load_map(name)
    walking = [key for key, pace in world.rules.ruleset.paces.items() if not pace.vehicle]
    reply = answer(world, *EXAMPLES[name], pace=walking)
    assert (reply.unavailable, check(world).faults) == ([], [])
    assert sum(not route.dominated for route in reply.routes) >= 2
    assert set(reply.objectives) <= set(world.rules.ruleset.objectives)
    assert all(EXAMPLES[name][1] in entries(route)[-1].text for route in reply.routes)


def test_arizonas_three_roads():
    world = load_map("arizona")
    routes = {route.name: route for route in answer(world, *EXAMPLES["arizona"]).routes}
    named = [routes[name] for name in ("Congress", "Highway 60", "Interstate 10")]
    assert [route.totals.days for route in named] == [6, 8, 7]
    assert named[0].totals.risk > named[1].totals.risk > named[2].totals.risk
    assert named[0].expected.hostile > named[1].expected.hostile > named[2].expected.hostile
    assert fastest(world, *EXAMPLES["arizona"], secrets=True).totals.hours < named[0].totals.hours
