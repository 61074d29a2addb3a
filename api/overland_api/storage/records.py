"""The parties, offers and votes that the store holds."""

from pydantic import Field

from overland.costs.request import Paces, TransportNames, Vehicle, Window
from overland.limits import LIMITS
from overland.maps.schema import Stance
from overland.models import Model, Name
from overland.names import fold
from overland.players.offers import StoredOffer
from overland.rules.party import Party
from overland_api.storage.store import Kind


class PartySheet(Model):
    """A party to plan for again. But for `name` and `ruleset`, these are the keys of a plan request."""

    name: Name
    ruleset: Name | None = None
    """The ruleset that its options are meant for."""
    party: Party = Party()
    transport: TransportNames | None = None
    vehicle: Vehicle | None = None
    pace: Paces | None = None
    window: Window = Window()
    stances: dict[Name, Stance] = Field({}, max_length=200)


class Vote(Model):
    player: Name
    """A second vote under the same name replaces the first."""
    option: Name
    pace: Name | None = None


class KeyedVote(Vote):
    voter: Name | None = None
    """A secret key that the voter makes up. A second vote with it also replaces the first."""

    def replaces(self, other: "KeyedVote") -> bool:
        return fold(self.player) == fold(other.player) or (
            self.voter is not None and self.voter == other.voter
        )


class Ballot(Model):
    """The votes on the offer that has the same id, apart from it so that voting never spoils an edit."""

    votes: list[KeyedVote] = Field([], max_length=LIMITS.votes_per_offer)


PARTIES = Kind("party", PartySheet)
OFFERS = Kind("offer", StoredOffer)
BALLOTS = Kind("ballot", Ballot)
