"""Dijkstra backwards from a goal, for lower bounds that know the tank or the clock.

With a tank, a node keeps each (value, fuel needed) that no other beats. With a deadline, a value is
how long before it the party must leave, which counts the forecast and the daily window.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import FAR, FIT, Clock, Flags, Ints, Longs, Masks, Reversed, scratch
from overland.search.detours import MASKED
from overland.search.jit import helper, kernel, whole

VALUE, NEED = 0, 1
"""A table is [node, level, 2]: values rise and needs fall, until a value of FAR."""
_RING = 8192
_LABEL = np.dtype([(name, np.int32) for name in ("node", "value", "need", "edge", "parent", "next")])
_NODE = np.dtype([(name, np.int32) for name in ("need", "levels", "offer", "offer_need")])


class Sweep(NamedTuple):
    goal: int
    origin: int
    weight: Longs
    """[condition, kind], negative where closed. Without a deadline only the first row is read."""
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


def sweep(
    edges: Reversed, needless: Masks, pump: Flags, clock: Clock, span: Ints, query: Sweep, table: Ints
) -> tuple[int, list[int]] | None:
    """Fill `table`. Returns the origin's value and its edges to the goal, if it has any."""
    size = len(pump)
    nodes, ring = scratch("sweep_nodes", size, _NODE), scratch("sweep_ring", _RING, np.int32)
    room = max(4096, size * (2 if table.shape[1] == 1 else 12))
    while True:
        labels = scratch("sweep_labels", room, _LABEL)
        label = _sweep(edges, needless, pump, clock, span, query, table, nodes, labels, ring)
        if label != -2:
            break
        room *= 4
    if label < 0:
        return None
    value, path = int(labels["value"][label]), []
    edge, parent = labels["edge"], labels["parent"]
    while edge.item(label) >= 0:
        path.append(edges.edge.item(edge.item(label)))
        label = parent.item(label)
    return value, path


@helper
def _latest_start(clock: Clock, ticks: Longs, kind: int, span: int, arrival: int) -> int:
    """The last tick at which a step can start and still end by `arrival`, or -1."""
    window, day_length = clock.window, clock.window + 1
    last_row, arrival_day = len(clock.condition) - 1, arrival // day_length
    arrival_moving, day = arrival - arrival_day, arrival_day
    while day >= 0:
        is_open = False
        for period in range(len(clock.period_start) - 2, -1, -1):
            duration = ticks[clock.condition[min(day, last_row), period], kind]
            if duration <= 0 or (span == FIT and clock.period_start[period] + duration > window):
                continue
            is_open = True
            room = arrival_moving - day * window
            start = min(
                (min(room, window) if span == FIT else room) - duration, clock.period_start[period + 1] - 1
            )
            if start >= clock.period_start[period]:
                return int(day * day_length + start)
        day = day - 1 if is_open else min(day, last_row) - 1
    return -1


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
) -> int:
    """Returns the origin's label, -1 if it has none, or -2 when `labels` is too short."""
    for index in range(len(nodes)):
        node = nodes[index]
        node.need, node.levels, node.offer, node.offer_need = FAR, 0, FAR, FAR
        table[index, 0, VALUE] = FAR
    for index in range(_RING):
        ring[index] = -1
    root = labels[0]
    root.node, root.value, root.need, root.edge, root.next = query.goal, 0, 0, -1, -1
    ring[0] = 0
    used, waiting, now, found, most_levels = 1, 1, 0, -1, table.shape[1]
    while waiting:
        current, later = ring[now % _RING], -1
        while current >= 0:
            label = labels[current]
            ring[now % _RING] = label.next
            at, node = label.node, nodes[label.node]
            need = 0 if pump[at] else label.need
            if label.value != now:
                label.next, later = later, current
                waiting += 1
            elif need < node.need:
                node.need = need
                # A full table stays a lower bound: its last level takes the smaller need.
                if node.levels < most_levels:
                    table[at, node.levels, VALUE] = now
                    node.levels += 1
                    if node.levels < most_levels:
                        table[at, node.levels, VALUE] = FAR
                table[at, node.levels - 1, NEED] = need
                if at == query.origin and found < 0 and need <= query.fuel:
                    found = current
                    if query.stop_at_origin:
                        return whole(found)
                if used + edges.first[at + 1] - edges.first[at] > len(labels):
                    return -2
                last_kind, value, onward = -1, 0, 0
                skipped = whole(needless[label.edge]) if label.edge >= 0 else 0
                for index in range(edges.first[at], edges.first[at + 1]):
                    if skipped >> min(index - edges.first[at], MASKED) & 1:
                        continue
                    kind = edges.kind[index]
                    if kind != last_kind:
                        last_kind, onward = kind, need + query.use[kind]
                        if query.deadline >= 0:
                            start = _latest_start(clock, query.weight, kind, span[kind], query.deadline - now)
                            value = query.deadline - start if start >= 0 else FAR
                        else:
                            weight = query.weight[0, kind]
                            toll = weight * query.toll[at] // 16 if len(query.toll) else 0
                            value = now + weight + toll if weight >= 0 else FAR
                        if onward > query.capacity:
                            value = FAR
                    tail = edges.tail[index]
                    other = nodes[tail]
                    if onward >= other.need or (value >= other.offer and onward >= other.offer_need):
                        continue
                    if value + (query.head_start[tail] if len(query.head_start) else 0) > query.budget:
                        continue
                    if value <= other.offer or other.offer_need >= other.need:
                        other.offer, other.offer_need = value, onward
                    child = labels[used]
                    child.node, child.value, child.need = tail, value, onward
                    child.edge, child.parent, child.next = index, current, ring[value % _RING]
                    ring[value % _RING] = used
                    used += 1
                    waiting += 1
            waiting -= 1
            current = ring[now % _RING]
        ring[now % _RING] = later
        now += 1
    return found
