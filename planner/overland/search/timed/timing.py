"""Steps and waits on the clock, for the kernels."""

from overland.search.arrays import BANK, EXPOSURE, FIT, RISK, USE, USE2, Clock, CostArrays, Longs, Record
from overland.search.jit import helper, whole
from overland.search.timed.query import Query


@helper
def marching_ticks(usual: int, overtime: int, until_overtime: int, room: int, window: int, march: int) -> int:
    """The ticks on the move for a step that takes `usual` ticks at one speed and `overtime` at the other.

    Today has `room` left. Each later day has a `window`, of which the first `march` go at the usual speed.
    """
    share, ticks = 1.0, 0
    while True:
        early = min(room, max(0, until_overtime))
        for spent, whole_step in ((early, usual), (room - early, overtime)):
            if share * whole_step <= spent + 1e-6:
                return ticks + max(1, whole(share * whole_step + 1 - 1e-6))
            share, ticks = share - spent / whole_step, ticks + spent
        until_overtime, room = march, window


@helper
def fits(span: int, ticks: int, room: int, window: int) -> bool:
    """Whether a step may start with this much of the day left. Banking borrows from one day at most."""
    return ticks <= room or not (span == FIT or (span == BANK and room + window < ticks <= 2 * window))


@helper
def is_for_rest(day: int, first: int, every: int) -> bool:
    return every > 0 and day >= first and (day - first) % every == 0


@helper
def hours_of(clock: Clock, kind: int, day: int) -> tuple[int, int]:
    """The ticks of a day from which, and until which, a kind of step can be made."""
    if not (len(clock.daylight) and clock.keeps_to_light[kind]):
        return 0, clock.closes[kind]
    row = min(day, len(clock.daylight) - 1)
    return clock.daylight[row, 0], min(clock.daylight[row, 0] + clock.closes[kind], clock.daylight[row, 1])


@helper
def step_end(clock: Clock, kind: int, span: int, day: int, offset: int, ticks: int, rest_every: int) -> int:
    """When a step that starts now ends, or -1 if it cannot start now."""
    opens, closes = hours_of(clock, kind, day)
    rest, day_length = offset + ticks - closes, clock.window + 1
    if offset < opens or not ticks or is_for_rest(day, clock.first_rest, rest_every):
        return -1
    if rest <= 0:
        return day * day_length + offset + ticks
    if offset >= closes or not fits(span, ticks, closes - offset, closes - opens):
        return -1
    while day + 1 < len(clock.daylight) or rest_every:
        day += 1
        if is_for_rest(day, clock.first_rest, rest_every):
            continue
        opens, closes = hours_of(clock, kind, day)
        if rest <= closes - opens:
            return day * day_length + opens + rest
        rest -= closes - opens
    days = (rest - 1) // (closes - opens)
    return (day + 1 + days) * day_length + opens + rest - days * (closes - opens)


@helper
def pass_time(
    clock: Clock, cost_arrays: CostArrays, label: Record, until: int, site: int, pace: int, camps: bool
) -> None:
    """Move a label's clock on, charging the slots and camps that it passes."""
    day_length, last_row = clock.window + 1, len(clock.condition) - 1
    for day in range(label.time // day_length, (until - 1) // day_length + 1):
        row, dawn = min(day, last_row), day * day_length
        for slot in range(len(clock.slot_tick)):
            if label.time <= dawn + clock.slot_tick[slot] < until:
                label.risk += cost_arrays.slot[clock.slot_condition[row, slot], site, pace, RISK]
                label.exposure += cost_arrays.slot[clock.slot_condition[row, slot], site, pace, EXPOSURE]
        if camps and dawn + clock.window < until:
            night = clock.condition[row, -1]
            label.risk += cost_arrays.camp[night, site, RISK]
            label.exposure += cost_arrays.camp[night, site, EXPOSURE]
            label.tank -= cost_arrays.camp[night, site, USE]
            if cost_arrays.camp.shape[2] > USE2:
                label.tank2 -= cost_arrays.camp[night, site, USE2]
    label.time = until


@helper
def next_start(clock: Clock, query: Query, day: int, period: int) -> int:
    """The next time at which starting could be better than now."""
    row = min(day, len(clock.condition) - 1)
    for later in range(period + 1, len(clock.period_start) - 1):
        is_dawn = len(clock.daylight) > 0 and clock.period_start[later] == clock.daylight[row, 0]
        if is_dawn or query.worth_waiting[clock.condition[row, period], clock.condition[row, later]]:
            return int(day * (clock.window + 1) + clock.period_start[later])
    return (day + 1) * (clock.window + 1)


@helper
def latest_start(clock: Clock, ticks: Longs, kind: int, span: int, arrival: int) -> int:
    """The last tick at which a step can start and still end by `arrival`, or -1."""
    day_length, last_row = clock.window + 1, len(clock.condition) - 1
    day = arrival // day_length
    opens, closes = hours_of(clock, kind, day)
    room = max(0, min(arrival - day * day_length, closes) - opens)  # on the move, from `day` until then
    while day >= 0:
        is_open = False
        for period in range(len(clock.period_start) - 2, -1, -1):
            duration = ticks[clock.condition[min(day, last_row), period], kind]
            first, last = (
                max(clock.period_start[period], opens),
                min(clock.period_start[period + 1], closes) - 1,
            )
            if duration <= 0 or first > last or (span == FIT and first + duration > closes):
                continue
            is_open = True
            start = min(opens + (min(room, closes - opens) if span == FIT else room) - duration, last)
            if start >= first:
                return int(day * day_length + start)
        if not is_open and day > last_row:
            room, day = room + (day - last_row) * (closes - opens), last_row
        day -= 1
        opens, closes = hours_of(clock, kind, max(day, 0))
        room += closes - opens
    return -1


@helper
def earliest_end(clock: Clock, ticks: Longs, kind: int, span: int, time: int) -> int:
    """The first tick at which a step can end, if the party may wait from `time` on and never rests; or -1."""
    day_length, last_row, best = clock.window + 1, len(clock.condition) - 1, -1
    today = time // day_length
    for day in range(today, max(today + 1, last_row) + 1):
        dawn, opens = day * day_length, hours_of(clock, kind, day)[0]
        for period in range(len(clock.period_start) - 1):
            start = max(time, dawn + max(opens, clock.period_start[period]))
            if 0 <= best <= start:
                return best
            duration = ticks[clock.condition[min(day, last_row), period], kind]
            if duration > 0 and start < dawn + clock.period_start[period + 1]:
                end = whole(step_end(clock, kind, span, day, start - dawn, duration, whole(0)))
                best = end if best < 0 or 0 <= end < best else best
    return best
