"""A route played many times over, with its trials shared among threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.costs.days.calendar import DAY
from overland.errors import located
from overland.limits import LIMITS, require_within
from overland.search.arrays import Longs
from overland.travel.engine import state
from overland.travel.engine.advancing import play
from overland.travel.engine.state import Records
from overland.travel.rule_tables import SIDES
from overland.travel.stage import Dice, Stage
from overland.travel.timeline import Timeline

Progress = Callable[[int, int], None]
"""Told the trials done so far, and how many there are in all."""
_WORK_IN_A_BATCH, _MOST_THREADS, _MOST_TALLIES = 500_000, 8, 50_000_000
_PATIENCE, _SPARE_DAYS = 10, 60
"""A party gives up after this many times the planned days, and this many more."""
_OVER_KINDS = ("encounters", "hostile", "risk", "fights", "discoveries_found", "discoveries_missed")
_QUICK_TRIALS = 400


class Trips(NamedTuple):
    """One entry for each trial."""

    hours: NDArray[np.float64]
    days: NDArray[np.int64]
    arrived: NDArray[np.bool_]
    tallies: dict[str, NDArray[np.float32]]

    @property
    def arrivals(self) -> NDArray[np.float64]:
        return np.where(self.arrived, self.hours, np.inf)


class Played:
    """A route, with the dice that it is played with."""

    def __init__(
        self, timeline: Timeline, dice: Dice, stage: Stage | None = None, steps: Records | None = None
    ) -> None:
        """A `stage` other than the route's own comes with the route's `steps` in its terms."""
        self.timeline, self.trip = timeline, timeline.trip
        self.stage = stage = stage or Stage(self.trip, dice)
        self.game = stage.game(timeline.steps if steps is None else steps)
        days = timeline.days * _PATIENCE + _SPARE_DAYS + stage.calendar.windows_until_steady
        self.game.terms["horizon"] = stage.depart + min(days, 2 * LIMITS.trip_days) * DAY * stage.minute
        self.columns = [name for name in stage.tables.columns if self._can_count(name)]
        self.work = max(1, len(timeline.steps), timeline.checks.total(), timeline.days * len(stage.marks))
        """About how many beats one trial takes."""

    def _can_count(self, column: str) -> bool:
        return column in self.stage.columns or not column.startswith((*SIDES, "event."))

    def run(self, trials: int, threads: int | None = None, progress: Progress | None = None) -> Trips:
        """No trial depends on another, so any number of threads gives the same trips."""
        game, batch = self.game, max(1, _WORK_IN_A_BATCH // self.work)
        columns = np.array([*map(self.stage.tables.columns.index, self.columns)], np.int64)
        tallies, ends = np.empty((len(columns), trials), np.float32), np.empty((3, trials), np.int64)

        def play_batch(first: int) -> int:
            own = game._replace(party=game.party.copy(), tally=game.tally.copy(), stamps=game.stamps.copy())
            play(own, first, last := min(first + batch, trials), columns, tallies, ends)
            return last

        with ThreadPoolExecutor(threads or min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            for done in (pool.map if trials > batch else map)(play_batch, range(0, trials, batch)):
                if progress:
                    progress(done, trials)
        return self.ended(tallies, ends)

    def ended(self, tallies: NDArray[np.float32], ends: Longs) -> Trips:
        stage, calendar, (status, now, day) = self.stage, self.trip.calendar, ends
        ticks = (now - stage.depart) * bool(len(self.game.steps))
        days = (day + 1) * (ticks > 0) if calendar.runs else -(-ticks // (calendar.length * stage.minute))
        tallies[[state.DELAY, state.SHELTERING]] /= stage.hour
        if not calendar.runs:
            for name, use in self.trip.profile.stores.usual.items():
                tallies[self.columns.index(f"supply.{name}")] = days * float(use)
        return Trips(ticks / stage.hour, days, status == state.DONE, self._totalled(tallies))

    def _totalled(self, rows: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """The engine counts each kind, and the sums over kinds are made here."""
        tallies = {name: row for name, row in zip(self.columns, rows, strict=True) if self._can_count(name)}
        totals = {name: np.zeros(rows.shape[1], np.float32) for name in _OVER_KINDS}
        totals["fights"] -= tallies["avoided"]
        rations = [tallies[f"supply.{name}"] for name in self.trip.ruleset.supplies.rations]
        tallies["rations"] = np.maximum.reduce([np.zeros_like(rows[0]), *rations])
        for name, kind in self.trip.world.rules.kinds.items():
            if f"aware.{name}" in tallies:
                aware, unaware = (tallies.pop(f"{side}.{name}") for side in SIDES)
                both = tallies[f"kind.{name}"] = aware + unaware
                counts = (
                    kind.encounter,
                    kind.hostile,
                    kind.hostile,
                    kind.hostile and kind.fought,
                    *[kind.discovery] * 2,
                )
                for total, counted, part in zip(
                    totals.values(), counts, (both, both, unaware, both, aware, unaware), strict=True
                ):
                    total += part if counted else 0
        return totals | tallies


@located("trials")
def require_few_enough(count: int, routes: list[Played]) -> None:
    """With no routes, only the count is checked: that can be done before any planning."""
    require_within(
        count, LIMITS.trials, "trials", "Ask for fewer: 10,000 are right to about one part in 100."
    )
    if routes:
        columns = max(len(route.columns) for route in routes)
        most = min(LIMITS.trial_steps // sum(route.work for route in routes), _MOST_TALLIES // columns)
        require_within(count, most, "trials of a trip this long", "Ask for fewer.")


def arrivals(
    timeline: Timeline, trials: int, seed: int, roll_weather: bool, stream: int = 0
) -> NDArray[np.float64]:
    """Hours from departure in each trial, or infinity. Calls with one seed share their weather."""
    route = Played(timeline, Dice(seed, roll_weather, True, stream))
    require_few_enough(trials, [route])
    return route.run(trials).arrivals


def days_lost(timeline: Timeline) -> float:
    """An estimate, to a tenth, of the days of march that getting lost adds. It is the same every time."""
    trip = timeline.trip
    events = trip.ruleset.procedure.events
    losing = [f"event.{name}" for name, it in events.items() if it.days or it.then == "waste_step"]
    if not (losing and trip.calendar.runs) or (route := Played(timeline, Dice(0))).stage.columns.isdisjoint(
        losing
    ):
        return 0.0
    trips = route.run(_QUICK_TRIALS, threads=1)
    is_lost = np.any([trips.tallies[name] for name in losing if name in trips.tallies], axis=0)
    return round(float(np.mean((trips.days - timeline.days).clip(0) * is_lost)), 1)
