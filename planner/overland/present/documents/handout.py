"""The routes on offer, for the players: no dice, no odds, no ratings and nothing hidden."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple, get_args

from overland.costs.request import PriceRequest
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.models import validated
from overland.names import pick
from overland.play.request import PrepRequest
from overland.play.routes import Chosen, for_the_session, plan_fields
from overland.play.sheets.session import title_of
from overland.present.documents.templating import filled, map_address
from overland.present.drawing.tracing import trace
from overland.routes.describing.landmarks import landmarks_of
from overland.routes.planner import priced
from overland.routes.reply import Route
from overland.words import number, spoken

HandoutFormat = Literal["html", "markdown"]


class _Entry(NamedTuple):
    name: str
    rumour: str | None
    days: int
    facts: dict[str, str]


def render_handout(
    world: Map, request: PrepRequest | Mapping[str, Any], format: HandoutFormat = "html"
) -> str:
    """The sheet's routes that the party knows of. A map with no grid is the GM's own, and is left out."""
    wanted = pick(format, get_args(HandoutFormat), "format for a handout")
    request = validated(PrepRequest, request)
    offered = [_as_known(world, request, one) for one in for_the_session(world, request)[0]]
    if not (known := [one for one in offered if one]):
        raise OverlandError(
            "no_route", "Every one of these routes is a secret, so there is nothing to hand out."
        )
    for place, one in enumerate(known, 1):
        # A proposal's own name, such as Safest, tells what only the GM knows.
        one.route.name = one.route.name if one.route.named else f"Route {place}"
    drives = known[0].timeline.trip.profile.drives
    paces = {name: pace.about for name, pace in world.rules.ruleset.paces.items() if pace.vehicle == drives}
    values = {"title": title_of(known[0]), "options": [*map(_option, known)], "paces": paces}
    if wanted == "markdown":
        return filled("handout", "markdown", **values)
    lines = [replace(trace(world.atlas, one.route), camps=()) for one in known]
    picture = map_address(world.atlas, lines, False) if world.atlas.file.grid else None
    return filled("handout", "html", picture=picture, **values)


def _as_known(world: Map, request: PrepRequest, offered: Chosen) -> Chosen | None:
    fields = plan_fields(request, route=offered.route.id, secrets=False, steps=True)
    try:
        found = priced(world, PriceRequest(**fields))
    except OverlandError:
        return None
    file, own = world.atlas.file, offered.route
    if own.named and own.name in (route.name for route in file.routes if route.hidden):
        return None
    kept = {"name": own.name, "named": own.named, "rumour": own.rumour}
    return Chosen(found.plan.routes[0].model_copy(update=kept), found.timelines[0])


def _option(known: Chosen) -> _Entry:
    route, moves, trip = known.route, known.timeline.moves, known.timeline.trip
    atlas, marks = trip.world.atlas, landmarks_of(trip.graph, trip.world.atlas)
    holders = dict.fromkeys(move.edge_class.faction for move in moves)
    facts = {
        "Distance": _distance(route),
        "Pace": ", ".join(dict.fromkeys(spoken(move.pace) for move in moves)),
        "By way of": ", ".join(
            dict.fromkeys(marks.places[m.node] for m in moves[:-1] if m.node in marks.places)
        ),
        "Land held by": ", ".join(
            atlas.faction_name(key) for key in holders if key and not atlas.file.factions[key].hidden
        ),
        "Bring at least": ", ".join(
            f"{number(count)} {name}" for name, count in route.supplies.items() if count
        ),
    }
    return _Entry(
        route.name, route.rumour, route.totals.days, {key: text for key, text in facts.items() if text}
    )


def _distance(route: Route) -> str:
    """A link's length is the GM's to know."""
    on_links = any(step.link is not None for step in route.steps or ())
    return "" if on_links else f"{number(route.distance.amount, 1)} {route.distance.unit}"
