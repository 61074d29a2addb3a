"""A party that is lost: where it believes it is, and how it gets back to its way."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile

from overland.costs.calendar import HOUR
from overland.costs.profile import Profile
from overland.maps.atlas import NONE
from overland.play.journeys.draft import Draft
from overland.play.journeys.outlook import Outlook
from overland.play.journeys.record import Stride

_MOST_TILES_SEARCHED = 20_000


def lose_days(draft: Draft, outlook: Outlook, days: Fraction) -> None:
    """The party spends the time in the strides that it would have made, so that nothing gives it away."""
    left, pace = days * outlook.calendar.length / HOUR, outlook.moves[0].pace
    ahead = [move for move in draft.outlook(whole=True).moves if move.edge_class.stay is None]
    hours = [move.quote.step.hours for move in ahead[draft.is_committed + draft.state.lead :]]
    while left > 0:
        spent = min(left, hours.pop(0) if hours else left)
        draft.state.halts.append(Stride(pace=pace, hours=float(spent), astray=True))
        left -= spent


def believe(draft: Draft, meant: Stride) -> None:
    """After a stride: move the party's belief on, or let it see where it is."""
    state, chart = draft.state, draft.chart
    if meant.astray or state.lead:
        state.lead += meant.astray
        # Nobody believes that they have reached a place that they cannot see.
        way = draft.way[state.taken : -1][: state.lead]
        unmarked = list(takewhile(lambda it: it.to and not chart.is_landmark(it.to), way))
        state.believed = unmarked[-1].to if unmarked else state.at
    elif meant.to is not None:
        state.believed = None if meant.to == state.at else meant.to
    if meant.to is not None and state.believed is not None:
        expects_a_place = not state.lead and (meant.stop or chart.is_landmark(meant.to))
        if expects_a_place or chart.is_landmark(state.at) or state.taken >= len(draft.way):
            find_bearings(draft)


def find_bearings(draft: Draft) -> None:
    state, was_lost = draft.state, draft.is_lost
    is_off_the_way = state.believed is not None and not state.lead
    state.believed, state.lead, state.veer, state.unsure = None, 0, None, False
    state.halts = [
        halt for number, halt in enumerate(state.halts) if not halt.astray or (state.halting and not number)
    ]
    state.halts = [halt.model_copy(update={"astray": False}) for halt in state.halts]
    if was_lost:
        draft.say("lost", f"The party finds its bearings, at {draft.chart.label(state.at)}.")
    if is_off_the_way:
        _rejoin(draft)


def _rejoin(draft: Draft) -> None:
    """Lead back to the way by the fewest steps: no secret can sway that."""
    chart, way, targets = draft.chart, draft.way, dict[int | None, int]()
    for number in range(first := max(0, draft.state.taken - 1), len(way)):
        if (to := way[number].to) is None:
            break
        targets[chart.find(to)] = number
        if way[number].stop:
            break
    if not targets:
        return
    pace, reached = way[first].pace, {chart.node(draft.state.at): NONE}
    for ring in _rings(draft, pace, reached):
        if met := [node for node in ring if node in targets]:
            node, back = max(met, key=targets.__getitem__), list[Stride]()
            joins = targets[node]
            while (edge := reached[node]) != NONE:
                back.append(
                    chart.stride(edge, pace).model_copy(update={"stop": None if back else way[joins].stop})
                )
                node = chart.graph.tail.item(edge)
            draft.way, draft.state.taken = [*reversed(back), *way[joins + 1 :]], 0
            return
    draft.state.taken = first


def _rings(draft: Draft, pace: str, reached: dict[int, int]) -> Iterator[list[int]]:
    """Ever further tiles. `reached` gets the edge that leads to each."""
    graph, profile = draft.chart.graph, Profile(draft.chart.world, draft.travel(0))
    now, ring = profile.calendar.at(profile.calendar.first_opens), list(reached)
    while ring and len(reached) < _MOST_TILES_SEARCHED:
        yield ring
        edges, ring = [edge for node in ring for edge in range(*graph.first[node : node + 2].tolist())], []
        for edge in edges:
            head, edge_class = graph.head.item(edge), graph.edge_classes[graph.kind.item(edge)]
            is_new = head not in reached and graph.chain.item(edge) == NONE
            if is_new and not profile.cost_model.quote(edge_class, pace, now).step.forbidden:
                reached[head] = edge
                ring.append(head)
