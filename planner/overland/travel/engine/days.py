"""The marks of a day: dawn, changes of light and weather, checks by the clock, and nightfall."""

from overland.search.arrays import BANK, Record
from overland.search.jit import helper, subroutine, unsigned, whole
from overland.travel.engine import state
from overland.travel.engine.eating import eat
from overland.travel.engine.happenings import change, roll, try_events
from overland.travel.engine.noting import note
from overland.travel.engine.state import NONE, Game
from overland.travel.engine.wayfinding import cell_of
from overland.travel.engine.weather import roll_weather, sky_over


@helper
def switch(game: Game, party: Record, doing: int) -> None:
    if doing != party.doing:
        if party.doing != state.WAITING and party.now > party.since:
            note(game, party, state.PAUSED, party.cell, party.edge, party.doing, 0.0)
        party.doing, party.since = doing, party.now


@helper
def whereabouts(game: Game, party: Record) -> int:
    """The edge class that the party is on. Until a hex is paid for with banked points, it is not entered."""
    is_under_way = party.moving and game.cells[unsigned(party.cell)].span != BANK
    return whole(party.kind if is_under_way else party.site)


@helper
def hours_of(game: Game, party: Record, transport: int, stays: bool) -> tuple[int, int]:
    """From when, and until when, a transport moves today. A stay takes no heed of the light."""
    own = game.transports[unsigned(transport)]
    if stays or not own.keeps_to_light:
        return party.opens, party.opens + own.window
    day = unsigned(min(max(party.day, 0), len(game.daylight) - 1))
    begins = party.opens + game.daylight[day, 0]
    return begins, min(begins + own.window, party.opens + game.daylight[day, 1])


@subroutine
def leaves_today(game: Game, party: Record, transport: int) -> bool:
    """Whether it can be boarded now, or later in the day."""
    unboardable = game.unboardable[min(max(party.day, 0), len(game.unboardable) - 1)]
    for index in range(max(0, party.mark - 1), len(game.marks)):
        if game.marks[index].what != state.NIGHTFALL and not unboardable[index] >> transport & 1:
            return True
    return False


@helper
def own_hours(game: Game, party: Record) -> tuple[int, int]:
    return hours_of(game, party, party.transport, party.moving and party.edge == NONE)


@helper
def next_hours(game: Game, party: Record) -> tuple[int, int]:
    step = game.steps[unsigned(party.step)]
    return hours_of(game, party, step.transport, step.edge == NONE and step.kind != NONE)


@helper
def condition_at(game: Game, party: Record, mark: int) -> int:
    """Less its weather, which this brings up to that moment."""
    spell = max(0, party.day * game.terms[0].spells + game.marks[unsigned(mark)].spell)
    if spell > party.spell:
        roll_weather(game, party, spell)
    return whole(game.settings[unsigned(min(max(party.day, 0), len(game.settings) - 1)), unsigned(mark)])


@helper
def end_march(game: Game, party: Record, kind: int) -> None:
    """The events that can be judged only when the day's march is over."""
    if party.moved and game.terms[0].has_clock:
        number = cell_of(game, party, kind, party.step_pace)
        party.gauges[state.HOURS] = party.moved / game.terms[0].hour
        try_events(game, party, game.cells[number].first_evening, game.cells[number].first_lost, number)
    party.moved, party.gauges[state.HOURS], party.gauges[state.BY_DAY], party.gauges[state.BY_NIGHT] = (
        0,
        0,
        0,
        0,
    )


@helper
def _make_camp(game: Game, party: Record, kind: int, number: int) -> None:
    terms, cell = game.terms[0], game.cells[unsigned(number)]
    camps = game.transports[unsigned(party.transport)].window < terms.day
    switch(game, party, state.WAITING)
    end_march(game, party, kind)
    note(game, party, state.CAMPED, number, party.edge if party.moving else NONE, camps, 0.0)
    eat(game, party, whole(number), terms.rations * party.fed, terms.supplies)
    if camps:
        try_events(game, party, cell.first_event, cell.first_hourly, number)


@helper
def rest(game: Game, party: Record) -> None:
    """At dawn, so that all of the night's events have had their say."""
    for counter in range(len(game.counters) if game.terms[0].has_rests else 0):
        if not party.risen >> state.DECLARED + counter & 1:
            change(game, party, state.DECLARED + counter, -game.counters[counter].recovers)
    party.risen = 0


@helper
def pass_mark(game: Game, party: Record, index: int, kind: int) -> None:
    terms, mark, due = game.terms[0], game.marks[unsigned(index)], NONE
    condition, number = condition_at(game, party, index), NONE
    if mark.what <= state.PERIOD:
        party.condition = condition
        if mark.what == state.DAWN:
            rest(game, party)
            note(game, party, state.DAY_BEGAN, cell_of(game, party, kind, terms.standing), 0, 0, 0.0)
    elif mark.what == state.SLOT:
        pace = party.pace if terms.daily_pace and party.pace != NONE else terms.standing
        number = game.blocks[kind, pace] + condition + sky_over(game, party, kind)
        due = game.cells[number].slot
    else:
        number = game.blocks[unsigned(kind), terms.standing] + condition + sky_over(game, party, kind)
        _make_camp(game, party, kind, number)
        cell = game.cells[unsigned(number)]
        if cell.first_check < cell.last_check and first_roll_today(game, party, party.node):
            due = game.due[cell.first_check]
    if due != NONE:
        in_camp = party.opens + mark.offset >= own_hours(game, party)[1]
        roll(game, party, due, number, state.BY_THE_CLOCK, index, in_camp)
    party.marks_done |= 1 << index
    next_mark(game, party)


@helper
def first_roll_today(game: Game, party: Record, node: int) -> bool:
    if not game.terms[0].once_per_day:
        return True
    stamp = game.terms[0].node_stamps + node
    is_first, game.stamps[stamp] = game.stamps[stamp] != party.today, party.today
    return bool(is_first)


@helper
def next_mark(game: Game, party: Record) -> None:
    while party.marks_done >> party.mark & 1:
        party.mark += 1
    if party.mark == len(game.marks):
        party.mark, party.marks_done, party.pace, party.fed = 0, 0, NONE, False
        party.day, party.today, party.opens = party.day + 1, party.today + 1, party.opens + game.terms[0].day
