"""A route's id: its steps, paces and chosen waits, so that nothing need be stored.

It is base64url of a version byte and a raw deflate stream. Each step is a byte, with its pace in the high
half and its heading in the low half. A link's first step adds the link's token; a wait is a WAIT byte
and the minutes from the first window's opening. Where the request names its transport, a BY byte and the
mark of a name come before the first step by each. Ids outlast edits elsewhere on the map.
"""

import base64
import io
import re
import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from overland.costs.days.calendar import HOUR
from overland.costs.trip import Trip
from overland.errors import OverlandError
from overland.maps.atlas import NONE
from overland.maps.graph import CHAIN
from overland.travel.ledger import Ledger
from overland.travel.timeline import Timeline

_VERSION = b"\x01"
_LINK, _STAY, _WAIT, _BY = 9, 10, 11, 12
_WORD = struct.Struct("<I")
_MOST_BYTES = 2**20


class Stride(NamedTuple):
    heading: int
    token: int | None
    pace: int
    """Among all of the ruleset's."""
    minute: int | None
    """Not before this."""
    transport: int | None = None
    """The mark of its name."""


def route_id(line: Timeline) -> str:
    return route_ids(line.ledger, [line.row])[0]


def route_ids(ledger: Ledger, rows: Sequence[int]) -> list[str]:
    trip, graph, paces = ledger.trip, ledger.trip.graph, list(ledger.trip.ruleset.paces)
    headings = np.full(len(ledger.edge), _STAY, np.uint8)
    headings[ledger.edge != NONE] = graph.heading[ledger.edge[ledger.edge != NONE]]
    codes = (ledger.by_move(lambda cell: paces.index(cell.pace or "") << 4, np.uint8) | headings).tobytes()
    # Most moves are one byte. The others are written one by one.
    changes, marks = np.zeros(len(codes), np.bool_), [mark_of(it.name) for it in trip.profile.means]
    if trip.profile.travel.transport is not None:
        transports = ledger.by_move(lambda cell: cell.edge_class.transport, int)
        changes = np.diff(ledger.route * len(marks) + transports, prepend=-1) != 0
    longer, late = (
        np.flatnonzero(ledger.by_choice | changes | (headings == CHAIN)),
        trip.calendar.depart - trip.calendar.first_opens,
    )
    firsts = np.searchsorted(ledger.route, np.arange(ledger.size + 1))
    first_longer, mark, ids = np.searchsorted(longer, firsts).tolist(), _WORD.pack(origin_mark(trip)), []
    for row in rows:
        data, done = bytearray(mark), firsts.item(row)
        for move in longer[first_longer[row] : first_longer[row + 1]].tolist():
            data += codes[done:move]
            edge, done = ledger.edge.item(move), move
            if changes[move]:
                data += bytes([_BY]) + _WORD.pack(marks[transports[move]])
            if ledger.by_choice[move]:
                data += bytes([_WAIT]) + _WORD.pack(round(ledger.start.item(move) * HOUR) + late)
            if codes[move] & 15 == CHAIN and (chain := graph.chains[graph.chain.item(edge)]).edges[0] == edge:
                data += bytes([codes[move] - CHAIN + _LINK]) + _WORD.pack(chain.token)
                done += 1
        data += codes[done : firsts.item(row + 1)]
        ids.append(base64.urlsafe_b64encode(_VERSION + zlib.compress(data, wbits=-10)).decode().rstrip("="))
    return ids


def read_id(text: str) -> tuple[int, list[Stride]]:
    """The mark of its origin, and its steps."""
    try:
        packed = base64.urlsafe_b64decode(text.strip() + "==")
        inflater = zlib.decompressobj(wbits=-15)
        data = io.BytesIO(inflater.decompress(packed[1:], _MOST_BYTES))
        if packed[:1] != _VERSION or not inflater.eof:
            raise ValueError
        (mark,), strides, minute, transport = _WORD.unpack(data.read(4)), [], None, None
        while byte := data.read(1):
            pace, heading = divmod(byte[0], 16)
            word = _WORD.unpack(data.read(4))[0] if heading in (_LINK, _WAIT, _BY) else None
            if heading == _BY:
                transport = word
            elif heading != _WAIT:
                strides.append(Stride(heading, word, pace, minute, transport))
            minute = word if heading == _WAIT else None
    except (ValueError, zlib.error, struct.error):
        raise OverlandError(
            "unknown_route", "That is not a route's id. Copy the whole id from a plan."
        ) from None
    return mark, strides


