"""The one engine. `advance` plays a party's next beat, and `play` is the way in for every driver.

At one instant the order is: a step ends; light and weather change; the next step starts; checks by the clock
and the camp fall due. So a party that arrives at nightfall makes no camp.
"""

import numpy as np
from numpy.typing import NDArray

from overland.search.arrays import Longs, Record
from overland.search.jit import helper, kernel, unsigned, whole
from overland.search.reference import by_reference
from overland.search.timed.timing import is_for_rest
from overland.travel.engine import state
from overland.travel.engine.days import (
    end_march,
    leaves_today,
    next_hours,
    next_mark,
    own_hours,
    pass_mark,
    whereabouts,
)
from overland.travel.engine.eating import allow_for_the_last_night
from overland.travel.engine.happenings import change, draw, given, try_events
from overland.travel.engine.hashing import hashed
from overland.travel.engine.noting import note
from overland.travel.engine.plain_steps import take_plain_steps
from overland.travel.engine.state import NONE, Game
from overland.travel.engine.stepping import begin_marching, finish_step, set_out, spend_time
from overland.travel.engine.wayfinding import (
    cell_of,
    edge_towards,
    find_bearings,
    next_transport,
)

_DAYS_IN_A_TRIAL = 100_000


@helper
def _recover(game: Game, party: Record) -> None:
    """What follows a wasted step, or a meal that fell short."""
    number = cell_of(
        game, party, whereabouts(game, party), game.terms[0].standing if party.hungry else party.step_pace
    )
    cell, was_unsure = game.cells[number], party.unsure and not party.hungry
    first, last = (cell.first_lost, cell.last_event) if was_unsure else (cell.first_hourly, cell.first_daily)
    party.unsure, party.hungry = party.unsure and not was_unsure, False
    party.veer = NONE if was_unsure else party.veer
    try_events(game, party, first, last, number)
    if party.strays:
        heading = whole(draw(party, state.TESTS) * game.terms[0].headings)
        heading = heading if given(game, party) == NONE else given(game, party)
        party.strays, party.veer = False, heading if edge_towards(game, party, heading) != NONE else NONE
        game.tally[state.STRAYED] += party.veer != NONE
        note(game, party, state.VEERED, number, party.veer, heading, 0.0)
    party.sees |= was_unsure and party.veer == NONE


@helper
def _slot_left(game: Game, party: Record) -> int:
    """Where trips take whole days, the last one has all of its checks."""
    for index in range(party.mark, len(game.marks) if game.terms[0].whole_days and party.pace != NONE else 0):
        if game.marks[index].what == state.SLOT and not party.marks_done >> index & 1:
            return index
    return NONE


@helper
def _arrive(game: Game, party: Record) -> None:
    terms = game.terms[0]
    if terms.whole_days and party.pace != NONE:
        party.now = max(party.now, party.opens + terms.window)
    end_march(game, party, party.site)
    here = cell_of(game, party, party.site, terms.standing)
    if len(game.steps):
        allow_for_the_last_night(game, party, here)
    party.arrived, party.owed, party.astray = True, 0, 0
    note(game, party, state.ARRIVED, here, 0, 0, 0.0)


@helper
def _stops_short(game: Game, party: Record) -> bool:
    is_lost = party.adrift or party.rejoining or party.veer != NONE
    return bool(game.steps[unsigned(party.step)].kind == NONE and not is_lost)


@helper
def _day_ends(game: Game, party: Record) -> int:
    """With the window of the party's transport, unless it is to change today to one with a longer."""
    ends = own_hours(game, party)[1]
    if party.moving or party.step == len(game.steps):
        return whole(ends)
    transport = game.steps[unsigned(party.step)].transport
    if transport != party.transport and not leaves_today(game, party, transport):
        return whole(ends)
    return whole(max(ends, next_hours(game, party)[1]))


