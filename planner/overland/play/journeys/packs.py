"""What a journey's party carries."""

from overland.costs.profile import Profile
from overland.costs.supplies import carried
from overland.errors import OverlandError
from overland.names import either
from overland.play.journeys.draft import Draft
from overland.play.journeys.record import State
from overland.rules.party import Party
from overland.rules.schema.ruleset import Ruleset
from overland.words import number, spoken


def in_packs(state: State, ruleset: Ruleset) -> dict[str, float]:
    """A supply that the rules no longer have is left out."""
    known = {name: amount for name, amount in state.supplies.items() if name in ruleset.supplies.kinds}
    return carried(ruleset, state.rations, known)


def pack(state: State, ruleset: Ruleset, amounts: dict[str, float]) -> None:
    rations = ruleset.supplies.rations
    alike = {amounts.get(name) for name in rations}
    state.rations = alike.pop() if len(alike) == 1 else None
    state.supplies = {
        name: it for name, it in amounts.items() if state.rations is None or name not in rations
    }


def listed(amounts: dict[str, float]) -> str:
    return either([f"{number(amount)} {spoken(name)}" for name, amount in amounts.items()], "and")


def without_supplies(party: Party, profile: Profile) -> Party:
    """The party as a journey keeps it. The amounts move to its state, so it must keep the room for them."""
    stores = profile.stores
    room = {it.name: float(it.room) for it in stores.stocks if it.start is not None or it.room}
    return party.model_copy(update={"rations": None, "supplies": {}, "room": room})


def repack(draft: Draft, given: Party) -> None:
    """The GM says what is now carried. A refill brings each supply up to the most that it has been."""
    state, ruleset, travel = draft.state, draft.ruleset, draft.course.travel
    amounts = {**in_packs(state, ruleset), **carried(ruleset, given.rations, given.supplies)}
    party = travel.party.model_copy(update={"supplies": amounts, "room": travel.party.room | given.room})
    profile = Profile(draft.chart.world, travel.model_copy(update={"party": party}))
    pack(state, ruleset, {it.name: float(it.start) for it in profile.stores.stocks if it.start is not None})
    draft.retravel(party=without_supplies(party, profile))
    told = [f"Rations: {number(state.rations)}."] if state.rations is not None else []
    told += [f"Carried: {listed(state.supplies)}."] if state.supplies else []
    draft.say("change", " ".join(told) or "Nothing is counted.")


def share(stay: Draft, leave: Draft, rations: float | None, part: float) -> None:
    """Those who leave take `part` of everything, or so many `rations`."""
    ruleset, whole = stay.ruleset, in_packs(stay.state, stay.ruleset)
    least = min((whole[name] for name in ruleset.supplies.rations if name in whole), default=None)
    if rations is not None and rations > (least or 0):
        problem = (
            "The party's rations are not being counted"
            if least is None
            else f"The party has only {number(least)} rations"
        )
        raise OverlandError("invalid_request", f"{problem}. Change its rations first.")
    taken = {
        name: rations if rations is not None and name in ruleset.supplies.rations else amount * part
        for name, amount in whole.items()
    }
    pack(leave.state, ruleset, taken)
    pack(stay.state, ruleset, {name: amount - taken[name] for name, amount in whole.items()})
    for draft, own in ((stay, 1 - part), (leave, part)):
        party = draft.course.travel.party
        draft.retravel(party=party.model_copy(update={"room": {it: n * own for it, n in party.room.items()}}))
