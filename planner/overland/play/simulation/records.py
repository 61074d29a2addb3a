"""The rows that the Monte Carlo reads. Times are ticks; an index of -1 is none; a range is first to last."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from overland.play.simulation.game import COUNTS, Records


def _record(whole: str, real: str = "", flags: str = "", *more: Any) -> np.dtype[np.void]:
    typed = ((whole, np.int64), (real, np.float64), (flags, np.bool_))
    return np.dtype([*more, *((name, kind) for names, kind in typed for name in names.split())], align=True)


def rows_of(record: np.dtype[np.void], rows: Iterable[Mapping[str, Any]]) -> Records:
    """What a row leaves out is 0."""
    return np.array([tuple(row.get(name, 0) for name in record.names or ()) for row in rows], record)


TERMS = _record(
    "window start horizon interval spells standing site tank room_in_tank headings "
    "rest pace_after_rest hungry recovered disadvantage",
    "rations",
    "daily_pace whole_days once_per_day eats_at_dawn shelters",
)
"""What holds for the whole trip. `standing` is the pace of a party that is not moving."""

STEP = _record("edge_class pace span not_before site spot next again strays", "", "pump simple")
"""`site`, `spot` and `pump` are of where it ends, and `spot` indexes the stamps of what was rolled today.

A party that is lost tries `again`, or takes one of the steps from `strays` on, by heading.
"""

CELL = _record(
    "ticks fuel light first_check last_check interval slot first_event last_event "
    "first_daily first_evening last_evening",
    "forage rations",
    "shelters simple",
)
"""One edge class at one pace in one condition. Standing still, its checks and events are the camp's.

No `ticks` forbid the step. `light` is 1 by day and 2 by night.
"""

CHECK = _record("rolls first_result results after_fight lure led_off", "bearings", "once")
"""Its results are followed by as many again, for a party at a disadvantage."""

RESULT = _record("column other delay", "keep", "acts loud lost rest", ("counts", np.float64, COUNTS))
"""`keep` and `other` are its row of an alias table. `acts` if it does more than add to the tallies."""

EVENT = _record("column shapes stamp takes ticks fuel exhaustion", "chance count rations")
"""`shapes` has a bit for each shape of day in which it applies: 4 for each cut passed, plus the lights."""

MARK = _record("tick what spell")
"""A moment in each day. `spell` numbers its weather on the first day."""

PARTY = _record(
    "sky_key dice_key draws now day dawn today mark due condition step site spot pace cell left "
    "carry moved lights first_evening last_evening exhaustion room_in_tank",
    "food gone_without bearings",
    "moving unrolled lost begun strained",
)
"""A trip under way. `left` is what it must spend before its next step, and `today` never repeats.

`pace` is the one that it is held to today; `cell` is that of the step under way.
"""
