"""The least that a label can still come to, by the lower bounds."""

from overland.search.arrays import (
    EXPOSURE,
    FAR,
    FUEL,
    RISK,
    TIME,
    USE,
    Longs,
    Record,
)
from overland.search.bounds.sweep import NEED, VALUE
from overland.search.jit import helper, unsigned, whole
from overland.search.timed.query import Bounds, Query, Workspace


@helper
def spent(label: Record, column: int) -> int:
    return int(
        label.fuel if column == FUEL else label.risk if column == RISK else label.exposure * (column != USE)
    )


@helper
def swept_to_goal(bounds: Bounds, bound: int, node: int, tank: int) -> int:
    for level in range(bounds.table.shape[2]):
        value = bounds.table[unsigned(bound), node, level, VALUE]
        if (
            bounds.table.shape[3] == 1
            or value == FAR
            or bounds.table[unsigned(bound), node, level, NEED] <= tank
        ):
            return whole(value)
    return FAR


@helper
def still_to_pay(query: Query, bounds: Bounds, bound: int, rest: int, time: int, tank: int) -> int:
    credit = bounds.credit[unsigned(bound), unsigned((time - query.start) >> bounds.shift)]
    return whole(
        (rest - credit - bounds.per_ration[unsigned(bound)] * tank) * bounds.scale[unsigned(bound)] + 0.999
    )


@helper
def is_hopeful(query: Query, bounds: Bounds, label: Record, promise: Longs) -> bool:
    """Whether a label can still reach the goal within the caps."""
    promise[TIME], promise[FUEL] = label.time, label.fuel
    promise[RISK], promise[EXPOSURE] = label.risk, label.exposure
    for bound in range(len(bounds.column)):
        column, rest = bounds.column[bound], swept_to_goal(bounds, bound, unsigned(label.node), label.tank)
        if rest == FAR or (column == TIME and label.time + rest > query.caps[TIME]):
            return False
        if column != TIME:
            least = spent(label, column) + still_to_pay(query, bounds, bound, rest, label.time, label.tank)
            if least > query.caps[column]:
                return False
            promise[column] = max(promise[column], least)
    caps = query.caps
    return bool((label.fuel <= caps[FUEL]) & (label.risk <= caps[RISK]) & (label.exposure <= caps[EXPOSURE]))


@helper
def is_outdone(query: Query, workspace: Workspace) -> bool:
    """Whether a route already found is within the tolerance of the promise."""
    slack = 1.0 + query.tolerance
    fuel, risk, exposure = (
        workspace.promise[FUEL] * slack,
        workspace.promise[RISK] * slack,
        workspace.promise[EXPOSURE] * slack,
    )
    for index in range(workspace.queue[0].goals - 1, -1, -1):
        workspace.queue[0].work += index % 4 == 0
        found = workspace.labels[workspace.goals[index]]
        if (found.risk <= risk) & (found.fuel <= fuel) & (found.exposure <= exposure):
            return True
    return False
