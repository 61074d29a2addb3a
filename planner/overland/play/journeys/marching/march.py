"""Moving a journey on: the engine's beats, one at a time, written into the state and the log."""

from collections.abc import Callable
from itertools import takewhile

import numpy as np

from overland.costs.days.calendar import DAY
from overland.errors import OverlandError
from overland.maps.edge_class import EdgeClass
from overland.maps.secrets import name_of
from overland.names import either
from overland.play.journeys import finding, transfers
from overland.play.journeys.draft import Draft
from overland.play.journeys.marching.outlook import Outlook
from overland.play.journeys.marching.rolls import Rolls
from overland.play.journeys.marching.staging import Staged, mark_tag
from overland.play.journeys.packs import in_packs, listed
from overland.play.journeys.record import Line, Stride
from overland.play.journeys.request import TableDice
from overland.play.telling import event_text, slot_of, veer_text
from overland.routes.describing.landmarks import terrain_of
from overland.travel.engine import state as engine
from overland.travel.engine.state import NONE
from overland.travel.stage import played
from overland.travel.timeline import Entry, entries_of, move_of
from overland.words import by_transport, counted, duration, land_of, number, spoken

Enough = Callable[[set[int], list[Line]], bool]
"""Given what the engine has logged in this action, and the lines of it, whether to stop."""
_LEAD_ON = (engine.DAY_BEGAN, engine.ATE, engine.PAUSED)
"""These are no moments of their own."""


