"""Paths carried from one trip's search graph to another's, as their ids would carry them."""

from itertools import repeat

import numpy as np

from overland.costs.days.calendar import HOUR
from overland.costs.trip import Trip
from overland.maps.atlas import NONE
from overland.routes.candidates import Candidate
from overland.routes.route_ids import edge_for, origin_mark, require_end, require_start, stride_over
from overland.search.arrays import Longs


class Carrier:
    """The two trips come from one request. Each edge is looked up once, however many paths take it."""

    def __init__(self, source: Trip, target: Trip) -> None:
        self._source, self._target, self._found = source, target, dict[int, int]()

    def edges(self, own: Longs) -> list[int]:
        """Refuses where the target has no such way."""
        source, target, found = self._source, self._target, self._found
        require_start(target, origin_mark(source))
        heads, edges = target.search_graph.adjacency.head, list(map(found.get, own.tolist(), repeat(NONE)))
        for step in [step for step, edge in enumerate(edges) if edge == NONE]:
            node = heads.item(edges[step - 1]) if step else target.origin
            edges[step] = found[own.item(step)] = edge_for(target, node, stride_over(source, own.item(step)))
        require_end(target, heads.item(edges[-1]) if edges else target.origin)
        return edges

    def steps(self, candidate: Candidate) -> Longs:
        """With its paces, and the waits that it chose."""
        target, line = self._target, candidate.timeline
        steps, ledger = np.zeros_like(candidate.path.steps), line.ledger
        steps[:, 0] = self.edges(candidate.path.edges)
        steps[:, 1] = np.array([*map(target.paces.index, self._source.paces)])[candidate.path.steps[:, 1]]
        first, last = np.searchsorted(ledger.route, (line.row, line.row + 1)).tolist()
        for step in np.flatnonzero(ledger.by_choice[first:last]).tolist():
            steps[step, 2] = target.last_tick(round(ledger.start.item(first + step) * HOUR) / HOUR)
        return steps
