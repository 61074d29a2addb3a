"""Each route's name, and the sentence that compares it with the fastest."""

from collections import Counter

import numpy as np

from overland.limits import LIMITS
from overland.maps.atlas import NONE
from overland.models import Objective
from overland.routes.candidates import Candidate, cell_of
from overland.routes.describing.landmarks import centre_of, compass, landmarks_of
from overland.routes.reply import Route
from overland.words import counted, duration, land_of, number

_TITLES: dict[Objective, str] = {
    "hours": "Fastest",
    "risk": "Safest",
    "exposure": "Least exposed",
    "fuel": "Least fuel",
}
_SHARES = (
    (0.1, "a tenth of"),
    (0.2, "a fifth of"),
    (0.25, "a quarter of"),
    (1 / 3, "a third of"),
    (0.5, "half"),
    (2 / 3, "two thirds of"),
    (2, "twice"),
    (3, "three times"),
)


def names_for(candidates: list[Candidate], best_for: list[list[Objective]]) -> list[str]:
    """No two are the same."""
    is_long_list = sum(candidate.name is None for candidate in candidates) > LIMITS.routes
    hinted = [[] for _ in candidates] if is_long_list else hints_for(candidates)
    names: list[str] = []
    titled = {candidate.name for candidate in candidates}
    claimed: set[Objective] = set()
    for row, (candidate, wins) in enumerate(zip(candidates, best_for, strict=True)):
        firsts = [
            title for objective, title in _TITLES.items() if objective in wins and objective not in claimed
        ]
        claimed.update(wins)
        if candidate.name is not None:
            name = candidate.name
        elif is_long_list and not firsts:
            name = f"Trade-off {row + 1}"
        else:
            is_apart = not candidate.is_compromise and candidate.takes_other_corridor(candidates[0])
            firsts += [f"Seems {_TITLES[best].lower()}"] if (best := candidate.seems_best_for) else []
            title = firsts[0] if firsts else "Another way" if is_apart else "Balanced"
            choices = [f"{title}, {hint}" for hint in hinted[row]] or [title]
            name = next((choice for choice in choices if choice not in names), choices[0])
        base, count = name, 1
        while name in names or (candidate.name is None and name in titled):
            count += 1
            name = f"{base} ({count})"
        names.append(name)
    return names


def hints_for(candidates: list[Candidate]) -> list[list[str]]:
    """For each, what tells it from the others, the most telling first: "via Congress", "bending north"."""
    marks = [_landmarks(candidate) for candidate in candidates]
    passers, hinted = Counter(mark for own in marks for mark in own), []
    for candidate, own in zip(candidates, marks, strict=True):
        ranked = sorted(own, key=lambda mark: own[mark] + passers[mark] / len(candidates))
        side = _side(candidate) if len(candidates) > 1 else None
        is_shared = not ranked or passers[ranked[0]] == len(candidates) > 1
        hinted.append([hint for hint in ([side, *ranked] if is_shared else [*ranked, side]) if hint])
    return hinted


def _landmarks(candidate: Candidate) -> dict[str, float]:
    """What it passes or follows, each with how poorly that describes it."""
    trip, graph, atlas = candidate.trip, candidate.trip.graph, candidate.trip.world.atlas
    nodes, known = graph.head[candidate.graph_edges].tolist(), landmarks_of(graph, atlas)
    ends = {trip.origin, *(leg.to for leg in trip.legs)}
    marks = {
        f"via {known.places[node]}": abs(step / len(nodes) - 0.5)
        for step, node in enumerate(nodes, 1)
        if node in known.places and node not in ends
    }
    chains = graph.chain[candidate.graph_edges].tolist()
    links = [None if chain == NONE else graph.chains[chain].link for chain in chains]
    ways = Counter(
        known.roads.get(node) if link is None else atlas.file.links[link].name
        for node, link in zip(nodes, links, strict=True)
    )
    marks.update(
        {
            f"by {way}": 0.7 - steps / len(nodes)
            for way, steps in ways.items()
            if way and steps * 4 >= len(nodes)
        }
    )
    towns = [
        node for node in known.places if node not in ends and node not in nodes and graph.tile[node] != NONE
    ]
    if towns and len(nodes) > 8:
        cells = cell_of(trip, graph.tile[towns].astype(np.int64))
        marks.update(
            {
                f"past {known.places[towns[row]]}": 1.1
                for row in np.flatnonzero(np.isin(cells, candidate.corridor))
            }
        )
    return marks


def _side(candidate: Candidate) -> str | None:
    """Which way it swings from the straight line, if it clearly does."""
    trip = candidate.trip
    nodes = [trip.origin, *trip.graph.head[candidate.graph_edges].tolist()]
    points = np.array([centre for node in nodes if (centre := centre_of(trip, node))]).reshape(-1, 2)
    if len(points) < 4 or not (length := np.hypot(*(line := points[-1] - points[0]))):
        return None
    normal = np.array([-line[1], line[0]]) / length
    swing = float(np.mean((points - points[0]) @ normal))
    return f"bending {compass(*normal * swing)}" if abs(swing) > max(0.7, length / 25) else None


def summary(route: Route, fastest: Route, objectives: list[Objective], foes: set[str]) -> str:
    """`foes` are the names of the hostile factions."""
    own, base = route.totals, fastest.totals
    lands, base_lands = ([name for name in it.faction_hours if name in foes] for it in (route, fastest))
    if route is fastest:
        parts = [f"Takes {counted(own.days, 'day')}"]
        parts += [f"crosses {land_of(lands)}"] if lands else ["keeps out of hostile land"] * bool(foes)
        return ", ".join(parts) + "."
    parts = [f"{duration(own.hours - base.hours)} longer" if own.hours > base.hours else "As quick"]
    if "risk" in objectives:
        parts.append(_compared(own.risk, base.risk))
    if "fuel" in objectives and own.fuel != base.fuel:
        parts.append(f"{abs(own.fuel - base.fuel)} {'more' if own.fuel > base.fuel else 'less'} fuel")
    skirted, entered = [n for n in base_lands if n not in lands], [n for n in lands if n not in base_lands]
    parts += [
        f"{verb} {land_of(names)}" for verb, names in (("skirts", skirted), ("crosses", entered)) if names
    ]
    if "exposure" in objectives and not (skirted or entered) and (change := own.exposure - base.exposure):
        parts.append(
            f"{abs(change)} {'more' if change > 0 else 'fewer'} roll{'s' * (abs(change) > 1)} in hostile land"
        )
    return ", ".join(parts) + "."


def _compared(risk: float, base: float) -> str:
    if not risk or not base:
        return "some risk of surprise" if risk else "no risk of surprise"
    ratio = risk / base
    if abs(ratio - 1) < 0.015:
        return "the same risk of surprise" if risk == base else "about the same risk of surprise"
    for share, words in _SHARES:
        if abs(ratio / share - 1) < 0.04:
            return f"{words} the risk of surprise"
    if ratio > 2:
        return f"{number(ratio, 1)} times the risk of surprise"
    return f"{abs(ratio - 1):.0%} {'more' if ratio > 1 else 'less'} risk of surprise"