@helper
def advance(game: Game, party: Record) -> None:
    terms, index, closes = game.terms[0], party.mark, _day_ends(game, party)
    due, is_free = party.opens + game.marks[unsigned(index)].offset, not (party.moving or party.owed)
    if closes < due and not party.marks_done >> terms.nightfall & 1:
        index, due = terms.nightfall, closes
    mark, is_over = game.marks[unsigned(index)], is_free and party.step == len(game.steps)
    may_go, room = is_free and party.now >= party.not_before, closes - party.now if index else 0
    if due <= party.now and mark.what <= state.PERIOD:
        kind = whereabouts(game, party)
    elif is_over and not party.arrived:
        index, kind = _slot_left(game, party), party.kind
        if index == NONE:
            _arrive(game, party)
            return
        party.now = max(party.now, party.opens + min(game.marks[index].offset, terms.window))
    elif may_go and (is_over or _stops_short(game, party)):
        party.status = state.DONE if is_over else state.STUCK
        return
    else:
        began = party.now
        if room > 0:
            _use_the_day(game, party, due, may_go)
        elif due > party.now:
            _wait(game, party, due)
        # By day, what ends at a mark is a beat of its own, since the trip may end with it.
        if party.now < due or (room > 0 and due > began) or party.status != state.GOING:
            return
        kind = whereabouts(game, party)
    pass_mark(game, party, index, kind)


@helper
def _rests_today(game: Game, party: Record) -> bool:
    """A stay goes on through a day of rest, and so does a transport that carries the party."""
    if party.step == len(game.steps) or not is_for_rest(
        party.day, game.terms[0].first_rest, game.terms[0].rest_every
    ):
        return False
    transport = game.transports[unsigned(party.transport)] if party.moving else next_transport(game, party)
    return not (transport.carries or game.steps[unsigned(party.step)].edge == NONE)


@helper
def _use_the_day(game: Game, party: Record, until: int, may_go: bool) -> None:
    if _rests_today(game, party):
        _wait(game, party, until)
        return
    if may_go:
        set_out(game, party)
    begins, ends = own_hours(game, party)
    if party.now < begins and (party.moving or party.owed):
        _wait(game, party, until)
        return
    if party.moving:
        until = min(until, ends)
        begin_marching(game, party)
    if until <= party.now:
        return
    if party.moving or party.owed:
        spend_time(game, party, until - party.now)
        if party.moving and party.spent >= party.needed and party.doing == state.MARCHING:
            finish_step(game, party)
    elif party.status == state.GOING and not (may_go and party.step == len(game.steps)):
        _wait(game, party, until)


@helper
def _wait(game: Game, party: Record, until: int) -> None:
    terms = game.terms[0]
    if party.now < party.not_before:
        until, party.active_day = min(until, party.not_before), party.day
    elif party.step < len(game.steps) and party.now < game.steps[party.step].not_before:
        until = min(until, game.steps[party.step].not_before)
    if until >= state.ENDLESS or party.day > max(party.active_day, terms.steady) + terms.patience:
        party.status = state.STUCK
        return
    game.tally[state.SHELTERING] += (until - party.now) * (
        party.sheltering and party.now < _day_ends(game, party) and party.mark > 0
    )
    party.now = until


@kernel
def play(
    arrays: Game, first: int, last: int, columns: Longs, tallies: NDArray[np.float32], ends: Longs
) -> None:
    """Play these trials, each from the same start, into `tallies[column, trial]` and `ends[:, trial]`.

    If the terms say so, it pauses after the first beat that logs anything.
    """
    game = by_reference(arrays)
    terms, party = game.terms[0], game.party[0]
    for trial in range(first, last):
        game.party[0] = game.party[1]
        party.today += (trial - first) * _DAYS_IN_A_TRIAL
        party.sky_key, party.dice_key = hashed(terms.sky_key, trial), hashed(terms.dice_key, trial)
        for column in range(len(game.tally)):
            game.tally[column] = 0.0
        for supply in range(terms.supplies):
            game.tally[terms.to_bring + supply] = max(0.0, -party.balance[supply])
        for counter in range(len(game.counters)):
            change(game, party, state.DECLARED + counter, 0.0)
        next_mark(game, party)
        while party.status == state.GOING:
            if party.sees:
                party.sees = False
                find_bearings(game, party)
            elif party.hungry or (party.unsure and not (terms.pauses and party.logged)):
                _recover(game, party)
            elif terms.pauses and party.logged:
                break
            elif party.now > terms.horizon:
                party.status = state.TOO_LONG
            else:
                if not len(game.log):
                    take_plain_steps(game, party)
                advance(game, party)
        for row in range(len(columns)):
            tallies[row, trial] = game.tally[columns[row]]
        ends[0, trial], ends[1, trial], ends[2, trial] = party.status, party.now, party.day
