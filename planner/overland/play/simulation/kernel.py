"""The Monte Carlo: whole trips played over plain arrays. It keeps the clock of `planning.timeline`.

A die is a hash of the seed, the trial and a counter, so no trial depends on another or on its thread.
Weather is a hash of the seed, the trial and the calendar, so every route meets the same skies.
"""

from typing import Any

from overland.play.simulation.game import (
    COUNTS,
    DELAY,
    EXHAUSTION,
    FUEL,
    FUEL_FOUND,
    HOSTILE,
    HUNGRY,
    IN_CAMP,
    LED_OFF,
    LOST,
    NIGHTFALL,
    NONE,
    PERIOD,
    RATIONS,
    RESTS,
    SHELTERING,
    SLOT,
    STRAYED,
    Game,
    Records,
)
from overland.play.simulation.hashing import hashed
from overland.search.arrays import BANK, FIT, Record
from overland.search.jit import helper, kernel, unsigned

_LONGEST_CHAIN = 20


@helper
def _draw(party: Record) -> float:
    party.draws += 1
    return hashed(party.dice_key, party.draws) * 2.0**-53


@helper
def _condition(game: Game, profile: Record, party: Record) -> int:
    spell = max(0, party.day * profile.spells + game.marks[unsigned(party.mark)].spell)
    if spell < len(game.forecast):
        weather = game.forecast[spell]
    else:
        weather = game.weather_die[int(hashed(party.sky_key, spell) * 2.0**-53 * len(game.weather_die))]
    return game.settings[min(party.day, len(game.settings) - 1)][party.mark] + weather  # type: ignore[no-any-return]


@helper
def _delay(party: Record, tally: Any, ticks: int) -> None:
    party.left += ticks
    tally[DELAY] += ticks


@helper
def _roll(game: Game, profile: Record, party: Record, tally: Any, index: int, marching: bool) -> None:
    """One check, and those that it brings on. Most results only add to the tallies, with no branch."""
    for _ in range(_LONGEST_CHAIN):
        check = game.checks[unsigned(index)]
        face = _draw(party) * check.results
        row = check.first_result + check.results * (party.exhaustion >= profile.disadvantage) + int(face)
        first = game.results[unsigned(row)]
        result = game.results[unsigned(first.other + (row - first.other) * (face - int(face) < first.keep))]
        for column in range(COUNTS):
            tally[column] += result.counts[column]
        tally[unsigned(result.column)] += 1
        if not marching:
            tally[IN_CAMP] += result.counts[HOSTILE]
        if not result.acts:
            return
        _delay(party, tally, result.delay)
        index = check.after_fight if result.loud else NONE
        if result.lost and check.lure != NONE:
            index = check.lure
            if _draw(party) >= check.bearings:
                tally[LED_OFF] += 1
                _delay(party, tally, check.led_off)
        elif result.lost and marching and party.moving:
            party.lost, party.bearings = True, check.bearings
        tally[RESTS] += result.rest
        if result.rest and marching:
            _delay(party, tally, profile.rest)
            party.pace = party.pace if profile.pace_after_rest == NONE else profile.pace_after_rest
        if index == NONE:
            return


@helper
def _happen(game: Game, party: Record, tally: Any, stamps: Any, first: int, last: int, shape: int) -> None:
    for index in range(first, last):
        event = game.events[index]
        if not event.shapes >> shape & 1 or event.fuel > party.room_in_tank:
            continue
        if event.stamp != NONE:
            if stamps[event.stamp] == party.today:
                continue
            stamps[event.stamp] = party.today
        _delay(party, tally, event.takes)
        if _draw(party) < event.chance:
            _delay(party, tally, event.ticks)
            tally[event.column] += event.count
            tally[FUEL_FOUND] += event.fuel
            party.room_in_tank -= event.fuel
            party.food += event.rations
            _tire(party, tally, event.exhaustion)


@helper
def _tire(party: Record, tally: Any, stacks: int) -> None:
    if stacks:
        party.exhaustion += stacks
        party.strained = True
        tally[EXHAUSTION] = max(tally[EXHAUSTION], party.exhaustion)


@helper
def _eat(profile: Record, party: Record, tally: Any, rations: float) -> None:
    """`food` is what was found less what was needed, so its low point is what to bring."""
    party.food -= rations
    tally[RATIONS] = max(tally[RATIONS], -party.food)
    short = -(profile.rations + party.food + party.gone_without)
    if short > 1e-9:
        party.gone_without += short
        tally[HUNGRY] += 1
        _tire(party, tally, profile.hungry)


