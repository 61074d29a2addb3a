"""Moving a journey on: each event of the outlook in turn, written into the state and the log."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial

from overland.costs.calendar import HOUR
from overland.errors import OverlandError
from overland.maps import geometry
from overland.names import either
from overland.play.journeys import finding, losing
from overland.play.journeys.chart import name_of
from overland.play.journeys.draft import Draft
from overland.play.journeys.outlook import Event
from overland.play.journeys.record import Line, Stride, Where
from overland.play.journeys.request import Advance
from overland.play.journeys.rolls import Made, Rolls
from overland.play.journeys.upkeep import eat, gain, has_room_for, refuel, todays_march
from overland.play.procedure import Due, Per, Playbook, amount
from overland.play.rolling import Dice
from overland.rules.modifiers import Facts
from overland.travel.timeline import Move, Roll
from overland.words import duration, spoken

Enough = Callable[[list[Line]], bool]
"""Given the lines of the action so far, whether to stop."""


def dues_of(draft: Draft, book: Playbook, per: Per, facts: Facts) -> list[Due]:
    """The ruleset's effects are only counted, and a plan shows those."""
    events = book.procedure.events
    return [due for due in book.events(per, facts) if due.name in events and has_room_for(draft, due.fuel)]


class March:
    def __init__(self, draft: Draft, order: Advance) -> None:
        self.draft, self.state, self.order, self.rolls = draft, draft.state, order, Rolls(draft, order)
        self._book = cache(partial(Playbook, in_play=draft.record.procedure))

    def run(self, enough: Enough) -> None:
        draft, lines = self.draft, list[Line]()
        for _ in self._moments():
            lines += draft.lines
            draft.commit()
            if enough(lines):
                break
        self.rolls.require_all_used(self.order)

    def _moments(self) -> Iterator[None]:
        draft, has_moved = self.draft, False
        while True:
            self.outlook = outlook = draft.outlook()
            self.cost_model = cost_model = outlook.trip.cost_model
            self.book = self._book(cost_model)
            if self.state.unsure:
                self._test_bearings()
            elif draft.is_drifting and not outlook.move:
                losing.find_bearings(draft)
            elif not outlook.events:
                if draft.lines:
                    yield
                elif not has_moved:
                    over = "The party has arrived. Replan to go on from here, or undo."
                    raise OverlandError(
                        "no_route" if outlook.blocked else "conflict", outlook.blocked or over
                    )
                return
            else:
                has_moved = True
                yield from self._follow(outlook.events)

    def _follow(self, events: list[Event]) -> Iterator[None]:
        """Until the stride ends, or another takes its place."""
        draft, state, outlook = self.draft, self.state, self.outlook
        for event, following in zip(events, [*events[1:], None], strict=True):
            if "arrive" not in state.done or not outlook.is_arriving:
                state.minute = max(state.minute, float(event.minute))
            if outlook.move and event.minute > (start := outlook.minute(outlook.move.start)):
                state.halting = state.halting if state.set_out is not None else bool(state.halts)
                state.set_out = float(start)
            if event.kind not in ("tests", "end"):
                state.done.append(event.tag)
            getattr(self, f"_{event.kind}")(event)
            is_replaced = event.kind != "end" and draft.coming()[:1] != outlook.strides
            if event.kind == "end" and draft.is_there and not outlook.trip.clock.whole_days:
                return  # The arrival belongs to this moment.
            goes_on = event.kind in ("dawn", "tests") or (
                following is not None
                and following.kind not in ("dawn", "tests")
                and (following.minute == event.minute or (outlook.is_arriving and "arrive" in state.done))
            )
            if draft.lines and not goes_on:
                yield
            if is_replaced:
                return

    def _dawn(self, event: Event) -> None:
        draft, outlook = self.draft, self.outlook
        self.state.days += 1
        pace = (*outlook.trip.paces, None)[outlook.paces_by_day.get(event.window, -1)]
        parts = [f"Weather: {spoken(outlook.calendar.at(float(event.minute)).weather)}."] * (
            len(draft.ruleset.weather) > 1
        )
        parts += [f"Pace: {spoken(pace)}."] if pace else []
        parts += [eat(draft, self.cost_model.rations(None, pace))] if outlook.player.eats_at_dawn else []
        draft.say("day", " ".join(filter(None, parts)) or "The day begins.")

    def _tests(self, event: Event) -> None:
        move, day = self.outlook.moves[0], self.outlook.day(event.window)
        if move.edge_class.stay is None or self.outlook.strides[0].astray:
            for due in dues_of(self.draft, self.book, "day", self._facts(move)):
                is_lost_already = due.days and any(halt.astray for halt in self.state.halts)
                if (tag := f"{day} test {due.name}") not in self.state.done and not is_lost_already:
                    self.state.done.append(tag)
                    self._undergo(due, "day", day)

    def _check(self, event: Event) -> None:
        if event.roll:
            for made in self._rolled(event.roll):
                self._tell(made, event.roll)

    def _camp(self, event: Event) -> None:
        draft, outlook, day = self.draft, self.outlook, self.outlook.day(event.window)
        if event.camp is None:
            return
        edge_class, is_midway = event.camp.edge_class, draft.is_committed and not self.state.halting
        eaten = "" if outlook.player.eats_at_dawn else eat(draft, self.cost_model.rations(edge_class, None))
        where = f"{'beyond' if is_midway else 'at'} {draft.chart.whereabouts(self.state.at)}"
        draft.say("camp", f"Camp {where}. {eaten}".strip())
        facts = self.cost_model.facts(edge_class, None, outlook.calendar.at(float(event.minute)))
        whole_day = dues_of(draft, self.book, "day", {**facts, **todays_march(draft, outlook, event.window)})
        for due in (
            *(it for it in whole_day if it.name in self.book.reads_whole_day),
            *dues_of(draft, self.book, "camp", facts),
        ):
            self._undergo(due, "camp", day)
        if facts.get("party.scout"):
            self._scout(1, "scouts")

    def _arrive(self, _: Event) -> None:
        self.draft.say("arrive", f"Arrive at {self.draft.chart.label(self.state.at)}.")

    def _end(self, event: Event) -> None:
        draft, state, outlook = self.draft, self.state, self.outlook
        move, stride = outlook.moves[0], outlook.strides[0]
        is_halt = state.halts[:1] == [stride]
        meant = stride if is_halt else draft.way[state.taken]
        made = [(one, roll) for roll in outlook.on_entering for one in self._rolled(roll)]
        lost = next((one for one, _ in made if one.is_lost and stride.to and not stride.along), None)
        began, step, text = (
            outlook.minute(move.start),
            move.quote.step,
            self._step_text(move, stride, bool(lost)),
        )
        self._anchor(event)
        state.burned += step.fuel
        state.fuel = state.fuel and max(0, state.fuel - step.fuel)
        if is_halt:
            del state.halts[0]
        elif not lost:
            state.taken, state.veer = state.taken + 1, None
            state.came_from, state.came_along, state.at = state.at, stride.along, stride.to or state.at
        made_stride = stride.model_copy(update={"pace": move.pace, "not_before": None})
        draft.say("halt" if lost or stride.hours else "step", text, stride=made_stride, began=float(began))
        for one, roll in made:
            self._tell(one, roll)
        if lost and (grid := draft.chart.atlas.file.grid):
            sides = len(geometry.headings(grid))
            state.unsure, state.veer = True, Dice(draft.record.seed, "heading", *lost.key).roll(sides) - 1
            return
        if stride.to:
            finding.look_around(draft, stride.along)
            refuel(draft)
            gain(draft, step.forage)
            for due in dues_of(draft, self.book, "step", self._facts(move)):
                self._undergo(due, "step", repr(state.at), outlook.day(event.window))
        losing.believe(draft, meant)
        if step.survey:
            self._scout(min(step.survey, 100), "surveys")

    def _anchor(self, event: Event) -> None:
        """The schedule's state at the end of a stride, from which the next is played."""
        state, after, today = self.state, self.outlook.underway(), self.outlook.day(event.window)
        # Points that were banked for a dearer hex, and are not used up, go on to the next.
        has_points_left = event.minute < state.minute - 1e-6 and not self.draft.is_committed
        state.since = float(event.minute) if has_points_left else state.minute
        state.set_out, state.not_before, state.halting = state.since if has_points_left else None, None, False
        days = ((tag, tag.partition(" ")[0]) for tag in state.done)
        state.done = [tag for tag, day in days if day.lstrip("-").isdigit() and int(day) >= today]
        state.day_pace, state.minutes_since_check = after.pace, float(after.since_check)
        state.rolled_today = [self.draft.chart.where(node) for node in sorted(after.rolled)]

    def _step_text(self, move: Move, stride: Stride, is_lost: bool) -> str:
        draft, chart, spent = self.draft, self.draft.chart, duration(float(move.quote.step.hours))
        if stride.to is None or is_lost:
            return f"{spent} of wandering." if stride.astray or is_lost else f"Halt for {spent}."
        ground, bearing = move.edge_class, chart.bearing(self.state.at, stride.to)
        places = [place for place in chart.places(stride.to) if not place.hidden]
        here = {place.name for place in chart.places(stride.to)}
        ways = [
            name_of(it)
            for it in chart.atlas.file.links
            if it.hidden and here & {it.origin, it.to} and name_of(it) != (stride.along and stride.along.name)
        ]
        faction = self.cost_model.local(move.edge_class, move.conditions)[1]
        details = [
            *([spoken(ground.terrain)] if len(draft.ruleset.terrain) > 1 else []),
            *([f"{chart.atlas.faction_name(faction)} land"] if faction else []),
            f"{spent} at {spoken(move.pace)} pace",
        ]
        notes = [place.note for place in places if place.note] + [
            f"Hidden here: {either(ways, 'and')}." for _ in ways[:1]
        ]
        going = f"{bearing.capitalize()} to" if bearing else "On to"
        return " ".join([f"{going} {chart.label(stride.to)} ({', '.join(details)}).", *notes])

    def _facts(self, move: Move) -> Facts:
        return self.cost_model.facts(move.edge_class, move.pace, move.conditions)

    def _facts_of(self, roll: Roll) -> Facts:
        move = self.outlook.move
        pace = move.pace if move and roll.check.trigger != "camp" else None
        return {
            **self.cost_model.facts(roll.edge_class, pace, roll.conditions),
            "trigger": roll.check.trigger,
        }

    def _rolled(self, roll: Roll) -> list[Made]:
        state, between = self.state, tuple[Where, Where]((self.state.came_from, self.state.at))
        if roll.move >= 0 and ((stride := self.outlook.strides[0]).to or stride.stop):
            between = state.at, stride.to or state.at
        return list(self.rolls.checks(roll, between, self.book, self._facts_of(roll)))

    def _tell(self, made: Made, roll: Roll) -> None:
        draft, check, facts, lost = self.draft, made.check, self._facts_of(roll), self.book.procedure.lost
        draft.say("check", made.text, check=check)
        if check.detection == "ambushed" and not check.hostile:
            self._delay(self.book.blunder_hours(facts), "A CRITFAIL with nothing hostile there")
        is_lured = made.is_lost and self.book.lure(roll.check)
        if (
            is_lured
            and lost
            and not self.rolls.passes(lost.bearings.name, self.book.bearings(facts), *made.key)[0]
        ):
            self._delay(
                amount(lost.led_off_hours, facts, 10_000),
                f"{lost.bearings.name}: failed. Finding the watch",
            )

    def _delay(self, hours: Fraction, why: str) -> None:
        if hours and self.outlook.move:
            self.state.halts.append(Stride(pace=self.outlook.move.pace, hours=float(hours)))
            self.draft.say("test", f"{why} costs {duration(float(hours))}.")

    def _undergo(self, due: Due, *key: int | str) -> None:
        draft = self.draft
        happens, told = self.rolls.happens(due, due.name, *key)
        if told or (happens and due.count):
            counted = f"{due.text[0].upper()}{due.text[1:]}: {due.count:g}."
            exhaustion = f" Exhaustion: {due.exhaustion}." * (happens and due.exhaustion > 0)
            draft.say("test", f"{told or counted}{exhaustion}")
        self._delay(due.takes_hours + due.hours * happens, "That")
        if happens:
            gain(draft, Fraction(due.rations), due.fuel)
        if happens and due.days and self.outlook.move:
            wasted = duration(float(due.days * self.outlook.calendar.length / HOUR))
            draft.say(
                "lost", f"The party is lost, and does not know it: {wasted} of marching will go nowhere."
            )
            losing.lose_days(draft, self.outlook, due.days)

    def _scout(self, radius: int, doing: str) -> None:
        finding.scout(self.draft, radius, doing)
        losing.find_bearings(self.draft)

    def _test_bearings(self) -> None:
        draft, state, lost, move = self.draft, self.state, self.book.procedure.lost, self.outlook.move
        grid, state.unsure = draft.chart.atlas.file.grid, False
        if lost is None or move is None or grid is None or state.veer is None:
            state.veer = None
            return
        chance, sides = self.book.bearings(self._facts(move)), len(geometry.headings(grid))
        if self.rolls.passes(lost.bearings.name, chance, repr(state.at), round(state.minute))[0]:
            state.veer = None
            draft.say("test", f"{lost.bearings.name}: passed.")
            losing.find_bearings(draft)
            return
        face = Dice(0, typed=[self.order.heading or state.veer % sides + 1]).roll(sides)
        state.veer, self.order = face - 1, self.order.model_copy(update={"heading": None})
        way = draft.chart.bearing((2, 2), geometry.neighbour(grid, 2, 2, state.veer))
        draft.say(
            "lost", f"{lost.bearings.name}: failed. The party strikes out {way} (d{sides}: {face}), unawares."
        )
