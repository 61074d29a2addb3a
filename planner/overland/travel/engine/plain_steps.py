"""A short cut through `advance` for trials that keep no log, which halves their time on most routes.

A logged trial never takes it, so the test that holds sheets to simulations also holds this to `advance`.
"""

from overland.search.arrays import FIT, Record
from overland.search.jit import helper, unsigned, whole
from overland.travel.engine import state
from overland.travel.engine.days import condition_at
from overland.travel.engine.happenings import die, result_of, roll, try_events
from overland.travel.engine.state import FUEL, NONE, Game
from overland.travel.engine.wayfinding import cell_of


@helper
def _take_step(game: Game, party: Record, index: int, number: int) -> int:
    """Returns the column of the tally in which its check is still to be counted, or NONE."""
    step, cell = game.steps[unsigned(index)], game.cells[unsigned(number)]
    share = die(party, step.salt, party.strides, state.ON_ENTERING, 1) * 2.0**-53
    result = game.results[unsigned(cell.first_result + result_of(game, party, cell, share))]
    party.gauges[FUEL] -= cell.fuel
    game.tally[state.BURNED] += cell.fuel
    column = NONE
    if result.first_event < result.last_event:
        party.salt = step.salt
        roll(game, party, game.due[cell.first_check], number, state.ON_ENTERING, NONE, False)
    else:
        column = whole(result.column)
        game.tally[state.EXPOSURE] += cell.exposes
    party.strides, party.moved = party.strides + 1, party.moved + cell.ticks
    party.gauges[unsigned(cell.light)] = 1.0
    party.draws[state.ON_ENTERING] = party.draws[state.BY_THE_CLOCK] = party.draws[state.TESTS] = 0
    if cell.first_event < cell.first_hourly:
        party.salt = game.steps[unsigned(index + 1)].salt
        try_events(game, party, cell.first_event, cell.first_hourly, number)
    return column


@helper
def _count(game: Game, column: int) -> None:
    if column != NONE:
        game.tally[unsigned(column)] += 1


@helper
def take_plain_steps(game: Game, party: Record) -> None:
    """As many as today has room for, with the waits and halts between them."""
    if party.moving or not party.mark:
        return
    now, index, closes = party.now, party.step, party.opens + game.terms[0].window
    due = party.opens + game.marks[unsigned(party.mark)].offset
    column = whole(NONE)
    while now < closes and index < len(game.steps) and game.steps[unsigned(index)].is_plain:
        step = game.steps[unsigned(index)]
        if due <= now:
            party.condition = condition_at(game, party, party.mark)
            party.marks_done, party.mark = party.marks_done | 1 << party.mark, party.mark + 1
            due = party.opens + game.marks[unsigned(party.mark)].offset
        elif party.owed or now < step.not_before:
            pause = min(party.owed or step.not_before - now, due - now)
            now, party.owed, party.active_day = now + pause, max(0, party.owed - pause), party.day
        else:
            number = cell_of(game, party, step.kind, step.pace)
            cell = game.cells[unsigned(number)]
            if now + cell.ticks > closes and cell.span == FIT:
                now = due
            elif cell.is_plain and now + cell.ticks <= closes and cell.fuel <= party.gauges[FUEL]:
                # Counted a step late, or the next step's reads would wait for this one's dice.
                before, column = column, _take_step(game, party, index, number)
                _count(game, before)
                now, index = now + cell.ticks, index + 1
            else:
                break
    party.now = now
    _count(game, column)
    if index > party.step:
        last, party.step, party.salt = (
            game.steps[unsigned(index - 1)],
            index,
            game.steps[unsigned(index)].salt,
        )
        party.node, party.site, party.step_pace = last.to, game.site[unsigned(last.to)], last.pace
        party.active_day = party.day
