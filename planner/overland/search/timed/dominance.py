"""Which labels of the label search make others needless.

An earlier label dominates a later one only if it can wait for it, so fronts hold costs less the camps that
waiting at that node would have added. Where the party may not wait, labels compare only at the same time
of day and the same pace.
"""

from overland.search.arrays import EXPOSURE, FUEL, RISK, USE, USE2, Adjacency, Clock, Record
from overland.search.jit import helper, unsigned, whole
from overland.search.timed.query import Query, Workspace

_SCATTER = 0x1E3779B97F4A7C15


@helper
def site_of(adjacency: Adjacency, query: Query, label: Record) -> int:
    site = adjacency.site[label.node]
    return int(site if site >= 0 else adjacency.kind[label.edge] if label.edge >= 0 else query.start_site)


@helper
def can_rest(adjacency: Adjacency, query: Query, label: Record) -> bool:
    """A trip ends with the rations for that night."""
    night = query.camps_so_far[1, site_of(adjacency, query, label)]
    if len(query.pump2) and label.tank2 < night[USE2] and not query.pump2[label.node]:
        return False
    return bool(label.tank >= night[USE] or adjacency.pump[label.node])


@helper
def as_entry(
    adjacency: Adjacency, clock: Clock, query: Query, label: Record, day: int, entry: Record
) -> None:
    site, rows = site_of(adjacency, query, label), len(clock.condition)
    risk, exposure, lack = label.risk, whole(label.exposure), -whole(label.tank)
    mode, lack2 = whole(label.carry), -whole(label.tank2)
    if clock.may_wait:
        row = min(day, rows - 1)
        before, after, more = query.camps_so_far[row, site], query.camps_so_far[row + 1, site], day - row
        risk -= before[RISK] + more * (after[RISK] - before[RISK])
        exposure -= before[EXPOSURE] + more * (after[EXPOSURE] - before[EXPOSURE])
        lack -= (before[USE] + more * (after[USE] - before[USE])) * (not adjacency.pump[unsigned(label.node)])
        if len(query.pump2) and not query.pump2[label.node]:
            lack2 -= before[USE2] + more * (after[USE2] - before[USE2])
    else:
        repeated = max(0, day - max(rows - 1, clock.first_rest))
        moment = label.time - (repeated - repeated % max(1, clock.rest_every)) * (clock.window + 1)
        mode += (clock.interval + 1) * (moment * 16 + (label.pace if clock.daily_pace else 0))
        mode += label.moved * _SCATTER
    entry.mode = mode * len(query.camps_so_far[0]) + site
    weights, compared = query.weights, query.compared
    entry.key = weights[FUEL] * label.fuel + weights[RISK] * risk + weights[EXPOSURE] * exposure
    entry.fuel, entry.risk = compared[FUEL] * label.fuel, compared[RISK] * risk
    entry.exposure, entry.lack, entry.lack2 = compared[EXPOSURE] * exposure, lack, lack2


@helper
def front_of(workspace: Workspace, node: int, mode: int) -> Record:
    """Where labels compare only within a mode, a node has several fronts, so that each stays short."""
    return workspace.fronts[
        unsigned(node), unsigned((mode * _SCATTER >> 40) & (workspace.fronts.shape[1] - 1))
    ]


@helper
def _dominates(one: Record, other: Record) -> bool:
    return bool(
        (one.key <= other.key)
        & (one.lack <= other.lack)
        & (one.lack2 <= other.lack2)
        & (one.mode == other.mode)
        & (one.fuel <= other.fuel)
        & (one.risk <= other.risk)
        & (one.exposure <= other.exposure)
    )


@helper
def dominator(workspace: Workspace, front: Record, entry: Record) -> int:
    for index in range(front.at + front.length - 1, front.at - 1, -1):
        if _dominates(workspace.entries[index], entry):
            return index
    return -1


@helper
def _settle(workspace: Workspace, front: Record, entry: Record, used: int) -> int:
    """Add an entry to a front and drop what it dominates. Returns how many entries are now in use."""
    kept = front.at
    for index in range(front.at, front.at + front.length):
        if _dominates(entry, workspace.entries[index]):
            workspace.labels[workspace.entries[index].label].dominated = 1
        else:
            workspace.entries[kept] = workspace.entries[index]
            kept += 1
    front.length = kept - front.at
    if front.length == front.capacity:
        for index in range(front.length):
            workspace.entries[used + index] = workspace.entries[front.at + index]
        front.at, front.capacity = used, 2 * front.capacity + 1
        used += front.capacity
    workspace.entries[front.at + front.length] = entry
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
    lack = max(other.tank - one.tank, other.tank2 - one.tank2)
    is_lower = max(compared[FUEL] * fuel, compared[RISK] * risk, compared[EXPOSURE] * exposure, lack) <= 0
    return bool(is_lower & ((key < 0) | ((key == 0) & (one.turn_penalty <= other.turn_penalty))))


@helper
def twin_slot(clock: Clock, workspace: Workspace, label: Record) -> int:
    state = (
        label.node + (whole(label.tank) << 24) + (whole(label.carry + label.pace * clock.daily_pace) << 44)
    )
    return unsigned((state * _SCATTER >> 40) + label.time & len(workspace.offered) - 1)


@helper
def meets_twin(adjacency: Adjacency, clock: Clock, query: Query, workspace: Workspace, parent: int) -> bool:
    """On a grid, several steps reach a tile at the same tick. Only the best need be queued."""
    child = workspace.labels[0]
    index = unsigned(workspace.offered[twin_slot(clock, workspace, child)])
    twin = workspace.labels[index]
    is_twin = (
        (twin.node == child.node)
        & (twin.time == child.time)
        & (twin.carry == child.carry)
        & (twin.moved == child.moved)
        & (not twin.waited)
    )
    is_queued = child.time + query.ahead[unsigned(child.node)] > workspace.queue[0].now
    if (
        not (is_twin & is_queued)
        or adjacency.site[unsigned(child.node)] < 0
        or (clock.daily_pace and twin.pace != child.pace)
    ):
        return False
    if _is_no_worse(query, twin, child):
        return True
    if not _is_no_worse(query, child, twin):
        return False
    child.parent, child.dominated, child.next = parent, 0, twin.next
    workspace.labels[index] = child
    return True


@helper
def is_kept(adjacency: Adjacency, clock: Clock, query: Query, workspace: Workspace, current: int) -> bool:
    """Settle a label at its node, unless one that is already there dominates it."""
    label, entry, queue = workspace.labels[current], workspace.entries[0], workspace.queue[0]
    if label.waited and clock.may_wait:
        return not workspace.labels[label.parent].dominated
    as_entry(adjacency, clock, query, label, label.time // (clock.window + 1), entry)
    front = front_of(workspace, label.node, entry.mode)
    queue.work += 1 + front.length // 4
    index = dominator(workspace, front, entry)
    if index >= 0:
        rival = workspace.labels[workspace.entries[index].label]
        if (
            rival.time != label.time
            or rival.turn_penalty <= label.turn_penalty
            or not _dominates(entry, workspace.entries[index])
        ):
            return False
    entry.label = current
    queue.entries = _settle(workspace, front, entry, queue.entries)
    queue.longest = max(queue.longest, front.capacity)
    if workspace.earliest[label.node] < 0 and can_rest(adjacency, query, label):
        workspace.earliest[label.node] = label.time
    return True
