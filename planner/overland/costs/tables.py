"""The cost model's answers as the integer tables that the kernels read."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from overland.costs.cost_model import CostModel, Quote
from overland.costs.days.calendar import DAY, HOUR, Conditions
from overland.costs.supplies import uses_in_camp
from overland.limits import LIMITS, require_within
from overland.maps.edge_class import EdgeClass
from overland.rules.rulebook import Check
from overland.search.arrays import BANK, CONTINUE, FAR, FIT, TIME, USE, CostArrays, Flags, Longs

_FINEST_TICK, _FINEST_RISK, _FINEST_RATION = 10_080, 10**9, 60
_SPANS = {"fit": FIT, "continue": CONTINUE, "bank": BANK}
_MOST_QUOTES = 400_000
SECONDS, FUEL_TANK = 3600, -1
_CHANGE = 40
"""Of two equal routes, the one that changes transport less often is better, however it winds."""


class TableKey(NamedTuple):
    edge_classes: tuple[EdgeClass, ...]
    paces: tuple[str, ...]
    conditions: tuple[Conditions, ...]
    minutes: Fraction
    """Every moment on the calendar is a multiple of this."""
    window: int | None
    """In minutes, or None without a clock."""
    tanks: tuple[int, ...]
    """What the search keeps within: FUEL_TANK, or the number of a supply."""
    square: bool


@dataclass(frozen=True, eq=False)
class CostTables:
    arrays: CostArrays
    quotes: list[list[list[Quote]]]
    """[condition][kind][pace]."""
    ticks_per_hour: int
    interval: int
    risk_unit: int
    """Risk in the tables is this many to an encounter."""
    use_unit: int
    is_rounded: bool
    """Whether steps' times are rounded up to the second, as no coarser tick divides them all."""

    @cached_property
    def quickest(self) -> Longs:
        """[condition, kind]: ticks at the fastest pace, or -1."""
        ticks = self.arrays.step[..., TIME]
        least = np.where(ticks > 0, ticks, FAR).min(axis=2)
        return np.asarray(np.where(least == FAR, -1, least))

    @cached_property
    def quickest_ever(self) -> Longs:
        """By kind: the same under the best condition."""
        least = np.where(self.quickest < 0, FAR, self.quickest).min(axis=0)
        return np.asarray(np.where(least == FAR, -1, least))

    @cached_property
    def hurried(self) -> CostArrays:
        """With a step's other paces forbidden where its quickest is its thriftiest too."""
        step = self.arrays.step.copy()
        ticks, use = (np.where(step[..., TIME] > 0, step[..., column], FAR) for column in (TIME, USE))
        is_quickest = ticks == ticks.min(axis=2, keepdims=True)
        is_best = is_quickest & (use == use.min(axis=2, keepdims=True))
        step[~is_quickest & is_best.any(axis=2, keepdims=True)] = 0
        return self.arrays._replace(step=step)

    @cached_property
    def dearest(self) -> Longs:
        """By column: the most that any one step, check or camp costs."""
        parts = (self.arrays.step, self.arrays.interval, self.arrays.slot, self.arrays.camp)
        return np.asarray(np.max([part.reshape(-1, part.shape[-1]).max(axis=0) for part in parts], axis=0))

    @cached_property
    def lengths(self) -> tuple[Longs, Longs]:
        """The steps' different ticks, negative where they must fit the window; and for each entry of the
        step table, which of them it has."""
        ticks = self.arrays.step[..., TIME] * np.where(self.arrays.span == FIT, -1, 1)[:, None]
        lengths, column = np.unique(ticks, return_inverse=True)
        return lengths, column.reshape(ticks.shape)

    @cached_property
    def least_use(self) -> Longs:
        """By kind: the least that it takes from the tank."""
        step = self.arrays.step
        return np.asarray(np.where(step[..., TIME] > 0, step[..., USE], FAR).min(axis=(0, 2)), np.int64)

    @cached_property
    def improves(self) -> Flags:
        """[now, later, column]: whether some step is cheaper, or only then open, under the later one."""
        is_open = self.arrays.step[..., :1] > 0
        costs = [np.where(is_open, table, FAR) for table in (self.arrays.step, self.arrays.interval)]
        rows = np.concatenate(costs, axis=1)
        return np.array([(rows < now).any(axis=(1, 2)) for now in rows])


