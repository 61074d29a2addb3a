"""What the GM changes between steps, and a party that splits."""

from contextlib import suppress
from itertools import count
from typing import Any

from overland.costs.days.calendar import DAY, HOUR, clock_text
from overland.costs.profile import Profile
from overland.costs.request import Vehicle, Window
from overland.errors import OverlandError
from overland.limits import LIMITS, require_within
from overland.maps.atlas import NONE
from overland.maps.schema import Place
from overland.names import either, fold, pick
from overland.play.journeys import finding, packs, transfers
from overland.play.journeys.draft import Draft
from overland.play.journeys.record import Stride
from overland.play.journeys.request import Change, Replan, Split
from overland.play.journeys.routing import replanning
from overland.rules.party import Party
from overland.rules.transport import FOOT, VEHICLE, burns_fuel
from overland.words import counted, duration, spoken


def change(draft: Draft, request: Change) -> None:
    if not draft.is_committed and (
        request.pace or request.party or request.vehicle or request.window or request.transport
    ):
        draft.release()
    if request.at is not None:
        _put(draft, request)
    if request.party is not None and request.party.model_dump(exclude_defaults=True):
        _change_party(draft, request.party)
    if request.transport is not None:
        _change_transport(draft, request.transport)
    if request.vehicle is not None:
        _change_vehicle(draft, request.vehicle)
    if request.pace is not None:
        _change_pace(draft, request.pace)
    if request.window is not None:
        _change_window(draft, request.window)
    if request.stances:
        profile = _profile(draft)
        stances = {profile.faction(name): stance for name, stance in request.stances.items()}
        draft.retravel(stances=profile.stances | stances)
        told = (f"{draft.chart.atlas.faction_name(key)}: {stance}." for key, stance in stances.items())
        draft.say("change", " ".join(told))
    if request.weather:
        _change_weather(draft, request.weather)
        _overrule_zones(draft, request.weather)
    for name, days in request.zone_weather.items():
        zones = dict.fromkeys(zone.name for zone in draft.world.atlas.file.zones if zone.name)
        _change_weather(draft, days, pick(name, zones, "zone"))
    if request.fuel is not None:
        _change_fuel(draft, request.fuel)
    if request.rations is not None:
        packs.repack(draft, Party(rations=request.rations))
    secrets = finding.secrets_of(draft)
    finding.reveal(
        draft, [secrets[pick(name, secrets, "hidden thing")] for name in request.reveal], "learns of"
    )
    if request.scout_tiles:
        finding.scout(draft, request.scout_tiles, "scouts")
    if request.bearings or request.scout_tiles:
        finding.find_bearings(draft)
    if request.note:
        draft.say("change", request.note)
    if not draft.lines:
        raise OverlandError(
            "invalid_request", "That changes nothing. Give a pace, weather, fuel, rations or a note."
        )


def _profile(draft: Draft) -> Profile:
    """Refuses terms that the rules do not allow."""
    return Profile(draft.chart.world, draft.course.travel)


def _put(draft: Draft, request: Change) -> None:
    state, atlas = draft.state, draft.chart.atlas
    found = atlas.locate(request.at or "")
    state.at = atlas.place_tiles.get(found.name, found.name) if isinstance(found, Place) else found
    if isinstance(state.at, tuple) and draft.chart.graph.site[draft.chart.node(state.at)] == NONE:
        raise OverlandError(
            "invalid_request", f"{atlas.number(state.at)} is impassable. Choose another tile."
        )
    draft.release()
    state.came_from, state.came_along, pause = state.at, None, draft.pause
    state.believed, state.lead, state.veer, state.unsure = None, 0, None, False
    pause.spent, pause.owed, pause.astray, pause.rejoining = 0, 0, 0, False
    state.done = [tag for tag in state.done if tag != "arrive"]
    draft.say(
        "change",
        f"The party is now at {draft.chart.label(state.at)}.",
        stride=Stride(to=state.at, pace="none"),
    )
    finding.look_around(draft)
    finding.refuel(draft)
    ahead = [stride.to for stride in draft.way[state.taken :]]
    if state.at in ahead:
        state.taken += ahead.index(state.at) + 1
        return
    state.taken = max(0, min(state.taken, len(draft.way) - 1))
    with suppress(OverlandError):  # The way ahead then shows as blocked, for the GM to replan.
        replanning.replan(draft, Replan())


