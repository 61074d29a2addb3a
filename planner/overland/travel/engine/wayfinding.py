"""Which edge the party takes next: its way's own, or another if it is lost."""

from overland.search.arrays import NO_HEADING, Record
from overland.search.jit import helper, subroutine, unsigned, whole
from overland.travel.engine.noting import note
from overland.travel.engine.state import FOUND_BEARINGS, NONE, ON_THE_WAY, Game
from overland.travel.engine.weather import sky_over


@helper
def cell_of(game: Game, party: Record, kind: int, pace: int) -> int:
    return whole(game.blocks[unsigned(kind), unsigned(pace)] + party.condition + sky_over(game, party, kind))


@helper
def next_transport(game: Game, party: Record) -> Record:
    return game.transports[unsigned(game.steps[unsigned(party.step)].transport)]


@subroutine
def edge_towards(game: Game, party: Record, heading: int) -> int:
    """NONE unless the party can enter that tile now, and could find its way back from there."""
    for edge in range(game.first[party.node], game.first[party.node + 1] if len(game.homeward) else 0):
        if game.heading[edge] == heading != NO_HEADING:
            is_near = game.homeward[game.steps[party.step].leg, game.head[edge]] != NONE
            transport = next_transport(game, party)
            number = cell_of(game, party, game.kind[edge] + transport.shift, transport.usual_pace)
            if is_near and game.cells[number].ticks:
                return edge
    return NONE


@helper
def _join_the_way(game: Game, party: Record) -> None:
    home = game.homeward[game.steps[party.step].leg, party.node]
    if home <= ON_THE_WAY:
        party.step, party.rejoining = ON_THE_WAY - home + 1, False


@subroutine
def find_bearings(game: Game, party: Record) -> None:
    if party.adrift or party.astray or party.veer != NONE:
        note(game, party, FOUND_BEARINGS, party.cell, 0, 0, 0.0)
    if party.adrift or party.veer != NONE:
        party.moving = False
    party.astray, party.veer = 0, NONE
    if party.adrift:
        party.step, party.adrift, party.rejoining = party.step - 1, False, True
        _join_the_way(game, party)


@helper
def aim(game: Game, party: Record) -> None:
    """Set the edge, far node and edge class of the next move. A stay is made wherever the party is."""
    edge, step = NONE, game.steps[unsigned(party.step)]
    if step.edge == NONE and step.kind != NONE:
        party.edge, party.to, party.kind = NONE, party.node, step.kind
        return
    if party.adrift or party.veer != NONE:
        heading = (
            party.veer if party.veer != NONE else game.heading[step.edge] if step.edge != NONE else NO_HEADING
        )
        edge = edge_towards(game, party, heading)
        if edge == NONE:
            find_bearings(game, party)
    if edge == NONE and party.rejoining:
        _join_the_way(game, party)
        edge = game.homeward[game.steps[party.step].leg, party.node] if party.rejoining else NONE
    if edge != NONE:
        party.edge, party.to, party.kind = (
            edge,
            game.head[edge],
            game.kind[edge] + next_transport(game, party).shift,
        )
    elif party.rejoining or party.step == len(game.steps):
        party.kind = NONE
    else:
        step = game.steps[unsigned(party.step)]
        party.edge, party.to, party.kind = step.edge, step.to, step.kind


@helper
def follow_the_way(game: Game, party: Record) -> None:
    """After a move. Nobody believes that they have reached a place that they cannot see."""
    if party.edge == NONE:
        party.step += 1
        return
    step, party.veer = game.steps[unsigned(party.step)], NONE
    if party.rejoining:
        _join_the_way(game, party)
        return
    party.step, party.adrift = party.step + 1, party.node != step.to
    if party.adrift and (step.ends_leg or game.landmark[step.to] or game.landmark[party.node]):
        find_bearings(game, party)
