"""A long list of paths played in batches, which share one game and one ledger."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from overland.costs.trip import Trip
from overland.search.arrays import Longs, scratch
from overland.travel.engine import state
from overland.travel.ledger import Ledger
from overland.travel.stage import played_into
from overland.travel.timeline import Timeline, engine_steps, play, stage_of

_LINES = 80_000
"""The room in a batch's log."""
_STEPS = _LINES // 5


def play_all(trip: Trip, paths: Sequence[Longs]) -> Iterator[Timeline]:
    """What `play` gives for each."""
    done, most = 0, max(1, _STEPS // max(map(len, paths), default=1))
    while done < len(paths):
        # A log that outgrows the room is made by itself.
        timelines = _batch(trip, paths[done : done + most]) or [play(trip, paths[done])]
        done += len(timelines)
        yield from timelines


def _batch(trip: Trip, paths: Sequence[Longs]) -> list[Timeline]:
    """As many of them as the log has room for."""
    stage, firsts = stage_of(trip), [0, *accumulate(map(len, paths))]
    if trip.has_stops:
        steps = np.concatenate([engine_steps(trip, path) for path in paths])
    else:
        steps = engine_steps(trip, np.concatenate(paths))
        steps["ends_leg"][np.array(firsts[1:]) - 1] = True
    game, log = stage.game(steps), scratch("batch_log", _LINES, state.ENTRY)
    stamps, used, ends, timelines = game.stamps.copy(), 0, [], []
    for first, last in pairwise(firsts):
        game.stamps[:], own = stamps, steps[first:last]
        used += played_into(game._replace(steps=own, log=log[used:]))
        if used >= _LINES:
            break
        ends.append(used)
        timelines.append(Timeline(trip, stage, own, game))
    if timelines:
        ledger = Ledger(trip, stage, log[: ends[-1]], ends, steps["leg"][: firsts[len(ends)]])
        for row, timeline in enumerate(timelines):
            timeline.ledger, timeline.row = ledger, row
    return timelines
