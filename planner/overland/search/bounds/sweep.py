"""Dijkstra backwards from a goal, for lower bounds that know the tank or the clock.

With a tank, a node keeps each (value, fuel needed) that no other beats. With a deadline, a value is
how long before it the party must leave, which counts the forecast and the daily window.
With a departure, the sweep runs forwards over mirrored edges, and a value is how soon the party can arrive.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import FAR, Clock, Flags, Ints, Longs, Masks, Record, Reversed, scratch
from overland.search.detours import MASKED
from overland.search.jit import helper, kernel, lowest_bit, unsigned, whole
from overland.search.timed.timing import earliest_end, latest_start

VALUE, NEED = 0, 1
"""A table is [node, level, 2]: values rise and needs fall, until a value of FAR."""
NO_FEES = np.zeros(0, np.int64)
_RING = 8192
_LABEL = np.dtype([(name, np.int32) for name in ("node", "value", "need", "edge", "parent", "next")])
_NODE = np.dtype([(name, np.int32) for name in ("need", "levels", "offer", "offer_need", "most")])


class Sweep(NamedTuple):
    goal: int
    origin: int
    weight: Longs
    """[condition, kind], negative where closed. Without a clock time, only the first row is read."""
    use: Longs
    """By kind; all 0 when there is no tank."""
    capacity: int
    fuel: int
    """At the origin."""
    budget: int
    head_start: Ints
    """A node is left out when its value and its head start together pass the budget; or empty."""
    toll: Ints
    """By node, in sixteenths of the weight of entering it; or empty."""
    deadline: int
    """Or -1."""
    stop_at_origin: bool
    fee: Longs = NO_FEES
    """By node: what it costs to fill up where there is no pump; or empty, if that cannot be done."""
    departure: int = -1
    spent: int = 0
    """What is gone from the tank at the departure."""
    most_labels: int = FAR


class OutOfRoomError(Exception):
    """A sweep needs more labels than it may have."""


def sweep(
    edges: Reversed, needless: Masks, pump: Flags, clock: Clock, span: Ints, query: Sweep, table: Ints
) -> tuple[int, Longs] | None:
    """Fill `table`. Returns the origin's value and its edges to the goal, if it has any."""
    size = len(pump)
    nodes, ring = scratch("sweep_nodes", size, _NODE), scratch("sweep_ring", _RING, np.int32)
    filled = scratch("sweep_filled", _RING // 64, np.int64)
    room = max(4096, min(size * (2 if table.shape[1] == 1 else 12), query.most_labels))
    while True:
        labels = scratch("sweep_labels", room, _LABEL)
        label = _sweep(edges, needless, pump, clock, span, query, table, nodes, labels, ring, filled)
        if label != -2:
            break
        if room >= query.most_labels:
            raise OutOfRoomError
        room = min(room * 4, query.most_labels)
    if label < 0:
        return None
    path = scratch("sweep_path", room, np.int64)
    return int(labels["value"][label]), path[: _trace(edges.edge, labels, label, path)].copy()


@kernel
def _trace(edge: Ints, labels: NDArray[Any], first: int, path: Longs) -> int:
    length, label = 0, labels[first]
    while label.edge >= 0:
        path[length], length, label = edge[label.edge], length + 1, labels[label.parent]
    return length


@helper
def _value_before(clock: Clock, span: Ints, query: Sweep, kind: int, node: int, value: int) -> int:
    """Of the tail of an edge of this kind, when the node that it enters has this value."""
    if query.deadline >= 0:
        start = latest_start(clock, query.weight, kind, span[kind], query.deadline - value)
        return whole(query.deadline - start if start >= 0 else FAR)
    if query.departure >= 0:
        end = earliest_end(clock, query.weight, kind, span[kind], query.departure + value)
        return whole(min(end - query.departure, FAR) if end >= 0 else FAR)
    weight = query.weight[0, kind]
    return whole(
        value + weight + (weight * query.toll[node] >> 4 if len(query.toll) else 0) if weight >= 0 else FAR
    )


@helper
def _queue(ring: Ints, filled: Longs, label: Record, index: int) -> None:
    bucket = unsigned(label.value & _RING - 1)
    label.next, ring[bucket] = ring[bucket], index
    filled[bucket >> 6] |= 1 << (bucket & 63)


@helper
def _next_filled(filled: Longs, now: int) -> int:
    """Values are fine-grained, so most buckets are empty. `filled` has a bit for each that may not be."""
    while True:
        rest = filled[unsigned((now & _RING - 1) >> 6)] >> (now & 63)
        if rest:
            return now + lowest_bit(rest)
        now = (now | 63) + 1


@kernel
def _sweep(
    edges: Reversed,
    needless: Masks,
    pump: Flags,
    clock: Clock,
    span: Ints,
    query: Sweep,
    table: Ints,
    nodes: NDArray[Any],
    labels: NDArray[Any],
    ring: Ints,
    filled: Longs,
) -> int:
    """Returns the origin's label, -1 if it has none, or -2 when `labels` is too short."""
    for index in range(len(nodes)):
        node = nodes[index]
        node.need, node.levels, node.offer_need, table[index, 0, VALUE] = FAR, 0, FAR, FAR
        node.offer = node.most = query.budget - (query.head_start[index] if len(query.head_start) else 0)
    for index in range(_RING):
        ring[index] = -1
    root = labels[0]
    root.node, root.value, root.need, root.edge, root.next = query.goal, 0, query.spent, -1, -1
    for index in range(len(filled)):
        filled[index] = 0
    _queue(ring, filled, root, 0)
    used, done, now, later, found, most_levels = 1, 0, 0, -1, -1, table.shape[1]
    while done < used:
        current = ring[now & _RING - 1]
        if current < 0:
            filled[unsigned((now & _RING - 1) >> 6)] &= ~(whole(later < 0) << (now & 63))
            ring[now & _RING - 1], later, now = later, -1, _next_filled(filled, now + 1)
            continue
        label = labels[unsigned(current)]
        ring[now & _RING - 1], at = label.next, unsigned(label.node)
        if label.value != now:
            label.next, later = later, current
            continue
        node, need = nodes[at], whole(0 if pump[at] else label.need)
        done += 1
        if need >= node.need:
            continue
        # A full table stays a lower bound: its last level takes the smaller need.
        if node.levels < most_levels:
            table[at, unsigned(node.levels), VALUE] = now
            node.levels += 1
            if node.levels < most_levels:
                table[at, unsigned(node.levels), VALUE] = FAR
        node.need, table[at, unsigned(node.levels - 1), NEED] = need, need
        if at == query.origin and found < 0 and need <= query.fuel:
            found = current
            if query.stop_at_origin:
                break
        start = edges.first[at]
        count, skipped = (
            edges.first[unsigned(at + 1)] - start,
            whole(needless[unsigned(label.edge)]) if label.edge >= 0 else 0,
        )
        if used + count >= len(labels):
            return -2
        if need and len(query.fee) and node.levels == 1 and now + query.fee[at] <= node.most:
            value, child = now + query.fee[at], labels[unsigned(used)]
            child.node, child.value, child.need, child.edge, child.parent = (
                at,
                value,
                0,
                label.edge,
                label.parent,
            )
            _queue(ring, filled, child, used)
            used += 1
        last_kind, value, onward = -1, 0, 0
        for block in range(0, count, MASKED):
            wanted, skipped = ((1 << min(MASKED, count - block)) - 1) & ~skipped, 0
            while wanted:
                edge = unsigned(start + block + lowest_bit(wanted))
                wanted &= wanted - 1
                kind = whole(edges.kind[edge])
                if kind != last_kind:
                    last_kind, onward = kind, need + query.use[unsigned(kind)]
                    value = (
                        _value_before(clock, span, query, unsigned(kind), at, now)
                        if onward <= query.capacity
                        else FAR
                    )
                tail = unsigned(edges.tail[edge])
                other = nodes[tail]
                if (
                    (onward >= other.need)
                    | ((value >= other.offer) & (onward >= other.offer_need))
                    | (value > other.most)
                ):
                    continue
                if (value <= other.offer) | (other.offer_need >= other.need):
                    other.offer, other.offer_need = value, onward
                child = labels[unsigned(used)]
                child.node, child.value, child.need = tail, value, onward
                child.edge, child.parent = edge, current
                _queue(ring, filled, child, used)
                used += 1
    return whole(found)
