"""The pointcrawl rules' own figures and examples."""

import pytest
from pytest import approx

from overland.costs.world import load_map
from rules.travelling import answer, fastest, links, no_route


def plains(segments):
    return links("pointcrawl", f'miles = {segments * 6}, terrain = "plains"')


@pytest.mark.parametrize(
    ("terrain", "segments"), [("road", 2), ("plains", 2), ("forest", 3), ("mountains", 4)]
)
def test_twelve_miles_in_segments(terrain, segments):
    route = fastest(links("pointcrawl", f'miles = 12, terrain = "{terrain}"'))
    assert (route.movement.amount, route.movement.unit) == (segments, "segments")


def test_rounding_a_link_up_adds_no_miles():
    route = fastest(links("pointcrawl", 'miles = 12, terrain = "road"', 'miles = 10, terrain = "forest"'))
    assert (route.distance.amount, route.distance.unit) in {(22, "miles"), (5, "segments")}


@pytest.mark.parametrize(
    ("party", "a_day", "die"),
    [
        ({}, 4, 10),
        ({"load": "light"}, 3, 8),
        ({"members": [{"count": 3}, {"speed": 3}]}, 3, 8),
        ({"load": "heavy"}, 2, 6),
        ({"load": "severe"}, 1, 6),
        ({"mount": "horse"}, 8, 12),
        ({"mount": "packhorse"}, 4, 10),
        ({"mount": "packhorse", "load": "heavy"}, 4, 10),
    ],
)
def test_segments_a_day_and_their_die(party, a_day, die):
    route = fastest(plains(a_day), party=party)
    assert (route.totals.days, route.totals.hours) == (1, 12)
    assert route.expected.encounters == approx(a_day / die)


def test_the_third_of_four_segments_starts_at_noon():
    assert [6 + step.start for step in fastest(plains(4)).steps] == [6, 9, 12, 15]


def test_leftover_segments_carry_on_past_a_junction():
    assert fastest(links("pointcrawl", "miles = 18", "miles = 30")).totals.days == 2


def test_foraging_costs_a_segment_a_day_and_saves_the_rations():
    fed, foraging = fastest(plains(12)), fastest(plains(12), pace="forage")
    assert (fed.totals.days, fed.supplies) == (3, {"rations": 12})
    assert (foraging.totals.days, foraging.supplies.get("rations", 0)) == (4, 0)
    assert foraging.expected.encounters == approx(12 / 8)


@pytest.mark.parametrize(("rations", "segments"), [(0, 9), (1, 10), (2, 11), (3, 12)])
def test_each_ration_buys_one_more_segment(rations, segments):
    party = {"size": 1, "rations": rations}
    assert fastest(plains(segments), party=party).totals.days == 3
    assert fastest(plains(segments + 1), party=party).totals.days == 4


def test_a_party_with_one_segment_a_day_cannot_forage():
    assert "too slow" in no_route(plains(2), pace="forage", party={"speed": 1})


def test_hidden_paths_open_only_with_secrets():
    trip = (load_map("old-forest"), "Thistlewick", "Highmarket")
    assert "Green Chapel" not in answer(*trip).model_dump_json()
    assert "The Green Chapel" in [step.to for step in fastest(*trip, secrets=True).steps]
