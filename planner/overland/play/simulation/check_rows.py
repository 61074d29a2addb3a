"""Checks as rows for the Monte Carlo. One draw settles what is there, who sees whom, and who slips past."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, pairwise, product, zip_longest
from typing import Any

from overland.limits import require_within
from overland.play.procedure import Playbook, amount
from overland.play.rolling import label_of
from overland.play.simulation.game import NONE
from overland.rules.attributes import OUTCOMES
from overland.rules.modifiers import Facts
from overland.rules.rulebook import Check, Rulebook

_MOST_RESULTS = 200_000
Row = dict[str, Any]
Pairs = tuple[tuple[str, float], ...]


class CheckRows:
    def __init__(
        self,
        rules: Rulebook,
        book: Playbook,
        ticks: Callable[[Fraction], int],
        column: Callable[[str, str], int],
    ) -> None:
        self._rules, self._book, self._ticks, self._column = rules, book, ticks, column
        self.checks: list[Row] = []
        self.results: list[Row] = []
        self._ranges: dict[object, tuple[int, int]] = {}
        self._tables: dict[object, Row] = {}

    def index(self, check: Check | None, facts: Facts) -> int:
        return self.range([check], facts)[0] if check else NONE

    def range(self, checks: Iterable[Check], facts: Facts) -> tuple[int, int]:
        """Those that they can bring on follow them, outside the range."""
        due = list(checks)
        noise = self._book.after_fight(facts) if due else None
        lures = [self._book.lure(check) for check in due]
        chain, first = [*due, *filter(None, lures), *filter(None, [noise])], len(self.checks)
        rows = [self._row(check, {**facts, "trigger": check.trigger}, bool(noise)) for check in chain]
        if (key := (len(due), bool(noise), *(tuple(row.values()) for row in rows))) not in self._ranges:
            self._ranges[key] = first, first + len(due)
            for row, lure in zip_longest(rows, lures):
                after_fight = first + len(chain) - 1 if noise else NONE
                self.checks.append(
                    row | {"after_fight": after_fight, "lure": first + chain.index(lure) if lure else NONE}
                )
        return self._ranges[key]

    def _row(self, check: Check, facts: Facts, is_loud: bool) -> Row:
        book, lost = self._book, self._book.procedure.lost
        kinds = tuple((name, float(share)) for name, share in check.kinds.items())
        detection = tuple(float(check.detection[outcome]) for outcome in OUTCOMES)
        evasion = tuple(book.evasion(outcome, check, facts) for outcome in OUTCOMES)
        key = kinds, detection, evasion, self._ticks(book.blunder_hours(facts)), check.exposes, is_loud
        if key not in self._tables:
            self._tables[key] = self._table(*key)
        return self._tables[key] | {
            "rolls": check.rolls,
            "once": check.trigger == "enter" and not facts.get("pace.rolls_again"),
            "bearings": book.bearings(facts),
            "led_off": self._ticks(amount(lost.led_off_hours, facts, 10_000)) if lost else 0,
        }

    def _table(
        self,
        kinds: Pairs,
        detection: tuple[float, ...],
        evasion: tuple[float, ...],
        blunder: int,
        exposes: bool,
        is_loud: bool,
    ) -> Row:
        """The results twice over: as they are, and with the worse of two detection tests."""
        worse = [high**2 - low**2 for low, high in pairwise(accumulate(detection, initial=0.0))]
        first, joint = len(self.results), list(self._joint(kinds, evasion, blunder, exposes, is_loud))
        require_within(
            first + len(joint), _MOST_RESULTS, "results of checks", "Use fewer kinds of encounter."
        )
        for shares in (detection, worse):
            chances, start = [chance * shares[outcome] for chance, outcome, _ in joint], len(self.results)
            for (*_, row), (keep, other) in zip(joint, aliases(chances), strict=True):
                self.results.append(row | {"keep": keep, "other": start + other})
        return {"first_result": first, "results": len(joint)}

    def _joint(
        self, kinds: Pairs, evasion: tuple[float, ...], blunder: int, exposes: bool, is_loud: bool
    ) -> Iterator[tuple[float, int, Row]]:
        """Each result, with its outcome and its chance given that outcome."""
        procedure, rests_after = self._book.procedure, self._book.rests_after
        for (name, share), outcome, avoided in product(kinds, range(len(OUTCOMES)), (False, True)):
            kind, unaware = self._rules.kinds[name], OUTCOMES[outcome] in ("unaware", "ambushed")
            slips_past = evasion[outcome] if kind.hostile else 0
            if not (chance := share * (slips_past if avoided else 1 - slips_past)):
                continue
            fought = kind.hostile and not avoided and name not in procedure.not_fights
            follows = {
                "delay": blunder if OUTCOMES[outcome] == "ambushed" and not kind.hostile else 0,
                "loud": fought and is_loud,
                "lost": kind.lost and procedure.lost is not None,
                "rest": fought if rests_after == "fights" else kind.encounter and rests_after == "encounters",
            }
            found, missed = kind.discovery and not unaware, kind.discovery and unaware
            counts = [
                kind.encounter,
                kind.hostile,
                kind.hostile and unaware,
                fought,
                avoided,
                found,
                missed,
                exposes,
            ]
            column = self._column(f"kind.{name}", label_of(name, kind))
            yield (
                chance,
                outcome,
                {"counts": counts, "column": column, "acts": any(follows.values()), **follows},
            )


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
