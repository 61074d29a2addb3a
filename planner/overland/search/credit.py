"""What spare time is worth: the other half of a Lagrangian bound that knows the forecast.

Give each kind of step a price. `credit[t]` is the most by which any steps made between tick t and the
deadline can cost less than their prices. So the cheapest sum of prices to the goal, less that credit,
is a lower bound on what the rest of the trip costs.
"""

from overland.search.arrays import FIT, Clock, Floats, Ints, Longs
from overland.search.jit import kernel


@kernel
def balance(
    clock: Clock, span: Ints, ticks: Longs, cost: Floats, price: Floats, start: int, credit: Floats
) -> None:
    """Fill `credit` from the prices. `ticks` and `cost` are [condition, kind, pace]."""
    window, last, last_row = clock.window, len(credit) - 1, len(clock.condition) - 1
    credit[last] = 0.0
    for index in range(last - 1, -1, -1):
        day, offset = divmod(start + index, window + 1)
        best, period = credit[index + 1], len(clock.period_start) - 1
        while clock.period_start[period] > offset:
            period -= 1
        condition = clock.condition[min(day, last_row), period]
        for kind in range(len(price) if offset < window else 0):
            for pace in range(ticks.shape[2]):
                gain, duration = price[kind] - cost[condition, kind, pace], ticks[condition, kind, pace]
                if gain <= 0 or duration == 0:
                    continue
                if offset + duration > window:
                    if span[kind] == FIT:
                        continue
                    duration += (offset + duration - 1) // window
                if index + duration <= last:
                    best = max(best, gain + credit[index + duration])
        credit[index] = best
