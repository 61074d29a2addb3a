"""Journeys that release 1.0 stored. It kept the last step's end, and played from there each time."""

import hashlib
from itertools import pairwise

from overland.costs.days.calendar import DAY, HOUR, Calendar
from overland.play.journeys.chart import Chart
from overland.play.journeys.record import JourneyRecord, Pause, State


def weather_face(seed: int, day: int, part: int, sides: int) -> int:
    """From 0. Such a journey keeps the weather that its sheet was printed with."""
    key = repr((seed, "weather", day, part, 0)).encode()
    return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest()) % sides


def paused(record: JourneyRecord, state: State, calendar: Calendar, chart: Chart, opens: int) -> Pause:
    """Also moves what the pause now holds out of `state`."""

    def marched(start: float, end: float) -> float:
        windows = range(opens - DAY * int((end - start) // DAY + 2), opens + DAY, DAY)
        return sum(max(0, min(end, it + calendar.length) - max(start, it)) for it in windows)

    spent, halts = 0 if state.set_out is None else marched(state.set_out, state.minute), state.halts
    owed, astray = (
        sum((it.hours or 0) * HOUR for it in halts if it.astray == kind) for kind in (False, True)
    )
    state.minutes_since_check += spent
    if state.halting and halts:
        owed, astray = (owed, astray - spent) if halts[0].astray else (owed - spent, astray)
        spent, state.set_out = 0, None
    steps = [line for line in record.lines if line.kind in ("start", "step")]
    spans = [(line.began, line.minute) for line in steps if line.began is not None]
    spans += [(state.set_out, state.minute)] if state.set_out is not None else []
    today = [(max(start, opens), end) for start, end in spans if end > opens]
    nights = {calendar.at(start).light == "night" for start, _ in today}
    starts = ((chart.find(before.at), line.stride) for before, line in pairwise(steps))
    edges = [chart.edge(node, stride) for node, stride in starts if node is not None and stride]
    is_off = state.veer is not None or (state.believed is not None and not state.lead)
    towards = record.way[state.taken] if state.set_out is not None and state.taken < len(record.way) else None
    state.halts, state.halting = [], False
    state.done = [tag for tag in state.done if not tag.startswith("interval")]
    return Pause(
        towards=None if is_off else towards,
        spent=spent,
        pace=towards.pace if towards else steps[-1].stride.pace if steps[-1].stride else None,
        owed=max(0, owed),
        astray=max(0, astray),
        moved=0 if f"{opens // DAY} camp" in state.done else sum(end - start for start, end in today),
        by_day=False in nights and f"{opens // DAY} camp" not in state.done,
        by_night=True in nights and f"{opens // DAY} camp" not in state.done,
        fed=f"{opens // DAY} dawn" in state.done
        and state.day_pace is not None
        and chart.world.rules.ruleset.schedule.rations_at == "dawn",
        strides=len(edges),
        distance=chart.world.measurer.per_unit
        * sum(chart.graph.distance.item(it) for it in edges if it is not None),
    )
