"""The routes on offer, as a page for the players: no dice, no odds, no ratings and nothing hidden."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, get_args

from overland.costs.request import PlanRequest
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.maps.atlas import Atlas
from overland.maps.schema import Link, Place, TilePath
from overland.maps.secrets import name_of
from overland.models import validated
from overland.names import either, fold, pick
from overland.play.request import PrepRequest
from overland.play.routes import on_offer, plan_fields
from overland.players.choice import Figures, PlayersRoute, players_route
from overland.players.routes import KnownRoutes
from overland.players.sketch import label_of, sketch_of
from overland.present.documents.templating import Illustrated
from overland.present.drawing.tracing import DrawnRoute
from overland.routes import planner
from overland.routes.describing.naming import free_name
from overland.routes.reply import Route
from overland.words import counted, letter_of, number, spoken

HandoutFormat = Literal["html", "markdown"]


def render_handout(
    world: Map, request: PrepRequest | Mapping[str, Any], format: HandoutFormat = "html"
) -> str:
    """The routes that the party would find, or those in `only` that it knows of, worked out on its own map.

    A map with neither a grid nor a picture is the GM's own, and is left out.
    """
    wanted = pick(format, get_args(HandoutFormat), "format for a handout")
    return _document(world, request).text("html" if wanted == "html" else "markdown")


def handout_files(
    world: Map, request: PrepRequest | Mapping[str, Any], name: str | None = None
) -> dict[str, bytes]:
    """The handout as `name`.md with its map beside it, by their files' names."""
    return _document(world, request).note(name)


def _document(world: Map, request: PrepRequest | Mapping[str, Any]) -> Illustrated:
    sketch = sketch_of(world)
    known, routes = handed_out(world, validated(PrepRequest, request))
    paces = world.rules.ruleset.paces
    ways = {paces[it.pace].vehicle for route, _ in routes for it in route.steps or () if it.pace in paces}
    values = {
        "title": " to ".join(label_of(sketch, end) for end in (known.trip.origin, known.trip.to)),
        "options": [
            (shown, _facts(sketch, route, shown.figures)) for route, shown in routes if shown.figures
        ],
        "comparison": known.comparison([(shown.name, route) for route, shown in routes], knows_danger=False),
        "paces": {name: pace.about for name, pace in paces.items() if pace.vehicle in ways},
    }
    lines = [
        DrawnRoute(shown.name, shown.points, (), shown.refuels, letter_of(index), shown.stages)
        for index, (_, shown) in enumerate(routes)
    ]
    map = sketch if sketch.file.grid or sketch.picture else None
    return Illustrated("handout", f"{values['title']} handout", values, map, lines, secrets=False)


def handed_out(world: Map, request: PrepRequest) -> tuple[KnownRoutes, list[tuple[Route, PlayersRoute]]]:
    trip = PlanRequest(**plan_fields(request, steps=True))
    known, routes, secrets = KnownRoutes(world, trip), list[Route](), list[str]()
    if is_picked := any(fold(name[:9]) != "all" for name in request.only):
        for route, _ in on_offer(world, request, request.only)[0]:
            with suppress(OverlandError):
                if route.named or not route.gm_only:
                    routes.append(known.named(route.name) if route.named else known.along(route.id))
    else:
        try:
            routes = planner.plan(world, trip.model_copy(update={"view": "party"})).routes
        except OverlandError:
            # If the fault is in the request, this names it in the GM's terms.
            secrets = _secrets_on(world.atlas, planner.plan(world, trip).routes[0])
        own = [route for route in routes if route.named]
        routes = routes if request.only or not own else own
    if not routes:
        problem = "Every one of these routes is a secret, so there is nothing to hand out."
        advice = f"Reveal {either(secrets, 'and')}." if secrets else "Reveal what they use, or choose others."
        raise OverlandError("no_route", f"{problem} {advice}")
    # A route that the GM picked was worked out by itself, and has yet to be named.
    picked = known.names([route.id for route in routes if is_picked and not route.named])
    taken: set[str] = set()
    names = [free_name([picked.get(route.id, route.name)], taken) for route in routes]
    sketch = sketch_of(world)
    return known, [
        (it, players_route(sketch, known, it, name)) for it, name in zip(routes, names, strict=True)
    ]


def _secrets_on(atlas: Atlas, route: Route) -> list[str]:
    steps, file = route.steps or [], atlas.file
    spots = {it for it in (route.start, *(step.to for step in steps)) if isinstance(it, str | tuple)}
    parts: list[Link | TilePath | Place] = [
        *(file.links[step.link] for step in steps if step.link is not None),
        *(
            path
            for path, tiles in zip(file.paths, atlas.path_tiles, strict=True)
            if len(spots & {*tiles}) > 1
        ),
        *(place for place in file.places if atlas.place_tiles.get(place.name, place.name) in spots),
    ]
    return [name for name in dict.fromkeys(name_of(it) for it in parts if it.hidden) if name]


def _facts(sketch: Atlas, route: Route, figures: Figures) -> dict[str, str]:
    places = [place.name for place in reversed(sketch.file.places) if not place.junction]
    standing: dict[object, str] = {sketch.place_tiles.get(name, name): name for name in places}
    passed = [standing.get(step.to) for step in (route.steps or [])[:-1] if isinstance(step.to, str | tuple)]
    facts = {
        "Distance": [f"{number(it.amount, 1)} {it.unit}" for it in [figures.distance] if it],
        "Going": [", then ".join(figures.going)] if figures.going else [],
        "Pace": [*map(spoken, figures.paces)],
        "By way of": [name for name in dict.fromkeys(passed) if name],
        "Land held by": [*figures.faction_hours],
        "Unknown land": [f"{counted(figures.guesses, 'step')}, so the time is a guess"]
        * bool(figures.guesses),
        "Bring at least": [f"{number(count)} {name}" for name, count in figures.supplies.items() if count],
    }
    return {key: ", ".join(words) for key, words in facts.items() if words}