def with_marks(text: str, marks: Mapping[int, int]) -> str:
    """The same id after a rename. `marks` gives the new origin marks and link tokens for the old ones."""
    read_id(text)
    packed = base64.urlsafe_b64decode(text.strip() + "==")
    data = zlib.decompress(packed[1:], wbits=-15)
    words = {_WORD.pack(old): _WORD.pack(new) for old, new in marks.items() if _WORD.pack(old) in data}
    if not words:
        return text
    data = re.sub(b"|".join(map(re.escape, words)), lambda word: words[word[0]], data)
    return base64.urlsafe_b64encode(packed[:1] + zlib.compress(data, wbits=-10)).decode().rstrip("=")


def paces_in(text: str, known: list[str]) -> list[str]:
    used = {stride.pace for stride in read_id(text)[1]}
    return [name for index, name in enumerate(known) if index in used]


def transport_in(text: str, known: Iterable[str]) -> list[str]:
    """In the order of use."""
    names = {mark_of(name): name for name in known}
    return [*dict.fromkeys(names[it.transport] for it in read_id(text)[1] if it.transport in names)]


def steps_of(trip: Trip, text: str, keep_timing: bool) -> list[tuple[int, int, int]]:
    """The edges of the trip's search graph that an id takes, each with its pace and its earliest tick."""
    mark, strides = read_id(text)
    require_start(trip, mark)
    names, late = list(trip.ruleset.paces), trip.calendar.depart - trip.calendar.first_opens
    node, steps = trip.origin, []
    for stride in strides:
        edge = edge_for(trip, node, stride)
        node, pace, tick = trip.search_graph.adjacency.head.item(edge), 0, 0
        if keep_timing:
            if stride.pace >= len(names) or names[stride.pace] not in trip.paces:
                advice = "Allow its paces, or ask to retime it."
                raise OverlandError(
                    "invalid_request", f"That route uses a pace that the request does not allow. {advice}"
                )
            pace = trip.paces.index(names[stride.pace])
            tick = 0 if stride.minute is None else trip.last_tick((stride.minute - late) / HOUR)
        steps.append((edge, pace, tick))
    require_end(trip, node)
    return steps


def require_start(trip: Trip, mark: int) -> None:
    if mark != origin_mark(trip):
        raise OverlandError(
            "unknown_route", f"That route does not start at {trip.areas.label(trip.origin)}. Plan again."
        )


def require_end(trip: Trip, node: int) -> None:
    if node != trip.goal:
        goal = trip.areas.label(trip.legs[-1].to)
        raise OverlandError(
            "unknown_route", f"That route does not lead by these stops to {goal}. Plan again."
        )


def stride_over(trip: Trip, edge: int) -> Stride:
    """An edge of the trip's search graph as an id has it, but for the pace and the wait."""
    graph, search_graph = trip.graph, trip.search_graph
    means = trip.profile.means[search_graph.transport[search_graph.adjacency.kind[edge]]]
    transport = None if trip.profile.travel.transport is None else mark_of(means.name)
    if (own := search_graph.graph_edge.item(edge)) == NONE:
        return Stride(_STAY, None, 0, None, transport)
    if (heading := graph.heading.item(own)) == CHAIN and (chain := graph.chains[graph.chain[own]]).edges[
        0
    ] == own:
        return Stride(_LINK, chain.token, 0, None, transport)
    return Stride(heading, None, 0, None, transport)


def edge_for(trip: Trip, node: int, stride: Stride) -> int:
    graph, search_graph = trip.graph, trip.search_graph
    marks = [] if stride.transport is None else [mark_of(it.name) for it in trip.profile.means]
    if marks and stride.transport not in marks:
        problem = "That route uses a transport that the request does not allow."
        raise OverlandError("invalid_request", f"{problem} Allow it, or name none.")
    for edge in range(*search_graph.adjacency.first[node : node + 2].tolist()):
        if marks and stride.transport != marks[search_graph.transport[search_graph.adjacency.kind[edge]]]:
            continue
        own = search_graph.graph_edge.item(edge)
        heading = _STAY if own == NONE else graph.heading.item(own)
        if heading == CHAIN and stride.token is not None:
            if graph.chains[graph.chain.item(own)].token == stride.token:
                return edge
        elif heading == stride.heading:
            return edge
    where = trip.areas.label(search_graph.graph_node.item(node))
    raise OverlandError(
        "no_route", f"That route cannot go on from {where}: the way is impassable, closed, avoided or secret."
    )


def origin_mark(trip: Trip) -> int:
    position = trip.areas.position(trip.origin)
    return mark_of(position if isinstance(position, tuple | str) else (position.link, position.segment))


def mark_of(origin: object) -> int:
    return zlib.crc32(repr(origin).encode(errors="replace"))
