"""Routes grouped into ways: the corridors that a GM would tell apart."""

import numpy as np
from numpy.typing import NDArray

from overland.maps import geometry
from overland.maps.atlas import NONE
from overland.routes.candidates import Candidate

MOST_WAYS = 4
"""Beside the GM's own."""
_SAMPLES, _FEW_SAMPLES, _LONG_LIST = 48, 6, 50
_APART = 1 / 3
"""The share of a route that must lie away from a way for it to be another."""
_OFF_THE_GRID = 1e6
Points = NDArray[np.complex128]


def ways_of(candidates: list[Candidate]) -> list[list[Candidate]]:
    """Each way's routes, in their order, except that the GM's own comes first.

    Each of the GM's routes is a way. Others are found by farthest-point clustering, and every proposal
    joins the nearest.
    """
    own = [candidate for candidate in candidates if candidate.name is not None]
    # What only the GM could find comes last, so that the party's routes have the names of its own plan.
    proposals = sorted((it for it in candidates if it.name is None), key=lambda it: it.gm_only)
    if not proposals or len(candidates) == 1:
        return [[candidate] for candidate in candidates]
    tracks = track_of(proposals, _FEW_SAMPLES if len(proposals) > _LONG_LIST else _SAMPLES)
    vessels = [*map(_vessels, proposals)]

    def gaps_to(way: Candidate) -> NDArray[np.float64]:
        return _gaps(tracks, way) + np.not_equal(vessels, _vessels(way))

    gaps = [*map(gaps_to, own)]
    while len(gaps) < len(own) + MOST_WAYS:
        nearest = np.min(gaps, axis=0) if gaps else np.ones(len(proposals))
        if nearest.max() < _APART:
            break
        gaps.append(gaps_to(proposals[nearest.argmax()]))
    ways = [[candidate] for candidate in own] + [[] for _ in gaps[len(own) :]]
    for candidate, way in zip(proposals, np.argmin(gaps, axis=0).tolist(), strict=True):
        ways[way].append(candidate)
    return [way for way in ways if way]


def _vessels(candidate: Candidate) -> int:
    """A bit for each transport that it takes with a speed of its own: a boat is another way than its bank."""
    trip = candidate.trip
    if len(transports := trip.cost_model.transports) == 1:
        return 0
    used = np.unique(trip.search_graph.transport[trip.search_graph.adjacency.kind[candidate.path.edges]])
    return sum(1 << it for it in used.tolist() if transports[it].speed)


def track_of(candidates: list[Candidate], samples: int = _SAMPLES) -> Points:
    """For each, evenly spaced points along it. Each link or railway is one point, far from all others."""
    graph, atlas = candidates[0].trip.graph, candidates[0].trip.world.atlas
    shares = (np.arange(samples) + 0.5) / samples
    edges = np.array([it.graph_edges[(shares * len(it.graph_edges)).astype(int)] for it in candidates])
    tiles, where = np.unique(graph.tile[graph.head[edges]], return_inverse=True)
    grid, width = atlas.file.grid or "square", max(1, atlas.width)
    centres = np.array([complex(*geometry.centre(grid, it % width, it // width)) for it in tiles.tolist()])
    chains = graph.chain[edges]
    return np.where(chains == NONE, centres[where].reshape(edges.shape), -_OFF_THE_GRID * (chains + 1))


def reach_of(candidate: Candidate) -> float:
    """How many tiles to either side still feel like the same way: more on a longer trip."""
    return 1.5 + len(candidate.graph_edges) / 30


def _gaps(tracks: Points, way: Candidate) -> NDArray[np.float64]:
    """The share of each track that lies away from the way. How closely the rest keeps to it settles ties."""
    reach = reach_of(way)
    distance = np.abs(tracks[:, :, None] - track_of([way])[0]).min(axis=2)
    return np.asarray((distance > reach).mean(axis=1) + np.minimum(distance / reach, 1).mean(axis=1) / 100)
