"""The advice of a reply, and each route's summary."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from overland.costs.request import PlanRequest
from overland.costs.trip import Trip
from overland.names import either
from overland.routes.advising.comparing import (
    Difference,
    Speaker,
    Topic,
    held_up,
    in_time,
    mentioned,
    opening,
    told_to_take,
)
from overland.routes.advising.dice import contenders
from overland.routes.advising.losses import Loss, where_it_loses
from overland.routes.advising.weighing import Preference, Prospect, best, prospect_of
from overland.routes.candidates import Candidate
from overland.routes.describing.lengths import rough_days
from overland.routes.reply import Advice, Route

_OCCASIONS: dict[Topic, str] = {
    "deadline": "To be surer of the deadline",
    "time": "If time is short",
    "safety": "For safety",
    "land": "To pass unnoticed",
    "fuel": "If fuel is short",
}
_MOST_OTHERS, _HARDLY, _NEARLY_AS_SAFE = 3, 1.04, 1.25
_WORTH_SAYING, _LONG_WAIT = 0.4, 4
"""Days."""


def advise(trip: Trip, request: PlanRequest, candidates: list[Candidate], routes: list[Route]) -> Advice:
    """Also gives each of the routes its `summary` and `beaten_by`."""
    prospects = [prospect_of(route, trip.calendar) for route in routes]
    speaker, candidate_of = Speaker(trip), dict(zip(prospects, candidates, strict=True))
    unbeaten = [prospect for prospect in prospects if not prospect.route.dominated] or prospects
    among = _open_to_the_party(unbeaten) if request.prefer == "balanced" else unbeaten
    advised = best(contenders(trip, request, among, candidate_of), request.prefer)
    for own, candidate in candidate_of.items():
        route = own.route
        if own is advised:
            route.summary = summed_up(trip, route)
        elif not route.dominated:
            verdict = speaker.verdict(speaker.differences(own, advised))
            route.summary = f"Compared with {mentioned(advised.route)}, it {verdict}."
        elif beaters := [other for other in unbeaten if candidate_of[other].dominates(candidate)]:
            beater = advised if advised in beaters else best(beaters, "hours")
            route.beaten_by = beater.route.id
            route.summary = _why_not(speaker, own, beater, candidate, candidate_of[beater])
        else:
            route.summary = "A route that is not shown beats it. Ask for more routes to see that one."
    believed = {it.believed.hours: own for own, it in reversed(candidate_of.items()) if it.believed}
    theirs = believed[min(believed)] if believed else None
    take = _recommendation(speaker, advised, prospects, theirs) + _long_wait(candidate_of[advised])
    lines = [take, *_other_ways(speaker, advised, prospects)]
    return Advice(route=advised.route.id, text="\n".join(lines))


def summed_up(trip: Trip, route: Route) -> str:
    return f"{opening(Speaker(trip).facts(prospect_of(route, trip.calendar)))}."


def short_comparison(trip: Trip, routes: Sequence[Route], knows_danger: bool) -> list[str]:
    """A line for each route, for players: one in full, and the others against it."""
    speaker, prospects = Speaker(trip, knows_danger), [prospect_of(it, trip.calendar) for it in routes]
    if not prospects:
        return []
    for prospect in () if knows_danger else prospects:
        prospect.lost = 0
    first = best(prospects, "balanced" if knows_danger else "hours")
    lines = [f"{first.route.name}: {speaker.facts(first, prospects)}."]
    return lines + [opening(_against(speaker, it, first)) for it in prospects if it is not first]


def beside_the_trials(
    trip: Trip, advice: Advice, prefer: Preference, played: list[Prospect], first: Prospect
) -> str:
    """What to add where simulated trips seem to point another way than the plan's advice.

    `first` is the one of the `played` that most often arrives first.
    """
    advised, speaker = next((it for it in played if it.route.id == advice.route), None), Speaker(trip)
    if advised is None:
        return ""
    name, better = mentioned(advised.route), best(_open_to_the_party(played), prefer)
    if better is not advised and any(it.is_gain for it in speaker.differences(better, advised)):
        return f"The plan advises {name}, but in these trials {_against(speaker, better, advised)}"
    if first is advised:
        return ""
    return f"The plan still advises {name}, which {speaker.verdict(speaker.differences(advised, first))}."


def _open_to_the_party(prospects: list[Prospect]) -> list[Prospect]:
    """A route that could give a secret away is advised only if none that the party knows is as quick."""
    known = min((it.planned for it in prospects if not it.route.gm_only), default=math.inf)
    return [it for it in prospects if not it.route.gm_only or it.planned < known]


def _recommendation(
    speaker: Speaker, advised: Prospect, prospects: list[Prospect], theirs: Prospect | None
) -> str:
    """`theirs` is the quickest on the party's own map."""
    route = advised.route
    parts = [f"{told_to_take(route)}: {speaker.facts(advised, prospects)}."]
    if len(prospects) > 1 and {"hours", "risk"} <= {*route.best_for}:
        is_sure = all(advised.planned + advised.lost <= it.planned + it.lost for it in prospects)
        parts.append(f"{'No' if is_sure else 'On paper, no'} other is quicker or safer.")
    if route.gm_only:
        instead = f", where the quickest is {mentioned(theirs.route)}" if theirs else ""
        parts.append(f"The party would not find it on its own map{instead}.")
    if advised.lost >= _WORTH_SAYING:
        parts.append(f"Getting lost is likely to add {rough_days(advised.lost)}.")
    if advised.held_up:
        parts.append(f"It {held_up(advised.held_up)}.")
    elif advised.delayed and advised.delayed >= _WORTH_SAYING:
        parts.append(f"Weather and mishaps are likely to add {rough_days(advised.delayed)}.")
    if advised.in_time is not None:
        parts.append(f"It {in_time(advised.in_time)}.")
    return " ".join(parts)


