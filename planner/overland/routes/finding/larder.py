"""A lower bound on the rations that the rest of a trip needs, as a sum over its steps.

Meals are spread evenly over the daily window. That can only count too few, since the last day is eaten whole.
"""

from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from overland.routes.finding.searcher import Searcher
from overland.search.arrays import BANK, CONTINUE, TIME, USE, Floats, Longs

_LEAVES, _ENTERS = 1, 2


class Larder:
    """A night at an inn saves a meal, so the steps into and out of one are kinds of their own."""

    def __init__(self, searcher: Searcher) -> None:
        arrays, clock, adjacency = searcher.tables.arrays, searcher.trip.clock, searcher.adjacency
        nights = arrays.camp[clock.condition[:, -1], :, USE].min(axis=0)
        self._meal, self._window = float(np.median(nights[adjacency.kind])), clock.window
        is_cheap = nights < self._meal
        is_inn = is_cheap[adjacency.site] & (adjacency.site >= 0)
        is_inn[adjacency.head[is_cheap[adjacency.kind]]] = True
        is_inn[searcher.origin] |= adjacency.site[searcher.origin] < 0
        variants = is_inn.repeat(np.diff(adjacency.first)) * _LEAVES + is_inn[adjacency.head] * _ENTERS
        variants += 4 * adjacency.kind
        is_met = np.bincount(variants) > 0
        self.kind = (np.cumsum(is_met, dtype=np.int32) - 1)[variants]
        """By edge."""
        self.plain_kind, variant = np.divmod(np.flatnonzero(is_met), 4)
        step, span = arrays.step[:, self.plain_kind], arrays.span[self.plain_kind]
        leaves, enters = variant & _LEAVES > 0, variant & _ENTERS > 0
        # Points are banked from the tile before, and a step that goes on overnight camps on its own ground.
        goes_on = is_cheap[self.plain_kind] & (span == CONTINUE)
        daily = self._meal * ~(goes_on | (leaves & (span == BANK)))
        dawn = arrays.dawn_use[:-1] * clock.daily_pace
        saved = self._meal * (leaves / 2 + enters / 2 + goes_on)
        self.use = step[..., USE] + step[..., TIME] * (daily[:, None] + dawn) / self._window - saved[:, None]
        """[condition, kind, pace]."""
        self._dawn = float(dawn.max())
        self._ends = self._meal / 2 * (is_inn.any() + float(is_inn[searcher.goal]))
        self.daily = self._meal + self._dawn

    def spare(self, ticks: Longs, are_exact: bool) -> Floats:
        """By how much the sum over the steps from each of these ticks on may be too high."""
        gone = ticks % (self._window + 1) / self._window * are_exact
        return np.asarray(self._ends + self._dawn * (1 - gone) - self._meal * gone)


@cached(WeakKeyDictionary(), key=lambda searcher: searcher)
def larder_of(searcher: Searcher) -> Larder | None:
    return Larder(searcher) if can_be_bounded(searcher) else None


def can_be_bounded(searcher: Searcher) -> bool:
    """Where a well fills the packs, no sum over the steps says what is needed."""
    is_eaten, adjacency = bool(searcher.trip.rationed) and not searcher.has_tank, searcher.adjacency
    return is_eaten and searcher.goal >= 0 and len(adjacency.kind) > 0 and not adjacency.pump.any()
