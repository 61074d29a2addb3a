"""A journey's tank and rations, and how long the day's march has been."""

from fractions import Fraction

from overland.costs.calendar import HOUR
from overland.costs.profile import Profile
from overland.play.journeys.draft import Draft
from overland.play.journeys.outlook import Outlook, exactly
from overland.rules.modifiers import Facts
from overland.words import counted, number


def tank_of(draft: Draft) -> int | None:
    """With its cans. None on foot, or if no tank was given."""
    reserve = Profile(draft.chart.world, draft.course.travel).reserve
    return int(reserve.capacity) if reserve and reserve.of == "fuel" else None


def has_room_for(draft: Draft, fuel: int) -> bool:
    return not fuel or (draft.state.fuel is not None and draft.state.fuel + fuel <= (tank_of(draft) or 0))


def refuel(draft: Draft) -> None:
    state = draft.state
    if state.fuel is not None and draft.chart.graph.pump[draft.chart.node(state.at)]:
        left, state.fuel = state.fuel, max(state.fuel, tank_of(draft) or 0)
        if state.fuel > left:
            draft.say("refuel", f"Refuel: {left} left, take on {state.fuel - left}.")


def eat(draft: Draft, rations: Fraction) -> str:
    """What to say of it, if the party's rations are being counted."""
    state = draft.state
    state.eaten += float(rations)
    if state.rations is None:
        return ""
    left = exactly(state.rations) - rations
    state.rations = float(max(left, Fraction(0)))
    return (
        f"The party goes {counted(-left, 'ration')} short." if left < 0 else f"Rations left: {number(left)}."
    )


def gain(draft: Draft, rations: Fraction, fuel: int = 0) -> None:
    state = draft.state
    if rations:
        state.rations = None if state.rations is None else float(exactly(state.rations) + rations)
        draft.say("test", f"The party finds {counted(rations, 'ration')}.")
    if fuel and state.fuel is not None:
        state.fuel += fuel
        draft.say("refuel", f"The party finds {fuel} fuel.")


def todays_march(draft: Draft, outlook: Outlook, window: int) -> Facts:
    """The attributes that are known only when the day is over."""
    state, opens = draft.state, outlook.calendar.opens(window)
    lines = [*draft.record.lines, *draft.lines]
    spans = [(line.began, line.minute) for line in lines if line.kind == "step" and line.began is not None]
    spans += [(state.set_out, state.minute)] if state.set_out is not None and not state.halting else []
    spans = [(max(start, opens), end) for start, end in spans if end > opens]
    nights = {outlook.calendar.at(start).light == "night" for start, _ in spans}
    hours = exactly(sum(end - start for start, end in spans)) / HOUR
    return {"hours_moved": hours, "moved_by_day": False in nights, "moved_by_night": True in nights}