@helper
def _end_march(game: Game, party: Record, tally: Any, stamps: Any) -> None:
    if party.moved:
        shape = 0
        while party.moved >= game.cuts[shape]:
            shape += 1
        _happen(game, party, tally, stamps, party.first_evening, party.last_evening, 4 * shape + party.lights)
    party.moved = party.lights = 0


@helper
def _pass_mark(game: Game, profile: Record, party: Record, tally: Any, stamps: Any, edge_class: int) -> None:
    """The light or weather may change, a slot is rolled, or the party camps."""
    mark, condition = game.marks[unsigned(party.mark)], _condition(game, profile, party)
    check, camps = NONE, mark.what == NIGHTFALL and party.step != NONE
    here = game.cells[edge_class + profile.standing + condition]
    if mark.what == PERIOD:
        party.condition = condition
    elif mark.what == SLOT and party.due > profile.start:
        pace = party.pace if profile.daily_pace and party.pace != NONE else profile.standing
        check = game.cells[edge_class + pace + condition].slot
    elif camps:
        _end_march(game, party, tally, stamps)
        _happen(game, party, tally, stamps, here.first_event, here.last_event, 0)
        if not (profile.once_per_day and stamps[party.spot] == party.today):
            check = here.first_check if here.last_check > here.first_check else NONE
        if not (profile.eats_at_dawn and party.begun):
            _eat(profile, party, tally, here.rations)
        if not party.strained:
            party.exhaustion = max(0, party.exhaustion - profile.recovered)
    if check != NONE:
        for _ in range(game.checks[check].rolls):
            _roll(game, profile, party, tally, check, mark.tick <= profile.window)
    party.mark += 1
    if party.mark == len(game.marks):
        party.mark, party.pace, party.begun, party.strained = 0, NONE, False, False
        party.dawn += profile.window + 1
        party.day += 1
        party.today += 1
    party.due = party.dawn + game.marks[unsigned(party.mark)].tick


@helper
def _set_out(game: Game, profile: Record, party: Record, tally: Any, stamps: Any, room: int) -> int:
    """Start the next step if the party can and will. Otherwise, the tick until which it waits."""
    step = game.steps[party.step]
    pace = step.pace if party.pace == NONE else party.pace
    party.cell = step.edge_class + pace + party.condition
    cell, later = game.cells[party.cell], min(party.due, party.now + max(room, 1))
    if party.now < step.not_before:
        return min(later, step.not_before)  # type: ignore[no-any-return]
    if profile.shelters and room and game.cells[party.site + profile.standing + party.condition].shelters:
        tally[SHELTERING] += later - party.now
        return later  # type: ignore[no-any-return]
    borrowed = step.span == BANK and room + profile.window < cell.ticks <= 2 * profile.window
    if not cell.ticks or not room or borrowed or (step.span == FIT and cell.ticks > room):
        return later  # type: ignore[no-any-return]
    party.moving = party.unrolled = True
    party.left += cell.ticks
    _happen(game, party, tally, stamps, cell.first_event, cell.last_event, 0)
    return NONE


@helper
def _march(game: Game, profile: Record, party: Record, tally: Any, stamps: Any, room: int) -> int:
    """Go on with the step under way, as far as the window or the next check. Gives the ticks spent."""
    step = game.steps[party.step]
    cell = game.cells[party.cell]
    if profile.daily_pace and party.pace == NONE:
        party.pace = step.pace
    today = game.cells[step.edge_class + (step.pace if party.pace == NONE else party.pace) + party.condition]
    _happen(game, party, tally, stamps, today.first_daily, today.first_evening, 0)
    if profile.eats_at_dawn and not party.begun:
        _eat(profile, party, tally, today.rations)
    party.begun, party.first_evening, party.last_evening = True, today.first_evening, today.last_evening
    party.lights |= cell.light
    first, last = 0, 0
    # A hex paid for with banked points is entered, and rolled for, on the last day.
    if party.unrolled and (step.span != BANK or party.left <= room):
        party.unrolled, first, last = False, cell.first_check, cell.last_check
        if profile.once_per_day and first < last:
            first += stamps[step.spot] == party.today and game.checks[first].once
            stamps[step.spot] = party.today
    ticks = min(party.left, room, profile.interval - party.carry)
    party.left -= ticks
    party.moved += ticks
    party.carry += ticks
    due = cell.interval if party.carry == profile.interval else NONE
    party.carry *= party.carry != profile.interval
    for index in range(first, last + (due != NONE)):
        check = index if index < last else due
        if not party.lost or index == last:
            for _ in range(game.checks[check].rolls):
                _roll(game, profile, party, tally, check, True)
    return ticks


