"""The parties, offers and votes that the store holds."""

from pydantic import Field, field_validator

from overland.costs.request import Paces, PlanRequest, RouteId, Vehicle, Window
from overland.limits import LIMITS
from overland.maps.schema import Stance
from overland.models import Flag, Model, Name, Text
from overland.names import fold
from overland.rules.party import Party
from overland_api.storage.store import Kind

MOST_OPTIONS = 8


class PartySheet(Model):
    """A party to plan for again. But for `name` and `ruleset`, these are the keys of a plan request."""

    name: Name
    ruleset: Name | None = None
    """The ruleset that its options are meant for."""
    party: Party = Party()
    vehicle: Vehicle | None = None
    pace: Paces | None = None
    window: Window = Window()
    stances: dict[Name, Stance] = Field({}, max_length=200)


class OfferedRoute(Model):
    route: RouteId
    named: Flag = False
    """Whether `route` is the name of one of the map's own routes, and not an id."""
    name: Name
    rumour: Text | None = None


class OfferTerms(Model):
    map: Name
    title: Name
    trip: PlanRequest
    """The request that gave the routes. Its weather and closures count as known to the party."""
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


class Vote(Model):
    player: Name
    """A second vote under the same name replaces the first."""
    option: Name
    pace: Name | None = None


class Ballot(Model):
    """The votes on the offer that has the same id, apart from it so that voting never spoils an edit."""

    votes: list[Vote] = Field([], max_length=LIMITS.votes_per_offer)


PARTIES = Kind("party", PartySheet)
OFFERS = Kind("offer", StoredOffer)
BALLOTS = Kind("ballot", Ballot)
