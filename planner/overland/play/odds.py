"""Exact odds of a route as planned: every check is independent, so counts are sums of binomials."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from overland.costs.world import Map
from overland.models import validated
from overland.play.reply import Count, Counts, DayCounts, FactionCounts, Odds, RouteHeading
from overland.play.request import OddsRequest
from overland.play.rolling import label_of
from overland.play.routes import one_route
from overland.rules.attributes import OUTCOMES
from overland.rules.rulebook import Check, Rulebook
from overland.travel.timeline import Roll, Timeline
from overland.words import spoken

_NEGLIGIBLE = 1e-12
_DETECTION = {
    "full_awareness": "hostiles met with full awareness",
    "detected": "hostiles detected",
    "unaware": "hostiles met unaware",
    "ambushed": "ambushes",
}


def odds(world: Map, request: OddsRequest | Mapping[str, Any]) -> Odds:
    """The whole distribution of what a route's checks bring, if the trip goes as planned.

    >>> from overland.costs.world import load_map
    >>> trip = {"from": "Enclave Sentius", "to": "Phoenix", "route": "Congress"}
    >>> round(odds(load_map("three-roads"), trip).trip.encounters.mean, 6)
    21.0
    """
    request = validated(OddsRequest, request)
    chosen, warnings = one_route(world, request, request.route)
    line, by_day, by_faction = chosen.timeline, defaultdict(list), defaultdict(list)
    for roll in line.rolls:
        by_day[roll.window].append(roll)
        by_faction[line.trip.cost_model.local(roll.edge_class, roll.conditions)[1]].append(roll)
    tally = _Tally(world.rules)
    return Odds(
        route=RouteHeading(**chosen.heading),
        trip=tally.counts(line.rolls),
        by_day=[
            DayCounts(**dict(tally.counts(rolls)), day=line.trip.calendar.day_of_window(key))
            for key, rolls in by_day.items()
        ],
        by_faction=[
            FactionCounts(**dict(tally.counts(rolls)), faction=key and world.atlas.faction_name(key))
            for key, rolls in by_faction.items()
        ],
        warnings=warnings,
    )


def counts_of(timeline: Timeline) -> Counts:
    return _Tally(timeline.trip.world.rules).counts(timeline.rolls)


class _Tally:
    def __init__(self, rules: Rulebook) -> None:
        self._kinds = rules.kinds
        self._known: dict[frozenset[tuple[Check, int]], Counts] = {}

    def counts(self, rolls: Iterable[Roll]) -> Counts:
        due = frozenset(Counter(roll.check for roll in rolls).items())
        if due not in self._known:
            self._known[due] = self._counts(dict(due))
        return self._known[due]

    def _counts(self, checks: dict[Check, int]) -> Counts:
        def count(label: str, chance: Callable[[Check], Fraction]) -> Count:
            rolls = Counter[Fraction]()
            for check, times in checks.items():
                rolls[chance(check)] += times
            return count_of(label, rolls)

        def of_kind(name: str) -> Count:
            return count(label_of(name, self._kinds[name]), lambda check: check.kinds.get(name, Fraction(0)))

        def hostiles(outcome: str) -> Count:
            label = _DETECTION.get(outcome, spoken(outcome))
            return count(label, lambda check: check.hostile * check.detection[outcome])

        def discoveries(check: Check, outcomes: tuple[str, ...]) -> Fraction:
            there = sum(share for name, share in check.kinds.items() if self._kinds[name].discovery)
            return there * sum((check.detection[outcome] for outcome in outcomes), Fraction(0))

        possible = {name for check in checks for name in check.kinds}
        kinds = [
            name for name, kind in self._kinds.items() if name in possible and (kind.encounter or kind.lost)
        ]
        return Counts(
            checks=sum(checks.values()),
            encounters=count("encounters", lambda check: check.encounter),
            hostile=count("hostile encounters", lambda check: check.hostile),
            surprised=count("surprised by hostiles", lambda check: check.surprise),
            discoveries_found=count("discoveries found", lambda check: discoveries(check, OUTCOMES[:2])),
            discoveries_missed=count("discoveries missed", lambda check: discoveries(check, OUTCOMES[2:])),
            by_kind={name: of_kind(name) for name in kinds},
            hostile_by_detection={outcome: hostiles(outcome) for outcome in OUTCOMES},
        )


def count_of(label: str, rolls: Mapping[Fraction, int]) -> Count:
    """`rolls` says how many checks have each chance."""
    least, chances = 0, np.ones(1)
    for chance, times in sorted(rolls.items()):
        fewest, more = _binomial(times, float(chance))
        least, chances = least + fewest, np.convolve(chances, more)
    chances = np.concatenate([np.zeros(least), chances])
    p10, p50, p90 = np.searchsorted(np.cumsum(chances), np.array([0.1, 0.5, 0.9]) - _NEGLIGIBLE).tolist()
    shown = np.count_nonzero(np.cumsum(chances[::-1]) >= _NEGLIGIBLE)
    return Count(
        label=label,
        mean=float(sum(chance * times for chance, times in rolls.items())),
        at_least_one=max(0.0, 1 - chances[0]),
        p10=p10,
        p50=p50,
        p90=p90,
        chances=chances[:shown].tolist(),
    )


def _binomial(times: int, chance: float) -> tuple[int, NDArray[np.float64]]:
    """The first count that can matter, and the chances from there. By squaring, so nothing overflows."""
    if times <= 1:
        return 0, np.array([1 - chance, chance] if times else [1.0])
    least, half = _binomial(times // 2, chance)
    chances = np.convolve(np.convolve(half, half), _binomial(times % 2, chance)[1])
    first, *_, last = np.flatnonzero(chances > 1e-30)[[0, -1]].tolist()
    return 2 * least + first, chances[first : last + 1]
