"""What the engine is given, what it keeps, and what it logs: plain records in arrays.

Times are ticks from the midnight before day 1. An index of NONE is none; a range runs from first to last.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.rules.schema.procedure import MOST_COUNTERS
from overland.rules.schema.supplies import MOST_SUPPLIES
from overland.search.arrays import Flags, Ints, Longs, Masks

Records = NDArray[Any]
NONE, ON_THE_WAY, ENDLESS = -1, -2, 2**60
BOTTOMLESS = 2.0**40
"""The tank of a party whose fuel is not counted. It holds twice that, so it never has room for more."""

GOING, DONE, DRY, STUCK, TOO_LONG, BARRED = range(6)
"""How a trip stands. Only a party that `replans` is BARRED by a closed way: any other waits."""
DAWN, PERIOD, SLOT, NIGHTFALL = range(4)
"""The marks of a day: its window opens, light or weather may change, a check falls due, the window closes."""
WAITING, MARCHING, HALTING, WANDERING = range(4)
"""What the party is doing."""
AVOID, SHELTER, WASTE_STEP, STRAY = range(4)
"""What an event can bring about."""
ON_ENTERING, BY_THE_CLOCK, TESTS = range(3)
"""Each has dice of its own, so that a delay does not change what a tile holds."""

DAY_BEGAN, ATE, PAUSED, MOVED, WASTED, WANDERED, RESUMED, CHECKED = range(8)
TRIED, VEERED, FOUND_BEARINGS, CAMPED, REFUELLED, ARRIVED, REFILLED = range(8, 15)
"""What the log records. PAUSED ends a stretch of some activity before a step is finished."""
ON_THE_GROUND = (PAUSED, MOVED, WASTED, CHECKED, CAMPED)
"""The entries whose cell is ground that the party spent time on."""

GAUGES = ("hours_moved", "moved_by_day", "moved_by_night", "fought", "in_camp")
HOURS, BY_DAY, BY_NIGHT, FOUGHT, IN_CAMP, FUEL, SUPPLIES = range(7)
DECLARED = SUPPLIES + MOST_SUPPLIES
"""What events can test that changes as the party goes. The ruleset's own counters start at DECLARED."""
MOST_GAUGES, MOST_REGIONS = DECLARED + MOST_COUNTERS, 32

TALLIES = (
    *("exposure", "avoided", "hostile_in_camp", "fuel", "fuel_found", "hungry_days", "strayed"),
    *("hours_lost", "hours_sheltering"),
)
EXPOSURE, AVOIDED, MET_IN_CAMP, BURNED, FUEL_FOUND, HUNGRY, STRAYED, DELAY, SHELTERING, PEAKS = range(10)
"""Columns of the tally. The highest value of each declared counter follows, then how much of each supply
to bring, and then kinds and events."""


def _record(whole: str, real: str = "", flags: str = "", *more: Any) -> np.dtype[np.void]:
    typed = ((whole, np.int64), (real, np.float64), (flags, np.bool_))
    return np.dtype([*more, *((name, kind) for names, kind in typed for name in names.split())], align=True)


def _indexes(names: str) -> list[tuple[str, type]]:
    """Half the width, so that more of the rows that every step reads stay in the processor's cache."""
    return [(name, np.int32) for name in names.split()]


def rows_of(record: np.dtype[np.void], rows: Iterable[Mapping[str, Any]]) -> Records:
    """What a row leaves out is 0."""
    names = record.names or ()
    return np.array([tuple([row.get(name, 0) for name in names]) for row in rows], record)


TERMS = _record(
    "hour day window march grain interval horizon steady patience spells standing nightfall headings "
    "node_stamps sky_key dice_key supplies rations to_bring rest_every first_rest",
    "tank",
    "has_clock has_rests daily_pace whole_days once_per_day eats_at_dawn rolls pauses replans",
    *(("room", np.float64, MOST_SUPPLIES), ("most", np.float64, MOST_SUPPLIES)),
)
"""What holds for the whole trip. `hour`, `day` and `window` are lengths, and `march` is the part of the
window before overtime. `standing` is the pace of a party that is not moving. The party gives up on a step
`patience` days after the `steady` one. Unless it `rolls`, checks and tests are logged and bring nothing.
`nightfall` is a mark. Of so many `supplies` the first are `rations`.
Their columns of the tally start at `to_bring`."""

TRANSPORT = _record("shift window usual_pace", "", "carries burns keeps_to_light")
"""One of the trip's. Its edge classes are the map's, plus `shift`. Its `window` opens with the trip's."""

STEP = _record("edge to kind transport pace not_before salt leg", "", "ends_leg is_plain")
"""An action: along an edge of the map, or with no edge, a stay. With no kind, the way stops short.

It is plain if nothing but the clock and the tank carries over from it to the next.
"""

