"""A journey's first moment, and the encounters that are prepared for it."""

from overland.costs.request import Travel
from overland.costs.trip import Trip
from overland.costs.world import Map
from overland.errors import OverlandError, located
from overland.limits import LIMITS, require_within
from overland.play.journeys import finding, packs
from overland.play.journeys.chart import Chart
from overland.play.journeys.draft import Draft
from overland.play.journeys.knowledge import Knowledge, knowing
from overland.play.journeys.marching.rolls import as_in_the_table, faces
from overland.play.journeys.record import (
    Course,
    Dating,
    Encounter,
    JourneyRecord,
    Moment,
    Parked,
    Pause,
    State,
)
from overland.play.journeys.request import JourneyRequest
from overland.play.journeys.routing.partys_way import partys_way
from overland.play.journeys.routing.replanning import spot_of, way_of
from overland.play.request import PrepRequest, seed_or_new
from overland.play.routes import Chosen, one_route
from overland.play.sheets.session import needs_the_clock, prep, title_of

_MOST_KEPT = 500


def started(world: Map, request: JourneyRequest, after: JourneyRecord | None) -> JourneyRecord:
    if not request.clock:
        raise needs_the_clock("A journey")
    known = after.found if after and after.map == world.id else []
    chart, seed = Chart(world, known, request.secrets), seed_or_new(request.seed)
    wiser = knowing(chart.world, Knowledge.of(after)) if after and after.map == world.id else chart.world
    atlas, dating = wiser.atlas, None
    with located("depart", "date"):
        date = atlas.date(request.depart.date)
    if date and atlas.today and atlas.almanac:
        # The journey keeps its own date, since today moves on.
        request = request.model_copy(update={"depart": request.depart.model_copy(update={"date": str(date)})})
        dating = Dating(
            today=str(atlas.almanac.today), days_later=atlas.days_passed + date.days_after(atlas.today)
        )
    chosen = partys_way(wiser, request, request.route) or one_route(wiser, request, request.route)[0]
    trip, inherited = chosen.timeline.trip, after.kept[:_MOST_KEPT] if after else []
    require_within(
        len(chosen.timeline.moves) + chosen.timeline.days,
        LIMITS.journey_moments,
        "steps and camps",
        "Travel it in parts.",
    )
    travel = Travel(**{name: getattr(request, name) for name in Travel.model_fields})
    travel.party = packs.without_supplies(travel.party, trip.profile)
    travel.vehicle = travel.vehicle and travel.vehicle.model_copy(update={"fuel": None})
    travel.parked = {}
    charted = Chart(trip.world, (), request.secrets)
    at, minute = charted.where(trip.origin), float(trip.calendar.depart)
    stocks, meal = trip.profile.stores.stocks, trip.outset[0][1] if trip.ruleset.supplies.rations else 0
    state = State(
        at=at,
        came_from=at,
        minute=minute,
        since=max(minute, trip.calendar.first_opens),
        transport=trip.profile.means[0].name if travel.transport else None,
        parked=_parked(trip, charted, request, after.state if after and after.map == world.id else None),
        fuel=trip.tank if trip.profile.drives and trip.profile.reserve else None,
        eaten=float(meal if not meal or stocks[0].start is None else min(meal, stocks[0].start)),
        pause=Pause(),
    )
    left = {it.name: float(n) for it, (n, _) in zip(stocks, trip.outset, strict=True) if n is not None}
    packs.pack(state, trip.ruleset, left)
    course = Course(travel=travel, to=spot_of(charted, trip.legs[-1].to), way=chosen.route.way)
    first = Moment(turn=0, lines=[], state=state, course=course, way=way_of(charted, chosen.timeline))
    met = as_in_the_table(line.check for line in after.lines if line.check) if after else []
    record = JourneyRecord.model_construct(
        format=1,
        map=world.id,
        name=request.name or title_of(chosen),
        seed=seed,
        roll_weather=request.roll_weather,
        procedure=request.procedure,
        weather_dice=2,
        dating=dating,
        prepared=[*inherited, *_prepared(wiser, request, chosen, seed)],
        inherited=len(inherited),
        met_before=[*after.met_before, *met][-_MOST_KEPT:] if after else [],
        moments=[first],
    )
    draft = Draft(world, record)
    draft.found = known
    draft.redraw()
    goal = trip.areas.label(trip.legs[-1].to)
    draft.say("start", f"Set out from {chart.label(at)} for {goal}. Route: {chosen.route.name}.", found=known)
    finding.look_around(draft)
    first.lines = draft.lines
    return record


def _parked(trip: Trip, chart: Chart, request: JourneyRequest, before: State | None) -> dict[str, Parked]:
    """What earlier journeys left behind is still there, unless this one starts with it."""
    names = [means.name for means in trip.profile.means]
    given = {
        names[trip.profile.transport_called(name)]: Parked(at=chart.where(trip.areas.node(at)))
        for name, at in request.parked.items()
    }
    return {name: it for name, it in ((before.parked if before else {}) | given).items() if name != names[0]}


def _prepared(world: Map, request: JourneyRequest, chosen: Chosen, seed: int) -> list[Encounter]:
    """Those of the session sheet, this route's first."""
    asked = PrepRequest(
        **{name: getattr(request, name) for name in PrepRequest.model_fields} | {"seed": seed}
    )
    is_shut = chosen.timeline.trip.world.atlas.for_players
    try:
        routes = prep(world, asked).routes
        if not is_shut and all(route.id != chosen.route.id for route in routes):
            # Dealt last, so that the sheet's own routes keep their encounters.
            only = [*(route.id for route in routes), chosen.route.id]
            routes = prep(world, asked.model_copy(update={"only": only})).routes
    except OverlandError as error:
        if error.code == "unknown_route" and not is_shut:
            raise
        return []  # A trip too long for a sheet has its encounters dealt as they come.
    routes.sort(key=lambda route: route.id != chosen.route.id)
    fields = {"table", "kind", "label", "faction", "entry"}
    return [
        Encounter(**check.model_dump(include=fields), dice=faces(check.dice))
        for route in routes
        for day in route.days
        for check in day.checks
        if check.entry
    ][:_MOST_KEPT]
