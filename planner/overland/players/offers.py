"""An offer as it is stored, and how the routes that the GM picks become one."""

from contextlib import suppress
from itertools import count, islice

from pydantic import Field, field_validator

from overland.costs.request import Closure, Forecast, Limits, PlanRequest, PriceRequest, RouteId
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.maps.secrets import is_on_map
from overland.models import Flag, Model, Name, Text, validated
from overland.names import close_names, either, fold
from overland.players.routes import KnownRoutes, gm_only_ids, named_routes
from overland.players.sketch import label_of
from overland.routes import planner

MOST_OPTIONS, _USUAL_OPTIONS = 8, 3


class OfferedRoute(Model):
    route: RouteId
    named: Flag = False
    """Whether `route` is the name of one of the map's own routes, and not an id."""
    name: Name
    rumour: Text | None = None
    gm_only: Flag = False
    """Only the GM could find it. It is withheld until the party could too."""


class Untold(Model):
    """Keys of the GM's own request that the party does not know. No answer to players reads them."""

    weather: Forecast = []
    zone_weather: dict[Name, Forecast] = Field({}, max_length=200)
    closures: list[Closure] = Field([], max_length=LIMITS.closures)
    """They count as the trip's own, marked `hidden`."""


class OfferTerms(Model):
    map: Name
    title: Name
    trip: PlanRequest
    """The request that gave the routes. Its weather and closures count as known to the party."""
    untold: Untold = Untold()
    open: Flag = True
    """Whether players may vote."""

    @property
    def true_trip(self) -> PlanRequest:
        untold = [closure.model_copy(update={"hidden": True}) for closure in self.untold.closures]
        return self.trip.model_copy(update={"closures": [*self.trip.closures, *untold]})


class StoredOffer(OfferTerms):
    options: list[OfferedRoute] = Field(min_length=1, max_length=MOST_OPTIONS)

    @field_validator("options")
    @classmethod
    def _have_different_names(cls, options: list[OfferedRoute]) -> list[OfferedRoute]:
        if len({fold(option.name) for option in options}) < len(options):
            raise ValueError("each should have a name of its own")
        return options


class NewOption(Model):
    route: RouteId
    """A route's id, or the name of one of the map's own routes."""
    name: Name | None = None
    """By default it is named from the party's map, since a plan's names draw on secrets."""
    rumour: Text | None = None
    """By default, the map's own."""
    anyway: Flag = False
    """Show it even if only the GM could find it, though its shape may give a secret away."""


class NewOffer(OfferTerms):
    title: Name | None = None  # type: ignore[assignment]
    """By default it names the trip's end, if the party knows that."""
    options: list[NewOption] | None = Field(None, min_length=1, max_length=MOST_OPTIONS)
    """By default the map's own routes if there are several, or else the first that the party would find."""


def default_title(known: KnownRoutes) -> str:
    atlas, to = known.map.atlas, known.trip.to
    if not is_on_map(atlas, to):
        return "Which way?"
    found = atlas.locate(to)
    is_bare = (
        isinstance(found, tuple) and found not in atlas.place_tiles.values() and not atlas.file.numbering
    )
    return "Which way?" if is_bare else f"The way to {label_of(atlas, to)}"[:200]


def checked_offer(world: Map, body: NewOffer, before: StoredOffer | None = None) -> StoredOffer:
    known = KnownRoutes(world, body.trip)
    wanted = body.options or _usual_options(world, body.trip, known)
    # A route that an edit of the map has since broken must not keep the GM from closing the vote.
    is_same_trip = before is not None and (before.map, before.trip) == (world.id, body.trip)
    standing = {it.route: it for it in before.options} if before and is_same_trip else {}
    ways: list[tuple[str, bool]] = []
    own = [(name, route.id) for name, route in (*known.own.items(), *named_routes(world, body.trip).items())]
    for asked in (option.route for option in wanted):
        # Two of the map's routes may share an id, and a hidden one must not then displace the other.
        alike = [name for name, id in own if asked == id or fold(asked[:400]) == fold(name)]
        alike.sort(key=lambda name: ((name, True) in ways, name not in known.own))
        if asked not in standing and not alike:
            _require_route(world, known, body.trip, asked, list(dict(own)))
        ways.append((alike[0], True) if alike else (asked, asked in standing and standing[asked].named))
    names = known.names([route for route, named in ways if not named])
    taken = {fold(option.name) for option in wanted if option.name}
    options, secret = [], {route for route, offered in standing.items() if offered.gm_only}
    if body.options and any(not named and route not in standing for route, named in ways):
        ids = [route for route, named in ways if not named]
        secret |= gm_only_ids(world, body.true_trip, ids) - standing.keys()
    for option, (route, named) in zip(wanted, ways, strict=True):
        name = option.name or _free_name(route if named else names.get(route, "Newly found way"), taken)
        gm_only = route in secret and not option.anyway
        options.append(
            OfferedRoute(route=route, named=named, name=name, rumour=option.rumour, gm_only=gm_only)
        )
    title = body.title or default_title(known)
    terms = {key: getattr(body, key) for key in OfferTerms.model_fields}
    return validated(StoredOffer, {**terms, "map": world.id, "title": title, "options": options})


def _usual_options(world: Map, trip: PlanRequest, known: KnownRoutes) -> list[NewOption]:
    routes = planner.plan(world, trip.model_copy(update={"view": "party"})).routes
    own = [route for route in routes if route.named]
    chosen = own[:MOST_OPTIONS] if len(own) > 1 else [*islice(known.different(routes), _USUAL_OPTIONS)]
    return [NewOption(route=route.name if route.named else route.id) for route in chosen]


def _require_route(world: Map, known: KnownRoutes, trip: PlanRequest, id: str, own: list[str]) -> None:
    """It may be a way that only the party believes in, or one that only the GM knows."""
    with suppress(OverlandError):
        known.along(id)
        return
    try:
        planner.price(world, PriceRequest(**{**dict(trip), "limits": Limits()}, route=id, retime=True))
    except OverlandError as error:
        if error.code != "unknown_route" or not own:
            raise
        advice = f"The map's own routes for this trip are {either(own, 'and')}."
        raise OverlandError(error.code, f"{error.detail} {advice}", close_names(id, own)) from None


def _free_name(name: str, taken: set[str]) -> str:
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    free = next(candidate for candidate in names if fold(candidate) not in taken)
    taken.add(fold(free))
    return free
