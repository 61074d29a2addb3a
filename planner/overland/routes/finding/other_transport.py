"""What a change of transport would do for a trip that has no route."""

from overland.costs.trip import Trip
from overland.names import either, fold
from overland.routes.describing.lengths import trip_length
from overland.routes.describing.sums import sums_of
from overland.routes.finding.searcher import NO_CAP, Effort, Searcher
from overland.rules.transport import FOOT
from overland.travel.timeline import play
from overland.words import number, spoken


def walking_the_rest(trip: Trip) -> str | None:
    """The figures of driving as far as pays and walking on, if that gets there."""
    names = [means.name for means in trip.profile.means]
    if FOOT in names or FOOT not in trip.world.rules.transport:
        return None
    mixed = trip.otherwise(transport=[*names, FOOT])
    searcher = Searcher(mixed, Effort())
    outcome = searcher.search(searcher.everywhere, (NO_CAP, NO_CAP, NO_CAP, NO_CAP))
    if not (outcome.is_complete and len(outcome.costs())):
        return None
    line = play(mixed, outcome.path(0).steps)
    *driven, walked = sums_of([line])[0].stages
    unit, far = trip.world.measurer.unit, sum(stage.distance for stage in driven)
    way = f"leave the {spoken(names[0])} and walk {number(walked.distance, 1)} {unit}"
    if driven:
        way = f"drive {number(far, 1)} {unit} to {walked.origin}, {way}"
    figures = f"{trip_length(mixed.calendar, line.hours)} and {line.totals.fuel} fuel"
    return f"Or {way}: {figures}. To plan that, give the transport as {either([*names, FOOT], 'and')}."


def missing_transport(trip: Trip) -> str | None:
    """A transport that the party cannot get hold of, or one that the map has and the request leaves out."""
    transfers, means, transports = trip.transfers, trip.profile.means, trip.cost_model.transports
    reached = {transfers.layers[target].transport for _, target, _ in transfers.changes()}
    for index, (name, *_) in enumerate(means):
        if index and index not in reached:
            return f"No place that the party can use lists the {spoken(name)}. Add it to a place's transport"
        is_needed = not transports[index].paces or len(means) == 1
        if is_needed and not transfers.can_stop(index)[end := trip.legs[-1].to]:
            return f"{trip.areas.label(end)} does not list the {spoken(name)}, so nobody can land there"
    atlas, used = trip.world.atlas, {it.name for it in means}
    links = (atlas.file.links[chain.link] for chain in trip.graph.chains if chain.link is not None)
    listed = {
        fold(it)
        for part in (*map(atlas.places.get, trip.graph.place_nodes), *links)
        if part
        for it in part.transport
    }
    others = [
        spoken(name) for name in trip.world.rules.transport if fold(name) in listed and name not in used
    ]
    return (
        f"The map has travel by {either(others, 'and')}: add it to the trip's transport" if others else None
    )