def span_of(edge_class: EdgeClass, cost_model: CostModel, has_clock: bool) -> int:
    is_endless = has_clock and cost_model.window_of(edge_class) == DAY
    if edge_class.stay or is_endless or cost_model.transport_of(edge_class).speed:
        return CONTINUE
    return _SPANS[cost_model.rules.ruleset.schedule.steps]


class _Use(NamedTuple):
    """What draws on one of the search's tanks."""

    is_fuel: bool
    is_foraged: bool
    in_camp: list[Fraction]
    """By edge class, and before that by condition if it depends on that."""
    at_dawn: list[Fraction]
    """By pace, with one more for a day on which none has been chosen."""


def _use_of(cost_model: CostModel, key: TableKey, tank: int | None) -> _Use:
    ruleset, paces = cost_model.rules.ruleset, (*key.paces, None)
    no_camp, no_dawn = [Fraction(0)] * len(key.edge_classes), [Fraction(0)] * len(paces)
    if tank is None or tank == FUEL_TANK:
        return _Use(tank == FUEL_TANK, False, no_camp, no_dawn)
    if tank >= len(ruleset.supplies.rations):
        sites = product(key.conditions, key.edge_classes)
        return _Use(False, False, [uses_in_camp(cost_model, site, now)[tank] for now, site in sites], no_dawn)
    if ruleset.schedule.rations_at == "camp":
        return _Use(False, True, [cost_model.rations(site, None) for site in key.edge_classes], no_dawn)
    at_dawn = [cost_model.rations(None, pace) for pace in paces]
    in_camp = [at_dawn[-1]] * len(no_camp) if ruleset.schedule.pace_changes == "step" else no_camp
    return _Use(False, True, in_camp, at_dawn)


