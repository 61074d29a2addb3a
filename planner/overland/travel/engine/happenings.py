"""Checks, events and counters: what happens to a party besides moving."""

import math

from overland.search.arrays import Record
from overland.search.jit import helper, subroutine, unsigned, whole
from overland.travel.engine import state
from overland.travel.engine.eating import gain
from overland.travel.engine.hashing import hashed
from overland.travel.engine.noting import note
from overland.travel.engine.state import DECLARED, NONE, SUPPLIES, Game

_LONGEST_CHAIN = 20


@helper
def die(party: Record, salt: int, strides: int, dice: int, number: int) -> int:
    """A die depends on the seed and the step, never on the clock or on what the table has rolled."""
    return hashed(party.dice_key + salt, strides << 26 | number << 2 | dice)


@helper
def draw(party: Record, dice: int) -> float:
    party.draws[dice] += 1
    party.asked += 1
    party.key = die(party, party.salt, party.strides, whole(dice), party.draws[dice])
    return float(party.key * 2.0**-53)


@helper
def given(game: Game, party: Record) -> int:
    """What the table rolled in place of the last draw."""
    return whole(game.given[party.asked - 1] if party.asked <= len(game.given) else NONE)


@helper
def change(game: Game, party: Record, gauge: int, amount: float) -> None:
    if SUPPLIES <= gauge < DECLARED:
        gain(game, party, gauge - SUPPLIES, amount)
        return
    level = party.gauges[gauge] = max(0.0, party.gauges[gauge] + amount)
    if gauge >= DECLARED:
        bit, peak = 1 << gauge, state.PEAKS + gauge - DECLARED
        game.tally[peak] = max(game.tally[peak], level)
        party.risen |= bit * (amount > 0)
        party.hindered = party.hindered & ~bit | bit * (level >= game.counters[gauge - DECLARED].hinders_at)


@helper
def _applies(game: Game, party: Record, event: Record) -> bool:
    for index in range(event.first_guard, event.first_change):
        guard = game.amounts[index]
        if not guard.low <= party.gauges[guard.gauge] <= guard.high:
            return False
    if event.lacks and not event.lacks & party.lacks:
        return False
    is_done = event.stamp != NONE and game.stamps[event.stamp] == party.today
    return not (is_done or (event.fuel and party.gauges[state.FUEL] + event.fuel > game.terms[0].tank))


@helper
def _bring_about(game: Game, party: Record, event: Record) -> None:
    tally = game.tally
    tally[event.column] += event.count
    tally[state.DELAY] += event.hours + event.days
    party.owed, party.astray = party.owed + event.hours, party.astray + event.days
    for index in range(event.first_change, event.last_change):
        row, pips = game.amounts[index], 0
        for number in range(row.dice):
            pips += 1 + (hashed(party.key, row.salt + number) * row.sides >> 53)
        change(game, party, row.gauge, row.low + row.high * pips)
        tally[state.FUEL_FOUND] += max(0.0, row.low + row.high * pips) * (row.gauge == state.FUEL)
    party.pace = party.pace if event.pace == NONE else event.pace
    party.follow_up = party.follow_up if event.check == NONE else event.check
    party.sheltering |= event.then == state.SHELTER
    party.wasted |= event.then == state.WASTE_STEP and party.moving
    if event.then == state.AVOID:
        tally[state.AVOIDED] += party.gauges[state.FOUGHT]
        party.gauges[state.FOUGHT] = 0.0
    party.strays |= event.then == state.STRAY
    party.sees |= event.sight > 0


@helper
def try_events(game: Game, party: Record, first: int, last: int, cell: int) -> None:
    if first < last:
        _try_events(game, party, whole(first), whole(last), whole(cell))


@subroutine
def _try_events(game: Game, party: Record, first: int, last: int, cell: int) -> None:
    index = first
    while index < last:
        event, number = game.events[unsigned(index)], index
        index += 1
        if not _applies(game, party, event):
            continue
        index += event.skip
        if event.stamp != NONE:
            game.stamps[event.stamp] = party.today
        happens = not event.tested
        if game.terms[0].rolls:
            party.owed += event.takes
            game.tally[state.DELAY] += event.takes
            if event.tested:
                happens = draw(party, state.TESTS) < event.chance
                happens = happens if given(game, party) == NONE else given(game, party) > 0
            elif event.has_dice:
                draw(party, state.TESTS)
        note(game, party, state.TRIED, cell, number, happens, 0.0)
        if happens:
            _bring_about(game, party, event)


@helper
def result_of(game: Game, party: Record, check: Record, share: float) -> int:
    """Which of a check's results a draw gives, by the alias method."""
    face, side = share * check.results, unsigned(party.hindered != 0)
    row = game.results[unsigned(check.first_result + whole(face))]
    # All ones where the face is kept. LLVM turns a comparison into a branch, which the dice mispredict.
    kept = whole(math.floor(face - whole(face) - row.keep[side])) >> 1
    return whole(row.other[side] + ((whole(face) - row.other[side]) & kept))


@subroutine
def roll(game: Game, party: Record, due: int, cell: int, dice: int, slot: int, in_camp: bool) -> None:
    """A check, and those that it brings on. One draw settles what is there and who sees whom."""
    for _ in range(game.checks[unsigned(due)].rolls):
        index, chain = due, 0
        while index != NONE and chain < _LONGEST_CHAIN:
            check = game.checks[unsigned(index)]
            if not game.terms[0].rolls:
                note(game, party, state.CHECKED, cell, index, NONE, slot)
                break
            number = result_of(game, party, check, draw(party, dice))
            number = number if given(game, party) == NONE else given(game, party)
            result = game.results[unsigned(check.first_result + number)]
            note(game, party, state.CHECKED, cell, index, number, slot)
            game.tally[unsigned(result.column)] += 1
            game.tally[state.EXPOSURE] += check.exposes
            game.tally[state.MET_IN_CAMP] += result.hostile & in_camp
            if result.first_event == result.last_event:
                break
            party.gauges[state.FOUGHT], party.gauges[state.IN_CAMP] = result.fought, in_camp
            party.follow_up = NONE
            try_events(game, party, result.first_event, result.last_event, cell)
            index, chain = party.follow_up, chain + 1
