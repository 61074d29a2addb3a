"""Simulated parties that plan again when their way is closed or their tank runs dry."""

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.costs.days.calendar import HOUR
from overland.costs.request import Stop, Vehicle
from overland.costs.search_graph import Leg
from overland.costs.trip import Trip, Underway
from overland.errors import OverlandError
from overland.limits import require_within
from overland.models import Spot
from overland.routes.finding.fastest import fastest
from overland.rules.party import uncounted
from overland.rules.transport import FOOT
from overland.search.arrays import Longs
from overland.travel.engine import state
from overland.travel.engine.advancing import play
from overland.travel.engine.state import NONE, Game, Records
from overland.travel.stage import Dice, Stage
from overland.travel.timeline import Timeline
from overland.travel.timeline import play as timeline_of
from overland.travel.trials import Played, Trips

_MOST_PLANS, _MOST_IN_A_TRIAL = 400, 10


class _Plight(NamedTuple):
    """Parties that are stopped alike share one new plan, made as of that day's dawn."""

    node: int
    leg: int
    opens: int
    transport: int
    fuel: int | None


class Replanned(Played):
    """Each party keeps to the route until it is stopped, and then takes the fastest way on from there."""

    def __init__(self, timeline: Timeline, dice: Dice) -> None:
        trip = timeline.trip
        self._names = names = [means.name for means in trip.profile.means]
        if trip.profile.reserve and FOOT in trip.world.rules.transport and FOOT not in names:
            names.append(FOOT)
            trip = trip.otherwise(transport=names)
        self._whole_trip, self.stage = trip, Stage(trip, dice)
        self._kinds = {edge_class: kind for kind, edge_class in enumerate(self.stage.edge_classes)}
        self._games: dict[_Plight, Game | None] = {}
        super().__init__(timeline, dice, self.stage, self._restaged(timeline, 0))
        self.game.terms["replans"], self.columns = True, list(self.stage.tables.columns)

    def _restaged(self, timeline: Timeline, first_leg: int) -> Records:
        """Another trip's steps, in this stage's kinds, transports and ticks."""
        steps, stage, theirs = timeline.steps.copy(), self.stage, timeline.stage
        own = np.array([self._names.index(means.name) for means in timeline.trip.profile.means])
        for step in steps:
            edge_class = theirs.edge_classes[step["kind"]]
            edge_class = edge_class._replace(transport=own.item(edge_class.transport))
            if edge_class not in self._kinds:
                self._kinds[edge_class] = len(stage.edge_classes)
                stage.edge_classes.append(edge_class)
            step["kind"] = self._kinds[edge_class]
            step["not_before"] = step["not_before"].item() * stage.hour // theirs.hour
        steps["transport"], steps["leg"] = own[steps["transport"]], steps["leg"] + first_leg
        return steps

    def ended(self, tallies: NDArray[np.float32], ends: Longs) -> Trips:
        changes = np.zeros(tallies.shape[1], np.float32)
        for trial in np.flatnonzero(np.isin(ends[0], (state.DRY, state.BARRED))).tolist():
            changes[trial] = self._play_on(trial, tallies, ends)
        trips = super().ended(tallies, ends)
        return trips._replace(tallies={**trips.tallies, "replans": changes})

    def _play_on(self, trial: int, tallies: NDArray[np.float32], ends: Longs) -> int:
        """The trial again, from its start to its real end. Returns how often the party planned afresh."""
        game, columns, count = self.game, np.arange(len(tallies)), 0
        party, stamps, total = game.party[[1, 1]], game.stamps.copy(), np.zeros(len(tallies), np.float32)
        peaks = slice(state.PEAKS, game.terms["to_bring"].item() + game.terms["supplies"].item())
        while True:
            own = game._replace(party=party, stamps=stamps, tally=game.tally.copy())
            play(own, trial, trial + 1, columns, tallies, ends)
            highest = np.maximum(total[peaks], tallies[peaks, trial])
            total += tallies[:, trial]
            total[peaks] = highest
            if (status := ends.item(0, trial)) not in (state.DRY, state.BARRED):
                break
            now = party[0]
            if count < _MOST_IN_A_TRIAL and (afresh := self._way_on(game, now)):
                game, count = afresh, count + 1
                now["step"], now["veer"], now["salt"] = 0, NONE, game.steps["salt"][0]
                now["adrift"] = now["rejoining"] = now["unsure"] = False
            elif status == state.DRY:
                break
            # The new plan may be to wait for the way to open, and with no plan that is all there is to do.
            now["status"], now["waits_at"] = state.GOING, now["node"] + 1
            party[1] = now
        tallies[:, trial] = total
        return count

    def _way_on(self, game: Game, party: np.void) -> Game | None:
        has_tank = self.trip.profile.reserve is not None
        plight = _Plight(
            party["node"].item(),
            game.steps["leg"].item(min(party["step"].item(), len(game.steps) - 1)),
            party["opens"].item() // self.stage.minute,
            party["transport"].item(),
            int(party["gauges"][state.FUEL]) if has_tank else None,
        )
        if plight not in self._games:
            advice = "Play fewer trials, or leave out replan."
            require_within(len(self._games) + 1, _MOST_PLANS, "places and days at which to replan", advice)
            self._games[plight] = None
            with suppress(OverlandError):
                trip = self._trip_from(plight)
                if len(steps := self._restaged(timeline_of(trip, fastest(trip).steps), plight.leg)):
                    self._games[plight] = self.stage.game(steps)._replace(terms=self.game.terms)
        return self._games[plight]

    def _trip_from(self, plight: _Plight) -> Trip:
        """It does not count on supplies, since a party that is short must still go somewhere."""
        trip, travel, riding = (
            self._whole_trip,
            self._whole_trip.profile.travel,
            self._names[plight.transport],
        )
        changes: dict[str, object] = {"party": uncounted(travel.party)}
        if travel.transport:
            changes["transport"] = [riding, *(name for name in self._names if name != riding)]
        if plight.fuel is not None:
            changes["vehicle"] = (travel.vehicle or Vehicle()).model_copy(update={"fuel": plight.fuel})
        stops = [] if trip.is_named else [self._stop(leg) for leg in trip.legs[plight.leg : -1]]
        origin = Underway(plight.node, plight.opens, Fraction(plight.opens))
        return Trip(
            trip.world, travel.model_copy(update=changes), origin, self._spot(trip.legs[-1].to), stops
        )

    def _stop(self, leg: Leg) -> Stop:
        hours = leg.stay - Fraction(leg.days * self._whole_trip.calendar.length, HOUR)
        return Stop(place=self._spot(leg.to), hours=float(hours), days=leg.days, noise=leg.noise)

    def _spot(self, node: int) -> Spot:
        graph, width = self._whole_trip.graph, self._whole_trip.world.atlas.width
        return graph.node_places.get(node) or (node % width, node // width)
