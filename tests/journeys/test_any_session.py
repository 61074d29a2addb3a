"""Whatever a GM does, in whatever order."""

import random
from itertools import pairwise

import pytest

from journeys.wayfaring import EVERY_MAP, finished, start
from overland import Journey, OverlandError, journey_log


def some_action(chance, world):
    ruleset = world.rules.ruleset
    on_foot = [name for name, pace in ruleset.paces.items() if not pace.vehicle]
    return chance.choice(
        [
            *[
                ("advance", {"until": until})
                for until in ("step", "step", "step", "encounter", "camp", "camp")
            ],
            ("advance", {"rolls": [{"dice": [1]}]}),
            ("halt", {"hours": chance.choice([0.25, 1 / 3, 2, 30])}),
            ("halt", {}),
            ("change", {"pace": chance.choice(on_foot)}),
            ("change", {"weather": [chance.choice(list(ruleset.weather))], "rations": 30}),
            (
                "change",
                {"window": {"start": chance.choice(["05:00", "19:30"]), "hours": chance.choice([9, 24])}},
            ),
            ("change", {"scout_tiles": 1}),
            ("change", {"at": "Inn"}),
            ("replan", {}),
            ("replan", {"to": chance.choice(["A", "Inn", "B"])}),
            ("split", {"size": 1}),
        ]
    )


def play(world, seed):
    chance, journey = random.Random(seed), start(world, seed=seed)
    for _ in range(16):
        (action, request), before = some_action(chance, world), journey.to_json()
        try:
            getattr(journey, action)(request)
        except OverlandError:
            assert journey.to_json() == before
            continue
        after = Journey.resume(world, journey.to_json())
        assert after.to_json() == journey.to_json() != before
        journey.undo()
        assert journey.to_json() == before
        journey = after
    journey.change({"pace": next(iter(world.rules.ruleset.paces)), "window": {"start": "06:00", "hours": 12}})
    if not journey.view().arrived:
        assert finished(journey).arrived, journey.view().blocked
    lines = journey.record.lines
    assert all(one.minute <= other.minute for one, other in pairwise(lines))
    assert journey.record.state.at == world.atlas.place_tiles.get(journey.view().to, journey.view().to)
    assert journey_log(journey).count("\n- ") >= len(lines)


@EVERY_MAP
@pytest.mark.parametrize("seed", range(2))
def test_each_action_can_be_undone_and_the_party_still_arrives(make, ruleset, seed):
    play(make(ruleset), seed)
