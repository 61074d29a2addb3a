"""What spare time is worth: the other half of a Lagrangian bound that knows the forecast.

Give each kind of step a price. `credit[t]` is the most by which any steps made between tick t and the
deadline can cost less than their prices. So the cheapest sum of prices to the goal, less that credit,
is a lower bound on what the rest of the trip costs.
"""

from overland.search.arrays import Floats, Ints, Longs
from overland.search.jit import kernel


@kernel
def balance(
    period_start: Longs, conditions: Ints, lengths: Longs, gain: Floats, start: int, credit: Floats
) -> None:
    """Fill `credit`. `gain` is [condition, length]: the most by which a step that long is under its price.

    A length is negative where the step must fit the window.
    """
    window, last, last_row = period_start[-1], len(credit) - 1, len(conditions) - 1
    credit[last] = 0.0
    for index in range(last - 1, -1, -1):
        day, offset = divmod(start + index, window + 1)
        best, period = credit[index + 1], len(period_start) - 1
        while period_start[period] > offset:
            period -= 1
        gains = gain[conditions[min(day, last_row), period]]
        for column in range(len(lengths) if offset < window else 0):
            duration = abs(lengths[column])
            if gains[column] <= 0 or (lengths[column] < 0 and offset + duration > window):
                continue
            if offset + duration > window:
                duration += (offset + duration - 1) // window
            if index + duration <= last:
                best = max(best, gains[column] + credit[index + duration])
        credit[index] = best