CELL = _record(
    "overtime",
    "forage rations",
    "stays closed indoors",
    # What a plain step reads lies together, in as few lines of the processor's cache as it can.
    *(("ticks", np.int64), ("fuel", np.float64), ("exposes", np.float64), ("is_plain", np.bool_)),
    *_indexes("first_result results light span first_event first_hourly first_daily first_evening"),
    *_indexes("first_lost last_event first_check last_check interval slot sight first_use"),
)
"""One edge class at one pace in one condition. No `ticks` forbid the step. `light` is a gauge.

Its events come in five ranges, one after another. Standing still, its checks are the camp's, and the ranges
hold the events of a camp, of hunger, and of a step's start.
A plain one is only a price, its step's events and one check, whose results it repeats.
A camp uses `rations` of each ration, and of the other supplies the `amounts` from `first_use` on.
"""

CHECK = _record("rolls first_result results exposes", "", "once")
RESULT = _record(
    "",
    "",
    "hostile fought",
    ("keep", np.float64, 2),
    ("other", np.int32, 2),
    *_indexes("column first_event last_event"),
)
"""One kind with one detection outcome. `keep` and `other` are its row of an alias table, and of another for
a party that is hindered."""

EVENT = _record(
    "column stamp skip first_guard first_change last_change takes hours days then pace check sight lacks",
    "chance count fuel",
    "tested has_dice",
)
"""One event while its guards hold. `skip` counts the further rows of that event. Its guards and then its
changes are ranges of `amounts`. One of hunger needs a supply among the bits of `lacks` to be short."""
AMOUNT = _record("gauge dice sides salt", "low high")
"""A guard holds from `low` to `high`. A change adds `low`, and `high` for each pip on its dice."""

COUNTER = _record("", "recovers hinders_at")
MARK = _record("offset what spell")
"""A moment of each day, after its window opens. `spell` numbers its weather on the first day."""

PARTY = _record(
    "status now day opens today mark marks_done spell active_day condition not_before step node site "
    "edge to kind transport cell pace step_pace began spent needed doing since owed astray carry moved veer "
    "risen hindered follow_up sky_key dice_key salt strides key asked logged lacks waits_at",
    "",
    "moving dawdled sheltering strays sees wasted unsure adrift rejoining fed hungry arrived",
    *(("gauges", np.float64, MOST_GAUGES), ("draws", np.int64, 3), ("skies", np.int8, MOST_REGIONS)),
    ("balance", np.float64, MOST_SUPPLIES),
)
"""A trip under way. The party stands at `node` on the edge class `site`. If it is `moving`, it `began` to
cross `edge` and has `spent` some of the ticks `needed`. First it must spend the ticks `owed` to halts, and
those that it is `astray`. `pace` is the one that holds today, and `today` never repeats, even across trials.

A party that is `unsure` has just wasted a step; one that is `adrift` keeps to its headings from the wrong
tile; one that is `rejoining` knows that, and makes for its way.
`condition` is less its weather, which `skies` holds for each region.
It waits for a closed way, though it might replan, at the node `waits_at` - 1.
`balance` is, of each supply, what was found less what was needed since the last refill.
"""

ENTRY = _record("what time since began day step node to cell index value asked key", "amount")
"""One line of the log. The engine's `note` calls show what `index`, `value` and `amount` hold."""


class Game(NamedTuple):
    terms: Records
    transports: Records
    steps: Records
    marks: Records
    settings: Longs
    """[day, mark]: the condition there, less its weather. The last day repeats for ever."""
    unboardable: Longs
    """The same: a bit for each transport whose timetable has no departure then."""
    daylight: Longs
    """[day]: when those that keep to the light set out, and night falls, from the window's opening."""
    forecast: Longs
    """[region, spell]: the weather, or NONE where it is rolled."""
    weather_dice: Longs
    """[region, month, the weather before]: the first of a die's faces, and how many.

    The last weather before stands for none.
    """
    weather_faces: Longs
    sky_salts: Longs
    months: Longs
    """By calendar day, from 0. The last repeats for ever."""
    counters: Records
    region: Longs
    """By kind."""
    blocks: Longs
    """[kind, pace]: the cell of the first condition."""
    cells: Records
    due: Longs
    """The checks in a cell's range."""
    checks: Records
    results: Records
    events: Records
    amounts: Records
    first: Ints
    head: Ints
    heading: NDArray[np.int8]
    kind: Ints
    site: Ints
    pump: Flags
    sources: Masks
    """By node: a bit for each supply that is refilled there."""
    landmark: Flags
    homeward: Ints
    """[leg, node]: the edge towards the way, or ON_THE_WAY less the step that ends there, or NONE."""
    party: Records
    """The party now, and as each trial starts."""
    tally: NDArray[np.float64]
    stamps: Longs
    """The `today` on which each daily event was last tried, and then on which each node was rolled for."""
    given: Longs
    """What the table rolled, in the order of asking; NONE leaves it to the seed."""
    log: Records
    """Empty where only the tally is wanted."""
