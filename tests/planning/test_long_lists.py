"""A long list of routes is played and summed in batches, which must change no figure."""

import random

import pytest

from overland import OverlandError, load_map, plan
from overland.routes import choosing, party_routes
from overland.routes.candidates import Candidate, dominated
from overland.travel import batches
from simulation.playing import PHOENIX
from simulation.test_agreement import EVERY, country, odd_trip


def routes_of(world, request):
    try:
        return [route.model_dump() for route in plan(world, request).routes]
    except OverlandError as error:
        return error.detail


def one_by_one(world, request, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(choosing, "played_together", lambda trip, paths: [Candidate(trip, it) for it in paths])
        patch.setattr(party_routes, "_carried_over", lambda *_: {})
        return routes_of(world, request)


@pytest.mark.parametrize("name", EVERY)
def test_a_batch_gives_what_each_route_gives_alone(name, monkeypatch):
    dice = random.Random(name)
    world, planned = country(name, dice), 0
    for _ in range(5):
        request = odd_trip(world, dice).model_dump(exclude_defaults=True) | {
            "routes": "all",
            "tolerance": 0.1,
        }
        together = routes_of(world, request)
        assert together == one_by_one(world, request, monkeypatch)
        planned += isinstance(together, list)
    assert planned


@pytest.mark.parametrize("lines", [20, 500, batches._LINES])
def test_the_room_in_the_log_changes_nothing(lines, monkeypatch):
    world = load_map("arizona")
    request = PHOENIX | {"routes": "all", "pace": ["low", "high"], "clock": False, "steps": False}
    monkeypatch.setattr(batches, "_LINES", lines)
    together = routes_of(world, request)
    assert len(together) > 10
    assert together == one_by_one(world, request, monkeypatch)


def test_a_route_is_dominated_if_another_beats_it_or_an_earlier_one_equals_it():
    dice, candidates = random.Random(0), [Candidate(None, None) for _ in range(600)]
    for candidate in candidates:
        costs = [dice.randrange(7) for _ in range(3)]
        candidate.point = (*costs, dice.randrange(3) - sum(costs))
    assert dominated(candidates) == [
        any(
            it.dominates(own) and (it.point != own.point or other < row)
            for other, it in enumerate(candidates)
        )
        for row, own in enumerate(candidates)
    ]