class March:
    def __init__(self, draft: Draft, dice: TableDice) -> None:
        self.draft, self.state, self.rolls = draft, draft.state, Rolls(draft)
        self.rolls.take(dice)
        self._writers: dict[int, Callable[[Entry], None]] = {
            engine.DAY_BEGAN: self._dawn,
            engine.ATE: self._meal,
            engine.MOVED: self._step,
            engine.WASTED: self._step,
            engine.WANDERED: self._wandering,
            engine.RESUMED: lambda _: draft.say("halt", "The halt is over."),
            engine.CHECKED: self._check,
            engine.TRIED: self._event,
            engine.VEERED: lambda entry: draft.say("lost", veer_text(self.staged.trip, entry)),
            engine.FOUND_BEARINGS: lambda _: self._after.append(self._tell_bearings),
            engine.CAMPED: self._camp,
            engine.REFUELLED: lambda entry: finding.tell_refuelling(
                draft, round(entry.amount), self.staged.trip.capacity
            ),
            engine.REFILLED: self._refill,
            engine.ARRIVED: self._arrive,
        }
        self._short: dict[str, float] = {}
        self._after: list[Callable[[], None]] = []
        """What waits until the beat is written, since it may change the map that the party knows."""

    def run(self, enough: Enough) -> bool:
        """Whether it stopped for having had enough. The same march can then `go_on`."""
        self.staged = Staged(self.draft)
        return self._march(enough)

    def go_on(self, dice: TableDice, enough: Enough) -> bool:
        """As another action. It saves setting the stage again, which takes longer than a step does."""
        self.draft.begin_turn()
        self.rolls.take(dice)
        return self._march(enough)

    def _march(self, enough: Enough) -> bool:
        draft, happened, lines, blocked, is_free = self.draft, set[int](), list[Line](), None, True
        while not (is_free and (blocked := self._blocked())) and (entries := self._beat()):
            happened.update(entry.what for entry in entries)
            is_free = self._write(entries)
            is_arriving = draft.is_there and not self.staged.trip.clock.whole_days and not draft.has_arrived
            if draft.lines and not is_arriving and any(map(self._is_a_moment, entries)):
                lines += draft.lines
                draft.commit()
                if enough(happened, lines):
                    return True
        if draft.lines:
            draft.commit()
        elif not happened:
            over = "The party has arrived. Replan to go on from here, or undo."
            raise OverlandError("no_route" if blocked else "conflict", blocked or over)
        return False

    def _blocked(self) -> str | None:
        """A party that can never make its next step does not wait for it."""
        is_camping = (self.state.not_before or 0) > self.state.minute
        return None if is_camping or (outlook := Outlook(self.staged)).moves_on else outlook.blocked

    def _is_a_moment(self, entry: Entry) -> bool:
        is_daily = entry.what == engine.TRIED and self.staged.stage.tables.dues[entry.row].event.per in (
            "day",
            "start",
        )
        return not is_daily and entry.what not in _LEAD_ON

    def _beat(self) -> list[Entry]:
        """Played again for each die that the table has rolled, since that may change what comes after it."""
        game, given = self.staged.game, list[int]()
        game.terms["pauses"], game.party["logged"], game.party["asked"] = True, 0, 0
        game.party[1], stamps = game.party[0], game.stamps.copy()
        self.rolls.begin_beat()
        while True:
            entries = entries_of(played(game._replace(given=np.array(given, np.int64))))
            asking = ((it, self.rolls.given(self.staged, it)) for it in entries if it.asked > len(given))
            if (
                answer := next(((it.asked, value) for it, value in asking if value is not None), None)
            ) is None:
                return entries
            given += [*[NONE] * (answer[0] - 1 - len(given)), answer[1]]
            game.stamps[:] = stamps

    def _write(self, entries: list[Entry]) -> bool:
        """Whether the party has made a step."""
        draft, found, way = self.draft, self.draft.found, self.draft.way
        self._note_transfer()
        self.staged.save()
        fuel = self.state.fuel
        for entry in entries:
            self.state.minute = entry.time / self.staged.stage.minute
            self._writers.get(entry.what, lambda _: None)(entry)
        self.state.minute = self.staged.game.party["now"].item(0) / self.staged.stage.minute
        while self._after:
            self._after.pop(0)()
        if draft.found is not found or draft.way is not way or self.state.fuel != fuel:
            self.staged = Staged(draft)
        return any(entry.what == engine.MOVED for entry in entries)

    def _note_transfer(self) -> None:
        """The engine changes transport as it starts a step, which is before anything that the beat logs."""
        state, staged, party = self.state, self.staged, self.staged.game.party[0]
        if state.transport not in (None, taken := staged.trip.profile.means[party["transport"]].name):
            state.minute = party["began"].item() / staged.stage.minute
            transfers.transfer(self.draft, taken)

    def _day(self, entry: Entry) -> int:
        return self.staged.stage.calendar.opens(entry.day) // DAY

    def _dawn(self, entry: Entry) -> None:
        state, day = self.state, self._day(entry)
        state.days += 1
        kept = (tag for tag in state.done if tag == "arrive" or tag.startswith((f"{day} ", f"{day - 1} ")))
        state.done = [*kept, mark_tag(day, engine.DAWN, None)]
        weather = self.staged.stage.tables.cells[entry.cell].conditions.weather
        self.draft.say(
            "day",
            f"Weather: {spoken(weather)}." if self.draft.world.tells_weather(weather) else "The day begins.",
        )
        if self.staged.stage.calendar.is_for_rest(entry.day):
            self._add_to(self.draft.lines[-1], "It is a day of rest.")

    def _meal(self, entry: Entry) -> None:
        """There is an entry for each supply. The meal is told with the last."""
        state, cell, lines = self.state, self.staged.stage.tables.cells[entry.cell], self.draft.lines
        supplies = self.draft.ruleset.supplies
        name = list(supplies.kinds)[entry.row]
        if entry.value:
            self._short[name] = round(entry.amount, 6)
        if entry.row == 0 and supplies.rations:
            need = self.staged.game.cells["rations"].item(entry.cell)
            state.eaten = round(state.eaten + (need - entry.amount if entry.value else entry.amount), 6)
        if entry.row + 1 < len(supplies.rations if cell.pace else supplies.kinds):
            return
        day, short, self._short = (
            next((it for it in reversed(lines) if it.kind in ("day", "camp")), None),
            self._short,
            {},
        )
        if cell.pace:
            self._add_to(day, f"Pace: {spoken(cell.pace)}.")
        # The meal comes after the day's foraging, so it is told after it.
        if short and list(short) == supplies.rations and len(set(short.values())) == 1:
            self._add_to(self._last_of(day), f"The party goes {counted(short.popitem()[1], 'ration')} short.")
        elif short:
            self._add_to(self._last_of(day), f"The party goes short of {listed(short)}.")
        elif state.supplies:
            self._add_to(self._last_of(day), f"Left: {listed(in_packs(state, self.draft.ruleset))}.")
        elif state.rations is not None and (cell.pace or not self.staged.trip.eats_at_dawn):
            self._add_to(self._last_of(day), f"Rations left: {number(state.rations)}.")

    def _refill(self, entry: Entry) -> None:
        name = list(self.draft.ruleset.supplies.kinds)[entry.row]
        self.draft.say("test", f"Fill up with {spoken(name)}, to {number(entry.amount)}.")

    def _last_of(self, day: Line | None) -> Line | None:
        lines = self.draft.lines
        return lines[-1] if lines and lines[-1].kind == "test" else day

    def _add_to(self, line: Line | None, text: str) -> None:
        if line:
            line.text = f"{line.text} {text}"
        else:
            self.draft.say("test", text)

    def _camp(self, entry: Entry) -> None:
        draft, site = self.draft, self.staged.stage.tables.cells[entry.cell].edge_class
        self.state.done.append(mark_tag(self._day(entry), engine.NIGHTFALL, None))
        is_midway = draft.is_committed and entry.row != NONE
        where = f"{'beyond' if is_midway else 'at'} {draft.chart.whereabouts(self.state.at)}"
        if entry.value and not site.indoors:
            draft.say("camp", f"Camp {where}.")
        else:
            draft.say("day", f"Stay the night {where}." if entry.value else self._days_end(site))

    def _days_end(self, site: EdgeClass) -> str:
        is_carried = self.staged.trip.cost_model.transport_of(site).hours is not None
        return "A day ends, aboard." if is_carried else "A day ends, with no rest."

    def _check(self, entry: Entry) -> None:
        state, staged = self.state, self.staged
        if slot := slot_of(staged.stage, entry):
            state.done.append(mark_tag(self._day(entry), engine.SLOT, slot))
        ends = (staged.chart.where(entry.node), staged.chart.where(entry.to))
        check, text = self.rolls.made(
            staged, entry, ends if entry.to != entry.node else (state.came_from, state.at)
        )
        self.draft.say("check", text, check=check)

    def _event(self, entry: Entry) -> None:
        draft, due = self.draft, self.staged.stage.tables.dues[entry.row]
        if due.event.per == "day" and due.name in draft.ruleset.procedure.events:
            self.state.done.append(f"{self._day(entry)} test {due.name}")
        text, last = (
            event_text(self.staged.stage, entry),
            (draft.lines or draft.record.moments[-1].lines)[-1:],
        )
        if text and not (due.event.then == "shelter" and last and last[0].text == text):
            draft.say("lost" if due.days and entry.value else "test", text)
        if due.event.sight and entry.value:
            self._after.append(lambda: self._scout(due.event.sight, "scouts"))

    def _arrive(self, _: Entry) -> None:
        self.state.done.append("arrive")
        self.draft.say("arrive", f"Arrive at {self.draft.chart.label(self.state.at)}.")

    def _wandering(self, entry: Entry) -> None:
        hours, pace = self.draft.pause.needed / 60, self.draft.pause.pace or ""
        stride = Stride(pace=pace, hours=hours, astray=True)
        self.draft.say(
            "halt", f"{duration(hours)} of wandering.", stride=stride, began=self.state.minute - hours * 60
        )
        self.state.lead += 1
        self._believe()

    def _step(self, entry: Entry) -> None:
        draft, state, staged = self.draft, self.state, self.staged
        move, meant = move_of(staged.stage, entry), draft.way[entry.step]
        spent, began = (
            duration(staged.game.party["needed"].item(0) / staged.stage.hour),
            entry.began / staged.stage.minute,
        )
        state.burned += move.quote.step.fuel
        if move.edge == NONE:
            draft.say(
                "halt",
                f"{'Stay' if move.edge_class.indoors else 'Halt'} for {spent}.",
                stride=meant,
                began=began,
            )
            if not meant.stop:
                draft.way, state.taken = [*draft.way[: entry.step], *draft.way[entry.step + 1 :]], entry.step
            return
        stride = staged.chart.stride(move.edge, move.pace)
        stride.transport = state.transport
        stride.stop = meant.stop if stride.to == meant.to else None
        if entry.what == engine.WASTED:
            draft.say("halt", f"{spent} of wandering.", stride=stride, began=began)
            return
        text = self._step_text(entry, stride, spent)
        state.came_from, state.came_along, state.at = state.at, stride.along, stride.to or state.at
        draft.pause.distance = (
            draft.pause.distance
            + staged.stage.graph.distance.item(move.edge) * staged.chart.world.measurer.per_unit
        )
        draft.say("step", text, stride=stride, began=began)
        if move.quote.step.forage:
            draft.say("test", f"The party finds {counted(move.quote.step.forage, 'ration')}.")
        self._after += [lambda: finding.look_around(draft, stride.along), self._believe]
        if radius := min(move.quote.step.survey, 100):
            self._after.append(lambda: self._scout(radius, "surveys"))

    def _step_text(self, entry: Entry, stride: Stride, spent: str) -> str:
        draft, chart, to = self.draft, self.draft.chart, stride.to or self.state.at
        edge_class, pace, conditions, _ = self.staged.stage.tables.cells[entry.cell]
        here, bearing = {place.name for place in chart.places(to)}, chart.bearing(self.state.at, to)
        ways = [
            name_of(it)
            for it in (chart.atlas.file.links if here else ())
            if it.hidden and here & {it.origin, it.to} and name_of(it) != (stride.along and stride.along.name)
        ]
        faction = self.staged.trip.cost_model.local(edge_class, conditions)[1]
        details = [
            *(
                [terrain_of(self.staged.trip, entry.to, edge_class, entry.row)]
                if len(draft.ruleset.terrain) > 1
                else []
            ),
            *([land_of([chart.atlas.faction_name(faction)])] if faction else []),
            *([spoken(conditions.weather)] if self.staged.stage.skies.zones else []),
            f"{spent}{self._manner(edge_class, pace or '')}",
        ]
        notes = [place.note for place in chart.places(to) if place.note and not place.hidden]
        notes += [f"Hidden here: {either(ways, 'and')}."] if ways else []
        going = f"{bearing.capitalize()} to" if bearing else "On to"
        return " ".join([f"{going} {chart.label(to)} ({', '.join(details)}).", *notes])

    def _manner(self, edge_class: EdgeClass, pace: str) -> str:
        profile, transport = self.staged.trip.profile, self.state.transport
        is_paced = profile.has_paces(edge_class) and pace != transport
        return (f" {by_transport(transport)}" if transport else "") + f" at {spoken(pace)} pace" * is_paced

    def _believe(self) -> None:
        """A party that went nowhere for some strides believes itself that far on, short of any place."""
        draft, state, chart = self.draft, self.state, self.draft.chart
        if not state.lead:
            return
        unmarked = list(
            takewhile(
                lambda it: it.to and not chart.is_landmark(it.to), draft.way[state.taken : -1][: state.lead]
            )
        )
        state.believed = unmarked[-1].to if unmarked else state.at
        if state.set_out is None and (chart.is_landmark(state.at) or draft.is_there):
            self._tell_bearings()

    def _tell_bearings(self) -> None:
        self.state.believed, self.state.lead = None, 0
        self.draft.say("lost", f"The party finds its bearings, at {self.draft.chart.label(self.state.at)}.")

    def _scout(self, radius: int, doing: str) -> None:
        finding.scout(self.draft, radius, doing)
        if self.state.lead:
            self._tell_bearings()
