"""A party on a journey changes its transport, and what it leaves behind stays where it was left."""

from overland.costs.days.calendar import clock_text
from overland.costs.profile import Profile
from overland.costs.request import Vehicle
from overland.errors import OverlandError, located
from overland.models import Spot
from overland.names import fold, pick
from overland.play.journeys.draft import Draft
from overland.play.journeys.record import Midway, Parked
from overland.routes.describing.itinerary.halts import transfer_text
from overland.rules.transport import burns_fuel


def current(draft: Draft) -> str:
    return draft.state.transport or Profile(draft.chart.world, draft.course.travel).means[0].name


def has_fuel_with_it(draft: Draft) -> bool:
    """A tank that was left behind is still counted, in case the party goes back for it."""
    transport = draft.world.rules.transport.get(draft.state.transport or "")
    return draft.state.fuel is not None and (transport is None or burns_fuel(transport, draft.ruleset))


def park(draft: Draft, name: str) -> None:
    """A hired horse or a ship is handed back at a place that lists it. Elsewhere it waits for the party."""
    state, rules, vehicle = draft.state, draft.world.rules, draft.course.travel.vehicle
    if (transport := rules.transport.get(name)) and transport.left == "anywhere" != transport.taken_up:
        listed = {fold(it) for place in draft.chart.places(state.at) for it in place.transport}
        if (is_fuelled := burns_fuel(transport, draft.ruleset)) or fold(name) not in listed:
            kept = (vehicle or Vehicle()).model_copy(update={"fuel": state.fuel}) if is_fuelled else None
            state.parked = {**state.parked, name: Parked(at=state.at, vehicle=kept)}


def transfer(draft: Draft, taken: str) -> None:
    """Where the party stands."""
    state, left = draft.state, current(draft)
    park(draft, left)
    state.transport, state.parked = taken, {name: it for name, it in state.parked.items() if name != taken}
    where = f"at {draft.chart.whereabouts(state.at)}"
    draft.say("transfer", transfer_text(draft.world.rules, left, taken, where), transport=taken)


def allow(draft: Draft, wanted: list[str]) -> None:
    """From now on the party may use these, besides what it has. A tank is counted only while one needs it."""
    state, travel, known = draft.state, draft.course.travel, draft.world.rules.transport
    with located("transport"):
        names = [*dict.fromkeys([current(draft), *(pick(it, known, "transport") for it in wanted)])]
    fuelled, vehicle = [it for it in names if burns_fuel(known[it], draft.ruleset)], travel.vehicle
    if not fuelled:
        vehicle, state.fuel = None, None
    elif state.fuel is None and (left := state.parked.get(fuelled[0])) and left.vehicle:
        vehicle, state.fuel = left.vehicle.model_copy(update={"fuel": None}), left.vehicle.fuel
    # The days keep their hours, whichever transport is now the first.
    window = travel.window.model_copy(update={"start": clock_text(draft.calendar.first_opens)})
    paces = [travel.pace] if isinstance(travel.pace, str) else travel.pace or []
    kept = [pace for pace in paces if any(fold(pace) in map(fold, known[it].paces or ()) for it in names)]
    state.transport = names[0]
    draft.retravel(transport=names, vehicle=vehicle, window=window, pace=kept or None)
    if fuelled and state.fuel is None and (tank := Profile(draft.chart.world, draft.course.travel).reserve):
        state.fuel = int(tank.start)


def change(draft: Draft, wanted: str) -> None:
    """The GM says that the party takes this up here, whatever the map lists. What it had is not fetched."""
    taken, left = pick(wanted, draft.world.rules.transport, "transport"), current(draft)
    if draft.is_committed:
        raise OverlandError("conflict", "The party is part-way through a step. Finish it, and then change.")
    if taken != left:
        others = [it for it in draft.course.travel.transport or () if fold(it) != fold(left)]
        allow(draft, [*others, taken])
        transfer(draft, taken)
        allow(draft, others)


def to_fetch(draft: Draft, having: str) -> dict[str, Spot]:
    """What a plan can go back for: not what stands part-way along a link."""
    allowed = set(map(fold, draft.course.travel.transport or ())) - {fold(having)}
    parked = ((name, it.at) for name, it in draft.state.parked.items() if fold(name) in allowed)
    return {
        name: at for name, at in parked if not isinstance(at, Midway) and draft.chart.find(at) is not None
    }
