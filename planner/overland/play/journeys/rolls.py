"""The dice of one action: as the table rolled them, or else as the session sheet has them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from overland.errors import OverlandError
from overland.names import pick
from overland.play.journeys.chart import Chart
from overland.play.journeys.draft import Draft
from overland.play.journeys.record import CheckMade, Encounter, Face, Where
from overland.play.journeys.request import Advance, TableRoll
from overland.play.procedure import Due, Playbook
from overland.play.reply import Die, Rolled
from overland.play.rolling import Dealer, Dice, Key, resolve
from overland.rules.modifiers import Facts
from overland.travel.timeline import Roll
from overland.words import counted, number, spoken


class Made(NamedTuple):
    check: CheckMade
    text: str
    key: Key
    is_lost: bool


class Rolls:
    def __init__(self, draft: Draft, order: Advance) -> None:
        record, procedure = draft.record, draft.ruleset.procedure
        self._draft, self._rules, self._typed = draft, draft.world.rules, list(order.rolls)
        made = [line.check for line in record.lines if line.check]
        self._counts = Counter(_step_of(check.trigger, check.slot, check.between) for check in made)
        self._spent = {check.prepared for check in made}
        self._met: list[Encounter] = list(made)
        # The sheet's dice go by the nodes of the map as it was before anything was found.
        self._as_prepared = Chart(draft.world, (), (record.moments[0].course or draft.course).travel.secrets)
        tests = [event.test for event in procedure.events.values() if event.test]
        names = dict.fromkeys(
            test.name for test in (*tests, *([procedure.lost.bearings] if procedure.lost else []))
        )
        self._passed = {pick(name, names, "test"): passed for name, passed in order.passed.items()}

    def require_all_used(self, order: Advance) -> None:
        if self._typed:
            used = len(order.rolls) - len(self._typed)
            came = f"Only {counted(used, 'check')}" if used else "No check"
            advice = "Leave out the spare dice, or go on to the next encounter or camp."
            raise OverlandError("invalid_request", f"{came} comes up before the party stops. {advice}")

    def checks(
        self, roll: Roll, between: tuple[Where, Where], book: Playbook, facts: Facts
    ) -> Iterator[Made]:
        check, seed, atlas = roll.check, self._draft.record.seed, self._draft.chart.atlas
        faction = facts["faction"] and atlas.faction_name(facts["faction"])
        nodes = [repr(at) if (node := self._as_prepared.find(at)) is None else node for at in between]
        for _ in range(check.rolls):
            self._counts[step := _step_of(check.trigger, roll.slot, between)] += 1
            key = (check.trigger, roll.slot, *nodes, self._counts[step])
            typed = self._typed.pop(0) if self._typed else TableRoll()
            rolled = resolve(self._rules, check, seed, key, typed.dice, typed.detection_dice, typed.detection)
            entry, prepared = self._entry(rolled, faction)
            made = CheckMade(
                **rolled.model_dump(include={"table", "kind", "label", "encounter", "hostile", "detection"}),
                faction=faction,
                entry=entry,
                dice=faces(rolled.dice),
                trigger=check.trigger,
                slot=roll.slot,
                between=between,
                dc=check.dc,
                detection_dice=[] if typed.detection else faces(rolled.detection_dice),
                typed=typed != TableRoll(),
                risk=float(check.surprise),
                exposes=check.exposes,
                prepared=prepared,
            )
            self._met.append(made)
            text = _told(made)
            if rolled.encounter and (rule := book.procedure.distance):
                dice = Dice(seed, "distance", *key)
                total = sum(dice.roll(rule.die) for _ in range(rule.dice)) * rule.times
                text += f" It begins at {number(total * book.distance_scale(facts))} {rule.unit}."
            if rolled.lost and (lure := book.lure(check)):
                comes = resolve(self._rules, lure, seed, (*key, "lure"))
                entry = self._dealt(comes, faction) or "your choice"
                text += f" To lead the watch off ({comes.label}): {entry}"
            yield Made(made, text, key, rolled.lost and book.procedure.lost is not None)

    def passes(self, name: str, chance: float | Fraction, *key: int | str | None) -> tuple[bool, bool]:
        """Whether the party passes a test, and whether the table said so."""
        if name in self._passed:
            return self._passed.pop(name), True
        return Dice(self._draft.record.seed, "players", name, *key).chance(chance), False

    def happens(self, due: Due, *key: int | str | None) -> tuple[bool, str | None]:
        """Whether an event comes about, and what to say of its test."""
        event = self._draft.ruleset.procedure.events[due.name]
        if event.test is None:
            return True, None
        is_good = event.on == "success"
        passed, is_typed = self.passes(event.test.name, due.chance if is_good else 1 - due.chance, *key)
        outcome = "passed" if passed else "CRITFAIL" if event.on == "critfail" else "failed"
        is_news = is_typed or passed == is_good or due.takes_hours
        return passed == is_good, f"{due.prompt}: {outcome}." if is_news else None

    def _dealt(self, rolled: Rolled, faction: str | None) -> str | None:
        record = self._draft.record
        if not (rolled.entries or self._draft.ruleset.procedure.entries.get(rolled.kind)):
            return None
        used = [*record.met_before, *as_in_the_table(self._met)]
        return Dealer(self._rules, record.seed, used).deal(rolled, faction).entry

    def _entry(self, rolled: Rolled, faction: str | None) -> tuple[str | None, int | None]:
        """One left from an earlier journey, else the sheet's for these dice, else any that is prepared."""
        record, dice = self._draft.record, faces(rolled.dice)
        offered = [entry.replace("{faction}", faction or "Raiders") for entry in rolled.entries]
        fitting = [
            (number >= record.inherited and it.dice != dice, number)
            for number, it in enumerate(record.prepared)
            if number not in self._spent
            and (it.table, it.kind, it.faction) == (rolled.table, rolled.kind, faction)
            and (it.dice == dice or not offered or it.entry in offered)
        ]
        if not fitting:
            return self._dealt(rolled, faction), None
        self._spent.add(number := min(fitting)[1])
        return record.prepared[number].entry, number


def as_in_the_table(encounters: Iterable[Encounter]) -> list[str]:
    return [
        it.entry.replace(it.faction, "{faction}") if it.faction else it.entry for it in encounters if it.entry
    ]


def faces(dice: list[Die]) -> list[Face]:
    return [Face(sides=die.sides, face=die.face) for die in dice]


def _step_of(trigger: str, slot: str | None, between: tuple[Where, Where]) -> str:
    return repr((trigger, slot, between))


def _told(check: CheckMade) -> str:
    dice = ", ".join(f"d{die.sides}: {die.face}" for die in check.dice)
    when = check.slot or {"camp": "Camp", "noise": "Noise", "place": "Hostile place"}.get(
        check.trigger, "Check"
    )
    text = f"{when}{f' ({dice})' if dice else ''}: {check.label}."
    if check.entry:
        text += f" {check.entry}{'.' * (not check.entry.endswith(('.', '!', '?')))}"
    if check.encounter:
        text += f" Detection{'' if check.dc is None else f', DC {check.dc}'}: {spoken(check.detection)}."
    return text