def _change_party(draft: Draft, party: Party) -> None:
    told = party.model_dump(exclude_defaults=True, exclude={"rations", "supplies", "room"})
    given: dict[str, Any] = {key: getattr(party, key) for key in told}
    resized = {"size": None} if "members" in given else {}
    draft.retravel(party=Party(**dict(draft.course.travel.party) | resized | given))
    _profile(draft)
    told |= {"members": len(party.members)} if party.members else {}
    if told:
        words = ", ".join(f"{spoken(key)} {value}".lower() for key, value in told.items())
        draft.say("change", f"Party: {words}.")
    if party.rations is not None or party.supplies or party.room:
        packs.repack(draft, party)


def _change_window(draft: Draft, given: Window) -> None:
    state, opened, was_camped = draft.state, draft.opens, draft.is_camped
    draft.retravel(window=draft.course.travel.window.model_copy(update=given.model_dump(exclude_none=True)))
    calendar = _profile(draft).calendar
    hours = f"{duration(calendar.length / HOUR)} from {clock_text(calendar.first_opens)}"
    by_daylight = f"by daylight, for up to {duration(calendar.lengths[0] / HOUR)}"
    draft.say("change", f"The day's march: {by_daylight if calendar.daylight else hours}.")
    if (opened - calendar.first_opens) % DAY == 0:
        return
    # The days are now cut at another hour, and none may be begun, or camped, twice.
    state.since = state.minute
    opens, today = draft.opens, f"{opened // DAY} "
    arrived = [tag for tag in state.done if tag == "arrive"]
    done = [f"{opens // DAY} {tag.removeprefix(today)}" for tag in state.done if tag.startswith(today)]
    state.since, state.done = state.minute, [*arrived, *done]
    if was_camped or not done:
        is_open = opens == state.minute or (not was_camped and state.minute < opens + calendar.length)
        state.since = state.minute if is_open else opens + DAY
        state.done, state.day_pace, state.rolled_today = arrived, None, []
        draft.pause.fed = False


def _change_vehicle(draft: Draft, given: Vehicle) -> None:
    """Without another name it is the same vehicle, with what is in its tank."""
    state, travel = draft.state, draft.course.travel
    before = travel.vehicle if given.name is None else None
    vehicle = (before or given).model_copy(update=given.model_dump(exclude_unset=True))
    if before is None and state.transport and not transfers.has_fuel_with_it(draft):
        _change_transport(draft, VEHICLE)
    state.parked = {name: it for name, it in state.parked.items() if name != VEHICLE or before}
    draft.retravel(vehicle=vehicle, pace=travel.pace if before else None)
    reserve = _profile(draft).reserve
    left = state.fuel if before and given.fuel is None else None
    state.fuel = (
        None if reserve is None else int(reserve.start if left is None else min(left, int(reserve.capacity)))
    )
    draft.retravel(vehicle=vehicle.model_copy(update={"fuel": None}))
    tank = f", with {state.fuel} of {reserve.capacity} fuel" if reserve else ""
    draft.say("change", f"The party drives{f' a {spoken(vehicle.name)}' if vehicle.name else ''}{tank}.")
    if before is None:
        _repace(draft, _profile(draft).paces[0])


def _change_transport(draft: Draft, wanted: str) -> None:
    transfers.change(draft, wanted)
    draft.way = [stride.model_copy(update={"transport": None, "boarding": None}) for stride in draft.way]
    own = draft.world.rules.transport[transfers.current(draft)].paces
    _repace(draft, next(it for it in _profile(draft).paces if it in (own or [it])), is_told=False)
    with suppress(OverlandError):  # The way ahead then shows as blocked, for the GM to replan.
        replanning.replan(draft, Replan())


def _change_pace(draft: Draft, wanted: str) -> None:
    pace, known = pick(wanted, draft.ruleset.paces, "pace"), draft.world.rules.transport
    if draft.state.transport in known:
        if (
            pace not in (known[draft.state.transport].paces or [pace])
            and not draft.ruleset.paces[pace].vehicle
        ):
            _change_transport(draft, FOOT)
    elif draft.course.travel.vehicle is not None and not draft.ruleset.paces[pace].vehicle:
        transfers.park(draft, VEHICLE)
        draft.retravel(vehicle=None)
        draft.state.fuel = None
        draft.say("change", "The vehicle is left behind.")
    draft.retravel(pace=pace)
    _profile(draft)
    _repace(draft, pace)