@lru_cache(maxsize=2 * LIMITS.cached_maps)
def tables_for(cost_model: CostModel, key: TableKey) -> CostTables:
    edge_classes, paces, conditions = key.edge_classes, key.paces, key.conditions
    advice = "Use fewer paces, closures or kinds of weather."
    require_within(len(edge_classes) * len(paces) * len(conditions), _MOST_QUOTES, "kinds of step", advice)
    ruleset = cost_model.rules.ruleset
    quotes = [
        [[cost_model.quote(edge_class, pace, now) for pace in paces] for edge_class in edge_classes]
        for now in conditions
    ]
    flat = [quote for by_kind in quotes for by_pace in by_kind for quote in by_pace]
    has_slots = bool(ruleset.checks.slots) and key.window is not None
    slots = [
        cost_model.standing_check("slot", edge_class, pace, now) if has_slots else None
        for now, edge_class, pace in product(conditions, edge_classes, (*paces, None))
    ]
    # With one roll per tile a day, nearly every camp is on a tile that has had its roll.
    rolls_camps = key.window is not None and not ruleset.checks.once_per_day
    camps = [
        cost_model.standing_check("camp", edge_class, None, now) if rolls_camps else None
        for now, edge_class in product(conditions, edge_classes)
    ]
    every = ruleset.checks.every_hours or Fraction(0)
    if ruleset.checks.slots and key.window is None:
        every = ruleset.schedule.hours / len(ruleset.checks.slots)
    distinct = set(flat)
    hours = {quote.step.hours for quote in distinct} | {every}
    calendar_ticks = Fraction(key.minutes, HOUR).denominator
    per_hour = math.lcm(calendar_ticks, *(duration.denominator for duration in hours))
    has_overtime = any(quote.overtime for quote in distinct)
    is_rounded = per_hour > _FINEST_TICK or has_overtime
    per_hour = SECONDS if is_rounded else per_hour
    checks = {*slots, *camps, *(check for quote in distinct for check in (*quote.checks, quote.interval))}
    risk_unit = min(_FINEST_RISK, math.lcm(*(check.surprise.denominator for check in checks if check)))

    uses = [_use_of(cost_model, key, tank) for tank in key.tanks or [None]]
    forage = {quote.step.forage for quote in distinct if any(use.is_foraged for use in uses)}
    amounts = forage.union(*({*use.in_camp, *use.at_dawn} for use in uses))
    use_unit = min(_FINEST_RATION, math.lcm(*(amount.denominator for amount in amounts)))
    width = USE + len(uses)

    def in_units(amounts: list[Fraction]) -> Longs:
        whole = {amount: math.ceil(amount * use_unit) for amount in set(amounts)}
        return np.array([whole[amount] for amount in amounts], np.int64)

    def cost_of(due: Iterable[Check | None]) -> tuple[int, int]:
        real = [check for check in due if check]
        risk = sum(math.floor(check.surprise * risk_unit) * check.rolls for check in real)
        return risk, sum(check.rolls for check in real if check.exposes)

    def ticks(hours: Fraction) -> int:
        return min(math.ceil(hours * per_hour), FAR - 1)

    def row_of(quote: Quote) -> tuple[int, ...]:
        step = quote.step
        found = math.floor(step.forage * use_unit)
        drawn = (step.fuel * use.is_fuel - found * use.is_foraged for use in uses)
        return ticks(min(step.hours, quote.overtime or step.hours)), step.fuel, *cost_of(quote.checks), *drawn

    def table_of(due: list[Check | None], *shape: int) -> Longs:
        rows = {check: (0, 0, *cost_of([check]), *[0] * len(uses)) for check in set(due)}
        return np.array([rows[check] for check in due], np.int64).reshape(
            len(conditions), len(edge_classes), *shape, width
        )

    rows = {quote: row_of(quote) for quote in distinct}
    step = np.array([rows[quote] for quote in flat], np.int64).reshape(
        len(conditions), len(edge_classes), len(paces), width
    )
    span = np.array([span_of(each, cost_model, key.window is not None) for each in edge_classes], np.int32)
    if key.window is not None:
        windows = np.array([*map(cost_model.window_of, edge_classes)])[:, None]
        step[(step[..., TIME] * HOUR > windows * per_hour) & (span == FIT)[:, None]] = 0
    camp = table_of(camps)
    for column, use in enumerate(uses, USE):
        camp[..., column] = in_units(use.in_camp).reshape(-1, len(edge_classes))
    cost_arrays = CostArrays(
        step=step,
        interval=table_of([quote.interval for quote in flat], len(paces)),
        slot=table_of(slots, len(paces) + 1),
        camp=camp,
        dawn_use=in_units(uses[0].at_dawn),
        dawn_use2=in_units(uses[-1].at_dawn) * (len(uses) - 1),
        span=span,
        both_speeds=np.array(
            [(ticks(it.step.hours), ticks(it.overtime or it.step.hours)) for it in flat if has_overtime],
            np.int64,
        ).reshape(-1, len(edge_classes), len(paces), 2),
        staying=np.array([bool(each.stay or cost_model.transport_of(each).hours) for each in edge_classes]),
        indoors=np.array([each.indoors for each in edge_classes]),
        ever_open=np.asarray((step[..., TIME] > 0).any(axis=(0, 2))),
        turn_penalty=np.array(
            [2 * it.off_road + _CHANGE * (it.boarding is not None) for it in edge_classes], np.int32
        ),
        heading_penalty=np.array([2 + (key.square and heading % 2) for heading in range(9)], np.int32),
    )
    return CostTables(
        cost_arrays, quotes, per_hour, math.ceil(every * per_hour), risk_unit, use_unit, is_rounded
    )
