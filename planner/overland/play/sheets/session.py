"""Weather and encounters rolled ahead for each route, day by day."""

import math
from collections.abc import Mapping
from typing import Any

from overland.costs.days.calendar import HOUR
from overland.costs.world import Map
from overland.errors import FieldFault, OverlandError
from overland.limits import LIMITS, require_within
from overland.models import validated
from overland.names import either
from overland.play.finds import with_finds
from overland.play.odds import counts_of
from overland.play.reply import Sheet, SheetRoute
from overland.play.request import PrepRequest, seed_or_new
from overland.play.rolling import Dealer
from overland.play.routes import Chosen, for_the_session
from overland.play.sheets.days import DayWriter
from overland.routes.advising.comparing import mentioned
from overland.routes.describing.figures import as_played
from overland.routes.planner import assumptions
from overland.travel.stage import Dice
from overland.words import letter_of

_MOST_CHECKS = 20_000


def needs_the_clock(what: str) -> OverlandError:
    fault = FieldFault(("clock",), f"{what} goes day by day, so it needs the clock.")
    return OverlandError(
        "invalid_request", f"{what} goes day by day. Leave out clock: false.", faults=[fault]
    )


def prep(world: Map, request: PrepRequest | Mapping[str, Any]) -> Sheet:
    """A session's dice, rolled ahead. All the routes share one weather, and each is timed as its dice fall.

    >>> from overland.costs.world import load_map
    >>> sheet = prep(load_map("three-roads"), {"from": "Enclave Sentius", "to": "Phoenix", "seed": 1})
    >>> {route.name: len(route.days) for route in sheet.routes}
    {'Congress': 9, 'Interstate 10': 11, 'Highway 60': 12}
    """
    return prepared(world, validated(PrepRequest, request))[0]


def prepared(world: Map, request: PrepRequest) -> tuple[Sheet, list[Chosen]]:
    """With each route as it goes under the sheet's weather and dice."""
    if not request.clock:
        raise needs_the_clock("A sheet")
    (offered, plan), seed = for_the_session(world, request), seed_or_new(request.seed)
    warnings, ruleset = list(plan.warnings), world.rules.ruleset
    days = [math.ceil(one.timeline.days / ruleset.procedure.prepared_share) for one in offered]
    advice = "Prepare the trip in parts, or for fewer routes."
    require_within(request.depart.day + max(days), LIMITS.forecast_days, "days of weather", advice)
    checks = sum(
        one.timeline.checks.total() * (count + request.more_days) / max(1, one.timeline.days)
        for one, count in zip(offered, days, strict=True)
    )
    require_within(checks, _MOST_CHECKS, "checks on one sheet", advice)
    ids = [it.id for it in plan.routes]
    # The page lists the routes that the GM picked after the plan's own.
    listed = [*ids, *(it for it in (*request.names, *(one.route.id for one in offered)) if it not in ids)]
    routes, travelled, dealt = [], [], list[str]()
    for one, count in zip(offered, days, strict=True):
        planned, finds = with_finds(one, request)
        if finds:
            warnings.append(f"On {mentioned(one.route)} the party finds {either(finds, 'and')}.")
        try:
            line = planned.rolled(Dice(seed, request.roll_weather))
        except OverlandError as error:
            warnings.append(f"{one.route.name} is shown as planned. With these dice it fails: {error}")
            line = planned.rolled(Dice(seed, in_play=False))
        timed, dealer = Chosen(as_played(one.route, line), line), Dealer(world.rules, seed, elsewhere=dealt)
        writer = DayWriter(line, dealer)
        on_the_way = [
            writer.day_on_the_way(*day) for day in enumerate((timed.route.itinerary or [])[: line.days])
        ]
        spare = range(len(on_the_way), max(count, len(on_the_way)) + request.more_days)
        # Spare days do not count against later routes, so that asking for more changes nothing.
        dealt += dealer.used
        routes.append(
            SheetRoute(
                **one.heading,
                letter=letter_of(listed.index(one.route.id)),
                rumour=one.route.rumour,
                rolled=timed.route.totals,
                arrives=writer.calendar.text(writer.calendar.depart + timed.timeline.hours * HOUR),
                supplies=timed.route.supplies,
                odds=counts_of(one.timeline),
                days=on_the_way + [writer.spare_day(window) for window in spare],
            )
        )
        travelled.append(timed)
    sheet = Sheet(
        title=title_of(offered[0]),
        map=world.name,
        seed=seed,
        assumes=assumptions(offered[0].timeline.trip, request.roll_weather),
        reminders=ruleset.procedure.reminders,
        routes=routes,
        warnings=warnings,
    )
    return sheet, travelled


def title_of(chosen: Chosen) -> str:
    trip = chosen.timeline.trip
    return f"{trip.areas.label(trip.origin)} to {trip.areas.label(trip.legs[-1].to)}"
