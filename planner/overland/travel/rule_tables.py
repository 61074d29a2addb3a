"""The cost model's prices and the playbook's events, as the rows that the engine reads."""

import math
import threading
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple, get_args

import numpy as np

from overland.costs.cost_model import CostModel, Quote
from overland.costs.days.calendar import HOUR, Conditions
from overland.costs.supplies import uses_in_camp
from overland.costs.tables import span_of
from overland.limits import LIMITS, require_within
from overland.maps.edge_class import EdgeClass
from overland.rules.attributes import OUTCOMES
from overland.rules.modifiers import Facts, remembered
from overland.rules.rulebook import Check, Step
from overland.rules.schema.numbers import short
from overland.rules.schema.procedure import Event
from overland.travel.engine import state
from overland.travel.engine.state import ENDLESS, NONE, Records, rows_of
from overland.travel.playbook import SALT, Due, Playbook

Row = dict[str, Any]
SIDES = ("aware", "unaware")
"""Each kind is tallied twice, by whether the party met it unaware."""
_THEN = get_args(get_args(Event.model_fields["then"].annotation)[0])
_TYPES: tuple[Any, ...] = (
    state.CELL,
    np.dtype(np.int64),
    state.CHECK,
    state.RESULT,
    state.EVENT,
    state.AMOUNT,
)
_ALWAYS_READ = ("price", "light", "stance", "indoors", "window", "pace.rolls_again")
_MOST_RESULTS, _STANDING = 400_000, Quote(Step(None))


class Key(NamedTuple):
    conditions: tuple[Conditions, ...]
    hour: int
    """In ticks."""
    grain: int
    """A step's ticks are rounded up to a multiple of this."""
    window: int | None
    """In minutes, or None without a clock."""
    eats_at_dawn: bool
    in_play: bool
    rolls: bool


class Cell(NamedTuple):
    edge_class: EdgeClass
    pace: str | None
    conditions: Conditions
    quote: Quote


class _Price(NamedTuple):
    """What the cost model says of a cell."""

    quote: Quote
    camp: Check | None
    slot: Check | None
    span: int
    rations: Fraction | int
    uses: tuple[Fraction | int, ...] | None
    is_closed: bool
    stays: bool


