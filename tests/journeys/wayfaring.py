"""Small maps under every ruleset, and journeys across them."""

from functools import cache

import pytest

from overland import Journey, OverlandError
from overland.costs.world import parse_map

TERRAINS = {
    "wasteland": ("plains", "hills"),
    "hexcrawl": ("grassland", "mountain"),
    "march": ("open", "rough"),
    "fifth-edition": ("normal", "difficult"),
}
LENGTHS = {
    "activity": ("days = 2, off_road = true", "days = 1.5", "days = 5"),
    "pointcrawl": (
        'miles = 20, terrain = "forest"',
        'miles = 30, terrain = "road"',
        'miles = 90, terrain = "plains"',
    ),
    "march": ('km = 23, terrain = "rough"', 'km = 17.5, terrain = "open"', 'km = 80, terrain = "rough"'),
    "wasteland": (
        'segments = ["hills", "plains", "urban"]',
        'segments = ["plains", "swamp"]',
        f"segments = {['hills'] * 7}",
    ),
}
QUIET = {"roll_weather": False, "procedure": False}
TRIP = {"from": "A", "to": "B"}


def tiles_text(ruleset, more="", top=""):
    """A at the west end, Inn half way and B at the east end, with hostile land in between."""
    easy, hard = TERRAINS[ruleset]
    scale = 'scale = "5 km"' if ruleset == "march" else ""
    return f"""format = 1
name = "Test"
ruleset = "{ruleset}"
grid = "{"hex-odd-q" if ruleset == "hexcrawl" else "square"}"
{scale}
{top}
legend = {{ "." = "{easy}", "^" = "{hard}" }}
[layers]
terrain = '''
...^^.....^...
..^^^...^.^...
...^....^.^...
..^^....^^^...
...^^...^.^...
'''
factions = '''
......RRRR....
......RRRR....
......RRRR....
......RRRR....
......RRRR....
'''
[factions.raiders]
symbol = "R"
[[places]]
name = "A"
at = [0, 2]
[[places]]
name = "Inn"
at = [5, 2]
fuel = true
[[places]]
name = "B"
at = [13, 2]
{more}
"""


def links_text(ruleset, more="", first_links=""):
    """From A by Inn to B, or the long way round."""
    first, second, long = LENGTHS[ruleset]
    return f"""format = 1
name = "Test"
ruleset = "{ruleset}"
links = [{first_links}
    {{ from = "A", to = "Inn", {first} }},
    {{ from = "Inn", to = "B", {second} }},
    {{ name = "Long way", from = "A", to = "B", {long} }},
]
[[places]]
name = "A"
position = [0, 0]
[[places]]
name = "Inn"
position = [4, 2]
[[places]]
name = "B"
position = [8, 0]
{more}
"""


@cache
def tiles(ruleset, more=""):
    return parse_map(tiles_text(ruleset, more), "test")


@cache
def links(ruleset, more="", first_links=""):
    return parse_map(links_text(ruleset, more, first_links), "test")


EVERY_MAP = pytest.mark.parametrize(
    ("make", "ruleset"), [*((tiles, name) for name in TERRAINS), *((links, name) for name in LENGTHS)]
)


def start(world, **request):
    return Journey.start(world, {**TRIP, "seed": 1, "routes": 1, **request})


def quiet(world, **request):
    return start(world, **QUIET | request)


def finished(journey):
    journey.advance({"until": "arrival"})
    return journey.view()


def checks(view):
    return [entry.check for entry in view.log if entry.check]


def timed(steps):
    return [(step.to, step.pace, step.link, round(step.start, 6), round(step.end, 6)) for step in steps]


def refused(journey, action, request=None, code="invalid_request"):
    """Why, after making sure that nothing was lost."""
    before = journey.to_json()
    with pytest.raises(OverlandError) as refusal:
        getattr(journey, action)(request)
    assert (refusal.value.code, journey.to_json()) == (code, before), refusal.value.detail
    return refusal.value.detail
