"""What spare time is worth: the other half of a Lagrangian bound that knows the forecast.

Give each kind of step a price. `credit[t]` is the most by which any steps made between tick t and the
deadline can cost less than their prices. So the cheapest sum of prices to the goal, less that credit,
is a lower bound on what the rest of the trip costs.
"""

import numpy as np

from overland.search.arrays import Floats, Ints, Longs, scratch
from overland.search.jit import kernel, unsigned


class Timetable:
    """The steps that can be made in some ticks. `length_of`, like a cost, is [condition, pace, kind].

    `length_of` points into `lengths`, which are negative where the step must fit the window.
    """

    def __init__(
        self, period_start: Longs, conditions: Ints, ticks: Longs, lengths: Longs, length_of: Longs
    ) -> None:
        days, offsets = np.divmod(ticks, period_start[-1] + 1)
        periods = np.searchsorted(period_start, offsets, "right") - 1
        condition = conditions[np.minimum(days, len(conditions) - 1), periods]
        self._fixed = condition, offsets, int(period_start[-1]), lengths, length_of
        shape = len(length_of), len(lengths) + 1
        self._gain, self._bargain = np.empty(shape), np.empty((*shape, 2), np.int64)

    def credit(self, cost: Floats, prices: Floats) -> tuple[Floats, Floats]:
        """By tick; and by kind, how many steps go into the first tick's."""
        credit, used = np.empty(len(self._fixed[0])), np.zeros(len(prices))
        choices = scratch("credit_choices", 2 * len(credit), np.int64)
        _balance(*self._fixed, cost, prices, self._gain, self._bargain, choices, credit, used)
        return credit, used


@kernel
def _balance(
    conditions: Ints,
    offsets: Longs,
    window: int,
    lengths: Longs,
    length_of: Longs,
    cost: Floats,
    prices: Floats,
    gain: Floats,
    bargain: Longs,
    choices: Longs,
    credit: Floats,
    used: Floats,
) -> None:
    """Each condition's row of `gain` lists its bargains, up to a 0. `bargain` has their lengths and kinds."""
    for condition in range(len(gain)):
        for column in range(len(lengths) + 1):
            gain[condition, column] = 0.0
        for pace in range(cost.shape[1]):
            for kind in range(len(prices)):
                saved, column = prices[kind] - cost[condition, pace, kind], length_of[condition, pace, kind]
                if saved > gain[condition, unsigned(column)]:
                    gain[condition, column], bargain[condition, column, 1] = saved, kind
        listed = 0
        for column in range(len(lengths)):
            if gain[condition, column] > 0:
                gain[condition, listed] = gain[condition, column]
                bargain[condition, listed, 0] = lengths[column]
                bargain[condition, listed, 1] = bargain[condition, column, 1]
                listed += 1
        gain[condition, listed] = 0.0
    last = len(credit) - 1
    credit[last] = 0.0
    for index in range(last - 1, -1, -1):
        row, room = unsigned(conditions[index]), window - offsets[index]
        best, chosen, end, listed = credit[index + 1], -1, index + 1, 0
        while room and gain[row, unsigned(listed)] > 0:
            length = bargain[row, unsigned(listed), 0]
            after = index + abs(length)
            if abs(length) > room:
                after = last + 1 if length < 0 else after + (length - room - 1) // window + 1
            if after <= last and gain[row, unsigned(listed)] + credit[unsigned(after)] > best:
                best, chosen, end = gain[row, unsigned(listed)] + credit[unsigned(after)], listed, after
            listed += 1
        credit[index], choices[2 * index], choices[2 * index + 1] = best, chosen, end
    index = 0
    while index < last:
        if choices[2 * index] >= 0:
            used[bargain[conditions[index], choices[2 * index], 1]] += 1
        index = choices[2 * index + 1]
