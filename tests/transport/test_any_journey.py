"""Whatever the GM does on a journey with several transports, it is done or refused, and can be stored."""

import random
from contextlib import suppress

import pytest

from overland import Journey, OverlandError
from overland.play.journeys.record import JourneyRecord
from overland.players.journey import players_journey
from transport.harbours import archipelago


def act(journey, world, dice):
    transport, pace = (dice.choice(list(it)) for it in (world.rules.transport, world.rules.ruleset.paces))
    place = dice.choice("ABPQRS")
    name, request = dice.choice(
        [
            *[("advance", {"until": until}) for until in ("step", "step", "step", "camp", "camp")],
            ("halt", {"hours": 2}),
            ("halt", {}),
            ("change", {"transport": transport}),
            ("change", {"pace": pace}),
            ("change", {"at": place}),
            ("change", {"window": {"hours": 10, "start": "05:00"}}),
            ("change", {"vehicle": {"tank": 5}}),
            ("replan", {"to": place}),
            ("replan", {"transport": [transport, "foot"]}),
            ("split", {"size": 1}),
            ("undo", {}),
        ]
    )
    with suppress(OverlandError):
        getattr(journey, name)(request)


def play_about(ruleset, seed):
    (world, request), dice = archipelago(ruleset, seed), random.Random(seed)
    try:
        journey = Journey.start(world, {**request, "seed": seed})
    except OverlandError:
        return 0
    for _ in range(14):
        act(journey, world, dice)
        view = journey.view()
        assert "no longer fits" not in (view.blocked or ""), view.blocked
        minutes = [line.minute for line in journey.record.lines]
        assert minutes == sorted(minutes)
        assert view.transport not in [it.transport for it in view.parked]
    stored = JourneyRecord.model_validate_json(journey.record.model_dump_json())
    assert Journey(world, stored).view() == view
    assert players_journey(world, stored).transport == view.transport
    return 1


@pytest.mark.parametrize(("ruleset", "seeds"), [("fifth-edition", 3), ("march", 2), ("wasteland", 1)])
def test_any_run_of_actions_leaves_a_journey_that_can_go_on(ruleset, seeds):
    assert sum(play_about(ruleset, seed) for seed in range(seeds)) >= 1
