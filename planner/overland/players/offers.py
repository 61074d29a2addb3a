"""An offer as it is stored, and how the routes that the GM picks become one."""

from itertools import count

from pydantic import Field, field_validator

from overland.costs.request import Closure, Forecast, Limits, PlanRequest, PriceRequest, RouteId
from overland.costs.world import Map
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.models import Flag, Model, Name, Text, validated
from overland.names import close_names, either, fold
from overland.players.routes import KnownRoutes, named_routes
from overland.routes import planner

MOST_OPTIONS = 8


class OfferedRoute(Model):
    route: RouteId
    named: Flag = False
    """Whether `route` is the name of one of the map's own routes, and not an id."""
    name: Name
    rumour: Text | None = None


class Untold(Model):
    """Keys of the GM's own request that the party does not know. No answer to players reads them."""

    weather: Forecast = []
    closures: list[Closure] = Field([], max_length=LIMITS.closures)


class OfferTerms(Model):
    map: Name
    title: Name
    trip: PlanRequest
    """The request that gave the routes. Its weather and closures count as known to the party."""
    untold: Untold = Untold()
    open: Flag = True
    """Whether players may vote."""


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


class NewOffer(OfferTerms):
    options: list[NewOption] = Field(min_length=1, max_length=MOST_OPTIONS)


def checked_offer(world: Map, body: NewOffer, before: StoredOffer | None = None) -> StoredOffer:
    known = KnownRoutes(world, body.trip)
    # A route that an edit of the map has since broken must not keep the GM from closing the vote.
    is_same_trip = before is not None and (before.map, before.trip) == (world.id, body.trip)
    standing = {it.route: it.named for it in before.options} if before and is_same_trip else {}
    ways: list[tuple[str, bool]] = []
    own = {name: route.id for name, route in named_routes(world, body.trip).items()}
    for asked in (option.route for option in body.options):
        # Two of the map's routes may share an id, and a hidden one must not then displace the other.
        alike = [name for name, id in own.items() if asked == id or fold(asked[:400]) == fold(name)]
        alike.sort(key=lambda name: ((name, True) in ways, name not in known.own))
        if asked not in standing and not alike:
            _require_route(world, body.trip, asked, list(own))
        ways.append((alike[0], True) if alike else (asked, standing.get(asked, False)))
    names = known.names([route for route, named in ways if not named])
    taken = {fold(option.name) for option in body.options if option.name}
    options = []
    for option, (route, named) in zip(body.options, ways, strict=True):
        name = option.name or _free_name(route if named else names.get(route, "Newly found way"), taken)
        options.append({"route": route, "named": named, "name": name, "rumour": option.rumour})
    terms = {key: getattr(body, key) for key in OfferTerms.model_fields}
    return validated(StoredOffer, {**terms, "map": world.id, "options": options})


def _require_route(world: Map, trip: PlanRequest, id: str, own: list[str]) -> None:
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
