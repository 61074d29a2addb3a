"""When should they leave?"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from overland.costs.days.calendar import DAY, HOUR, Calendar, clock_text, minutes_of
from overland.costs.party_map import in_view
from overland.costs.request import Departure, Window
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.models import validated
from overland.names import either, pick
from overland.questions.last_crossing import Closing, last_crossing
from overland.questions.reply import Departures, Outing
from overland.questions.request import DeparturesRequest
from overland.questions.trips import (
    as_plan,
    minute_due,
    nightfall,
    quickest,
    route_of,
    same_way,
    trip_of,
    warnings_of,
    when,
)
from overland.routes.candidates import Candidate
from overland.routes.finding.fastest import fastest_within, soonest
from overland.routes.finding.limiting import caps_of
from overland.routes.finding.searcher import Effort, Searcher, capped
from overland.routes.planner import assumptions
from overland.rules.party import uncounted
from overland.search.arrays import TIME
from overland.travel.playbook import Playbook
from overland.words import duration, number, spoken

_QUARTER, _PUSH = 15, 1.5


def departures(world: Map, request: DeparturesRequest | Mapping[str, Any]) -> Departures:
    """The fastest route for each departure and each way of travelling, and the latest start for a deadline.

    >>> from overland import load_map
    >>> trip = {"from": "Enclave Sentius", "to": "Phoenix", "days": 2}
    >>> [outing.name for outing in departures(load_map("arizona"), trip).departures]
    ['day 1, 06:00', 'day 2, 06:00']
    """
    world, request = in_view(world, validated(DeparturesRequest, request))
    if not request.clock:
        raise OverlandError("invalid_request", "Without the clock every departure is alike. Turn it on.")
    trials = _Trials(world, request)
    leaving = [trials.leaving(minute) for minute in trials.minutes()]
    tactics = [trials.outing(name, **changes) for name, changes in trials.tactics()]
    if not any(outing.route for outing in (*leaving, *tactics)):
        raise OverlandError("no_route", tactics[0].why_not or "")
    latest = None if (minute := trials.latest()) is None else trials.leaving(minute)
    sentences = [_best_departure(leaving), _best_tactic(tactics)]
    if trials.deadline is not None:
        sentences.append(_deadline(trials.calendar.text(trials.deadline), latest, tactics))
    if crossing := trials.last_crossing():
        outing, (day, what, time_of_year) = crossing
        closes = trials.calendar.date(day)
        sentences.append(
            f"To cross {what} before it closes for {time_of_year} on {closes and closes.short}, "
            f"leave no later than {outing.name}. That leaves no day to spare for delays."
        )
    return Departures(
        verdict=" ".join(filter(None, sentences)),
        warnings=warnings_of(trials.trip),
        assumes=assumptions(trials.trip),
        departures=leaving,
        tactics=tactics,
        latest=latest,
        last_crossing=crossing[0] if crossing else None,
    )


class _Trials:
    """The request's trip, tried in different ways. Times are minutes of its calendar."""

    def __init__(self, world: Map, request: DeparturesRequest) -> None:
        self.world, self.request, self.effort = world, request, Effort()
        self.trip = trip_of(world, request)
        self.calendar, due = self.trip.calendar, request.deadline
        self.deadline = None if due is None else minute_due(self.calendar, due)
        if self.deadline is not None and self.deadline < self.calendar.depart:
            soonest_start = self.calendar.text(self.calendar.depart)
            raise OverlandError(
                "invalid_request", f"The deadline is before the party can leave, on {soonest_start}."
            )
        self.steps = 0

    def minutes(self) -> list[int]:
        calendar, days = self.calendar, self.request.days
        times = sorted(set(map(minutes_of, self.request.times)))
        require_within(days * max(1, len(times)), LIMITS.departures, "departures", "Try fewer days or times.")
        every = [(calendar.depart // DAY + day) * DAY + time for day in range(days) for time in times]
        every = every or [max(calendar.depart, calendar.march(window)[0]) for window in range(days)]
        require_within(every[-1] // DAY + 1, LIMITS.trip_days, "days on the calendar", "Leave sooner.")
        if every[-1] < calendar.depart:
            raise OverlandError(
                "invalid_request", "All of those times are past. Try more days, or later times."
            )
        return [minute for minute in every if minute >= calendar.depart]

    def tactics(self) -> Iterator[tuple[str, dict[str, Any]]]:
        request, calendar = self.request, self.calendar
        yield "As planned", {}
        begins, ends = calendar.march(0)
        hours = (ends - begins if calendar.daylight else calendar.camps_after) / HOUR
        night = Window(
            start=request.night_window.start or clock_text(nightfall(calendar)),
            hours=request.night_window.hours or hours,
        )
        start = clock_text(begins)
        if (minutes_of(night.start or start), night.hours) != (minutes_of(start), hours):
            # Leaving at nightfall, not in what is left of the night before.
            dusk = calendar.depart + (minutes_of(night.start or start) - calendar.depart) % DAY
            is_dark = calendar.at(calendar.depart).light == "night"
            depart = self.departure(calendar.depart if is_dark else min(dusk, LIMITS.trip_days * DAY - 1))
            yield f"By night, from {night.start}", {"window": night, "depart": depart}
        if storms := self.storms():
            avoid = request.avoid.model_copy(update={"weather": [*request.avoid.weather, *storms]})
            yield f"Sit out the {either(map(spoken, storms), 'and')}", {"avoid": avoid}
        longer = request.push_hours or min(24.0, hours * _PUSH)
        if longer > hours:
            yield f"Push on, {number(longer)} h a day", {"window": Window(start=start, hours=longer)}
        elif request.push_hours:
            raise OverlandError(
                "invalid_request",
                f"To push on, give more than the {number(hours)} hours of the daily window.",
            )

    def storms(self) -> list[str]:
        trip, weathers = self.trip, self.trip.ruleset.weather
        if self.request.storms is not None:
            return list(dict.fromkeys(pick(name, weathers, "weather") for name in self.request.storms))
        usual, shunned = (
            next(iter(weathers)),
            {pick(it, weathers, "weather") for it in self.request.avoid.weather},
        )
        found, book = set(), Playbook(trip.cost_model, in_play=False)
        for now in trip.conditions:
            fair = now._replace(weather=usual, closures=0, zones=())
            for edge_class in trip.search_graph.edge_classes:
                weather, _, is_closed = trip.cost_model.local(edge_class, now)
                if is_closed or weather == usual or weather in found or weather in shunned:
                    continue
                for pace in trip.paces:
                    foul, clear = (trip.cost_model.quote(edge_class, pace, sky).step for sky in (now, fair))
                    in_foul, in_clear = (
                        book.dues("step", trip.cost_model.facts(edge_class, pace, sky)) for sky in (now, fair)
                    )
                    has_effects = {due.name for due in in_foul} != {due.name for due in in_clear}
                    is_worse = foul.forbidden or foul.hours > clear.hours or has_effects
                    if is_worse and not clear.forbidden:
                        found.add(weather)
        return [name for name in weathers if name in found]

    def departure(self, minute: int) -> Departure:
        return Departure(date=self.request.depart.date, day=minute // DAY + 1, time=clock_text(minute))

    def last_crossing(self) -> tuple[Outing, Closing] | None:
        """For the way that is fastest at the soonest start."""
        calendar = self.calendar
        if not self.world.atlas.closed_times:
            return None

        def start(day: int) -> int:
            return max(calendar.depart, calendar.march(day - 1 - calendar.first_opens // DAY)[0])

        def leaving_on(day: int) -> Candidate | str:
            request = as_plan(
                self.request, depart=self.departure(min(start(day), LIMITS.trip_days * DAY - 1))
            )
            assert isinstance(way, Candidate)
            return same_way(trip_of(self.world, request), way, request, self.effort)

        way = quickest(self.trip, self.request, self.effort)
        found = None if isinstance(way, str) else last_crossing(way, leaving_on)
        return (self.leaving(min(start(found[0]), LIMITS.trip_days * DAY - 1)), found[1]) if found else None

    def leaving(self, minute: int) -> Outing:
        return self.outing(self.calendar.text(minute), depart=self.departure(minute))

    def outing(self, name: str, **changes: Any) -> Outing:
        request = as_plan(self.request, **{"depart": self.departure(self.calendar.depart), **changes})
        trip = trip_of(self.world, request)
        found = quickest(trip, request, self.effort)
        route, hours = None, None
        if not isinstance(found, str):
            self.steps += len(found.path.steps) * request.steps
            require_within(self.steps, LIMITS.reply_steps, "steps in all", 'Ask with "steps": false.')
            route = route_of(found, request.steps)
            hours = (trip.calendar.depart - self.calendar.depart) / HOUR + route.totals.hours
        allowed = None if self.deadline is None else (self.deadline - self.calendar.depart) / HOUR
        return Outing(
            name=name,
            depart=request.depart,
            window=request.window,
            avoid=request.avoid,
            route=route,
            why_not=found if isinstance(found, str) else None,
            arrives=None if hours is None else when(self.calendar, hours),
            arrives_hours=hours,
            in_time=None if allowed is None else hours is not None and hours <= allowed + 1e-9,
        )

    def latest(self) -> int | None:
        """Leaving earlier can arrive later where the party may not wait, or eats while it does. So bisection
        finds the latest start of a party that is free of both, and the real one is tried from there back."""
        if (deadline := self.deadline) is None:
            return None
        calendar = self.calendar
        quarters = range((calendar.depart // _QUARTER + 1) * _QUARTER, deadline + 1, _QUARTER)
        starts = [calendar.depart, *(minute for minute in quarters if _is_open(calendar, minute))]
        hopeful = bisect_left(starts, True, key=lambda minute: not self.might_arrive(minute, deadline))
        for minute in reversed(starts[max(0, hopeful - LIMITS.departures) : hopeful]):
            request = as_plan(self.request, depart=self.departure(minute))
            trip = trip_of(self.world, request)
            caps = capped(caps_of(trip, request.limits), TIME, _last_tick(trip, deadline))
            if fastest_within(Searcher(trip, self.effort), caps):
                return minute
        if hopeful > LIMITS.departures:
            problem = f"None of the last {LIMITS.departures} starts that could meet the deadline does."
            raise OverlandError("search_exhausted", f"{problem} Set an earlier one, or loosen the limits.")
        return None

    def might_arrive(self, minute: int, deadline: int) -> bool:
        fed = uncounted(self.request.party)
        free = as_plan(
            self.request, depart=self.departure(minute), party=fed, pace=list(self.trip.profile.paces)
        )
        trip = trip_of(self.world, free)
        trip.clock = trip.clock._replace(may_wait=True, daily_pace=False, interval=0)
        # At the better of its two speeds throughout, the party is no later than it could really be.
        arrays = trip.tables.arrays
        trip.tables = replace(trip.tables, arrays=arrays._replace(both_speeds=arrays.both_speeds[:0]))
        path = soonest(Searcher(trip, self.effort))
        return path is not None and path.costs[TIME] <= _last_tick(trip, deadline)


def _is_open(calendar: Calendar, minute: int) -> bool:
    begins, ends = calendar.march((minute - calendar.first_opens) // DAY)
    return begins <= minute < ends


def _last_tick(trip: Trip, deadline: int) -> int:
    return max(trip.start, trip.last_tick((deadline - trip.calendar.depart) / HOUR))


def _best_departure(outings: list[Outing]) -> str:
    going = [(it.arrives_hours or 0, it.route.totals.hours, it) for it in outings if it.route]
    if not going:
        return "None of these departures gets there."
    _, hours, first = min(going, key=lambda row: (round(row[0], 6), row[1]))
    _, least, shortest = min(going, key=lambda row: row[1])
    text = f"To arrive first, on {first.arrives}, leave on {first.name}."
    if least < hours:
        return f"{text} Leaving on {shortest.name} spends {duration(hours - least)} less on the way."
    return text


def _best_tactic(tactics: list[Outing]) -> str:
    usual, best = tactics[0], min(tactics, key=lambda it: (it.route is None, it.arrives_hours or 0))
    if best is usual or best.route is None:
        return ""
    before = {effect.name: effect.count for effect in usual.route.effects} if usual.route else {}
    costs = [f"{it.text}: {it.count}" for it in best.route.effects if it.count > before.get(it.name, 0)]
    told = "; ".join(costs)
    return f'"{best.name}" arrives on {best.arrives}{f" ({told})" if costs else ""}.'


def _deadline(due: str, latest: Outing | None, tactics: list[Outing]) -> str:
    if latest is not None:
        return f"To be there by {due}, leave no later than {latest.name}."
    ways = [f'"{outing.name}"' for outing in tactics if outing.in_time]
    return f"As planned, no start gets there by {due}" + (f"; {either(ways)} does." if ways else ".")
