"""The choice that a storm gives: shelter for so many hours, or push on through so many tiles."""

from itertools import takewhile

from overland.costs.days.calendar import DAY, HOUR
from overland.costs.trip import Trip
from overland.limits import LIMITS
from overland.routes.describing.distances import distance_unit
from overland.travel.engine import state
from overland.travel.engine.state import NONE, Game
from overland.travel.stage import Stage, played
from overland.travel.timeline import Entry, entries_of
from overland.words import duration, singular, spoken


def is_stormy(trip: Trip, stage: Stage, entry: Entry) -> bool:
    return trip.ruleset.weather[stage.tables.cells[entry.cell].conditions.weather].shelter


def storm_choice(trip: Trip, stage: Stage, game: Game) -> str | None:
    """For the party as `game` has it now, if its next step would start in a storm."""
    if not any(trip.ruleset.weather[name].shelter for name in stage.weathers):
        return None
    now, ahead = game.party[0], _pushing_on(game)
    if now["moving"] or not (steps := list(takewhile(lambda it: is_stormy(trip, stage, it), ahead))):
        return None
    ground, _, conditions, _ = stage.tables.cells[steps[0].cell]
    begins = steps[0].began / stage.minute
    changes = sorted(trip.calendar.weather_changes)
    later = (day * DAY + at for day in range(int(begins // DAY), LIMITS.trip_days) for at in changes)
    ends = next(
        (
            it
            for it in later
            if it > begins and stage.skies.at(it, ground.zones).weather != conditions.weather
        ),
        None,
    )
    wait = (
        f"for {duration((ends - begins) / HOUR)}, until {stage.calendar.text(ends)}" if ends else "for good"
    )
    sites = [now["site"].item(), *(stage.overlaid.site.item(it.to) for it in steps[:-1])]
    covered = (
        number
        for number, kind in enumerate(sites)
        if kind != NONE
        and stage.book.has_cover(trip.cost_model.facts(stage.edge_classes[kind], None, conditions))
    )
    cover = next(covered, None) if stage.book.procedure.cover else 0
    storm, push_on = spoken(conditions.weather).capitalize(), f"push on through {_steps(trip, len(steps))}"
    if cover is None:
        return f"{storm} {wait}. There is no cover on the way, so {push_on}."
    where = f" The first cover is {_steps(trip, cover)} on." if cover else ""
    return f"{storm}: shelter {wait}, or {push_on}.{where}"


def _pushing_on(game: Game) -> list[Entry]:
    """The steps ahead of a party that shelters from nothing, and that no die delays."""
    own = game._replace(
        terms=game.terms.copy(),
        party=game.party[[0, 0]],
        events=game.events.copy(),
        tally=game.tally.copy(),
        stamps=game.stamps.copy(),
        given=game.given[:0],
    )
    own.terms["rolls"] = own.terms["pauses"] = False
    own.events["then"][own.events["then"] == state.SHELTER] = NONE
    own.party["logged"], own.party["status"] = 0, state.GOING
    log = played(own)
    return entries_of(log[(log["what"] == state.MOVED) & (log["index"] != NONE)])


def _steps(trip: Trip, count: int) -> str:
    unit = distance_unit(trip) if trip.ruleset.measure.unit == "tiles" else "steps"
    return f"{count} {singular(unit) if count == 1 else unit}"