class RuleTables:
    """Rows are only ever added, so requests share them, and a log can be read long after it was made."""

    def __init__(self, cost_model: CostModel, key: Key) -> None:
        self._cost_model, self._key, self._rules = cost_model, key, cost_model.rules
        self.book = book = Playbook(cost_model, key.in_play)
        self.columns = [
            *state.TALLIES,
            *(f"counter.{name}" for name in book.procedure.counters),
            *(f"supply.{name}" for name in self._rules.ruleset.supplies.kinds),
            *(f"{side}.{name}" for name in self._rules.kinds for side in SIDES),
            *(f"event.{name}" for name in book.events),
        ]
        self.cells: list[Cell] = []
        self.checks: list[Check] = []
        self.dues: list[Due] = []
        """What each row of those arrays stands for."""
        self._rows: tuple[list[Any], ...] = ([], [], [], [], [], [])
        self._arrays: tuple[Records, ...] = tuple(np.empty(0, kind) for kind in _TYPES)
        self._blocks: dict[tuple[EdgeClass, str | None], tuple[int, frozenset[str]]] = {}
        self._known: dict[object, Any] = {}
        self._met: set[str] = set()
        self._lock = threading.Lock()
        self._row = remembered(
            [*_ALWAYS_READ, *self._rules.attributes_read, *book.attributes_read], self._new_row
        )

    def blocks(
        self, wanted: Iterable[tuple[EdgeClass, str | None]]
    ) -> tuple[list[int], set[str], tuple[Records, ...]]:
        """For each edge class and pace its first cell; the columns that they can add to; and all the rows."""
        with self._lock:
            blocks = [self._blocks.get(pair) or self._block(*pair) for pair in wanted]
            self._arrays = tuple(
                np.concatenate([old, rows_of(kind, rows[len(old) :]) if kind.names else rows[len(old) :]])
                if len(rows) > len(old)
                else old
                for old, rows, kind in zip(self._arrays, self._rows, _TYPES, strict=True)
            )
            return [first for first, _ in blocks], set().union(*{met for _, met in blocks}), self._arrays

    def ticks(self, hours: Fraction) -> int:
        return min(-(-hours.numerator * self._key.hour // hours.denominator), ENDLESS // 2**10)

    def _block(self, edge_class: EdgeClass, pace: str | None) -> tuple[int, frozenset[str]]:
        quote = self._cost_model.quote
        cells = [
            Cell(edge_class, pace, now, quote(edge_class, pace, now) if pace else _STANDING)
            for now in self._key.conditions
        ]
        rows, met = zip(*(self._row(self._facts(cell)) for cell in cells), strict=True)
        block = self._blocks[edge_class, pace] = len(self.cells), frozenset().union(*met)
        self.cells += cells
        self._rows[0].extend(rows)
        return block

    def _facts(self, cell: Cell) -> Facts:
        """With all else that its row depends on, so that cells which the rules treat alike share one."""
        (edge_class, pace, now, quote), model, key = cell, self._cost_model, self._key
        has_slots, facts = key.window and self._rules.ruleset.checks.slots, model.facts(*cell[:3])
        facts["price"] = _Price(
            quote,
            camp=None if pace else model.standing_check("camp", edge_class, None, now),
            slot=model.standing_check("slot", edge_class, pace, now) if has_slots else None,
            span=span_of(edge_class, model, key.window is not None),
            rations=short(model.rations(None, pace) if key.eats_at_dawn else model.rations(edge_class, None)),
            uses=None if pace else tuple(map(short, uses_in_camp(model, edge_class, now))),
            is_closed=model.is_closed(edge_class, now),
            stays=bool(edge_class.stay),
        )
        return facts

    def _new_row(self, facts: Facts) -> tuple[Row, frozenset[str]]:
        """A cell's row, and the columns that it can add to."""
        price: _Price = facts["price"]
        quote, key, book, self._met = price.quote, self._key, self.book, set()
        ranges: list[tuple[Due, ...]] = [()] * 5
        if quote is _STANDING:
            checks = tuple(filter(None, [price.camp]))
            ranges[:3] = (book.dues(per, facts) * bool(key.window) for per in ("camp", "hunger", "start"))
            ranges[0] = tuple(due for due in ranges[0] if not (facts["indoors"] and due.prompt))
        else:
            checks, facts["cost"] = quote.checks, quote.step.cost
            facts["allowance"] = self._rules.evaluate("allowance", facts).value
        if quote is not _STANDING and not price.stays:
            hourly, daily = (
                tuple(filter(self._fits_a_day, book.dues(per, facts))) for per in ("hour", "day")
            )
            evening = tuple(filter(book.reads_whole_day, daily))
            daily = tuple(due for due in daily if due not in evening)
            ranges = [book.dues("step", facts), hourly, daily, evening, book.dues("lost", facts)]
        numbers = tuple(self._check(check, facts) for check in checks)
        if (first := self._known.get(numbers)) is None:
            first = self._known[numbers] = len(self._rows[1])
            self._rows[1].extend(numbers)
        first_event = self._events(sum(ranges, ()), facts)
        starts = accumulate(map(len, ranges), initial=first_event)
        names = ("first_event", "first_hourly", "first_daily", "first_evening", "first_lost", "last_event")
        usual, overtime = (
            -(-self.ticks(hours) // key.grain) * key.grain
            for hours in (quote.step.hours, quote.overtime or Fraction(0))
        )
        row = {
            **(self._rows[2][numbers[0]] if numbers else {}),
            **dict(zip(names, starts, strict=True)),
            "ticks": usual,
            "overtime": overtime,
            "span": price.span,
            "fuel": quote.step.fuel,
            "light": state.BY_NIGHT if facts["light"] == "night" else state.BY_DAY,
            "sight": quote.step.survey > 0,
            "interval": self._check(quote.interval, facts),
            "slot": self._check(price.slot, facts),
            "first_check": first,
            "last_check": first + len(numbers),
            "forage": float(quote.step.forage),
            "rations": float(price.rations),
            "first_use": 0 if price.uses is None else self._uses(price.uses),
            "closed": price.is_closed,
            "stays": price.stays,
            "indoors": facts["indoors"],
            "is_plain": [check.rolls for check in checks] == [1]
            and not (any(ranges[1:3]) or overtime or quote.step.forage or quote.step.survey),
        }
        return row, frozenset(self._met)

    def _uses(self, uses: tuple[Fraction | int, ...]) -> int:
        """The first of the rows for the supplies that are no rations."""
        if (key := ("uses", uses)) not in self._known:
            self._known[key] = len(self._rows[5])
            self._rows[5].extend({"low": use} for use in uses[len(self._rules.ruleset.supplies.rations) :])
        return int(self._known[key])

    def _fits_a_day(self, due: Due) -> bool:
        window = self._key.window
        return window is not None and all(
            low * HOUR <= window for gauge, low, _ in due.guards if gauge == state.HOURS
        )

    def _follow_up(self, name: str, facts: Facts) -> Check | None:
        return self._rules.check(name, facts) if name == "noise" else self._rules.check_on(name, facts)

    def _check(self, check: Check | None, facts: Facts) -> int:
        if check is None:
            return NONE
        once, book = check.trigger == "enter" and not facts.get("pace.rolls_again"), self.book
        key: tuple[object, ...] = (check, once)
        if self._key.rolls:
            dc = self._rules.evaluate("dc", facts).value if check.dc is None else check.dc
            facts = {**facts, "trigger": check.trigger, "dc": dc}
            follow_ups = (
                self._follow_up(event.check, facts) for event in book.events.values() if event.check
            )
            key = (*key, facts["window"], *follow_ups, *map(facts.get, book.reads["check"]))
        if key not in self._known:
            # It has its number before its results, since those may lead back to it.
            row, outer, self._met = (
                {"rolls": check.rolls, "once": once, "exposes": check.exposes},
                self._met,
                set(),
            )
            self._known[key] = len(self.checks), self._met
            self.checks.append(check)
            self._rows[2].append(row)
            results = list(self._results(check, facts)) if self._key.rolls else []
            row |= {"first_result": self._shared(results), "results": len(results)}
            self._met = outer
        number, met = self._known[key]
        self._met |= met
        return int(number)

    def _shared(self, results: list[Row]) -> int:
        """The first of these rows. Most checks differ only in their words, and fewer rows are faster."""
        if (key := ("results", *(tuple(row.values()) for row in results))) not in self._known:
            self._known[key], advice = len(self._rows[3]), "Use fewer kinds of encounter."
            require_within(self._known[key] + len(results), _MOST_RESULTS, "results of checks", advice)
            self._rows[3].extend(results)
        return int(self._known[key])

    def _results(self, check: Check, facts: Facts) -> Iterator[Row]:
        """Each of the check's kinds with each detection outcome."""
        detection = [float(check.detection[outcome]) for outcome in OUTCOMES]
        worse = [high**2 - low**2 for low, high in pairwise(accumulate(detection, initial=0.0))]
        tables = (
            aliases([float(kind) * it for kind in check.kinds.values() for it in shares])
            for shares in (detection, worse)
        )
        for (name, outcome), *rows in zip(product(check.kinds, OUTCOMES), *tables, strict=True):
            kind, unaware = self._rules.kinds[name], outcome in OUTCOMES[2:]
            dues = self.book.dues("check", {**facts, **dict(kind), "kind": name, "detection": outcome})
            dues = tuple(due for due in dues if kind.hostile or (state.FOUGHT, 1, 1) not in due.guards)
            self._met.update(f"{side}.{name}" for side in SIDES)
            yield {
                "column": self.columns.index(f"{SIDES[unaware]}.{name}"),
                "first_event": (first := self._events(dues, facts)),
                "last_event": first + len(dues),
                "hostile": kind.hostile,
                "fought": kind.hostile and kind.fought,
                "keep": tuple(keep for keep, _ in rows),
                "other": tuple(other for _, other in rows),
            }

    def _events(self, dues: tuple[Due, ...], facts: Facts) -> int:
        """The first of their rows."""
        self._met.update(f"event.{due.name}" for due in dues if due.event.then != "shelter")
        checks = [
            self._check(self._follow_up(due.event.check, facts), facts) if due.event.check else NONE
            for due in dues
        ]
        if (key := ("events", dues, facts["window"], *checks)) not in self._known:
            self._known[key] = len(self.dues)
            self.dues += dues
            for number, (due, check) in enumerate(zip(dues, checks, strict=True), 1):
                further = sum(other.name == due.name for other in dues[number:])
                self._rows[4].append(self._event(due, facts["window"]) | {"check": check, "skip": further})
        return int(self._known[key])

    def _event(self, due: Due, window: int) -> Row:
        event, amounts, book = due.event, self._rows[5], self.book
        first = len(amounts)
        amounts += [{"gauge": gauge, "low": low, "high": high} for gauge, low, high in due.guards]
        amounts += [
            {"gauge": gauge, "low": it} for name, it in due.changes.items() for gauge in book.counters[name]
        ]
        amounts += [
            {
                "gauge": gauge,
                "low": it.plus * it.times,
                "high": it.times,
                "salt": number * SALT,
                **it._asdict(),
            }
            for number, (name, it) in enumerate(due.dice)
            for gauge in book.counters[name]
        ]
        most_fuel = sum((it.dice * it.sides + it.plus) * it.times for name, it in due.dice if name == "fuel")
        lacked = book.counters[event.short_of or "rations"] if event.per == "hunger" else []
        return {
            "column": self.columns.index(f"event.{due.name}"),
            "stamp": list(book.events).index(due.name)
            if event.per == "day" and not book.reads_whole_day(due)
            else NONE,
            "first_guard": first,
            "first_change": first + len(due.guards),
            "last_change": len(amounts),
            "takes": self.ticks(due.takes_hours),
            "hours": self.ticks(due.hours),
            "days": self.ticks(
                due.days * Fraction(window if self._key.window else 0, HOUR)
                or due.days * self._rules.ruleset.schedule.hours
            ),
            "then": _THEN.index(event.then) if event.then else NONE,
            "pace": list(self._rules.ruleset.paces).index(due.pace) if due.pace else NONE,
            "sight": event.sight,
            "chance": due.chance,
            "count": due.count,
            "fuel": max(0, math.floor(due.changes.get("fuel", 0)) + most_fuel),
            "lacks": sum(1 << gauge - state.SUPPLIES for gauge in lacked),
            "has_dice": bool(due.dice),
            "tested": event.test is not None,
        }


rule_tables = lru_cache(maxsize=2 * LIMITS.cached_maps)(RuleTables)


def aliases(chances: list[float]) -> list[tuple[float, int]]:
    """Vose's alias table: pick a row evenly, keep it with its chance, or else take its other."""
    left = [chance * len(chances) for chance in chances]
    table = [(1.0, row) for row in range(len(left))]
    small, large = ([row for row, share in enumerate(left) if (share < 1) == side] for side in (True, False))
    while small and large:
        row, giver = small.pop(), large[-1]
        table[row] = left[row], giver
        left[giver] -= 1 - left[row]
        if left[giver] < 1:
            small.append(large.pop())
    return table
