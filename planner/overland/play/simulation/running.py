"""Trials shared among threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.costs.calendar import DAY, HOUR
from overland.limits import LIMITS, require_within
from overland.play.simulation import kernel, records
from overland.play.simulation.game import DELAY, RATIONS, SHELTERING, Records
from overland.play.simulation.setup import Setup

Progress = Callable[[int, int], None]
"""Told the trials done so far, and how many there are in all."""
_WORK_IN_A_BATCH, _MOST_THREADS, _MOST_TALLIES = 500_000, 8, 50_000_000


class Trips(NamedTuple):
    """One entry for each trial."""

    hours: NDArray[np.float64]
    days: NDArray[np.int64]
    arrived: NDArray[np.bool_]
    tallies: dict[str, NDArray[np.float32]]

    @property
    def arrivals(self) -> NDArray[np.float64]:
        return np.where(self.arrived, self.hours, np.inf)


def work_of(setup: Setup) -> int:
    """About how many steps one trial takes, counting checks and idle days where there are more of those."""
    line = setup.timeline
    return max(1, len(line.moves), line.checks.total(), line.days * len(setup.game.marks))


def require_few_enough(trials: int, setups: list[Setup]) -> None:
    """With no setups, only the count is checked: that can be done before any planning."""
    require_within(
        trials, LIMITS.trials, "trials", "Ask for fewer: 10,000 are right to about one part in 100."
    )
    if setups:
        columns = max(len(setup.columns) for setup in setups)
        most = min(LIMITS.trial_steps // sum(map(work_of, setups)), _MOST_TALLIES // columns)
        require_within(trials, most, "trials of a trip this long", "Ask for fewer.")


def scratch_for(setup: Setup) -> tuple[Records, NDArray[np.float64], NDArray[np.int64]]:
    return np.zeros(1, records.PARTY), np.zeros(len(setup.columns)), np.zeros(len(setup.stamps), np.int64)


def keys_for(seed: int, stream: int) -> tuple[int, int]:
    """The weather's key, which is the same in every stream, and the other dice's."""
    sky, dice = (
        np.random.SeedSequence([seed, part]).generate_state(1, np.uint64) for part in (0, stream + 1)
    )
    return int(sky[0]) >> 11, int(dice[0]) >> 11


def run(
    setup: Setup,
    trials: int,
    seed: int,
    stream: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Trips:
    tallies, ticks = np.empty((len(setup.columns), trials), np.float32), np.empty(trials, np.int64)
    keys, batch = keys_for(seed, stream), max(1, _WORK_IN_A_BATCH // work_of(setup))

    def play(first: int) -> int:
        last = min(first + batch, trials)
        kernel.play_trials(setup.game, keys, first, last, scratch_for(setup), tallies, ticks)
        return last

    with ThreadPoolExecutor(threads or min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        for done in pool.map(play, range(0, trials, batch)):
            if progress:
                progress(done, trials)
    return _read(setup, tallies, ticks)


def _read(setup: Setup, tallies: NDArray[np.float32], ticks: NDArray[np.int64]) -> Trips:
    calendar, per_hour, moves = setup.trip.calendar, setup.ticks_per_hour, bool(setup.timeline.moves)
    day, offset = np.divmod(np.where(ticks < 0, ~ticks, ticks), setup.window + 1)
    minutes = day * DAY + calendar.first_opens - calendar.depart
    hours = (minutes * (per_hour // HOUR) + offset) / per_hour * moves
    days = (day + 1) * moves if calendar.runs else -(-offset // setup.day_ticks)
    tallies[[DELAY, SHELTERING]] /= per_hour
    if not calendar.runs:
        tallies[RATIONS] = days * float(setup.trip.cost_model.rations(None, None))
    return Trips(hours, days, ticks >= 0, dict(zip(setup.columns, tallies, strict=True)))
