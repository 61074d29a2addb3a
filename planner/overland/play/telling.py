"""What the engine logged, as the dice and sentences that sheets and journeys both show."""

from overland.costs.trip import Trip
from overland.maps import geometry
from overland.play.reply import Rolled
from overland.play.rolling import Dice, showing
from overland.routes.describing.landmarks import compass
from overland.rules.attributes import OUTCOMES
from overland.rules.modifiers import Condition, Facts
from overland.rules.skill_tests import amount
from overland.travel.engine import state
from overland.travel.stage import Stage
from overland.travel.timeline import Entry
from overland.words import counted, duration, number, spoken

_SAYS = {"avoid": "The party gets past without a fight.", "shelter": "The party waits for other weather."}


def facts_at(trip: Trip, stage: Stage, entry: Entry) -> Facts:
    return trip.cost_model.facts(*stage.tables.cells[entry.cell][:3])


def slot_of(stage: Stage, entry: Entry) -> str | None:
    """The name of the slot that a check belongs to."""
    return stage.marks[int(entry.amount)][2] or None if entry.amount != state.NONE else None


def rolled_at(trip: Trip, stage: Stage, entry: Entry) -> Rolled:
    check, (kind, outcome) = stage.tables.checks[entry.row], divmod(entry.value, len(OUTCOMES))
    return showing(trip.world.rules, check, entry.key, list(check.kinds)[kind], OUTCOMES[outcome])


def distance_at(stage: Stage, key: int, facts: Facts) -> str | None:
    """At which an encounter begins, where the rules roll for that."""
    if (rule := stage.book.procedure.distance) is None:
        return None
    dice, scalings = (
        Dice(key, "distance"),
        (it for it in rule.scalings.values() if Condition(it).holds(facts)),
    )
    scale = next((float(amount(it.times, facts)) for it in scalings), 1.0)
    count, sides = int(amount(rule.dice, facts, 20)), max(1, int(amount(rule.die, facts, 1_000)))
    return f"{number(sum(dice.roll(sides) for _ in range(count)) * rule.times * scale)} {rule.unit}"


def event_text(stage: Stage, entry: Entry) -> str:
    """Empty for a ruleset's effects, which a plan counts, and for whatever says nothing."""
    due, procedure, happens = stage.tables.dues[entry.row], stage.book.procedure, bool(entry.value)
    event, parts = due.event, []
    if due.name not in procedure.events:
        return ""
    if due.prompt:
        outcome = procedure.words.fumble if event.on == "fumble" else "failed"
        kept_clear = f"no {outcome}" if event.on == "fumble" else "passed"
        parts.append(f"{due.prompt}: {kept_clear if happens == (event.on == 'success') else outcome}.")
    if happens:
        label = f"{event.text[0].upper()}{event.text[1:]}: {due.count:g}." * bool(
            due.count and not due.prompt
        )
        parts.append(_SAYS.get(event.then or "", label) if event.says is None else event.says)
        for name, change in due.changes_with(entry.key).items():
            if change > 0 and name not in procedure.counters:
                found = counted(change, "ration") if name == "rations" else f"{number(change)} {spoken(name)}"
                parts.append(f"The party finds {found}.")
            elif change < 0 and name in procedure.counters and event.says:
                continue  # It may take off far more than there is, so its own sentence says it better.
            elif change and (name not in procedure.counters or procedure.counters[name].text):
                parts.append(f"{name.replace('_', ' ').capitalize()} {change:+g}.")
        if due.days:
            wasted = duration(float(due.days) * max(stage.calendar.lengths) / 60)
            parts.append(f"The party is lost, and does not know it: {wasted} of marching will go nowhere.")
    if hours := due.takes_hours + due.hours * happens:
        parts.append(f"That costs {duration(float(hours))}.")
    return " ".join(filter(None, parts))


def veer_text(trip: Trip, entry: Entry) -> str:
    grid = trip.world.atlas.file.grid or "square"
    (x, y), (to_x, to_y) = (
        geometry.centre(grid, *at) for at in ((2, 2), geometry.neighbour(grid, 2, 2, entry.value))
    )
    way = f"{compass(to_x - x, to_y - y)} (d{len(geometry.headings(grid))}: {entry.value + 1})"
    if entry.row == state.NONE:
        return f"The party would strike out {way}, but cannot, and keeps to its way."
    return f"The party strikes out {way}, unawares."