def _long_wait(candidate: Candidate) -> str:
    ledger = candidate.timeline.ledger
    own = ledger.route == candidate.timeline.row
    days = float((ledger.start[own] - np.append(0, ledger.end[own])[:-1]).max(initial=0)) / 24
    return f" It waits {rough_days(days)} on the way, so a later start may be better." * (days >= _LONG_WAIT)


def _other_ways(speaker: Speaker, advised: Prospect, prospects: list[Prospect]) -> Iterator[str]:
    """The route to take on each occasion, then a word on the other ways."""
    told, covered = [advised], set[Topic]()
    for topic, rival in _rivals(prospects).items():
        gains = {it.topic for it in speaker.differences(rival, advised) if it.is_gain}
        if topic in gains - covered and rival not in told and len(told) <= _MOST_OTHERS:
            told.append(rival)
            covered |= gains - {"time", "safety"}
            yield f"{_OCCASIONS[topic]}, {_against(speaker, rival, advised)}"
    ways = {it.route.way for it in told}
    firsts = [it for it in prospects if it.route.variant is None and it.route.way not in ways]
    worse = [it for it in firsts if _is_longer_and_no_safer(speaker.differences(it, advised))]
    worse = worse if len(worse) > 1 else []
    rest = sorted(
        (it for it in firsts if it not in worse),
        key=lambda it: (not it.route.named, it.route.dominated, it.cost),
    )
    for own in rest[: max(sum(it.route.named for it in rest), _MOST_OTHERS + 1 - len(told) - bool(worse))]:
        yield opening(_against(speaker, own, advised))
    if worse:
        yield opening(f"{either([mentioned(it.route) for it in worse], 'and')} are longer and no safer.")


def _rivals(prospects: list[Prospect]) -> dict[Topic, Prospect]:
    """The best route for each occasion."""
    quickest, least = best(prospects, "hours"), min(it.risk for it in prospects)
    # The GM's own route speaks for a variant of it that is hardly quicker.
    own = [
        it for it in prospects if it.route.name == quickest.route.way and it.days <= _HARDLY * quickest.days
    ]
    return {
        "deadline": max(prospects, key=lambda it: (it.in_time or 0, -it.cost)),
        "time": [*own, quickest][0],
        "safety": min((it for it in prospects if it.risk <= _NEARLY_AS_SAFE * least), key=lambda it: it.cost),
        "land": best(prospects, "exposure"),
        "fuel": best(prospects, "fuel"),
    }


def _is_longer_and_no_safer(differences: list[Difference]) -> bool:
    is_any_better = any(it.is_gain or it.topic == "slight" for it in differences)
    return any(it.topic == "time" for it in differences) and not is_any_better


def _against(speaker: Speaker, own: Prospect, other: Prospect) -> str:
    secret = ", which the party would not think of," * own.route.gm_only
    return f"{mentioned(own.route)}{secret} {speaker.verdict(speaker.differences(own, other))}."


def _why_not(
    speaker: Speaker, own: Prospect, beater: Prospect, candidate: Candidate, better: Candidate
) -> str:
    differences, name = speaker.differences(own, beater), opening(mentioned(beater.route))
    if candidate.point == better.point:
        return f"{name} is just as quick and just as safe."
    if not differences:
        return f"{name} beats it, but only just."
    on_paper = " on paper" * any(it.is_gain for it in differences)
    topics = {it.topic for it in differences if not it.is_gain}
    is_slower = "time" in topics and own.planned - beater.planned > own.danger - beater.danger
    is_danger = bool(topics & {"safety", "land"}) and not is_slower
    loss = where_it_loses(candidate, better, is_danger)
    if loss.in_hostile_land is not None and any(it.topic == "land" for it in differences):
        placed = loss.in_hostile_land
        differences = [it._replace(words=it.words + placed * (it.topic == "land")) for it in differences]
        loss = Loss()
    return f"{name} beats it{on_paper}. This one {speaker.verdict(differences)}. {loss.sentence}".rstrip()
