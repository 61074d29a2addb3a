"""Supplies: using them up, finding more, and filling up. They are numbered from 0, rations first."""

from overland.search.arrays import Record
from overland.search.jit import helper, subroutine, unsigned
from overland.travel.engine import state
from overland.travel.engine.noting import note
from overland.travel.engine.state import NONE, SUPPLIES, Game


@helper
def _need(game: Game, party: Record, cell: Record, supply: int) -> float:
    """A party that stands where a supply is refilled takes none from its packs."""
    rations = game.terms[0].rations
    if (not party.moving or party.edge == NONE) and game.sources[unsigned(party.node)] >> supply & 1:
        return 0.0
    return float(cell.rations if supply < rations else game.amounts[cell.first_use + supply - rations].low)


@helper
def _must_bring(game: Game, supply: int, amount: float) -> None:
    column = game.terms[0].to_bring + supply
    game.tally[column] = max(game.tally[column], amount)


@subroutine
def eat(game: Game, party: Record, cell: int, first: int, last: int) -> None:
    lacks = 0
    for supply in range(first, last):
        need, left = _need(game, party, game.cells[unsigned(cell)], supply), party.gauges[SUPPLIES + supply]
        party.balance[supply] -= need
        _must_bring(game, supply, -party.balance[supply])
        party.gauges[SUPPLIES + supply], short = max(0.0, left - need), need > left + 1e-9
        lacks |= short << supply
        note(game, party, state.ATE, cell, supply, short, need - left if short else need)
    party.lacks, party.hungry = party.lacks * party.hungry | lacks, party.hungry or lacks != 0
    game.tally[state.HUNGRY] += lacks != 0


@helper
def allow_for_the_last_night(game: Game, party: Record, cell: int) -> None:
    """The last day ends in a rest too, for which the party must have brought enough."""
    terms = game.terms[0]
    for supply in range(terms.rations * terms.eats_at_dawn, terms.supplies):
        _must_bring(game, supply, _need(game, party, game.cells[cell], supply) - party.balance[supply])


@helper
def gain(game: Game, party: Record, supply: int, amount: float) -> None:
    """What the party cannot carry is left behind."""
    left = party.gauges[SUPPLIES + supply]
    party.gauges[SUPPLIES + supply] = max(0.0, min(left + amount, max(left, game.terms[0].most[supply])))
    party.balance[supply] += amount


@subroutine
def stock_up(game: Game, party: Record, forage: float) -> None:
    """After a step: what was foraged on it, and what can be had where it ends."""
    terms = game.terms[0]
    for supply in range(terms.supplies):
        gain(game, party, supply, forage * (supply < terms.rations))
        if game.sources[unsigned(party.node)] >> supply & 1:
            party.balance[supply] = max(0.0, party.balance[supply])
            if party.gauges[SUPPLIES + supply] < terms.room[supply]:
                party.gauges[SUPPLIES + supply] = terms.room[supply]
                note(game, party, state.REFILLED, party.cell, supply, 0, terms.room[supply])
