"""The sentences for the times when the party is not moving: transfers, stops, camps and waits."""

from fractions import Fraction
from functools import lru_cache

from overland.costs.days.calendar import HOUR
from overland.costs.trip import Trip
from overland.limits import LIMITS
from overland.maps.atlas import NONE
from overland.maps.edge_class import EdgeClass
from overland.names import either
from overland.routes.describing.itinerary.legs import Stint, faction_on, in_floats
from overland.routes.describing.landmarks import whereabouts
from overland.rules.modifiers import Condition
from overland.rules.rulebook import Rulebook
from overland.rules.schema.modifiers import Case
from overland.travel.timeline import Move
from overland.words import by_transport, counted, duration, land_of, number, spoken


def transfer_text(rules: Rulebook, left: str | None, taken: str, where: str) -> str:
    """Such as "Leave the wagon and board the keelboat at Thornford." Feet are neither left nor boarded."""
    before, after = rules.transport.get(left or ""), rules.transport[taken]
    leaving = (
        f"leave the {spoken(left)}"
        if left and before and (before.taken_up != "anywhere" or before.ground)
        else ""
    )
    if after.taken_up == "anywhere" and not after.ground:
        return f"{leaving.capitalize() or 'Stop'} {where}, and continue {by_transport(taken)}."
    taking = f"{'take' if after.left == 'anywhere' else 'board'} the {spoken(taken)}"
    return f"{either(filter(None, (leaving, taking)), 'and').capitalize()} {where}."


def transfer_on_the_way(trip: Trip, node: int, left: int, move: Move) -> str:
    step = move.edge_class
    names = [means.name for means in trip.profile.means]
    before = None if left == step.transport else names[left]
    told = transfer_text(trip.world.rules, before, names[step.transport], whereabouts(trip, node))
    return f"{told} It takes {duration(float(step.boarding))}." if step.boarding else told


def stop_text(trip: Trip, stint: Stint) -> str:
    move = stint.move
    doing, place = "Stay" if move.edge_class.indoors else "Spend", trip.areas.label(move.node)
    hours, each_day = (
        move.edge_class.stay or Fraction(0),
        Fraction(trip.cost_model.window_of(move.edge_class), HOUR),
    )
    if stint.start > move.start:
        return f"{doing} {duration(stint.end - stint.start)} more at {place}."
    if any(leg.to == move.node and leg.days * each_day == hours for leg in trip.legs):
        return f"{doing} {counted(hours / each_day, 'day')} at {place}."
    nights = f", out of travel days of {duration(float(each_day))}: the nights come on top" * (
        not stint.is_last
    )
    return (
        f"{doing} {number(hours)} h at {place}{nights}."
        if nights
        else f"{doing} {duration(float(hours))} at {place}."
    )


def camp_text(
    trip: Trip, node: int, site: EdgeClass, now: float, window: int, following: Move, rolls: int
) -> str:
    is_under_way = following.start < now
    is_midway = is_under_way and not following.edge_class.stay and trip.ruleset.schedule.steps != "bank"
    is_between = node in trip.graph.along or is_midway
    text = (
        "Camp on the way"
        if is_between
        else f"{'Stay the night' if site.indoors else 'Camp'} {whereabouts(trip, node)}"
    )
    if is_between and node < trip.world.atlas.terrain.size:
        text += f", {whereabouts(trip, node, 'beyond')}"
    text = "Night on the train" if is_between and following.edge_class.rail else text
    text += f", in {land_of([faction])}" if (faction := faction_on(trip, site, following)) else ""
    if _rests(trip, window, following):
        text = f"A day of rest. {text}"
    elif not is_under_way and now < _closes(trip, window, following) - 1e-9:
        text += f": {why_wait(trip, node, now, window, following)}"
    return f"{text}. {counted(rolls, 'encounter roll')}." if rolls else f"{text}."


def _rests(trip: Trip, window: int, following: Move) -> bool:
    step = following.edge_class
    return trip.calendar.is_for_rest(window) and not (step.stay or trip.cost_model.transport_of(step).hours)


def _closes(trip: Trip, window: int, move: Move) -> float:
    calendar = trip.calendar
    return (calendar.march(window, move.edge_class.transport)[1] - calendar.depart) / HOUR


def why_wait(trip: Trip, node: int, now: float, window: int, move: Move) -> str:
    if _rests(trip, window, move):
        return "it is a day of rest"
    moment = trip.calendar.at(trip.calendar.depart + now * HOUR + 1e-6)
    step, days = (
        trip.cost_model.quote(move.edge_class, move.pace, moment).step,
        (move.start + (trip.calendar.depart - trip.calendar.opens(window)) / HOUR + 1e-9) // 24,
    )
    weather, hours = trip.cost_model.local(move.edge_class, moment)[0], in_floats(step).hours
    if now >= (closes := _closes(trip, window, move)) - 1e-9:
        how = by_transport(trip.profile.transport_of(move.edge_class))
        return f"it is too late in the day to set out {how}"
    if trip.calendar.depart + now * HOUR < trip.calendar.march(window, move.edge_class.transport)[0] - 1e-6:
        return "it is not yet light"
    if step.forbidden:
        for_now = "for now " * (not moment.unboardable or move.edge_class.boarding is None)
        return f"{for_now}{step.forbidden}{_shelter(trip, node, weather, move)}"
    if days == 1 and hours > closes - now + 1e-9:
        return f"the next step takes {duration(hours)}, more than the day has left"
    later = trip.cost_model.local(move.edge_class, move.conditions)[0]
    if weather not in (later, next(iter(trip.ruleset.weather))):
        return f"let the weather ({spoken(weather)}) pass{_shelter(trip, node, weather, move)}"
    if not days and moment.light != move.conditions.light:
        return f"{spoken(move.conditions.light)} is a better time to travel than {spoken(moment.light)}"
    faction = faction_on(trip, move.edge_class, move)
    return f"better than a night in {land_of([faction])}" if faction and days else "the going is better later"


def _shelter(trip: Trip, node: int, weather: str, move: Move) -> str:
    (storms, covers), site = _storms_and_covers(trip.world.rules), trip.graph.site.item(node)
    edge_class = move.edge_class if site == NONE else trip.graph.edge_classes[site]
    facts = trip.cost_model.facts(edge_class, move.pace, move.conditions._replace(weather=weather))
    if not covers or not (any(it.holds(facts) for it in storms) or weather in trip.cost_model.shunned):
        return ""
    return (
        "; there is shelter here" if any(it.holds(facts) for it in covers) else "; there is no shelter here"
    )


@lru_cache(maxsize=LIMITS.cached_maps)
def _storms_and_covers(rules: Rulebook) -> tuple[list[Condition], list[Condition]]:
    procedure = rules.ruleset.procedure
    storms = (
        Case(when=it.when, unless=it.unless) for it in procedure.events.values() if it.then == "shelter"
    )
    return [*map(Condition, storms)], [*map(Condition, procedure.cover.values())]
