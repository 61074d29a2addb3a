"""An offer as players see it. The GM's map decides only what is withheld: the rest comes from the party's."""

import re

from pydantic import Field

from overland.costs.request import PlanRequest
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.maps.atlas import Atlas
from overland.maps.positions import OnLink
from overland.maps.secrets import names_on
from overland.models import Model, Spot
from overland.names import either, fold, pick
from overland.players.offers import StoredOffer, default_title
from overland.players.routes import KnownRoutes, gm_only_ids
from overland.players.sketch import sketch_of
from overland.present.drawing.layout import Point, link_curve
from overland.present.drawing.tracing import point_of, stretch_of
from overland.present.drawing.transport import DrawnStage, Sketch, drawn_stages
from overland.routes.reply import Amount, Effect, Expected, Route
from overland.words import by_transport

_WORD = r"\w+"
_HOW_TO_REVEAL = "To show a secret, reveal it on a journey, untick Hidden on it, or paint its tile as known."


class PlayersDay(Model):
    day: int
    date: str | None = None
    weather: str
    lines: list[str]


class Figures(Model):
    hours: float
    days: int
    takes: str
    fuel: int
    paces: list[str]
    going: list[str] = []
    """On a trip that names its transport, each stage in words: "by keelboat to Thornford"."""
    distance: Amount | None
    """None on a route that takes a link."""
    guesses: int
    """How many of its steps enter land that the party does not know."""
    supplies: dict[str, float]
    faction_hours: dict[str, float]
    effects: list[Effect]
    danger: Expected | None
    """By the book, from what the party knows. None under rules in which the GM's ratings decide it."""
    itinerary: list[PlayersDay]
    """Empty on a route that takes a link."""


class PlayersRoute(Model):
    name: str
    rumour: str | None
    points: list[Point]
    camps: list[Point]
    refuels: list[Point]
    stages: list[DrawnStage] = []
    figures: Figures | None
    problem: str | None
    """Why there are no figures at the pace that was asked for."""


class PaceOnOffer(Model):
    name: str
    about: str | None


class Choice(Model):
    title: str
    origin: str | tuple[int, int] | None = Field(alias="from")
    to: str | tuple[int, int] | None
    open: bool
    pace: str | None
    """The one that was asked for. None: each route at its own."""
    paces: list[PaceOnOffer]
    options: list[PlayersRoute]
    comparison: list[str] = []
    """A line for each option, from what the party knows."""


class Withheld(Model):
    name: str
    why: str


class OfferPreview(Model):
    players: Choice
    """Exactly what the players' link gives."""
    withheld: list[Withheld]
    """For the GM alone: the options that they do not see, such as those that use something hidden."""


def preview(world: Map, offer: StoredOffer, pace: str | None = None) -> OfferPreview:
    """An option that cannot be followed on the party's map is left out, without a trace."""
    routes, priced, withheld = KnownRoutes(world, offer.trip), [], []
    known, trip = routes.map, routes.trip
    marked = [offered.route for offered in offer.options if offered.gm_only]
    secret = gm_only_ids(world, offer.true_trip, marked) if marked else set()
    for offered in offer.options:
        try:
            route = routes.named(offered.route) if offered.named else routes.along(offered.route)
        except OverlandError as error:
            why = f"The party cannot follow it on the map as they know it. {error.detail} {_HOW_TO_REVEAL}"
            withheld.append(Withheld(name=offered.name, why=why))
            continue
        if offered.gm_only and offered.route in secret:
            why = (
                'Only you could find it, so its shape would give a secret away. Offer it "anyway" to show it.'
            )
            withheld.append(Withheld(name=offered.name, why=why))
        else:
            priced.append((offered, route))
    title = offer.title
    if told := _secrets_in(title, world.atlas, known.atlas):
        why, title = f"It names {either(told, 'and')}. {_HOW_TO_REVEAL}", default_title(routes)
        withheld.append(Withheld(name="your title", why=why))
    paces = _paces(known, trip, [route for _, route in priced])
    pace = pace and pick(pace, [other.name for other in paces], "pace")
    ends = [_as_known(known.atlas, end) if priced else None for end in (trip.origin, trip.to)]
    options = [
        players_route(sketch_of(world), routes, route, it.name, it.rumour, pace) for it, route in priced
    ]
    open_ways = [
        (option.name, routes.at_pace(route.id, pace) if pace else route)
        for option, (_, route) in zip(options, priced, strict=True)
        if option.figures
    ]
    lines = routes.comparison(open_ways, not known.rules.reads("activity"))
    choice = {"title": title, "from": ends[0], "to": ends[1], "open": offer.open, "pace": pace}
    players = Choice.model_validate({**choice, "paces": paces, "options": options, "comparison": lines})
    return OfferPreview(players=players, withheld=withheld)


