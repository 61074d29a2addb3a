"""One step or stay: setting out on it, spending time on it, and finishing it."""

from overland.search.arrays import NO_HEADING, Record
from overland.search.jit import helper, unsigned, whole
from overland.search.timed.timing import fits, marching_ticks
from overland.travel.engine import state
from overland.travel.engine.days import (
    first_roll_today,
    next_hours,
    switch,
)
from overland.travel.engine.eating import eat, stock_up
from overland.travel.engine.happenings import roll, try_events
from overland.travel.engine.noting import note
from overland.travel.engine.state import FUEL, NONE, Game
from overland.travel.engine.wayfinding import (
    aim,
    cell_of,
    follow_the_way,
    next_transport,
)


@helper
def _ticks_for(game: Game, party: Record, cell: Record, room: int, length: int) -> int:
    """With overtime, in the search's own ticks, so that the two round alike."""
    terms, grain = game.terms[0], game.terms[0].grain
    if not cell.overtime:
        return whole(cell.ticks)
    early, window = (terms.march - party.moved) // grain, length // grain
    usual, overtime = cell.ticks // grain, cell.overtime // grain
    return whole(grain * marching_ticks(usual, overtime, early, room // grain, window, terms.march // grain))


@helper
def set_out(game: Game, party: Record) -> None:
    """Start the next step, if the party can and will."""
    terms = game.terms[0]
    aim(game, party)
    if party.kind == NONE:
        return
    step, transport = game.steps[unsigned(party.step)], next_transport(game, party)
    begins, ends = next_hours(game, party)
    room = ends - party.now
    if room <= 0 or party.now < begins:
        return
    pace = step.pace if party.pace == NONE else party.pace
    number = cell_of(game, party, party.kind, pace)
    if party.edge != step.edge and not game.cells[number].ticks:
        pace = transport.usual_pace
        number = cell_of(game, party, party.kind, pace)
    cell, here = game.cells[unsigned(number)], cell_of(game, party, party.site, terms.standing)
    needed = _ticks_for(game, party, cell, room, ends - begins)
    if terms.replans and cell.closed and party.now >= step.not_before and party.waits_at != party.node + 1:
        party.status = state.BARRED
    if not needed or not fits(cell.span, needed - party.spent, room, ends - begins):
        return
    if party.now < step.not_before:
        party.dawdled, party.active_day = True, party.day
        return
    standing, party.sheltering = game.cells[unsigned(here)], False
    try_events(
        game, party, standing.first_daily, standing.first_daily if cell.stays else standing.last_event, here
    )
    if cell.fuel > party.gauges[FUEL]:
        party.status = state.DRY
    elif not party.sheltering:
        party.transport = step.transport
        party.moving, party.cell, party.step_pace, party.began, party.needed = (
            True,
            number,
            pace,
            party.now,
            needed,
        )


@helper
def begin_marching(game: Game, party: Record) -> None:
    """The first march of a day fixes its pace, and brings its events, and then its meal."""
    terms = game.terms[0]
    if terms.daily_pace and party.pace == NONE:
        party.pace = game.steps[unsigned(party.step)].pace
    number = cell_of(game, party, party.kind, party.step_pace if party.pace == NONE else party.pace)
    cell = game.cells[unsigned(number)]
    try_events(game, party, cell.first_daily, cell.first_evening, number)
    if terms.eats_at_dawn and not party.fed:
        party.fed = True
        eat(game, party, number, whole(0), terms.rations)


@helper
def spend_time(game: Game, party: Record, most: int) -> None:
    """On a halt, on going nowhere, or on the step under way, as far as the next check or whole hour."""
    terms = game.terms[0]
    number = party.cell if party.moving else cell_of(game, party, party.site, party.step_pace)
    cell = game.cells[unsigned(number)]
    doing = state.HALTING if party.owed else state.WANDERING if party.astray else state.MARCHING
    switch(game, party, doing)
    if doing == state.MARCHING:
        left = max(0, party.needed - party.spent)
    else:
        # Time astray passes in lengths of the step, so that the players see the party getting on.
        left = party.owed if party.owed else (party.astray - 1) % party.needed + 1
    is_at_rest = cell.stays or game.transports[unsigned(party.transport)].carries
    is_march, is_hourly = doing != state.HALTING and not is_at_rest, cell.first_hourly < cell.first_daily
    ticks = min(left, most, state.ENDLESS if cell.indoors else terms.interval - party.carry)
    if is_march and is_hourly:
        ticks = min(ticks, terms.hour - party.moved % terms.hour)
    party.now, party.active_day = party.now + ticks, party.day
    party.spent += ticks * (doing == state.MARCHING)
    party.carry += ticks * (not cell.indoors)
    if doing != state.MARCHING:
        party.owed -= ticks * (doing == state.HALTING)
        party.astray -= ticks * (doing == state.WANDERING)
        if ticks == left:
            switch(game, party, state.WAITING)
            note(
                game,
                party,
                state.RESUMED if doing == state.HALTING else state.WANDERED,
                number,
                0,
                0,
                0.0,
            )
    if is_march:
        party.moved, party.gauges[unsigned(cell.light)] = party.moved + ticks, 1.0
    if party.carry == terms.interval:
        party.carry = 0
        if cell.interval != NONE:
            roll(game, party, cell.interval, number, state.BY_THE_CLOCK, NONE, False)
    if is_march and is_hourly and ticks and not party.moved % terms.hour:
        party.gauges[state.HOURS] = party.moved // terms.hour
        try_events(game, party, cell.first_hourly, cell.first_daily, number)


@helper
def finish_step(game: Game, party: Record) -> None:
    cell, line = game.cells[unsigned(party.cell)], party.logged
    note(game, party, state.MOVED, party.cell, party.edge, party.dawdled, 0.0)
    party.gauges[FUEL] -= cell.fuel
    game.tally[state.BURNED] += cell.fuel
    is_first = cell.first_check == cell.last_check or first_roll_today(game, party, party.to)
    for index in range(cell.first_check, cell.last_check):
        due = game.due[unsigned(index)]
        if not party.wasted and (is_first or not game.checks[due].once):
            roll(
                game,
                party,
                due,
                party.cell,
                state.BY_THE_CLOCK if cell.stays else state.ON_ENTERING,
                NONE,
                False,
            )
    # Points that were banked for a dearer hex go on to the next.
    party.spent, party.moving, party.dawdled, party.doing = (
        party.spent - party.needed,
        False,
        False,
        state.WAITING,
    )
    if party.wasted and not cell.stays:
        if line < len(game.log):
            game.log[line].what = state.WASTED
        game.tally[state.DELAY] += party.needed
        party.wasted, party.unsure = False, game.heading[party.edge] != NO_HEADING
        return
    party.wasted, party.node, transport = False, party.to, game.transports[unsigned(party.transport)]
    if not cell.stays:
        site = game.site[unsigned(party.to)]
        party.site, party.strides = party.kind if site == NONE else site + transport.shift, party.strides + 1
        party.draws[0] = party.draws[1] = party.draws[2] = 0
    tank = game.terms[0].tank
    if transport.burns and game.pump[unsigned(party.to)] and party.gauges[FUEL] < tank < state.BOTTOMLESS:
        note(game, party, state.REFUELLED, party.cell, 0, 0, party.gauges[FUEL])
        party.gauges[FUEL] = tank
    if cell.forage or game.sources[unsigned(party.to)]:
        stock_up(game, party, cell.forage)
    follow_the_way(game, party)
    party.salt = game.steps[unsigned(min(party.step, len(game.steps) - 1))].salt
    try_events(game, party, cell.first_event, cell.first_hourly, party.cell)
    party.sees |= cell.sight > 0
