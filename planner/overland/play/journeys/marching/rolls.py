"""A journey's dice: as the table rolled them, or else as the session sheet has them."""

from collections.abc import Iterable

from overland.errors import OverlandError, located
from overland.names import pick
from overland.play.journeys.draft import Draft
from overland.play.journeys.marching.staging import Staged
from overland.play.journeys.record import CheckMade, Encounter, Face, Where
from overland.play.journeys.request import TableDice, TableRoll
from overland.play.reply import Die, Rolled
from overland.play.rolling import Dealer, Dice, resolve
from overland.play.telling import distance_at, facts_at, rolled_at, slot_of
from overland.rules.attributes import OUTCOMES
from overland.rules.entries import tells
from overland.travel.engine import state as engine
from overland.travel.timeline import Entry
from overland.words import NOTICING, counted


class Rolls:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._rules = draft, draft.world.rules
        made = [line.check for line in draft.record.lines if line.check]
        self._spent = {check.prepared for check in made}
        self._met: list[Encounter] = list(made)
        self._tests = dict.fromkeys(it.test.name for it in draft.ruleset.procedure.events.values() if it.test)
        self._answered: dict[int, tuple[Rolled, TableRoll]] = {}

    def take(self, dice: TableDice) -> None:
        """Those that the table rolled for this action."""
        self._dice, self._typed, self._heading = dice, list(dice.rolls), dice.heading
        with located("passed"):
            self._passed = {pick(name, self._tests, "test"): it for name, it in dice.passed.items()}

    def require_all_used(self) -> None:
        if self._typed:
            used = len(self._dice.rolls) - len(self._typed)
            came = f"Only {counted(used, 'check')}" if used else "No check"
            advice = "Leave out the spare dice, or go on to the next encounter or camp."
            raise OverlandError("invalid_request", f"{came} comes up before the party stops. {advice}")

    def begin_beat(self) -> None:
        self._answered = {}

    def given(self, staged: Staged, entry: Entry) -> int | None:
        """What the table rolled in place of this draw of the engine's, if anything."""
        if entry.what == engine.CHECKED and self._typed:
            with located("rolls", len(self._dice.rolls) - len(self._typed)):
                rolled = self._as_typed(staged, entry, typed := self._typed.pop(0))
            self._answered[entry.asked] = rolled, typed
            kinds = list(staged.stage.tables.checks[entry.row].kinds)
            return kinds.index(rolled.kind) * len(OUTCOMES) + OUTCOMES.index(rolled.detection)
        if entry.what == engine.VEERED and self._heading:
            with located("heading"):
                face, self._heading = (
                    Dice(0, typed=[self._heading]).roll(staged.game.terms["headings"].item()),
                    None,
                )
            return face - 1
        event = staged.stage.tables.dues[entry.row].event if entry.what == engine.TRIED else None
        if event and event.test and event.test.name in self._passed:
            return self._passed.pop(event.test.name) == (event.on == "success")
        return None

    def _as_typed(self, staged: Staged, entry: Entry, typed: TableRoll) -> Rolled:
        """What the table left out stays as it was rolled ahead."""
        ahead, check = rolled_at(staged.trip, staged.stage, entry), staged.stage.tables.checks[entry.row]
        own = resolve(
            self._rules, check, entry.key, ("typed",), typed.dice, typed.detection_dice, typed.detection
        )
        test = own if typed.detection_dice or typed.detection else ahead
        detection = {"detection": test.detection, "detection_dice": test.detection_dice}
        return (own if typed.dice else ahead).model_copy(update=detection)

    def made(self, staged: Staged, entry: Entry, between: tuple[Where, Where]) -> tuple[CheckMade, str]:
        trip, stage, check = staged.trip, staged.stage, staged.stage.tables.checks[entry.row]
        rolled, typed = self._answered.get(entry.asked) or (rolled_at(trip, stage, entry), None)
        facts = facts_at(trip, stage, entry)
        faction = facts["faction"] and staged.chart.atlas.faction_name(facts["faction"])
        text, prepared = self._entry(rolled, faction)
        made = CheckMade(
            **rolled.model_dump(include={"table", "kind", "label", "encounter", "hostile", "detection"}),
            faction=faction,
            entry=text,
            dice=faces(rolled.dice),
            trigger=check.trigger,
            slot=slot_of(stage, entry),
            between=between,
            dc=check.dc,
            detection_dice=faces(rolled.detection_dice),
            typed=typed is not None and typed != TableRoll(),
            risk=float(check.surprise),
            exposes=check.exposes,
            prepared=prepared,
        )
        self._met.append(made)
        distance = rolled.encounter and distance_at(stage, entry.key, facts)
        return made, _told(made) + (f" It begins at {distance}." if distance else "")

    def _dealt(self, rolled: Rolled, faction: str | None) -> str | None:
        record = self._draft.record
        if not (rolled.entries or self._draft.ruleset.procedure.entries.get(rolled.kind)):
            return None
        used = [*record.met_before, *as_in_the_table(self._met)]
        return Dealer(self._rules, record.seed, used).deal(rolled, faction).entry

    def _entry(self, rolled: Rolled, faction: str | None) -> tuple[str | None, int | None]:
        """One left from an earlier journey, else the sheet's for these dice, else any that is prepared."""
        record, dice, wanted = self._draft.record, faces(rolled.dice), (rolled.table, rolled.kind, faction)
        holder = faction or self._draft.ruleset.procedure.words.no_faction
        offered = [entry.replace("{faction}", holder) for entry in rolled.entries]
        unspent = [
            (number >= record.inherited and it.dice != dice, number, it)
            for number, it in enumerate(record.prepared)
            if (it.table, it.kind, it.faction) == wanted and number not in self._spent
        ]
        for _, number, it in sorted(unspent):
            if it.dice == dice or not offered or any(tells(entry, it.entry or "") for entry in offered):
                self._spent.add(number)
                return it.entry, number
        return self._dealt(rolled, faction), None


def as_in_the_table(encounters: Iterable[Encounter]) -> list[str]:
    return [
        it.entry.replace(it.faction, "{faction}") if it.faction else it.entry for it in encounters if it.entry
    ]


def faces(dice: list[Die]) -> list[Face]:
    return [Face(sides=die.sides, face=die.face) for die in dice]


def _told(check: CheckMade) -> str:
    dice = ", ".join(f"d{die.sides}: {die.face}" for die in check.dice)
    when = check.slot or {"camp": "Camp", "noise": "Noise", "place": "Hostile place"}.get(
        check.trigger, "Check"
    )
    text = f"{when}{f' ({dice})' if dice else ''}: {check.label}."
    if check.entry:
        text += f" {check.entry}{'.' * (not check.entry.endswith(('.', '!', '?')))}"
    if check.encounter:
        text += f" To notice{'' if check.dc is None else f', DC {check.dc}'}: {NOTICING[check.detection]}."
    return text