def _secrets_in(text: str, atlas: Atlas, known: Atlas) -> list[str]:
    """The secret names that stand in a text as whole words, other than within a name that the party knows."""

    def words(name: str) -> str:
        return f" {' '.join(re.findall(_WORD, fold(name)))} "

    shown, secret = names_on(known), sorted(names_on(atlas) - names_on(known))
    told = [name for name in secret if words(name).strip() and words(name) in words(text)]
    return [name for name in told if not any(words(name) in words(it) in words(text) for it in shown)]


def _as_known(atlas: Atlas, spot: Spot) -> Spot:
    found = atlas.locate(spot)
    return found if isinstance(found, tuple) else found.name


def _paces(known: Map, trip: PlanRequest, routes: list[Route]) -> list[PaceOnOffer]:
    """Those that the party could take instead: driving ones if it drives, and otherwise walking ones."""
    ruleset = known.rules.ruleset
    used = (ruleset.paces.get(step.pace) for route in routes for step in route.steps or ())
    ways = {pace.vehicle for pace in used if pace}
    vehicle = trip.vehicle and trip.vehicle.name
    fitted = (
        ruleset.vehicles[pick(vehicle, ruleset.vehicles, "vehicle")].paces if vehicle and routes else None
    )
    return [
        PaceOnOffer(name=name, about=pace.about)
        for name, pace in ruleset.paces.items()
        if pace.vehicle in ways and (not pace.vehicle or fitted is None or name in fitted)
    ]


def players_route(
    sketch: Sketch,
    routes: KnownRoutes,
    route: Route,
    name: str,
    rumour: str | None = None,
    pace: str | None = None,
) -> PlayersRoute:
    rumour, problem = rumour or route.rumour, None
    try:
        route = routes.at_pace(route.id, pace) if pace else route
    except OverlandError as error:
        problem = error.detail if not _takes_a_link(route) else f"This way cannot be taken at {pace} pace."
    entries = [] if problem else [entry for day in route.itinerary or () for entry in day.entries]
    points, transports = _line(sketch, route)
    return PlayersRoute(
        name=name,
        rumour=rumour,
        points=points,
        stages=drawn_stages(transports, sketch.styles, bool(route.stages)),
        # A camp along a link would be a dot on it.
        camps=[point_of(sketch, e.at) for e in entries if e.kind == "camp" and isinstance(e.at, tuple)],
        refuels=[point_of(sketch, e.at) for e in entries if e.kind == "refuel"],
        figures=None if problem else _figures(routes.map, route),
        problem=problem,
    )


def _takes_a_link(route: Route) -> bool:
    return any(step.link is not None for step in route.steps or ())


def _figures(known: Map, route: Route) -> Figures:
    measured = not _takes_a_link(route)
    return Figures(
        **route.totals.model_dump(include={"hours", "days", "fuel"}),
        takes=route.takes,
        paces=[*dict.fromkeys(it.pace for it in route.steps or () if it.pace in known.rules.ruleset.paces)],
        going=[f"{by_transport(stage.transport)} to {stage.to}" for stage in route.stages],
        distance=route.distance if measured else None,
        guesses=sum(step.guess for step in route.steps or ()),
        supplies=route.supplies,
        faction_hours=route.faction_hours,
        effects=route.effects,
        danger=None if known.rules.reads("activity") else route.expected,
        itinerary=[
            PlayersDay(
                day=day.day,
                date=day.date,
                weather=day.weather,
                lines=[f"{e.time} {e.text}" for e in day.entries],
            )
            for day in route.itinerary or ()
            if measured
        ],
    )


def _line(sketch: Atlas, route: Route) -> tuple[list[Point], list[str]]:
    """Its points, and the transport from each to the next.

    Each link is drawn whole, with any change of transport at its middle, so as not to count its segments.
    """
    points, transports, began = [point_of(sketch, route.start)], list[str](), ""
    for step in route.steps or ():
        began = began or step.transport
        if step.link is None:
            points.append(point_of(sketch, step.to))
        elif isinstance(step.to, OnLink):
            continue
        else:
            curve = link_curve(sketch, step.link)
            curve = curve if curve[0] == points[-1] else curve[::-1]
            if began == step.transport:
                points += curve[1:]
            else:
                points += stretch_of(curve, 0, 0.5)
                transports += [began] * (len(points) - 1 - len(transports))
                points += [*stretch_of(curve, 0.5, 1)[:-1], curve[-1]]
        transports += [step.transport] * (len(points) - 1 - len(transports))
        began = ""
    return points, transports
