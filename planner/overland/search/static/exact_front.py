"""The Pareto front where costs do not depend on the clock: lexicographic multi-objective A*.

The labels that reach one node at one tick settle together, side by side in memory, and the queue holds
one move for the whole batch along each edge. So the queue stays small, and a front is read while it is in
the cache. Within a tick, the nodes furthest from the goal go first, since they may lead to the others.
"""

import numpy as np

from overland.search.arrays import (
    CHANGE_OF_PACE,
    DONE,
    OUT_OF_ROOM,
    OUT_OF_WORK,
    TURN,
    Adjacency,
    Masks,
    Record,
)
from overland.search.detours import MASKED
from overland.search.jit import helper, kernel, lowest_bit, unsigned, whole
from overland.search.static.packed import (
    GUARDS,
    RING,
    Shelves,
    StaticQuery,
    floor_of,
    is_beaten,
    is_covered,
    is_within,
    record_route,
    shelve,
)
from overland.search.static.simd import LANES, prefetch

PAGE = 32
MOVE = np.dtype(
    [("packed", np.int64)]
    + [(name, np.int32) for name in ("first", "end", "edge", "bit", "pace", "due", "node", "next")]
)
"""A queued move: one edge for the batch of labels from `first` to `end`.

A label skips it if `bit` is set in its `needless`, which marks the edges that would be a detour."""


@helper
def _arrive(query: StaticQuery, room: Shelves, index: int) -> int:
    """Hand a move that is due to its node. Returns the node's level."""
    move = room.queued[unsigned(index)]
    front = room.fronts[unsigned(move.node)]
    level = unsigned(query.ahead[unsigned(move.node), 0]) // unsigned(query.shortest_step)
    if not front.queued:
        front.next, room.levels[level] = room.levels[level], move.node
    move.next, front.queued = front.queued - 1, index + 1
    return whole(level)


@helper
def _slot(room: Shelves, due: int) -> int:
    """Room for one more move. A bucket grows a page at a time; a page's first slot links to the last."""
    state, last = room.state[0], room.ring[due & RING - 1]
    index = last + 1
    if index & PAGE - 1 == 0:
        page = state.free if state.free >= 0 else state.taken
        header, index = room.queued[unsigned(page)], page + 1
        state.free, state.taken = (header.next, state.taken) if state.free >= 0 else (-1, page + PAGE)
        header.next = last
    room.ring[due & RING - 1], state.waiting = index, state.waiting + 1
    return whole(index)


@helper
def _take_tick(query: StaticQuery, room: Shelves, now: int) -> int:
    """Returns the highest level that has a node."""
    last, highest = room.ring[now & RING - 1], -1
    while last >= 0:
        for index in range((last & -PAGE) + 1, last + 1):
            if room.queued[unsigned(index)].due == now:
                highest = max(highest, _arrive(query, room, index))
        last = room.queued[unsigned(last & -PAGE)].next
    return highest


@helper
def _end_tick(room: Shelves, now: int) -> None:
    """Free the bucket's pages, but for the moves that are due on a later turn of the ring."""
    state, last, room.ring[now & RING - 1] = room.state[0], room.ring[now & RING - 1], -1
    while last >= 0:
        page = last & -PAGE
        for index in range(page + 1, last + 1):
            if room.queued[unsigned(index)].due != now:
                room.queued[_slot(room, now)] = room.queued[unsigned(index)]
        header, state.waiting = room.queued[unsigned(page)], state.waiting - (last - page)
        last, header.next, state.free = header.next, state.free, page


@helper
def _look_ahead(room: Shelves, node: int) -> None:
    """Load the next node's data early: a large search spends most of its time waiting for memory."""
    front = room.fronts[unsigned(node)]
    for index in range(front.at, front.at + min(front.length, 32), LANES):
        prefetch(room.entries, index)
    following = front.queued - 1
    while following >= 0:
        move = room.queued[unsigned(following)]
        prefetch(room.settled, move.first)
        prefetch(room.settled, (move.first + move.end) >> 1)
        prefetch(room.settled, move.end - 1)
        following = move.next


@helper
def _admit(room: Shelves, first: int, end: int) -> int:
    """Keep the label at `end` unless the batch beats it, and drop those it beats. Returns the new end."""
    new, is_better = room.settled[unsigned(end)], False
    for index in range(first, end):
        old = room.settled[unsigned(index)]
        if is_within(old.packed, new.packed) and (
            old.packed != new.packed or old.turn_penalty <= new.turn_penalty
        ):
            return end
        is_better |= is_within(new.packed, old.packed)
    if not is_better:
        return end + 1
    packed, kept = new.packed, first
    for index in range(first, end):
        room.settled[unsigned(kept)] = room.settled[unsigned(index)]
        kept += not is_within(packed, room.settled[unsigned(kept)].packed)
    room.settled[unsigned(kept)] = new
    return kept + 1


