"""Which labels of the label search make others needless.

An earlier label covers a later one only if it can wait for it, so fronts hold costs less the camps that
waiting at that node would have added. Where the party may not wait, labels compare only at the same time
of day and the same pace.
"""

from overland.search.arrays import EXPOSURE, FUEL, RISK, USE, Clock, Network, Record
from overland.search.jit import helper, unsigned, whole
from overland.search.query import TWINS, Query, Room

_SCATTER = 0x1E3779B97F4A7C15


@helper
def site_of(network: Network, query: Query, label: Record) -> int:
    site = network.site[label.node]
    return int(site if site >= 0 else network.kind[label.edge] if label.edge >= 0 else query.start_site)


@helper
def can_rest(network: Network, query: Query, label: Record) -> bool:
    """A trip ends with the rations for that night."""
    return bool(label.tank >= query.camps_so_far[1, site_of(network, query, label), USE])


@helper
def as_entry(network: Network, clock: Clock, query: Query, label: Record, day: int, entry: Record) -> None:
    site, rows = site_of(network, query, label), len(clock.condition)
    risk, exposure, lack = label.risk, whole(label.exposure), -whole(label.tank)
    mode = whole(label.carry)
    if clock.may_wait:
        row = min(day, rows - 1)
        before, after, more = query.camps_so_far[row, site], query.camps_so_far[row + 1, site], day - row
        risk -= before[RISK] + more * (after[RISK] - before[RISK])
        exposure -= before[EXPOSURE] + more * (after[EXPOSURE] - before[EXPOSURE])
        lack -= before[USE] + more * (after[USE] - before[USE])
    else:
        moment = label.time - max(0, day - rows + 1) * (clock.window + 1)
        mode += (clock.interval + 1) * (moment * 16 + (label.pace if clock.daily_pace else 0))
    entry.mode = mode * len(query.camps_so_far[0]) + site
    weights, compared = query.weights, query.compared
    entry.key = weights[FUEL] * label.fuel + weights[RISK] * risk + weights[EXPOSURE] * exposure
    entry.fuel, entry.risk = compared[FUEL] * label.fuel, compared[RISK] * risk
    entry.exposure, entry.lack = compared[EXPOSURE] * exposure, lack


@helper
def front_of(room: Room, node: int, mode: int) -> Record:
    """Where labels compare only within a mode, a node has several fronts, so that each stays short."""
    return room.fronts[unsigned(node), unsigned((mode * _SCATTER >> 40) & (room.fronts.shape[1] - 1))]


@helper
def _covers(one: Record, other: Record) -> bool:
    return bool(
        (one.key <= other.key)
        & (one.lack <= other.lack)
        & (one.mode == other.mode)
        & (one.fuel <= other.fuel)
        & (one.risk <= other.risk)
        & (one.exposure <= other.exposure)
    )


@helper
def coverer(room: Room, front: Record, entry: Record) -> int:
    for index in range(front.at + front.length - 1, front.at - 1, -1):
        if _covers(room.entries[index], entry):
            return index
    return -1


@helper
def _settle(room: Room, front: Record, entry: Record, used: int) -> int:
    """Add an entry to a front and drop what it covers. Returns how many entries are now in use."""
    kept = front.at
    for index in range(front.at, front.at + front.length):
        if _covers(entry, room.entries[index]):
            room.labels[room.entries[index].label].covered = 1
        else:
            room.entries[kept] = room.entries[index]
            kept += 1
    front.length = kept - front.at
    if front.length == front.room:
        for index in range(front.length):
            room.entries[used + index] = room.entries[front.at + index]
        front.at, front.room = used, 2 * front.room + 1
        used += front.room
    room.entries[front.at + front.length] = entry
    front.length += 1
    return used


@helper
def _is_no_worse(query: Query, one: Record, other: Record) -> bool:
    """Of two labels at the same node and time."""
    fuel, risk, exposure = one.fuel - other.fuel, one.risk - other.risk, one.exposure - other.exposure
    key, compared = (
        query.weights[FUEL] * fuel + query.weights[RISK] * risk + query.weights[EXPOSURE] * exposure,
        query.compared,
    )
    is_lower = (
        max(
            compared[FUEL] * fuel, compared[RISK] * risk, compared[EXPOSURE] * exposure, other.tank - one.tank
        )
        <= 0
    )
    return bool(is_lower & ((key < 0) | ((key == 0) & (one.wobble <= other.wobble))))


@helper
def meets_twin(network: Network, clock: Clock, query: Query, room: Room, parent: int) -> bool:
    """On a grid, several steps reach a tile at the same tick. Only the best need be queued."""
    child = room.labels[0]
    index = unsigned(room.offered[unsigned(child.node), unsigned(child.time % TWINS)])
    twin = room.labels[index]
    is_twin = (
        (twin.node == child.node)
        & (twin.time == child.time)
        & (twin.carry == child.carry)
        & (not twin.waited)
    )
    is_queued = child.time + query.ahead[unsigned(child.node)] > room.queue[0].now
    if (
        not (is_twin & is_queued)
        or network.site[unsigned(child.node)] < 0
        or (clock.daily_pace and twin.pace != child.pace)
    ):
        return False
    if _is_no_worse(query, twin, child):
        return True
    if not _is_no_worse(query, child, twin):
        return False
    child.parent, child.covered, child.next = parent, 0, twin.next
    room.labels[index] = child
    return True


@helper
def is_kept(network: Network, clock: Clock, query: Query, room: Room, current: int) -> bool:
    """Settle a label at its node, unless one that is already there covers it."""
    label, entry, queue = room.labels[current], room.entries[0], room.queue[0]
    if label.waited and clock.may_wait:
        return not room.labels[label.parent].covered
    as_entry(network, clock, query, label, label.time // (clock.window + 1), entry)
    front = front_of(room, label.node, entry.mode)
    queue.work += 1 + front.length // 4
    index = coverer(room, front, entry)
    if index >= 0:
        rival = room.labels[room.entries[index].label]
        if (
            rival.time != label.time
            or rival.wobble <= label.wobble
            or not _covers(entry, room.entries[index])
        ):
            return False
    entry.label = current
    queue.entries = _settle(room, front, entry, queue.entries)
    queue.longest = max(queue.longest, front.room)
    if room.earliest[label.node] < 0 and can_rest(network, query, label):
        room.earliest[label.node] = label.time
    return True
