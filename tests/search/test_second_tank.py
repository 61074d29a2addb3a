"""A second tank binds the search exactly as the first does."""

from copy import copy
from dataclasses import replace

import numpy as np
import pytest

from overland.routes.finding.fastest import NO_CAPS
from overland.routes.finding.front import front
from overland.routes.finding.searcher import Effort, Searcher, capped
from overland.search.arrays import TIME, USE, USE2
from planning.drawn import random_map
from planning.test_against_oracles import trip_of

REQUESTS = {
    "wasteland": {"pace": ["low", "high"], "vehicle": {"tank": 4}},
    "hexcrawl": {"party": {"rations": 4, "speed": 3}},
    "pointcrawl": {"party": {"rations": 4, "speed": 3}},
}


def with_tanks(trip, first, second):
    """Each tank is the trip's own, or else never binds."""
    other, arrays = copy(trip), trip.tables.arrays
    vars(other).pop("camps_so_far", None)

    def widened(table):
        table = np.concatenate([table, table[..., USE:USE2] * second], axis=-1)
        table[..., USE] *= first
        return table

    tables = {name: widened(getattr(arrays, name)) for name in ("step", "camp", "interval", "slot")}
    dawns = {"dawn_use": arrays.dawn_use * first, "dawn_use2": arrays.dawn_use * second}
    other.tables = replace(trip.tables, arrays=arrays._replace(**tables, **dawns))
    vars(other.tables)["dearest"] = trip.tables.dearest
    other.tank2, other.capacity2, other.pump2 = trip.tank, trip.capacity, trip.search_graph.adjacency.pump
    return other


def points(trip, deadline):
    paths = front(Searcher(trip, Effort()), capped(NO_CAPS, TIME, deadline), 0.0).paths
    found = {path.costs for path in paths}
    return {it for it in found if sum(all(np.less_equal(other, it)) for other in found) == 1}


@pytest.mark.parametrize("ruleset", REQUESTS)
def test_either_tank_gives_the_same_front(ruleset):
    binds = 0
    for seed in range(4):
        trip = trip_of(random_map(seed, ruleset, 6, 3), REQUESTS[ruleset])
        deadline = trip.last_tick(12 * 24)
        wanted = points(trip, deadline)
        assert points(with_tanks(trip, False, True), deadline) == wanted
        assert points(with_tanks(trip, True, True), deadline) == wanted
        binds += points(with_tanks(trip, False, False), deadline) != wanted
    assert binds