@helper
def _gather(adjacency: Adjacency, needless: Masks, query: StaticQuery, room: Shelves, front: Record) -> int:
    """Make the moves to a node, and add the batch of labels that nothing beats. Returns a status."""
    state, ideal = room.state[0], query.ahead[query.origin, 1]
    following, front.queued, first, end = front.queued - 1, 0, state.settled, state.settled
    while following >= 0:
        move = room.queued[unsigned(following)]
        following = move.next
        if end + move.end - move.first > len(room.settled):
            return OUT_OF_ROOM
        edge = unsigned(move.edge)
        turn_penalty = query.turn_penalty[unsigned(adjacency.kind[edge])]
        state.work += (move.end - move.first) * (1 + front.length // 32)
        for parent in range(move.first, move.end):
            label = room.settled[unsigned(parent)]
            offer = label.packed + move.packed
            if offer & GUARDS:
                return OUT_OF_WORK
            if (
                (label.needless & move.bit != 0)
                | (not is_within(offer, query.caps))
                | is_beaten(room.safest, offer - ideal)
            ):
                continue
            if is_covered(room.entries, front, offer):
                continue
            child = room.settled[unsigned(end)]
            child.packed, child.edge, child.pace, child.parent = offer, edge, move.pace, parent
            turns = label.edge < 0 or adjacency.heading[edge] != adjacency.heading[unsigned(label.edge)]
            child.turn_penalty = (
                label.turn_penalty + turn_penalty + TURN * turns + CHANGE_OF_PACE * (move.pace != label.pace)
            )
            child.needless = needless[edge]
            end = _admit(room, first, end)
    state.settled = end
    return DONE


@helper
def _expand(adjacency: Adjacency, query: StaticQuery, room: Shelves, node: int, first: int, now: int) -> None:
    """Queue every step from the batch last settled."""
    state, ahead, skipped = room.state[0], query.ahead, 2**MASKED - 1
    for index in range(first, state.settled):
        skipped &= room.settled[unsigned(index)].needless
    start, count = adjacency.first[node], adjacency.first[unsigned(node + 1)] - adjacency.first[node]
    state.work += count
    for block in range(0, count, MASKED):
        wanted, skipped = ((1 << min(MASKED, count - block)) - 1) & ~skipped, 0
        while wanted:
            edge, bit = unsigned(start + block + lowest_bit(wanted)), wanted & -wanted
            wanted -= bit
            head, kind = unsigned(adjacency.head[edge]), unsigned(adjacency.kind[edge])
            for pace in range(query.ticks.shape[1]):
                due = now + query.ticks[kind, pace] + ahead[head, 0] - ahead[node, 0]
                if (query.ticks[kind, pace] == 0) | (due > query.most_ticks):
                    continue
                index = _slot(room, due)
                move = room.queued[unsigned(index)]
                move.packed = query.packed[kind, pace] + ahead[head, 1] - ahead[node, 1]
                move.first, move.end, move.edge, move.bit = first, state.settled, edge, 0 if block else bit
                move.pace, move.due, move.node = pace, due, head
                if due == now:
                    _arrive(query, room, index)


@helper
def _settle(adjacency: Adjacency, query: StaticQuery, room: Shelves, node: int, first: int, now: int) -> int:
    """Add the batch from `first` on to its node's front, and queue its steps. Returns a status."""
    state, front = room.state[0], room.fronts[node]
    for index in range(first, state.settled):
        if state.shelved + 2 * front.room + LANES > len(room.entries):
            return OUT_OF_ROOM
        packed = room.settled[unsigned(index)].packed
        state.shelved = shelve(room.entries, front, packed, state.shelved)
        state.work += front.length // 4
        if node == query.goal:
            if state.goals == len(room.goals):
                return OUT_OF_WORK
            found, state.goals = room.goals[state.goals], state.goals + 1
            found[0], found[1], found[2] = index, now, packed
            record_route(
                room.safest, floor_of(packed, 1 / (1 + query.tolerance)), query.ahead[query.origin, 1]
            )
    moves = (adjacency.first[node + 1] - adjacency.first[node]) * query.ticks.shape[1]
    if state.taken + (min(moves, RING) + 2) * PAGE + 2 * moves > len(room.queued):
        return OUT_OF_ROOM
    if node != query.goal:
        _expand(adjacency, query, room, node, first, now)
    return OUT_OF_WORK if state.work > query.work else DONE


@kernel
def search(adjacency: Adjacency, needless: Masks, query: StaticQuery, room: Shelves) -> int:
    """Returns a status; OUT_OF_WORK also when a cost outgrows its field."""
    now, root, state = query.ahead[query.origin, 0], room.settled[0], room.state[0]
    root.packed, root.edge, root.parent = query.ahead[query.origin, 1], -1, -1
    root.turn_penalty, root.pace, root.needless = 0, 0, 0
    state.settled, state.free, level = 1, -1, now // query.shortest_step
    status = _settle(adjacency, query, room, unsigned(query.origin), state.settled - 1, now)
    while status == DONE and (level >= 0 or state.waiting):
        if level < 0:
            _end_tick(room, now)
            now += 1
            level = _take_tick(query, room, now)
        elif room.levels[level] < 0:
            level -= 1
        else:
            node, first = unsigned(room.levels[level]), state.settled
            room.levels[level] = room.fronts[node].next
            if room.levels[level] >= 0:
                _look_ahead(room, room.levels[level])
            status = _gather(adjacency, needless, query, room, room.fronts[node])
            if status == DONE and first < state.settled:
                status = _settle(adjacency, query, room, node, first, now)
    return status
