"""Routes from where the party is now, and a chosen route as the strides of a way."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from overland.costs.days.calendar import DAY, HOUR, clock_text
from overland.costs.profile import Profile
from overland.costs.request import Avoid, Departure, PlanRequest, Stop, Travel
from overland.costs.trip import Underway
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.maps.atlas import NONE
from overland.models import Spot
from overland.names import either
from overland.play.journeys import finding, transfers
from overland.play.journeys.chart import Chart
from overland.play.journeys.draft import Draft, exactly, window_at
from overland.play.journeys.knowledge import Knowledge, knowing
from overland.play.journeys.marching.outlook import Outlook
from overland.play.journeys.marching.staging import Staged
from overland.play.journeys.packs import in_packs
from overland.play.journeys.record import Course, Stride
from overland.play.journeys.request import Replan
from overland.play.journeys.routing.partys_way import partys_way
from overland.play.routes import Chosen, route_called
from overland.routes.planner import Planned, planned
from overland.routes.reply import Plan
from overland.rules.party import uncounted
from overland.travel.engine import state as engine
from overland.travel.timeline import Timeline
from overland.words import spoken


def spot_of(chart: Chart, node: int) -> Spot:
    """A place by its name, or else the tile."""
    return chart.graph.node_places.get(node) or chart.tile(node) or (0, 0)


def way_of(chart: Chart, line: Timeline) -> list[Stride]:
    trip, way = line.trip, []
    stops = list(trip.legs[:-1])
    for move in line.moves:
        if (edge := move.edge) == NONE:
            stride = Stride(
                pace=move.pace, hours=float(move.edge_class.stay or 0), noise=move.edge_class.noise
            )
        else:
            stride = chart.stride(edge, move.pace)
        if trip.profile.travel.transport:
            stride.transport = trip.profile.means[move.edge_class.transport].name
            stride.boarding = None if move.edge_class.boarding is None else float(move.edge_class.boarding)
        if move.by_choice:
            stride.not_before = trip.calendar.depart + move.start * HOUR
        if stops and move.node == stops[0].to and bool(stops[0].stay) == (edge == NONE):
            leg = stops.pop(0)
            paces = list(leg.paces) if leg.paces and leg.paces != trip.profile.paces else None
            hours = leg.stay - Fraction(leg.days * max(trip.calendar.lengths), HOUR)
            stride.stop = Stop(
                place=spot_of(chart, leg.to),
                pace=paces,
                transport=None if leg.transport is None else stride.transport,
                hours=float(hours),
                days=leg.days,
                noise=leg.noise,
            )
        way.append(stride)
    return way


class Routes(NamedTuple):
    found: Planned
    travel: Travel
    kept: list[Stride]
    """Of the old way, to be finished first."""
    turns_back: bool
    asked: PlanRequest
    start: Underway


def routes_from(draft: Draft, request: Replan) -> Routes:
    """A party that was lost has its bearings again."""
    finding.find_bearings(draft)
    given = {key: value for key, value in request if value is not None}
    # The stride under way is finished at its own pace, but on the ground as it is now said to be.
    draft.retravel(**{key: given[key] for key in ("closures", "secrets") if key in given})
    draft.redraw()
    if request.transport is not None or draft.course.travel.transport:
        transfers.allow(
            draft, draft.course.travel.transport or [] if request.transport is None else request.transport
        )
    if request.secrets is False and draft.chart.find(draft.state.at) is None:
        problem = "The party is on a way whose far end is still hidden."
        raise OverlandError("invalid_request", f"{problem} Keep secrets on, or reveal that place.")
    finding.see_closures(draft)
    travel = draft.course.travel.model_copy(
        update={key: given[key] for key in ("pace", "avoid") if key in given}
    )
    kept = _finishing(draft)
    stops = [stride.stop for stride in draft.way[draft.state.taken + len(kept) :] if stride.stop]
    via = given.get("via", [] if "to" in given else stops)
    origin, fuel = _origin(draft, kept)
    if request.to is None or request.to == draft.course.to:
        ahead = (draft.chart.find(it.to) for it in draft.way[draft.state.taken :] if it.to is not None)
        origin = origin._replace(way=draft.course.way, ahead=frozenset(it for it in ahead if it is not None))
    day, minute = divmod(int(origin.minute), DAY)
    supplies = in_packs(draft.state, draft.ruleset) if draft.state.supplies else {}
    fields = dict(travel) | {
        "to": draft.course.to if request.to is None else request.to,
        "via": via,
        "parked": transfers.to_fetch(draft, draft.state.transport or ""),
        "view": "both",
        "limits": request.limits,
        **draft.weather_so_far(),
        "depart": Departure.model_construct(date=travel.depart.date, day=day + 1, time=clock_text(minute)),
        "party": travel.party.model_copy(update={"rations": draft.state.rations, "supplies": supplies}),
        "vehicle": travel.vehicle and travel.vehicle.model_copy(update={"fuel": fuel}),
    }
    asked = PlanRequest(origin=spot_of(draft.chart, origin.node), **fields)
    is_fixed = Profile(draft.chart.world, asked).paces == (origin.pace,)
    starts = {
        turns_back: origin._replace(node=node, pace=origin.pace if is_fixed else None)
        for turns_back, node in _starts(draft, origin.node, request.turn_back)
    }
    answers = [
        Routes(found, travel, kept, turns_back, asked, starts[turns_back])
        for turns_back, found in _plans(draft, asked, starts).items()
    ]
    best = min(answers, key=lambda routes: _hours_as_it_seems(routes.found.plan, travel.secrets))
    warnings, lines = best.found.plan.warnings, best.found.timelines
    warnings += ["These routes turn back along the link."] * best.turns_back
    if origin.pace and any(line.moves and line.moves[0].pace != origin.pace for line in lines):
        warnings.append(
            f"Today's pace stays {spoken(origin.pace)}, so these times may be out by part of a day."
        )
    return best


def _as_learned(draft: Draft) -> Map:
    return knowing(draft.chart.world, Knowledge.of(draft.record))


def _hours_as_it_seems(plan: Plan, secrets: bool) -> float:
    believed = [route.believed.hours for route in plan.routes if route.believed and not secrets]
    return min(believed, default=plan.routes[0].totals.hours)


def _plans(draft: Draft, asked: PlanRequest, starts: dict[bool, Underway]) -> dict[bool, Planned]:
    """From each start that has a route. A party whose rations cannot last must still go somewhere."""
    plans, refusals = {}, []
    for turns_back, start in starts.items():
        try:
            plans[turns_back] = planned(_as_learned(draft), asked, start)
        except OverlandError as error:
            refusals.append(error)
    if plans:
        return plans
    if (asked.party.rations is None and not asked.party.supplies) or refusals[0].code != "no_route":
        raise refusals[0]
    plans = _plans(draft, asked.model_copy(update={"party": uncounted(asked.party)}), starts)
    for found in plans.values():
        found.plan.warnings.append(
            f"The party's {'supplies' if asked.party.supplies else 'rations'} run out on the way."
        )
    return plans


def replan(draft: Draft, request: Replan) -> None:
    state = draft.state
    before = draft.course.travel
    routes = routes_from(draft, request)
    # A named route is looked up among those that were on show.
    chosen = None if request.route else partys_way(_as_learned(draft), routes.asked, None, routes.start)
    if chosen is None:
        number = route_called(request.route or "1", routes.found.plan)
        chosen = Chosen(routes.found.plan.routes[number], routes.found.timelines[number])
    line = chosen.timeline
    chart = Chart(line.trip.world, (), routes.travel.secrets)
    why = _why(draft, before, routes.travel, request.via)
    if not draft.is_committed:
        draft.release()
    draft.pause.rejoining = False
    draft.course = Course(
        travel=routes.travel, to=spot_of(chart, line.trip.legs[-1].to), way=chosen.route.way
    )
    draft.way, state.taken = [*routes.kept, *way_of(chart, line)], 0
    state.done = [tag for tag in state.done if tag != "arrive"]
    back = ", turning back" * routes.turns_back
    draft.say(
        "change",
        f"New route to {line.trip.areas.label(line.trip.legs[-1].to)}{back}: {chosen.route.name}.{why}",
    )


def stops_ahead(draft: Draft) -> list[Stop]:
    return [stride.stop for stride in draft.way[draft.state.taken :] if stride.stop]


def _why(draft: Draft, before: Travel, after: Travel, via: list[Spot | Stop] | None) -> str:
    """What the GM asked for that is not as it was."""

    def named(spots: Iterable[Spot]) -> str:
        return either((it if isinstance(it, str) else draft.chart.label(it) for it in spots), "and")

    def avoided(avoid: Avoid) -> list[Spot]:
        return [
            *avoid.tiles,
            *(near.place for near in avoid.near),
            *avoid.terrain,
            *avoid.factions,
            *avoid.links,
            *avoid.weather,
        ]

    old, new = avoided(before.avoid), avoided(after.avoid)
    stops = [stop.place for stop in stops_ahead(draft)]
    asked = stops if via is None else [stop.place if isinstance(stop, Stop) else stop for stop in via]
    changes = (
        ("By way of", [it for it in asked if it not in stops]),
        ("No longer by way of", [it for it in stops if it not in asked]),
        ("Keeping away from", [it for it in new if it not in old]),
        ("No longer keeping away from", [it for it in old if it not in new]),
    )
    told = "".join(f" {what} {named(spots)}." for what, spots in changes if spots)
    return told + " What is closed has changed." * (before.closures != after.closures)


def _finishing(draft: Draft) -> list[Stride]:
    """The stride that is under way, and the hours at a stop that the party has reached."""
    way, count = [] if draft.is_off_the_way else draft.way[draft.state.taken :], int(draft.is_committed)
    return way[: count + any(stride.hours for stride in way[count : count + 1])]


def _origin(draft: Draft, kept: list[Stride]) -> tuple[Underway, int | None]:
    """The party when it is next free to move, with its fuel."""
    state, pause, set_out = draft.state, draft.pause, draft.state.set_out
    if not draft.is_committed:
        draft.release()
    pause.rejoining = False
    staged = Staged(draft, [*draft.way[: state.taken], *kept], arrives=False)
    stage, outlook = staged.stage, Outlook(staged)
    if outlook.blocked:
        raise OverlandError("no_route", f"The step under way cannot be finished. {outlook.blocked}")
    party, length = outlook.party, stage.calendar.length
    minute, opens = Fraction(party["now"].item(), stage.minute), party["opens"].item() // stage.minute
    has_camped = party["marks_done"] >> staged.game.terms["nightfall"][0] & 1
    if set_out is not None and party["spent"]:
        # The points that are banked count as if the party had set out for the new hex then.
        minute, opens = exactly(set_out), window_at(stage.calendar, set_out, ())
    elif has_camped or stage.marks[party["mark"]][0] > length or minute > opens + length:
        opens += DAY
    is_today = opens == party["opens"].item() // stage.minute
    since_check, moved = (Fraction(party[field].item(), stage.minute) for field in ("carry", "moved"))
    origin = Underway(
        party["node"].item(),
        opens,
        minute,
        stage.paces[party["pace"]] if is_today else None,
        since_check if stage.interval < engine.ENDLESS else Fraction(0),
        frozenset(node for node in map(draft.chart.find, state.rolled_today * is_today) if node is not None),
        moved,
        is_aboard=bool(kept) or state.came_from != state.at,
    )
    return origin, None if state.fuel is None else int(party["gauges"][engine.FUEL])


def _starts(draft: Draft, node: int, turn_back: bool | None) -> list[tuple[bool, int]]:
    starts = [(False, node)] * (not turn_back)
    if turn_back is not False and (opposite := draft.chart.opposite(node)) is not None:
        starts.append((True, opposite))
    if not starts:
        problem = "The party is not part-way along a two-way link."
        raise OverlandError("invalid_request", f"{problem} Leave out turn_back.")
    return starts
