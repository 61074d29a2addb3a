"""What other transport would do for a trip that has no route."""

from contextlib import suppress
from typing import NamedTuple

from overland.costs.trip import Trip
from overland.errors import OverlandError
from overland.limits import LIMITS
from overland.names import either, fold
from overland.routes.describing.lengths import trip_length
from overland.routes.describing.sums import sums_of
from overland.routes.finding.searcher import NO_CAP, Effort, Searcher
from overland.rules.transport import FOOT
from overland.search.arrays import FAR
from overland.travel.timeline import Timeline, play
from overland.words import by_transport, number, spoken


class Offer(NamedTuple):
    text: str
    transport: list[str]
    """What to give as the request's."""


def with_other_transport(trip: Trip) -> Offer | None:
    """The figures of the quickest way if the party walks some of it, or else takes what the map lists."""
    own, known = [means.name for means in trip.profile.means], trip.world.rules.transport
    listed = {name for _, name in trip.transfers.listings}
    walking = [*dict.fromkeys([*own, *[FOOT] * (FOOT in known)])]
    everything = [*dict.fromkeys([*walking, *(name for name in known if fold(name) in listed)])]
    for names, fewer in ((walking, own), (everything[: LIMITS.transports], walking)):
        with suppress(OverlandError):
            if names != fewer and (line := quickest_if_easy(trip.otherwise(transport=names))):
                return _offer(line, own[0])
    return None


def quickest_if_easy(trip: Trip) -> Timeline | None:
    """An offer is not worth a long search."""
    searcher = Searcher(trip, Effort(LIMITS.search_work // 10))
    if searcher.everywhere.ahead[searcher.origin] == FAR:
        return None
    outcome = searcher.search(searcher.everywhere, (NO_CAP, NO_CAP, NO_CAP, NO_CAP))
    return play(trip, outcome.path(0).steps) if outcome.is_complete and len(outcome.costs()) else None


def _offer(line: Timeline, first: str) -> Offer:
    trip, stages = line.trip, sums_of([line])[0].stages
    parts = [
        f"{number(it.distance, 1)} {trip.world.measurer.unit} {by_transport(it.transport)}" for it in stages
    ]
    way = "".join(f"{part} to {stage.to}, then " for part, stage in zip(parts, stages[:-1], strict=False))
    fuel = f" and {line.totals.fuel} fuel" * bool(line.totals.fuel)
    names = [*dict.fromkeys([first, *(it.transport for it in stages)])]
    needed = either(map(spoken, names), "and")
    takes = trip_length(trip.calendar, line.hours)
    text = (
        f"Or go {way}{parts[-1]}, which takes {takes}{fuel}. To plan that, choose {needed} as the transport."
    )
    return Offer(text, names)


def out_of_reach(trip: Trip) -> str | None:
    """Why a transport of the request is of no use, where that is plain."""
    transfers, means = trip.transfers, trip.profile.means
    reached = {0, *(transfers.layers[target].transport for _, target, _ in transfers.changes())}
    if missing := [it.name for index, it in enumerate(means) if index not in reached]:
        return f"The party has nowhere to take up the {spoken(missing[0])}: list it as a place's transport."
    if not any(transfers.can_stop(index)[trip.legs[-1].to] for index in reached):
        end = trip.areas.label(trip.legs[-1].to)
        return f"{end} does not list the {spoken(means[0].name)}, so nobody can land there."
    return None