def _repace(draft: Draft, pace: str, is_told: bool = True) -> None:
    """A stride by a transport that lacks this pace keeps its own."""
    state, known = draft.state, draft.world.rules.transport
    fits = {name for name, it in known.items() if pace in (it.paces or [pace])} | {None}
    first = state.taken + draft.is_committed
    draft.way = [
        *draft.way[:first],
        *(_at_pace(it, pace) if it.transport in fits else it for it in draft.way[first:]),
    ]
    if draft.pause.pace not in draft.ruleset.paces or not draft.is_committed:
        draft.pause.pace = pace
    when = ", after the step under way" * draft.is_committed
    if state.day_pace in draft.ruleset.paces and state.day_pace != pace and not draft.is_camped:
        when = ", from the next day's march"
    if is_told:
        draft.say("change", f"Pace: {spoken(pace)}{when}.")


def _at_pace(stride: Stride, pace: str) -> Stride:
    """Its waits were chosen for the old pace."""
    stop = stride.stop and stride.stop.model_copy(update={"pace": None})
    return stride.model_copy(update={"pace": pace, "not_before": None, "stop": stop})


def _change_weather(draft: Draft, days: list[str | list[str]], zone: str | None = None) -> None:
    today = draft.today
    require_within(today - 1 + len(days), LIMITS.forecast_days, "days of weather", "Start another journey.")
    known = draft.weather(today - 1, zone)
    known[today - 1 : today - 1 + len(days)] = days
    others = {
        name: it for name, it in draft.course.travel.zone_weather.items() if fold(name) != fold(zone or "")
    }
    draft.retravel(**({"zone_weather": others | {zone: known}} if zone else {"weather": known}))
    _profile(draft)
    told = (either(map(spoken, [day] if isinstance(day, str) else day), "then") for day in days)
    dates = (draft.date_at(day * DAY) for day in count(today - 1))
    each = (
        f"on {date.short if date else f'day {today + n}'}: {day}"
        for n, (day, date) in enumerate(zip(told, dates, strict=False))
    )
    draft.say("change", f"Weather {f'in {zone} ' if zone else ''}{'; '.join(each)}.")


def _overrule_zones(draft: Draft, days: list[str | list[str]]) -> None:
    """What the GM says of the weather now holds everywhere, whatever was forecast."""
    first = draft.today - 1
    zones = {
        zone: [*own[:first], *days, *own[first + len(days) :]][: len(own)]
        for zone, own in draft.course.travel.zone_weather.items()
    }
    draft.retravel(zone_weather=zones)


def _change_fuel(draft: Draft, fuel: int) -> None:
    if (tank := finding.tank_of(draft)) is None:
        raise OverlandError(
            "invalid_request", "The party has no tank to hold fuel. Give it a vehicle with one."
        )
    if fuel > tank:
        raise OverlandError(
            "invalid_request", f"There is room for only {tank} fuel. Give the vehicle more cans."
        )
    draft.state.fuel = fuel
    draft.say("change", f"Fuel: {fuel}.")


def split(stay: Draft, leave: Draft, request: Split) -> None:
    """Both start as the whole party."""
    party, whole = stay.course.travel.party, _profile(stay).cost_model.party["party.size"]
    if party.members and request.members:
        named = [member.name for member in party.members if member.name]
        gone = {pick(name, named, "member of the party") for name in request.members}
        halves = [
            party.model_copy(
                update={"size": None, "members": [m for m in party.members if (m.name in gone) == goes]}
            )
            for goes in (False, True)
        ]
        sizes = [sum(member.count for member in half.members) for half in halves]
    elif request.size and not party.members and not request.members:
        sizes = [whole - request.size, request.size]
        halves = [party.model_copy(update={"size": size}) for size in sizes]
    else:
        how = "`members`: the names of those" if party.members else "`size`: how many there are"
        raise OverlandError("invalid_request", f"Give {how} who leave.")
    if sizes[0] < 1:
        raise OverlandError(
            "invalid_request", f"The party has {counted(whole, 'traveller')}, and one must stay."
        )
    on_foot = [name for name, pace in stay.ruleset.paces.items() if not pace.vehicle]
    walkers = stay if request.take_vehicle else leave
    for draft, half, size, other in zip((stay, leave), halves, sizes, (leave, stay), strict=True):
        draft.retravel(party=half)
        draft.say("change", f"The party splits: {size} here, and {whole - size} in {other.record.name}.")
        if (
            draft is walkers
            and on_foot
            and burns_fuel(draft.world.rules.transport[transfers.current(draft)], draft.ruleset)
        ):
            parked = draft.state.parked
            _change_pace(draft, on_foot[0])
            draft.state.parked = parked  # The others have it.
    packs.share(stay, leave, request.rations, sizes[1] / whole)
