"""Writing the log."""

from overland.search.arrays import Record
from overland.search.jit import inlined, subroutine, whole
from overland.travel.engine.state import Game


@inlined
def note(game: Game, party: Record, what: int, cell: int, index: int, value: int, amount: float) -> None:
    if len(game.log):
        _write(game, party, whole(what), whole(cell), whole(index), whole(value), float(amount))


@subroutine
def _write(game: Game, party: Record, what: int, cell: int, index: int, value: int, amount: float) -> None:
    """A log that is too short keeps overwriting its last line, and `party.logged` shows that it was."""
    entry = game.log[min(party.logged, len(game.log) - 1)]
    entry.what, entry.cell, entry.index, entry.value, entry.amount = what, cell, index, value, amount
    entry.time, entry.since, entry.began, entry.day = party.now, party.since, party.began, party.day
    entry.step, entry.node, entry.asked, entry.key = party.step, party.node, party.asked, party.key
    entry.to = party.to if party.moving else party.node
    party.logged += 1