@helper
def _arrive(game: Game, profile: Record, party: Record, tally: Any) -> bool:
    """Finish the step under way. False if the tank ran dry."""
    step = game.steps[party.step]
    cell = game.cells[party.cell]
    party.moving = False
    party.food += cell.forage
    party.room_in_tank += cell.fuel
    tally[FUEL] += cell.fuel
    if party.room_in_tank > profile.tank:
        return False
    if party.lost:
        party.lost, party.step = False, step.again
        tally[LOST] += 1
        tally[DELAY] += cell.ticks
        if _draw(party) >= party.bearings and step.strays != NONE:
            stray = step.strays + int(_draw(party) * profile.headings)
            if game.steps[stray].edge_class != NONE:
                party.step = stray
                tally[STRAYED] += 1
    else:
        party.step, party.spot = step.next, step.spot
        party.site = step.edge_class if step.next == NONE else step.site
        party.room_in_tank *= not step.pump
        if step.next == NONE and not profile.eats_at_dawn:
            _eat(profile, party, tally, game.cells[step.site + profile.standing + party.condition].rations)
    return True


@helper
def _stride(game: Game, profile: Record, party: Record, tally: Any) -> None:
    """A short cut through the three above, for steps that are only a price and one check."""
    dusk = party.dawn + profile.window
    while party.now < party.due:
        step = game.steps[unsigned(party.step)]
        party.cell = step.edge_class + step.pace + party.condition
        cell = game.cells[unsigned(party.cell)]
        fits = party.now + cell.ticks <= dusk and party.room_in_tank + cell.fuel <= profile.tank
        if not (step.simple and cell.simple and fits):
            return
        party.first_evening, party.last_evening = cell.first_evening, cell.last_evening
        party.lights |= cell.light
        party.now += cell.ticks
        party.moved += cell.ticks
        _roll(game, profile, party, tally, cell.first_check, True)
        if party.left:
            party.moving, party.unrolled = True, False
            return
        party.room_in_tank += cell.fuel
        tally[FUEL] += cell.fuel
        party.step, party.site = step.next, step.site


@helper
def _travel(game: Game, profile: Record, party: Record, tally: Any, stamps: Any) -> int:
    """The tick of arrival, or its complement if the party gave up then."""
    edge_class, arrival = party.site, NONE
    while True:
        while party.due <= party.now and (arrival == NONE or party.dawn <= arrival):
            _pass_mark(game, profile, party, tally, stamps, edge_class)
        if arrival != NONE:
            return arrival
        if party.now > profile.horizon or (
            party.moving and not party.left and not _arrive(game, profile, party, tally)
        ):
            return ~party.now  # type: ignore[no-any-return]
        room, edge_class = party.dawn + profile.window - party.now, party.site
        if party.step == NONE:
            _end_march(game, party, tally, stamps)
            arrival = party.now + room if profile.whole_days else party.now
            party.now = arrival + profile.whole_days
            continue
        if not party.moving and not party.left:
            began = party.now
            _stride(game, profile, party, tally)
            if party.now != began:
                continue
            until = _set_out(game, profile, party, tally, stamps, room)
            if until != NONE:
                party.now = until
                continue
        if party.moving and game.steps[party.step].span != BANK:
            edge_class = game.steps[party.step].edge_class
        if not room:
            party.now += 1
        elif party.moving:
            party.now += _march(game, profile, party, tally, stamps, room)
        else:
            party.now += min(party.left, room)
            party.left -= min(party.left, room)


@kernel
def play_trials(
    game: Game,
    keys: tuple[int, int],
    first: int,
    last: int,
    scratch: tuple[Records, Any, Any],
    tallies: Any,
    ticks: Any,
) -> None:
    """Fill these trials of `tallies[column]` and `ticks`. `keys` are the weather's and the dice's."""
    profile, party, tally, stamps = game.profile[0], scratch[0][0], scratch[1], scratch[2]
    for trial in range(first, last):
        party.sky_key, party.dice_key = hashed(keys[0], trial), hashed(keys[1], trial)
        party.now, party.site, party.room_in_tank = profile.start, profile.site, profile.room_in_tank
        party.draws = party.day = party.dawn = party.mark = party.due = party.spot = 0
        party.left = party.carry = party.moved = party.lights = party.exhaustion = 0
        party.moving = party.lost = party.begun = party.strained = False
        party.food = party.gone_without = 0.0
        party.step, party.pace = 0 if len(game.steps) else NONE, NONE
        party.today += 1
        ticks[trial] = _travel(game, profile, party, tally, stamps)
        for column in range(len(tally)):
            tallies[column][trial] = tally[column]
            tally[column] = 0.0
